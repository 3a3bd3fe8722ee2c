/* Polygons, their layers, smoothing, blend shapes and skins. */
#include "formats/fbx/documents.h"

#include "base/buffer.h"

#include <math.h>

/* Two triangles that share the points 0 and 2, and meet at a right angle. */
#define FOLD                                                                                       \
    ARRAY("Vertices", "0,0,0, 1,0,0, 0,1,0, 0,0,1") ARRAY("PolygonVertexIndex", "0,1,-3, 0,2,-4")
#define UVS(mapping, reference, body) LAYER("UV", mapping, reference, body)

static const xm_mesh *mesh_of(const char *records)
{
    const xm_scene *scene = load_fbx(fbx_mesh_text(records));
    assert_int_equal(scene->mesh_count, 1);
    return scene->meshes;
}

/* The vertex at a corner of the file's triangles, whose order the mesh reverses. */
static uint32_t vertex_at(const xm_mesh *mesh, size_t corner)
{
    return mesh->indices[corner / 3 * 3 + 2 - corner % 3];
}

TEST(a_concave_polygon_is_cut_along_its_outline)
{
    const xm_scene *scene =
        load_fbx(fbx_mesh_text(ARRAY("Vertices", "2,1,0, 1,1,0, 1,2,0, 0,2,0, 0,0,0, 2,0,0, 9,9,9")
                                   ARRAY("PolygonVertexIndex", "0,1,2,3,4,5")));
    xm_measures measures;
    assert_true(xm_measure(scene, &measures, NULL));
    assert_int_equal(measures.triangles, 4);
    assert_int_equal(scene->meshes->vertex_count, 6);
    assert_near(measures.area, 3, 1e-6);
    assert_vec3(scene->meshes->normals[0], 0, 0, -1);
    assert_string_equal(scene->meshes->name, "thing");
}

TEST(every_mapping_gives_each_corner_its_value)
{
    static const struct {
        const char *layer;
        float u[6];
        size_t vertices;
    } cases[] = {
        {UVS("ByPolygonVertex", "Direct", ARRAY("UV", "1,0, 2,0, 3,0, 1,-0.0, 5,0, 6,0")),
         {1, 2, 3, 1, 5, 6},
         5},
        {UVS("ByPolygonVertex", "IndexToDirect",
             ARRAY("UV", "1,0, 2,0") ARRAY("UVIndex", "1,0,0,1,0,-1")),
         {2, 1, 1, 2, 1, 0},
         4},
        {UVS("ByVertice", "Direct", ARRAY("UV", "1,0, 2,0, 3,0, 4,0")), {1, 2, 3, 1, 3, 4}, 4},
        {UVS("ByVertex", "Index", ARRAY("UV", "1,0, 2,0") ARRAY("UVIndex", "1,1,0,0")),
         {2, 2, 1, 2, 1, 1},
         4},
        {UVS("ByPolygon", "Direct", ARRAY("UV", "1,0, 2,0")), {1, 1, 1, 2, 2, 2}, 6},
        {UVS("ByPolygon", "IndexToDirect", ARRAY("UV", "1,0, 2,0") ARRAY("UVIndex", "0,1,0,0,0,1")),
         {1, 2, 1, 1, 1, 2},
         4},
        {UVS("AllSame", "Direct", ARRAY("UV", "7,0")), {7, 7, 7, 7, 7, 7}, 4},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const xm_mesh *mesh = mesh_of(owned(
            text_format(FOLD LAYER("Normal", "AllSame", "Direct", ARRAY("Normals", "0,0,2")) "%s",
                        cases[i].layer)));
        assert_int_equal(mesh->vertex_count, cases[i].vertices);
        for (size_t corner = 0; corner < 6; corner++) {
            assert_near(mesh->uvs[vertex_at(mesh, corner)].u, cases[i].u[corner], 0);
            assert_near(mesh->uvs[vertex_at(mesh, corner)].v, 1, 0);
        }
        assert_vec3(mesh->normals[0], 0, 0, -1);
        assert_string_equal(test_messages(), "");
    }
}

