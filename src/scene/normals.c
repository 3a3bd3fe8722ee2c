/* Angle-weighted normals, after Thürmer and Wüthrich. The corners at a point fall into sectors,
 * each smooth within itself and with one normal. Most smooth meshes have one sector at every point,
 * and take a short cut. */
#include "scene/normals.h"

#include "base/array.h"
#include "base/parallel.h"
#include "scene/buckets.h"
#include "scene/equal.h"
#include "scene/facet.h"
#include "scene/remap.h"

#include <string.h>

/* Bounds the searches among the faces on one edge and the copies of one vertex. */
enum { SEARCH_LIMIT = 16 };

typedef struct normal_sum {
    float x, y, z, weight;
} normal_sum;

static void add_corner(normal_sum *sum, const facet *face, size_t corner)
{
    const float angle = face->angles[corner];
    sum->x += face->normal.x * angle;
    sum->y += face->normal.y * angle;
    sum->z += face->normal.z * angle;
    sum->weight += angle;
}

/* The two sides of a sheet cancel, and what is left of them is noise. */
static bool cancels(normal_sum sum)
{
    return sum.x * sum.x + sum.y * sum.y + sum.z * sum.z < 1e-3F * sum.weight * sum.weight;
}

static bool is_zero(xm_vec3 v)
{
    return v.x == 0 && v.y == 0 && v.z == 0;
}

static xm_vec3 normal_of(const xm_mesh *mesh, normal_sum sum)
{
    const vector v = {sum.x, sum.y, sum.z};
    const double length = vector_length(v), sign = mesh->normal_recipe.reversed ? -1 : 1;
    if (length == 0)
        return (xm_vec3){0, 1, 0};
    /* Adding zero turns -0 into 0. */
    return vector_rounded(vector_add(vector_scale(v, sign / length), (vector){0}));
}

/* ---- One sector at every point -------------------------------------------------------------- */

/* What a worker takes at a time. The facets of so many triangles stay in its cache. */
enum { BLOCK_SIZE = 8192 };

typedef struct block {
    size_t first, count;
} block;

static size_t blocks_in(size_t total)
{
    return (total + BLOCK_SIZE - 1) / BLOCK_SIZE;
}

static block block_of(size_t total, size_t number)
{
    return (block){number * BLOCK_SIZE, MIN_OF(total - number * BLOCK_SIZE, BLOCK_SIZE)};
}

static bool is_all_smooth(const xm_mesh *mesh)
{
    for (size_t i = 1; mesh->smoothing_groups && i < mesh->triangle_count; i++)
        if (mesh->smoothing_groups[i] != mesh->smoothing_groups[0])
            return false;
    return mesh->normal_recipe.crease >= 180;
}

typedef struct blender {
    xm_mesh *mesh;
    const uint32_t *points;
    bool had_normals;
    normal_sum *sums; /* by point */
    facet *facets;    /* a block for each worker */
} blender;

/* A page that is read before it is first written faults twice, so the sums are cleared by hand. */
static bool clear_sums(void *context, size_t number, unsigned worker)
{
    (void)worker;
    const blender *work = context;
    const block points = block_of(work->mesh->vertex_count, number);
    memset(work->sums + points.first, 0, points.count * sizeof *work->sums);
    return true;
}

static bool make_own_facets(void *context, size_t number, unsigned worker)
{
    const blender *work = context;
    const block triangles = block_of(work->mesh->triangle_count, number);
    facets_of(work->mesh, triangles.first, triangles.count,
              work->facets + (size_t)worker * BLOCK_SIZE);
    return true;
}

/* Blocks take turns at this, since the order of a sum decides its last bit. */
static bool add_own_facets(void *context, size_t number, unsigned worker)
{
    const blender *work = context;
    const block triangles = block_of(work->mesh->triangle_count, number);
    const uint32_t *corners = work->mesh->indices + 3 * triangles.first;
    const facet *facets = work->facets + (size_t)worker * BLOCK_SIZE;
    for (size_t i = 0; i < triangles.count; i++, corners += 3) {
        const facet face = facets[i];
        add_corner(&work->sums[work->points[corners[0]]], &face, 0);
        add_corner(&work->sums[work->points[corners[1]]], &face, 1);
        add_corner(&work->sums[work->points[corners[2]]], &face, 2);
    }
    return true;
}

static bool no_sum_cancels(void *context, size_t number, unsigned worker)
{
    (void)worker;
    const blender *work = context;
    const block points = block_of(work->mesh->vertex_count, number);
    for (size_t i = points.first; i < points.first + points.count; i++)
        if (cancels(work->sums[i]))
            return false;
    return true;
}

