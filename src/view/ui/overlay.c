/* The overlay: counts at the top left, the pick at the top right, findings and the command at the
 * bottom left, and the axes at the bottom right. */
#include "view/ui/overlay.h"

#include <stdio.h>

#include "app/console.h"
#include "base/path.h"
#include "view/render/color.h"
#include "view/render/guides.h"
#include "view/ui/controls.h"
#include "view/ui/inset.h"
#include "view/ui/panel.h"

/* In characters' widths. */
enum { AXES_SIZE = 10, INSET_SIZE = 26, LABELS = 10 };

static const char *const MODE_NAMES[MODE_COUNT] = {"shaded",  "wire",       "edges",
                                                   "normals", "back faces", "UV grid"};

typedef struct short_text {
    char text[160];
} short_text;

static short_text shortened(buffer *built)
{
    short_text result;
    snprintf(result.text, sizeof result.text, "%.*s", (int)built->size,
             built->size ? built->bytes : "");
    buffer_free(built);
    return result;
}

static short_text grouped(size_t count)
{
    buffer built = {0};
    console_add_count(&built, count);
    return shortened(&built);
}

static short_text decoded(const char *name)
{
    buffer built = {0};
    console_add_decoded(&built, name);
    return shortened(&built);
}

static void add_animation(panel *text, const viewer *app)
{
    const xm_scene *scene = app->shown.fixed;
    const player *clock = &app->clock;
    const xm_animation *animation = player_animation(clock, scene);
    if (!animation) {
        panel_add(text, "animation", INK_PLAIN, "%zu set%s; P plays", scene->animation_count,
                  text_plural(scene->animation_count));
        return;
    }
    panel_add(text, "animation", INK_PLAIN, "%s (%zu of %zu)",
              animation->name ? decoded(animation->name).text : "unnamed", clock->number,
              scene->animation_count);
    panel_add(text, "", INK_PLAIN, "%.2f of %.2f s%s", clock->seconds, clock->length,
              clock->playing ? "" : ", paused");
}

static void add_counts(panel *text, const viewer *app)
{
    const model *shape = &app->shown.model;
    const vector size = vector_scale(vector_sub(shape->bounds.max, shape->bounds.min), shape->unit);
    panel_add(text, "triangles", INK_PLAIN, "%s", grouped(shape->triangle_count).text);
    if (app->triangles_in_sight < shape->triangle_count)
        panel_add(text, "in sight", INK_PLAIN, "%s", grouped(app->triangles_in_sight).text);
    panel_add(text, "vertices", INK_PLAIN, "%s", grouped(shape->vertex_count).text);
    panel_add(text, "meshes", INK_PLAIN, "%s", grouped(shape->scene->mesh_count).text);
    panel_add(text, "materials", INK_PLAIN, "%s", grouped(shape->scene->material_count).text);
    panel_add(text, "size", INK_PLAIN, "%.4g x %.4g x %.4g", size.x, size.y, size.z);
    if (app->look.ground)
        panel_add(text, "grid", INK_PLAIN, "%g", guides_ground_step(shape));
    if (shape->scene->animation_count)
        add_animation(text, app);
    const char *preset = controls_preset_name(app);
    panel_add(text, "view", INK_PLAIN, "%s%s%s%s", MODE_NAMES[app->look.mode], preset ? ", " : "",
              preset ? preset : "", app->flying ? ", flying" : "");
    panel_add(text, "ambient", INK_PLAIN, "%.0f%%", app->look.ambient * 100.0);
}

