/* Names that are too long for an engine, and frames that it would confuse. */
#include "passes/edit/names.h"
#include "adapt/adapter.h"
#include "scene/unique_names.h"

#include <string.h>

typedef struct namer {
    xm_scene *scene;
    size_t most; /* bytes in a name */
    unique_names names;
    renamings changes;
    size_t repeated;
} namer;

typedef bool name_visitor(namer *state, char **name);

static bool visit_track(namer *state, xm_track *track, name_visitor *visit)
{
    for (size_t i = 0; i < track->channel_count; i++)
        if (!visit(state, &track->channels[i].name))
            return false;
    return visit(state, &track->name) && visit(state, &track->frame_name);
}

static bool visit_names(namer *state, name_visitor *visit)
{
    xm_scene *scene = state->scene;
    for (xm_kind kind = XM_KIND_MESH; kind <= XM_KIND_ANIMATION; kind++)
        for (size_t i = 0; i < part_count(scene, kind); i++)
            if (!visit(state, part_name(scene, kind, i)))
                return false;
    for (size_t a = 0; a < scene->animation_count; a++)
        for (size_t t = 0; t < scene->animations[a].track_count; t++)
            if (!visit_track(state, &scene->animations[a].tracks[t], visit))
                return false;
    return true;
}

static bool reserve(namer *state, char **name)
{
    return !*name || unique_names_reserve(&state->names, *name);
}

/* Equal names stay equal, so that what refers to them holds. */
static bool shorten(namer *state, char **name)
{
    if (!*name || strlen(*name) <= state->most)
        return true;
    if (!renamings_get(&state->changes, *name)) {
        size_t length = state->names.longest_stem;
        while (length > 1 && ((unsigned char)(*name)[length] & 0xC0) == 0x80)
            length--;
        char *stem = text_slice(*name, length);
        char *made = stem ? unique_names_make(&state->names, stem) : NULL;
        const bool ok = made && renamings_add(&state->changes, *name, made);
        free(stem);
        free(made);
        if (!ok)
            return false;
    }
    return text_assign(name, renamings_get(&state->changes, *name));
}

/* Which frames bones and tracks name, and so must be the only ones of their names. */
static bool mark_bound_names(const xm_scene *scene, name_map *bound)
{
    for (size_t m = 0; m < scene->mesh_count; m++) {
        const xm_mesh *mesh = &scene->meshes[m];
        for (size_t i = 0; i < mesh->bone_count; i++)
            if (mesh->bones[i].name && !name_map_set(bound, mesh->bones[i].name, 0))
                return false;
    }
    for (size_t a = 0; a < scene->animation_count; a++) {
        for (size_t t = 0; t < scene->animations[a].track_count; t++) {
            const char *name = scene->animations[a].tracks[t].frame_name;
            if (name && !name_map_set(bound, name, 0))
                return false;
        }
    }
    return true;
}

static bool tell_frames_apart(namer *state, bool all)
{
    xm_scene *scene = state->scene;
    name_map bound = {0}, seen = {0};
    bool ok = mark_bound_names(scene, &bound);
    for (size_t i = 0; ok && i < scene->frame_count; i++) {
        char **name = &scene->frames[i].name;
        if (!*name || !**name || (!all && name_map_get(&bound, *name) == XM_NONE))
            continue;
        if (name_map_get(&seen, *name) == XM_NONE) {
            ok = name_map_set(&seen, *name, 0);
            continue;
        }
        char *made = unique_names_make(&state->names, *name);
        ok = made && text_assign(name, made);
        free(made);
        state->repeated++;
    }
    name_map_free(&bound);
    name_map_free(&seen);
    return ok;
}

static bool fit_names(namer *state, const engine *target)
{
    if (!visit_names(state, reserve) || !tell_frames_apart(state, target->merges_frames))
        return false;
    if (state->most > 0 && !visit_names(state, shorten))
        return false;
    if (state->repeated + state->changes.names.count == 0)
        return true;
    return scene_rename_references(state->scene, &state->changes) && scene_bind_names(state->scene);
}

bool adapt_names(const adapter *work)
{
    enum { NUMBER_BYTES = 7 }; /* room for the suffix that tells two names apart */
    const engine *target = work->target;
    namer state = {.scene = work->scene, .most = target->name_bytes};
    if (state.most > 0)
        state.names.longest_stem = state.most - NUMBER_BYTES;
    const bool ok = fit_names(&state, target);
    const size_t shortened = state.changes.names.count;
    if (ok && shortened > 0)
        report_warning(work->report, "changed-name", adapter_place(work),
                       "shortened %zu name%s to the %zu bytes that %s takes; the first is '%s'",
                       shortened, text_plural(shortened), state.most, target->title,
                       state.changes.names.items[0]);
    if (ok && state.repeated > 0)
        report_note(work->report, adapter_place(work),
                    "numbered %zu frame%s that %s would take for another of the same name",
                    state.repeated, text_plural(state.repeated), target->title);
    unique_names_free(&state.names);
    renamings_free(&state.changes);
    return ok || report_no_memory(work->report);
}
