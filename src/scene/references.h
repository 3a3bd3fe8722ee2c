/* The files that a scene refers to. Whatever finds, relinks, copies, lists or watches them goes
 * through this one iterator, and so misses none:
 *
 *     for (reference file = references_of_scene(scene); reference_next(&file);)
 *         puts(*file.written);
 */
#ifndef SCENE_REFERENCES_H
#define SCENE_REFERENCES_H

#include "base/source.h"

typedef enum reference_kind {
    REFERENCE_TEXTURE,
    REFERENCE_LAYER,
    REFERENCE_SPHERE_MAP,
    REFERENCE_NORMAL_MAP,
    REFERENCE_SPECULAR_MAP,
    REFERENCE_EMISSIVE_MAP,
    REFERENCE_EFFECT,
    REFERENCE_EFFECT_TEXTURE
} reference_kind;

typedef struct reference {
    reference_kind kind;
    xm_material *material;
    char **written;        /* the path as the model spells it, which is neither NULL nor empty */
    char **found;          /* the file that was found for it, or NULL */
    const char *parameter; /* the name of an effect texture's parameter */

    /* Private. */
    size_t materials_left, next_slot, next_object, next_child;
} reference;

reference references_of_scene(const xm_scene *scene);
reference references_of_material(const xm_scene *scene, size_t material);

/* Steps to the first reference, or the next. False when there is none. */
bool reference_next(reference *file);

/* Such as "texture" or "normal map". */
const char *reference_noun(reference_kind kind);

/* Whether it is one of the three maps that a .X holds only in an effect. */
bool reference_is_map(reference_kind kind);

/* Whether there is a file for it, or one of the scene's images. */
bool reference_exists(const xm_scene *scene, const reference *file);

/* Opens whichever of those two a path means. `found` may be NULL. Close the source either way. */
bool reference_open(source *contents, const xm_scene *scene, const char *written, const char *found,
                    xm_report *report);

#endif
