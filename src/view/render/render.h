/* Drawing a model in one of the modes. */
#ifndef VIEW_RENDER_RENDER_H
#define VIEW_RENDER_RENDER_H

#include "view/effects/effects.h"
#include "view/render/sky.h"

typedef enum view_mode {
    MODE_SHADED,
    MODE_WIRE,
    MODE_EDGES,
    MODE_NORMALS,
    MODE_BACKFACES,
    MODE_UV,
    MODE_COUNT
} view_mode;

typedef struct look {
    view_mode mode;
    argb background;
    float ambient;
    bool transparent; /* a picture that is saved has no background */
    bool ground, skeleton, untextured, without_effects;
    double seconds;               /* the time that effects see */
    float light_yaw, light_pitch; /* in degrees: how far the lights are turned about the model */
} look;

/* A window, its device, and what every model is drawn with. Zero is a closed one. */
typedef struct renderer {
    window *host;
    device *gpu;
    device_texture *missing, *uv_grid;
    sky sky;
    effect_library *effects;
    LIST(struct see_through) blended; /* kept from frame to frame for its memory */
} renderer;

/* `sky_folder` may be NULL. Close the renderer whether or not this succeeds. */
bool renderer_open(renderer *painter, const window_options *options, const char *sky_folder,
                   const effect_settings *effects, xm_report *report);
void renderer_close(renderer *painter);

/* What is wrapped around a material in that look, or NULL. */
const device_texture *renderer_texture(renderer *painter, const model *shape, uint32_t material,
                                       const look *style);

/* Draws into a frame that has begun, through a camera in world space, and leaves the device's view
 * set for model space. The model may be empty. */
void renderer_draw(renderer *painter, const model *shape, const look *style, const camera *view,
                   const lens *part);

size_t renderer_triangles_in_sight(const model *shape, const camera *view, const lens *part);

#endif
