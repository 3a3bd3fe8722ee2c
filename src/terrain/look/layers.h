/* How much of each layer shows at a spot. */
#ifndef TERRAIN_LOOK_LAYERS_H
#define TERRAIN_LOOK_LAYERS_H

#include "terrain/field.h"
#include "terrain/look/blend.h"

/* A range with soft edges. An end that is infinite has none. */
typedef struct soft_range {
    float min, max, fade;
} soft_range;

typedef struct layering {
    const field *land;
    size_t base[XM_MAX_LAYERS], base_count;     /* the layers that share the ground */
    size_t ranged[XM_MAX_LAYERS], ranged_count; /* those that are painted over them, in order */
    soft_range heights[XM_MAX_LAYERS], slopes[XM_MAX_LAYERS];
    bool needs_slope;
    image splat;
    bool splat_has_alpha;
} layering;

/* Loads the splat map, if there is one. After a failure there is nothing to close. */
bool layering_open(layering *layers, const field *land, xm_report *report);
void layering_close(layering *layers);

/* The weights sum to exactly 1. */
void layering_weigh(const layering *layers, const spot *at, float weights[XM_MAX_LAYERS]);

/* Gives a mesh whose vertices are at these samples a stream of weights, if there are layers. False
 * when memory runs out. */
bool layering_add_stream(const layering *layers, xm_mesh *mesh, const point *points,
                         unsigned threads);

#endif
