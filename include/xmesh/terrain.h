/* ---- Heightmaps ----------------------------------------------------------------------------- */

enum { XM_MAX_HEIGHTMAP_SIDE = 1 << 18, XM_MAX_BAKE_SIZE = 16384 };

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
} xm_heightmap_options;

/* Whether the name ends as a heightmap's does. The file is not opened. */
bool xm_is_heightmap_path(const char *path);

/* Reads PNG, BMP, TGA, JPEG, PGM, PPM, TIFF and GeoTIFF, SRTM .hgt, ESRI .asc, or bare samples. A
 * path of "-" is standard input. */
xm_heightmap *xm_load_heightmap(const char *path, const xm_heightmap_options *options,
                                xm_report *report);

/* The same from memory. `path` may be NULL; its ending tells the forms that have no header. */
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
