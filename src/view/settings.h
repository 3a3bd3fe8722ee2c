/* What the command line asks for. */
#ifndef VIEW_SETTINGS_H
#define VIEW_SETTINGS_H

#include "app/common_options.h"
#include "view/document.h"
#include "view/effects/settings.h"
#include "view/render/render.h"

typedef struct settings {
    const char *screenshot; /* NULL for a window */
    uint32_t size[2];
    bool has_camera;
    float camera[2]; /* yaw and pitch */
    look look;
    const char *sky;
    const char *animation;
    bool has_time;
    float time;
    fixes fixes;
    effect_settings effects;
    common_options common;
} settings;

#define SETTINGS_DEFAULT                                                                           \
    ((settings){.size = {1024, 768}, .look = {.background = 0x343c49, .ambient = 0.25f}})

#endif
