#include "passes/simplify/quadrics.h"

#include "base/array.h"
#include "scene/buckets.h"

/* How firmly a border, or a seam between quite different colours, holds beside the surface. */
static const double border_weight = 4, seam_weight = 2;

/* The share of a model's size by which a vertex is taken to stray if it follows the wrong bone. */
static const double skin_reach = 0.05;

/* A weighted sum of the squares of linear functions, such as the distances to planes. */
typedef struct quadric {
    vector rows[3], linear;
    double constant, weight;
} quadric;

/* For each of a skin mark's numbers s, the squares of (gradient . p + offset - s). */
typedef struct skin_quadric {
    quadric square;
    vector gradients[3];
    double offsets[3], area;
} skin_quadric;

static void add_scaled(vector *sum, vector v, double factor)
{
    *sum = vector_add(*sum, vector_scale(v, factor));
}

static void add_plane(quadric *sum, vector normal, double offset, double weight)
{
    add_scaled(&sum->rows[0], normal, weight * normal.x);
    add_scaled(&sum->rows[1], normal, weight * normal.y);
    add_scaled(&sum->rows[2], normal, weight * normal.z);
    add_scaled(&sum->linear, normal, weight * offset);
    sum->constant += weight * offset * offset;
    sum->weight += weight;
}

static void add_quadric(quadric *sum, const quadric *more)
{
    for (size_t i = 0; i < 3; i++)
        sum->rows[i] = vector_add(sum->rows[i], more->rows[i]);
    sum->linear = vector_add(sum->linear, more->linear);
    sum->constant += more->constant;
    sum->weight += more->weight;
}

static void add_skin_quadric(skin_quadric *sum, const skin_quadric *more)
{
    add_quadric(&sum->square, &more->square);
    for (size_t i = 0; i < 3; i++) {
        sum->gradients[i] = vector_add(sum->gradients[i], more->gradients[i]);
        sum->offsets[i] += more->offsets[i];
    }
    sum->area += more->area;
}

static double evaluate(const quadric *sum, vector p)
{
    const vector turned = {vector_dot(sum->rows[0], p), vector_dot(sum->rows[1], p),
                           vector_dot(sum->rows[2], p)};
    return vector_dot(turned, p) + 2 * vector_dot(sum->linear, p) + sum->constant;
}

static double skin_number(const wedge *at, size_t which)
{
    const float numbers[3] = {at->skin.x, at->skin.y, at->skin.z};
    return skin_reach * numbers[which];
}

/* ---- Filling -------------------------------------------------------------------------------- */

static void place_in_unit_box(vector *places, const wedge *wedges, size_t count)
{
    vector min = vector_of(wedges->place), max = min;
    for (size_t i = 0; i < count; i++) {
        const vector p = vector_of(wedges[i].place);
        min = (vector){MIN_OF(min.x, p.x), MIN_OF(min.y, p.y), MIN_OF(min.z, p.z)};
        max = (vector){MAX_OF(max.x, p.x), MAX_OF(max.y, p.y), MAX_OF(max.z, p.z)};
    }
    const double size = fmax(max.x - min.x, fmax(max.y - min.y, max.z - min.z));
    for (size_t i = 0; i < count; i++)
        places[i] =
            vector_scale(vector_sub(vector_of(wedges[i].place), min), size > 0 ? 1 / size : 0);
}

/* From 0 for wedges that look the same to 1. A palette's swatches are about an eighth wide. */
static double contrast(const wedge *a, const wedge *b)
{
    if (a->part != b->part)
        return 1;
    const double u = (double)a->uv.u - b->uv.u, v = (double)a->uv.v - b->uv.v;
    const double color =
        fabs((double)a->color.r - b->color.r) + fabs((double)a->color.g - b->color.g) +
        fabs((double)a->color.b - b->color.b) + fabs((double)a->color.a - b->color.a);
    return fmin(1, 64 * (u * u + v * v) + 4 * color * color);
}

static size_t corner_after(size_t corner, size_t steps)
{
    return corner - corner % 3 + (corner + steps) % 3;
}

/* How firmly the edge from this corner to the next holds, by what lies on its other side. */
static double edge_weight(const wedge_surface *surface, const buckets *fans, size_t corner)
{
    const wedge *wedges = surface->wedges;
    const uint32_t *indices = surface->indices;
    const wedge *a = &wedges[indices[corner]], *b = &wedges[indices[corner_after(corner, 1)]];
    const bool around_b = buckets_size(fans, b->point) <= buckets_size(fans, a->point);
    const uint32_t hub = around_b ? b->point : a->point;
    double weight = border_weight;
    for (size_t i = 0; i < MIN_OF(buckets_size(fans, hub), MOST_AT_A_POINT); i++) {
        const size_t start = corner_after(fans->items[fans->starts[hub] + i], around_b ? 0 : 2);
        const wedge *other_b = &wedges[indices[start]];
        const wedge *other_a = &wedges[indices[corner_after(start, 1)]];
        if (other_a->point == a->point && other_b->point == b->point)
            weight = fmin(weight, seam_weight * fmax(contrast(a, other_a), contrast(b, other_b)));
    }
    return weight;
}

