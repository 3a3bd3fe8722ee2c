/* A small rigged figure to edit, and how its poses are compared. */
#ifndef TESTS_PASSES_EDIT_FIGURE_H
#define TESTS_PASSES_EDIT_FIGURE_H

#include "passes/rig.h"
#include "xmesh.h"

/* A .X of the frames Hips, Arm (2 above it) and Hand (2 above that), and Crate (at X = 5).
 *
 * The mesh Body is two triangles, in Skin and Cloth, that reach from 0,0,0 to 1,5,0. Its tip, at
 * 0,5,0, follows Hand. Crate holds a triangle with no name, in Wood.
 *
 * At 10 ticks a second, Wave turns Arm about Z until the tip is at -3,2,0 after 2 s, and Jump lifts
 * Hips by 3 in 1 s. */
extern const char figure_text[];
xm_scene *figure(void);

/* The animation of that name, which must be there; NULL for NULL. */
const xm_animation *clip_of(const xm_scene *scene, const char *name);

/* The skinned box, rounded, as "0 0 0 to 6 5 0". */
const char *box_at(const xm_scene *scene, const char *clip, double seconds);

/* The names of one kind of part, as "Hips Arm", with "-" for none. Both check the scene too. */
const char *names_of(const xm_scene *scene, xm_kind kind);

/* As it is read back from a text .X, in which every reference must lead somewhere. */
xm_scene *saved_and_loaded(const xm_scene *scene);

/* Fails each allocation of an edit of a copy, which must stay valid. */
void fail_each_in_edit(const xm_scene *scene, bool (*edit)(xm_scene *copy, xm_report *report));

#endif
