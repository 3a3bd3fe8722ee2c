/* What an FBX may hold and a scene cannot. */
#ifndef FORMATS_FBX_LOSSES_H
#define FORMATS_FBX_LOSSES_H

#include "formats/fbx/reader.h"

/* A curve of something other than a transform. */
typedef struct fbx_lost_curve {
    const fbx_connection *link; /* from its curve node to what that drives */
    fbx_text part;              /* of the driven property, such as "d|Y" */
    const fbx_array *values;
} fbx_lost_curve;

typedef LIST(fbx_lost_curve) fbx_lost_curves;

/* Lists those curves, and marks their arrays. A listed curve node has the place of its first as its
 * `made`. Free the list either way. */
bool fbx_plan_losses(fbx_reader *reader, fbx_lost_curves *curves);

/* Names each such kind once, and says so if the scene shows what the file would hide. */
void fbx_report_losses(const fbx_reader *reader, const fbx_lost_curves *curves);

#endif
