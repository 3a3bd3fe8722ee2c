/* The containers, damaged files, the limits, and running out of memory. */
#include "formats/gltf/models.h"

#include "base/endian.h"
#include "formats/gltf/read/read.h"

#include <jansson.h>
#include <string.h>

static char *robot_as_glb(size_t *size)
{
    return owned(xm_save_memory(load_file(ROBOT), size, &(xm_save_options){.format = XM_FORMAT_GLB},
                                test_report()));
}

static const char *errors_of(const void *bytes, size_t size, const char *name)
{
    forget_messages();
    assert_null(xm_load_memory(bytes, size, name, NULL, test_report()));
    return test_messages();
}

TEST(an_error_gives_the_json_path)
{
    static const char *const faults[][3] = {
        {"asset", NULL, "this is JSON, but not glTF"},
        {"asset/version", "'1.0'", "this is glTF 1.0, and xmesh reads glTF 2"},
        {"asset/version", "1", "this is glTF 1, and"},
        {"asset/minVersion", "'2.1'", "asset: the file needs glTF 2.1"},
        {"scene", "1", "scene: there is no scenes[1]; the file has 1"},
        {"nodes", "{}", "nodes: expected an array"},
        {"nodes/0", "7", "nodes[0]: expected an object"},
        {"nodes/0/name", "7", "nodes[0].name: expected a string"},
        {"nodes/0/mesh", "-1", "nodes[0].mesh: expected a whole number"},
        {"nodes/0/mesh", "0.5", "nodes[0].mesh: expected a whole number"},
        {"nodes/0/scale", "[1,2]", "nodes[0].scale: expected an array of 3 numbers"},
        {"nodes/0/scale", "[1,'2',3]", "nodes[0].scale[1]: expected a number"},
        {"nodes/0/scale", "[1,1,1e39]", "nodes[0].scale[2]: 1e+39 is too large"},
        {"nodes/0/children", "[0]", "nodes[0]: its parents lead round in a circle"},
        {"nodes", "[{'children':[2]},{'children':[2]},{}]",
         "nodes[1].children[0]: nodes[2] is already a child of nodes[0]"},
        {PRIMITIVE "mode", "7", "meshes[0].primitives[0]: there is no mode 7"},
        {PRIMITIVE "material", "0", "primitives[0].material: there is no materials[0]"},
        {ATTRIBUTE "TEXCOORD_0", "0", "TEXCOORD_0: expected an accessor of type VEC2"},
        {"accessors/0/count", NULL, "accessors[0]: 'count' is missing"},
        {"accessors/0/count", "4", "accessors[0]: it ends at byte 48, and bufferViews[0] has 36"},
        {"accessors/0/componentType", "5124", "accessors[0]: there is no componentType 5124"},
        {"accessors/0/normalized", "1", "accessors[0].normalized: expected true or false"},
        {"bufferViews/0/byteStride", "8", "its elements have 12 bytes, but are 8 apart"},
        {"bufferViews/0/byteOffset", "4", "bufferViews[0]: it ends at byte 40, and buffers[0] has"},
        {"buffers/0/byteLength", "40", "buffers[0]: its data is cut short"},
        {"buffers/0/uri", NULL, "buffers[0]: 'uri' is missing"},
        {"buffers/0/uri", "'data:abc'", "buffers[0].uri: the data URI has no comma"},
        {"buffers/0/uri", "'data:;base64,!'", "buffers[0].uri: the data URI is not valid base64"},
        {"buffers/0/uri", "'gone.bin'", "'gone.bin'"},
        {"buffers/0/uri", "'https://example.invalid/a.bin'", "xmesh reads only local files"},
        {"extensionsRequired", "[1]", "extensionsRequired[0]: expected a string"},
        {"extensionsRequired", "['EXT_new']", "needs EXT_new, which xmesh does not read; export"},
        {"extensionsRequired", "['KHR_meshopt_compression']", "as 'gltfpack -c' does"},
        {"extensionsRequired", "['KHR_materials_unlit','KHR_draco_mesh_compression']",
         "extensionsRequired[1]: the file needs KHR_draco_mesh_compression, which xmesh does not "
         "read; export the model again without Draco compression"},
    };
    for (size_t i = 0; i < COUNT_OF(faults); i++)
        assert_contains(load_errors(with(triangle_model(), faults[i][0], faults[i][1])),
                        faults[i][2]);

    assert_contains(
        load_errors(with_accessor(triangle_model(), PRIMITIVE "indices", 1, BYTES(0, 1, 3))),
        "accessors[1]: it holds the index 3, and its primitive has 3 vertices");
    assert_contains(
        load_errors(with_accessor(triangle_model(), ATTRIBUTE "NORMAL", 3, FLOATS(0, 0, 1))),
        "NORMAL: accessors[1] has 1 elements, for 3 vertices");
    const char *draco =
        with(triangle_model(), PRIMITIVE "extensions/KHR_draco_mesh_compression", "{}");
    assert_int_equal(load_model(draco)->mesh_count, 1);
    assert_contains(load_errors(with(draco, "accessors/0/bufferView", NULL)), "without Draco");
}

