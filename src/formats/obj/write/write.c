/* An OBJ is a run of parts, one a mesh. A part's rows are its heading, then its positions, UVs,
 * normals and faces; all cores format the file's rows in jobs of equal size. */
#include "formats/obj/write/write.h"

#include "base/number.h"
#include "base/parallel.h"
#include "formats/obj/flip_v.h"
#include "formats/obj/write/losses.h"
#include "formats/obj/write/names.h"
#include "scene/matrix.h"
#include "scene/precision.h"

#include <assert.h>
#include <string.h>

enum { JOB_ROWS = 1 << 14, ROW_ROOM = 10 * (NUMBER_ROOM + 1) };

typedef enum section { HEADING, POSITIONS, UVS, NORMALS, FACES, SECTION_COUNT } section;

typedef struct part {
    const xm_mesh *mesh;
    const xm_matrix *world; /* NULL for identity, which leaves every bit as it is */
    xm_vec3 *skinned;       /* of a mesh with bones: its positions at rest, then its normals */
    const char *name;
    size_t starts[SECTION_COUNT + 1]; /* each section's first row in the file, and the end */
    uint32_t first_index[FACES];      /* what the faces call its first position, UV and normal */
} part;

typedef struct block {
    buffer text;
    bool overflowed;
} block;

typedef struct obj_writer {
    const xm_scene *scene;
    bool as_is;
    xm_matrix *worlds;
    obj_names objects;
    obj_materials materials;
    LIST(part) parts;
    size_t row_count;

    block blocks[PARALLEL_MAX_WORKERS];
    output *out;
    bool stopped; /* by the output, which will say why */
    xm_report *report;
} obj_writer;

/* ---- Planning ------------------------------------------------------------------------------- */

static bool is_named(const char *name)
{
    return name && *name;
}

/* Exporters give the artist's name to the frame, so a frame's only mesh takes that. */
static const char *object_name(const xm_scene *scene, const xm_mesh *mesh, const size_t *counts)
{
    const char *frame = mesh->frame == XM_NONE ? NULL : scene->frames[mesh->frame].name;
    return is_named(frame) && (counts[mesh->frame] == 1 || !is_named(mesh->name)) ? frame
                                                                                  : mesh->name;
}

static bool add_part(obj_writer *writer, const xm_mesh *mesh, const char *name, size_t *totals)
{
    const size_t rows[SECTION_COUNT] = {
        [HEADING] = 1,
        [POSITIONS] = mesh->vertex_count,
        [UVS] = mesh->uvs ? mesh->vertex_count : 0,
        [NORMALS] = mesh->normals ? mesh->vertex_count : 0,
        [FACES] = mesh->triangle_count,
    };
    if (!obj_names_add(&writer->objects, name, "mesh"))
        return false;
    part next = {.mesh = mesh, .name = writer->objects.list.items[writer->parts.count]};
    if (mesh->bone_count == 0 && mesh->frame != XM_NONE &&
        !matrix_is_identity(&writer->worlds[mesh->frame]))
        next.world = &writer->worlds[mesh->frame];
    for (size_t i = 0; i < SECTION_COUNT; i++) {
        if (i < FACES)
            next.first_index[i] = (uint32_t)(totals[i] + 1);
        next.starts[i] = writer->row_count;
        writer->row_count += rows[i];
        totals[i] += rows[i];
    }
    next.starts[SECTION_COUNT] = writer->row_count;
    return LIST_PUSH(writer->parts, next);
}

static bool skin_parts(obj_writer *writer)
{
    for (size_t i = 0; i < writer->parts.count; i++) {
        part *object = &writer->parts.items[i];
        const size_t count = object->mesh->vertex_count;
        if (object->mesh->bone_count == 0)
            continue;
        object->skinned = array_new(count, 2 * sizeof *object->skinned);
        if (!object->skinned)
            return false;
        if (!xm_pose_mesh(object->mesh, writer->worlds, object->skinned, object->skinned + count,
                          NULL))
            return false;
    }
    return true;
}

