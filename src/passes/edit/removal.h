/* Taking parts out of a scene, so that nothing is left that points to them. `gone` has a flag for
 * each part, and false means that memory ran out. */
#ifndef PASSES_EDIT_REMOVAL_H
#define PASSES_EDIT_REMOVAL_H

#include "base/name_map.h"
#include "xmesh.h"

void scene_remove_meshes(xm_scene *scene, const bool *gone);
/* NULL stands for all. */
void scene_remove_animations(xm_scene *scene, const bool *gone);

/* No mesh, bone or frame that stays may need one that goes. Their tracks go too, and so does an
 * animation that had no others. */
bool scene_remove_frames(xm_scene *scene, const bool *gone);

/* Those of the `candidates` that hold nothing, move no vertices, and have no tracks or objects. */
bool scene_remove_idle_frames(xm_scene *scene, const bool *candidates);

void objects_remove(xm_objects *objects, size_t index);

/* What a scene had in use before an edit. */
typedef struct inventory {
    name_map names, textures;
    bool *materials;
} inventory;

/* Free it whatever the result. */
bool inventory_take(inventory *before, const xm_scene *scene);
void inventory_free(inventory *before);

/* Removes the materials and images that have gone out of use, and the references to names that have
 * gone. The scene must have the materials that it had. */
bool scene_sweep(xm_scene *scene, const inventory *before);

#endif
