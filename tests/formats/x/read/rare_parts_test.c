/* Vertex streams, terrain layers and other parts that few files have, whole and faulty. */
#include "base/text.h"
#include "formats/x/read/samples.h"

/* A float's bits. */
#define ONE "1065353216"
#define NOT_A_NUMBER "2143289344"

/* A DeclData's element is its type, method, usage and usage index. */
#define NORMAL_ELEMENT "2;0;3;0;"
#define UV_ELEMENT "1;0;5;0;"
#define COLOR_ELEMENT "4;0;10;0;"
#define MATERIAL(parts) PAINTED("Material {" RED parts "}")

static const xm_scene *load_mesh(const char *parts)
{
    const xm_scene *scene = try_load(text_file(owned(text_format(MESH("%s"), parts))));
    assert_non_null(scene);
    return scene;
}

static const char *mesh_errors(const char *parts)
{
    assert_null(try_load(text_file(owned(text_format(MESH("%s"), parts)))));
    return test_messages();
}

TEST(normals_may_come_from_decl_data_alone)
{
    const xm_mesh *mesh = load_mesh("DeclData {2;17;0;0;0;," NORMAL_ELEMENT ";9;0,0," ONE
                                    ",0,0," ONE "," NOT_A_NUMBER ",0," ONE ";}")
                              ->meshes;
    assert_contains(test_messages(), "not finite numbers; took them as 0");
    assert_int_equal(mesh->stream_count, 0);
    assert_vec3(mesh->normals[2], 0, 0, 1);
}

TEST(a_stream_that_repeats_an_attribute_stays_a_stream)
{
    const xm_mesh *mesh =
        load_mesh(NORMALS "DeclData {1;" NORMAL_ELEMENT ";9;0,0,0,0,0,0,0,0,0;}")->meshes;
    assert_int_equal(mesh->stream_count, 1);
    assert_vec3(mesh->normals[0], 0, 0, -1);
    mesh = load_mesh(UVS "DeclData {1;" UV_ELEMENT ";6;0,0,0,0,0,0;}")->meshes;
    assert_true(mesh->stream_count == 1 && mesh->uvs[1].v == 1);
    mesh =
        load_mesh("DeclData {2;" COLOR_ELEMENT "," COLOR_ELEMENT ";6;255,7,255,7,255,7;}")->meshes;
    assert_true(mesh->stream_count == 1 && mesh->streams->words[0] == 7);
    assert_color(mesh->colors[0], 0, 0, 1, 0);
}

TEST(a_stream_of_another_type_is_not_taken_for_an_attribute)
{
    const xm_mesh *mesh =
        load_mesh("DeclData {3;14;0;3;0;,15;0;5;0;,8;0;10;0;;9;1,2,3,1,2,3,1,2,3;}")->meshes;
    assert_int_equal(mesh->stream_count, 3);
    assert_true(!mesh->uvs && !mesh->colors && mesh->streams[2].words[2] == 3);
}

TEST(a_stream_of_an_unknown_kind_is_left_out)
{
    assert_int_equal(load_mesh("DeclData {1;18;0;5;0;;3;1,2,3;}")->meshes->stream_count, 0);
    assert_contains(test_messages(), "the 3 values of this DeclData do not fit");
    assert_int_equal(load_mesh("DeclData {1;0;0;14;0;;3;1,2,3;}")->meshes->stream_count, 0);
    assert_contains(test_messages(), "the 3 values of this DeclData do not fit");
    assert_null(load_mesh("FVFData {256;3;1,2,3;}")->meshes->uvs);
    assert_contains(test_messages(), "the 3 values of this FVFData do not fit");
}

TEST(a_material_has_one_short_list_of_layers)
{
    const xm_scene *scene = load_mesh(
        MATERIAL("XmeshTerrainLayers {2.0;1;\"a.png\";} XmeshTerrainLayers {3.0;1;\"b.png\";}"));
    assert_contains(test_messages(), "one more than its parent can use");
    assert_string_equal(scene->materials->layers[0].texture, "a.png");
    assert_contains(
        mesh_errors(MATERIAL("XmeshTerrainLayers {2.0;5;\"a\",\"b\",\"c\",\"d\",\"e\";}")),
        "5 terrain layers; the limit is 4");
    assert_contains(mesh_errors(MATERIAL("XmeshLayerRepeats {5;1.0,1.0,1.0,1.0,1.0;}")),
                    "5 layer repeats; the limit is 4");
}

TEST(a_texture_may_have_no_name_or_two_sphere_maps)
{
    assert_null(load_mesh(MATERIAL("TextureFilename {}"))->materials->texture);
    const xm_material *material = load_mesh(TEXTURED("a.sph*b.spa"))->materials;
    assert_string_equal(material->texture, "a.sph");
    assert_string_equal(material->sphere_map.texture, "b.spa");
}

TEST(a_misplaced_part_is_told_where_it_belongs)
{
    load_mesh(MOVE);
    assert_contains(test_messages(),
                    "AnimationKey has no effect, as it is not directly in an Animation;");
    load_mesh("FrameTransformMatrix {" IDENTITY ";}");
    assert_contains(test_messages(), "not directly in a Frame;");
    load_mesh("TextureFilename {\"a.png\";}");
    assert_contains(test_messages(), "not directly in a Material;");
}

TEST(an_instance_has_all_that_its_mesh_holds)
{
    const xm_scene *scene = try_load(
        text_file(MESH(BONE("a", "1;0;1.0;") "EffectInstance {\"a.fx\"; EffectParamDWord "
                                             "{\"n\";7;} {a}}") "Frame a {{m}} Frame b {{m}}"));
    const xm_mesh *copy = &scene->meshes[scene->mesh_count - 1];
    assert_true(copy->instance);
    assert_string_equal(copy->bones->name, "a");
    assert_int_equal(copy->objects.items->children.items->values[1].integer, 7);
}

TEST(a_reference_by_guid_is_named_by_it)
{
    load_mesh(PAINTED("{" GUID "}"));
    assert_contains(test_messages(), "no Material is called '0A1B2C3D-");
}

RUN_CASES(CASE(normals_may_come_from_decl_data_alone),
          CASE(a_stream_that_repeats_an_attribute_stays_a_stream),
          CASE(a_stream_of_another_type_is_not_taken_for_an_attribute),
          CASE(a_stream_of_an_unknown_kind_is_left_out),
          CASE(a_material_has_one_short_list_of_layers),
          CASE(a_texture_may_have_no_name_or_two_sphere_maps),
          CASE(a_misplaced_part_is_told_where_it_belongs),
          CASE(an_instance_has_all_that_its_mesh_holds), CASE(a_reference_by_guid_is_named_by_it))
