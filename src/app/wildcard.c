/* Matching a path against the file system, one component at a time. */
#include "app/wildcard.h"

#include "base/array.h"
#include "base/path.h"
#include "base/text.h"

#include <errno.h>
#include <string.h>

static bool matches(const char *pattern, const char *name)
{
    if (*name == '.' && *pattern != '.')
        return false;
    const char *after_star = NULL, *retry = NULL;
    while (*name) {
        if (*pattern == '*') {
            after_star = ++pattern;
            retry = name;
        } else if (*pattern == '?' || text_lower(*pattern) == text_lower(*name)) {
            name += *pattern++ == '?' ? MAX_OF(text_utf8_length(name), 1) : 1;
        } else if (after_star) {
            pattern = after_star;
            name = ++retry;
        } else {
            return false;
        }
    }
    return !pattern[strspn(pattern, "*")];
}

static bool add_path(file_names *paths, char *path)
{
    if (path && LIST_PUSH(*paths, path))
        return true;
    free(path);
    return false;
}

static bool add_matches(const char *folder, const char *pattern, file_names *paths)
{
    if (!strpbrk(pattern, "*?")) {
        char *path = path_join(folder, pattern);
        if (!path || file_stat(path).kind != FILE_MISSING)
            return add_path(paths, path);
        free(path);
        return true;
    }
    file_names names;
    errno = 0;
    bool ok = file_list(folder, &names) || errno != ENOMEM;
    for (size_t i = 0; ok && i < names.count; i++)
        if (matches(pattern, names.items[i]))
            ok = add_path(paths, path_join(folder, names.items[i]));
    file_names_free(&names);
    return ok;
}

bool wildcard_expand(const char *pattern, file_names *paths)
{
    char *folder = path_folder(pattern);
    if (!folder)
        return false;
    file_names folders = {0};
    const bool is_pattern = strpbrk(folder, "*?") && strlen(folder) < strlen(pattern) &&
                            file_stat(folder).kind == FILE_MISSING;
    bool ok =
        is_pattern ? wildcard_expand(folder, &folders) : add_path(&folders, text_copy(folder));
    for (size_t i = 0; ok && i < folders.count; i++)
        ok = add_matches(folders.items[i], path_name(pattern), paths);
    file_names_free(&folders);
    free(folder);
    return ok;
}
