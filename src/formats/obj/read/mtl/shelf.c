#include "formats/obj/read/mtl/shelf.h"

#include "base/file.h"
#include "base/folder_cache.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>

/* A smaller file is parsed about as soon as it is looked up. */
enum { BYTES_WORTH_CACHING = 2048 };

static void release(void *library)
{
    if (library)
        mtl_library_free(library);
    free(library);
}

static bool read_file(mtl_library *library, const char *path, xm_report *report)
{
    source in;
    if (!source_open(&in, path, report))
        return false;
    const bool ok = mtl_read(library, &in, report);
    source_close(&in);
    return ok;
}

/* Names this version of the file, by whichever path a model reaches it. Without one, the file is
 * not to be cached. False when memory runs out. */
static bool make_key(const char *path, char **key)
{
    const file_status status = file_stat(path);
    if (status.size < BYTES_WORTH_CACHING)
        return true;
    char *real = file_real_path(path);
    if (!real)
        return errno != ENOMEM;
    *key = text_format("%" PRIu64 " %" PRId64 " %s", status.size, status.modified, real);
    free(real);
    return *key != NULL;
}

static bool add_library(mtl_shelf *shelf, const char *path, xm_folder_cache *cache, const char *key,
                        xm_report *report)
{
    const size_t number = shelf->count++;
    shelf->paths[number] = path;
    shelf->libraries[number] = key ? folder_cache_get(cache, key) : NULL;
    if (shelf->libraries[number])
        return true;
    mtl_library *library = calloc(1, sizeof *library);
    shelf->libraries[number] = shelf->owned[number] = library;
    if (!library)
        return report_no_memory(report);
    if (!read_file(library, path, report))
        return false;
    if (key && folder_cache_offer(cache, key, library, release))
        shelf->owned[number] = NULL;
    return true;
}

/* The last library takes in all further files, so that a name is looked up only a few times. */
bool mtl_shelf_add(mtl_shelf *shelf, const char *path, xm_folder_cache *cache, xm_report *report)
{
    if (shelf->count == MTL_MOST_LIBRARIES)
        return read_file(shelf->owned[MTL_MOST_LIBRARIES - 1], path, report);
    char *key = NULL;
    if (cache && shelf->count + 1 < MTL_MOST_LIBRARIES && !make_key(path, &key))
        return report_no_memory(report);
    const bool ok = add_library(shelf, path, cache, key, report);
    free(key);
    return ok;
}

mtl_entry mtl_shelf_entry(const mtl_shelf *shelf, size_t library, size_t definition)
{
    const mtl_definition *found = &shelf->libraries[library]->definitions.items[definition];
    return (mtl_entry){found, shelf->libraries[library],
                       shelf->owned[library] ? found->file : shelf->paths[library]};
}

static mtl_entry find_first(const mtl_shelf *shelf, span name, bool loosely)
{
    for (size_t i = 0; i < shelf->count; i++) {
        const mtl_library *library = shelf->libraries[i];
        const uint32_t number = name_map_get_slice(
            loosely ? &library->by_loose_name : &library->by_name, name.start, span_length(name));
        if (number != XM_NONE)
            return mtl_shelf_entry(shelf, i, number);
    }
    return (mtl_entry){0};
}

mtl_entry mtl_shelf_find(const mtl_shelf *shelf, char *name)
{
    const span whole = {name, name + strlen(name)};
    mtl_entry found = find_first(shelf, whole, false);
    if (!found.definition)
        found = find_first(shelf, mtl_loose_name(whole), false);
    if (!found.definition)
        found = find_first(shelf, mtl_loose_name(whole), true);
    return found;
}

void mtl_shelf_free(mtl_shelf *shelf)
{
    for (size_t i = 0; i < shelf->count; i++)
        release(shelf->owned[i]);
}
