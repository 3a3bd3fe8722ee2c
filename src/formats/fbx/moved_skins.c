/* Maya skins a mesh where it was bound, and then moves the result as the mesh has moved since. In
 * .X only the bones count. So such a mesh gets a copy of its skeleton, with the same keys, inside
 * its own frame and under one more frame that undoes the binding. */
#include "formats/fbx/moved_skins.h"

#include "formats/fbx/frames.h"
#include "scene/matrix.h"

enum { MAX_COPIED = 1 << 24 }; /* frames and keys, for all meshes together */

/* A change counts if it is more than this share of a value, or of the smallest size. */
#define MOTION_NOISE 1e-3
#define SMALLEST_SIZE 0.01

typedef struct frame_state {
    bool animated;
    uint32_t depth;
    const xm_mesh *skinned; /* the last mesh to have this frame in its skeleton */
    uint32_t copy;          /* in that mesh's own skeleton */
} frame_state;

typedef struct follower {
    fbx_reader *reader;
    frame_state *frames;
    size_t frame_count; /* before any was copied */
    size_t cost, spent; /* the most frames and keys that one copy takes, and all so far */
    tally followed, stayed;
} follower;

/* ---- Which meshes have moved ---------------------------------------------------------------- */

static bool is_from_maya(const fbx_document *document)
{
    const fbx_record *header = fbx_child(document->records.items, "FBXHeaderExtension");
    const fbx_record *properties = fbx_child(fbx_child(header, "SceneInfo"), "Properties70");
    const fbx_record *program = fbx_find_property(properties, "Original|ApplicationName");
    return fbx_text_is(fbx_string(program, FBX_PROPERTY_VALUE), "Maya");
}

static bool matrices_differ(xm_matrix a, xm_matrix b)
{
    for (size_t row = 0; row < 16; row += 4) {
        const vector first = {a.m[row], a.m[row + 1], a.m[row + 2]};
        const vector second = {b.m[row], b.m[row + 1], b.m[row + 2]};
        if (vector_length(vector_sub(first, second)) >
            MOTION_NOISE * fmax(vector_length(first), SMALLEST_SIZE))
            return true;
    }
    return false;
}

static bool keys_vary(const xm_channel *keys)
{
    const size_t width = xm_key_floats(keys->type);
    for (size_t i = width; i < keys->key_count * width; i++)
        if (fabsf(keys->values[i] - keys->values[i % width]) > MOTION_NOISE * SMALLEST_SIZE)
            return true;
    return false;
}

static void survey_animation(follower *job, const xm_animation *animation, const xm_matrix *rest,
                             xm_matrix *start)
{
    xm_pose(job->reader->scene, animation, 0, start);
    for (size_t t = 0; t < animation->track_count; t++) {
        const xm_track *track = &animation->tracks[t];
        bool moves = matrices_differ(rest[track->frame], start[track->frame]);
        for (size_t c = 0; c < track->channel_count; c++) {
            moves = moves || keys_vary(&track->channels[c]);
            job->cost += track->channels[c].key_count;
        }
        job->frames[track->frame].animated |= moves;
    }
}

static bool survey_frames(follower *job, const xm_matrix *rest)
{
    const xm_scene *scene = job->reader->scene;
    xm_matrix *start = array_new(scene->frame_count, sizeof *start);
    if (!start)
        return false;
    for (size_t i = 0; i < scene->frame_count; i++)
        if (scene->frames[i].parent != XM_NONE)
            job->frames[i].depth = job->frames[scene->frames[i].parent].depth + 1;
    for (size_t i = 0; i < scene->animation_count; i++)
        survey_animation(job, &scene->animations[i], rest, start);
    free(start);
    return true;
}

