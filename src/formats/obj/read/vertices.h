/* Making one vertex of each distinct combination of position, UV and normal. */
#ifndef FORMATS_OBJ_READ_VERTICES_H
#define FORMATS_OBJ_READ_VERTICES_H

#include "formats/obj/read/model.h"

/* The faces that become one mesh. */
typedef struct obj_part {
    const obj_run *runs;
    size_t run_count, corner_count;
    bool whole; /* it has every corner of the file, so its mesh may take the model's arrays */
} obj_part;

/* One thread's working space. Zero is a new one. */
typedef struct obj_vertex_table {
    uint32_t *latest; /* by position: 1 + its newest vertex in this part, or 0 */
    LIST(struct obj_vertex) vertices;
} obj_vertex_table;

/* Fills in the mesh's vertices, and replaces the position index of each of the part's corners with
 * its vertex. If a normal is missing, it is zero or the mesh has none, and `points` gets a new
 * array that says which vertices have the same position index. False when memory runs out. */
bool obj_share_vertices(obj_model *model, const obj_part *part, obj_vertex_table *table,
                        xm_mesh *mesh, uint32_t **points);

void obj_vertex_table_free(obj_vertex_table *table);

#endif
