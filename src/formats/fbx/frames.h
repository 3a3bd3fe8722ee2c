/* From the file's models to the scene's frames. */
#ifndef FORMATS_FBX_FRAMES_H
#define FORMATS_FBX_FRAMES_H

#include "formats/fbx/reader.h"

/* Each may take two frames, and a .X reads back with up to 1024 objects within each other. */
enum { FBX_MAX_NODE_DEPTH = 500 };

/* Lists the nodes, with their parents and transforms. */
bool fbx_read_nodes(fbx_reader *reader);

/* Gives the nodes their frames and those their spaces, once the animations have marked the nodes
 * that they scale unevenly. */
bool fbx_make_frames(fbx_reader *reader);

/* Fills in the frames' matrices, once the spaces have their anchors. */
void fbx_place_frames(fbx_reader *reader);

bool fbx_is_uneven(vector scale);

/* The scale of a node along its own axes. A node that inherits the whole matrix starts anew. */
typedef struct fbx_scales {
    vector inherited, whole;
} fbx_scales;

/* A top-level node's parent. */
#define FBX_UNSCALED ((fbx_scales){{1, 1, 1}, {1, 1, 1}})

fbx_scales fbx_inherit_scales(const fbx_node *node, vector own_scale, fbx_scales parent);

/* The transform of one of a node's frames within its parent frame, in the scene's terms, when the
 * node's own transform is `own`. */
srt fbx_frame_transform(const fbx_reader *reader, const fbx_node *node, uint32_t frame, srt own,
                        fbx_scales parent);

/* From a frame's space as the file has it to the same as the scene has it. */
affine fbx_into_space(const fbx_reader *reader, uint32_t frame);

#endif
