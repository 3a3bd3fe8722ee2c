/* Random scenes, for properties that must hold of any. */
#ifndef TESTS_FORMATS_X_RANDOM_SCENE_H
#define TESTS_FORMATS_X_RANDOM_SCENE_H

#include "xmesh.h"

/* A valid scene as if read from a binary .X, with frames, instances, skins, animations, streams,
 * opaque objects and odd names. Its frames and meshes are in the order in which a file holds them.
 * It lasts until the test ends. */
xm_scene *random_scene(uint64_t seed);

#endif
