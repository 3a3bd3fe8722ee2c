/* The files that a scene refers to. Whatever finds, relinks, copies, lists or watches them goes
 * through this one iterator, and so misses none:
 *
 *     for (reference file = references_of_scene(scene); reference_next(&file);)
 *         puts(*file.written);
 */
#ifndef SCENE_REFERENCES_H
#define SCENE_REFERENCES_H

#include "xmesh.h"

typedef enum reference_kind { REFERENCE_TEXTURE, REFERENCE_LAYER } reference_kind;

typedef struct reference {
    reference_kind kind;
    xm_material *material;
    char **written; /* the path as the model spells it, which is neither NULL nor empty */
    char **found;   /* the file that was found for it, or NULL */

    /* Private. */
    size_t materials_left, next_slot;
} reference;

reference references_of_scene(const xm_scene *scene);
reference references_of_material(const xm_scene *scene, size_t material);

/* Steps to the first reference, or the next. False when there is none. */
bool reference_next(reference *file);

#endif
