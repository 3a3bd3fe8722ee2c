#include "base/folder_cache.h"

#include "base/array.h"
#include "base/file.h"
#include "base/name_map.h"
#include "base/system.h"

#include <errno.h>

typedef struct listing {
    file_names names;
    name_map places; /* in `names`, by name in any case */
} listing;

typedef struct kept_item {
    void *item; /* NULL until its key is offered again */
    void (*release)(void *item);
} kept_item;

struct xm_folder_cache {
    system_lock lock;
    LIST(listing) listings;
    name_map folders;
    LIST(kept_item) kept;
    name_map keys;
};

xm_folder_cache *xm_folder_cache_new(void)
{
    xm_folder_cache *cache = calloc(1, sizeof *cache);
    if (cache)
        cache->lock = SYSTEM_LOCK_INIT;
    return cache;
}

static void listing_free(listing *entries)
{
    file_names_free(&entries->names);
    name_map_free(&entries->places);
}

void xm_folder_cache_free(xm_folder_cache *cache)
{
    if (!cache)
        return;
    for (size_t i = 0; i < cache->listings.count; i++)
        listing_free(&cache->listings.items[i]);
    free(cache->listings.items);
    name_map_free(&cache->folders);
    for (size_t i = 0; i < cache->kept.count; i++)
        if (cache->kept.items[i].item)
            cache->kept.items[i].release(cache->kept.items[i].item);
    free(cache->kept.items);
    name_map_free(&cache->keys);
    free(cache);
}

/* A folder that cannot be listed counts as empty. */
static const listing *listing_of(xm_folder_cache *cache, const char *folder)
{
    const uint32_t known = name_map_get(&cache->folders, folder);
    if (known != XM_NONE)
        return &cache->listings.items[known];

    listing entries = {.places.ignore_case = true};
    bool ok = file_list(folder, &entries.names) || errno != ENOMEM;
    for (size_t i = entries.names.count; ok && i-- > 0;)
        ok = name_map_set(&entries.places, entries.names.items[i], (uint32_t)i);
    if (!ok || !LIST_RESERVE(cache->listings, 1) ||
        !name_map_set(&cache->folders, folder, (uint32_t)cache->listings.count)) {
        listing_free(&entries);
        return NULL;
    }
    cache->listings.items[cache->listings.count] = entries;
    return &cache->listings.items[cache->listings.count++];
}

bool folder_cache_find(xm_folder_cache *cache, const char *folder, const char *name,
                       const char **entry)
{
    system_acquire(&cache->lock);
    const listing *entries = listing_of(cache, folder);
    const uint32_t place = entries ? name_map_get(&entries->places, name) : XM_NONE;
    *entry = place == XM_NONE ? NULL : entries->names.items[place];
    system_release(&cache->lock);
    return entries != NULL;
}

const void *folder_cache_get(xm_folder_cache *cache, const char *key)
{
    system_acquire(&cache->lock);
    const uint32_t known = name_map_get(&cache->keys, key);
    const void *item = known == XM_NONE ? NULL : cache->kept.items[known].item;
    system_release(&cache->lock);
    return item;
}

bool folder_cache_offer(xm_folder_cache *cache, const char *key, void *item,
                        void (*release)(void *item))
{
    system_acquire(&cache->lock);
    const uint32_t known = name_map_get(&cache->keys, key);
    const bool taken = known != XM_NONE && !cache->kept.items[known].item;
    if (taken)
        cache->kept.items[known] = (kept_item){item, release};
    /* Without the memory to remember the key, the next offer is declined too. */
    if (known == XM_NONE && LIST_PUSH(cache->kept, (kept_item){0}))
        name_map_set(&cache->keys, key, (uint32_t)cache->kept.count - 1);
    system_release(&cache->lock);
    return taken;
}
