/* Accessors in every form, primitives, vertex attributes and nodes. */
#include "formats/gltf/models.h"

#include <meshoptimizer.h>
#include <string.h>

#define SQUARE FLOATS(0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0)
#define FACING_Z FLOATS(0, 0, 1, 0, 0, 1, 0, 0, 1)

static xm_measures measures_of(const xm_scene *scene)
{
    xm_measures measures;
    assert_true(xm_measure(scene, &measures, test_report()));
    return measures;
}

static void assert_indices(const xm_mesh *mesh, const uint32_t *wanted, size_t size)
{
    assert_int_equal(3 * mesh->triangle_count * sizeof *wanted, size);
    assert_memory_equal(mesh->indices, wanted, size);
}

TEST(z_is_mirrored_and_missing_normals_are_flat)
{
    const xm_scene *scene = load_model(triangle_model());
    assert_int_equal(scene->format, XM_FORMAT_GLTF);
    assert_string_equal(scene->frames->name, "a");
    assert_vec3(scene->meshes->positions[1], 1, 0, -1);
    assert_indices(scene->meshes, DATA(uint32_t, 0, 2, 1));
    assert_vec3(scene->meshes->normals[0], 0, 0, -1);
    assert_true(scene->meshes->normal_recipe.generated);
    assert_true(scene->materials->placeholder);
    assert_string_equal(test_messages(), "");
}

TEST(attributes_may_be_interleaved)
{
    const char *model = with_accessor(triangle_model(), ATTRIBUTE "POSITION", 3,
                                      FLOATS(9, 0, 0, 0, 9, 2, 0, 0, 9, 0, 3, 0));
    model = with(with(model, "accessors/1/count", "3"), "accessors/1/byteOffset", "4");
    const xm_mesh *mesh = load_model(with(model, "bufferViews/1/byteStride", "16"))->meshes;
    assert_vec3(mesh->positions[1], 2, 0, 0);
    assert_vec3(mesh->positions[2], 0, 3, 0);
}

static void assert_dequantized(gltf_component component, const void *bytes, size_t size,
                               double plain, double normalized)
{
    const char *model =
        with_accessor(triangle_model(), ATTRIBUTE "TEXCOORD_0", 2, component, bytes, size);
    assert_near(load_model(model)->meshes->uvs[0].u, plain, 0);
    assert_near(load_model(with_normalized(model))->meshes->uvs[0].u, normalized, 1e-7);
}

TEST(every_component_type_is_dequantized)
{
    assert_dequantized(GLTF_BYTE, DATA(int8_t, -128, 0, 0, 0, 0, 0), -128, -1);
    assert_dequantized(GLTF_BYTE, DATA(int8_t, 64, 0, 0, 0, 0, 0), 64, 64 / 127.0);
    assert_dequantized(BYTES(51, 0, 0, 0, 0, 0), 51, 0.2);
    assert_dequantized(GLTF_SHORT, DATA(int16_t, -32768, 0, 0, 0, 0, 0), -32768, -1);
    assert_dequantized(GLTF_SHORT, DATA(int16_t, 32767, 0, 0, 0, 0, 0), 32767, 1);
    assert_dequantized(GLTF_UNSIGNED_SHORT, DATA(uint16_t, 13107, 0, 0, 0, 0, 0), 13107, 0.2);
    assert_dequantized(GLTF_UNSIGNED_INT, DATA(uint32_t, 1U << 31, 0, 0, 0, 0, 0), 1U << 31, 0.5);

    const char *model = with_accessor(triangle_model(), ATTRIBUTE "NORMAL", 3, GLTF_BYTE,
                                      DATA(int8_t, 0, 60, 80, 0, 0, 127, 0, 0, 127));
    assert_vec3(load_model(with_normalized(model))->meshes->normals[0], 0, 0.6, -0.8);
}

TEST(sparse_values_replace_stored_ones_or_zeros)
{
    const char *model = with_view(triangle_model(), DATA(uint16_t, 1, 2));
    model = with_view(model, DATA(float, 5, 0, 0, 0, 6, 0));
    model = with(model, "accessors/0/sparse",
                 "{'count':2,'indices':{'bufferView':1,'componentType':5123},"
                 "'values':{'bufferView':2}}");
    const xm_mesh *mesh = load_model(model)->meshes;
    assert_vec3(mesh->positions[0], 0, 0, -1);
    assert_vec3(mesh->positions[2], 0, 6, 0);
    mesh = load_model(with(model, "accessors/0/bufferView", NULL))->meshes;
    assert_vec3(mesh->positions[0], 0, 0, 0);
    assert_vec3(mesh->positions[1], 5, 0, 0);

    assert_contains(load_errors(with(model, "accessors/0/sparse/indices/componentType", "5126")),
                    "accessors[0].sparse.indices: its componentType must be");
    assert_contains(
        load_errors(with(model, "buffers/1/uri", quoted_data_uri(DATA(uint16_t, 1, 3)))),
        "accessors[0]: its sparse data replaces element 3, and it has 3");
}

