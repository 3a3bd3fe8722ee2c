/* The keys and the mouse. */
#ifndef VIEW_UI_CONTROLS_H
#define VIEW_UI_CONTROLS_H

#include "view/viewer.h"

void controls_handle(viewer *app, const window_event *event);

/* Moves the fly camera for the time that its keys have been held. */
void controls_fly(viewer *app, double seconds);

/* The name of the preset view that the camera is in, or NULL. */
const char *controls_preset_name(const viewer *app);

typedef struct key_help {
    const char *keys, *meaning; /* both NULL at the end; a heading has no keys */
} key_help;

extern const key_help KEY_HELP[];

#endif
