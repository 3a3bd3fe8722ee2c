/* Parsing an OBJ's chunks on all cores, and joining them in order. */
#ifndef FORMATS_OBJ_READ_GATHER_H
#define FORMATS_OBJ_READ_GATHER_H

#include "formats/obj/read/model.h"

/* Fills a zeroed model, whose indices are then all in range. Free it whatever the result. */
bool obj_gather(obj_model *model, const source *in, const xm_load_options *options,
                xm_report *report);

#endif
