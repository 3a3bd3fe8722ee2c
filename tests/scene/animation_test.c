/* Quaternions, decomposing, and the tick rate. */
#include "passes/rig.h"
#include "scene/animation.h"

static xm_matrix matrix_of(quaternion rotation, vector scale)
{
    placement parts = {.rotation = rotation};
    placement_set_scale(&parts, scale);
    return placement_compose(&parts);
}

static void assert_matrix(xm_matrix actual, xm_matrix expected)
{
    for (size_t i = 0; i < 16; i++)
        assert_near(actual.m[i], expected.m[i], 1e-5);
}

TEST(quaternions_are_conjugates_and_multiply_as_their_matrices_do)
{
    const vector one = {1, 1, 1};
    const quaternion usual_quarter_turn_about_z = {1, 0, 0, 1};
    assert_matrix(matrix_of(quaternion_conjugate(usual_quarter_turn_about_z), one),
                  (xm_matrix){{0, 1, 0, 0, -1, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1}});
    const quaternion a = {1, 2, 3, 4}, b = {-5, 7, 2, 3};
    const xm_matrix first = matrix_of(a, one), second = matrix_of(b, one);
    assert_matrix(matrix_of(quaternion_multiply(a, b), one), matrix_multiply(&first, &second));
    assert_near(quaternion_normalize(a).z, 4 / sqrt(30), 1e-12);
    assert_near(quaternion_normalize((quaternion){0}).w, 1, 0);
}

TEST(decomposing_finds_the_parts_and_loses_neither_mirror_nor_shear)
{
    const quaternion rotations[] = {{9, 1, 2, 3}, {1, 9, 2, 3}, {1, 2, 9, 3}, {1, 2, 3, 9}};
    for (size_t i = 0; i < COUNT_OF(rotations); i++) {
        xm_matrix matrix = matrix_of(rotations[i], (vector){2, 3, -4});
        placement parts = placement_decompose(matrix.m);
        assert_near(placement_scale(&parts).y, 3, 1e-5);
        assert_near(placement_scale(&parts).z, -4, 1e-5);
        assert_near(quaternion_normalize(parts.rotation).x, rotations[i].x / sqrt(95), 1e-5);
        matrix.m[4] += 1;
        matrix.m[13] = 5;
        parts = placement_decompose(matrix.m);
        assert_matrix(placement_compose(&parts), matrix);
    }
}

TEST(cutting_a_key_after_loading_keeps_the_speed)
{
    xm_scene *scene =
        load_text("xof 0303txt 0032\nFrame f {} AnimationSet { Animation { {f} "
                  "AnimationKey { 2; 3; 5;3;0,0,0;;, 29;3;0,4,0;;, 35;3;0,8,0;;; } } }");
    xm_animation *animation = scene->animations;
    assert_int_equal(animation->ticks_per_second, 0);
    assert_near(xm_animation_seconds(animation), 1, 1e-12);

    animation->tracks->channels->key_count = 2;
    assert_int_equal(animation_ticks(animation).first, 5);
    assert_int_equal(animation_ticks(animation).last, 29);
    assert_near(xm_animation_seconds(animation), 24.0 / 30, 1e-12);
    xm_matrix world;
    xm_pose(scene, animation, 12.0 / 30, &world);
    assert_near(world.m[13], 2, 1e-6);

    /* A program may state a rate after loading, or build an animation with neither field set. */
    animation->ticks_per_second = 12;
    assert_near(xm_animation_seconds(animation), 2, 1e-12);
    animation->ticks_per_second = animation->assumed_ticks_per_second = 0;
    assert_near(xm_animation_seconds(animation), 24.0 / 4800, 1e-12);
    assert_int_equal(animation_ticks(&(xm_animation){0}).first, 0);
}

RUN_CASES(CASE(quaternions_are_conjugates_and_multiply_as_their_matrices_do),
          CASE(decomposing_finds_the_parts_and_loses_neither_mirror_nor_shear),
          CASE(cutting_a_key_after_loading_keeps_the_speed))
