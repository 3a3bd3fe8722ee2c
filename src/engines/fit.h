/* Whether the parts of a scene fit an engine. Checking and adapting ask the same questions here, so
 * that what one finds, the other fixes. */
#ifndef ENGINES_FIT_H
#define ENGINES_FIT_H

#include "engines/engines.h"
#include "scene/references.h"

/* ---- Textures ---- */

typedef enum picture_fit {
    PICTURE_FITS,
    PICTURE_IS_NONE, /* the file is no picture at all */
    PICTURE_WRONG_FORM,
    PICTURE_WRONG_SIZE
} picture_fit;

picture_fit engine_takes_picture(const engine *target, const image_header *header);
bool engine_takes_size(const engine *target, const image_header *header);

/* Whether the engine's file calls can open a path. One that is UTF-8 is to be written in `charset`,
 * which may be NULL for as it is. */
bool engine_opens_path(const engine *target, const char *path, const char *charset);

/* Looks again for each missing file whose path is not UTF-8, in the engine's own character set.
 * The cache may be NULL. False when memory runs out. */
bool engine_find_files(const engine *target, xm_scene *scene, xm_folder_cache *cache);

/* ---- Motion ---- */

bool scene_has_skin(const xm_scene *scene);

size_t track_key_count(const xm_track *track);

/* Whether the track moves a frame, or would if the frame were there. */
bool track_has_effect(const xm_track *track);

/* Whether it skews its frame, which keys of rotation, scale and position cannot. */
bool track_shears(const xm_scene *scene, const xm_track *track);

/* Whether its ticks are so much finer than its keys that they cannot stand for frames. */
bool animation_has_fine_ticks(const xm_animation *animation);

/* ---- Frames and meshes ---- */

bool engine_drops_mesh(const engine *target, const xm_scene *scene, const xm_mesh *mesh);

/* Each of these returns a new array, or NULL when memory runs out. */

/* For each frame, how many frames hold it, itself included. */
uint32_t *frame_depths(const xm_scene *scene);

/* For each frame, whether the engine draws a mesh below it without the frame's matrix. */
bool *engine_loses_matrices(const engine *target, const xm_scene *scene);

/* For each material, the first that Blitz3D cannot tell from it, and so draws in one surface. */
uint32_t *material_surfaces(const xm_scene *scene);

/* For each of the mesh's materials, how many vertices its triangles use. */
size_t *subset_vertex_counts(const xm_mesh *mesh);

#endif
