/* From the options that edit a scene to the further files that they read, and the library's calls.
 */
#include "app/edit_options.h"

#include "app/identity.h"
#include "app/inputs.h"
#include "base/charset.h"
#include "base/path.h"
#include "formats/relink.h"
#include "passes/edit/names.h"
#include "passes/edit/pattern.h"
#include "scene/animation.h"
#include "scene/references.h"
#include "xmesh.h"

#include <errno.h>
#include <string.h>

typedef struct editor {
    xm_scene *scene;
    const edit_options *edits;
    const edit_context *context;
    xm_report *report;
} editor;

/* ---- Character sets ------------------------------------------------------------------------- */

/* That of the scene's names, or NULL for UTF-8 and for bytes that nothing explains. */
static const char *charset_of_scene(const xm_scene *scene, const char *stated)
{
    if (format_of(scene->format)->utf8)
        return NULL;
    const char *charset = stated;
    for (xm_kind kind = XM_KIND_MESH; kind <= XM_KIND_ANIMATION; kind++)
        for (size_t i = 0; !charset && i < part_count(scene, kind); i++)
            charset = charset_of_name(NULL, part_label(scene, kind, i));
    for (reference file = references_of_scene(scene); !charset && reference_next(&file);)
        charset = charset_of_name(NULL, *file.written);
    return charset;
}

/* ---- Further files -------------------------------------------------------------------------- */

static bool depend_on(const editor *work, const char *path)
{
    const edit_context *context = work->context;
    if (context->depends_on && !context->depends_on(path, context->user))
        return report_no_memory(work->report);
    return true;
}

/* A file that appears in a folder changes the result too. */
static bool depend_on_folders(const editor *work, const edit_paths *paths, const input_list *files)
{
    bool ok = true;
    for (size_t i = 0; ok && i < paths->count; i++)
        if (file_stat(paths->items[i]).kind == FILE_FOLDER)
            ok = depend_on(work, paths->items[i]);
    for (size_t i = 0; ok && i < files->count; i++) {
        const input *file = &files->items[i];
        if (!file->searched || file->tail == path_name(file->path))
            continue;
        char *folder = path_folder(file->path);
        ok = folder ? depend_on(work, folder) : report_no_memory(work->report);
        free(folder);
    }
    return ok;
}

/* Whether it is the output, or one of the files that --layout files writes beside that. */
static bool is_output(const edit_context *context, const input *file, bool *failed)
{
    if (!context->output)
        return false;
    const char *name = path_name(file->path), *own = path_name(context->output);
    const char *extension = path_extension(own);
    const size_t stem = strlen(own) - strlen(extension);
    const bool is_clip = context->writes_clips && strncmp(name, own, stem) == 0 &&
                         name[stem] == '_' && text_ends_with(name, extension);
    if (!is_clip)
        return identity_same(file->status, file_stat(context->output));
    char *folder = path_folder(context->output);
    char *beside = folder ? path_join(folder, name) : NULL;
    const bool same = beside && identity_same(file->status, file_stat(beside));
    *failed = !beside;
    free(folder);
    free(beside);
    return same;
}

typedef bool file_reader(const editor *work, const input *file);

static bool read_unless_own(const editor *work, const input *file, file_reader *read)
{
    if (file->problem)
        return report_error(work->report, IN_FILE(file->path), "%s", file->problem);
    const char *model = work->scene->path;
    bool failed = false;
    if (file->searched && model && identity_same(file->status, file_stat(model)))
        return true;
    if (file->searched && is_output(work->context, file, &failed))
        return true;
    if (failed)
        return report_no_memory(work->report);
    return depend_on(work, file->path) && read(work, file);
}

/* A folder may well hold the model itself, and what an earlier run made of it. */
static bool read_each(const editor *work, const edit_paths *paths, format_set formats,
                      file_reader *read)
{
    if (paths->count == 0)
        return true;
    input_list files = {0};
    bool ok = inputs_gather(&files, paths->items, paths->count, &(input_search){.formats = formats})
                  ? depend_on_folders(work, paths, &files)
                  : report_no_memory(work->report);
    for (size_t i = 0; ok && i < files.count; i++)
        ok = read_unless_own(work, &files.items[i], read);
    inputs_free(&files);
    return ok;
}

/* Only a .X can be unsure of its rate, so --input-ticks leaves the others alone. */
static xm_scene *load(const editor *work, const char *path, xm_report *report)
{
    xm_scene *other = xm_load(path, &work->context->load, report);
    if (!other)
        return NULL;
    if (work->edits->input_ticks > 0 && format_of(other->format)->native)
        xm_state_ticks(other, work->edits->input_ticks);
    const char *charset = charset_of_scene(other, work->context->load.charset);
    if (!charset || xm_recode(other, charset, NULL, report))
        return other;
    xm_free(other);
    return NULL;
}