TEST(what_is_not_gltf_is_told_apart)
{
    static const char *const files[][2] = {
        {"", "the file is empty"},
        {"version https://git-lfs.github.com/spec/v1\n", "Git LFS pointer; run 'git lfs pull'"},
        {"<!DOCTYPE html>", "this is not glTF"},
        {"{\n\"asset\": {,", "a.gltf:2:11: error: this is not valid JSON"},
        {"{\n<<<<<<< HEAD\n\"a\": 1\n=======\n", "a.gltf:2:1: error: this is one of Git's"},
        {"{\"asset\": {", "the JSON is cut short"}};
    for (size_t i = 0; i < COUNT_OF(files); i++)
        assert_contains(errors_of(files[i][0], strlen(files[i][0]), "a.gltf"), files[i][1]);
    assert_contains(errors_of("{\"a\": \0 1}", 10, "a.gltf"), "its text has a NUL byte");
    assert_contains(errors_of("{\"a\0b\": 1}", 10, "a.gltf"), "control character 0x0");
    assert_int_equal(
        load_model(owned(text_format("\xEF\xBB\xBF\r\n%s", triangle_model())))->mesh_count, 1);
}

TEST(a_buffer_beside_the_model_is_one_of_its_libraries)
{
    const char *path = put_text("a.gltf", with(triangle_model(), "buffers/0/uri", "'a%20b.bin'"));
    put_bytes("a b.bin", DATA(float, 0, 0, 0, 4, 0, 0, 0, 1, 0));
    const xm_scene *scene = load_file(path);
    assert_vec3(scene->meshes->positions[1], 4, 0, 0);
    assert_int_equal(scene->library_count, 1);
    assert_contains(scene->libraries->path, "a b.bin");

    put_text("a b.bin", "version https://git-lfs.github.com/spec/v1\n");
    assert_null(xm_load(path, NULL, test_report()));
    assert_contains(test_messages(), "buffers[0]: 'a b.bin' is a Git LFS pointer");
}

TEST(a_glb_is_known_by_its_content_and_checked)
{
    size_t size = 0;
    char *glb = robot_as_glb(&size);
    assert_int_equal(load_file(put_bytes("avatar.vrm", glb, size))->format, XM_FORMAT_GLB);
    assert_int_equal(load_file(put_bytes("misnamed.x", glb, size))->animation_count, 2);
    for (size_t cut = 4; cut < size; cut += cut < 32 ? 1 : 997)
        assert_contains(errors_of(glb, cut, NULL), "the file is cut short");

    const size_t binary_chunk = GLB_HEADER_SIZE + GLB_CHUNK_HEADER_SIZE + load_u32(glb + 12);
    glb[binary_chunk + 4] = 'X';
    assert_contains(errors_of(glb, size, NULL), "the GLB has no binary chunk");
    store_u32(glb + binary_chunk, UINT32_MAX);
    assert_contains(errors_of(glb, size, NULL), "the file is cut short");
    glb[16] = 'X';
    assert_contains(errors_of(glb, size, NULL), "the GLB does not start with a JSON chunk");
    glb[4] = 1;
    assert_contains(errors_of(glb, size, NULL), "this is glTF 1,");
}

static const char *chain_of_nodes(size_t count)
{
    buffer nodes = {0};
    for (size_t i = 1; i < count; i++)
        buffer_format(&nodes, "{'children':[%zu]},", i);
    const char *parents = owned(buffer_take(&nodes));
    return with(triangle_model(), "nodes", owned(text_format("[%s{'mesh':0}]", parents)));
}

TEST(the_deepest_nodes_can_be_read_again_as_x)
{
    const xm_scene *scene = load_model(chain_of_nodes(GLTF_MAX_DEPTH));
    assert_int_equal(load_text(as_x_text(scene))->frame_count, GLTF_MAX_DEPTH);
    assert_contains(load_errors(chain_of_nodes(GLTF_MAX_DEPTH + 1)),
                    "nodes[1000]: nodes are nested more than 1000 deep");
}

