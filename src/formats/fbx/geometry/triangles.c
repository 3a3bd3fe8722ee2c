/* From polygons to triangles and shared vertices. Exporters repeat a normal at every corner, so
 * corners are compared by their values. As in the OBJ reader the point's index is the hash, and the
 * few vertices of a point hang from it in a short chain. Workers look up the corners of a batch of
 * polygons and cut those, then take turns at sharing vertices, so that the order is the file's. */
#include "base/parallel.h"
#include "formats/fbx/geometry/builder.h"
#include "scene/matrix.h"
#include "scene/triangulate.h"

#include <assert.h>

enum {
    /* A point with more vertices than this, such as a cone's tip, puts the rest in a hash map. */
    LONGEST_CHAIN = 24,
    LOOK_AHEAD = 24,      /* in corners */
    BATCH_CORNERS = 6144, /* Their rows stay in the cache. */
    MAX_LAYERS = 2 + FBX_MAX_UV_SETS
};

#define NORMAL_NOISE 1e-3 /* in radians */

/* A vertex is a row of words: these two, then its sector if it has one, then its layers' floats. */
enum { ROW_OLDER, ROW_POINT, ROW_SECTOR };

typedef union word {
    uint32_t integer;
    float real;
} word;

/* A layer, ready for looking up. */
typedef struct column {
    fbx_mapping mapping;
    const float *values;
    const int32_t *indices;
    size_t value_count, index_count;
    size_t start;  /* in words of the row */
    float missing; /* what stands for a value that is not there */
} column;

typedef struct batch {
    size_t first_polygon, first_corner, end_corner;
} batch;

/* What a worker has made of its batch. */
typedef struct draft {
    LIST(word) rows;        /* one for each corner of the polygons that are kept */
    LIST(uint32_t) indices; /* places among the rows, three for each triangle */
    LIST(uint32_t) subsets;
    LIST(uint32_t) numbers; /* the points of the polygon in hand, and later each row's vertex */
    size_t corner_count, triangle_count, faults[FBX_FAULT_COUNT];
} draft;

typedef struct cutter {
    fbx_builder *builder;
    column columns[MAX_LAYERS];
    size_t column_count, row_words;
    const column *normals, *colors, *uvs; /* NULL where there are none; the UV sets are in a row */
    bool reversed;

    LIST(word) rows;
    uint32_t vertex_count;
    uint32_t *latest; /* by point: 1 + its newest vertex, or 0. ROW_OLDER leads on likewise. */
    name_map crowded;

    LIST(batch) batches;
    draft *drafts; /* by worker */
} cutter;

/* ---- Vertices ------------------------------------------------------------------------------- */

static const column *add_column(cutter *job, const fbx_layer *layer, size_t width, float missing)
{
    if (layer->mapping == FBX_UNMAPPED)
        return NULL;
    column *added = &job->columns[job->column_count++];
    *added = (column){.mapping = layer->mapping,
                      .values = layer->values->floats,
                      .indices = layer->indices->count ? layer->indices->integers : NULL,
                      .value_count = layer->values->count / width,
                      .index_count = layer->indices->count,
                      .start = job->row_words,
                      .missing = missing};
    job->row_words += width;
    return added;
}

static void plan_rows(cutter *job)
{
    const fbx_geometry *geometry = job->builder->geometry;
    job->row_words = job->builder->sectors ? ROW_SECTOR + 1 : ROW_SECTOR;
    job->normals = add_column(job, &geometry->normals, 3, 0);
    assert(!job->normals || job->normals->start == ROW_SECTOR);
    job->colors = add_column(job, &geometry->colors, 4, 1);
    job->uvs = add_column(job, &geometry->uvs[0], 2, 0);
    for (size_t i = 1; i < geometry->uv_count; i++)
        (void)add_column(job, &geometry->uvs[i], 2, 0);
}

/* `places` has the corner's place under each mapping. The width is a constant at each call, so that
 * the loops unroll. */
