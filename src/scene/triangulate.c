/* Ear clipping in the polygon's best-fit plane. Only a corner that is not convex can spoil an ear,
 * and a cut changes only its two neighbours, but long thin ears are slow to test. So a large
 * polygon is swept, and clipped only if it crosses or touches itself. */
#include "scene/triangulate.h"

#include "base/array.h"
#include "scene/point_tree.h"
#include "scene/sweep.h"
#include "scene/vector.h"

enum { CORNERS_WORTH_A_SWEEP = 256 };

typedef struct corner {
    point at;
    uint32_t previous, next;
    uint32_t next_candidate;
    uint32_t node; /* its place in the tree, or XM_NONE */
    bool queued, cut;
    bool concave; /* or straight */
} corner;

typedef struct polygon {
    corner *corners;
    size_t remaining;
    uint32_t cursor; /* a corner that is not yet cut */
    uint32_t first_candidate, last_candidate;
    point_node *tree;
    size_t tree_size;
    uint32_t *out;
} polygon;

typedef struct plane {
    vector origin, across, up;
} plane;

static bool is_flat(const xm_vec3 *positions, const uint32_t *corners, size_t count, vector normal)
{
    double height = 0, width = 0;
    for (size_t i = 1; i < count; i++) {
        const vector offset =
            vector_sub(vector_of(positions[corners[i]]), vector_of(positions[corners[0]]));
        height = fmax(height, fabs(vector_dot(offset, normal)));
        width = fmax(width, vector_dot(offset, offset));
    }
    return height <= 1e-4 * sqrt(width);
}

/* The axis nearest to a direction. */
static vector snapped(vector v)
{
    if (fabs(v.x) >= fabs(v.y) && fabs(v.x) >= fabs(v.z))
        return (vector){copysign(1, v.x), 0, 0};
    return fabs(v.y) >= fabs(v.z) ? (vector){0, copysign(1, v.y), 0}
                                  : (vector){0, 0, copysign(1, v.z)};
}

/* By Newell's normal; the polygon turns left in it. A flat polygon has the same outline from along
 * an axis, and there no rounding moves its corners out of line. */
static plane plane_of(const xm_vec3 *positions, const uint32_t *corners, size_t count)
{
    const vector origin = vector_of(positions[corners[0]]);
    vector normal = {0};
    for (size_t i = 2; i < count; i++)
        normal = vector_add(normal, vector_facing(origin, vector_of(positions[corners[i - 1]]),
                                                  vector_of(positions[corners[i]])));
    normal = vector_unit(normal);
    if (is_flat(positions, corners, count, normal))
        normal = snapped(normal);
    const vector aside = fabs(normal.x) < 0.5 ? (vector){1, 0, 0} : (vector){0, 1, 0};
    const vector across = vector_unit(vector_cross(normal, aside));
    return (plane){origin, across, vector_cross(normal, across)};
}

static point project(const plane *onto, xm_vec3 position)
{
    const vector offset = vector_sub(vector_of(position), onto->origin);
    return (point){vector_dot(offset, onto->across), vector_dot(offset, onto->up)};
}

static bool is_convex(const plane *onto, const xm_vec3 *positions, const uint32_t *corners,
                      size_t count)
{
    point a = project(onto, positions[corners[count - 2]]);
    point b = project(onto, positions[corners[count - 1]]);
    for (size_t i = 0; i < count; i++) {
        const point c = project(onto, positions[corners[i]]);
        if (point_turn(a, b, c) <= 0)
            return false;
        a = b;
        b = c;
    }
    return true;
}

static double bend_at(const polygon *shape, uint32_t index)
{
    const corner *tip = &shape->corners[index];
    return point_turn(shape->corners[tip->previous].at, tip->at, shape->corners[tip->next].at);
}

static void set_concave(polygon *shape, corner *tip, bool concave)
{
    if (tip->concave != concave && tip->node != XM_NONE)
        point_tree_set(shape->tree, shape->tree_size, tip->node, concave);
    tip->concave = concave;
}

static void consider(polygon *shape, uint32_t index)
{
    corner *tip = &shape->corners[index];
    set_concave(shape, tip, bend_at(shape, index) <= 0);
    if (tip->queued || tip->concave)
        return;
    tip->queued = true;
    tip->next_candidate = XM_NONE;
    if (shape->first_candidate == XM_NONE)
        shape->first_candidate = index;
    else
        shape->corners[shape->last_candidate].next_candidate = index;
    shape->last_candidate = index;
}

static void cut_one(polygon *shape, uint32_t index)
{
    corner *tip = &shape->corners[index];
    *shape->out++ = tip->previous;
    *shape->out++ = index;
    *shape->out++ = tip->next;
    shape->corners[tip->previous].next = tip->next;
    shape->corners[tip->next].previous = tip->previous;
    tip->cut = true;
    set_concave(shape, tip, false);
    shape->cursor = tip->next;
    shape->remaining--;
    consider(shape, tip->previous);
    consider(shape, tip->next);
}

/* Whether the outline stands still here, or goes back the way it came. */
static bool is_fold(const polygon *shape, uint32_t index)
{
    const corner *tip = &shape->corners[index];
    const point a = shape->corners[tip->previous].at, b = tip->at, c = shape->corners[tip->next].at;
    return point_turn(a, b, c) == 0 && (b.x - a.x) * (c.x - b.x) + (b.y - a.y) * (c.y - b.y) <= 0;
}

