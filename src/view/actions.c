/* Opening, reloading, fixing, saving and picking. */
#include "view/actions.h"

#include <assert.h>
#include <string.h>

#include "app/console.h"
#include "base/path.h"
#include "view/export.h"

static const double SHARE_OF_WINDOW = 0.72;

/* Standard output gets what a user might want to copy. */
static void print_line(const char *format, ...) PRINTF_LIKE(1, 2);
static void print_line(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = text_vformat(format, arguments);
    va_end(arguments);
    buffer line = {0};
    console_add_text(&line, text ? text : "out of memory");
    buffer_add_char(&line, '\n');
    console_write(CONSOLE_OUT, &line);
    free(text);
}

static double aspect_of(const viewer *app)
{
    const window_shape shape = window_measure(app->painter.host);
    return shape.height ? (double)shape.width / shape.height
                        : (double)app->asked->size[0] / app->asked->size[1];
}

void action_frame(viewer *app)
{
    if (app->shown.fixed)
        model_frame(&app->shown.model, &app->view, aspect_of(app), SHARE_OF_WINDOW);
}

static void update_command(viewer *app)
{
    char *destination = app->shown.fixed ? export_path(&app->shown) : NULL;
    free(app->command);
    app->command = destination ? export_command(&app->shown, &app->fixes, destination) : NULL;
    free(destination);
}

static void adopt_model(viewer *app)
{
    const double seconds = app->clock.seconds;
    player_choose(&app->clock, app->shown.fixed, app->clock.number);
    player_advance(&app->clock, seconds);
    app->picked = (pick){0};
    app->needs_pose =
        !model_pose(&app->shown.model, player_animation(&app->clock, app->shown.fixed),
                    app->clock.seconds, NULL);
    update_command(app);
}

/* The file is watched from before it is read, so that no save can slip between the two. */
static bool load(viewer *app)
{
    const char *path = app->paths.items[app->current];
    xm_report report = notes_start(&app->problems, app->console);
    watch sources = {0};
    notes findings;
    xm_report checker = notes_start(&findings, NULL);
    document item = {0};
    const bool ok = (watch_add(&sources, path) || report_no_memory(&report)) &&
                    document_load(&item, path, app->asked->common.charset, &report) &&
                    (watch_add_dependencies(&sources, item.loaded) || report_no_memory(&report)) &&
                    document_fix(&item, &app->painter, &app->fixes, &checker, &report) &&
                    (effects_watch(item.model.effects, &sources) || report_no_memory(&report));
    /* The fix for a broken file may come in any of the files that it was made from. */
    if (!ok && app->shown.loaded)
        watch_add_dependencies(&sources, app->shown.loaded);
    watch_free(&app->sources);
    app->sources = sources;
    app->stale = !ok && app->shown.fixed;
    app->needs_paint = true;
    if (!ok) {
        document_free(&item);
        return false;
    }
    document_free(&app->shown);
    app->shown = item;
    app->findings = findings;
    adopt_model(app);
    return true;
}

static void start_animation(viewer *app)
{
    assert(app->shown.fixed);
    const settings *asked = app->asked;
    const xm_scene *scene = app->shown.fixed;
    xm_report report = notes_start(&app->notice, app->console);
    if (!asked->animation && !asked->has_time)
        return;
    const xm_animation *animation = document_animation(&app->shown, asked->animation, &report);
    if (!animation)
        return;
    app->clock.playing = !asked->has_time;
    player_choose(&app->clock, scene, (size_t)(animation - scene->animations) + 1);
    player_advance(&app->clock, fmin(asked->time, app->clock.length));
    model_pose(&app->shown.model, animation, app->clock.seconds, &report);
}

void action_reload(viewer *app)
{
    const bool first_sight = !app->shown.fixed;
    if (!app->paths.count || !load(app) || !first_sight)
        return;
    const settings *asked = app->asked;
    start_animation(app);
    app->view = asked->has_camera ? (camera){.yaw = asked->camera[0], .pitch = asked->camera[1]}
                                  : document_first_view(&app->shown);
    app->preset = 0;
    action_frame(app);
}

void action_show_file(viewer *app, size_t index)
{
    document_free(&app->shown);
    app->current = index;
    app->fixes = app->asked->fixes;
    app->clock = (player){0};
    app->picked = (pick){0};
    app->findings = (notes){0};
    update_command(app);
    action_reload(app);
}

