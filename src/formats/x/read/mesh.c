/* A Mesh and its parts, read into a draft. */
#include "formats/x/read/mesh_draft.h"
#include "passes/opaque.h"

static bool read_mesh_child(x_reader *reader, x_head *head, void *context);

static bool read_vectors(x_reader *reader, const char *items, size_t width, size_t *count,
                         void *array_pointer)
{
    if (!x_read_count(reader, items, width, count))
        return false;
    x_inspect_rows(reader, *count, width);
    return x_read_new_floats(reader, array_pointer, *count * width);
}

static bool read_words(x_reader *reader, x_part *part, size_t count)
{
    uint32_t *words = NULL;
    const bool ok = x_read_new_integers(reader, &words, count);
    part->items = words;
    return ok;
}

static bool read_counted_words(x_reader *reader, x_part *part)
{
    return x_read_count(reader, "values", 1, &part->count) && read_words(reader, part, part->count);
}

/* ---- Parts ---------------------------------------------------------------------------------- */

static bool read_normals(x_reader *reader, x_mesh_draft *draft)
{
    x_lexer start;
    return read_vectors(reader, "normals", 3, &draft->normals.count, &draft->normals.items) &&
           (x_at(reader, X_LEXEME_CLOSE_BRACE) ||
            x_read_faces(reader, &draft->normal_faces, &start));
}

static bool read_colors(x_reader *reader, x_part *part)
{
    if (!x_read_count(reader, "colours", 5, &part->count))
        return false;
    x_indexed_color *colors = part->items = array_new(part->count, sizeof *colors);
    for (size_t i = 0; colors && i < part->count; i++)
        if (!x_read_integer(reader, &colors[i].vertex) ||
            !x_read_floats(reader, &colors[i].color, 4))
            return false;
    return colors != NULL;
}

static bool read_declaration(x_reader *reader, x_mesh_draft *draft)
{
    return x_read_count(reader, "elements", 4, &draft->elements.count) &&
           read_words(reader, &draft->elements, 4 * draft->elements.count) &&
           read_counted_words(reader, &draft->declared_words);
}

static bool read_originals(x_reader *reader, x_part *part)
{
    uint32_t distinct = 0;
    return x_read_count(reader, "indices", 1, &part->count) && x_read_integer(reader, &distinct) &&
           read_words(reader, part, part->count);
}

static bool read_skin_header(x_reader *reader, const x_head *head, x_mesh_draft *draft)
{
    uint32_t values[3];
    if (!x_read_integers(reader, values, COUNT_OF(values)))
        return false;
    draft->skin_header_offset = head->offset;
    draft->stated_bones = values[2];
    return true;
}

static bool read_bone(x_reader *reader, const x_head *head, x_mesh_draft *draft)
{
    xm_bone *bone = X_APPEND(draft->mesh.bones, draft->mesh.bone_count);
    if (!bone || !LIST_PUSH(draft->bone_offsets, head->offset))
        return false;
    bone->location = x_locate(reader, head->offset);
    return x_read_string(reader, &bone->name) &&
           x_read_count(reader, "weights", 2, &bone->weight_count) &&
           x_read_new_integers(reader, &bone->vertices, bone->weight_count) &&
           x_read_new_floats(reader, &bone->weights, bone->weight_count) &&
           x_read_matrix(reader, &bone->offset);
}

/* ---- The material list ---------------------------------------------------------------------- */

static bool read_list_child(x_reader *reader, x_head *head, void *context)
{
    x_mesh_draft *draft = context;
    xm_mesh *mesh = &draft->mesh;
    if (head->type != X_TYPE_MATERIAL && head->type != X_TYPE_REFERENCE)
        return read_mesh_child(reader, head, draft);
    const uint32_t slot = (uint32_t)mesh->material_count;
    uint32_t *material = X_APPEND(mesh->materials, mesh->material_count);
    if (!material)
        return false;
    return head->type == X_TYPE_MATERIAL
               ? x_read_material(reader, head, material)
               : x_add_link(reader, (x_link){X_LINK_MATERIAL, draft->index, slot, .head = *head});
}

