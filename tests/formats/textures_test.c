/* A scene's images and the character set of its text, through the library alone. */
#include "support/support.h"

#include "base/array.h"
#include "base/text.h"
#include "scene/images.h"

#include <string.h>

static xm_scene *box_with_texture(const char *written, const char *found)
{
    xm_scene *scene = owned_scene(xm_shape(NULL, test_report()));
    assert_true(text_assign(&scene->materials->texture, written));
    assert_true(text_assign(&scene->materials->texture_path, found));
    return scene;
}

static const char *add_image(xm_scene *scene, const char *wanted, const char *contents)
{
    return scene_add_image(scene, wanted, ".png", text_copy(contents), strlen(contents));
}

TEST(an_image_gets_a_name_that_stays_in_its_folder)
{
    static const char *const cases[][2] = {{"../../etc/wood.jpeg", "wood.png"},
                                           {"C:\\art\\Wood.tga", "Wood_2.png"},
                                           {"..", "_.png"},
                                           {"", "image.png"},
                                           {"NUL.png", "NUL_.png"},
                                           {"a:b*c?.png", "a_b_c_.png"},
                                           {"Image.001", "Image_001.png"},
                                           {"屋根", "屋根.png"}};
    xm_scene *scene = box_with_texture(NULL, NULL);
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_string_equal(add_image(scene, cases[i][0], "bytes"), cases[i][1]);
    assert_true(xm_validate(scene, test_report()));
    assert_true(text_assign(&scene->images->name, "../wood.png"));
    assert_false(xm_validate(scene, test_report()));
}

TEST(saving_writes_images_beside_the_model_and_replaces_nothing)
{
    xm_scene *scene = box_with_texture("wood.png", NULL);
    add_image(scene, "wood", "oak");
    assert_true(xm_save(scene, scratch("a.x"), NULL, test_report()));
    assert_string_equal(get_bytes(scratch("wood.png"), NULL), "oak");

    put_text("wood.png", "the user's");
    assert_true(xm_save(scene, scratch("a.x"), NULL, test_report()));
    const xm_scene *saved = owned_scene(xm_load(scratch("a.x"), NULL, test_report()));
    assert_string_equal(get_bytes(saved->materials->texture_path, NULL), "oak");
    assert_string_equal(get_bytes(scratch("wood.png"), NULL), "the user's");
}

TEST(converted_textures_become_images)
{
    xm_scene *scene = box_with_texture("maps/grass.png", "testdata/terrain/grass.png");
    const xm_texture_options options = {.format = XM_IMAGE_BMP, .size = 8};
    assert_true(xm_convert_textures(scene, &options, test_report()));
    assert_string_equal(scene->materials->texture, "grass.bmp");
    assert_null(scene->materials->texture_path);
    assert_int_equal(scene->image_count, 1);
    assert_memory_equal(scene->images->bytes, "BM", 2);
    assert_true(xm_convert_textures(scene, &options, test_report()));
    assert_int_equal(scene->image_count, 1);
}

TEST(recoding_reaches_every_name_and_keeps_what_it_cannot_convert)
{
    xm_scene *scene = owned_scene(xm_load("testdata/x/arm.x", NULL, test_report()));
    char **const names[] = {&scene->frames->name, &scene->meshes->bones->name,
                            &scene->materials->name, &scene->animations->name,
                            &scene->animations->tracks->frame_name};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        assert_true(text_assign(names[i], "屋根"));
    assert_true(text_assign(&scene->meshes->name, "😺"));
    assert_true(xm_recode(scene, NULL, "Shift-JIS", test_report()));
    for (size_t i = 0; i < COUNT_OF(names); i++)
        assert_string_equal(*names[i], "\x89\xAE\x8D\xAA");
    assert_string_equal(scene->meshes->name, "😺");
    assert_contains(test_messages(), "warning: Shift-JIS cannot hold '😺'");
    assert_false(xm_recode(scene, "Klingon", NULL, test_report()));
}

typedef struct attempt {
    const xm_scene *scene;
    const char *path;
} attempt;

static bool convert_recode_and_save(void *context, xm_report *report)
{
    const attempt *given = context;
    xm_scene *scene = xm_copy(given->scene, report);
    const xm_texture_options options = {.format = XM_IMAGE_TGA, .size = 4};
    const bool ok = scene && xm_convert_textures(scene, &options, report) &&
                    xm_recode(scene, NULL, "Shift-JIS", report) &&
                    xm_save(scene, given->path, NULL, report);
    xm_free(scene);
    return ok;
}

TEST(survives_every_failed_allocation)
{
    xm_scene *scene = box_with_texture("grass.png", "testdata/terrain/grass.png");
    assert_true(text_assign(&scene->materials->name, "屋根"));
    fail_each_allocation(convert_recode_and_save, &(attempt){scene, scratch("a.x")});
}

RUN_CASES(CASE(an_image_gets_a_name_that_stays_in_its_folder),
          CASE(saving_writes_images_beside_the_model_and_replaces_nothing),
          CASE(converted_textures_become_images),
          CASE(recoding_reaches_every_name_and_keeps_what_it_cannot_convert),
          CASE(survives_every_failed_allocation))