/* Replaces the data of a view by its compressed form. */
static const char *with_packed(const char *model, size_t view, const uint8_t *packed, size_t size,
                               const char *settings)
{
    model = with(
        model, owned(text_format("buffers/%zu", view)),
        owned(text_format("{'byteLength':%zu,'uri':%s}", size, quoted_data_uri(packed, size))));
    model = with(model, "extensionsRequired", "['EXT_meshopt_compression']");
    return with(model,
                owned(text_format("bufferViews/%zu/extensions/EXT_meshopt_compression", view)),
                owned(text_format("{'buffer':%zu,'byteLength':%zu,%s}", view, size, settings)));
}

#define PACKING "bufferViews/0/extensions/EXT_meshopt_compression/"

TEST(meshopt_compression_is_unpacked)
{
    uint8_t packed[2048];
    meshopt_encodeVertexVersion(0);
    /* Each has an exponent in its top byte: 3 is 6 x 2^-1. */
    const uint32_t positions[] = {0, 0, 0, 0xFF000006, 0, 0, 0, 0x02000001, 0};
    size_t size = meshopt_encodeVertexBuffer(packed, sizeof packed, positions, 3, 12);
    const char *model =
        with_packed(triangle_model(), 0, packed, size,
                    "'mode':'ATTRIBUTES','filter':'EXPONENTIAL','count':3,'byteStride':12");
    model = with_accessor(model, PRIMITIVE "indices", 1, GLTF_UNSIGNED_SHORT, DATA(uint16_t, 0));
    model = with(model, "accessors/1/count", "3");
    const unsigned corners[] = {0, 1, 2};
    size = meshopt_encodeIndexSequence(packed, sizeof packed, corners, 3);
    const char *listed =
        with_packed(model, 1, packed, size, "'mode':'INDICES','count':3,'byteStride':2");
    assert_near(measures_of(load_model(listed)).area, 6, 1e-6);
    size = meshopt_encodeIndexBuffer(packed, sizeof packed, corners, 3);
    model = with_packed(model, 1, packed, size, "'mode':'TRIANGLES','count':3,'byteStride':2");
    assert_vec3(measures_of(load_model(model)).max, 3, 4, 0);

    assert_contains(
        load_errors(with(model, PACKING "byteLength", "9")),
        "bufferViews[0].extensions.EXT_meshopt_compression: the compressed data is damaged");
    const char *const unfit[][2] = {{"byteStride", "6"},        {"byteStride", "260"},
                                    {"mode", "'TRIANGLES'"},    {"mode", "'INDICES'"},
                                    {"filter", "'OCTAHEDRAL'"}, {"filter", "'QUATERNION'"}};
    for (size_t i = 0; i < COUNT_OF(unfit); i++)
        assert_contains(
            load_errors(with(model, owned(text_format(PACKING "%s", unfit[i][0])), unfit[i][1])),
            "cannot give 3 elements");
}

TEST(long_runs_of_a_glb_are_read_from_where_their_triangles_start)
{
    xm_scene *sphere = owned_scene(
        xm_shape(&(xm_shape_options){.kind = XM_SHAPE_SPHERE, .segments = {300, 230}}, NULL));
    xm_mesh *wanted = sphere->meshes;
    wanted->triangle_count /= 2;
    memmove(wanted->indices, wanted->indices + 3 * wanted->triangle_count,
            3 * wanted->triangle_count * sizeof *wanted->indices);
    assert_true(xm_save(sphere, scratch("a.glb"), NULL, test_report()));
    const xm_mesh *seen = load_file(scratch("a.glb"))->meshes;
    assert_int_equal(seen->triangle_count, wanted->triangle_count);
    assert_true(seen->vertex_count < wanted->vertex_count);
    for (size_t i = 0; i < 3 * seen->triangle_count; i++) {
        const xm_vec3 at = wanted->positions[wanted->indices[i]];
        assert_vec3(seen->positions[seen->indices[i]], at.x, at.y, at.z);
        assert_near(seen->uvs[seen->indices[i]].v, wanted->uvs[wanted->indices[i]].v, 0);
    }
}

