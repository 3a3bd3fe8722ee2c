/* Writing a PNG on several threads. */
#ifndef IMAGE_PNG_ENCODE_H
#define IMAGE_PNG_ENCODE_H

#include "base/buffer.h"
#include "image/image.h"

/* Adds a file of 8-bit RGB or RGBA. */
void png_encode(const image *picture, bool with_alpha, unsigned threads, buffer *out);

#endif
