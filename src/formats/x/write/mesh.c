/* Meshes and their materials. */
#include "engines/limits.h"
#include "formats/x/sphere_map.h"
#include "formats/x/write/writer.h"
#include "scene/influences.h"

static void begin_extension(x_writer *writer, const char *type)
{
    x_use_template(writer, type);
    x_begin(writer, type, NULL);
}

static x_array rows_of(x_rows rows, const void *items, size_t count, size_t width)
{
    return (x_array){.rows = rows, .count = count, .width = width, .items = items};
}

/* ---- Materials ------------------------------------------------------------------------------ */

static void write_layers(x_writer *writer, const xm_material *material)
{
    begin_extension(writer, X_LAYERS_TEMPLATE);
    x_put_float(writer, material->layer_repeat);
    x_put_integer(writer, material->layer_count);
    for (size_t i = 0; i < material->layer_count; i++)
        x_put_string(writer, material->layers[i].texture,
                     i + 1 < material->layer_count ? X_TOKEN_COMMA : X_TOKEN_SEMICOLON);
    x_end(writer);
    if (!x_has_layer_repeats(material))
        return;
    begin_extension(writer, X_REPEATS_TEMPLATE);
    x_put_counted(writer,
                  rows_of(X_ROWS_FLOATS, material->layer_repeats, material->layer_count, 1));
    x_end(writer);
}

static void write_texture(x_writer *writer, const xm_material *material)
{
    const char *texture = material->texture ? material->texture : "";
    const char *sphere = material->sphere_map.texture ? material->sphere_map.texture : "";
    if (!*texture && !*sphere)
        return;
    x_begin(writer, "TextureFilename", NULL);
    if (!*sphere) {
        x_put_string(writer, texture, X_TOKEN_SEMICOLON);
    } else if (!*texture && x_is_sphere_map(sphere)) {
        x_put_string(writer, sphere, X_TOKEN_SEMICOLON);
    } else {
        char *both = text_format("%s%c%s", texture, X_SPHERE_MARK, sphere);
        writer->script.bytes.failed |= !both;
        x_put_string(writer, both, X_TOKEN_SEMICOLON);
        free(both);
    }
    x_end(writer);
}

void x_write_material(x_writer *writer, size_t index)
{
    const xm_material *material = &writer->scene->materials[index];
    const char *made = writer->layout.materials.uses[index].made_name;
    x_begin(writer, "Material",
            made ? x_name(&writer->names, made) : x_material_copy_name(&writer->names, index));
    x_put_color(writer, material->diffuse, true);
    x_put_float(writer, material->power);
    x_put_color(writer, material->specular, false);
    x_put_color(writer, material->emissive, false);
    write_texture(writer, material);
    if (material->layer_count > 0)
        write_layers(writer, material);
    x_write_objects(writer, &material->objects);
    x_end(writer);
}

static void write_material_list(x_writer *writer, size_t mesh)
{
    const x_material_list *list = &writer->layout.materials.lists[mesh];
    const size_t faces = writer->scene->meshes[mesh].triangle_count;
    x_begin(writer, "MeshMaterialList", NULL);
    x_put_integer(writer, list->count);
    x_put_counted(writer, rows_of(X_ROWS_INTEGERS, list->subsets, faces, 1));
    for (size_t i = 0; i < list->count; i++) {
        if (list->by_reference)
            x_put_reference(writer, x_material_name(&writer->names, list->materials[i]));
        else
            x_write_material(writer, list->materials[i]);
    }
    x_end(writer);
}

/* ---- Further streams ------------------------------------------------------------------------ */

/* What a stream adds to an FVF code, which orders its parts by their bits; 0 if it cannot follow.
 */
static uint32_t fvf_part(const xm_stream *stream, uint32_t code)
{
    enum { NORMAL = 0x10, POINT_SIZE = 0x20, DIFFUSE = 0x40, ONE_SET = 0x100, MAX_SETS = 8 };
    static const uint32_t set_widths[] = {
        [XM_FLOAT1] = 3, [XM_FLOAT2] = 0, [XM_FLOAT3] = 1, [XM_FLOAT4] = 2};
    const uint32_t sets = code >> 8 & 15;
    if (stream->usage == XM_USAGE_TEXCOORD && stream->type <= XM_FLOAT4 && sets < MAX_SETS)
        return ONE_SET | set_widths[stream->type] << (16 + 2 * sets);

    uint32_t bit = 0;
    if (stream->usage == XM_USAGE_NORMAL && stream->type == XM_FLOAT3)
        bit = NORMAL;
    else if (stream->usage == XM_USAGE_POINT_SIZE && stream->type == XM_FLOAT1)
        bit = POINT_SIZE;
    else if (stream->usage == XM_USAGE_COLOR && stream->type == XM_D3DCOLOR &&
             stream->usage_index < 2)
        bit = (uint32_t)DIFFUSE << stream->usage_index;
    return bit > code ? bit : 0;
}

