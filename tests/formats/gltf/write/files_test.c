/* The files that the writer makes, through the library and the command. */
#include "cli/user.h"
#include "formats/gltf/models.h"

#include "base/endian.h"
#include "base/file.h"

#include <jansson.h>
#include <string.h>

static void copy_in(const char *from, const char *name)
{
    size_t size = 0;
    const char *bytes = get_bytes(from, &size);
    put_bytes(name, bytes, size);
}

TEST(a_glb_is_aligned_and_the_same_every_time)
{
    copy_in(ROBOT, "robot.gltf");
    expect(0, "convert robot.gltf -o a.glb -j 1", "");
    expect(0, "convert robot.gltf -o b.glb -j 4", "");
    assert_same_file("a.glb", "b.glb");
    assert_string_equal(files_in(""), "a.glb b.glb robot.gltf");
    size_t size = 0;
    const char *glb = get_bytes(scratch("a.glb"), &size);
    assert_int_equal(load_u32(glb + 8), size);
    assert_int_equal(size % 4, 0);
    assert_int_equal(load_u32(glb + 12) % 4, 0);
}

TEST(an_empty_scene_has_no_empty_arrays)
{
    const xm_scene empty = {0};
    assert_string_equal(json_at(as_gltf(&empty), ""),
                        "{'asset':{'generator':'xmesh " XM_VERSION
                        "','version':'2.0'},'scene':0,'scenes':[{}]}");
    assert_true(xm_save(&empty, scratch("a.glb"), NULL, test_report()));
    assert_int_equal(load_file(scratch("a.glb"))->frame_count, 0);
}

TEST(a_gltf_has_its_buffer_and_pictures_beside_it)
{
    copy_in(ROBOT, "in/robot.gltf");
    expect(0, "convert in/robot.gltf -o 'my #1.gltf'", "");
    assert_string_equal(files_in(""), ".xmesh in/robot.gltf my #1.bin my #1.gltf robot_paint.png");
    const char *model = text_of("my #1.gltf");
    assert_string_equal(json_at(model, "buffers/0/uri"), "'my%20%231.bin'");
    assert_string_equal(json_at(model, "images/0/uri"), "'robot_paint.png'");
    assert_non_null(load_file(scratch("my #1.gltf"))->materials->texture_path);

    const run_result piped = expect(0, "convert in/robot.gltf -f gltf -o -", "");
    assert_int_equal(load_model(piped.out)->image_count, 1);
}

TEST(a_gltf_and_its_buffer_appear_together_or_not_at_all)
{
    const xm_scene *scene = load_file(AWKWARD);
    assert_true(file_make_folders(scratch("a.bin/taken")));
    assert_false(xm_save(scene, scratch("a.gltf"), NULL, test_report()));
    assert_false(exists(scratch("a.gltf")));

    test_report()->warnings = 1;
    assert_false(
        xm_save(scene, scratch("b.gltf"), &(xm_save_options){.strict = true}, test_report()));
    assert_false(exists(scratch("b.gltf")) || exists(scratch("b.bin")));
    assert_false(xm_save(scene, scratch("c.bin"), &(xm_save_options){.format = XM_FORMAT_GLTF},
                         test_report()));
    assert_contains(test_messages(), "cannot have the name of its own buffer");
}

TEST(only_files_that_xmesh_wrote_are_replaced_unasked)
{
    put_model("a", NULL);
    expect(0, "convert a.obj -f gltf", "");
    expect(0, "convert a.obj -f gltf", "");
    put_text("a.bin", "the user's own");
    expect(1, "convert a.obj -f gltf", "xmesh did not write this buffer");
    expect(1, "convert a.obj -o a.gltf", "xmesh did not write this buffer");
    assert_string_equal(text_of("a.bin"), "the user's own");
    expect(0, "convert a.obj -f gltf --force", "");

    put_text("a.glb", "from a modeller");
    expect(1, "convert a.obj -f glb", "xmesh did not write this glTF");
    copy_in(ROBOT, "robot.gltf");
    expect(0, "convert robot.gltf -o a.glb", "");
    expect(1, "convert a.obj -f glb", "this file has bones that the output for 'a.obj' lacks");
}

