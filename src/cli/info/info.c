/* `xmesh info`: what a model holds. */
#include "app/animation_options.h"
#include "base/name_map.h"
#include "base/report.h"
#include "cli/batch.h"
#include "cli/commands.h"
#include "cli/info/summary.h"

typedef struct info_settings {
    batch batch;
    animation_options moment;
    xm_folder_cache *folder_cache;
} info_settings;

static summary count_parts(const xm_scene *scene)
{
    summary facts = {.scene = scene, .format = format_of(scene->format)};
    for (size_t i = 0; i < scene->mesh_count; i++) {
        const xm_mesh *mesh = &scene->meshes[i];
        facts.instances += mesh->instance;
        facts.meshes += !mesh->instance;
        facts.bones += mesh->instance ? 0 : mesh->bone_count;
    }
    for (size_t i = 0; i < scene->material_count; i++)
        facts.materials += !scene->materials[i].placeholder;
    return facts;
}

static bool count_distinct_bones(summary *facts)
{
    const xm_scene *scene = facts->scene;
    name_map names = {0};
    bool ok = true;
    for (size_t i = 0; i < scene->mesh_count; i++) {
        const xm_mesh *mesh = &scene->meshes[i];
        for (size_t j = 0; ok && j < mesh->bone_count; j++)
            ok = name_map_set(&names, mesh->bones[j].name ? mesh->bones[j].name : "", 0);
    }
    facts->distinct_bones = names.count;
    name_map_free(&names);
    return ok;
}

static bool measure(summary *facts, const animation_options *moment, xm_report *report)
{
    const xm_scene *scene = facts->scene;
    facts->seconds = moment->time;
    if (moment->name) {
        facts->animation = animation_find(scene, moment->name, report);
        if (!facts->animation)
            return false;
    } else if (moment->has_time && scene->animation_count > 0) {
        facts->animation = scene->animations;
    }
    if (!xm_measure(scene, &facts->measures, report))
        return false;
    facts->pose = facts->measures;
    if (!facts->animation && facts->bones == 0)
        return true;
    return xm_measure_pose(scene, facts->animation, facts->seconds, &facts->pose, report);
}

static bool describe(job *current, const info_settings *settings, const xm_scene *scene)
{
    summary facts = count_parts(scene);
    if (!count_distinct_bones(&facts))
        return report_no_memory(current->report);
    if (!measure(&facts, &settings->moment, current->report))
        return false;
    if (settings->batch.json) {
        summary_add_json(&current->members, &facts);
    } else {
        summary_add_text(&current->text, &facts);
        buffer_add_text(&current->text, current->index + 1 < current->count ? "\n" : "");
    }
    if (current->members.failed || current->text.failed)
        return report_no_memory(current->report);
    return true;
}

static bool describe_one(job *current, void *context)
{
    const info_settings *settings = context;
    const xm_load_options options = {.charset = settings->batch.common.charset,
                                     .folder_cache = settings->folder_cache,
                                     .threads = current->threads};
    xm_scene *scene = xm_load(current->path, &options, current->report);
    const bool ok = scene && describe(current, settings, scene);
    xm_free(scene);
    return ok;
}

int command_info(int argc, char **argv)
{
    command_line line = {
        .program = "xmesh info",
        .operands_usage = "FILE...",
        .about =
            "Describes models: their counts and size, frame tree, materials, effects, "
            "textures and animations. A FILE may also be a folder, an @list, or - for standard "
            "input.",
        .common = "animation time charset json",
        .examples = "xmesh info cat.x\n"
                    "xmesh info hero.glb --animation Walk --time 0.5\n"
                    "xmesh info roof.x --charset Shift-JIS\n"
                    "xmesh info models --json > models.jsonl\n",
    };
    info_settings settings = {0};
    animation_options_add(&line, &settings.moment);
    batch_add_options(&line, &settings.batch);
    if (!options_parse(&line, argc, argv))
        return line.status;
    settings.folder_cache = xm_folder_cache_new();
    if (!settings.folder_cache)
        return batch_out_of_memory();
    const int status = batch_run_operands(&settings.batch, &line, describe_one, &settings);
    xm_folder_cache_free(settings.folder_cache);
    return status;
}
