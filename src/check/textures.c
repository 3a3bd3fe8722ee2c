/* The files that materials name: those that will not be found or opened, and pictures that an
 * engine cannot take. */
#include "base/array.h"
#include "base/finder.h"
#include "base/name_map.h"
#include "base/path.h"
#include "check/checker.h"
#include "effects/companions.h"
#include "engines/fit.h"

#include <string.h>

enum { KIND_COUNT = REFERENCE_EFFECT_TEXTURE + 1 };

/* Findings that may concern any kind of file. The first of them decides the words. */
typedef struct file_findings {
    findings found;
    const char *noun;
    image_header header;
} file_findings;

typedef struct texture_check {
    const checker *run;
    char *folder; /* of the model, or NULL if no files were looked for */
    finder search;
    name_map seen;
    file_findings missing[KIND_COUNT];
    file_findings astray, distant, misnamed, spaced, spheres, missing_and_misnamed;
    file_findings unreadable, pointers, no_pictures, wrong_form, wrong_size;
} texture_check;

static void add(file_findings *list, const reference *file, const image_header *header)
{
    if (list->found.count == 0) {
        list->noun = reference_noun(file->kind);
        list->header = header ? *header : (image_header){0};
    }
    findings_add(&list->found, *file->written, file->material->location, 0);
}

/* xmesh also tries the bare name beside the model, which a game may not. A byte of a Shift-JIS
 * character can look like a backslash, so the path is decoded first. */
static void check_path(texture_check *state, const reference *file)
{
    const checker *run = state->run;
    if (!run->load->charset)
        state->search.charset =
            text_is_utf8(*file->written, strlen(*file->written)) ? NULL : run->target->charset;
    char *spelled = finder_spell(&state->search, *file->written);
    if (!spelled)
        return;
    if (*file->found && run->target->textures_beside && strchr(spelled, '/')) {
        add(&state->distant, file, NULL);
    } else if (*file->found && state->folder && !check_is_imported(run)) {
        char *found = finder_find(&state->search, state->folder, spelled);
        if (!found)
            add(&state->astray, file, NULL);
        free(found);
    }
    free(spelled);
}

static void check_name(texture_check *state, const reference *file, bool exists)
{
    const checker *run = state->run;
    const char *written = *file->written;
    if (file->kind == REFERENCE_SPHERE_MAP && run->loader && !run->target->sphere_maps) {
        add(&state->spheres, file, NULL);
        return;
    }
    if (engine_opens_path(run->target, written, run->load->charset))
        return;
    if (!exists)
        add(&state->missing_and_misnamed, file, NULL);
    else if (run->target->single_spaces && strstr(written, "  "))
        add(&state->spaced, file, NULL);
    else
        add(&state->misnamed, file, NULL);
}

static void check_picture(texture_check *state, const reference *file)
{
    const checker *run = state->run;
    source contents;
    const bool opened = reference_open(&contents, run->scene, *file->written, *file->found, NULL);
    const image_header header = opened ? image_probe(&contents) : (image_header){0};
    source_close(&contents);
    if (!opened) {
        add(&state->unreadable, file, NULL);
        return;
    }
    /* A .X names a map only in an effect, so no engine sees the others. */
    const bool reaches_engine = !reference_is_map(file->kind) && file->kind != REFERENCE_SPHERE_MAP;
    switch (
        engine_takes_picture(reaches_engine ? run->target : engine_of(XM_LOADER_NONE), &header)) {
    case PICTURE_FITS:
        break;
    case PICTURE_IS_NONE:
        add(header.kind == IMAGE_LFS_POINTER ? &state->pointers : &state->no_pictures, file,
            &header);
        break;
    case PICTURE_WRONG_FORM:
        add(&state->wrong_form, file, &header);
        break;
    case PICTURE_WRONG_SIZE:
        add(&state->wrong_size, file, &header);
        break;
    }
}

static bool check_includes(const checker *run, const char *effect)
{
    companion_list files;
    const bool ok = companions_find(&files, effect, run->load->folder_cache);
    for (size_t i = 0; ok && i < files.count; i++)
        if (!files.items[i].found)
            report_warning(run->report, "missing-effect", IN_FILE(effect),
                           "cannot find '%s', which this effect includes", files.items[i].place);
    companions_free(&files);
    return ok;
}

static bool check_file(texture_check *state, const reference *file)
{
    const checker *run = state->run;
    if (name_map_get(&state->seen, *file->written) != XM_NONE)
        return true;
    const bool exists = reference_exists(run->scene, file);
    if (!exists && state->folder && !run->materials_reported)
        add(&state->missing[file->kind], file, NULL);
    if (!reference_is_map(file->kind)) {
        check_path(state, file);
        check_name(state, file, exists);
    }
    if (exists && file->kind != REFERENCE_EFFECT)
        check_picture(state, file);
    else if (*file->found && !check_includes(run, *file->found))
        return false;
    return !state->search.failed && name_map_set(&state->seen, *file->written, 0);
}

