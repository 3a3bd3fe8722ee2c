/* The files that an effect's source names: those that it includes, and the textures of its
 * annotations. As for its declarations, both sides of an #if count. */
#ifndef EFFECTS_COMPANIONS_H
#define EFFECTS_COMPANIONS_H

#include "base/array.h"
#include "effects/declarations.h"

typedef struct companion {
    char *place; /* the path at which it is named, from the effect's folder */
    char *found; /* NULL for an include that is missing */
    bool is_include;
} companion;

typedef LIST(companion) companion_list;

/* Lists each once, with those of the includes. An annotation often names a mere example, so its
 * texture is listed only if it is there. A file that cannot be read names none. False when memory
 * runs out. Free the list either way. */
bool companions_find(companion_list *list, const char *effect, xm_folder_cache *cache);
void companions_free(companion_list *list);

/* As declarations_load, and then also those of each include that is there. */
bool companions_declare(declaration_list *declared, const char *effect, xm_report *report);

/* Whether its place is in the effect's folder, or below that. */
bool companion_is_inside(const companion *file);

#endif