/* Where the mesh's frame was in the world when it was bound. False unless all clusters agree. */
static bool find_binding(const fbx_builder *builder, xm_matrix *binding)
{
    const fbx_reader *reader = builder->reader;
    const affine into_file = affine_invert(fbx_into_space(reader, builder->node->content_frame));
    const affine into_scene = fbx_into_space(reader, XM_NONE);
    for (size_t i = 0; i < builder->geometry->clusters.count; i++) {
        const fbx_cluster *cluster = &builder->geometry->clusters.items[i];
        if (cluster->transform->count < 16 || cluster->link->count < 16)
            return false;
        const affine world = affine_multiply(affine_of_matrix(cluster->transform->doubles),
                                             affine_of_matrix(cluster->link->doubles));
        const xm_matrix stated =
            affine_rounded(affine_multiply(affine_multiply(into_file, world), into_scene));
        if (i == 0)
            *binding = stated;
        else if (matrices_differ(*binding, stated))
            return false;
    }
    return builder->geometry->clusters.count > 0;
}

/* Marks the bones and all frames above them, and returns the depth of the deepest. The bone that
 * holds the vertices with no weight is the mesh's own frame, and no part of the skeleton. */
static uint32_t mark_skeleton(const follower *job, const xm_mesh *mesh)
{
    const xm_frame *frames = job->reader->scene->frames;
    uint32_t depth = 0;
    for (size_t i = 0; i < mesh->bone_count; i++) {
        uint32_t frame = mesh->bones[i].frame;
        if (frame == mesh->frame)
            continue;
        depth = MAX_OF(depth, job->frames[frame].depth);
        for (; frame != XM_NONE && job->frames[frame].skinned != mesh; frame = frames[frame].parent)
            job->frames[frame].skinned = mesh;
    }
    return depth;
}

/* ---- Copying a skeleton --------------------------------------------------------------------- */

/* There must be room for it. Takes over the name, which is NULL if memory ran out. */
static bool add_frame(xm_scene *scene, xm_frame frame)
{
    scene->frames[scene->frame_count++] = frame;
    return frame.name != NULL;
}

static bool copy_frames(const follower *job, const xm_mesh *mesh, xm_matrix unbinding)
{
    xm_scene *scene = job->reader->scene;
    xm_frame *frames =
        realloc(scene->frames, (scene->frame_count + job->frame_count + 1) * sizeof *frames);
    if (!frames)
        return false;
    scene->frames = frames;
    const char *owner = frames[mesh->frame].name;
    const uint32_t top = (uint32_t)scene->frame_count;
    bool ok = add_frame(scene, (xm_frame){.name = text_format("%s_skeleton", owner),
                                          .parent = mesh->frame,
                                          .matrix = unbinding,
                                          .location = mesh->location});
    for (size_t i = 0; ok && i < job->frame_count; i++) {
        if (job->frames[i].skinned != mesh)
            continue;
        const uint32_t parent = frames[i].parent;
        job->frames[i].copy = (uint32_t)scene->frame_count;
        ok = add_frame(scene,
                       (xm_frame){.name = text_format("%s_%s", owner, frames[i].name),
                                  .parent = parent == XM_NONE ? top : job->frames[parent].copy,
                                  .matrix = frames[i].matrix,
                                  .location = frames[i].location});
    }
    return ok;
}

/* After a failure the copy is half built, and can be cleared. */
static bool copy_track(xm_track *copy, const xm_track *track, uint32_t frame)
{
    *copy = (xm_track){.frame = frame,
                       .channels = array_new(track->channel_count, sizeof *copy->channels),
                       .location = track->location};
    for (size_t i = 0; copy->channels && i < track->channel_count; i++) {
        const xm_channel *keys = &track->channels[i];
        const size_t key_size = xm_key_floats(keys->type) * sizeof *keys->values;
        copy->channels[copy->channel_count++] =
            (xm_channel){.type = keys->type,
                         .times = array_copy(keys->times, keys->key_count, sizeof *keys->times),
                         .values = array_copy(keys->values, keys->key_count, key_size),
                         .key_count = keys->key_count};
        if (!copy->channels[i].times || !copy->channels[i].values)
            return false;
    }
    return copy->channels != NULL;
}

