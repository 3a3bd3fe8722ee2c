/* Writing each tile as it is made, and at last NAME.tiles.json. */
#include "cli/terrain/tile_files.h"

#include "base/path.h"
#include "base/report.h"
#include "cli/json.h"
#include "cli/terrain/landscape.h"
#include "scene/scene.h"
#include "scene/vector.h"

typedef struct writing {
    task *current;
    const terrain_settings *settings;
    landscape *land;
    xm_report *report;
    vector axes[3]; /* where the passes take a step along X, Y and Z */
    buffer index;
} writing;

/* The passes turn and scale each tile about its own origin, so the origins must follow. */
static bool find_axes(writing *work)
{
    static const xm_vec3 AXES[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    const pass_options *passes = &work->settings->pipeline.passes;
    const xm_transform_options transform = {
        .up = passes->up,
        .scale = {passes->scale[0], passes->scale[1], passes->scale[2]},
        .rotate = {passes->rotate[0], passes->rotate[1], passes->rotate[2]}};
    xm_scene *probe = scene_with_mesh("axes", 3, 1);
    if (!probe)
        return report_no_memory(work->report);
    for (uint32_t i = 0; i < 3; i++) {
        probe->meshes->positions[i] = probe->meshes->normals[i] = AXES[i];
        probe->meshes->uvs[i] = (xm_vec2){0};
        probe->meshes->indices[i] = i;
    }
    const bool ok = xm_transform(probe, &transform, work->report) &&
                    xm_flip(probe, &(xm_flip_options){.z = passes->flip.z}, work->report);
    for (size_t i = 0; i < 3; i++)
        work->axes[i] = vector_of(probe->meshes->positions[i]);
    xm_free(probe);
    return ok;
}

/* All the digits are written, so that tiles still meet exactly. The zeros keep -0 out. */
static void add_point(buffer *out, const char *key, vector point)
{
    json_open(out, key, '[');
    buffer_format(out, "%.17g,%.17g,%.17g", point.x + 0, point.y + 0, point.z + 0);
    json_close(out, ']');
}

/* The index is in the files' own space, and OBJ and glTF are written with Z mirrored. */
static bool is_mirrored(const writing *work)
{
    const format_info *format = work->land->format;
    return format->mirrored &&
           !(format->id == XM_FORMAT_OBJ && work->settings->pipeline.passes.as_is);
}

static void add_place(writing *work, const xm_tile *tile, const xm_measures *measures)
{
    vector origin = vector_add(vector_scale(work->axes[0], tile->origin.x),
                               vector_scale(work->axes[2], tile->origin.z));
    vector min = vector_of(measures->min), max = vector_of(measures->max);
    if (is_mirrored(work)) {
        origin.z = -origin.z;
        min.z = -measures->max.z;
        max.z = -measures->min.z;
    }
    add_point(&work->index, "origin", origin);
    add_point(&work->index, "bbox_min", vector_add(origin, min));
    add_point(&work->index, "bbox_max", vector_add(origin, max));
}

static bool add_to_index(writing *work, const xm_tile *tile, const char *path)
{
    xm_measures measures;
    if (!xm_measure(tile->scene, &measures, work->report))
        return false;
    const float error = tile->error * terrain_settings_stretch(work->settings);
    work->land->errors[tile->level] = fmaxf(work->land->errors[tile->level], error);
    buffer *out = &work->index;
    json_open(out, NULL, '{');
    json_text(out, "file", path_name(path));
    json_count(out, "column", tile->column);
    json_count(out, "row", tile->row);
    json_count(out, "level", tile->level);
    add_place(work, tile, &measures);
    json_float(out, "error", error);
    json_count(out, "triangles", measures.triangles);
    json_close(out, '}');
    return true;
}

/* NAME_COLUMN_ROW and the ending, for the tile's part of the file at `whole`. */
static char *tile_path(const char *whole, const xm_tile *tile, const char *ending)
{
    const int stem = (int)(path_extension(whole) - whole);
    return text_format("%.*s_%zu_%zu%s", stem, whole, tile->column, tile->row, ending);
}

static char *model_path(const char *whole, const xm_tile *tile)
{
    if (tile->level == 0)
        return tile_path(whole, tile, path_extension(whole));
    char *ending = text_format("_lod%u%s", tile->level, path_extension(whole));
    char *path = ending ? tile_path(whole, tile, ending) : NULL;
    free(ending);
    return path;
}

static bool write_texture(const writing *work, const xm_tile *tile)
{
    if (!tile->texture)
        return true;
    xm_material *ground = tile->scene->materials;
    const char *bake = work->settings->bake;
    ground->texture =
        bake ? tile_path(bake, tile, ".png") : tile_path(work->current->model, tile, BAKED_ENDING);
    if (!ground->texture || !text_assign(&ground->texture_path, ground->texture))
        return report_no_memory(work->report);
    return tile->level > 0 ||
           task_write_file(work->current, ground->texture, tile->texture, tile->texture_size);
}

static bool write_normal_map(const writing *work, const xm_tile *tile)
{
    if (!tile->normal_map || tile->level > 0)
        return true;
    char *path = tile_path(work->settings->normal_map, tile, ".png");
    if (!path)
        return report_no_memory(work->report);
    const bool ok = task_write_file(work->current, path, tile->normal_map, tile->normal_map_size);
    free(path);
    return ok;
}

static bool write_tile(const xm_tile *tile, void *context)
{
    writing *work = context;
    char *path = model_path(work->current->model, tile);
    if (!path)
        return report_no_memory(work->report);
    landscape_adapt(work->land, tile->scene);
    const bool ok = write_texture(work, tile) && write_normal_map(work, tile) &&
                    task_write_scene(work->current, tile->scene, path) &&
                    add_to_index(work, tile, path);
    free(path);
    return ok;
}

static bool write_all(writing *work)
{
    const terrain_settings *settings = work->settings;
    const xm_tile_options options = {.levels = settings->pipeline.passes.lods,
                                     .no_skirts = settings->skirt_given,
                                     .normal_maps = settings->normal_map != NULL,
                                     .take = write_tile,
                                     .context = work};
    buffer *index = &work->index;
    json_open(index, NULL, '{');
    json_count(index, "version", 1);
    json_open(index, "tiles", '[');
    if (!xm_terrain_tiles(work->land->map, &work->land->options, &options, work->report))
        return false;
    json_close(index, ']');
    json_close(index, '}');
    buffer_add_char(index, '\n');
    if (index->failed)
        return report_no_memory(work->report);
    work->land->level_count = options.levels + 1;
    return task_write_file(work->current, work->current->output, index->bytes, index->size);
}

bool tile_files_write(task *current, void *context)
{
    writing work = {current, context, landscape_open(current, context),
                    .report = current->job->report};
    const bool ok = work.land && find_axes(&work) && write_all(&work);
    buffer_free(&work.index);
    return ok;
}
