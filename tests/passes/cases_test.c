/* Each pass on models whose right result is known. */
#include "passes/near.h"
#include "passes/rig.h"

#include <stdio.h>

#define X_TEXT "xof 0303txt 0032\n"
#define X_TRIANGLE "3; 0;0;0;, 0;1;0;, 1;0;0;; 1; 3;0,1,2;;"
#define X_MIRROR "FrameTransformMatrix { 1,0,0,0, 0,0,1,0, 0,1,0,0, 0,0,0,1;; }"
#define X_IDENTITY "1,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,0,1;;"

static void set_normals(xm_scene *scene, xm_normals_mode mode, float crease)
{
    const xm_normals_options options = {mode, crease >= 0, .crease = crease};
    assert_true(xm_normals(scene, &options, test_report()));
}

static void weld(xm_scene *scene, float distance)
{
    assert_true(xm_weld(scene, &(xm_weld_options){.distance = distance}, test_report()));
}

static xm_simplify_result simplify(xm_scene *scene, float ratio)
{
    xm_simplify_result result;
    assert_true(
        xm_simplify(scene, &(xm_simplify_options){ratio, .result = &result}, test_report()));
    assert_true(xm_validate(scene, test_report()));
    return result;
}

static xm_scene *without_uvs(xm_scene *scene)
{
    free(scene->meshes->uvs);
    scene->meshes->uvs = NULL;
    return scene;
}

static double distance(xm_vec3 a, xm_vec3 b)
{
    return vector_length(vector_sub(vector_of(a), vector_of(b)));
}

/* ---- Welding -------------------------------------------------------------------------------- */

TEST(near_points_get_the_leader_that_a_full_search_finds)
{
    enum { COUNT = 1500 };
    static const float spreads[] = {0, 0.001F, 0.03F, 0.2F, 1e30F};
    xm_vec3 *points = OWNED_ARRAY(xm_vec3, COUNT);
    uint64_t seed = 1;
    for (const float *s = spreads; s < spreads + COUNT_OF(spreads); s++) {
        for (size_t i = 0; i < 3 * COUNT; i++)
            ((float *)points)[i] = random_between(&seed, -*s, *s);
        const uint32_t *leaders = owned(find_near_points(points, COUNT, 0.02));
        for (uint32_t i = 0; i < COUNT; i++) {
            uint32_t best = i;
            for (uint32_t j = 0; j < i; j++)
                if (leaders[j] == j && distance(points[i], points[j]) <=
                                           (best == i ? 0.02 : distance(points[i], points[best])))
                    best = j;
            assert_int_equal(leaders[i], best);
        }
    }
}

TEST(welding_closes_gaps_and_keeps_seams)
{
    xm_scene *scene = rig_shape(XM_SHAPE_TORUS, 16);
    xm_mesh *mesh = scene->meshes;
    rig_unweld(scene);
    uint64_t seed = 2;
    for (size_t i = 0; i < mesh->vertex_count; i++)
        mesh->positions[i].x += random_between(&seed, -0.001F, 0.001F);
    weld(scene, 0);
    assert_false(is_watertight(scene));
    weld(scene, 0.003F);
    assert_true(is_watertight(scene));
    assert_int_equal(mesh->vertex_count, 17 * 9);
    assert_int_equal(mesh->triangle_count, 2 * 16 * 8);
    weld(without_uvs(scene), 0);
    assert_int_equal(mesh->vertex_count, 16 * 8);

    scene->frames->matrix = (xm_matrix){{[0] = 1e3F, [5] = 1e3F, [10] = 1e3F, [15] = 1}};
    weld(scene, 10);
    assert_int_equal(mesh->vertex_count, 16 * 8);
    weld(scene, 1e4F);
    assert_int_equal(mesh->triangle_count, 0);
    assert_contains(test_messages(), "warning: welding collapsed every triangle of 1 mesh");
}

