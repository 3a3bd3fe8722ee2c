/* The pictures that an effect gets for textures which nothing supplies. Each result is RGBA, to be
 * released with free(), or NULL when memory runs out. */
#ifndef VIEW_EFFECTS_STAND_INS_H
#define VIEW_EFFECTS_STAND_INS_H

#include "image/image.h"

enum { STAND_IN_SIDE = 32 };

/* The six faces of a cube map: sky above a bright horizon, and ground below it. */
uint8_t *stand_in_sky(void);
/* A volume of noise, which is what effects mostly use one for. */
uint8_t *stand_in_noise(void);

/* Whether most of the picture is the light blue of a tangent-space normal map. */
bool looks_like_normal_map(const image *picture);
/* A normal map that takes the picture's brightness for height, as D3DX makes them. */
uint8_t *normals_from_heights(const image *picture);

#endif
