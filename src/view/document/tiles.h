/* The tiles of `xmesh terrain --tile-files`, in one scene, each at the level that its distance asks
 * for. */
#ifndef VIEW_DOCUMENT_TILES_H
#define VIEW_DOCUMENT_TILES_H

#include "view/render/model.h"
#include "view/watch.h"

typedef struct tile_level {
    long long row, column, level;
    double error;
    size_t first_mesh, mesh_count;
    const char *file; /* this and the next only while loading */
    xm_vec3 origin;
    box bounds; /* in model space */
} tile_level;

/* In the order of rows, columns and levels. Zero is an empty one; release it with free(items). */
typedef LIST(tile_level) tile_list;

bool tiles_is_index(const char *path);

/* Reads the index and every file that it lists, and watches those. */
xm_scene *tiles_load(tile_list *tiles, const char *path, watch *sources, xm_report *report);

/* Sets `unused` for the meshes of all levels but one of each tile: the coarsest whose error is too
 * small to see, in a picture of so many pixels' height. The camera is in world space. */
void tiles_choose(tile_list *tiles, const model *shape, const camera *view, double height,
                  bool *unused);

/* Whether a mesh belongs to a level other than its tile's finest. */
bool tiles_is_coarser(const tile_list *tiles, size_t mesh);

#endif
