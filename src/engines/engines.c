#include "engines/engines.h"

#include "engines/limits.h"

#include <assert.h>

#define READS(kind) (1U << IMAGE_##kind)
#define COMMON_PICTURES (READS(PNG) | READS(JPEG) | READS(BMP) | READS(TGA))
#define D3DX_PICTURES (COMMON_PICTURES | READS(DDS) | READS(PNM) | READS(HDR))
#define FREEIMAGE_PICTURES (D3DX_PICTURES | READS(GIF) | READS(TIFF) | READS(PSD))

/* No graphics card of Direct3D 9 to 12 takes more. */
enum { LARGEST_TEXTURE = 16384 };

/* What an engine inherits from the loader that it is built on. */
#define D3DX_TEXTURES .ansi_paths = true, .plain_dds = true
#define ON_D3DX .parser = XM_LOADER_D3DX, .depth = D3DX_DEPTH, D3DX_TEXTURES
#define ON_ASSIMP .parser = XM_LOADER_ASSIMP, .needs_mesh = true, .ignores_streams = true
#define ON_IRRLICHT                                                                                \
    .parser = XM_LOADER_IRRLICHT, .uncompressed_only = true, .merges_frames = true,                \
    .mesh_vertices = MAX_16_BIT_VERTICES, .sets = SETS_MERGED,                                     \
    .matrix_keys = MATRIX_KEYS_UNSCALED, .ansi_paths = true, .texture_size = LARGEST_TEXTURE
#define STATIC_ONLY .ignores_skins = true, .sets = SETS_IGNORED
#define ON_OPENBVE                                                                                 \
    .parser = XM_LOADER_OPENBVE, STATIC_ONLY, .objects = OBJECTS_NONE,                             \
    .frames = FRAMES_FIRST_MESH, .single_spaces = true, .texture_size = LARGEST_TEXTURE
#define ON_DARKBASIC                                                                               \
    .parser = XM_LOADER_DARKBASIC, .objects = OBJECTS_DECLARED,                                    \
    .mesh_vertices = MAX_16_BIT_VERTICES, .sets = SETS_LAST, .clock = CLOCK_FRAMES, D3DX_TEXTURES, \
    .pictures = D3DX_PICTURES, .texture_size = LARGEST_TEXTURE

