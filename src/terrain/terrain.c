/* From a heightmap to a scene: a frame and a mesh for each tile, and one material. */
#include "pending/terrain.h"
#include "base/array.h"
#include "base/parallel.h"
#include "heightmap/heightmap.h"
#include "scene/matrix.h"
#include "scene/scene.h"
#include "terrain/mesher/adaptive.h"

typedef struct building {
    const field *land;
    xm_report *report;
    patch *tiles;
    size_t tile_count;
    bool adaptive;
    xm_scene *scene;
} building;

static bool set_texture(char **name, char **found, const char *path)
{
    return text_assign(name, path) && text_assign(found, path);
}

static bool add_material(xm_scene *scene, const field *land)
{
    const xm_terrain_options *options = &land->options;
    xm_material *material = scene->materials = malloc(sizeof *material);
    if (!material)
        return false;
    scene->material_count = 1;
    *material = material_default();
    /* The colour multiplies a texture. */
    if (options->texture || land->layer_count > 0)
        material->diffuse = (xm_color){1, 1, 1, 1};
    material->layer_count = land->layer_count;
    material->layer_repeat = land->layer_count > 0 ? options->layer_repeat : 0;
    bool ok = text_assign(&material->name, "ground") &&
              set_texture(&material->texture, &material->texture_path, options->texture);
    for (size_t i = 0; ok && i < land->layer_count; i++)
        ok = set_texture(&material->layers[i].texture, &material->layers[i].texture_path,
                         options->layers[i]);
    return ok;
}

static bool build_tile(void *context, size_t tile, unsigned worker)
{
    const building *work = context;
    const region area = field_tile(work->land, tile);
    patch *piece = &work->tiles[tile];
    if (worker == 0 && !work->adaptive)
        report_progress(work->report, "meshing", (double)tile / (double)work->tile_count);
    const bool ok = (work->adaptive || patch_grid(piece, work->land, area)) &&
                    (piece->triangle_count == 0 ||
                     patch_to_mesh(&work->scene->meshes[tile], piece, work->land, area,
                                   work->tile_count == 1 ? work->land->options.threads : 1));
    patch_clear(piece);
    return ok;
}

static bool add_frame(xm_scene *scene, char *name, uint32_t parent)
{
    xm_frame *frame = &scene->frames[scene->frame_count++];
    *frame = (xm_frame){.parent = parent, .matrix = MATRIX_IDENTITY};
    frame->name = name;
    return name != NULL;
}

/* Tiles that are all hole are left out. */
static bool arrange(const building *work, bool tiled)
{
    xm_scene *scene = work->scene;
    const size_t across = (size_t)field_tile_counts(work->land).x;
    size_t kept = 0;
    if (!add_frame(scene, text_copy("terrain"), XM_NONE))
        return false;
    for (size_t tile = 0; tile < work->tile_count; tile++) {
        if (scene->meshes[tile].triangle_count == 0)
            continue;
        const xm_mesh moved = scene->meshes[tile];
        scene->meshes[tile] = (xm_mesh){0};
        xm_mesh *mesh = &scene->meshes[kept++];
        *mesh = moved;
        if (tiled &&
            !add_frame(scene, text_format("tile_%zu_%zu", tile % across, tile / across), 0))
            return false;
        mesh->frame = (uint32_t)scene->frame_count - 1;
        mesh->name = text_format("%s_mesh", scene->frames[mesh->frame].name);
        if (!mesh->name)
            return false;
    }
    scene->mesh_count = kept;
    return true;
}

static bool build_scene(building *work, bool tiled)
{
    xm_scene *scene = work->scene;
    scene->frames = array_new(work->tile_count + 1, sizeof *scene->frames);
    scene->meshes = array_zeroed(work->tile_count, sizeof *scene->meshes);
    scene->mesh_count = scene->meshes ? work->tile_count : 0;
    if (!scene->frames || !scene->meshes || !add_material(scene, work->land) ||
        !parallel_for(work->land->options.threads, work->tile_count, build_tile, work) ||
        !arrange(work, tiled))
        return report_no_memory(work->report);
    return scene->mesh_count > 0 ||
           report_error(work->report, IN_FILE(work->land->map->path),
                        "every cell touches a void, so holes leave no terrain; use --voids fill");
}

static void tell_of_samples(const field *land, bool spacing_given, xm_report *report)
{
    const xm_heightmap *map = land->map;
    if (map->voids > 0)
        report_note(report, IN_FILE(map->path), "%zu void sample%s %s", map->voids,
                    text_plural(map->voids),
                    land->holes ? "left open"
                                : "filled from the ground around; --voids hole leaves them open");
    if (map->elevation && map->spacing_x == 0 && !spacing_given && !land->options.use_height)
        report_note(report, IN_FILE(map->path),
                    "the heights are metres, but the file does not say how far apart the samples "
                    "are; --spacing sets that");
    if (map->min < land->low || map->max > land->high)
        report_warning(report, "height-range", IN_FILE(map->path),
                       "--absolute takes float samples to run from 0 to 1, and these go beyond, so "
                       "the terrain passes the heights asked for");
}

static xm_scene *generate(const field *land, bool tiled, xm_report *report)
{
    const xm_terrain_options *options = &land->options;
    const point counts = field_tile_counts(land);
    building work = {.land = land,
                     .report = report,
                     .tile_count = (size_t)counts.x * (size_t)counts.y,
                     .adaptive = options->use_error || options->triangles > 0};
    work.tiles = array_zeroed(work.tile_count, sizeof *work.tiles);
    work.scene = calloc(1, sizeof *work.scene);
    float reached = 0;
    bool ok = (work.tiles && work.scene) || report_no_memory(report);
    if (ok && options->triangles > 0)
        ok = mesh_within_budget(work.tiles, land, false, &reached, report);
    else if (ok && options->use_error)
        ok = mesh_within_error(work.tiles, land, &reached, report);
    ok = ok && build_scene(&work, tiled);

    for (size_t i = 0; work.tiles && i < work.tile_count; i++)
        patch_clear(&work.tiles[i]);
    free(work.tiles);
    if (!ok) {
        xm_free(work.scene);
        return NULL;
    }
    if (options->error_reached)
        *options->error_reached = (float)(reached * fabs(land->scale));
    return work.scene;
}

static bool check_grid(const xm_heightmap *map, const xm_terrain_options *options,
                       xm_report *report)
{
    const size_t cells = options->tile ? options->tile : SIZE_MAX;
    return options->use_error || options->triangles > 0 ||
           heightmap_check_grid(MIN_OF(map->width - 1, cells) + 1,
                                MIN_OF(map->height - 1, cells) + 1, map->path, report);
}

xm_scene *xm_terrain(const xm_heightmap *map, const xm_terrain_options *options, xm_report *report)
{
    const xm_terrain_options defaults = {0};
    field land;
    options = options ? options : &defaults;
    if (!check_grid(map, options, report) || !field_open(&land, map, options, report))
        return NULL;
    tell_of_samples(&land, options->spacing_x > 0, report);
    xm_scene *scene = generate(&land, options->tile > 0, report);
    field_close(&land);
    return scene;
}
