/* From a model's materials to their effects, with every parameter bound. */
#include "base/name_tally.h"
#include "effects/material.h"
#include "view/effects/loaded.h"

#include <string.h>

/* ---- The effects of the materials ----------------------------------------------------------- */

static bool has_effects(const xm_scene *scene)
{
    for (size_t i = 0; i < scene->material_count; i++) {
        const xm_object *instance = material_effect(&scene->materials[i]);
        if (instance && *effect_file(instance))
            return true;
    }
    return false;
}

static bool find_technique(const compiled_effect *compiled, const char *name, size_t *technique)
{
    for (size_t i = 0; name && i < compiled->declared.techniques.count; i++) {
        if (text_equal_nocase(compiled->declared.techniques.items[i], name)) {
            *technique = i;
            return true;
        }
    }
    return false;
}

static bool open_effect(effect_library *library, used_effect *effect, xm_report *report)
{
    effect->entry = library_load(library, effect->path, report);
    if (!effect->entry)
        return false;
    effect->compiled = compiled_hold(effect->entry->good);
    if (effect->compiled &&
        !find_technique(effect->compiled, effect->entry->technique, &effect->technique))
        find_technique(effect->compiled, library->asked->technique, &effect->technique);
    return true;
}

static bool assign_effect(model_effects *effects, const xm_scene *scene, size_t material,
                          xm_report *report)
{
    effect_library *library = effects->library;
    const xm_object *instance = material_effect(&scene->materials[material]);
    const char *found = library->asked->file, *path = found;
    if (!found && instance) {
        found = instance->path;
        path = found ? found : effect_file(instance);
    }
    if (!path || !*path)
        return true;
    size_t index = 0;
    while (index < effects->effects.count && strcmp(effects->effects.items[index].path, path) != 0)
        index++;
    effects->materials[material].effect = (uint32_t)index;
    if (index < effects->effects.count)
        return true;

    used_effect added = {.path = path, .first_material = material};
    if (!library->runtime) {
        added.problem = library->obstacle;
    } else if (!found) {
        added.problem = "the file was not found";
        report_warning(report, "missing-effect", AT(scene->path, instance->location),
                       "cannot find the effect '%s', so its materials are drawn without it", path);
    }
    return LIST_PUSH(effects->effects, added) &&
           (added.problem || open_effect(library, &effects->effects.items[index], report));
}

/* ---- Their parameters ----------------------------------------------------------------------- */

static const used_effect *drawn_effect(const model_effects *effects, size_t material)
{
    const uint32_t index = effects->materials[material].effect;
    return index != XM_NONE && effects->effects.items[index].compiled
               ? &effects->effects.items[index]
               : NULL;
}

static bool bind_material(model_effects *effects, const xm_scene *scene, size_t index,
                          bool has_vertex_colors, xm_report *report)
{
    const used_effect *effect = drawn_effect(effects, index);
    if (!effect)
        return true;
    const effect_interface *declared = &effect->compiled->declared;
    const xm_material *material = &scene->materials[index];
    binding *bindings = array_zeroed(declared->variables.count, sizeof *bindings);
    effects->materials[index].bindings = bindings;
    bool ok = bindings != NULL;
    for (size_t i = 0; ok && i < declared->variables.count; i++) {
        const effect_variable *variable = &declared->variables.items[i];
        if (variable->kind == CLASS_TEXTURE)
            ok = maps_find(&effects->maps, declared, i, effect->path, material,
                           &bindings[i].texture, report);
        else
            ok = binding_make(&bindings[i], variable, material, has_vertex_colors,
                              effects->library->asked);
    }
    return ok;
}

static bool bind_all(model_effects *effects, const model *shape, xm_report *report)
{
    const xm_scene *scene = shape->scene;
    bool *uncolored = materials_without_vertex_colors(scene);
    material_need *needs = array_zeroed(scene->material_count, sizeof *needs);
    bool ok = uncolored && needs;
    for (size_t i = 0; ok && i < scene->material_count; i++) {
        const used_effect *effect = drawn_effect(effects, i);
        if (effect)
            needs[i] = effect->compiled->declared.takes_tangents ? NEEDS_TANGENTS : NEEDS_VERTICES;
        ok = bind_material(effects, scene, i, !uncolored[i], report);
    }
    ok = ok && vertices_build(&effects->vertices, shape, needs);
    free(uncolored);
    free(needs);
    return ok;
}

static void note_unset(const model_effects *effects, const used_effect *effect, xm_report *report)
{
    const compiled_effect *compiled = effect->compiled;
    const void *technique = compiled->declared.technique_handles.items[effect->technique];
    const binding *bindings = effects->materials[effect->first_material].bindings;
    name_tally unset = {0};
    for (size_t i = 0; i < compiled->declared.variables.count; i++) {
        const effect_variable *variable = &compiled->declared.variables.items[i];
        /* False is a fine value for a switch. */
        if (variable->type != NUMBER_BOOL && binding_is_unset(&bindings[i], variable) &&
            !entry_choice(effect->entry, variable->name) &&
            effect_program_uses(compiled->program, variable, technique))
            name_tally_add(&unset, IN_FILE(effect->path), variable->name);
    }
    if (unset.count > 0)
        report_note(report, unset.first, "nothing gives a value to %s; --set NAME=VALUE does",
                    unset.text);
}

/* ---- What the command line asked for -------------------------------------------------------- */

static bool check_technique(const model_effects *effects, const char *name, xm_report *report)
{
    name_tally choices = {0};
    for (size_t i = 0; i < effects->effects.count; i++) {
        const compiled_effect *compiled = effects->effects.items[i].compiled;
        size_t technique;
        if (compiled && find_technique(compiled, name, &technique))
            return true;
        for (size_t t = 0; compiled && t < compiled->declared.techniques.count; t++)
            name_tally_add(&choices, NOWHERE, compiled->declared.techniques.items[t]);
    }
    return report_error(report, IN_FILE(effects->effects.items[0].path),
                        "there is no technique '%s' that can be drawn here; there is %s", name,
                        choices.text);
}

