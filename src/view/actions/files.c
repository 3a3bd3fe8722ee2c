/* Opening and reloading. */
#include "view/actions/actions.h"

#include <assert.h>
#include <string.h>

#include "app/console.h"
#include "base/path.h"

static const double FIRST_FLY_SPEED = 0.3;

const char *action_keep(file_names *list, const char *text)
{
    char *copy = text_copy(text);
    if (copy && LIST_PUSH(*list, copy))
        return copy;
    free(copy);
    return NULL;
}

static bool make_model(viewer *app, document *item, notes *findings, xm_report *report)
{
    xm_scene *made = document_make_scene(item, &app->wanted, report);
    if (!made)
        return false;
    xm_report checker = notes_start(findings, NULL);
    checker.allow = report->allow;
    document_check(item, made, &app->wanted, app->check_engine, &checker);
    return document_show(item, &app->painter, made, report);
}

static bool load(viewer *app)
{
    xm_free(rebuild_take(&app->job));
    app->needs_rebuild = false;
    const document_source from =
        settings_source(app->asked, &app->paths.items[app->current],
                        app->together ? app->paths.count : 1, app->wanted.loading);
    xm_report report = notes_start(&app->problems, app->console);
    watch sources = {0};
    notes findings;
    document item;
    const bool ok = document_load(&item, &from, &sources, &report) &&
                    make_model(app, &item, &findings, &report) &&
                    (effects_watch(item.model.effects, &sources) || report_no_memory(&report));
    /* The fix for a broken file may come in any of the files that it was made from. */
    for (size_t i = 0; !ok && app->shown.fixed && i < app->sources.files.count; i++)
        watch_add(&sources, app->sources.files.items[i].path);
    watch_free(&app->sources);
    app->sources = sources;
    app->stale = !ok && app->shown.fixed;
    app->needs_paint = true;
    if (!ok) {
        document_free(&item);
        if (app->stale)
            app->wanted = app->applied;
        return false;
    }
    document_inherit_hidden(&item, &app->shown);
    document_move(&app->shown, &item);
    console_configure(app->asked->common.quiet, app->shown.charset);
    app->applied = app->wanted;
    app->findings = findings;
    app->picked = (pick){0};
    action_adopt_model(app);
    return true;
}

static void start_animation(viewer *app, xm_report *report)
{
    assert(app->shown.fixed);
    const animation_options *moment = &app->asked->moment;
    const xm_scene *scene = app->shown.fixed;
    if (!moment->name && !(moment->has_time && scene->animation_count))
        return;
    const xm_animation *animation =
        moment->name ? animation_find(scene, moment->name, report) : scene->animations;
    if (!animation)
        return;
    app->clock.playing = !moment->has_time;
    player_choose(&app->clock, scene, (size_t)(animation - scene->animations) + 1);
    player_seek(&app->clock, moment->time);
    model_pose(&app->shown.model, animation, app->clock.seconds, report);
}

void action_reload(viewer *app)
{
    const bool first_sight = !app->shown.fixed;
    if (!app->paths.count || !load(app) || !first_sight)
        return;
    xm_report report = notes_start(&app->notice, app->console);
    start_animation(app, &report);
    if (app->shown.has_unreadable_names)
        report_note(&report, NOWHERE,
                    "the names are not in UTF-8; if they look wrong, choose their character set in "
                    "the Text menu, or with --charset");
    const bool orthographic = app->view.orthographic;
    app->view = settings_first_view(app->asked, &app->shown);
    app->view.orthographic = orthographic;
    app->preset = 0;
    action_frame(app);
}

/* The document borrows the paths, so this comes before any change of those. */
static void close_document(viewer *app)
{
    xm_free(rebuild_take(&app->job));
    document_free(&app->shown);
    outline_free(&app->tree);
    app->chosen = (selection){0};
    app->picked = (pick){0};
    app->clock = (player){0};
    app->findings.count = app->findings.left_out = 0;
    app->needs_rebuild = app->shows_weights = false;
    if (app->ui.dialog == DIALOG_SAVE)
        app->ui.dialog = DIALOG_NONE;
}

void action_show_file(viewer *app, size_t index)
{
    close_document(app);
    file_names_free(&app->strings);
    app->current = index;
    app->wanted = app->applied = app->asked->steps;
    app->fly_speed = FIRST_FLY_SPEED;
    action_update_command(app);
    action_reload(app);
}

static bool is_same_kind(const char *name, const char *shown)
{
    if (xm_is_heightmap_path(shown))
        return xm_is_heightmap_path(name);
    return tiles_is_index(name) || inputs_search_wants(&VIEWER_SEARCH, name);
}

/* The next such file of the folder, or the last before, and round at the ends. NULL if none. */
static char *neighbour_of(const char *path, bool forward)
{
    char *folder = path_folder(path), *found = NULL;
    file_names names = {0};
    size_t start = 0;
    if (folder && file_list(folder, &names))
        while (start < names.count && strcmp(names.items[start], path_name(path)) < 0)
            start++;
    for (size_t step = 0; !found && step < names.count; step++) {
        const char *name =
            names.items[(forward ? start + step : start + names.count - 1 - step) % names.count];
        if (strcmp(name, path_name(path)) != 0 && is_same_kind(name, path))
            found = path_join(folder, name);
        if (found && file_stat(found).kind != FILE_REGULAR) {
            free(found);
            found = NULL;
        }
    }
    file_names_free(&names);
    free(folder);
    return found;
}

void action_turn_page(viewer *app, bool forward)
{
    const size_t count = app->paths.count;
    if (count > 1 && !app->together)
        action_show_file(app, (app->current + (forward ? 1 : count - 1)) % count);
    char *neighbour = count == 1 ? neighbour_of(app->paths.items[0], forward) : NULL;
    if (!neighbour)
        return;
    close_document(app);
    free(app->paths.items[0]);
    app->paths.items[0] = neighbour;
    action_show_file(app, 0);
}

static void gather(viewer *app, file_names *into, const char *path)
{
    xm_report report = notes_start(&app->notice, app->console);
    input_list inputs = {0};
    char *operand = text_copy(path);
    bool ok = operand && inputs_gather(&inputs, &operand, 1, &VIEWER_SEARCH);
    for (size_t i = 0; ok && i < inputs.count; i++) {
        const input *file = &inputs.items[i];
        if (file->problem)
            report_error(&report, IN_FILE(file->path), "%s", file->problem);
        else
            ok = action_keep(into, file->path);
    }
    if (!ok)
        report_no_memory(&report);
    inputs_free(&inputs);
    free(operand);
    app->needs_paint = true;
}

void action_open(viewer *app, const char *path)
{
    gather(app, &app->arrivals, path);
}

void action_show_arrivals(viewer *app)
{
    if (!app->arrivals.count)
        return;
    close_document(app);
    file_names_free(&app->paths);
    app->paths = app->arrivals;
    app->arrivals = (file_names){0};
    app->together = app->asked->together;
    action_show_file(app, 0);
}

void action_add(viewer *app, const char *path)
{
    const document_source *from = &app->shown.source;
    file_names all = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < from->count; i++)
        ok = action_keep(&all, from->paths[i]);
    if (ok)
        gather(app, &all, path);
    if (all.count <= from->count) {
        file_names_free(&all);
        return;
    }
    close_document(app);
    file_names_free(&app->paths);
    app->paths = all;
    action_set_together(app, true);
}

void action_set_together(viewer *app, bool together)
{
    app->together = together;
    action_show_file(app, 0);
}
