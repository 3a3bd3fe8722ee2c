/* A user of the viewer, over the fake back end: models to open, keys, the mouse and the screen. */
#ifndef TESTS_VIEW_USER_H
#define TESTS_VIEW_USER_H

#include "support/support.h"
#include "view/fake_back_end.h"
#include "view/viewer.h"

#define FISH "testdata/samples/fish.x"

/* Two squares that face the camera at 0,0: a small one in front of a large one. */
#define SQUARE(size, z)                                                                            \
    "4; -" size ";" size ";" z ";, " size ";" size ";" z ";, " size ";-" size ";" z ";, -" size    \
    ";-" size ";" z ";; 1; 4;0,1,2,3;; MeshTextureCoords {4; 0;0;, 1;0;, 1;1;, 0;1;;}"
#define PAINT(name, alpha, more)                                                                   \
    "MeshMaterialList {1;1;0;; Material " name " {1;1;1;" alpha ";; 0; 0;0;0;; 0;0;0;; " more "}}"
#define SQUARES(far_paint, near_paint)                                                             \
    "xof 0303txt 0032\n"                                                                           \
    "Frame Far { Mesh Large {" SQUARE("4", "1") far_paint                                          \
        "} }\n"                                                                                    \
        "Frame Near { Mesh Small {" SQUARE("1", "0") near_paint "} }\n"
#define PLAIN_SQUARES SQUARES(PAINT("Stone", "1", ""), PAINT("Wood", "1", ""))
#define TEXTURED_SQUARES SQUARES("", PAINT("Wood", "1", "TextureFilename {\"wood.ppm\";}"))
#define TRIANGLE "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"

/* The window, and the picture in it where there is no timeline. */
enum {
    WIDTH = 1388,
    HEIGHT = 784,
    PICTURE_HEIGHT = 700,
    MIDDLE_X = 288 + 550,
    MIDDLE_Y = 60 + 350
};

extern viewer app;
extern settings asked;

/* Fresh settings, which may be changed before open_asked. */
void ask(void);
/* The path may be NULL. */
void open_asked(const char *path);
void open_file(const char *path);
/* A copy of the fish in the scratch folder, so that it can be saved beside. */
const char *put_fish(void);

/* Delivers the events, and waits for any rebuild that they start. */
void send_events(const window_event *events, size_t count);
#define SEND(...)                                                                                  \
    send_events((const window_event[]){__VA_ARGS__},                                               \
                COUNT_OF(((const window_event[]){__VA_ARGS__})))
void press(int key);
void click(int x, int y);
void drag_between(int from_x, int from_y, int to_x, int to_y, bool secondary);
/* From the middle of the picture. */
void drag(int right, int down, bool secondary);
/* One look at the files sees a change, and the next that it is over. */
void let_time_pass(void);

const char *screen(void);
#define assert_shows(part) assert_contains(screen(), part)

/* Where those words start on the screen: their last occurrence, which is the one in front. */
gui_point find(const char *label);
void click_on(const char *label);
void choose(const char *menu, const char *item);
/* Replaces the text of the field at that place, and presses Enter. */
void type_into(gui_point field, const char *text);

static inline double gap(vector a, vector b)
{
    return vector_length(vector_sub(a, b));
}

#endif
