/* A mesh's vertex attributes, with its morph targets at their default weights. */
#include "formats/gltf/read/mesh_draft.h"
#include "formats/gltf/read/read.h"
#include "scene/srgb.h"

#include <stdio.h>
#include <string.h>

/* One block of a mesh. */
typedef struct span {
    gltf_reader *reader;
    const gltf_mesh_draft *draft;
    const gltf_block *block;
    gltf_part attributes;
} span;

static span span_of(gltf_reader *reader, const gltf_mesh_draft *draft, size_t index)
{
    const gltf_block *block = &draft->blocks.items[index];
    return (span){reader, draft, block, gltf_member(&block->primitive, "attributes")};
}

bool gltf_open_attribute(gltf_reader *reader, const gltf_block *block, const gltf_part *attributes,
                         const char *key, size_t least_width, size_t most_width,
                         gltf_accessor *accessor)
{
    if (!gltf_open_accessor(reader, attributes, key, least_width, most_width, accessor))
        return false;
    if (accessor->count >= block->stored_count)
        return true;
    const gltf_part use = gltf_member(attributes, key);
    return gltf_fail(reader->file, &use, "accessors[%zu] has %zu elements, for %zu vertices",
                     accessor->part.index, accessor->count, block->stored_count);
}

/* Fills the block's part of an array of the whole mesh, which has `width` floats a vertex. Returns
 * that part, or NULL. */
static float *read_attribute(const span *at, const char *key, size_t width, void *array)
{
    float *values = (float *)array + at->block->first_vertex * width;
    gltf_accessor accessor;
    const bool ok =
        gltf_open_attribute(at->reader, at->block, &at->attributes, key, width, width, &accessor) &&
        gltf_read_floats(at->reader, &accessor, at->block->used, values, width);
    return ok ? values : NULL;
}

static bool add_target(const span *at, const gltf_part *target, const char *key, double weight,
                       float *values)
{
    gltf_accessor accessor;
    if (!gltf_open_attribute(at->reader, at->block, target, key, 3, 3, &accessor))
        return false;
    float *moves = gltf_new_floats(at->reader, &accessor, at->block->used);
    if (!moves)
        return false;
    const size_t count = 3 * at->block->used.count;
    for (size_t i = 0; i < count; i++)
        values[i] += (float)weight * moves[i];
    free(moves);
    gltf_make_finite(at->reader, values, count);
    return true;
}

/* Reads positions or normals into the scene's space. */
static bool read_vectors(const span *at, const char *key, xm_vec3 *array, bool *is_morphed)
{
    gltf_document *file = at->reader->file;
    float *values = read_attribute(at, key, 3, array);
    const gltf_instance *instance = at->draft->instance;
    const gltf_part *weigher =
        gltf_has(&instance->node, "weights") ? &instance->node : &instance->mesh;
    const size_t target_count = gltf_count(file, &at->block->primitive, "targets");
    if (!values || !gltf_spend(file, &at->block->primitive, target_count, sizeof(gltf_part)))
        return false;
    for (size_t i = 0; i < target_count; i++) {
        const gltf_part target = gltf_item(file, &at->block->primitive, "targets", i);
        const gltf_part number = gltf_element(weigher, "weights", i);
        const double weight = gltf_value(file, &number, 0);
        if (weight == 0 || !gltf_has(&target, key))
            continue;
        *is_morphed = true;
        if (!add_target(at, &target, key, weight, values))
            return false;
    }
    const size_t count = at->block->used.count;
    for (size_t i = 0; i < count; i++)
        values[3 * i + 2] = 0 - values[3 * i + 2];
    return !file->failed;
}

static bool is_quantized(const span *at, const char *key)
{
    const gltf_part accessor = gltf_link(at->reader->file, &at->attributes, key, "accessors");
    return gltf_size(at->reader->file, &accessor, "componentType", 0) != GLTF_FLOAT;
}

static bool read_shape(const span *at)
{
    const xm_mesh *mesh = at->draft->mesh;
    bool is_morphed = false;
    if (!read_vectors(at, "POSITION", mesh->positions, &is_morphed))
        return false;
    if (!gltf_has(&at->attributes, "NORMAL"))
        return true;
    if (!read_vectors(at, "NORMAL", mesh->normals, &is_morphed))
        return false;
    xm_vec3 *normals = mesh->normals + at->block->first_vertex;
    if (is_morphed || is_quantized(at, "NORMAL"))
        for (size_t i = 0; i < at->block->used.count; i++)
            normals[i] = vector_rounded(vector_unit(vector_of(normals[i])));
    return true;
}

enum { KEY_SIZE = 32 };

/* The attribute that becomes the mesh's UV set `slot`: first the one that the material's textures
 * take, and then the others in order. Returns whether the block has it. */
