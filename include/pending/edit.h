#ifndef PENDING_EDIT_H
#define PENDING_EDIT_H

#include "xmesh.h"

/* ---- Editing --------------------------------------------------------------------------------
 *
 * Each changes the scene in place, and they combine best in the order given here, before the
 * passes. After a failure the scene is still valid, though part of the edit may have been made.
 *
 * A pattern matches a whole name, and `*` in it matches any text. One that matches nothing is a
 * warning. A mesh with no name goes by its frame's. A texture goes by its path or its bare name, in
 * any letter case. */

/* Puts a copy of all that `other` holds into the scene. A name that the scene already has gets a
 * number, and what refers to it follows. Textures keep their paths as written and as found, so save
 * with XM_TEXTURES_RELATIVE if the two came from different folders. */
bool xm_add(xm_scene *scene, const xm_scene *other, xm_report *report);

/* Adds the animations of `other`, each at its own tick rate. A track goes to the frame of its name,
 * or else to the only one whose name differs just in letter case, punctuation or a namespace.
 * Tracks with no frame are left out. It says how many matched, and warns if the skeletons differ in
 * units or rest pose. If `other` has a path and one animation, that is named after the file. */
bool xm_add_animations(xm_scene *scene, const xm_scene *other, xm_report *report);

/* States how many ticks make a second. The keys stay as they are, so the speed changes. */
void xm_state_ticks(xm_scene *scene, uint32_t ticks_per_second);

/* A part of a timeline, in ticks, with both of its ends. */
typedef struct xm_clip {
    const char *name;
    uint32_t first, last;
} xm_clip;

/* Reads a file that has NAME FIRST LAST on each line. Returns one block, to be released with
 * free(). */
xm_clip *xm_load_clips(const char *path, size_t *count, xm_report *report);

/* Replaces the timeline with an animation for each clip, which starts at tick 0. Of several
 * animations, the timeline is the first that has keys in the clip's range, together with those that
 * move other frames at the same rate. The rest stay. */
bool xm_cut_clips(xm_scene *scene, const xm_clip *clips, size_t count, xm_report *report);

typedef enum xm_kind {
    XM_KIND_MESH,
    XM_KIND_FRAME, /* bones too */
    XM_KIND_MATERIAL,
    XM_KIND_ANIMATION,
    XM_KIND_TEXTURE,
    /* Only xm_drop takes the rest. Patterns choose the meshes or materials that lose them. */
    XM_KIND_UVS,
    XM_KIND_COLORS,
    XM_KIND_SKIN,
    XM_KIND_EFFECTS
} xm_kind;

/* Drops everything of the kind that no pattern matches. A frame keeps what lies below it, the
 * frames above it, and the bones that its meshes need. */
bool xm_keep(xm_scene *scene, xm_kind kind, const char *const *patterns, size_t count,
             xm_report *report);

/* Drops what the pattern matches, and the materials and images that only it used. A material takes
 * its triangles with it. A frame takes all that lies below it, and a bone's weights go to the
 * nearest frame above that stays. A mesh that loses its skin keeps the shape of its rest pose.
 *
 * A NULL pattern drops all of the kind. For frames and materials that keeps the triangles: in their
 * rest pose at the top level, or in one plain material. */
bool xm_drop(xm_scene *scene, xm_kind kind, const char *pattern, xm_report *report);

/* Renames what the pattern matches, with the bones, tracks, references and images that go by that
 * name. Each `*` in `name` stands for what the pattern's matched, in order. A renamed texture is
 * looked for again; no file is renamed. */
bool xm_rename(xm_scene *scene, xm_kind kind, const char *pattern, const char *name,
               xm_report *report);

/* Makes a static model of the pose at that many seconds into one of the scene's animations, or of
 * the rest pose if that is NULL. Skins, animations and the frames of bones go. */
bool xm_bake_pose(xm_scene *scene, const xm_animation *animation, double seconds,
                  xm_report *report);

/* ---- Readying for an engine -------------------------------------------------------------------
 *
 * These come after the passes. */

/* Adds a back face to each triangle whose material is `double_sided`, and clears that flag. */
bool xm_add_back_faces(xm_scene *scene, xm_report *report);

/* Gives every animation that many ticks a second, at the same speed. Where keys fall between the
 * ticks, the motion is sampled at the ticks on both sides. */
bool xm_set_ticks(xm_scene *scene, uint32_t ticks_per_second, xm_report *report);

/* Makes one animation of all, in a row, at the highest of their rates. A frame that a clip does not
 * move is at rest during it. A single animation stays as it is. Returns where each lies, as
 * xm_load_clips does. */
xm_clip *xm_join_clips(xm_scene *scene, size_t *count, xm_report *report);

/* A new scene of the frames and one of the animations, for engines that load each from a file. */
xm_scene *xm_copy_clip(const xm_scene *scene, const xm_animation *animation, xm_report *report);

#endif
