/* What must hold of each pass on any scene, skinned and animated ones too. */
#include "formats/x/random_scene.h"
#include "passes/rig.h"

#include <meshoptimizer.h>

/* Build with more for a longer search. */
#ifndef SEEDS
#define SEEDS 30
#endif

typedef enum pass {
    TURN,
    STRETCH,
    FLIP,
    MERGE,
    WELD,
    WELD_NEAR,
    KEEP_NORMALS,
    SMOOTH,
    FLAT,
    SIMPLIFY,
    TANGENTS,
    OPTIMIZE,
    SPLIT,
    PASS_COUNT
} pass;

static bool apply(pass which, xm_scene *scene, xm_report *report)
{
    static const xm_transform_options turn = {.up = XM_AXIS_Z, .scale = {-2, 2, 2}, .center = true};
    static const xm_transform_options stretch = {.scale = {1, 3, 0.5F}};
    static const xm_normals_options smooth = {XM_NORMALS_SMOOTH, true, .crease = 50};
    switch (which) {
    case TURN:
        return xm_transform(scene, &turn, report);
    case STRETCH:
        return xm_transform(scene, &stretch, report);
    case FLIP:
        return xm_flip(scene, &(xm_flip_options){true, false, true, true, true}, report);
    case MERGE:
        return xm_merge(scene, report);
    case WELD:
        return xm_weld(scene, NULL, report);
    case WELD_NEAR:
        return xm_weld(scene, &(xm_weld_options){.distance = 0.001F}, report);
    case KEEP_NORMALS:
        return xm_normals(scene, NULL, report);
    case SMOOTH:
        return xm_normals(scene, &smooth, report);
    case FLAT:
        return xm_normals(scene, &(xm_normals_options){.mode = XM_NORMALS_FLAT}, report);
    case SIMPLIFY:
        return xm_simplify(scene, NULL, report);
    case TANGENTS:
        return xm_tangents(scene, report);
    case OPTIMIZE:
        return xm_optimize(scene, NULL, report);
    default:
        return xm_split(scene, &(xm_split_options){.limit = 25}, report);
    }
}

static xm_scene *reloaded(const xm_scene *scene)
{
    const written file = write_x(scene, XM_FORMAT_BINARY, 1);
    return owned_scene(xm_load_memory(file.bytes, file.size, NULL, NULL, test_report()));
}

/* In memory, and for whoever reads the file. */
static void assert_keeps_looks(const xm_scene *scene, looks expected, trait last)
{
    assert_looks(scene, expected, last);
    assert_looks(reloaded(scene), expected, last);
}

TEST(passes_that_only_rearrange_keep_every_pose)
{
    static const pass passes[] = {MERGE,        WELD,     WELD_NEAR, SMOOTH, FLAT,
                                  KEEP_NORMALS, TANGENTS, OPTIMIZE,  SPLIT};
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        xm_scene *original = rig_scene(seed, seed % 4);
        const looks before = looks_of(original, NULL);
        const size_t vertices = original->meshes->vertex_count;
        rig_unweld(original);
        for (const pass *which = passes; which < passes + COUNT_OF(passes); which++) {
            xm_scene *scene = owned_scene(xm_copy(original, NULL));
            assert_true(apply(*which, scene, test_report()));
            assert_keeps_looks(scene, before,
                               *which == SMOOTH || *which == FLAT ? TRAIT_UV : TRAIT_TANGENT);
            if (*which == MERGE)
                assert_int_equal(scene->mesh_count, 1);
            if (*which == WELD || *which == WELD_NEAR || *which == OPTIMIZE)
                assert_in_range(scene->meshes->vertex_count, 1, vertices);
            for (size_t i = 0; *which == SPLIT && i < scene->mesh_count; i++)
                assert_in_range(scene->meshes[i].vertex_count, 3, 25);
        }
        support_clean_up(NULL);
    }
}

