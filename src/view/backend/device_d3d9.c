/* The device through Direct3D 9. Buffers and textures are in the managed pool, so a reset costs
 * only the back buffer and the render states. */
#include "view/backend/device_d3d9.h"

#include <d3d9.h>
#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "base/system.h"
#include "view/render/color.h"

struct device {
    IDirect3D9 *api;
    IDirect3DDevice9 *d3d;
    IDirect3DVertexDeclaration9 *layouts[2]; /* without colours, and with */
    D3DPRESENT_PARAMETERS shape;
    D3DCAPS9 caps;
    bool off_screen, needs_reset;
    device_reset_hook *on_reset;
    void *reset_context;
};

void com_release(void *object)
{
    if (object)
        ((IUnknown *)object)->lpVtbl->Release(object);
}

static void set(const device *gpu, D3DRENDERSTATETYPE state, DWORD value)
{
    IDirect3DDevice9_SetRenderState(gpu->d3d, state, value);
}

static DWORD bits_of(float value)
{
    DWORD bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

static bool can_multisample(const device *gpu, D3DFORMAT format)
{
    return SUCCEEDED(
        IDirect3D9_CheckDeviceMultiSampleType(gpu->api, D3DADAPTER_DEFAULT, D3DDEVTYPE_HAL, format,
                                              TRUE, (D3DMULTISAMPLE_TYPE)DEVICE_SAMPLES, NULL));
}

static bool create(device *gpu, HWND handle)
{
    gpu->api = Direct3DCreate9(D3D_SDK_VERSION);
    if (!gpu->api ||
        FAILED(IDirect3D9_GetDeviceCaps(gpu->api, D3DADAPTER_DEFAULT, D3DDEVTYPE_HAL, &gpu->caps)))
        return false;
    gpu->shape = (D3DPRESENT_PARAMETERS){.BackBufferFormat = D3DFMT_X8R8G8B8,
                                         .SwapEffect = D3DSWAPEFFECT_DISCARD,
                                         .Windowed = TRUE,
                                         .EnableAutoDepthStencil = TRUE,
                                         .AutoDepthStencilFormat = D3DFMT_D24S8,
                                         .PresentationInterval = D3DPRESENT_INTERVAL_ONE};
    if (!gpu->off_screen && can_multisample(gpu, D3DFMT_X8R8G8B8) &&
        can_multisample(gpu, D3DFMT_D24S8))
        gpu->shape.MultiSampleType = (D3DMULTISAMPLE_TYPE)DEVICE_SAMPLES;
    const DWORD processing = gpu->caps.DevCaps & D3DDEVCAPS_HWTRANSFORMANDLIGHT
                                 ? D3DCREATE_HARDWARE_VERTEXPROCESSING
                                 : D3DCREATE_SOFTWARE_VERTEXPROCESSING;
    return SUCCEEDED(IDirect3D9_CreateDevice(gpu->api, D3DADAPTER_DEFAULT, D3DDEVTYPE_HAL, handle,
                                             processing | D3DCREATE_FPU_PRESERVE, &gpu->shape,
                                             &gpu->d3d));
}

static bool declare_layouts(device *gpu)
{
    D3DVERTEXELEMENT9 elements[] = {
        {0, offsetof(lit_vertex, position), D3DDECLTYPE_FLOAT3, 0, D3DDECLUSAGE_POSITION, 0},
        {0, offsetof(lit_vertex, normal), D3DDECLTYPE_FLOAT3, 0, D3DDECLUSAGE_NORMAL, 0},
        {0, offsetof(lit_vertex, uv), D3DDECLTYPE_FLOAT2, 0, D3DDECLUSAGE_TEXCOORD, 0},
        {1, 0, D3DDECLTYPE_D3DCOLOR, 0, D3DDECLUSAGE_COLOR, 0},
        D3DDECL_END()};
    if (FAILED(IDirect3DDevice9_CreateVertexDeclaration(gpu->d3d, elements, &gpu->layouts[1])))
        return false;
    elements[3] = elements[4];
    return SUCCEEDED(IDirect3DDevice9_CreateVertexDeclaration(gpu->d3d, elements, gpu->layouts));
}

device *device_open(window *host, bool off_screen, xm_report *report)
{
    device *gpu = calloc(1, sizeof *gpu);
    if (!gpu) {
        report_no_memory(report);
        return NULL;
    }
    gpu->off_screen = off_screen;
    if (create(gpu, window_handle(host)) && declare_layouts(gpu))
        return gpu;
    report_send(report, XM_ERROR, NULL, NOWHERE,
                "there is no Direct3D 9 device to draw with; it needs a desktop session and a "
                "graphics driver");
    device_close(gpu);
    return NULL;
}

void device_close(device *gpu)
{
    if (!gpu)
        return;
    com_release(gpu->layouts[0]);
    com_release(gpu->layouts[1]);
    com_release(gpu->d3d);
    com_release(gpu->api);
    free(gpu);
}

static bool fill_vertices(IDirect3DVertexBuffer9 *vertices, const void *bytes, size_t size)
{
    void *memory;
    if (FAILED(IDirect3DVertexBuffer9_Lock(vertices, 0, 0, &memory, 0)))
        return false;
    memcpy(memory, bytes, size);
    return SUCCEEDED(IDirect3DVertexBuffer9_Unlock(vertices));
}

static bool fill_indices(IDirect3DIndexBuffer9 *indices, const void *bytes, size_t size)
{
    void *memory;
    if (FAILED(IDirect3DIndexBuffer9_Lock(indices, 0, 0, &memory, 0)))
        return false;
    memcpy(memory, bytes, size);
    return SUCCEEDED(IDirect3DIndexBuffer9_Unlock(indices));
}

device_buffer *device_buffer_new(device *gpu, buffer_kind kind, const void *bytes, size_t size)
{
    IDirect3DVertexBuffer9 *vertices = NULL;
    IDirect3DIndexBuffer9 *indices = NULL;
    if (kind == BUFFER_VERTICES)
        IDirect3DDevice9_CreateVertexBuffer(gpu->d3d, (UINT)size, D3DUSAGE_WRITEONLY, 0,
                                            D3DPOOL_MANAGED, &vertices, NULL);
    else
        IDirect3DDevice9_CreateIndexBuffer(gpu->d3d, (UINT)size, D3DUSAGE_WRITEONLY, D3DFMT_INDEX16,
                                           D3DPOOL_MANAGED, &indices, NULL);
    if (vertices && fill_vertices(vertices, bytes, size))
        return (device_buffer *)vertices;
    if (indices && fill_indices(indices, bytes, size))
        return (device_buffer *)indices;
    com_release(vertices);
    com_release(indices);
    return NULL;
}

void device_buffer_update(device_buffer *vertices, const void *bytes, size_t size)
{
    fill_vertices((IDirect3DVertexBuffer9 *)vertices, bytes, size);
}

void device_buffer_free(device_buffer *block)
{
    com_release(block);
}

size_t device_texture_limit(const device *gpu)
{
    return MIN_OF(gpu->caps.MaxTextureWidth, gpu->caps.MaxTextureHeight);
}

void copy_swapped(uint8_t *to, size_t to_pitch, const uint8_t *from, size_t from_pitch,
                  size_t width, size_t height)
{
    for (size_t y = 0; y < height; y++, to += to_pitch, from += from_pitch)
        for (size_t x = 0; x < 4 * width; x += 4)
            memcpy(to + x, (uint8_t[]){from[x + 2], from[x + 1], from[x], from[x + 3]}, 4);
}

device_texture *device_texture_new(device *gpu, const image *levels, size_t level_count)
{
    IDirect3DTexture9 *texture;
    if (FAILED(IDirect3DDevice9_CreateTexture(gpu->d3d, (UINT)levels->width, (UINT)levels->height,
                                              (UINT)level_count, 0, D3DFMT_A8R8G8B8,
                                              D3DPOOL_MANAGED, &texture, NULL)))
        return NULL;
    for (UINT i = 0; i < level_count; i++) {
        D3DLOCKED_RECT locked;
        if (FAILED(IDirect3DTexture9_LockRect(texture, i, &locked, NULL, 0))) {
            com_release(texture);
            return NULL;
        }
        copy_swapped(locked.pBits, (size_t)locked.Pitch, levels[i].pixels, 4 * levels[i].width,
                     levels[i].width, levels[i].height);
        IDirect3DTexture9_UnlockRect(texture, i);
    }
    return (device_texture *)texture;
}

void device_texture_free(device_texture *texture)
{
    com_release(texture);
}

static void set_lasting_state(const device *gpu)
{
    IDirect3DDevice9_SetSamplerState(gpu->d3d, 0, D3DSAMP_MAGFILTER, D3DTEXF_LINEAR);
    IDirect3DDevice9_SetSamplerState(gpu->d3d, 0, D3DSAMP_MIPFILTER, D3DTEXF_LINEAR);
    IDirect3DDevice9_SetSamplerState(gpu->d3d, 0, D3DSAMP_MAXANISOTROPY,
                                     MIN_OF((DWORD)DEVICE_ANISOTROPY, gpu->caps.MaxAnisotropy));
    IDirect3DDevice9_SetTextureStageState(gpu->d3d, 0, D3DTSS_TEXTURETRANSFORMFLAGS,
                                          D3DTTFF_COUNT2);
    set(gpu, D3DRS_SCISSORTESTENABLE, FALSE);
    set(gpu, D3DRS_NORMALIZENORMALS, TRUE);
    set(gpu, D3DRS_SRCBLEND, D3DBLEND_SRCALPHA);
    set(gpu, D3DRS_ALPHAFUNC, D3DCMP_GREATEREQUAL);
    /* These fall back on the material where a vertex has no colour. */
    set(gpu, D3DRS_DIFFUSEMATERIALSOURCE, D3DMCS_COLOR1);
    set(gpu, D3DRS_AMBIENTMATERIALSOURCE, D3DMCS_COLOR1);
    set(gpu, D3DRS_SPECULARMATERIALSOURCE, D3DMCS_MATERIAL);
}

struct IDirect3DDevice9 *device_direct3d(const device *gpu)
{
    return gpu->d3d;
}

void device_on_reset(device *gpu, device_reset_hook *hook, void *context)
{
    gpu->on_reset = hook;
    gpu->reset_context = context;
}

static bool reset(const device *gpu)
{
    if (gpu->on_reset)
        gpu->on_reset(gpu->reset_context, false);
    D3DPRESENT_PARAMETERS shape = gpu->shape; /* Reset overwrites it */
    if (FAILED(IDirect3DDevice9_Reset(gpu->d3d, &shape)))
        return false;
    if (gpu->on_reset)
        gpu->on_reset(gpu->reset_context, true);
    return true;
}

bool device_begin(device *gpu, int width, int height, argb background)
{
    const HRESULT health = IDirect3DDevice9_TestCooperativeLevel(gpu->d3d);
    if (health == D3DERR_DEVICELOST)
        return false;
    if (health == D3DERR_DEVICENOTRESET || gpu->needs_reset ||
        gpu->shape.BackBufferWidth != (UINT)width || gpu->shape.BackBufferHeight != (UINT)height) {
        gpu->shape.BackBufferWidth = (UINT)width;
        gpu->shape.BackBufferHeight = (UINT)height;
        gpu->needs_reset = !reset(gpu);
        if (gpu->needs_reset)
            return false;
    }
    set_lasting_state(gpu);
    IDirect3DDevice9_Clear(gpu->d3d, 0, NULL, D3DCLEAR_TARGET | D3DCLEAR_ZBUFFER | D3DCLEAR_STENCIL,
                           background, 1, 0);
    return SUCCEEDED(IDirect3DDevice9_BeginScene(gpu->d3d));
}

static void set_matrix(const device *gpu, D3DTRANSFORMSTATETYPE role, const xm_matrix *matrix)
{
    D3DMATRIX copy;
    memcpy(&copy, matrix, sizeof copy);
    IDirect3DDevice9_SetTransform(gpu->d3d, role, &copy);
}

static D3DCOLORVALUE color_value(xm_color color)
{
    return (D3DCOLORVALUE){color.r, color.g, color.b, color.a};
}

void device_set_view(device *gpu, const device_view *view)
{
    /* Direct3D 9 samples a pixel at its top left corner: move the picture to hit the centre. */
    xm_matrix projection = view->projection;
    for (size_t row = 0; row < 16; row += 4) {
        projection.m[row] -= projection.m[row + 3] / (float)gpu->shape.BackBufferWidth;
        projection.m[row + 1] += projection.m[row + 3] / (float)gpu->shape.BackBufferHeight;
    }
    set_matrix(gpu, D3DTS_PROJECTION, &projection);
    /* Lights are in world space, so the view goes in the world matrix and the two spaces agree. */
    set_matrix(gpu, D3DTS_WORLD, &view->view);
    for (DWORD i = 0; i < DEVICE_LIGHTS; i++) {
        const xm_vec3 way = view->lights[i].towards;
        const D3DLIGHT9 light = {.Type = D3DLIGHT_DIRECTIONAL,
                                 .Diffuse = color_value(view->lights[i].color),
                                 .Specular = color_value(view->lights[i].color),
                                 .Direction = {-way.x, -way.y, -way.z}};
        IDirect3DDevice9_SetLight(gpu->d3d, i, &light);
        IDirect3DDevice9_LightEnable(gpu->d3d, i, TRUE);
    }
    set(gpu, D3DRS_AMBIENT, color_pack((xm_color){view->ambient, view->ambient, view->ambient, 1}));
}

void device_set_clip(device *gpu, device_area area)
{
    const RECT sides = {area.x, area.y, area.x + area.width, area.y + area.height};
    set(gpu, D3DRS_SCISSORTESTENABLE, TRUE);
    IDirect3DDevice9_SetScissorRect(gpu->d3d, &sides);
}

/* Anisotropy would blur the font, which has no mipmaps, and make screenshots vary by driver. */
static DWORD shrinking_filter(const device *gpu, IDirect3DBaseTexture9 *texture)
{
    const bool anisotropic = texture && IDirect3DBaseTexture9_GetLevelCount(texture) > 1 &&
                             !gpu->off_screen &&
                             gpu->caps.TextureFilterCaps & D3DPTFILTERCAPS_MINFANISOTROPIC;
    return anisotropic ? D3DTEXF_ANISOTROPIC : D3DTEXF_LINEAR;
}

static void set_style(const device *gpu, const device_style *style)
{
    static const DWORD culling[] = {
        [FACES_FRONT] = D3DCULL_CCW, [FACES_BACK] = D3DCULL_CW, [FACES_BOTH] = D3DCULL_NONE};
    static const DWORD kept[] = {[BLEND_NONE] = D3DBLEND_ZERO,
                                 [BLEND_OVER] = D3DBLEND_INVSRCALPHA,
                                 [BLEND_FIRST_SHARE] = D3DBLEND_ZERO,
                                 [BLEND_NEXT_SHARE] = D3DBLEND_ONE};
    const DWORD combine = style->texture ? D3DTOP_MODULATE : D3DTOP_SELECTARG2;
    const DWORD edge = style->clamp ? D3DTADDRESS_CLAMP : D3DTADDRESS_WRAP;
    const float repeat = style->repeat != 0 ? style->repeat : 1;
    IDirect3DBaseTexture9 *texture = (IDirect3DBaseTexture9 *)style->texture;
    IDirect3DDevice9_SetTexture(gpu->d3d, 0, texture);
    IDirect3DDevice9_SetSamplerState(gpu->d3d, 0, D3DSAMP_MINFILTER,
                                     shrinking_filter(gpu, texture));
    IDirect3DDevice9_SetTextureStageState(gpu->d3d, 0, D3DTSS_COLOROP, combine);
    IDirect3DDevice9_SetTextureStageState(gpu->d3d, 0, D3DTSS_ALPHAOP, combine);
    IDirect3DDevice9_SetSamplerState(gpu->d3d, 0, D3DSAMP_ADDRESSU, edge);
    IDirect3DDevice9_SetSamplerState(gpu->d3d, 0, D3DSAMP_ADDRESSV, edge);
    set_matrix(gpu, D3DTS_TEXTURE0, &(xm_matrix){{[0] = repeat, [5] = repeat, [10] = 1, [15] = 1}});
    set(gpu, D3DRS_CULLMODE, culling[style->faces]);
    set(gpu, D3DRS_ZENABLE, style->depth != DEPTH_IGNORE);
    set(gpu, D3DRS_ZWRITEENABLE, style->depth == DEPTH_WRITE);
    set(gpu, D3DRS_ALPHABLENDENABLE, style->blend != BLEND_NONE);
    set(gpu, D3DRS_DESTBLEND, kept[style->blend]);
    set(gpu, D3DRS_ALPHATESTENABLE, style->least_alpha > 0);
    set(gpu, D3DRS_ALPHAREF, style->least_alpha);
    set(gpu, D3DRS_FILLMODE, style->wire ? D3DFILL_WIREFRAME : D3DFILL_SOLID);
    set(gpu, D3DRS_SLOPESCALEDEPTHBIAS, bits_of(style->recessed ? 1 : 0));
    set(gpu, D3DRS_DEPTHBIAS, bits_of(style->recessed ? 0x1p-23f : 0));
}

void device_set_lit_style(device *gpu, const device_style *style)
{
    const D3DMATERIAL9 material = {.Diffuse = color_value(style->diffuse),
                                   .Ambient = color_value(style->diffuse),
                                   .Specular = color_value(style->specular),
                                   .Emissive = color_value(style->emissive),
                                   .Power = style->power};
    set_style(gpu, style);
    set(gpu, D3DRS_LIGHTING, TRUE);
    set(gpu, D3DRS_SPECULARENABLE, style->power > 0);
    IDirect3DDevice9_SetMaterial(gpu->d3d, &material);
}

void device_draw(device *gpu, const device_style *style, const device_geometry *geometry)
{
    device_set_lit_style(gpu, style);
    IDirect3DDevice9_SetVertexDeclaration(gpu->d3d, gpu->layouts[geometry->colors != NULL]);
    IDirect3DDevice9_SetStreamSource(gpu->d3d, 0, (IDirect3DVertexBuffer9 *)geometry->vertices, 0,
                                     sizeof(lit_vertex));
    IDirect3DDevice9_SetStreamSource(gpu->d3d, 1, (IDirect3DVertexBuffer9 *)geometry->colors, 0,
                                     sizeof(argb));
    IDirect3DDevice9_SetIndices(gpu->d3d, (IDirect3DIndexBuffer9 *)geometry->indices);
    IDirect3DDevice9_DrawIndexedPrimitive(gpu->d3d, D3DPT_TRIANGLELIST, 0, 0,
                                          (UINT)geometry->vertex_count, 0,
                                          (UINT)geometry->triangle_count);
}

void device_draw_plain(device *gpu, const device_style *style, primitive kind,
                       const plain_vertex *vertices, size_t vertex_count)
{
    set_style(gpu, style);
    set(gpu, D3DRS_LIGHTING, FALSE);
    set(gpu, D3DRS_SPECULARENABLE, FALSE);
    IDirect3DDevice9_SetFVF(gpu->d3d, D3DFVF_XYZ | D3DFVF_DIFFUSE | D3DFVF_TEX1);
    IDirect3DDevice9_DrawPrimitiveUP(gpu->d3d,
                                     kind == PRIMITIVE_LINES ? D3DPT_LINELIST : D3DPT_TRIANGLELIST,
                                     (UINT)(vertex_count / kind), vertices, sizeof *vertices);
}

/* An event is signalled when all that came before it has been drawn. */
static void await_drawing(const device *gpu)
{
    IDirect3DQuery9 *event;
    if (FAILED(IDirect3DDevice9_CreateQuery(gpu->d3d, D3DQUERYTYPE_EVENT, &event)))
        return;
    IDirect3DQuery9_Issue(event, D3DISSUE_END);
    /* Most frames are done sooner than the shortest sleep is over. */
    const double drowsy = system_seconds() + 0.005;
    while (IDirect3DQuery9_GetData(event, NULL, 0, D3DGETDATA_FLUSH) == S_FALSE)
        Sleep(system_seconds() < drowsy ? 0 : 1);
    com_release(event);
}

bool device_present(device *gpu)
{
    IDirect3DDevice9_EndScene(gpu->d3d);
    await_drawing(gpu);
    return SUCCEEDED(IDirect3DDevice9_Present(gpu->d3d, NULL, NULL, NULL, NULL));
}

bool device_capture(device *gpu, uint8_t *pixels)
{
    const UINT width = gpu->shape.BackBufferWidth, height = gpu->shape.BackBufferHeight;
    IDirect3DSurface9 *target = NULL, *resolved = NULL, *copy = NULL;
    D3DLOCKED_RECT locked;
    IDirect3DDevice9_EndScene(gpu->d3d);
    set(gpu, D3DRS_SCISSORTESTENABLE, FALSE);
    /* A multisampled back buffer cannot be read, so it goes by way of a plain target. */
    const bool read =
        SUCCEEDED(IDirect3DDevice9_GetRenderTarget(gpu->d3d, 0, &target)) &&
        SUCCEEDED(IDirect3DDevice9_CreateRenderTarget(gpu->d3d, width, height, D3DFMT_X8R8G8B8,
                                                      D3DMULTISAMPLE_NONE, 0, FALSE, &resolved,
                                                      NULL)) &&
        SUCCEEDED(
            IDirect3DDevice9_StretchRect(gpu->d3d, target, NULL, resolved, NULL, D3DTEXF_NONE)) &&
        SUCCEEDED(IDirect3DDevice9_CreateOffscreenPlainSurface(
            gpu->d3d, width, height, D3DFMT_X8R8G8B8, D3DPOOL_SYSTEMMEM, &copy, NULL)) &&
        SUCCEEDED(IDirect3DDevice9_GetRenderTargetData(gpu->d3d, resolved, copy)) &&
        SUCCEEDED(IDirect3DSurface9_LockRect(copy, &locked, NULL, D3DLOCK_READONLY));
    if (read) {
        copy_swapped(pixels, 4 * (size_t)width, locked.pBits, (size_t)locked.Pitch, width, height);
        IDirect3DSurface9_UnlockRect(copy);
    }
    com_release(copy);
    com_release(resolved);
    com_release(target);
    return read;
}