static inline void fill_column(draft *own, const column *layer, size_t width, const size_t *places,
                               word *row)
{
    size_t index = places[layer->mapping];
    bool unmapped = false;
    if (layer->indices) {
        /* Blender lists its UVs in the order of a hash table, so each would miss the cache. */
        const size_t ahead = index + LOOK_AHEAD;
        if (ahead < layer->index_count && (uint32_t)layer->indices[ahead] < layer->value_count)
            __builtin_prefetch(layer->values + (size_t)layer->indices[ahead] * width);
        const int32_t stated = index < layer->index_count ? layer->indices[index] : INT32_MAX;
        unmapped = stated == -1;
        index = (uint32_t)stated;
    }
    word *out = row + layer->start;
    if (index < layer->value_count) {
        /* Adding zero turns -0 into 0, so that equal numbers have equal bits. */
        const float *values = layer->values + index * width;
        for (size_t i = 0; i < width; i++)
            out[i].real = values[i] + 0.0F;
        return;
    }
    own->faults[FBX_FAULT_BAD_INDEX] += !unmapped;
    for (size_t i = 0; i < width; i++)
        out[i].real = layer->missing;
}

/* The set that the material's texture names becomes the first, as the texture maps it. */
static void map_uvs(const fbx_slot *slot, word *uvs)
{
    word *named = uvs + 2 * slot->uv_set;
    const vector stored = {named[0].real, named[1].real, 0};
    const vector mapped = affine_point(&slot->uvs.transform, stored);
    named[0] = uvs[0];
    named[1] = uvs[1];
    uvs[0].real = vector_clamped(mapped).x;
    uvs[1].real = vector_clamped(mapped).y;
}

/* Blender rounds the custom normal of each corner by itself, so the corners of a smooth point come
 * out slightly apart. Telling those apart would give a mesh six times its vertices. */
static bool same_normal(const word *a, const word *b)
{
    const vector first = {a[0].real, a[1].real, a[2].real};
    const vector apart = vector_sub(first, (vector){b[0].real, b[1].real, b[2].real});
    return vector_dot(apart, apart) <= NORMAL_NOISE * NORMAL_NOISE * vector_dot(first, first);
}

/* A row that has a normal has no sector, so the normal comes first. */
static bool same_vertex(const cutter *job, const word *a, const word *b)
{
    uint32_t difference = 0;
    for (size_t i = ROW_SECTOR + (job->normals ? 3 : 0); i < job->row_words; i++)
        difference |= a[i].integer ^ b[i].integer;
    return difference == 0 && (!job->normals || same_normal(a + ROW_SECTOR, b + ROW_SECTOR));
}

/* Returns the row's vertex, or XM_NONE without the memory. */
static uint32_t find_or_add(cutter *job, word *row)
{
    uint32_t *latest = &job->latest[row[ROW_POINT].integer];
    size_t steps = 0;
    for (uint32_t link = *latest; link; steps++) {
        const word *known = job->rows.items + (link - 1) * job->row_words;
        if (same_vertex(job, known, row))
            return link - 1;
        link = known[ROW_OLDER].integer;
    }
    if (!LIST_RESERVE(job->rows, job->row_words))
        return XM_NONE;
    if (steps < LONGEST_CHAIN) {
        row[ROW_OLDER].integer = *latest;
        *latest = job->vertex_count + 1;
    } else {
        const char *key = (const char *)(row + ROW_POINT);
        const size_t size = (job->row_words - ROW_POINT) * sizeof *row;
        const uint32_t known = name_map_get_slice(&job->crowded, key, size);
        if (known != XM_NONE || !name_map_set_slice(&job->crowded, key, size, job->vertex_count))
            return known;
    }
    memcpy(job->rows.items + job->rows.count, row, job->row_words * sizeof *row);
    job->rows.count += job->row_words;
    return job->vertex_count++;
}

