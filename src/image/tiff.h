/* TIFF through libtiff: opening a source, and reading it as a colour picture. */
#ifndef IMAGE_TIFF_H
#define IMAGE_TIFF_H

#include "image/convert.h"
#include "image/image.h"

/* Whether these four bytes start a TIFF or a BigTIFF. */
bool tiff_has_signature(const uint8_t *start);

/* Without libtiff, the first gives only the kind and the second an error. */
image_header tiff_probe(const source *in);
bool tiff_decode(image *picture, const source *in, xm_report *report);

#ifdef HAVE_TIFF

#include <tiffio.h>

typedef struct tiff_file {
    const source *in;
    xm_report *report;
    TIFF *handle;
    uint64_t at;
    bool ran_out;      /* libtiff asked for bytes beyond the end */
    char failure[256]; /* its first error */
} tiff_file;

/* The struct must stay where it is until tiff_close, which is due after a failure too. */
bool tiff_open(tiff_file *file, const source *in, xm_report *report);
void tiff_close(tiff_file *file);

/* Reports why a call of libtiff failed, and is false. */
bool tiff_report_failure(const tiff_file *file);

#endif

#endif
