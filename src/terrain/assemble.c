/* Frames, materials and water. */
#include "terrain/assemble.h"

#include "base/array.h"
#include "scene/matrix.h"
#include "scene/scene.h"

#include <math.h>

static const xm_color WHITE = {1, 1, 1, 1};

static bool set_texture(char **name, char **found, const char *path)
{
    return text_assign(name, path) && text_assign(found, path);
}

static bool list_layers(xm_material *material, const field *land)
{
    const xm_terrain_options *options = &land->options;
    material->layer_count = land->layer_count;
    material->layer_repeat = land->layer_count > 0 ? options->layer_options[0].repeat : 0;
    for (size_t i = 0; i < land->layer_count; i++) {
        xm_layer *layer = &material->layers[i];
        if (options->layer_options[i].repeat != material->layer_repeat)
            material->layer_repeats[i] = options->layer_options[i].repeat;
        if (!set_texture(&layer->texture, &layer->texture_path, options->layers[i]))
            return false;
    }
    return true;
}

static bool describe_ground(xm_material *material, const field *land, bool is_whole)
{
    const xm_terrain_options *options = &land->options;
    *material = material_default();
    /* The colour multiplies a texture. */
    if (options->texture || field_is_painted(land))
        material->diffuse = WHITE;
    /* Direct3D clamps the sum of the lights, so this shows the texture just as it is. The diffuse
     * colour stays, for loaders that ignore the emissive one. */
    if (options->use_sun)
        material->emissive = WHITE;
    if (!text_assign(&material->name, "ground"))
        return false;
    if (!is_whole)
        return true;
    return set_texture(&material->texture, &material->texture_path, options->texture) &&
           (options->use_sun || list_layers(material, land));
}

xm_scene *assemble_scene(const field *land, size_t tiles, bool is_whole)
{
    xm_scene *scene = calloc(1, sizeof *scene);
    if (!scene)
        return NULL;
    scene->frames = array_new(tiles + 1, sizeof *scene->frames);
    scene->meshes = array_zeroed(tiles + 1, sizeof *scene->meshes);
    scene->materials = array_zeroed(2, sizeof *scene->materials);
    scene->material_count = scene->materials ? 1 : 0;
    if (scene->frames && scene->meshes && scene->materials &&
        describe_ground(scene->materials, land, is_whole))
        return scene;
    xm_free(scene);
    return NULL;
}

bool assemble_frame(xm_scene *scene, char *name, uint32_t parent)
{
    xm_frame *frame = &scene->frames[scene->frame_count++];
    *frame = (xm_frame){.parent = parent, .matrix = MATRIX_IDENTITY};
    frame->name = name;
    return name != NULL;
}

bool assemble_name_mesh(const xm_scene *scene, xm_mesh *mesh)
{
    mesh->frame = (uint32_t)scene->frame_count - 1;
    mesh->name = text_format("%s_mesh", scene->frames[mesh->frame].name);
    return mesh->name != NULL;
}

char *assemble_tile_name(const field *land, size_t tile)
{
    const size_t across = (size_t)field_tile_counts(land).x;
    return text_format("tile_%zu_%zu", tile % across, tile / across);
}

static bool is_wet(const field *land, point at, double level)
{
    return field_height(land, field_sample(land, at)) <= level ||
           (land->holes && isnan(land->map->samples[field_index(land, at)]));
}

bool assemble_find_water(const field *land, region *area, double error)
{
    const double level = land->options.water + error;
    region wet = {area->high, area->low};
    bool found = false;
    for (point at = area->low; at.y <= area->high.y; at.y++) {
        for (at.x = area->low.x; at.x <= area->high.x; at.x++) {
            if (!is_wet(land, at, level))
                continue;
            wet.low = (point){MIN_OF(wet.low.x, at.x - 1), MIN_OF(wet.low.y, at.y - 1)};
            wet.high = (point){MAX_OF(wet.high.x, at.x + 1), MAX_OF(wet.high.y, at.y + 1)};
            found = true;
        }
    }
    if (found)
        *area = (region){{MAX_OF(wet.low.x, area->low.x), MAX_OF(wet.low.y, area->low.y)},
                         {MIN_OF(wet.high.x, area->high.x), MIN_OF(wet.high.y, area->high.y)}};
    return found;
}

static bool describe_water(xm_material *material)
{
    *material = material_default();
    material->diffuse = (xm_color){0.13F, 0.40F, 0.56F, 0.55F};
    material->specular = (xm_color){0.25F, 0.25F, 0.25F, 1};
    material->power = 96;
    return text_assign(&material->name, "water_surface");
}

bool assemble_water(xm_scene *scene, const field *land, region area)
{
    enum { CORNERS = 4 };
    static const uint32_t INDICES[3 * WATER_TRIANGLES] = {0, 1, 2, 2, 1, 3};
    xm_vec3 positions[CORNERS], normals[CORNERS];
    xm_vec2 uvs[CORNERS];
    for (size_t i = 0; i < CORNERS; i++) {
        const point at = {i % 2 ? area.high.x : area.low.x, i / 2 ? area.high.y : area.low.y};
        positions[i] = field_position(land, at);
        positions[i].y = land->options.water;
        normals[i] = (xm_vec3){0, 1, 0};
        uvs[i] = field_uv(land, at);
    }
    const uint32_t material = (uint32_t)scene->material_count++;
    xm_mesh *mesh = &scene->meshes[scene->mesh_count++];
    *mesh = (xm_mesh){.name = text_copy("water"),
                      .vertex_count = CORNERS,
                      .positions = array_copy(positions, CORNERS, sizeof *positions),
                      .normals = array_copy(normals, CORNERS, sizeof *normals),
                      .uvs = array_copy(uvs, CORNERS, sizeof *uvs),
                      .triangle_count = WATER_TRIANGLES,
                      .indices = array_copy(INDICES, COUNT_OF(INDICES), sizeof *INDICES),
                      .subsets = array_zeroed(WATER_TRIANGLES, sizeof *mesh->subsets),
                      .materials = array_copy(&material, 1, sizeof material),
                      .material_count = 1};
    return describe_water(&scene->materials[material]) && mesh->name && mesh->positions &&
           mesh->normals && mesh->uvs && mesh->indices && mesh->subsets && mesh->materials;
}
