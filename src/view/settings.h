/* What the command line asks for. */
#ifndef VIEW_SETTINGS_H
#define VIEW_SETTINGS_H

#include "app/animation_options.h"
#include "app/common_options.h"
#include "view/document/document.h"
#include "view/effects/settings.h"

typedef struct settings {
    const char *screenshot, *screenshot_folder; /* both NULL for a window */
    uint32_t size[2];
    float ui_scale; /* 0 for the desktop's */
    bool together, orthographic, has_camera;
    float camera[2]; /* yaw and pitch */
    look look;
    const char *sky;
    animation_options moment;
    recipe steps;
    heightmap_options heightmaps;
    bool has_height;
    float height[2], spacing[2];
    words heightmap_words; /* those, as they were given */
    effect_settings effects;
    common_options common;
    const char *program; /* xmesh, which does the saving */
} settings;

#define SETTINGS_DEFAULT                                                                           \
    ((settings){.size = {1024, 768},                                                               \
                .look = {.background = 0x343c49, .ambient = 0.25f},                                \
                .steps.cross_seams = true})

static inline document_source settings_source(const settings *asked, char *const *paths,
                                              size_t count, recipe_loading loading)
{
    const xm_terrain_options terrain = {.use_height = asked->has_height,
                                        .height_min = asked->height[0],
                                        .height_max = asked->height[1],
                                        .spacing_x = asked->spacing[0],
                                        .spacing_z = asked->spacing[1]};
    return (document_source){paths, count, &asked->heightmaps, loading, terrain};
}

/* The direction from which a document is first shown. */
static inline camera settings_first_view(const settings *asked, const document *item)
{
    camera view = asked->has_camera ? (camera){.yaw = asked->camera[0], .pitch = asked->camera[1]}
                                    : document_first_view(item);
    view.orthographic = asked->orthographic;
    return view;
}

#endif
