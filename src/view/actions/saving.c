/* Saving the model or a picture of it, and copying the command. */
#include "view/actions/actions.h"

#include "app/console.h"
#include "base/path.h"
#include "view/document/backups.h"
#include "view/snapshot.h"
#include "view/ui/layout.h"

void action_print(const char *format, ...)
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

export_request action_request(const viewer *app, const char *destination)
{
    return (export_request){.item = &app->shown,
                            .steps = app->wanted,
                            .heightmap_options = &app->asked->heightmap_words,
                            .destination = destination};
}

bool action_has_command(const viewer *app)
{
    return app->shown.fixed && !app->stale && export_has_command(&app->shown);
}

void action_update_command(viewer *app)
{
    char *destination = action_has_command(app) ? export_path(&app->shown, "_fixed", ".x") : NULL;
    export_request request = action_request(app, destination);
    request.steps = app->applied;
    free(app->command);
    app->command = destination ? export_command(&request) : NULL;
    free(destination);
}

void action_copy_command(viewer *app)
{
    action_finish_rebuild(app);
    xm_report report = notes_start(&app->notice, NULL);
    if (app->command && window_set_clipboard(app->painter.host, app->command))
        report_note(&report, NOWHERE, "copied the command");
    else if (app->command)
        report_warning(&report, "clipboard", NOWHERE, "the clipboard did not take the command");
}

static bool spares_sources(const viewer *app, const char *path, xm_report *report)
{
    if (!watch_has_file(&app->sources, file_stat(path)))
        return true;
    return report_error(report, IN_FILE(path),
                        "the model is read from this file; choose another name");
}

static void tell_of_saving(viewer *app, const char *path)
{
    xm_report report = notes_continue(&app->notice);
    report_note(&report, NOWHERE, "wrote %s", path_name(path));
}

bool action_save_as(viewer *app, const export_request *request)
{
    xm_report report = notes_start(&app->notice, app->console);
    const char *path = request->destination;
    const bool has_command = action_has_command(app);
    app->needs_paint = true;
    if (!spares_sources(app, path, &report) ||
        !export_save(request, has_command ? app->asked->program : NULL, &report))
        return false;
    char *command = has_command ? export_command(request) : NULL;
    action_print("wrote %s%s%s", path, command ? ", as would: " : "", command ? command : "");
    free(command);
    tell_of_saving(app, path);
    action_update_command(app);
    return true;
}

void action_save(viewer *app)
{
    action_finish_rebuild(app);
    if (!app->shown.fixed)
        return;
    char *destination = export_path(&app->shown, "_fixed", ".x");
    const export_request request = action_request(app, destination);
    xm_report report = notes_start(&app->notice, app->console);
    if (destination)
        action_save_as(app, &request);
    else
        report_no_memory(&report);
    free(destination);
}

/* It is as large as the picture in the window, and drawn in frames of the window's size. */
void action_save_picture(viewer *app, const char *path)
{
    const window_layout parts = layout_of(app);
    const device_area area = {0, 0, (int)parts.picture.width, (int)parts.picture.height};
    look style = app->look;
    style.ground = false;
    snapshot shot = {&app->painter, &style, (int)parts.whole.width, (int)parts.whole.height, {0}};
    xm_report report = notes_start(&app->notice, app->console);
    backups kept = {0};
    const bool ok = spares_sources(app, path, &report) &&
                    snapshot_start(&shot, (size_t)area.width, (size_t)area.height, &report) &&
                    snapshot_draw(&shot, area, &app->shown, &app->view, &report) &&
                    backups_make(&kept, path, &report) &&
                    image_save_png(&shot.picture, path, &report);
    backups_settle(&kept, &report);
    free(shot.picture.pixels);
    if (ok) {
        action_print("wrote %s", path);
        tell_of_saving(app, path);
    }
    app->needs_paint = true;
}
