#include "base/finder.h"

#include "base/charset.h"
#include "base/file.h"
#include "base/folder_cache.h"
#include "base/path.h"
#include "base/text.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

finder finder_start(const xm_load_options *options)
{
    return (finder){.charset = options->charset, .cache = options->folder_cache};
}

void finder_end(finder *search)
{
    if (search->owns_cache)
        xm_folder_cache_free(search->cache);
    for (size_t i = 0; i < search->searched.count; i++)
        free(search->searched.items[i].path);
    free(search->searched.items);
}

void finder_hand_over(finder *search, xm_scene *scene)
{
    const size_t count = search->searched.count;
    if (count == 0)
        return;
    xm_dependency *all = realloc(scene->searched, (scene->searched_count + count) * sizeof *all);
    if (!all) {
        search->failed = true;
        return;
    }
    memcpy(all + scene->searched_count, search->searched.items, count * sizeof *all);
    scene->searched = all;
    scene->searched_count += count;
    search->searched.count = 0;
}

static char *checked(finder *search, char *text)
{
    search->failed |= !text;
    return text;
}

char *finder_spell(finder *search, const char *written)
{
    /* Decode first: in Shift-JIS a backslash's byte may be half of a character. */
    const char *charset = charset_of_name(search->charset, written);
    char *spelled = charset ? charset_to_utf8(charset, written, strlen(written), NULL)
                            : checked(search, text_copy(written));
    if (!spelled) {
        search->failed |= errno == ENOMEM;
        return NULL;
    }
    char *end = spelled;
    for (const char *at = spelled; *at; at++) {
        const char c = (char)(*at == '\\' ? '/' : *at);
        const bool repeated = c == '/' && end > spelled + 1 && end[-1] == '/';
        if (!repeated)
            *end++ = c;
        if (end == spelled + 2 && memcmp(spelled, "./", 2) == 0) {
            end = spelled;
            at += strspn(at + 1, "/\\");
        }
    }
    *end = '\0';
    return spelled;
}

bool finder_is_absolute(const char *spelled)
{
    return spelled[0] == '/' || (spelled[0] && spelled[1] == ':');
}

/* The path of the folder's entry of that name in any case. */
static char *step_into(finder *search, const char *folder, const char *name)
{
    char *exact = checked(search, path_join(folder, name));
    if (!exact || file_stat(exact).kind != FILE_MISSING)
        return exact;
    free(exact);
    if (!search->cache) {
        search->cache = xm_folder_cache_new();
        search->owns_cache = true;
    }
    const char *entry = NULL;
    search->failed |= !search->cache || !folder_cache_find(search->cache, folder, name, &entry);
    return entry ? checked(search, path_join(folder, entry)) : NULL;
}

static char *find_in_any_case(finder *search, const char *folder, const char *spelled)
{
    char *path = checked(search, text_copy(*spelled == '/' ? "/" : folder));
    for (const char *at = spelled; path && *(at += strspn(at, "/")); at += strcspn(at, "/")) {
        char *name = checked(search, text_slice(at, strcspn(at, "/")));
        char *next = name ? step_into(search, path, name) : NULL;
        free(name);
        free(path);
        path = next;
    }
    return path;
}

static void log_search(finder *search, const char *path, file_status status)
{
    const xm_dependency tried = {checked(search, text_copy(path)), status.kind == FILE_REGULAR,
                                 status.size, status.modified};
    if (tried.path && !LIST_PUSH(search->searched, tried)) {
        free(tried.path);
        search->failed = true;
    }
}

/* Only a regular file will do. Anything else could be a pipe or device, and reading one may never
 * end. */
char *finder_find(finder *search, const char *folder, const char *spelled)
{
    char *exact = checked(search, path_join(folder, spelled));
    if (!exact)
        return NULL;
    const file_status status = file_stat(exact);
    if (status.kind == FILE_REGULAR) {
        log_search(search, exact, status);
        return exact;
    }
    char *other = find_in_any_case(search, folder, spelled);
    const file_status other_status = other ? file_stat(other) : (file_status){0};
    const bool found = other_status.kind == FILE_REGULAR;
    log_search(search, exact, status);
    if (found)
        log_search(search, other, other_status);
    free(exact);
    if (found)
        return other;
    free(other);
    return NULL;
}

char *finder_find_anywhere(finder *search, const char *const *folders, size_t folder_count,
                           const char *written)
{
    char *spelled = finder_spell(search, written), *found = NULL;
    if (!spelled)
        return NULL;
    const char *name = path_name(spelled);
    for (size_t i = 0; !found && i < folder_count; i++)
        found = finder_find(search, folders[i], spelled);
    for (size_t i = 0; !found && name != spelled && i < folder_count; i++)
        found = finder_find(search, folders[i], name);
    free(spelled);
    return found;
}
