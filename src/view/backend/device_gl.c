/* The device through OpenGL's fixed-function pipeline, made to follow Direct3D's rules. */
#include "view/backend/device.h"

#define GL_GLEXT_PROTOTYPES
#include <SDL.h>
#include <SDL_opengl.h>
#include <stdlib.h>

#include "view/render/color.h"

struct device {
    SDL_Window *window;
    SDL_GLContext context;
    bool off_screen;
    GLuint target, color, depth; /* off screen; the context takes them with it */
    int width, height;
};

struct device_buffer {
    GLuint name;
};

struct device_texture {
    GLuint name;
};

static void set_lasting_state(void)
{
    glFrontFace(GL_CW);
    glDepthFunc(GL_LEQUAL);
    glPolygonOffset(1, 2);
    glEnable(GL_NORMALIZE);
    glLightModeli(GL_LIGHT_MODEL_LOCAL_VIEWER, GL_TRUE);
    glLightModeli(GL_LIGHT_MODEL_COLOR_CONTROL, GL_SEPARATE_SPECULAR_COLOR);
    glEnable(GL_COLOR_MATERIAL);
    glEnableClientState(GL_VERTEX_ARRAY);
    glEnableClientState(GL_TEXTURE_COORD_ARRAY);
    glDisable(GL_DITHER);
}

device *device_open(window *host, bool off_screen, xm_report *report)
{
    device *gpu = malloc(sizeof *gpu);
    if (!gpu) {
        report_no_memory(report);
        return NULL;
    }
    *gpu = (device){.window = window_handle(host), .off_screen = off_screen};
    gpu->context = SDL_GL_CreateContext(gpu->window);
    if (!gpu->context || !SDL_GL_ExtensionSupported("GL_ARB_framebuffer_object") ||
        !SDL_GL_ExtensionSupported("GL_ARB_vertex_array_bgra")) {
        report_send(report, XM_ERROR, NULL, NOWHERE, "there is no OpenGL device to draw with: %s",
                    gpu->context ? "the driver is older than OpenGL 3.2" : SDL_GetError());
        device_close(gpu);
        return NULL;
    }
    if (off_screen) {
        glGenFramebuffers(1, &gpu->target);
        glGenRenderbuffers(1, &gpu->color);
        glGenRenderbuffers(1, &gpu->depth);
        glBindFramebuffer(GL_FRAMEBUFFER, gpu->target);
    } else {
        SDL_GL_SetSwapInterval(1);
    }
    set_lasting_state();
    return gpu;
}

void device_close(device *gpu)
{
    if (gpu && gpu->context)
        SDL_GL_DeleteContext(gpu->context);
    free(gpu);
}

device_buffer *device_buffer_new(device *gpu, buffer_kind kind, const void *bytes, size_t size)
{
    (void)gpu;
    device_buffer *block = malloc(sizeof *block);
    if (!block)
        return NULL;
    const GLenum target = kind == BUFFER_INDICES ? GL_ELEMENT_ARRAY_BUFFER : GL_ARRAY_BUFFER;
    glGenBuffers(1, &block->name);
    glBindBuffer(target, block->name);
    glBufferData(target, (GLsizeiptr)size, bytes, GL_STATIC_DRAW);
    if (glGetError() != GL_OUT_OF_MEMORY)
        return block;
    device_buffer_free(block);
    return NULL;
}

void device_buffer_update(device_buffer *vertices, const void *bytes, size_t size)
{
    glBindBuffer(GL_ARRAY_BUFFER, vertices->name);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)size, bytes, GL_DYNAMIC_DRAW);
}

void device_buffer_free(device_buffer *block)
{
    if (block)
        glDeleteBuffers(1, &block->name);
    free(block);
}

size_t device_texture_limit(const device *gpu)
{
    (void)gpu;
    GLint limit;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &limit);
    return (size_t)limit;
}

/* The top row goes in first and so lands at v = 0, where Direct3D has it. */
device_texture *device_texture_new(device *gpu, const image *levels, size_t level_count)
{
    device_texture *texture = malloc(sizeof *texture);
    if (!texture)
        return NULL;
    glGenTextures(1, &texture->name);
    glBindTexture(GL_TEXTURE_2D, texture->name);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, (GLint)level_count - 1);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    if (!gpu->off_screen && level_count > 1 &&
        SDL_GL_ExtensionSupported("GL_EXT_texture_filter_anisotropic"))
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_ANISOTROPY_EXT, DEVICE_ANISOTROPY);
    for (size_t i = 0; i < level_count; i++)
        glTexImage2D(GL_TEXTURE_2D, (GLint)i, GL_RGBA8, (GLsizei)levels[i].width,
                     (GLsizei)levels[i].height, 0, GL_RGBA, GL_UNSIGNED_BYTE, levels[i].pixels);
    if (glGetError() != GL_OUT_OF_MEMORY)
        return texture;
    device_texture_free(texture);
    return NULL;
}