static const engine engines[ENGINE_COUNT] = {
    [XM_LOADER_NONE] = {.name = "", .title = "Direct3D's own parser"},
    [XM_LOADER_D3DX] = {"d3dx", "D3DX", ON_D3DX, .clock = CLOCK_D3DX, .pictures = D3DX_PICTURES,
                        .texture_size = LARGEST_TEXTURE},
    [XM_LOADER_WINE] = {"wine", "Wine's D3DX", XM_LOADER_WINE, .objects = OBJECTS_DECLARED,
                        .name_bytes = WINE_NAME_BYTES, .mesh_vertices = MAX_16_BIT_VERTICES,
                        .sets = SETS_IGNORED, .clock = CLOCK_D3DX, D3DX_TEXTURES,
                        .pictures = COMMON_PICTURES | READS(DDS), .texture_size = LARGEST_TEXTURE},
    [XM_LOADER_ASSIMP] = {"assimp", "Assimp", ON_ASSIMP},
    [XM_LOADER_IRRLICHT] = {"irrlicht", "Irrlicht", ON_IRRLICHT,
                            .pictures = COMMON_PICTURES | READS(PNM) | READS(PSD)},
    [XM_LOADER_PANDA3D] = {"panda3d", "Panda3D", XM_LOADER_PANDA3D, .text_only = true,
                           .needs_frames = true, .frames = FRAMES_UNREPEATED,
                           .objects = OBJECTS_DECLARED,
                           .pictures = COMMON_PICTURES | READS(DDS) | READS(PNM) | READS(TIFF),
                           .texture_size = LARGEST_TEXTURE},
    [XM_LOADER_OSG] = {"osg", "OpenSceneGraph", XM_LOADER_OSG, .text_only = true,
                       .objects = OBJECTS_NONE, .frames = FRAMES_IGNORED, STATIC_ONLY,
                       .pictures = D3DX_PICTURES | READS(GIF) | READS(TIFF),
                       .texture_size = LARGEST_TEXTURE},
    [XM_LOADER_OPENBVE] = {"openbve", "OpenBVE", ON_OPENBVE,
                           .pictures = COMMON_PICTURES | READS(DDS) | READS(GIF) | READS(TIFF)},
    [XM_LOADER_DXLIB] = {"dxlib", "DxLib", XM_LOADER_DXLIB, .uncompressed_only = true,
                         .ignores_streams = true, .clock = CLOCK_FRAMES, .charset = "Shift-JIS",
                         .ansi_paths = true, .pictures = COMMON_PICTURES | READS(DDS),
                         .texture_size = LARGEST_TEXTURE},
    [XM_LOADER_DARKBASIC] = {"darkbasic", "DarkBASIC", ON_DARKBASIC},
    [XM_LOADER_BLITZ3D] = {"blitz3d", "Blitz3D", XM_LOADER_BLITZ3D, .objects = OBJECTS_DECLARED,
                           .name_bytes = BLITZ3D_NAME_BYTES, .mesh_vertices = MAX_16_BIT_VERTICES,
                           .material_vertices = MAX_16_BIT_VERTICES, .ignores_skins = true,
                           .sets = SETS_MERGED, .clock = CLOCK_FRAMES,
                           .matrix_keys = MATRIX_KEYS_IGNORED, .ansi_paths = true,
                           .pictures = COMMON_PICTURES | READS(DDS), .plain_dds = true,
                           .texture_size = LARGEST_TEXTURE},
    [XM_LOADER_MMD] = {"mmd", "MikuMikuDance", ON_D3DX, .needs_mesh = true, STATIC_ONLY,
                       .charset = "Shift-JIS", .sphere_maps = true, .pictures = D3DX_PICTURES,
                       .texture_size = LARGEST_TEXTURE},
    [XM_LOADER_MONOGAME] = {"monogame", "MonoGame", ON_ASSIMP, .weights = 4, .bones = 72,
                            .needs_textures = true, .pictures = FREEIMAGE_PICTURES,
                            .texture_size = LARGEST_TEXTURE},
    [XM_LOADER_LUANTI] = {"luanti", "Luanti", ON_IRRLICHT, .weights = 4, .clock = CLOCK_FRAMES,
                          .pictures = READS(PNG) | READS(JPEG) | READS(TGA)},
    [XM_LOADER_BVE] = {"bve", "BVE", ON_OPENBVE, D3DX_TEXTURES, .textures_beside = true,
                       .pictures = COMMON_PICTURES | READS(DDS)},
    [XM_LOADER_GAMEGURU] = {"gameguru", "GameGuru", ON_DARKBASIC, .weights = 4, .bones = 170},
    [XM_LOADER_XNA] = {"xna", "XNA", ON_D3DX, .mesh_vertices = MAX_16_BIT_VERTICES, .weights = 4,
                       .bones = 72, .clock = CLOCK_D3DX, .needs_textures = true,
                       .pictures = D3DX_PICTURES, .texture_size = 4096, .powers_of_two = true},
    [XM_LOADER_ZOMBOID] = {"zomboid", "Project Zomboid", ON_ASSIMP, .weights = 4, .bones = 60,
                           .pictures = READS(PNG), .texture_size = LARGEST_TEXTURE},
    [XM_LOADER_AGK] = {"agk", "AppGameKit", ON_ASSIMP, .weights = 4, .bones = 200,
                       .pictures = READS(PNG) | READS(JPEG) | READS(BMP) | READS(GIF),
                       .texture_size = LARGEST_TEXTURE},
};

const engine *engine_of(xm_loader loader)
{
    assert((unsigned)loader < ENGINE_COUNT);
    return &engines[loader];
}
