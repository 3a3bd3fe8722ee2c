/* The viewer as its user meets it, over the fake back end. */
#include "view/user.h"

#include "view/screenshot.h"

#include <string.h>

TEST(the_camera_orbits_zooms_pans_and_flies)
{
    open_file(put_text("a.x", PLAIN_SQUARES));
    const camera first = app.view;
    drag(100, 50, false);
    assert_true(app.view.yaw == 40 && app.view.pitch == 20 && !app.picked.part);
    assert_near(gap(app.view.target, first.target), 0, 0);
    drag(-100, 1000, false);
    assert_true(app.view.pitch == 90);
    press(' ');
    click(MIDDLE_X + 150, MIDDLE_Y - 100);
    const vector pointed = app.picked.point;
    SEND({EVENT_WHEEL, .notches = 2});
    assert_near(app.view.distance, first.distance * 0.85 * 0.85, 1e-9);
    click(MIDDLE_X + 150, MIDDLE_Y - 100);
    assert_near(gap(app.picked.point, pointed), 0, 0.01);

    press('f');
    assert_shows("Front");
    assert_near(gap(camera_eye(&app.view), camera_eye(&first)), 0, 1e-6);
    drag(PICTURE_HEIGHT, 0, true);
    assert_near(app.view.target.x, -camera_picture_height(&app.view), 1e-6);

    press('c');
    const vector eye = camera_eye(&app.view);
    drag(90, 0, false);
    assert_near(gap(camera_eye(&app.view), eye), 0, 1e-6);
    press('w');
    const vector way = vector_unit(vector_sub(camera_eye(&app.view), eye));
    assert_near(gap(way, camera_axes_of(&app.view).forward), 0, 1e-6);
    assert_near(gap(camera_eye(&app.view), eye), 0.3 * app.shown.model.unit / 30, 1e-6);
    SEND({EVENT_KEY_DOWN, .key = 'w'}, {.kind = EVENT_UNFOCUS});
    assert_int_equal(app.held_moves, 0);
    viewer_close(&app);
}

TEST(a_model_fills_the_window_whatever_its_scale)
{
    const double forms[][2] = {{1, 0}, {1e-20, 0}, {1e30, 0}, {1, 1e6}}; /* size and place */
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        const double low = forms[i][1], high = low + forms[i][0];
        open_file(put_text(
            "a.obj", owned(text_format("v %.9g %.9g 0\nv %.9g %.9g 0\nv %.9g %.9g 0\nf 1 2 3\n",
                                       low, low, high, low, low, high))));
        assert_near(forms[i][0] / camera_picture_height(&app.view), 0.72, 1e-3);
        click(MIDDLE_X - 50, MIDDLE_Y + 50);
        assert_non_null(app.picked.part);
        viewer_close(&app);
    }
}

TEST(a_click_picks_the_nearest_triangle)
{
    open_file(put_text("a.x", TEXTURED_SQUARES));
    click(MIDDLE_X + 5, MIDDLE_Y);
    assert_shows("Mesh Small Frame Near");
    assert_shows("Material Wood Texture wood.ppm (missing) Triangle 0");
    press('v');
    assert_shows("Triangle 0");
    click(MIDDLE_X + 150, MIDDLE_Y - 200);
    assert_shows("Mesh Large Frame Far");
    const vector eye = camera_eye(&app.view);
    SEND({EVENT_BUTTON_DOWN, .repeated = true, .x = MIDDLE_X, .y = MIDDLE_Y},
         {.kind = EVENT_BUTTON_UP});
    assert_true(app.view.target.x > 2 && app.view.target.y > 3);
    assert_near(app.view.target.z, 1, 1e-5);
    assert_near(camera_eye(&app.view).z, eye.z, 1e-5);
    click(WIDTH - 1, 61);
    assert_lacks(screen(), "Triangle 0");
    viewer_close(&app);
}

TEST(keys_choose_the_mode_the_light_and_the_overlay)
{
    open_file(put_text("a.x", PLAIN_SQUARES));
    assert_shows("a.x 4 triangles 8 vertices 8 ? 8 ? 1 grid 1");
    assert_true(fake.frame.lines > 0);
    press('g');
    assert_int_equal(fake.frame.lines, 0);
    press('2');
    assert_true(fake.frame.draws == 2 && fake.frame.styles[0].wire);
    press('3');
    assert_true(fake.frame.draws == 4 && !fake.frame.styles[0].wire && fake.frame.styles[3].wire);
    press('5');
    assert_int_equal(fake.frame.styles[0].faces, FACES_BACK);
    press(KEY_ENTER);
    assert_int_equal(fake.frame.lines, 8);
    press(KEY_ENTER);
    press(KEY_UP);
    assert_true(app.look.mode == MODE_BACKFACES && fake.frame.view.ambient == 0.3f);
    assert_shows(" fps");
    press('h');
    assert_string_equal(screen(), "");
    press(KEY_F1);
    assert_shows("F1, Escape these keys");
    press(KEY_F1);
    assert_string_equal(screen(), "");
    viewer_close(&app);
}

