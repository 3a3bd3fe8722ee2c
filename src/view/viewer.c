/* The viewer's loop, which draws only when something has changed. */
#include "view/viewer.h"

#include <string.h>

#include "app/console.h"
#include "base/path.h"
#include "view/actions/actions.h"
#include "view/render/guides.h"
#include "view/ui/controls.h"
#include "view/ui/interface.h"
#include "view/ui/layout.h"

static const double POLL_SECONDS = 0.25;
static const double RETRY_SECONDS = 0.1;        /* for a lost device */
static const double REBUILD_SECONDS = 0.01;     /* between looks at a rebuild */
static const double SHORTEST_FRAME = 1.0 / 250; /* for drivers that ignore vsync */

static bool is_moving(const viewer *app)
{
    return app->clock.playing || app->held_moves ||
           (!app->look.without_effects && effects_use_time(app->shown.model.effects));
}

static void update_title(viewer *app)
{
    buffer title = {0};
    if (app->paths.count) {
        console_add_text(&title, path_name(app->paths.items[app->current]));
        if (app->together && app->paths.count > 1)
            buffer_format(&title, " and %zu more", app->paths.count - 1);
        buffer_add_text(&title, app->stale || !app->shown.fixed ? " (broken) - " : " - ");
    }
    buffer_add_text(&title, "xmesh");
    char *text = buffer_take(&title);
    if (text && (!app->title || strcmp(text, app->title) != 0))
        window_set_title(app->painter.host, text);
    free(app->title);
    app->title = text;
}

static void update_model(viewer *app)
{
    model *posed = &app->shown.model;
    if (app->needs_pose && posed->scene)
        app->needs_pose = !model_pose(posed, player_animation(&app->clock, posed->scene),
                                      app->clock.seconds, NULL);
    document_choose_meshes(&app->shown, &app->view, layout_of(app).picture.height);
}

static void draw_picture(viewer *app, const window_layout *parts)
{
    device *gpu = app->painter.gpu;
    const gui_rect area = parts->picture;
    const lens part = layout_lens(parts);
    const selection chosen = app->chosen;
    device_set_clip(gpu,
                    (device_area){(int)area.x, (int)area.y, (int)area.width, (int)area.height});
    document_draw(&app->shown, &app->painter, &app->look, &app->view, &part,
                  chosen.kind == SELECTED_FRAME ? chosen.index : XM_NONE);
    if (chosen.kind == SELECTED_MESH && app->ui.shows_panels)
        guides_draw_mesh_box(gpu, &app->shown.model, chosen.index);
    if (app->picked.part && !app->picked.part->hidden)
        guides_draw_pick(gpu, &app->picked);
}

/* Draws if the picture or the panels have changed. Leaves needs_paint set if the window is
 * minimised or the device is lost. */
static void refresh(viewer *app)
{
    const window_shape shape = window_measure(app->painter.host);
    const double start = system_seconds();
    if (!shape.width)
        return;
    if (app->needs_paint)
        app->shown_frame_seconds = app->frame_seconds;
    update_model(app);
    const bool has_panels = interface_settle(app);
    const uint32_t checksum = has_panels ? canvas_checksum() : 0;
    app->needs_paint |= app->needs_pose || checksum != app->ui.drawn_checksum;
    device *gpu = app->painter.gpu;
    if (!app->needs_paint || !device_begin(gpu, shape.width, shape.height, app->look.background))
        return;
    update_model(app);
    const window_layout parts = layout_of(app);
    draw_picture(app, &parts);
    if (has_panels)
        canvas_draw(&app->ui.page, shape.width, shape.height);
    app->ui.drawn_checksum = checksum;
    app->needs_paint = !device_present(gpu);
    const double seconds = system_seconds() - start;
    app->frame_seconds = is_moving(app) ? 0.7 * app->frame_seconds + 0.3 * seconds : seconds;
    update_title(app);
}

static void on_event(void *context, const window_event *event)
{
    viewer *app = context;
    if (!interface_handle(app, event))
        controls_handle(app, event);
    if (event->kind == EVENT_PAINT)
        refresh(app);
}

bool viewer_open(viewer *app, const settings *asked, char *const *paths, size_t count,
                 xm_report *report)
{
    *app = (viewer){.asked = asked,
                    .console = report,
                    .view = {.distance = 1, .orthographic = asked->orthographic},
                    .speed = 1,
                    .look = asked->look,
                    .ui = {.scale = asked->ui_scale, .shows_panels = true, .shows_inset = true},
                    .needs_paint = true};
    app->look.ground = true;
    app->pointer_x = app->pointer_y = -1;
    for (size_t i = 0; i < count; i++)
        if (!action_keep(&app->paths, paths[i]))
            return report_no_memory(report);
    app->together = asked->together;
    const window_options options = {.width = (int)asked->size[0],
                                    .height = (int)asked->size[1],
                                    .on_event = on_event,
                                    .context = app};
    if (!renderer_open(&app->painter, &options, asked->sky, &asked->effects, report))
        return false;
    canvas_open(&app->ui.page, app->painter.gpu);
    action_show_file(app, 0);
    app->last_tick = system_seconds();
    refresh(app);
    return true;
}

static double time_to_wait(const viewer *app)
{
    if (!window_measure(app->painter.host).width)
        return INFINITY;
    if (app->job.busy || app->needs_rebuild)
        return REBUILD_SECONDS;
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
    interface_run_system_dialog(app);
    if (app->quitting)
        return;
    const double now = system_seconds(), elapsed = was_moving ? now - app->last_tick : 0;
    app->last_tick = now;
    app->look.seconds += elapsed;
    action_show_arrivals(app);
    if (now >= app->next_poll) {
        if (watch_poll(&app->sources))
            action_reload(app);
        /* However many files there are, looking at them takes a small share of the time. */
        app->next_poll = now + fmax(POLL_SECONDS, (double)app->sources.files.count / 1000);
    }
    action_tend_rebuild(app);
    if (app->clock.playing) {
        player_advance(&app->clock, elapsed * app->speed);
        app->needs_pose = true;
    }
    controls_fly(app, fmin(elapsed, 0.25));
    app->needs_paint |= is_moving(app);
    if (app->needs_paint || app->ui.needs_pass)
        refresh(app);
}

void viewer_close(viewer *app)
{
    xm_free(rebuild_take(&app->job));
    document_free(&app->shown);
    outline_free(&app->tree);
    watch_free(&app->sources);
    file_names_free(&app->paths);
    file_names_free(&app->arrivals);
    file_names_free(&app->strings);
    file_names_free(&app->ui.files.entries);
    free(app->command);
    free(app->title);
    canvas_close(&app->ui.page);
    renderer_close(&app->painter);
}

bool viewer_run(const settings *asked, char *const *paths, size_t count, xm_report *report)
{
    viewer *app = malloc(sizeof *app);
    if (!app)
        return report_no_memory(report);
    const bool opened = viewer_open(app, asked, paths, count, report);
    while (opened && !app->quitting)
        viewer_step(app);
    viewer_close(app);
    free(app);
    return opened;
}