TEST(strips_and_fans_become_triangles_and_lines_are_named)
{
    const char *model = with_accessor(triangle_model(), ATTRIBUTE "POSITION", 3, SQUARE);
    assert_indices(load_model(with(model, PRIMITIVE "mode", "5"))->meshes,
                   DATA(uint32_t, 0, 2, 1, 1, 2, 3));
    const char *fan = with_accessor(model, PRIMITIVE "indices", 1, BYTES(0, 1, 3, 2));
    assert_indices(load_model(with(fan, PRIMITIVE "mode", "6"))->meshes,
                   DATA(uint32_t, 0, 3, 1, 0, 2, 3));

    assert_int_equal(load_model(model)->meshes->triangle_count, 1);
    assert_contains(test_messages(), "left out the last corners of 1 primitive,");
    assert_int_equal(load_model(with(model, PRIMITIVE "mode", "1"))->mesh_count, 0);
    assert_contains(test_messages(), "cannot hold: 1 set of points or lines");
    assert_contains(test_messages(), "the default scene has no triangles");
}

TEST(primitives_share_vertices_and_take_only_those_that_they_use)
{
    const char *model = with_accessor(triangle_model(), ATTRIBUTE "POSITION", 3, SQUARE);
    model =
        with_accessor(model, PRIMITIVE "indices", 1, GLTF_UNSIGNED_INT, DATA(uint32_t, 1, 3, 2));
    assert_indices(load_model(model)->meshes, DATA(uint32_t, 0, 1, 2));

    model = with(model, "materials", "[{'name':'second'}]");
    model = with(model, "meshes/0/primitives/1", "{'attributes':{'POSITION':1},'material':0}");
    const xm_scene *scene =
        load_model(with_accessor(model, "meshes/0/primitives/1/indices", 1, BYTES(0, 1, 2)));
    assert_int_equal(scene->meshes->vertex_count, 4);
    assert_int_equal(scene->meshes->subsets[1], 1);
    assert_string_equal(scene->materials[scene->meshes->materials[1]].name, "second");

    model = with(model, "meshes/0/primitives/1/attributes/POSITION", "0");
    assert_int_equal(load_model(model)->meshes->vertex_count, 6);
}

TEST(vertex_colours_take_the_tint_and_the_srgb_curve)
{
    const char *model = with_accessor(triangle_model(), ATTRIBUTE "COLOR_0", 4,
                                      FLOATS(1, 0.5F, 0, 0.5F, 1, 1, 1, 1, 1, 1, 1, 1));
    assert_color(load_model(model)->meshes->colors[0], 1, 0.735357, 0, 1);
    model = with(with(model, PRIMITIVE "material", "0"), "materials/0",
                 "{'alphaMode':'BLEND','pbrMetallicRoughness':{'baseColorFactor':[0.5,1,1,0.5]}}");
    assert_color(load_model(model)->meshes->colors[0], 0.735357, 0.735357, 0, 0.25);
    model = with_accessor(model, ATTRIBUTE "COLOR_0", 3, FLOATS(1, 1, 1, 1, 1, 1, 1, 1, 1));
    assert_null(load_model(model)->meshes->colors);
}

TEST(morph_targets_are_baked_at_their_default_weights)
{
    const char *model = with_accessor(triangle_model(), ATTRIBUTE "NORMAL", 3, FACING_Z);
    model = with_accessor(model, PRIMITIVE "targets/0/POSITION", 3, FACING_Z);
    assert_vec3(load_model(model)->meshes->positions[0], 0, 0, -1);
    assert_contains(test_messages(), "cannot hold: 1 morph target\n");
    model = with(model, "meshes/0/weights", "[0.5]");
    assert_vec3(load_model(model)->meshes->positions[0], 0, 0, -1.5);
    assert_vec3(load_model(with(model, "nodes/0/weights", "[2]"))->meshes->positions[0], 0, 0, -3);
}

TEST(numbers_that_are_not_finite_become_zero_with_a_warning)
{
    const xm_scene *scene = load_model(with_accessor(triangle_model(), ATTRIBUTE "TEXCOORD_0", 2,
                                                     FLOATS(NAN, 1, INFINITY, 0, 0, 0)));
    assert_near(scene->meshes->uvs[0].u, 0, 0);
    assert_contains(test_messages(), "replaced 2 numbers that are nan or infinite with 0");
}

