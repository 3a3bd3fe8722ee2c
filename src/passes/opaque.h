/* What passes must know of the objects that a scene keeps without understanding them. */
#ifndef PASSES_OPAQUE_H
#define PASSES_OPAQUE_H

#include "xmesh.h"

/* How many objects hold the numbers of their mesh's vertices or triangles, by type. */
typedef struct numbered_objects {
    size_t counts[3];
    uint64_t numbering; /* a hash of the triangles of the meshes that have unknown objects */
} numbered_objects;

numbered_objects count_numbered_objects(const xm_scene *scene);
void drop_numbered_objects(xm_mesh *mesh);
/* Drops the objects of which xmesh cannot tell whether they hold such numbers. */
void drop_unknown_objects(xm_mesh *mesh);
/* Warns of those that have gone since they were counted, and of unknown objects in a mesh that has
 * been renumbered since. */
void report_dropped_objects(const xm_scene *scene, numbered_objects before, xm_report *report);

/* For when the last two corners of every triangle change places. */
void reverse_numbered_objects(xm_mesh *mesh);

/* False, with an error, if an object holds geometry or motion that would be left behind. */
bool check_objects_can_move(const xm_scene *scene, xm_report *report);

#endif
