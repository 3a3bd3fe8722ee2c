#include "formats/relink.h"

#include "base/array.h"
#include "base/charset.h"
#include "base/file.h"
#include "base/finder.h"
#include "base/name_tally.h"
#include "base/path.h"
#include "base/report.h"
#include "formats/textures.h"
#include "scene/references.h"
#include "scene/scene.h"

#include <errno.h>
#include <string.h>

typedef struct relinker {
    const xm_save_options *options;
    const char *model;
    char *folder, *real_folder;
    name_tally unwritable; /* paths that the character set cannot hold */
    name_tally ambiguous;  /* paths in an unknown one, which may or may not have a backslash */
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
    *links = (relinker){.options = options, .model = model, .folder = path_folder(model)};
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

/* In an unknown character set, a backslash after a byte beyond ASCII may be half of a character, as
 * in Shift-JIS. Cutting there could leave only the extension. */
static char *bare_name_in_unknown_charset(relinker *links, const char *written)
{
    const char *name = written;
    for (const char *at = written; *at; at++)
        if (*at == '/' || (*at == '\\' && (at == written || (unsigned char)at[-1] < 0x80)))
            name = at + 1;
    if (strchr(name, '\\'))
        name_tally_add(&links->ambiguous, NOWHERE, written);
    return text_copy(*name ? name : written);
}

/* For a file that was not found. A path on the artist's own drive can only work as a bare name. */
static char *tidied(const relinker *links, const char *written, const char *charset)
{
    const bool bare = links->options->textures == XM_TEXTURES_NAME;
    finder search = {.charset = charset};
    char *spelled = finder_spell(&search, written);
    if (spelled && (bare || finder_is_absolute(spelled)) && *path_name(spelled))
        memmove(spelled, path_name(spelled), strlen(path_name(spelled)) + 1);
    return spelled;
}

/* On failure errno is ENOMEM, or the path is best left as it was written. */
static char *respelled(relinker *links, const char *written, const char *found)
{
    const bool utf8 = format_of(links->options->format)->utf8;
    /* The system's code page is only a guess, and no file was found to confirm it. */
    const bool is_unknown = !links->options->charset && !text_is_utf8(written, strlen(written));
    const bool bare = links->options->textures == XM_TEXTURES_NAME;
    if (!found && is_unknown)
        return bare ? bare_name_in_unknown_charset(links, written) : text_copy(written);
    const char *charset = charset_of_name(links->options->charset, written);
    char *path = found ? relative_path(links, found) : tidied(links, written, charset);
    if (!path || !charset || utf8)
        return path;
    char *encoded = charset_from_utf8(charset, path);
    const int cause = errno;
    free(path);
    if (!encoded && cause != ENOMEM)
        name_tally_add(&links->unwritable, NOWHERE, found ? found : written);
    errno = cause;
    return encoded;
}

static bool relink_references(relinker *links, xm_scene *scene)
{
    for (reference file = references_of_scene(scene); reference_next(&file);) {
        if (!*file.found && reference_exists(scene, &file))
            continue; /* the writer looks for one of the scene's images by this name */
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

static void report_problems(const relinker *links, const xm_scene *scene, xm_report *report)
{
    const char *charset = links->options->charset;
    if (links->unwritable.count > 0)
        report_warning(report, "charset", IN_FILE(scene->path),
                       "%s cannot hold the path of %s; kept as written",
                       charset ? charset : "the system's code page", links->unwritable.text);
    if (links->ambiguous.count > 0)
        report_warning(report, "charset", IN_FILE(scene->path),
                       "cannot tell whether a backslash in %s ends a folder or is half of a "
                       "character, so it stays; give the character set with --charset",
                       links->ambiguous.text);
}

/* Paths that are kept as written may lead nowhere from another folder. */
static bool note_stranded_paths(const relinker *links, const xm_scene *scene, xm_report *report)
{
    if (!scene->path || file_share_folder(scene->path, links->model))
        return true;
    finder search = {.charset = links->options->charset};
    name_map seen = {0};
    name_tally stranded = {0};
    for (reference file = references_of_scene(scene); !search.failed && reference_next(&file);) {
        if (!*file.found || name_map_get(&seen, *file.written) != XM_NONE ||
            !format_holds(format_of(links->options->format), file.kind))
            continue;
        const char *const folders[] = {links->folder};
        char *found = finder_find_anywhere(&search, folders, 1, *file.written);
        if (!found)
            name_tally_add(&stranded, NOWHERE, *file.written);
        free(found);
        search.failed |= !name_map_set(&seen, *file.written, 0);
    }
    name_map_free(&seen);
    finder_end(&search);
    if (stranded.count > 0 && !search.failed)
        report_note(report, IN_FILE(scene->path),
                    "from the output's folder, nothing is found at %s; add --textures copy or "
                    "--textures relative",
                    stranded.text);
    return !search.failed;
}

bool relink_start(xm_scene *relinked, const xm_scene *scene, xm_report *report)
{
    *relinked = *scene;
    relinked->material_count = 0;
    relinked->materials = array_new(scene->material_count, sizeof *relinked->materials);
    if (!relinked->materials)
        return report_no_memory(report);
    for (size_t i = 0; i < scene->material_count; i++) {
        if (!material_copy(&relinked->materials[i], &scene->materials[i]))
            return report_no_memory(report);
        relinked->material_count++;
    }
    return true;
}

bool relink(xm_scene *relinked, const char *model, const xm_save_options *options,
            xm_report *report)
{
    reference first = references_of_scene(relinked);
    if (!reference_next(&first))
        return true;
    relinker links;
    bool ok = relinker_start(&links, model, options);
    if (!ok)
        report_error(report, IN_FILE(model), "cannot write: %s", strerror(errno));
    else if (options->textures == XM_TEXTURES_KEEP ? !note_stranded_paths(&links, relinked, report)
                                                   : !relink_references(&links, relinked))
        ok = report_no_memory(report);
    report_problems(&links, relinked, report);
    relinker_end(&links);
    return ok;
}

void relinked_free(xm_scene *relinked)
{
    for (size_t i = 0; i < relinked->material_count; i++)
        material_clear(&relinked->materials[i]);
    free(relinked->materials);
}