void device_texture_free(device_texture *texture)
{
    if (texture)
        glDeleteTextures(1, &texture->name);
    free(texture);
}

static void attach(GLuint storage, GLenum format, GLenum role, int width, int height)
{
    glBindRenderbuffer(GL_RENDERBUFFER, storage);
    glRenderbufferStorage(GL_RENDERBUFFER, format, width, height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, role, GL_RENDERBUFFER, storage);
}

bool device_begin(device *gpu, int width, int height, argb background)
{
    if (gpu->off_screen && (width != gpu->width || height != gpu->height)) {
        attach(gpu->color, GL_RGBA8, GL_COLOR_ATTACHMENT0, width, height);
        attach(gpu->depth, GL_DEPTH_COMPONENT24, GL_DEPTH_ATTACHMENT, width, height);
        if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE)
            return false;
    }
    gpu->width = width;
    gpu->height = height;
    const xm_color clear = color_unpack(background);
    glViewport(0, 0, width, height);
    glDisable(GL_SCISSOR_TEST);
    glClearColor(clear.r, clear.g, clear.b, 1);
    glDepthMask(GL_TRUE);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    /* Where a compositor honours the window's alpha, blending must not make holes in it. */
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_FALSE);
    return true;
}

void device_set_view(device *gpu, const device_view *view)
{
    (void)gpu;
    /* Direct3D's matrices are OpenGL's in memory, but for depth, which here runs from -1. */
    xm_matrix projection = view->projection;
    for (size_t row = 0; row < 16; row += 4)
        projection.m[row + 2] = 2 * projection.m[row + 2] - projection.m[row + 3];
    glMatrixMode(GL_PROJECTION);
    glLoadMatrixf(projection.m);

    glMatrixMode(GL_MODELVIEW);
    glLoadIdentity();
    for (GLenum i = 0; i < DEVICE_LIGHTS; i++) {
        const xm_vec3 way = view->lights[i].towards;
        const xm_color color = view->lights[i].color;
        glEnable(GL_LIGHT0 + i);
        glLightfv(GL_LIGHT0 + i, GL_POSITION, (GLfloat[]){way.x, way.y, way.z, 0});
        glLightfv(GL_LIGHT0 + i, GL_DIFFUSE, (GLfloat[]){color.r, color.g, color.b, 1});
        glLightfv(GL_LIGHT0 + i, GL_SPECULAR, (GLfloat[]){color.r, color.g, color.b, 1});
    }
    glLightModelfv(GL_LIGHT_MODEL_AMBIENT,
                   (GLfloat[]){view->ambient, view->ambient, view->ambient, 1});
    glLoadMatrixf(view->view.m);
}

void device_set_clip(device *gpu, device_area area)
{
    glEnable(GL_SCISSOR_TEST);
    glScissor(area.x, gpu->height - area.y - area.height, area.width, area.height);
}

static void turn(GLenum feature, bool on)
{
    (on ? glEnable : glDisable)(feature);
}

static void set_style(const device_style *style)
{
    turn(GL_TEXTURE_2D, style->texture);
    if (style->texture) {
        const GLint edge = style->clamp ? GL_CLAMP_TO_EDGE : GL_REPEAT;
        glBindTexture(GL_TEXTURE_2D, style->texture->name);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, edge);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, edge);
        glMatrixMode(GL_TEXTURE);
        glLoadIdentity();
        if (style->repeat != 0)
            glScalef(style->repeat, style->repeat, 1);
    }
    turn(GL_CULL_FACE, style->faces != FACES_BOTH);
    glCullFace(style->faces == FACES_BACK ? GL_FRONT : GL_BACK);
    turn(GL_DEPTH_TEST, style->depth != DEPTH_IGNORE);
    glDepthMask(style->depth == DEPTH_WRITE);
    turn(GL_BLEND, style->blend != BLEND_NONE);
    if (style->blend == BLEND_FIRST_SHARE)
        glBlendFunc(GL_SRC_ALPHA, GL_ZERO);
    else if (style->blend == BLEND_NEXT_SHARE)
        glBlendFunc(GL_SRC_ALPHA, GL_ONE);
    else
        glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    turn(GL_ALPHA_TEST, style->least_alpha > 0);
    glAlphaFunc(GL_GEQUAL, (float)style->least_alpha / 255);
    glPolygonMode(GL_FRONT_AND_BACK, style->wire ? GL_LINE : GL_FILL);
    turn(GL_POLYGON_OFFSET_FILL, style->recessed);
}

