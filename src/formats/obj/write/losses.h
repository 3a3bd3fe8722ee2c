/* Saying what of a scene an OBJ has no place for. */
#ifndef FORMATS_OBJ_WRITE_LOSSES_H
#define FORMATS_OBJ_WRITE_LOSSES_H

#include "xmesh.h"

/* One note that lists it all, or none. */
void obj_report_losses(const xm_scene *scene, xm_report *report);

#endif
