/* What the OBJ reader makes of vertices, faces, groups and colours. */
#include "formats/obj/reading.h"

#include <math.h>

#define SQUARE "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\n"
#define ROOF "v 0 0 0\nv 0 0 1\nv 1 -1 0\nv -1 -1 0\n"

static xm_measures measured(const xm_scene *scene)
{
    xm_measures measures;
    assert_true(xm_measure(scene, &measures, test_report()));
    return measures;
}

TEST(mirrors_z_reverses_corners_and_flips_v)
{
    const xm_mesh *mesh = load_text("v 0 0 2\nv 1 0 2\nv 0 1 2\nvt 0.5 0.25\nvn 0 0 1\n"
                                    "f 1/1/1 2/1/1 3/1/1\n")
                              ->meshes;
    assert_memory_equal(mesh->indices, ((uint32_t[]){2, 1, 0}), 3 * sizeof(uint32_t));
    assert_vec3(mesh->positions[1], 1, 0, -2);
    assert_vec3(mesh->normals[1], 0, 0, -1);
    assert_near(mesh->uvs[1].u, 0.5, 0);
    assert_near(mesh->uvs[1].v, 0.75, 0);
    assert_false(mesh->normal_recipe.generated);
    assert_string_equal(test_messages(), "");
}

TEST(as_is_changes_nothing)
{
    const xm_mesh *mesh =
        load_as_is("v 0 0 2\nv 1 0 2\nv 0 1 2\nvt 7.5 -3\nf 1/1 2/1 3/1\n")->meshes;
    assert_memory_equal(mesh->indices, ((uint32_t[]){0, 1, 2}), 3 * sizeof(uint32_t));
    assert_vec3(mesh->positions[2], 0, 1, 2);
    assert_near(mesh->uvs[0].u, 7.5, 0);
    assert_near(mesh->uvs[0].v, -3, 0);
}

TEST(no_zero_is_negative)
{
    const xm_mesh *mesh = load_text("v -0 -0.000000 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n")->meshes;
    assert_memory_equal(mesh->positions, &(xm_vec3){0}, sizeof(xm_vec3));
}

TEST(corners_share_a_vertex_only_when_all_their_indices_agree)
{
    const char *shared = SQUARE "vt 0 0\nvt 1 1\nf 1/1 2/1 3/2\nf 1/1 3/2 4/1\n";
    const char *seam = SQUARE "vt 0 0\nvt 1 1\nf 1/1 2/1 3/2\nf 1/1 3/1 4/1\n";
    assert_int_equal(load_text(shared)->meshes->vertex_count, 4);
    assert_int_equal(load_text(seam)->meshes->vertex_count, 5);
}

TEST(unused_vertices_are_dropped_and_the_rest_keep_their_order)
{
    const xm_mesh *mesh = load_as_is("v 9 9 9\n" THREE_VERTICES "v 8 8 8\nf 4 2 3\n")->meshes;
    assert_int_equal(mesh->vertex_count, 3);
    assert_memory_equal(mesh->indices, ((uint32_t[]){2, 0, 1}), 3 * sizeof(uint32_t));
    assert_vec3(mesh->positions[2], 0, 1, 0);
}

TEST(negative_indices_count_from_the_list_so_far)
{
    const xm_scene *scene = load_as_is(THREE_VERTICES "vt 0.5 0.5\nf -3/-1 -2/-1 -1/-1\n"
                                                      "v 5 0 0\nvt 1 1\nf -1/-2 -2/-1 -3/-1\n");
    const xm_mesh *mesh = scene->meshes;
    assert_vec3(mesh->positions[mesh->indices[2]], 0, 1, 0);
    assert_vec3(mesh->positions[mesh->indices[3]], 5, 0, 0);
    assert_near(mesh->uvs[mesh->indices[3]].u, 0.5, 0);
    assert_near(mesh->uvs[mesh->indices[4]].u, 1, 0);
}

TEST(a_face_may_come_before_its_vertices)
{
    assert_near(measured(load_text("f 1 2 3\n" THREE_VERTICES)).area, 0.5, 1e-9);
}

TEST(what_one_face_lacks_is_filled_in_for_that_face_alone)
{
    const xm_mesh *mesh =
        load_as_is(SQUARE "vt 0.5 0.5\nvn 1 0 0\nf 1/1/1 2/1/1 3/1/1\nf 1 3 4\n")->meshes;
    assert_vec3(mesh->normals[mesh->indices[0]], 1, 0, 0);
    assert_near(mesh->uvs[mesh->indices[0]].u, 0.5, 0);
    assert_vec3(mesh->normals[mesh->indices[3]], 0, 0, 1);
    assert_near(mesh->uvs[mesh->indices[3]].u, 0, 0);
}

