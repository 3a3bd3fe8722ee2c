/* D3DX, which is loaded at run time: what effect_d3d9.c and reflect_d3d9.c share. */
#ifndef VIEW_BACKEND_D3DX_H
#define VIEW_BACKEND_D3DX_H

#include "view/backend/effect.h"

#include <d3dx9.h>

/* Calls a method of a COM object. D3DX's headers have no macros for that, as Direct3D's do. */
#define CALL(object, method, ...) (object)->lpVtbl->method(object, __VA_ARGS__)
#define CALL_PLAIN(object, method) (object)->lpVtbl->method(object)

typedef struct d3dx {
    HMODULE library;
    __typeof__(D3DXCreateEffect) *create_effect;
    __typeof__(D3DXGetShaderConstantTable) *get_constant_table;
    __typeof__(D3DXGetShaderInputSemantics) *get_input_semantics;
    __typeof__(D3DXCreateTextureFromFileInMemory) *create_texture;
    __typeof__(D3DXCreateCubeTextureFromFileInMemory) *create_cube_texture;
    __typeof__(D3DXCreateVolumeTextureFromFileInMemory) *create_volume_texture;
} d3dx;

/* Fills in what the effect declares. False when memory runs out. */
bool d3dx_reflect(const d3dx *api, IDirect3DDevice9 *d3d, ID3DXEffect *effect,
                  effect_interface *declared);

#endif
