/* What lies over the picture: messages, the command, the axes, and the words of an empty window. */
#include "view/render/color.h"
#include "view/ui/panels/panels.h"

enum { AXES_SIZE = 84, WIDEST_CARD = 620, MOST_MESSAGES = 4, WELCOME_WIDTH = 400 };

static void add_notes(viewer *app, const notes *kept, xm_severity least)
{
    for (size_t i = 0; i < MIN_OF(kept->count, MOST_MESSAGES) && kept->items[i].severity >= least;
         i++) {
        const note *item = &kept->items[i];
        const phrase text = phrase_of("%s%s%s", item->place, *item->place ? ": " : "", item->text);
        gui_paragraph(item->severity == XM_NOTE ? INK_GOOD : widget_severity_color(item->severity),
                      phrase_readable(app, text.text).text);
    }
}

static void add_command(viewer *app)
{
    gui_paragraph(INK_ACCENT, phrase_readable(app, app->command).text);
    if (gui_button("Save As...", gui_points(96), true))
        dialog_save_open(app);
    gui_same_line(0);
    if (gui_button("Copy", gui_points(64), false))
        action_copy_command(app);
}

/* Why an effect that is drawn is not as its file now stands, or NULL. */
static const char *effect_problem(const viewer *app)
{
    const model_effects *effects = app->shown.model.effects;
    for (size_t i = 0; i < effects_count(effects); i++) {
        const effect_summary summary = effects_summary(effects, i);
        if (summary.problem && summary.technique_count)
            return summary.problem;
    }
    return NULL;
}

/* A broken file is worth a word even when the panels are hidden. */
void panel_messages(viewer *app, const window_layout *parts)
{
    const bool has_error = app->problems.count && app->problems.items->severity == XM_ERROR;
    const bool has_command =
        app->ui.shows_panels && app->command && recipe_changes_model(&app->applied);
    const char *problem = has_error ? NULL : effect_problem(app);
    if (!has_error && !problem && !has_command && !app->notice.count)
        return;
    const gui_rect picture = parts->picture;
    const float margin = gui_points(PADDING), height = roundf(picture.height / 2);
    const float room = picture.width - 2 * margin;
    const float width = room < gui_points(400)
                            ? room
                            : fminf(room - gui_points(AXES_SIZE), gui_points(WIDEST_CARD));
    gui_begin_card(
        "messages",
        (gui_rect){picture.x + margin, picture.y + picture.height - margin - height, width, height},
        true);
    if (app->stale)
        gui_paragraph(INK_BRIGHT, "The file is broken; this is its last good state.");
    add_notes(app, &app->problems, XM_ERROR);
    if (problem)
        widget_lines(app, INK_WARNING, problem);
    add_notes(app, &app->notice, XM_NOTE);
    if (has_command)
        add_command(app);
    gui_end_panel();
}

void panel_axes(const viewer *app, const window_layout *parts)
{
    const float side = gui_points(AXES_SIZE), reach = 0.32f * side, radius = gui_points(8);
    const gui_rect picture = parts->picture;
    const gui_rect area = {picture.x + picture.width - side, picture.y + picture.height - side,
                           side, side};
    const gui_point center = widget_middle(area);
    const camera_axes axes = camera_axes_of(&app->view);
    const vector ways[3] = {{axes.right.x, -axes.up.x, axes.forward.x},
                            {axes.right.y, -axes.up.y, axes.forward.y},
                            {axes.right.z, -axes.up.z, axes.forward.z}};
    gui_begin_overlay();
    /* Those that point away come first, so that the others cover them. */
    for (size_t turn = 0; turn < 6; turn++) {
        const size_t axis = turn % 3;
        if ((ways[axis].z > 0) != (turn < 3))
            continue;
        const char name[] = {"XYZ"[axis], '\0'};
        const gui_point tip = {center.x + reach * (float)ways[axis].x,
                               center.y + reach * (float)ways[axis].y};
        gui_draw_line(center, tip, color_of_axis(axis), gui_points(2));
        gui_draw_circle(tip, radius, color_of_axis(axis), 0);
        gui_draw_text((gui_rect){tip.x - gui_measure(name).x / 2, tip.y - radius, side, 2 * radius},
                      FILL_BAR, name);
    }
    gui_end_overlay();
}

void panel_welcome(viewer *app, const window_layout *parts)
{
    const gui_point middle = widget_middle(parts->picture);
    const float width = fminf(gui_points(WELCOME_WIDTH), parts->picture.width);
    gui_begin_card("welcome",
                   (gui_rect){roundf(middle.x - width / 2), roundf(middle.y - gui_points(70)),
                              width, parts->picture.height},
                   false);
    if (gui_button("Open a Model...", gui_room().width, true))
        dialog_files_open(app, FILE_TO_OPEN);
    gui_gap(0);
    gui_paragraph(INK_BRIGHT, "Or drop files or a folder on this window.");
    gui_paragraph(INK_DIM,
                  "It shows .X, OBJ, glTF and FBX models, and heightmaps as terrain. Drag to "
                  "turn a model, and turn the wheel to zoom. F1 lists the keys.");
    gui_end_panel();
}
