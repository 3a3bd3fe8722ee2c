/* Writing OBJ and MTL. The caller closes the output, which is when a failed write is reported. */
#ifndef FORMATS_OBJ_WRITE_WRITE_H
#define FORMATS_OBJ_WRITE_WRITE_H

#include "base/output.h"

/* Writes the OBJ and, if the output has a folder, an MTL of the same stem beside it. */
bool obj_save(const xm_scene *scene, output *out, const xm_save_options *options,
              xm_report *report);

/* `library` is the name for the mtllib line, or NULL for none. Both files start with XM_OBJ_MARK.
 */
bool obj_write(const xm_scene *scene, const char *library, output *out,
               const xm_save_options *options, xm_report *report);

/* Textures go out as the materials spell them. */
bool mtl_write(const xm_scene *scene, output *out, xm_report *report);

#endif