TEST(further_uv_sets_become_streams_and_other_layers_are_named)
{
#define COLORS(values) LAYER("Color", "AllSame", "Direct", ARRAY("Colors", values))
    const xm_mesh *mesh = mesh_of(TRIANGLE UVS("ByEdge", "Direct", ARRAY("UV", "9,9"))
                                      UVS("AllSame", "Direct", ARRAY("UV", "1,0"))
                                          UVS("AllSame", "Direct", ARRAY("UV", "2,0.25"))
                                              COLORS("1,0.5,0,0.25") COLORS("0,0,0,1"));
    assert_near(mesh->uvs->u, 1, 0);
    assert_int_equal(mesh->stream_count, 1);
    assert_int_equal(mesh->streams->usage_index, 1);
    assert_memory_equal(mesh->streams->words, (&(xm_vec2){2, 0.75F}), sizeof(xm_vec2));
    assert_memory_equal(mesh->colors, (&(xm_color){1, 0.5F, 0, 0.25F}), sizeof(xm_color));
    assert_contains(test_messages(), "left out 2 layers of vertex data");

    assert_null(mesh_of(TRIANGLE COLORS("1,1,1,1"))->colors);
}

TEST(smoothing_decides_the_normals_of_a_mesh_that_has_none)
{
#define GROUPS(values) LAYER("Smoothing", "ByPolygon", "Direct", ARRAY("Smoothing", values))
#define EDGES(values)                                                                              \
    ARRAY("Edges", "0,1,2,4,5,77")                                                                 \
    LAYER("Smoothing", "ByEdge", "Direct", ARRAY("Smoothing", values))
    static const struct {
        const char *records;
        bool smooth;
    } cases[] = {{FOLD, false},
                 {FOLD GROUPS("3,6"), true},
                 {FOLD GROUPS("1,2"), false},
                 {FOLD GROUPS("1"), false},
                 {FOLD LAYER("Smoothing", "AllSame", "Direct", ARRAY("Smoothing", "1")), true},
                 {FOLD EDGES("0,0,1,0,0"), true},
                 {FOLD EDGES("1,1,0,1,1"), false}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const xm_mesh *mesh = mesh_of(cases[i].records);
        const double lean = cases[i].smooth ? sqrt(0.5) : 0;
        assert_int_equal(mesh->vertex_count, cases[i].smooth ? 4 : 6);
        assert_vec3(mesh->normals[vertex_at(mesh, 0)], lean, 0, -sqrt(1 - lean * lean));
    }
}

TEST(normals_that_differ_only_by_rounding_share_a_vertex)
{
#define NORMALS(values) FOLD LAYER("Normal", "ByPolygon", "Direct", ARRAY("Normals", values))
    assert_int_equal(mesh_of(NORMALS("0,0,1, 0.0002,0,0.9999"))->vertex_count, 4);
    assert_int_equal(mesh_of(NORMALS("0,0,1, 0.002,0,1"))->vertex_count, 6);
    assert_int_equal(mesh_of(NORMALS("0,0,1e-5, 1e-5,0,0"))->vertex_count, 6);
}

TEST(a_point_may_have_very_many_vertices)
{
    enum { KINDS = 40 };
    buffer corners = {0}, uvs = {0};
    for (int i = 0; i < 2 * KINDS; i++) {
        buffer_format(&corners, "%s0,1,-3", i ? "," : "");
        buffer_format(&uvs, "%s%d,0", i ? "," : "", i % KINDS);
    }
    const xm_mesh *mesh = mesh_of(
        owned(text_format(ARRAY("Vertices", "0,0,0, 1,0,0, 0,1,0") ARRAY("PolygonVertexIndex", "%s")
                              UVS("ByPolygon", "Direct", ARRAY("UV", "%s")),
                          (char *)owned(buffer_take(&corners)), (char *)owned(buffer_take(&uvs)))));
    assert_int_equal(mesh->vertex_count, 3 * KINDS);
    for (size_t i = 0; i < 6 * KINDS; i++)
        assert_int_equal((size_t)mesh->uvs[mesh->indices[i]].u, i / 3 % KINDS);
}

