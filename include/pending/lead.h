#ifndef PENDING_LEAD_H
#define PENDING_LEAD_H

#include "xmesh.h"

/* The XM_VERSION of the library that is running. */
const char *xm_version(void);

/* The library's own calloc() and free(). A DLL may have another heap than the program that uses it,
 * and then these stand in wherever this header speaks of malloc() or free(). */
void *xm_allocate(size_t size);
void xm_free_memory(void *block);

/* As xm_load and xm_load_memory, for .X alone. A program that loads only so, and then measures and
 * poses, needs no library but zlib beside the static libxmesh. */
xm_scene *xm_load_x(const char *path, const xm_load_options *options, xm_report *report);
xm_scene *xm_load_x_memory(const void *data, size_t size, const char *path,
                           const xm_load_options *options, xm_report *report);

/* Converts each texture that is not yet as the options want it into one of the scene's images, to
 * which its materials then refer. One that cannot be read stays as it is, with a warning. */
bool xm_convert_textures(xm_scene *scene, const xm_texture_options *options, xm_report *report);

/* Converts every name, path and string from one character set to another, where NULL is UTF-8. One
 * that cannot be converted stays as it is, with a warning. Save with `charset` set to `to`. */
bool xm_recode(xm_scene *scene, const char *from, const char *to, xm_report *report);

#endif
