/* The changes to a mesh that several passes make. Each returns false when memory runs out, and
 * leaves the mesh valid. Those that renumber anything drop the mesh's numbered objects. */
#ifndef PASSES_EDIT_H
#define PASSES_EDIT_H

#include "xmesh.h"

/* New triangle i is old triangle order[i]. */
bool mesh_pick_triangles(xm_mesh *mesh, const uint32_t *order, size_t count);

/* Triangles of one subset keep their order. */
bool mesh_sort_by_subset(xm_mesh *mesh);

/* The end of the run of triangles that are in the same subset as `start`. */
size_t mesh_subset_end(const xm_mesh *mesh, size_t start);

/* Drops the triangles that have two corners at one point in every pose. */
bool mesh_drop_collapsed(xm_mesh *mesh);

/* Drops the vertices that no triangle uses, keeping the order of the rest. With `stand_ins`, each
 * vertex first gives way to the one named there. */
bool mesh_compact(xm_mesh *mesh, const uint32_t *stand_ins);

/* Joins the vertices that are equal in every way, and drops those that are unused. */
bool mesh_join_equal(xm_mesh *mesh);

/* A new array with a number for each vertex, equal where the bones and weights are. */
uint32_t *mesh_skin_numbers(const xm_mesh *mesh);

void mesh_drop_normals(xm_mesh *mesh);

/* Runs `edit` on every mesh that has triangles, then reports what it dropped and any lack of
 * memory. */
typedef bool mesh_edit(xm_mesh *mesh, void *context);
bool edit_each_mesh(xm_scene *scene, unsigned threads, mesh_edit *edit, void *context,
                    xm_report *report);

/* The same, for a caller that reports. */
bool edit_meshes_quietly(xm_scene *scene, unsigned threads, mesh_edit *edit, void *context);

size_t count_meshes_with_faces(const xm_scene *scene);

/* Warns if dropping collapsed triangles has left fewer of those than there were. */
void report_emptied_meshes(const xm_scene *scene, size_t before, xm_report *report);

/* Warns, and returns true, if dropping them would leave the scene with no face at all. D3DX refuses
 * such a file, so the pass should do nothing. */
bool has_only_collapsed_triangles(const xm_scene *scene, xm_report *report);

#endif
