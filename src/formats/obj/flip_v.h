/* The V of an OBJ, which counts from the bottom, for a scene's, which counts from the top. */
#ifndef FORMATS_OBJ_FLIP_V_H
#define FORMATS_OBJ_FLIP_V_H

#include <math.h>

/* 1 - v rounds, so 0.001 would come back from its trip as 0.0009999871. Exporters write six
 * decimals: that many will do wherever they lead to the same v. */
static inline float obj_flip_v(float v)
{
    const float tidy = (float)(rint((1.0 - v) * 1e6) / 1e6);
    return 1 - tidy == v ? tidy : 1 - v;
}

#endif