TEST(an_animation_plays_pauses_and_steps)
{
    open_file(FISH);
    const box rest = app.shown.model.bounds;
    assert_shows("2 clips");
    press(KEY_LEFT);
    assert_shows("Swim 1? 0.97 of 1.00 s");
    assert_true(gap(app.shown.model.bounds.min, rest.min) > 0.05);
    press(KEY_TAB);
    press('p');
    app.last_tick -= 0.5;
    send_events(NULL, 0);
    assert_shows("Roll");
    assert_true(app.clock.playing && app.clock.seconds >= 0.5 && fake.waited < 0.01);
    press('p');
    const double paused = app.clock.seconds;
    press('r');
    assert_true(app.clock.number == 2 && app.clock.seconds == paused);
    press(KEY_TAB);
    assert_near(gap(app.shown.model.bounds.min, rest.min), 0, 0);
    viewer_close(&app);
}

TEST(a_fix_clears_the_finding_that_asks_for_it)
{
    open_file(put_text("a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\n"
                                "f 1 2 3\nf 1 4 2\nf 1 3 4\nf 2 4 3\n"));
    click_on("Check");
    assert_shows("inside out");
    press('i');
    press('n');
    assert_shows("check found nothing wrong");
    assert_shows("xmesh convert");
    viewer_close(&app);
}

TEST(saving_writes_what_the_command_would)
{
    static const struct {
        const char *name, *text, *keys, *words[9];
    } cases[] = {
        {"a.obj", TRIANGLE, "yi", {"convert", "--up", "z", "--flip-winding"}},
        {"b.x",
         TEXTURED_SQUARES,
         "vunz",
         {"convert", "--flip-z", "--flip-normals", "--flip-u", "--flip-v"}},
        {"c.x", SQUARES("", PAINT("Glass", "0", "")), "ouu", {"convert", "--opaque"}},
        {"d.pgm", "P5 2 2 255 adgz", "z", {"terrain", "--flip-z"}},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *path = put_text(cases[i].name, cases[i].text);
        const char *taken = put_text(owned(text_format("%c_fixed.x", *cases[i].name)), "mine");
        const char *saved = scratch(owned(text_format("%c_fixed2.x", *cases[i].name)));
        open_file(path);
        for (const char *key = cases[i].keys; *key; key++)
            press(*key);
        SEND({EVENT_KEY_DOWN, 'c', .control = true}, {EVENT_KEY_DOWN, 's', .control = true});
        assert_shows("_fixed2.x");
        assert_string_equal(get_bytes(taken, NULL), "mine");

        const char *arguments[12] = {cases[i].words[0], path, "-oexpected.x"}, *options = "";
        for (size_t word = 1; cases[i].words[word]; word++) {
            arguments[word + 2] = cases[i].words[word];
            options = owned(text_format("%s %s", options, cases[i].words[word]));
        }
        assert_contains(fake.clipboard, cases[i].words[0]);
        assert_contains(fake.clipboard, owned(text_format("%s -o ", options)));
        assert_int_equal(run_program("xmesh", NULL, arguments).status, 0);
        assert_string_equal(get_bytes(saved, NULL), get_bytes(scratch("expected.x"), NULL));
        viewer_close(&app);
    }
}

TEST(a_change_is_reloaded_and_a_broken_save_keeps_the_model)
{
    open_file(put_text("a.x", PLAIN_SQUARES));
    drag(30, 30, false);
    press('u');
    const vector eye = camera_eye(&app.view);
    put_text("a.x", "xof 0303txt 0032\nMesh {\n3; oops");
    let_time_pass();
    assert_string_equal(fake.title, "a.x (broken) - xmesh");
    assert_shows("last good state. a.x:3:");
    assert_int_equal(fake.frame.triangles, 4);

    put_text("a.x", TEXTURED_SQUARES);
    let_time_pass();
    assert_string_equal(fake.title, "a.x - xmesh");
    assert_ptr_equal(fake.frame.styles[1].texture, app.painter.missing);
    put_text("wood.ppm", "P6 1 1 255 abc");
    let_time_pass();
    assert_memory_equal(fake.frame.styles[1].texture->last_pixel, "abc\xff", 4);
    assert_true(gap(camera_eye(&app.view), eye) == 0 && app.applied.flip.u);
    viewer_close(&app);
}