TEST(a_few_bytes_cannot_ask_for_gigabytes)
{
    const char *zeros = with(triangle_model(), "accessors/0/bufferView", NULL);
    assert_contains(load_errors(with(zeros, "accessors/0/count", "4000000000")),
                    "the model unpacks to more than 1024 MiB, which is the limit");
    const char *packed = with(
        triangle_model(), "bufferViews/0/extensions/EXT_meshopt_compression",
        "{'buffer':0,'byteLength':36,'mode':'ATTRIBUTES','byteStride':256,'count':4000000000}");
    assert_contains(load_errors(packed), "which is the limit");

    const char *crowd =
        with(zeros, "accessors/1", "{'componentType':5126,'type':'VEC3','count':1e9}");
    crowd = with(crowd, "nodes/0/extensions/EXT_mesh_gpu_instancing/attributes/SCALE", "1");
    source in = source_from_memory(crowd, strlen(crowd), NULL);
    forget_messages();
    assert_null(gltf_read_within(&in, &(xm_load_options){0}, 1 << 20, test_report()));
    source_close(&in);
    assert_contains(test_messages(), "unpacks to more than 1 MiB");
}

TEST(a_survey_counts_skins_and_clips)
{
    size_t size = 0;
    const char *glb = robot_as_glb(&size);
    for (size_t whole = 0; whole < 2; whole++) {
        source in = source_from_memory(glb, whole ? size : 100, NULL);
        format_holdings found = {0};
        assert_true(gltf_survey(&in, 1, &found));
        source_close(&in);
        assert_int_equal(found.has_bones, whole);
        assert_int_equal(found.animation_count, 2 * whole);
    }
}

static void assert_read_or_refused_once(const json_t *root)
{
    char text[8192];
    const size_t size = json_dumpb(root, text, sizeof text, JSON_COMPACT);
    assert_in_range(size, 1, sizeof text);
    xm_report report = {0};
    source in = source_from_memory(text, size, NULL);
    xm_scene *scene = gltf_read_within(&in, &(xm_load_options){.threads = 1}, 1 << 20, &report);
    source_close(&in);
    assert_int_equal(report.errors, scene ? 0 : 1);
    assert_true(!scene || xm_validate(scene, test_report()));
    xm_free(scene);
}

static void spoil_each_member(const json_t *root, json_t *owner)
{
    for (size_t i = 0; i < json_array_size(owner); i++)
        spoil_each_member(root, json_array_get(owner, i));
    for (void *at = json_object_iter(owner); at; at = json_object_iter_next(owner, at)) {
        json_t *kept = json_incref(json_object_iter_value(at));
        spoil_each_member(root, kept);
        json_object_iter_set_new(owner, at, json_null());
        assert_read_or_refused_once(root);
        json_object_iter_set_new(owner, at, json_integer(1));
        assert_read_or_refused_once(root);
        json_object_iter_set_new(owner, at, kept);
    }
}

TEST(any_member_may_be_absent_or_wrong)
{
    json_t *root = json_loads(get_bytes(EVERYTHING, NULL), 0, NULL);
    assert_non_null(root);
    spoil_each_member(root, root);
    json_decref(root);
}

static bool load_path(void *path, xm_report *report)
{
    xm_scene *scene = xm_load(path, &(xm_load_options){.center = true, .threads = 1}, report);
    xm_free(scene);
    return scene != NULL;
}

TEST(any_allocation_may_fail)
{
    static const char *const paths[] = {ROBOT, EVERYTHING, "tests/fuzz/seeds/gltf/packed.glb"};
    for (size_t i = 0; i < COUNT_OF(paths); i++)
        fail_each_allocation(load_path, owned(text_copy(paths[i])));

    put_bytes("a.bin", DATA(float, 0, 0, 0, 4, 0, 0, 0, 1, 0));
    const char *path = put_text("a.gltf", with(triangle_model(), "buffers/0/uri", "'a.bin'"));
    fail_each_allocation(load_path, owned(text_copy(path)));
}

RUN_CASES(CASE(an_error_gives_the_json_path), CASE(what_is_not_gltf_is_told_apart),
          CASE(a_buffer_beside_the_model_is_one_of_its_libraries),
          CASE(a_glb_is_known_by_its_content_and_checked),
          CASE(the_deepest_nodes_can_be_read_again_as_x),
          CASE(a_few_bytes_cannot_ask_for_gigabytes), CASE(a_survey_counts_skins_and_clips),
          CASE(any_member_may_be_absent_or_wrong), CASE(any_allocation_may_fail))