/* Adds about `most` vertices of each part. */
static precision_survey survey_parts(const obj_writer *writer, size_t most)
{
    precision_survey survey = {0};
    size_t total = 0;
    for (size_t i = 0; i < writer->parts.count; i++) {
        const part *object = &writer->parts.items[i];
        const xm_vec3 *positions = object->skinned ? object->skinned : object->mesh->positions;
        const size_t count = object->mesh->vertex_count;
        for (size_t j = 0; j < count; j += count / most + 1) {
            const vector own = vector_of(positions[j]);
            precision_add(&survey, object->world ? matrix_point(object->world, own) : own);
        }
        total += count;
    }
    survey.count = total;
    return survey;
}

/* A small mesh in a distant frame is exact until the frame is baked into it. A few points clear an
 * ordinary model. */
static void report_lost_precision(const obj_writer *writer)
{
    enum { SAMPLES = 16 };
    precision_survey survey = survey_parts(writer, SAMPLES);
    if (!precision_is_lost(&survey))
        return;
    survey = survey_parts(writer, SIZE_MAX);
    if (precision_is_lost(&survey))
        precision_warn(&survey, IN_FILE(writer->scene->path), writer->report);
}

static bool plan(obj_writer *writer)
{
    const xm_scene *scene = writer->scene;
    size_t *counts = array_zeroed(scene->frame_count, sizeof *counts);
    writer->worlds = array_new(scene->frame_count, sizeof *writer->worlds);
    bool ok = counts && writer->worlds && obj_materials_make(&writer->materials, scene);
    if (ok)
        xm_pose(scene, NULL, 0, writer->worlds);
    for (size_t i = 0; ok && i < scene->mesh_count; i++)
        if (scene->meshes[i].frame != XM_NONE && scene->meshes[i].triangle_count > 0)
            counts[scene->meshes[i].frame]++;

    size_t totals[SECTION_COUNT] = {0};
    for (size_t i = 0; ok && i < scene->mesh_count; i++) {
        const xm_mesh *mesh = &scene->meshes[i];
        if (mesh->triangle_count > 0)
            ok = add_part(writer, mesh, object_name(scene, mesh, counts), totals);
    }
    free(counts);
    if (!ok || !skin_parts(writer))
        return report_no_memory(writer->report);
    if (totals[POSITIONS] >= UINT32_MAX)
        return report_error(writer->report, IN_FILE(scene->path),
                            "the scene has more vertices than an OBJ can number");
    return writer->parts.count > 0 ||
           report_error(writer->report, IN_FILE(scene->path), "there are no faces to write as OBJ");
}

/* ---- Rows ----------------------------------------------------------------------------------- */

static char *put_float(char *out, float value)
{
    *out = ' ';
    return number_print_float(out + 1, value);
}

/* Subtracting from zero, unlike negating, does not turn 0 into -0. */
static char *put_vector(char *out, xm_vec3 value, bool as_is)
{
    return put_float(put_float(put_float(out, value.x), value.y), as_is ? value.z : 0 - value.z);
}

static char *put_position(char *out, block *into, const part *object, size_t vertex, bool as_is)
{
    xm_vec3 position = object->skinned ? object->skinned[vertex] : object->mesh->positions[vertex];
    if (object->world)
        position = vector_rounded(matrix_point(object->world, vector_of(position)));
    if (!isfinite(position.x) || !isfinite(position.y) || !isfinite(position.z)) {
        into->overflowed = true;
        return out;
    }
    *out++ = 'v';
    out = put_vector(out, position, as_is);
    if (object->mesh->colors) {
        const xm_color color = object->mesh->colors[vertex];
        out = put_float(put_float(put_float(out, color.r), color.g), color.b);
    }
    return out;
}

static char *put_uv(char *out, xm_vec2 uv, bool as_is)
{
    *out++ = 'v';
    *out++ = 't';
    return put_float(put_float(out, uv.u), as_is ? uv.v : obj_flip_v(uv.v));
}

