/* Skinned meshes that were moved, animated or instanced in Maya after they were bound. */
#ifndef FORMATS_FBX_MOVED_SKINS_H
#define FORMATS_FBX_MOVED_SKINS_H

#include "formats/fbx/geometry/meshes.h"

/* Makes such meshes follow both their bones and their own frames, and reports those that cannot.
 * The scene must have its meshes and clips. */
bool fbx_follow_moved_skins(fbx_reader *reader, const fbx_meshes *meshes);

#endif