/* The draft must have room for the row. */
static void add_row(const cutter *job, draft *own, const fbx_slot *slot, size_t polygon,
                    size_t corner, uint32_t point)
{
    word *row = own->rows.items + own->corner_count++ * job->row_words;
    row[ROW_OLDER].integer = 0;
    row[ROW_POINT].integer = point;
    if (job->builder->sectors)
        row[ROW_SECTOR].integer = job->builder->sectors[corner];
    const size_t places[] = {[FBX_BY_CORNER] = corner,
                             [FBX_BY_POINT] = point,
                             [FBX_BY_POLYGON] = polygon,
                             [FBX_ALL_SAME] = 0};
    if (job->normals)
        fill_column(own, job->normals, 3, places, row);
    if (job->colors)
        fill_column(own, job->colors, 4, places, row);
    for (const column *set = job->uvs; set && set < job->columns + job->column_count; set++)
        fill_column(own, set, 2, places, row);
    if (job->uvs && (slot->uv_set > 0 || slot->uvs.transformed))
        map_uvs(slot, row + job->uvs->start);
}

/* ---- Triangles ------------------------------------------------------------------------------ */

static bool is_finite(xm_vec3 point)
{
    return isfinite(point.x) && isfinite(point.y) && isfinite(point.z);
}

static bool draft_polygon(const cutter *job, draft *own, size_t polygon, size_t first, size_t count)
{
    const fbx_builder *builder = job->builder;
    uint32_t *points = own->numbers.items;
    for (size_t i = 0; i < count; i++) {
        points[i] = fbx_point_of(builder->geometry->corners->integers[first + i]);
        if (!is_finite(builder->points[points[i]])) {
            own->faults[FBX_FAULT_NOT_FINITE]++;
            return true;
        }
    }
    const fbx_slot *slot = &builder->slots.items[fbx_slot_of(builder, polygon)];
    const uint32_t first_row = (uint32_t)own->corner_count;
    for (size_t i = 0; i < count; i++)
        add_row(job, own, slot, polygon, first + i, points[i]);

    uint32_t *out = own->indices.items + 3 * own->triangle_count;
    if (count == 3)
        memcpy(out, (const uint32_t[]){0, 1, 2}, 3 * sizeof *out);
    else if (!triangulate(builder->points, points, count, out))
        return false;
    for (size_t i = 0; i < count - 2; i++, out += 3) {
        const uint32_t a = first_row + out[0], b = first_row + out[1], c = first_row + out[2];
        out[0] = job->reversed ? c : a;
        out[1] = b;
        out[2] = job->reversed ? a : c;
        own->subsets.items[own->triangle_count++] = slot->subset;
    }
    return true;
}

static bool draft_batch(void *context, size_t number, unsigned worker)
{
    const cutter *job = context;
    const batch *polygons = &job->batches.items[number];
    const size_t most = polygons->end_corner - polygons->first_corner;
    /* Workers would slow each other by counting in neighbouring drafts, so each counts in a copy.
     */
    draft own = job->drafts[worker];
    own.corner_count = own.triangle_count = 0;
    bool ok = LIST_RESERVE(own.rows, most * job->row_words) && LIST_RESERVE(own.numbers, most) &&
              LIST_RESERVE(own.indices, 3 * most) && LIST_RESERVE(own.subsets, most);
    size_t polygon = polygons->first_polygon;
    for (size_t first = polygons->first_corner; ok && first < polygons->end_corner; polygon++) {
        const size_t end = fbx_polygon_end(job->builder->geometry, first);
        if (end - first < 3)
            own.faults[FBX_FAULT_NO_AREA]++;
        else
            ok = draft_polygon(job, &own, polygon, first, end - first);
        first = end;
    }
    job->drafts[worker] = own;
    return ok;
}

