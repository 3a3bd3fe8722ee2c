#include "base/array.h"
#include "base/file_native.h"
#include "base/path.h"
#include "base/text.h"

#include <errno.h>
#include <string.h>

static void *or_no_memory(void *block)
{
    if (!block)
        errno = ENOMEM;
    return block;
}

file_status file_identified(const char *path, file_status status)
{
    const bool numbered =
        status.number != 0 && status.number != UINT32_MAX && status.number != UINT64_MAX;
    if (numbered || status.kind == FILE_MISSING || status.kind == FILE_SPECIAL)
        return status;
    char *real = file_real_path(path);
    uint64_t hash = 0xCBF29CE484222325U; /* FNV-1a */
    for (const char *at = real ? real : path; *at; at++)
        hash = (hash ^ (unsigned char)path_comparable(*at)) * 0x100000001B3U;
    free(real);
    status.number = hash;
    return status;
}

file_status file_stat(const char *path)
{
    return file_identified(path, native_stat(*path ? path : "."));
}

bool file_is_unchanged(file_status before, file_status now)
{
    return before.kind == FILE_REGULAR && now.kind == FILE_REGULAR && before.size == now.size &&
           before.modified == now.modified;
}

bool file_share_folder(const char *a, const char *b)
{
    char *folder_a = path_folder(a), *folder_b = path_folder(b);
    bool same = !folder_a || !folder_b || strcmp(folder_a, folder_b) == 0;
    if (!same) {
        const file_status one = file_stat(folder_a), other = file_stat(folder_b);
        same = one.kind == FILE_FOLDER && one.device == other.device && one.number == other.number;
    }
    free(folder_a);
    free(folder_b);
    return same;
}

/* Takes over `target`. */
static char *real_path_of_target(const char *link, char *target)
{
    char *folder = path_folder(link);
    char *joined = or_no_memory(folder ? path_join(folder, target) : NULL);
    char *real = joined ? file_real_path(joined) : NULL;
    free(folder);
    free(joined);
    free(target);
    return real;
}

char *file_real_path(const char *path)
{
    char *real = native_real_path(*path ? path : ".");
    if (real || errno == ENOMEM)
        return real;
    /* A loop of links has another errno, so this ends. */
    char *target = errno == ENOENT ? native_read_link(path) : NULL;
    if (target)
        return real_path_of_target(path, target);
    if (errno == ENOMEM)
        return NULL;
    char *folder = or_no_memory(path_folder(path));
    char *parent = folder && strlen(folder) < strlen(path) ? file_real_path(folder) : NULL;
    const char *name = path_name(path);
    if (parent && strcmp(name, "..") == 0)
        real = or_no_memory(path_folder(parent));
    else if (parent && (!*name || strcmp(name, ".") == 0))
        real = or_no_memory(text_copy(parent));
    else if (parent)
        real = or_no_memory(path_join(parent, name));
    free(folder);
    free(parent);
    return real;
}

bool file_names_add(file_names *names, const char *name)
{
    if (strcmp(name, ".") == 0 || strcmp(name, "..") == 0)
        return true;
    char *copy = or_no_memory(LIST_RESERVE(*names, 1) ? text_copy(name) : NULL);
    if (copy)
        names->items[names->count++] = copy;
    return copy != NULL;
}

static int by_bytes(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

bool file_list(const char *folder, file_names *names)
{
    *names = (file_names){0};
    if (!native_list(*folder ? folder : ".", names)) {
        file_names_free(names);
        return false;
    }
    if (names->count)
        qsort(names->items, names->count, sizeof *names->items, by_bytes);
    return true;
}

void file_names_free(file_names *names)
{
    for (size_t i = 0; i < names->count; i++)
        free(names->items[i]);
    free(names->items);
    *names = (file_names){0};
}

bool file_make_folders(const char *folder)
{
    if (file_stat(folder).kind == FILE_FOLDER)
        return true;
    char *parent = or_no_memory(path_folder(folder));
    const bool has_parent =
        parent && (strlen(parent) == strlen(folder) || file_make_folders(parent));
    free(parent);
    if (!has_parent)
        return false;
    if (native_make_folder(folder))
        return true;
    /* Another thread or program may just have made it. */
    const int cause = errno == EEXIST ? ENOTDIR : errno;
    if (file_stat(folder).kind == FILE_FOLDER)
        return true;
    errno = cause;
    return false;
}
