/* The animations as the file has them. A stack is a clip, and blends its layers in order. In a
 * layer, a curve node drives one property of a model, with a curve for each axis. */
#ifndef FORMATS_FBX_ANIMATION_STACKS_H
#define FORMATS_FBX_ANIMATION_STACKS_H

#include "formats/fbx/animation/curve.h"

enum { FBX_BYTES_A_DRIVER = 16 }; /* of the file, at least */

typedef enum fbx_layer_mode { FBX_ADD, FBX_REPLACE, FBX_MIX } fbx_layer_mode;

typedef struct fbx_anim_layer {
    fbx_layer_mode mode;
    double percent;
    const fbx_curve *percent_curve; /* optional */
    bool composes_rotations;        /* rather than treating each angle by itself */
    bool multiplies_scales;
} fbx_anim_layer;

/* A curve node, with what it drives. */
typedef struct fbx_driver {
    uint32_t stack, node;
    size_t order; /* rises with the layer */
    fbx_part part;
    fbx_anim_layer layer;
    const fbx_curve *curves[3]; /* each may be NULL */
    vector still;               /* for the axes without keys */
} fbx_driver;

typedef struct fbx_stacks {
    fbx_curve *curves; /* a curve's object has its place here as its `made` */
    size_t curve_count;
    LIST(const fbx_object *) objects;
    LIST(fbx_driver) drivers; /* by stack, then node, then order */
} fbx_stacks;

/* Lists what moves the models, and marks the arrays of its curves. Free the stacks either way. */
bool fbx_plan_stacks(fbx_reader *reader, fbx_stacks *stacks);

/* Reads the keys once the arrays are decoded, and marks the nodes that they scale unevenly. */
bool fbx_read_stacks(fbx_reader *reader, fbx_stacks *stacks);

void fbx_stacks_free(fbx_stacks *stacks);

/* The transform of a node under its drivers of one stack. */
fbx_transform fbx_drive(const fbx_node *node, const fbx_driver *drivers, size_t count, double time);
/* One part of the same. */
vector fbx_drive_part(const fbx_node *node, const fbx_driver *drivers, size_t count, fbx_part part,
                      double time);

#endif
