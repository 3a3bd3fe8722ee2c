/* A window and a device that need no display: the one delivers the events that a test gives it, and
 * the other keeps account of what it was asked to draw. */
#ifndef TESTS_FAKE_BACK_END_H
#define TESTS_FAKE_BACK_END_H

#include "view/backend/device.h"

enum { FAKE_DRAWS_KEPT = 32, FAKE_TEXTURE_LIMIT = 256 };

struct device_texture {
    size_t width, height, level_count;
    uint8_t last_pixel[4]; /* the first of the smallest level */
};

typedef struct fake_frame {
    device_style styles[FAKE_DRAWS_KEPT]; /* of the first lit draws */
    size_t draws, triangles, lines;
    device_view view; /* the last that had any ambient light */
} fake_frame;

typedef struct fake_state {
    window_shape shape;
    const window_event *events; /* for the next wait */
    size_t event_count;
    double waited; /* how long the last wait could have slept */
    char title[256], clipboard[1024];
    bool typing;

    bool has_dialog;
    const char *answer; /* of the file dialog, or NULL to cancel it */
    char patterns[256]; /* that it was last given */

    bool lost;
    size_t frames, live_objects;
    fake_frame frame; /* the last */
} fake_state;

/* Opening a window starts it afresh. */
extern fake_state fake;

#endif
