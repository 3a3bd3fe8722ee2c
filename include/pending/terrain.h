#ifndef PENDING_TERRAIN_H
#define PENDING_TERRAIN_H

#include "pending/heightmap.h"

/* ---- Terrain --------------------------------------------------------------------------------
 *
 * The sample in column c and row r of a W x H map is at x = c * spacing_x and
 * z = (H - 1 - r) * spacing_z, with u = c / (W - 1) and v = r / (H - 1). */

typedef enum xm_voids { XM_VOIDS_FILL, XM_VOIDS_HOLE } xm_voids;

/* A layer with a range of heights or slopes is painted over the others there, with soft edges. */
typedef struct xm_layer_options {
    bool use_height, use_slope;
    float height_min, height_max; /* in the terrain's units */
    float slope_min, slope_max;   /* in degrees from level */
    float repeat;                 /* in place of `layer_repeat` */
} xm_layer_options;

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
    size_t triangles; /* at most this many, skirts and water included */

    size_t tile; /* one mesh for each square of this many cells a side */
    float skirt; /* the depth of a rim that hangs from the edges of each mesh */
    xm_voids voids;

    const char *layers[XM_MAX_LAYERS]; /* paths of textures, low to high; the rest are NULL */
    float layer_repeat;                /* default 8 */
    size_t bake_size;                  /* in pixels a side; default: to suit the map and layers */
    const char *texture;               /* the material's, such as the baked one */

    unsigned threads;
    float *error_reached; /* if given, receives the furthest that a sample is from the surface */

    /* The layers without a range share the heights in equal bands, or are weighed by the red,
     * green, blue and alpha of the picture at `splat`. */
    xm_layer_options layer_options[XM_MAX_LAYERS];
    const char *splat;

    /* In place of layers, the bake can take its colours from one of these. */
    const char *drape; /* a picture's path; it is placed by its coordinates if it has any */
    bool tint;         /* natural colours, by height and slope */

    /* The sun bakes light, shadows and ambient occlusion. The material is then emissive, so that it
     * is not shaded twice, and does not list the layers, which have no light. */
    bool use_sun, use_water;
    float sun_azimuth;   /* in degrees: 0 is north (+Z), and 90 east (+X) */
    float sun_elevation; /* in degrees above the horizon, up to 90 */
    float water;         /* the height of a mesh called "water" */
} xm_terrain_options;

/* Makes a scene with normals, UVs and one material, and another for any water. */
xm_scene *xm_terrain(const xm_heightmap *map, const xm_terrain_options *options, xm_report *report);

/* Makes the level of detail that follows one of `last_triangles`: the closest fit to the map in
 * half as many, or in the fewest that cover it. The options' own two limits are ignored. */
xm_scene *xm_terrain_level(const xm_heightmap *map, size_t last_triangles,
                           const xm_terrain_options *options, xm_report *report);

/* These return the bytes of a PNG that drapes over the terrain of the same options, to be released
 * with free(). The first holds the layers, tint or drape, under the sun if there is one. The second
 * holds each sample's normal, in Direct3D's convention: red along U (+X), green along V (-Z) and
 * blue up. */
void *xm_bake_layers(const xm_heightmap *map, size_t *size, const xm_terrain_options *options,
                     xm_report *report);
void *xm_bake_normals(const xm_heightmap *map, size_t *size, const xm_terrain_options *options,
                      xm_report *report);

enum { XM_MAX_TILE_LEVELS = 16 };

/* One tile at one level of detail. All that it points to lasts only for the call that takes it. */
typedef struct xm_tile {
    size_t column, row; /* from the top left */
    unsigned level;     /* from 0, the finest */
    xm_vec3 origin;     /* adding it to a vertex gives its place in the terrain, with no rounding */
    float error;        /* no sample is further than this from the surface */
    xm_scene *scene;    /* yours to change; the first material is the ground's, with no texture */
    /* PNGs that serve all the tile's levels, or NULL. With either, the UVs are the tile's own, and
     * its edges run through the middles of the outer pixels. */
    const void *texture, *normal_map;
    size_t texture_size, normal_map_size;
} xm_tile;

typedef struct xm_tile_options {
    unsigned levels;  /* further ones, each with half the last's triangles */
    bool no_skirts;   /* by default, skirts are deep enough to hide the gap between any levels */
    bool normal_maps; /* bake one for each tile */
    /* Called on the caller's thread, tile by tile in rows, and level by level. Returning false ends
     * the work as a failure, with no message. */
    bool (*take)(const xm_tile *tile, void *context);
    void *context;
} xm_tile_options;

/* Makes a scene for each tile and level, and holds only a few at a time. Tiles of one level meet
 * exactly. `bake_size` is that of each tile's pictures, and `error_reached` is level 0's. */
bool xm_terrain_tiles(const xm_heightmap *map, const xm_terrain_options *options,
                      const xm_tile_options *tile_options, xm_report *report);

#endif
