/* Spelling a recipe, and following it with the command line's own options and passes. */
#include "view/document/recipe.h"

#include <string.h>

#include "app/edit_options.h"
#include "app/engine_options.h"
#include "app/pass_options.h"
#include "engines/engines.h"
#include "formats/relink.h"
#include "scene/references.h"

bool recipe_loads_alike(const recipe *a, const recipe *b)
{
    const recipe_loading *first = &a->loading, *second = &b->loading;
    return first->charset == second->charset && first->fix_concave == second->fix_concave &&
           first->fix_weights == second->fix_weights && first->tint == second->tint;
}

/* The options that recipe_apply has the command line's code follow. */
static void spell_passes(const recipe *steps, words *command)
{
    static const char *const modes[] = {NULL, "smooth", "flat", "none"};
    words_add_option(command, "--for", steps->engine ? engine_of(steps->engine)->name : NULL);
    for (size_t i = 0; i < steps->swap_count; i++) {
        words_add(command, "--rename");
        words_add(command, "texture:%s=%s", steps->swaps[i].old, steps->swaps[i].replacement);
    }
    words_add_option(command, "--up", steps->up == XM_AXIS_Z ? "z" : NULL);
    words_add_flag(command, steps->ground, "--ground");
    words_add_flag(command, steps->flip.z, "--flip-z");
    words_add_flag(command, steps->flip.winding, "--flip-winding");
    words_add_flag(command, steps->flip.normals, "--flip-normals");
    words_add_flag(command, steps->flip.u, "--flip-u");
    words_add_flag(command, steps->flip.v, "--flip-v");
    words_add_flag(command, steps->merge, "--merge");
    if (steps->weld && steps->weld_distance > 0)
        words_add(command, "--weld=%.3g", steps->weld_distance);
    else
        words_add_flag(command, steps->weld, "--weld");
    words_add_option(command, "--normals", modes[steps->normals.mode]);
    if (steps->normals.use_crease) {
        words_add(command, "--crease");
        words_add(command, "%.0f", steps->normals.crease);
    }
    if (steps->simplify > 0) {
        words_add(command, "--simplify");
        words_add(command, "%.3g", steps->simplify);
        words_add_flag(command, steps->cross_seams, "--cross-seams");
    }
    words_add_flag(command, steps->optimize, "--optimize");
    words_add_flag(command, steps->split, "--split");
}

void recipe_spell(const recipe *steps, words *command)
{
    spell_passes(steps, command);
    words_add_flag(command, steps->opaque, "--opaque");
    words_add_option(command, "--texture", steps->texture);
    words_add_option(command, "--textures", steps->relative_textures ? "relative" : NULL);
}

bool recipe_changes_model(const recipe *steps)
{
    words command = {0};
    recipe_spell(steps, &command);
    const bool any = command.list.count > 0 || command.failed;
    words_free(&command);
    return any || steps->converted || steps->loading.fix_concave || steps->loading.fix_weights;
}

static bool change_materials(const recipe *steps, xm_scene *scene)
{
    for (size_t i = 0; i < scene->material_count; i++) {
        xm_material *material = &scene->materials[i];
        if (steps->opaque)
            material->diffuse.a = 1;
        if (!steps->texture || material->texture)
            continue;
        material->placeholder = false;
        if (scene->format == XM_FORMAT_AUTO) /* terrain, whose own colour would tint the picture */
            material->diffuse = (xm_color){1, 1, 1, 1};
        if (!text_assign(&material->texture, steps->texture) ||
            !text_assign(&material->texture_path, steps->texture))
            return false;
    }
    return true;
}

/* Saving does this. Here it lets the check see the paths as they will be. */
static bool make_paths_relative(xm_scene *scene)
{
    for (reference file = references_of_scene(scene); scene->path && reference_next(&file);) {
        if (!*file.found)
            continue;
        char *path = relink_relative_path(scene->path, *file.found);
        if (!path)
            return false;
        free(*file.written);
        *file.written = path;
    }
    return true;
}

typedef struct parsed_recipe {
    edit_options edits;
    engine_options engine;
    pass_options passes;
} parsed_recipe;

