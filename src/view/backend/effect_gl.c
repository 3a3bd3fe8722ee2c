/* HLSL effects need D3DX, so on OpenGL the runtime never opens, and nothing else here is called. */
#include "view/backend/effect.h"

/* NOLINTBEGIN(misc-unused-parameters) */
#pragma GCC diagnostic ignored "-Wunused-parameter"

effect_runtime *effect_runtime_open(device *gpu, const char **obstacle)
{
    *obstacle = "effects need Direct3D, and this viewer draws with OpenGL; run the Windows "
                "xmesh-view.exe with Microsoft's d3dx9_43.dll, which works under Wine too";
    return NULL;
}

void effect_runtime_close(effect_runtime *runtime)
{
    abort();
}

xm_matrix effect_runtime_projection(const effect_runtime *runtime)
{
    abort();
}

effect_program *effect_program_new(effect_runtime *runtime, effect_sources *sources,
                                   effect_interface *declared, xm_report *report)
{
    abort();
}

void effect_program_free(effect_program *program)
{
    abort();
}

bool effect_program_uses(const effect_program *program, const effect_variable *variable,
                         const void *technique)
{
    abort();
}

void effect_program_set_numbers(effect_program *program, const effect_variable *variable,
                                const float *numbers)
{
    abort();
}

void effect_program_set_texture(effect_program *program, const effect_variable *variable,
                                const device_texture *texture)
{
    abort();
}

device_texture *effect_texture_decode(effect_runtime *runtime, texture_shape shape,
                                      const void *bytes, size_t size)
{
    abort();
}

device_texture *effect_texture_new(effect_runtime *runtime, texture_shape shape, size_t side,
                                   const uint8_t *pixels)
{
    abort();
}

effect_layout *effect_layout_new(effect_runtime *runtime, const effect_element *elements,
                                 size_t count)
{
    abort();
}

void effect_layout_free(effect_layout *layout)
{
    abort();
}

void effect_program_draw(effect_program *program, const void *technique, const device_style *style,
                         const effect_transforms *transforms, const effect_geometry *geometry)
{
    abort();
}
/* NOLINTEND(misc-unused-parameters) */