static bool add_draft(void *context, size_t number, unsigned worker)
{
    (void)number;
    cutter *job = context;
    const draft *own = &job->drafts[worker];
    uint32_t *vertices = own->numbers.items;
    for (size_t i = 0; i < own->corner_count; i++) {
        vertices[i] = find_or_add(job, own->rows.items + i * job->row_words);
        if (vertices[i] == XM_NONE)
            return false;
    }
    xm_mesh *mesh = &job->builder->mesh;
    uint32_t *indices = mesh->indices + 3 * mesh->triangle_count;
    for (size_t i = 0; i < 3 * own->triangle_count; i++)
        indices[i] = vertices[own->indices.items[i]];
    memcpy(mesh->subsets + mesh->triangle_count, own->subsets.items,
           own->triangle_count * sizeof *mesh->subsets);
    mesh->triangle_count += own->triangle_count;
    return true;
}

static bool plan_batches(cutter *job, size_t *triangle_count)
{
    const fbx_geometry *geometry = job->builder->geometry;
    batch next = {0};
    for (size_t polygons = 1; next.end_corner < geometry->corners->count; polygons++) {
        const size_t end = fbx_polygon_end(geometry, next.end_corner);
        *triangle_count += MAX_OF(end - next.end_corner, 2) - 2;
        next.end_corner = end;
        if (end - next.first_corner < BATCH_CORNERS && end < geometry->corners->count)
            continue;
        if (!LIST_PUSH(job->batches, next))
            return false;
        next = (batch){polygons, end, end};
    }
    return true;
}

static bool add_batches(cutter *job)
{
    const unsigned workers = parallel_workers(job->builder->threads, job->batches.count);
    job->drafts = array_zeroed(workers, sizeof *job->drafts);
    if (!job->drafts)
        return false;
    const bool ok = parallel_ordered(workers, job->batches.count, draft_batch, add_draft, job);
    for (const draft *own = job->drafts; own < job->drafts + workers; own++) {
        for (fbx_mesh_fault fault = 0; fault < FBX_FAULT_COUNT; fault++)
            job->builder->faults[fault] += own->faults[fault];
        free(own->rows.items);
        free(own->numbers.items);
        free(own->indices.items);
        free(own->subsets.items);
    }
    free(job->drafts);
    return ok;
}

static bool add_polygons(cutter *job)
{
    fbx_builder *builder = job->builder;
    size_t triangle_count = 0;
    if (!plan_batches(job, &triangle_count))
        return false;
    builder->mesh.indices = array_new(triangle_count, 3 * sizeof *builder->mesh.indices);
    builder->mesh.subsets = array_new(triangle_count, sizeof *builder->mesh.subsets);
    job->latest = array_zeroed(builder->point_count, sizeof *job->latest);
    if (!builder->mesh.indices || !builder->mesh.subsets || !job->latest)
        return false;
    /* Seams add a few vertices to those that the points need. */
    const size_t likely_vertices = builder->point_count + builder->point_count / 8;
    return LIST_RESERVE(job->rows, likely_vertices * job->row_words) && add_batches(job);
}

/* ---- From the rows to the mesh's arrays ----------------------------------------------------- */

static const word *row_of(const cutter *job, size_t vertex)
{
    return job->rows.items + vertex * job->row_words;
}

static bool copy_positions(const cutter *job)
{
    fbx_builder *builder = job->builder;
    builder->mesh.positions = array_new(job->vertex_count, sizeof *builder->mesh.positions);
    builder->vertex_points = array_new(job->vertex_count, sizeof *builder->vertex_points);
    if (!builder->mesh.positions || !builder->vertex_points)
        return false;
    for (size_t i = 0; i < job->vertex_count; i++) {
        builder->vertex_points[i] = row_of(job, i)[ROW_POINT].integer;
        builder->mesh.positions[i] = builder->points[builder->vertex_points[i]];
    }
    return true;
}