/* A fold hides which way the outline bends, so any that the cut leaves go with it. */
static void cut(polygon *shape, uint32_t index)
{
    do {
        cut_one(shape, index);
        const uint32_t after = shape->cursor;
        index = is_fold(shape, after) ? after : shape->corners[after].previous;
    } while (shape->remaining > 2 && is_fold(shape, index));
}

static void cut_ears(polygon *shape)
{
    while (shape->remaining > 2 && shape->first_candidate != XM_NONE) {
        const uint32_t index = shape->first_candidate;
        corner *tip = &shape->corners[index];
        shape->first_candidate = tip->next_candidate;
        tip->queued = false;
        const point ear[3] = {shape->corners[tip->previous].at, tip->at,
                              shape->corners[tip->next].at};
        if (!tip->cut && !tip->concave && !point_tree_hits(shape->tree, shape->tree_size, ear))
            cut(shape, index);
    }
}

/* With no ear left the outline touches or crosses itself. Cuts the
 * smallest triangle nearby, which does the least harm, and tries the ears around it again. */
static void cut_anyway(polygon *shape)
{
    const size_t reach = MIN_OF(shape->remaining, shape->remaining < 1024 ? 1024 : 16);
    uint32_t best = shape->cursor, index = best;
    for (size_t i = 0; i < reach; i++, index = shape->corners[index].next) {
        if (fabs(bend_at(shape, index)) < fabs(bend_at(shape, best)))
            best = index;
        consider(shape, index);
    }
    cut(shape, best);
}

static void clip(polygon *shape)
{
    const size_t count = shape->remaining;
    for (uint32_t i = 0; i < count; i++) {
        consider(shape, i);
        if (shape->corners[i].concave)
            shape->tree[shape->tree_size++] =
                (point_node){.at = shape->corners[i].at, .id = i, .present = true};
    }
    point_tree_build(shape->tree, shape->tree_size);
    for (uint32_t i = 0; i < shape->tree_size; i++)
        shape->corners[shape->tree[i].id].node = i;
    for (uint32_t i = 0; i < count && shape->remaining > 2; i++)
        if (!shape->corners[i].cut && is_fold(shape, i))
            cut(shape, i);
    for (cut_ears(shape); shape->remaining > 2; cut_ears(shape))
        cut_anyway(shape);
}

static void fan(uint32_t apex, size_t count, uint32_t *triangles)
{
    for (uint32_t i = apex + 1; i + 1 < apex + count; i++) {
        *triangles++ = apex;
        *triangles++ = i;
        *triangles++ = i + 1 < count ? i + 1 : 0;
    }
}

/* The corner at which a quad is best fanned: the first, unless that folds or flattens a half. */
static uint32_t quad_apex(const xm_vec3 *positions, const uint32_t *corners)
{
    const vector a = vector_of(positions[corners[0]]), b = vector_of(positions[corners[1]]);
    const vector c = vector_of(positions[corners[2]]), d = vector_of(positions[corners[3]]);
    const vector first = vector_facing(a, b, c), second = vector_facing(a, c, d);
    const vector normal = vector_add(first, second);
    if (vector_dot(first, normal) > 0 && vector_dot(second, normal) > 0)
        return 0;
    return vector_dot(vector_facing(b, c, d), normal) > 0 &&
           vector_dot(vector_facing(b, d, a), normal) > 0;
}

static sweep_result sweep_polygon(const plane *onto, const xm_vec3 *positions,
                                  const uint32_t *corners, size_t count, uint32_t *triangles)
{
    point *outline = array_new(count, sizeof *outline);
    if (!outline)
        return SWEEP_NO_MEMORY;
    for (size_t i = 0; i < count; i++)
        outline[i] = project(onto, positions[corners[i]]);
    const sweep_result result = sweep_triangulate(outline, count, triangles);
    free(outline);
    return result;
}

bool triangulate(const xm_vec3 *positions, const uint32_t *corners, size_t count,
                 uint32_t *triangles)
{
    if (count <= 4) {
        fan(count == 4 ? quad_apex(positions, corners) : 0, count, triangles);
        return true;
    }
    const plane onto = plane_of(positions, corners, count);
    if (is_convex(&onto, positions, corners, count)) {
        fan(0, count, triangles);
        return true;
    }
    if (count >= CORNERS_WORTH_A_SWEEP) {
        const sweep_result result = sweep_polygon(&onto, positions, corners, count, triangles);
        if (result != SWEEP_NOT_SIMPLE)
            return result == SWEEP_DONE;
    }
    polygon shape = {.corners = array_new(count, sizeof *shape.corners),
                     .remaining = count,
                     .first_candidate = XM_NONE,
                     .tree = array_new(count, sizeof *shape.tree),
                     .out = triangles};
    const bool ok = shape.corners && shape.tree;
    for (size_t i = 0; ok && i < count; i++)
        shape.corners[i] = (corner){.at = project(&onto, positions[corners[i]]),
                                    .previous = (uint32_t)((i + count - 1) % count),
                                    .next = (uint32_t)((i + 1) % count),
                                    .node = XM_NONE};
    if (ok)
        clip(&shape);
    free(shape.corners);
    free(shape.tree);
    return ok;
}
