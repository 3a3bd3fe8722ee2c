/* An MTL's further maps and odd colours, and MTLs that a batch shares. */
#include "base/buffer.h"
#include "base/folder_cache.h"
#include "formats/obj/reading.h"

#include <stdlib.h>

static xm_scene *load_material(const char *mtl)
{
    forget_messages();
    put_text("a.mtl", mtl);
    return load_file(put_text("a.obj", "mtllib a.mtl\nusemtl m\n" TRIANGLE));
}

TEST(colours_of_0_to_255_are_scaled_with_a_warning)
{
    const xm_material *material =
        load_material("newmtl m\nKd 200 100 20\nKs 1 1 1\nKe 51 0 0")->materials;
    assert_color(material->diffuse, 200 / 255.0, 100 / 255.0, 20 / 255.0, 1);
    assert_color(material->specular, 1, 1, 1, 1);
    assert_color(material->emissive, 0.2, 0, 0, 1);
    assert_contains(test_messages(),
                    "a.mtl:2:1: warning: colours run from 0 to 255 in the material 'm'");

    material = load_material("newmtl m\nKd 1.2 1 1\nKe 17 12 4")->materials;
    assert_color(material->diffuse, 1.2, 1, 1, 1);
    assert_color(material->emissive, 17, 12, 4, 1);
    assert_string_equal(test_messages(), "");
}

TEST(maps_are_found_and_written_back_and_a_missing_one_is_no_warning)
{
    put_text("maps/Normal map.png", "");
    const xm_scene *scene =
        load_material("newmtl m\nmap_Bump maps\\normal map.png\nmap_Ks s.png\nmap_Ke e.png\n");
    assert_string_equal(test_messages(), "");
    assert_true(
        text_ends_with_nocase(scene->materials->normal_map.texture_path, "maps/Normal map.png"));
    assert_string_equal(scene->materials->specular_map.texture, "s.png");
    assert_null(scene->materials->specular_map.texture_path);
    assert_true(xm_save(scene, scratch("maps/b.obj"), NULL, test_report()));
    assert_contains(get_bytes(scratch("maps/b.mtl"), NULL),
                    "map_Bump Normal map.png\nmap_Ks s.png\nmap_Ke e.png\n");
}

TEST(norm_wins_over_bump_and_what_a_map_cannot_keep_is_said)
{
    const xm_scene *scene = load_material("newmtl m\nnorm -s 2 2 n.png\nbump b.png -bm 2\n");
    assert_string_equal(scene->materials->normal_map.texture, "n.png");
    assert_contains(test_messages(), "skipped the bump map beside 'norm'");
    assert_contains(test_messages(), "a map has another -s or -o");
    assert_contains(test_messages(), "no place for -bm");
    load_material("newmtl m\nmap_bump b.png\nbump b.png\n");
    assert_string_equal(test_messages(), "");
}

static const xm_dependency *find_searched(const xm_scene *scene, const char *ending)
{
    for (size_t i = 0; i < scene->searched_count; i++)
        if (text_ends_with(scene->searched[i].path, ending))
            return &scene->searched[i];
    fail_msg("%s was not tried", ending);
    return scene->searched;
}

TEST(every_path_that_was_tried_is_listed)
{
    put_text("t.png", "12345");
    put_text("a.mtl", "newmtl m\nmap_Kd art/t.png\n");
    const xm_scene *scene = load_file(put_text("b.obj", "mtllib lib/a.mtl\nusemtl m\n" TRIANGLE));
    assert_int_equal(scene->searched_count, 4);
    assert_false(find_searched(scene, "lib/a.mtl")->found);
    assert_false(find_searched(scene, "art/t.png")->found);
    assert_true(scene->searched[1].found);
    assert_int_equal(scene->searched[3].size, 5);
}

static void put_shared(const char *color)
{
    buffer text = {0};
    for (int i = 0; i < 100; i++)
        buffer_format(&text, "newmtl m%d\nKd %s\nKa 1 1 1\nmap_Kd t%d.png\n", i, color, i);
    put_text("shared.mtl", owned(buffer_take(&text)));
}

