/* The sidebar's tabs, and the status line under it. */
#include "base/path.h"
#include "view/render/guides.h"
#include "view/ui/controls.h"
#include "view/ui/panels/panels.h"

static const struct {
    const char *label;
    float width;
    void (*fill)(viewer *app);
} TABS[TAB_COUNT] = {{"Scene", 52, tab_scene},
                     {"Materials", 72, tab_materials},
                     {"Check", 56, tab_check},
                     {"Tools", 46, tab_tools},
                     {"Look", 44, tab_look}};

static void add_tabs(viewer *app, gui_rect area)
{
    const float margin = gui_points(SPACING);
    gui_begin_panel("tabs", area, (gui_point){margin, margin}, FILL_PANEL, false);
    notes all;
    check_gather(app, &all);
    float left = area.x + margin;
    for (sidebar_tab tab = 0; tab < TAB_COUNT; tab++) {
        if (widget_toggle(TABS[tab].label, TABS[tab].width, app->ui.tab == tab))
            app->ui.tab = tab;
        left += gui_points(TABS[tab].width + 1);
        if (tab == TAB_CHECK && all.count && all.items->severity > XM_NOTE)
            gui_draw_circle((gui_point){left - gui_points(5), area.y + margin + gui_points(4)},
                            gui_points(4), widget_severity_color(all.items->severity), 0);
        gui_same_line(left);
    }
    gui_end_panel();
}

void panel_sidebar(viewer *app, const window_layout *parts)
{
    add_tabs(app, parts->tabs);
    const sidebar_tab tab = app->ui.tab;
    const gui_point padding = {gui_points(PADDING), gui_points(SPACING)};
    gui_rect upper = parts->sidebar, lower = upper;
    const bool describes = !parts->has_room_for_card && app->chosen.kind != SELECTED_NOTHING &&
                           (tab == TAB_SCENE || tab == TAB_MATERIALS);
    if (describes) {
        upper.height = roundf(upper.height / 2);
        lower.y += upper.height;
        lower.height -= upper.height;
    }
    gui_begin_panel(TABS[tab].label, upper, padding, FILL_PANEL, true);
    TABS[tab].fill(app);
    gui_end_panel();
    if (describes) {
        gui_begin_panel("details", lower, padding, FILL_BAR, true);
        describe_selection(app);
        gui_end_panel();
    }
}

static phrase describe_files(viewer *app)
{
    const phrase name = phrase_readable(app, path_name(app->shown.path));
    if (app->paths.count == 1)
        return name;
    if (app->together)
        return phrase_of("%s and %zu more", name.text, app->paths.count - 1);
    return phrase_of("%s (%zu of %zu)", name.text, app->current + 1, app->paths.count);
}

static phrase describe_triangles(const viewer *app, const window_layout *parts)
{
    const model *shape = &app->shown.model;
    const size_t in_sight =
        renderer_triangles_in_sight(shape, &app->view, &WHOLE_LENS(layout_aspect(parts)));
    const phrase all = phrase_count(shape->triangle_count, "triangle");
    if (in_sight == shape->triangle_count)
        return all;
    return phrase_of("%s of %s in sight", phrase_count(in_sight, NULL).text, all.text);
}

static phrase describe_camera(const viewer *app)
{
    const view_preset *preset = controls_preset(app);
    if (app->flying)
        return phrase_of("flying at %.3g a second", app->fly_speed * app->shown.model.unit);
    return phrase_of("%s", preset ? preset->name : "");
}

void panel_status(viewer *app, const window_layout *parts)
{
    const model *shape = &app->shown.model;
    const vector size = vector_scale(vector_sub(shape->bounds.max, shape->bounds.min), shape->unit);
    const phrase facts[] = {describe_files(app),
                            describe_triangles(app, parts),
                            describe_camera(app),
                            phrase_of("%s %s", phrase_count(shape->vertex_count, NULL).text,
                                      shape->vertex_count == 1 ? "vertex" : "vertices"),
                            phrase_lengths(shape, size, " × "),
                            app->look.ground ? phrase_of("grid %g", guides_ground_step(shape))
                                             : (phrase){""}};
    gui_begin_panel("status", parts->status, (gui_point){0, 0}, FILL_BAR, false);
    gui_rect rest = widget_indent(parts->status, PADDING);
    phrase pace = {""};
    if (app->job.busy)
        pace = phrase_of("working...");
    else if (app->shown_frame_seconds > 0)
        pace = phrase_of("%.*f fps", app->shown_frame_seconds > 0.1, 1 / app->shown_frame_seconds);
    const float width = gui_measure(pace.text).x + gui_points(PADDING);
    gui_draw_text((gui_rect){parts->status.width - width, rest.y, width, rest.height}, INK_DIM,
                  pace.text);
    rest.width -= gui_points(76);
    for (size_t i = 0; i < COUNT_OF(facts); i++) {
        const float length = gui_measure(facts[i].text).x;
        if (!*facts[i].text || (i > 0 && length > rest.width))
            continue;
        gui_draw_text(rest, i == 0 ? INK_BRIGHT : INK_DIM, facts[i].text);
        rest = widget_indent(rest, length / parts->scale + 20);
    }
    gui_end_panel();
}