static void add_skin_of_triangle(quadrics *all, const uint32_t corners[static 3])
{
    const vector a = all->places[corners[0]];
    const vector ab = vector_sub(all->places[corners[1]], a),
                 ac = vector_sub(all->places[corners[2]], a);
    const vector facing = vector_cross(ab, ac);
    const double square = vector_dot(facing, facing);
    skin_quadric own = {.area = sqrt(square) / 2};
    for (size_t i = 0; i < 3; i++) {
        const double first = skin_number(&all->wedges[corners[0]], i);
        vector gradient = {0};
        add_scaled(&gradient, vector_cross(ac, facing),
                   (skin_number(&all->wedges[corners[1]], i) - first) / square);
        add_scaled(&gradient, vector_cross(facing, ab),
                   (skin_number(&all->wedges[corners[2]], i) - first) / square);
        const double offset = first - vector_dot(gradient, a);
        add_plane(&own.square, gradient, offset, own.area);
        own.gradients[i] = vector_scale(gradient, own.area);
        own.offsets[i] = offset * own.area;
    }
    for (size_t i = 0; i < 3; i++)
        add_skin_quadric(&all->skins[all->wedges[corners[i]].point], &own);
}

static void add_triangle(quadrics *all, const wedge_surface *surface, const buckets *fans,
                         size_t triangle)
{
    const double least_area = 1e-24;
    const uint32_t *corners = surface->indices + 3 * triangle;
    const vector *places = all->places;
    const vector facing = vector_facing(places[corners[0]], places[corners[1]], places[corners[2]]);
    const double area = vector_length(facing) / 2;
    if (area < least_area)
        return;
    const vector normal = vector_unit(facing);
    for (size_t i = 0; i < 3; i++) {
        const uint32_t from = all->wedges[corners[i]].point,
                       to = all->wedges[corners[(i + 1) % 3]].point;
        add_plane(&all->shapes[from], normal, -vector_dot(normal, places[from]), area);
        const double firmness = edge_weight(surface, fans, 3 * triangle + i);
        if (firmness == 0)
            continue;
        const vector edge = vector_sub(places[to], places[from]);
        const vector across = vector_unit(vector_cross(edge, normal));
        const double weight = firmness * sqrt(area) * vector_length(edge) / 2;
        add_plane(&all->shapes[from], across, -vector_dot(across, places[from]), weight);
        add_plane(&all->shapes[to], across, -vector_dot(across, places[from]), weight);
    }
    if (all->skins)
        add_skin_of_triangle(all, corners);
}

bool quadrics_fill(quadrics *all, const wedge_surface *surface)
{
    const size_t count = surface->wedge_count;
    *all = (quadrics){.wedges = surface->wedges,
                      .places = array_new(count, sizeof *all->places),
                      .shapes = array_zeroed(count, sizeof *all->shapes),
                      .skins = surface->skinned ? array_zeroed(count, sizeof *all->skins) : NULL};
    uint32_t *points = array_new(count, sizeof *points);
    buckets fans = {0};
    bool ok = points && all->places && all->shapes && (all->skins || !surface->skinned);
    for (size_t i = 0; ok && i < count; i++)
        points[i] = surface->wedges[i].point;
    ok = ok && buckets_fill(&fans, surface->indices, 3 * surface->triangle_count, points, count);
    if (ok)
        place_in_unit_box(all->places, surface->wedges, count);
    for (size_t i = 0; ok && i < surface->triangle_count; i++)
        add_triangle(all, surface, &fans, i);
    buckets_free(&fans);
    free(points);
    return ok;
}

void quadrics_free(quadrics *all)
{
    free(all->places);
    free(all->shapes);
    free(all->skins);
}

/* ---- Using ---------------------------------------------------------------------------------- */

double quadrics_cost(const quadrics *all, uint32_t from, uint32_t to)
{
    const vector p = all->places[to];
    double cost = evaluate(&all->shapes[from], p);
    if (all->skins) {
        const skin_quadric *skin = &all->skins[from];
        cost += evaluate(&skin->square, p);
        for (size_t i = 0; i < 3; i++) {
            const double s = skin_number(&all->wedges[to], i);
            cost +=
                s * (s * skin->area - 2 * (vector_dot(skin->gradients[i], p) + skin->offsets[i]));
        }
    }
    /* Among collapses that cost nothing the shortest go first, which keeps triangles plump. */
    const vector edge = vector_sub(p, all->places[from]);
    return fabs(cost) + 1e-6 * all->shapes[from].weight * vector_dot(edge, edge);
}

double quadrics_distance(const quadrics *all, uint32_t from, uint32_t to)
{
    const quadric *shape = &all->shapes[from];
    return shape->weight > 0 ? sqrt(fabs(evaluate(shape, all->places[to])) / shape->weight) : 0;
}

void quadrics_merge(quadrics *all, uint32_t from, uint32_t to)
{
    add_quadric(&all->shapes[to], &all->shapes[from]);
    if (all->skins)
        add_skin_quadric(&all->skins[to], &all->skins[from]);
}
