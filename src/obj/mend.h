/* Putting a gathered model in order, and saying what was odd about it. */
#ifndef OBJ_MEND_H
#define OBJ_MEND_H

#include "obj/model.h"

/* Afterwards there is at least one face, every face has finite positions, and the colours are
 * either absent or one for each position, from 0 to 1. */
bool obj_mend(obj_model *model, const char *file, xm_report *report);

#endif