TEST(updates_and_depfiles_know_the_buffer_and_the_pictures)
{
    put_model("a", "skin.dds");
    copy_in("tests/fuzz/seeds/dds/dxt1.dds", "skin.dds");
    expect(0, "convert a.obj -f gltf -d web -u", "->");
    assert_string_equal(files_in("web"), ".xmesh a.bin a.gltf skin.png");
    assert_lacks(expect(0, "convert a.obj -f gltf -d web -u", "").err, "->");
    static const char *const parts[] = {"web/a.bin", "web/skin.png"};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        assert_true(file_remove(scratch(parts[i])));
        expect(0, "convert a.obj -f gltf -d web -u", "->");
        assert_true(exists(scratch(parts[i])));
    }

    expect(0, "convert a.obj -o a.glb -u --depfile glb.d", "->");
    assert_contains(text_of("glb.d"), "skin.dds");
    copy_in("tests/fuzz/seeds/dds/dxt5.dds", "skin.dds");
    expect(0, "convert a.obj -o a.glb -u --depfile glb.d", "->");

    expect(0, "convert web/a.gltf -o back.x --depfile x.d", "");
    assert_contains(text_of("x.d"), "web/a.bin");
}

TEST(terrain_shows_its_layers_through_the_baked_texture)
{
    copy_in("testdata/terrain/island.png", "island.png");
    copy_in("testdata/terrain/grass.png", "grass.png");
    const run_result run =
        expect(0, "terrain island.png --triangles 50 --layer grass.png --bake-size 8 -o land.glb",
               "the glTF leaves out 1 terrain layer (the baked texture shows it)\n");
    assert_lacks(run.err, "stream");
    const xm_scene *scene = load_file(scratch("land.glb"));
    assert_int_equal(scene->image_count, 1);
    assert_contains(scene->materials->texture, "_baked.png");
}

typedef struct saving {
    const xm_scene *scene;
    const char *path; /* NULL for a .gltf in memory */
    const char *wanted;
    size_t wanted_size;
} saving;

/* A save that claims success must have left nothing out. */
static bool save(void *context, xm_report *report)
{
    const saving *work = context;
    uint64_t written = 0;
    xm_save_options options = {.threads = 1, .bytes_written = &written};
    if (work->path) {
        const bool ok = xm_save(work->scene, work->path, &options, report);
        assert_true(!ok || written == work->wanted_size);
        return ok;
    }
    size_t size = 0;
    options.format = XM_FORMAT_GLTF;
    char *bytes = xm_save_memory(work->scene, &size, &options, report);
    const bool ok = bytes != NULL;
    if (ok)
        assert_string_equal(bytes, work->wanted);
    free(bytes);
    return ok;
}

static void fail_each_in_saving(const xm_scene *scene, const char *path)
{
    saving work = {.scene = scene, .path = path};
    if (path) {
        assert_true(xm_save(scene, path, NULL, test_report()));
        get_bytes(path, &work.wanted_size);
    } else {
        work.wanted = as_gltf(scene);
    }
    fail_each_allocation(save, &work);
}

TEST(any_allocation_may_fail)
{
    const xm_scene *awkward = load_file(AWKWARD);
    const xm_scene *everything = load_file(EVERYTHING);
    fail_each_in_saving(awkward, scratch("a.gltf"));
    fail_each_in_saving(everything, scratch("a.glb"));
    /* This `malloc` is the one that can be made to fail. */
    json_set_alloc_funcs(malloc, free);
    fail_each_in_saving(awkward, NULL);
}

RUN_CASES(CASE(a_glb_is_aligned_and_the_same_every_time), CASE(an_empty_scene_has_no_empty_arrays),
          CASE(a_gltf_has_its_buffer_and_pictures_beside_it),
          CASE(a_gltf_and_its_buffer_appear_together_or_not_at_all),
          CASE(only_files_that_xmesh_wrote_are_replaced_unasked),
          CASE(updates_and_depfiles_know_the_buffer_and_the_pictures),
          CASE(terrain_shows_its_layers_through_the_baked_texture), CASE(any_allocation_may_fail))
