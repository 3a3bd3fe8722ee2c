/* `xmesh terrain`: the pipeline, with scenes that are made from heightmaps. */
#include "pending/terrain.h"
#include "base/path.h"
#include "base/report.h"
#include "cli/build/pipeline.h"
#include "cli/commands.h"
#include "cli/json.h"

#include <math.h>
#include <string.h>

#define BAKED_ENDING "_baked.png"

enum { FILE_BAKE, FILE_NORMAL_MAP };

typedef struct terrain_settings {
    pipeline_settings pipeline;
    xm_heightmap_options reading;
    xm_filter_options filters;
    xm_terrain_options mesh;
    const char *bake, *normal_map;

    /* As the option table takes them. */
    float height[2], spacing[2];
    uint32_t raw_size[2], triangles, tile, bake_size;
    size_t layer_count;
} terrain_settings;

static void add_mesh_options(command_line *line, terrain_settings *settings)
{
    xm_terrain_options *mesh = &settings->mesh;
    OPTIONS_ADD(
        line, "Size",
        {"height", "MIN:MAX",
         "the heights of the lowest and highest sample (default: 0 to a tenth of the longer side; "
         "elevation data keeps its metres)",
         .given = &mesh->use_height, .reals = settings->height},
        {"absolute", NULL,
         "MIN and MAX stand for the sample type's whole range, so that separate maps agree",
         .given = &mesh->absolute},
        {"spacing", "S|X,Z", "the distance between samples (default: what the file says, or 1)",
         .reals = settings->spacing, .positive = true});
    OPTIONS_ADD(line, "Mesh (default: every sample is a vertex)",
                {"error", "E",
                 "few triangles, with no sample more than E above or below the surface",
                 .given = &mesh->use_error, .reals = &mesh->error, .not_negative = true},
                {"triangles", "N", "the closest fit in at most N triangles",
                 .wholes = &settings->triangles, .least = 2},
                {"tile", "N", "one mesh for each N x N cells, with no cracks",
                 .wholes = &settings->tile, .least = 1},
                {"skirt", "DEPTH", "hang a rim from the edges of each mesh", .reals = &mesh->skirt,
                 .not_negative = true},
                {"voids", "fill|hole", "what becomes of missing samples (default: fill)",
                 .choice = &mesh->voids});
    OPTIONS_ADD(
        line, "Textures",
        {"layer", "IMAGE", "a texture to blend by height; give up to four, from low to high",
         .text = mesh->layers, .text_count = &settings->layer_count, .most = XM_MAX_LAYERS},
        {"layer-repeat", "N", "how often the layers tile across the map (default: 8)",
         .reals = &mesh->layer_repeat, .positive = true},
        {"bake", "FILE", "the PNG for the blended layers (default: NAME" BAKED_ENDING ")",
         .text = &settings->bake},
        {"bake-size", "N", "its pixels a side (default: to suit the map and layers, up to 4096)",
         .wholes = &settings->bake_size, .least = 1, .most = XM_MAX_BAKE_SIZE},
        {"normal-map", "FILE", "write every sample's normal as a PNG",
         .text = &settings->normal_map});
}

static void add_input_options(command_line *line, terrain_settings *settings)
{
    xm_heightmap_options *reading = &settings->reading;
    OPTIONS_ADD(line, "Input",
                {"decode", "terrain-rgb|terrarium", "unpack metres from a map tile's colours",
                 .choice = &reading->decode, .first_choice = XM_DECODE_TERRAIN_RGB},
                {"channel", "r|g|b|a", "take one channel as the height (default: the brightness)",
                 .choice = &reading->channel, .first_choice = XM_CHANNEL_RED},
                {"raw-size", "WxH", "the size of a file with no header (default: a square)",
                 .wholes = settings->raw_size, .least = 1},
                {"raw-type", "u8|u16|i16|f16|f32", "its samples (default: by length and content)",
                 .choice = &reading->raw_type, .first_choice = XM_RAW_U8},
                {"raw-endian", "little|big", "its byte order (default: by content)",
                 .choice = &reading->raw_endian, .first_choice = XM_ENDIAN_LITTLE},
                {"flip-rows", NULL, "the first row is the south one, as Unity exports it",
                 .given = &reading->flip_rows});
    OPTIONS_ADD(line, "Filters, always applied in this order",
                {"invert", NULL, "swap high and low", .given = &settings->filters.invert},
                {"blur", "SIGMA", "smooth by a Gaussian; 1 or 2 hides the terraces of 8 bits",
                 .reals = &settings->filters.blur, .not_negative = true},
                {"gamma", "G", "raise heights from 0 to 1 to this power; over 1 widens the valleys",
                 .reals = &settings->filters.gamma, .positive = true});
}