TEST(transforms_move_every_pose_alike)
{
    static const struct {
        xm_transform_options options;
        xm_matrix view;
    } cases[] = {
        {{.up = XM_AXIS_Z}, {{[0] = 1, [6] = -1, [9] = 1, [15] = 1}}},
        {{.up = XM_AXIS_MINUS_Z, .scale = {2, 2, 2}, .center = true},
         {{[0] = 2, [6] = 2, [9] = -2, [15] = 1}}},
        {{.scale = {-0.5F, 0.5F, 0.5F}}, {{[0] = -0.5F, [5] = 0.5F, [10] = 0.5F, [15] = 1}}},
        {{.center = true}, {{[0] = 1, [5] = 1, [10] = 1, [15] = 1}}},
        {{.up = XM_AXIS_Z, .scale = {1, -2, 3}, .center = true},
         {{[0] = 1, [6] = -3, [9] = -2, [15] = 1}}},
    };
    for (uint64_t seed = 0; seed < SEEDS * COUNT_OF(cases); seed++) {
        const size_t row = seed % COUNT_OF(cases);
        const bool stretches = row == COUNT_OF(cases) - 1;
        xm_scene *scene = rig_scene(seed, !stretches);
        xm_matrix view = cases[row].view;
        xm_measures box;
        assert_true(xm_measure_pose(scene, NULL, 0, &box, test_report()));
        const vector twice = vector_add(vector_of(box.min), vector_of(box.max));
        const xm_vec3 shift = vector_rounded(vector_scale(matrix_direction(&view, twice), -0.5));
        if (cases[row].options.center)
            memcpy(view.m + 12, &shift, sizeof shift);
        const looks expected = looks_of(scene, &view);
        assert_true(xm_transform(scene, &cases[row].options, test_report()));
        /* A skin blends unit normals, which a stretch weighs anew. */
        assert_keeps_looks(scene, expected, stretches ? TRAIT_UV : TRAIT_TANGENT);
        support_clean_up(NULL);
    }
}

TEST(each_flip_changes_the_file_and_a_second_restores_it)
{
    for (uint64_t seed = 0; seed < 5 * SEEDS; seed++) {
        const size_t which = seed % 5;
        const xm_flip_options flip = {which == 0, which == 1, which == 2, which == 3, which == 4};
        xm_scene *scene = rig_scene(seed, true);
        if (which >= 3 && !scene->meshes->uvs)
            continue;
        const looks mirrored =
            looks_of(scene, &(xm_matrix){{[0] = 1, [5] = 1, [10] = -1, [15] = 1}});
        const looks plain = looks_of(scene, NULL);
        const written before = write_x(scene, XM_FORMAT_BINARY, 1);
        assert_true(xm_flip(scene, &flip, test_report()));
        assert_memory_not_equal(write_x(scene, XM_FORMAT_BINARY, 1).bytes, before.bytes,
                                before.size);
        if (flip.z)
            assert_keeps_looks(scene, mirrored, TRAIT_TANGENT);
        else if (!flip.winding)
            assert_looks(scene, plain, flip.normals ? TRAIT_UV : TRAIT_COLOR);
        assert_true(xm_flip(scene, &flip, test_report()));
        if (flip.u || flip.v) /* 1 - x rounds */
            assert_looks(scene, plain, TRAIT_TANGENT);
        else
            assert_memory_equal(write_x(scene, XM_FORMAT_BINARY, 1).bytes, before.bytes,
                                before.size);
        support_clean_up(NULL);
    }
}

static bool has_posed_vertex(const xm_vec3 *positions, size_t count, xm_vec3 wanted)
{
    for (size_t i = 0; i < count; i++)
        if (positions[i].x == wanted.x && positions[i].y == wanted.y && positions[i].z == wanted.z)
            return true;
    return false;
}

static xm_vec3 *posed(const xm_scene *scene, const xm_mesh *mesh)
{
    xm_matrix *world = OWNED_ARRAY(xm_matrix, scene->frame_count);
    xm_vec3 *positions = OWNED_ARRAY(xm_vec3, mesh->vertex_count);
    xm_pose(scene, scene->animations, 0.6, world);
    assert_true(xm_pose_mesh(mesh, world, positions, NULL, test_report()));
    return positions;
}

