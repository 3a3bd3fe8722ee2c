/* The files that go with a saved model, in the form that its format and the options call for. */
#ifndef FORMATS_TEXTURES_H
#define FORMATS_TEXTURES_H

#include "formats/format.h"
#include "scene/references.h"

/* Whether a model in that format can refer to such a file. */
bool format_holds(const format_info *format, reference_kind kind);

typedef struct texture_file {
    const char *bytes;
    size_t size;
    const char *new_extension; /* NULL unless it was converted */

    /* Private. */
    source original;
    void *converted;
} texture_file;

/* Reads a reference that exists. A picture that cannot be converted stays as it is, with a warning.
 * Close the file either way. */
bool texture_open(texture_file *texture, const xm_scene *scene, const reference *file,
                  const format_info *format, const xm_texture_options *options, xm_report *report);
void texture_close(texture_file *texture);

/* The name for the texture's file, made from that of its original. Attempts after the first, which
 * is 0, have a suffix made from `checksum`. Returns a new string, or NULL. */
char *texture_name(const texture_file *texture, const char *original_name, uint32_t checksum,
                   uint32_t attempt);

/* Writes beside the model what it could not refer to otherwise: the scene's images, and textures in
 * a form that the format does not take. They replace no other file. The materials' found paths then
 * point to them. */
bool textures_write_beside(xm_scene *scene, output *model, const format_info *format,
                           xm_report *report);

#endif
