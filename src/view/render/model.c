/* Building and posing a model. Skinning is done here, so the device only ever gets plain meshes. */
#include "view/render/model.h"

#include <string.h>

#include "view/render/color.h"

static bool find_textures(material_textures *found, const xm_scene *scene,
                          const xm_material *material, device *gpu, texture_cache *cache,
                          xm_report *report)
{
    found->layered = material->layer_count > 0;
    for (size_t i = 0; i < material->layer_count; i++) {
        if (!textures_get_map(cache, gpu, scene, material->layers[i], &found->layers[i], report))
            return false;
        found->layered &= found->layers[i].handle != NULL;
    }
    const xm_map main = {material->texture, material->texture_path};
    return textures_get_map(cache, gpu, scene, main, &found->main, report);
}

static const xm_stream *find_stream(const xm_mesh *mesh, xm_usage usage, uint32_t index,
                                    xm_stream_type type)
{
    for (size_t i = 0; i < mesh->stream_count; i++) {
        const xm_stream *stream = &mesh->streams[i];
        if (stream->usage == usage && stream->usage_index == index && stream->type == type)
            return stream;
    }
    return NULL;
}

static bool upload_colors(const model *shape, mesh_batch *part, device *gpu, argb *colors)
{
    const xm_mesh *mesh = &shape->scene->meshes[part->mesh];
    const xm_material *material = &shape->scene->materials[part->material];
    const size_t count = part->geometry.vertex_count, size = count * sizeof *colors;
    part->least_alpha = UINT8_MAX;
    for (size_t i = 0; i < count; i++) {
        colors[i] = color_pack(mesh->colors ? mesh->colors[part->sources[i]] : material->diffuse);
        const uint8_t alpha =
            material->alpha_mode == XM_ALPHA_OPAQUE ? UINT8_MAX : (uint8_t)(colors[i] >> 24);
        part->least_alpha = MIN_OF(part->least_alpha, alpha);
        part->most_alpha = MAX_OF(part->most_alpha, alpha);
    }
    if (mesh->colors) {
        part->geometry.colors = device_buffer_new(gpu, BUFFER_VERTICES, colors, size);
        if (!part->geometry.colors)
            return false;
    }
    const xm_stream *weights = find_stream(mesh, XM_USAGE_TEXCOORD, 1, XM_FLOAT4);
    if (!weights || !shape->textures[part->material].layered)
        return true;
    for (size_t layer = 0; layer < material->layer_count; layer++) {
        for (size_t i = 0; i < count; i++) {
            float weight;
            memcpy(&weight, &weights->words[4 * (size_t)part->sources[i] + layer], sizeof weight);
            colors[i] = color_with_alpha(colors[i], weight);
        }
        part->layer_colors[layer] = device_buffer_new(gpu, BUFFER_VERTICES, colors, size);
        if (!part->layer_colors[layer])
            return false;
    }
    return true;
}

static bool upload(const model *shape, device *gpu)
{
    argb *colors = array_new(DEVICE_DRAW_LIMIT, sizeof *colors);
    bool ok = colors != NULL;
    for (size_t i = 0; ok && i < shape->batches.count; i++) {
        mesh_batch *part = &shape->batches.items[i];
        device_geometry *geometry = &part->geometry;
        geometry->vertices = device_buffer_new(gpu, BUFFER_VERTICES, part->vertices,
                                               geometry->vertex_count * sizeof *part->vertices);
        geometry->indices = device_buffer_new(gpu, BUFFER_INDICES, part->indices,
                                              3 * geometry->triangle_count * sizeof *part->indices);
        ok = geometry->vertices && geometry->indices && upload_colors(shape, part, gpu, colors);
    }
    free(colors);
    return ok;
}

static void place_batch(const model *shape, mesh_batch *part)
{
    const xm_vec2 *uvs = shape->scene->meshes[part->mesh].uvs;
    part->bounds = BOX_EMPTY;
    for (size_t i = 0; i < part->geometry.vertex_count; i++) {
        const uint32_t vertex = part->sources[i];
        vector point = vector_sub(vector_of(shape->positions[vertex]), shape->origin);
        /* Matrices can carry finite positions beyond the range of floats. */
        point = isfinite(point.x + point.y + point.z) ? vector_scale(point, 1 / shape->unit)
                                                      : (vector){0};
        box_add(&part->bounds, point);
        part->vertices[i] = (lit_vertex){vector_rounded(point), shape->normals[vertex],
                                         uvs ? uvs[vertex] : (xm_vec2){0}};
    }
    if (part->geometry.vertices)
        device_buffer_update(part->geometry.vertices, part->vertices,
                             part->geometry.vertex_count * sizeof *part->vertices);
}

static bool frame_moved(const model *shape, uint32_t frame)
{
    for (size_t i = 0; frame != XM_NONE && i < COUNT_OF(shape->world->m); i++)
        if (shape->world[frame].m[i] != shape->last_world[frame].m[i])
            return true;
    return false;
}

static bool mesh_moved(const model *shape, const xm_mesh *mesh)
{
    for (size_t i = 0; i < mesh->bone_count; i++)
        if (frame_moved(shape, mesh->bones[i].frame))
            return true;
    return frame_moved(shape, mesh->frame);
}

vector model_frame_position(const model *shape, uint32_t frame)
{
    const float *row = &shape->world[frame].m[12];
    const vector world = {row[0], row[1], row[2]};
    return vector_scale(vector_sub(world, shape->origin), 1 / shape->unit);
}

