/* A mesh's polygons: reading them, and turning them into triangles that each have a material. */
#include "formats/x/read/mesh_draft.h"
#include "scene/scene.h"
#include "scene/triangulate.h"
#include "scene/vector.h"

#include <string.h>

/* ---- Reading -------------------------------------------------------------------------------- */

/* Measures the common case quickly, as no step depends on the one before. */
static bool measure_triangles(x_faces *faces)
{
    const uint32_t *words = faces->words.items;
    if (faces->words.count != 4 * faces->count)
        return false;
    uint32_t other_sizes = 0, largest = 0;
    for (const uint32_t *face = words; face < words + faces->words.count; face += 4) {
        const uint32_t larger = MAX_OF(face[1], face[2]);
        const uint32_t most = MAX_OF(larger, face[3]);
        other_sizes |= face[0] ^ 3;
        largest = MAX_OF(largest, most);
    }
    if (other_sizes)
        return false;
    faces->all_triangles = true;
    faces->triangles = faces->count;
    faces->largest_index = largest;
    return true;
}

/* Returns how many of the faces are there in full, and sets *used to the words that they take. */
static size_t measure_polygons(x_faces *faces, size_t *used)
{
    const uint32_t *words = faces->words.items;
    size_t whole = 0, at = 0;
    for (; whole < faces->count && at < faces->words.count && words[at] < faces->words.count - at;
         whole++) {
        const size_t corners = words[at++];
        faces->triangles += corners >= 3 ? corners - 2 : 0;
        for (const size_t end = at + corners; at < end; at++)
            faces->largest_index = MAX_OF(faces->largest_index, words[at]);
    }
    *used = at;
    return whole;
}

bool x_read_faces(x_reader *reader, x_faces *faces, x_lexer *start)
{
    const size_t count_offset = x_here(reader);
    if (!x_read_count(reader, "faces", reader->recounting ? 0 : 1, &faces->count))
        return false;
    *start = reader->lexer;
    const size_t room = (start->size - x_here(reader)) / start->encoding->least_value_size;
    if (!x_read_integer_run(reader, &faces->words, MIN_OF(4 * faces->count, room)))
        return false;
    if (measure_triangles(faces))
        return true;

    size_t used = 0;
    const size_t whole = measure_polygons(faces, &used);
    if (whole == faces->count && used == faces->words.count)
        return true;
    if (!x_rule_out_decimal_commas(reader))
        return false;
    const x_slice type = reader->object->type_name;
    if (whole == faces->count) {
        const size_t extra = faces->words.count - used;
        x_drop(reader, X_QUIRK_SURPLUS_VALUES, x_value_offset(*start, used),
               "this %.*s has %zu value%s after the %zu face%s that it counts; left them out",
               X_QUOTE(type), extra, text_plural(extra), whole, text_plural(whole));
        faces->words.count = used;
        return true;
    }
    if (reader->recounting && used == faces->words.count) {
        x_repair(reader, X_QUIRK_HIGH_COUNT, count_offset,
                 "this %.*s counts %zu faces but has %zu; went by those it has", X_QUOTE(type),
                 faces->count, whole);
        faces->count = whole;
        return true;
    }
    x_lexer ahead = reader->lexer;
    ahead.encoding->scan(&ahead);
    const bool child_follows = x_at(reader, X_LEXEME_WORD) && !ahead.token.separated;
    if (!child_follows && !x_at(reader, X_LEXEME_CLOSE_BRACE))
        return x_fail_expecting(reader, "an index");
    return x_fail(reader, used < faces->words.count ? x_value_offset(*start, used) : count_offset,
                  "this %.*s counts %zu face%s, but has the values for only %zu", X_QUOTE(type),
                  faces->count, text_plural(faces->count), whole);
}

