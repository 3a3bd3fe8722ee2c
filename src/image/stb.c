/* stb's own code, compiled once. */
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#ifndef __clang_analyzer__

/* stb forgets the compressed pixels if its next allocation fails. */
static _Thread_local void *unreleased;

static void release(void *block)
{
    if (block == unreleased)
        unreleased = NULL;
    free(block);
}

/* stb's compressor aborts when memory runs out, and zlib's makes smaller files. */
static unsigned char *compress_with_zlib(unsigned char *data, int size, int *packed_size, int level)
{
    enum { QUICK_LEVEL = 4 };
    (void)level;
    uLongf room = compressBound((uLong)size);
    unsigned char *packed = malloc(room);
    if (packed && compress2(packed, &room, data, (uLong)size, QUICK_LEVEL) == Z_OK) {
        *packed_size = (int)room;
        return unreleased = packed;
    }
    free(packed);
    return NULL;
}

/* What a damaged image leaves undecoded is then black, and not whatever the memory held. */
#define STBI_MALLOC(size) calloc(size, 1)
#define STBI_REALLOC realloc
#define STBI_FREE free
#define STBIW_MALLOC malloc
#define STBIW_REALLOC realloc
#define STBIW_FREE release
#define STBIW_ZLIB_COMPRESS compress_with_zlib
#define STB_DXT_IMPLEMENTATION
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_RESIZE_IMPLEMENTATION
#define STB_IMAGE_WRITE_IMPLEMENTATION
#include "image/stb.h"

int stb_write_png(stbi_write_func *take, void *user, int width, int height, int channels,
                  const void *pixels)
{
    const int ok = stbi_write_png_to_func(take, user, width, height, channels, pixels, 0);
    release(unreleased);
    return ok;
}

#endif