/* ---- Models --------------------------------------------------------------------------------- */

/* A .X keeps its paths as written, so those that are added must lead from the output already. */
static bool respell_paths(const editor *work, xm_scene *other)
{
    const edit_context *context = work->context;
    const char *model = context->output ? context->output : work->scene->path;
    if (context->keeps_paths || !format_of(work->scene->format)->native)
        return true;
    for (reference file = references_of_scene(other); reference_next(&file);) {
        if (!*file.found)
            continue;
        char *path = relink_relative_path(model ? model : "", *file.found);
        if (!path)
            return report_no_memory(work->report);
        free(*file.written);
        *file.written = path;
    }
    return true;
}

static bool add_model(const editor *work, const input *file)
{
    xm_scene *other = load(work, file->path, work->report);
    const bool ok = other && respell_paths(work, other) && xm_add(work->scene, other, work->report);
    xm_free(other);
    return ok;
}

/* ---- Animations ----------------------------------------------------------------------------- */

/* Of a file that is read for its clips, neither the notes nor the textures matter. */
static void pass_on_trouble(const xm_message *message, void *report)
{
    if (message->severity == XM_NOTE ||
        (message->id && strcmp(message->id, "missing-texture") == 0))
        return;
    report_send(report, message->severity, message->id, AT(message->file, message->location), "%s",
                message->text);
}

static bool add_clips(const editor *work, const input *file)
{
    const char *model = work->scene->path;
    if (model && identity_same(file->status, file_stat(model)))
        return true;
    xm_report filter = {.on_message = pass_on_trouble, .user = work->report};
    xm_scene *other = load(work, file->path, &filter);
    bool ok = other != NULL;
    for (size_t i = 0; ok && i < other->library_count; i++)
        ok = depend_on(work, other->libraries[i].path);
    if (ok && file->searched && other->animation_count == 0)
        report_note(work->report, IN_FILE(file->path), "passed over, as it has no animation");
    else if (ok)
        ok = xm_add_animations(work->scene, other, work->report);
    xm_free(other);
    return ok;
}

static format_set formats_with_rigs(void)
{
    format_set formats = 0;
    for (const format_info *row = format_next(NULL); row; row = format_next(row))
        if (row->holds_rig)
            formats |= FORMAT_BIT(row->id);
    return formats;
}

typedef struct clip_gathering {
    LIST(xm_clip) clips;
    LIST(void *) blocks; /* which hold the names from --clips */
} clip_gathering;

/* Older Windows editors save a list in the system's code page, as the model's names are. */
static bool decode_clip_name(const editor *work, xm_clip *clip, clip_gathering *all)
{
    const size_t length = strlen(clip->name);
    const char *charset = charset_of_name(work->context->load.charset, clip->name);
    if (!charset || text_is_utf8(clip->name, length))
        return true;
    if (!LIST_RESERVE(all->blocks, 1))
        return false;
    char *name = charset_to_utf8(charset, clip->name, length, NULL);
    if (!name)
        return errno != ENOMEM;
    all->blocks.items[all->blocks.count++] = name;
    clip->name = name;
    return true;
}

static bool gather_cut(const editor *work, const edit_cut *cut, clip_gathering *all)
{
    if (!cut->path) {
        if (!LIST_PUSH(all->clips, (xm_clip){cut->name, cut->first, cut->last}))
            return report_no_memory(work->report);
        return true;
    }
    size_t count;
    xm_clip *clips =
        depend_on(work, cut->path) ? xm_load_clips(cut->path, &count, work->report) : NULL;
    if (!clips)
        return false;
    if (!LIST_RESERVE(all->clips, count) || !LIST_PUSH(all->blocks, clips)) {
        free(clips);
        return report_no_memory(work->report);
    }
    for (size_t i = 0; i < count; i++) {
        if (!decode_clip_name(work, &clips[i], all))
            return report_no_memory(work->report);
        all->clips.items[all->clips.count++] = clips[i];
    }
    return true;
}

static bool cut_clips(const editor *work)
{
    clip_gathering all = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < work->edits->cuts.count; i++)
        ok = gather_cut(work, &work->edits->cuts.items[i], &all);
    ok = ok && xm_cut_clips(work->scene, all.clips.items, all.clips.count, work->report);
    for (size_t i = 0; i < all.blocks.count; i++)
        free(all.blocks.items[i]);
    free(all.blocks.items);
    free(all.clips.items);
    return ok;
}

