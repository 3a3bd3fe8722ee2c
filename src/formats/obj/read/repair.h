/* Putting a gathered model in order, and saying what was odd about it. */
#ifndef FORMATS_OBJ_READ_REPAIR_H
#define FORMATS_OBJ_READ_REPAIR_H

#include "formats/obj/read/model.h"

/* Afterwards there is at least one face, every face has finite positions, and the colours are
 * either absent or one for each position, from 0 to 1. */
bool obj_repair(obj_model *model, const char *file, xm_report *report);

#endif
