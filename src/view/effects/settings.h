/* The viewer's options --effect, --technique and --set. */
#ifndef VIEW_EFFECTS_SETTINGS_H
#define VIEW_EFFECTS_SETTINGS_H

#include "app/options.h"

enum { EFFECT_MOST_ASSIGNMENTS = 64 };

/* Zero draws each material with its own effect. The strings are borrowed. */
typedef struct effect_settings {
    const char *file, *technique;
    const char *assignments[EFFECT_MOST_ASSIGNMENTS]; /* each is NAME=VALUE */
    size_t assignment_count;
} effect_settings;

void effect_settings_add_options(command_line *line, effect_settings *asked);
/* False after a usage error. */
bool effect_settings_check(const effect_settings *asked, const command_line *line);

/* The last VALUE that --set gives to that name, in any letter case, or NULL. */
const char *effect_settings_value(const effect_settings *asked, const char *name);

/* How many numbers a VALUE has between commas, where true is 1 and false is 0. The first `most` are
 * stored. If it is anything else, none is, and the result is 0. */
size_t effect_value_numbers(const char *value, float *numbers, size_t most);

#endif
