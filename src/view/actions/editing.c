/* Changing the recipe, and keeping the model in step with it. */
#include "view/actions/actions.h"

#include <string.h>

#include "app/console.h"
#include "base/path.h"
#include "formats/relink.h"
#include "image/convert.h"
#include "view/render/skeleton.h"

static bool is_in_scene(selection item, const xm_scene *scene)
{
    const size_t counts[] = {[SELECTED_FRAME] = scene->frame_count,
                             [SELECTED_MESH] = scene->mesh_count,
                             [SELECTED_MATERIAL] = scene->material_count};
    return item.index < counts[item.kind];
}

void action_adopt_model(viewer *app)
{
    const xm_scene *scene = app->shown.fixed;
    const double seconds = app->clock.seconds;
    player_choose(&app->clock, scene, app->clock.number);
    player_advance(&app->clock, seconds);
    app->needs_pose = !model_pose(&app->shown.model, player_animation(&app->clock, scene),
                                  app->clock.seconds, NULL);
    outline_build(&app->tree, scene);
    action_select(app, is_in_scene(app->chosen, scene) ? app->chosen : (selection){0});
    app->ui.reveals_selection = false;
    action_update_command(app);
}

/* The camera follows the model to its new place. */
static void follow_model(viewer *app, const recipe *before)
{
    const recipe *now = &app->applied;
    if (now->up != before->up || now->ground != before->ground)
        action_frame(app);
    else if (now->flip.z != before->flip.z)
        app->view.target.z = -app->view.target.z;
}

static void take_rebuild(viewer *app)
{
    const mesh_batch *part = app->picked.part;
    const uint32_t mesh = part ? part->mesh : XM_NONE;
    const uint32_t triangle = part ? part->triangles[app->picked.triangle] : 0;
    const size_t triangle_count = app->shown.model.triangle_count;
    xm_scene *made = rebuild_take(&app->job);
    xm_report report = notes_start(&app->notice, NULL);
    notes_merge(&app->notice, &app->job.messages);
    app->needs_paint = true;
    if (!made || !document_show(&app->shown, &app->painter, made, &report)) {
        app->wanted = app->applied;
        return;
    }
    const recipe before = app->applied;
    app->applied = app->job.steps;
    app->findings = app->job.findings;
    action_adopt_model(app);
    if (app->shown.model.triangle_count == triangle_count)
        app->picked = pick_triangle(&app->shown.model, mesh, triangle);
    if (app->picked.part)
        app->picked_bones = pick_find_bones(&app->shown.model, &app->picked);
    follow_model(app, &before);
}

void action_tend_rebuild(viewer *app)
{
    if (rebuild_is_done(&app->job))
        take_rebuild(app);
    if (!app->needs_rebuild || app->job.busy)
        return;
    app->needs_rebuild = false;
    if (!recipe_loads_alike(&app->wanted, &app->applied))
        action_reload(app);
    else if (app->shown.fixed)
        rebuild_start(&app->job, &app->shown, &app->wanted, app->check_engine, app->console->allow);
}

void action_finish_rebuild(viewer *app)
{
    while (app->job.busy || app->needs_rebuild) {
        if (app->job.busy)
            take_rebuild(app);
        action_tend_rebuild(app);
    }
}

void action_reset(viewer *app)
{
    const recipe_loading loading = app->wanted.loading;
    app->wanted = (recipe){.loading = {.charset = loading.charset, .tint = loading.tint},
                           .cross_seams = app->wanted.cross_seams};
    app->needs_rebuild = true;
}

static bool is_picture(const char *path)
{
    source in;
    if (file_stat(path).kind != FILE_REGULAR || !source_open(&in, path, NULL))
        return false;
    const image_kind kind = image_probe(&in).kind;
    source_close(&in);
    return kind != IMAGE_UNKNOWN;
}

/* A texture that has been replaced before is known to the recipe by its first name. */
static bool swap_texture(viewer *app, const char *shown_name, const char *path)
{
    recipe *steps = &app->wanted;
    buffer decoding = {0};
    console_add_decoded(&decoding, shown_name);
    char *old = buffer_take(&decoding), *relative = relink_relative_path(app->shown.path, path);
    size_t slot = 0;
    while (old && slot < steps->swap_count && strcmp(steps->swaps[slot].replacement, old) != 0)
        slot++;
    const bool is_new = slot == steps->swap_count;
    texture_swap swap = {0};
    if (old && relative && slot < RECIPE_MOST_SWAPS)
        swap = (texture_swap){is_new ? action_keep(&app->strings, old) : steps->swaps[slot].old,
                              action_keep(&app->strings, relative)};
    free(old);
    free(relative);
    if (!swap.old || !swap.replacement)
        return false;
    steps->swaps[slot] = swap;
    steps->swap_count += is_new;
    return true;
}

bool action_try_texture(viewer *app, const char *path, int x, int y)
{
    action_finish_rebuild(app);
    const pick spot = action_look_at(app, x, y);
    if (!spot.part || !is_picture(path))
        return false;
    recipe *steps = &app->wanted;
    const char *old = app->shown.fixed->materials[spot.part->material].texture;
    const bool has_uvs = app->shown.fixed->meshes[spot.part->mesh].uvs;
    const bool is_given = !old || (steps->texture && strcmp(old, steps->texture) == 0);
    bool ok;
    if (is_given || app->shown.is_terrain) {
        steps->texture = action_keep(&app->strings, path);
        steps->loading.tint = false;
        ok = steps->texture != NULL;
    } else {
        ok = swap_texture(app, old, path);
    }
    app->needs_rebuild = true;
    action_finish_rebuild(app);
    xm_report report = notes_start(&app->notice, NULL);
    if (!ok)
        report_error(&report, IN_FILE(path),
                     "no more textures can be tried; save, or reset the tools");
    else if (!has_uvs)
        report_warning(&report, "no-uvs", IN_FILE(path),
                       "it will not show, as this mesh has no UVs");
    return true;
}
