/* A skybox from a folder of six pictures. */
#ifndef VIEW_RENDER_SKY_H
#define VIEW_RENDER_SKY_H

#include "view/backend/device.h"
#include "view/render/camera.h"

enum { SKY_FACES = 6 };

/* Zero is no sky. */
typedef struct sky {
    device_texture *faces[SKY_FACES]; /* a Direct3D cube map's: +X, -X, +Y, -Y, +Z, -Z */
    unsigned quarters[SKY_FACES];     /* by which each picture is turned */
} sky;

/* Free the sky whether or not this succeeds. */
bool sky_load(sky *cube, device *gpu, const char *folder, xm_report *report);
void sky_free(sky *cube);

/* Draw it before everything else. It changes the device's view. */
void sky_draw(const sky *cube, device *gpu, const camera *view, const lens *part);

#endif