static bool store_normals(void *context, size_t number, unsigned worker)
{
    (void)worker;
    const blender *work = context;
    xm_mesh *mesh = work->mesh;
    const block vertices = block_of(mesh->vertex_count, number);
    for (size_t i = vertices.first; i < vertices.first + vertices.count; i++)
        if (!work->had_normals || is_zero(mesh->normals[i]))
            mesh->normals[i] = normal_of(mesh, work->sums[work->points[i]]);
    return true;
}

/* False, with nothing changed, if the long way must be taken after all. */
static bool smooth_everywhere(xm_mesh *mesh, const uint32_t *points, bool had_normals,
                              unsigned threads)
{
    const size_t vertex_blocks = blocks_in(mesh->vertex_count);
    const size_t triangle_blocks = blocks_in(mesh->triangle_count);
    const unsigned workers = parallel_workers(threads, triangle_blocks);
    const size_t facet_count = workers * MIN_OF(mesh->triangle_count, BLOCK_SIZE);
    blender work = {.mesh = mesh,
                    .points = points,
                    .had_normals = had_normals,
                    .sums = array_new(mesh->vertex_count, sizeof *work.sums),
                    .facets = array_new(facet_count, sizeof *work.facets)};
    const bool sound =
        work.sums && work.facets && parallel_for(workers, vertex_blocks, clear_sums, &work) &&
        parallel_ordered(workers, triangle_blocks, make_own_facets, add_own_facets, &work) &&
        parallel_for(workers, vertex_blocks, no_sum_cancels, &work) &&
        parallel_for(workers, vertex_blocks, store_normals, &work);
    free(work.sums);
    free(work.facets);
    return sound;
}

/* ---- Sectors -------------------------------------------------------------------------------- */

/* A corner at the point in hand. */
typedef struct wedge {
    uint32_t group, corner;
    uint32_t sector;    /* an earlier wedge of its sector, or itself */
    uint32_t same_edge; /* another wedge whose edge leads to the same point, or XM_NONE */
    normal_sum sum;     /* of the sector, in its first wedge */
} wedge;

typedef struct vertex_copy {
    uint32_t source, previous; /* the copy of it that was made before */
    xm_vec3 normal;
} vertex_copy;

/* One worker's view of the mesh. A vertex, and each corner that uses it, belongs to one point, so
 * workers on different points never write to the same place. */
typedef struct smoother {
    const xm_mesh *mesh;
    const uint32_t *points;
    bool may_split;
    double least_cosine;
    facet *facets;

    /* The result, which reaches the mesh only when nothing can fail. */
    uint32_t *indices;
    xm_vec3 *normals;
    uint32_t *latest; /* for each vertex: XM_NONE, then itself once set, then its last copy */

    /* These are the worker's own. */
    uint32_t *marks; /* scratch, by point or vertex: 1 + a wedge, and 0 between uses */
    LIST(wedge) wedges;
    LIST(vertex_copy) copies; /* for its block of points, numbered as if that were the only one */
} smoother;

static uint32_t sector_of(wedge *wedges, uint32_t at)
{
    while (wedges[at].sector != at)
        at = wedges[at].sector = wedges[wedges[at].sector].sector;
    return at;
}

static void join(wedge *wedges, uint32_t a, uint32_t b)
{
    a = sector_of(wedges, a);
    b = sector_of(wedges, b);
    wedges[MAX_OF(a, b)].sector = MIN_OF(a, b);
}

/* The point that lies `steps` corners on round the triangle. */
static uint32_t point_after(const smoother *work, uint32_t corner, uint32_t steps)
{
    return work->points[work->mesh->indices[corner - corner % 3 + (corner % 3 + steps) % 3]];
}

static void join_across_edges(smoother *work, wedge *wedges, uint32_t count, double least_cosine)
{
    for (uint32_t i = 0; i < count; i++) {
        uint32_t *mark = &work->marks[point_after(work, wedges[i].corner, 1)];
        wedges[i].sector = i;
        wedges[i].same_edge = *mark - 1;
        *mark = i + 1;
    }
    for (uint32_t i = 0; i < count; i++) {
        const vector normal = vector_of(work->facets[wedges[i].corner / 3].normal);
        uint32_t other = work->marks[point_after(work, wedges[i].corner, 2)] - 1;
        for (int tries = 0; other != XM_NONE && tries < SEARCH_LIMIT; tries++) {
            const facet *face = &work->facets[wedges[other].corner / 3];
            if (vector_dot(normal, vector_of(face->normal)) >= least_cosine)
                join(wedges, i, other);
            other = wedges[other].same_edge;
        }
    }
    for (uint32_t i = 0; i < count; i++)
        work->marks[point_after(work, wedges[i].corner, 1)] = 0;
}

