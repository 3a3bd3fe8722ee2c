/* Finding and reading the MTLs that an OBJ names. */
#ifndef OBJ_LIBRARIES_H
#define OBJ_LIBRARIES_H

#include "base/finder.h"
#include "obj/model.h"
#include "obj/mtl.h"

/* Fills the shelf, and the scene's list of libraries. A missing one is a warning. */
bool obj_read_libraries(const obj_model *model, const source *in, finder *search, mtl_shelf *shelf,
                        xm_scene *scene, xm_report *report);

#endif
