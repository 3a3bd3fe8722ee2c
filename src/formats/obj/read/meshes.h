/* A frame and a mesh for each object of the model or, where it has none, each group. */
#ifndef FORMATS_OBJ_READ_MESHES_H
#define FORMATS_OBJ_READ_MESHES_H

#include "formats/obj/read/model.h"

/* The runs' materials are the scene's by now. The model is good only for freeing afterwards. */
bool obj_make_meshes(obj_model *model, xm_scene *scene, const char *file,
                     const xm_load_options *options, xm_report *report);

#endif
