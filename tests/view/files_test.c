/* Opening, joining and saving files, in the window and as screenshots. */
#include "view/user.h"

#include "view/screenshot.h"

#include <string.h>

static const xm_scene *load_saved(const char *name)
{
    return owned_scene(xm_load(scratch(name), NULL, test_report()));
}

static size_t triangles_of(const xm_scene *scene)
{
    xm_measures measures;
    assert_true(xm_measure(scene, &measures, test_report()));
    return measures.triangles;
}

static gui_point path_field(void)
{
    const gui_point button = find("Browse...");
    return (gui_point){button.x - 100, button.y};
}

TEST(the_viewers_own_dialog_walks_through_folders)
{
    put_text("props/b.obj", TRIANGLE);
    put_text("props/readme.txt", "");
    open_file(put_text("a.x", PLAIN_SQUARES));
    choose("File", "Open...");
    assert_shows("props a.x");
    click_on("props");
    assert_lacks(screen(), "readme");
    click_on("b.obj");
    click_on("Open");
    assert_string_equal(fake.title, "b.obj - xmesh");

    SEND({EVENT_KEY_DOWN, 'o', .control = true});
    click_on("Up");
    const gui_point at = find("a.x");
    click((int)at.x, (int)at.y);
    SEND({EVENT_BUTTON_DOWN, .repeated = true, .x = (int)at.x, .y = (int)at.y},
         {EVENT_BUTTON_UP, .x = (int)at.x, .y = (int)at.y});
    assert_string_equal(fake.title, "a.x - xmesh");

    choose("File", "Add to the Scene");
    const gui_point cancel = find("Cancel");
    type_into((gui_point){cancel.x - 100, cancel.y}, "props/b.obj");
    assert_string_equal(fake.title, "a.x and 1 more - xmesh");
    assert_true(fake.frame.triangles == 5 && !fake.typing);
    SEND({EVENT_KEY_DOWN, 's', .control = true});
    assert_int_equal(triangles_of(load_saved("a_fixed.x")), 5);
    choose("File", "All Files in One Scene");
    assert_shows("a.x (1 of 2)");
    viewer_close(&app);
}

TEST(the_systems_dialog_is_used_where_there_is_one)
{
    open_file(NULL);
    fake.has_dialog = true;
    click_on("Open a Model");
    assert_string_equal(fake.title, "xmesh");
    assert_contains(fake.patterns, "*.x;*.obj;");
    fake.answer = put_text("a.x", PLAIN_SQUARES);
    click_on("Open a Model");
    assert_string_equal(fake.title, "a.x - xmesh");

    fake.answer = put_text("old.png", "mine");
    choose("File", "Save Picture");
    assert_string_equal(fake.patterns, "*.png");
    image picture;
    assert_true(image_load(&picture, fake.answer, test_report()));
    free(picture.pixels);
    assert_int_equal(picture.height, PICTURE_HEIGHT);
    assert_string_equal(get_bytes(scratch("old.png.bak"), NULL), "mine");
    viewer_close(&app);
}

TEST(page_keys_go_through_the_folder_of_a_single_file)
{
    put_text("a.x", PLAIN_SQUARES);
    put_text("b.pgm", "P5 2 2 255 adgz");
    put_text("c.x/inside.x", PLAIN_SQUARES);
    put_text("e.obj", TRIANGLE);
    open_file(put_text("d.obj", TRIANGLE));
    static const struct {
        int key;
        const char *title;
    } steps[] = {{KEY_PAGE_DOWN, "e.obj"},
                 {KEY_PAGE_DOWN, "a.x"},
                 {KEY_PAGE_DOWN, "d.obj"},
                 {KEY_PAGE_UP, "a.x"},
                 {KEY_PAGE_UP, "e.obj"}};
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        press(steps[i].key);
        assert_contains(fake.title, steps[i].title);
    }
    viewer_close(&app);
}

TEST(save_as_writes_what_is_shown_in_any_format)
{
    open_file(put_fish());
    click(266, (int)find("Eyes").y);
    click_on("Tools");
    click(220, (int)find("100.0%").y);
    const size_t shown = app.shown.model.triangle_count;
    click_on("Save As...");
    click_on(".X, text");
    click_on("(.glb)");
    click_on("Save");
    assert_shows("wrote fish_fixed.glb");
    assert_true(shown < 600 && triangles_of(load_saved("fish_fixed.glb")) == shown);

    press(KEY_RIGHT);
    choose("File", "Save As");
    click_on(".X, text");
    click_on(".X, compressed binary");
    click_on("Leave out the hidden");
    click_on("Bake the pose");
    assert_shows("--drop mesh:Eyes --pose=Swim:0.033");
    click_on("Save");
    const xm_scene *saved = load_saved("fish_fixed.x");
    assert_true(saved->format == XM_FORMAT_BZIP && saved->animation_count == 0);
    assert_int_equal(saved->mesh_count, app.shown.loaded->mesh_count - 1);

    choose("File", "Save As");
    click_on("none in particular");
    click_on("Irrlicht");
    type_into(path_field(), "engine.x");
    assert_int_equal(load_saved("engine.x")->animation_count, 1);
    viewer_close(&app);
}

