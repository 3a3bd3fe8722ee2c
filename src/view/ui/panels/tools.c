/* Simplifying, welding, normals and the fixes. Each changes the recipe, and the model follows. */
#include "view/ui/panels/panels.h"

enum { MANY_TRIANGLES = 100000, FIRST_CREASE = 45 };

static phrase describe_change(size_t now, size_t before, const char *noun)
{
    if (now == before)
        return phrase_of("%s %s", phrase_count(now, NULL).text, noun);
    return phrase_of("%s %s, from %s", phrase_count(now, NULL).text, noun,
                     phrase_count(before, NULL).text);
}

static bool add_detail(viewer *app, size_t triangles)
{
    recipe *steps = &app->wanted;
    widget_heading("Level of detail");
    float percent = steps->simplify > 0 ? 100 * steps->simplify : 100;
    const gui_range range = {triangles > MANY_TRIANGLES ? 0.1f : 1, 100, "%.1f%%", true};
    bool changed = gui_numbers("detail", &percent, 1, &range);
    if (changed)
        steps->simplify = percent < 100 ? percent / 100 : 0;
    gui_paragraph(INK_ACCENT,
                  describe_change(app->shown.model.triangle_count, triangles, "triangles").text);
    changed |= gui_checkbox("Let seams move", &steps->cross_seams);
    gui_tooltip(
        "Where UV, colour and material seams must stay, few triangles may be out of reach.");
    return changed;
}

static bool add_weld(viewer *app, size_t vertices)
{
    recipe *steps = &app->wanted;
    widget_heading("Weld");
    bool changed = gui_checkbox("Join vertices", &steps->weld);
    gui_tooltip("Vertices stay apart where their UVs, colours, weights or own normals differ. "
                "Choose smooth normals to weld across those.");
    if (steps->weld) {
        /* In hundredths of the model's radius, since a slider cannot serve every scale. */
        const float unit = (float)(app->shown.model.unit / 100);
        float distance = steps->weld_distance / unit;
        const phrase format = distance > 0 ? phrase_of("%%.2f%%%% (%.3g)", steps->weld_distance)
                                           : phrase_of("%%.2f%%%%");
        widget_label("Within");
        if (gui_numbers("distance", &distance, 1, &(gui_range){0, 5, format.text, true})) {
            steps->weld_distance = distance * unit;
            changed = true;
        }
    }
    gui_paragraph(INK_ACCENT,
                  describe_change(app->shown.model.vertex_count, vertices, "vertices").text);
    return changed;
}

static bool add_normals(xm_normals_options *normals)
{
    static const char *const labels[] = {
        [XM_NORMALS_KEEP] = "Keep", [XM_NORMALS_SMOOTH] = "Smooth", [XM_NORMALS_FLAT] = "Flat"};
    widget_heading("Normals");
    const float third = floorf((gui_room().width - 2 * gui_points(SPACING)) / 3);
    bool changed = false;
    for (xm_normals_mode mode = 0; mode < COUNT_OF(labels); mode++) {
        if (mode > 0)
            gui_same_line(0);
        if (gui_button(labels[mode], third, normals->mode == mode)) {
            normals->mode = mode;
            changed = true;
        }
    }
    if (gui_checkbox("Crease", &normals->use_crease)) {
        normals->crease = FIRST_CREASE;
        changed = true;
    }
    gui_tooltip("Normals that are made keep a hard edge where faces meet at a greater angle.");
    if (normals->use_crease) {
        gui_same_line(0);
        changed |= gui_numbers("crease", &normals->crease, 1, &(gui_range){0, 180, "%.0f°", false});
    }
    return changed;
}

/* Merging tiles would put all their levels on show at once. */
static bool add_fixes(recipe *steps, bool can_merge)
{
    bool z_is_up = steps->up == XM_AXIS_Z;
    const struct {
        const char *label;
        bool *value;
    } boxes[] = {{"Flip winding", &steps->flip.winding},
                 {"Flip normals", &steps->flip.normals},
                 {"Flip U", &steps->flip.u},
                 {"Flip V", &steps->flip.v},
                 {"Mirror in Z", &steps->flip.z},
                 {"Z is up", &z_is_up},
                 {"Opaque", &steps->opaque},
                 {"On the ground", &steps->ground},
                 {"One mesh", &steps->merge},
                 {"Optimize", &steps->optimize}};
    widget_heading("Fixes");
    const gui_rect room = gui_room();
    bool changed = false;
    for (size_t i = 0; i < COUNT_OF(boxes); i++) {
        if (i % 2)
            gui_same_line(room.x + floorf(room.width / 2) - gui_points(SPACING));
        gui_begin_disabled(boxes[i].value == &steps->merge && !can_merge);
        changed |= gui_checkbox(boxes[i].label, boxes[i].value);
        gui_end_disabled();
    }
    steps->up = z_is_up ? XM_AXIS_Z : XM_AXIS_Y;
    return changed;
}

void tab_tools(viewer *app)
{
    const xm_scene *loaded = app->shown.loaded;
    size_t triangles = 0, vertices = 0;
    for (size_t i = 0; i < loaded->mesh_count; i++) {
        triangles += loaded->meshes[i].triangle_count;
        vertices += loaded->meshes[i].vertex_count;
    }
    app->needs_rebuild |= add_detail(app, triangles);
    app->needs_rebuild |= add_weld(app, vertices);
    app->needs_rebuild |= add_normals(&app->wanted.normals);
    app->needs_rebuild |= add_fixes(&app->wanted, app->shown.tiles.count == 0);
    gui_gap(0);
    gui_begin_disabled(!recipe_changes_model(&app->wanted));
    if (gui_button("Undo All Changes", gui_room().width, false))
        action_reset(app);
    gui_end_disabled();
}