TEST(faulty_polygons_and_layers_are_reported)
{
    const xm_mesh *mesh =
        mesh_of(ARRAY("Vertices", "0,0,0, 1,0,0, 0,1,0, nan,0,0")
                    ARRAY("PolygonVertexIndex", "-1, 0,-2, 0,1,-4, 0,1,-3")
                        LAYER("Normal", "ByVertice", "Direct", ARRAY("Normals", "1,0,0, inf,0,0"))
                            UVS("ByPolygonVertex", "IndexToDirect",
                                ARRAY("UV", "1,1") ARRAY("UVIndex", "0,0,0,0,0,0,0,5")));
    assert_int_equal(mesh->triangle_count, 1);
    assert_vec3(mesh->normals[vertex_at(mesh, 0)], 1, 0, 0);
    assert_vec3(mesh->normals[vertex_at(mesh, 1)], 0, 0, -1);
    assert_contains(test_messages(), "skipped 2 faces of fewer than 3 corners");
    assert_contains(test_messages(), "dropped 1 face with a position that is nan");
    assert_contains(test_messages(), "ignored 3 references");
    assert_contains(test_messages(), "used 0 for 1 number that");

    assert_int_equal(load_fbx(fbx_mesh_text(ARRAY("Vertices", "")))->mesh_count, 0);
    assert_fbx_text_refused(
        fbx_mesh_text(ARRAY("Vertices", "0,0,0, 1,0,0") ARRAY("PolygonVertexIndex", "0,1,-3")),
        ":11:1: error: a polygon uses a vertex beyond the 2");
}

/* ---- Blend shapes --------------------------------------------------------------------------- */

#define SHAPE(id, lift)                                                                            \
    OBJECT("Geometry", id, "", "Shape", ARRAY("Indexes", "2") ARRAY("Vertices", "0," lift ",0"))

/* How far the third point rises under a channel with a target of 1 at 50% and one of 5 at 100%. */
static double lift_at(int percent)
{
    const xm_scene *scene = load_fbx(
        FBX(owned(text_format(MODEL(1, "a", "") GEOMETRY(2, TRIANGLE)
                                  OBJECT("Deformer", 3, "", "BlendShape", "")
                                      OBJECT("Deformer", 4, "", "BlendShapeChannel",
                                             "DeformPercent: %d\n" ARRAY("FullWeights", "50,100"))
                                          SHAPE(5, "1") SHAPE(6, "5"),
                              percent)),
            LINK(2, 1) LINK(3, 2) LINK(4, 3) LINK(5, 4) LINK(6, 4)));
    assert_contains(test_messages(), "baked 1 blend shape at the default weight");
    return scene->meshes->positions[vertex_at(scene->meshes, 2)].y - 1;
}

