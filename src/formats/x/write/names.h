/* The names that objects have in the file. A scene from .X keeps every name that the encoding can
 * hold; any other gets unique ones that every loader takes. Games find bones and clips by name, so
 * in an imported rig those keep all that text can hold, and choose before anything else does. */
#ifndef FORMATS_X_WRITE_NAMES_H
#define FORMATS_X_WRITE_NAMES_H

#include "base/array.h"
#include "base/report.h"
#include "scene/unique_names.h"

typedef enum x_naming {
    X_NAMING_BINARY,  /* any bytes */
    X_NAMING_TEXT,    /* [A-Za-z_][A-Za-z0-9_-]*, keywords aside */
    X_NAMING_PORTABLE /* the same without '-', and at most 39 bytes */
} x_naming;

typedef struct x_rename {
    const char *old_name;
    const char *new_name; /* NULL until x_names_settle */
} x_rename;

typedef struct x_names {
    const xm_scene *scene;
    x_naming naming;
    bool failed; /* memory ran out */

    unique_names taken;
    LIST(char *) made;
    LIST(x_rename) renames;
    size_t settled;          /* how many of those have their new name */
    name_map rename_indices; /* by old name */

    /* Portable only: a name for each frame, then each material, then each mesh. */
    const char **unique;
    uint32_t *copies;     /* of each material, so far */
    const char **clips;   /* a name for each animation, in a rig */
    size_t changed_count; /* of those, how many had bytes replaced */
    x_rename first_changed;
} x_names;

void x_names_start(x_names *names, const xm_scene *scene, x_naming naming);
void x_names_free(x_names *names);

/* Whether the scene has bones or animations. */
bool x_scene_moves(const xm_scene *scene);

/* How to spell a name, which may be NULL. Equal names are always spelled alike, so that references
 * hold. One that cannot be held is only noted until x_names_settle. */
const char *x_name(x_names *names, const char *name);
const char *x_frame_name(x_names *names, size_t frame);
const char *x_material_name(x_names *names, size_t material);
const char *x_mesh_name(x_names *names, size_t mesh);
const char *x_clip_name(x_names *names, size_t animation);
/* For an object that nothing refers to. An imported scene's never takes a frame's name. */
const char *x_label(x_names *names, const char *name);
/* The name for the material's next definition. Portable copies after the first are numbered. */
const char *x_material_copy_name(x_names *names, size_t material);

/* Keeps new names clear of this one. */
void x_names_reserve(x_names *names, const char *name);

/* A new unique name like `model`. */
const char *x_names_make(x_names *names, const char *model);

/* Once all names have been seen, finds new ones for those that were noted. Returns whether there
 * were any, in which case what was spelled so far must be spelled again. */
bool x_names_settle(x_names *names);

/* Forgets the copies of materials, before the file is spelled again. */
void x_names_restart(x_names *names);

void x_names_report(const x_names *names, xm_report *report);

#endif