TEST(simplified_vertices_move_as_before_and_nothing_opens)
{
    size_t before = 0, after = 0;
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        const xm_scene *original = rig_scene(seed, true);
        xm_scene *scene = owned_scene(xm_copy(original, NULL));
        assert_true(apply(SIMPLIFY, scene, test_report()));
        assert_keeps_looks(scene, looks_of(scene, NULL), TRAIT_TANGENT);
        assert_true(is_watertight(scene));
        for (size_t m = 0; m < scene->mesh_count; m++) {
            const xm_mesh *old = &original->meshes[m], *mesh = &scene->meshes[m];
            const xm_vec3 *was = posed(original, old), *is = posed(scene, mesh);
            for (size_t i = 0; i < mesh->vertex_count; i++)
                assert_true(has_posed_vertex(was, old->vertex_count, is[i]));
            assert_int_equal(mesh->subsets[0], 0);
            assert_int_equal(mesh->subsets[mesh->triangle_count - 1], 1);
            before += old->triangle_count;
            after += mesh->triangle_count;
        }
    }
    assert_true(after < before * 3 / 4);
}

/* These have huge numbers, projections, packed streams and triangles of any shape. */
TEST(any_valid_scene_stays_valid_through_any_passes)
{
    for (uint64_t seed = 0; seed < 10 * SEEDS; seed++) {
        xm_scene *scene = owned_scene(xm_copy(random_scene(seed), NULL));
        uint64_t choices = seed;
        for (int step = 0; step < 4; step++) {
            const pass which = random_next(&choices) % PASS_COUNT;
            forget_messages();
            if (!apply(which, scene, test_report()))
                assert_contains(test_messages(), "error: cannot ");
            if (!xm_validate(scene, test_report()))
                fail_msg("seed %d, pass %d: %s", (int)seed, which, test_messages());
        }
        reloaded(scene);
        support_clean_up(NULL);
    }
}

typedef struct trial {
    const xm_scene *scene;
    pass which;
} trial;

static bool attempt(void *context, xm_report *report)
{
    const trial *run = context;
    xm_scene *scene = xm_copy(run->scene, report);
    const bool ok = scene && apply(run->which, scene, report);
    const bool valid = !scene || xm_validate(scene, NULL);
    xm_free(scene);
    assert_true(valid);
    return ok;
}

void *__real_malloc(size_t size); /* NOLINT(bugprone-reserved-identifier): the linker's name */

TEST(a_lack_of_memory_is_an_error_and_leaves_the_scene_valid)
{
    /* The passes try for meshoptimizer's memory beforehand, and it is those tries that must fail.
     * Linked statically, its own allocations would be failed too. */
    meshopt_setAllocator(__real_malloc, free);
    for (uint64_t seed = 0; seed < 4; seed++) {
        xm_scene *scene = rig_scene(seed, true);
        if (seed % 2)
            assert_true(apply(SMOOTH, scene, NULL));
        rig_unweld(scene);
        xm_mesh *mesh = scene->meshes;
        mesh->smoothing_groups = array_copy(mesh->subsets, mesh->triangle_count, sizeof(uint32_t));
        if (seed == 2) {
            free(mesh->normals);
            mesh->normals = NULL;
        }
        for (pass which = 0; which < PASS_COUNT; which++)
            if (which != STRETCH && (which != SPLIT || seed == 0))
                fail_each_allocation(attempt, &(trial){scene, which});
    }
}

RUN_CASES(CASE(passes_that_only_rearrange_keep_every_pose), CASE(transforms_move_every_pose_alike),
          CASE(each_flip_changes_the_file_and_a_second_restores_it),
          CASE(simplified_vertices_move_as_before_and_nothing_opens),
          CASE(any_valid_scene_stays_valid_through_any_passes),
          CASE(a_lack_of_memory_is_an_error_and_leaves_the_scene_valid))