static bool parse(parsed_recipe *parsed, const words *command, xm_report *report)
{
    if (command->failed)
        return report_no_memory(report);
    command_line line = {.program = "xmesh view", .operands_optional = true};
    edit_options_add(&line, &parsed->edits);
    engine_options_add(&line, &parsed->engine);
    pass_options_add(&line, &parsed->passes);
    if (!options_parse(&line, (int)command->list.count, command->list.items))
        return report_error(report, NOWHERE, "xmesh convert does not take these options");
    engine_options_apply(&parsed->engine, &line);
    return true;
}

static bool follow(const parsed_recipe *parsed, const recipe *steps, xm_scene *scene,
                   const char *charset, xm_report *report)
{
    if (!edits_apply(scene, &parsed->edits, &(edit_context){.load.charset = charset}, report))
        return false;
    if (!engine_search(scene, &parsed->engine, NULL, report))
        return false;
    if (!change_materials(steps, scene))
        return report_no_memory(report);
    if ((steps->relative_textures || steps->engine) && !make_paths_relative(scene))
        return report_no_memory(report);
    return engine_start(scene, &parsed->engine, report) &&
           passes_shape(scene, &parsed->passes, 0, report) &&
           engine_fit_textures(scene, &parsed->engine, "-", 0, report) &&
           passes_finish(scene, &parsed->passes, 0, report) &&
           layout_apply(scene, parsed->passes.layout, NULL, report) &&
           engine_finish(scene, &parsed->engine, 0, report);
}

bool recipe_apply(const recipe *steps, xm_scene *scene, const char *charset, xm_report *report)
{
    words command = {0};
    words_add(&command, "convert");
    spell_passes(steps, &command);
    parsed_recipe parsed = {0};
    const bool ok =
        parse(&parsed, &command, report) && follow(&parsed, steps, scene, charset, report);
    edit_options_free(&parsed.edits);
    words_free(&command);
    return ok;
}

/* Where one spelling starts another, the longer comes first. */
static const remedy REMEDIES[] = {
    {"--flip-winding --flip-normals",
     "Turn it outward",
     {.flip = {.winding = true, .normals = true}}},
    {"--flip-winding --normals smooth",
     "Turn it outward",
     {.flip.winding = true, .normals.mode = XM_NORMALS_SMOOTH}},
    {"--flip-winding", "Flip the winding", {.flip.winding = true}},
    {"--flip-normals", "Flip the normals", {.flip.normals = true}},
    {"--normals smooth", "Make smooth normals", {.normals.mode = XM_NORMALS_SMOOTH}},
    {"--normals keep", "Make the normals", {.converted = true}},
    {"--opaque", "Make it opaque", {.opaque = true}},
    {"--optimize drops", "Optimize", {.optimize = true}},
    {"--split", "Split it", {.split = true}},
    {"--fix-concave", "Cut along the outlines", {.loading.fix_concave = true}},
    {"--fix-weights", "Fix the weights", {.loading.fix_weights = true}},
    {"--textures relative fixes", "Fix the paths", {.relative_textures = true}},
    {"xmesh convert --for", "Convert for this engine", {.converted = true}},
    {"xmesh convert fixes", "Convert it", {.converted = true}},
};

const remedy *remedy_next(const char **text)
{
    for (; **text; (*text)++) {
        for (size_t i = 0; i < COUNT_OF(REMEDIES); i++) {
            const size_t length = strlen(REMEDIES[i].spelling);
            if (strncmp(*text, REMEDIES[i].spelling, length) == 0) {
                *text += length;
                return &REMEDIES[i];
            }
        }
    }
    return NULL;
}

void remedy_apply(const remedy *cure, xm_loader loader, recipe *steps)
{
    const recipe *change = &cure->change;
    steps->flip.winding ^= change->flip.winding;
    steps->flip.normals ^= change->flip.normals;
    steps->opaque |= change->opaque;
    steps->optimize |= change->optimize;
    steps->split |= change->split;
    steps->relative_textures |= change->relative_textures;
    steps->loading.fix_concave |= change->loading.fix_concave;
    steps->loading.fix_weights |= change->loading.fix_weights;
    if (change->normals.mode != XM_NORMALS_KEEP)
        steps->normals.mode = change->normals.mode;
    if (change->converted) {
        steps->converted = true;
        steps->engine = loader;
    }
}