/* Most loaders take one rate for a whole file. */
static bool share_one_rate(const editor *work)
{
    xm_scene *scene = work->scene;
    const uint32_t highest = scene_highest_rate(scene);
    if (work->edits->models.count == 0 && work->edits->animations.count == 0)
        return true;
    for (size_t i = 0; i < scene->animation_count; i++)
        if (animation_rate(&scene->animations[i]) != highest)
            return xm_set_ticks(scene, highest, work->report);
    return true;
}

/* ---- Selecting, renaming and posing --------------------------------------------------------- */

/* All the patterns of one kind choose together. */
static bool keep(const editor *work)
{
    const edit_rules *rules = &work->edits->keeps;
    if (rules->count == 0)
        return true;
    const char **patterns = array_new(rules->count, sizeof *patterns);
    if (!patterns)
        return report_no_memory(work->report);
    bool ok = true;
    for (xm_kind kind = XM_KIND_MESH; ok && kind <= XM_KIND_TEXTURE; kind++) {
        size_t count = 0;
        for (size_t i = 0; i < rules->count; i++)
            if (rules->items[i].kind == kind)
                patterns[count++] = rules->items[i].pattern;
        ok = count == 0 || xm_keep(work->scene, kind, patterns, count, work->report);
    }
    free(patterns);
    return ok;
}

static bool drop_and_rename(const editor *work)
{
    bool ok = true;
    for (size_t i = 0; ok && i < work->edits->drops.count; i++) {
        const edit_rule *rule = &work->edits->drops.items[i];
        ok = xm_drop(work->scene, rule->kind, rule->pattern, work->report);
    }
    for (size_t i = 0; ok && i < work->edits->renames.count; i++) {
        const edit_rule *rule = &work->edits->renames.items[i];
        ok = xm_rename(work->scene, rule->kind, rule->pattern, rule->name, work->report);
    }
    return ok;
}

/* By a pattern, or else by its number from 1. "" is the first. */
static const xm_animation *find_animation(const xm_scene *scene, const char *name)
{
    const name_pattern wanted = pattern_for(XM_KIND_ANIMATION, *name ? name : "*");
    for (size_t i = 0; i < scene->animation_count; i++) {
        const char *own = part_label(scene, XM_KIND_ANIMATION, i);
        if (pattern_matches(wanted, own, strlen(own)))
            return &scene->animations[i];
    }
    char *end;
    const unsigned long number = strtoul(name, &end, 10);
    if (*end || number == 0 || number > scene->animation_count)
        return NULL;
    return &scene->animations[number - 1];
}

static bool pose(const editor *work)
{
    const char *name = work->edits->pose_animation;
    if (!name)
        return xm_bake_pose(work->scene, NULL, 0, work->report);
    const xm_animation *animation = find_animation(work->scene, name);
    if (!animation) {
        report_no_match(work->scene, XM_KIND_ANIMATION, name, XM_ERROR, work->report);
        return false;
    }
    const double seconds = work->edits->pose_seconds, length = xm_animation_seconds(animation);
    if (seconds > length + 0.001)
        report_note(work->report, IN_FILE(work->scene->path),
                    "the animation lasts only %.3g s, so this is its last pose", length);
    return xm_bake_pose(work->scene, animation, seconds, work->report);
}

static bool edit_in_utf8(const editor *work)
{
    const edit_options *edits = work->edits;
    if (!read_each(work, &edits->models, ALL_FORMATS, add_model))
        return false;
    if (!read_each(work, &edits->animations, formats_with_rigs(), add_clips))
        return false;
    if (!cut_clips(work) || !keep(work) || !drop_and_rename(work))
        return false;
    return edits->pose ? pose(work) : share_one_rate(work);
}

static bool goes_by_names(const edit_options *edits)
{
    return edits->models.count > 0 || edits->animations.count > 0 || edits->cuts.count > 0 ||
           edits->keeps.count > 0 || edits->drops.count > 0 || edits->renames.count > 0 ||
           edits->pose;
}

/* The command line is UTF-8, and each file may have its own character set. So all names are
 * compared as UTF-8, and the scene gets its own back afterwards. */
bool edits_apply(xm_scene *scene, const edit_options *edits, const edit_context *context,
                 xm_report *report)
{
    /* Beside further files, the rate is meant for those of them all that are .X. */
    const bool alone = edits->models.count == 0 && edits->animations.count == 0;
    if (edits->input_ticks > 0 && (alone || format_of(scene->format)->native))
        xm_state_ticks(scene, edits->input_ticks);
    if (!goes_by_names(edits))
        return true;
    const char *charset = charset_of_scene(scene, context->load.charset);
    if (charset && !xm_recode(scene, charset, NULL, report))
        return false;
    if (!edit_in_utf8(&(editor){scene, edits, context, report}))
        return false;
    return !charset || xm_recode(scene, NULL, charset, report);
}