TEST(normals_are_made_unit_or_made_again)
{
    const xm_mesh *mesh =
        load_as_is(THREE_VERTICES "vn 0 3 4\nvn 0 0 0\nvn -1.#IND00 nan 0\nf 1//1 2//2 3//3\n")
            ->meshes;
    assert_vec3(mesh->normals[0], 0, 0.6, 0.8);
    assert_vec3(mesh->normals[1], 0, 0, 1);
    assert_vec3(mesh->normals[2], 0, 0, 1);
    assert_contains(test_messages(), ":5:4: note: recomputed 1 normal of zero length");
    assert_contains(test_messages(), ":6:4: warning: recomputed 1 normal with nan");
}

TEST(smoothing_groups_blend_only_within_themselves)
{
    const xm_mesh *smooth = load_as_is(ROOF "s 4\nf 1 2 3\nf 2 1 4\n")->meshes;
    assert_int_equal(smooth->vertex_count, 4);
    assert_vec3(smooth->normals[0], 0, 1, 0);
    assert_true(smooth->normal_recipe.generated);
    const char *creased[] = {ROOF "f 1 2 3\nf 2 1 4\n", ROOF "s 2\nf 1 2 3\ns 6\nf 2 1 4\n",
                             ROOF "s 1\ns off\nf 1 2 3\nf 2 1 4\n", ROOF "s 0\nf 1 2 3\nf 2 1 4\n"};
    for (size_t i = 0; i < 4; i++) {
        const xm_mesh *mesh = load_as_is(creased[i])->meshes;
        assert_int_equal(mesh->vertex_count, 6);
        assert_vec3(mesh->normals[mesh->indices[0]], sqrt(0.5), sqrt(0.5), 0);
    }
}

TEST(smoothing_crosses_a_uv_seam_but_not_a_doubled_position)
{
    const xm_mesh *seam =
        load_as_is(ROOF "vt 0 0\nvt 1 1\ns 1\nf 1/1 2/1 3/1\nf 2/2 1/2 4/2\n")->meshes;
    assert_vec3(seam->normals[seam->indices[0]], 0, 1, 0);
    const xm_mesh *doubled = load_as_is(ROOF ROOF "s 1\nf 1 2 3\nf 6 5 8\n")->meshes;
    assert_vec3(doubled->normals[doubled->indices[0]], sqrt(0.5), sqrt(0.5), 0);
}

TEST(a_concave_face_keeps_its_area_and_its_side)
{
    const xm_measures measures =
        measured(load_text("v 2 1 0\nv 1 1 0\nv 1 2 0\nv 0 2 0\nv 0 0 0\nv 2 0 0\nvn 0 0 1\n"
                           "f 1//1 2//1 3//1 4//1 5//1 6//1\n"));
    assert_int_equal(measures.triangles, 4);
    assert_near(measures.area, 3, 1e-9);
    assert_near(measures.normals_agree, 1, 0);
}

TEST(each_object_is_a_frame_with_one_mesh)
{
    const xm_scene *scene = load_text(TRIANGLE "o a b\ng one\nf 1 2 3\ng two\nf 1 2 3\n"
                                               "o empty\no a b\nf 1 2 3\no\nf 1 2 3\n");
    const char *names[] = {"default", "a b", "a b", "default"};
    assert_int_equal(scene->frame_count, 4);
    assert_int_equal(scene->mesh_count, 4);
    for (uint32_t i = 0; i < 4; i++) {
        assert_string_equal(scene->frames[i].name, names[i]);
        assert_int_equal(scene->meshes[i].frame, i);
        assert_int_equal(scene->meshes[i].triangle_count, i == 1 ? 2 : 1);
    }
    assert_contains(test_messages(), ":8:1: note: each object ('o') is one mesh");
}

TEST(without_objects_each_group_is_and_may_be_returned_to)
{
    const xm_scene *scene =
        load_text(THREE_VERTICES "g wing # left\nf 1 2 3\ng Part #2\nf 1 2 3\ng wing\nf 3 2 1\n");
    assert_int_equal(scene->mesh_count, 2);
    assert_string_equal(scene->frames[0].name, "wing");
    assert_string_equal(scene->frames[1].name, "Part #2");
    assert_int_equal(scene->meshes[0].triangle_count, 2);
}