static void draw_counts(const viewer *app, panel *text)
{
    const canvas *page = &app->page;
    const double margin = page->cell_width;
    panel_begin(text, page, page->width / 2 - margin, page->height * 0.6, LABELS);
    const char *name = app->paths.count ? path_name(app->paths.items[app->current]) : NULL;
    if (!name)
        panel_add(text, NULL, INK_BRIGHT, "Drop a .X, OBJ or heightmap here");
    else if (app->paths.count > 1)
        panel_add(text, NULL, INK_BRIGHT, "%s (%zu of %zu)", name, app->current + 1,
                  app->paths.count);
    else
        panel_add(text, NULL, INK_BRIGHT, "%s", name);
    if (app->shown.fixed)
        add_counts(text, app);
    if (app->frame_seconds > 0)
        panel_add(text, NULL, INK_DIM, "F1: keys  %.0f fps", 1 / app->frame_seconds);
    else
        panel_add(text, NULL, INK_DIM, "F1: keys");
    const rectangle size = panel_measure(text, page);
    panel_draw(text, page, (rectangle){margin, margin, size.width, size.height});
}

/* Rounding leaves a trace where a coordinate should be 0. */
static double tidied(double coordinate, const model *shape)
{
    return fabs(coordinate) < 1e-6 * shape->unit ? 0 : coordinate;
}

static void add_pick(panel *text, const model *shape, const pick *chosen)
{
    const pick_names names = pick_describe(shape, chosen);
    const char *file = shape->scene->materials[chosen->part->material].texture;
    const texture *found = &shape->textures[chosen->part->material].main;
    const vector point = model_to_world(shape, chosen->point);
    panel_add(text, "frame", INK_PLAIN, "%s", decoded(names.frame).text);
    panel_add(text, "mesh", INK_PLAIN, "%s", decoded(names.mesh).text);
    panel_add(text, "material", INK_PLAIN, "%s", decoded(names.material).text);
    if (file && *file)
        panel_add(text, "texture", found->handle ? INK_PLAIN : INK_WARNING, "%s%s",
                  decoded(file).text, found->handle ? "" : " (missing)");
    if (found->handle)
        panel_add(text, "", INK_PLAIN, "%zu x %zu", found->width, found->height);
    panel_add(text, "triangle", chosen->from_behind ? INK_WARNING : INK_PLAIN, "%u%s",
              (unsigned)names.triangle, chosen->from_behind ? ", from behind" : "");
    panel_add(text, "at", INK_PLAIN, "%.4g, %.4g, %.4g", tidied(point.x, shape),
              tidied(point.y, shape), tidied(point.z, shape));
}

static void draw_pick(viewer *app, panel *text)
{
    const canvas *page = &app->page;
    const model *shape = &app->shown.model;
    const double margin = page->cell_width;
    panel_begin(text, page, fmin(page->width / 2 - 2 * margin, 44 * margin), page->height / 2,
                LABELS);
    add_pick(text, shape, &app->picked);
    rectangle area = panel_measure(text, page);
    const bool has_inset = app->show_inset && shape->scene->meshes[app->picked.part->mesh].uvs;
    const double side =
        floor(fmin(fmax(INSET_SIZE * margin, area.width - 2 * margin), page->height * 0.36));
    const double text_height = area.height;
    if (has_inset) {
        area.width = fmax(area.width, side + 2 * margin);
        area.height += side + margin;
    }
    area.x = page->width - margin - area.width;
    area.y = margin;
    panel_draw(text, page, area);
    if (has_inset)
        inset_draw(
            page,
            (rectangle){round(area.x + (area.width - side) / 2), area.y + text_height, side, side},
            shape, &app->picked,
            renderer_texture(&app->painter, shape, app->picked.part->material, &app->look));
}

static void add_notes(panel *text, const notes *kept, argb note_color)
{
    static const char *const labels[] = {"note", "warning", "error"};
    const argb colors[] = {note_color, INK_WARNING, INK_ERROR};
    for (size_t i = 0; i < kept->count; i++) {
        const note *item = &kept->items[i];
        panel_add(text, labels[item->severity], colors[item->severity], "%s", item->text);
    }
    if (kept->left_out)
        panel_add(text, "", INK_DIM, "and %zu more: xmesh check lists them", kept->left_out);
}

