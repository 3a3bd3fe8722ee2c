/* Spelling a scene's texture paths for the place where it is saved. */
#ifndef FORMATS_RELINK_H
#define FORMATS_RELINK_H

#include "base/array.h"
#include "xmesh.h"

typedef struct relinked {
    xm_scene scene; /* shares all but its list of materials with the original */
    LIST(char *) paths;
} relinked;

/* `model` is a file in the folder that relative paths start from. The options' texture mode is not
 * AUTO. Call relinked_free whatever the result. */
bool relink(relinked *view, const xm_scene *scene, const char *model,
            const xm_save_options *options, xm_report *report);
void relinked_free(relinked *view);

#endif
