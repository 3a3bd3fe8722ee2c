/* From a heightmap to one scene, with a frame and a mesh for each tile. */
#include "base/parallel.h"
#include "terrain/advice.h"
#include "terrain/assemble.h"
#include "terrain/look/layers.h"
#include "terrain/mesher/adaptive.h"
#include "terrain/water.h"
#include "xmesh.h"

#include <math.h>

typedef struct building {
    const field *land;
    xm_report *report;
    layering layers;
    patch *tiles;
    size_t tile_count;
    bool tiled, adaptive;
    xm_scene *scene;
} building;

static bool fill_mesh(const building *work, size_t tile)
{
    const field *land = work->land;
    const region area = field_tile(land, tile);
    const unsigned threads = work->tile_count == 1 ? land->options.threads : 1;
    patch *piece = &work->tiles[tile];
    xm_mesh *mesh = &work->scene->meshes[tile];
    if (!work->adaptive && !patch_grid(piece, land, area))
        return false;
    if (piece->triangle_count == 0)
        return true;
    return patch_to_mesh(mesh, piece, land, area, land->options.skirt, threads) &&
           layering_add_stream(&work->layers, mesh, piece->points, threads);
}

static bool build_tile(void *context, size_t tile, unsigned worker)
{
    const building *work = context;
    if (worker == 0 && !work->adaptive)
        report_progress(work->report, "meshing", (double)tile / (double)work->tile_count);
    const bool ok = fill_mesh(work, tile);
    patch_clear(&work->tiles[tile]);
    return ok;
}

/* Tiles that are all hole are left out. */
static bool arrange(const building *work)
{
    xm_scene *scene = work->scene;
    size_t kept = 0;
    if (!assemble_frame(scene, text_copy("terrain"), XM_NONE))
        return false;
    for (size_t tile = 0; tile < work->tile_count; tile++) {
        if (scene->meshes[tile].triangle_count == 0)
            continue;
        const xm_mesh moved = scene->meshes[tile];
        scene->meshes[tile] = (xm_mesh){0};
        xm_mesh *mesh = &scene->meshes[kept++];
        *mesh = moved;
        if (work->tiled && !assemble_frame(scene, assemble_tile_name(work->land, tile), 0))
            return false;
        if (!assemble_name_mesh(scene, mesh))
            return false;
    }
    scene->mesh_count = kept;
    return true;
}

static size_t water_allowance(const building *work)
{
    if (work->land->options.triangles > 0)
        return water_triangles(work->land->options.triangles);
    size_t ground = 0;
    for (size_t i = 0; i < work->scene->mesh_count; i++)
        ground += work->scene->meshes[i].triangle_count;
    return water_triangles(ground);
}

static bool build_scene(building *work, float error)
{
    const field *land = work->land;
    work->scene->mesh_count = work->tile_count;
    if (!parallel_for(land->options.threads, work->tile_count, build_tile, work) || !arrange(work))
        return report_no_memory(work->report);
    if (work->scene->mesh_count == 0)
        return advice_no_ground(land, work->report);
    if (!land->options.use_water)
        return true;
    region wet = {{0, 0}, land->last};
    water_find(land, &wet, error);
    return water_add(work->scene, land, wet, water_allowance(work), error) ||
           report_no_memory(work->report);
}

static xm_scene *generate(const field *land, bool tiled, bool is_level, xm_report *report)
{
    const xm_terrain_options *options = &land->options;
    const triangle_budget budget = {options->triangles,
                                    options->use_water ? water_triangles(options->triangles) : 0,
                                    .may_exceed = is_level};
    building work = {.land = land,
                     .report = report,
                     .tile_count = field_tile_count(land),
                     .tiled = tiled,
                     .adaptive = options->use_error || options->triangles > 0};
    if (!layering_open(&work.layers, land, report))
        return NULL;
    work.tiles = array_zeroed(work.tile_count, sizeof *work.tiles);
    work.scene = assemble_scene(land, work.tile_count, true);
    float reached = 0;
    bool ok = (work.tiles && work.scene) || report_no_memory(report);
    if (ok && options->triangles > 0)
        ok = mesh_within_budget(work.tiles, land, budget, &reached, report);
    else if (ok && options->use_error)
        ok = mesh_within_error(work.tiles, land, &reached, report);
    const float error = (float)(reached * fabs(land->scale));
    ok = ok && build_scene(&work, error);

    for (size_t i = 0; work.tiles && i < work.tile_count; i++)
        patch_clear(&work.tiles[i]);
    free(work.tiles);
    layering_close(&work.layers);
    if (!ok) {
        xm_free(work.scene);
        return NULL;
    }
    if (options->error_reached)
        *options->error_reached = error;
    return work.scene;
}

xm_scene *xm_terrain(const xm_heightmap *map, const xm_terrain_options *options, xm_report *report)
{
    const xm_terrain_options asked = options ? *options : (xm_terrain_options){0};
    field land;
    if (!advice_open_field(&land, map, &asked, report))
        return NULL;
    xm_scene *scene = generate(&land, asked.tile > 0, false, report);
    field_close(&land);
    return scene;
}

xm_scene *xm_terrain_level(const xm_heightmap *map, size_t last_triangles,
                           const xm_terrain_options *options, xm_report *report)
{
    xm_terrain_options asked = options ? *options : (xm_terrain_options){0};
    asked.use_error = false;
    asked.triangles = MAX_OF(last_triangles / 2, 1);
    field land;
    if (!field_open(&land, map, &asked, report))
        return NULL;
    xm_scene *scene = generate(&land, asked.tile > 0, true, report);
    field_close(&land);
    return scene;
}
