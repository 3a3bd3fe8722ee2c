/* xm_rename: new names for parts and textures, and for all that goes by the old ones. */
#include "base/finder.h"
#include "base/name_tally.h"
#include "base/path.h"
#include "passes/edit/names.h"
#include "passes/edit/pattern.h"
#include "passes/edit/removal.h"
#include "scene/images.h"
#include "scene/references.h"
#include "scene/unique_names.h"

#include <string.h>

typedef struct renamer {
    xm_scene *scene;
    xm_kind kind;
    name_pattern wanted;
    const char *model;
    xm_report *report;
    size_t matched;
    renamings changes;
} renamer;

/* Sets `made` to the new name, or to NULL if the pattern matches neither the first `stem` bytes nor
 * the whole. What follows a stem stays. False after an error. */
static bool make_name(renamer *work, const char *name, size_t stem, char **made)
{
    *made = NULL;
    if (!pattern_matches(work->wanted, name, stem))
        stem = strlen(name);
    if (!pattern_matches(work->wanted, name, stem))
        return true;
    work->matched++;
    buffer text = {0};
    pattern_substitute(work->wanted, name, stem, work->model, &text);
    if (text.size == 0 && !text.failed) {
        buffer_free(&text);
        return report_error(work->report, IN_FILE(work->scene->path),
                            "renaming would leave the %s '%s' with no name", kind_noun(work->kind),
                            name);
    }
    buffer_add_text(&text, name + stem);
    *made = buffer_take(&text);
    if (!*made)
        return report_no_memory(work->report);
    return true;
}

/* ---- Parts ---------------------------------------------------------------------------------- */

static bool give_name(renamer *work, size_t index, char *name)
{
    char **slot = part_name(work->scene, work->kind, index);
    const bool ok = !*slot || renamings_add(&work->changes, *slot, name);
    if (work->kind == XM_KIND_MATERIAL) {
        const size_t stem = part_stem_length(work->scene, work->kind, index);
        if (!*slot || !text_ends_with(name, *slot + stem))
            work->scene->materials[index].copy_suffix_length = 0;
    }
    free(*slot);
    *slot = name;
    return ok;
}

/* The names that stay choose first. An instance goes by the name of its original. */
static bool give_names(renamer *work, char *const *wanted)
{
    const xm_scene *scene = work->scene;
    const size_t count = part_count(scene, work->kind);
    unique_names taken = {0};
    name_tally numbered = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++)
        if (!wanted[i] && *part_name(scene, work->kind, i))
            ok = unique_names_reserve(&taken, *part_name(scene, work->kind, i));
    for (size_t i = 0; ok && i < count; i++) {
        if (!wanted[i])
            continue;
        const bool is_instance = work->kind == XM_KIND_MESH && scene->meshes[i].instance;
        char *name = is_instance ? text_copy(wanted[i]) : unique_names_make(&taken, wanted[i]);
        if (name && strcmp(name, wanted[i]) != 0)
            name_tally_add(&numbered, NOWHERE, name);
        ok = name && give_name(work, i, name);
    }
    unique_names_free(&taken);
    if (numbered.count > 0)
        report_warning(work->report, "name-taken", IN_FILE(scene->path),
                       "renaming would give one name to more than one %s, so made %s",
                       kind_noun(work->kind), numbered.text);
    return ok;
}

static bool rename_in_place(renamer *work, char **name)
{
    char *made = NULL;
    if (*name && !make_name(work, *name, strlen(*name), &made))
        return false;
    if (made) {
        free(*name);
        *name = made;
    }
    return true;
}

/* A file of animations often has no frames, and its tracks must still follow the skeleton's. */
static bool rename_absent_frames(renamer *work)
{
    const xm_scene *scene = work->scene;
    bool ok = true;
    for (size_t m = 0; m < scene->mesh_count; m++)
        for (size_t i = 0; ok && i < scene->meshes[m].bone_count; i++)
            if (scene->meshes[m].bones[i].frame == XM_NONE)
                ok = rename_in_place(work, &scene->meshes[m].bones[i].name);
    for (size_t a = 0; a < scene->animation_count; a++)
        for (size_t i = 0; ok && i < scene->animations[a].track_count; i++)
            if (scene->animations[a].tracks[i].frame == XM_NONE)
                ok = rename_in_place(work, &scene->animations[a].tracks[i].frame_name);
    return ok;
}

/* A reference by a name that a frame still has means that frame. */
static bool follow_names(renamer *work)
{
    xm_scene *scene = work->scene;
    for (size_t i = 0; work->kind != XM_KIND_FRAME && i < scene->frame_count; i++)
        if (scene->frames[i].name && renamings_get(&work->changes, scene->frames[i].name) &&
            !name_map_set(&work->changes.places, scene->frames[i].name, XM_NONE))
            return false;
    return scene_rename_references(scene, &work->changes) && scene_bind_names(scene);
}

