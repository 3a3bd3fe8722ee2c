/* The position index is already a perfect hash: few vertices share one, so they hang from it in a
 * short chain. Where all three indices of every corner agree, there is nothing to look up. */
#include "formats/obj/read/vertices.h"

#include <string.h>

typedef struct obj_vertex {
    uint32_t index[OBJ_LIST_COUNT];
    uint32_t older; /* 1 + the next in its position's chain, or 0 */
} obj_vertex;

/* A position with more vertices than this, such as a cone's tip, puts the rest in a hash map. */
enum { LONGEST_CHAIN = 24 };

static uint32_t find_or_add(obj_vertex_table *table, name_map *crowded, obj_vertex wanted)
{
    uint32_t *latest = &table->latest[wanted.index[OBJ_POSITIONS]];
    size_t steps = 0;
    for (uint32_t link = *latest; link; link = table->vertices.items[link - 1].older, steps++) {
        const uint32_t *index = table->vertices.items[link - 1].index;
        if (index[OBJ_UVS] == wanted.index[OBJ_UVS] &&
            index[OBJ_NORMALS] == wanted.index[OBJ_NORMALS])
            return link - 1;
    }
    const uint32_t number = (uint32_t)table->vertices.count;
    if (!LIST_RESERVE(table->vertices, 1))
        return XM_NONE;
    if (steps < LONGEST_CHAIN) {
        wanted.older = *latest;
        *latest = number + 1;
    } else {
        char key[sizeof wanted.index];
        memcpy(key, wanted.index, sizeof key);
        const uint32_t known = name_map_get_slice(crowded, key, sizeof key);
        if (known != XM_NONE || !name_map_set_slice(crowded, key, sizeof key, number))
            return known;
    }
    table->vertices.items[table->vertices.count++] = wanted;
    return number;
}

static obj_vertex vertex_at(const obj_model *model, size_t corner)
{
    return (obj_vertex){{model->values.corners[OBJ_POSITIONS].items[corner],
                         obj_corner(model, OBJ_UVS, corner),
                         obj_corner(model, OBJ_NORMALS, corner)},
                        0};
}

static bool number_by_first_use(obj_model *model, const obj_part *part, obj_vertex_table *table)
{
    uint32_t *corners = model->values.corners[OBJ_POSITIONS].items;
    name_map crowded = {0};
    bool ok = true;
    for (const obj_run *run = part->runs; run < part->runs + part->run_count; run++) {
        for (size_t corner = run->first_corner, end = obj_run_end(run); ok && corner < end;
             corner++) {
            corners[corner] = find_or_add(table, &crowded, vertex_at(model, corner));
            ok = corners[corner] != XM_NONE;
        }
    }
    name_map_free(&crowded);
    return ok;
}

static int by_position(const void *a, const void *b)
{
    const uint32_t first = ((const obj_vertex *)a)->index[OBJ_POSITIONS];
    const uint32_t second = ((const obj_vertex *)b)->index[OBJ_POSITIONS];
    return (first > second) - (first < second);
}

/* Lists the positions in use in the file's order. Scanning their range is quickest, unless they are
 * so scattered that doing it for every part would be quadratic. */
static bool list_used_positions(obj_model *model, const obj_part *part, obj_vertex_table *table)
{
    const uint32_t *corners = model->values.corners[OBJ_POSITIONS].items;
    uint32_t lowest = XM_NONE, highest = 0;
    for (const obj_run *run = part->runs; run < part->runs + part->run_count; run++) {
        for (size_t corner = run->first_corner, end = obj_run_end(run); corner < end; corner++) {
            if (table->latest[corners[corner]])
                continue;
            table->latest[corners[corner]] = 1;
            lowest = MIN_OF(lowest, corners[corner]);
            highest = MAX_OF(highest, corners[corner]);
            if (!LIST_PUSH(table->vertices, vertex_at(model, corner)))
                return false;
        }
    }
    obj_vertex *vertex = table->vertices.items;
    if (table->vertices.count && (highest - lowest) / 32 > table->vertices.count) {
        qsort(vertex, table->vertices.count, sizeof *vertex, by_position);
        return true;
    }
    const bool uvs = model->indexing[OBJ_UVS], normals = model->indexing[OBJ_NORMALS];
    for (uint32_t i = lowest; i <= highest; i++)
        if (table->latest[i])
            *vertex++ = (obj_vertex){{i, uvs ? i : XM_NONE, normals ? i : XM_NONE}, 0};
    return true;
}

static bool number_by_position(obj_model *model, const obj_part *part, obj_vertex_table *table)
{
    if (!list_used_positions(model, part, table))
        return false;
    for (size_t i = 0; i < table->vertices.count; i++)
        table->latest[table->vertices.items[i].index[OBJ_POSITIONS]] = (uint32_t)i + 1;
    uint32_t *corners = model->values.corners[OBJ_POSITIONS].items;
    for (const obj_run *run = part->runs; run < part->runs + part->run_count; run++)
        for (size_t corner = run->first_corner, end = obj_run_end(run); corner < end; corner++)
            corners[corner] = table->latest[corners[corner]] - 1;
    return true;
}

static bool any_indexes(const obj_vertex_table *table, obj_list list)
{
    for (size_t i = 0; i < table->vertices.count; i++)
        if (table->vertices.items[i].index[list] != XM_NONE)
            return true;
    return false;
}

