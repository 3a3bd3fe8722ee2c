/* Skins and animations: bad weights, names that match no frame, and keys out of order. */
#include "base/array.h"
#include "check/checker.h"

#include <math.h>

typedef struct skin_faults {
    findings unmatched, negative, unbalanced, unweighted;
} skin_faults;

typedef struct vertex_weight {
    float sum;
    bool drawn;
} vertex_weight;

static void add_bone(skin_faults *faults, const xm_bone *bone, vertex_weight *weights)
{
    size_t negative = 0;
    for (size_t i = 0; i < bone->weight_count; i++) {
        weights[bone->vertices[i]].sum += bone->weights[i];
        negative += bone->weights[i] < 0;
    }
    if (negative > 0)
        findings_add(&faults->negative, bone->name, bone->location, negative);
    if (bone->frame == XM_NONE)
        findings_add(&faults->unmatched, bone->name, bone->location, 0);
}

static bool check_skin(skin_faults *faults, const xm_mesh *mesh)
{
    const float tolerance = 0.02F; /* four weights, each rounded to two decimals */
    vertex_weight *weights = array_zeroed(mesh->vertex_count, sizeof *weights);
    if (!weights)
        return false;
    for (size_t i = 0; i < mesh->bone_count; i++)
        add_bone(faults, &mesh->bones[i], weights);
    for (size_t i = 0; i < 3 * mesh->triangle_count; i++)
        weights[mesh->indices[i]].drawn = true;
    size_t unweighted = 0, unbalanced = 0;
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        if (weights[i].drawn && weights[i].sum == 0)
            unweighted++;
        else if (weights[i].drawn && fabsf(weights[i].sum - 1) > tolerance)
            unbalanced++;
    }
    free(weights);
    if (unweighted > 0)
        findings_add(&faults->unweighted, mesh->name, mesh->location, unweighted);
    if (unbalanced > 0)
        findings_add(&faults->unbalanced, mesh->name, mesh->location, unbalanced);
    return true;
}

static const char *vertices_word(size_t count)
{
    return count == 1 ? "vertex" : "vertices";
}

static void report_skins(const checker *run, const skin_faults *faults)
{
    check_warning(run, &faults->unmatched, "missing-frame", "bone",
                  "no frame has this name, so nothing moves its vertices; export the skeleton with "
                  "the mesh");
    if (check_warning(run, &faults->negative, "bad-weights", "bone",
                      "%zu negative weight%s; --fix-weights makes them 0", faults->negative.amount,
                      text_plural(faults->negative.amount)))
        check_advise(run, ADVISE_FIX_WEIGHTS);
    const size_t unbalanced = faults->unbalanced.amount, unweighted = faults->unweighted.amount;
    if (check_warning(run, &faults->unbalanced, "bad-weights", "mesh",
                      "the bone weights of %zu %s do not sum to 1, which distorts the skin; "
                      "--fix-weights fixes them",
                      unbalanced, vertices_word(unbalanced)))
        check_advise(run, ADVISE_FIX_WEIGHTS);
    if (unweighted > 0)
        check_warning(run, &faults->unweighted, "bad-weights", "mesh",
                      "%zu %s with no bone weight will stay behind or fall to the origin; %s",
                      unweighted, vertices_word(unweighted),
                      run->loader ? check_remedy(run) : "weight them and export again");
}

bool check_skins(const checker *run)
{
    const xm_scene *scene = run->scene;
    skin_faults faults = {0};
    for (size_t i = 0; i < scene->mesh_count; i++) {
        const xm_mesh *mesh = &scene->meshes[i];
        if (mesh->bone_count > 0 && !mesh->instance && !check_skin(&faults, mesh))
            return false;
    }
    report_skins(run, &faults);
    return true;
}

/* Exporters write the times before zero as they wrap around, so times compare as signed. */
static bool runs_backward(const xm_track *track)
{
    for (size_t i = 0; i < track->channel_count; i++) {
        const xm_channel *channel = &track->channels[i];
        for (size_t key = 1; key < channel->key_count; key++)
            if (channel->times[key] - channel->times[key - 1] > INT32_MAX)
                return true;
    }
    return false;
}

void check_animations(const checker *run)
{
    const xm_scene *scene = run->scene;
    findings unmatched = {0}, aimless = {0}, backward = {0};
    for (size_t i = 0; i < scene->animation_count; i++) {
        for (size_t j = 0; j < scene->animations[i].track_count; j++) {
            const xm_track *track = &scene->animations[i].tracks[j];
            if (track->frame == XM_NONE && track->frame_name)
                findings_add(&unmatched, track->frame_name, track->location, 0);
            else if (track->frame == XM_NONE)
                findings_add(&aimless, track->name, track->location, 0);
            if (runs_backward(track))
                findings_add(&backward, track->frame_name, track->location, 0);
        }
    }
    if (check_warning(run, &unmatched, "missing-frame", "animated frame",
                      "no frame has this name; xmesh convert adds an empty one"))
        run->advice->convert = true;
    check_warning(run, &aimless, "missing-frame", "animation",
                  "it refers to no frame, so it moves nothing; export it again");
    check_warning(run, &backward, "key-order", "animated frame",
                  "its keys are not in order of time; export it again");
}