TEST(welding_is_stopped_by_own_normals_colours_and_weights_only)
{
    static const struct {
        const char *children;
        size_t vertices;
    } cases[] = {
        {"", 4},
        {"MeshNormals { 2; 0;0;-1;, 0;1;0;; 2; 3;0,0,0;, 3;1,1,1;; }", 6},
        {"MeshNormals { 2; 0;0;-1;, 0;0.0001;-1;; 2; 3;0,0,0;, 3;1,1,1;; }", 4},
        {"MeshVertexColors { 1; 3;1;0;0;1;;; }", 5},
        {"SkinWeights { \"b\"; 2; 1,3; 1.0,0.5; " X_IDENTITY " }", 5},
        {"SkinWeights { \"b\"; 2; 1,3; 1.0,1.0; " X_IDENTITY " }", 4},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char text[400];
        snprintf(text, sizeof text,
                 X_TEXT "Frame b {} Mesh { 6; 0;0;0;, 0;1;0;, 1;0;0;, 0;1;0;, 1;1;0.5;, 1.001;0;0;;"
                        "2; 3;0,1,2;, 3;3,4,5;; %s }",
                 cases[i].children);
        xm_scene *scene = load_text(text);
        set_normals(scene, XM_NORMALS_KEEP, -1);
        weld(scene, 0.01F);
        assert_int_equal(scene->meshes->vertex_count, cases[i].vertices);
    }
}

/* ---- Normals and tangents ------------------------------------------------------------------- */

TEST(normals_are_weighted_by_angle_and_smooth_across_uv_seams)
{
    /* A box's corner has one triangle of some sides and two of others, and UVs that all differ. */
    xm_scene *scene = rig_shape(XM_SHAPE_BOX, 1);
    const xm_mesh *mesh = scene->meshes;
    set_normals(scene, XM_NORMALS_SMOOTH, -1);
    for (size_t i = 0; i < mesh->vertex_count; i++)
        assert_near(
            distance(mesh->normals[i], vector_rounded(vector_unit(vector_of(mesh->positions[i])))),
            0, 1e-6);
}

TEST(a_crease_keeps_sharper_edges_hard)
{
    static const struct {
        xm_normals_mode mode;
        float crease;
        size_t vertices;
    } cases[] = {{XM_NORMALS_SMOOTH, -1, 18}, {XM_NORMALS_SMOOTH, 90, 18},
                 {XM_NORMALS_SMOOTH, 89, 34}, {XM_NORMALS_SMOOTH, 46, 34},
                 {XM_NORMALS_SMOOTH, 44, 50}, {XM_NORMALS_FLAT, -1, 50},
                 {XM_NORMALS_NONE, -1, 18},   {XM_NORMALS_KEEP, 0, 34}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        xm_scene *scene = without_uvs(rig_shape(XM_SHAPE_CYLINDER, 8));
        weld(scene, 0);
        set_normals(scene, cases[i].mode, cases[i].crease);
        assert_int_equal(scene->meshes->vertex_count, cases[i].vertices);
        assert_near(measures_of(scene).normals_agree, cases[i].mode != XM_NORMALS_NONE, 0);
    }
}

TEST(generated_normals_face_the_way_the_world_sees_the_triangles)
{
    static const char *const texts[] = {
        X_TEXT "Frame { " X_MIRROR " Mesh { " X_TRIANGLE " } }",
        X_TEXT "Frame { " X_MIRROR " Frame { " X_MIRROR " Mesh { " X_TRIANGLE " } } }",
        X_TEXT "Frame b { " X_MIRROR " } Mesh { " X_TRIANGLE
               " SkinWeights { \"b\"; 3; 0,1,2; 1.0,1.0,1.0; " X_IDENTITY " } }",
        X_TEXT "Mesh { 3; 0;0;0;, 0;1;0;, 1;0;0;; 2; 3;0,1,2;, 3;0,2,1;; }"};
    for (size_t i = 0; i < 3 * COUNT_OF(texts); i++) {
        xm_scene *scene = load_text(texts[i / 3]);
        set_normals(scene, (xm_normals_mode)(i % 3), -1);
        for (int step = 0; step < 2; step++) {
            assert_true(step == 0 || xm_merge(scene, test_report()));
            weld(scene, 0);
            const xm_mesh *mesh = scene->meshes;
            xm_vec3 p[6], normals[6];
            assert_true(xm_pose_mesh(mesh, owned(matrices_at_rest(scene)), p, normals, NULL));
            for (const uint32_t *at = mesh->indices; at < mesh->indices + 3 * mesh->triangle_count;
                 at += 3) {
                const vector facing =
                    vector_facing(vector_of(p[at[0]]), vector_of(p[at[1]]), vector_of(p[at[2]]));
                assert_near(vector_dot(facing, vector_of(normals[at[0]])), 1, 1e-6);
            }
        }
    }
}

