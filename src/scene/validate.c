/* The invariants of a scene. Each check returns what is wrong with its part, or NULL. */
#include "base/report.h"
#include "scene/scene.h"

#include <string.h>

/* `values` holds `count` floats, whatever its type. */
static bool all_finite(const void *values, size_t count)
{
    const uint32_t exponent = 0x7F800000;
    bool finite = true;
    for (size_t i = 0; i < count; i++) {
        uint32_t bits;
        memcpy(&bits, (const char *)values + i * sizeof bits, sizeof bits);
        finite &= (bits & exponent) != exponent;
    }
    return finite;
}

static bool all_below(const uint32_t *values, size_t count, size_t limit)
{
    bool below = true;
    for (size_t i = 0; i < count; i++)
        below &= values[i] < limit;
    return below;
}

static bool is_frame_or_none(const xm_scene *scene, uint32_t frame)
{
    return frame == XM_NONE || frame < scene->frame_count;
}

static const char *objects_fault(const xm_objects *objects)
{
    if (objects->count && !objects->items)
        return "a list of objects is missing";
    for (size_t i = 0; i < objects->count; i++) {
        const xm_object *object = &objects->items[i];
        if (!object->type && !object->name)
            return "a reference has no name";
        if (object->value_count && !object->values)
            return "an object's values are missing";
        for (size_t v = 0; v < object->value_count; v++) {
            const xm_value *value = &object->values[v];
            if (value->kind == XM_VALUE_STRING && !value->string)
                return "an object's string is missing";
            if (value->kind == XM_VALUE_FLOAT && !all_finite(&value->real, 1))
                return "an object holds a number that is not finite";
        }
        const char *fault = objects_fault(&object->children);
        if (fault)
            return fault;
    }
    return NULL;
}

static const char *frame_fault(const xm_scene *scene, size_t index)
{
    const xm_frame *frame = &scene->frames[index];
    if (frame->parent != XM_NONE && frame->parent >= index)
        return "its parent does not come before it";
    if (!all_finite(frame->matrix.m, 16))
        return "its matrix is not finite";
    return objects_fault(&frame->objects);
}

static const char *material_fault(const xm_scene *scene, size_t index)
{
    const xm_material *material = &scene->materials[index];
    if (!all_finite(&material->diffuse, 4) || !all_finite(&material->specular, 3) ||
        !all_finite(&material->emissive, 3) || !all_finite(&material->power, 1) ||
        !all_finite(&material->layer_repeat, 1) || !all_finite(&material->alpha_cutoff, 1) ||
        !all_finite(material->layer_repeats, XM_MAX_LAYERS))
        return "it holds a number that is not finite";
    if (material->layer_count > XM_MAX_LAYERS)
        return "it has too many layers";
    return objects_fault(&material->objects);
}

static const char *vertices_fault(const xm_mesh *mesh)
{
    const size_t count = mesh->vertex_count;
    if (count >= XM_NONE)
        return "it has too many vertices for 32-bit indices";
    if ((count && !mesh->positions) || (mesh->stream_count && !mesh->streams))
        return "its positions or streams are missing";
    if (!all_finite(mesh->positions, 3 * count))
        return "a position is not finite";
    if (mesh->normals && !all_finite(mesh->normals, 3 * count))
        return "a normal is not finite";
    if (mesh->uvs && !all_finite(mesh->uvs, 2 * count))
        return "a UV is not finite";
    if (mesh->colors && !all_finite(mesh->colors, 4 * count))
        return "a colour is not finite";
    if (mesh->originals && !all_below(mesh->originals, count, count))
        return "a vertex is a copy of one that does not exist";
    for (size_t i = 0; i < mesh->stream_count; i++) {
        if ((unsigned)mesh->streams[i].type > XM_FLOAT16_4)
            return "a stream has an unknown type";
        if (count && !mesh->streams[i].words)
            return "a stream's words are missing";
    }
    return NULL;
}

static const char *triangles_fault(const xm_scene *scene, const xm_mesh *mesh)
{
    if ((mesh->triangle_count && (!mesh->indices || !mesh->subsets)) ||
        (mesh->material_count && !mesh->materials))
        return "its indices, subsets or materials are missing";
    if (!all_below(mesh->indices, 3 * mesh->triangle_count, mesh->vertex_count))
        return "a triangle uses a vertex that does not exist";
    if (!all_below(mesh->subsets, mesh->triangle_count, mesh->material_count))
        return "a triangle is in a subset that does not exist";
    if (!all_below(mesh->materials, mesh->material_count, scene->material_count))
        return "it uses a material that does not exist";
    return NULL;
}

