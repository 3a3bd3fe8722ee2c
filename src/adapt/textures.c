/* Textures whose form, size or name an engine cannot take become images that it can. */
#include "adapt/adapter.h"
#include "base/array.h"
#include "base/buffer.h"
#include "base/file.h"
#include "base/name_map.h"
#include "base/path.h"
#include "effects/companions.h"
#include "formats/relink.h"
#include "scene/images.h"

#include <stdio.h>
#include <string.h>
#include <zlib.h>

enum { REASON_SIZE = 200 };

typedef struct texture_work {
    const adapter *work;
    name_map seen;              /* by the original's path: its place in `results` */
    LIST(const char *) results; /* the names of the scene's images; NULL where the original stays */
    size_t converted, resized, renamed, sphere_maps;
} texture_work;

static const char *name_of(const reference *file)
{
    return *file->found ? path_name(*file->found) : *file->written;
}

/* The folders on the way from the output count as much as the name. */
static bool path_opens(const adapter *work, const reference *file)
{
    const xm_adapt_options *options = work->options;
    if (options->keep_paths)
        return true;
    char *relative =
        *file->found && options->path ? relink_relative_path(options->path, *file->found) : NULL;
    const bool opens =
        engine_opens_path(work->target, relative ? relative : name_of(file), options->charset);
    free(relative);
    return opens;
}

/* What is ASCII of the name, and a checksum of all of it, so that "é.png" and "ü.png" stay apart
 * in a folder that several models share. */
static char *plain_name(const char *name)
{
    buffer plain = {0};
    for (const char *at = name; at < path_extension(name); at++) {
        if ((unsigned char)*at < 128 && *at != ' ' && *at != '_')
            buffer_add_char(&plain, *at);
        else if (plain.size > 0 && plain.bytes[plain.size - 1] != '_')
            buffer_add_char(&plain, '_');
    }
    if (plain.size == 0)
        buffer_add_text(&plain, "texture");
    else if (plain.bytes[plain.size - 1] == '_')
        plain.size--;
    buffer_format(&plain, "_%08lx%s", crc32_z(0, (const Bytef *)name, strlen(name)),
                  path_extension(name));
    return buffer_take(&plain);
}

/* Takes over the bytes. */
static bool add_image(texture_work *state, const reference *file, const char *extension,
                      void *bytes, size_t size, const char **result)
{
    const adapter *work = state->work;
    const char *name = name_of(file);
    const bool opens =
        work->options->keep_paths || engine_opens_path(work->target, name, work->options->charset);
    char *wanted = opens ? text_copy(name) : plain_name(name);
    if (wanted && bytes)
        *result = scene_add_image(work->scene, wanted, extension, bytes, size);
    else
        free(bytes);
    free(wanted);
    return *result || report_no_memory(work->report);
}

static void keep_error(const xm_message *message, void *user)
{
    if (message->severity == XM_ERROR)
        (void)snprintf(user, REASON_SIZE, "%s", message->text);
}

/* Leaves `result` NULL if the picture fits, and with a warning if it cannot be decoded. */
static bool fit_picture(texture_work *state, const reference *file, source *picture,
                        const char **result)
{
    const adapter *work = state->work;
    const image_header header = image_probe(picture);
    const picture_fit fit = engine_takes_picture(work->target, &header);
    if (fit == PICTURE_IS_NONE) {
        report_warning(work->report, "bad-texture", adapter_place(work), "the %s '%s' is %s",
                       reference_noun(file->kind), name_of(file),
                       header.kind == IMAGE_LFS_POINTER
                           ? "a Git LFS pointer, not a picture; fetch it with git lfs pull"
                           : "not a picture in any form that xmesh knows");
        return true;
    }
    const bool reforms = fit == PICTURE_WRONG_FORM && !work->options->keep_forms;
    const bool resizes = !engine_takes_size(work->target, &header) && !work->options->keep_sizes;
    if (!reforms && !resizes)
        return true;
    const xm_texture_options options = {.format = reforms ? XM_IMAGE_PNG : XM_IMAGE_KEEP,
                                        .size = resizes ? work->target->texture_size : 0,
                                        .threads = work->options->threads};
    char reason[REASON_SIZE] = "";
    xm_report quiet = {.on_message = keep_error, .user = reason};
    image_kind kind = IMAGE_UNKNOWN;
    size_t size = 0;
    void *bytes = image_convert(picture, &options, &size, &kind, &quiet);
    if (!bytes) {
        report_warning(work->report, "bad-texture", adapter_place(work),
                       "%s cannot take the %s '%s', and xmesh cannot convert it: %s",
                       work->target->title, reference_noun(file->kind), name_of(file), reason);
        return true;
    }
    state->converted += reforms;
    state->resized += resizes;
    return add_image(state, file, image_kind_extension(kind), bytes, size, result);
}

