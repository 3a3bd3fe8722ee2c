/* Asking D3DX what an effect declares, and its shaders what they really take. */
#include "view/backend/d3dx.h"
#include "view/backend/device_d3d9.h"

#include <string.h>

typedef struct reflection {
    const d3dx *api;
    IDirect3DDevice9 *d3d;
    ID3DXEffect *effect;
    effect_interface *declared;
    IDirect3DTexture9 **markers; /* for each variable that is a texture, one that stands for it */
} reflection;

/* ---- Parameters ----------------------------------------------------------------------------- */

static bool read_annotations(ID3DXEffect *effect, D3DXHANDLE owner, effect_variable *variable)
{
    D3DXPARAMETER_DESC about;
    CALL(effect, GetParameterDesc, owner, &about);
    for (UINT i = 0, count = about.Annotations; i < count; i++) {
        D3DXHANDLE handle = CALL(effect, GetAnnotation, owner, i);
        if (FAILED(CALL(effect, GetParameterDesc, handle, &about)))
            continue;
        effect_annotation annotation = {.name = about.Name};
        const HRESULT read = about.Type == D3DXPT_STRING
                                 ? CALL(effect, GetString, handle, &annotation.text)
                                 : CALL(effect, GetFloat, handle, &annotation.number);
        if (SUCCEEDED(read) && !LIST_PUSH(variable->annotations, annotation))
            return false;
    }
    return true;
}

static bool read_initial(ID3DXEffect *effect, effect_variable *variable)
{
    const size_t count = variable_size(variable);
    variable->initial = array_zeroed(count, sizeof *variable->initial);
    if (!variable->initial)
        return false;
    CALL(effect, GetValue, variable->handle, variable->initial, (UINT)(count * sizeof(float)));
    for (size_t i = 0; variable->type != NUMBER_FLOAT && i < count; i++) {
        int32_t whole;
        memcpy(&whole, &variable->initial[i], sizeof whole);
        variable->initial[i] = (float)whole;
    }
    return true;
}

/* False for strings, samplers, shaders and arrays of textures, which the viewer leaves alone. */
static bool read_type(const D3DXPARAMETER_DESC *about, effect_variable *variable)
{
    if (about->Type >= D3DXPT_TEXTURE && about->Type <= D3DXPT_TEXTURECUBE) {
        static const texture_shape shapes[] = {SHAPE_UNKNOWN, SHAPE_FLAT, SHAPE_FLAT, SHAPE_VOLUME,
                                               SHAPE_CUBE};
        variable->kind = CLASS_TEXTURE;
        variable->shape = shapes[about->Type - D3DXPT_TEXTURE];
        return about->Elements == 0;
    }
    if (about->Type < D3DXPT_BOOL || about->Type > D3DXPT_FLOAT)
        return false;
    static const number_type types[] = {NUMBER_BOOL, NUMBER_INTEGER, NUMBER_FLOAT};
    variable->type = types[about->Type - D3DXPT_BOOL];
    variable->rows = about->Rows;
    variable->columns = about->Columns;
    variable->elements = MAX_OF(about->Elements, 1);
    if (about->Rows > 1)
        variable->kind = CLASS_MATRIX;
    else
        variable->kind = about->Columns > 1 ? CLASS_VECTOR : CLASS_SCALAR;
    return true;
}

static bool add_parameter(const reflection *work, D3DXHANDLE owner, D3DXHANDLE handle,
                          const char *name);

static bool add_members(const reflection *work, D3DXHANDLE owner, D3DXHANDLE handle,
                        const char *name, const D3DXPARAMETER_DESC *about)
{
    ID3DXEffect *effect = work->effect;
    const UINT count = about->Elements ? about->Elements : about->StructMembers;
    bool ok = true;
    for (UINT i = 0; ok && i < count; i++) {
        D3DXHANDLE part = about->Elements ? CALL(effect, GetParameterElement, handle, i)
                                          : CALL(effect, GetParameter, handle, i);
        D3DXPARAMETER_DESC member;
        if (FAILED(CALL(effect, GetParameterDesc, part, &member)))
            continue;
        char *path = about->Elements ? text_format("%s[%u]", name, i)
                                     : text_format("%s.%s", name, member.Name);
        ok = path && add_parameter(work, owner, part, path);
        free(path);
    }
    return ok;
}