static xm_vec3 stream_at(const xm_mesh *mesh, size_t stream, size_t corner)
{
    xm_vec3 value;
    memcpy(&value, mesh->streams[stream].words + 3 * mesh->indices[corner], sizeof value);
    return value;
}

TEST(tangents_follow_u_and_v_and_part_where_the_texture_is_mirrored)
{
    xm_scene *scene =
        load_text(X_TEXT "Mesh { 4; 0;0;0;, 0;1;0;, 1;0;0;, -1;0;0;; 2; 3;0,1,2;, "
                         "3;0,3,1;; MeshTextureCoords { 4; 0;1;, 0;0;, 1;1;, 1;1;; } }");
    const xm_mesh *mesh = scene->meshes;
    assert_true(xm_tangents(scene, test_report()));
    assert_contains(test_messages(), "has no normals");
    set_normals(scene, XM_NORMALS_KEEP, -1);
    for (int again = 0; again < 2; again++) {
        assert_true(xm_tangents(scene, test_report()));
        assert_int_equal(mesh->vertex_count, 6);
        assert_int_equal(mesh->stream_count, 2);
        for (size_t i = 0; i < 6; i++) {
            assert_near(distance(stream_at(mesh, 0, i), (xm_vec3){i < 3 ? 1 : -1, 0, 0}), 0, 1e-6);
            assert_near(distance(stream_at(mesh, 1, i), (xm_vec3){0, -1, 0}), 0, 1e-6);
        }
    }
    assert_true(xm_flip(scene, &(xm_flip_options){.v = true}, test_report()));
    assert_near(stream_at(mesh, 1, 0).y, 1, 1e-6);
}

/* ---- Simplifying, optimizing and splitting -------------------------------------------------- */

static xm_scene *striped_sphere(void)
{
    xm_scene *scene = rig_shape(XM_SHAPE_SPHERE, 48);
    xm_mesh *mesh = scene->meshes;
    free(mesh->materials);
    mesh->materials = array_zeroed(mesh->material_count = 4, sizeof *mesh->materials);
    for (size_t i = 0; i < mesh->triangle_count; i++)
        mesh->subsets[i] = i == 1000 ? 3 : (uint32_t)(i / 400 % 3);
    return scene;
}

TEST(simplifying_keeps_shape_materials_and_seams)
{
    for (int pieces = 0; pieces < 2; pieces++) {
        xm_scene *scene = striped_sphere();
        const xm_measures before = measures_of(scene);
        assert_true(!pieces || xm_split(scene, &(xm_split_options){700}, test_report()));
        const xm_simplify_result result = simplify(scene, 0.25F);
        assert_string_equal(test_messages(), "");
        assert_near(result.ratio, 0.25, 0.005);
        assert_near(result.error, 0.02, 0.019);
        assert_near(measures_of(scene).signed_volume / before.signed_volume, 0.97, 0.03);
        assert_true(is_watertight(scene));
        for (const xm_mesh *mesh = scene->meshes; mesh < scene->meshes + scene->mesh_count;
             mesh++) {
            unsigned subsets = 0;
            for (size_t i = 0; i < mesh->triangle_count; i++) {
                const uint32_t *at = mesh->indices + 3 * i;
                subsets |= 1U << mesh->subsets[i];
                assert_near(mesh->uvs[at[0]].u, mesh->uvs[at[1]].u, 0.6);
            }
            assert_int_equal(subsets, (1U << mesh->material_count) - 1);
        }
    }
}

