/* The sizes of meshes and skins, and the materials that an engine needs told apart. */
#include "adapt/adapter.h"
#include "base/array.h"
#include "formats/format.h"
#include "scene/scene.h"
#include "scene/unique_names.h"

typedef struct copier {
    xm_scene *scene;
    size_t capacity; /* of the scene's materials */
    unique_names names;
} copier;

static bool copier_start(copier *copies, xm_scene *scene)
{
    *copies = (copier){.scene = scene, .capacity = scene->material_count};
    for (size_t i = 0; i < scene->material_count; i++) {
        const char *name = scene->materials[i].name;
        if (name && !unique_names_reserve(&copies->names, name))
            return false;
    }
    return true;
}

/* Returns the copy, which has a name of its own, or XM_NONE when memory runs out. */
static uint32_t copy_material(copier *copies, uint32_t original)
{
    xm_scene *scene = copies->scene;
    scene->materials = array_grow(scene->materials, &copies->capacity, scene->material_count + 1,
                                  sizeof *scene->materials);
    if (copies->capacity <= scene->material_count)
        return XM_NONE;
    xm_material *copy = &scene->materials[scene->material_count];
    if (!material_copy(copy, &scene->materials[original]))
        return XM_NONE;
    const uint32_t index = (uint32_t)scene->material_count++;
    copy->copy_suffix_length = 0;
    if (!copy->name)
        return index;
    free(copy->name);
    copy->name = unique_names_make(&copies->names, scene->materials[original].name);
    return copy->name ? index : XM_NONE;
}

/* ---- Blitz3D's surfaces --------------------------------------------------------------------- */

/* What is known of one of the scene's own materials. */
typedef struct surface {
    size_t vertices;          /* of its look's last surface, if it is the first with that look */
    uint32_t overflows;       /* the same: how often a surface has been filled */
    uint32_t copy, copied_at; /* its stand-in, and for which overflow that was made */
} surface;

/* Blitz3D joins materials that it cannot tell apart, and of a textured one it keeps only the alpha.
 * These steps are far too small to see, and an alpha above 1 is still opaque. */
static float distinct_alpha(float alpha, uint32_t overflows)
{
    const float step = 1.0F / 65536;
    if (alpha == 0 || alpha >= 1)
        return MAX_OF(alpha, 1) * (1 + (float)overflows * step);
    return alpha * (1 - (float)overflows * step);
}

static bool share_out_mesh(copier *copies, xm_mesh *mesh, const uint32_t *looks, surface *surfaces,
                           size_t most)
{
    size_t *counts = subset_vertex_counts(mesh);
    bool ok = counts != NULL;
    for (size_t i = 0; ok && i < mesh->material_count; i++) {
        surface *own = &surfaces[mesh->materials[i]],
                *shared = &surfaces[looks[mesh->materials[i]]];
        if (shared->vertices > 0 && shared->vertices + counts[i] > most) {
            shared->overflows++;
            shared->vertices = 0;
        }
        shared->vertices += counts[i];
        if (own->copied_at != shared->overflows) {
            own->copy = copy_material(copies, mesh->materials[i]);
            own->copied_at = shared->overflows;
            ok = own->copy != XM_NONE;
            if (ok) {
                xm_material *copy = &copies->scene->materials[own->copy];
                copy->diffuse.a = distinct_alpha(copy->diffuse.a, shared->overflows);
                copy->placeholder = false;
            }
        }
        if (ok && shared->overflows > 0)
            mesh->materials[i] = own->copy;
    }
    free(counts);
    return ok;
}

static bool share_out_surfaces(const adapter *work)
{
    xm_scene *scene = work->scene;
    const size_t before = scene->material_count, most = work->target->material_vertices;
    copier copies;
    bool ok = copier_start(&copies, scene);
    uint32_t *looks = material_surfaces(scene);
    surface *surfaces = array_zeroed(before, sizeof *surfaces);
    ok = ok && looks && surfaces;
    for (size_t i = 0; ok && i < scene->mesh_count; i++)
        ok = share_out_mesh(&copies, &scene->meshes[i], looks, surfaces, most);
    unique_names_free(&copies.names);
    free(looks);
    free(surfaces);
    if (!ok)
        return report_no_memory(work->report);
    const size_t added = scene->material_count - before;
    if (added > 0)
        report_note(
            work->report, adapter_place(work),
            "added %zu material%s with the same look, as %s takes only %zu vertices of each", added,
            text_plural(added), work->target->title, most);
    return true;
}

/* ---- Assimp's references -------------------------------------------------------------------- */

/* Assimp 5.2 can give a mesh the wrong one of the materials that it refers to, and one that no
 * other mesh has is written inside the mesh. */
static bool unshare_materials(const adapter *work)
{
    xm_scene *scene = work->scene;
    if (!format_of(scene->format)->native || scene->material_count < 2)
        return true;
    copier copies;
    bool ok = copier_start(&copies, scene);
    bool *taken = array_zeroed(scene->material_count, sizeof *taken);
    ok = ok && taken;
    for (size_t m = 0; ok && m < scene->mesh_count; m++) {
        xm_mesh *mesh = &scene->meshes[m];
        for (size_t i = 0; ok && i < mesh->material_count; i++) {
            const uint32_t material = mesh->materials[i];
            const uint32_t own = taken[material] ? copy_material(&copies, material) : material;
            taken[material] = true;
            ok = own != XM_NONE;
            if (ok)
                mesh->materials[i] = own;
        }
    }
    unique_names_free(&copies.names);
    free(taken);
    return ok || report_no_memory(work->report);
}

/* ---- The whole ------------------------------------------------------------------------------ */

static bool apply_limits(const adapter *work)
{
    const engine *target = work->target;
    const xm_split_options split = {.limit = target->mesh_vertices};
    if (target->weights && !xm_limit_weights(work->scene, target->weights, work->report))
        return false;
    if (target->bones && !xm_limit_bones(work->scene, target->bones, work->report))
        return false;
    return !split.limit || xm_split(work->scene, &split, work->report);
}

bool adapt_meshes(const adapter *work)
{
    const engine *target = work->target;
    size_t triangles = 0;
    for (size_t i = 0; i < work->scene->mesh_count; i++)
        triangles += work->scene->meshes[i].triangle_count;
    if (triangles == 0 && target->needs_mesh)
        report_warning(work->report, "engine-limit", adapter_place(work),
                       "%s refuses a file with no mesh, and this has none; --animations adds its "
                       "clips to a model",
                       target->title);
    if (!work->options->keep_limits && !apply_limits(work))
        return false;
    if (target->material_vertices)
        return share_out_surfaces(work);
    return target->parser != XM_LOADER_ASSIMP || unshare_materials(work);
}
