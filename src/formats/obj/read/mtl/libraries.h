/* Finding and reading the MTLs that an OBJ names. */
#ifndef FORMATS_OBJ_READ_MTL_LIBRARIES_H
#define FORMATS_OBJ_READ_MTL_LIBRARIES_H

#include "base/finder.h"
#include "formats/obj/read/model.h"
#include "formats/obj/read/mtl/shelf.h"

/* Fills the shelf, and the scene's list of libraries. A missing one is a warning. */
bool obj_read_libraries(const obj_model *model, const source *in, finder *search, mtl_shelf *shelf,
                        xm_scene *scene, const xm_load_options *options, xm_report *report);

#endif
