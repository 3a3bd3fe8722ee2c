/* Models whose frames, not their vertices, put them far from the origin, as CAD programs write
 * them. Rounding moves each such frame by another amount, and so tears the model apart. */
#include "formats/x/read/reader.h"
#include "scene/matrix.h"

#include <float.h>
#include <string.h>

/* Nearer than this, rounding moves a frame by less than a hundred thousandth. */
static const float far_enough = 256;

enum { TRANSLATION = 12 }; /* where it starts in a matrix */

static vector translation_of(const xm_matrix *matrix)
{
    const float *at = matrix->m + TRANSLATION;
    return (vector){at[0], at[1], at[2]};
}

bool x_read_frame_matrix(x_reader *reader, uint32_t frame)
{
    x_lexer again = reader->lexer;
    xm_matrix *matrix = &reader->scene->frames[frame].matrix;
    if (!x_read_matrix(reader, matrix))
        return false;
    if (!x_has_more_digits(&again) || vector_length(translation_of(matrix)) < far_enough)
        return true;
    for (size_t i = 0; i < TRANSLATION; i++)
        again.encoding->scan(&again);
    x_far_frame distant = {.frame = frame};
    distant.exact = x_take_point(&again, &reader->frames_exceed_floats);
    return LIST_PUSH(reader->far_frames, distant);
}

typedef struct placement {
    xm_scene *scene;
    xm_matrix *world;
    const x_far_frame **anchors; /* by frame: the topmost far one at or above it, or NULL */
} placement;

static void find_anchors(const placement *all, const x_reader *reader)
{
    const xm_frame *frames = all->scene->frames;
    for (size_t i = 0; i < reader->far_frames.count; i++) {
        const x_far_frame *distant = &reader->far_frames.items[i];
        /* A frame's later matrix may have replaced this one. */
        const vector kept = translation_of(&frames[distant->frame].matrix);
        if (vector_length(vector_sub(distant->exact, kept)) <= FLT_EPSILON * vector_length(kept))
            all->anchors[distant->frame] = distant;
    }
    for (size_t i = 0; i < all->scene->frame_count; i++)
        if (frames[i].parent != XM_NONE && all->anchors[frames[i].parent])
            all->anchors[i] = all->anchors[frames[i].parent];
}

static const x_far_frame *anchor_of(const placement *all, const xm_mesh *mesh)
{
    return mesh->frame == XM_NONE ? NULL : all->anchors[mesh->frame];
}

/* From the space that the anchor stands in to the scene's. */
static vector in_scene(const placement *all, const x_far_frame *anchor, vector direction)
{
    const uint32_t parent = all->scene->frames[anchor->frame].parent;
    return matrix_direction(matrix_of_frame(all->world, parent), direction);
}

static vector error_of(const placement *all, const x_far_frame *anchor)
{
    const vector kept = translation_of(&all->scene->frames[anchor->frame].matrix);
    return in_scene(all, anchor, vector_sub(anchor->exact, kept));
}

/* An error that all meshes share only moves the model, which matters just to the origin that
 * centring reports. A mesh with no anchor makes the model as large as it is distant. */
static bool is_spoilt(const placement *all, bool center, precision_survey *survey)
{
    const xm_mesh *meshes = all->scene->meshes, *end = meshes + all->scene->mesh_count;
    double error = 0;
    for (const xm_mesh *mesh = meshes; mesh < end; mesh++) {
        if (!anchor_of(all, mesh))
            return false;
        const vector shared = center ? (vector){0} : error_of(all, anchor_of(all, meshes));
        error = fmax(error, vector_length(vector_sub(error_of(all, anchor_of(all, mesh)), shared)));
    }
    if (error == 0)
        return false;
    for (const xm_mesh *mesh = meshes; mesh < end; mesh++)
        for (size_t i = 0; i < mesh->vertex_count; i++)
            precision_add(survey,
                          matrix_point(&all->world[mesh->frame], vector_of(mesh->positions[i])));
    survey->error = error;
    return precision_is_lost(survey);
}

static bool is_anchor(const placement *all, size_t frame)
{
    return all->anchors[frame] && all->anchors[frame]->frame == frame;
}

/* Moves the first mesh's anchor to its parent's origin and the others alike, if that is possible.
 */
static bool shift_anchors(const placement *all)
{
    xm_scene *scene = all->scene;
    const x_far_frame *first = anchor_of(all, scene->meshes);
    const vector moved = in_scene(all, first, first->exact);
    bool possible = scene->animation_count == 0;
    for (size_t i = 0; i < scene->mesh_count; i++)
        possible &= scene->meshes[i].bone_count == 0;
    for (size_t i = 0; i < scene->frame_count; i++)
        if (is_anchor(all, i))
            possible &=
                vector_length(vector_sub(in_scene(all, all->anchors[i], first->exact), moved)) == 0;
    if (!possible)
        return false;
    for (size_t i = 0; i < scene->frame_count; i++) {
        if (is_anchor(all, i)) {
            const xm_vec3 rest = vector_clamped(vector_sub(all->anchors[i]->exact, first->exact));
            memcpy(scene->frames[i].matrix.m + TRANSLATION, &rest, sizeof rest);
        }
    }
    memcpy(scene->origin, (double[]){moved.x, moved.y, moved.z}, sizeof scene->origin);
    return true;
}

bool x_settle_far_frames(x_reader *reader, x_distance *found)
{
    const bool center = reader->options->center;
    if (!reader->frames_exceed_floats || reader->scene->mesh_count == 0)
        return true;
    xm_scene *scene = reader->scene;
    const placement all = {scene, matrices_at_rest(scene),
                           array_zeroed(scene->frame_count, sizeof(const x_far_frame *))};
    const bool ok = all.world && all.anchors;
    if (ok) {
        find_anchors(&all, reader);
        found->survey = (precision_survey){0};
        found->is_far = is_spoilt(&all, center, &found->survey);
        found->centered = found->is_far && center && shift_anchors(&all);
    }
    free(all.world);
    free(all.anchors);
    return ok;
}
