#include "view/effects/settings.h"

#include <string.h>

void effect_settings_add_options(command_line *line, effect_settings *asked)
{
    OPTIONS_ADD(line, "Effects (Direct3D only)",
                {"effect", "FILE",
                 "draw every material with this .fx, or its compiled form, in place of its own",
                 .text = &asked->file},
                {"technique", "NAME",
                 "of the effect (default: the first that the graphics card can draw)",
                 .text = &asked->technique},
                {"set", "NAME=VALUE",
                 "a parameter of the effect: numbers between commas, or the path of a texture",
                 .text = asked->assignments, .text_count = &asked->assignment_count,
                 .most = EFFECT_MOST_ASSIGNMENTS});
}

bool effect_settings_check(const effect_settings *asked, const command_line *line)
{
    for (size_t i = 0; i < asked->assignment_count; i++) {
        const char *assignment = asked->assignments[i];
        const char *equals = strchr(assignment, '=');
        if (equals && equals > assignment && equals[1])
            continue;
        options_error(line, "--set takes NAME=VALUE, such as Diffuse=1,0.5,0, not '%s'",
                      assignment);
        return false;
    }
    return true;
}