static char *put_normal(char *out, const part *object, size_t vertex, bool as_is)
{
    const xm_mesh *mesh = object->mesh;
    xm_vec3 normal =
        object->skinned ? object->skinned[mesh->vertex_count + vertex] : mesh->normals[vertex];
    if (object->world)
        normal = vector_rounded(matrix_normal(object->world, vector_of(normal)));
    *out++ = 'v';
    *out++ = 'n';
    return put_vector(out, normal, as_is);
}

static inline char *put_corner(char *out, const xm_mesh *mesh, uint32_t position, uint32_t uv,
                               uint32_t normal)
{
    *out++ = ' ';
    out = number_print_uint(out, position);
    if (mesh->uvs || mesh->normals)
        *out++ = '/';
    if (mesh->uvs)
        out = number_print_uint(out, uv);
    if (mesh->normals) {
        *out++ = '/';
        out = number_print_uint(out, normal);
    }
    return out;
}

static char *put_face(char *out, const part *object, size_t triangle, bool as_is)
{
    const xm_mesh *mesh = object->mesh;
    const uint32_t *first = object->first_index;
    /* The three lists usually run in step, and then one number's digits are worked out once. */
    const bool in_step = first[UVS] == first[POSITIONS] && first[NORMALS] == first[POSITIONS];
    *out++ = 'f';
    for (size_t corner = 0; corner < 3; corner++) {
        const uint32_t vertex = mesh->indices[3 * triangle + (as_is ? corner : 2 - corner)];
        const uint32_t position = first[POSITIONS] + vertex;
        out = in_step
                  ? put_corner(out, mesh, position, position, position)
                  : put_corner(out, mesh, position, first[UVS] + vertex, first[NORMALS] + vertex);
    }
    return out;
}

/* Some importers heed a face's normals only inside a smoothing group. */
static uint32_t smoothing_group(const xm_mesh *mesh, size_t triangle)
{
    if (mesh->normals)
        return 1;
    return mesh->smoothing_groups ? mesh->smoothing_groups[triangle] : 0;
}

static void add_face_state(buffer *text, const obj_writer *writer, const xm_mesh *mesh,
                           size_t triangle)
{
    const uint32_t material = mesh->materials[mesh->subsets[triangle]];
    if (triangle == 0 || material != mesh->materials[mesh->subsets[triangle - 1]]) {
        buffer_add_text(text, "usemtl ");
        buffer_add_text(text,
                        writer->materials.names.list.items[writer->materials.places[material]]);
        buffer_add_char(text, '\n');
    }
    const uint32_t group = smoothing_group(mesh, triangle);
    if (triangle > 0 && group == smoothing_group(mesh, triangle - 1))
        return;
    if (group == 0)
        buffer_add_text(text, "s off\n");
    else
        buffer_format(text, "s %lu\n", (unsigned long)group);
}

/* A mesh's own name goes on a `g` line, unless it only repeats its frame's. */
static void add_heading(buffer *text, const part *object)
{
    buffer_format(text, "\no %s\n", object->name);
    const char *own = object->mesh->name;
    const size_t length = strlen(object->name);
    if (!is_named(own) || (strncmp(own, object->name, length) == 0 &&
                           (own[length] == '\0' || strcmp(own + length, "_mesh") == 0)))
        return;
    buffer_add_text(text, "g ");
    obj_add_line_text(text, own);
    buffer_add_char(text, '\n');
}

static void add_row(block *into, const obj_writer *writer, const part *object, section kind,
                    size_t index)
{
    assert(kind < SECTION_COUNT);
    if (kind == HEADING) {
        add_heading(&into->text, object);
        return;
    }
    if (kind == FACES)
        add_face_state(&into->text, writer, object->mesh, index);
    char *const start = buffer_reserve(&into->text, ROW_ROOM);
    if (!start)
        return;
    char *out;
    if (kind == POSITIONS)
        out = put_position(start, into, object, index, writer->as_is);
    else if (kind == UVS)
        out = put_uv(start, object->mesh->uvs[index], writer->as_is);
    else if (kind == NORMALS)
        out = put_normal(start, object, index, writer->as_is);
    else
        out = put_face(start, object, index, writer->as_is);
    *out++ = '\n';
    into->text.size += (size_t)(out - start);
}

