/* The files of a mosaic, and the two ways of finding where each belongs. */
#ifndef HEIGHTMAP_MOSAIC_PIECES_H
#define HEIGHTMAP_MOSAIC_PIECES_H

#include "base/array.h"
#include "heightmap/reader.h"

typedef struct piece {
    const char *path;
    xm_heightmap header; /* with no samples */
    size_t x, y;         /* of its first sample in the whole */
} piece;

typedef struct mosaic {
    piece *pieces;
    size_t count;
    xm_heightmap_options options; /* for each file */
    xm_report *report;
    xm_heightmap whole;  /* its position and spacing, and then its size */
    LIST(uint32_t) told; /* the checksums of the messages that were passed on */
} mosaic;

/* Reads a piece's samples, which the caller frees, after a failure too. A `quiet` reading reports
 * only errors. Otherwise, what several files have to say is said for the first. */
bool piece_read(mosaic *work, const piece *file, bool quiet, xm_heightmap *map);

/* Each sets every piece's place, and the position and spacing of the whole. */
bool place_by_coordinates(mosaic *work);
bool place_by_names(mosaic *work);

/* Whether the name has a column and a row, as in hills_x0_y1.png. */
bool piece_is_numbered(const piece *file);

#endif