void action_drop(viewer *app, const char *path)
{
    xm_report report = notes_start(&app->notice, app->console);
    input_list inputs = {0};
    char *operand = text_copy(path);
    bool ok = operand && inputs_gather(&inputs, &operand, 1, &VIEWER_SEARCH);
    for (size_t i = 0; ok && i < inputs.count; i++) {
        input *file = &inputs.items[i];
        if (file->problem) {
            report_send(&report, XM_ERROR, NULL, IN_FILE(file->path), "%s", file->problem);
            continue;
        }
        ok = LIST_PUSH(app->paths, file->path);
        if (ok) {
            file->path = NULL;
            app->dropped++;
        }
    }
    if (!ok)
        report_no_memory(&report);
    inputs_free(&inputs);
    free(operand);
}

void action_show_dropped(viewer *app)
{
    const size_t old = app->paths.count - app->dropped;
    for (size_t i = 0; i < old; i++)
        free(app->paths.items[i]);
    memmove(app->paths.items, app->paths.items + old, app->dropped * sizeof *app->paths.items);
    app->paths.count = app->dropped;
    app->dropped = 0;
    action_show_file(app, 0);
}

void action_fix(viewer *app, fixes wanted)
{
    notes findings;
    xm_report checker = notes_start(&findings, NULL);
    xm_report report = notes_start(&app->notice, NULL);
    const mesh_batch *part = app->picked.part;
    const uint32_t mesh = part ? part->mesh : XM_NONE;
    const uint32_t triangle = part ? part->triangles[app->picked.triangle] : 0;
    if (!app->shown.fixed || !document_fix(&app->shown, &app->painter, &wanted, &checker, &report))
        return;
    const fixes before = app->fixes;
    app->fixes = wanted;
    app->findings = findings;
    adopt_model(app);
    app->picked = pick_triangle(&app->shown.model, mesh, triangle);
    /* The camera follows the model to its new place. */
    if (wanted.up != before.up)
        action_frame(app);
    else if (wanted.flip.z != before.flip.z)
        app->view.target.z = -app->view.target.z;
}

void action_save(viewer *app)
{
    if (!app->shown.fixed)
        return;
    xm_report report = notes_start(&app->notice, app->console);
    char *destination = export_path(&app->shown);
    update_command(app);
    if (!destination || !app->command) {
        report_no_memory(&report);
    } else if (export_save(&app->shown, destination, &report)) {
        print_line("wrote %s, as would: %s", destination, app->command);
        app->notice.echo = NULL;
        report_note(&report, NOWHERE, "wrote %s", path_name(destination));
        update_command(app);
    }
    free(destination);
}

void action_copy_command(viewer *app)
{
    xm_report report = notes_start(&app->notice, NULL);
    if (app->command && window_set_clipboard(app->painter.host, app->command))
        report_note(&report, NOWHERE, "copied the command");
    else if (app->command)
        report_warning(&report, "clipboard", NOWHERE, "the clipboard did not take the command");
}

void action_pick(viewer *app, int x, int y)
{
    const window_shape size = window_measure(app->painter.host);
    const model *shape = &app->shown.model;
    if (!shape->scene || !size.width)
        return;
    const camera local = model_camera(shape, app->view);
    const ray line = camera_ray(&local, shape->bounds, aspect_of(app),
                                (2 * x + 1.0) / size.width - 1, 1 - (2 * y + 1.0) / size.height);
    const bool backs_are_drawn = app->look.mode == MODE_WIRE || app->look.mode == MODE_BACKFACES;
    app->picked = pick_nearest(shape, line, !backs_are_drawn);
    if (!app->picked.part)
        return;
    const pick_names names = pick_describe(shape, &app->picked);
    print_line("frame %s, mesh %s, material %s, triangle %u", names.frame, names.mesh,
               names.material, (unsigned)names.triangle);
}

/* The eye stays as far from the point as it was, along the line of sight. */
void action_center_on_pick(viewer *app)
{
    if (!app->picked.part)
        return;
    const vector point = model_to_world(&app->shown.model, app->picked.point);
    app->view.distance =
        vector_dot(vector_sub(point, camera_eye(&app->view)), camera_axes_of(&app->view).forward);
    app->view.target = point;
}