/* 0 when the streams that came from FVFData are none, or no longer fit one. */
static uint32_t fvf_code(const xm_mesh *mesh)
{
    uint32_t code = 0;
    for (size_t i = 0; i < mesh->stream_count; i++) {
        if (!mesh->streams[i].fvf)
            continue;
        const uint32_t part = fvf_part(&mesh->streams[i], code);
        if (part == 0)
            return 0;
        code += part;
    }
    return code;
}

static void put_stream_words(x_writer *writer, const xm_mesh *mesh, x_stream_choice choice)
{
    x_array array = rows_of(X_ROWS_STREAMS, mesh->streams, mesh->vertex_count, 0);
    array.choice = choice;
    array.stream_count = mesh->stream_count;
    for (size_t i = 0; i < mesh->stream_count; i++)
        if (x_stream_is_chosen(&mesh->streams[i], choice))
            array.width += xm_stream_words(mesh->streams[i].type);
    writer->script.list_too_long |= (uint64_t)array.count * array.width > UINT32_MAX;
    x_put_integer(writer, array.count * array.width);
    x_put_array(writer, array);
}

static void write_declaration(x_writer *writer, const xm_mesh *mesh, x_stream_choice choice)
{
    x_script *script = &writer->script;
    size_t left = 0;
    for (size_t i = 0; i < mesh->stream_count; i++)
        left += x_stream_is_chosen(&mesh->streams[i], choice);
    if (left == 0)
        return;

    begin_extension(writer, "DeclData");
    x_put_integer(writer, left);
    for (size_t i = 0; i < mesh->stream_count; i++) {
        const xm_stream *stream = &mesh->streams[i];
        if (!x_stream_is_chosen(stream, choice))
            continue;
        const uint32_t rest[] = {stream->method, stream->usage, stream->usage_index};
        x_put_integer(writer, stream->type);
        for (size_t j = 0; j < COUNT_OF(rest); j++) {
            script->emit->integer(script, rest[j], false);
            script->emit->separator(script, X_TOKEN_SEMICOLON);
        }
        script->emit->separator(script, --left > 0 ? X_TOKEN_COMMA : X_TOKEN_SEMICOLON);
    }
    put_stream_words(writer, mesh, choice);
    x_end(writer);
}

static void write_streams(x_writer *writer, const xm_mesh *mesh)
{
    const uint32_t code = fvf_code(mesh);
    write_declaration(writer, mesh, code ? X_STREAMS_OTHER : X_STREAMS_ALL);
    if (code == 0)
        return;
    begin_extension(writer, "FVFData");
    x_put_integer(writer, code);
    put_stream_words(writer, mesh, X_STREAMS_FVF);
    x_end(writer);
}

static void write_originals(x_writer *writer, const xm_mesh *mesh)
{
    bool *seen = array_zeroed(mesh->vertex_count, sizeof *seen);
    size_t distinct = 0;
    for (size_t i = 0; seen && i < mesh->vertex_count; i++) {
        distinct += !seen[mesh->originals[i]];
        seen[mesh->originals[i]] = true;
    }
    writer->script.bytes.failed |= !seen;
    free(seen);

    begin_extension(writer, "VertexDuplicationIndices");
    x_put_integer(writer, mesh->vertex_count);
    x_put_integer(writer, distinct);
    x_put_array(writer, rows_of(X_ROWS_INTEGERS, mesh->originals, mesh->vertex_count, 1));
    x_end(writer);
}

/* ---- Skinning ------------------------------------------------------------------------------- */

typedef struct bone_counter {
    influences table;
    size_t *seen_in; /* for each bone, the last call of count_bones that met it */
    size_t calls;
} bone_counter;

static size_t count_bones(bone_counter *counter, const uint32_t *vertices, size_t vertex_count)
{
    const influences *table = &counter->table;
    size_t distinct = 0;
    counter->calls++;
    for (size_t i = 0; i < vertex_count; i++) {
        for (size_t at = table->starts[vertices[i]]; at < table->starts[vertices[i] + 1]; at++) {
            size_t *seen_in = &counter->seen_in[table->items[at].bone];
            distinct += *seen_in != counter->calls;
            *seen_in = counter->calls;
        }
    }
    return distinct;
}

/* Counting is exact for any real skin. A face whose vertices have hundreds of weights gets a bound
 * in its place, or a few such vertices could make the work quadratic. */