TEST(a_sphere_keeps_its_shape_and_texture_though_its_poles_have_many_vertices)
{
    xm_scene *scene = rig_shape(XM_SHAPE_SPHERE, 32);
    const xm_mesh *mesh = scene->meshes;
    assert_near(simplify(scene, 0.1F).ratio, 0.1, 0.002);
    assert_near(measures_of(scene).signed_volume, 3.8, 0.4);
    assert_true(is_watertight(scene));
    for (size_t i = 0; i < 3 * mesh->triangle_count; i++)
        assert_near(mesh->uvs[mesh->indices[i]].u, mesh->uvs[mesh->indices[i - i % 3]].u, 0.4);
    assert_string_equal(test_messages(), "");
    simplify(scene, 0.125F);
    assert_contains(test_messages(), "note: simplifying to 12 triangles moved the surface by ");
}

TEST(flat_shading_does_not_stop_simplifying_and_stays_flat)
{
    for (int own = 0; own < 2; own++) {
        xm_scene *scene = rig_shape(XM_SHAPE_SPHERE, 24);
        const xm_mesh *mesh = scene->meshes;
        set_normals(scene, XM_NORMALS_FLAT, -1);
        assert_true(xm_flip(scene, &(xm_flip_options){.normals = true}, test_report()));
        if (own) {
            scene->meshes->normal_recipe = (xm_normal_recipe){0};
            mesh->normals[mesh->indices[100]].x += 0.001F; /* an exporter's rounding */
        }
        assert_near(simplify(scene, 0.5F).ratio, 0.5, 0.01);
        assert_string_equal(test_messages(), "");
        assert_near(measures_of(scene).normals_agree, 0, 0);
        for (const uint32_t *at = mesh->indices; at < mesh->indices + 3 * mesh->triangle_count;
             at += 3)
            assert_near(distance(mesh->normals[at[0]], mesh->normals[at[1]]), 0, 1e-3);
    }
}

TEST(triangles_go_from_the_mesh_that_misses_them_least)
{
    xm_scene *scene = rig_shape(XM_SHAPE_SPHERE, 32), *box = rig_shape(XM_SHAPE_BOX, 1);
    xm_mesh *meshes = realloc(scene->meshes, 2 * sizeof *meshes);
    assert_non_null(meshes);
    scene->meshes = meshes;
    meshes[scene->mesh_count++] = *without_uvs(box)->meshes;
    box->mesh_count = 0;
    set_normals(scene, XM_NORMALS_NONE, -1);
    assert_near(simplify(scene, 0.25F).ratio, 0.25, 0.002);
    assert_int_equal(meshes[1].triangle_count, 12);
}

TEST(a_ratio_out_of_reach_does_not_cost_the_shape)
{
    xm_scene *scene = rig_shape(XM_SHAPE_SPHERE, 32);
    const xm_mesh *mesh = scene->meshes;
    rig_unweld(scene);
    for (size_t i = 0; i < mesh->vertex_count / 4; i++)
        mesh->uvs[i].u = (float)i;
    const xm_simplify_result result = simplify(scene, 0.2F);
    assert_near(result.ratio, 0.35, 0.1);
    assert_near(result.error, 0.03, 0.02);
    assert_near(measures_of(scene).signed_volume, 3.7, 0.5);
    assert_contains(test_messages(), ", not 0.2, with an error of ");
    assert_lacks(test_messages(), "--normals");
}

/* Misses a triangle, in a cache that keeps the last 16 vertices that it loaded. */
static double cache_misses(const xm_mesh *mesh)
{
    size_t *loaded_at = OWNED_ARRAY(size_t, mesh->vertex_count), misses = 0;
    for (size_t i = 0; i < 3 * mesh->triangle_count; i++)
        if (!loaded_at[mesh->indices[i]] || misses - loaded_at[mesh->indices[i]] >= 16)
            loaded_at[mesh->indices[i]] = ++misses;
    return (double)misses / (double)mesh->triangle_count;
}