bool x_check_corners(x_reader *reader, const x_mesh_draft *draft)
{
    const x_faces *faces = &draft->faces;
    const size_t vertices = draft->mesh.vertex_count;
    const uint32_t *words = faces->words.items;
    for (size_t at = 0; faces->largest_index >= vertices && at < faces->words.count;
         at += 1 + (size_t)words[at])
        for (size_t corner = at + 1; corner <= at + words[at]; corner++)
            if (words[corner] >= vertices)
                return x_fail(reader, x_value_offset(draft->faces_start, corner),
                              "this face uses vertex %zu, but the mesh has %zu, counted from 0",
                              (size_t)words[corner], vertices);
    return true;
}

/* ---- Materials ------------------------------------------------------------------------------ */

static void check_material_counts(x_reader *reader, const x_mesh_draft *draft)
{
    const x_part *list = &draft->face_materials;
    const size_t faces = draft->faces.count, materials = draft->mesh.material_count;
    if (draft->stated_materials != materials)
        x_repair(reader, X_QUIRK_MATERIAL_COUNT, list->offset,
                 "this MeshMaterialList counts %zu material%s but has %zu; went by those it has",
                 draft->stated_materials, text_plural(draft->stated_materials), materials);
    else if (materials == 0 && list->count > 0)
        x_notice(reader, X_QUIRK_NO_MATERIALS, list->offset);

    if (faces > 0 && list->offset == 0)
        x_notice(reader, X_QUIRK_NO_MATERIAL_LIST, reader->object->offset);
    if (list->count == faces || faces == 0 || list->offset == 0)
        return;
    if (list->count > faces && materials > 0)
        x_notice(reader, X_QUIRK_LONG_MATERIAL_LIST, list->offset);
    const char *too_few = list->count > 0 ? "repeated the last" : "used the first material";
    if (list->count == 1)
        x_notice(reader, X_QUIRK_ONE_MATERIAL_INDEX, list->offset);
    else if (materials <= 1)
        x_notice(reader, X_QUIRK_MATERIAL_INDEX_COUNT, list->offset);
    else
        x_repair(reader, X_QUIRK_MATERIAL_INDEX_COUNT, list->offset,
                 "this MeshMaterialList has %zu indices for %zu faces; %s", list->count, faces,
                 list->count > faces ? "ignored the rest" : too_few);
}

/* Leaves one index for each face, all in range. */
static bool complete_face_materials(x_reader *reader, x_mesh_draft *draft)
{
    x_part *list = &draft->face_materials;
    xm_mesh *mesh = &draft->mesh;
    const size_t faces = draft->faces.count, materials = mesh->material_count;
    if (list->count < faces) {
        uint32_t *longer = array_new(faces, sizeof *longer);
        const uint32_t *given = list->items;
        for (size_t i = 0; longer && i < faces; i++)
            longer[i] = list->count > 0 ? given[MIN_OF(i, list->count - 1)] : 0;
        if (!longer)
            return false;
        free(list->items);
        list->items = longer;
    }
    uint32_t *indices = list->items;
    size_t missing = 0;
    for (size_t i = 0; i < faces; i++) {
        missing += indices[i] >= materials;
        indices[i] = (uint32_t)MIN_OF(indices[i], materials);
    }
    if (missing == 0)
        return true;
    if (materials > 0)
        x_repair(reader, X_QUIRK_BAD_MATERIAL_INDEX, list->offset,
                 "this MeshMaterialList gives %zu face%s an index past its %zu material%s; used a "
                 "grey one",
                 missing, text_plural(missing), materials, text_plural(materials));
    uint32_t *slot = X_APPEND(mesh->materials, mesh->material_count);
    return slot && x_add_placeholder(reader, (x_slice){0}, slot);
}

/* ---- Triangles ------------------------------------------------------------------------------ */

/* Closes up the words where they are, which spares a large mesh a second array. */
static void adopt_triangles(x_mesh_draft *draft)
{
    xm_mesh *mesh = &draft->mesh;
    uint32_t *words = draft->faces.words.items;
    for (size_t i = 0; i < mesh->triangle_count; i++)
        memmove(words + 3 * i, words + 4 * i + 1, 3 * sizeof *words);
    mesh->indices = words;
    mesh->subsets = draft->face_materials.items;
    draft->faces.words.items = draft->face_materials.items = NULL;
}