TEST(a_node_has_a_matrix_or_its_parts)
{
    const char *parts = with(triangle_model(), "nodes/0",
                             "{'mesh':0,'translation':[1,2,3],'rotation':[0,0.7071068,0,0.7071068],"
                             "'scale':[2,1,1]}");
    const char *matrix =
        with(triangle_model(), "nodes/0/matrix", "[0,0,-2,0, 0,1,0,0, 1,0,0,0, 1,2,3,1]");
    const char *const models[] = {parts, matrix};
    for (size_t i = 0; i < COUNT_OF(models); i++) {
        const xm_measures measures = measures_of(load_model(models[i]));
        assert_vec3(measures.min, 2, 2, -3);
        assert_vec3(measures.max, 2, 3, -1);
    }
}

TEST(a_mirrored_instance_still_faces_outward)
{
    const char *model = with(triangle_model(), "nodes/1", "{'name':'a','mesh':0,'scale':[-1,1,1]}");
    const xm_scene *scene = load_model(with(model, "scenes/0/nodes", "[0,1]"));
    assert_indices(&scene->meshes[0], DATA(uint32_t, 0, 2, 1));
    assert_indices(&scene->meshes[1], DATA(uint32_t, 0, 1, 2));
    assert_near(measures_of(scene).normals_agree, 1, 0);
    assert_string_equal(scene->frames[1].name, "a_2");
}

TEST(gpu_instancing_gives_a_frame_to_each_copy)
{
    const xm_scene *scene = load_model(with_accessor(
        triangle_model(), "nodes/0/extensions/EXT_mesh_gpu_instancing/attributes/TRANSLATION", 3,
        FLOATS(0, 0, 0, 10, 0, 0)));
    assert_int_equal(scene->mesh_count, 2);
    assert_vec3(measures_of(scene).max, 11, 1, -1);
}

TEST(only_the_default_scene_is_read_and_the_rest_is_named_once)
{
    const char *model = with(triangle_model(), "nodes/1",
                             "{'name':'b','mesh':0,'camera':0,"
                             "'extensions':{'KHR_lights_punctual':{'light':0}}}");
    model = with(with(model, "scenes/1", "{'nodes':[1]}"), "scene", "1");
    model = with(with(model, ATTRIBUTE "_ID", "0"), "extensionsUsed", "['VRM']");
    const xm_scene *scene = load_model(model);
    assert_int_equal(scene->frame_count, 1);
    assert_string_equal(scene->frames->name, "b");
    assert_contains(test_messages(),
                    "note: left out what .X cannot hold: 1 camera, 1 light, 1 further vertex "
                    "attribute, 1 node outside the default scene, the extension 'VRM'\n");

    model = with(model, "scenes", NULL);
    assert_int_equal(load_model(model)->mesh_count, 2);
    assert_int_equal(load_model(with(model, "nodes", NULL))->mesh_count, 1);
}

TEST(a_model_far_from_the_origin_is_centred_or_warned_of)
{
    const char *model = with(triangle_model(), "nodes/0/translation", "[5000000.3,0,7000000.3]");
    model = with(with(model, "nodes/1", "{'children':[0]}"), "scenes/0/nodes", "[1]");
    load_model(model);
    assert_contains(test_messages(), "--center");
    const xm_scene *scene = owned_scene(xm_load_memory(
        model, strlen(model), NULL, &(xm_load_options){.center = true}, test_report()));
    assert_near(scene->origin[0], 5000000.8, 1e-6);
    assert_near(scene->origin[2], -7000001.3, 1e-6);
    assert_vec3(measures_of(scene).min, -0.5, -0.5, 0);
}

RUN_CASES(CASE(z_is_mirrored_and_missing_normals_are_flat), CASE(attributes_may_be_interleaved),
          CASE(every_component_type_is_dequantized),
          CASE(sparse_values_replace_stored_ones_or_zeros), CASE(meshopt_compression_is_unpacked),
          CASE(long_runs_of_a_glb_are_read_from_where_their_triangles_start),
          CASE(strips_and_fans_become_triangles_and_lines_are_named),
          CASE(primitives_share_vertices_and_take_only_those_that_they_use),
          CASE(vertex_colours_take_the_tint_and_the_srgb_curve),
          CASE(morph_targets_are_baked_at_their_default_weights),
          CASE(numbers_that_are_not_finite_become_zero_with_a_warning),
          CASE(a_node_has_a_matrix_or_its_parts), CASE(a_mirrored_instance_still_faces_outward),
          CASE(gpu_instancing_gives_a_frame_to_each_copy),
          CASE(only_the_default_scene_is_read_and_the_rest_is_named_once),
          CASE(a_model_far_from_the_origin_is_centred_or_warned_of))