/* How much the passes will stretch heights. --up z lays them along Z before --scale applies. */
static float stretch_of(const pass_options *passes)
{
    const size_t axis = passes->up == XM_AXIS_Y ? 1 : 2;
    return passes->scaled ? fabsf(passes->scale[axis]) : 1;
}

static void finish_settings(terrain_settings *settings)
{
    xm_terrain_options *mesh = &settings->mesh;
    mesh->height_min = settings->height[0];
    mesh->height_max = settings->height[1];
    mesh->spacing_x = settings->spacing[0];
    mesh->spacing_z = settings->spacing[1];
    mesh->error /= stretch_of(&settings->pipeline.passes);
    mesh->triangles = settings->triangles;
    mesh->tile = settings->tile;
    mesh->bake_size = settings->bake_size;
    settings->filters.absolute = mesh->absolute;
    settings->reading.raw_width = settings->raw_size[0];
    settings->reading.raw_height = settings->raw_size[1];
    settings->reading.for_one_grid = !mesh->use_error && !mesh->triangles && !mesh->tile;
}

static bool is_png_name(const char *path)
{
    return !path || text_ends_with_nocase(path, ".png");
}

/* What is wrong with the options together, or NULL. */
static const char *objection(const command_line *line, const terrain_settings *settings)
{
    if (settings->layer_count == 0 &&
        (settings->bake || settings->bake_size || options_given(line, "layer-repeat")))
        return "--bake, --bake-size and --layer-repeat need a --layer";
    if (settings->layer_count > 0 && settings->pipeline.texture)
        return "give either --texture or --layer: the layers are baked into the texture";
    if (!is_png_name(settings->bake) || !is_png_name(settings->normal_map))
        return "--bake and --normal-map write PNG, so their names must end in .png";
    if (settings->reading.decode && settings->reading.channel)
        return "give either --decode or --channel: a packed height takes three channels";
    return NULL;
}

static bool is_input(const char *name)
{
    return xm_is_heightmap_path(name) && !text_ends_with_nocase(name, BAKED_ENDING);
}

static bool is_stream(const char *path)
{
    return strcmp(path, "-") == 0 || file_stat(path).kind == FILE_SPECIAL;
}

static bool plan_pictures(task *current, void *context)
{
    const terrain_settings *settings = context;
    if (settings->normal_map && !task_plan_file(current, FILE_NORMAL_MAP, settings->normal_map))
        return false;
    if (settings->layer_count == 0)
        return true;
    const char *namesake = is_stream(current->output) ? current->input : current->output;
    if (is_stream(namesake))
        namesake = "terrain";
    char *path =
        settings->bake ? text_copy(settings->bake) : path_with_ending(namesake, BAKED_ENDING);
    const bool ok = path && task_plan_file(current, FILE_BAKE, path);
    free(path);
    return ok;
}

typedef void *baker(const xm_heightmap *map, size_t *size, const xm_terrain_options *options,
                    xm_report *report);

static bool supply(task *current, unsigned number, baker *bake, const xm_heightmap *map,
                   const xm_terrain_options *options)
{
    if (!task_file(current, number))
        return true;
    size_t size = 0;
    void *bytes = bake(map, &size, options, current->job->report);
    if (bytes)
        task_supply_file(current, number, bytes, size);
    return bytes != NULL;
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
    if (settings->normal_map && passes->scaled &&
        (passes->scale[0] != passes->scale[1] || passes->scale[1] != passes->scale[2]))
        report_warning(report, "uneven-scale", NOWHERE,
                       "the normal map does not follow an uneven --scale; set the proportions with "
                       "--height and --spacing instead");
}

