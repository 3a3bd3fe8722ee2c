/* Looking up a folder's entry in any letter case. */
#ifndef BASE_FOLDER_CACHE_H
#define BASE_FOLDER_CACHE_H

#include "xmesh.h"

/* Sets `entry` to the name as the folder spells it, which lasts as long as the cache, or to NULL.
 * False when memory runs out. */
bool folder_cache_find(xm_folder_cache *cache, const char *folder, const char *name,
                       const char **entry);

#endif