static bool place_meshes(model *shape, bool all, xm_report *report)
{
    box bounds = BOX_EMPTY;
    bool moved = false;
    for (size_t i = 0; i < shape->batches.count; i++) {
        mesh_batch *part = &shape->batches.items[i];
        if (i == 0 || part->mesh != part[-1].mesh) {
            const xm_mesh *mesh = &shape->scene->meshes[part->mesh];
            moved = all || mesh_moved(shape, mesh);
            if (moved &&
                !xm_pose_mesh(mesh, shape->world, shape->positions, shape->normals, report))
                return false;
        }
        if (moved)
            place_batch(shape, part);
        box_add(&bounds, part->bounds.min);
        box_add(&bounds, part->bounds.max);
    }
    /* A file with nothing but a skeleton is as large as that. */
    for (uint32_t i = 0; !shape->batches.count && i < shape->scene->frame_count; i++)
        box_add(&bounds, model_frame_position(shape, i));
    shape->bounds = shape->batches.count || shape->scene->frame_count ? bounds : (box){0};
    memcpy(shape->last_world, shape->world, shape->scene->frame_count * sizeof *shape->world);
    return true;
}

bool model_pose(model *shape, const xm_animation *animation, double seconds, xm_report *report)
{
    xm_pose(shape->scene, animation, seconds, shape->world);
    return place_meshes(shape, false, report);
}

/* Once in world space, to find out what model space is, and once in that. */
static bool place_at_rest(model *shape, xm_report *report)
{
    xm_pose(shape->scene, NULL, 0, shape->world);
    if (!place_meshes(shape, true, report))
        return false;
    shape->origin = box_center(shape->bounds);
    if (box_radius(shape->bounds) > 0)
        shape->unit = box_radius(shape->bounds);
    if (!place_meshes(shape, true, report))
        return false;
    shape->floor = shape->bounds.min.y;
    return true;
}

static bool gather(model *shape, device *gpu, texture_cache *cache, xm_report *report)
{
    const xm_scene *scene = shape->scene;
    size_t largest = 0;
    for (uint32_t i = 0; i < scene->mesh_count; i++) {
        largest = MAX_OF(largest, scene->meshes[i].vertex_count);
        shape->vertex_count += scene->meshes[i].vertex_count;
        shape->triangle_count += scene->meshes[i].triangle_count;
        if (!batches_add_mesh(&shape->batches, scene, i))
            return false;
    }
    shape->textures = array_zeroed(scene->material_count, sizeof *shape->textures);
    for (size_t i = 0; shape->textures && i < scene->material_count; i++)
        if (!find_textures(&shape->textures[i], scene, &scene->materials[i], gpu, cache, report))
            return false;
    shape->world = array_new(scene->frame_count, sizeof *shape->world);
    shape->last_world = array_new(scene->frame_count, sizeof *shape->last_world);
    shape->positions = array_new(largest, sizeof *shape->positions);
    shape->normals = array_new(largest, sizeof *shape->normals);
    return shape->textures && shape->world && shape->last_world && shape->positions &&
           shape->normals;
}

static bool is_all_transparent(const model *shape)
{
    for (size_t i = 0; i < shape->batches.count; i++)
        if (shape->batches.items[i].most_alpha)
            return false;
    return shape->batches.count > 0;
}

bool model_build(model *shape, const xm_scene *scene, device *gpu, texture_cache *cache,
                 xm_report *report)
{
    *shape = (model){.scene = scene, .cache = cache, .unit = 1};
    const bool ok = (gather(shape, gpu, cache, report) || report_no_memory(report)) &&
                    place_at_rest(shape, report) &&
                    (upload(shape, gpu) || report_no_memory(report));
    if (!ok) {
        model_free(shape);
        return false;
    }
    shape->ignores_alpha = is_all_transparent(shape);
    if (shape->ignores_alpha)
        report_note(report, IN_FILE(scene->path),
                    "every alpha is 0, so the model is drawn as in a game that does not blend");
    return true;
}

void model_free(model *shape)
{
    batches_free(&shape->batches);
    free(shape->textures);
    free(shape->world);
    free(shape->last_world);
    free(shape->positions);
    free(shape->normals);
    *shape = (model){0};
}

vector model_to_world(const model *shape, vector point)
{
    return vector_add(shape->origin, vector_scale(point, shape->unit));
}

camera model_camera(const model *shape, camera view)
{
    view.target = vector_scale(vector_sub(view.target, shape->origin), 1 / shape->unit);
    view.distance /= shape->unit;
    return view;
}

void model_frame(const model *shape, camera *view, double aspect, double share)
{
    framing frame = framing_start(view, aspect, share);
    for (size_t i = 0; i < shape->batches.count; i++) {
        const mesh_batch *part = &shape->batches.items[i];
        for (size_t v = 0; !part->hidden && v < part->geometry.vertex_count; v++)
            framing_add(&frame, vector_of(part->vertices[v].position));
    }
    for (uint32_t i = 0; !shape->batches.count && i < shape->scene->frame_count; i++)
        framing_add(&frame, model_frame_position(shape, i));
    view->target = (vector){0};
    view->distance = 3;
    framing_apply(&frame, view);
    view->target = model_to_world(shape, view->target);
    view->distance *= shape->unit;
}
