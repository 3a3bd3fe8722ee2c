/* From events to changes of the viewer's state. */
#include "view/ui/controls.h"

#include <string.h>

#include "view/ui/panels/panels.h"

const view_preset PRESETS[PRESET_COUNT] = {
    {"Front", 0, 0}, {"Right", -90, 0},  {"Back", 180, 0},   {"Left", 90, 0},
    {"Top", 0, 90},  {"Bottom", 0, -90}, {"Corner", -30, 25}};

static const char FLY_KEYS[] = "daeqws"; /* each way along the camera's right, up and forward */
static const double DEGREES_PER_POINT = 0.4, ZOOM_PER_NOTCH = 0.85, STEP_SECONDS = 1.0 / 30;
enum { CLICK_SLACK = 3 }; /* points that a click may slip before it is a drag */

const view_preset *controls_preset(const viewer *app)
{
    const view_preset *last = app->preset ? &PRESETS[app->preset - 1] : NULL;
    return last && last->yaw == app->view.yaw && last->pitch == app->view.pitch ? last : NULL;
}

void controls_choose_preset(viewer *app, size_t index)
{
    app->preset = index + 1;
    app->view.yaw = PRESETS[index].yaw;
    app->view.pitch = PRESETS[index].pitch;
    action_frame(app);
}

static void next_preset(viewer *app, bool backwards)
{
    if (backwards)
        controls_choose_preset(app, app->preset > 1 ? app->preset - 2 : PRESET_COUNT - 1);
    else
        controls_choose_preset(app, app->preset % PRESET_COUNT);
}

void controls_fly(viewer *app, double seconds)
{
    double ways[3];
    for (size_t i = 0; i < 3; i++)
        ways[i] = (double)(app->held_moves >> 2 * i & 1) - (app->held_moves >> (2 * i + 1) & 1);
    const double reach = seconds * app->fly_speed * app->shown.model.unit * (app->hurrying ? 4 : 1);
    camera_move(&app->view, vector_scale((vector){ways[0], ways[1], ways[2]}, reach));
}

static unsigned fly_bit(int key)
{
    const char *found = key > 0 && key < KEY_ESCAPE ? strchr(FLY_KEYS, key) : NULL;
    return found ? 1U << (found - FLY_KEYS) : 0;
}

static void set_mode(viewer *app, view_mode mode)
{
    if (app->look.mode != MODE_NORMALS)
        app->mode_before_normals = app->look.mode;
    app->look.mode = mode;
}

static void press_fix_key(viewer *app, int key)
{
    recipe *steps = &app->wanted;
    steps->flip.winding ^= key == 'i';
    steps->flip.normals ^= key == 'n';
    steps->flip.u ^= key == 'u';
    steps->flip.v ^= key == 'v';
    steps->flip.z ^= key == 'z';
    steps->opaque ^= key == 'o';
    if (key == 'y')
        steps->up = steps->up == XM_AXIS_Y ? XM_AXIS_Z : XM_AXIS_Y;
    app->needs_rebuild = true;
}

static void press_animation_key(viewer *app, const window_event *event)
{
    const xm_scene *scene = app->shown.fixed;
    player *clock = &app->clock;
    if (!scene || !scene->animation_count)
        return;
    app->needs_pose = true;
    if (event->key == KEY_TAB) {
        const size_t choices = scene->animation_count + 1; /* the rest pose is one */
        player_choose(clock, scene, (clock->number + (event->shift ? choices - 1 : 1)) % choices);
        return;
    }
    if (!clock->number)
        player_choose(clock, scene, 1);
    clock->playing = event->key == 'p' && !clock->playing && clock->length > 0;
    if (event->key != 'p')
        player_advance(clock, event->key == KEY_RIGHT ? STEP_SECONDS : -STEP_SECONDS);
}

/* False for a key that switches nothing on or off. */
static bool press_switch(viewer *app, int key)
{
    const struct {
        int key;
        bool *value;
    } switches[] = {{'b', &app->look.skeleton},   {'g', &app->look.ground},
                    {'h', &app->ui.shows_panels}, {'k', &app->view.orthographic},
                    {'t', &app->ui.shows_inset},  {'x', &app->look.untextured}};
    for (size_t i = 0; i < COUNT_OF(switches); i++) {
        if (switches[i].key == key) {
            *switches[i].value = !*switches[i].value;
            return true;
        }
    }
    return false;
}

static void press_key(viewer *app, const window_event *event)
{
    const int key = event->key;
    switch (key) {
    case KEY_ESCAPE:
        app->quitting = true;
        break;
    case KEY_F1:
        app->ui.dialog = app->ui.dialog == DIALOG_KEYS ? DIALOG_NONE : DIALOG_KEYS;
        break;
    case KEY_ENTER:
        set_mode(app, app->look.mode == MODE_NORMALS ? app->mode_before_normals : MODE_NORMALS);
        break;
    case KEY_UP:
    case KEY_DOWN:
        app->look.ambient =
            fmaxf(0, fminf(app->look.ambient + (key == KEY_UP ? 0.05f : -0.05f), 1));
        break;
    case KEY_PAGE_UP:
    case KEY_PAGE_DOWN:
        action_turn_page(app, key == KEY_PAGE_DOWN);
        break;
    case KEY_TAB:
    case KEY_LEFT:
    case KEY_RIGHT:
    case 'p':
        press_animation_key(app, event);
        break;
    case ' ':
        next_preset(app, event->shift);
        break;
    case 'f':
        action_frame(app);
        break;
    case 'r':
        action_reload(app);
        break;
    case 'c':
        app->flying = !app->flying;
        app->held_moves = 0;
        break;
    default:
        if (key >= '1' && key < '1' + MODE_COUNT)
            set_mode(app, (view_mode)(key - '1'));
        else if (!press_switch(app, key) && app->shown.fixed && strchr("inuvzyo", key))
            press_fix_key(app, key);
    }
}

