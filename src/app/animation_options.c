#include "app/animation_options.h"

#include "base/report.h"

#include <string.h>

enum { MOST_NAMES_LISTED = 12 };

void animation_options_add(command_line *line, animation_options *moment)
{
    OPTIONS_ADD(
        line, "Animation",
        {"animation", "NAME", "the clip, by name or by number from 1", .text = &moment->name},
        {"time", "SECONDS", "the moment within it, or within the first clip",
         .given = &moment->has_time, .reals = &moment->time, .not_negative = true});
}

static void report_choices(const xm_scene *scene, const char *name, xm_report *report)
{
    buffer choices = {0};
    for (size_t i = 0; i < MIN_OF(scene->animation_count, MOST_NAMES_LISTED); i++) {
        buffer_add_text(&choices, i ? ", " : "");
        if (scene->animations[i].name)
            buffer_add_text(&choices, scene->animations[i].name);
        else
            buffer_format(&choices, "%zu", i + 1);
    }
    if (scene->animation_count > MOST_NAMES_LISTED)
        buffer_format(&choices, " and %zu more", scene->animation_count - MOST_NAMES_LISTED);
    if (scene->animation_count == 0)
        buffer_add_text(&choices, "none");
    char *list = buffer_take(&choices);
    report_error(report, IN_FILE(scene->path), "there is no animation '%s'; the file has %s", name,
                 list ? list : "others");
    free(list);
}

const xm_animation *animation_find(const xm_scene *scene, const char *name, xm_report *report)
{
    for (size_t i = 0; i < scene->animation_count; i++) {
        const char *own = scene->animations[i].name;
        if (own && strcmp(own, name) == 0)
            return &scene->animations[i];
    }
    char *end;
    const unsigned long number = strtoul(name, &end, 10);
    if (!*end && number >= 1 && number <= scene->animation_count)
        return &scene->animations[number - 1];
    report_choices(scene, name, report);
    return NULL;
}
