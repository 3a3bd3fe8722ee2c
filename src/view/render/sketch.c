/* Gathering unlit lines and triangles. */
#include "view/render/sketch.h"

_Static_assert(SKETCH_ROOM % 6 == 0, "a full sketch must hold whole lines or whole triangles");

void sketch_begin(sketch *pad, device *gpu, primitive kind, device_style style)
{
    pad->gpu = gpu;
    pad->kind = kind;
    pad->style = style;
    pad->style.faces = FACES_BOTH;
    pad->count = 0;
}

void sketch_add(sketch *pad, vector position, argb color, xm_vec2 uv)
{
    pad->vertices[pad->count++] = (plain_vertex){vector_rounded(position), color, uv};
    if (pad->count == SKETCH_ROOM)
        sketch_flush(pad);
}

void sketch_line(sketch *pad, vector from, vector to, argb color)
{
    sketch_add(pad, from, color, (xm_vec2){0});
    sketch_add(pad, to, color, (xm_vec2){0});
}

void sketch_quad(sketch *pad, vector corner, vector across, vector down, argb color, xm_vec2 first,
                 xm_vec2 last)
{
    static const bool corners[6][2] = {{0, 0}, {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}};
    for (size_t i = 0; i < 6; i++) {
        const bool right = corners[i][0], low = corners[i][1];
        const vector way = vector_add(vector_scale(across, right), vector_scale(down, low));
        sketch_add(pad, vector_add(corner, way), color,
                   (xm_vec2){right ? last.u : first.u, low ? last.v : first.v});
    }
}

void sketch_flush(sketch *pad)
{
    if (pad->count)
        device_draw_plain(pad->gpu, &pad->style, pad->kind, pad->vertices, pad->count);
    pad->count = 0;
}