TEST(a_blend_shape_is_baked_through_its_in_betweens)
{
    static const double cases[][2] = {{0, 0},   {25, 0.5}, {50, 1},    {75, 3},
                                      {100, 5}, {150, 9},  {-25, -0.5}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_near(lift_at((int)cases[i][0]), cases[i][1], 1e-6);
}

TEST(blender_weighs_each_point_of_a_blend_shape)
{
    const xm_mesh *mesh =
        load_fbx(FBX(MODEL(1, "a", "") GEOMETRY(2, TRIANGLE)
                         OBJECT("Deformer", 3, "", "BlendShape", "")
                             OBJECT("Deformer", 4, "", "BlendShapeChannel",
                                    "DeformPercent: 50\n" ARRAY("FullWeights", "100,50"))
                                 OBJECT("Geometry", 5, "", "Shape",
                                        ARRAY("Indexes", "1,2") ARRAY("Vertices", "0,0,4, 0,0,4")),
                     LINK(2, 1) LINK(3, 2) LINK(4, 3) LINK(5, 4)))
            ->meshes;
    assert_vec3(mesh->positions[vertex_at(mesh, 1)], 1, 0, -2);
    assert_vec3(mesh->positions[vertex_at(mesh, 2)], 0, 1, -1);
}

TEST(an_old_geometry_holds_its_own_blend_shapes)
{
    const xm_mesh *mesh = mesh_of(
        PROPERTIES(P("smile", "100"))
            TRIANGLE LAYER("Normal", "AllSame", "Direct",
                           ARRAY("Normals", "0,0,1")) "Shape: \"smile\" {\n" ARRAY("Indexes", "1,8")
                ARRAY("Vertices", "2,0,0, 1,1,1") ARRAY("Normals", "1,0,-1") "}\n");
    assert_vec3(mesh->positions[vertex_at(mesh, 1)], 3, 0, 0);
    assert_vec3(mesh->normals[vertex_at(mesh, 1)], 1, 0, 0);
    assert_contains(test_messages(), "ignored 1 reference");
}

/* ---- Skins ---------------------------------------------------------------------------------- */

#define CLUSTER(id, points, weights, more)                                                         \
    OBJECT("Deformer", id, "", "Cluster",                                                          \
           ARRAY("Indexes", points) ARRAY("Weights", weights) "" more)
#define SKIN(id, body) OBJECT("Deformer", id, "", "Skin", body)
#define BOUND_AT_Z(minus_z) ARRAY("Transform", "1,0,0,0, 0,1,0,0, 0,0,1,0, 0,0," minus_z ",1")

static xm_vec3 skinned_corner(const xm_scene *scene, size_t corner)
{
    xm_matrix *world = owned(array_new(scene->frame_count, sizeof *world));
    xm_vec3 *positions = owned(array_new(scene->meshes->vertex_count, sizeof *positions));
    xm_pose(scene, NULL, 0, world);
    assert_true(xm_pose_mesh(scene->meshes, world, positions, NULL, test_report()));
    return positions[vertex_at(scene->meshes, corner)];
}

TEST(a_skin_rests_where_its_bones_are_and_not_where_they_were_bound)
{
    const xm_scene *scene = load_fbx(FBX(
        MODEL(1, "body", P("Lcl Translation", "10,0,0")) GEOMETRY(2, TRIANGLE) SKIN(3, "") MODEL(
            4, "near", P("Lcl Translation", "0,0,2")) CLUSTER(5, "0,1,2", "1,1,0", BOUND_AT_Z("-2"))
            MODEL(6, "far", P("Lcl Translation", "0,0,11")) CLUSTER(7, "1", "3", BOUND_AT_Z("-3")),
        LINK(2, 1) LINK(3, 2) LINK(5, 3) LINK(7, 3) LINK(4, 5) LINK(6, 7)));
    const xm_bone *bones = scene->meshes->bones;
    assert_int_equal(scene->meshes->bone_count, 3);
    assert_string_equal(bones[1].name, "far");
    assert_near(bones[1].weights[0], 0.75, 0);
    assert_string_equal(bones[2].name, "body");
    assert_vec3(skinned_corner(scene, 0), 0, 0, 0);
    assert_vec3(skinned_corner(scene, 1), 1, 0, -6);
    assert_vec3(skinned_corner(scene, 2), 10, 1, 0);
    assert_string_equal(test_messages(), "");
}

TEST(a_faulty_skin_keeps_what_is_sound)
{
    const xm_scene *scene =
        load_fbx(FBX(MODEL(1, "body", P("Lcl Translation", "10,0,0")) GEOMETRY(2, TRIANGLE)
                         SKIN(3, "SkinningType: \"DualQuaternion\"\n") SKIN(8, "")
                             MODEL(4, "bone", P("Lcl Rotation", "0,90,0"))
                                 CLUSTER(5, "0,1,2,3,0", "1,1,1,1", "") CLUSTER(7, "1", "1", ""),
                     LINK(2, 1) LINK(3, 2) LINK(8, 2) LINK(5, 3) LINK(7, 3) LINK(4, 5)));
    assert_int_equal(scene->meshes->bone_count, 1);
    assert_vec3(skinned_corner(scene, 1), 11, 0, 0);
    assert_contains(test_messages(), "dual-quaternion skinning becomes linear");
    assert_contains(test_messages(), "several skins");
    assert_contains(test_messages(), "ignored 2 references");
    assert_contains(test_messages(), "ignored the weights of 1 bone");
}

RUN_CASES(CASE(a_concave_polygon_is_cut_along_its_outline),
          CASE(every_mapping_gives_each_corner_its_value),
          CASE(further_uv_sets_become_streams_and_other_layers_are_named),
          CASE(smoothing_decides_the_normals_of_a_mesh_that_has_none),
          CASE(normals_that_differ_only_by_rounding_share_a_vertex),
          CASE(a_point_may_have_very_many_vertices), CASE(faulty_polygons_and_layers_are_reported),
          CASE(a_blend_shape_is_baked_through_its_in_betweens),
          CASE(blender_weighs_each_point_of_a_blend_shape),
          CASE(an_old_geometry_holds_its_own_blend_shapes),
          CASE(a_skin_rests_where_its_bones_are_and_not_where_they_were_bound),
          CASE(a_faulty_skin_keeps_what_is_sound))