TEST(dropped_files_replace_the_others)
{
    open_file(NULL);
    assert_shows("drop files");
    for (const char *key = " fcripw"; *key; key++)
        press(*key);
    click(1, 1);
    put_text("props/b.obj", TRIANGLE);
    SEND({EVENT_DROP, .path = put_text("a.x", PLAIN_SQUARES)},
         {EVENT_DROP, .path = scratch("props")});
    assert_shows("a.x (1 of 2)");
    press(KEY_PAGE_UP);
    assert_shows("b.obj (2 of 2)");
    SEND({EVENT_DROP, .path = put_text("notes.x", "hello")});
    assert_true(app.paths.count == 1 && fake.frame.draws == 0);
    assert_shows("notes.x");
    viewer_close(&app);
}

TEST(it_draws_only_when_it_must_and_can)
{
    open_file(FISH);
    let_time_pass();
    SEND({EVENT_MOTION, .x = MIDDLE_X, .y = MIDDLE_Y});
    SEND({EVENT_MOTION, .x = 100, .y = 600});
    assert_int_equal(fake.frames, 1);

    fake.lost = true;
    press('2');
    send_events(NULL, 0);
    assert_true(fake.frames == 1 && fake.waited > 0.05 && fake.waited < 1);
    fake.lost = false;
    send_events(NULL, 0);
    assert_true(fake.frames == 2 && fake.frame.styles[0].wire);

    fake.shape = (window_shape){.scale = 1};
    press('p');
    send_events(NULL, 0);
    assert_true(fake.frames == 2 && isinf(fake.waited));
    fake.shape = (window_shape){1, 1, 2};
    SEND({.kind = EVENT_PAINT});
    assert_true(fake.frames > 2);
    viewer_close(&app);
}

TEST(see_through_parts_come_last_and_farthest_first)
{
    open_file(put_text("a.x", SQUARES(PAINT("A", "0.25", ""), PAINT("B", "0.5", ""))));
    const device_style *blended = &fake.frame.styles[2];
    assert_true(blended[0].blend == BLEND_OVER && blended[0].diffuse.a == 0.25f);
    drag(450, 0, false);
    assert_true(blended[0].diffuse.a == 0.5f && blended[1].diffuse.a == 0.25f);
    viewer_close(&app);

    open_file(put_text("a.x", SQUARES(PAINT("A", "0", ""), PAINT("B", "0", ""))));
    assert_true(fake.frame.draws == 2 && fake.frame.styles[0].least_alpha == 0);
    click_on("Check");
    assert_shows("every alpha is 0");
    viewer_close(&app);
}

TEST(a_large_mesh_is_cut_up_and_what_is_out_of_sight_is_skipped)
{
    enum { SIDE = 260, TRIANGLES = 2 * (SIDE - 1) * (SIDE - 1) };
    char *map = owned(text_format("P5 %d %d 255 %*s", SIDE, SIDE, SIDE * SIDE, "x"));
    open_file(put_text("a.pgm", map));
    assert_true(fake.frame.draws > 2 && fake.frame.triangles == TRIANGLES);
    drag(0, 1000, false);
    click(MIDDLE_X + 1, MIDDLE_Y);
    assert_shows("At 130, 0, 129");
    SEND({EVENT_WHEEL, .notches = 20});
    assert_in_range(fake.frame.triangles, 1, TRIANGLES - 1);
    assert_shows("in sight");
    viewer_close(&app);
}

TEST(textures_get_power_of_two_sides_and_mipmaps)
{
    const size_t sides[][5] = {{1, 1, 1, 1, 1}, {100, 3, 128, 4, 8}, {3000, 17, 256, 16, 9}};
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        const image picture = {sides[i][0], sides[i][1], array_new(sides[i][0] * sides[i][1], 4)};
        assert_non_null(picture.pixels);
        /* The green of the invisible pixels must not tint the red ones. */
        for (size_t p = 0; p < picture.width * picture.height; p++)
            memcpy(picture.pixels + 4 * p, p % 2 ? "\0\xff\0" : "\xff\0\0\xff", 4);
        device_texture *made = texture_upload(NULL, picture);
        assert_true(made->width == sides[i][2] && made->height == sides[i][3]);
        assert_int_equal(made->level_count, sides[i][4]);
        assert_true(made->last_pixel[0] > 245 && made->last_pixel[1] < 10);
        assert_near(made->last_pixel[3], i ? 128 : 255, 8);
        device_texture_free(made);
    }
}

