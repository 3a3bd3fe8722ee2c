/* The light, the background, and the techniques and parameters of the model's effects. */
#include <string.h>

#include "base/path.h"
#include "view/render/color.h"
#include "view/ui/panels/panels.h"

static void add_light(look *style)
{
    widget_heading("Light");
    float ambient = 100 * style->ambient;
    widget_label("Ambient");
    if (gui_numbers("ambient", &ambient, 1, &(gui_range){0, 100, "%.0f%%", false}))
        style->ambient = ambient / 100;
    widget_label("Turn");
    gui_numbers("turn", &style->light_yaw, 1, &(gui_range){-180, 180, "%.0f°", false});
    widget_label("Raise");
    gui_numbers("raise", &style->light_pitch, 1, &(gui_range){-90, 90, "%.0f°", false});
}

static void add_surroundings(viewer *app)
{
    look *style = &app->look;
    widget_heading("Picture");
    const xm_color behind = color_unpack(style->background);
    float values[3] = {behind.r, behind.g, behind.b};
    widget_label("Behind");
    if (gui_color("background", values, 3))
        style->background = color_pack((xm_color){values[0], values[1], values[2], 0});
    gui_checkbox("Save pictures with no background", &style->transparent);
    if (app->shown.is_terrain &&
        gui_checkbox("Tint by height and slope", &app->wanted.loading.tint)) {
        app->wanted.texture = NULL;
        app->needs_rebuild = true;
    }
}

static bool add_control(viewer *app, const effect_control *control, float values[4])
{
    const phrase label = phrase_name(app, control->label);
    if (control->kind == EFFECT_CONTROL_CHECKBOX) {
        bool on = values[0] != 0;
        const bool changed = gui_checkbox(label.text, &on);
        values[0] = on;
        return changed;
    }
    gui_paragraph(INK_DIM, label.text);
    gui_tooltip(phrase_of("--set %s=...", phrase_readable(app, control->name).text).text);
    if (control->kind == EFFECT_CONTROL_COLOR)
        return gui_color("color", values, control->count);
    gui_range range = {.format = control->whole ? "%.0f" : "%.3f"};
    if (control->kind == EFFECT_CONTROL_SLIDER) {
        range.least = control->least;
        range.most = control->most;
    }
    return gui_numbers("numbers", values, control->count, &range);
}

static void add_techniques(viewer *app, size_t effect, const effect_summary *summary)
{
    widget_label("Technique");
    if (!gui_begin_combo("technique",
                         phrase_name(app, summary->techniques[summary->technique]).text, 0))
        return;
    for (size_t i = 0; i < summary->technique_count; i++)
        if (gui_combo_item(i, phrase_name(app, summary->techniques[i]).text,
                           i == summary->technique))
            effects_choose_technique(app->shown.model.effects, effect, i);
    gui_end_combo();
}

static void add_effect(viewer *app, size_t effect)
{
    model_effects *effects = app->shown.model.effects;
    const effect_summary summary = effects_summary(effects, effect);
    widget_heading(phrase_readable(app, path_name(summary.path)).text);
    if (summary.problem)
        widget_lines(app, INK_WARNING, summary.problem);
    if (summary.technique_count)
        add_techniques(app, effect, &summary);
    for (size_t i = 0; i < summary.control_count; i++) {
        float values[4];
        memcpy(values, summary.controls[i].values, sizeof values);
        gui_push_id(i);
        if (add_control(app, &summary.controls[i], values))
            effects_set_control(effects, effect, i, values);
        gui_pop_id();
    }
    if (summary.control_count && gui_button("Reset", 0, false))
        effects_reset_controls(effects, effect);
}

void tab_look(viewer *app)
{
    add_light(&app->look);
    add_surroundings(app);
    const size_t count = effects_count(app->shown.model.effects);
    bool with_effects = !app->look.without_effects;
    if (count && gui_checkbox("Draw with the effects", &with_effects))
        app->look.without_effects = !with_effects;
    for (size_t i = 0; i < count; i++) {
        gui_push_id(i);
        add_effect(app, i);
        gui_pop_id();
    }
}