/* ---- Jobs ----------------------------------------------------------------------------------- */

static const part *part_with_row(const obj_writer *writer, size_t row)
{
    size_t low = 0, high = writer->parts.count - 1;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (writer->parts.items[middle].starts[SECTION_COUNT] <= row)
            low = middle + 1;
        else
            high = middle;
    }
    return &writer->parts.items[low];
}

static bool format_job(void *context, size_t job, unsigned worker)
{
    obj_writer *writer = context;
    block into = writer->blocks[worker]; /* a copy, as the workers' entries share cache lines */
    into.text.size = 0;
    size_t row = job * JOB_ROWS;
    const size_t end = MIN_OF(row + JOB_ROWS, writer->row_count);
    for (const part *object = part_with_row(writer, row); row < end; object++)
        for (section kind = HEADING; kind < SECTION_COUNT; kind++)
            for (; row < MIN_OF(end, object->starts[kind + 1]); row++)
                add_row(&into, writer, object, kind, row - object->starts[kind]);
    writer->blocks[worker] = into;
    return !into.text.failed && !into.overflowed;
}

static bool send(obj_writer *writer, const buffer *text)
{
    writer->stopped = !output_write(writer->out, text->bytes, text->size);
    return !writer->stopped;
}

static bool send_job(void *context, size_t job, unsigned worker)
{
    obj_writer *writer = context;
    if (worker == 0 && job > 0)
        report_progress(writer->report, "writing",
                        (double)(job * JOB_ROWS) / (double)writer->row_count);
    return send(writer, &writer->blocks[worker].text);
}

static bool write_rows(obj_writer *writer, const char *library, unsigned threads)
{
    buffer *head = &writer->blocks[0].text;
    buffer_add_text(head, XM_OBJ_MARK "\n");
    if (library) {
        buffer_add_text(head, "mtllib ");
        if (!obj_add_line_text(head, library))
            report_warning(writer->report, "changed-string", IN_FILE(writer->out->path),
                           "an OBJ cannot name the MTL '%s'; choose another output name", library);
        buffer_add_char(head, '\n');
    }
    const size_t jobs = (writer->row_count + JOB_ROWS - 1) / JOB_ROWS;
    if (!head->failed && send(writer, head) &&
        parallel_ordered(threads, jobs, format_job, send_job, writer))
        return true;

    for (size_t i = 0; i < COUNT_OF(writer->blocks); i++)
        if (writer->blocks[i].overflowed)
            return report_error(writer->report, IN_FILE(writer->scene->path),
                                "a frame's transform takes a vertex beyond the range of floats");
    return !writer->stopped && report_no_memory(writer->report);
}

bool obj_write(const xm_scene *scene, const char *library, output *out,
               const xm_save_options *options, xm_report *report)
{
    obj_writer writer = {.scene = scene, .as_is = options->as_is, .out = out, .report = report};
    bool ok = plan(&writer);
    if (ok) {
        obj_report_losses(scene, report);
        report_lost_precision(&writer);
        obj_names_report(&writer.objects, scene, report);
        obj_names_report(&writer.materials.names, scene, report);
        ok = write_rows(&writer, library, options->threads);
    }
    for (size_t i = 0; i < COUNT_OF(writer.blocks); i++)
        buffer_free(&writer.blocks[i].text);
    for (size_t i = 0; i < writer.parts.count; i++)
        free(writer.parts.items[i].skinned);
    free(writer.parts.items);
    obj_names_free(&writer.objects);
    obj_materials_free(&writer.materials);
    free(writer.worlds);
    return ok;
}
