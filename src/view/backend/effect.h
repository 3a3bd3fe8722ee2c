/* Running effects on the device. effect_d3d9.c does that through D3DX, and effect_gl.c says that
 * OpenGL cannot. What a parameter is set to is decided in view/effects/. */
#ifndef VIEW_BACKEND_EFFECT_H
#define VIEW_BACKEND_EFFECT_H

#include "view/backend/device.h"
#include "view/effects/sources.h"
#include "view/effects/variables.h"

typedef struct effect_runtime effect_runtime;
typedef struct effect_program effect_program;
typedef struct effect_layout effect_layout;

/* On NULL, `obstacle` says why effects cannot be drawn here and what to do about it. */
effect_runtime *effect_runtime_open(device *gpu, const char **obstacle);
/* Free every program and layout first. */
void effect_runtime_close(effect_runtime *runtime);

/* The projection of device_set_view, as the device applies it. */
xm_matrix effect_runtime_projection(const effect_runtime *runtime);

/* Compiles the first of the sources, or loads it if it is compiled, and fills in what it declares.
 * NULL after an error. Free the interface either way. Programs outlive a
 * lost device. */
effect_program *effect_program_new(effect_runtime *runtime, effect_sources *sources,
                                   effect_interface *declared, xm_report *report);
void effect_program_free(effect_program *program);

/* A technique is one of the handles in the interface. */
bool effect_program_uses(const effect_program *program, const effect_variable *variable,
                         const void *technique);

/* It takes all of the variable's numbers. */
void effect_program_set_numbers(effect_program *program, const effect_variable *variable,
                                const float *numbers);
void effect_program_set_texture(effect_program *program, const effect_variable *variable,
                                const device_texture *texture);

/* Each of these gives NULL on failure, or what device_texture_free releases. The first reads a file
 * in the format and with the mipmaps that it has. The second takes RGBA: the six faces of a cube in
 * Direct3D's order, or as many slices of a volume as it is wide. */
device_texture *effect_texture_decode(effect_runtime *runtime, texture_shape shape,
                                      const void *bytes, size_t size);
device_texture *effect_texture_new(effect_runtime *runtime, texture_shape shape, size_t side,
                                   const uint8_t *pixels);

enum { EFFECT_MOST_ELEMENTS = 16 };

/* One attribute of a vertex. */
typedef struct effect_element {
    size_t offset;
    xm_stream_type type;
    xm_usage usage;
    uint32_t usage_index;
} effect_element;

/* NULL if the device refuses it. */
effect_layout *effect_layout_new(effect_runtime *runtime, const effect_element *elements,
                                 size_t count);
void effect_layout_free(effect_layout *layout);

typedef struct effect_geometry {
    const effect_layout *layout;
    device_buffer *vertices, *indices;
    size_t vertex_size, vertex_count, triangle_count;
    bool has_colors; /* without them, the vertices' white does not stand for the material */
} effect_geometry;

/* What a pass that has no vertex shader is drawn with, unless it sets its own. */
typedef struct effect_transforms {
    xm_matrix world_view, projection;
} effect_transforms;

/* Draws every pass of the technique, each starting from the style. */
void effect_program_draw(effect_program *program, const void *technique, const device_style *style,
                         const effect_transforms *transforms, const effect_geometry *geometry);

#endif
