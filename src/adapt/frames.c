/* Frame trees that an engine would misplace, or that are too deep or too full for it. */
#include "adapt/adapter.h"
#include "base/array.h"
#include "engines/limits.h"
#include "formats/format.h"
#include "scene/matrix.h"
#include "xmesh.h"

#include <string.h>

static bool bake_matrices(const adapter *work)
{
    bool *lost = engine_loses_matrices(work->target, work->scene);
    if (!lost)
        return report_no_memory(work->report);
    const bool any = memchr(lost, true, work->scene->frame_count) != NULL;
    free(lost);
    if (!any)
        return true;
    report_note(work->report, adapter_place(work),
                "baked the frames into the meshes, which %s would draw out of place",
                work->target->title);
    return xm_drop(work->scene, XM_KIND_FRAME, NULL, work->report);
}

static bool frame_loose_meshes(const adapter *work)
{
    xm_scene *scene = work->scene;
    const uint32_t holder = (uint32_t)scene->frame_count;
    for (size_t i = 0; i < scene->mesh_count; i++) {
        if (!engine_drops_mesh(work->target, scene, &scene->meshes[i]))
            continue;
        if (scene->frame_count == holder) {
            xm_frame *frames = realloc(scene->frames, (holder + 1) * sizeof *frames);
            if (!frames)
                return report_no_memory(work->report);
            frames[scene->frame_count++] = (xm_frame){.parent = XM_NONE, .matrix = MATRIX_IDENTITY};
            scene->frames = frames;
        }
        scene->meshes[i].frame = holder;
    }
    if (scene->frame_count > holder)
        report_note(work->report, adapter_place(work),
                    "added a frame for the meshes that had none, which %s would drop",
                    work->target->title);
    return true;
}

/* ---- Depth ---------------------------------------------------------------------------------- */

static bool *find_animated(const xm_scene *scene)
{
    bool *animated = array_zeroed(scene->frame_count, sizeof *animated);
    for (size_t a = 0; animated && a < scene->animation_count; a++)
        for (size_t t = 0; t < scene->animations[a].track_count; t++)
            if (scene->animations[a].tracks[t].frame != XM_NONE)
                animated[scene->animations[a].tracks[t].frame] = true;
    return animated;
}

/* Each frame deeper than `most` becomes its parent's sibling, where neither has keys. It keeps its
 * name and its place in the world. Returns the depth that is left. */
static uint32_t hoist(xm_scene *scene, const bool *animated, uint32_t *depths, uint32_t most)
{
    uint32_t deepest = 0;
    for (size_t i = 0; i < scene->frame_count; i++) {
        xm_frame *frame = &scene->frames[i];
        const uint32_t parent = frame->parent;
        depths[i] = parent == XM_NONE ? 1 : depths[parent] + 1;
        if (depths[i] > most && !animated[i] && !animated[parent]) {
            frame->matrix = matrix_multiply(&frame->matrix, &scene->frames[parent].matrix);
            frame->parent = scene->frames[parent].parent;
            depths[i]--;
        }
        deepest = MAX_OF(deepest, depths[i]);
    }
    return deepest;
}

static bool limit_depth(const adapter *work)
{
    xm_scene *scene = work->scene;
    const uint32_t most = work->target->depth;
    if (most == 0 || scene->frame_count <= most)
        return true;
    bool *animated = find_animated(scene);
    uint32_t *depths = animated ? array_new(scene->frame_count, sizeof *depths) : NULL;
    if (!depths) {
        free(animated);
        return report_no_memory(work->report);
    }
    if (hoist(scene, animated, depths, UINT32_MAX) > most) {
        /* Below an animated frame the room runs out, and then the frames above must make some. */
        if (hoist(scene, animated, depths, most) <= most ||
            hoist(scene, animated, depths, 1) <= most)
            report_note(work->report, adapter_place(work),
                        "moved frames up the tree, as %s takes only %lu within each other",
                        work->target->title, (unsigned long)most);
        else
            report_warning(work->report, "engine-limit", adapter_place(work),
                           "%s takes only %lu frames within each other, and these are animated, so "
                           "they cannot be moved up; --pose makes a static model",
                           work->target->title, (unsigned long)most);
    }
    free(animated);
    free(depths);
    return true;
}

/* ---- Wine's counts of objects --------------------------------------------------------------- */

typedef struct crowd {
    size_t children, objects;
} crowd;

static size_t objects_of_mesh(const xm_mesh *mesh)
{
    const size_t lists = (size_t)(mesh->normals != NULL) + (size_t)(mesh->uvs != NULL) +
                         (size_t)(mesh->colors != NULL) + (size_t)(mesh->originals != NULL) +
                         (size_t)(mesh->bone_count > 0) + MIN_OF(mesh->stream_count, 2);
    return 2 + lists + mesh->material_count + mesh->bone_count + mesh->objects.count;
}

/* The last of the crowds is the top level's. */
static bool is_crowded(const xm_scene *scene, crowd *crowds)
{
    const size_t top = scene->frame_count;
    for (size_t i = 0; i < scene->mesh_count; i++) {
        crowd *holder = &crowds[MIN_OF(scene->meshes[i].frame, top)];
        holder->children++;
        holder->objects += objects_of_mesh(&scene->meshes[i]);
    }
    for (size_t i = scene->frame_count; i-- > 0;) {
        const size_t own = 1 + scene->frames[i].objects.count; /* with its matrix */
        const size_t objects = 1 + own + crowds[i].objects;
        if (own + crowds[i].children > WINE_CHILDREN || objects > WINE_OBJECTS)
            return true;
        crowd *holder = &crowds[MIN_OF(scene->frames[i].parent, top)];
        holder->children++;
        holder->objects += objects;
    }
    return crowds[top].children + scene->objects.count > WINE_TOP_OBJECTS;
}

static bool thin_out_for_wine(const adapter *work)
{
    xm_scene *scene = work->scene;
    /* The writer shares out a static scene by itself, unless its tree came from a .X file. */
    if (!format_of(scene->format)->native && scene->animation_count == 0)
        return true;
    crowd *crowds = array_zeroed(scene->frame_count + 1, sizeof *crowds);
    if (!crowds)
        return report_no_memory(work->report);
    const bool crowded = is_crowded(scene, crowds);
    free(crowds);
    if (!crowded)
        return true;
    if (scene_has_skin(scene) || scene->animation_count > 0) {
        report_warning(work->report, "engine-limit", adapter_place(work),
                       "%s has no room for so many objects, and a rig needs its frames; --pose "
                       "makes a static model",
                       work->target->title);
        return true;
    }
    report_note(work->report, adapter_place(work),
                "merged the meshes, as %s has no room for so many objects", work->target->title);
    return xm_drop(scene, XM_KIND_FRAME, NULL, work->report) && xm_merge(scene, work->report) &&
           xm_split(scene, NULL, work->report);
}

bool adapt_frames(const adapter *work)
{
    if (!bake_matrices(work) || !frame_loose_meshes(work) || !limit_depth(work))
        return false;
    return work->target->parser != XM_LOADER_WINE || thin_out_for_wine(work);
}
