/* What the stages of the FBX reader share. A stage returns false after it has reported an error. */
#ifndef FORMATS_FBX_READER_H
#define FORMATS_FBX_READER_H

#include "formats/fbx/settings.h"
#include "formats/fbx/transform.h"

/* A model. Its object's `made` is its place among the nodes, where parents come first. */
typedef struct fbx_node {
    const fbx_object *object;
    uint32_t parent;
    fbx_transform rest;
    bool uneven; /* its scale differs between the axes, at rest or in some animation */
    bool split;  /* it is uneven, and has a child that this must not shear */
    /* These are the same, unless the node is split. Then `frame` has an even scale and holds such
     * children. `content_frame` lies within it, adds the rest of the scale, and holds all else. */
    uint32_t frame, content_frame;
} fbx_node;

/* The space of one of the scene's frames. A point p of the file's becomes (p - anchor) x metres. */
typedef struct fbx_space {
    affine world; /* at rest, in the file's own terms */
    vector anchor;
    double metres;
} fbx_space;

typedef struct fbx_reader {
    const xm_load_options *options;
    const char *path; /* beside which to look for textures, or NULL */
    size_t file_size;
    unsigned threads;
    xm_report *report;

    fbx_document document;
    fbx_objects objects;
    fbx_settings settings;
    LIST(fbx_node) nodes;
    fbx_space *spaces; /* by frame */
    fbx_space top_level;
    xm_scene *scene;
} fbx_reader;

#define FBX_AT_OBJECT(reader, object) FBX_AT(&(reader)->document, (object)->record)

#endif
