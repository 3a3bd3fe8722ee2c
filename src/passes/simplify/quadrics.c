/* Each point's quadrics are functions of the step away from it, not of the place that is reached.
 * That keeps their terms small, so that floats can hold them however fine the mesh is. */
#include "passes/simplify/quadrics.h"

#include "base/array.h"
#include "base/parallel.h"
#include "scene/vector.h"

/* How firmly a border, or a seam between quite different colours, holds beside the surface. */
static const double border_weight = 4, seam_weight = 2;

/* The share of a model's size by which a vertex is taken to stray if it follows the wrong bone. */
static const double skin_reach = 0.05;

/* A weighted sum of the squares of linear functions, such as the distances to planes. */
typedef struct quadric {
    vector diagonal; /* xx, yy and zz of the symmetric matrix */
    vector mixed;    /* its yz, zx and xy */
    vector linear;
    double constant, weight;
} quadric;

typedef struct packed_quadric {
    xm_vec3 diagonal, mixed, linear;
    float constant, weight;
} packed_quadric;

/* For each of a skin mark's numbers s, the squares of (gradient . step + offset - s). */
typedef struct skin_quadric {
    quadric square;
    vector gradients[3];
    double offsets[3], area;
} skin_quadric;

static inline quadric unpack(const packed_quadric *packed)
{
    return (quadric){vector_of(packed->diagonal), vector_of(packed->mixed),
                     vector_of(packed->linear), packed->constant, packed->weight};
}

static inline packed_quadric pack(const quadric *sum)
{
    return (packed_quadric){vector_rounded(sum->diagonal), vector_rounded(sum->mixed),
                            vector_rounded(sum->linear), (float)sum->constant, (float)sum->weight};
}

static inline void add_scaled(vector *sum, vector v, double factor)
{
    *sum = vector_add(*sum, vector_scale(v, factor));
}

/* The plane passes through the quadric's own point. */
static inline void add_plane(quadric *sum, vector n, double weight)
{
    add_scaled(&sum->diagonal, (vector){n.x * n.x, n.y * n.y, n.z * n.z}, weight);
    add_scaled(&sum->mixed, (vector){n.y * n.z, n.z * n.x, n.x * n.y}, weight);
}

static inline vector times_matrix(const quadric *sum, vector v)
{
    const vector diagonal = sum->diagonal, mixed = sum->mixed;
    return (vector){diagonal.x * v.x + mixed.z * v.y + mixed.y * v.z,
                    mixed.z * v.x + diagonal.y * v.y + mixed.x * v.z,
                    mixed.y * v.x + mixed.x * v.y + diagonal.z * v.z};
}

static inline double evaluate(const quadric *sum, vector step)
{
    const vector slope = vector_add(times_matrix(sum, step), vector_scale(sum->linear, 2));
    return vector_dot(slope, step) + sum->constant;
}

/* `step` leads from the point of `more` to that of `sum`. */
static inline void add_quadric(quadric *sum, const quadric *more, vector step)
{
    sum->diagonal = vector_add(sum->diagonal, more->diagonal);
    sum->mixed = vector_add(sum->mixed, more->mixed);
    sum->linear = vector_add(sum->linear, vector_add(more->linear, times_matrix(more, step)));
    sum->constant += evaluate(more, step);
    sum->weight += more->weight;
}

static void add_skin_quadric(skin_quadric *sum, const skin_quadric *more, vector step)
{
    add_quadric(&sum->square, &more->square, step);
    for (size_t i = 0; i < 3; i++) {
        sum->gradients[i] = vector_add(sum->gradients[i], more->gradients[i]);
        sum->offsets[i] += more->offsets[i] + vector_dot(more->gradients[i], step);
    }
    sum->area += more->area;
}

static inline vector step_between(const quadrics *all, uint32_t from, uint32_t to)
{
    return vector_sub(vector_of(all->places[to]), vector_of(all->places[from]));
}

static double skin_number(const quadrics *all, uint32_t wedge, size_t which)
{
    const xm_vec3 mark = all->surface->traits[wedge].skin;
    const float numbers[3] = {mark.x, mark.y, mark.z};
    return skin_reach * numbers[which];
}

/* ---- Filling -------------------------------------------------------------------------------- */

typedef struct filler {
    quadrics *all;
    const uint32_t *wedges;
    const buckets *fans;
} filler;

/* The wedges of a triangle, starting with the one at the point in hand. */
typedef struct sector {
    uint32_t own, next, previous;
} sector;

static inline sector sector_at(const filler *work, uint32_t corner)
{
    const uint32_t *wedges = work->wedges;
    return (sector){wedges[corner], wedges[corner_next(corner)], wedges[corner_previous(corner)]};
}