static bool rename_parts(renamer *work)
{
    const size_t count = part_count(work->scene, work->kind);
    char **wanted = array_zeroed(count, sizeof *wanted);
    if (!wanted)
        return report_no_memory(work->report);
    bool ok = work->kind != XM_KIND_FRAME || rename_absent_frames(work);
    for (size_t i = 0; ok && i < count; i++) {
        const char *name = part_label(work->scene, work->kind, i);
        /* A part with no name has nothing for a star to carry over. */
        if (*name || !strchr(work->model, '*'))
            ok = make_name(work, name, part_stem_length(work->scene, work->kind, i), &wanted[i]);
    }
    if (ok && !(give_names(work, wanted) && follow_names(work)))
        ok = report_no_memory(work->report);
    for (size_t i = 0; i < count; i++)
        free(wanted[i]);
    free(wanted);
    return ok;
}

/* ---- Textures ------------------------------------------------------------------------------- */

/* If only its bare name matches, a path keeps its folder. */
static bool make_path(renamer *work, const char *path, char **made)
{
    if (!make_name(work, path, strlen(path), made))
        return false;
    const char *name = written_name(path);
    if (*made || name == path)
        return true;
    char *bare;
    if (!make_name(work, name, strlen(name), &bare))
        return false;
    if (!bare)
        return true;
    *made = text_format("%.*s%s", (int)(name - path), path, bare);
    free(bare);
    if (!*made)
        return report_no_memory(work->report);
    return true;
}

/* A path whose folder is spelled as before leads to the folder that the old file was found in. */
static char *find_again(finder *search, const xm_scene *scene, const reference *file,
                        const char *path)
{
    const size_t length = (size_t)(written_name(path) - path);
    const bool beside = *file->found && written_name(*file->written) == *file->written + length &&
                        strncmp(path, *file->written, length) == 0;
    if (!beside && !scene->path)
        return NULL;
    char *folder = path_folder(beside ? *file->found : scene->path);
    char *spelled = finder_spell(search, beside ? path + length : path);
    char *found = folder && spelled ? finder_find(search, folder, spelled) : NULL;
    search->failed |= !folder;
    free(folder);
    free(spelled);
    return found;
}

/* An image's name is a bare one that tells its content. */
static bool suits_image(const xm_image *picture, const char *name)
{
    return !strpbrk(name, "/\\:") && name[0] != '.' &&
           text_equal_nocase(path_extension(name), path_extension(picture->name));
}

/* Takes over `path`. False when memory runs out. */
static bool relink_texture(renamer *work, finder *search, const reference *file, char *path,
                           name_tally *missing)
{
    const xm_image *picture = *file->found ? NULL : scene_find_image(work->scene, *file->written);
    char *found = NULL;
    bool ok = true;
    if (picture && suits_image(picture, path)) {
        ok = renamings_add(&work->changes, picture->name, path);
    } else {
        found = find_again(search, work->scene, file, path);
        if (!found && (picture || *file->found))
            name_tally_add(missing, NOWHERE, path);
    }
    free(*file->written);
    free(*file->found);
    *file->written = path;
    *file->found = found;
    return ok && !search->failed;
}

static bool rename_images(renamer *work)
{
    const xm_scene *scene = work->scene;
    name_map taken = {.ignore_case = true};
    bool ok = true;
    for (size_t i = 0; ok && i < scene->image_count; i++) {
        char **name = &scene->images[i].name;
        const char *changed = renamings_get(&work->changes, *name);
        if (name_map_get(&taken, changed ? changed : *name) != XM_NONE)
            ok = report_error(work->report, IN_FILE(scene->path),
                              "renaming would call two embedded images '%s'",
                              changed ? changed : *name);
        else if ((changed && !text_assign(name, changed)) || !name_map_set(&taken, *name, 0))
            ok = report_no_memory(work->report);
    }
    name_map_free(&taken);
    return ok;
}

static bool rename_textures(renamer *work)
{
    xm_scene *scene = work->scene;
    finder search = finder_start(&(xm_load_options){0});
    name_tally missing = {0};
    inventory before;
    bool ok = inventory_take(&before, scene);
    if (!ok)
        report_no_memory(work->report);
    for (reference file = references_of_scene(scene); ok && reference_next(&file);) {
        char *path = NULL;
        ok = file.kind == REFERENCE_EFFECT || make_path(work, *file.written, &path);
        if (path && !relink_texture(work, &search, &file, path, &missing))
            ok = report_no_memory(work->report);
    }
    finder_hand_over(&search, scene);
    finder_end(&search);
    ok = ok && rename_images(work);
    if (ok && (search.failed || !scene_sweep(scene, &before)))
        ok = report_no_memory(work->report);
    inventory_free(&before);
    if (ok && missing.count > 0)
        report_warning(work->report, "missing-texture", IN_FILE(scene->path),
                       "cannot find %s; renaming a texture neither moves nor converts its file",
                       missing.text);
    return ok;
}

bool xm_rename(xm_scene *scene, xm_kind kind, const char *pattern, const char *name,
               xm_report *report)
{
    if ((unsigned)kind > XM_KIND_TEXTURE)
        return report_error(report, NOWHERE, "only parts that have names can be renamed");
    if (pattern_stars(name) > pattern_stars(pattern))
        return report_error(report, NOWHERE, "the new name '%s' has more stars than '%s'", name,
                            pattern);
    renamer work = {scene, kind, pattern_for(kind, pattern), name, .report = report};
    const bool ok = kind == XM_KIND_TEXTURE ? rename_textures(&work) : rename_parts(&work);
    if (ok && work.matched == 0)
        report_no_match(scene, kind, pattern, XM_WARNING, report);
    renamings_free(&work.changes);
    return ok;
}
