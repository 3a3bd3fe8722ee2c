/* Simplifying across seams, by bone weights, and on several cores. */
#include "base/buffer.h"
#include "passes/rig.h"

static xm_simplify_result simplify(xm_scene *scene, float ratio, bool cross_seams)
{
    xm_simplify_result result;
    const xm_simplify_options options = {ratio, .result = &result, .cross_seams = cross_seams};
    assert_true(xm_simplify(scene, &options, test_report()));
    assert_true(xm_validate(scene, test_report()));
    return result;
}

/* 8 by 8 quads, each with UVs of its own within a palette's swatch: the left one where X is below
 * 3, and otherwise the right one. */
static xm_scene *palette_grid(void)
{
    buffer text = {0};
    for (int i = 0; i < 81; i++)
        buffer_format(&text, "v %d 0 %d\n", i % 9, i / 9);
    for (int i = 0; i < 64; i++) {
        const int first = i / 8 * 9 + i % 8 + 1;
        buffer_format(&text, "vt 0.%d%02d 0.5\nf %d/-1 %d/-1 %d/-1 %d/-1\n", i % 8 < 3 ? 1 : 8, i,
                      first, first + 9, first + 10, first + 1);
    }
    return load_text(owned(buffer_take(&text)));
}

TEST(a_ratio_missed_by_far_is_a_warning_that_names_the_remedy)
{
    assert_near(simplify(palette_grid(), 0.5F, false).ratio, 1, 0);
    assert_contains(test_messages(), "warning: simplifying reached a ratio of 1, not 0.5");
    assert_contains(test_messages(), "--cross-seams");
}

TEST(crossing_seams_reaches_the_ratio_with_the_colours_in_their_places)
{
    for (size_t level = 1; level <= 3; level++) {
        xm_scene *scene = palette_grid();
        const xm_mesh *mesh = scene->meshes;
        simplify(scene, 1.0F / (float)(1U << level), true);
        assert_string_equal(test_messages(), "");
        assert_near((double)mesh->triangle_count, (double)(128U >> level), 1);
        assert_near(measures_of(scene).area, 64, 1e-4);
        for (size_t i = 0; i < 3 * mesh->triangle_count; i++) {
            const bool left = mesh->uvs[mesh->indices[i - i % 3]].u < 0.5;
            const float x = mesh->positions[mesh->indices[i]].x;
            assert_int_equal(mesh->uvs[mesh->indices[i]].u < 0.5, left);
            assert_true(left ? x <= 3 : x >= 3);
        }
    }
}

TEST(crossing_seams_opens_no_crack_and_keeps_every_material)
{
    for (int pieces = 0; pieces < 2; pieces++) {
        xm_scene *scene = rig_shape(XM_SHAPE_SPHERE, 32);
        xm_mesh *mesh = scene->meshes;
        rig_unweld(scene);
        free(mesh->materials);
        mesh->materials = array_zeroed(mesh->material_count = 3, sizeof *mesh->materials);
        for (size_t i = 0; i < mesh->triangle_count; i++) {
            mesh->subsets[i] = i == 500 ? 2 : (uint32_t)(i / 300 % 2);
            mesh->uvs[mesh->indices[3 * i]].u += 0.001F;
        }
        assert_true(!pieces || xm_split(scene, &(xm_split_options){900}, test_report()));
        assert_near(simplify(scene, 0.25F, true).ratio, 0.25, 0.005);
        assert_true(is_watertight(scene));
        assert_near(measures_of(scene).signed_volume, 3.95, 0.2);
        unsigned subsets = 0;
        for (size_t i = 0; !pieces && i < mesh->triangle_count; i++)
            subsets |= 1U << mesh->subsets[i];
        assert_int_equal(subsets, pieces ? 0 : 7);
    }
}

/* A straight tube, whose shape alone needs no ring but its ends. The part above 0.25 follows the
 * second of two frames, and the weights blend between 0 and there. */
static xm_scene *jointed_tube(void)
{
    const xm_shape_options shape = {
        .kind = XM_SHAPE_CYLINDER, .radius = 0.25F, .length = 4, .segments = {8, 32}};
    xm_scene *scene = owned_scene(xm_shape(&shape, NULL));
    xm_frame *frames = realloc(scene->frames, 2 * sizeof *frames);
    assert_non_null(frames);
    scene->frames = frames;
    frames[scene->frame_count++] = (xm_frame){.parent = XM_NONE, .matrix = MATRIX_IDENTITY};
    xm_mesh *mesh = scene->meshes;
    const size_t count = mesh->vertex_count;
    mesh->bones = array_zeroed(mesh->bone_count = 2, sizeof *mesh->bones);
    for (uint32_t b = 0; b < 2; b++) {
        xm_bone *bone = &mesh->bones[b];
        *bone = (xm_bone){text_copy(b ? "b" : "a"),
                          b,
                          MATRIX_IDENTITY,
                          array_new(count, sizeof(uint32_t)),
                          array_new(count, sizeof(float)),
                          .weight_count = count};
        for (uint32_t i = 0; i < count; i++) {
            const float upper = fminf(fmaxf(4 * mesh->positions[i].y, 0), 1);
            bone->vertices[i] = i;
            bone->weights[i] = b ? upper : 1 - upper;
        }
    }
    return scene;
}

