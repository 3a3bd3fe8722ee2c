/* The panels' measures, which are in points. */
#include "view/ui/layout.h"

#include "view/ui/toolkit/theme.h"

enum {
    SIDEBAR_WIDTH = 288,
    STRIP_HEIGHT = 36,
    TIMELINE_HEIGHT = 74,
    LEAST_WIDTH = 600, /* at which all the panels fit */
    LEAST_HEIGHT = 440,
    LEAST_WIDTH_FOR_CARD = 700
};

/* A window that is small for its screen gets smaller panels, in steps of a quarter. */
static float scale_of(const viewer *app, window_shape shape)
{
    const double wanted = app->ui.scale > 0 ? app->ui.scale : shape.scale;
    const double room =
        fmin((double)shape.width / LEAST_WIDTH, (double)shape.height / LEAST_HEIGHT);
    return (float)fmin(wanted, fmax(floor(4 * room) / 4, 1));
}

/* Each cuts a strip off one side of an area, and leaves it at least a pixel. */
static gui_rect cut_top(gui_rect *area, float pixels)
{
    const gui_rect strip = {area->x, area->y, area->width, fminf(roundf(pixels), area->height - 1)};
    area->y += strip.height;
    area->height -= strip.height;
    return strip;
}

static gui_rect cut_bottom(gui_rect *area, float pixels)
{
    const float height = fminf(roundf(pixels), area->height - 1);
    area->height -= height;
    return (gui_rect){area->x, area->y + area->height, area->width, height};
}

static gui_rect cut_left(gui_rect *area, float pixels)
{
    const gui_rect strip = {area->x, area->y, fminf(roundf(pixels), area->width - 1), area->height};
    area->x += strip.width;
    area->width -= strip.width;
    return strip;
}

window_layout layout_of(const viewer *app)
{
    window_shape shape = window_measure(app->painter.host);
    if (!shape.width || !shape.height)
        shape = (window_shape){(int)app->asked->size[0], (int)app->asked->size[1], 1};
    const float scale = scale_of(app, shape);
    window_layout parts = {.scale = scale,
                           .whole = {0, 0, (float)shape.width, (float)shape.height}};
    parts.picture = parts.whole;
    if (!app->ui.shows_panels)
        return parts;
    cut_top(&parts.picture, ROW_HEIGHT * scale); /* for the menus */
    const xm_scene *scene = app->shown.fixed;
    if (!scene)
        return parts;
    parts.status = cut_bottom(&parts.picture, ROW_HEIGHT * scale);
    if (scene->animation_count)
        parts.timeline = cut_bottom(&parts.picture, TIMELINE_HEIGHT * scale);
    parts.sidebar = cut_left(&parts.picture, SIDEBAR_WIDTH * scale);
    parts.tabs = cut_top(&parts.sidebar, STRIP_HEIGHT * scale);
    parts.toolbar = cut_top(&parts.picture, STRIP_HEIGHT * scale);
    parts.has_room_for_card = parts.picture.width >= LEAST_WIDTH_FOR_CARD * scale;
    return parts;
}

double layout_aspect(const window_layout *parts)
{
    return (double)parts->picture.width / parts->picture.height;
}

lens layout_lens(const window_layout *parts)
{
    const gui_rect picture = parts->picture;
    const double left = -1 - 2.0 * picture.x / picture.width;
    const double top = 1 + 2.0 * picture.y / picture.height;
    return (lens){layout_aspect(parts), left, left + 2.0 * parts->whole.width / picture.width,
                  top - 2.0 * parts->whole.height / picture.height, top};
}

vector layout_place(const window_layout *parts, int x, int y)
{
    const gui_rect picture = parts->picture;
    return (vector){2 * (x + 0.5 - picture.x) / picture.width - 1,
                    1 - 2 * (y + 0.5 - picture.y) / picture.height, 0};
}
