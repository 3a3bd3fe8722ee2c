/* How much each engine's loader has room for. */
#ifndef ENGINES_LIMITS_H
#define ENGINES_LIMITS_H

enum {
    MAX_16_BIT_VERTICES = 65535,

    D3DX_DEPTH = 94, /* frames within frames, with room for a mesh and its effects inside */

    WINE_TEMPLATES = 200,
    WINE_TOP_OBJECTS = 500,
    WINE_CHILDREN = 200,
    WINE_NAME_BYTES = 39,
    WINE_OBJECTS = 2000,       /* in one top-level object, itself and references included */
    WINE_STRING_BYTES = 10000, /* in one top-level object, with a NUL for each */

    BLITZ3D_NAME_BYTES = 79,
    OSG_LINE_BYTES = 255
};

#endif