static bool copy_vertices(const obj_values *values, const obj_vertex_table *table, xm_mesh *mesh)
{
    const size_t count = mesh->vertex_count = table->vertices.count;
    if (!(mesh->positions = array_new(count, sizeof *mesh->positions)) ||
        (any_indexes(table, OBJ_UVS) && !(mesh->uvs = array_new(count, sizeof *mesh->uvs))) ||
        (any_indexes(table, OBJ_NORMALS) &&
         !(mesh->normals = array_new(count, sizeof *mesh->normals))) ||
        (values->colors.count && !(mesh->colors = array_new(count, sizeof *mesh->colors))))
        return false;
    for (size_t i = 0; i < count; i++) {
        const uint32_t *index = table->vertices.items[i].index;
        const uint32_t uv = index[OBJ_UVS], normal = index[OBJ_NORMALS];
        mesh->positions[i] = values->positions.items[index[OBJ_POSITIONS]];
        if (mesh->uvs)
            mesh->uvs[i] = uv == XM_NONE ? (xm_vec2){0} : values->uvs.items[uv];
        if (mesh->normals)
            mesh->normals[i] = normal == XM_NONE ? (xm_vec3){0} : values->normals.items[normal];
        if (mesh->colors)
            mesh->colors[i] = values->colors.items[index[OBJ_POSITIONS]];
    }
    return true;
}

static bool uses_every_position(const obj_values *values, uint32_t *zeroed)
{
    uint8_t *used = (uint8_t *)zeroed;
    const uint32_t *corners = values->corners[OBJ_POSITIONS].items;
    for (size_t i = 0, count = values->corners[OBJ_POSITIONS].count; i < count; i++)
        used[corners[i]] = 1;
    const bool all = !memchr(used, 0, values->positions.count);
    memset(used, 0, values->positions.count);
    return all;
}

static void take_vertices(obj_model *model, xm_mesh *mesh)
{
    obj_values *values = &model->values;
    mesh->vertex_count = values->positions.count;
    mesh->positions = values->positions.items;
    mesh->colors = values->colors.items;
    values->positions.items = NULL;
    values->colors.items = NULL;
    if (model->indexing[OBJ_UVS] == OBJ_LIKE_POSITIONS) {
        mesh->uvs = values->uvs.items;
        values->uvs.items = NULL;
    }
    if (model->indexing[OBJ_NORMALS] == OBJ_LIKE_POSITIONS) {
        mesh->normals = values->normals.items;
        values->normals.items = NULL;
    }
}

static bool lacks_a_normal(const obj_model *model, const xm_mesh *mesh)
{
    const bool possible = model->indexing[OBJ_NORMALS] == OBJ_OWN_INDICES ||
                          model->oddities[OBJ_BAD_NORMAL].count ||
                          model->oddities[OBJ_ZERO_NORMAL].count;
    for (size_t i = 0; mesh->normals && possible && i < mesh->vertex_count; i++)
        if (mesh->normals[i].x == 0 && mesh->normals[i].y == 0 && mesh->normals[i].z == 0)
            return true;
    return !mesh->normals;
}

/* In Direct3D, vertex colours replace the material's, so white ones would hide it. */
static void drop_filled_in_colors(xm_mesh *mesh)
{
    for (const xm_color *c = mesh->colors; c < mesh->colors + mesh->vertex_count; c++)
        if (c->r != 1 || c->g != 1 || c->b != 1 || c->a != 1)
            return;
    free(mesh->colors);
    mesh->colors = NULL;
}

static bool make_vertices(obj_model *model, const obj_part *part, obj_vertex_table *table,
                          xm_mesh *mesh)
{
    if (model->indexing[OBJ_UVS] == OBJ_OWN_INDICES ||
        model->indexing[OBJ_NORMALS] == OBJ_OWN_INDICES)
        return number_by_first_use(model, part, table) &&
               copy_vertices(&model->values, table, mesh);
    if (!part->whole || !uses_every_position(&model->values, table->latest))
        return number_by_position(model, part, table) && copy_vertices(&model->values, table, mesh);
    take_vertices(model, mesh);
    return true;
}

bool obj_share_vertices(obj_model *model, const obj_part *part, obj_vertex_table *table,
                        xm_mesh *mesh, uint32_t **points)
{
    if (!table->latest)
        table->latest = array_zeroed(model->values.positions.count, sizeof *table->latest);
    if (!table->latest || !make_vertices(model, part, table, mesh))
        return false;
    if (mesh->colors && model->some_uncolored)
        drop_filled_in_colors(mesh);
    const obj_vertex *vertices = table->vertices.items;
    if (lacks_a_normal(model, mesh)) {
        if (!(*points = array_new(mesh->vertex_count, sizeof **points)))
            return false;
        for (uint32_t i = 0; i < mesh->vertex_count; i++)
            (*points)[i] = vertices ? table->latest[vertices[i].index[OBJ_POSITIONS]] - 1 : i;
    }
    while (!part->whole && table->vertices.count)
        table->latest[vertices[--table->vertices.count].index[OBJ_POSITIONS]] = 0;
    return true;
}

void obj_vertex_table_free(obj_vertex_table *table)
{
    free(table->latest);
    free(table->vertices.items);
}
