/* A Mesh and its parts, read into a draft. */
#include "formats/x/read/mesh_draft.h"
#include "passes/opaque.h"

static bool read_mesh_child(x_reader *reader, x_head *head, void *context);

/* ---- The material list ---------------------------------------------------------------------- */

static void inspect_inline_material(x_reader *reader, const x_head *head, const x_mesh_draft *draft)
{
    if (draft->list_starts_with_reference && !x_lexer_is_text(&reader->lexer))
        x_notice(reader, X_QUIRK_MIXED_LIST, head->offset);
    if (name_map_get(&reader->targets[X_TARGET_MATERIAL], "Material") != XM_NONE)
        x_notice(reader, X_QUIRK_MATERIAL_CALLED_MATERIAL, head->offset);
}

static void inspect_reference(x_reader *reader, const x_head *head)
{
    const uint32_t nested = x_look_up(reader, X_TARGET_NESTED_MATERIAL, head);
    if (nested != XM_NONE && nested >= reader->census.earlier_materials &&
        x_look_up(reader, X_TARGET_MATERIAL, head) == XM_NONE)
        x_notice(reader, X_QUIRK_INNER_REFERENCE, head->offset);
}

static bool read_list_child(x_reader *reader, x_head *head, void *context)
{
    x_mesh_draft *draft = context;
    xm_mesh *mesh = &draft->mesh;
    if (head->type != X_TYPE_MATERIAL && head->type != X_TYPE_REFERENCE)
        return read_mesh_child(reader, head, draft);
    const uint32_t slot = (uint32_t)mesh->material_count;
    if (slot == 0)
        draft->list_starts_with_reference = head->type == X_TYPE_REFERENCE;
    if (head->type == X_TYPE_MATERIAL && reader->inspecting)
        inspect_inline_material(reader, head, draft);
    if (head->type == X_TYPE_REFERENCE && reader->inspecting)
        inspect_reference(reader, head);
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
    if (!x_read_count(reader, "materials", 0, &draft->stated_materials) ||
        !x_read_count(reader, "faces", 0, &stated))
        return false;
    if (stated == 0)
        x_inspect_empty_array(reader);
    x_inspect_rows(reader, stated, 1);
    const bool ok = x_read_integer_run(reader, &indices, MIN_OF(stated, draft->faces.count));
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
        return x_read_mesh_part(reader, draft, NULL) &&
               x_read_children(reader, read_mesh_child, draft);
    }
    x_part *part = part_for(draft, type);
    if (part->offset > 0)
        return x_skip_repeated(reader, head);
    part->offset = head->offset;
    x_forget_name(reader, head);
    if (type == X_TYPE_MATERIAL_LIST)
        return read_material_list(reader, draft);
    return x_read_mesh_part(reader, draft, part) && x_read_children(reader, read_mesh_child, draft);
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
    const bool is_empty = x_at(reader, X_LEXEME_CLOSE_BRACE);
    bool ok = is_empty || x_read_vertices(reader, mesh);
    if (ok)
        skip_extra_vertices(reader, mesh->vertex_count);
    if (ok && mesh->vertex_count == 0 && x_at(reader, X_LEXEME_CLOSE_BRACE)) {
        x_notice(reader, X_QUIRK_MISSING_VALUES, reader->object->offset);
        return true;
    }
    ok = ok && x_read_faces(reader, &draft->faces, &draft->faces_start) &&
         x_check_corners(reader, draft);
    if (ok && reader->findings[X_QUIRK_SURPLUS_VALUES].count == surpluses)
        return true;
    if (!x_rule_out_decimal_commas(reader))
        return false;
    return rule_out_missing_vertices(reader, start, mesh->vertex_count) && ok;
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

static void notice_progressive_mesh(x_reader *reader, const x_head *head, const xm_mesh *mesh)
{
    for (size_t i = 0; i < mesh->objects.count; i++) {
        const char *type = mesh->objects.items[i].type;
        if (type && text_equal_nocase(type, "PMInfo"))
            x_repair(reader, X_QUIRK_PROGRESSIVE_MESH, head->offset,
                     "this is a progressive mesh (PMInfo), of which only the coarsest level is "
                     "read");
    }
}

static bool assemble(x_reader *reader, const x_head *head, x_mesh_draft *draft)
{
    const size_t vertices = draft->mesh.vertex_count;
    if (!x_attach_vertex_data(reader, draft) || !x_attach_streams(reader, draft) ||
        !x_attach_normals(reader, draft) || !x_attach_faces(reader, draft))
        return false;
    notice_progressive_mesh(reader, head, &draft->mesh);
    if (draft->mesh.vertex_count != vertices) {
        x_note_loss(reader, X_QUIRK_SPLIT_VERTICES, head->offset,
                    "vertices of this Mesh that have several normals become several vertices");
        if (draft->mesh.bone_count > 0)
            x_notice(reader, X_QUIRK_SKIN_SPLIT_BY_NORMALS, draft->normals.offset);
    }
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