static xm_scene *load_sharing(xm_folder_cache *cache, int number)
{
    const char *text = owned(text_format("mtllib ../shared.mtl\nusemtl m%d\n" TRIANGLE, number));
    const char *path = put_text(owned(text_format("d%d/a.obj", number)), text);
    forget_messages();
    return xm_load(path, &(xm_load_options){.folder_cache = cache}, test_report());
}

TEST(a_shared_mtl_gives_each_model_what_it_would_get_alone_until_it_changes)
{
    xm_folder_cache *cache = xm_folder_cache_new();
    put_shared("1 0 0");
    for (int i = 0; i < 8; i++) {
        if (i == 4)
            put_shared("0.5 0 0");
        const char *alone = as_x_text(owned_scene(load_sharing(NULL, i)));
        const char *messages = owned(text_copy(test_messages()));
        xm_scene *scene = load_sharing(cache, i);
        assert_non_null(scene);
        assert_string_equal(test_messages(), messages);
        assert_string_equal(as_x_text(scene), alone);
        assert_near(scene->materials->diffuse.r, i < 4 ? 1 : 0.5, 0);
        xm_free(scene);
    }
    xm_folder_cache_free(cache);
}

TEST(the_cache_keeps_only_what_is_offered_twice)
{
    xm_folder_cache *cache = xm_folder_cache_new();
    char *item = text_copy("item");
    assert_false(folder_cache_offer(cache, "key", item, free));
    assert_null(folder_cache_get(cache, "key"));
    assert_true(folder_cache_offer(cache, "key", item, free));
    assert_ptr_equal(folder_cache_get(cache, "key"), item);
    assert_false(folder_cache_offer(cache, "key", NULL, free));
    xm_folder_cache_free(cache);
}

TEST(the_first_definition_wins_among_any_number_of_mtls)
{
    buffer text = {0};
    for (int i = 0; i < 12; i++) {
        put_text(owned(text_format("l%d.mtl", i)),
                 owned(text_format("newmtl m%d\nNs %d\nnewmtl m%d\nNs %d\n", i, i, i + 1, i)));
        buffer_format(&text, "mtllib l%d.mtl\nusemtl m%d\n" TRIANGLE, i, i + 1);
    }
    const xm_scene *scene = load_file(put_text("a.obj", owned(buffer_take(&text))));
    for (size_t i = 0; i < 12; i++)
        assert_near(scene->materials[i].power, (double)i, 0);
}

static bool load_thrice(void *path, xm_report *report)
{
    const xm_load_options options = {.folder_cache = xm_folder_cache_new()};
    bool ok = true;
    for (int i = 0; ok && i < 3; i++) {
        xm_scene *scene = xm_load(path, &options, report);
        ok = scene != NULL;
        xm_free(scene);
    }
    xm_folder_cache_free(options.folder_cache);
    return ok;
}

TEST(sharing_survives_any_failed_allocation)
{
    put_text("a.mtl", owned(text_format("newmtl m\n%4000s\n", "Kd 1 0 0")));
    const char *path = put_text("a.obj", "mtllib a.mtl\nusemtl m\n" TRIANGLE);
    fail_each_allocation(load_thrice, owned(text_copy(path)));
}

RUN_CASES(CASE(colours_of_0_to_255_are_scaled_with_a_warning),
          CASE(maps_are_found_and_written_back_and_a_missing_one_is_no_warning),
          CASE(norm_wins_over_bump_and_what_a_map_cannot_keep_is_said),
          CASE(every_path_that_was_tried_is_listed),
          CASE(a_shared_mtl_gives_each_model_what_it_would_get_alone_until_it_changes),
          CASE(the_cache_keeps_only_what_is_offered_twice),
          CASE(the_first_definition_wins_among_any_number_of_mtls),
          CASE(sharing_survives_any_failed_allocation))
