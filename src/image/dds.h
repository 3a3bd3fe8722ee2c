/* DirectDraw Surface textures: plain and DXT1, 3 and 5. */
#ifndef IMAGE_DDS_H
#define IMAGE_DDS_H

#include "base/buffer.h"
#include "image/image.h"

/* Decodes the largest level of the first face. `name` is for messages. */
bool dds_decode(image *picture, const uint8_t *bytes, size_t size, const char *name,
                xm_report *report);

/* Adds a file of DXT1, or of DXT5 if the picture has alpha, with every mipmap level. */
void dds_encode(const image *picture, unsigned threads, buffer *out);

#endif
