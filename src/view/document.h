/* One file on show: its scene as loaded, the same with the fixes applied, and the model of that. */
#ifndef VIEW_DOCUMENT_H
#define VIEW_DOCUMENT_H

#include "view/render/render.h"

/* Each is the `xmesh convert` option of the same name. */
typedef struct fixes {
    xm_axis up;
    xm_flip_options flip;
    bool opaque;
} fixes;

bool fixes_any(const fixes *chosen);

/* Zero is an empty one. */
typedef struct document {
    const char *path, *charset; /* borrowed */
    bool is_terrain;
    size_t triangle_limit; /* of a terrain that would be too dense at full size, or 0 */
    xm_scene *loaded, *fixed;
    texture_cache textures;
    model model;
} document;

/* Reads a .X, an OBJ or a heightmap. Nothing can be drawn before document_fix. */
bool document_load(document *item, const char *path, const char *charset, xm_report *report);

/* Makes the model anew, or on failure leaves it as it was. `findings`, if given, receives what
 * xm_check says of the file or, if there are fixes, of the file that they would give. */
bool document_fix(document *item, renderer *painter, const fixes *wanted, xm_report *findings,
                  xm_report *report);

void document_free(document *item);

/* The animation that has this name or, failing that, this number from 1. NULL after an error that
 * lists the choices. Without a name it is the first, or NULL if there is none. */
const xm_animation *document_animation(const document *item, const char *name, xm_report *report);

/* The direction from which it is first shown. */
camera document_first_view(const document *item);

#endif
