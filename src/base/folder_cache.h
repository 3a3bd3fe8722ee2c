/* What a batch reads once for all its models: the entries of folders, and parsed files. */
#ifndef BASE_FOLDER_CACHE_H
#define BASE_FOLDER_CACHE_H

#include "xmesh.h"

/* Sets `entry` to the name as the folder spells it in any case, which lasts as long as the cache,
 * or to NULL. False when memory runs out. */
bool folder_cache_find(xm_folder_cache *cache, const char *folder, const char *name,
                       const char **entry);

/* The item that is kept under the key, or NULL. It lasts as long as the cache. */
const void *folder_cache_get(xm_folder_cache *cache, const char *key);

/* Returns whether the cache took over the item, which then must not change. It declines the first
 * offer under each key, and so does not fill up with what only one model uses. */
bool folder_cache_offer(xm_folder_cache *cache, const char *key, void *item,
                        void (*release)(void *item));

#endif