static void place_in_unit_box(xm_vec3 *places, const xm_vec3 *world, size_t count)
{
    xm_vec3 min = *world, max = min;
    for (const xm_vec3 *p = world; p < world + count; p++) {
        min = (xm_vec3){MIN_OF(min.x, p->x), MIN_OF(min.y, p->y), MIN_OF(min.z, p->z)};
        max = (xm_vec3){MAX_OF(max.x, p->x), MAX_OF(max.y, p->y), MAX_OF(max.z, p->z)};
    }
    const vector sides = vector_sub(vector_of(max), vector_of(min));
    const double size = fmax(sides.x, fmax(sides.y, sides.z)), scale = size > 0 ? 1 / size : 0;
    for (size_t i = 0; i < count; i++)
        places[i] =
            vector_rounded(vector_scale(vector_sub(vector_of(world[i]), vector_of(min)), scale));
}

/* From 0 for wedges that look the same to 1. A palette's swatches are about an eighth wide. */
static double contrast(const wedge_surface *surface, uint32_t one, uint32_t other)
{
    if (one == other)
        return 0;
    if (!surface->traits || surface->parts[one] != surface->parts[other])
        return 1;
    const wedge_traits *a = &surface->traits[one], *b = &surface->traits[other];
    const double u = (double)a->uv.u - b->uv.u, v = (double)a->uv.v - b->uv.v;
    const double color =
        fabs((double)a->color.r - b->color.r) + fabs((double)a->color.g - b->color.g) +
        fabs((double)a->color.b - b->color.b) + fabs((double)a->color.a - b->color.a);
    return fmin(1, 64 * (u * u + v * v) + 4 * color * color);
}

/* How firmly one of the sector's two edges at the point holds, by what lies on its other side. */
static double edge_weight(const filler *work, uint32_t point, sector side, bool leaves)
{
    const wedge_surface *surface = work->all->surface;
    const uint32_t *corners = work->fans->items + work->fans->starts[point];
    const uint32_t end = leaves ? side.next : side.previous;
    double weight = border_weight;
    for (size_t i = 0; i < MIN_OF(buckets_size(work->fans, point), MOST_AT_A_POINT); i++) {
        const sector other = sector_at(work, corners[i]);
        const uint32_t other_end = leaves ? other.previous : other.next;
        if (surface->points[other_end] == surface->points[end])
            weight = fmin(weight, seam_weight * fmax(contrast(surface, side.own, other.own),
                                                     contrast(surface, end, other_end)));
    }
    return weight;
}

/* Adds the plane that stands upright on an edge of the triangle. */
static void add_edge(quadric *sum, vector edge, vector facing, double firmness)
{
    const double weight = firmness * sqrt(vector_length(facing) / 2) * vector_length(edge) / 2;
    add_plane(sum, vector_unit(vector_cross(edge, facing)), weight);
    sum->weight += weight;
}

static void add_outline(quadric *sum, const filler *work, uint32_t point, uint32_t corner)
{
    const sector side = sector_at(work, corner);
    const vector leaving = step_between(work->all, point, side.next);
    const vector arriving = step_between(work->all, point, side.previous);
    const vector facing = vector_cross(leaving, arriving);
    add_edge(sum, leaving, facing, edge_weight(work, point, side, true));
    add_edge(sum, arriving, facing, edge_weight(work, point, side, false));
}

static void add_skin(const quadrics *all, uint32_t point, sector side)
{
    const vector ab = step_between(all, point, side.next);
    const vector ac = step_between(all, point, side.previous);
    const vector facing = vector_cross(ab, ac);
    const double square = vector_dot(facing, facing), area = sqrt(square) / 2;
    skin_quadric *sum = &all->skins[point];
    for (size_t i = 0; i < 3; i++) {
        const double own = skin_number(all, side.own, i);
        vector gradient = {0};
        add_scaled(&gradient, vector_cross(ac, facing),
                   (skin_number(all, side.next, i) - own) / square);
        add_scaled(&gradient, vector_cross(facing, ab),
                   (skin_number(all, side.previous, i) - own) / square);
        add_plane(&sum->square, gradient, area);
        add_scaled(&sum->square.linear, gradient, area * own);
        sum->square.constant += area * own * own;
        add_scaled(&sum->gradients[i], gradient, area);
        sum->offsets[i] += area * own;
    }
    sum->area += area;
}

static inline uint64_t edge_hash(uint32_t own, uint32_t end)
{
    const uint64_t mixed = ((uint64_t)own << 32 | end) * 0x9E3779B97F4A7C15U;
    return mixed ^ mixed >> 29;
}

