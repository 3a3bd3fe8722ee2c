#include "view/fake_back_end.h"

#include "support/support.h"
#include "view/backend/desktop.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct window {
    window_options options;
};

struct device {
    int width, height;
};

struct device_buffer {
    size_t size;
};

fake_state fake;
static window the_window;
static device the_device;

window *window_open(const window_options *options, xm_report *report)
{
    (void)report;
    fake = (fake_state){.shape = {options->width, options->height, 1}};
    the_window.options = *options;
    return &the_window;
}

void window_close(window *host)
{
    (void)host;
}

void window_wait(window *host, double seconds)
{
    fake.waited = seconds;
    for (; fake.event_count; fake.event_count--)
        host->options.on_event(host->options.context, fake.events++);
}

window_shape window_measure(const window *host)
{
    (void)host;
    return fake.shape;
}

void window_set_title(window *host, const char *title)
{
    (void)host;
    snprintf(fake.title, sizeof fake.title, "%s", title);
}

bool window_set_clipboard(window *host, const char *text)
{
    (void)host;
    return snprintf(fake.clipboard, sizeof fake.clipboard, "%s", text) > 0;
}

char *window_get_clipboard(window *host)
{
    (void)host;
    return text_copy(fake.clipboard);
}

void window_set_typing(window *host, bool typing)
{
    (void)host;
    fake.typing = typing;
}

/* With no font on offer, the panels are in ImGui's own on every machine. */
void desktop_offer_fonts(uint32_t character, bool (*take)(font_file file, void *context),
                         void *context)
{
    (void)character, (void)take, (void)context;
}

bool desktop_has_file_dialog(void)
{
    return fake.has_dialog;
}

char *desktop_choose_file(window *host, const file_request *request)
{
    (void)host;
    snprintf(fake.patterns, sizeof fake.patterns, "%s", request->patterns);
    return fake.answer ? text_copy(fake.answer) : NULL;
}

device *device_open(window *host, bool off_screen, xm_report *report)
{
    (void)host, (void)off_screen, (void)report;
    return &the_device;
}

void device_close(device *gpu)
{
    if (gpu)
        assert_int_equal(fake.live_objects, 0);
}

static void *new_object(size_t size)
{
    void *object = malloc(size);
    fake.live_objects += object != NULL;
    return object;
}

static void free_object(void *object)
{
    fake.live_objects -= object != NULL;
    free(object);
}

device_buffer *device_buffer_new(device *gpu, buffer_kind kind, const void *bytes, size_t size)
{
    (void)gpu, (void)kind, (void)bytes;
    device_buffer *block = new_object(sizeof *block);
    if (block)
        block->size = size;
    return block;
}

void device_buffer_update(device_buffer *vertices, const void *bytes, size_t size)
{
    assert_true(bytes && size == vertices->size);
}

void device_buffer_free(device_buffer *block)
{
    free_object(block);
}

size_t device_texture_limit(const device *gpu)
{
    (void)gpu;
    return FAKE_TEXTURE_LIMIT;
}

device_texture *device_texture_new(device *gpu, const image *levels, size_t level_count)
{
    (void)gpu;
    device_texture *texture = new_object(sizeof *texture);
    if (texture) {
        *texture = (device_texture){levels->width, levels->height, level_count, {0}};
        memcpy(texture->last_pixel, levels[level_count - 1].pixels, 4);
    }
    return texture;
}

void device_texture_free(device_texture *texture)
{
    free_object(texture);
}

bool device_begin(device *gpu, int width, int height, argb background)
{
    (void)background;
    *gpu = (device){width, height};
    if (!fake.lost)
        fake.frame = (fake_frame){0};
    return !fake.lost;
}

void device_set_view(device *gpu, const device_view *view)
{
    (void)gpu;
    for (size_t i = 0; i < 16; i++)
        assert_true(isfinite(view->view.m[i]) && isfinite(view->projection.m[i]));
    if (view->ambient > 0)
        fake.frame.view = *view;
}

void device_set_clip(device *gpu, device_area area)
{
    assert_true(area.x >= 0 && area.width >= 0 && area.x + area.width <= gpu->width);
    assert_true(area.y >= 0 && area.height >= 0 && area.y + area.height <= gpu->height);
}

void device_draw(device *gpu, const device_style *style, const device_geometry *geometry)
{
    (void)gpu;
    assert_in_range(geometry->vertex_count, 1, DEVICE_DRAW_LIMIT);
    assert_in_range(geometry->triangle_count, 1, DEVICE_DRAW_LIMIT);
    assert_int_equal(geometry->vertices->size, geometry->vertex_count * sizeof(lit_vertex));
    if (fake.frame.draws < FAKE_DRAWS_KEPT)
        fake.frame.styles[fake.frame.draws] = *style;
    fake.frame.draws++;
    fake.frame.triangles += geometry->triangle_count;
}

void device_draw_plain(device *gpu, const device_style *style, primitive kind,
                       const plain_vertex *vertices, size_t vertex_count)
{
    (void)gpu, (void)style, (void)vertices;
    assert_int_equal(vertex_count % kind, 0);
    if (kind == PRIMITIVE_LINES)
        fake.frame.lines += vertex_count / 2;
}

bool device_present(device *gpu)
{
    (void)gpu;
    fake.frames++;
    return true;
}

bool device_capture(device *gpu, uint8_t *pixels)
{
    memset(pixels, 0, 4 * (size_t)gpu->width * (size_t)gpu->height);
    return true;
}
