/* What only the text of an OBJ and its MTLs holds, and so would be lost if they were written again
 * from the scene. This is for the option `lossless`. */
#ifndef FORMATS_OBJ_READ_LOSSLESS_H
#define FORMATS_OBJ_READ_LOSSLESS_H

#include "formats/obj/read/model.h"

/* Reports each kind as a loss: polygons, unused values, comments, digits and so on. */
bool obj_report_text_losses(const obj_model *model, const source *in, xm_report *report);

/* The same for the comments and digits of an MTL. */
bool mtl_report_text_losses(const char *path, xm_report *report);

#endif
