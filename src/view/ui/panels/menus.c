/* The menu bar, and the bar of modes under it. */
#include "view/ui/controls.h"
#include "view/ui/panels/panels.h"

static const struct {
    const char *name, *short_name;
    float width;
} MODES[MODE_COUNT] = {{"Shaded", "Shaded", 60},    {"Wireframe", "Wire", 42},
                       {"Edges", "Edges", 50},      {"Normals", "Normals", 64},
                       {"Back faces", "Backs", 50}, {"UV grid", "UV", 32}};

/* An item that does what a key does. */
static void key_item(viewer *app, const char *label, const char *shortcut, int key, bool checked)
{
    if (gui_menu_item(label, shortcut, checked, app->paths.count > 0))
        controls_press(app, key);
}

static void file_menu(viewer *app)
{
    const bool has_model = app->shown.fixed;
    if (gui_menu_item("Open...", "Ctrl+O", false, true))
        dialog_files_open(app, FILE_TO_OPEN);
    if (gui_menu_item("Save As...", "Ctrl+Shift+S", false, has_model))
        dialog_save_open(app);
    if (gui_menu_item("Save a Fixed Copy", "Ctrl+S", false, has_model))
        action_save(app);
    if (gui_menu_item("Save Picture...", NULL, false, has_model))
        dialog_files_open(app, FILE_FOR_PICTURE);
    if (gui_menu_item("Copy the Command", "Ctrl+C", false, app->command))
        action_copy_command(app);
    gui_separator();
    if (gui_menu_item("Add to the Scene...", NULL, false, has_model))
        dialog_files_open(app, FILE_TO_ADD);
    if (gui_menu_item("All Files in One Scene", NULL, app->together, app->paths.count > 1))
        action_set_together(app, !app->together);
    key_item(app, "Previous File", "Page Up", KEY_PAGE_UP, false);
    key_item(app, "Next File", "Page Down", KEY_PAGE_DOWN, false);
    key_item(app, "Reload", "R", 'r', false);
    gui_separator();
    app->quitting |= gui_menu_item("Quit", "Escape", false, true);
}

static void view_menu(viewer *app)
{
    for (view_mode mode = 0; mode < MODE_COUNT; mode++) {
        const int key = '1' + (int)mode;
        key_item(app, MODES[mode].name, phrase_of("%c", key).text, key, app->look.mode == mode);
    }
    gui_separator();
    key_item(app, "Textures", "X", 'x', !app->look.untextured);
    key_item(app, "Skeleton", "B", 'b', app->look.skeleton);
    key_item(app, "Grid and Axes", "G", 'g', app->look.ground);
    key_item(app, "UV Inset", "T", 't', app->ui.shows_inset);
    key_item(app, "Panels", "H", 'h', true);
}

static void camera_menu(viewer *app)
{
    key_item(app, "Frame the Model", "F", 'f', false);
    key_item(app, "Orthographic", "K", 'k', app->view.orthographic);
    key_item(app, "Fly", "C", 'c', app->flying);
    gui_separator();
    for (size_t i = 0; i < PRESET_COUNT; i++)
        if (gui_menu_item(PRESETS[i].name, i == app->preset % PRESET_COUNT ? "Space" : NULL,
                          controls_preset(app) == &PRESETS[i], app->shown.fixed))
            controls_choose_preset(app, i);
}

static void text_menu(viewer *app)
{
    static const struct {
        const char *label, *charset;
    } charsets[] = {{"Guess the Character Set", NULL},
                    {"UTF-8", "UTF-8"},
                    {"Japanese", "Shift-JIS"},
                    {"Simplified Chinese", "GBK"},
                    {"Traditional Chinese", "Big5"},
                    {"Korean", "CP949"},
                    {"Western European", "CP1252"},
                    {"Central European", "CP1250"},
                    {"Cyrillic", "CP1251"}};
    const char *chosen = app->wanted.loading.charset;
    for (size_t i = 0; i < COUNT_OF(charsets); i++) {
        const char *name = charsets[i].charset;
        const bool checked = name && chosen ? text_equal_nocase(name, chosen) : name == chosen;
        const char *shown = name || chosen ? name : app->shown.charset;
        if (gui_menu_item(charsets[i].label, shown, checked, app->shown.fixed)) {
            app->wanted.loading.charset = name;
            app->needs_rebuild = true;
        }
    }
    gui_separator();
    if (gui_menu_item("Size as the Desktop Has It", NULL, app->ui.scale == 0, true))
        app->ui.scale = 0;
    static const float scales[] = {1, 1.25f, 1.5f, 2};
    for (size_t i = 0; i < COUNT_OF(scales); i++)
        if (gui_menu_item(phrase_of("%.0f%%", 100 * scales[i]).text, NULL,
                          app->ui.scale == scales[i], true))
            app->ui.scale = scales[i];
}

static void help_menu(viewer *app)
{
    if (gui_menu_item("Keys and Mouse", "F1", false, true))
        app->ui.dialog = DIALOG_KEYS;
    gui_menu_item("xmesh " XM_VERSION, NULL, false, false);
}

void panel_menus(viewer *app)
{
    static const struct {
        const char *label;
        void (*fill)(viewer *app);
    } menus[] = {{"File", file_menu},
                 {"View", view_menu},
                 {"Camera", camera_menu},
                 {"Text", text_menu},
                 {"Help", help_menu}};
    if (!gui_begin_menu_bar())
        return;
    for (size_t i = 0; i < COUNT_OF(menus); i++) {
        if (gui_begin_menu(menus[i].label)) {
            menus[i].fill(app);
            gui_end_menu();
        }
    }
    gui_end_menu_bar();
}

void panel_toolbar(viewer *app, const window_layout *parts)
{
    const struct {
        const char *label;
        float width;
        int key;
        bool on;
    } switches[] = {{"Frame", 52, 'f', false},
                    {"Ortho", 50, 'k', app->view.orthographic},
                    {"Grid", 42, 'g', app->look.ground},
                    {"Skeleton", 68, 'b', app->look.skeleton},
                    {"Textures", 68, 'x', !app->look.untextured}};
    const float gap = gui_points(2), margin = gui_points(SPACING);
    gui_begin_panel("toolbar", parts->toolbar, (gui_point){margin, margin}, FILL_PANEL, false);
    float left = parts->toolbar.x + margin, right = parts->whole.width - margin;
    for (view_mode mode = 0; mode < MODE_COUNT; mode++) {
        if (widget_toggle(MODES[mode].short_name, MODES[mode].width, app->look.mode == mode))
            controls_press(app, '1' + (int)mode);
        left += gui_points(MODES[mode].width) + gap;
        gui_same_line(left);
    }
    /* From the right, for as long as there is room. The menus have them all. */
    for (size_t i = 0; i < COUNT_OF(switches); i++) {
        right -= gui_points(switches[i].width) + gap;
        if (right < left + margin)
            break;
        gui_same_line(right);
        if (widget_toggle(switches[i].label, switches[i].width, switches[i].on))
            controls_press(app, switches[i].key);
    }
    gui_end_panel();
}
