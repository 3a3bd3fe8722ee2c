/* Frames and materials. */
#include "terrain/assemble.h"

#include "base/array.h"
#include "scene/matrix.h"
#include "scene/scene.h"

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
