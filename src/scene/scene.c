#include "scene/scene.h"

#include "base/array.h"
#include "base/text.h"
#include "scene/matrix.h"

size_t xm_stream_words(xm_stream_type type)
{
    if (type <= XM_FLOAT4)
        return (size_t)type + 1;
    const bool four_halves =
        type == XM_SHORT4 || type == XM_SHORT4N || type == XM_USHORT4N || type == XM_FLOAT16_4;
    return four_halves ? 2 : 1;
}

size_t xm_key_floats(xm_key_type type)
{
    if (type == XM_KEY_MATRIX)
        return 16;
    return type == XM_KEY_ROTATION ? 4 : 3;
}

xm_material material_default(void)
{
    return (xm_material){
        .diffuse = {0.8F, 0.8F, 0.8F, 1}, .specular = {.a = 1}, .emissive = {.a = 1}};
}

static bool allocate_mesh(xm_mesh *mesh, size_t vertex_count, size_t triangle_count)
{
    *mesh = (xm_mesh){
        .vertex_count = vertex_count,
        .positions = array_new(vertex_count, sizeof *mesh->positions),
        .normals = array_new(vertex_count, sizeof *mesh->normals),
        .uvs = array_new(vertex_count, sizeof *mesh->uvs),
        .triangle_count = triangle_count,
        .indices = array_new(triangle_count, 3 * sizeof *mesh->indices),
        .subsets = array_zeroed(triangle_count, sizeof *mesh->subsets),
        .materials = array_zeroed(1, sizeof *mesh->materials),
        .material_count = 1,
    };
    return mesh->positions && mesh->normals && mesh->uvs && mesh->indices && mesh->subsets &&
           mesh->materials;
}

xm_scene *scene_with_mesh(const char *name, size_t vertex_count, size_t triangle_count)
{
    xm_scene *scene = calloc(1, sizeof *scene);
    if (!scene)
        return NULL;
    scene->frames = malloc(sizeof *scene->frames);
    scene->meshes = malloc(sizeof *scene->meshes);
    scene->materials = malloc(sizeof *scene->materials);
    if (scene->frames && scene->meshes && scene->materials) {
        scene->frame_count = scene->mesh_count = scene->material_count = 1;
        *scene->frames = (xm_frame){.parent = XM_NONE, .matrix = MATRIX_IDENTITY};
        *scene->materials = material_default();
        if (allocate_mesh(scene->meshes, vertex_count, triangle_count) &&
            text_assign(&scene->frames->name, name) && text_assign(&scene->meshes->name, name) &&
            text_assign(&scene->materials->name, name))
            return scene;
    }
    xm_free(scene);
    return NULL;
}

void object_clear(xm_object *object)
{
    free(object->type);
    free(object->name);
    for (size_t i = 0; i < object->value_count; i++)
        if (object->values[i].kind == XM_VALUE_STRING)
            free(object->values[i].string);
    free(object->values);
    free(object->path);
    objects_clear(&object->children);
    *object = (xm_object){0};
}

void objects_clear(xm_objects *objects)
{
    for (size_t i = 0; i < objects->count; i++)
        object_clear(&objects->items[i]);
    free(objects->items);
    *objects = (xm_objects){0};
}

void template_clear(xm_template *declaration)
{
    free(declaration->name);
    for (size_t i = 0; i < declaration->member_count; i++) {
        xm_member *member = &declaration->members[i];
        free(member->type);
        free(member->name);
        for (size_t d = 0; d < member->dimension_count; d++)
            free(member->dimensions[d]);
        free(member->dimensions);
    }
    free(declaration->members);
    for (size_t i = 0; i < declaration->restriction_count; i++)
        free(declaration->restrictions[i].name);
    free(declaration->restrictions);
    *declaration = (xm_template){0};
}

void mesh_clear(xm_mesh *mesh)
{
    free(mesh->name);
    free(mesh->positions);
    free(mesh->normals);
    free(mesh->uvs);
    free(mesh->colors);
    for (size_t i = 0; i < mesh->stream_count; i++)
        free(mesh->streams[i].words);
    free(mesh->streams);
    free(mesh->originals);
    free(mesh->indices);
    free(mesh->subsets);
    free(mesh->smoothing_groups);
    free(mesh->materials);
    for (size_t i = 0; i < mesh->bone_count; i++) {
        free(mesh->bones[i].name);
        free(mesh->bones[i].vertices);
        free(mesh->bones[i].weights);
    }
    free(mesh->bones);
    objects_clear(&mesh->objects);
    *mesh = (xm_mesh){0};
}

static void map_clear(xm_map *map)
{
    free(map->texture);
    free(map->texture_path);
}

void material_clear(xm_material *material)
{
    free(material->name);
    free(material->texture);
    free(material->texture_path);
    for (size_t i = 0; i < XM_MAX_LAYERS; i++)
        map_clear(&material->layers[i]);
    map_clear(&material->normal_map);
    map_clear(&material->specular_map);
    map_clear(&material->emissive_map);
    map_clear(&material->sphere_map);
    objects_clear(&material->objects);
    *material = (xm_material){0};
}

void frame_clear(xm_frame *frame)
{
    free(frame->name);
    objects_clear(&frame->objects);
    *frame = (xm_frame){0};
}

void track_clear(xm_track *track)
{
    free(track->name);
    free(track->frame_name);
    for (size_t i = 0; i < track->channel_count; i++) {
        free(track->channels[i].name);
        free(track->channels[i].times);
        free(track->channels[i].values);
    }
    free(track->channels);
    objects_clear(&track->objects);
    *track = (xm_track){0};
}

void animation_clear(xm_animation *animation)
{
    free(animation->name);
    for (size_t i = 0; i < animation->track_count; i++)
        track_clear(&animation->tracks[i]);
    free(animation->tracks);
    objects_clear(&animation->objects);
    *animation = (xm_animation){0};
}

void xm_free(xm_scene *scene)
{
    if (!scene)
        return;
    free(scene->path);
    for (size_t i = 0; i < scene->frame_count; i++)
        frame_clear(&scene->frames[i]);
    free(scene->frames);
    for (size_t i = 0; i < scene->mesh_count; i++)
        mesh_clear(&scene->meshes[i]);
    free(scene->meshes);
    for (size_t i = 0; i < scene->material_count; i++)
        material_clear(&scene->materials[i]);
    free(scene->materials);
    for (size_t i = 0; i < scene->animation_count; i++)
        animation_clear(&scene->animations[i]);
    free(scene->animations);
    for (size_t i = 0; i < scene->template_count; i++)
        template_clear(&scene->templates[i]);
    free(scene->templates);
    objects_clear(&scene->objects);
    for (size_t i = 0; i < scene->library_count; i++)
        free(scene->libraries[i].path);
    free(scene->libraries);
    for (size_t i = 0; i < scene->image_count; i++) {
        free(scene->images[i].name);
        free(scene->images[i].bytes);
    }
    free(scene->images);
    for (size_t i = 0; i < scene->searched_count; i++)
        free(scene->searched[i].path);
    free(scene->searched);
    free(scene);
}
