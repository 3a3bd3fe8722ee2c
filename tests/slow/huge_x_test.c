/* .X files of more than 4 GB. It needs about 10 GB of memory and 5 GB of disk. */
#include "base/file.h"
#include "formats/x/write/scenes.h"

/* The meshes share one set of arrays, so that only the file is large. */
static xm_scene *scene_of_copies(size_t count)
{
    xm_scene *scene = scene_of_parts(count);
    const xm_mesh *model = scene_of_noise(1000000)->meshes;
    for (uint32_t i = 0; i < count; i++) {
        scene->meshes[i] = *model;
        scene->meshes[i].frame = i;
    }
    return scene;
}

static void assert_comes_back(const xm_scene *scene, xm_format format)
{
    uint64_t size = 0;
    const xm_save_options options = {.format = format, .bytes_written = &size};
    assert_true(xm_save(scene, scratch("huge.x"), &options, test_report()));
    assert_true(size > UINT32_MAX && file_stat(scratch("huge.x")).size == size);

    const xm_scene *back = owned_scene(xm_load(scratch("huge.x"), NULL, test_report()));
    assert_int_equal(back->mesh_count, scene->mesh_count);
    const xm_mesh *a = scene->meshes, *b = &back->meshes[back->mesh_count - 1];
    assert_true(a->vertex_count == b->vertex_count && a->triangle_count == b->triangle_count);
    assert_memory_equal(a->positions, b->positions, a->vertex_count * sizeof *a->positions);
    assert_memory_equal(a->indices, b->indices, 3 * a->triangle_count * sizeof *a->indices);
}

TEST(binary_goes_past_4_gb)
{
    assert_comes_back(scene_of_copies(42), XM_FORMAT_BINARY);
}

TEST(text_goes_past_4_gb)
{
    assert_comes_back(scene_of_copies(23), XM_FORMAT_TEXT);
}

TEST(mszip_cannot_and_says_so)
{
    const xm_save_options options = {.format = XM_FORMAT_BZIP};
    assert_false(xm_save(scene_of_copies(42), scratch("huge.x"), &options, test_report()));
    assert_contains(test_messages(), "error: a compressed .X file holds at most 4 GB");
    assert_false(exists(scratch("huge.x")));
}

RUN_CASES(CASE(binary_goes_past_4_gb), CASE(text_goes_past_4_gb), CASE(mszip_cannot_and_says_so))