TEST(save_as_loses_no_file)
{
    const char *original = put_text("a.x", PLAIN_SQUARES), *other = put_text("b.x", "mine");
    put_text("b.x.bak", "older");
    put_text("b.mtl", "newmtl Mine");
    open_file(original);
    choose("File", "Save As");
    type_into(path_field(), original);
    assert_shows("The model is read from that file");
    click_on("Replace");
    assert_string_equal(get_bytes(original, NULL), PLAIN_SQUARES);

    type_into(path_field(), scratch("b.obj"));
    assert_shows("xmesh did not write this MTL");
    assert_string_equal(get_bytes(scratch("b.mtl"), NULL), "newmtl Mine");
    type_into(path_field(), scratch("b.fbx"));
    assert_shows("not saved");

    type_into(path_field(), other);
    assert_shows("the old b.x is kept as b.x.bak2");
    assert_string_equal(get_bytes(scratch("b.x.bak"), NULL), "older");
    assert_string_equal(get_bytes(scratch("b.x.bak2"), NULL), "mine");
    assert_int_equal(triangles_of(load_saved("b.x")), 4);
    assert_false(exists(scratch("b.mtl.bak")));

    asked.program = scratch("absent");
    SEND({EVENT_KEY_DOWN, 's', .control = true});
    assert_shows("saving needs this program");
    viewer_close(&app);
}

TEST(the_last_good_state_of_a_broken_file_can_be_saved)
{
    open_file(put_text("a.x", PLAIN_SQUARES));
    put_text("a.x", "xof 0303txt 0032\nMesh { oops");
    let_time_pass();
    choose("File", "Save As");
    assert_shows("saved as it is shown");
    click_on("Save");
    assert_int_equal(triangles_of(load_saved("a_fixed.x")), 4);
    viewer_close(&app);
}

TEST(a_heightmap_takes_terrains_options_and_a_tint)
{
    ask();
    asked.heightmaps.reading = (xm_heightmap_options){.raw_width = 3, .raw_height = 2};
    asked.steps.loading.tint = asked.has_height = true;
    asked.height[1] = 7;
    asked.spacing[0] = asked.spacing[1] = 5;
    words_add_option(&asked.heightmap_words, "--raw-size", "3x2");
    open_asked(put_text("map.raw", "adgzka"));
    assert_true(fake.frame.triangles == 4 && fake.frame.styles[0].texture->width > 1);
    assert_shows("10 ? 7 ? 5");
    assert_ptr_not_equal(fake.frame.styles[0].texture, app.painter.missing);
    SEND({EVENT_KEY_DOWN, 's', .control = true});
    assert_contains(app.command, "--raw-size 3x2 --tint -o");
    assert_non_null(load_saved("map_fixed.x")->materials->texture_path);
    click_on("Look");
    click_on("Tint by height");
    assert_null(fake.frame.styles[0].texture);
    viewer_close(&app);
    words_free(&asked.heightmap_words);
}

TEST(tiles_take_their_level_from_their_distance)
{
    const char *map = owned(file_real_path("testdata/terrain/island.png"));
    static const char *const formats[] = {"binary", "obj"};
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        assert_int_equal(run_xmesh("terrain", map, "--resample", "65", "--tile", "32",
                                   "--tile-files", "--lod", "2", "-f", formats[i], "-d", formats[i])
                             .status,
                         0);
        open_file(scratch(owned(text_format("%s/island.tiles.json", formats[i]))));
        const box bounds = app.shown.model.bounds;
        assert_near(bounds.max.x - bounds.min.x, bounds.max.z - bounds.min.z, 1e-3);
        assert_true(model_to_world(&app.shown.model, bounds.min).z > -1);
        drag(0, 100, false);
        assert_int_equal(fake.frame.draws, 4);
        /* The camera is south of the map, so the last tile is nearer than the first. */
        const bool *undrawn = app.shown.undrawn;
        assert_true(undrawn[0] && undrawn[1] && !undrawn[2] && !undrawn[11]);
        app.view.target = model_to_world(&app.shown.model, (vector){bounds.max.x, 0, bounds.min.z});
        SEND({EVENT_WHEEL, .notches = 20});
        assert_true(!undrawn[9] && undrawn[10] && undrawn[11] && undrawn[0]);
        SEND({EVENT_KEY_DOWN, 's', .control = true});
        const xm_scene *saved =
            load_saved(owned(text_format("%s/island.tiles_fixed.x", formats[i])));
        assert_true(saved->mesh_count == 4 && triangles_of(saved) > 2 * 64 * 64);
        viewer_close(&app);
    }
    open_file(put_text("bad.tiles.json", "{\"version\": 1, \"tiles\": [{\"file\": 5}]}"));
    assert_shows("bad.tiles.json: tile 1:");
    viewer_close(&app);
}