/* Numbers each sector by its first vertex, which leaves `sectors` with no further use. */
static bool copy_sectors(const cutter *job)
{
    fbx_builder *builder = job->builder;
    builder->vertex_sectors = array_new(job->vertex_count, sizeof *builder->vertex_sectors);
    if (!builder->vertex_sectors)
        return false;
    for (uint32_t i = job->vertex_count; i-- > 0;)
        builder->sectors[row_of(job, i)[ROW_SECTOR].integer] = i;
    for (size_t i = 0; i < job->vertex_count; i++)
        builder->vertex_sectors[i] = builder->sectors[row_of(job, i)[ROW_SECTOR].integer];
    return true;
}

static bool copy_normals(const cutter *job, affine into_space)
{
    const fbx_builder *builder = job->builder;
    xm_vec3 *normals = job->builder->mesh.normals = array_new(job->vertex_count, sizeof *normals);
    if (!normals)
        return false;
    const affine turn = affine_for_normals(into_space);
    for (size_t i = 0; i < job->vertex_count; i++) {
        const word *values = row_of(job, i) + job->normals->start;
        vector normal = {values[0].real, values[1].real, values[2].real};
        if (builder->normal_offsets)
            normal =
                vector_add(normal, vector_of(builder->normal_offsets[builder->vertex_points[i]]));
        normals[i] = vector_rounded(vector_unit(affine_point(&turn, normal)));
    }
    return true;
}

/* In Direct3D, vertex colours replace the material's, so a layer of plain white would hide it. */
static bool copy_colors(const cutter *job)
{
    xm_color *colors = array_new(job->vertex_count, sizeof *colors);
    if (!colors)
        return false;
    bool white = true;
    for (size_t i = 0; i < job->vertex_count; i++) {
        memcpy(&colors[i], row_of(job, i) + job->colors->start, sizeof *colors);
        white =
            white && colors[i].r == 1 && colors[i].g == 1 && colors[i].b == 1 && colors[i].a == 1;
    }
    if (white)
        free(colors);
    else
        job->builder->mesh.colors = colors;
    return true;
}

/* Returns a new array of xm_vec2, with V from the top. */
static void *copy_uv_set(const cutter *job, size_t set)
{
    xm_vec2 *uvs = array_new(job->vertex_count, sizeof *uvs);
    for (size_t i = 0; uvs && i < job->vertex_count; i++) {
        const word *values = row_of(job, i) + job->uvs[set].start;
        uvs[i] = (xm_vec2){values[0].real, 1 - values[1].real};
    }
    return uvs;
}

static bool copy_uvs(const cutter *job)
{
    xm_mesh *mesh = &job->builder->mesh;
    const size_t further = job->builder->geometry->uv_count - 1;
    mesh->uvs = copy_uv_set(job, 0);
    mesh->streams = further ? array_new(further, sizeof *mesh->streams) : NULL;
    if (!mesh->uvs || (further && !mesh->streams))
        return false;
    for (uint32_t set = 1; set <= further; set++) {
        const xm_stream stream = {.type = XM_FLOAT2,
                                  .usage = XM_USAGE_TEXCOORD,
                                  .usage_index = set,
                                  .words = copy_uv_set(job, set)};
        if (!stream.words)
            return false;
        mesh->streams[mesh->stream_count++] = stream;
    }
    return true;
}

static bool copy_vertices(const cutter *job, affine into_space)
{
    job->builder->mesh.vertex_count = job->vertex_count;
    if (!copy_positions(job))
        return false;
    if (job->builder->sectors && !copy_sectors(job))
        return false;
    if (job->normals && !copy_normals(job, into_space))
        return false;
    if (job->colors && !copy_colors(job))
        return false;
    return !job->uvs || copy_uvs(job);
}

bool fbx_make_triangles(fbx_builder *builder, affine into_space)
{
    cutter job = {.builder = builder, .reversed = affine_determinant(into_space) < 0};
    plan_rows(&job);
    const bool ok = add_polygons(&job) && copy_vertices(&job, into_space);
    free(job.rows.items);
    free(job.latest);
    free(job.batches.items);
    name_map_free(&job.crowded);
    return ok;
}
