/* The .X grammar as it is written, shared by the files that write each kind of object. Nothing here
 * returns a failure: the script and the names remember when memory has run out. */
#ifndef FORMATS_X_WRITE_WRITER_H
#define FORMATS_X_WRITE_WRITER_H

#include "formats/x/templates.h"
#include "formats/x/write/layout.h"
#include "formats/x/write/names.h"
#include "formats/x/write/script.h"

/* What a pass over the scene came across, to be reported before the first byte goes out. */
typedef struct x_findings {
    size_t large_meshes;
    const xm_mesh *first_large_mesh;
    size_t changed_strings;
    char first_changed_string[128];
    bool too_deep; /* for D3DX */
    size_t undeclared;
    const xm_object *first_undeclared;

    /* Against Wine's limits. */
    size_t top_objects;
    size_t objects, string_bytes; /* in the open top-level object */
    size_t most_objects, most_string_bytes, most_children, longest_name;
    const char *fullest_type; /* of the object with the most children */
} x_findings;

typedef struct x_open_object {
    const char *type;
    size_t children;
    size_t stack; /* what its ancestors take of D3DX's */
} x_open_object;

typedef struct x_writer {
    const xm_scene *scene;
    x_layout layout;
    x_names names;
    const char **group_names;
    x_templates templates;
    bool *declare;        /* for each known template: the file needs its declaration */
    bool omit_identities; /* of frames, so that D3DX takes a deeper tree */

    x_script script;
    LIST(x_open_object) open;
    x_findings found;
} x_writer;

/* ---- syntax.c ---- */

/* `name` is as the file spells it, or NULL. */
void x_begin(x_writer *writer, const char *type, const char *name);
void x_end(x_writer *writer);
void x_put_reference(x_writer *writer, const char *name);

/* Each of these writes one member, from a new line. */
void x_put_integer(x_writer *writer, size_t value);
void x_put_float(x_writer *writer, float value);
void x_put_color(x_writer *writer, xm_color color, bool with_alpha);
void x_put_matrix(x_writer *writer, const xm_matrix *matrix);
void x_put_string(x_writer *writer, const char *text, x_token mark);
void x_put_array(x_writer *writer, x_array array);
/* The count of rows, and then the array. */
void x_put_counted(x_writer *writer, x_array array);

/* A string with no line break or separator. */
void x_put_bare_string(x_writer *writer, const char *text);

/* ---- templates.c ---- */

/* Notes that the file uses a type. Returns its template, or NULL if there is none. */
const xm_template *x_use_template(x_writer *writer, const char *type);
/* The extensions that were used, and all the scene's own. */
void x_write_templates(x_writer *writer);
void x_write_object(x_writer *writer, const xm_object *object);
void x_write_objects(x_writer *writer, const xm_objects *objects);

/* ---- mesh.c ---- */

void x_write_material(x_writer *writer, size_t index);
void x_write_mesh(x_writer *writer, size_t index);

/* ---- scene.c ---- */

/* All but the templates. */
void x_write_scene(x_writer *writer);

/* ---- notes.c ---- */

/* Says what the finished script changes or leaves out, and which loaders will not take it. False
 * when memory runs out. */
bool x_report_script(const x_writer *writer, xm_report *report);

#endif