/* A copy of it under another name would be parted from the files that it names. */
static bool must_stay(const adapter *work, const reference *file, bool *stays)
{
    companion_list files = {0};
    const bool ok = file->kind != REFERENCE_EFFECT || !*file->found ||
                    companions_find(&files, *file->found, NULL);
    *stays = files.count > 0;
    companions_free(&files);
    if (ok && *stays)
        report_warning(
            work->report, "texture-name", adapter_place(work),
            "%s cannot open the effect '%s' by its path, and it needs other files; give it "
            "a name and folder in ASCII",
            work->target->title, name_of(file));
    return ok || report_no_memory(work->report);
}

static bool fit_contents(texture_work *state, const reference *file, source *contents,
                         const char **result)
{
    const adapter *work = state->work;
    /* An effect is no picture, and the extension of a sphere map tells how it is blended. */
    if (file->kind != REFERENCE_EFFECT && file->kind != REFERENCE_SPHERE_MAP &&
        !fit_picture(state, file, contents, result))
        return false;
    if (*result || path_opens(work, file))
        return true;
    bool stays;
    if (!must_stay(work, file, &stays))
        return false;
    if (stays)
        return true;
    const char *bytes = source_contents(contents, work->report);
    if (!bytes)
        return false;
    state->renamed++;
    return add_image(state, file, path_extension(name_of(file)),
                     array_copy(bytes, contents->size, 1), contents->size, result);
}

static void report_missing(const adapter *work, const reference *file)
{
    const engine *target = work->target;
    if (!work->scene->path)
        return;
    if (!path_opens(work, file))
        report_warning(work->report, "texture-name", adapter_place(work),
                       "%s cannot open a file called '%s', and as it was not found, xmesh cannot "
                       "copy it to another name",
                       target->title, *file->written);
    else if (target->needs_textures)
        report_warning(
            work->report, file->kind == REFERENCE_EFFECT ? "missing-effect" : "missing-texture",
            adapter_place(work), "%s fails the build without the %s '%s', which was not found",
            target->title, reference_noun(file->kind), *file->written);
}

static bool fit_once(texture_work *state, const reference *file, const char **result)
{
    const adapter *work = state->work;
    const char *original = *file->found ? *file->found : *file->written;
    const uint32_t known = name_map_get(&state->seen, original);
    if (known < state->results.count) {
        *result = state->results.items[known];
        return true;
    }
    if (reference_exists(work->scene, file)) {
        source contents;
        const bool ok =
            reference_open(&contents, work->scene, *file->written, *file->found, work->report) &&
            fit_contents(state, file, &contents, result);
        source_close(&contents);
        if (!ok)
            return false;
    } else {
        report_missing(work, file);
    }
    if (!name_map_set(&state->seen, original, (uint32_t)state->results.count) ||
        !LIST_PUSH(state->results, *result))
        return report_no_memory(work->report);
    return true;
}

static bool fit_reference(texture_work *state, const reference *file)
{
    const char *name = NULL;
    if (file->kind == REFERENCE_SPHERE_MAP && !state->work->target->sphere_maps) {
        state->sphere_maps++;
    } else {
        if (!fit_once(state, file, &name))
            return false;
        if (!name)
            return true;
    }
    if (!text_assign(file->written, name) || !text_assign(file->found, NULL))
        return report_no_memory(state->work->report);
    return true;
}

static void report_changes(const texture_work *state)
{
    const adapter *work = state->work;
    const engine *target = work->target;
    const place at = adapter_place(work);
    if (state->converted > 0)
        report_note(work->report, at, "made a PNG of %zu texture%s in a form that %s does not read",
                    state->converted, text_plural(state->converted), target->title);
    if (state->resized > 0)
        report_note(work->report, at, "resized %zu texture%s for %s, to powers of two up to %lu",
                    state->resized, text_plural(state->resized), target->title,
                    (unsigned long)target->texture_size);
    if (state->renamed > 0)
        report_note(work->report, at,
                    "copied %zu texture%s beside the model, under a name that %s can open",
                    state->renamed, text_plural(state->renamed), target->title);
    if (state->sphere_maps > 0)
        report_loss(work->report, XM_NOTE, NULL, at,
                    "left out %zu sphere map%s, which %s would take for part of a texture's name",
                    state->sphere_maps, text_plural(state->sphere_maps), target->title);
}

bool adapt_textures(const adapter *work)
{
    if (!engine_find_files(work->target, work->scene, NULL))
        return report_no_memory(work->report);
    texture_work state = {.work = work};
    bool ok = true;
    for (reference file = references_of_scene(work->scene); ok && reference_next(&file);)
        if (!reference_is_map(file.kind))
            ok = fit_reference(&state, &file);
    if (ok)
        report_changes(&state);
    name_map_free(&state.seen);
    free(state.results.items);
    return ok;
}
