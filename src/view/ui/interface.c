/* A pass draws nothing and costs little, so each click and key gets one of its own. None is then
 * lost, however slow the frames are. */
#include "view/ui/interface.h"

#include "view/ui/panels/panels.h"

enum { MOST_SETTLING_PASSES = 6 };

/* The menus come first and the dialogs last, because they may replace the document. */
static void add_panels(viewer *app)
{
    if (app->ui.shows_panels)
        panel_menus(app);
    const window_layout parts = layout_of(app);
    if (app->ui.shows_panels && app->shown.fixed) {
        panel_sidebar(app, &parts);
        panel_toolbar(app, &parts);
        panel_status(app, &parts);
        if (app->shown.fixed->animation_count)
            panel_timeline(app, &parts);
        if (parts.has_room_for_card)
            panel_selection_card(app, &parts);
    }
    panel_messages(app, &parts);
    if (!app->paths.count)
        panel_welcome(app, &parts);
    if (app->shown.fixed && app->look.ground)
        panel_axes(app, &parts);

    switch (app->ui.dialog) {
    case DIALOG_NONE:
        break;
    case DIALOG_KEYS:
        dialog_keys(app);
        break;
    case DIALOG_FILES:
        dialog_files(app);
        break;
    case DIALOG_SAVE:
        dialog_save(app);
        break;
    }
}

static bool run_pass(viewer *app)
{
    const window_layout parts = layout_of(app);
    if (!canvas_prepare(&app->ui.page, parts.scale))
        return false;
    gui_begin_pass(parts.whole.width, parts.whole.height);
    add_panels(app);
    gui_end_pass();
    if (app->ui.typing != gui_wants_text())
        window_set_typing(app->painter.host, gui_wants_text());
    app->ui.typing = gui_wants_text();
    return true;
}

/* A card learns its size in one pass, and a new character comes with the next. */
bool interface_settle(viewer *app)
{
    app->ui.needs_pass = false;
    uint32_t last = 0;
    for (size_t i = 0; i < MOST_SETTLING_PASSES; i++) {
        if (!run_pass(app))
            return false;
        const uint32_t checksum = canvas_checksum();
        if (i > 0 && checksum == last && !app->ui.page.font_is_stale)
            break;
        last = checksum;
    }
    return true;
}

void interface_run_system_dialog(viewer *app)
{
    if (app->ui.files.awaits_system)
        dialog_files_run_system(app);
}

static bool handle_button(viewer *app, const window_event *event)
{
    const bool down = event->kind == EVENT_BUTTON_DOWN;
    gui_input_pointer((float)event->x, (float)event->y);
    run_pass(app);
    if (down)
        app->ui.double_click = event->repeated;
    gui_input_modifiers(event->control, event->shift);
    gui_input_button(event->secondary, down);
    run_pass(app);
    app->needs_paint = true;
    if (down && !gui_wants_pointer())
        app->notice.count = app->notice.left_out = 0;
    return down && gui_wants_pointer();
}

static bool handle_wheel(viewer *app, const window_event *event)
{
    if (!run_pass(app) || !gui_wants_pointer())
        return false;
    gui_input_wheel((float)event->notches);
    run_pass(app);
    return true;
}

static void type(viewer *app, const char *text)
{
    gui_input_modifiers(false, false);
    gui_input_text(text);
    run_pass(app);
}

static void edit_text(viewer *app, const window_event *event)
{
    static const int keys[GUI_KEY_COUNT] = {[GUI_KEY_LEFT] = KEY_LEFT,
                                            [GUI_KEY_RIGHT] = KEY_RIGHT,
                                            [GUI_KEY_HOME] = KEY_HOME,
                                            [GUI_KEY_END] = KEY_END,
                                            [GUI_KEY_DELETE] = KEY_DELETE,
                                            [GUI_KEY_BACKSPACE] = KEY_BACKSPACE,
                                            [GUI_KEY_ENTER] = KEY_ENTER,
                                            [GUI_KEY_ESCAPE] = KEY_ESCAPE,
                                            [GUI_KEY_A] = 'a',
                                            [GUI_KEY_Z] = 'z'};
    char *pasted =
        event->control && event->key == 'v' ? window_get_clipboard(app->painter.host) : NULL;
    if (pasted)
        type(app, pasted);
    free(pasted);
    gui_input_modifiers(event->control, event->shift);
    for (gui_key key = 0; key < GUI_KEY_COUNT; key++) {
        if (keys[key] != event->key)
            continue;
        gui_input_key(key, true);
        run_pass(app);
        gui_input_key(key, false);
        run_pass(app);
    }
}

/* Escape closes what is in front, and only then the viewer. */
static bool handle_key(viewer *app, const window_event *event)
{
    interface_state *ui = &app->ui;
    if (!run_pass(app))
        return false;
    if (ui->typing) {
        edit_text(app, event);
        return true;
    }
    const bool escapes = event->key == KEY_ESCAPE;
    if (escapes && gui_has_popup()) {
        gui_close_popups();
        return true;
    }
    if (escapes && ui->dialog != DIALOG_NONE) {
        ui->dialog = DIALOG_NONE;
        return true;
    }
    return ui->dialog == DIALOG_FILES || ui->dialog == DIALOG_SAVE;
}

bool interface_handle(viewer *app, const window_event *event)
{
    app->ui.needs_pass = true;
    switch (event->kind) {
    case EVENT_MOTION:
        gui_input_pointer((float)event->x, (float)event->y);
        return false;
    case EVENT_BUTTON_DOWN:
    case EVENT_BUTTON_UP:
        return handle_button(app, event);
    case EVENT_WHEEL:
        return handle_wheel(app, event);
    case EVENT_KEY_DOWN:
        return handle_key(app, event);
    case EVENT_TEXT:
        type(app, event->text);
        return true;
    case EVENT_UNFOCUS:
        gui_input_button(false, false);
        gui_input_button(true, false);
        return false;
    default:
        return false;
    }
}
