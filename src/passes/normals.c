/* xm_normals: keeping, replacing or removing a scene's normals. */
#include "scene/normals.h"

#include "base/report.h"
#include "passes/axes.h"
#include "passes/edit.h"
#include "passes/opaque.h"
#include "passes/streams.h"
#include "scene/matrix.h"

#include <stdlib.h>

/* Where a file gives no normals and no smoothing groups, a box is still hard and a ball smooth. */
static const float default_crease = 60;

typedef struct normals_work {
    xm_normals_options options;
    const xm_matrix *world;
} normals_work;

static bool has_packed_normals(const xm_mesh *mesh)
{
    for (size_t i = 0; i < mesh->stream_count; i++)
        if (mesh->streams[i].usage == XM_USAGE_NORMAL && mesh->streams[i].usage_index == 0)
            return true;
    return false;
}

static bool is_zero(xm_vec3 v)
{
    return v.x == 0 && v.y == 0 && v.z == 0;
}

static bool lacks_normals(const xm_mesh *mesh)
{
    if (!mesh->normals)
        return !has_packed_normals(mesh);
    size_t first = mesh->normal_recipe.generated ? mesh->vertex_count : 0;
    while (first < mesh->vertex_count && !is_zero(mesh->normals[first]))
        first++;
    for (size_t i = 0; first < mesh->vertex_count && i < 3 * mesh->triangle_count; i++)
        if (is_zero(mesh->normals[mesh->indices[i]]))
            return true;
    return false;
}

static bool generate(xm_mesh *mesh)
{
    const size_t count = mesh->vertex_count;
    const bool ok = mesh_generate_normals(mesh, NULL);
    if (mesh->vertex_count != count)
        drop_numbered_objects(mesh);
    return ok;
}

/* Vertices that differed only in their normals become one. */
static bool replace_normals(xm_mesh *mesh, xm_normal_recipe recipe)
{
    mesh_drop_normals(mesh);
    mesh_drop_streams(mesh, USAGE_BIT(XM_USAGE_NORMAL));
    free(mesh->smoothing_groups);
    mesh->smoothing_groups = NULL;
    mesh->normal_recipe = recipe;
    return mesh_join_equal(mesh) && (!recipe.generated || generate(mesh));
}

static bool keep_normals(xm_mesh *mesh, const xm_normals_options *options, bool mirrored)
{
    xm_normal_recipe *recipe = &mesh->normal_recipe;
    const bool missing = lacks_normals(mesh), own = mesh->normals ? !recipe->generated : !missing;
    if (missing)
        recipe->reversed = mirrored;
    if (options->use_crease && !own)
        return replace_normals(mesh, (xm_normal_recipe){true, recipe->reversed, options->crease});
    if (!missing)
        return true;
    recipe->generated = !own;
    if (options->use_crease)
        recipe->crease = options->crease;
    else
        recipe->crease = mesh->smoothing_groups ? 180 : default_crease;
    return options->use_crease || mesh->smoothing_groups ? generate(mesh) : mesh_fill_normals(mesh);
}

static bool edit_normals(xm_mesh *mesh, void *context)
{
    const normals_work *work = context;
    const xm_normals_options *options = &work->options;
    /* A mirror turns a triangle's front to the other side, but not its normals. Blender's .X files
     * have one at the root. */
    const bool mirrored = mesh_is_mirrored(mesh, work->world);
    if (options->mode == XM_NORMALS_KEEP)
        return keep_normals(mesh, options, mirrored);
    xm_normal_recipe recipe = {.generated = options->mode != XM_NORMALS_NONE, .reversed = mirrored};
    if (options->mode == XM_NORMALS_SMOOTH)
        recipe.crease = options->use_crease ? options->crease : 180;
    return replace_normals(mesh, recipe);
}

bool xm_normals(xm_scene *scene, const xm_normals_options *options, xm_report *report)
{
    const xm_normals_options wanted = options ? *options : (xm_normals_options){0};
    if (wanted.use_crease && !(wanted.crease >= 0 && wanted.crease <= 180))
        return report_error(report, NOWHERE, "a crease must be from 0 to 180 degrees");
    xm_matrix *world = matrices_at_rest(scene);
    if (!world)
        return report_no_memory(report);
    const bool ok =
        edit_each_mesh(scene, wanted.threads, edit_normals, &(normals_work){wanted, world}, report);
    free(world);
    return ok;
}
