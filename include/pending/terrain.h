#ifndef PENDING_TERRAIN_H
#define PENDING_TERRAIN_H

#include "pending/heightmap.h"

/* ---- Terrain --------------------------------------------------------------------------------
 *
 * The sample in column c and row r of a W x H map is at x = c * spacing_x and
 * z = (H - 1 - r) * spacing_z, with u = c / (W - 1) and v = r / (H - 1). */

typedef enum xm_voids { XM_VOIDS_FILL, XM_VOIDS_HOLE } xm_voids;

typedef struct xm_terrain_options {
    /* The heights of the lowest and the highest sample. Without them elevation data keeps its
     * metres, and other maps go from 0 to a tenth of the longer side. */
    bool use_height;
    float height_min, height_max;
    bool absolute;              /* they stand for the sample type's whole range instead */
    float spacing_x, spacing_z; /* default: the map's, else 1 */

    /* With neither limit every sample is a vertex. With both, the first to be met ends the work. */
    bool use_error;
    float error;      /* no sample is further than this above or below the surface */
    size_t triangles; /* at most this many, skirts included */

    size_t tile; /* one mesh for each square of this many cells a side */
    float skirt; /* the depth of a rim that hangs from the edges of each mesh */
    xm_voids voids;

    const char *layers[XM_MAX_LAYERS]; /* paths of textures, low to high; the rest are NULL */
    float layer_repeat;                /* default 8 */
    size_t bake_size;                  /* in pixels a side; default: to suit the map and layers */
    const char *texture;               /* the material's, such as the baked one */

    unsigned threads;
    float *error_reached; /* if given, receives the furthest that a sample is from the surface */
} xm_terrain_options;

/* Makes a scene with normals, UVs and one material. */
xm_scene *xm_terrain(const xm_heightmap *map, const xm_terrain_options *options, xm_report *report);

/* These return the bytes of a PNG that drapes over the terrain of the same options, to be released
 * with free(). The first blends the layers as the vertices weigh them. The second holds each
 * sample's normal, in Direct3D's convention: red along U (+X), green along V (-Z) and blue up. */
void *xm_bake_layers(const xm_heightmap *map, size_t *size, const xm_terrain_options *options,
                     xm_report *report);
void *xm_bake_normals(const xm_heightmap *map, size_t *size, const xm_terrain_options *options,
                      xm_report *report);

#endif
