#include "view/effects/settings.h"

#include "base/number.h"

#include <math.h>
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

const char *effect_settings_value(const effect_settings *asked, const char *name)
{
    for (size_t i = asked->assignment_count; i-- > 0;) {
        const char *assignment = asked->assignments[i];
        const size_t length = strcspn(assignment, "=");
        if (text_slice_is_nocase(assignment, length, name))
            return assignment + length + 1;
    }
    return NULL;
}

/* Returns the end of the number and of the spaces after it, or NULL. */
static const char *read_number(const char *text, float *number)
{
    text += strspn(text, " ");
    const size_t length = strcspn(text, ", ");
    const bool is_true = text_slice_is_nocase(text, length, "true");
    if (is_true || text_slice_is_nocase(text, length, "false"))
        *number = is_true;
    else if (number_parse_any_float(text, number) != text + length || !isfinite(*number))
        return NULL;
    return text + length + strspn(text + length, " ");
}

static size_t read_numbers(const char *text, float *numbers, size_t most)
{
    for (size_t count = 0;; text++) {
        float number;
        text = read_number(text, &number);
        if (!text || (*text && *text != ','))
            return 0;
        if (count < most)
            numbers[count] = number;
        count++;
        if (!*text)
            return count;
    }
}

size_t effect_value_numbers(const char *value, float *numbers, size_t most)
{
    return read_numbers(value, NULL, 0) > 0 ? read_numbers(value, numbers, most) : 0;
}