TEST(optimizing_drops_and_orders)
{
    xm_scene *scene = striped_sphere();
    const xm_mesh *mesh = scene->meshes;
    const size_t triangles = mesh->triangle_count;
    mesh->indices[3000 + 3] = mesh->indices[3000 + 4];
    assert_true(cache_misses(mesh) > 1);
    rig_unweld(scene);
    assert_true(xm_optimize(scene, NULL, test_report()));
    assert_int_equal(mesh->triangle_count, triangles - 1);
    assert_true(cache_misses(mesh) < 0.8);
    for (size_t i = 0, seen = 0; i < 3 * mesh->triangle_count; i++) {
        assert_true(mesh->indices[i] <= seen);
        seen += mesh->indices[i] == seen;
        assert_true(i < 3 || mesh->subsets[i / 3 - 1] <= mesh->subsets[i / 3]);
    }
}

TEST(splitting_fits_16_bits_and_wines_materials)
{
    xm_scene *scene = rig_shape(XM_SHAPE_TORUS, 400);
    xm_mesh *mesh = scene->meshes;
    const xm_measures before = measures_of(scene);
    free(mesh->materials);
    mesh->materials = array_zeroed(mesh->material_count = 300, sizeof *mesh->materials);
    for (uint32_t i = 0; i < 600; i++)
        mesh->subsets[i] = i % 300;
    assert_true(xm_split(scene, NULL, test_report()));
    assert_int_equal(scene->mesh_count, 4);
    for (size_t i = 0; i < scene->mesh_count; i++) {
        assert_in_range(scene->meshes[i].vertex_count, 3, 65535);
        assert_in_range(scene->meshes[i].triangle_count, 1, 65535);
        assert_in_range(scene->meshes[i].material_count, 1, 200);
    }
    assert_string_equal(scene->meshes[0].name, "torus");
    assert_string_equal(scene->meshes[3].name, "torus_4");
    assert_near(measures_of(scene).signed_volume, before.signed_volume, 1e-9);
}

TEST(threads_change_no_result)
{
    written files[2];
    for (unsigned i = 0; i < 2; i++) {
        const unsigned threads = 1 + 3 * i;
        xm_scene *scene = rig_shape(XM_SHAPE_TEAPOT, 19);
        assert_true(
            xm_split(scene, &(xm_split_options){2000}, NULL) &&
            xm_normals(scene, &(xm_normals_options){XM_NORMALS_FLAT, .threads = threads}, NULL) &&
            xm_weld(scene, &(xm_weld_options){1e-4F, threads}, NULL) &&
            xm_optimize(scene, &(xm_optimize_options){threads}, NULL) &&
            xm_simplify(scene, &(xm_simplify_options){.threads = threads}, NULL));
        files[i] = write_x(scene, XM_FORMAT_BINARY, 1);
    }
    assert_int_equal(files[0].size, files[1].size);
    assert_memory_equal(files[0].bytes, files[1].bytes, files[0].size);
}

/* ---- What cannot follow --------------------------------------------------------------------- */

TEST(adjacency_follows_a_reversal_and_goes_with_its_numbers)
{
    xm_scene *scene = load_text(X_TEXT "Mesh { " X_TRIANGLE " FaceAdjacency { 3; 7,8,9; } }");
    assert_true(xm_flip(scene, &(xm_flip_options){.winding = true}, test_report()));
    weld(scene, 0);
    assert_int_equal(scene->meshes->objects.items->values[1].integer, 9);
    assert_true(xm_optimize(scene, NULL, test_report()));
    assert_int_equal(scene->meshes->objects.count, 0);
    assert_contains(test_messages(), "warning: dropped 1 FaceAdjacency object,");
    assert_int_equal(test_report()->losses, 1);
}

