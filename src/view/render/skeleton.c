/* A bone is the usual octahedron, from its joint to each of the joints below it. */
#include "view/render/skeleton.h"

#include "view/render/color.h"
#include "view/render/sketch.h"

static const argb BONE_COLOR = 0xffdfe6f0, EDGE_COLOR = 0xb0151920;

bool *skeleton_find_joints(const xm_scene *scene, bool *any_moves)
{
    bool *joints = array_zeroed(scene->frame_count, sizeof *joints);
    if (!joints)
        return NULL;
    bool has_skin = false;
    for (size_t m = 0; m < scene->mesh_count; m++) {
        const xm_mesh *mesh = &scene->meshes[m];
        for (size_t i = 0; i < mesh->bone_count; i++) {
            if (mesh->bones[i].frame != XM_NONE)
                has_skin = joints[mesh->bones[i].frame] = true;
        }
    }
    for (size_t i = 0; i < scene->frame_count; i++) {
        const uint32_t parent = scene->frames[i].parent;
        joints[i] |= !has_skin || (parent != XM_NONE && joints[parent]);
    }
    *any_moves =
        scene->frame_count > 0 && (has_skin || scene->animation_count || !scene->mesh_count);
    return joints;
}

typedef struct bone_painter {
    sketch faces, edges;
    camera view; /* in model space */
    camera_axes axes;
    vector eye;
} bone_painter;

/* Nothing has depth here, so the faces that are turned away are left out. */
static void add_face(bone_painter *pen, vector a, vector b, vector c, argb color)
{
    const vector facing = vector_unit(vector_facing(a, b, c));
    const vector sight = pen->view.orthographic ? pen->axes.forward : vector_sub(a, pen->eye);
    if (vector_dot(facing, sight) >= 0)
        return;
    const vector light = vector_unit(vector_sub(pen->axes.up, pen->axes.forward));
    const float shade = (float)(0.72 + 0.28 * vector_dot(facing, light));
    const xm_color base = color_unpack(color);
    const argb lit = color_pack((xm_color){base.r * shade, base.g * shade, base.b * shade, 0.92f});
    const vector corners[3] = {a, b, c};
    for (size_t i = 0; i < 3; i++) {
        sketch_add(&pen->faces, corners[i], lit, (xm_vec2){0});
        sketch_line(&pen->edges, corners[i], corners[(i + 1) % 3], EDGE_COLOR);
    }
}

/* Its widest part lies at that share of the way. */
static void add_octahedron(bone_painter *pen, vector from, vector to, double share, double radius,
                           argb color)
{
    const vector way = vector_unit(vector_sub(to, from));
    const vector across =
        vector_unit(vector_cross(way, fabs(way.y) < 0.8 ? (vector){0, 1, 0} : (vector){0, 0, 1}));
    const vector sides[2] = {vector_scale(across, radius),
                             vector_scale(vector_cross(way, across), radius)};
    const vector middle = vector_add(from, vector_scale(vector_sub(to, from), share));
    const vector ring[4] = {vector_add(middle, sides[0]), vector_add(middle, sides[1]),
                            vector_sub(middle, sides[0]), vector_sub(middle, sides[1])};
    for (size_t i = 0; i < 4; i++) {
        add_face(pen, to, ring[i], ring[(i + 1) % 4], color);
        add_face(pen, from, ring[(i + 1) % 4], ring[i], color);
    }
}

static void flush(bone_painter *pen)
{
    sketch_flush(&pen->faces);
    sketch_flush(&pen->edges);
}

