/* What an FBX may hold and a scene cannot. */
#ifndef FORMATS_FBX_LOSSES_H
#define FORMATS_FBX_LOSSES_H

#include "formats/fbx/reader.h"

/* Names each such kind once, and says so if the scene shows what the file would hide. */
void fbx_report_losses(const fbx_reader *reader);

#endif
