/* What the Direct3D device offers to effect_d3d9.c. */
#ifndef VIEW_BACKEND_DEVICE_D3D9_H
#define VIEW_BACKEND_DEVICE_D3D9_H

#include "view/backend/device.h"

struct IDirect3DDevice9 *device_direct3d(const device *gpu);

/* Sets the states and the material as device_draw does. */
void device_set_lit_style(device *gpu, const device_style *style);

/* It is called before each attempt to reset the device, and with `done` after one that worked. */
typedef void device_reset_hook(void *context, bool done);
/* There is one hook, and NULL removes it. */
void device_on_reset(device *gpu, device_reset_hook *hook, void *context);

#endif
