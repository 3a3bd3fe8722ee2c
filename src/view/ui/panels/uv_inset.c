/* Drawing a UV layout. */
#include "view/render/color.h"
#include "view/ui/panels/panels.h"

/* More would fill the inset with lines, so only those around the picked one are drawn. */
enum { MOST_TRIANGLES = 1500 };

typedef struct uv_map {
    gui_rect area;
    vector corner; /* the UV at the top left */
    double side;   /* in UV units */
} uv_map;

static vector uv_of(const lit_vertex *vertex)
{
    return (vector){vertex->uv.u, vertex->uv.v, 0};
}

/* The texture's square, and as much around it as the UVs reach. */
static uv_map lay_out(gui_rect area, const mesh_batch *part)
{
    box reach = {{0, 0, 0}, {1, 1, 0}};
    for (size_t v = 0; v < part->geometry.vertex_count; v++)
        box_add(&reach, uv_of(&part->vertices[v]));
    const double side = fmax(reach.max.x - reach.min.x, reach.max.y - reach.min.y);
    return (uv_map){area, vector_sub(box_center(reach), (vector){side / 2, side / 2, 0}), side};
}

static gui_point to_pixels(const uv_map *map, vector uv)
{
    const vector way = vector_scale(vector_sub(uv, map->corner), (map->area.width - 1) / map->side);
    return (gui_point){map->area.x + (float)way.x, map->area.y + (float)way.y};
}

static void draw_triangle(const uv_map *map, const mesh_batch *part, size_t triangle, argb edge,
                          argb fill)
{
    gui_point corners[3];
    for (size_t i = 0; i < 3; i++)
        corners[i] = to_pixels(map, uv_of(batch_corner(part, triangle, i)));
    gui_draw_triangle(corners[0], corners[1], corners[2], fill);
    for (size_t i = 0; i < 3; i++)
        gui_draw_line(corners[i], corners[(i + 1) % 3], edge, 1);
}

/* The repeats are dimmed, so that the texture itself stands out. */
static void draw_texture(const uv_map *map, const device_texture *picture)
{
    const float reach = (float)map->side, side = map->area.width / reach;
    const gui_point start = to_pixels(map, (vector){0});
    gui_draw_image(map->area, picture,
                   (gui_rect){(float)map->corner.x, (float)map->corner.y, reach, reach},
                   0xff707070);
    gui_draw_image((gui_rect){start.x, start.y, side, side}, picture, (gui_rect){0, 0, 1, 1},
                   INK_BRIGHT);
}

void draw_uv_inset(viewer *app, float side)
{
    const mesh_batch *part = app->picked.part;
    const size_t picked = app->picked.triangle;
    const uv_map map = lay_out(gui_reserve("inset", side, side).area, part);
    const device_texture *picture =
        renderer_texture(&app->painter, &app->shown.model, part->material, &app->look);
    gui_draw_rect(map.area, FILL_WIDGET, 0);
    if (picture)
        draw_texture(&map, picture);
    const size_t count = MIN_OF(part->geometry.triangle_count, MOST_TRIANGLES);
    const size_t first =
        MIN_OF(picked - MIN_OF(picked, count / 2), part->geometry.triangle_count - count);
    for (size_t t = first; t < first + count; t++)
        draw_triangle(&map, part, t, picture ? 0x5510304a : 0x60d5e2f2, 0);
    draw_triangle(&map, part, picked, COLOR_PICKED, color_with_alpha(COLOR_PICKED, 0.7f));
}
