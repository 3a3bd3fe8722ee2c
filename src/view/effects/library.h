/* Inside the effect library: each file as it last compiled, and the user's choices in it. */
#ifndef VIEW_EFFECTS_LIBRARY_H
#define VIEW_EFFECTS_LIBRARY_H

#include "view/backend/effect.h"
#include "view/effects/effects.h"

/* A model holds on to it, since the library may compile a newer one while that is still shown. */
typedef struct compiled_effect {
    size_t holders;
    effect_program *program;
    effect_interface declared;
} compiled_effect;

typedef struct chosen_value {
    char *name;
    float values[4];
} chosen_value;

typedef struct library_entry {
    char *path;
    effect_sources sources; /* of the last attempt */
    char *problem;          /* why that failed, or NULL */
    compiled_effect *good;  /* the last that compiled, or NULL */

    char *technique; /* as chosen in the panel, or NULL */
    LIST(chosen_value) choices;
    struct library_entry *next;
} library_entry;

struct effect_library {
    device *gpu;
    const effect_settings *asked;
    effect_runtime *runtime; /* opened when it is first needed */
    const char *obstacle;    /* why there is none */
    bool told_of_obstacle;
    library_entry *entries;
};

/* Whether effects can be drawn. If not, it says why: once, or each time as an error for --effect.
 */
bool library_can_draw(effect_library *library, xm_report *report);

/* The entry of that file, compiled anew if it has changed. Its errors are reported as warnings,
 * unless --effect names it. NULL when memory runs out. */
library_entry *library_load(effect_library *library, const char *path, xm_report *report);

compiled_effect *compiled_hold(compiled_effect *effect);
void compiled_release(compiled_effect *effect);

/* The values chosen for that parameter, or NULL. */
float *entry_choice(const library_entry *entry, const char *name);
/* False when memory runs out. */
bool entry_choose(library_entry *entry, const char *name, const float values[4]);
void entry_forget_choices(library_entry *entry);

#endif
