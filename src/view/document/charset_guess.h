/* A .X or an OBJ does not say how its names are encoded. */
#ifndef VIEW_DOCUMENT_CHARSET_GUESS_H
#define VIEW_DOCUMENT_CHARSET_GUESS_H

#include "xmesh.h"

typedef struct charset_guess {
    bool is_legacy;   /* some name is not UTF-8 */
    const char *name; /* "Shift-JIS" if the names leave little doubt of that, and otherwise NULL */
} charset_guess;

charset_guess charset_guess_of(const xm_scene *scene);

#endif