static bool uv_key(const span *at, size_t slot, char key[static KEY_SIZE])
{
    size_t chosen = at->block->look->mapping.set;
    snprintf(key, KEY_SIZE, "TEXCOORD_%zu", chosen);
    if (!gltf_has(&at->attributes, key))
        chosen = 0;
    size_t set = chosen;
    if (slot > 0)
        set = slot <= chosen ? slot - 1 : slot;
    snprintf(key, KEY_SIZE, "TEXCOORD_%zu", set);
    return gltf_has(&at->attributes, key);
}

static void transform_uvs(const span *at, float *values)
{
    gltf_mapping map = at->block->look->mapping;
    map.set = 0;
    if (gltf_mappings_equal(&map, &GLTF_PLAIN_MAPPING))
        return;
    for (float *uv = values; uv < values + 2 * at->block->used.count; uv += 2) {
        const double u = uv[0], v = uv[1];
        for (size_t i = 0; i < 2; i++)
            uv[i] = (float)(u * map.by_u[i] + v * map.by_v[i] + map.offset[i]);
    }
    gltf_make_finite(at->reader, values, 2 * at->block->used.count);
}

static bool read_uvs(const span *at, size_t set_count)
{
    const xm_mesh *mesh = at->draft->mesh;
    for (size_t slot = 0; slot < set_count; slot++) {
        char key[KEY_SIZE];
        if (!uv_key(at, slot, key))
            continue;
        void *array = slot == 0 ? (void *)mesh->uvs : (void *)mesh->streams[slot - 1].words;
        float *values = read_attribute(at, key, 2, array);
        if (!values)
            return false;
        if (slot == 0)
            transform_uvs(at, values);
    }
    return true;
}

/* glTF multiplies vertex colours by the material's, and Direct3D uses them instead of it. */
static bool read_colors(const span *at, bool *any_tinted)
{
    xm_color *colors = at->draft->mesh->colors + at->block->first_vertex;
    const size_t count = at->block->used.count;
    for (size_t i = 0; i < count; i++)
        colors[i] = (xm_color){1, 1, 1, 1};
    gltf_accessor accessor;
    if (gltf_has(&at->attributes, "COLOR_0") &&
        !(gltf_open_attribute(at->reader, at->block, &at->attributes, "COLOR_0", 3, 4, &accessor) &&
          gltf_read_floats(at->reader, &accessor, at->block->used, (float *)colors, 4)))
        return false;
    const gltf_look *look = at->block->look;
    for (size_t i = 0; i < count; i++) {
        const xm_color own = colors[i];
        const double alpha = look->is_opaque ? 1 : own.a;
        *any_tinted |= own.r != 1 || own.g != 1 || own.b != 1 || alpha != 1;
        colors[i] = (xm_color){srgb_from_linear(gltf_share(own.r * look->tint[0])),
                               srgb_from_linear(gltf_share(own.g * look->tint[1])),
                               srgb_from_linear(gltf_share(own.b * look->tint[2])),
                               (float)gltf_share(alpha * look->tint[3])};
    }
    return true;
}

/* As xm_tangents makes them: the binormal runs along V, which is down in a picture. */
static bool read_tangents(const span *at, const xm_stream pair[static 2])
{
    gltf_accessor accessor;
    if (!gltf_open_attribute(at->reader, at->block, &at->attributes, "TANGENT", 4, 4, &accessor))
        return false;
    float *values = gltf_new_floats(at->reader, &accessor, at->block->used);
    for (size_t i = 0; values && i < at->block->used.count; i++) {
        const size_t vertex = at->block->first_vertex + i;
        const float *given = values + 4 * i;
        const vector tangent = vector_unit((vector){given[0], given[1], 0 - given[2]});
        const vector across = vector_cross(vector_of(at->draft->mesh->normals[vertex]), tangent);
        const xm_vec3 rounded[2] = {
            vector_rounded(tangent),
            vector_rounded(vector_scale(vector_unit(across), given[3] < 0 ? -1 : 1))};
        for (size_t s = 0; s < 2; s++)
            memcpy(pair[s].words + 3 * vertex, &rounded[s], sizeof rounded[s]);
    }
    free(values);
    return !at->reader->file->failed;
}

/* What the blocks have between them. */
typedef struct layout {
    bool has_normals, has_tangents;
    size_t uv_set_count;
    size_t target_count, unknown_count;
} layout;

