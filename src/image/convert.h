/* From the bytes of one picture file to those of another. */
#ifndef IMAGE_CONVERT_H
#define IMAGE_CONVERT_H

#include "image/image.h"

typedef enum image_kind {
    IMAGE_UNKNOWN,
    IMAGE_LFS_POINTER, /* the text that Git LFS leaves in place of a file that was not fetched */
    IMAGE_PNG,
    IMAGE_JPEG,
    IMAGE_BMP,
    IMAGE_TGA,
    IMAGE_DDS,
    IMAGE_PNM,
    IMAGE_GIF,
    IMAGE_TIFF,
    IMAGE_WEBP,
    IMAGE_KTX2,
    IMAGE_PSD,
    IMAGE_HDR
} image_kind;

typedef struct image_header {
    image_kind kind;
    size_t width, height; /* 0 where the header does not say */
    bool may_have_alpha;
    /* What sets it apart from the plain form of its kind, so that old loaders refuse it, such as
     * "progressive" or "BC7 in a DX10 header"; or NULL. */
    const char *oddity;
} image_header;

/* Reads no more than the header. */
image_header image_probe(const source *in);

const char *image_kind_name(image_kind kind);      /* "PNG" */
const char *image_kind_extension(image_kind kind); /* ".png", and ".bin" for what is no picture */

/* Whether a picture with that header is not yet as the options want it. */
bool image_needs_converting(const image_header *header, const xm_texture_options *options);

/* The kind that image_convert gives it. */
image_kind image_converted_kind(const image_header *header, const xm_texture_options *options);

/* Returns the bytes of a PNG, BMP, TGA or DDS, to be released with free(), or NULL. */
void *image_encode(const image *picture, image_kind kind, unsigned threads, size_t *size,
                   xm_report *report);

/* Returns the bytes of the converted file, to be released with free(), and its kind; or NULL. */
void *image_convert(source *in, const xm_texture_options *options, size_t *size, image_kind *kind,
                    xm_report *report);

#endif