static void join_shared_vertices(smoother *work, wedge *wedges, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        uint32_t *mark = &work->marks[work->mesh->indices[wedges[i].corner]];
        if (*mark)
            join(wedges, i, *mark - 1);
        *mark = i + 1;
    }
    for (uint32_t i = 0; i < count; i++)
        work->marks[work->mesh->indices[wedges[i].corner]] = 0;
}

static void sum_sectors(const smoother *work, wedge *wedges, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t corner = wedges[i].corner;
        wedges[i].sum = (normal_sum){0};
        add_corner(&wedges[sector_of(wedges, i)].sum, &work->facets[corner / 3], corner % 3);
    }
}

/* For the wedges of one smoothing group. */
static void find_sectors(smoother *work, wedge *wedges, uint32_t count)
{
    double least_cosine = work->least_cosine;
    if (least_cosine < -1 || count == 1) {
        for (uint32_t i = 0; i < count; i++)
            wedges[i].sector = 0;
        sum_sectors(work, wedges, count);
        if (!cancels(wedges[0].sum))
            return;
        least_cosine = -0.9;
    }
    join_across_edges(work, wedges, count, least_cosine);
    if (!work->may_split)
        join_shared_vertices(work, wedges, count);
    sum_sectors(work, wedges, count);
}

/* ---- Vertices ------------------------------------------------------------------------------- */

static bool nearly_equal(xm_vec3 a, xm_vec3 b)
{
    return fabsf(a.x - b.x) + fabsf(a.y - b.y) + fabsf(a.z - b.z) < 1e-5F;
}

/* Points the corner at its vertex, or at a copy if that has been given another normal. */
static bool give_normal(smoother *work, uint32_t corner, xm_vec3 normal)
{
    const size_t count = work->mesh->vertex_count;
    const uint32_t vertex = work->mesh->indices[corner];
    uint32_t *latest = &work->latest[vertex];
    if (*latest == XM_NONE && is_zero(work->normals[vertex])) {
        work->normals[vertex] = normal;
        *latest = vertex;
        return true;
    }
    if (*latest == XM_NONE || !work->may_split || nearly_equal(work->normals[vertex], normal))
        return true;
    uint32_t copy = *latest;
    for (int tries = 0; copy >= count && tries < SEARCH_LIMIT; tries++) {
        if (nearly_equal(work->copies.items[copy - count].normal, normal)) {
            work->indices[corner] = copy;
            return true;
        }
        copy = work->copies.items[copy - count].previous;
    }
    const size_t added = count + work->copies.count;
    if (added >= XM_NONE || !LIST_PUSH(work->copies, (vertex_copy){vertex, *latest, normal}))
        return false;
    work->indices[corner] = *latest = (uint32_t)added;
    return true;
}

static int by_group(const void *left, const void *right)
{
    const wedge *a = left, *b = right;
    if (a->group != b->group)
        return a->group < b->group ? -1 : 1;
    return a->corner < b->corner ? -1 : 1;
}

static bool collect_wedges(smoother *work, const uint32_t *corners, size_t count)
{
    const uint32_t *groups = work->mesh->smoothing_groups;
    work->wedges.count = 0;
    if (!LIST_RESERVE(work->wedges, count))
        return false;
    bool sorted = true;
    for (size_t i = 0, last = 0; i < count; i++) {
        if (!facet_has_area(&work->facets[corners[i] / 3]))
            continue;
        const uint32_t group = groups ? groups[corners[i] / 3] : 0;
        work->wedges.items[work->wedges.count++] = (wedge){.group = group, .corner = corners[i]};
        sorted = sorted && group >= last;
        last = group;
    }
    if (!sorted)
        qsort(work->wedges.items, work->wedges.count, sizeof(wedge), by_group);
    return true;
}