TEST(a_joint_keeps_the_rings_that_bend_it)
{
    for (int cross_seams = 0; cross_seams < 2; cross_seams++) {
        xm_scene *scene = jointed_tube();
        const xm_mesh *mesh = scene->meshes;
        assert_near(simplify(scene, 0.15F, cross_seams).ratio, 0.15, 0.005);
        assert_true(is_watertight(scene));
        for (size_t i = 0; i < 3 * mesh->triangle_count; i++) {
            const float y = mesh->positions[mesh->indices[i]].y;
            const float next = mesh->positions[mesh->indices[i - i % 3 + (i + 1) % 3]].y;
            assert_false(fminf(y, next) < -1e-4 && fmaxf(y, next) > 1e-4);
            assert_false(fminf(y, next) < 0.2499 && fmaxf(y, next) > 0.2501);
        }
    }
}

TEST(any_rig_stays_valid_across_seams)
{
    for (uint64_t seed = 1; seed <= 30; seed++)
        assert_true(simplify(rig_scene(seed, seed % 2), 0.3F, true).ratio < 0.5);
}

TEST(a_large_surface_stays_closed_and_round_on_any_number_of_threads)
{
    const xm_mesh *meshes[2];
    for (unsigned i = 0; i < 2; i++) {
        xm_scene *scene = rig_shape(XM_SHAPE_SPHERE, 330);
        xm_simplify_result result;
        const xm_simplify_options options = {0.1F, .threads = 1 + 2 * i, .result = &result};
        assert_true(scene->meshes->triangle_count > 100000);
        assert_true(xm_simplify(scene, &options, test_report()));
        assert_near(result.ratio, 0.1, 1e-4);
        assert_true(result.error > 0 && result.error < 0.002);
        assert_true(is_watertight(scene));
        assert_near(measures_of(scene).signed_volume, 4 * PI / 3, 0.01);
        assert_near(measures_of(scene).normals_agree, 1, 0);
        meshes[i] = scene->meshes;
    }
    const xm_mesh *one = meshes[0], *other = meshes[1];
    assert_int_equal(one->vertex_count, other->vertex_count);
    assert_memory_equal(one->positions, other->positions, one->vertex_count * sizeof(xm_vec3));
    assert_memory_equal(one->indices, other->indices, 3 * one->triangle_count * sizeof(uint32_t));
    /* A triangle that took a vertex from the seam's other side would span the whole texture. */
    for (size_t i = 0; i < 3 * one->triangle_count; i++)
        assert_near(one->uvs[one->indices[i]].u, one->uvs[one->indices[i - i % 3]].u, 0.6);
}

/* Terrain is like this: what is flat should give up nearly all, and the hills little. */
TEST(a_large_surface_loses_its_triangles_where_it_is_flat)
{
    const xm_shape_options box = {.kind = XM_SHAPE_BOX, .segments = {92, 92}};
    xm_scene *scene = owned_scene(xm_shape(&box, NULL));
    const xm_mesh *mesh = scene->meshes;
    assert_true(mesh->triangle_count > 100000);
    for (xm_vec3 *at = mesh->positions; at < mesh->positions + mesh->vertex_count; at++)
        if (at->y == 0.5F && fabsf(at->x) < 0.49F && fabsf(at->z) < 0.49F)
            at->y += 0.02F * sinf(30 * at->x) * sinf(30 * at->z);
    assert_near(simplify(scene, 0.1F, false).ratio, 0.1, 1e-4);
    assert_true(is_watertight(scene));
    size_t on_top = 0;
    for (size_t i = 0; i < mesh->triangle_count; i++)
        on_top += fabsf(mesh->positions[mesh->indices[3 * i]].y - 0.5F) < 0.03F;
    assert_true(on_top > mesh->triangle_count * 8 / 10);
}

static bool simplify_a_copy(void *scene, xm_report *report)
{
    xm_scene *copy = xm_copy(scene, report);
    const bool ok = copy && xm_simplify(copy, &(xm_simplify_options){.cross_seams = true}, report);
    assert_true(!copy || xm_validate(copy, NULL));
    xm_free(copy);
    return ok;
}

TEST(collapsing_survives_any_failed_allocation)
{
    fail_each_allocation(simplify_a_copy, palette_grid());
    fail_each_allocation(simplify_a_copy, jointed_tube());
}

RUN_CASES(CASE(a_ratio_missed_by_far_is_a_warning_that_names_the_remedy),
          CASE(crossing_seams_reaches_the_ratio_with_the_colours_in_their_places),
          CASE(crossing_seams_opens_no_crack_and_keeps_every_material),
          CASE(a_joint_keeps_the_rings_that_bend_it), CASE(any_rig_stays_valid_across_seams),
          CASE(a_large_surface_stays_closed_and_round_on_any_number_of_threads),
          CASE(a_large_surface_loses_its_triangles_where_it_is_flat),
          CASE(collapsing_survives_any_failed_allocation))
