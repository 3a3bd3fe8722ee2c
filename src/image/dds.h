/* DirectDraw Surface textures: plain and DXT1, 3 and 5. */
#ifndef IMAGE_DDS_H
#define IMAGE_DDS_H

#include "image/image.h"

/* Decodes the largest level of the first face. `name` is for messages. */
bool dds_decode(image *picture, const uint8_t *bytes, size_t size, const char *name,
                xm_report *report);

#endif
