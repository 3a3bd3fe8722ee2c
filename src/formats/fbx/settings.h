/* The units, axes and clock of a document. */
#ifndef FORMATS_FBX_SETTINGS_H
#define FORMATS_FBX_SETTINGS_H

#include "formats/fbx/syntax/document.h"
#include "scene/quaternion.h"

typedef struct fbx_settings {
    double metres; /* in a unit */
    /* Every space has its Z multiplied by `z_sign`, which makes it left-handed. The world is then
     * turned upright. Only top-level frames take that turn, so the bones of one rig have the same
     * spaces whichever way up it was exported. */
    double z_sign;
    quaternion upright;
    double second; /* in the units of the keys' times */
    double frames_per_second;
} fbx_settings;

fbx_settings fbx_read_settings(const fbx_document *document);

#endif
