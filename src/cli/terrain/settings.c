/* From the command line to the library's terrain options. */
#include "cli/terrain/settings.h"

#include "app/option_values.h"

#include <math.h>
#include <string.h>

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
                {"tile-files", NULL, "a file for each tile and level, listed in NAME.tiles.json",
                 .given = &settings->tile_files},
                {"skirt", "DEPTH",
                 "hang a rim from the edges of each mesh (default: none, or for --tile-files with "
                 "--lod, enough to hide the gaps)",
                 .given = &settings->skirt_given, .reals = &mesh->skirt, .not_negative = true},
                {"voids", "fill|hole", "what becomes of missing samples (default: fill)",
                 .choice = &mesh->voids});
}

/* The options of the last --layer, or NULL after a usage error. */
static xm_layer_options *last_layer(const command_line *line, terrain_settings *settings,
                                    const char *name)
{
    if (settings->layer_count > 0)
        return &settings->mesh.layer_options[settings->layer_count - 1];
    options_error(line, "--%s follows the --layer that it is for", name);
    return NULL;
}

static bool parse_range(const command_line *line, option form, const char *value, float *min,
                        float *max)
{
    float range[2];
    form.reals = range;
    if (!option_store(line, &form, value))
        return false;
    if (range[0] >= range[1]) {
        options_error(line, "--%s runs from lower to higher, not '%s'", form.name, value);
        return false;
    }
    *min = range[0];
    *max = range[1];
    return true;
}

static bool take_layer_height(const command_line *line, const char *value, void *context)
{
    const option form = {.name = "layer-height", .value = "A:B"};
    xm_layer_options *layer = last_layer(line, context, form.name);
    if (!layer)
        return false;
    layer->use_height = true;
    return parse_range(line, form, value, &layer->height_min, &layer->height_max);
}

static bool take_layer_slope(const command_line *line, const char *value, void *context)
{
    const option form = {.name = "layer-slope", .value = "A:B", .most = 90};
    xm_layer_options *layer = last_layer(line, context, form.name);
    if (!layer)
        return false;
    layer->use_slope = true;
    return parse_range(line, form, value, &layer->slope_min, &layer->slope_max);
}

static bool take_repeats(const command_line *line, const char *value, void *context)
{
    static const char *const FORMS[XM_MAX_LAYERS] = {"N", "A,B", "A,B,C", "A,B,C,D"};
    terrain_settings *settings = context;
    size_t count = 1;
    for (const char *at = value; (at = strchr(at, ',')) != NULL; at++)
        count++;
    settings->repeat_count = MIN_OF(count, XM_MAX_LAYERS);
    const option form = {.name = "layer-repeat",
                         .value = FORMS[settings->repeat_count - 1],
                         .reals = settings->repeats,
                         .positive = true};
    return option_store(line, &form, value);
}

static void add_look_options(command_line *line, terrain_settings *settings)
{
    xm_terrain_options *mesh = &settings->mesh;
    OPTIONS_ADD(
        line, "Looks",
        {"tint", NULL, "colour by height and slope, with no textures needed", .given = &mesh->tint},
        {"layer", "IMAGE", "a texture to blend by height; give up to four, from low to high",
         .text = mesh->layers, .text_count = &settings->layer_count, .most = XM_MAX_LAYERS},
        {"layer-height", "A:B", "the last --layer shows between these heights, over the others",
         .take = take_layer_height, .context = settings},
        {"layer-slope", "A:B", "the same, on slopes of so many degrees", .take = take_layer_slope,
         .context = settings},
        {"layer-repeat", "N[,N...]",
         "how often the layers tile across the map, or each in turn (default: 8)",
         .take = take_repeats, .context = settings},
        {"splat", "IMAGE", "the layers' weights, from its red, green, blue and alpha",
         .text = &mesh->splat},
        {"water", "LEVEL", "add a mesh called water at that height", .given = &mesh->use_water,
         .reals = &mesh->water},
        {"sun", "AZIMUTH,ELEVATION",
         "bake light, shadows and ambient occlusion; azimuth 0 is north (+Z), 90 east (+X)",
         .given = &mesh->use_sun, .reals = settings->sun},
        {"bake", "FILE", "the PNG for the colours and light (default: NAME" BAKED_ENDING ")",
         .text = &settings->bake},
        {"bake-size", "N", "its pixels a side (default: to suit the map and layers, up to 4096)",
         .wholes = &settings->bake_size, .least = 1, .most = XM_MAX_BAKE_SIZE},
        {"normal-map", "FILE", "write every sample's normal as a PNG",
         .text = &settings->normal_map});
}

void terrain_settings_add(command_line *line, terrain_settings *settings)
{
    add_mesh_options(line, settings);
    add_look_options(line, settings);
    heightmap_options_add(line, &settings->input);
}

