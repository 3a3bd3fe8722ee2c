/* The ground grid, the normals and the picked triangle. */
#include "view/render/guides.h"

#include "view/render/color.h"
#include "view/render/sketch.h"

static const double GROUND_REACH = 2.2; /* in model space; the grid fades out towards it */
enum { GROUND_PIECES = 16, MOST_NORMALS = 20000 };

double guides_ground_step(const model *shape)
{
    return pow(10, floor(log10(shape->unit * 0.6)));
}

static void add_ground_line(sketch *pad, const model *shape, size_t axis, double offset, argb color,
                            double strength)
{
    for (int end = 1; end <= 2 * GROUND_PIECES; end++) {
        const int joint = end / 2;
        const double along = GROUND_REACH * (2.0 * joint / GROUND_PIECES - 1);
        const double fade = fmin(2 - 2 * hypot(along, offset) / GROUND_REACH, 1);
        const double height = shape->floor - 0.002; /* just under a model's own floor */
        sketch_add(pad,
                   axis == 0 ? (vector){along, height, offset} : (vector){offset, height, along},
                   color_with_alpha(color, (float)(strength * fade)), (xm_vec2){0});
    }
}

void guides_draw_ground(device *gpu, const model *shape)
{
    const double step = guides_ground_step(shape);
    const int reach = (int)(GROUND_REACH * shape->unit / step) + 1;
    sketch pad;
    sketch_begin(&pad, gpu, PRIMITIVE_LINES,
                 (device_style){.depth = DEPTH_TEST, .blend = BLEND_OVER});
    for (size_t axis = 0; axis <= 2; axis += 2) {
        const double middle = axis == 0 ? shape->origin.z : shape->origin.x;
        for (int i = -reach; i <= reach; i++) {
            const double number = round(middle / step) + i;
            const double strength = fmod(number, 10) == 0 ? 0.4 : 0.18;
            const double offset = (number * step - middle) / shape->unit;
            if (number == 0)
                add_ground_line(&pad, shape, axis, offset, color_of_axis(axis), 0.8);
            else
                add_ground_line(&pad, shape, axis, offset, 0xa8b4c6, strength);
        }
    }
    sketch_flush(&pad);
}

void guides_draw_normals(device *gpu, const model *shape, const frustum *sides)
{
    size_t count = 0;
    for (size_t i = 0; i < shape->batches.count; i++)
        if (batch_in_sight(&shape->batches.items[i], sides))
            count += shape->batches.items[i].geometry.vertex_count;
    const double length = fmax(0.02, fmin(2 / sqrt((double)count), 0.12));
    /* Steps of the golden ratio thin a grid evenly, where a fixed stride would draw stripes. */
    const uint64_t threshold = ((uint64_t)MOST_NORMALS << 32) / MAX_OF(count, 1);
    uint32_t turn = 0;
    sketch pad;
    sketch_begin(&pad, gpu, PRIMITIVE_LINES, (device_style){0});
    for (size_t i = 0; i < shape->batches.count; i++) {
        const mesh_batch *part = &shape->batches.items[i];
        if (!batch_in_sight(part, sides))
            continue;
        for (size_t v = 0; v < part->geometry.vertex_count; v++, turn += 0x9e3779b9) {
            if (turn >= threshold)
                continue;
            const xm_vec3 n = part->vertices[v].normal;
            const vector root = vector_of(part->vertices[v].position);
            sketch_line(
                &pad, root, vector_add(root, vector_scale(vector_of(n), length)),
                color_pack((xm_color){0.6f + 0.4f * n.x, 0.6f + 0.4f * n.y, 0.6f + 0.4f * n.z, 1}));
        }
    }
    sketch_flush(&pad);
}

void guides_draw_pick(device *gpu, const pick *chosen)
{
    for (int wire = 0; wire <= 1; wire++) {
        sketch pad;
        sketch_begin(&pad, gpu, PRIMITIVE_TRIANGLES,
                     (device_style){.depth = DEPTH_IGNORE, .blend = BLEND_OVER, .wire = wire});
        for (size_t i = 0; i < 3; i++)
            sketch_add(&pad, vector_of(batch_corner(chosen->part, chosen->triangle, i)->position),
                       color_with_alpha(COLOR_PICKED, wire ? 1 : 0.55f), (xm_vec2){0});
        sketch_flush(&pad);
    }
}

void guides_draw_mesh_box(device *gpu, const model *shape, uint32_t mesh)
{
    box bounds = BOX_EMPTY;
    for (size_t i = 0; i < shape->batches.count; i++) {
        if (shape->batches.items[i].mesh == mesh) {
            box_add(&bounds, shape->batches.items[i].bounds.min);
            box_add(&bounds, shape->batches.items[i].bounds.max);
        }
    }
    if (bounds.min.x > bounds.max.x)
        return;
    sketch pad;
    sketch_begin(&pad, gpu, PRIMITIVE_LINES,
                 (device_style){.depth = DEPTH_IGNORE, .blend = BLEND_OVER});
    for (unsigned i = 0; i < 8; i++) {
        const vector corner = {i & 1 ? bounds.max.x : bounds.min.x,
                               i & 2 ? bounds.max.y : bounds.min.y,
                               i & 4 ? bounds.max.z : bounds.min.z};
        const vector in = vector_scale(vector_sub(box_center(bounds), corner), 0.35);
        const vector arms[3] = {{in.x, 0, 0}, {0, in.y, 0}, {0, 0, in.z}};
        for (size_t axis = 0; axis < 3; axis++)
            sketch_line(&pad, corner, vector_add(corner, arms[axis]),
                        color_with_alpha(COLOR_PICKED, 0.85f));
    }
    sketch_flush(&pad);
}
