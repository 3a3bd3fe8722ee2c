/* The scene's materials, from the names that the faces use and the MTLs that define them. */
#ifndef FORMATS_OBJ_READ_MTL_MATERIALS_H
#define FORMATS_OBJ_READ_MTL_MATERIALS_H

#include "formats/obj/read/model.h"

/* Afterwards each run's material is one of the scene's, and its UVs have its texture's transform.
 */
bool obj_make_materials(obj_model *model, xm_scene *scene, const source *in,
                        const xm_load_options *options, xm_report *report);

#endif
