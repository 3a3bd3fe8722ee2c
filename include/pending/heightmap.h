#ifndef PENDING_HEIGHTMAP_H
#define PENDING_HEIGHTMAP_H

#include "xmesh.h"

/* ---- Heightmaps ----------------------------------------------------------------------------- */

enum { XM_MAX_HEIGHTMAP_SIDE = 1 << 18, XM_MAX_BAKE_SIZE = 16384 };

typedef enum xm_coordinates {
    XM_COORDINATES_NONE,
    XM_COORDINATES_PLANAR,      /* east and north, in metres, feet or the like */
    XM_COORDINATES_DEGREES,     /* longitude and latitude */
    XM_COORDINATES_WEB_MERCATOR /* planar, and stretched more the further from the equator */
} xm_coordinates;

enum { XM_CRS_SIZE = 96 };

/* Where a map lies on the Earth, in its own coordinates. It is all zero if its files do not say. */
typedef struct xm_map_position {
    xm_coordinates coordinates;
    double west, north;    /* of the middle of the first sample */
    double step_x, step_y; /* from one sample to the next, east and south; both are above 0 */
    char crs[XM_CRS_SIZE]; /* the system: "EPSG:32632", or else its name, or else "" */
} xm_map_position;

/* Plain data, like a scene. One that you fill in needs the size, the samples, and their true `min`,
 * `max` and `voids`. */
typedef struct xm_heightmap {
    char *path;                 /* for messages, or NULL */
    size_t width, height;       /* from 2 to XM_MAX_HEIGHTMAP_SIDE */
    float *samples;             /* as decoded, top (north) row first; a void is NaN */
    float min, max;             /* voids left out */
    size_t voids;               /* fewer than all */
    float type_min, type_max;   /* the sample type's whole range; 0 to 1 for floats */
    bool elevation;             /* the samples are metres */
    float spacing_x, spacing_z; /* in metres, or 0 where the file does not say */
    xm_map_position position;
} xm_heightmap;

typedef enum xm_decode { XM_DECODE_NONE, XM_DECODE_TERRAIN_RGB, XM_DECODE_TERRARIUM } xm_decode;

typedef enum xm_height_channel {
    XM_CHANNEL_BRIGHTNESS,
    XM_CHANNEL_RED,
    XM_CHANNEL_GREEN,
    XM_CHANNEL_BLUE,
    XM_CHANNEL_ALPHA
} xm_height_channel;

typedef enum xm_raw_type {
    XM_RAW_AUTO,
    XM_RAW_U8,
    XM_RAW_U16,
    XM_RAW_I16,
    XM_RAW_F16,
    XM_RAW_F32
} xm_raw_type;

typedef enum xm_endian { XM_ENDIAN_AUTO, XM_ENDIAN_LITTLE, XM_ENDIAN_BIG } xm_endian;

typedef struct xm_heightmap_options {
    xm_decode decode; /* how an image packs metres into its colours */
    xm_height_channel channel;
    /* For a file with no header. What is left at zero is worked out, and told in a note. */
    size_t raw_width, raw_height;
    xm_raw_type raw_type;
    xm_endian raw_endian;
    bool flip_rows;    /* the first row is the south one */
    bool for_one_grid; /* refuse, before decoding it, a map too large for an untiled full grid */
    unsigned threads;

    bool use_nodata;
    float nodata; /* a further value that means void, as stored: before any scale or unit */

    /* A part of the map, by one of these at most. What lies outside the map is left out. */
    size_t crop_x, crop_y, crop_width,
        crop_height; /* in samples from the top left; 0 wide is all */
    bool use_bounds;
    double west, south, east, north; /* in the map's own coordinates; samples on the line are in */

    /* If not 0, the part is given this many samples along its longer side, over the same ground. */
    size_t resample;

    /* Optional. It is told each side file's path before that is looked for, so that a build can
     * watch it. Returning false fails the load as out of memory. */
    bool (*on_side_file)(const char *path, void *context);
    void *context;
} xm_heightmap_options;

/* Whether the name ends as a heightmap's does. The file is not opened. */
bool xm_is_heightmap_path(const char *path);

/* Reads PNG, BMP, TGA, JPEG, PGM, PPM, TIFF and GeoTIFF, SRTM .hgt, ESRI .asc, or bare samples. A
 * path of "-" is standard input. World files, .prj, .aux.xml and .msk files beside it are read too.
 */
xm_heightmap *xm_load_heightmap(const char *path, const xm_heightmap_options *options,
                                xm_report *report);

/* Joins files into one map, by their coordinates or by the _x0_y0 in their names. Their edges may
 * overlap or abut, and ground that no file covers is void. Only the files that a crop or bounds
 * touch are decoded, one at a time. */
xm_heightmap *xm_load_mosaic(const char *const *paths, size_t count,
                             const xm_heightmap_options *options, xm_report *report);

/* One map from memory, with no side files. `path` may be NULL; its ending tells the forms that have
 * no header. */
xm_heightmap *xm_load_heightmap_memory(const void *data, size_t size, const char *path,
                                       const xm_heightmap_options *options, xm_report *report);

/* NULL is allowed. */
void xm_free_heightmap(xm_heightmap *map);

/* Applied in this order. */
typedef struct xm_filter_options {
    bool invert;
    float blur;    /* the Gaussian's standard deviation, in samples */
    float gamma;   /* heights from 0 to 1 are raised to this power; 0 is 1 */
    bool absolute; /* invert and gamma work on the sample type's range, not the map's own */
    unsigned threads;
} xm_filter_options;

/* Changes the samples, `min` and `max`. Voids stay voids, and do not affect their neighbours. */
bool xm_filter_heightmap(xm_heightmap *map, const xm_filter_options *options, xm_report *report);

#endif