/* Whether a triangle of the fan from the first corner faces backward, beyond what rounding does. */
static bool fan_folds(const xm_vec3 *positions, const uint32_t *corners, size_t count)
{
    const vector apex = vector_of(positions[corners[0]]);
    vector whole = {0};
    for (int pass = 0; pass < 2 && count > 3; pass++) {
        for (size_t i = 2; i < count; i++) {
            const vector part = vector_facing(apex, vector_of(positions[corners[i - 1]]),
                                              vector_of(positions[corners[i]]));
            if (pass == 0)
                whole = vector_add(whole, part);
            else if (vector_dot(part, whole) < -1e-4 * vector_dot(whole, whole))
                return true;
        }
    }
    return false;
}

/* Only the first of a kind needs its place, and finding one takes a pass over the faces. */
static size_t face_offset(const x_reader *reader, const x_mesh_draft *draft, x_quirk quirk,
                          size_t word)
{
    return reader->findings[quirk].count > 0 ? 0 : x_value_offset(draft->faces_start, word);
}

/* A polygon of a .X file means its fan, as that is what loaders draw. */
static bool cut_polygon(x_reader *reader, const x_mesh_draft *draft, size_t word,
                        uint32_t *triangles)
{
    const size_t count = draft->faces.words.items[word];
    const uint32_t *corners = draft->faces.words.items + word + 1;
    if (fan_folds(draft->mesh.positions, corners, count)) {
        if (reader->options->fix_concave) {
            const bool ok = triangulate(draft->mesh.positions, corners, count, triangles);
            for (size_t i = 0; ok && i < 3 * (count - 2); i++)
                triangles[i] = corners[triangles[i]];
            return ok;
        }
        x_repair(reader, X_QUIRK_CONCAVE_FACE,
                 face_offset(reader, draft, X_QUIRK_CONCAVE_FACE, word),
                 "this polygon is concave, so the fan that loaders draw of it folds over; "
                 "--fix-concave cuts it along its outline");
    }
    for (size_t i = 2; i < count; i++) {
        *triangles++ = corners[0];
        *triangles++ = corners[i - 1];
        *triangles++ = corners[i];
    }
    return true;
}

static bool cut_polygons(x_reader *reader, x_mesh_draft *draft)
{
    xm_mesh *mesh = &draft->mesh;
    const uint32_t *words = draft->faces.words.items, *materials = draft->face_materials.items;
    mesh->indices = array_new(mesh->triangle_count, 3 * sizeof *mesh->indices);
    mesh->subsets = array_new(mesh->triangle_count, sizeof *mesh->subsets);
    if (!mesh->indices || !mesh->subsets)
        return false;
    size_t done = 0;
    for (size_t face = 0, at = 0; face < draft->faces.count; face++, at += 1 + (size_t)words[at]) {
        const size_t count = words[at];
        if (count < 3) {
            x_drop(reader, X_QUIRK_SHORT_FACE, face_offset(reader, draft, X_QUIRK_SHORT_FACE, at),
                   "this face has fewer than 3 corners; left it out");
            continue;
        }
        if (count > 3 && reader->options->lossless)
            x_note_loss(reader, X_QUIRK_POLYGON, face_offset(reader, draft, X_QUIRK_POLYGON, at),
                        "this polygon is cut into triangles");
        if (!cut_polygon(reader, draft, at, mesh->indices + 3 * done))
            return false;
        for (size_t i = 0; i < count - 2; i++)
            mesh->subsets[done++] = materials[face];
    }
    return true;
}

bool x_attach_faces(x_reader *reader, x_mesh_draft *draft)
{
    check_material_counts(reader, draft);
    if (draft->faces.count == 0)
        return true;
    if (!complete_face_materials(reader, draft))
        return false;
    draft->mesh.triangle_count = draft->faces.triangles;
    if (!draft->faces.all_triangles)
        return cut_polygons(reader, draft);
    adopt_triangles(draft);
    return true;
}
