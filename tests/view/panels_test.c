/* The panels, with the mouse alone. */
#include "view/fake_effects.h"
#include "view/user.h"

#include <string.h>

#define INSIDE_OUT "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 2 3\nf 1 4 2\nf 1 3 4\nf 2 4 3\n"

enum { EYE_X = 266, TIMELINE_Y = HEIGHT - 46 };

/* Clicks in the row of a label. */
static void click_beside(const char *label, int x)
{
    click(x, (int)find(label).y);
}

TEST(the_tree_hides_isolates_and_folds)
{
    open_file(put_text("a.x", PLAIN_SQUARES));
    assert_shows("Far Large Near Small");
    click_beside("Small", EYE_X);
    assert_true(fake.frame.triangles == 2 && app.shown.hidden[1]);
    assert_shows("2 of 4 triangles in sight");
    click(MIDDLE_X, MIDDLE_Y);
    assert_shows("Mesh Large Frame Far");
    press('r');
    assert_int_equal(fake.frame.triangles, 2);
    click_on("Show All");
    assert_int_equal(fake.frame.triangles, 4);

    click_on("Near");
    click_on("Isolate");
    assert_true(app.shown.hidden[0] && !app.shown.hidden[1]);
    click_on("Hide");
    assert_int_equal(fake.frame.triangles, 0);
    click_on("Show All");

    click_beside("Near Small", 18);
    assert_lacks(screen(), "Small");
    click(MIDDLE_X, MIDDLE_Y);
    assert_shows("Far Large Near Small");
    viewer_close(&app);
}

TEST(a_long_tree_scrolls_to_what_is_picked)
{
    buffer text = {0};
    buffer_add_text(&text, "xof 0303txt 0032\n");
    for (int i = 0; i < 500; i++)
        buffer_format(&text, "Frame Empty%d {}\n", i);
    buffer_add_text(&text, "Frame Last { Mesh Needle {" SQUARE("1", "0") "}}");
    open_file(put_text("a.x", owned(buffer_take(&text))));
    assert_lacks(screen(), "Needle");
    click(MIDDLE_X, MIDDLE_Y);
    assert_shows("Empty499 Last Needle");
    const double distance = app.view.distance;
    SEND({EVENT_MOTION, .x = 100, .y = 300}, {EVENT_WHEEL, .notches = 30});
    assert_lacks(screen(), "Empty499");
    assert_true(app.view.distance == distance);
    viewer_close(&app);
}

TEST(the_timeline_is_dragged_and_chooses_clips_and_speeds)
{
    open_file(FISH);
    assert_shows("Rest pose 1? 2 clips");
    drag_between(100, TIMELINE_Y, WIDTH / 2, TIMELINE_Y, false);
    assert_shows("Swim 1? 0.50 of 1.00 s tick 12 of 24, at 24 a second");
    drag_between(100, TIMELINE_Y, WIDTH + 50, TIMELINE_Y, false);
    assert_true(app.clock.seconds == 1 && !app.clock.playing && app.view.yaw == 0);

    click_on("Swim");
    click_on("Roll");
    click_on("1?");
    click_on("0.25?");
    click_beside("Roll", 30);
    const double before = app.clock.seconds;
    app.last_tick -= 1;
    send_events(NULL, 0);
    assert_true(app.clock.number == 2 && app.clock.playing && app.speed == 0.25);
    assert_true(app.clock.seconds != before);
    viewer_close(&app);
}

TEST(a_pick_names_its_bones_and_a_bone_shows_its_weights)
{
    open_file(FISH);
    click(MIDDLE_X - 60, MIDDLE_Y - 40);
    assert_shows("Mesh Body");
    assert_true(app.picked_bones.count > 0);
    const xm_bone *bone = app.picked_bones.bones[0];
    float sum = 0;
    for (size_t i = 0; i < app.picked_bones.count; i++) {
        assert_true(i == 0 || app.picked_bones.weights[i] <= app.picked_bones.weights[i - 1]);
        sum += app.picked_bones.weights[i];
    }
    assert_near(sum, 1, 1e-3);
    click_on(owned(text_format("%% %s", bone->name)));
    assert_shows(owned(text_format("Bone %s", bone->name)));
    assert_shows(owned(text_format("Vertices %zu weight 0", bone->weight_count)));
    assert_non_null(app.shown.model.batches.items->weight_colors);
    click(WIDTH - 300, 70);
    assert_null(app.shown.model.batches.items->weight_colors);
    viewer_close(&app);
}