static bool read_material_list(x_reader *reader, x_mesh_draft *draft)
{
    x_part *part = &draft->face_materials;
    size_t stated = 0;
    x_integers indices = {0};
    const bool ok = x_read_count(reader, "materials", 0, &draft->stated_materials) &&
                    x_read_count(reader, "faces", 1, &stated) &&
                    x_read_integer_run(reader, &indices, stated);
    part->items = indices.items;
    part->count = indices.count;
    if (!ok)
        return false;
    if (indices.count < stated && (x_at(reader, X_LEXEME_END) || x_at(reader, X_LEXEME_BAD)))
        return x_fail_expecting(reader, "a material index");
    if (indices.count != stated)
        x_repair(reader, X_QUIRK_SURPLUS_VALUES, part->offset,
                 "this MeshMaterialList counts %zu indices but has %zu; went by those it has",
                 stated, indices.count);
    return x_read_children(reader, read_list_child, draft);
}

/* ---- The mesh ------------------------------------------------------------------------------- */

static x_part *part_for(x_mesh_draft *draft, x_type type)
{
    switch (type) {
    case X_TYPE_NORMALS:
        return &draft->normals;
    case X_TYPE_UVS:
        draft->uv_set_count += draft->uv_set_count < X_MAX_UV_SETS;
        return &draft->uvs[draft->uv_set_count - 1];
    case X_TYPE_COLORS:
        return &draft->colors;
    case X_TYPE_MATERIAL_LIST:
        return &draft->face_materials;
    case X_TYPE_DECLARATION:
        return &draft->elements;
    case X_TYPE_FVF:
        return &draft->fvf_words;
    default:
        return &draft->originals;
    }
}

static bool read_part_values(x_reader *reader, x_type type, x_mesh_draft *draft, x_part *part)
{
    switch (type) {
    case X_TYPE_NORMALS:
        return read_normals(reader, draft);
    case X_TYPE_UVS:
        return read_vectors(reader, "coordinates", 2, &part->count, &part->items);
    case X_TYPE_COLORS:
        return read_colors(reader, part);
    case X_TYPE_DECLARATION:
        return read_declaration(reader, draft);
    case X_TYPE_FVF:
        return x_read_integer(reader, &draft->fvf_code) && read_counted_words(reader, part);
    default:
        return read_originals(reader, part);
    }
}

/* Parts have no children, so any that one seems to have are the mesh's, behind a missing brace. */
static bool read_mesh_child(x_reader *reader, x_head *head, void *context)
{
    x_mesh_draft *draft = context;
    const x_type type = head->type;
    if (type < X_TYPE_NORMALS)
        return x_read_other(reader, head, &draft->mesh.objects);
    if (reader->depth > draft->depth + 1)
        x_repair(
            reader, X_QUIRK_MISPLACED, head->offset,
            "this %.*s is inside another part of its Mesh, as if a '}' were missing; moved it out",
            X_QUOTE(head->type_name));
    if (type == X_TYPE_BONE || type == X_TYPE_SKIN_HEADER) {
        x_forget_name(reader, head);
        return (type == X_TYPE_BONE ? read_bone(reader, head, draft)
                                    : read_skin_header(reader, head, draft)) &&
               x_read_children(reader, read_mesh_child, draft);
    }
    x_part *part = part_for(draft, type);
    if (part->offset > 0)
        return x_skip_repeated(reader, head);
    part->offset = head->offset;
    x_forget_name(reader, head);
    if (type == X_TYPE_MATERIAL_LIST)
        return read_material_list(reader, draft);
    return read_part_values(reader, type, draft, part) &&
           x_read_children(reader, read_mesh_child, draft);
}

static void skip_extra_vertices(x_reader *reader, size_t stated)
{
    x_lexer ahead = reader->lexer;
    size_t values = 0;
    for (; ahead.token.kind == X_LEXEME_REAL; values++)
        ahead.encoding->scan(&ahead);
    if (values == 0 || values % 3 != 0)
        return;
    x_drop(reader, X_QUIRK_SURPLUS_VALUES, x_here(reader),
           "this Mesh counts %zu vertices but has %zu; left out the last", stated,
           stated + values / 3);
    reader->lexer = ahead;
}

/* Whether the integers from the token on are a count and exactly that many faces. */
static bool faces_follow(x_lexer ahead)
{
    const uint32_t stated = ahead.token.integer;
    uint64_t faces = 0;
    uint32_t corners_left = 0;
    if (ahead.token.kind != X_LEXEME_INTEGER)
        return false;
    for (ahead.encoding->scan(&ahead); ahead.token.kind == X_LEXEME_INTEGER;
         ahead.encoding->scan(&ahead)) {
        faces += corners_left == 0;
        corners_left = corners_left == 0 ? ahead.token.integer : corners_left - 1;
    }
    return faces > 0 && faces == stated && corners_left == 0;
}

