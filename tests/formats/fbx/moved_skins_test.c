/* Skinned meshes that are not where they were bound. */
#include "formats/fbx/documents.h"

#define SAVED_BY(program)                                                                          \
    "SceneInfo: \"\", \"\" {\n" PROPERTIES(P("Original|ApplicationName", "\"" program "\"")) "}\n"
#define AT_X(name, x) ARRAY(name, "1,0,0,0, 0,1,0,0, 0,0,1,0, " x ",0,0,1")

/* The mesh was bound at x = 4, and its bone at x = 1. The bone now rests at y = 2, and rises from
 * there to y = 6 in a second. */
#define ALL_POINTS ARRAY("Indexes", "0,1,2") ARRAY("Weights", "1,1,1")
#define BINDING AT_X("Transform", "3") AT_X("TransformLink", "1")
#define SKIN OBJECT("Deformer", 3, "", "Skin", "")
#define CLUSTER OBJECT("Deformer", 5, "", "Cluster", ALL_POINTS BINDING)
#define BONE MODEL(4, "bone", P("Lcl Translation", "1,2,0"))
#define CLIP OBJECT("AnimationStack", 6, "rise", "", "") OBJECT("AnimationLayer", 7, "", "", "")
#define KEYS(values) ARRAY("KeyTime", "0,46186158000") ARRAY("KeyValueFloat", values)
#define CURVE_NODE(id) OBJECT("AnimationCurveNode", id, "", "", "")
#define CURVE(id, values) OBJECT("AnimationCurve", id, "", "", KEYS(values))
#define RIG GEOMETRY(2, TRIANGLE) SKIN BONE CLUSTER CLIP CURVE_NODE(8) CURVE(9, "2,6")
#define RISE_LINKS LINK(7, 6) LINK(8, 7) LINK_TO(8, 4, "Lcl Translation") LINK_TO(9, 8, "d|Y")
#define RIG_LINKS LINK(2, 1) LINK(3, 2) LINK(5, 3) LINK(4, 5) RISE_LINKS
#define UNMOVED MODEL(1, "body", P("Lcl Translation", "4,0,0"))
#define MOVED MODEL(1, "body", P("Lcl Translation", "10,0,0") P("Lcl Rotation", "0,0,90"))

/* Where the corner (0, 0, 0) of a mesh is, that far into the clip. */
static xm_vec3 corner_at(const xm_scene *scene, const xm_mesh *mesh, double seconds)
{
    xm_matrix *world = owned(array_new(scene->frame_count, sizeof *world));
    xm_vec3 *positions = owned(array_new(mesh->vertex_count, sizeof *positions));
    xm_pose(scene, scene->animations, seconds, world);
    assert_true(xm_pose_mesh(mesh, world, positions, NULL, test_report()));
    return positions[0];
}

TEST(a_mesh_moved_in_maya_follows_its_bones_and_then_its_frame)
{
    const xm_scene *scene = load_fbx(FBX(MOVED RIG, RIG_LINKS, .header = SAVED_BY("Maya")));
    assert_vec3(corner_at(scene, scene->meshes, 0), 8, 0, 0);
    assert_vec3(corner_at(scene, scene->meshes, 1), 4, 0, 0);
    assert_string_equal(scene->meshes->bones->name, "body_bone");
    assert_vec3(world_point(scene, scene->animations, 1, "bone", (xm_vec3){0}), 1, 6, 0);
    assert_contains(test_messages(), "a copy of its skeleton");
}

TEST(only_the_instance_that_is_elsewhere_gets_a_skeleton)
{
    const xm_scene *scene =
        load_fbx(FBX(UNMOVED RIG MODEL(10, "twin", P("Lcl Translation", "4,30,0")),
                     RIG_LINKS LINK(2, 10), .header = SAVED_BY("Maya")));
    assert_string_equal(scene->meshes[0].bones->name, "bone");
    assert_vec3(corner_at(scene, &scene->meshes[0], 1), 4, 6, 0);
    assert_vec3(corner_at(scene, &scene->meshes[1], 1), 4, 36, 0);
}

TEST(a_mesh_animated_in_maya_moves_twice)
{
    const xm_scene *scene =
        load_fbx(FBX(UNMOVED RIG CURVE_NODE(10) CURVE(11, "0,10"),
                     RIG_LINKS LINK(10, 7) LINK_TO(10, 1, "Lcl Translation") LINK_TO(11, 10, "d|Y"),
                     .header = SAVED_BY("Maya")));
    assert_vec3(corner_at(scene, scene->meshes, 1), 4, 16, 0);
}

TEST(a_group_that_holds_mesh_and_bones_moves_them_once)
{
    const xm_scene *scene =
        load_fbx(FBX(UNMOVED RIG MODEL(10, "rig", P("Lcl Translation", "0,30,0")),
                     RIG_LINKS LINK(1, 10) LINK(4, 10), .header = SAVED_BY("Maya")));
    assert_vec3(corner_at(scene, scene->meshes, 1), 4, 36, 0);
    assert_contains(test_messages(), "follows only its bones");
}

TEST(a_mesh_from_another_program_follows_only_its_bones)
{
    const xm_scene *scene = load_fbx(FBX(MOVED RIG, RIG_LINKS, .header = SAVED_BY("3ds Max")));
    assert_vec3(corner_at(scene, scene->meshes, 1), 4, 6, 0);
    assert_string_equal(test_messages(), "");
}

static bool try_loading(void *text, xm_report *report)
{
    xm_scene *scene = xm_load_memory(text, strlen(text), NULL, NULL, report);
    const bool loaded = scene != NULL;
    if (loaded)
        assert_string_equal(scene->meshes->bones->name, "body_bone");
    xm_free(scene);
    return loaded;
}

TEST(copying_a_skeleton_survives_every_failed_allocation)
{
    const char *text = FBX(MOVED RIG, RIG_LINKS, .header = SAVED_BY("Maya"));
    fail_each_allocation(try_loading, owned(text_copy(text)));
}

RUN_CASES(CASE(a_mesh_moved_in_maya_follows_its_bones_and_then_its_frame),
          CASE(only_the_instance_that_is_elsewhere_gets_a_skeleton),
          CASE(a_mesh_animated_in_maya_moves_twice),
          CASE(a_group_that_holds_mesh_and_bones_moves_them_once),
          CASE(a_mesh_from_another_program_follows_only_its_bones),
          CASE(copying_a_skeleton_survives_every_failed_allocation))
