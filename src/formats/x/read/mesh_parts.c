/* The parts that a Mesh can do without: its vertex data and its bones. */
#include "formats/x/read/mesh_draft.h"

/* One child of the mesh, while its values are read. */
typedef struct part_job {
    x_mesh_draft *draft;
    x_type type;
    x_part *part; /* NULL for a bone or the skin's header */
    xm_bone bone;
    bool complete;
} part_job;

static bool read_vectors(x_reader *reader, x_part *part, size_t width)
{
    x_inspect_rows(reader, part->count, width);
    return x_read_new_floats(reader, &part->items, part->count * width);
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
    return x_read_part_count(reader, "values", 1, 0, &part->count) &&
           read_words(reader, part, part->count);
}

/* Where the count of normals is in doubt, their decimal points show where the faces start. */
static bool read_normals(x_reader *reader, x_mesh_draft *draft)
{
    x_lexer start = reader->lexer;
    size_t face_values = 0;
    if (reader->recounting) {
        start.encoding->scan(&start);
        face_values = x_numbers_ahead(start, false) - x_numbers_ahead(start, true);
    }
    if (!x_read_part_count(reader, "normals", 3, face_values, &draft->normals.count) ||
        !read_vectors(reader, &draft->normals, 3))
        return false;
    if (!x_at(reader, X_LEXEME_CLOSE_BRACE))
        return x_read_faces(reader, &draft->normal_faces, &start);
    x_notice(reader, X_QUIRK_MISSING_VALUES, draft->normals.offset);
    return true;
}

static bool read_colors(x_reader *reader, x_part *part)
{
    if (!x_read_part_count(reader, "colours", 5, 0, &part->count))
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
    return x_read_part_count(reader, "indices", 1, 1, &part->count) &&
           x_read_integer(reader, &distinct) && read_words(reader, part, part->count);
}

static bool read_skin_header(x_reader *reader, x_mesh_draft *draft)
{
    uint32_t values[3];
    if (!x_read_integers(reader, values, COUNT_OF(values)))
        return false;
    draft->skin_header_offset = reader->object->offset;
    draft->stated_bones = values[2];
    return true;
}

static bool read_bone(x_reader *reader, xm_bone *bone)
{
    bone->location = x_locate(reader, reader->object->offset);
    return x_read_string(reader, &bone->name) &&
           x_read_part_count(reader, "weights", 2, COUNT_OF(bone->offset.m), &bone->weight_count) &&
           x_read_new_integers(reader, &bone->vertices, bone->weight_count) &&
           x_read_new_floats(reader, &bone->weights, bone->weight_count) &&
           x_read_matrix(reader, &bone->offset);
}

static bool read_part_values(x_reader *reader, void *context)
{
    part_job *job = context;
    x_mesh_draft *draft = job->draft;
    x_part *part = job->part;
    switch (job->type) {
    case X_TYPE_NORMALS:
        return read_normals(reader, draft);
    case X_TYPE_UVS:
        return x_read_part_count(reader, "coordinates", 2, 0, &part->count) &&
               read_vectors(reader, part, 2);
    case X_TYPE_COLORS:
        return read_colors(reader, part);
    case X_TYPE_DECLARATION:
        return read_declaration(reader, draft);
    case X_TYPE_FVF:
        return x_read_integer(reader, &draft->fvf_code) && read_counted_words(reader, part);
    case X_TYPE_SKIN_HEADER:
        return read_skin_header(reader, draft);
    case X_TYPE_BONE:
        job->complete = read_bone(reader, &job->bone);
        return job->complete;
    default:
        return read_originals(reader, part);
    }
}

static void empty_part(x_part *part)
{
    free(part->items);
    *part = (x_part){.offset = part->offset};
}

static void discard_part(void *context)
{
    part_job *job = context;
    x_mesh_draft *draft = job->draft;
    if (job->part)
        empty_part(job->part);
    if (job->type == X_TYPE_DECLARATION)
        empty_part(&draft->declared_words);
    if (job->type == X_TYPE_NORMALS) {
        free(draft->normal_faces.words.items);
        draft->normal_faces = (x_faces){0};
    }
    free(job->bone.name);
    free(job->bone.vertices);
    free(job->bone.weights);
    job->bone = (xm_bone){0};
}

static bool keep_bone(x_mesh_draft *draft, const xm_bone *bone, size_t offset)
{
    if (!LIST_PUSH(draft->bone_offsets, offset))
        return false;
    xm_bone *kept = X_APPEND(draft->mesh.bones, draft->mesh.bone_count);
    if (kept)
        *kept = *bone;
    return kept != NULL;
}

bool x_read_mesh_part(x_reader *reader, x_mesh_draft *draft, x_part *part)
{
    part_job job = {.draft = draft, .type = reader->object->type, .part = part};
    bool ok =
        x_read_optional_part(reader, &(x_optional_part){read_part_values, discard_part, &job});
    if (ok && job.complete)
        ok = keep_bone(draft, &job.bone, reader->object->offset);
    if (!ok)
        discard_part(&job);
    return ok;
}
