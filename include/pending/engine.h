#ifndef PENDING_ENGINE_H
#define PENDING_ENGINE_H

#include "xmesh.h"

/* ---- Adapting a scene to an engine ----------------------------------------------------------
 *
 * Together these do all that `xmesh convert --for` does to a scene. Each changes only what the
 * engine needs changed, says so in a note, and warns of what cannot be done. They leave the choice
 * of an encoding to xm_save, where text suits every engine. For an engine that has one
 * timeline, call xm_join_clips before the last of them. */

typedef struct xm_adapt_options {
    xm_loader loader;
    /* Where the model is to be saved, if its texture paths will be relative to that. With NULL
     * they are taken to be bare names. */
    const char *path;
    const char *charset; /* in which those paths will be written, or NULL for UTF-8 */

    /* What the caller has settled, and is to stay as it is. */
    bool keep_ticks;  /* the animations' rates */
    bool keep_forms;  /* the textures' file formats */
    bool keep_sizes;  /* the textures' sizes */
    bool keep_paths;  /* the textures' names */
    bool keep_limits; /* the vertices and bones of a mesh, and the weights of a vertex */
    unsigned threads;
} xm_adapt_options;

/* Each texture whose form, size or name the engine cannot take becomes one of the scene's images
 * that it can, and is so written beside the model. */
bool xm_adapt_textures(xm_scene *scene, const xm_adapt_options *options, xm_report *report);

/* Gives the animations the engine's tick rate at the same speed, and every vertex of a skin weights
 * that sum to 1. For an engine without skins it bakes the rest pose. Call it before the passes. */
bool xm_adapt_motion(xm_scene *scene, const xm_adapt_options *options, xm_report *report);

/* Fits keys, meshes, frames, names and further objects to the engine. Call it after
 * the passes. */
bool xm_adapt_structure(xm_scene *scene, const xm_adapt_options *options, xm_report *report);

#endif
