/* Describing the frame, mesh or material that is selected, and the triangle that is picked. */
#include "scene/references.h"
#include "view/render/color.h"
#include "view/render/skeleton.h"
#include "view/ui/panels/panels.h"

enum { CARD_WIDTH = 236, LEGEND_STEPS = 48 };

static void add_title(viewer *app, const char *kind, const char *name)
{
    widget_fact(kind, INK_BRIGHT, phrase_name(app, name).text);
    gui_separator();
}

static void add_texture(viewer *app, uint32_t material)
{
    const char *file = app->shown.fixed->materials[material].texture;
    const texture *found = &app->shown.model.textures[material].main;
    if (!file || !*file)
        return;
    const phrase name = phrase_readable(app, file);
    if (found->handle)
        widget_fact("Texture", INK_PLAIN,
                    phrase_of("%s\n%zu × %zu", name.text, found->width, found->height).text);
    else
        widget_fact("Texture", INK_WARNING, phrase_of("%s (missing)", name.text).text);
}

/* Each bone is a bar as long as its weight, and a click selects it. */
static void add_bones(viewer *app)
{
    const pick_bones *skin = &app->picked_bones;
    uint32_t clicked = XM_NONE;
    widget_fact("Vertex", INK_PLAIN, phrase_of("%u, with its bones:", (unsigned)skin->vertex).text);
    for (size_t i = 0; i < skin->count; i++) {
        gui_push_id(i);
        const gui_spot spot = widget_row(20, 0, false);
        gui_pop_id();
        gui_rect bar = spot.area;
        bar.width *= fmaxf(0, fminf(skin->weights[i], 1));
        gui_draw_rect(bar, FILL_CHOSEN, gui_points(ROUNDING));
        gui_draw_text(widget_indent(spot.area, SPACING), INK_BRIGHT,
                      phrase_of("%.0f%%", 100 * skin->weights[i]).text);
        gui_draw_text(widget_indent(spot.area, 48), INK_PLAIN,
                      phrase_name(app, skin->bones[i]->name).text);
        if (spot.clicked)
            clicked = skin->bones[i]->frame;
    }
    if (clicked != XM_NONE)
        action_select(app, (selection){SELECTED_FRAME, clicked});
}

static void describe_pick(viewer *app)
{
    const model *shape = &app->shown.model;
    const pick *chosen = &app->picked;
    const pick_names names = pick_describe(shape, chosen);
    gui_separator();
    widget_fact("Material", INK_PLAIN, phrase_readable(app, names.material).text);
    add_texture(app, chosen->part->material);
    widget_fact(
        "Triangle", chosen->from_behind ? INK_WARNING : INK_PLAIN,
        phrase_of("%u%s", (unsigned)names.triangle, chosen->from_behind ? ", from behind" : "")
            .text);
    widget_fact("At", INK_PLAIN,
                phrase_lengths(shape, model_to_world(shape, chosen->point), ", ").text);
    const bool has_inset = app->ui.shows_inset && shape->scene->meshes[chosen->part->mesh].uvs;
    if (app->picked_bones.count)
        add_bones(app);
    if (has_inset && chosen->part)
        draw_uv_inset(app, gui_room().width);
}

static void describe_mesh(viewer *app, const xm_mesh *mesh)
{
    add_title(app, "Mesh", mesh->name);
    if (mesh->frame != XM_NONE)
        widget_fact("Frame", INK_PLAIN,
                    phrase_name(app, app->shown.fixed->frames[mesh->frame].name).text);
    widget_fact("Triangles", INK_PLAIN, phrase_count(mesh->triangle_count, NULL).text);
    widget_fact("Vertices", INK_PLAIN, phrase_count(mesh->vertex_count, NULL).text);
    if (mesh->bone_count)
        widget_fact("Bones", INK_PLAIN, phrase_count(mesh->bone_count, NULL).text);
    if (app->picked.part)
        describe_pick(app);
}

static void add_weight_legend(void)
{
    const gui_rect area = gui_reserve("legend", 0, gui_points(10)).area;
    const float step = area.width / LEGEND_STEPS;
    for (int i = 0; i < LEGEND_STEPS; i++)
        gui_draw_rect(
            (gui_rect){floorf(area.x + step * (float)i), area.y, ceilf(step), area.height},
            skeleton_weight_color((float)i / (LEGEND_STEPS - 1)), 0);
    gui_paragraph(INK_DIM, "weight 0");
    gui_same_line(area.x + area.width - gui_measure("1").x - gui_points(2));
    gui_paragraph(INK_DIM, "1");
}

