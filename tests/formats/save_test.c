/* Choosing the format, and spelling texture paths for the place of the output. */
#include "formats/obj/reading.h"

#include "base/file.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>

static xm_scene *textured(const char *texture, const xm_load_options *options)
{
    put_text("art/a.mtl", owned(text_format("newmtl m\nmap_Kd %s\n", texture)));
    const char *path = put_text("art/a.obj", "mtllib a.mtl\nusemtl m\n" TRIANGLE);
    assert_true(file_make_folders(scratch("out/deep")));
    return owned_scene(xm_load(path, options, test_report()));
}

static xm_scene *saved(const xm_scene *scene, const char *name, xm_save_options options)
{
    assert_true(xm_save(scene, scratch(name), &options, test_report()));
    return owned_scene(
        xm_load(scratch(name), &(xm_load_options){.charset = options.charset}, NULL));
}

static const char *texture_in(const xm_scene *scene, const char *name, xm_texture_paths mode)
{
    return saved(scene, name, (xm_save_options){.textures = mode})->materials->texture;
}

TEST(a_found_texture_is_spelled_as_the_disk_has_it_from_the_output)
{
    put_text("art/Maps/Wood.png", "");
    const xm_scene *scene = textured(".\\maps\\WOOD.png", NULL);
    assert_string_equal(texture_in(scene, "art/a.x", XM_TEXTURES_AUTO), "Maps/Wood.png");
    assert_string_equal(texture_in(scene, "out/deep/a.x", XM_TEXTURES_AUTO),
                        "../../art/Maps/Wood.png");
    assert_string_equal(texture_in(scene, "out/a.obj", XM_TEXTURES_AUTO), "../art/Maps/Wood.png");
    assert_string_equal(texture_in(scene, "out/a.x", XM_TEXTURES_NAME), "Wood.png");
    assert_string_equal(texture_in(scene, "out/b.obj", XM_TEXTURES_KEEP), ".\\maps\\WOOD.png");
    assert_contains(as_x_text(scene), "\"Maps/Wood.png\"");
    assert_string_equal(scene->materials->texture, ".\\maps\\WOOD.png");
}

TEST(a_missing_texture_keeps_what_can_still_work)
{
    assert_string_equal(texture_in(textured("maps\\a.png", NULL), "out/a.x", 0), "maps/a.png");
    assert_string_equal(texture_in(textured("Q:\\me\\a.png", NULL), "out/a.x", 0), "a.png");
    assert_string_equal(texture_in(textured("m/a.png", NULL), "out/a.x", XM_TEXTURES_NAME),
                        "a.png");
    assert_string_equal(texture_in(textured("\x83\x5C.png", NULL), "out/a.x", 0), "\x83\x5C.png");
}

TEST(a_save_or_load_that_cannot_start_says_why)
{
    const xm_scene *scene = textured("a.png", NULL);
    size_t size;
    assert_null(
        xm_save_memory(scene, &size, &(xm_save_options){.format = XM_FORMAT_FBX}, test_report()));
    assert_contains(test_messages(), "cannot write the format that was asked for");
    assert_null(
        xm_save_memory(scene, &size, &(xm_save_options){.charset = "Elvish"}, test_report()));
    assert_contains(test_messages(), "Elvish");
    forget_messages();
    assert_null(xm_load_memory(TRIANGLE, sizeof TRIANGLE - 1, NULL,
                               &(xm_load_options){.charset = "Elvish"}, test_report()));
    assert_contains(test_messages(), "Elvish");
    assert_null(xm_load(scratch("gone.x"), NULL, test_report()));
    assert_contains(test_messages(), "gone.x: error: ");
}

TEST(a_bare_name_is_not_cut_inside_a_character)
{
    assert_string_equal(texture_in(textured("\\a.png", NULL), "a.x", XM_TEXTURES_NAME), "a.png");
    assert_string_equal(texture_in(textured("m/\x83\x5C.png", NULL), "a.x", XM_TEXTURES_NAME),
                        "\x83\x5C.png");
    assert_contains(test_messages(), "--charset");
}

