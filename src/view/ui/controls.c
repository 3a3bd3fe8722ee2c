/* From events to changes of the viewer's state. */
#include "view/ui/controls.h"

#include <string.h>

#include "view/actions.h"

const key_help KEY_HELP[] = {
    {NULL, "Camera"},
    {"drag, wheel", "orbit, zoom"},
    {"right drag", "pan (or Shift+drag)"},
    {"click", "pick a triangle; twice to centre on it"},
    {"Space, F", "next preset view, frame the model"},
    {"C", "fly: W A S D, Q E down and up, Shift fast"},
    {NULL, "Picture"},
    {"1 to 6", "shaded, wire, edges, normals, back faces, UV"},
    {"Enter", "normals"},
    {"Up, Down", "ambient light"},
    {"G, T, H", "grid, texture inset, overlay"},
    {NULL, "Animation"},
    {"P, Tab", "play or pause, next set"},
    {"Left, Right", "step"},
    {NULL, "Fixes"},
    {"I, N", "flip the winding (inside out), the normals"},
    {"U, V, Z", "flip U, V, Z"},
    {"Y, O", "stand a Z-up model upright, make it opaque"},
    {"Ctrl+S, Ctrl+C", "save under a new name, copy the command"},
    {NULL, "Files"},
    {"PgUp, PgDn, R", "previous, next, reload"},
    {"F1, Escape", "these keys, quit"},
    {NULL, NULL},
};

static const struct {
    const char *name;
    double yaw, pitch;
} PRESETS[] = {{"front", 0, 0}, {"right", -90, 0},  {"back", 180, 0},   {"left", 90, 0},
               {"top", 0, 90},  {"bottom", 0, -90}, {"corner", -30, 25}};

static const char FLY_KEYS[] = "daeqws"; /* each way along the camera's right, up and forward */
static const double DEGREES_PER_POINT = 0.4, ZOOM_PER_NOTCH = 0.85, STEP_SECONDS = 1.0 / 30;
enum { CLICK_SLACK = 3 }; /* points that a click may slip before it is a drag */

const char *controls_preset_name(const viewer *app)
{
    if (!app->preset || PRESETS[app->preset - 1].yaw != app->view.yaw ||
        PRESETS[app->preset - 1].pitch != app->view.pitch)
        return NULL;
    return PRESETS[app->preset - 1].name;
}

static void next_preset(viewer *app, bool backwards)
{
    const size_t count = COUNT_OF(PRESETS);
    if (backwards)
        app->preset = app->preset > 1 ? app->preset - 1 : count;
    else
        app->preset = app->preset % count + 1;
    app->view.yaw = PRESETS[app->preset - 1].yaw;
    app->view.pitch = PRESETS[app->preset - 1].pitch;
    action_frame(app);
}

void controls_fly(viewer *app, double seconds)
{
    double ways[3];
    for (size_t i = 0; i < 3; i++)
        ways[i] = (double)(app->held_moves >> 2 * i & 1) - (app->held_moves >> (2 * i + 1) & 1);
    const double reach = seconds * app->view.distance * (app->hurrying ? 1.2 : 0.3);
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
    fixes wanted = app->fixes;
    wanted.flip.winding ^= key == 'i';
    wanted.flip.normals ^= key == 'n';
    wanted.flip.u ^= key == 'u';
    wanted.flip.v ^= key == 'v';
    wanted.flip.z ^= key == 'z';
    wanted.opaque ^= key == 'o';
    if (key == 'y')
        wanted.up = wanted.up == XM_AXIS_Y ? XM_AXIS_Z : XM_AXIS_Y;
    action_fix(app, wanted);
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

static void turn_page(viewer *app, bool forward)
{
    const size_t count = app->paths.count - app->dropped;
    if (count > 1)
        action_show_file(app, (app->current + (forward ? 1 : count - 1)) % count);
}

static void press_key(viewer *app, const window_event *event)
{
    const int key = event->key;
    switch (key) {
    case KEY_ESCAPE:
        app->quitting = true;
        break;
    case KEY_F1:
        app->show_keys = !app->show_keys;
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
        turn_page(app, key == KEY_PAGE_DOWN);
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
    case 'g':
        app->look.ground = !app->look.ground;
        break;
    case 't':
        app->show_inset = !app->show_inset;
        break;
    case 'h':
        app->show_overlay = !app->show_overlay;
        break;
    default:
        if (key >= '1' && key < '1' + MODE_COUNT)
            set_mode(app, (view_mode)(key - '1'));
        else if (strchr("inuvzyo", key))
            press_fix_key(app, key);
    }
}

static void key_down(viewer *app, const window_event *event)
{
    const int key = event->key;
    const bool is_arrow = key == KEY_UP || key == KEY_DOWN || key == KEY_LEFT || key == KEY_RIGHT;
    if (!key || (event->repeated && !is_arrow))
        return;
    app->notice = (notes){0};
    app->needs_paint = true;
    if (event->control && key == 's') {
        action_save(app);
    } else if (event->control && key == 'c') {
        action_copy_command(app);
    } else if (!event->control && app->flying && fly_bit(key)) {
        app->held_moves |= fly_bit(key);
        controls_fly(app, STEP_SECONDS); /* a tap may be over before the next frame */
    } else if (!event->control) {
        press_key(app, event);
    }
}

static void drag(viewer *app, const window_event *event)
{
    const window_shape shape = window_measure(app->painter.host);
    const double x = event->x - app->pointer_x, y = event->y - app->pointer_y;
    if (!shape.height || (app->drag == DRAG_CLICK && hypot(x, y) <= CLICK_SLACK * shape.scale))
        return;
    app->pointer_x = event->x;
    app->pointer_y = event->y;
    app->needs_paint = true;
    if (app->drag == DRAG_PAN) {
        const double pixel = camera_picture_height(&app->view) / shape.height;
        camera_move(&app->view, (vector){-x * pixel, y * pixel, 0});
        return;
    }
    app->drag = DRAG_TURN;
    const double rate = DEGREES_PER_POINT / shape.scale;
    if (app->flying)
        camera_look_around(&app->view, x * rate / 3, y * rate / 3);
    else
        camera_orbit(&app->view, x * rate, y * rate);
}

/* Flying, the eye stays and only the distance changes, which sets the speed. */
static void turn_wheel(viewer *app, double notches)
{
    const double unit = app->shown.model.unit, before = app->view.distance;
    if (!app->shown.fixed)
        return;
    const double wanted = before * pow(ZOOM_PER_NOTCH, app->flying ? -notches : notches);
    app->view.distance = fmax(fmin(unit / 1e4, before), fmin(wanted, fmax(unit * 1e3, before)));
    if (app->flying)
        camera_move(&app->view, (vector){0, 0, app->view.distance - before});
    app->needs_paint = true;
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
        if (app->drag != DRAG_NONE)
            drag(app, event);
        break;
    case EVENT_WHEEL:
        turn_wheel(app, event->notches);
        break;
    case EVENT_DROP:
        action_drop(app, event->path);
        app->needs_paint = true;
        break;
    }
}