static void describe_frame(viewer *app, uint32_t index)
{
    const model *shape = &app->shown.model;
    const xm_scene *scene = shape->scene;
    const xm_frame *frame = &scene->frames[index];
    add_title(app, app->shows_weights ? "Bone" : "Frame", frame->name);
    if (frame->parent != XM_NONE)
        widget_fact("Parent", INK_PLAIN, phrase_name(app, scene->frames[frame->parent].name).text);
    widget_fact(
        "At", INK_PLAIN,
        phrase_lengths(shape, model_to_world(shape, model_frame_position(shape, index)), ", ")
            .text);
    if (!app->shows_weights)
        return;
    size_t moved = 0;
    for (size_t m = 0; m < scene->mesh_count; m++)
        for (size_t i = 0; i < scene->meshes[m].bone_count; i++)
            if (scene->meshes[m].bones[i].frame == index)
                moved += scene->meshes[m].bones[i].weight_count;
    widget_fact("Vertices", INK_PLAIN, phrase_count(moved, NULL).text);
    add_weight_legend();
}

static void add_color(const char *label, xm_color color)
{
    const gui_rect room = gui_room();
    const float side = gui_measure(label).y;
    const argb packed = color_with_alpha(color_pack(color), 1);
    widget_fact(label, INK_PLAIN, phrase_of("#%06x", (unsigned)(packed & 0xffffff)).text);
    gui_draw_rect((gui_rect){room.x + room.width - 2 * side, room.y, 2 * side, side}, packed,
                  gui_points(2));
}

static void describe_material(viewer *app, uint32_t index)
{
    const xm_material *material = &app->shown.fixed->materials[index];
    add_title(app, "Material", material->name);
    add_color("Diffuse", material->diffuse);
    add_color("Specular", material->specular);
    add_color("Emissive", material->emissive);
    widget_fact("Power", INK_PLAIN, phrase_of("%g", material->power).text);
    widget_fact(
        "Alpha", INK_PLAIN,
        phrase_of("%.3g%s", material->diffuse.a, material->double_sided ? ", double-sided" : "")
            .text);
    add_texture(app, index);
    for (reference file = references_of_material(app->shown.fixed, index); reference_next(&file);) {
        const bool exists = reference_exists(app->shown.fixed, &file);
        if (file.kind != REFERENCE_TEXTURE)
            gui_paragraph(exists ? INK_PLAIN : INK_WARNING,
                          phrase_of("%s: %s%s", reference_noun(file.kind),
                                    phrase_readable(app, *file.written).text,
                                    exists ? "" : " (missing)")
                              .text);
    }
    const texture *found = &app->shown.model.textures[index].main;
    if (!found->handle)
        return;
    const float pixel = gui_room().width / (float)MAX_OF(found->width, found->height);
    const gui_spot spot =
        gui_reserve("texture", pixel * (float)found->width, pixel * (float)found->height);
    gui_draw_image(spot.area, found->handle, (gui_rect){0, 0, 1, 1}, INK_BRIGHT);
}

void describe_selection(viewer *app)
{
    const uint32_t index = app->chosen.index;
    switch (app->chosen.kind) {
    case SELECTED_NOTHING:
        break;
    case SELECTED_FRAME:
        describe_frame(app, index);
        break;
    case SELECTED_MESH:
        describe_mesh(app, &app->shown.fixed->meshes[index]);
        break;
    case SELECTED_MATERIAL:
        describe_material(app, index);
        break;
    }
}

void panel_selection_card(viewer *app, const window_layout *parts)
{
    if (app->chosen.kind == SELECTED_NOTHING)
        return;
    const gui_rect picture = parts->picture;
    const float margin = gui_points(PADDING), width = gui_points(CARD_WIDTH);
    gui_begin_card("selection",
                   (gui_rect){picture.x + picture.width - width - margin, picture.y + margin, width,
                              picture.height - 2 * margin},
                   false);
    describe_selection(app);
    gui_end_panel();
}
