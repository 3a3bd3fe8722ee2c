/* Picking, selecting, hiding and framing. */
#include "view/actions/actions.h"

#include <string.h>

#include "view/render/skeleton.h"
#include "view/ui/layout.h"

static const double SHARE_OF_PICTURE = 0.72;
enum { JOINT_REACH = 8 }; /* points from a joint at which a click still picks it */

void action_frame(viewer *app)
{
    const window_layout parts = layout_of(app);
    if (!app->shown.fixed)
        return;
    document_choose_meshes(&app->shown, &app->view, parts.picture.height);
    model_frame(&app->shown.model, &app->view, layout_aspect(&parts), SHARE_OF_PICTURE);
    app->needs_paint = true;
}

pick action_look_at(const viewer *app, int x, int y)
{
    const window_layout parts = layout_of(app);
    const model *shape = &app->shown.model;
    const vector spot = layout_place(&parts, x, y);
    if (!shape->scene || fabs(spot.x) > 1 || fabs(spot.y) > 1)
        return (pick){0};
    const camera local = model_camera(shape, app->view);
    const ray line = camera_ray(&local, shape->bounds, layout_aspect(&parts), spot.x, spot.y);
    const bool backs_are_drawn = app->look.mode == MODE_WIRE || app->look.mode == MODE_BACKFACES;
    return pick_nearest(shape, line, !backs_are_drawn);
}

static uint32_t joint_at(const viewer *app, int x, int y)
{
    const window_layout parts = layout_of(app);
    const model *shape = &app->shown.model;
    const camera local = model_camera(shape, app->view);
    const vector spot = layout_place(&parts, x, y);
    uint32_t best = XM_NONE;
    double least = JOINT_REACH * parts.scale;
    for (uint32_t i = 0; i < shape->scene->frame_count; i++) {
        vector at = {0};
        if (!app->shown.joints[i] || !camera_project(&local, layout_aspect(&parts),
                                                     model_frame_position(shape, i), &at.x, &at.y))
            continue;
        const double pixels =
            hypot((at.x - spot.x) * parts.picture.width, (at.y - spot.y) * parts.picture.height) /
            2;
        if (pixels < least) {
            least = pixels;
            best = i;
        }
    }
    return best;
}

static void print_pick(const viewer *app)
{
    const pick_names names = pick_describe(&app->shown.model, &app->picked);
    const pick_bones *skin = &app->picked_bones;
    action_print("frame %s, mesh %s, material %s, triangle %u", names.frame, names.mesh,
                 names.material, (unsigned)names.triangle);
    for (size_t i = 0; i < skin->count; i++)
        action_print("  vertex %u, bone %s, weight %.3g", (unsigned)skin->vertex,
                     skin->bones[i]->name ? skin->bones[i]->name : "(unnamed)", skin->weights[i]);
}

void action_pick(viewer *app, int x, int y)
{
    const uint32_t joint =
        document_shows_skeleton(&app->shown, &app->look) ? joint_at(app, x, y) : XM_NONE;
    if (joint != XM_NONE) {
        action_select(app, (selection){SELECTED_FRAME, joint});
        return;
    }
    const pick found = action_look_at(app, x, y);
    action_select(app, found.part ? (selection){SELECTED_MESH, found.part->mesh} : (selection){0});
    if (!found.part)
        return;
    app->picked = found;
    app->picked_bones = pick_find_bones(&app->shown.model, &found);
    print_pick(app);
}

/* The eye stays as far from the point as it was, along the line of sight. */
void action_center_on_pick(viewer *app)
{
    if (!app->picked.part)
        return;
    const vector point = model_to_world(&app->shown.model, app->picked.point);
    if (!app->view.orthographic)
        app->view.distance = vector_dot(vector_sub(point, camera_eye(&app->view)),
                                        camera_axes_of(&app->view).forward);
    app->view.target = point;
}

void action_select(viewer *app, selection item)
{
    app->chosen = item;
    app->picked = (pick){0};
    app->ui.reveals_selection = app->needs_paint = true;
    app->shows_weights = app->shown.fixed &&
                         skeleton_show_weights(app->painter.gpu, &app->shown.model,
                                               item.kind == SELECTED_FRAME ? item.index : XM_NONE);
}

void action_toggle_hidden(viewer *app, const outline_row *row)
{
    const mesh_tally below = outline_count_meshes(&app->tree, row, app->shown.hidden);
    outline_set_hidden(&app->tree, row, app->shown.hidden, below.hidden < below.meshes);
    app->needs_paint = true;
}

void action_isolate(viewer *app, const outline_row *row)
{
    for (size_t i = 0; i < app->shown.fixed->mesh_count; i++)
        app->shown.hidden[i] = true;
    outline_set_hidden(&app->tree, row, app->shown.hidden, false);
    app->needs_paint = true;
}

void action_show_all(viewer *app)
{
    memset(app->shown.hidden, 0, app->shown.fixed->mesh_count * sizeof *app->shown.hidden);
    app->needs_paint = true;
}
