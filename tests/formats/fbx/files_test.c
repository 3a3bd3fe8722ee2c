/* Whole files from testdata/fbx. crane.fbx is ASCII, and has a little of everything. Blender 3.4
 * exported the other two with its usual units and axes: post.fbx is a skinned post of 0.2 x 0.2 x 2
 * metres, and bow.fbx is its rig alone, whose upper half bows by a right angle in one second. */
#include "formats/fbx/documents.h"

static xm_measures pose_of(const xm_scene *scene, const xm_animation *animation, double seconds)
{
    xm_measures measures;
    assert_true(xm_measure_pose(scene, animation, seconds, &measures, test_report()));
    return measures;
}

static xm_scene *load(const char *path)
{
    return owned_scene(xm_load(path, NULL, test_report()));
}

TEST(the_crane_swings)
{
    const xm_scene *scene = load("testdata/fbx/crane.fbx");
    assert_int_equal(test_report()->warnings, 0);
    assert_string_equal(scene->images->name, "cloth.png");
    assert_vec3(pose_of(scene, NULL, 0).max, 1, 2.2, 0);
    assert_near(pose_of(scene, NULL, 0).area, 0.56 + 0.03, 1e-5);
    assert_vec3(pose_of(scene, scene->animations, 0.5).max, 0.7071, 2.2, 0.7071);
    assert_vec3(pose_of(scene, scene->animations, 1).max, 0.2, 2.2, 1);
    (void)load_fbx(get_bytes("testdata/fbx/crane.fbx", NULL));
}

TEST(a_blender_export_stands_upright_in_metres)
{
    const xm_scene *scene = load("testdata/fbx/post.fbx");
    const xm_measures post = pose_of(scene, NULL, 0);
    assert_vec3(post.min, -0.1, 0, -0.1);
    assert_vec3(post.max, 0.1, 2, 0.1);
    assert_near(post.signed_volume, 0.08, 1e-5);
    assert_near(post.normals_agree, 1, 0);
    assert_int_equal(scene->meshes->bone_count, 2);
    assert_string_equal(test_messages(), "");
}

TEST(a_clip_without_a_mesh_joins_its_character_in_one_command)
{
    static const char *const files[][2] = {{"testdata/fbx/post.fbx", "hero.fbx"},
                                           {"testdata/fbx/bow.fbx", "clips/bow.fbx"}};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        size_t size;
        const char *bytes = get_bytes(files[i][0], &size);
        put_bytes(files[i][1], bytes, size);
    }
    const run_result run =
        run_xmesh("convert", "hero.fbx", "--animations", "clips/", "--for", "d3dx", "--strict");
    assert_int_equal(run.status, 0);
    const xm_scene *scene = load(scratch("hero.x"));
    assert_int_equal(scene->animation_count, 1);
    assert_string_equal(scene->animations->name, "bow");
    assert_near(xm_animation_seconds(scene->animations), 1, 1e-6);
    assert_vec3(pose_of(scene, scene->animations, 0).max, 0.1, 2, 0.1);
    assert_vec3(pose_of(scene, scene->animations, 1).max, 0.1, 1.1, 0.1);
    assert_vec3(pose_of(scene, scene->animations, 1).min, -0.1, 0, -1);
}

static bool try_loading(void *context, xm_report *report)
{
    const fbx_file *file = context;
    xm_scene *scene =
        xm_load_memory(file->bytes, file->size, "testdata/fbx/crane.fbx", NULL, report);
    if (!scene)
        return false;
    assert_true(xm_validate(scene, NULL));
    assert_int_equal(scene->mesh_count, 2);
    assert_int_equal(scene->meshes[1].bone_count, 2);
    assert_int_equal(scene->image_count, 1);
    assert_non_null(scene->materials->specular_map.texture_path);
    assert_int_equal(scene->animation_count, 1);
    xm_free(scene);
    return true;
}

TEST(ascii_survives_every_failed_allocation)
{
    fbx_file file;
    file.bytes = (char *)get_bytes("testdata/fbx/crane.fbx", &file.size);
    fail_each_allocation(try_loading, &file);
}

TEST(binary_survives_every_failed_allocation)
{
    fbx_file file =
        fbx_binary_of(get_bytes("testdata/fbx/crane.fbx", NULL), (fbx_encoding){7500, true, false});
    fail_each_allocation(try_loading, &file);
}

RUN_CASES(CASE(the_crane_swings), CASE(a_blender_export_stands_upright_in_metres),
          CASE(a_clip_without_a_mesh_joins_its_character_in_one_command),
          CASE(ascii_survives_every_failed_allocation),
          CASE(binary_survives_every_failed_allocation))
