#include "cli/build/materials.h"

#include "base/charset.h"
#include "base/finder.h"
#include "base/name_tally.h"
#include "base/path.h"
#include "base/report.h"
#include "cli/build/effects.h"
#include "cli/build/texture_copies.h"
#include "cli/build/watches.h"
#include "effects/lend.h"
#include "formats/relink.h"
#include "formats/textures.h"
#include "scene/references.h"

static bool has_uvs(const xm_scene *scene)
{
    for (size_t i = 0; i < scene->mesh_count; i++)
        if (scene->meshes[i].uvs)
            return true;
    return false;
}

static bool has_texture(const xm_scene *scene, size_t material)
{
    for (reference file = references_of_material(scene, material); reference_next(&file);)
        if (file.kind == REFERENCE_TEXTURE || file.kind == REFERENCE_EFFECT_TEXTURE)
            return true;
    return false;
}

char *materials_spell(const plan *work, const char *path)
{
    char *encoded = work->charset ? charset_from_utf8(work->charset, path) : NULL;
    return encoded ? encoded : text_copy(path);
}

bool materials_find_given(const pipeline *run, const plan *work, const char *given, char **written,
                          char **found)
{
    char *folder = path_folder(work->public.input);
    finder search = finder_start(&(xm_load_options){.folder_cache = run->folder_cache});
    *found = finder_find(&search, "", given);
    if (!*found && folder)
        *found = finder_find(&search, folder, given);
    const bool searched = folder && !search.failed;
    finder_end(&search);
    free(folder);

    /* A .X keeps its own paths as written, so one that is added must be relative already. */
    const bool respelled = *found && !work->direct && run->settings->textures == XM_TEXTURES_AUTO;
    char *path = respelled ? relink_relative_path(work->public.output, *found) : text_copy(given);
    *written = path ? materials_spell(work, path) : NULL;
    free(path);
    return searched && *written;
}

static bool give_texture(const pipeline *run, plan *work, xm_scene *scene, xm_report *report)
{
    const char *given = run->settings->texture;
    char *written, *found;
    bool failed = !materials_find_given(run, work, given, &written, &found), used = false;
    for (size_t i = 0; !failed && i < scene->material_count; i++) {
        xm_material *material = &scene->materials[i];
        if (has_texture(scene, i))
            continue;
        failed = !text_assign(&material->texture, written) ||
                 !text_assign(&material->texture_path, found);
        material->placeholder = false;
        used = true;
    }
    if (!used && !failed)
        report_note(report, NOWHERE, "--texture changes nothing, as every material has a texture");
    if (used && !found) {
        report_warning(report, "missing-texture", NOWHERE,
                       "cannot find the texture '%s' that --texture names", given);
        failed |= !plan_watch(work, given, WATCH_ABSENT);
    }
    if (used && !has_uvs(scene))
        report_warning(report, "no-uvs", NOWHERE,
                       "--texture will not show, as the model has no UVs");
    free(found);
    free(written);
    return !failed || report_no_memory(report);
}

static bool converts_textures(const pipeline_settings *settings)
{
    return settings->texture_conversion.format || settings->texture_conversion.size;
}

bool materials_read_textures(const pipeline_settings *settings)
{
    return settings->textures == TEXTURES_COPY || converts_textures(settings) ||
           pipeline_format(settings)->web_images;
}

/* Some readers have warned already, of all but the further maps. */
static bool warn_of_missing(const pipeline *run, const xm_scene *scene, xm_report *report)
{
    const format_info *read = format_of(scene->format), *written = pipeline_format(run->settings);
    name_tally missing = {0};
    name_map seen = {0};
    bool ok = true;
    for (reference file = references_of_scene(scene); ok && reference_next(&file);) {
        const bool told = read->reader_finds_textures && file.kind == REFERENCE_TEXTURE;
        if (told || reference_exists(scene, &file) || !format_holds(written, file.kind) ||
            name_map_get(&seen, *file.written) != XM_NONE)
            continue;
        name_tally_add(&missing, AT(scene->path, file.material->location), *file.written);
        ok = name_map_set(&seen, *file.written, 0);
    }
    name_map_free(&seen);
    if (!ok)
        return report_no_memory(report);
    if (missing.count > 0)
        report_warning(report, "missing-texture", missing.first,
                       "cannot find %s to put beside the output", missing.text);
    return true;
}

bool materials_prepare(const pipeline *run, plan *work, xm_scene *scene, xm_report *report)
{
    const pipeline_settings *settings = run->settings;
    /* Other formats have no effects, and would lose the textures that only the effect names. */
    if (!pipeline_format(settings)->native && !effects_lend_maps(scene))
        return report_no_memory(report);
    const bool needs_files =
        materials_read_textures(settings) && !pipeline_format(settings)->embeds_images;
    if (needs_files && !warn_of_missing(run, scene, report))
        return false;
    if (settings->texture && !give_texture(run, work, scene, report))
        return false;
    return !settings->effects.given || effects_give(run, work, scene, report);
}

static bool place_file(const pipeline *run, plan *work, const xm_scene *scene,
                       const reference *file, xm_report *report)
{
    if (file->kind != REFERENCE_EFFECT)
        return texture_copy(run, work, scene, file, report);
    return (*file->found ? effects_copy : effects_place)(run, work, scene, file, report);
}

static bool copy_textures(const pipeline *run, plan *work, xm_scene *scene, xm_report *report)
{
    const format_info *format = pipeline_format(run->settings);
    const bool reads_files = materials_read_textures(run->settings);
    for (reference file = references_of_scene(scene); reference_next(&file);) {
        const bool wanted = *file.found ? reads_files : reference_exists(scene, &file);
        if (!wanted || !format_holds(format, file.kind))
            continue;
        /* A model with nothing to copy need not wait for those before it. */
        if (!work->has_turn)
            job_await_turn(work->public.job);
        work->has_turn = true;
        if (!place_file(run, work, scene, &file, report))
            return false;
    }
    return true;
}

bool materials_place_textures(const pipeline *run, plan *work, xm_scene *scene, xm_report *report)
{
    const pipeline_settings *settings = run->settings;
    bool ok = true;
    if (!pipeline_format(settings)->embeds_images && !work->direct) {
        ok = copy_textures(run, work, scene, report);
    } else if (converts_textures(settings)) {
        xm_texture_options options = settings->texture_conversion;
        options.threads = work->public.job->threads;
        ok = xm_convert_textures(scene, &options, report);
    }
    /* A maker of several scenes keeps its turn until its job ends. */
    if (!run->maker->stream && !run->maker->make_level)
        job_end_turn(work->public.job);
    return ok;
}
