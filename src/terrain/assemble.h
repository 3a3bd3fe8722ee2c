/* The parts of a terrain's scene. These are false or NULL when memory runs out. */
#ifndef TERRAIN_ASSEMBLE_H
#define TERRAIN_ASSEMBLE_H

#include "terrain/field.h"

/* A scene with the ground's material and nothing else. It has room for that many zeroed meshes and
 * their frames, under a root frame, and for water. Only a whole terrain's material has textures. */
xm_scene *assemble_scene(const field *land, size_t tiles, bool is_whole);

/* Takes the name, which may be NULL after a failure. */
bool assemble_frame(xm_scene *scene, char *name, uint32_t parent);

/* Puts the mesh in the scene's last frame, and names it after that. */
bool assemble_name_mesh(const xm_scene *scene, xm_mesh *mesh);

/* "tile_COLUMN_ROW". */
char *assemble_tile_name(const field *land, size_t tile);

#endif
