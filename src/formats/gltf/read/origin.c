/* Models that their nodes put far from the origin, as survey and map data do. The JSON holds those
 * translations with more digits than a frame's floats. */
#include "formats/gltf/read/accessor.h"
#include "scene/matrix.h"
#include "scene/precision.h"

/* Nearer than this many metres, a float keeps a translation to a twentieth of a millimetre. */
enum { FAR = 1024 };

/* A frame's world matrix, unrounded. */
typedef struct space {
    vector axes[3], origin;
    bool holds_rigid_mesh, holds_skinned_mesh, is_bone, has_child;
    bool is_moved; /* by centring, itself or through a parent */
} space;

static vector combine(const vector axes[static 3], vector v)
{
    return vector_add(vector_add(vector_scale(axes[0], v.x), vector_scale(axes[1], v.y)),
                      vector_scale(axes[2], v.z));
}

static double volume_of(const space *frame)
{
    return vector_dot(frame->axes[0], vector_cross(frame->axes[1], frame->axes[2]));
}

/* A world direction in the frame's own space, by Cramer's rule. */
static vector local_direction(const space *frame, vector v)
{
    const vector *a = frame->axes;
    const vector scaled = {vector_dot(v, vector_cross(a[1], a[2])),
                           vector_dot(v, vector_cross(a[2], a[0])),
                           vector_dot(v, vector_cross(a[0], a[1]))};
    return vector_scale(scaled, 1 / volume_of(frame));
}

static space *parent_of(const xm_scene *scene, space *spaces, size_t frame)
{
    const uint32_t parent = scene->frames[frame].parent;
    return &spaces[parent == XM_NONE ? scene->frame_count : parent];
}

/* The last space is the world's own. */
static void fill_spaces(const gltf_reader *reader, space *spaces)
{
    const xm_scene *scene = reader->scene;
    spaces[scene->frame_count] = (space){.axes = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    for (size_t i = 0; i < scene->frame_count; i++) {
        const placement *rest = &reader->frames.items[i].rest;
        space *parent = parent_of(scene, spaces, i);
        vector turned[3];
        quaternion_to_matrix(rest->rotation, turned);
        for (size_t row = 0; row < 3; row++)
            spaces[i].axes[row] = combine(parent->axes, combine(turned, rest->stretch[row]));
        spaces[i].origin = vector_add(parent->origin, combine(parent->axes, rest->translation));
        parent->has_child = true;
    }
}

static precision_survey survey_meshes(const xm_scene *scene, space *spaces)
{
    precision_survey survey = {0};
    for (size_t m = 0; m < scene->mesh_count; m++) {
        const xm_mesh *mesh = &scene->meshes[m];
        space *frame = &spaces[mesh->frame];
        frame->holds_rigid_mesh |= mesh->bone_count == 0;
        frame->holds_skinned_mesh |= mesh->bone_count > 0;
        for (size_t i = 0; mesh->bone_count == 0 && i < mesh->vertex_count; i++)
            precision_add(&survey, vector_add(frame->origin,
                                              combine(frame->axes, vector_of(mesh->positions[i]))));
        for (size_t b = 0; b < mesh->bone_count; b++) {
            const xm_bone *bone = &mesh->bones[b];
            space *joint = &spaces[bone->frame];
            joint->is_bone = true;
            for (size_t i = 0; i < bone->weight_count; i++) {
                const vector bound =
                    matrix_point(&bone->offset, vector_of(mesh->positions[bone->vertices[i]]));
                precision_add(&survey, vector_add(joint->origin, combine(joint->axes, bound)));
            }
        }
    }
    return survey;
}

/* A frame near the origin that only groups or turns others stays, and its children move instead.
 * Otherwise it would hold one huge translation and they the opposite, both rounded. */
static bool must_move(const space *frame, vector offset)
{
    const bool is_far =
        vector_length(vector_sub(frame->origin, offset)) < vector_length(frame->origin);
    const bool is_marker = !frame->has_child && !frame->holds_skinned_mesh;
    return is_far || is_marker || frame->holds_rigid_mesh || frame->is_bone ||
           !isnormal(volume_of(frame));
}

static void center(gltf_reader *reader, space *spaces, vector offset)
{
    xm_scene *scene = reader->scene;
    for (size_t i = 0; i < scene->frame_count; i++) {
        const space *parent = parent_of(scene, spaces, i);
        spaces[i].is_moved = parent->is_moved || must_move(&spaces[i], offset);
        if (parent->is_moved || !spaces[i].is_moved)
            continue;
        gltf_frame *frame = &reader->frames.items[i];
        frame->shift = local_direction(parent, offset);
        frame->rest.translation = vector_sub(frame->rest.translation, frame->shift);
        scene->frames[i].matrix = placement_compose(&frame->rest);
        gltf_make_finite(reader, scene->frames[i].matrix.m, 16);
    }
    scene->origin[0] = offset.x;
    scene->origin[1] = offset.y;
    scene->origin[2] = offset.z;
}

bool gltf_settle_origin(gltf_reader *reader)
{
    bool any_far = false;
    for (size_t i = 0; i < reader->frames.count; i++)
        any_far |= vector_length(reader->frames.items[i].rest.translation) > FAR;
    if (!any_far)
        return true;
    space *spaces = array_zeroed(reader->scene->frame_count + 1, sizeof *spaces);
    if (!spaces)
        return gltf_allocated(reader->file, false);
    fill_spaces(reader, spaces);
    const precision_survey survey = survey_meshes(reader->scene, spaces);
    if (precision_is_lost(&survey) && reader->options->center)
        center(reader, spaces, precision_offset(&survey));
    else if (precision_is_lost(&survey))
        precision_warn(&survey, IN_FILE(reader->file->in->name), reader->file->report);
    free(spaces);
    return true;
}
