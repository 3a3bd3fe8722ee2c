/* MikuMikuDance names a sphere map in the TextureFilename: "wood.png*shine.sph", or "shine.sph". */
#ifndef FORMATS_X_SPHERE_MAP_H
#define FORMATS_X_SPHERE_MAP_H

#include "base/text.h"

#define X_SPHERE_MARK '*'

/* Whether the name needs no mark to be a sphere map: one that multiplies, or one that adds. */
static inline bool x_is_sphere_map(const char *path)
{
    return text_ends_with_nocase(path, ".sph") || text_ends_with_nocase(path, ".spa");
}

#endif
