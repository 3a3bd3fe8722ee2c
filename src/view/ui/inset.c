/* Drawing a UV layout. */
#include "view/ui/inset.h"

#include "view/render/color.h"

/* More would fill the inset with lines, so only those around the picked one are drawn. */
enum { MOST_TRIANGLES = 6000 };

typedef struct layout {
    rectangle area;
    vector corner; /* the UV at the top left */
    double side;   /* in UV units */
} layout;

static vector uv_of(const lit_vertex *vertex)
{
    return (vector){vertex->uv.u, vertex->uv.v, 0};
}

static bool is_alike(const mesh_batch *part, const mesh_batch *picked)
{
    return part->mesh == picked->mesh && part->material == picked->material;
}

/* The texture's square, and as much around it as the UVs reach. */
static layout lay_out(rectangle area, const model *shape, const mesh_batch *picked)
{
    box reach = {{0, 0, 0}, {1, 1, 0}};
    for (size_t i = 0; i < shape->batches.count; i++) {
        const mesh_batch *part = &shape->batches.items[i];
        for (size_t v = 0; is_alike(part, picked) && v < part->geometry.vertex_count; v++)
            box_add(&reach, uv_of(&part->vertices[v]));
    }
    const double side = fmax(reach.max.x - reach.min.x, reach.max.y - reach.min.y);
    return (layout){area, vector_sub(box_center(reach), (vector){side / 2, side / 2, 0}), side};
}

static vector to_pixels(const layout *map, vector uv)
{
    return vector_add((vector){map->area.x + 0.5, map->area.y + 0.5, 0},
                      vector_scale(vector_sub(uv, map->corner), (map->area.width - 1) / map->side));
}

static void add_triangle(sketch *pad, const layout *map, const mesh_batch *part, size_t triangle,
                         argb color)
{
    for (size_t i = 0; i < 3; i++)
        sketch_add(pad, to_pixels(map, uv_of(batch_corner(part, triangle, i))), color,
                   (xm_vec2){0});
}

static void draw_texture(const canvas *page, const layout *map, const device_texture *picture)
{
    const vector first = map->corner;
    canvas_picture(page, map->area, picture, (xm_vec2){(float)first.x, (float)first.y},
                   (xm_vec2){(float)(first.x + map->side), (float)(first.y + map->side)});
    /* The repeats are dimmed, so that the texture itself stands out. */
    canvas_fill(page, map->area, 0x9012161d);
    const vector square = to_pixels(map, (vector){0});
    const double side = floor(map->area.width / map->side);
    canvas_picture(page, (rectangle){floor(square.x), floor(square.y), side, side}, picture,
                   (xm_vec2){0, 0}, (xm_vec2){1, 1});
}

void inset_draw(const canvas *page, rectangle area, const model *shape, const pick *chosen,
                const device_texture *picture)
{
    const mesh_batch *part = chosen->part;
    const layout map = lay_out(area, shape, part);
    canvas_fill(page, area, 0xff2a303b);
    if (picture)
        draw_texture(page, &map, picture);

    const size_t count = MIN_OF(part->geometry.triangle_count, MOST_TRIANGLES);
    const size_t first = MIN_OF(chosen->triangle - MIN_OF(chosen->triangle, count / 2),
                                part->geometry.triangle_count - count);
    sketch pad;
    canvas_sketch(page, &pad, PRIMITIVE_TRIANGLES);
    pad.style.wire = true;
    for (size_t t = first; t < first + count; t++)
        add_triangle(&pad, &map, part, t, picture ? 0x5510304a : 0x60d5e2f2);
    add_triangle(&pad, &map, part, chosen->triangle, COLOR_PICKED);
    sketch_flush(&pad);
    pad.style.wire = false;
    add_triangle(&pad, &map, part, chosen->triangle, color_with_alpha(COLOR_PICKED, 0.7f));
    sketch_flush(&pad);
}