static bool check_value(const effect_variable *variable, const char *value, const char *path,
                        xm_report *report)
{
    if (variable->kind == CLASS_TEXTURE)
        return true;
    const size_t count = effect_value_numbers(value, NULL, 0), size = variable_size(variable);
    if (count > 0 && count <= size)
        return true;
    return report_error(report, IN_FILE(path),
                        "%s takes %zu number%s, so --set cannot give it '%s'", variable->name, size,
                        text_plural(size), value);
}

static bool check_assignment(const model_effects *effects, const char *assignment,
                             xm_report *report)
{
    const size_t length = strcspn(assignment, "=");
    bool is_known = false;
    for (size_t i = 0; i < effects->effects.count; i++) {
        const used_effect *effect = &effects->effects.items[i];
        for (size_t v = 0; effect->compiled && v < effect->compiled->declared.variables.count;
             v++) {
            const effect_variable *variable = &effect->compiled->declared.variables.items[v];
            if (!text_slice_is_nocase(assignment, length, variable->name))
                continue;
            if (!check_value(variable, assignment + length + 1, effect->path, report))
                return false;
            is_known = true;
        }
    }
    return is_known ||
           report_error(report, IN_FILE(effects->effects.items[0].path),
                        "there is no parameter '%.*s' for --set", (int)length, assignment);
}

static bool check_settings(const model_effects *effects, xm_report *report)
{
    const effect_settings *asked = effects->library->asked;
    bool any_drawn = false, all_current = true;
    for (size_t i = 0; i < effects->effects.count; i++) {
        const used_effect *effect = &effects->effects.items[i];
        any_drawn |= effect->compiled != NULL;
        all_current &= effect->entry && !effect->entry->problem;
    }
    bool ok = (all_current || !asked->file) && !effects->maps.not_as_asked;
    if (any_drawn && asked->technique)
        ok &= check_technique(effects, asked->technique, report);
    for (size_t i = 0; any_drawn && i < asked->assignment_count; i++)
        ok &= check_assignment(effects, asked->assignments[i], report);
    return ok;
}

/* ---- The whole ------------------------------------------------------------------------------ */

static bool load(model_effects *effects, const model *shape, xm_report *report)
{
    effect_library *library = effects->library;
    const xm_scene *scene = shape->scene;
    const bool can_draw = library_can_draw(library, report);
    effects->maps =
        (effect_maps){library->gpu, library->runtime, library->asked, scene, .cache = shape->cache};
    effects->vertices = (effect_vertices){.gpu = library->gpu, .runtime = library->runtime};
    effects->materials = array_new(scene->material_count, sizeof *effects->materials);
    if (!effects->materials)
        return false;
    while (effects->material_count < scene->material_count) {
        effects->materials[effects->material_count++] = (material_effect_use){.effect = XM_NONE};
        if (!assign_effect(effects, scene, effects->material_count - 1, report))
            return false;
    }
    if (can_draw && !bind_all(effects, shape, report))
        return false;
    for (size_t i = 0; i < effects->effects.count; i++) {
        used_effect *effect = &effects->effects.items[i];
        if (!effect->compiled)
            continue;
        note_unset(effects, effect, report);
        if (!controls_list(effects, effect))
            return false;
    }
    effects->not_as_asked = !check_settings(effects, report);
    return true;
}

bool effects_load(model_effects **loaded, effect_library *library, const model *shape,
                  xm_report *report)
{
    *loaded = NULL;
    const effect_settings *asked = library->asked;
    if (!asked->file && !has_effects(shape->scene)) {
        if (asked->technique || asked->assignment_count > 0)
            report_warning(report, "missing-effect", IN_FILE(shape->scene->path),
                           "--technique and --set change nothing, as the model names no effect; "
                           "give one with --effect");
        return true;
    }
    model_effects *effects = array_copy(&(model_effects){.library = library}, 1, sizeof *effects);
    if (!effects || !load(effects, shape, report)) {
        effects_free(effects);
        return report_no_memory(report);
    }
    *loaded = effects;
    return true;
}

void effects_free(model_effects *effects)
{
    if (!effects)
        return;
    for (size_t i = 0; i < effects->material_count; i++) {
        binding *bindings = effects->materials[i].bindings;
        const size_t count =
            bindings ? drawn_effect(effects, i)->compiled->declared.variables.count : 0;
        for (size_t v = 0; v < count; v++)
            free(bindings[v].numbers);
        free(bindings);
    }
    for (size_t i = 0; i < effects->effects.count; i++) {
        compiled_release(effects->effects.items[i].compiled);
        free(effects->effects.items[i].controls.items);
    }
    free(effects->effects.items);
    free(effects->materials);
    maps_free(&effects->maps);
    vertices_free(&effects->vertices);
    free(effects);
}

bool effects_are_as_asked(const model_effects *effects)
{
    return !effects || !effects->not_as_asked;
}

bool effects_watch(const model_effects *effects, watch *files)
{
    if (!effects)
        return true;
    for (size_t i = 0; i < effects->effects.count; i++) {
        const library_entry *entry = effects->effects.items[i].entry;
        for (size_t f = 0; entry && f < entry->sources.files.count; f++)
            if (!watch_add(files, entry->sources.files.items[f].path))
                return false;
    }
    size_t position = 0;
    for (const char *path; (path = name_map_next(&effects->maps.paths, &position));)
        if (!watch_add(files, path))
            return false;
    return true;
}
