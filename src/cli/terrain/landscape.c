/* From a task's inputs to a map, with its JSON and its advice. */
#include "cli/terrain/landscape.h"

#include "base/path.h"
#include "base/report.h"
#include "cli/json.h"

#include <math.h>

static bool watch(const char *path, void *current)
{
    return !path || task_depends_on(current, path);
}

/* --texture is a path from the working folder, or else from the input's. */
static char *find_texture(const task *current, const char *given)
{
    char *folder = path_folder(current->input);
    char *beside = folder ? path_join(folder, given) : NULL;
    free(folder);
    if (!beside ||
        (file_stat(given).kind == FILE_MISSING && file_stat(beside).kind != FILE_MISSING))
        return beside;
    free(beside);
    return text_copy(given);
}

/* A picture that the run depends on is one that --bake and --normal-map cannot replace. */
static bool watch_pictures(task *current, const terrain_settings *settings, landscape *land)
{
    if (settings->texture) {
        land->texture = find_texture(current, settings->texture);
        if (!land->texture)
            return false;
    }
    const char *plain = settings->normal_map ? settings->pipeline.texture : NULL;
    bool ok = watch(land->texture, current) && watch(plain, current) &&
              watch(settings->mesh.splat, current);
    for (size_t i = 0; ok && i < settings->layer_count; i++)
        ok = watch(settings->mesh.layers[i], current);
    return ok;
}

/* The origin is where x = 0 and z = 0 lie in the map's own coordinates: the south-west sample. */
static void describe(const task *current, const terrain_settings *settings, const xm_heightmap *map)
{
    const xm_map_position *position = &map->position;
    const xm_heightmap_options *reading = &settings->input.reading;
    buffer *members = &current->job->members;
    json_count(members, "width", map->width);
    json_count(members, "height", map->height);
    json_float(members, "min", map->min);
    json_float(members, "max", map->max);
    json_count(members, "voids", map->voids);
    if (position->coordinates == XM_COORDINATES_NONE) {
        json_no_value(members, "origin");
        json_no_value(members, "crs");
        return;
    }
    const double south = position->north - (double)(map->height - 1) * position->step_y;
    json_open(members, "origin", '[');
    json_double(members, NULL, position->west);
    json_double(members, NULL, south);
    json_close(members, ']');
    json_text(members, "crs", *position->crs ? position->crs : NULL);
    if (settings->input.mosaic || reading->crop_width > 0 || reading->use_bounds)
        report_note(current->job->report, IN_FILE(map->path),
                    "the origin, at the south-west sample, is %.12g, %.12g%s%s", position->west,
                    south, *position->crs ? " in " : "", position->crs);
}

/* Something that depends on how steep the ground is, or NULL. */
static const char *find_slope_follower(const terrain_settings *settings)
{
    if (settings->normal_map)
        return "the normal map";
    if (settings->mesh.use_sun)
        return "--sun";
    for (size_t i = 0; i < settings->layer_count; i++)
        if (settings->mesh.layer_options[i].use_slope)
            return "--layer-slope";
    return settings->mesh.tint ? "--tint" : NULL;
}

static void give_advice(const task *current, const terrain_settings *settings,
                        const xm_heightmap *map)
{
    const xm_terrain_options *mesh = &settings->mesh;
    const pass_options *passes = &settings->pipeline.passes;
    xm_report *report = current->job->report;
    if (current->index == 0 && current->count > 1 && !mesh->absolute &&
        (!map->elevation || mesh->use_height))
        report_note(report, NOWHERE,
                    "each map is stretched to the heights on its own; if they are parts of one "
                    "landscape, add --absolute so that they agree");
    if (mesh->use_error && (passes->simplify > 0 || passes->weld_distance > 0))
        report_warning(report, "error-exceeded", NOWHERE,
                       "--simplify and --weld=DISTANCE move the surface, so --error no longer "
                       "holds; raise --error instead");
    if (mesh->use_error && passes->fit > 0)
        report_warning(report, "error-exceeded", NOWHERE,
                       "--fit scales the terrain after --error is met; use --height instead");
    const char *follower = find_slope_follower(settings);
    if (follower && passes->scaled &&
        (passes->scale[0] != passes->scale[1] || passes->scale[1] != passes->scale[2]))
        report_warning(
            report, "uneven-scale", NOWHERE,
            "%s does not follow an uneven --scale; set the proportions with --height and "
            "--spacing instead",
            follower);
}

static void complete_options(const task *current, const terrain_settings *settings, landscape *land)
{
    land->options = settings->mesh;
    land->options.threads = current->job->threads;
    if (settings->bakes) {
        land->options.drape = land->texture;
        return;
    }
    land->options.texture = land->texture;
    if (land->texture && file_stat(land->texture).kind == FILE_MISSING)
        report_warning(current->job->report, "missing-texture", NOWHERE,
                       "cannot find the texture '%s' that --texture names", land->texture);
}

landscape *landscape_open(task *current, const terrain_settings *settings)
{
    xm_report *report = current->job->report;
    landscape *land = current->state = calloc(1, sizeof *land);
    if (!land || !watch_pictures(current, settings, land)) {
        report_no_memory(report);
        return NULL;
    }
    xm_heightmap_options reading = settings->input.reading;
    reading.threads = current->job->threads;
    reading.on_side_file = watch;
    reading.context = current;
    land->map = heightmap_options_load(&reading, current->input, current->parts,
                                       current->part_count, report);
    if (!land->map)
        return NULL;
    describe(current, settings, land->map);
    give_advice(current, settings, land->map);
    complete_options(current, settings, land);
    const char *model = settings->tile_files ? current->model : current->output;
    land->format = format_to_write(settings->pipeline.format, model, XM_FORMAT_AUTO);

    xm_filter_options filters = settings->input.filters;
    filters.threads = current->job->threads;
    filters.absolute &= !land->map->elevation || settings->mesh.use_height;
    return xm_filter_heightmap(land->map, &filters, report) ? land : NULL;
}

/* In glTF and OBJ, an emissive colour is added to the texture, and would turn the ground white. */
void landscape_adapt(const landscape *land, xm_scene *scene)
{
    if (!land->format->native)
        scene->materials->emissive = (xm_color){0, 0, 0, 1};
}

static void tell_error(const task *current, const terrain_settings *settings, unsigned level)
{
    const landscape *land = current->state;
    xm_report *report = current->job->report;
    if (level > 0)
        report_note(report, IN_FILE(land->map->path),
                    "at level %u, no sample is more than %g from the surface", level,
                    land->errors[level]);
    else if (settings->mesh.use_error || settings->mesh.triangles)
        report_note(report, IN_FILE(land->map->path), "no sample is more than %g from the surface",
                    land->errors[0]);
}

void landscape_close(task *current, void *settings)
{
    landscape *land = current->state;
    if (!land)
        return;
    for (unsigned level = 0; level < land->level_count; level++) {
        if (current->fitting.is_known)
            land->errors[level] *= current->fitting.factor;
        tell_error(current, settings, level);
    }
    buffer *members = &current->job->members;
    if (land->map) {
        json_float(members, "error", land->level_count > 0 ? land->errors[0] : NAN);
        json_open(members, "level_errors", '[');
        for (size_t level = 0; level < land->level_count; level++)
            json_float(members, NULL, land->errors[level]);
        json_close(members, ']');
    }
    xm_free_heightmap(land->map);
    free(land->texture);
    free(land);
    current->state = NULL;
}
