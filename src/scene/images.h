/* The pictures that a scene holds in memory. */
#ifndef SCENE_IMAGES_H
#define SCENE_IMAGES_H

#include "xmesh.h"

/* The image of that name, or NULL. */
xm_image *scene_find_image(const xm_scene *scene, const char *name);

/* Adds an image, and takes over its bytes even on failure. `wanted` may be any text or path from a
 * file. The name is made from its last part: unique in any letter case, fit for a file on every
 * system, and ending in `extension`, such as ".png". Returns that name, which the scene owns, or
 * NULL when memory runs out. */
const char *scene_add_image(xm_scene *scene, const char *wanted, const char *extension, void *bytes,
                            size_t size);

#endif
