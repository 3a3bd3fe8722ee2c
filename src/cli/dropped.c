/* `xmesh FILE...` with no command, which is what dropping files on xmesh.exe runs. Models go to
 * `convert` and heightmaps to `terrain`, each with all the options that follow the files. */
#include "app/console.h"
#include "app/identity.h"
#include "app/inputs.h"
#include "app/wildcard.h"
#include "base/path.h"
#include "cli/batch.h"
#include "cli/commands.h"
#include "scene/references.h"
#include "xmesh.h"

#include <string.h>

typedef LIST(char *) argument_list;

typedef struct sorting {
    file_names files;
    name_map used; /* the identities of the files that belong to the models */
    argument_list models, heightmaps;
    bool has_folder;
} sorting;

static const command_line program = {.program = "xmesh"};

bool dropped_is_input(const char *word)
{
    if (*word == '-')
        return false;
    return file_stat(word).kind != FILE_MISSING || format_by_extension(word) ||
           xm_is_heightmap_path(word) || strpbrk(word, "*?");
}

/* Windows leaves wildcards to the program, and one may match files of both kinds. */
static bool add_files(file_names *files, const char *word)
{
    const size_t before = files->count;
    if (file_stat(word).kind == FILE_MISSING && strpbrk(word, "*?") &&
        !wildcard_expand(word, files))
        return false;
    if (files->count > before)
        return true;
    char *copy = LIST_RESERVE(*files, 1) ? text_copy(word) : NULL;
    return copy && LIST_PUSH(*files, copy);
}

static bool mark_used(name_map *used, const char *path)
{
    const file_status status = file_stat(path);
    return status.kind != FILE_REGULAR || identity_set(used, status, 0);
}

/* A model that cannot be read uses nothing, and converting it will say why. */
static bool mark_files_of(name_map *used, const char *model)
{
    xm_scene *scene = file_stat(model).kind == FILE_REGULAR ? xm_load(model, NULL, NULL) : NULL;
    if (!scene)
        return true;
    bool ok = true;
    for (size_t i = 0; ok && i < scene->library_count; i++)
        ok = mark_used(used, scene->libraries[i].path);
    for (reference file = references_of_scene(scene); ok && reference_next(&file);)
        ok = !*file.found || mark_used(used, *file.found);
    xm_free(scene);
    return ok;
}

/* People select a model together with its MTL and textures, and a texture is no heightmap. */
static bool find_used_files(sorting *work)
{
    bool has_others = false, ok = true;
    for (size_t i = 0; i < work->files.count; i++)
        has_others |= !format_by_extension(work->files.items[i]);
    for (size_t i = 0; ok && has_others && i < work->files.count; i++)
        if (format_by_extension(work->files.items[i]))
            ok = mark_files_of(&work->used, work->files.items[i]);
    return ok;
}

static bool sort_files(sorting *work)
{
    for (size_t i = 0; i < work->files.count; i++) {
        char *path = work->files.items[i];
        const file_status status = file_stat(path);
        if (status.kind == FILE_REGULAR && identity_get(&work->used, status) != XM_NONE)
            continue;
        work->has_folder |= status.kind == FILE_FOLDER;
        const bool is_heightmap = status.kind != FILE_FOLDER && xm_is_heightmap_path(path);
        argument_list *kind = is_heightmap ? &work->heightmaps : &work->models;
        if (!LIST_PUSH(*kind, path))
            return false;
    }
    return true;
}

static bool has_option(char *const *options, const char *start)
{
    for (; *options; options++)
        if (strncmp(*options, start, strlen(start)) == 0)
            return true;
    return false;
}

static bool share_stem(const char *a, const char *b)
{
    const char *name = path_name(a), *other = path_name(b);
    const ptrdiff_t length = path_extension(name) - name;
    if (length != path_extension(other) - other)
        return false;
    for (ptrdiff_t i = 0; i < length; i++)
        if (path_comparable(name[i]) != path_comparable(other[i]))
            return false;
    return true;
}

/* Each command keeps its own outputs apart, but knows nothing of the other's. */
static int refuse_shared_outputs(const sorting *work, char *const *options)
{
    if (work->models.count == 0 || work->heightmaps.count == 0)
        return EXIT_DONE;
    if (has_option(options, "-o") || has_option(options, "--output") ||
        has_option(options, "--depfile"))
        return options_error(&program, "models and heightmaps cannot share -o or --depfile; run "
                                       "'xmesh convert' and 'xmesh terrain' in turn");
    const bool one_folder = has_option(options, "-d") || has_option(options, "--out-dir");
    for (size_t m = 0; m < work->models.count; m++) {
        for (size_t h = 0; h < work->heightmaps.count; h++) {
            const char *model = work->models.items[m], *map = work->heightmaps.items[h];
            if (share_stem(model, map) && (one_folder || file_share_folder(model, map)))
                return options_error(&program,
                                     "'%s' and '%s' would become the same file; leave one out",
                                     model, map);
        }
    }
    return EXIT_DONE;
}

static int run(int (*command)(int, char **), const argument_list *files, char *const *options,
               char *further)
{
    if (files->count == 0)
        return EXIT_DONE;
    argument_list arguments = {0};
    char name[] = "xmesh";
    bool ok = LIST_PUSH(arguments, name) && (!further || LIST_PUSH(arguments, further));
    for (size_t i = 0; ok && i < files->count; i++)
        ok = LIST_PUSH(arguments, files->items[i]);
    for (; ok && *options; options++)
        ok = LIST_PUSH(arguments, *options);
    ok = ok && LIST_PUSH(arguments, NULL);
    const int status =
        ok ? command((int)arguments.count - 1, arguments.items) : batch_out_of_memory();
    free(arguments.items);
    return status;
}

static int run_both(const sorting *work, char *const *options)
{
    /* A folder's pictures are textures, and its .X files are what the last run made. */
    char all_but_x[] = "--from=obj,gltf,fbx";
    char *from = work->has_folder && !has_option(options, "--from") ? all_but_x : NULL;
    const int converted = run(command_convert, &work->models, options, from);
    if (converted == EXIT_USAGE)
        return converted;
    const int meshed = run(command_terrain, &work->heightmaps, options, NULL);
    return MAX_OF(converted, meshed);
}

int command_dropped(char **words)
{
    sorting work = {0};
    bool ok = true;
    for (; ok && *words && **words != '-'; words++)
        ok = add_files(&work.files, *words);
    ok = ok && find_used_files(&work) && sort_files(&work);
    int status = ok ? refuse_shared_outputs(&work, words) : batch_out_of_memory();
    if (status == EXIT_DONE)
        status = run_both(&work, words);
    file_names_free(&work.files);
    name_map_free(&work.used);
    free(work.models.items);
    free(work.heightmaps.items);
    return status;
}
