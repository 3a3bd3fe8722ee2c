/* The viewer's loop, which draws only when something has changed. */
#include "view/viewer.h"

#include <string.h>

#include "app/console.h"
#include "base/path.h"
#include "base/system.h"
#include "view/actions.h"
#include "view/render/guides.h"
#include "view/ui/controls.h"
#include "view/ui/overlay.h"

static const double POLL_SECONDS = 0.25;
static const double RETRY_SECONDS = 0.1;        /* for a lost device */
static const double SHORTEST_FRAME = 1.0 / 250; /* for drivers that ignore vsync */

static bool is_moving(const viewer *app)
{
    return app->clock.playing || app->held_moves || effects_use_time(app->shown.model.effects);
}

static void update_title(viewer *app)
{
    buffer title = {0};
    if (app->paths.count) {
        console_add_text(&title, path_name(app->paths.items[app->current]));
        buffer_add_text(&title, app->stale || !app->shown.fixed ? " (broken) - " : " - ");
    }
    buffer_add_text(&title, "xmesh");
    char *text = buffer_take(&title);
    if (text && (!app->title || strcmp(text, app->title) != 0))
        window_set_title(app->painter.host, text);
    free(app->title);
    app->title = text;
}

/* Leaves needs_paint set if the window is minimised or the device is lost. */
static void paint(viewer *app)
{
    const window_shape shape = window_measure(app->painter.host);
    const double start = system_seconds();
    device *gpu = app->painter.gpu;
    if (!shape.width || !device_begin(gpu, shape.width, shape.height, app->look.background))
        return;
    model *posed = &app->shown.model;
    if (app->needs_pose && posed->scene)
        app->needs_pose = !model_pose(posed, player_animation(&app->clock, posed->scene),
                                      app->clock.seconds, NULL);
    app->triangles_in_sight = renderer_triangles_in_sight(
        posed, &app->view, &WHOLE_LENS((double)shape.width / shape.height));
    renderer_draw(&app->painter, posed, &app->look, &app->view,
                  &WHOLE_LENS((double)shape.width / shape.height));
    if (app->picked.part)
        guides_draw_pick(gpu, &app->picked);
    if (canvas_begin(&app->page, gpu, shape))
        overlay_draw(app);
    app->needs_paint = !device_present(gpu);
    const double seconds = system_seconds() - start;
    app->frame_seconds = is_moving(app) ? 0.7 * app->frame_seconds + 0.3 * seconds : seconds;
    update_title(app);
}

static void on_event(void *context, const window_event *event)
{
    viewer *app = context;
    controls_handle(app, event);
    if (event->kind == EVENT_PAINT)
        paint(app);
}

bool viewer_open(viewer *app, const settings *asked, char *const *paths, size_t count,
                 xm_report *report)
{
    *app = (viewer){.asked = asked,
                    .console = report,
                    .view.distance = 1,
                    .look = asked->look,
                    .show_overlay = true,
                    .show_inset = true,
                    .needs_paint = true};
    app->look.ground = true;
    if (!LIST_RESERVE(app->paths, count))
        return report_no_memory(report);
    for (size_t i = 0; i < count; i++) {
        char *copy = text_copy(paths[i]);
        if (!copy)
            return report_no_memory(report);
        app->paths.items[app->paths.count++] = copy;
    }
    const window_options options = {.width = (int)asked->size[0],
                                    .height = (int)asked->size[1],
                                    .on_event = on_event,
                                    .context = app};
    if (!renderer_open(&app->painter, &options, asked->sky, &asked->effects, report))
        return false;
    action_show_file(app, 0);
    app->last_tick = system_seconds();
    paint(app);
    return true;
}

static double time_to_wait(const viewer *app)
{
    if (!window_measure(app->painter.host).width)
        return INFINITY;
    if (app->needs_paint)
        return RETRY_SECONDS;
    if (!is_moving(app) && !app->sources.files.count)
        return INFINITY;
    const double due = is_moving(app) ? app->last_tick + SHORTEST_FRAME : app->next_poll;
    return fmax(due - system_seconds(), 0);
}

void viewer_step(viewer *app)
{
    const bool was_moving = is_moving(app);
    window_wait(app->painter.host, time_to_wait(app));
    if (app->quitting)
        return;
    const double now = system_seconds(), elapsed = was_moving ? now - app->last_tick : 0;
    app->last_tick = now;
    app->look.seconds += elapsed;
    if (app->dropped)
        action_show_dropped(app);
    if (now >= app->next_poll) {
        if (watch_poll(&app->sources))
            action_reload(app);
        /* However many files there are, looking at them takes a small share of the time. */
        app->next_poll = now + fmax(POLL_SECONDS, (double)app->sources.files.count / 1000);
    }
    if (app->clock.playing) {
        player_advance(&app->clock, elapsed);
        app->needs_pose = true;
    }
    controls_fly(app, fmin(elapsed, 0.25));
    app->needs_paint |= is_moving(app);
    if (app->needs_paint)
        paint(app);
}

void viewer_close(viewer *app)
{
    for (size_t i = 0; i < app->paths.count; i++)
        free(app->paths.items[i]);
    free(app->paths.items);
    free(app->command);
    free(app->title);
    watch_free(&app->sources);
    document_free(&app->shown);
    canvas_close(&app->page);
    renderer_close(&app->painter);
}

bool viewer_run(const settings *asked, char *const *paths, size_t count, xm_report *report)
{
    viewer app;
    const bool opened = viewer_open(&app, asked, paths, count, report);
    while (opened && !app.quitting)
        viewer_step(&app);
    viewer_close(&app);
    return opened;
}