void controls_press(viewer *app, int key)
{
    press_key(app, &(window_event){.kind = EVENT_KEY_DOWN, .key = key});
    app->needs_paint = true;
}

static void press_control_key(viewer *app, const window_event *event)
{
    if (event->key == 'o')
        dialog_files_open(app, FILE_TO_OPEN);
    else if (event->key == 's' && event->shift)
        dialog_save_open(app);
    else if (event->key == 's')
        action_save(app);
    else if (event->key == 'c')
        action_copy_command(app);
}

static void key_down(viewer *app, const window_event *event)
{
    const int key = event->key;
    const bool is_arrow = key == KEY_UP || key == KEY_DOWN || key == KEY_LEFT || key == KEY_RIGHT;
    if (!key || (event->repeated && !is_arrow))
        return;
    app->notice.count = app->notice.left_out = 0;
    app->needs_paint = true;
    if (event->control) {
        press_control_key(app, event);
    } else if (app->flying && fly_bit(key)) {
        app->held_moves |= fly_bit(key);
        controls_fly(app, STEP_SECONDS); /* a tap may be over before the next frame */
    } else {
        press_key(app, event);
    }
}

static void move_pointer(viewer *app, const window_event *event)
{
    const window_layout parts = layout_of(app);
    const double x = event->x - app->pointer_x, y = event->y - app->pointer_y;
    if (app->drag == DRAG_CLICK && hypot(x, y) <= CLICK_SLACK * parts.scale)
        return;
    app->pointer_x = event->x;
    app->pointer_y = event->y;
    if (app->drag == DRAG_NONE)
        return;
    app->needs_paint = true;
    if (app->drag == DRAG_PAN) {
        const double pixel = camera_picture_height(&app->view) / parts.picture.height;
        camera_move(&app->view, (vector){-x * pixel, y * pixel, 0});
        return;
    }
    app->drag = DRAG_TURN;
    const double rate = DEGREES_PER_POINT / parts.scale;
    if (app->flying)
        camera_look_around(&app->view, x * rate / 3, y * rate / 3);
    else
        camera_orbit(&app->view, x * rate, y * rate);
}

/* Flying, it sets the speed. */
static void turn_wheel(viewer *app, double notches)
{
    const double unit = app->shown.model.unit, before = app->view.distance;
    if (!app->shown.fixed)
        return;
    app->needs_paint = true;
    if (app->flying) {
        app->fly_speed = fmax(1e-4, fmin(app->fly_speed / pow(ZOOM_PER_NOTCH, notches), 10));
        return;
    }
    const double wanted = before * pow(ZOOM_PER_NOTCH, notches);
    const double distance = fmax(fmin(unit / 1e4, before), fmin(wanted, fmax(unit * 1e3, before)));
    const window_layout parts = layout_of(app);
    vector spot = layout_place(&parts, app->pointer_x, app->pointer_y);
    if (fabs(spot.x) > 1 || fabs(spot.y) > 1)
        spot = (vector){0};
    camera_zoom(&app->view, distance / before, layout_aspect(&parts), spot.x, spot.y);
}

static void button_down(viewer *app, const window_event *event)
{
    app->pointer_x = event->x;
    app->pointer_y = event->y;
    app->drag = event->secondary || event->shift ? DRAG_PAN : DRAG_CLICK;
    if (app->drag == DRAG_CLICK && event->repeated && app->picked.part) {
        action_center_on_pick(app);
        app->drag = DRAG_TURN; /* so that the release does not pick again */
        app->needs_paint = true;
    }
}

void controls_handle(viewer *app, const window_event *event)
{
    switch (event->kind) {
    case EVENT_QUIT:
        app->quitting = true;
        break;
    case EVENT_PAINT:
        app->needs_paint = true;
        break;
    case EVENT_UNFOCUS:
        app->held_moves = 0;
        app->drag = DRAG_NONE;
        break;
    case EVENT_KEY_DOWN:
        app->hurrying = event->shift;
        key_down(app, event);
        break;
    case EVENT_KEY_UP:
        app->hurrying = event->shift;
        app->held_moves &= ~fly_bit(event->key);
        break;
    case EVENT_BUTTON_DOWN:
        button_down(app, event);
        break;
    case EVENT_BUTTON_UP:
        if (app->drag == DRAG_CLICK)
            action_pick(app, event->x, event->y);
        app->drag = DRAG_NONE;
        app->needs_paint = true;
        break;
    case EVENT_MOTION:
        move_pointer(app, event);
        break;
    case EVENT_WHEEL:
        turn_wheel(app, event->notches);
        break;
    case EVENT_DROP:
        if (!action_try_texture(app, event->path, event->x, event->y))
            action_open(app, event->path);
        break;
    case EVENT_TEXT:
        break;
    }
}
