/* xm_shape: checks the options, and turns a recipe's grids into a mesh. */
#include "base/array.h"
#include "base/report.h"
#include "passes/edit.h"
#include "scene/scene.h"
#include "shapes/grid.h"

static const shape_recipe *const recipes[] = {
    [XM_SHAPE_BOX] = &box_recipe,       [XM_SHAPE_CYLINDER] = &cylinder_recipe,
    [XM_SHAPE_SPHERE] = &sphere_recipe, [XM_SHAPE_TEAPOT] = &teapot_recipe,
    [XM_SHAPE_TORUS] = &torus_recipe,
};

enum { MOST_TRIANGLES = 100000000 };

static float or_else(float value, float fallback)
{
    return value != 0 ? value : fallback;
}

static void fill_in_defaults(xm_shape_options *shape, const shape_recipe *recipe)
{
    const xm_vec3 size = shape->size;
    shape->size = (xm_vec3){or_else(size.x, 1), or_else(size.y, 1), or_else(size.z, 1)};
    shape->radius = or_else(shape->radius, 1);
    shape->length = or_else(shape->length, 2 * shape->radius);
    shape->tube_radius = or_else(shape->tube_radius, shape->radius / 4);
    const uint32_t *usual = recipe->default_segments;
    if (!shape->segments[0])
        shape->segments[0] = usual[0];
    if (!shape->segments[1])
        shape->segments[1] = MAX_OF((uint32_t)((uint64_t)shape->segments[0] * usual[1] / usual[0]),
                                    recipe->least_segments[1]);
}

static bool check_options(const xm_shape_options *shape, const shape_recipe *recipe,
                          xm_report *report)
{
    const float sizes[] = {shape->size.x, shape->size.y, shape->size.z,
                           shape->radius, shape->length, shape->tube_radius};
    for (size_t i = 0; i < COUNT_OF(sizes); i++)
        if (!(sizes[i] >= 1e-30F && sizes[i] <= 1e30F))
            return report_error(report, NOWHERE, "a shape's sizes must be from 1e-30 to 1e30");
    if (shape->kind == XM_SHAPE_TORUS && shape->tube_radius >= shape->radius)
        return report_error(
            report, NOWHERE,
            "a torus's tube radius must be less than its radius, or it has no hole");
    const uint32_t *least = recipe->least_segments;
    if (shape->segments[0] < least[0] || shape->segments[1] < least[1])
        return report_error(report, NOWHERE, "a %s needs at least %u,%u segments", recipe->name,
                            least[0], least[1]);
    return true;
}

static grid_place grid_of(const xm_shape_options *shape, const shape_recipe *recipe, unsigned part)
{
    grid_place grid = {.columns = shape->segments[0], .rows = shape->segments[1], .part = part};
    if (recipe->measure)
        recipe->measure(shape, &grid);
    return grid;
}

/* Adding zero turns -0 into 0. */
static xm_vec3 rounded(vector v)
{
    return vector_rounded(vector_add(v, (vector){0}));
}

static void add_grid(xm_mesh *mesh, const xm_shape_options *shape, const shape_recipe *recipe,
                     grid_place at)
{
    for (at.row = 0; at.row <= at.rows; at.row++) {
        for (at.column = 0; at.column <= at.columns; at.column++) {
            const grid_vertex vertex = recipe->vertex(shape, at);
            const uint32_t here = (uint32_t)mesh->vertex_count++, above = here - (at.columns + 1);
            mesh->positions[here] = rounded(vertex.position);
            mesh->normals[here] = rounded(vector_unit(vertex.normal));
            mesh->uvs[here] = (xm_vec2){(float)vertex.u, (float)vertex.v};
            if (at.row == 0 || at.column == 0)
                continue;
            const uint32_t quad[6] = {above - 1, above, here, above - 1, here, here - 1};
            for (size_t i = 0; i < 6; i++)
                mesh->indices[3 * mesh->triangle_count + i] = quad[i];
            mesh->triangle_count += 2;
        }
    }
}

xm_scene *xm_shape(const xm_shape_options *options, xm_report *report)
{
    xm_shape_options shape = options ? *options : (xm_shape_options){0};
    if ((size_t)shape.kind > XM_SHAPE_TORUS) {
        report_send(report, XM_ERROR, NULL, NOWHERE, "there is no shape of kind %d",
                    (int)shape.kind);
        return NULL;
    }
    const shape_recipe *recipe = recipes[shape.kind];
    fill_in_defaults(&shape, recipe);
    if (!check_options(&shape, recipe, report))
        return NULL;
    /* The first of these keeps a recipe's own arithmetic from overflowing. */
    bool too_many = MAX_OF(shape.segments[0], shape.segments[1]) > MOST_TRIANGLES;
    uint64_t vertices = 0, triangles = 0;
    for (unsigned part = 0; !too_many && part < recipe->parts; part++) {
        const grid_place grid = grid_of(&shape, recipe, part);
        vertices += ((uint64_t)grid.columns + 1) * (grid.rows + 1);
        triangles += 2 * (uint64_t)grid.columns * grid.rows;
        too_many = triangles > MOST_TRIANGLES;
    }
    if (too_many) {
        report_send(report, XM_ERROR, NULL, NOWHERE,
                    "that %s would have over 100 million triangles; ask for fewer segments",
                    recipe->name);
        return NULL;
    }

    xm_scene *scene = scene_with_mesh(recipe->name, (size_t)vertices, (size_t)triangles);
    if (scene) {
        xm_mesh *mesh = scene->meshes;
        mesh->vertex_count = mesh->triangle_count = 0;
        for (unsigned part = 0; part < recipe->parts; part++)
            add_grid(mesh, &shape, recipe, grid_of(&shape, recipe, part));
        if (mesh_drop_collapsed(mesh) && mesh_join_equal(mesh))
            return scene;
    }
    xm_free(scene);
    report_no_memory(report);
    return NULL;
}
