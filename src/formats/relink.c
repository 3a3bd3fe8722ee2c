#include "formats/relink.h"

#include "base/charset.h"
#include "base/file.h"
#include "base/finder.h"
#include "base/path.h"
#include "base/report.h"

#include <errno.h>
#include <string.h>

typedef struct relinker {
    relinked *view;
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
static const char *way_down(const char *folder, const char *path)
{
    const size_t length = strlen(folder);
    const bool below = length ? strncmp(path, folder, length) == 0 && path[length] == '/'
                              : !path_is_absolute(path);
    return below && !strstr(path + length, "..") ? path + length + (length > 0) : NULL;
}

static char *way_to(const relinker *links, const char *found)
{
    char *real = locate(found);
    if (!real)
        return NULL;
    const bool bare = links->options->textures == XM_TEXTURES_NAME;
    char *way = bare ? text_copy(path_name(real)) : path_relative(links->real_folder, real);
    free(real);
    /* A link beside the model is part of its layout, wherever it leads on this machine. */
    const char *down = way_down(links->folder, found);
    if (way && !bare && down && !text_equal_nocase(way, down)) {
        free(way);
        way = text_copy(down);
    }
    return way;
}

static bool is_utf8(const char *text)
{
    for (size_t length; *text; text += length)
        if (!(length = text_utf8_length(text)))
            return false;
    return true;
}

/* For a file that was not found. A path on the artist's own drive can only work as a bare name. */
static char *tidied(const relinker *links, const char *written)
{
    const char *charset = links->options->charset;
    const bool bare = links->options->textures == XM_TEXTURES_NAME;
    if (!charset && !bare && !is_utf8(written))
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
    char *path = found ? way_to(links, found) : tidied(links, written);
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

static bool relink_texture(relinker *links, char **texture, const char *found)
{
    if (!*texture || !**texture)
        return true;
    if (!LIST_RESERVE(links->view->paths, 1))
        return false;
    char *path = respelled(links, *texture, found);
    if (!path)
        return errno != ENOMEM;
    *texture = links->view->paths.items[links->view->paths.count++] = path;
    return true;
}

static bool relink_materials(relinker *links)
{
    xm_scene *scene = &links->view->scene;
    for (size_t i = 0; i < scene->material_count; i++) {
        xm_material *material = &scene->materials[i];
        if (!relink_texture(links, &material->texture, material->texture_path))
            return false;
        for (xm_layer *layer = material->layers; layer < material->layers + material->layer_count;
             layer++)
            if (!relink_texture(links, &layer->texture, layer->texture_path))
                return false;
    }
    return true;
}

bool relink(relinked *view, const xm_scene *scene, const char *model,
            const xm_save_options *options, xm_report *report)
{
    *view = (relinked){.scene = *scene};
    view->scene.materials =
        array_copy(scene->materials, scene->material_count, sizeof *scene->materials);
    if (!view->scene.materials)
        return report_no_memory(report);
    if (options->textures == XM_TEXTURES_KEEP)
        return true;

    relinker links = {.view = view, .options = options, .folder = path_folder(model)};
    links.real_folder = links.folder ? file_real_path(links.folder) : NULL;
    const bool ok = links.real_folder
                        ? relink_materials(&links) || report_no_memory(report)
                        : report_error(report, IN_FILE(model), "cannot write: %s", strerror(errno));
    if (links.unwritable_count)
        report_warning(report, IN_FILE(scene->path),
                       "%s cannot hold the way to %zu texture%s, such as '%s'; kept as written",
                       options->charset, links.unwritable_count,
                       text_plural(links.unwritable_count), links.first_unwritable);
    free(links.folder);
    free(links.real_folder);
    return ok;
}

void relinked_free(relinked *view)
{
    for (size_t i = 0; i < view->paths.count; i++)
        free(view->paths.items[i]);
    free(view->paths.items);
    free(view->scene.materials);
}