static void add_bones(bone_painter *pen, const model *shape, const bool *joints, uint32_t chosen,
                      bool only_chosen)
{
    const double size = 0.007 * fmin(camera_picture_height(&pen->view), 3);
    for (uint32_t i = 0; i < shape->scene->frame_count; i++) {
        const uint32_t parent = shape->scene->frames[i].parent;
        const vector joint = model_frame_position(shape, i);
        if (!joints[i] || parent == XM_NONE || !joints[parent] || only_chosen != (parent == chosen))
            continue;
        const vector start = model_frame_position(shape, parent);
        const double radius = fmin(0.1 * vector_length(vector_sub(joint, start)), 2.5 * size);
        add_octahedron(pen, start, joint, 0.18, radius, only_chosen ? COLOR_PICKED : BONE_COLOR);
    }
    flush(pen);
    for (uint32_t i = 0; i < shape->scene->frame_count; i++) {
        const vector joint = model_frame_position(shape, i);
        const double radius = only_chosen ? 1.5 * size : size;
        if (only_chosen ? i == chosen : joints[i])
            add_octahedron(pen, vector_sub(joint, (vector){0, radius, 0}),
                           vector_add(joint, (vector){0, radius, 0}), 0.5, radius,
                           only_chosen ? COLOR_PICKED : 0xff7db7ff);
    }
    flush(pen);
}

void skeleton_draw(device *gpu, const model *shape, const bool *joints, const camera *view,
                   uint32_t chosen)
{
    const device_style over = {.depth = DEPTH_IGNORE, .blend = BLEND_OVER};
    bone_painter pen;
    pen.view = model_camera(shape, *view);
    pen.axes = camera_axes_of(&pen.view);
    pen.eye = camera_eye(&pen.view);
    sketch_begin(&pen.faces, gpu, PRIMITIVE_TRIANGLES, over);
    sketch_begin(&pen.edges, gpu, PRIMITIVE_LINES, over);
    add_bones(&pen, shape, joints, chosen, false);
    add_bones(&pen, shape, joints, chosen, true);
}

argb skeleton_weight_color(float weight)
{
    static const xm_color ramp[] = {{0.27f, 0.33f, 0.62f, 1},
                                    {0.1f, 0.75f, 0.9f, 1},
                                    {0.3f, 0.88f, 0.3f, 1},
                                    {1, 0.85f, 0.15f, 1},
                                    {1, 0.2f, 0.15f, 1}};
    const size_t last = COUNT_OF(ramp) - 1;
    const float position = fmaxf(0, fminf(weight, 1)) * (float)last;
    const size_t step = MIN_OF((size_t)position, last - 1);
    const xm_color low = ramp[step], high = ramp[step + 1];
    const float share = position - (float)step;
    return color_pack((xm_color){low.r + share * (high.r - low.r), low.g + share * (high.g - low.g),
                                 low.b + share * (high.b - low.b), 1});
}

static bool is_bone(const xm_scene *scene, uint32_t frame)
{
    for (size_t m = 0; frame != XM_NONE && m < scene->mesh_count; m++)
        for (size_t i = 0; i < scene->meshes[m].bone_count; i++)
            if (scene->meshes[m].bones[i].frame == frame)
                return true;
    return false;
}

static device_buffer *weight_colors(device *gpu, const xm_mesh *mesh, const mesh_batch *part,
                                    uint32_t frame)
{
    const size_t count = part->geometry.vertex_count;
    float *weights = array_zeroed(mesh->vertex_count, sizeof *weights);
    argb *colors = array_new(count, sizeof *colors);
    device_buffer *made = NULL;
    if (weights && colors) {
        for (size_t b = 0; b < mesh->bone_count; b++) {
            const xm_bone *bone = &mesh->bones[b];
            for (size_t i = 0; bone->frame == frame && i < bone->weight_count; i++)
                weights[bone->vertices[i]] += bone->weights[i];
        }
        for (size_t i = 0; i < count; i++)
            colors[i] = skeleton_weight_color(weights[part->sources[i]]);
        made = device_buffer_new(gpu, BUFFER_VERTICES, colors, count * sizeof *colors);
    }
    free(weights);
    free(colors);
    return made;
}

bool skeleton_show_weights(device *gpu, model *shape, uint32_t frame)
{
    const bool wanted = is_bone(shape->scene, frame);
    bool any = false;
    for (size_t i = 0; i < shape->batches.count; i++) {
        mesh_batch *part = &shape->batches.items[i];
        const xm_mesh *mesh = &shape->scene->meshes[part->mesh];
        device_buffer_free(part->weight_colors);
        part->weight_colors =
            wanted && mesh->bone_count ? weight_colors(gpu, mesh, part, frame) : NULL;
        any |= part->weight_colors != NULL;
    }
    return any;
}