static size_t count_unknown(const span *at, const char *last_uv_key)
{
    static const char *const known[] = {"POSITION", "NORMAL",  "TANGENT", "TEXCOORD_",
                                        "COLOR_0",  "JOINTS_", "WEIGHTS_"};
    size_t count = gltf_has(&at->attributes, last_uv_key);
    const char *key;
    json_t *value;
    json_object_foreach(at->attributes.json, key, value)
    {
        bool is_known = false;
        for (size_t i = 0; i < COUNT_OF(known); i++)
            is_known |= strncmp(key, known[i], strlen(known[i])) == 0;
        count += !is_known;
    }
    return count;
}

/* Tangents serve only a normal map, and can be made again, so without one they are left out. */
static layout layout_of(gltf_reader *reader, const gltf_mesh_draft *draft)
{
    layout all = {.has_tangents = true};
    bool has_normal_map = false;
    for (size_t i = 0; i < draft->blocks.count; i++) {
        const span at = span_of(reader, draft, i);
        const bool has_normals = gltf_has(&at.attributes, "NORMAL");
        all.has_normals |= has_normals;
        all.has_tangents &= has_normals && gltf_has(&at.attributes, "TANGENT");
        char key[KEY_SIZE];
        for (size_t slot = all.uv_set_count; slot < GLTF_MAX_UV_SETS && uv_key(&at, slot, key);
             slot++)
            all.uv_set_count = slot + 1;
        if (!draft->is_first_use)
            continue;
        uv_key(&at, GLTF_MAX_UV_SETS, key);
        const size_t targets = gltf_count(reader->file, &at.block->primitive, "targets");
        const size_t unknown = count_unknown(&at, key);
        all.target_count = MAX_OF(all.target_count, targets);
        all.unknown_count = MAX_OF(all.unknown_count, unknown);
    }
    for (size_t i = 0; i < draft->mesh->material_count; i++)
        has_normal_map |=
            reader->scene->materials[draft->mesh->materials[i]].normal_map.texture != NULL;
    all.has_tangents &= has_normal_map;
    return all;
}

static bool add_stream(xm_mesh *mesh, xm_stream_type type, xm_usage usage, size_t usage_index)
{
    uint32_t *words = array_zeroed(mesh->vertex_count, xm_stream_words(type) * sizeof *words);
    mesh->streams[mesh->stream_count++] = (xm_stream){
        .type = type, .usage = usage, .usage_index = (uint32_t)usage_index, .words = words};
    return words != NULL;
}

static bool allocate(xm_mesh *mesh, const layout *all, bool has_colors)
{
    const size_t count = mesh->vertex_count;
    const bool has_uvs = all->uv_set_count > 0,
               has_streams = all->uv_set_count > 1 || all->has_tangents;
    mesh->positions = array_new(count, sizeof *mesh->positions);
    mesh->normals = all->has_normals ? array_zeroed(count, sizeof *mesh->normals) : NULL;
    mesh->uvs = has_uvs ? array_zeroed(count, sizeof *mesh->uvs) : NULL;
    mesh->colors = has_colors ? array_new(count, sizeof *mesh->colors) : NULL;
    mesh->streams = has_streams ? array_new(all->uv_set_count + 2, sizeof *mesh->streams) : NULL;
    if (!mesh->positions || (all->has_normals && !mesh->normals) || (has_uvs && !mesh->uvs) ||
        (has_colors && !mesh->colors) || (has_streams && !mesh->streams))
        return false;
    for (size_t slot = 1; slot < all->uv_set_count; slot++)
        if (!add_stream(mesh, XM_FLOAT2, XM_USAGE_TEXCOORD, slot))
            return false;
    return !all->has_tangents || (add_stream(mesh, XM_FLOAT3, XM_USAGE_TANGENT, 0) &&
                                  add_stream(mesh, XM_FLOAT3, XM_USAGE_BINORMAL, 0));
}

bool gltf_read_vertices(gltf_reader *reader, const gltf_mesh_draft *draft)
{
    xm_mesh *mesh = draft->mesh;
    const layout all = layout_of(reader, draft);
    reader->losses[GLTF_LOST_MORPH_TARGETS] += all.target_count;
    reader->losses[GLTF_LOST_ATTRIBUTES] += all.unknown_count;
    if (!gltf_allocated(reader->file, allocate(mesh, &all, draft->has_colors)))
        return false;
    bool any_tinted = false;
    for (size_t i = 0; i < draft->blocks.count; i++) {
        const span at = span_of(reader, draft, i);
        if (!read_shape(&at) || !read_uvs(&at, all.uv_set_count))
            return false;
        if (draft->has_colors && !read_colors(&at, &any_tinted))
            return false;
        if (all.has_tangents && !read_tangents(&at, mesh->streams + mesh->stream_count - 2))
            return false;
    }
    /* Exporters often write colours that are all white, and so say nothing. */
    if (!any_tinted) {
        free(mesh->colors);
        mesh->colors = NULL;
    }
    return true;
}