static void fill_point(const filler *work, uint32_t point)
{
    const double least_area = 1e-24;
    quadrics *all = work->all;
    const uint32_t *corners = work->fans->items + work->fans->starts[point];
    const size_t count = buckets_size(work->fans, point);
    quadric sum = {0};
    /* Away from borders and seams, an edge that leaves one triangle arrives in the next. */
    uint64_t balance = 0;
    for (size_t i = 0; i < count; i++) {
        const sector side = sector_at(work, corners[i]);
        balance += edge_hash(side.own, side.next) - edge_hash(side.own, side.previous);
        const vector facing = vector_cross(step_between(all, point, side.next),
                                           step_between(all, point, side.previous));
        const double area = vector_length(facing) / 2;
        if (area < least_area)
            continue;
        add_plane(&sum, facing, 1 / (4 * area));
        sum.weight += area;
        if (all->skins)
            add_skin(all, point, side);
    }
    all->on_outline[point] = balance != 0;
    for (size_t i = 0; balance != 0 && i < count; i++)
        add_outline(&sum, work, point, corners[i]);
    all->shapes[point] = pack(&sum);
}

static bool fill_points(void *context, size_t job, unsigned worker)
{
    (void)worker;
    const filler *work = context;
    const size_t end = MIN_OF((job + 1) * POINTS_A_JOB, work->all->surface->wedge_count);
    for (size_t point = job * POINTS_A_JOB; point < end; point++)
        fill_point(work, (uint32_t)point);
    return true;
}

bool quadrics_fill(quadrics *all, const wedge_surface *surface, const uint32_t *wedges,
                   const buckets *fans, unsigned threads)
{
    const size_t count = surface->wedge_count;
    *all = (quadrics){.surface = surface,
                      .places = array_new(count, sizeof *all->places),
                      .shapes = array_new(count, sizeof *all->shapes),
                      .skins = surface->skinned ? array_zeroed(count, sizeof *all->skins) : NULL,
                      .on_outline = array_new(count, sizeof *all->on_outline)};
    if (!all->places || !all->shapes || !all->on_outline || (surface->skinned && !all->skins))
        return false;
    place_in_unit_box(all->places, surface->places, count);
    return parallel_for(threads, surface_jobs(surface), fill_points, &(filler){all, wedges, fans});
}

void quadrics_free(quadrics *all)
{
    free(all->places);
    free(all->shapes);
    free(all->skins);
    free(all->on_outline);
}

/* ---- Using ---------------------------------------------------------------------------------- */

static double skin_cost(const quadrics *all, uint32_t from, uint32_t to)
{
    const skin_quadric *skin = &all->skins[from];
    const vector step = step_between(all, from, to);
    double cost = evaluate(&skin->square, step);
    for (size_t i = 0; i < 3; i++) {
        const double s = skin_number(all, to, i);
        cost +=
            s * (s * skin->area - 2 * (vector_dot(skin->gradients[i], step) + skin->offsets[i]));
    }
    return fabs(cost);
}

void quadrics_costs(const quadrics *all, uint32_t from, const uint32_t *targets, size_t count,
                    float *costs)
{
    quadric shape = unpack(&all->shapes[from]);
    /* Among collapses that cost nothing the shortest go first, which keeps triangles plump. */
    add_scaled(&shape.diagonal, (vector){1, 1, 1}, 1e-6 * shape.weight);
    for (size_t i = 0; i < count; i++)
        costs[i] = (float)fabs(evaluate(&shape, step_between(all, from, targets[i])));
    for (size_t i = 0; all->skins && i < count; i++)
        costs[i] += (float)skin_cost(all, from, targets[i]);
}

static inline double distance_after(const quadric *shape, vector step)
{
    return shape->weight > 0 ? sqrt(fabs(evaluate(shape, step)) / shape->weight) : 0;
}

double quadrics_distance(const quadrics *all, uint32_t from, uint32_t to)
{
    const quadric shape = unpack(&all->shapes[from]);
    return distance_after(&shape, step_between(all, from, to));
}

double quadrics_merge(const quadrics *all, uint32_t from, uint32_t to)
{
    const vector step = step_between(all, from, to);
    const quadric moved = unpack(&all->shapes[from]);
    quadric sum = unpack(&all->shapes[to]);
    add_quadric(&sum, &moved, step);
    all->shapes[to] = pack(&sum);
    if (all->skins)
        add_skin_quadric(&all->skins[to], &all->skins[from], step);
    return distance_after(&moved, step);
}
