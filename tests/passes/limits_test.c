/* Limits on weights, bones and instances, and what renumbering does to unknown objects. */
#include "base/buffer.h"
#include "passes/rig.h"

#define X_TEXT "xof 0303txt 0032\n"
#define X_IDENTITY "1,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,0,1;;"
#define X_QUAD "4; 0;0;0;, 0;1;0;, 1;0;0;, 1;1;0;; 2; 3;3,2,1;, 3;0,1,2;;"
#define X_COLLAPSED "Mesh { 3; 0;0;0;, 0;0;0;, 1;0;0;; 1; 3;0,1,2;; }"

static double weight_of(const xm_mesh *mesh, size_t bone, uint32_t vertex)
{
    double sum = 0;
    for (size_t i = 0; i < mesh->bones[bone].weight_count; i++)
        if (mesh->bones[bone].vertices[i] == vertex)
            sum += mesh->bones[bone].weights[i];
    return sum;
}

TEST(the_largest_weights_stay_and_sum_to_one)
{
    xm_scene *scene =
        load_text(X_TEXT "Frame a {} Frame b {} Frame c {} Mesh { " X_QUAD
                         "SkinWeights { \"a\"; 3; 0,0,1; 0.15,0.15,0.5; " X_IDENTITY " }"
                         "SkinWeights { \"b\"; 2; 0,1; 0.2,-0.1; " X_IDENTITY " }"
                         "SkinWeights { \"c\"; 1; 0; 0.5; " X_IDENTITY " } }");
    assert_true(xm_limit_weights(scene, 2, test_report()));
    assert_contains(test_messages(), "of 1 vertex that had more than 2");
    assert_near(weight_of(scene->meshes, 0, 0), 0.375, 1e-6);
    assert_near(weight_of(scene->meshes, 2, 0), 0.625, 1e-6);
    assert_near(weight_of(scene->meshes, 0, 1), 1, 0);
    assert_int_equal(scene->meshes->bones[1].weight_count, 0);
    assert_false(xm_limit_weights(scene, 0, NULL));
}

/* Separate triangles, which take turns among 12 bones. */
static xm_scene *shuffled_skin(void)
{
    buffer text = {0};
    buffer_add_text(&text, X_TEXT);
    for (int i = 0; i < 36; i++)
        buffer_format(
            &text, "Frame b%d { FrameTransformMatrix { 1,0,0,0, 0,1,0,0, 0,0,1,0, %d,0,0,1;; } }\n",
            i, i);
    for (int i = 0; i < 36; i++)
        buffer_format(&text,
                      "Mesh { 3; 0;0;%d;, 0;1;%d;, 1;0;%d;; 1; 3;0,1,2;; SkinWeights { \"b%d\"; 3; "
                      "0,1,2; 1.0,1.0,1.0; " X_IDENTITY " } }\n",
                      i, i, i, i * 5 % 12);
    xm_scene *scene = load_text(owned(buffer_take(&text)));
    assert_true(xm_merge(scene, test_report()));
    assert_int_equal(scene->meshes->bone_count, 12);
    return scene;
}

TEST(a_mesh_is_cut_into_as_few_pieces_as_its_bones_need)
{
    xm_scene *scene = shuffled_skin();
    const looks before = looks_of(scene, NULL);
    assert_true(xm_limit_bones(scene, 4, test_report()));
    assert_int_equal(scene->mesh_count, 3);
    for (size_t i = 0; i < 3; i++)
        assert_int_equal(scene->meshes[i].bone_count, 4);
    assert_looks(scene, before, TRAIT_MATERIAL);
}

TEST(a_triangle_with_too_many_bones_is_refused)
{
    xm_scene *scene = load_text(X_TEXT "Frame a {} Frame b {} Mesh { " X_QUAD
                                       "SkinWeights { \"a\"; 1; 0; 1.0; " X_IDENTITY " }"
                                       "SkinWeights { \"b\"; 1; 1; 1.0; " X_IDENTITY " } }");
    assert_false(xm_limit_bones(scene, 1, test_report()));
    assert_contains(test_messages(), "one triangle has 2; allow more, or lower --max-weights");
    assert_int_equal(scene->mesh_count, 1);
}

static bool limit_a_copy(void *scene, xm_report *report)
{
    xm_scene *copy = xm_copy(scene, report);
    const bool ok = copy && xm_limit_weights(copy, 1, report) && xm_limit_bones(copy, 6, report);
    assert_true(!copy || xm_validate(copy, NULL));
    xm_free(copy);
    return ok;
}

TEST(limiting_survives_any_failed_allocation)
{
    fail_each_allocation(limit_a_copy, shuffled_skin());
}

TEST(merging_refuses_instances_beyond_the_limit_before_it_reads_them)
{
    xm_mesh meshes[2] = {{.frame = XM_NONE, .vertex_count = 3, .triangle_count = 1 << 24}};
    meshes[1] = meshes[0];
    meshes[1].instance = true;
    assert_false(xm_merge(&(xm_scene){.meshes = meshes, .mesh_count = 2}, test_report()));
    assert_contains(test_messages(), "16777216 triangles, and the limit is 16777215");
}

static xm_scene *with_unknown_object(void)
{
    forget_messages();
    return load_text(X_TEXT "template Tags { <01234567-0000-0000-0000-000000000000> DWORD n; "
                            "array DWORD tags[n]; } Mesh { " X_QUAD " Tags { 2; 7,8; } }");
}

TEST(renumbering_warns_that_unknown_objects_may_be_stale)
{
    xm_scene *scene = with_unknown_object();
    assert_true(xm_weld(scene, NULL, test_report()));
    assert_true(xm_flip(scene, &(xm_flip_options){.winding = true}, test_report()));
    assert_string_equal(test_messages(), "");
    assert_true(xm_optimize(scene, NULL, test_report()));
    assert_contains(test_messages(), "warning: vertices or faces were renumbered");
    assert_contains(test_messages(), "'Tags', may be stale");
    assert_int_equal(scene->meshes->objects.count, 1);
}

TEST(only_the_first_piece_keeps_unknown_objects)
{
    xm_scene *scene = with_unknown_object();
    assert_true(xm_split(scene, &(xm_split_options){3}, test_report()));
    assert_contains(test_messages(), "may be stale");
    assert_int_equal(scene->meshes[0].objects.count, 1);
    assert_int_equal(scene->meshes[1].objects.count, 0);
}

TEST(optimizing_warns_of_an_emptied_mesh_and_never_empties_the_scene)
{
    xm_scene *scene = load_text(X_TEXT X_COLLAPSED "Mesh { " X_QUAD " }");
    assert_true(xm_optimize(scene, NULL, test_report()));
    assert_contains(test_messages(), "warning: left 1 mesh with no faces");
    scene = load_text(X_TEXT X_COLLAPSED);
    assert_true(xm_optimize(scene, NULL, test_report()));
    assert_contains(test_messages(), "warning: every triangle has two corners at one point");
    assert_int_equal(scene->meshes->triangle_count, 1);
}

RUN_CASES(CASE(the_largest_weights_stay_and_sum_to_one),
          CASE(a_mesh_is_cut_into_as_few_pieces_as_its_bones_need),
          CASE(a_triangle_with_too_many_bones_is_refused),
          CASE(limiting_survives_any_failed_allocation),
          CASE(merging_refuses_instances_beyond_the_limit_before_it_reads_them),
          CASE(renumbering_warns_that_unknown_objects_may_be_stale),
          CASE(only_the_first_piece_keeps_unknown_objects),
          CASE(optimizing_warns_of_an_emptied_mesh_and_never_empties_the_scene))
