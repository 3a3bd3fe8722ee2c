/* Deep copies. Each part is copied bit for bit and then given its own blocks in place of those it
 * shares. A block that cannot be had becomes NULL, so that a failed copy can be freed as usual. */
#include "base/array.h"
#include "base/report.h"
#include "scene/scene.h"

#include <string.h>

static void *own_block(const void *shared, size_t count, size_t item_size, bool *ok)
{
    void *copy = shared && *ok ? array_copy(shared, count, item_size) : NULL;
    *ok = *ok && (copy || !shared);
    return copy;
}

#define OWN(items, count) ((items) = own_block(items, count, sizeof((items)[0]), ok))

/* For items that hold pointers of their own: without the block there are none to visit. */
#define OWN_LIST(items, count) ((count) = OWN(items, count) ? (count) : 0)

static void own_text(char **text, bool *ok)
{
    OWN(*text, *text ? strlen(*text) + 1 : 0);
}

static void own_objects(xm_objects *objects, bool *ok)
{
    OWN_LIST(objects->items, objects->count);
    for (size_t i = 0; i < objects->count; i++) {
        xm_object *object = &objects->items[i];
        own_text(&object->type, ok);
        own_text(&object->name, ok);
        own_text(&object->path, ok);
        OWN_LIST(object->values, object->value_count);
        for (size_t v = 0; v < object->value_count; v++)
            if (object->values[v].kind == XM_VALUE_STRING)
                own_text(&object->values[v].string, ok);
        own_objects(&object->children, ok);
    }
}

static void own_template(xm_template *declaration, bool *ok)
{
    own_text(&declaration->name, ok);
    OWN_LIST(declaration->members, declaration->member_count);
    for (size_t i = 0; i < declaration->member_count; i++) {
        xm_member *member = &declaration->members[i];
        own_text(&member->type, ok);
        own_text(&member->name, ok);
        OWN_LIST(member->dimensions, member->dimension_count);
        for (size_t d = 0; d < member->dimension_count; d++)
            own_text(&member->dimensions[d], ok);
    }
    OWN_LIST(declaration->restrictions, declaration->restriction_count);
    for (size_t i = 0; i < declaration->restriction_count; i++)
        own_text(&declaration->restrictions[i].name, ok);
}

static void own_mesh(xm_mesh *mesh, bool *ok)
{
    own_text(&mesh->name, ok);
    OWN(mesh->positions, mesh->vertex_count);
    OWN(mesh->normals, mesh->vertex_count);
    OWN(mesh->uvs, mesh->vertex_count);
    OWN(mesh->colors, mesh->vertex_count);
    OWN(mesh->originals, mesh->vertex_count);
    OWN_LIST(mesh->streams, mesh->stream_count);
    for (size_t i = 0; i < mesh->stream_count; i++)
        OWN(mesh->streams[i].words, mesh->vertex_count * xm_stream_words(mesh->streams[i].type));
    OWN(mesh->indices, 3 * mesh->triangle_count);
    OWN(mesh->subsets, mesh->triangle_count);
    OWN(mesh->smoothing_groups, mesh->triangle_count);
    OWN(mesh->materials, mesh->material_count);
    OWN_LIST(mesh->bones, mesh->bone_count);
    for (size_t i = 0; i < mesh->bone_count; i++) {
        xm_bone *bone = &mesh->bones[i];
        own_text(&bone->name, ok);
        OWN(bone->vertices, bone->weight_count);
        OWN(bone->weights, bone->weight_count);
    }
    own_objects(&mesh->objects, ok);
}

static void own_map(xm_map *map, bool *ok)
{
    own_text(&map->texture, ok);
    own_text(&map->texture_path, ok);
}

static void own_material(xm_material *material, bool *ok)
{
    own_text(&material->name, ok);
    own_text(&material->texture, ok);
    own_text(&material->texture_path, ok);
    for (size_t i = 0; i < XM_MAX_LAYERS; i++)
        own_map(&material->layers[i], ok);
    own_map(&material->normal_map, ok);
    own_map(&material->specular_map, ok);
    own_map(&material->emissive_map, ok);
    own_map(&material->sphere_map, ok);
    own_objects(&material->objects, ok);
}

static void own_track(xm_track *track, bool *ok)
{
    own_text(&track->name, ok);
    own_text(&track->frame_name, ok);
    OWN_LIST(track->channels, track->channel_count);
    for (size_t i = 0; i < track->channel_count; i++) {
        xm_channel *channel = &track->channels[i];
        own_text(&channel->name, ok);
        OWN(channel->times, channel->key_count);
        OWN(channel->values, channel->key_count * xm_key_floats(channel->type));
    }
    own_objects(&track->objects, ok);
}

static void own_animation(xm_animation *animation, bool *ok)
{
    own_text(&animation->name, ok);
    OWN_LIST(animation->tracks, animation->track_count);
    for (size_t i = 0; i < animation->track_count; i++)
        own_track(&animation->tracks[i], ok);
    own_objects(&animation->objects, ok);
}

static void own_scene(xm_scene *scene, bool *ok)
{
    own_text(&scene->path, ok);
    OWN_LIST(scene->frames, scene->frame_count);
    for (size_t i = 0; i < scene->frame_count; i++) {
        own_text(&scene->frames[i].name, ok);
        own_objects(&scene->frames[i].objects, ok);
    }
    OWN_LIST(scene->meshes, scene->mesh_count);
    for (size_t i = 0; i < scene->mesh_count; i++)
        own_mesh(&scene->meshes[i], ok);
    OWN_LIST(scene->materials, scene->material_count);
    for (size_t i = 0; i < scene->material_count; i++)
        own_material(&scene->materials[i], ok);
    OWN_LIST(scene->animations, scene->animation_count);
    for (size_t i = 0; i < scene->animation_count; i++)
        own_animation(&scene->animations[i], ok);
    OWN_LIST(scene->templates, scene->template_count);
    for (size_t i = 0; i < scene->template_count; i++)
        own_template(&scene->templates[i], ok);
    own_objects(&scene->objects, ok);
    OWN_LIST(scene->libraries, scene->library_count);
    for (size_t i = 0; i < scene->library_count; i++)
        own_text(&scene->libraries[i].path, ok);
    OWN_LIST(scene->images, scene->image_count);
    for (size_t i = 0; i < scene->image_count; i++) {
        xm_image *picture = &scene->images[i];
        own_text(&picture->name, ok);
        picture->bytes = own_block(picture->bytes, picture->size, 1, ok);
    }
    OWN_LIST(scene->searched, scene->searched_count);
    for (size_t i = 0; i < scene->searched_count; i++)
        own_text(&scene->searched[i].path, ok);
}

bool mesh_copy(xm_mesh *copy, const xm_mesh *mesh)
{
    bool ok = true;
    *copy = *mesh;
    own_mesh(copy, &ok);
    if (!ok)
        mesh_clear(copy);
    return ok;
}

bool material_copy(xm_material *copy, const xm_material *material)
{
    bool ok = true;
    *copy = *material;
    own_material(copy, &ok);
    if (!ok)
        material_clear(copy);
    return ok;
}

xm_scene *xm_copy(const xm_scene *scene, xm_report *report)
{
    xm_scene *copy = array_copy(scene, 1, sizeof *scene);
    bool ok = copy != NULL;
    if (ok)
        own_scene(copy, &ok);
    if (ok)
        return copy;
    xm_free(copy);
    report_no_memory(report);
    return NULL;
}