/* Draws the panel with its foot at `bottom`, and returns where the next one's can be. */
static double draw_above(const panel *text, const canvas *page, double bottom)
{
    const rectangle size = panel_measure(text, page);
    if (!text->count)
        return bottom;
    panel_draw(text, page,
               (rectangle){page->cell_width, bottom - size.height, size.width, size.height});
    return bottom - size.height - page->cell_width / 2;
}

static void draw_messages(const viewer *app, panel *text)
{
    const canvas *page = &app->page;
    const double width = page->width - (AXES_SIZE + 2) * page->cell_width;
    panel_begin(text, page, width, page->height / 4, 8);
    if (app->show_overlay && app->command && fixes_any(&app->fixes)) {
        panel_add(text, "fix", INK_GOOD, "%s", app->command);
        panel_add(text, "", INK_DIM, "Ctrl+S writes that file, and Ctrl+C copies the command");
    }
    add_notes(text, &app->notice, INK_GOOD);
    const double bottom = draw_above(text, page, page->height - page->cell_width);

    /* A broken file is worth a word even when the overlay is hidden. */
    const bool broken = app->stale || !app->shown.fixed;
    if (!app->show_overlay && !broken)
        return;
    notes all = app->problems;
    if (!broken)
        notes_merge(&all, &app->findings);
    panel_begin(text, page, width, page->height / 3.5, 8);
    if (app->stale)
        panel_add(text, NULL, INK_BRIGHT, "The file is broken; this is its last good state.");
    add_notes(text, &all, INK_DIM);
    if (!broken && !all.count)
        panel_add(text, "check", INK_GOOD, "found nothing wrong");
    draw_above(text, page, bottom);
}

static void draw_axes(const viewer *app)
{
    const canvas *page = &app->page;
    const double reach = AXES_SIZE * page->cell_width / 2;
    const vector center = {page->width - reach - 2, page->height - reach - 2, 0};
    const camera_axes axes = camera_axes_of(&app->view);
    const vector ways[3] = {{axes.right.x, -axes.up.x, 0},
                            {axes.right.y, -axes.up.y, 0},
                            {axes.right.z, -axes.up.z, 0}};
    for (size_t i = 0; i < 3; i++) {
        const vector side =
            vector_scale(vector_unit((vector){ways[i].y, -ways[i].x, 0}), page->scale);
        sketch pad;
        canvas_sketch(page, &pad, PRIMITIVE_TRIANGLES);
        sketch_quad(&pad, vector_sub(center, side), vector_scale(ways[i], 0.6 * reach),
                    vector_scale(side, 2), color_of_axis(i), (xm_vec2){0}, (xm_vec2){0});
        sketch_flush(&pad);
        const vector label = vector_add(center, vector_scale(ways[i], 0.82 * reach));
        canvas_text(page, label.x - page->cell_width / 2, label.y - page->cell_height / 2,
                    color_of_axis(i), &"XYZ"[i], 1);
    }
}

static void draw_keys(const canvas *page, panel *text)
{
    panel_begin(text, page, page->width, page->height, 16);
    for (const key_help *row = KEY_HELP; row->meaning; row++)
        panel_add(text, row->keys, row->keys ? INK_PLAIN : INK_WARNING, "%s", row->meaning);
    rectangle area = panel_measure(text, page);
    area.x = round((page->width - area.width) / 2);
    area.y = round((page->height - area.height) / 2);
    panel_draw(text, page, area);
}

void overlay_draw(viewer *app)
{
    panel text;
    if (app->show_keys) {
        draw_keys(&app->page, &text);
        return;
    }
    if (app->show_overlay)
        draw_counts(app, &text);
    if (app->show_overlay && app->picked.part)
        draw_pick(app, &text);
    if (app->look.ground && app->shown.fixed)
        draw_axes(app);
    draw_messages(app, &text);
}
