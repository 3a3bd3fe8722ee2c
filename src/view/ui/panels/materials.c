/* The list of materials, each with its texture or its colour. */
#include "view/render/color.h"
#include "view/ui/panels/panels.h"

enum { MATERIAL_ROW = 48, SWATCH_MARGIN = 4 };

/* A model's paths may have either separator, on any system. */
static void draw_file_name(viewer *app, gui_rect line, const char *path, bool found)
{
    const phrase whole = phrase_readable(app, path);
    const char *name = whole.text;
    for (const char *at = name; *at; at++)
        if (*at == '/' || *at == '\\')
            name = at + 1;
    gui_draw_text(line, found ? INK_DIM : INK_WARNING,
                  phrase_of("%s%s", found ? "" : "missing: ", name).text);
}

static void add_row(size_t index, void *context)
{
    viewer *app = context;
    const xm_material *material = &app->shown.fixed->materials[index];
    const texture *found = &app->shown.model.textures[index].main;
    const selection item = {SELECTED_MATERIAL, (uint32_t)index};
    const bool chosen = selection_equal(item, app->chosen);
    const gui_spot spot = widget_row(
        MATERIAL_ROW, 0, chosen || (app->picked.part && app->picked.part->material == index));

    const float margin = gui_points(SWATCH_MARGIN), side = spot.area.height - 2 * margin;
    const gui_rect swatch = {spot.area.x + margin, spot.area.y + margin, side, side};
    const device_texture *picture =
        renderer_texture(&app->painter, &app->shown.model, item.index, &(look){0});
    if (picture)
        gui_draw_image(swatch, picture, (gui_rect){0, 0, 1, 1}, INK_BRIGHT);
    else
        gui_draw_rect(swatch, color_with_alpha(color_pack(material->diffuse), 1),
                      gui_points(ROUNDING));

    gui_rect line = widget_indent(swatch, MATERIAL_ROW + 2);
    line.width = spot.area.x + spot.area.width - line.x;
    line.height = side / 2;
    gui_draw_text(line, INK_PLAIN, phrase_name(app, material->name).text);
    line.y += line.height;
    if (!picture)
        gui_draw_text(line, INK_DIM, "no texture");
    else
        draw_file_name(app, line, material->texture, found->handle);
    if (spot.clicked)
        action_select(app, chosen ? (selection){0} : item);
}

void tab_materials(viewer *app)
{
    gui_paragraph(INK_DIM, "Drop a picture on the model to try it as the texture there.");
    gui_begin_scroller("materials", 0, 0);
    gui_rows(app->shown.fixed->material_count, gui_points(MATERIAL_ROW), add_row, app);
    gui_end_scroller();
}