static void report_missing(const checker *run, const file_findings *missing, const char *id)
{
    if (missing->found.count == 0)
        return;
    const char *name = missing->found.first_name;
    const char *path_advice = "";
    if (strpbrk(name, "/\\"))
        path_advice = run->loader ? ", and convert it to make the path lead there"
                                  : ", and --textures relative makes the path lead there";
    check_warning(
        run, &missing->found, id, missing->noun, "cannot find it%s; put it beside the model%s%s",
        run->target->needs_textures ? ", which fails the build" : "",
        !run->load->charset && !text_is_ascii(name) ? " or give the --charset of its name" : "",
        path_advice);
}

static void report_paths(const texture_check *state)
{
    const checker *run = state->run;
    const char *title = run->target->title;
    for (size_t kind = 0; kind < KIND_COUNT; kind++)
        report_missing(run, &state->missing[kind],
                       kind == REFERENCE_EFFECT ? "missing-effect" : "missing-texture");
    if (run->loader)
        check_report_fixable(run, &state->astray.found, XM_WARNING, "texture-path",
                             state->astray.noun,
                             "it is beside the model, not where this path leads");
    else if (check_warning(run, &state->astray.found, "texture-path", state->astray.noun,
                           "it is beside the model, not where this path leads; --textures "
                           "relative fixes the path"))
        check_advise(run, ADVISE_RELATIVE_TEXTURES);
    check_report_fixable(run, &state->distant.found, XM_WARNING, "texture-path",
                         state->distant.noun, "%s needs it beside the model", title);
    check_report_fixable(run, &state->misnamed.found, XM_WARNING, "texture-name",
                         state->misnamed.noun,
                         "its name is in UTF-8, and %s opens files by names in %s", title,
                         run->target->charset ? run->target->charset : "the code page of Windows");
    check_report_fixable(run, &state->spaced.found, XM_WARNING, "texture-name", state->spaced.noun,
                         "%s collapses a run of spaces", title);
    check_warning(run, &state->missing_and_misnamed.found, "texture-name",
                  state->missing_and_misnamed.noun,
                  "%s cannot open a file of this name; once it is found, converting gives it "
                  "another",
                  title);
    check_report_fixable(run, &state->spheres.found, XM_WARNING, "texture-name",
                         state->spheres.noun, "%s takes it for part of the texture's name", title);
}

static void report_pictures(const texture_check *state)
{
    const checker *run = state->run;
    const engine *target = run->target;
    check_warning(run, &state->unreadable.found, "bad-texture", state->unreadable.noun,
                  "the file cannot be read");
    check_warning(run, &state->pointers.found, "bad-texture", state->pointers.noun,
                  "it is a Git LFS pointer, not a picture; fetch it with git lfs pull");
    check_warning(run, &state->no_pictures.found, "bad-texture", state->no_pictures.noun,
                  "it is not a picture in any form that xmesh knows");
    const image_header *form = &state->wrong_form.header, *size = &state->wrong_size.header;
    const bool is_odd = form->oddity && engine_reads_picture(target, form->kind);
    check_report_fixable(run, &state->wrong_form.found, XM_WARNING, "texture-format",
                         state->wrong_form.noun, "%s does not read %s%s%s", target->title,
                         image_kind_name(form->kind), is_odd ? " with " : "",
                         is_odd ? form->oddity : "");
    check_report_fixable(run, &state->wrong_size.found, XM_WARNING, "texture-size",
                         state->wrong_size.noun,
                         "it has %zu x %zu pixels, and %s takes %sup to %lu", size->width,
                         size->height, target->title, target->powers_of_two ? "powers of two " : "",
                         (unsigned long)target->texture_size);
}

bool check_textures(const checker *run, const bool *used_materials)
{
    const xm_scene *scene = run->scene;
    texture_check state = {.run = run,
                           .folder = scene->path ? path_folder(scene->path) : NULL,
                           .search = finder_start(run->load)};
    bool ok = state.folder || !scene->path;
    for (size_t i = 0; ok && i < scene->material_count; i++) {
        reference file = references_of_material(scene, i);
        while (ok && used_materials[i] && reference_next(&file))
            ok = check_file(&state, &file);
    }
    if (ok) {
        report_paths(&state);
        report_pictures(&state);
    }
    free(state.folder);
    finder_end(&state.search);
    name_map_free(&state.seen);
    return ok;
}