TEST(a_refused_transform_says_why_and_changes_nothing)
{
    static const struct {
        const char *text;
        xm_vec3 scale;
        const char *reason;
    } cases[] = {
        {X_TEXT "Frame f { Mesh { " X_TRIANGLE " } } AnimationSet { Animation { {f} "
                "AnimationKey { 0; 1; 0;4;1,0,0,0;;; } } }",
         {1, 2, 1},
         "shear the animated frame 'f'"},
        {X_TEXT "Mesh { " X_TRIANGLE " DeclData { 1; 14;0;6;0;; 3; 1,2,3; } }",
         {-1, 1, 1},
         "packs tangents"},
        {X_TEXT "Mesh { " X_TRIANGLE " } PatchMesh { 1; 0;0;0;; 0;; }",
         {2, 2, 2},
         "this PatchMesh"},
        {X_TEXT "Mesh { 3; 1;0;0;, 0;1;0;, 1e20;0;0;; 1; 3;0,1,2;; }",
         {1e20F, 1, 1},
         "would not fit"},
        {X_TEXT "Mesh { " X_TRIANGLE " }", {1, 0, 1}, "not 0 along any axis"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        xm_scene *scene = load_text(cases[i].text);
        const char *before = x_text_of(scene);
        assert_false(
            xm_transform(scene, &(xm_transform_options){.scale = cases[i].scale}, test_report()));
        assert_contains(test_messages(), cases[i].reason);
        assert_string_equal(x_text_of(scene), before);
    }
}

TEST(options_out_of_range_are_errors)
{
    xm_scene *scene = rig_shape(XM_SHAPE_BOX, 1);
    assert_false(xm_weld(scene, &(xm_weld_options){.distance = NAN}, test_report()));
    assert_false(xm_normals(scene, &(xm_normals_options){.use_crease = true, 181}, test_report()));
    assert_false(xm_simplify(scene, &(xm_simplify_options){.ratio = 2}, test_report()));
    assert_false(xm_split(scene, &(xm_split_options){2}, test_report()));
    assert_int_equal(test_report()->errors, 4);
}

TEST(merging_keeps_frames_that_mark_a_place)
{
    xm_scene *scene = load_text(X_TEXT "Frame gun { Mesh { " X_TRIANGLE " } Frame muzzle {} }"
                                       "Frame crate { Mesh { " X_TRIANGLE " } }");
    assert_true(xm_merge(scene, test_report()));
    assert_int_equal(scene->frame_count, 3);
    assert_string_equal(scene->frames[1].name, "muzzle");
    assert_string_equal(scene->frames[scene->meshes->frame].name, "merged");
    assert_int_equal(scene->meshes->bone_count, 0);
}

TEST(pieces_get_names_that_no_other_mesh_has)
{
    xm_scene *scene =
        load_text(X_TEXT "Mesh a { 4; 0;0;0;, 1;0;0;, 1;1;0;, 0;1;0;; 1; 4;0,1,2,3;; }"
                         "Mesh a_2 { " X_TRIANGLE " }");
    assert_true(xm_split(scene, &(xm_split_options){3}, test_report()));
    assert_int_equal(scene->mesh_count, 3);
    assert_string_equal(scene->meshes[0].name, "a");
    assert_string_equal(scene->meshes[1].name, "a_3");
    assert_string_equal(scene->meshes[2].name, "a_2");
}

RUN_CASES(CASE(pieces_get_names_that_no_other_mesh_has),
          CASE(near_points_get_the_leader_that_a_full_search_finds),
          CASE(welding_closes_gaps_and_keeps_seams),
          CASE(welding_is_stopped_by_own_normals_colours_and_weights_only),
          CASE(normals_are_weighted_by_angle_and_smooth_across_uv_seams),
          CASE(a_crease_keeps_sharper_edges_hard),
          CASE(generated_normals_face_the_way_the_world_sees_the_triangles),
          CASE(tangents_follow_u_and_v_and_part_where_the_texture_is_mirrored),
          CASE(simplifying_keeps_shape_materials_and_seams),
          CASE(a_sphere_keeps_its_shape_and_texture_though_its_poles_have_many_vertices),
          CASE(flat_shading_does_not_stop_simplifying_and_stays_flat),
          CASE(triangles_go_from_the_mesh_that_misses_them_least),
          CASE(a_ratio_out_of_reach_does_not_cost_the_shape), CASE(optimizing_drops_and_orders),
          CASE(splitting_fits_16_bits_and_wines_materials), CASE(threads_change_no_result),
          CASE(adjacency_follows_a_reversal_and_goes_with_its_numbers),
          CASE(a_refused_transform_says_why_and_changes_nothing),
          CASE(options_out_of_range_are_errors), CASE(merging_keeps_frames_that_mark_a_place))