TEST(a_file_with_only_a_skeleton_is_framed_drawn_and_picked)
{
    open_file(put_text("a.x", "xof 0303txt 0032\nFrame Hip { Frame Knee { FrameTransformMatrix "
                              "{1,0,0,0, 0,1,0,0, 0,0,1,0, 0,-50,0,1;;} } }"));
    press('g');
    assert_true(fake.frame.lines > 0);
    assert_near(50 / camera_picture_height(&app.view), 0.72, 1e-3);
    click(MIDDLE_X, MIDDLE_Y + (int)(0.36 * PICTURE_HEIGHT));
    assert_shows("Frame Knee Parent Hip At 0, -50, 0");
    viewer_close(&app);
}

TEST(each_finding_has_a_button_that_clears_it)
{
    static const struct {
        const char *name, *text, *finding, *button, *options;
    } cases[] = {
        {"a.obj", INSIDE_OUT, "inside out", "Turn it outward", "--flip-winding --flip-normals"},
        {"b.x", SQUARES("", PAINT("Glass", "0", "")), "an alpha of 0", "Make it opaque",
         "--opaque"},
        {"c.obj", TRIANGLE "v 1 0 0\nf 1 2 4\n", "degenerate", "Optimize", "--optimize"},
        {"d.x", SQUARES("", PAINT("Wood", "1", "TextureFilename {\"gone/wood.ppm\";}")),
         "not where", "Fix the paths", "--textures relative"},
        {"e.x", PLAIN_SQUARES, "no normals", "Make smooth normals", "--normals smooth"},
    };
    put_text("wood.ppm", "P6 1 1 255 abc");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        open_file(put_text(cases[i].name, cases[i].text));
        click_on("Check");
        assert_shows(cases[i].finding);
        click_on(cases[i].button);
        assert_lacks(screen(), cases[i].finding);
        assert_shows(cases[i].options);
        viewer_close(&app);
    }
}

TEST(the_check_for_an_engine_offers_to_convert_for_it)
{
    open_file(FISH);
    click_on("Check");
    click_on("any engine");
    click_on("OpenBVE");
    assert_shows("ignores its skin");
    click_on("Convert for this engine");
    assert_shows("--for openbve");
    assert_lacks(screen(), "ignores its skin");
    assert_int_equal(app.shown.fixed->meshes->bone_count, 0);
    viewer_close(&app);
}

TEST(the_slider_goes_from_all_triangles_to_few)
{
    open_file("testdata/samples/lighthouse.obj");
    click_on("Tools");
    const size_t all = app.shown.model.triangle_count;
    const int y = (int)find("100.0%").y;
    size_t last = all;
    for (int x = 250; x > 20; x -= 45) {
        drag_between(270, y, x, y, false);
        assert_true(app.shown.model.triangle_count < last);
        last = app.shown.model.triangle_count;
        assert_shows(" triangles, from 2,442");
        assert_shows("--simplify 0.");
    }
    assert_true(last < all / 10);
    drag_between(100, y, 400, y, false);
    assert_int_equal(app.shown.model.triangle_count, all);
    assert_lacks(screen(), "--simplify");
    viewer_close(&app);
}

