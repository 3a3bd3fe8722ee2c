/* The keys, and the mouse in the picture. */
#ifndef VIEW_UI_CONTROLS_H
#define VIEW_UI_CONTROLS_H

#include "view/viewer.h"

void controls_handle(viewer *app, const window_event *event);
/* Does what a key does, for a menu or a button that stands for it. */
void controls_press(viewer *app, int key);

/* Moves the fly camera for the time that its keys have been held. */
void controls_fly(viewer *app, double seconds);

typedef struct view_preset {
    const char *name;
    double yaw, pitch;
} view_preset;

enum { PRESET_COUNT = 7 };
extern const view_preset PRESETS[PRESET_COUNT];

void controls_choose_preset(viewer *app, size_t index);
/* The preset view that the camera is in, or NULL. */
const view_preset *controls_preset(const viewer *app);

#endif
