/* The parameters that the source of an effect declares, found without a compiler.
 *
 * Macros are not expanded, both sides of an #if count, and includes are not followed. So this finds
 * what an effect spells out plainly, and whoever asks must manage without the rest. */
#ifndef EFFECTS_DECLARATIONS_H
#define EFFECTS_DECLARATIONS_H

#include "base/array.h"
#include "effects/roles.h"
#include "xmesh.h"

typedef struct declaration {
    char *name;
    effect_meaning meaning;
    effect_class kind;
    size_t width; /* of a scalar or a vector */

    /* What the annotations of a texture say. */
    char *file;
    bool is_cube_or_volume;
} declaration;

typedef LIST(declaration) declaration_list;

/* Each adds to the list, and is false after an error. A compiled effect declares nothing. */
bool declarations_scan(declaration_list *found, const char *text, xm_report *report);
bool declarations_load(declaration_list *found, const char *path, xm_report *report);
void declarations_free(declaration_list *found);

/* The path in the next #include of the text, and its length. NULL if there is no more. */
const char *declarations_next_include(const char *at, size_t *length);

/* The one that has this meaning, or NULL. A semantic counts for more than a name. If no texture is
 * known to be the diffuse map, it is the first flat one whose purpose is unknown. */
const declaration *declarations_find(const declaration_list *found, effect_role role,
                                     unsigned index);

/* The annotations by which a texture names its file and its type, each ending in NULL. */
extern const char *const TEXTURE_FILE_ANNOTATIONS[];
extern const char *const TEXTURE_TYPE_ANNOTATIONS[];

#endif
