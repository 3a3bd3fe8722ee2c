/* The built-in shapes, against the formulas of geometry. */
#include "passes/rig.h"

static const struct {
    xm_shape_options options;
    xm_vec3 max;
    double area, volume;
} solids[] = {
    {{XM_SHAPE_BOX, .size = {2, 3, 4}, .segments = {3, 7}}, {1, 1.5F, 2}, 52, 24},
    {{XM_SHAPE_CYLINDER, .radius = 2, .length = 3, .segments = {128, 3}},
     {2, 1.5F, 2},
     20 * PI,
     12 * PI},
    {{XM_SHAPE_SPHERE, .radius = 3, .segments = {128}}, {3, 3, 3}, 36 * PI, 36 * PI},
    {{XM_SHAPE_TORUS, .radius = 3, .tube_radius = 1, .segments = {128}},
     {4, 1, 4},
     12 * PI *PI,
     6 * PI *PI},
};

TEST(solids_are_closed_and_have_their_area_volume_and_size)
{
    for (size_t i = 0; i < COUNT_OF(solids); i++) {
        const xm_scene *scene = owned_scene(xm_shape(&solids[i].options, test_report()));
        const xm_measures size = measures_of(scene);
        assert_true(is_watertight(scene));
        assert_near(size.area / solids[i].area, 1, 0.003);
        assert_near(size.signed_volume / solids[i].volume, 1, 0.003);
        assert_memory_equal(&size.max, &solids[i].max, sizeof size.max);
        assert_near(vector_length(vector_add(vector_of(size.min), vector_of(size.max))), 0, 0);
    }
}

TEST(the_teapot_has_newells_proportions)
{
    const xm_shape_options options = {XM_SHAPE_TEAPOT, .radius = 2, .segments = {24}};
    const xm_measures size = measures_of(owned_scene(xm_shape(&options, test_report())));
    assert_near(size.min.x, -3, 1e-3);
    assert_near(size.max.x, 3.434, 1e-3);
    assert_near(size.max.y, 3.15 / 2, 1e-6);
    assert_near(size.min.y, -3.15 / 2, 1e-6);
    assert_near(size.max.z, 2, 1e-6);
}

TEST(normals_point_outward_and_the_texture_is_not_mirrored)
{
    static const size_t triangles[] = {12, 128, 960, 4032, 1024};
    for (xm_shape_kind kind = XM_SHAPE_BOX; kind <= XM_SHAPE_TORUS; kind++) {
        const xm_scene *scene = rig_shape(kind, 0);
        const xm_mesh *mesh = scene->meshes;
        assert_true(xm_validate(scene, test_report()));
        assert_int_equal(mesh->triangle_count, triangles[kind]);
        assert_true(measures_of(scene).signed_volume > 0);
        assert_near(measures_of(scene).normals_agree, 1, 0);
        for (size_t i = 0; i < mesh->vertex_count; i++) {
            assert_near(vector_length(vector_of(mesh->normals[i])), 1, 1e-6);
            assert_near(mesh->uvs[i].u, 0.5, 0.5);
            assert_near(mesh->uvs[i].v, 0.5, 0.5);
        }
        for (const uint32_t *at = mesh->indices; at < mesh->indices + 3 * triangles[kind];
             at += 3) {
            const xm_vec2 a = mesh->uvs[at[0]], b = mesh->uvs[at[1]], c = mesh->uvs[at[2]];
            assert_true((b.u - a.u) * (c.v - a.v) > (b.v - a.v) * (c.u - a.u));
        }
    }
}

TEST(impossible_shapes_are_refused)
{
    static const struct {
        xm_shape_options options;
        const char *reason;
    } cases[] = {
        {{.kind = (xm_shape_kind)9}, "no shape of kind 9"},
        {{XM_SHAPE_SPHERE, .radius = -1}, "sizes must be"},
        {{XM_SHAPE_BOX, .size = {1, NAN, 1}}, "sizes must be"},
        {{XM_SHAPE_TORUS, .tube_radius = 1}, "it has no hole"},
        {{XM_SHAPE_SPHERE, .segments = {2}}, "at least 3,2 segments"},
        {{XM_SHAPE_SPHERE, .segments = {20000}}, "over 100 million"},
        {{XM_SHAPE_TEAPOT, .segments = {1U << 30, 1U << 30}}, "over 100 million"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        forget_messages();
        assert_null(xm_shape(&cases[i].options, test_report()));
        assert_contains(test_messages(), cases[i].reason);
    }
}

static bool make_box(void *context, xm_report *report)
{
    xm_scene *scene = xm_shape(context, report);
    const bool ok = scene != NULL;
    xm_free(scene);
    return ok;
}

TEST(a_lack_of_memory_is_an_error)
{
    fail_each_allocation(make_box, NULL);
}

RUN_CASES(CASE(solids_are_closed_and_have_their_area_volume_and_size),
          CASE(the_teapot_has_newells_proportions),
          CASE(normals_point_outward_and_the_texture_is_not_mirrored),
          CASE(impossible_shapes_are_refused), CASE(a_lack_of_memory_is_an_error))
