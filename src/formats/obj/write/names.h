/* Names and paths as an OBJ or MTL can hold them: each stays on its line and means only itself. */
#ifndef FORMATS_OBJ_WRITE_NAMES_H
#define FORMATS_OBJ_WRITE_NAMES_H

#include "base/array.h"
#include "base/buffer.h"
#include "base/report.h"
#include "scene/unique_names.h"

/* Adds the text, with '_' for a control character or a '#' at the start, and after a
 * last backslash, which would join the next line. Returns whether the text was fine as it was. */
bool obj_add_line_text(buffer *out, const char *text);

/* A list of distinct names. Zero is an empty one. */
typedef struct obj_names {
    LIST(char *) list;
    unique_names taken;
    size_t changed; /* how many had bytes replaced */
    const char *first_changed;
} obj_names;

/* Appends a name like `wanted`, or like `fallback` if that is NULL or blank. False when memory
 * runs out. */
bool obj_names_add(obj_names *names, const char *wanted, const char *fallback);
void obj_names_report(const obj_names *names, const xm_scene *scene, xm_report *report);
void obj_names_free(obj_names *names);

/* The materials of the MTL. The copies that a .X file has of one, in each mesh, become one again.
 */
typedef struct obj_materials {
    obj_names names;
    uint32_t *places; /* for each of the scene's, in `names`; first uses count up from 0 */
} obj_materials;

/* False when memory runs out; free it either way. */
bool obj_materials_make(obj_materials *materials, const xm_scene *scene);
void obj_materials_free(obj_materials *materials);

#endif
