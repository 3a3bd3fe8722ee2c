/* Choosing a file: with the system's dialog where there is one, and otherwise with this. */
#include <stdio.h>
#include <string.h>

#include "base/path.h"
#include "view/ui/panels/panels.h"

enum { ENTRY_ROW = 22, BUTTON_WIDTH = 96 };

static const struct {
    const char *title, *verb;
    bool saving;
} PURPOSES[] = {[FILE_TO_OPEN] = {"Open a model or a heightmap", "Open", false},
                [FILE_TO_ADD] = {"Add a model to the scene", "Add", false},
                [FILE_TO_SAVE] = {"Choose where to save the model", "Choose", true},
                [FILE_FOR_PICTURE] = {"Save a picture", "Save", true}};

static void set_text(char text[UI_PATH_SIZE], const char *value)
{
    snprintf(text, UI_PATH_SIZE, "%s", value ? value : "");
}

static bool suits(file_purpose purpose, const char *name)
{
    if (purpose == FILE_FOR_PICTURE)
        return text_ends_with_nocase(name, ".png");
    if (inputs_search_wants(&VIEWER_SEARCH, name))
        return true;
    return purpose != FILE_TO_SAVE && (xm_is_heightmap_path(name) || tiles_is_index(name));
}

static void add_entries(file_dialog *files, const file_names *names, file_kind kind)
{
    for (size_t i = 0; i < names->count; i++) {
        const char *name = names->items[i];
        if (*name == '.' || (kind == FILE_REGULAR && !suits(files->purpose, name)))
            continue;
        char *path = path_join(files->folder, name);
        if (path && file_stat(path).kind == kind)
            action_keep(&files->entries, name);
        free(path);
    }
}

static void enter_folder(file_dialog *files, const char *folder)
{
    char *real = file_real_path(folder);
    if (real)
        set_text(files->folder, real);
    free(real);
    file_names names = {0};
    file_list(files->folder, &names);
    file_names_free(&files->entries);
    add_entries(files, &names, FILE_FOLDER);
    files->folder_count = files->entries.count;
    add_entries(files, &names, FILE_REGULAR);
    files->was_rewound = false;
    file_names_free(&names);
}

void dialog_files_open(viewer *app, file_purpose purpose)
{
    file_dialog *files = &app->ui.files;
    const char *start = app->paths.count ? app->paths.items[app->current] : "";
    char *picture =
        purpose == FILE_FOR_PICTURE ? export_path(&app->shown, "_picture", ".png") : NULL;
    if (PURPOSES[purpose].saving)
        start = picture ? picture : app->ui.save.path;
    char *folder = path_folder(start);
    files->purpose = purpose;
    set_text(files->name, PURPOSES[purpose].saving ? path_name(start) : "");
    enter_folder(files, folder ? folder : "");
    free(folder);
    free(picture);
    files->awaits_system = desktop_has_file_dialog();
    if (!files->awaits_system)
        app->ui.dialog = DIALOG_FILES;
}

/* A NULL path is no choice. */
static void finish(viewer *app, const char *path)
{
    const file_purpose purpose = app->ui.files.purpose;
    app->ui.dialog = purpose == FILE_TO_SAVE && app->shown.fixed ? DIALOG_SAVE : DIALOG_NONE;
    app->needs_paint = true;
    if (!path)
        return;
    if (purpose == FILE_TO_OPEN) {
        action_open(app, path);
    } else if (purpose == FILE_TO_ADD) {
        action_add(app, path);
    } else if (purpose == FILE_TO_SAVE) {
        set_text(app->ui.save.path, path);
    } else {
        char *named = text_format("%s%s", path, suits(purpose, path) ? "" : ".png");
        if (named)
            action_save_picture(app, named);
        free(named);
    }
}

static void add_patterns(buffer *patterns, file_purpose purpose)
{
    static const char *const others[] = {".tiles.json", ".png", ".bmp",  ".tga", ".jpg",
                                         ".pgm",        ".tif", ".tiff", ".hgt", ".asc",
                                         ".raw",        ".r16", ".r32"};
    const format_info *last = NULL;
    for (const format_info *row = format_next(NULL); row; last = row, row = format_next(row)) {
        if (last && strcmp(*last->extensions, *row->extensions) == 0)
            continue;
        for (const char *const *ending = row->extensions; *ending; ending++)
            if (suits(purpose, phrase_of("a%s", *ending).text))
                buffer_format(patterns, "%s*%s", patterns->size ? ";" : "", *ending);
    }
    for (size_t i = 0; i < COUNT_OF(others); i++)
        if (suits(purpose, phrase_of("a%s", others[i]).text))
            buffer_format(patterns, "%s*%s", patterns->size ? ";" : "", others[i]);
}

