#include "base/path.h"

#include "base/buffer.h"

#include <string.h>

#ifdef _WIN32
enum { WINDOWS_PATHS = true };
#else
enum { WINDOWS_PATHS = false };
#endif

static size_t drive_length(const char *path)
{
    return WINDOWS_PATHS && path[0] && path[1] == ':' ? 2 : 0;
}

bool path_is_separator(char c)
{
    return c == '/' || (WINDOWS_PATHS && c == '\\');
}

bool path_is_absolute(const char *path)
{
    return path_is_separator(*path) || drive_length(path);
}

const char *path_name(const char *path)
{
    const char *name = path + drive_length(path);
    for (const char *at = name; *at; at++)
        if (path_is_separator(*at))
            name = at + 1;
    return name;
}

const char *path_extension(const char *path)
{
    const char *name = path_name(path), *dot = strrchr(name, '.');
    return dot && dot != name ? dot : name + strlen(name);
}

char *path_folder(const char *path)
{
    const size_t length = (size_t)(path_name(path) - path);
    const bool is_root = length <= drive_length(path) + 1;
    return text_slice(path, is_root ? length : length - 1);
}

char *path_join(const char *folder, const char *name)
{
    if (!*folder || path_is_absolute(name))
        return text_copy(name);
    return text_format("%s%s%s", folder, *path_name(folder) ? "/" : "", name);
}

char *path_beside(const char *file, const char *name)
{
    return text_format("%.*s%s", (int)(path_name(file) - file), file, name);
}

char *path_with_ending(const char *path, const char *ending)
{
    return text_format("%.*s%s", (int)(path_extension(path) - path), path, ending);
}

char path_comparable(char c)
{
    return (char)(WINDOWS_PATHS ? text_lower(c) : c);
}

char *path_relative(const char *folder, const char *file)
{
    size_t shared = 0, i = 0; /* `shared` ends just after a separator of the file's */
    for (; folder[i] && path_comparable(folder[i]) == path_comparable(file[i]); i++)
        if (file[i] == '/')
            shared = i + 1;
    if (!folder[i] && file[i] == '/')
        return text_copy(file + i + 1);
    const bool on_network = WINDOWS_PATHS && strncmp(file, "//", 2) == 0;
    if (shared <= (on_network ? strlen("///") + strcspn(file + 2, "/") : 0))
        return text_copy(file); /* on another drive or share */

    buffer relative = {0};
    if (folder[shared])
        buffer_add_text(&relative, "../");
    for (const char *at = folder + shared; *at; at++)
        if (*at == '/')
            buffer_add_text(&relative, "../");
    buffer_add_text(&relative, file + shared);
    return buffer_take(&relative);
}
