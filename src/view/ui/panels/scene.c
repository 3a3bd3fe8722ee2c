/* The tree of frames and meshes. */
#include "view/ui/panels/panels.h"

enum {
    TREE_ROW = 22,
    INDENT = 11,
    WIDEST_INDENT = 96,
    ARROW_WIDTH = 16,
    ICON_WIDTH = 19,
    EYE_WIDTH = 24
};

static gui_point offset(gui_point from, float x, float y)
{
    const float point = gui_points(100) / 100;
    return (gui_point){from.x + x * point, from.y + y * point};
}

static void draw_arrow(gui_point at, bool closed)
{
    if (closed)
        gui_draw_triangle(offset(at, -2, -4), offset(at, 3, 0), offset(at, -2, 4), INK_DIM);
    else
        gui_draw_triangle(offset(at, -4, -2), offset(at, 4, -2), offset(at, 0, 3), INK_DIM);
}

/* A mesh is a pyramid, a bone is as in the picture, and any other frame is three axes. */
static void draw_icon(const viewer *app, selection item, gui_point at, bool is_bone)
{
    const float stroke = gui_points(100) / 80;
    if (item.kind == SELECTED_MESH) {
        const bool drawn = !app->shown.undrawn[item.index];
        gui_draw_triangle(offset(at, 0, -6), offset(at, 1, 6), offset(at, -6, 3),
                          drawn ? INK_ACCENT : INK_DIM);
        gui_draw_triangle(offset(at, 0, -6), offset(at, 6, 3), offset(at, 1, 6),
                          drawn ? FILL_ACCENT : FILL_HOVERED);
    } else if (is_bone) {
        gui_draw_triangle(offset(at, 6, -6), offset(at, 0, 4), offset(at, -4, 0), INK_WARNING);
        gui_draw_circle(offset(at, -3, 3), 2 * stroke, INK_WARNING, 0);
    } else {
        gui_draw_line(offset(at, -2, 2), offset(at, -2, -6), INK_DIM, stroke);
        gui_draw_line(offset(at, -2, 2), offset(at, 5, 2), INK_DIM, stroke);
        gui_draw_line(offset(at, -2, 2), offset(at, -6, 5), INK_DIM, stroke);
    }
}

static void draw_eye(gui_point at, bool open, argb color)
{
    enum { PIECES = 6 };
    const float stroke = gui_points(100) / 90;
    for (int i = 0; i < PIECES; i++) {
        const float from = 2 * (float)i / PIECES - 1, to = 2 * (float)(i + 1) / PIECES - 1;
        for (int lid = open ? -1 : 1; lid <= 1; lid += 2)
            gui_draw_line(offset(at, 7 * from - 0.5f, 4 * (float)lid * (1 - from * from) - 0.5f),
                          offset(at, 7 * to - 0.5f, 4 * (float)lid * (1 - to * to) - 0.5f), color,
                          stroke);
    }
    if (open)
        gui_draw_circle(at, 2 * stroke, color, 0);
}

static void add_eye(viewer *app, const outline_row *row, mesh_tally below)
{
    gui_same_line(0);
    const gui_spot eye = gui_reserve("eye", gui_points(EYE_WIDTH), gui_points(TREE_ROW));
    draw_eye(widget_middle(eye.area), below.hidden < below.meshes,
             eye.hovered ? INK_BRIGHT : INK_DIM);
    if (eye.clicked)
        action_toggle_hidden(app, row);
}

typedef struct tree_view {
    viewer *app;
    bool has_skin;
    float indent; /* for each level: less in a deep tree, to leave room for the names */
    const outline_row *toggled; /* it is opened or closed once the rows are done */
} tree_view;

static void add_row(size_t index, void *context)
{
    tree_view *view = context;
    viewer *app = view->app;
    const xm_scene *scene = app->shown.fixed;
    const size_t number = app->tree.visible[index];
    const outline_row *row = &app->tree.rows[number];
    const selection item = row->item;
    const bool is_mesh = item.kind == SELECTED_MESH, has_children = row->end > number + 1;
    const mesh_tally below = outline_count_meshes(&app->tree, row, app->shown.hidden);
    const phrase name =
        phrase_name(app, is_mesh ? scene->meshes[item.index].name : scene->frames[item.index].name);

    const gui_spot spot =
        widget_row(TREE_ROW, below.meshes ? EYE_WIDTH : 0, selection_equal(item, app->chosen));
    const gui_rect arrow = widget_indent(spot.area, view->indent * (float)row->depth);
    const gui_rect icon = widget_indent(arrow, ARROW_WIDTH), text = widget_indent(icon, ICON_WIDTH);
    const float middle = widget_middle(spot.area).y;
    if (has_children)
        draw_arrow((gui_point){(arrow.x + icon.x) / 2, middle}, row->closed);
    draw_icon(app, item, (gui_point){icon.x + gui_points(7), middle},
              !is_mesh && view->has_skin && app->shown.joints[item.index]);
    gui_draw_text(text, below.meshes && below.hidden == below.meshes ? INK_DIM : INK_PLAIN,
                  name.text);
    if (gui_measure(name.text).x > text.width)
        gui_tooltip(name.text);
    if (spot.clicked && has_children && spot.pointer.x < icon.x)
        view->toggled = row;
    else if (spot.clicked)
        action_select(app, selection_equal(item, app->chosen) ? (selection){0} : item);
    if (below.meshes)
        add_eye(app, row, below);
}

void tab_scene(viewer *app)
{
    const xm_scene *scene = app->shown.fixed;
    const outline_row *chosen = outline_find(&app->tree, app->chosen);
    const mesh_tally below =
        chosen ? outline_count_meshes(&app->tree, chosen, app->shown.hidden) : (mesh_tally){0};
    tree_view view = {.app = app,
                      .indent = fminf(INDENT, WIDEST_INDENT / (float)MAX_OF(app->tree.depth, 1))};
    bool any_hidden = false;
    for (size_t i = 0; i < scene->mesh_count; i++) {
        view.has_skin |= scene->meshes[i].bone_count > 0;
        any_hidden |= app->shown.hidden[i];
    }
    const float third = floorf((gui_room().width - 2 * gui_points(SPACING)) / 3);
    gui_begin_disabled(!below.meshes);
    if (gui_button(below.meshes && below.hidden == below.meshes ? "Show" : "Hide", third, false))
        action_toggle_hidden(app, chosen);
    gui_same_line(0);
    if (gui_button("Isolate", third, false))
        action_isolate(app, chosen);
    gui_end_disabled();
    gui_same_line(0);
    gui_begin_disabled(!any_hidden);
    if (gui_button("Show All", third, false))
        action_show_all(app);
    gui_end_disabled();

    gui_begin_scroller("tree", 0, 0);
    if (chosen && app->ui.reveals_selection)
        gui_reveal_row(outline_reveal(&app->tree, chosen), gui_points(TREE_ROW));
    app->ui.reveals_selection = false;
    gui_rows(app->tree.visible_count, gui_points(TREE_ROW), add_row, &view);
    if (view.toggled)
        outline_toggle(&app->tree, (size_t)(view.toggled - app->tree.rows));
    gui_end_scroller();
}
