/* --textures copy, and the textures that are converted or embedded in the input. A copy lies beside
 * the model under the texture's own name or, where that is taken, under one with a suffix made from
 * its path. */
#ifndef CLI_BUILD_TEXTURE_COPIES_H
#define CLI_BUILD_TEXTURE_COPIES_H

#include "cli/build/plan.h"
#include "scene/references.h"

/* The copies made so far in this run. Zero is an empty one. */
typedef struct texture_copies {
    name_map by_folder_and_source;
    file_names names;
    name_map effects; /* the paths at which our own are known to be */
} texture_copies;

/* Puts the texture beside the plan's model if it has to be there, and points the reference to the
 * copy. One thread at a time may call it, and the order of the calls decides who gets a name. */
bool texture_copy(const pipeline *run, plan *work, const xm_scene *scene, const reference *file,
                  xm_report *report);

/* The same for a file that must have that path, since an effect names it so. If a different file is
 * there already, that stays, and `taken` says so. */
bool texture_copy_as(const pipeline *run, plan *work, char **original, const char *path,
                     bool *taken, xm_report *report);

void texture_copies_free(texture_copies *copies);

#endif
