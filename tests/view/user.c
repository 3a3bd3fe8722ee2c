#include "view/user.h"

#include "view/actions/actions.h"
#include "view/screen_text.h"

#include <string.h>

enum { MOST_LETTERS = 8192 };

viewer app;
settings asked;
static screen_letter letters[MOST_LETTERS];

void ask(void)
{
    asked = SETTINGS_DEFAULT;
    asked.size[0] = WIDTH;
    asked.size[1] = HEIGHT;
    asked.has_camera = true;
    asked.program = program_path("xmesh");
}

void open_asked(const char *path)
{
    char *copy = path ? owned(text_copy(path)) : NULL;
    assert_true(viewer_open(&app, &asked, &copy, path != NULL, test_report()));
}

void open_file(const char *path)
{
    ask();
    open_asked(path);
}

const char *put_fish(void)
{
    return put_text("fish.x", get_bytes(FISH, NULL));
}

void send_events(const window_event *events, size_t count)
{
    fake.events = events;
    fake.event_count = count;
    viewer_step(&app);
    if (app.job.busy || app.needs_rebuild) {
        action_finish_rebuild(&app);
        viewer_step(&app);
    }
}

void press(int key)
{
    SEND({EVENT_KEY_DOWN, .key = key}, {EVENT_KEY_UP, .key = key});
}

void click(int x, int y)
{
    SEND({EVENT_BUTTON_DOWN, .x = x, .y = y}, {EVENT_BUTTON_UP, .x = x, .y = y});
}

void drag_between(int from_x, int from_y, int to_x, int to_y, bool secondary)
{
    SEND({EVENT_BUTTON_DOWN, .secondary = secondary, .x = from_x, .y = from_y},
         {EVENT_MOTION, .x = to_x, .y = to_y},
         {EVENT_BUTTON_UP, .secondary = secondary, .x = to_x, .y = to_y});
}

void drag(int right, int down, bool secondary)
{
    drag_between(MIDDLE_X, MIDDLE_Y, MIDDLE_X + right, MIDDLE_Y + down, secondary);
}

void let_time_pass(void)
{
    for (int i = 0; i < 2; i++) {
        app.next_poll = 0;
        send_events(NULL, 0);
    }
}

const char *screen(void)
{
    static char text[MOST_LETTERS + 1];
    const size_t count = screen_read(letters, MOST_LETTERS);
    for (size_t i = 0; i < count; i++)
        text[i] = letters[i].character;
    text[count] = '\0';
    return text;
}

gui_point find(const char *label)
{
    const char *text = screen(), *last = NULL;
    for (const char *at = text; (at = strstr(at, label)) != NULL; at++)
        last = at;
    if (!last)
        fail_msg("'%s' is not on the screen, which reads: %s", label, text);
    return (gui_point){(float)letters[last - text].x, (float)letters[last - text].y};
}

void click_on(const char *label)
{
    const gui_point at = find(label);
    click((int)at.x, (int)at.y);
}

void choose(const char *menu, const char *item)
{
    static const char bar[] = "File View Camera Text Help";
    const gui_point start = find(bar);
    const size_t first = (size_t)(strstr(screen(), bar) - screen());
    click(letters[first + (size_t)(strstr(bar, menu) - bar)].x, (int)start.y);
    click_on(item);
}

void type_into(gui_point field, const char *text)
{
    click((int)field.x, (int)field.y);
    SEND({EVENT_KEY_DOWN, 'a', .control = true}, {EVENT_TEXT, .text = text});
    assert_true(fake.typing);
    press(KEY_ENTER);
}