/* --up z lays heights along Z before --scale applies. */
float terrain_settings_stretch(const terrain_settings *settings)
{
    const pass_options *passes = &settings->pipeline.passes;
    const size_t axis = passes->up == XM_AXIS_Y ? 1 : 2;
    return passes->scaled ? fabsf(passes->scale[axis]) : 1;
}

/* Whether --texture has to be painted anew: no engine takes a TIFF. */
static bool is_draped(const terrain_settings *settings)
{
    const char *texture = settings->pipeline.texture;
    if (!texture)
        return false;
    return settings->mesh.use_sun || settings->tile_files || settings->bake ||
           settings->bake_size || text_ends_with_nocase(texture, ".tif") ||
           text_ends_with_nocase(texture, ".tiff");
}

static bool is_png_name(const char *path)
{
    return !path || text_ends_with_nocase(path, ".png");
}

/* These two give what is wrong with the options together, or NULL. */
static const char *objection_to_looks(const terrain_settings *settings)
{
    const xm_terrain_options *mesh = &settings->mesh;
    if (!settings->bakes && (settings->bake || settings->bake_size))
        return "--bake and --bake-size need a --layer, --tint, --texture or --sun";
    if (settings->layer_count == 0 && (settings->repeat_count || mesh->splat))
        return "--layer-repeat and --splat need a --layer";
    if (settings->repeat_count > 1 && settings->repeat_count != settings->layer_count)
        return "--layer-repeat takes one number, or one for each --layer; write decimals with a "
               "point";
    if (settings->layer_count > 0 && settings->pipeline.texture)
        return "give either --texture or --layer: the layers are baked into the texture";
    if (mesh->tint && (settings->layer_count > 0 || settings->pipeline.texture))
        return "--tint makes colours of its own, so it cannot go with --layer or --texture";
    if (mesh->use_sun && (settings->sun[1] <= 0 || settings->sun[1] > 90))
        return "--sun takes an elevation above 0 and at most 90 degrees, as in --sun 225,35";
    if (!is_png_name(settings->bake) || !is_png_name(settings->normal_map))
        return "--bake and --normal-map write PNG, so their names must end in .png";
    return NULL;
}

static const char *objection_to_tile_files(const terrain_settings *settings)
{
    const pass_options *passes = &settings->pipeline.passes;
    if (!settings->tile_files)
        return NULL;
    if (!settings->tile)
        return "--tile-files needs the tiles' size, such as --tile 128";
    if (passes->center || passes->ground || passes->fit > 0)
        return "--center, --ground and --fit would place each tile on its own; with --tile-files, "
               "use --translate and --scale";
    if (passes->simplify > 0)
        return "--simplify would part the tiles' edges; with --tile-files, use --error or --lod";
    return NULL;
}

static void complete_mesh_options(terrain_settings *settings)
{
    xm_terrain_options *mesh = &settings->mesh;
    const float stretch = terrain_settings_stretch(settings);
    mesh->height_min = settings->height[0];
    mesh->height_max = settings->height[1];
    mesh->spacing_x = settings->spacing[0];
    mesh->spacing_z = settings->spacing[1];
    mesh->sun_azimuth = settings->sun[0];
    mesh->sun_elevation = settings->sun[1];
    mesh->error /= stretch;
    mesh->water /= stretch;
    mesh->triangles = settings->triangles;
    mesh->tile = settings->tile;
    mesh->bake_size = settings->bake_size;
    mesh->layer_repeat = settings->repeats[0];
    for (size_t i = 0; i < settings->layer_count; i++) {
        xm_layer_options *layer = &mesh->layer_options[i];
        layer->height_min /= stretch;
        layer->height_max /= stretch;
        layer->repeat = i < settings->repeat_count ? settings->repeats[i] : 0;
    }
}

bool terrain_settings_finish(terrain_settings *settings, const command_line *line)
{
    xm_terrain_options *mesh = &settings->mesh;
    const bool draped = is_draped(settings);
    settings->bakes = settings->layer_count > 0 || mesh->tint || mesh->use_sun || draped;
    const char *problem = objection_to_looks(settings);
    if (!problem)
        problem = objection_to_tile_files(settings);
    if (problem) {
        options_error(line, "%s", problem);
        return false;
    }
    if (!heightmap_options_finish(&settings->input, line))
        return false;
    complete_mesh_options(settings);
    settings->input.filters.absolute = mesh->absolute;
    settings->input.reading.for_one_grid = !mesh->use_error && !mesh->triangles && !mesh->tile;
    /* The pipeline would give the texture to the water too. */
    if (draped || mesh->use_water) {
        settings->texture = settings->pipeline.texture;
        settings->pipeline.texture = NULL;
    }
    return true;
}