/* When the count is too high, faces are taken for vertices, and what follows makes no sense. Where
 * the vertices have decimal points, their end shows the true cause. */
static bool rule_out_missing_vertices(x_reader *reader, x_lexer vertices, size_t stated)
{
    size_t reals = 0;
    for (vertices.encoding->scan(&vertices); vertices.token.kind == X_LEXEME_REAL; reals++)
        vertices.encoding->scan(&vertices);
    const size_t offset = vertices.token.offset;
    if (reals == 0 || reals >= 3 * stated || !faces_follow(vertices))
        return true;
    reader->error = (x_finding){0};
    if (reals % 3 != 0)
        return x_fail(reader, offset,
                      "this Mesh counts %zu vertices, which take %zu numbers, but they end here "
                      "after %zu",
                      stated, 3 * stated, reals);
    return x_fail(reader, offset, "this Mesh counts %zu vertices, but they end here after %zu",
                  stated, reals / 3);
}

static bool read_geometry(x_reader *reader, x_mesh_draft *draft)
{
    xm_mesh *mesh = &draft->mesh;
    const x_lexer start = reader->lexer;
    const size_t surpluses = reader->findings[X_QUIRK_SURPLUS_VALUES].count;
    if (x_at(reader, X_LEXEME_CLOSE_BRACE))
        return true;
    bool ok = read_vectors(reader, "vertices", 3, &mesh->vertex_count, &mesh->positions);
    if (ok)
        skip_extra_vertices(reader, mesh->vertex_count);
    if (ok && mesh->vertex_count == 0 && x_at(reader, X_LEXEME_CLOSE_BRACE))
        return true;
    ok = ok && x_read_faces(reader, &draft->faces, &draft->faces_start) &&
         x_check_corners(reader, draft);
    const bool doubtful = !ok || reader->findings[X_QUIRK_SURPLUS_VALUES].count > surpluses;
    return (!doubtful || rule_out_missing_vertices(reader, start, mesh->vertex_count)) && ok;
}

static void draft_free(x_mesh_draft *draft)
{
    free(draft->faces.words.items);
    free(draft->normal_faces.words.items);
    free(draft->normals.items);
    for (size_t i = 0; i < draft->uv_set_count; i++)
        free(draft->uvs[i].items);
    free(draft->colors.items);
    free(draft->elements.items);
    free(draft->declared_words.items);
    free(draft->fvf_words.items);
    free(draft->originals.items);
    free(draft->face_materials.items);
    free(draft->bone_offsets.items);
    free(draft);
}

/* An object that holds the numbers of faces or vertices is wrong once those have changed. */
static void drop_stale_objects(x_reader *reader, const x_head *head, xm_mesh *mesh)
{
    const size_t before = mesh->objects.count;
    drop_numbered_objects(mesh);
    if (mesh->objects.count < before)
        x_drop(reader, X_QUIRK_STALE_OBJECT, head->offset,
               "cutting this Mesh into triangles with one normal to a vertex outdates its "
               "FaceAdjacency, MeshFaceWraps or PMInfo; left that out");
}

static bool assemble(x_reader *reader, const x_head *head, x_mesh_draft *draft)
{
    const size_t vertices = draft->mesh.vertex_count;
    if (!x_attach_vertex_data(reader, draft) || !x_attach_streams(reader, draft) ||
        !x_attach_normals(reader, draft) || !x_attach_faces(reader, draft))
        return false;
    if (draft->mesh.vertex_count != vertices || (draft->faces.count && !draft->faces.all_triangles))
        drop_stale_objects(reader, head, &draft->mesh);
    return true;
}

bool x_read_mesh(x_reader *reader, const x_head *head)
{
    xm_scene *scene = reader->scene;
    x_mesh_draft *draft = calloc(1, sizeof *draft);
    if (!draft || !X_APPEND(scene->meshes, scene->mesh_count)) {
        free(draft);
        return false;
    }
    draft->index = (uint32_t)(scene->mesh_count - 1);
    draft->depth = reader->depth;
    draft->mesh.frame = reader->frame;
    draft->mesh.location = x_locate(reader, head->offset);
    const bool ok =
        x_copy_name(head->name, &draft->mesh.name) &&
        x_define(reader, X_TARGET_MESH, head, draft->index) &&
        x_read_leading_children(reader, read_mesh_child, draft) && read_geometry(reader, draft) &&
        x_read_children(reader, read_mesh_child, draft) && assemble(reader, head, draft);
    scene->meshes[draft->index] = draft->mesh;
    draft_free(draft);
    return ok;
}