static xm_scene *build(task *current, const terrain_settings *settings, xm_heightmap *map,
                       float *error)
{
    xm_report *report = current->job->report;
    xm_filter_options filters = settings->filters;
    xm_terrain_options options = settings->mesh;
    filters.threads = options.threads = current->job->threads;
    filters.absolute &= !map->elevation || options.use_height;
    options.texture = task_file(current, FILE_BAKE);
    options.error_reached = error;
    give_advice(current, settings, map);
    if (!xm_filter_heightmap(map, &filters, report) ||
        !supply(current, FILE_BAKE, xm_bake_layers, map, &options) ||
        !supply(current, FILE_NORMAL_MAP, xm_bake_normals, map, &options))
        return NULL;
    xm_scene *scene = xm_terrain(map, &options, report);
    *error *= stretch_of(&settings->pipeline.passes);
    if (scene && (options.use_error || options.triangles))
        report_note(report, IN_FILE(map->path), "no sample is more than %g from the surface",
                    *error);
    if (scene && settings->pipeline.texture)
        scene->materials->diffuse = (xm_color){1, 1, 1, 1};
    return scene;
}

static xm_scene *make_terrain(task *current, void *context)
{
    const terrain_settings *settings = context;
    xm_report *report = current->job->report;
    /* A picture that the run depends on is one that --bake and --normal-map cannot replace. */
    const char *texture = settings->normal_map ? settings->pipeline.texture : NULL;
    bool noted = !texture || task_depends_on(current, texture);
    for (size_t i = 0; noted && i < settings->layer_count; i++)
        noted = task_depends_on(current, settings->mesh.layers[i]);
    if (!noted) {
        report_no_memory(report);
        return NULL;
    }
    xm_heightmap_options reading = settings->reading;
    reading.threads = current->job->threads;
    xm_heightmap *map = xm_load_heightmap(current->input, &reading, report);
    if (!map)
        return NULL;

    buffer *members = &current->job->members;
    json_count(members, "width", map->width);
    json_count(members, "height", map->height);
    json_float(members, "min", map->min);
    json_float(members, "max", map->max);
    json_count(members, "voids", map->voids);
    float error = 0;
    xm_scene *scene = build(current, settings, map, &error);
    json_float(members, "error", scene ? error : NAN);
    xm_free_heightmap(map);
    return scene;
}

int command_terrain(int argc, char **argv)
{
    command_line line = {
        .program = "xmesh terrain",
        .operands_usage = "HEIGHTMAP...",
        .about =
            "Makes a mesh with normals, UVs and a material from each heightmap: PNG, BMP, TGA, "
            "JPEG, PGM, TIFF, GeoTIFF, RAW, R16, R32, SRTM .hgt or ESRI .asc. A HEIGHTMAP is a "
            "file, a folder to search, a @list with one path a line, or - for stdin.",
        .examples = "xmesh terrain island.png                      every pixel a vertex\n"
                    "xmesh terrain island.png --height 0:120 --error 0.5 -f binary\n"
                    "xmesh terrain island.png --layer grass.png --layer rock.png\n"
                    "xmesh terrain N27E088.hgt --error 10 --tile 128 --skirt 50\n"
                    "xmesh terrain tile.png --decode terrain-rgb --spacing 30\n"
                    "xmesh terrain unity.raw --flip-rows --absolute --height 0:600\n",
    };
    terrain_settings settings = {0};
    add_mesh_options(&line, &settings);
    add_input_options(&line, &settings);
    pipeline_add_options(&line, &settings.pipeline);
    if (!options_parse(&line, argc, argv))
        return line.status;
    const char *problem = objection(&line, &settings);
    if (problem)
        return options_error(&line, "%s", problem);
    finish_settings(&settings);
    const scene_maker maker = {plan_pictures, make_terrain, &settings,
                               .search = {.wanted = is_input, .description = "heightmap"}};
    return pipeline_run(&settings.pipeline, &line, &maker);
}
