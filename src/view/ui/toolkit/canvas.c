/* The GUI's font, and its triangles. */
#include "view/ui/toolkit/canvas.h"

#include <zlib.h>

#include "scene/matrix.h"
#include "view/render/sketch.h"
#include "view/ui/toolkit/theme.h"

enum { MOST_FACES = 32 };

static bool is_needed(const canvas *page, uint32_t character)
{
    return page->needed[character / 8] >> character % 8 & 1;
}

static void need(canvas *page, uint32_t character)
{
    if (character < ' ' || character >= CANVAS_CHARACTERS || is_needed(page, character))
        return;
    page->needed[character / 8] |= (uint8_t)(1U << character % 8);
    page->font_is_stale = true;
}

void canvas_open(canvas *page, device *gpu)
{
    *page = (canvas){.gpu = gpu};
    gui_open();
    for (uint32_t character = ' '; character <= '~'; character++)
        need(page, character);
    canvas_need(page, "°·×");
}

void canvas_close(canvas *page)
{
    if (page->gpu)
        gui_close();
    device_texture_free(page->atlas);
    typefaces_free(&page->fonts);
    free(page->ranges.items);
    *page = (canvas){0};
}

void canvas_need(canvas *page, const char *text)
{
    while (*text)
        need(page, typefaces_next_character(&text));
}

/* Lists the characters that a face is to supply, each as a range of its own. */
static bool add_ranges(canvas *page, uint32_t face)
{
    for (uint32_t character = 0; character < CANVAS_CHARACTERS; character++) {
        if (!is_needed(page, character) || typefaces_find(&page->fonts, character) != face)
            continue;
        if (!LIST_RESERVE(page->ranges, 2))
            return false;
        page->ranges.items[page->ranges.count++] = (uint16_t)character;
        page->ranges.items[page->ranges.count++] = (uint16_t)character;
    }
    return LIST_PUSH(page->ranges, 0);
}

/* A font for the Latin letters comes first, and looking for the others loads the rest. */
static bool build_atlas(canvas *page, float scale, gui_atlas *atlas)
{
    gui_face faces[MOST_FACES];
    size_t starts[MOST_FACES], count = 0;
    page->ranges.count = 0;
    typefaces_find(&page->fonts, 'a');
    for (; count < MIN_OF(page->fonts.loaded.count, MOST_FACES); count++) {
        starts[count] = page->ranges.count;
        if (!add_ranges(page, (uint32_t)count))
            return false;
    }
    for (size_t i = 0; i < count; i++) {
        const typeface *face = &page->fonts.loaded.items[i];
        faces[i] = (gui_face){face->file.bytes, face->file.size, face->file.index,
                              roundf(TEXT_SIZE * scale * face->line_height),
                              page->ranges.items + starts[i]};
    }
    *atlas = gui_build_style(faces, count, scale);
    return atlas->pixels != NULL;
}

bool canvas_prepare(canvas *page, float scale)
{
    if (page->atlas && !page->font_is_stale && scale == page->scale)
        return true;
    device_texture_free(page->atlas);
    page->atlas = NULL;
    gui_atlas built;
    if (!build_atlas(page, scale, &built))
        return false;
    const image picture = {(size_t)built.width, (size_t)built.height, built.pixels};
    page->atlas = device_texture_new(page->gpu, &picture, 1);
    gui_set_atlas_texture(page->atlas);
    page->scale = scale;
    page->font_is_stale = false;
    return page->atlas != NULL;
}

/* The vertices of a run lie together, and their order follows from their places. */
static void add_to_checksum(const gui_triangles *run, void *context)
{
    uLong *checksum = context;
    size_t first = SIZE_MAX, end = 0;
    for (size_t i = 0; i < run->index_count; i++) {
        first = MIN_OF(first, run->indices[i]);
        end = MAX_OF(end, run->indices[i] + 1U);
    }
    if (end > 0)
        *checksum = crc32(*checksum, (const Bytef *)(run->vertices + first),
                          (uInt)((end - first) * sizeof *run->vertices));
}

uint32_t canvas_checksum(void)
{
    uLong checksum = 0;
    gui_each_draw(add_to_checksum, &checksum);
    return (uint32_t)checksum;
}

typedef struct canvas_frame {
    device *gpu;
    int width, height;
} canvas_frame;

static void draw_run(const gui_triangles *run, void *context)
{
    const canvas_frame *frame = context;
    const gui_rect clip = run->clip;
    const int left = (int)fmaxf(clip.x, 0), top = (int)fmaxf(clip.y, 0);
    const int right = (int)fminf(clip.x + clip.width, (float)frame->width);
    const int bottom = (int)fminf(clip.y + clip.height, (float)frame->height);
    if (left >= right || top >= bottom)
        return;
    device_set_clip(frame->gpu, (device_area){left, top, right - left, bottom - top});
    sketch pad;
    sketch_begin(
        &pad, frame->gpu, PRIMITIVE_TRIANGLES,
        (device_style){.texture = run->texture, .depth = DEPTH_IGNORE, .blend = BLEND_OVER});
    for (size_t i = 0; i < run->index_count; i++) {
        const gui_vertex *corner = &run->vertices[run->indices[i]];
        const uint32_t abgr = corner->abgr;
        const argb color = (abgr & 0xff00ff00) | (abgr >> 16 & 0xff) | (abgr & 0xff) << 16;
        sketch_add(&pad, (vector){corner->x, corner->y, 0}, color, (xm_vec2){corner->u, corner->v});
    }
    sketch_flush(&pad);
}

void canvas_draw(const canvas *page, int width, int height)
{
    const xm_matrix from_pixels = {{[0] = 2 / (float)width,
                                    [5] = -2 / (float)height,
                                    [12] = -1,
                                    [13] = 1,
                                    [14] = 0.5f,
                                    [15] = 1}};
    device_set_view(page->gpu,
                    &(device_view){.view = MATRIX_IDENTITY,
                                   .projection = from_pixels,
                                   .lights = {{.towards = {0, 0, 1}}, {.towards = {0, 0, 1}}}});
    gui_each_draw(draw_run, &(canvas_frame){page->gpu, width, height});
}
