/* Between a scene's colours and a device's packed ones. */
#ifndef VIEW_RENDER_COLOR_H
#define VIEW_RENDER_COLOR_H

#include "view/backend/device.h"

#include <assert.h>

#define COLOR_PICKED 0xffffc933

static inline argb color_byte(float value)
{
    if (value >= 1)
        return 255;
    return value > 0 ? (argb)(value * 255 + 0.5f) : 0;
}

static inline argb color_pack(xm_color color)
{
    return color_byte(color.a) << 24 | color_byte(color.r) << 16 | color_byte(color.g) << 8 |
           color_byte(color.b);
}

static inline xm_color color_unpack(argb color)
{
    return (xm_color){(float)(color >> 16 & 255) / 255, (float)(color >> 8 & 255) / 255,
                      (float)(color & 255) / 255, (float)(color >> 24) / 255};
}

static inline argb color_with_alpha(argb color, float alpha)
{
    return color_byte(alpha) << 24 | (color & 0xffffff);
}

static inline bool color_is_light(argb color)
{
    const xm_color parts = color_unpack(color);
    return 0.3f * parts.r + 0.6f * parts.g + 0.1f * parts.b > 0.5f;
}

/* X, Y and Z, wherever they are drawn. */
static inline argb color_of_axis(size_t axis)
{
    assert(axis < 3);
    static const argb colors[] = {0xffef6a6a, 0xff86d06c, 0xff62a5f5};
    return colors[axis];
}

#endif