/* A face whose colour is its direction, and so meets its neighbours with no seam. */
static void put_sky_face(const char *name, vector center, vector across, vector down)
{
    enum { SIDE = 8 };
    buffer file = {0};
    buffer_format(&file, "P6 %d %d 255 ", SIDE, SIDE);
    for (int y = 1 - SIDE; y < SIDE; y += 2) {
        for (int x = 1 - SIDE; x < SIDE; x += 2) {
            const vector way = vector_add(
                center, vector_scale(vector_add(vector_scale(across, x), vector_scale(down, y)),
                                     1.0 / SIDE));
            buffer_format(&file, "%c%c%c", (int)(80 + 40 * way.x), (int)(80 + 40 * way.y),
                          (int)(80 + 40 * way.z));
        }
    }
    put_text(name, owned(buffer_take(&file)));
}

TEST(a_sky_with_short_names_is_fitted_by_its_seams)
{
    const vector down = {0, -1, 0};
    put_sky_face("sky/day_ft.ppm", (vector){0, 0, 1}, (vector){1, 0, 0}, down);
    put_sky_face("sky/day_bk.ppm", (vector){0, 0, -1}, (vector){-1, 0, 0}, down);
    put_sky_face("sky/day_lt.ppm", (vector){1, 0, 0}, (vector){0, 0, -1}, down);
    put_sky_face("sky/day_rt.ppm", (vector){-1, 0, 0}, (vector){0, 0, 1}, down);
    put_sky_face("sky/day_up.ppm", (vector){0, 1, 0}, (vector){0, 0, 1}, (vector){-1, 0, 0});
    put_sky_face("sky/day_dn.ppm", down, (vector){1, 0, 0}, (vector){0, 0, -1});
    sky cube = {0};
    assert_true(sky_load(&cube, NULL, scratch("sky"), test_report()));
    assert_true(cube.faces[0]->last_pixel[0] == 120 && cube.faces[1]->last_pixel[0] == 40);
    assert_true(cube.quarters[2] == 1 && cube.quarters[3] == 0);
    sky_free(&cube);
}

static bool take_screenshot(void *paths, xm_report *report)
{
    asked = SETTINGS_DEFAULT;
    asked.size[0] = asked.size[1] = 4;
    asked.screenshot = ((char **)paths)[1];
    return screenshot_take(&asked, paths, 1, report);
}

/* ImGui cannot go on without memory, so this is all that the window does but the panels. */
static bool open_and_fix(void *paths, xm_report *report)
{
    renderer painter;
    document item = {0};
    watch sources = {0};
    const recipe steps = {.flip.winding = true, .weld = true};
    const document_source from = settings_source(&asked, paths, 1, steps.loading);
    const bool loaded =
        renderer_open(&painter, &(window_options){0}, NULL, &asked.effects, report) &&
        document_load(&item, &from, &sources, report);
    xm_scene *made = loaded ? document_make_scene(&item, &steps, report) : NULL;
    const bool shown = made && document_show(&item, &painter, made, report);
    outline tree = {0};
    if (shown)
        outline_build(&tree, made);
    assert_true(tree.count == 0 || tree.count == 4);
    outline_free(&tree);
    document_free(&item);
    watch_free(&sources);
    renderer_close(&painter);
    return shown;
}

TEST(running_out_of_memory_is_survived)
{
    put_text("wood.ppm", "P6 1 1 255 abc");
    char *paths[] = {owned(text_copy(put_text("a.x", TEXTURED_SQUARES))),
                     owned(text_copy(scratch("a.png")))};
    fail_each_allocation(take_screenshot, paths);
    fail_each_allocation(open_and_fix, paths);
}

RUN_CASES(
    CASE(the_camera_orbits_zooms_pans_and_flies), CASE(a_model_fills_the_window_whatever_its_scale),
    CASE(a_click_picks_the_nearest_triangle), CASE(keys_choose_the_mode_the_light_and_the_overlay),
    CASE(an_animation_plays_pauses_and_steps), CASE(a_fix_clears_the_finding_that_asks_for_it),
    CASE(saving_writes_what_the_command_would),
    CASE(a_change_is_reloaded_and_a_broken_save_keeps_the_model),
    CASE(dropped_files_replace_the_others), CASE(it_draws_only_when_it_must_and_can),
    CASE(see_through_parts_come_last_and_farthest_first),
    CASE(a_large_mesh_is_cut_up_and_what_is_out_of_sight_is_skipped),
    CASE(textures_get_power_of_two_sides_and_mipmaps),
    CASE(a_sky_with_short_names_is_fitted_by_its_seams), CASE(running_out_of_memory_is_survived))