static bool smooth_point(smoother *work, const uint32_t *corners, size_t count)
{
    if (!collect_wedges(work, corners, count))
        return false;
    xm_vec3 normal = {0, 1, 0};
    for (size_t start = 0; start < work->wedges.count;) {
        wedge *wedges = work->wedges.items + start;
        uint32_t size = 1;
        while (start + size < work->wedges.count && wedges[size].group == wedges[0].group)
            size++;
        find_sectors(work, wedges, size);
        for (uint32_t i = 0, last = XM_NONE; i < size; i++) {
            const uint32_t sector = sector_of(wedges, i);
            normal_sum sum = wedges[sector].sum;
            if (sum.weight > 0 && is_zero((xm_vec3){sum.x, sum.y, sum.z}))
                add_corner(&sum, &work->facets[wedges[sector].corner / 3], 0);
            if (sector != last)
                normal = normal_of(work->mesh, sum);
            last = sector;
            if (!give_normal(work, wedges[i].corner, normal))
                return false;
        }
        start += size;
    }
    /* A vertex that only triangles with no area use borrows a neighbour's normal. */
    for (size_t i = 0; work->wedges.count < count && i < count; i++)
        if (is_zero(work->normals[work->mesh->indices[corners[i]]]))
            work->normals[work->mesh->indices[corners[i]]] = normal;
    return true;
}

/* ---- All points ----------------------------------------------------------------------------- */

typedef struct splitter {
    smoother common; /* what each worker starts from */
    smoother *workers;
    buckets fans;        /* the corners, by point */
    uint32_t *sources;   /* the vertex that each one of the result is, or copies */
    size_t vertex_count; /* of the result so far */
} splitter;

static bool start_vertices(void *context, size_t number, unsigned worker)
{
    (void)worker;
    const splitter *all = context;
    const xm_mesh *mesh = all->common.mesh;
    const block vertices = block_of(mesh->vertex_count, number);
    for (size_t i = vertices.first; i < vertices.first + vertices.count; i++) {
        all->common.normals[i] = mesh->normals[i];
        all->common.latest[i] = XM_NONE;
        all->sources[i] = (uint32_t)i;
    }
    return true;
}

/* The first job sorts the corners, which one core must do, while the others make the facets. */
static bool start_triangles(void *context, size_t number, unsigned worker)
{
    (void)worker;
    splitter *all = context;
    const smoother *work = &all->common;
    if (number == 0)
        return buckets_fill(&all->fans, work->mesh->indices, 3 * work->mesh->triangle_count,
                            work->points, work->mesh->vertex_count);
    const block triangles = block_of(work->mesh->triangle_count, number - 1);
    facets_of(work->mesh, triangles.first, triangles.count, work->facets + triangles.first);
    memcpy(work->indices + 3 * triangles.first, work->mesh->indices + 3 * triangles.first,
           3 * triangles.count * sizeof *work->indices);
    return true;
}

static bool smooth_block(void *context, size_t number, unsigned worker)
{
    const splitter *all = context;
    const buckets *fans = &all->fans;
    /* Workers would slow each other by counting in neighbouring lists, so each counts in a copy. */
    smoother work = all->workers[worker];
    if (!work.marks)
        work.marks = array_zeroed(work.mesh->vertex_count, sizeof *work.marks);
    work.copies.count = 0;
    bool ok = work.marks != NULL;
    const block points = block_of(work.mesh->vertex_count, number);
    for (size_t point = points.first; ok && point < points.first + points.count; point++)
        if (buckets_size(fans, point) > 0)
            ok = smooth_point(&work, fans->items + fans->starts[point], buckets_size(fans, point));
    all->workers[worker] = work;
    return ok;
}

/* Blocks take turns at this, so that the copies are in the order of their points. */
static bool append_copies(void *context, size_t number, unsigned worker)
{
    splitter *all = context;
    const smoother *work = &all->workers[worker];
    const size_t first = all->vertex_count, originals = work->mesh->vertex_count;
    if (work->copies.count == 0)
        return true;
    all->vertex_count += work->copies.count;
    for (size_t i = 0; i < work->copies.count; i++) {
        all->sources[first + i] = work->copies.items[i].source;
        work->normals[first + i] = work->copies.items[i].normal;
    }
    const block points = block_of(originals, number);
    const uint32_t *starts = all->fans.starts + points.first;
    for (size_t i = starts[0], end = starts[points.count]; i < end; i++) {
        uint32_t *index = &work->indices[all->fans.items[i]];
        if (*index >= originals)
            *index += (uint32_t)(first - originals);
    }
    return all->vertex_count < XM_NONE;
}