/* `owner` is the parameter at the top level, which has the annotations. */
static bool add_parameter(const reflection *work, D3DXHANDLE owner, D3DXHANDLE handle,
                          const char *name)
{
    D3DXPARAMETER_DESC about;
    if (FAILED(CALL(work->effect, GetParameterDesc, handle, &about)))
        return true;
    if (about.Class == D3DXPC_STRUCT)
        return add_members(work, owner, handle, name, &about);
    effect_variable read = {.semantic = about.Semantic, .handle = handle, .owner = owner};
    if (!read_type(&about, &read))
        return true;
    if (!LIST_PUSH(work->declared->variables, read))
        return false;
    effect_variable *variable =
        &work->declared->variables.items[work->declared->variables.count - 1];
    variable->name = text_copy(name);
    return variable->name && read_annotations(work->effect, owner, variable) &&
           (variable->kind == CLASS_TEXTURE || read_initial(work->effect, variable));
}

/* ---- Shaders --------------------------------------------------------------------------------
 *
 * Most effects declare a plain `texture` and a plain `sampler`, and D3DX does not say which goes
 * with which. So each texture is given a marker, and each pass is begun to see where that lands. */

static void learn_from_sampler(const reflection *work, const D3DXCONSTANT_DESC *sampler)
{
    IDirect3DBaseTexture9 *bound = NULL;
    IDirect3DDevice9_GetTexture(work->d3d, sampler->RegisterIndex, &bound);
    for (size_t i = 0; bound && i < work->declared->variables.count; i++) {
        if ((void *)work->markers[i] != bound)
            continue;
        effect_variable *variable = &work->declared->variables.items[i];
        if (sampler->Type == D3DXPT_SAMPLERCUBE)
            variable->shape = SHAPE_CUBE;
        else if (sampler->Type == D3DXPT_SAMPLER3D)
            variable->shape = SHAPE_VOLUME;
        else if (sampler->Type != D3DXPT_SAMPLER)
            variable->shape = SHAPE_FLAT;
        text_assign(&variable->sampler, sampler->Name); /* a mere hint, should memory run out */
    }
    com_release(bound);
}

static void read_pixel_shader(const reflection *work, const DWORD *code)
{
    ID3DXConstantTable *table = NULL;
    D3DXCONSTANTTABLE_DESC contents = {0};
    if (SUCCEEDED(work->api->get_constant_table(code, &table)) && table)
        CALL(table, GetDesc, &contents);
    for (UINT i = 0; i < contents.Constants; i++) {
        D3DXCONSTANT_DESC constant;
        UINT count = 1;
        D3DXHANDLE handle = CALL(table, GetConstant, NULL, i);
        if (SUCCEEDED(CALL(table, GetConstantDesc, handle, &constant, &count)) &&
            constant.RegisterSet == D3DXRS_SAMPLER)
            learn_from_sampler(work, &constant);
    }
    com_release(table);
}

static bool takes_tangents(const reflection *work, const DWORD *code)
{
    D3DXSEMANTIC inputs[MAXD3DDECLLENGTH];
    UINT count = 0;
    if (FAILED(work->api->get_input_semantics(code, inputs, &count)))
        return true;
    for (UINT i = 0; i < count; i++)
        if (inputs[i].Usage == D3DDECLUSAGE_TANGENT || inputs[i].Usage == D3DDECLUSAGE_BINORMAL)
            return true;
    return false;
}

