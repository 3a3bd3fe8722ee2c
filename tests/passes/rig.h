/* Scenes of closed shapes for the passes to work on, and what a pass must preserve of them. */
#ifndef TESTS_PASSES_RIG_H
#define TESTS_PASSES_RIG_H

#include "formats/x/write/scenes.h"
#include "scene/matrix.h"

/* Random shapes under a random tree of turned, stretched and mirrored frames, with materials,
 * colours, streams, instances and skins, and perhaps an animation. Owned. */
xm_scene *rig_scene(uint64_t seed, bool animated);

/* A shape of the default size. Owned. */
xm_scene *rig_shape(xm_shape_kind kind, uint32_t segments);

/* Gives every corner a vertex of its own. */
void rig_unweld(xm_scene *scene);

typedef enum trait {
    TRAIT_AREA,
    TRAIT_VOLUME,
    TRAIT_PLACE,
    TRAIT_MATERIAL,
    TRAIT_COLOR,
    TRAIT_UV,
    TRAIT_NORMAL,
    TRAIT_TANGENT, /* the rig's own FLOAT4 stream, at rest */
    TRAIT_COUNT
} trait;

/* Sums over the surface, at rest and at two moments of the animation. They change with anything
 * that shows, but not with the order, numbers or meshes of triangles and vertices. */
typedef struct looks {
    double sums[3][TRAIT_COUNT];
} looks;

/* With `view`, as it should look after that change of the whole world. */
looks looks_of(const xm_scene *scene, const xm_matrix *view);

/* Compares the traits up to and including `last`. */
void assert_looks(const xm_scene *scene, looks expected, trait last);

/* Whether every edge is met by one that runs the other way between the same positions. */
bool is_watertight(const xm_scene *scene);

xm_measures measures_of(const xm_scene *scene);

#endif
