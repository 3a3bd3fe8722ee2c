/* What is odd about an OBJ's materials. Each kind is one message, which names the first few. */
#ifndef FORMATS_OBJ_READ_MTL_FINDINGS_H
#define FORMATS_OBJ_READ_MTL_FINDINGS_H

#include "base/name_tally.h"

typedef enum mtl_finding {
    MTL_UNDEFINED,
    MTL_OTHER_CASE,
    MTL_UNREADABLE,
    MTL_DECIMAL_COMMAS,
    MTL_MISSING_TEXTURE,
    MTL_BLACK_TEXTURE,
    MTL_LONE_TR,
    MTL_BLENDER_GLASS,
    MTL_INVISIBLE,
    MTL_NO_POWER,
    MTL_BYTE_COLORS,
    MTL_MAP_TRANSFORM,
    MTL_SECOND_BUMP,
    MTL_UNUSED,
    MTL_RESPELLED,
    MTL_FINDING_COUNT
} mtl_finding;

/* With `lossless`, a value that the reader has replaced counts as a loss too. */
void mtl_report_findings(const name_tally findings[static MTL_FINDING_COUNT], bool lossless,
                         xm_report *report);

#endif
