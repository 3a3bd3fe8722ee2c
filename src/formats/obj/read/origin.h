/* Models that lie so far from the origin that floats cannot hold them. */
#ifndef FORMATS_OBJ_READ_ORIGIN_H
#define FORMATS_OBJ_READ_ORIGIN_H

#include "formats/obj/read/model.h"

/* Warns of such a model or, with the option `center`, shifts its positions and sets the scene's
 * origin. Only then is the text read again. The model has at least one face. */
bool obj_settle_origin(obj_model *model, xm_scene *scene, const source *in,
                       const xm_load_options *options, xm_report *report);

#endif