static const char *bone_fault(const xm_scene *scene, const xm_mesh *mesh, const xm_bone *bone)
{
    if (!is_frame_or_none(scene, bone->frame))
        return "a bone's frame does not exist";
    if (bone->weight_count && (!bone->vertices || !bone->weights))
        return "a bone's weights are missing";
    if (!all_below(bone->vertices, bone->weight_count, mesh->vertex_count))
        return "a bone moves a vertex that does not exist";
    if (!all_finite(bone->weights, bone->weight_count) || !all_finite(bone->offset.m, 16))
        return "a bone holds a number that is not finite";
    return NULL;
}

static const char *mesh_fault(const xm_scene *scene, size_t index)
{
    const xm_mesh *mesh = &scene->meshes[index];
    if (!is_frame_or_none(scene, mesh->frame))
        return "its frame does not exist";
    if (mesh->bone_count && !mesh->bones)
        return "its bones are missing";
    const char *fault = vertices_fault(mesh);
    fault = fault ? fault : triangles_fault(scene, mesh);
    for (size_t i = 0; !fault && i < mesh->bone_count; i++)
        fault = bone_fault(scene, mesh, &mesh->bones[i]);
    return fault ? fault : objects_fault(&mesh->objects);
}

static const char *track_fault(const xm_scene *scene, const xm_track *track)
{
    if (!is_frame_or_none(scene, track->frame))
        return "a track's frame does not exist";
    if (track->channel_count && !track->channels)
        return "a track's channels are missing";
    for (size_t i = 0; i < track->channel_count; i++) {
        const xm_channel *channel = &track->channels[i];
        if ((unsigned)channel->type > XM_KEY_POSITION && channel->type != XM_KEY_MATRIX)
            return "a channel has an unknown type";
        if (channel->key_count && (!channel->times || !channel->values))
            return "a channel's keys are missing";
        if (!all_finite(channel->values, channel->key_count * xm_key_floats(channel->type)))
            return "a key is not finite";
    }
    return objects_fault(&track->objects);
}

static const char *animation_fault(const xm_scene *scene, size_t index)
{
    const xm_animation *animation = &scene->animations[index];
    if (animation->track_count && !animation->tracks)
        return "its tracks are missing";
    const char *fault = objects_fault(&animation->objects);
    for (size_t i = 0; !fault && i < animation->track_count; i++)
        fault = track_fault(scene, &animation->tracks[i]);
    return fault;
}

static const char *image_fault(const xm_scene *scene, size_t index)
{
    const xm_image *picture = &scene->images[index];
    if (!picture->name || !picture->bytes)
        return "its name or bytes are missing";
    if (strpbrk(picture->name, "/\\:") || !picture->name[strspn(picture->name, ".")])
        return "its name is not a bare file name";
    return NULL;
}

static bool check_each(const xm_scene *scene, const char *kind, const void *items, size_t count,
                       const char *(*fault_of)(const xm_scene *, size_t), xm_report *report)
{
    for (size_t i = 0; i < count; i++) {
        const char *fault = items ? fault_of(scene, i) : "it is missing";
        if (fault)
            return report_error(report, IN_FILE(scene->path), "%s %zu is not valid: %s", kind, i,
                                fault);
    }
    return true;
}

bool xm_validate(const xm_scene *scene, xm_report *report)
{
    const bool known_format = (size_t)scene->format < SCENE_FORMAT_COUNT;
    const char *fault = known_format ? objects_fault(&scene->objects) : "its format is unknown";
    if (fault)
        return report_error(report, IN_FILE(scene->path), "the scene is not valid: %s", fault);
    return check_each(scene, "frame", scene->frames, scene->frame_count, frame_fault, report) &&
           check_each(scene, "material", scene->materials, scene->material_count, material_fault,
                      report) &&
           check_each(scene, "image", scene->images, scene->image_count, image_fault, report) &&
           check_each(scene, "mesh", scene->meshes, scene->mesh_count, mesh_fault, report) &&
           check_each(scene, "animation", scene->animations, scene->animation_count,
                      animation_fault, report);
}