static bool copy_tracks(const follower *job, const xm_mesh *mesh, xm_animation *animation)
{
    size_t capacity = animation->track_count;
    for (size_t i = 0, count = animation->track_count; i < count; i++) {
        const uint32_t frame = animation->tracks[i].frame;
        if (frame >= job->frame_count || job->frames[frame].skinned != mesh)
            continue;
        const size_t added = animation->track_count;
        if (added == capacity)
            animation->tracks =
                array_grow(animation->tracks, &capacity, added + 1, sizeof *animation->tracks);
        if (added == capacity)
            return false;
        animation->track_count++;
        if (!copy_track(&animation->tracks[added], &animation->tracks[i], job->frames[frame].copy))
            return false;
    }
    return true;
}

static bool copy_skeleton(const follower *job, xm_mesh *mesh, xm_matrix unbinding)
{
    xm_scene *scene = job->reader->scene;
    bool ok = copy_frames(job, mesh, unbinding);
    for (size_t i = 0; ok && i < scene->animation_count; i++)
        ok = copy_tracks(job, mesh, &scene->animations[i]);
    for (size_t i = 0; ok && i < mesh->bone_count; i++)
        if (mesh->bones[i].frame != mesh->frame)
            mesh->bones[i].frame = job->frames[mesh->bones[i].frame].copy;
    return ok;
}

/* ---- All meshes ----------------------------------------------------------------------------- */

/* Where one group moves both the mesh and its bones, riggers switch off the mesh's
 * inheritsTransform, and FBX does not record that. Such a mesh is left to its bones. */
static bool follow(follower *job, const fbx_builder *builder, xm_mesh *mesh, const xm_matrix *rest)
{
    xm_matrix binding = MATRIX_IDENTITY, unbinding;
    if (mesh->bone_count == 0 || !find_binding(builder, &binding))
        return true;
    const uint32_t depth = mark_skeleton(job, mesh) + job->frames[mesh->frame].depth + 2;
    const xm_frame *frames = job->reader->scene->frames;
    bool moved = matrices_differ(rest[mesh->frame], binding), moves_with_bones = false;
    for (uint32_t frame = mesh->frame; frame != XM_NONE; frame = frames[frame].parent) {
        const frame_state *state = &job->frames[frame];
        if (state->skinned != mesh)
            moved |= state->animated;
        else
            moves_with_bones |=
                state->animated || matrices_differ(frames[frame].matrix, MATRIX_IDENTITY);
    }
    if (!moved)
        return true;
    if (moves_with_bones || depth >= 2 * FBX_MAX_NODE_DEPTH ||
        job->spent + job->cost > MAX_COPIED || !matrix_invert(&binding, &unbinding)) {
        tally_add(&job->stayed, mesh->location);
        return true;
    }
    job->spent += job->cost;
    tally_add(&job->followed, mesh->location);
    return copy_skeleton(job, mesh, unbinding);
}

static void report_moved(const follower *job)
{
    const fbx_reader *reader = job->reader;
    if (job->followed.count > 0)
        report_note(reader->report, AT(reader->document.name, job->followed.first),
                    "a mesh was moved or instanced after binding, so it has a copy of its "
                    "skeleton; clips from other files will not move that copy");
    if (job->stayed.count > 0)
        report_loss(reader->report, XM_NOTE, NULL, AT(reader->document.name, job->stayed.first),
                    "a mesh was moved after binding, and follows only its bones; Maya may show it "
                    "elsewhere");
}

bool fbx_follow_moved_skins(fbx_reader *reader, const fbx_meshes *meshes)
{
    xm_scene *scene = reader->scene;
    if (reader->objects.kind_counts[FBX_SKIN] == 0 || !is_from_maya(&reader->document))
        return true;
    follower job = {.reader = reader,
                    .frames = array_zeroed(scene->frame_count, sizeof *job.frames),
                    .frame_count = scene->frame_count,
                    .cost = scene->frame_count};
    xm_matrix *rest = matrices_at_rest(scene);
    bool ok = job.frames && rest && survey_frames(&job, rest);
    for (size_t i = 0; ok && i < meshes->builders.count; i++) {
        const fbx_builder *builder = &meshes->builders.items[i];
        if (builder->made)
            ok = follow(&job, builder, builder->made, rest);
    }
    free(rest);
    free(job.frames);
    if (ok)
        report_moved(&job);
    return ok || report_no_memory(reader->report);
}
