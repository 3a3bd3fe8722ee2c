/* A heightmap placed in space by the terrain options: where each sample is, and how it looks. */
#ifndef TERRAIN_FIELD_H
#define TERRAIN_FIELD_H

#include "base/report.h"
#include "xmesh.h"

/* A sample: its column, and its row from the top. */
typedef struct point {
    int32_t x, y;
} point;

/* Samples from `low` to `high`, both included. */
typedef struct region {
    point low, high;
} region;

static inline bool region_holds(region area, point at)
{
    return at.x >= area.low.x && at.x <= area.high.x && at.y >= area.low.y && at.y <= area.high.y;
}

typedef struct field {
    const xm_heightmap *map;
    xm_terrain_options options; /* with the defaults filled in */
    point last;                 /* the bottom right sample */
    const float *samples;       /* with the voids filled */
    float *filled;              /* the same, where they are not the map's own */
    bool holes, skirts;
    double low, high;   /* the samples that stand for the ends of the height range */
    double base, scale; /* a sample's height is base + (sample - low) * scale */
    size_t layer_count;
} field;

/* Checks the options, which may be NULL. After a failure there is nothing to close. */
bool field_open(field *land, const xm_heightmap *map, const xm_terrain_options *options,
                xm_report *report);
void field_close(field *land);

static inline size_t field_index(const field *land, point at)
{
    return (size_t)at.y * land->map->width + (size_t)at.x;
}

static inline float field_sample(const field *land, point at)
{
    return land->samples[field_index(land, at)];
}

static inline double field_height(const field *land, double sample)
{
    return land->base + (sample - land->low) * land->scale;
}

xm_vec3 field_position(const field *land, point at);
xm_vec3 field_normal(const field *land, point at);
xm_vec2 field_uv(const field *land, point at);

/* The lowest and the highest ground. */
double field_floor(const field *land);
double field_ceiling(const field *land);

/* Whether the options ask for a baked texture. */
bool field_is_painted(const field *land);

/* A cell is named by its top left sample. Where voids are holes, one void corner removes it. */
bool field_is_hole(const field *land, point cell);

typedef enum footing { ON_GROUND = 1, IN_HOLE = 2, ON_RIM = ON_GROUND | IN_HOLE } footing;

/* What the cells around a sample are. */
footing field_footing(const field *land, point at);

/* Tiles are numbered in rows from the top left. An untiled map is one tile. */
point field_tile_counts(const field *land);
size_t field_tile_count(const field *land);
region field_tile(const field *land, size_t number);

#endif
