/* Effects through d3dx9_43.dll. */
#include "view/backend/d3dx.h"
#include "view/backend/device_d3d9.h"

#include <assert.h>
#include <string.h>

struct effect_runtime {
    d3dx api;
    device *gpu;
    IDirect3DDevice9 *d3d;
    effect_program *programs; /* all of them, which must hear of a reset */
};

struct effect_program {
    effect_runtime *runtime;
    ID3DXEffect *effect;
    effect_program *next;
};

/* ---- The library ---------------------------------------------------------------------------- */

#define FIND(api, member, name)                                                                    \
    ((api)->member = (__typeof__(name) *)(void (*)(void))GetProcAddress((api)->library, #name))

/* Not from the working folder, where a downloaded model could bring a DLL of its own. */
static bool load_d3dx(d3dx *api)
{
    api->library = LoadLibraryExW(L"d3dx9_43.dll", NULL, LOAD_LIBRARY_SEARCH_DEFAULT_DIRS);
    return api->library && FIND(api, create_effect, D3DXCreateEffect) &&
           FIND(api, get_constant_table, D3DXGetShaderConstantTable) &&
           FIND(api, get_input_semantics, D3DXGetShaderInputSemantics) &&
           FIND(api, create_texture, D3DXCreateTextureFromFileInMemory) &&
           FIND(api, create_cube_texture, D3DXCreateCubeTextureFromFileInMemory) &&
           FIND(api, create_volume_texture, D3DXCreateVolumeTextureFromFileInMemory);
}

static void on_reset(void *context, bool done)
{
    const effect_runtime *runtime = context;
    for (const effect_program *program = runtime->programs; program; program = program->next) {
        if (done)
            CALL_PLAIN(program->effect, OnResetDevice);
        else
            CALL_PLAIN(program->effect, OnLostDevice);
    }
}

effect_runtime *effect_runtime_open(device *gpu, const char **obstacle)
{
    effect_runtime *runtime = array_zeroed(1, sizeof *runtime);
    *obstacle = "out of memory";
    if (!runtime)
        return NULL;
    runtime->gpu = gpu;
    runtime->d3d = device_direct3d(gpu);
    device_on_reset(gpu, on_reset, runtime);
    if (load_d3dx(&runtime->api))
        return runtime;
    *obstacle = "effects need d3dx9_43.dll, which is missing; install Microsoft's DirectX End-User "
                "Runtime (June 2010)";
    effect_runtime_close(runtime);
    return NULL;
}

void effect_runtime_close(effect_runtime *runtime)
{
    assert(!runtime->programs);
    device_on_reset(runtime->gpu, NULL, NULL);
    if (runtime->api.library)
        FreeLibrary(runtime->api.library);
    free(runtime);
}

xm_matrix effect_runtime_projection(const effect_runtime *runtime)
{
    D3DMATRIX applied;
    IDirect3DDevice9_GetTransform(runtime->d3d, D3DTS_PROJECTION, &applied);
    xm_matrix projection;
    memcpy(&projection, &applied, sizeof projection);
    return projection;
}

/* ---- Programs ------------------------------------------------------------------------------- */

typedef struct includer {
    ID3DXInclude com; /* first, so that its address is also the includer's */
    effect_sources *sources;
} includer;

static HRESULT WINAPI open_include(ID3DXInclude *com, D3DXINCLUDE_TYPE type, const char *name,
                                   const void *parent, const void **text, UINT *size)
{
    (void)type;
    const effect_source *file = effect_sources_enter(((includer *)com)->sources, name, parent);
    if (!file)
        return E_FAIL;
    *text = file->text;
    *size = (UINT)file->size;
    return S_OK;
}

static HRESULT WINAPI close_include(ID3DXInclude *com, const void *text)
{
    (void)text;
    effect_sources_leave(((includer *)com)->sources);
    return S_OK;
}

/* Wine has a D3DX of its own, and marks each of its DLLs so. */
static bool is_from_wine(HMODULE library)
{
    static const char mark[] = "Wine builtin DLL";
    return memcmp((const char *)library + sizeof(IMAGE_DOS_HEADER), mark, sizeof mark) == 0;
}

static void report_refusal(const effect_runtime *runtime, const effect_sources *sources,
                           ID3DXBuffer *output, xm_report *report)
{
    const place at = IN_FILE(sources->files.items[0].path);
    if (sources->is_compiled)
        report_error(report, at, "D3DX cannot load this compiled effect; it may be damaged");
    else if (is_from_wine(runtime->api.library))
        report_error(report, at,
                     "Wine's own D3DX could not compile this; install Microsoft's d3dx9_43.dll "
                     "and d3dcompiler_43.dll, or give the compiled effect");
    else if (!output ||
             !effect_sources_report(sources, CALL_PLAIN(output, GetBufferPointer), report))
        report_error(report, at,
                     "D3DX cannot compile this effect; it needs d3dcompiler_43.dll, and the effect "
                     "a Direct3D 9 technique");
}

static ID3DXEffect *compile(const effect_runtime *runtime, effect_sources *sources,
                            xm_report *report)
{
    static ID3DXIncludeVtbl methods = {open_include, close_include};
    includer files = {{&methods}, sources};
    const effect_source first = sources->files.items[0];
    ID3DXEffect *effect = NULL;
    ID3DXBuffer *output = NULL;
    /* Without this flag the compiler refuses ps_1_x, and shaders that change their parameters. */
    if (FAILED(runtime->api.create_effect(runtime->d3d, first.text, (UINT)first.size, NULL,
                                          &files.com, D3DXSHADER_ENABLE_BACKWARDS_COMPATIBILITY,
                                          NULL, &effect, &output))) {
        effect = NULL;
        report_refusal(runtime, sources, output, report);
    }
    com_release(output);
    return effect;
}

effect_program *effect_program_new(effect_runtime *runtime, effect_sources *sources,
                                   effect_interface *declared, xm_report *report)
{
    ID3DXEffect *effect = compile(runtime, sources, report);
    if (!effect)
        return NULL;
    effect_program *program = array_new(1, sizeof *program);
    if (!program || !d3dx_reflect(&runtime->api, runtime->d3d, effect, declared)) {
        free(program);
        com_release(effect);
        report_no_memory(report);
        return NULL;
    }
    *program = (effect_program){runtime, effect, runtime->programs};
    runtime->programs = program;
    return program;
}

void effect_program_free(effect_program *program)
{
    effect_program **link = &program->runtime->programs;
    while (*link != program)
        link = &(*link)->next;
    *link = program->next;
    com_release(program->effect);
    free(program);
}

bool effect_program_uses(const effect_program *program, const effect_variable *variable,
                         const void *technique)
{
    return CALL(program->effect, IsParameterUsed, variable->owner, technique);
}

void effect_program_set_numbers(effect_program *program, const effect_variable *variable,
                                const float *numbers)
{
    const UINT count = (UINT)variable_size(variable);
    if (variable->type == NUMBER_FLOAT)
        CALL(program->effect, SetValue, variable->handle, numbers, count * (UINT)sizeof *numbers);
    else /* This one converts. */
        CALL(program->effect, SetFloatArray, variable->handle, numbers, count);
}

void effect_program_set_texture(effect_program *program, const effect_variable *variable,
                                const device_texture *texture)
{
    CALL(program->effect, SetTexture, variable->handle, (IDirect3DBaseTexture9 *)texture);
}

/* ---- Textures ------------------------------------------------------------------------------- */

device_texture *effect_texture_decode(effect_runtime *runtime, texture_shape shape,
                                      const void *bytes, size_t size)
{
    const d3dx *api = &runtime->api;
    IDirect3DTexture9 *flat;
    IDirect3DCubeTexture9 *cube;
    IDirect3DVolumeTexture9 *volume;
    if (size > UINT_MAX)
        return NULL;
    if (shape == SHAPE_CUBE)
        return SUCCEEDED(api->create_cube_texture(runtime->d3d, bytes, (UINT)size, &cube))
                   ? (device_texture *)cube
                   : NULL;
    if (shape == SHAPE_VOLUME)
        return SUCCEEDED(api->create_volume_texture(runtime->d3d, bytes, (UINT)size, &volume))
                   ? (device_texture *)volume
                   : NULL;
    return SUCCEEDED(api->create_texture(runtime->d3d, bytes, (UINT)size, &flat))
               ? (device_texture *)flat
               : NULL;
}

static device_texture *new_cube(IDirect3DDevice9 *d3d, size_t side, const uint8_t *pixels)
{
    IDirect3DCubeTexture9 *cube;
    if (FAILED(IDirect3DDevice9_CreateCubeTexture(d3d, (UINT)side, 1, 0, D3DFMT_A8R8G8B8,
                                                  D3DPOOL_MANAGED, &cube, NULL)))
        return NULL;
    for (D3DCUBEMAP_FACES face = 0; face <= D3DCUBEMAP_FACE_NEGATIVE_Z; face++) {
        D3DLOCKED_RECT locked;
        if (FAILED(IDirect3DCubeTexture9_LockRect(cube, face, 0, &locked, NULL, 0))) {
            com_release(cube);
            return NULL;
        }
        copy_swapped(locked.pBits, (size_t)locked.Pitch, pixels + 4 * side * side * face, 4 * side,
                     side, side);
        IDirect3DCubeTexture9_UnlockRect(cube, face, 0);
    }
    return (device_texture *)cube;
}

static device_texture *new_volume(IDirect3DDevice9 *d3d, size_t side, const uint8_t *pixels)
{
    IDirect3DVolumeTexture9 *volume;
    if (FAILED(IDirect3DDevice9_CreateVolumeTexture(d3d, (UINT)side, (UINT)side, (UINT)side, 1, 0,
                                                    D3DFMT_A8R8G8B8, D3DPOOL_MANAGED, &volume,
                                                    NULL)))
        return NULL;
    D3DLOCKED_BOX locked;
    if (FAILED(IDirect3DVolumeTexture9_LockBox(volume, 0, &locked, NULL, 0))) {
        com_release(volume);
        return NULL;
    }
    for (size_t slice = 0; slice < side; slice++)
        copy_swapped((uint8_t *)locked.pBits + slice * (size_t)locked.SlicePitch,
                     (size_t)locked.RowPitch, pixels + 4 * side * side * slice, 4 * side, side,
                     side);
    IDirect3DVolumeTexture9_UnlockBox(volume, 0);
    return (device_texture *)volume;
}

device_texture *effect_texture_new(effect_runtime *runtime, texture_shape shape, size_t side,
                                   const uint8_t *pixels)
{
    assert(shape == SHAPE_CUBE || shape == SHAPE_VOLUME);
    return (shape == SHAPE_CUBE ? new_cube : new_volume)(runtime->d3d, side, pixels);
}

/* ---- Drawing -------------------------------------------------------------------------------- */

effect_layout *effect_layout_new(effect_runtime *runtime, const effect_element *elements,
                                 size_t count)
{
    assert(count <= EFFECT_MOST_ELEMENTS);
    D3DVERTEXELEMENT9 list[EFFECT_MOST_ELEMENTS + 1];
    for (size_t i = 0; i < count; i++)
        list[i] = (D3DVERTEXELEMENT9){.Offset = (WORD)elements[i].offset,
                                      .Type = (BYTE)elements[i].type,
                                      .Usage = (BYTE)elements[i].usage,
                                      .UsageIndex = (BYTE)elements[i].usage_index};
    list[count] = (D3DVERTEXELEMENT9)D3DDECL_END();
    IDirect3DVertexDeclaration9 *layout;
    return SUCCEEDED(IDirect3DDevice9_CreateVertexDeclaration(runtime->d3d, list, &layout))
               ? (effect_layout *)layout
               : NULL;
}

void effect_layout_free(effect_layout *layout)
{
    com_release(layout);
}

/* Each trades what the device has for what is given, so a second call undoes the first. */
static void trade_transform(IDirect3DDevice9 *d3d, D3DTRANSFORMSTATETYPE role, xm_matrix *matrix)
{
    D3DMATRIX old, given;
    memcpy(&given, matrix, sizeof given);
    IDirect3DDevice9_GetTransform(d3d, role, &old);
    IDirect3DDevice9_SetTransform(d3d, role, &given);
    memcpy(matrix, &old, sizeof old);
}

static void trade_transforms(IDirect3DDevice9 *d3d, effect_transforms *transforms)
{
    trade_transform(d3d, D3DTS_WORLD, &transforms->world_view);
    trade_transform(d3d, D3DTS_PROJECTION, &transforms->projection);
}

static void draw_passes(ID3DXEffect *effect, IDirect3DDevice9 *d3d, const effect_geometry *geometry)
{
    UINT pass_count;
    /* With no flags, End puts back every state that the passes change. */
    if (FAILED(CALL(effect, Begin, &pass_count, 0)))
        return;
    for (UINT pass = 0; pass < pass_count; pass++) {
        if (FAILED(CALL(effect, BeginPass, pass)))
            continue;
        IDirect3DDevice9_DrawIndexedPrimitive(d3d, D3DPT_TRIANGLELIST, 0, 0,
                                              (UINT)geometry->vertex_count, 0,
                                              (UINT)geometry->triangle_count);
        CALL_PLAIN(effect, EndPass);
    }
    CALL_PLAIN(effect, End);
}

void effect_program_draw(effect_program *program, const void *technique, const device_style *style,
                         const effect_transforms *transforms, const effect_geometry *geometry)
{
    IDirect3DDevice9 *d3d = program->runtime->d3d;
    device_set_lit_style(program->runtime->gpu, style);
    IDirect3DDevice9_SetVertexDeclaration(d3d, (IDirect3DVertexDeclaration9 *)geometry->layout);
    IDirect3DDevice9_SetStreamSource(d3d, 0, (IDirect3DVertexBuffer9 *)geometry->vertices, 0,
                                     (UINT)geometry->vertex_size);
    IDirect3DDevice9_SetIndices(d3d, (IDirect3DIndexBuffer9 *)geometry->indices);

    effect_transforms traded = *transforms;
    trade_transforms(d3d, &traded);
    IDirect3DDevice9_SetRenderState(d3d, D3DRS_COLORVERTEX, geometry->has_colors);
    /* A vertex shader rules out the texture transform, which the device otherwise has on. */
    IDirect3DDevice9_SetTextureStageState(d3d, 0, D3DTSS_TEXTURETRANSFORMFLAGS, D3DTTFF_DISABLE);
    CALL(program->effect, SetTechnique, technique);
    draw_passes(program->effect, d3d, geometry);
    IDirect3DDevice9_SetTextureStageState(d3d, 0, D3DTSS_TEXTURETRANSFORMFLAGS, D3DTTFF_COUNT2);
    IDirect3DDevice9_SetRenderState(d3d, D3DRS_COLORVERTEX, TRUE);
    trade_transforms(d3d, &traded);
}
