/* Save As: the format, the engine and the file, and the command that they make. */
#include <stdio.h>
#include <string.h>

#include "base/path.h"
#include "view/ui/panels/panels.h"

enum { BUTTON_WIDTH = 96 };

/* Takes over the path, which may be NULL. */
static void set_path(save_dialog *save, char *path)
{
    if (path)
        snprintf(save->path, sizeof save->path, "%s", path);
    free(path);
}

void dialog_save_open(viewer *app)
{
    if (!app->shown.fixed)
        return;
    save_dialog *save = &app->ui.save;
    *save = (save_dialog){.engine = app->wanted.engine,
                          .format =
                              format_to_write(XM_FORMAT_AUTO, NULL, app->shown.loaded->format)->id};
    set_path(save, export_path(&app->shown, "_fixed", ".x"));
    app->notice.count = app->notice.left_out = 0;
    app->ui.dialog = DIALOG_SAVE;
}

static phrase describe_format(const format_info *format)
{
    if (!format->native)
        return phrase_of("%s (%s)", format->title, *format->extensions);
    return phrase_of("%s, %s%s", format->title, format->compressed ? "compressed " : "",
                     format->binary ? "binary" : "text");
}

/* The format and the name's ending follow each other. */
static void add_formats(save_dialog *save)
{
    const format_info *named = format_by_extension(save->path);
    if (named && named->write &&
        strcmp(*named->extensions, *format_of(save->format)->extensions) != 0)
        save->format = named->id;
    widget_label("Format");
    if (!gui_begin_combo("format", describe_format(format_of(save->format)).text, 0))
        return;
    for (const format_info *row = format_next(NULL); row; row = format_next(row)) {
        if (row->write &&
            gui_combo_item(row->id, describe_format(row).text, row->id == save->format)) {
            save->format = row->id;
            set_path(save, path_with_ending(save->path, *row->extensions));
        }
    }
    gui_end_combo();
}

static export_request add_choices(viewer *app)
{
    save_dialog *save = &app->ui.save;
    const xm_animation *animation = player_animation(&app->clock, app->shown.fixed);
    const bool can_drop = export_can_drop_hidden(&app->shown);
    widget_label("Engine");
    widget_engines("none in particular", &save->engine);
    gui_checkbox("Copy the textures beside it", &save->copies_textures);
    gui_begin_disabled(!can_drop);
    gui_checkbox("Leave out the hidden meshes", &save->drops_hidden);
    gui_end_disabled();
    gui_tooltip("This needs hidden meshes whose names no other mesh has.");
    gui_begin_disabled(!animation);
    gui_checkbox("Bake the pose into a static model", &save->bakes_pose);
    gui_end_disabled();

    export_request request = action_request(app, save->path);
    request.steps.engine = save->engine;
    request.copies_textures = save->copies_textures;
    request.drops_hidden = save->drops_hidden && can_drop;
    request.posed = save->bakes_pose ? animation : NULL;
    request.seconds = app->clock.seconds;
    return request;
}

/* AUTO where the name says it all. One that promises a format which is only read gets that too, so
 * that the command refuses it. */
static xm_format format_to_state(const viewer *app)
{
    const save_dialog *save = &app->ui.save;
    const format_info *named = format_by_extension(save->path);
    const format_info *implied =
        format_to_write(XM_FORMAT_AUTO, save->path, app->shown.loaded->format);
    return implied->id == save->format || (named && !named->write) ? XM_FORMAT_AUTO : save->format;
}

static void add_outlook(viewer *app, const export_request *request, file_status old)
{
    gui_begin_scroller("outlook", -gui_points(ROW_HEIGHT + SPACING), 0);
    for (size_t i = 0; i < app->notice.count && app->notice.items[i].severity == XM_ERROR; i++)
        gui_paragraph(INK_ERROR, phrase_readable(app, app->notice.items[i].text).text);
    if (watch_has_file(&app->sources, old))
        gui_paragraph(INK_ERROR, "The model is read from that file. Choose another name.");
    else if (old.kind == FILE_REGULAR)
        gui_paragraph(INK_WARNING,
                      "That file exists. It will be kept, with .bak added to its name.");
    char *command = action_has_command(app) ? export_command(request) : NULL;
    if (command)
        gui_paragraph(INK_ACCENT, phrase_readable(app, command).text);
    else
        gui_paragraph(INK_DIM, "No one command makes this scene, so it is saved as it is shown.");
    free(command);
    gui_end_scroller();
}

/* A bare name lies beside the model, since a window's working folder could be any. */
static void find_destination(const viewer *app, char destination[UI_PATH_SIZE])
{
    const char *typed = app->ui.save.path;
    char *beside = path_name(typed) == typed ? path_beside(app->shown.path, typed) : NULL;
    snprintf(destination, UI_PATH_SIZE, "%s", beside ? beside : typed);
    free(beside);
}

void dialog_save(viewer *app)
{
    save_dialog *save = &app->ui.save;
    const float button = gui_points(BUTTON_WIDTH), gap = gui_points(SPACING);
    canvas_need(&app->ui.page, save->path);
    gui_begin_dialog("save", (gui_point){gui_points(560), gui_points(380)});
    widget_heading("Save As");
    widget_label("File");
    bool confirmed = gui_text_field("path", save->path, sizeof save->path, -(button + gap));
    gui_same_line(0);
    if (gui_button("Browse...", button, false))
        dialog_files_open(app, FILE_TO_SAVE);
    add_formats(save);
    char destination[UI_PATH_SIZE];
    find_destination(app, destination);
    export_request request =
        action_has_command(app) ? add_choices(app) : action_request(app, save->path);
    request.destination = destination;
    request.format = format_to_state(app);
    gui_separator();
    const file_status old = file_stat(destination);
    add_outlook(app, &request, old);

    const bool allowed =
        *save->path && strcmp(save->path, "-") != 0 && !watch_has_file(&app->sources, old);
    const gui_rect room = gui_room();
    gui_gap(0);
    gui_same_line(room.x + room.width - 2 * button - gap);
    if (gui_button("Cancel", button, false))
        app->ui.dialog = DIALOG_NONE;
    gui_same_line(0);
    gui_begin_disabled(!allowed);
    confirmed |= gui_button(old.kind == FILE_REGULAR ? "Replace" : "Save", button, true);
    gui_end_disabled();
    gui_end_dialog();
    if (confirmed && allowed && action_save_as(app, &request))
        app->ui.dialog = DIALOG_NONE;
}