static bool smooth_points(splitter *all, unsigned threads)
{
    smoother *common = &all->common;
    const xm_mesh *mesh = common->mesh;
    const size_t vertex_blocks = blocks_in(mesh->vertex_count);
    const unsigned workers = parallel_workers(threads, vertex_blocks);
    common->facets = array_new(mesh->triangle_count, sizeof *common->facets);
    common->latest = array_new(mesh->vertex_count, sizeof *common->latest);
    all->workers = array_new(workers, sizeof *all->workers);
    for (unsigned i = 0; all->workers && i < workers; i++)
        all->workers[i] = *common;
    const bool ok =
        common->facets && common->latest && all->workers &&
        parallel_for(workers, vertex_blocks, start_vertices, all) &&
        parallel_for(workers, 1 + blocks_in(mesh->triangle_count), start_triangles, all) &&
        parallel_ordered(workers, vertex_blocks, smooth_block, append_copies, all);
    for (unsigned i = 0; all->workers && i < workers; i++) {
        free(all->workers[i].marks);
        free(all->workers[i].wedges.items);
        free(all->workers[i].copies.items);
    }
    free(all->workers);
    buckets_free(&all->fans);
    free(common->facets);
    free(common->latest);
    return ok;
}

/* A mesh that gains vertices takes over the new normals, and leaves its old ones in their place. */
static bool store_result(xm_mesh *mesh, splitter *all)
{
    smoother *result = &all->common;
    for (size_t i = 0; i < mesh->vertex_count; i++)
        if (is_zero(result->normals[i]))
            result->normals[i] = (xm_vec3){0, 1, 0};
    if (all->vertex_count == mesh->vertex_count) {
        memcpy(mesh->normals, result->normals, mesh->vertex_count * sizeof *mesh->normals);
        return true;
    }
    xm_vec3 *fitted = realloc(result->normals, all->vertex_count * sizeof *fitted);
    if (!fitted)
        return false;
    result->normals = fitted;

    xm_vec3 *old_normals = mesh->normals;
    mesh->normals = NULL;
    if (!mesh_remap_vertices(mesh, all->sources, all->vertex_count)) {
        mesh->normals = old_normals;
        return false;
    }
    memcpy(mesh->indices, result->indices, 3 * mesh->triangle_count * sizeof *mesh->indices);
    mesh->normals = fitted;
    result->normals = old_normals;
    return true;
}

static bool smooth_by_sectors(xm_mesh *mesh, const uint32_t *points, bool may_split,
                              unsigned threads)
{
    /* Each corner may need a copy. The room for those that do not is never touched. */
    const size_t most = mesh->vertex_count + (may_split ? 3 * mesh->triangle_count : 0);
    /* The margin lets faces that meet at exactly the crease be smooth, whatever the rounding. */
    const double least_cosine = cos(MIN_OF(mesh->normal_recipe.crease, 180) * PI / 180) - 3e-7;
    splitter all = {
        .common = {.mesh = mesh,
                   .points = points,
                   .may_split = may_split,
                   .least_cosine = least_cosine,
                   .indices = array_new(mesh->triangle_count, 3 * sizeof *mesh->indices),
                   .normals = array_new(most, sizeof *mesh->normals)},
        .sources = array_new(most, sizeof *all.sources),
        .vertex_count = mesh->vertex_count};
    const bool ok = all.common.indices && all.common.normals && all.sources &&
                    smooth_points(&all, threads) && store_result(mesh, &all);
    free(all.common.indices);
    free(all.common.normals);
    free(all.sources);
    return ok;
}

static bool generate(xm_mesh *mesh, const uint32_t *points, bool may_split, unsigned threads)
{
    const bool had_normals = mesh->normals != NULL;
    if (!had_normals)
        mesh->normals = array_zeroed(mesh->vertex_count, sizeof *mesh->normals);
    uint32_t *found = points ? NULL : find_equal_positions(mesh->positions, mesh->vertex_count);
    points = points ? points : found;
    const bool ok =
        mesh->normals && points &&
        ((is_all_smooth(mesh) && smooth_everywhere(mesh, points, had_normals, threads)) ||
         smooth_by_sectors(mesh, points, may_split, threads));
    free(found);
    if (!ok && !had_normals) {
        free(mesh->normals);
        mesh->normals = NULL;
    }
    return ok;
}

bool mesh_generate_normals(xm_mesh *mesh, const uint32_t *points)
{
    return generate(mesh, points, true, 1);
}

bool mesh_generate_normals_in_parallel(xm_mesh *mesh, const uint32_t *points, unsigned threads)
{
    return generate(mesh, points, true, threads);
}

bool mesh_fill_normals(xm_mesh *mesh)
{
    return generate(mesh, NULL, false, 1);
}