TEST(colours_are_scaled_as_a_whole_file)
{
    const xm_color *unit =
        load_text("v 0 0 0 1 0.5 0\nv 1 0 0\nv 0 1 0 0 0 0 0.25\nf 1 2 3\n")->meshes->colors;
    assert_color(unit[0], 1, 0.5, 0, 1);
    assert_color(unit[1], 1, 1, 1, 1);
    assert_color(unit[2], 0, 0, 0, 0.25);
    const xm_color *bytes =
        load_text("v 0 0 0\nv 1 0 0 1 1 1\nv 0 1 0 255 51 0 51\nf 1 2 3\n")->meshes->colors;
    assert_color(bytes[0], 1, 1, 1, 1);
    assert_color(bytes[1], 1 / 255.0, 1 / 255.0, 1 / 255.0, 1);
    assert_color(bytes[2], 1, 0.2, 0, 0.2);
}

TEST(a_fourth_number_is_neither_a_divisor_nor_a_colour)
{
    const xm_mesh *mesh = load_as_is("v 0 0 0 2\nv 1 0 0 2\nv 0 1 0 2\nf 1 2 3\n")->meshes;
    assert_vec3(mesh->positions[1], 1, 0, 0);
    assert_null(mesh->colors);
}

TEST(an_object_without_colours_gets_none)
{
    const xm_scene *scene = load_text("v 0 0 0 1 0 0\no a\nf 1 2 3\no b\nf 2 3 4\n" THREE_VERTICES);
    assert_non_null(scene->meshes[0].colors);
    assert_null(scene->meshes[1].colors);
}

TEST(polypaint_runs_over_lines_and_its_mask_is_not_alpha)
{
    const xm_color *colors =
        load_text(THREE_VERTICES "#MRGB 00ff00008000FF00\n#MRGB ff000033\nf 1 2 3\n")
            ->meshes->colors;
    assert_color(colors[0], 1, 0, 0, 1);
    assert_color(colors[1], 0, 1, 0, 1);
    assert_color(colors[2], 0, 0, 0.2, 1);
    assert_string_equal(test_messages(), "");
}

TEST(faces_with_a_bad_position_are_dropped_and_counted)
{
    const xm_scene *scene = load_as_is(THREE_VERTICES "v 1 -1.#IND00 0\nv 1e99 0 0\nvt inf 0.5\n"
                                                      "f 1/1 2/1 4/1\nf 3/1 1/1 2/1\nf 5 1 2 3\n");
    assert_int_equal(scene->meshes->triangle_count, 1);
    assert_vec3(scene->meshes->positions[scene->meshes->indices[0]], 0, 1, 0);
    assert_near(scene->meshes->uvs[0].u, 0, 0);
    assert_near(scene->meshes->uvs[0].v, 0.5, 0);
    assert_contains(test_messages(), ":4:3: warning: dropped 2 faces");
    assert_contains(test_messages(), ":6:4: warning: used 0 for nan or infinity in 1 texture");
}

TEST(what_is_not_a_polygon_is_counted)
{
    const xm_scene *scene =
        load_text(TRIANGLE "l 1 2\np 1\nf -1 -2\ncurv 0 1 1 \\\n 2\nusemap a\n1 2 3\nf 3 2 1\n");
    assert_int_equal(scene->meshes->triangle_count, 2);
    assert_contains(test_messages(), ":5:1: warning: skipped 2 line or point statements");
    assert_contains(test_messages(), ":7:1: warning: skipped 1 face of fewer than 3 corners");
    assert_contains(test_messages(), ":8:1: warning: skipped 1 free-form statement");
    assert_contains(test_messages(), ":10:1: note: skipped 1 unknown statement, 'usemap'");
    assert_contains(test_messages(), ":11:1: warning: skipped 1 line of text that is not OBJ");
    assert_int_equal(test_report()->losses, 5);
}

RUN_CASES(
    CASE(mirrors_z_reverses_corners_and_flips_v), CASE(as_is_changes_nothing),
    CASE(no_zero_is_negative), CASE(corners_share_a_vertex_only_when_all_their_indices_agree),
    CASE(unused_vertices_are_dropped_and_the_rest_keep_their_order),
    CASE(negative_indices_count_from_the_list_so_far), CASE(a_face_may_come_before_its_vertices),
    CASE(what_one_face_lacks_is_filled_in_for_that_face_alone),
    CASE(normals_are_made_unit_or_made_again), CASE(smoothing_groups_blend_only_within_themselves),
    CASE(smoothing_crosses_a_uv_seam_but_not_a_doubled_position),
    CASE(a_concave_face_keeps_its_area_and_its_side), CASE(each_object_is_a_frame_with_one_mesh),
    CASE(without_objects_each_group_is_and_may_be_returned_to),
    CASE(colours_are_scaled_as_a_whole_file),
    CASE(a_fourth_number_is_neither_a_divisor_nor_a_colour),
    CASE(an_object_without_colours_gets_none),
    CASE(polypaint_runs_over_lines_and_its_mask_is_not_alpha),
    CASE(faces_with_a_bad_position_are_dropped_and_counted), CASE(what_is_not_a_polygon_is_counted))
