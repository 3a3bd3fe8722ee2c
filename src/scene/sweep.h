/* Triangulating a large polygon in n log n steps, whatever its shape. */
#ifndef SCENE_SWEEP_H
#define SCENE_SWEEP_H

#include "scene/point_tree.h"

typedef enum sweep_result {
    SWEEP_DONE,
    SWEEP_NOT_SIMPLE, /* the outline crosses or touches itself in a way that the sweep cannot take
                       */
    SWEEP_NO_MEMORY
} sweep_result;

/* The outline turns left. Writes up to count - 2 triangles that do too, as places in `outline`. */
sweep_result sweep_triangulate(const point *outline, size_t count, uint32_t *triangles);

#endif