void dialog_files_run_system(viewer *app)
{
    file_dialog *files = &app->ui.files;
    files->awaits_system = false;
    buffer list = {0};
    add_patterns(&list, files->purpose);
    char *patterns = buffer_take(&list), *start = text_format("%s/%s", files->folder, files->name);
    const char *ending = path_extension(files->name);
    const file_request request = {PURPOSES[files->purpose].title, start,
                                  *ending ? ending + 1 : NULL, patterns,
                                  PURPOSES[files->purpose].saving};
    char *path = patterns && start ? desktop_choose_file(app->painter.host, &request) : NULL;
    finish(app, path);
    free(path);
    free(start);
    free(patterns);
}

typedef struct entry_list {
    viewer *app;
    size_t clicked; /* from 1 */
} entry_list;

static void add_entry(size_t index, void *context)
{
    entry_list *list = context;
    const file_dialog *files = &list->app->ui.files;
    const char *name = files->entries.items[index];
    const bool is_folder = index < files->folder_count;
    const gui_spot spot = widget_row(ENTRY_ROW, 0, strcmp(name, files->name) == 0);
    const gui_point at = {spot.area.x + gui_points(8), spot.area.y + gui_points(5)};
    if (is_folder) {
        gui_draw_rect((gui_rect){at.x, at.y, gui_points(7), gui_points(4)}, INK_WARNING,
                      gui_points(1));
        gui_draw_rect((gui_rect){at.x, at.y + gui_points(2), gui_points(14), gui_points(10)},
                      INK_WARNING, gui_points(2));
    } else {
        gui_draw_rect((gui_rect){at.x + gui_points(2), at.y, gui_points(10), gui_points(12)},
                      xm_is_heightmap_path(name) ? INK_GOOD : INK_ACCENT, gui_points(2));
    }
    gui_draw_text(widget_indent(spot.area, 30), INK_PLAIN, phrase_readable(list->app, name).text);
    if (spot.clicked)
        list->clicked = index + 1;
}

/* Goes into a folder of that name, or chooses the file. */
static void follow_name(viewer *app, const char *name)
{
    file_dialog *files = &app->ui.files;
    char *path = path_join(files->folder, name);
    if (path && file_stat(path).kind == FILE_FOLDER) {
        if (name == files->name)
            *files->name = '\0';
        enter_folder(files, path);
    } else if (path && *name) {
        finish(app, path);
    }
    free(path);
}

static void add_list(viewer *app)
{
    file_dialog *files = &app->ui.files;
    entry_list list = {app, 0};
    gui_begin_scroller("entries", -gui_points(ROW_HEIGHT + SPACING), FILL_BAR);
    if (!files->was_rewound)
        gui_reveal_row(0, gui_points(ENTRY_ROW));
    files->was_rewound = true;
    gui_rows(files->entries.count, gui_points(ENTRY_ROW), add_entry, &list);
    gui_end_scroller();
    if (!list.clicked)
        return;
    /* A folder opens at the first click, so a second must not act on what has come in its place. */
    const char *name = files->entries.items[list.clicked - 1];
    const bool is_folder = list.clicked <= files->folder_count;
    if (app->ui.double_click ? strcmp(name, files->name) == 0 : is_folder)
        follow_name(app, name);
    else if (!is_folder)
        set_text(files->name, name);
}

void dialog_files(viewer *app)
{
    file_dialog *files = &app->ui.files;
    const float button = gui_points(BUTTON_WIDTH), gap = gui_points(SPACING);
    canvas_need(&app->ui.page, files->folder);
    canvas_need(&app->ui.page, files->name);
    gui_begin_dialog("files", (gui_point){gui_points(600), gui_points(440)});
    widget_heading(PURPOSES[files->purpose].title);
    if (gui_button("Up", gui_points(48), false))
        follow_name(app, "..");
    gui_same_line(0);
    if (gui_text_field("folder", files->folder, sizeof files->folder, 0))
        enter_folder(files, files->folder);
    add_list(app);
    bool confirmed = gui_text_field("name", files->name, sizeof files->name, -2 * (button + gap));
    gui_same_line(0);
    if (gui_button("Cancel", button, false))
        finish(app, NULL);
    gui_same_line(0);
    confirmed |= gui_button(PURPOSES[files->purpose].verb, button, true);
    gui_end_dialog();
    if (confirmed && *files->name)
        follow_name(app, files->name);
}
