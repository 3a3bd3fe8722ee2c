/* What the Direct3D device offers to the other Direct3D files. */
#ifndef VIEW_BACKEND_DEVICE_D3D9_H
#define VIEW_BACKEND_DEVICE_D3D9_H

#include "view/backend/device.h"

struct IDirect3DDevice9 *device_direct3d(const device *gpu);

/* Releases a Direct3D object, if there is one. A device_buffer is such an object itself, and so is
 * a device_texture. */
void com_release(void *object);

/* Copies pixels between RGBA and Direct3D's BGRA, either way. */
void copy_swapped(uint8_t *to, size_t to_pitch, const uint8_t *from, size_t from_pitch,
                  size_t width, size_t height);

/* Sets the states and the material as device_draw does. */
void device_set_lit_style(device *gpu, const device_style *style);

/* It is called before each attempt to reset the device, and with `done` after one that worked. */
typedef void device_reset_hook(void *context, bool done);
/* There is one hook, and NULL removes it. */
void device_on_reset(device *gpu, device_reset_hook *hook, void *context);

#endif
