/* Drawing, by the rules of Direct3D 9's fixed-function pipeline: left-handed, clockwise fronts,
 * depth from 0 to 1, UV origin at the top left. device_d3d9.c passes that on, and device_gl.c
 * brings OpenGL into line with it. */
#ifndef VIEW_BACKEND_DEVICE_H
#define VIEW_BACKEND_DEVICE_H

#include "engines/limits.h"
#include "image/image.h"
#include "view/backend/window.h"

/* Every Direct3D 9 device can draw this many vertices and primitives at once. */
enum { DEVICE_DRAW_LIMIT = MAX_16_BIT_VERTICES };
enum { DEVICE_LIGHTS = 2, DEVICE_ANISOTROPY = 8, DEVICE_SAMPLES = 4 };

typedef uint32_t argb; /* 0xAARRGGBB */

typedef struct device device;
typedef struct device_buffer device_buffer;
typedef struct device_texture device_texture;

typedef struct lit_vertex {
    xm_vec3 position, normal;
    xm_vec2 uv;
} lit_vertex;

typedef struct plain_vertex {
    xm_vec3 position;
    argb color;
    xm_vec2 uv;
} plain_vertex;

typedef struct device_light {
    xm_vec3 towards; /* the direction to the light in view space, of unit length */
    xm_color color;
} device_light;

typedef struct device_view {
    xm_matrix view, projection;
    float ambient;
    device_light lights[DEVICE_LIGHTS];
} device_view;

typedef enum face_choice { FACES_FRONT, FACES_BACK, FACES_BOTH } face_choice;
typedef enum depth_use { DEPTH_WRITE, DEPTH_TEST, DEPTH_IGNORE } depth_use;

/* The last two multiply the colour by its alpha, and replace what is there or add to it. */
typedef enum blending { BLEND_NONE, BLEND_OVER, BLEND_FIRST_SHARE, BLEND_NEXT_SHARE } blending;

/* Zero is opaque, untextured front faces. */
typedef struct device_style {
    const device_texture *texture; /* multiplies the colour */
    float repeat;                  /* multiplies the UVs, unless 0 */
    bool clamp;                    /* the UVs, which otherwise wrap */
    face_choice faces;
    depth_use depth;
    blending blend;
    uint8_t least_alpha; /* pixels with less are not drawn */
    bool wire;
    bool recessed; /* pushed back a little, so that lines on the surface show */

    /* For device_draw alone. The ambient colour is the diffuse one, as games set it. */
    xm_color diffuse, specular, emissive;
    float power; /* up to 128; 0 for no highlight */
} device_style;

typedef struct device_geometry {
    device_buffer *vertices; /* of lit_vertex */
    device_buffer *colors;   /* of argb, and optional: they take the diffuse colour's place */
    device_buffer *indices;  /* of uint16_t */
    size_t vertex_count, triangle_count;
} device_geometry;

/* In pixels from the top left. */
typedef struct device_area {
    int x, y, width, height;
} device_area;

typedef enum buffer_kind { BUFFER_VERTICES, BUFFER_INDICES } buffer_kind;

/* Each has the value of its number of vertices. */
typedef enum primitive { PRIMITIVE_LINES = 2, PRIMITIVE_TRIANGLES = 3 } primitive;

/* The frames of an off-screen device are not shown, but read by device_capture. */
device *device_open(window *host, bool off_screen, xm_report *report);
/* Free every buffer and texture first. */
void device_close(device *gpu);

/* Buffers and textures outlive a lost device. Making one gives NULL when memory runs out, and
 * freeing NULL is allowed. */
device_buffer *device_buffer_new(device *gpu, buffer_kind kind, const void *bytes, size_t size);
void device_buffer_update(device_buffer *vertices, const void *bytes, size_t size);
void device_buffer_free(device_buffer *block);

/* The longest side of a texture. */
size_t device_texture_limit(const device *gpu);
/* Sides are powers of two, and each level is half the last. */
device_texture *device_texture_new(device *gpu, const image *levels, size_t level_count);
void device_texture_free(device_texture *texture);

/* Starts a cleared frame. False while the device is lost: try again later. */
bool device_begin(device *gpu, int width, int height, argb background);
void device_set_view(device *gpu, const device_view *view);
/* Until the frame ends, nothing is drawn outside this part of it. */
void device_set_clip(device *gpu, device_area area);
void device_draw(device *gpu, const device_style *style, const device_geometry *geometry);
/* Unlit, and from memory: at most DEVICE_DRAW_LIMIT primitives. */
void device_draw_plain(device *gpu, const device_style *style, primitive kind,
                       const plain_vertex *vertices, size_t vertex_count);

/* Each ends the frame, and is false if it was lost. The first shows it at the screen's next
 * refresh, and returns once it is drawn; the second copies it as RGBA, top row first, with any
 * alpha. */
bool device_present(device *gpu);
bool device_capture(device *gpu, uint8_t *pixels);

#endif