static void set_material_color(GLenum role, xm_color color)
{
    glMaterialfv(GL_FRONT_AND_BACK, role, (GLfloat[]){color.r, color.g, color.b, 1});
}

/* OpenGL takes an offset into the bound buffer in the guise of a pointer. */
static const void *in_buffer(size_t offset)
{
    return (const void *)offset; /* NOLINT(performance-no-int-to-ptr) */
}

void device_draw(device *gpu, const device_style *style, const device_geometry *geometry)
{
    (void)gpu;
    set_style(style);
    glEnable(GL_LIGHTING);
    set_material_color(GL_SPECULAR, style->power > 0 ? style->specular : (xm_color){0});
    set_material_color(GL_EMISSION, style->emissive);
    glMaterialf(GL_FRONT_AND_BACK, GL_SHININESS, style->power);
    if (geometry->colors) {
        glBindBuffer(GL_ARRAY_BUFFER, geometry->colors->name);
        glEnableClientState(GL_COLOR_ARRAY);
        glColorPointer(GL_BGRA, GL_UNSIGNED_BYTE, 0, NULL);
    } else {
        glDisableClientState(GL_COLOR_ARRAY);
        glColor4f(style->diffuse.r, style->diffuse.g, style->diffuse.b, style->diffuse.a);
    }
    glBindBuffer(GL_ARRAY_BUFFER, geometry->vertices->name);
    glEnableClientState(GL_NORMAL_ARRAY);
    glVertexPointer(3, GL_FLOAT, sizeof(lit_vertex), in_buffer(offsetof(lit_vertex, position)));
    glNormalPointer(GL_FLOAT, sizeof(lit_vertex), in_buffer(offsetof(lit_vertex, normal)));
    glTexCoordPointer(2, GL_FLOAT, sizeof(lit_vertex), in_buffer(offsetof(lit_vertex, uv)));
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, geometry->indices->name);
    glDrawElements(GL_TRIANGLES, (GLsizei)(3 * geometry->triangle_count), GL_UNSIGNED_SHORT, NULL);
}

void device_draw_plain(device *gpu, const device_style *style, primitive kind,
                       const plain_vertex *vertices, size_t vertex_count)
{
    (void)gpu;
    set_style(style);
    glDisable(GL_LIGHTING);
    glBindBuffer(GL_ARRAY_BUFFER, 0);
    glDisableClientState(GL_NORMAL_ARRAY);
    glEnableClientState(GL_COLOR_ARRAY);
    glVertexPointer(3, GL_FLOAT, sizeof *vertices, &vertices->position);
    glColorPointer(GL_BGRA, GL_UNSIGNED_BYTE, sizeof *vertices, &vertices->color);
    glTexCoordPointer(2, GL_FLOAT, sizeof *vertices, &vertices->uv);
    glDrawArrays(kind == PRIMITIVE_LINES ? GL_LINES : GL_TRIANGLES, 0, (GLsizei)vertex_count);
}

bool device_present(device *gpu)
{
    glDisable(GL_SCISSOR_TEST);
    SDL_GL_SwapWindow(gpu->window);
    glFinish();
    return true;
}

/* OpenGL's first row is the bottom one. */
bool device_capture(device *gpu, uint8_t *pixels)
{
    glReadPixels(0, 0, gpu->width, gpu->height, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    const size_t row_size = 4 * (size_t)gpu->width;
    uint8_t *top = pixels, *bottom = pixels + row_size * (size_t)(gpu->height - 1);
    for (; top < bottom; top += row_size, bottom -= row_size) {
        for (size_t i = 0; i < row_size; i++) {
            const uint8_t byte = top[i];
            top[i] = bottom[i];
            bottom[i] = byte;
        }
    }
    return glGetError() == GL_NO_ERROR;
}