TEST(the_tools_weld_and_make_normals)
{
    open_file(put_text("a.obj", TRIANGLE "v 1.001 0 0\nv 1 1 1\nv 0 1.001 0\nf 4 5 6\n"));
    click_on("Tools");
    click_on("Smooth");
    click_on("Join vertices");
    assert_shows("--weld --normals smooth");
    assert_int_equal(app.shown.model.vertex_count, 6);
    click_beside("Within", 260);
    assert_shows("4 vertices, from 6");
    assert_shows("--weld=0.");
    click_on("Crease");
    assert_shows("--crease 45");
    assert_int_equal(app.shown.model.vertex_count, 6);
    click_on("Z is up");
    assert_shows("--up z");
    click_on("Undo All Changes");
    assert_lacks(screen(), "xmesh convert");
    viewer_close(&app);
}

TEST(a_picture_dropped_on_the_model_is_tried_as_its_texture)
{
    put_text("wood.ppm", "P6 1 1 255 abc");
    const char *brick = put_text("more/brick.ppm", "P6 2 2 255 defdefdefdef");
    const char *moss = put_text("moss.ppm", "P6 1 1 255 ghi");
    open_file(put_text("a.x", TEXTURED_SQUARES));
    click_on("Materials");
    assert_shows("Wood wood.ppm");
    SEND({EVENT_DROP, .x = MIDDLE_X, .y = MIDDLE_Y, .path = moss},
         {EVENT_DROP, .x = MIDDLE_X, .y = MIDDLE_Y, .path = brick});
    assert_memory_equal(fake.frame.styles[1].texture->last_pixel, "def", 3);
    assert_contains(app.command, "--rename texture:wood.ppm=more/brick.ppm -o");
    click_on("Wood");
    assert_shows("Texture more/brick.ppm 2 ? 2");
    SEND({EVENT_DROP, .x = MIDDLE_X - 200, .y = MIDDLE_Y, .path = moss});
    assert_memory_equal(fake.frame.styles[0].texture->last_pixel, "ghi", 3);

    SEND({EVENT_KEY_DOWN, 's', .control = true});
    const xm_scene *saved = owned_scene(xm_load(scratch("a_fixed.x"), NULL, test_report()));
    assert_string_equal(saved->materials[saved->meshes[0].materials[0]].texture, "moss.ppm");
    assert_string_equal(saved->materials[saved->meshes[1].materials[0]].texture, "more/brick.ppm");

    SEND({EVENT_DROP, .x = 300, .y = 70, .path = brick});
    assert_true(app.shown.is_terrain);
    viewer_close(&app);
}

TEST(the_menus_change_the_look)
{
    open_file(put_text("a.x", TEXTURED_SQUARES));
    choose("View", "Textures");
    assert_null(fake.frame.styles[1].texture);
    choose("View", "Wireframe");
    assert_true(fake.frame.styles[0].wire);
    click_on("Shaded");
    click_on("Ortho");
    assert_true(!fake.frame.styles[0].wire && fake.frame.view.projection.m[15] == 1);
    click(MIDDLE_X + 5, MIDDLE_Y);
    assert_shows("Mesh Small");
    choose("Camera", "Top");
    assert_true(app.view.pitch == 90 && app.view.orthographic);

    const xm_vec3 light = fake.frame.view.lights->towards;
    click_on("Look");
    click_beside("Raise", 230);
    assert_true(fake.frame.view.lights->towards.y > light.y + 0.1);
    click_beside("Ambient", 275);
    assert_true(fake.frame.view.ambient > 0.95);
    viewer_close(&app);
}

TEST(escape_closes_what_is_in_front_before_the_viewer)
{
    open_file(NULL);
    choose("Help", "Keys and Mouse");
    assert_shows("F1, Escape");
    press(KEY_ESCAPE);
    assert_lacks(screen(), "F1, Escape");
    click_on("File");
    assert_shows("Save Picture");
    press(KEY_ESCAPE);
    assert_lacks(screen(), "Save Picture");
    assert_false(app.quitting);
    press(KEY_ESCAPE);
    assert_true(app.quitting);
    viewer_close(&app);
}

