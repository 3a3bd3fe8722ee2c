/* Laying a picture that has coordinates of its own over a map. */
#ifndef HEIGHTMAP_PLACEMENT_H
#define HEIGHTMAP_PLACEMENT_H

#include "xmesh.h"

typedef struct picture_placement {
    bool placed; /* both the map and the picture have coordinates */
    /* The picture's outer edges as columns and rows of the map, where 0 is the middle of the first
     * sample. `top` is the edge of its first row, and so is beyond `bottom` if that is the south.
     */
    double left, top, right, bottom;
} picture_placement;

/* Reads a GeoTIFF's tags, or any picture's side files. Only `on_side_file` and its context matter
 * in `options`, which may be NULL. Another coordinate system than the map's is an error. */
bool heightmap_place_picture(const xm_heightmap *map, const char *path,
                             const xm_heightmap_options *options, picture_placement *placement,
                             xm_report *report);

#endif