TEST(gltf_brings_its_images_alpha_modes_and_two_sides)
{
    put_text("wood.ppm", "P6 1 1 255 abc");
    xm_scene *scene = owned_scene(
        xm_load(put_text("a.x", SQUARES(PAINT("Leaf", "0.5", ""),
                                        PAINT("Wood", "0.5", "TextureFilename {\"wood.ppm\";}"))),
                NULL, test_report()));
    scene->materials[0].alpha_mode = XM_ALPHA_MASK;
    scene->materials[0].alpha_cutoff = 0.4f;
    scene->materials[0].double_sided = true;
    scene->materials[1].alpha_mode = XM_ALPHA_OPAQUE;
    assert_true(xm_save(scene, scratch("a.glb"), NULL, test_report()));
    assert_true(file_remove(scratch("wood.ppm")));
    open_file(scratch("a.glb"));
    const device_style *styles = fake.frame.styles;
    assert_int_equal(fake.frame.draws, 3);
    assert_true(styles[0].faces == FACES_BACK && styles[1].faces == FACES_FRONT);
    assert_true(styles[1].least_alpha == 102 && styles[2].least_alpha == 0);
    assert_memory_equal(styles[2].texture->last_pixel, "abc", 3);
    viewer_close(&app);
}

TEST(layers_have_their_own_repeats)
{
    put_text("map.pgm", "P5 2 2 255 adgz");
    put_text("a.ppm", "P6 1 1 255 abc");
    assert_int_equal(run_xmesh("terrain", "map.pgm", "--layer", "a.ppm", "--layer", "a.ppm",
                               "--layer-repeat", "3,7", "--bake-size", "4")
                         .status,
                     0);
    open_file(scratch("map.x"));
    assert_true(fake.frame.styles[0].repeat == 3 && fake.frame.styles[1].repeat == 7);
    viewer_close(&app);
}

TEST(an_oversized_texture_is_refused_by_its_header)
{
    put_text("wood.ppm", "P6 20000 20000 255 abc");
    open_file(put_text("a.x", TEXTURED_SQUARES));
    assert_ptr_equal(fake.frame.styles[1].texture, app.painter.missing);
    assert_contains(test_messages(), "20000");
    assert_int_equal(test_report()->errors, 0);
    viewer_close(&app);
}

static bool take_each(const char *folder, const char *into)
{
    char *operand = owned(text_copy(scratch(folder)));
    input_list inputs = {0};
    assert_true(inputs_gather(&inputs, &operand, 1, &VIEWER_SEARCH));
    ask();
    asked.size[0] = asked.size[1] = 4;
    asked.screenshot_folder = scratch(into);
    const bool ok = screenshot_take_each(&asked, &inputs, test_report());
    inputs_free(&inputs);
    return ok;
}

TEST(each_model_gets_a_picture_that_replaces_no_texture)
{
    put_text("in/a.obj", TRIANGLE);
    put_text("in/a.x", TEXTURED_SQUARES);
    put_text("in/deep/b.x", PLAIN_SQUARES);
    assert_true(take_each("in", "out") && take_each("in", "out"));
    assert_true(exists(scratch("out/a.png")) && exists(scratch("out/a.x.png")));
    assert_true(exists(scratch("out/deep/b.png")));
    assert_contains(test_messages(), "cannot find the texture 'wood.ppm'");

    put_text("in/a.png", "P6 1 1 255 abc");
    put_text("in/z.x", SQUARES("", PAINT("Wood", "1", "TextureFilename {\"a.png\";}")));
    assert_false(take_each("in", "in"));
    assert_contains(test_messages(), "would replace this file, which a model uses");
    assert_string_equal(get_bytes(scratch("in/a.png"), NULL), "P6 1 1 255 abc");
    assert_true(exists(scratch("in/z.png")));
}

RUN_CASES(CASE(the_viewers_own_dialog_walks_through_folders),
          CASE(the_systems_dialog_is_used_where_there_is_one),
          CASE(page_keys_go_through_the_folder_of_a_single_file),
          CASE(save_as_writes_what_is_shown_in_any_format), CASE(save_as_loses_no_file),
          CASE(the_last_good_state_of_a_broken_file_can_be_saved),
          CASE(a_heightmap_takes_terrains_options_and_a_tint),
          CASE(tiles_take_their_level_from_their_distance),
          CASE(gltf_brings_its_images_alpha_modes_and_two_sides),
          CASE(layers_have_their_own_repeats), CASE(an_oversized_texture_is_refused_by_its_header),
          CASE(each_model_gets_a_picture_that_replaces_no_texture))
