/* A scene's colours are as shown, in sRGB. Those of glTF are linear. */
#ifndef SCENE_SRGB_H
#define SCENE_SRGB_H

#include <math.h>

static inline float srgb_from_linear(double linear)
{
    return (float)(linear <= 0.0031308 ? 12.92 * linear : 1.055 * pow(linear, 1 / 2.4) - 0.055);
}

static inline float srgb_to_linear(double shown)
{
    return (float)(shown <= 0.04045 ? shown / 12.92 : pow((shown + 0.055) / 1.055, 2.4));
}

#endif