static size_t count_face_bones(bone_counter *counter, const xm_mesh *mesh, const uint32_t *corners)
{
    enum { MOST_COUNTED = 256 };
    size_t weights = 0;
    for (size_t i = 0; i < 3; i++)
        weights += counter->table.starts[corners[i] + 1] - counter->table.starts[corners[i]];
    return weights > MOST_COUNTED ? MIN_OF(weights, mesh->bone_count)
                                  : count_bones(counter, corners, 3);
}

static void write_skin_header(x_writer *writer, const xm_mesh *mesh)
{
    bone_counter counter = {.seen_in = array_zeroed(mesh->bone_count, sizeof(size_t))};
    size_t per_vertex = 0, per_face = 0;
    if (counter.seen_in && influences_fill(&counter.table, mesh)) {
        for (uint32_t vertex = 0; vertex < mesh->vertex_count; vertex++) {
            const size_t bones = count_bones(&counter, &vertex, 1);
            per_vertex = MAX_OF(per_vertex, bones);
        }
        for (size_t i = 0; i < mesh->triangle_count && per_face < mesh->bone_count; i++) {
            const size_t bones = count_face_bones(&counter, mesh, mesh->indices + 3 * i);
            per_face = MAX_OF(per_face, bones);
        }
    } else {
        writer->script.bytes.failed = true;
    }
    influences_free(&counter.table);
    free(counter.seen_in);

    begin_extension(writer, "XSkinMeshHeader");
    x_put_integer(writer, per_vertex);
    x_put_integer(writer, per_face);
    x_put_integer(writer, mesh->bone_count);
    x_end(writer);
}

/* It follows its frame's name. With no frame it is just a string, which keeps its bytes, unless
 * it is imported: then that frame gets its new name in another file. */
static const char *bone_name(x_writer *writer, const xm_bone *bone)
{
    if (bone->frame != XM_NONE)
        return x_frame_name(&writer->names, bone->frame);
    if (!bone->name)
        return NULL;
    const bool imported = writer->names.naming == X_NAMING_PORTABLE && *bone->name;
    if (imported || name_map_get(&writer->layout.missing_frame_names, bone->name) != XM_NONE)
        return x_name(&writer->names, bone->name);
    x_names_reserve(&writer->names, bone->name);
    return bone->name;
}

static void write_bone(x_writer *writer, const xm_bone *bone)
{
    begin_extension(writer, "SkinWeights");
    x_put_string(writer, bone_name(writer, bone), X_TOKEN_SEMICOLON);
    x_put_counted(writer, rows_of(X_ROWS_INTEGERS, bone->vertices, bone->weight_count, 1));
    x_put_array(writer, rows_of(X_ROWS_FLOATS, bone->weights, bone->weight_count, 1));
    x_put_matrix(writer, &bone->offset);
    x_end(writer);
}

/* ---- The mesh ------------------------------------------------------------------------------- */

static void put_faces(x_writer *writer, const xm_mesh *mesh)
{
    x_put_counted(writer, rows_of(X_ROWS_FACES, mesh->indices, mesh->triangle_count, 3));
}

static void write_vertex_data(x_writer *writer, const xm_mesh *mesh)
{
    if (mesh->normals) {
        x_begin(writer, "MeshNormals", NULL);
        x_put_counted(writer, rows_of(X_ROWS_VECTORS, mesh->normals, mesh->vertex_count, 3));
        put_faces(writer, mesh);
        x_end(writer);
    }
    if (mesh->uvs) {
        x_begin(writer, "MeshTextureCoords", NULL);
        x_put_counted(writer, rows_of(X_ROWS_VECTORS, mesh->uvs, mesh->vertex_count, 2));
        x_end(writer);
    }
    if (mesh->colors) {
        x_begin(writer, "MeshVertexColors", NULL);
        x_put_counted(writer, rows_of(X_ROWS_COLORS, mesh->colors, mesh->vertex_count, 4));
        x_end(writer);
    }
    write_streams(writer, mesh);
    if (mesh->originals)
        write_originals(writer, mesh);
}

void x_write_mesh(x_writer *writer, size_t index)
{
    const xm_mesh *mesh = &writer->scene->meshes[index];
    if (mesh->vertex_count > MAX_16_BIT_VERTICES && writer->found.large_meshes++ == 0)
        writer->found.first_large_mesh = mesh;

    x_begin(writer, "Mesh", x_mesh_name(&writer->names, index));
    x_put_counted(writer, rows_of(X_ROWS_VECTORS, mesh->positions, mesh->vertex_count, 3));
    put_faces(writer, mesh);
    write_vertex_data(writer, mesh);
    write_material_list(writer, index);
    if (mesh->bone_count > 0)
        write_skin_header(writer, mesh);
    for (size_t i = 0; i < mesh->bone_count; i++)
        write_bone(writer, &mesh->bones[i]);
    x_write_objects(writer, &mesh->objects);
    x_end(writer);
}
