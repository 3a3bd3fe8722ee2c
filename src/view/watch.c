/* Polling files for changes. */
#include "view/watch.h"

#include "app/identity.h"
#include "base/path.h"
#include "base/text.h"
#include "scene/references.h"

#include <assert.h>

bool watch_add(watch *files, const char *path)
{
    if (name_map_get(&files->known, path) != XM_NONE)
        return true;
    char *copy = text_copy(path);
    if (copy && LIST_PUSH(files->files, (watched_file){copy, file_stat(path)}))
        return name_map_set(&files->known, path, 0);
    free(copy);
    return false;
}

/* A missing texture is awaited where its name points, and beside the model. */
static bool add_texture(watch *files, const char *folder, const char *name, const char *found)
{
    assert(name && *name);
    if (found)
        return watch_add(files, found);
    const char *bare = name;
    for (const char *c = name; *c; c++)
        if (*c == '/' || *c == '\\')
            bare = c + 1;
    char *beside = path_join(folder, bare);
    /* Someone else's absolute path could be a network share that takes seconds to not answer. */
    char *named = path_join(folder, path_is_absolute(name) ? bare : name);
    const bool ok = named && beside && watch_add(files, named) && watch_add(files, beside);
    free(named);
    free(beside);
    return ok;
}

bool watch_add_dependencies(watch *files, const xm_scene *scene)
{
    char *folder = path_folder(scene->path ? scene->path : "");
    bool ok = folder != NULL;
    for (size_t i = 0; ok && i < scene->library_count; i++)
        ok = watch_add(files, scene->libraries[i].path);
    for (reference file = references_of_scene(scene); ok && reference_next(&file);)
        if (*file.found || !reference_exists(scene, &file))
            ok = add_texture(files, folder, *file.written, *file.found);
    free(folder);
    return ok;
}

bool watch_has_file(const watch *files, file_status file)
{
    for (size_t i = 0; file.kind == FILE_REGULAR && i < files->files.count; i++)
        if (identity_same(files->files.items[i].status, file))
            return true;
    return false;
}

bool watch_poll(watch *files)
{
    bool changed = false;
    for (size_t i = 0; i < files->files.count; i++) {
        watched_file *file = &files->files.items[i];
        const file_status now = file_stat(file->path), before = file->status;
        changed |=
            now.kind != before.kind ||
            (now.kind == FILE_REGULAR && (now.size != before.size || now.number != before.number ||
                                          now.modified != before.modified));
        file->status = now;
    }
    const bool settled = files->unsettled && !changed;
    files->unsettled = changed;
    return settled;
}

void watch_free(watch *files)
{
    for (size_t i = 0; i < files->files.count; i++)
        free(files->files.items[i].path);
    free(files->files.items);
    name_map_free(&files->known);
    *files = (watch){0};
}
