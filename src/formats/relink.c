#include "formats/relink.h"

#include "base/array.h"
#include "base/charset.h"
#include "base/file.h"
#include "base/finder.h"
#include "base/path.h"
#include "base/report.h"
#include "scene/references.h"
#include "scene/scene.h"

#include <errno.h>
#include <string.h>

typedef struct relinker {
    const xm_save_options *options;
    char *folder, *real_folder;
    size_t unwritable_count; /* paths that the character set cannot hold */
    const char *first_unwritable;
} relinker;

/* The file's real path, which on Windows has the letter case of the disk. A link to a file of
 * another name, as content stores make them, is not followed. */
static char *locate(const char *path)
{
    char *real = file_real_path(path);
    if (!real || text_equal_nocase(path_name(real), path_name(path)))
        return real;
    free(real);
    char *folder = path_folder(path), *real_folder = folder ? file_real_path(folder) : NULL;
    real = real_folder ? path_join(real_folder, path_name(path)) : NULL;
    free(folder);
    free(real_folder);
    return real;
}

/* The rest of a path that is spelled as going straight down from the folder, or NULL. */
static const char *path_below(const char *folder, const char *path)
{
    const size_t length = strlen(folder);
    const bool below = length ? strncmp(path, folder, length) == 0 && path[length] == '/'
                              : !path_is_absolute(path);
    return below && !strstr(path + length, "..") ? path + length + (length > 0) : NULL;
}

static char *relative_path(const relinker *links, const char *found)
{
    char *real = locate(found);
    if (!real)
        return NULL;
    const bool bare = links->options->textures == XM_TEXTURES_NAME;
    char *relative = bare ? text_copy(path_name(real)) : path_relative(links->real_folder, real);
    free(real);
    /* A link beside the model is part of its layout, wherever it leads on this machine. */
    const char *below = path_below(links->folder, found);
    if (relative && !bare && below && !text_equal_nocase(relative, below)) {
        free(relative);
        relative = text_copy(below);
    }
    return relative;
}

static bool relinker_start(relinker *links, const char *model, const xm_save_options *options)
{
    *links = (relinker){.options = options, .folder = path_folder(model)};
    links->real_folder = links->folder ? file_real_path(links->folder) : NULL;
    return links->real_folder != NULL;
}

static void relinker_end(relinker *links)
{
    free(links->folder);
    free(links->real_folder);
}

char *relink_relative_path(const char *model, const char *found)
{
    const xm_save_options options = {.textures = XM_TEXTURES_RELATIVE};
    relinker links;
    char *relative = relinker_start(&links, model, &options) ? relative_path(&links, found) : NULL;
    relinker_end(&links);
    return relative;
}

/* For a file that was not found. A path on the artist's own drive can only work as a bare name. */
static char *tidied(const relinker *links, const char *written)
{
    const char *charset = links->options->charset;
    const bool bare = links->options->textures == XM_TEXTURES_NAME;
    if (!charset && !bare && !text_is_utf8(written, strlen(written)))
        return text_copy(written); /* a backslash's byte may be half of a character */
    finder search = {.charset = charset};
    char *spelled = finder_spell(&search, written);
    if (spelled && (bare || finder_is_absolute(spelled)) && *path_name(spelled))
        memmove(spelled, path_name(spelled), strlen(path_name(spelled)) + 1);
    return spelled;
}

/* On failure errno is ENOMEM, or the path is best left as it was written. */
static char *respelled(relinker *links, const char *written, const char *found)
{
    char *path = found ? relative_path(links, found) : tidied(links, written);
    if (!path || !links->options->charset)
        return path;
    char *encoded = charset_from_utf8(links->options->charset, path);
    const int cause = errno;
    free(path);
    if (!encoded && cause != ENOMEM && links->unwritable_count++ == 0)
        links->first_unwritable = found ? found : written;
    errno = cause;
    return encoded;
}

static bool relink_references(relinker *links, xm_scene *scene)
{
    for (reference file = references_of_scene(scene); reference_next(&file);) {
        char *path = respelled(links, *file.written, *file.found);
        if (path) {
            free(*file.written);
            *file.written = path;
        } else if (errno == ENOMEM) {
            return false;
        }
    }
    return true;
}

static bool copy_materials(xm_scene *copy, const xm_scene *scene)
{
    *copy = *scene;
    copy->material_count = 0;
    copy->materials = array_new(scene->material_count, sizeof *copy->materials);
    if (!copy->materials)
        return false;
    for (; copy->material_count < scene->material_count; copy->material_count++)
        if (!material_copy(&copy->materials[copy->material_count],
                           &scene->materials[copy->material_count]))
            return false;
    return true;
}

bool relink(xm_scene *relinked, const xm_scene *scene, const char *model,
            const xm_save_options *options, xm_report *report)
{
    if (!copy_materials(relinked, scene))
        return report_no_memory(report);
    if (options->textures == XM_TEXTURES_KEEP)
        return true;

    relinker links;
    bool ok = true;
    if (!relinker_start(&links, model, options))
        ok = report_error(report, IN_FILE(model), "cannot write: %s", strerror(errno));
    else if (!relink_references(&links, relinked))
        ok = report_no_memory(report);
    if (links.unwritable_count)
        report_warning(report, "charset", IN_FILE(scene->path),
                       "%s cannot hold the path of %zu texture%s, such as '%s'; kept as written",
                       options->charset, links.unwritable_count,
                       text_plural(links.unwritable_count), links.first_unwritable);
    relinker_end(&links);
    return ok;
}

void relinked_free(xm_scene *relinked)
{
    for (size_t i = 0; i < relinked->material_count; i++)
        material_clear(&relinked->materials[i]);
    free(relinked->materials);
}