TEST(x_to_x_keeps_the_encoding_and_the_paths)
{
    put_text("art/t.png", "");
    const xm_scene *scene =
        saved(textured("t.png", NULL), "art/a.x", (xm_save_options){.format = XM_FORMAT_BZIP});
    assert_true(exists(scene->materials->texture_path));
    const xm_scene *again = saved(scene, "out/a.x", (xm_save_options){0});
    assert_int_equal(again->format, XM_FORMAT_BZIP);
    assert_string_equal(again->materials->texture, "t.png");
    assert_string_equal(texture_in(scene, "out/a.x", XM_TEXTURES_RELATIVE), "../art/t.png");
}

TEST(a_character_set_finds_and_writes_paths)
{
    put_text("art/\xE3\x82\xBD.png", "");
    const xm_scene *scene = textured("\x83\x5C.png", &(xm_load_options){.charset = "Shift-JIS"});
    const xm_scene *again = saved(scene, "out/a.x", (xm_save_options){.charset = "Shift-JIS"});
    assert_string_equal(again->materials->texture, "../art/\x83\x5C.png");
    assert_true(exists(again->materials->texture_path));
    assert_int_equal(test_report()->warnings, 0);

    again = saved(scene, "out/a.x", (xm_save_options){.charset = "ISO-8859-1"});
    assert_string_equal(again->materials->texture, "\x83\x5C.png");
    assert_contains(test_messages(), "warning: ISO-8859-1 cannot hold the path of '");
    assert_null(
        xm_load(scratch("art/a.obj"), &(xm_load_options){.charset = "runic"}, test_report()));
    assert_contains(test_messages(), "error: unknown character set 'runic'");
}

TEST(the_content_decides_what_a_file_is)
{
    assert_int_equal(load_file(put_text("a.x", TRIANGLE))->format, XM_FORMAT_OBJ);
    assert_int_equal(load_file(put_text("a.obj", as_x_text(load_text(TRIANGLE))))->format,
                     XM_FORMAT_TEXT);
}

TEST(a_refused_save_leaves_neither_obj_nor_mtl)
{
    const xm_scene *scene = textured("missing.png", NULL);
    assert_false(
        xm_save(scene, scratch("out/a.obj"), &(xm_save_options){.strict = true}, test_report()));
    assert_contains(test_messages(), "a.obj: error: not written");
    assert_int_equal(test_report()->errors, 1);
    file_names names;
    assert_true(file_list(scratch("out"), &names));
    assert_int_equal(names.count, 1);
    file_names_free(&names);
    assert_false(
        xm_save(scene, scratch("out/a.mtl"), &(xm_save_options){.format = XM_FORMAT_OBJ}, NULL));
}

TEST(a_cache_answers_from_the_listing_that_it_has)
{
    xm_folder_cache *cache = xm_folder_cache_new();
    put_text("art/First.png", "");
    assert_non_null(
        textured("FIRST.png", &(xm_load_options){.folder_cache = cache})->materials->texture_path);
    put_text("art/later.png", "");
    assert_non_null(
        textured("later.png", &(xm_load_options){.folder_cache = cache})->materials->texture_path);
    xm_folder_cache_free(cache);
}

typedef struct destination {
    const xm_scene *scene;
    const char *path;
} destination;

static bool save_there(void *context, xm_report *report)
{
    const destination *to = context;
    file_remove(to->path);
    const bool ok = xm_save(to->scene, to->path, &(xm_save_options){.charset = "CP1252"}, report);
    /* On Windows asking allocates too, and only one allocation fails. */
    const bool there = exists(to->path), there_again = exists(to->path);
    assert_int_equal(there || there_again, ok);
    return ok;
}

TEST(survives_every_failed_allocation)
{
    put_text("art/t.png", "");
    const xm_scene *scene = textured("t.png", NULL);
    fail_each_allocation(save_there, &(destination){scene, scratch("out/a.x")});
    fail_each_allocation(save_there, &(destination){scene, scratch("out/a.obj")});
}

RUN_CASES(CASE(a_found_texture_is_spelled_as_the_disk_has_it_from_the_output),
          CASE(a_missing_texture_keeps_what_can_still_work),
          CASE(a_save_or_load_that_cannot_start_says_why),
          CASE(a_bare_name_is_not_cut_inside_a_character),
          CASE(x_to_x_keeps_the_encoding_and_the_paths),
          CASE(a_character_set_finds_and_writes_paths), CASE(the_content_decides_what_a_file_is),
          CASE(a_refused_save_leaves_neither_obj_nor_mtl),
          CASE(a_cache_answers_from_the_listing_that_it_has),
          CASE(survives_every_failed_allocation))
