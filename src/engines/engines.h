/* What each engine takes: one table, behind `check --for` and the `--for` that converts. Which
 * spellings a parser refuses is in check/loader_quirks.c, and docs/loaders.md has the evidence. */
#ifndef ENGINES_ENGINES_H
#define ENGINES_ENGINES_H

#include "image/convert.h"

enum { ENGINE_COUNT = XM_LOADER_AGK + 1 };

/* The engines' words, in the order of xm_loader from XM_LOADER_D3DX. */
#define ENGINE_NAMES                                                                               \
    "d3dx|wine|assimp|irrlicht|panda3d|osg|openbve|dxlib|darkbasic|blitz3d|mmd|monogame|luanti|"   \
    "bve|gameguru|xna|zomboid|agk"

/* What becomes of a file's animation sets. */
typedef enum engine_sets {
    SETS_NAMED,  /* each is played by its name */
    SETS_MERGED, /* their keys land on one timeline */
    SETS_LAST,   /* only the last is played */
    SETS_IGNORED
} engine_sets;

/* How fast the ticks go by. */
typedef enum engine_clock {
    CLOCK_STATED, /* as AnimTicksPerSecond says */
    CLOCK_D3DX,   /* 4800 a second from tick 0, whatever the file says */
    CLOCK_FRAMES  /* a tick is a frame, and the game sets the speed */
} engine_clock;

typedef enum engine_matrix_keys {
    MATRIX_KEYS_PLAYED,
    MATRIX_KEYS_UNSCALED,
    MATRIX_KEYS_IGNORED
} engine_matrix_keys;

/* What becomes of the frames' matrices. */
typedef enum engine_frames {
    FRAMES_APPLIED,
    FRAMES_UNREPEATED, /* in a static model, a matrix that equals its parent's is skipped */
    FRAMES_FIRST_MESH, /* a frame's matrix is forgotten after the first mesh below it */
    FRAMES_IGNORED
} engine_frames;

/* Which objects it takes besides the model's own. */
typedef enum engine_objects {
    OBJECTS_ANY,
    OBJECTS_DECLARED, /* those that have a template */
    OBJECTS_NONE      /* not even effects or DeclData */
} engine_objects;

/* Zero in a limit means that there is none. */
typedef struct engine {
    const char *name;  /* as --for spells it: "luanti" */
    const char *title; /* as a sentence does: "Luanti" */
    xm_loader parser;  /* the loader that reads the file for it, which may be itself */

    bool text_only, uncompressed_only;
    bool needs_mesh; /* it refuses a file without one */
    bool ignores_streams;
    engine_objects objects;
    uint32_t name_bytes;

    uint32_t mesh_vertices;
    uint32_t material_vertices; /* in all the meshes that share a material */

    engine_frames frames;
    uint32_t depth;     /* of frames within frames */
    bool merges_frames; /* those of one name */
    bool needs_frames;  /* where there are frames, it drops the meshes outside them */

    bool ignores_skins;
    uint32_t weights, bones; /* of a vertex, and of a mesh */
    engine_sets sets;
    engine_clock clock;
    engine_matrix_keys matrix_keys;

    const char *charset;  /* in which it reads every path, or NULL */
    bool ansi_paths;      /* it opens files by names in the system's code page, never in UTF-8 */
    bool single_spaces;   /* it collapses a run of spaces in a path */
    bool sphere_maps;     /* it reads "a.png*b.sph" as two paths */
    bool textures_beside; /* it looks only in the model's folder */
    bool needs_textures;  /* a missing one fails the build */
    bool plain_dds;       /* it predates the DX10 header */
    bool powers_of_two;
    unsigned pictures; /* a bit for each image_kind that it reads; 0 if the game decides */
    uint32_t texture_size;
} engine;

/* The row of XM_LOADER_NONE takes everything. */
const engine *engine_of(xm_loader loader);

static inline bool engine_reads_encoding(const engine *target, bool binary, bool compressed)
{
    if (target->text_only)
        return !binary && !compressed;
    return !compressed || !target->uncompressed_only;
}

static inline bool engine_reads_picture(const engine *target, image_kind kind)
{
    return !target->pictures || target->pictures & 1U << kind;
}

static inline bool engine_has_one_timeline(const engine *target)
{
    return target->sets == SETS_MERGED || target->sets == SETS_LAST;
}

/* Neither skins nor animations reach the screen, so a model is best baked into one pose. */
static inline bool engine_is_static(const engine *target)
{
    return target->ignores_skins && target->sets == SETS_IGNORED;
}

#endif
