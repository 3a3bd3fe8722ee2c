/* stb's own code, compiled once. */
#include <stdlib.h>
#include <string.h>

#ifndef __clang_analyzer__

/* What a damaged image leaves undecoded is then black, and not whatever the memory held. */
#define STBI_MALLOC(size) calloc(size, 1)
#define STBI_REALLOC realloc
#define STBI_FREE free
#define STB_DXT_IMPLEMENTATION
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_RESIZE_IMPLEMENTATION
#define STB_IMAGE_WRITE_IMPLEMENTATION
#include "image/stb.h"

#endif