/* The shaders are taken from the device, as a pass may choose them from an array. */
static bool read_current_shaders(const reflection *work)
{
    IDirect3DVertexShader9 *vertex = NULL;
    IDirect3DPixelShader9 *pixel = NULL;
    UINT vertex_size = 0, pixel_size = 0;
    if (SUCCEEDED(IDirect3DDevice9_GetVertexShader(work->d3d, &vertex)) && vertex)
        IDirect3DVertexShader9_GetFunction(vertex, NULL, &vertex_size);
    if (SUCCEEDED(IDirect3DDevice9_GetPixelShader(work->d3d, &pixel)) && pixel)
        IDirect3DPixelShader9_GetFunction(pixel, NULL, &pixel_size);
    DWORD *code = array_new(MAX_OF(vertex_size, pixel_size), 1);
    const bool ok = code != NULL;
    if (ok && vertex && SUCCEEDED(IDirect3DVertexShader9_GetFunction(vertex, code, &vertex_size)))
        work->declared->takes_tangents |= takes_tangents(work, code);
    if (ok && pixel && SUCCEEDED(IDirect3DPixelShader9_GetFunction(pixel, code, &pixel_size)))
        read_pixel_shader(work, code);
    free(code);
    com_release(vertex);
    com_release(pixel);
    return ok;
}

static bool read_passes(const reflection *work, D3DXHANDLE technique)
{
    ID3DXEffect *effect = work->effect;
    UINT pass_count = 0;
    if (FAILED(CALL(effect, SetTechnique, technique)) ||
        FAILED(CALL(effect, Begin, &pass_count, 0)))
        return true;
    bool ok = true;
    for (UINT pass = 0; ok && pass < pass_count; pass++) {
        if (FAILED(CALL(effect, BeginPass, pass)))
            continue;
        ok = read_current_shaders(work);
        CALL_PLAIN(effect, EndPass);
    }
    CALL_PLAIN(effect, End);
    return ok;
}

static bool add_technique(const reflection *work, UINT index)
{
    D3DXHANDLE handle = CALL(work->effect, GetTechnique, index);
    D3DXTECHNIQUE_DESC about;
    if (FAILED(CALL(work->effect, GetTechniqueDesc, handle, &about)))
        return true;
    /* A lost device can judge nothing, and that is no fault of the technique. */
    const HRESULT verdict = CALL(work->effect, ValidateTechnique, handle);
    if (FAILED(verdict) && verdict != D3DERR_DEVICELOST)
        return true;
    effect_interface *declared = work->declared;
    return LIST_PUSH(declared->technique_handles, handle) &&
           LIST_PUSH(declared->techniques, about.Name && *about.Name ? about.Name : "unnamed") &&
           read_passes(work, handle);
}

static bool add_techniques(reflection *work, UINT count)
{
    const effect_variable *variables = work->declared->variables.items;
    const size_t variable_count = work->declared->variables.count;
    work->markers = array_zeroed(variable_count, sizeof(IDirect3DTexture9 *));
    if (!work->markers)
        return false;
    for (size_t i = 0; i < variable_count; i++)
        if (variables[i].kind == CLASS_TEXTURE && variables[i].shape == SHAPE_UNKNOWN &&
            SUCCEEDED(IDirect3DDevice9_CreateTexture(work->d3d, 1, 1, 1, 0, D3DFMT_A8R8G8B8,
                                                     D3DPOOL_MANAGED, &work->markers[i], NULL)))
            CALL(work->effect, SetTexture, variables[i].handle, (void *)work->markers[i]);
    bool ok = true;
    for (UINT i = 0; ok && i < count; i++)
        ok = add_technique(work, i);
    for (size_t i = 0; i < variable_count; i++)
        com_release(work->markers[i]);
    free(work->markers);
    return ok;
}

bool d3dx_reflect(const d3dx *api, IDirect3DDevice9 *d3d, ID3DXEffect *effect,
                  effect_interface *declared)
{
    reflection work = {api, d3d, effect, declared, NULL};
    D3DXEFFECT_DESC contents = {0};
    CALL(effect, GetDesc, &contents);
    for (UINT i = 0; i < contents.Parameters; i++) {
        D3DXHANDLE handle = CALL(effect, GetParameter, NULL, i);
        D3DXPARAMETER_DESC about;
        if (SUCCEEDED(CALL(effect, GetParameterDesc, handle, &about)) &&
            !add_parameter(&work, handle, handle, about.Name))
            return false;
    }
    return add_techniques(&work, contents.Techniques);
}
