/* Finding the files that a model names, by paths that were written on another machine. */
#ifndef BASE_FINDER_H
#define BASE_FINDER_H

#include "base/array.h"
#include "xmesh.h"

typedef struct finder {
    const char *charset; /* of the written paths, or NULL for the system's own */
    xm_folder_cache *cache;
    bool owns_cache;
    bool failed;                  /* memory ran out */
    LIST(xm_dependency) searched; /* private */
} finder;

finder finder_start(const xm_load_options *options);
void finder_end(finder *search);

/* A reader calls this before finder_end, to add every path that was tried to the scene's
 * `searched`. Running out of memory sets `failed`. */
void finder_hand_over(finder *search, xm_scene *scene);

/* Each of these returns a new string, or NULL: `failed` then tells whether memory ran out. */

/* A written path in the system's encoding, with single '/' for separators. */
char *finder_spell(finder *search, const char *written);

/* The regular file at a spelled path from the folder, in that letter case or else any. */
char *finder_find(finder *search, const char *folder, const char *spelled);

/* The same for a written path: as it is from each folder, then by its bare name in each. */
char *finder_find_anywhere(finder *search, const char *const *folders, size_t folder_count,
                           const char *written);

/* Whether a spelled path starts at a root or a drive, on any system. */
bool finder_is_absolute(const char *spelled);

#endif