TEST(names_are_read_in_the_guessed_or_chosen_character_set)
{
    put_text("\xe6\x9c\xa8.ppm", "P6 1 1 255 abc");
    open_file(put_text("a.x",
                       SQUARES("", PAINT("\x82\xa0", "1", "TextureFilename {\"\x96\xd8.ppm\";}"))));
    assert_string_equal(app.shown.charset, "Shift-JIS");
    assert_memory_equal(fake.frame.styles[1].texture->last_pixel, "abc", 3);
    click_on("Materials");
    assert_true(app.ui.page.needed[0x3042 / 8] & 1 << 0x3042 % 8);
    viewer_close(&app);

    open_file(put_text("b.x", SQUARES("", PAINT("B\xe4ume", "1", ""))));
    assert_null(app.shown.charset);
    assert_shows("the Text menu");
    click_on("Materials");
    choose("Text", "Cyrillic");
    assert_contains(app.command, "--charset CP1251");
    assert_true(app.ui.page.needed[0x434 / 8] & 1 << 0x434 % 8);
    viewer_close(&app);
}

TEST(the_panels_fit_a_small_window_and_a_dense_screen)
{
    static const struct {
        window_shape shape;
        float scale;
    } cases[] = {
        {{640, 480, 1}, 1}, {{1280, 960, 2}, 2}, {{640, 480, 2}, 1}, {{1000, 700, 2}, 1.5f}};
    open_file(FISH);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        fake.shape = cases[i].shape;
        SEND({.kind = EVENT_PAINT});
        assert_true(app.ui.page.scale == cases[i].scale);
        assert_shows("Scene Materials Check Tools Look");
        assert_shows("Shaded Wire Edges Normals Backs UV");
        click_on("Eyes");
        assert_shows("Mesh Eyes Frame Head Triangles 100");
        click_on("Body");
        choose("File", "Save As");
        click_on("Cancel");
        assert_int_equal(app.ui.dialog, DIALOG_NONE);
    }
    viewer_close(&app);
}

TEST(an_effect_has_its_techniques_and_sliders)
{
    static const fake_variable variables[] = {{.name = "Glow", .columns = 1, .initial = {0.5f}}};
    fake_effects =
        (fake_effect_state){.available = true, .variables = variables, .variable_count = 1};
    ask();
    asked.effects.file = put_text("glow.fx", "technique");
    open_asked(put_text("a.x", PLAIN_SQUARES));
    click_on("Look");
    click_on("Fine");
    click_on("Plain");
    assert_string_equal(fake_effects.technique, "Plain");
    const gui_point number = find("0.500");
    drag_between((int)number.x, (int)number.y, (int)number.x + 60, (int)number.y, false);
    assert_true(fake_effects.numbers[0][0] > 0.55f);
    click_on("Reset");
    assert_true(fake_effects.numbers[0][0] == 0.5f && fake.frame.draws == 0);
    click_on("Draw with the effects");
    assert_int_equal(fake.frame.draws, 2);
    viewer_close(&app);
    fake_effects = (fake_effect_state){0};
}

RUN_CASES(CASE(the_tree_hides_isolates_and_folds), CASE(a_long_tree_scrolls_to_what_is_picked),
          CASE(the_timeline_is_dragged_and_chooses_clips_and_speeds),
          CASE(a_pick_names_its_bones_and_a_bone_shows_its_weights),
          CASE(a_file_with_only_a_skeleton_is_framed_drawn_and_picked),
          CASE(each_finding_has_a_button_that_clears_it),
          CASE(the_check_for_an_engine_offers_to_convert_for_it),
          CASE(the_slider_goes_from_all_triangles_to_few), CASE(the_tools_weld_and_make_normals),
          CASE(a_picture_dropped_on_the_model_is_tried_as_its_texture),
          CASE(the_menus_change_the_look), CASE(escape_closes_what_is_in_front_before_the_viewer),
          CASE(names_are_read_in_the_guessed_or_chosen_character_set),
          CASE(the_panels_fit_a_small_window_and_a_dense_screen),
          CASE(an_effect_has_its_techniques_and_sliders))
