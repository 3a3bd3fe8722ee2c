/* Fitting a sample to an engine, by the library's three calls. */
#ifndef TESTS_ADAPT_ADAPTING_H
#define TESTS_ADAPT_ADAPTING_H

#include "check/findings.h"
#include "xmesh.h"

#define SHIFT(x) "FrameTransformMatrix {1,0,0,0,0,1,0,0,0,0,1,0," x ",0,0,1;;}"
#define SLIDE(first, last) "AnimationKey {2;2;" first ";3;0,0,0;" last ";3;1,0,0;}"

/* Loads the body of a text file from "in.x", so that its textures are found. Owned. */
xm_scene *load_sample(const char *body);

/* Forgets earlier messages, and returns the scene, which is valid. It first does the same to copies
 * with each allocation failing in turn. */
xm_scene *adapt_with(xm_scene *scene, xm_adapt_options options);
#define adapted(body, engine)                                                                      \
    adapt_with(load_sample(body), (xm_adapt_options){.loader = XM_LOADER_##engine})

/* The same without failures, for scenes that need thousands of allocations. */
xm_scene *adapt_large(const char *body, xm_loader loader);

/* Saves the scene as "out.x", and returns what checking that for the engine says. */
const char *check_saved(const xm_scene *scene, xm_loader loader);

#endif
