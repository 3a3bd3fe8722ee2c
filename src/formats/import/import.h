/* The last steps that the glTF and FBX readers share. Each returns false when memory runs out. */
#ifndef FORMATS_IMPORT_IMPORT_H
#define FORMATS_IMPORT_IMPORT_H

#include "xmesh.h"

/* Those formats link by number, and .X by name. This gives every frame a name of its own, and
 * copies it to the bones and tracks of that frame. Where names repeat, a bone's frame keeps it. */
bool import_name_frames(xm_scene *scene);

/* A mirror keeps a face's front outward in those formats, and turns it inward in Direct3D. This
 * reverses the triangles of each mesh that is mirrored at rest, by its frame or its bones. */
bool import_face_outward(xm_scene *scene);

/* Reverses the triangles of one mesh, and leaves its normals as they point. */
void import_reverse_triangles(xm_mesh *mesh);

/* Readies animations of 4800 ticks a second for D3DX: thins and normalizes their keys, and makes
 * each hold at rest the frames that only the others move. */
bool import_finish_animations(xm_scene *scene);

#endif
