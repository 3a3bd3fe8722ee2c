/* The window and its input: SDL2's in window_sdl.c, and Windows' own in window_win32.c. */
#ifndef VIEW_BACKEND_WINDOW_H
#define VIEW_BACKEND_WINDOW_H

#include "base/report.h"

/* Letters, in lower case, digits and the space bar are their own characters. */
enum {
    KEY_ESCAPE = 128,
    KEY_ENTER,
    KEY_TAB,
    KEY_UP,
    KEY_DOWN,
    KEY_LEFT,
    KEY_RIGHT,
    KEY_PAGE_UP,
    KEY_PAGE_DOWN,
    KEY_HOME,
    KEY_END,
    KEY_BACKSPACE,
    KEY_DELETE,
    KEY_F1
};

typedef enum event_kind {
    EVENT_QUIT,
    EVENT_PAINT,   /* draw now: the window was uncovered or resized */
    EVENT_UNFOCUS, /* keys and buttons that are down will send no release */
    EVENT_KEY_DOWN,
    EVENT_KEY_UP,
    EVENT_TEXT, /* only while the window is set to typing */
    EVENT_BUTTON_DOWN,
    EVENT_BUTTON_UP,
    EVENT_MOTION, /* to -1, -1 when the pointer leaves */
    EVENT_WHEEL,
    EVENT_DROP /* one for each file */
} event_kind;

typedef struct window_event {
    event_kind kind;
    int key; /* 0 for one that the viewer has no use for */
    bool control, shift;
    bool repeated;  /* the key is being held, or this is the second press of a double click */
    bool secondary; /* any button but the left */
    int x, y;       /* of a button, a motion or a drop, in pixels from the top left */
    double notches; /* of the wheel, away from the user */
    const char *path, *text;
} window_event;

typedef struct window_options {
    int width, height; /* in points */
    bool hidden;       /* for drawing off screen */
    void (*on_event)(void *context, const window_event *event);
    void *context;
} window_options;

typedef struct window_shape {
    int width, height; /* in pixels; both 0 while minimised */
    double scale;      /* pixels to a point: 2 on a dense screen */
} window_shape;

typedef struct window window;

window *window_open(const window_options *options, xm_report *report);
void window_close(window *host);

/* Sleeps until something happens or the time is up, then delivers every waiting event. */
void window_wait(window *host, double seconds);

window_shape window_measure(const window *host);
void window_set_title(window *host, const char *title);
/* Only while typing does the input method get the keys, which otherwise come as they are. */
void window_set_typing(window *host, bool typing);
bool window_set_clipboard(window *host, const char *text);
/* A new string, or NULL. */
char *window_get_clipboard(window *host);

/* The SDL_Window or HWND, for the device of the same back end. */
void *window_handle(const window *host);

#endif
