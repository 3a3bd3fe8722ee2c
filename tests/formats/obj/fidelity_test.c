/* Nothing of an OBJ is lost or misread silently. */
#include "base/array.h"
#include "base/buffer.h"
#include "formats/obj/reading.h"

#include <math.h>
#include <string.h>

#define QUAD "v 0 0 0\nv 2 0 0\nv 2 3 0\nv 0 3 0\n"
#define UTM_QUAD                                                                                   \
    "v 500000.00 5400000.00 100\nv 500000.20 5400000.00 100\nv 500000.20 5400000.20 100\n"         \
    "v 500000.00 5400000.20 100\nf 1 2 3 4\n"

static xm_scene *load_with(const char *text, xm_load_options options)
{
    forget_messages();
    xm_scene *scene =
        owned_scene(xm_load_memory(text, strlen(text), NULL, &options, test_report()));
    assert_true(xm_validate(scene, test_report()));
    return scene;
}

static xm_measures measure(const xm_scene *scene)
{
    xm_measures measures;
    assert_true(xm_measure(scene, &measures, NULL));
    return measures;
}

/* So many lines that what follows them lies in a later chunk. */
static const char *after_padding(const char *before, const char *after)
{
    buffer text = {0};
    buffer_add_text(&text, before);
    for (int i = 0; i < 100000; i++)
        buffer_add_text(&text, "s off\r\n");
    buffer_add_text(&text, after);
    return owned(buffer_take(&text));
}

/* ---- Far from the origin -------------------------------------------------------------------- */

TEST(a_far_model_is_shifted_before_it_is_rounded)
{
    const char *const texts[] = {
        UTM_QUAD, UTM_QUAD "v 0 0 0\nv nan 0 0\n", after_padding("", UTM_QUAD),
        "v 5e5 5,4e6 100\nv 500000,2 +5400000 100\nv 5.000002E+5,5400000.2,100\n"
        "v 500000 \\\n5400000.200000000000000000000001 100.0\nf 1 2 3 4\n"};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        const xm_scene *scene = load_with(texts[i], (xm_load_options){.center = true});
        assert_lacks(test_messages(), "precision");
        assert_vec3(measure(scene).min, -0.1, -0.1, 0);
        assert_vec3(measure(scene).max, 0.1, 0.1, 0);
        assert_near(measure(scene).area, 0.04, 1e-8);
        assert_near(scene->origin[0], 500000.1, 1e-8);
        assert_near(scene->origin[1], 5400000.1, 1e-8);
        assert_near(scene->origin[2], -100, 1e-8);
    }
}

TEST(without_center_a_far_model_gets_a_warning_that_names_it)
{
    const xm_scene *scene = load_with(UTM_QUAD, (xm_load_options){0});
    assert_contains(test_messages(), "1:1: warning: precision is lost");
    assert_contains(test_messages(), "--center");
    assert_near(scene->origin[0], 0, 0);
}

TEST(a_model_that_floats_hold_is_left_alone)
{
    static const char *const texts[] = {
        "v 500000 5400000 0\nv 500001 5400000 0\nv 500000 5400000.5 0\nf 1 2 3\n",
        "v 1000.1234 0 0\nv 1001.1234 0 0\nv 1000.1234 1 0\nf 1 2 3\n",
        "v 0.12345678901234 0 0\nv 1e-9 0 0\nv 0 1 0\nf 1 2 3\n"};
    for (size_t i = 0; i < 2 * COUNT_OF(texts); i++) {
        const xm_scene *scene = load_with(texts[i / 2], (xm_load_options){.center = i % 2});
        assert_string_equal(test_messages(), "");
        assert_near(scene->origin[0], 0, 0);
    }
}

/* ---- Damage --------------------------------------------------------------------------------- */

TEST(a_bad_uv_or_normal_index_costs_only_that_part)
{
    const struct {
        const char *text, *message;
        bool has_uvs;
    } cases[] = {
        {QUAD "f 1//1 2//2 3//3 4//4\n", "5:6: warning: generated the normal of 4 corners", false},
        {QUAD "vn 0 0 1\nf 1/1 2/2 3/3 4/4\n", "6:5: warning: dropped the UV of 4 corners", false},
        {QUAD "vt 0 0\nvn 0 0 1\nf 1/1/0 2/1/1 3/1/1 4/1/1\n",
         "7:7: warning: generated the normal of 1 corner ", true},
        {QUAD "vt 0 0\nf 1/-1 2/-2 3/99999999999 4/1\n", "6:10: warning: dropped the UV of 2",
         true},
        {QUAD "f 1/-1 2/-1 3/-1 4/-1\nvt 0 0\n", "5:5: warning: dropped the UV of 4", false},
        {after_padding(QUAD "vt 0 0\nf 1/1 2/1 3/1\n", "f 1/1 3/1 4/2\n"),
         "100007:13: warning: dropped the UV of 1 corner ", true},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const xm_scene *scene = load_with(cases[i].text, (xm_load_options){0});
        assert_contains(test_messages(), cases[i].message);
        assert_int_equal(measure(scene).triangles, 2);
        assert_near(measure(scene).area, 6, 1e-6);
        assert_int_equal(scene->meshes->uvs != NULL, cases[i].has_uvs);
        for (size_t v = 0; v < scene->meshes->vertex_count; v++)
            assert_vec3(scene->meshes->normals[v], 0, 0, -1);
    }
}

TEST(conflict_markers_are_named)
{
    assert_contains(load_errors("<<<<<<< HEAD\n" TRIANGLE),
                    "1:1: error: this is one of Git's conflict");
    assert_contains(load_errors(THREE_VERTICES "<<<<<<< HEAD\nf 1 2 3\n=======\n>>>>>>> topic\n"),
                    "4:1: error: this is one of Git's conflict");
    put_text("a.mtl", "newmtl m\n<<<<<<< HEAD\nKd 1 0 0\n=======\nKd 0 1 0\n>>>>>>> topic\n");
    assert_null(xm_load(put_text("a.obj", "mtllib a.mtl\n" TRIANGLE), NULL, test_report()));
    assert_contains(test_messages(), "a.mtl:2:1: error: this is one of Git's conflict");
}

/* ---- What rewriting would lose -------------------------------------------------------------- */

#define USES_M "mtllib a.mtl\nusemtl m\n"

static size_t count_losses(const char *path, bool lossless)
{
    forget_messages();
    const size_t before = test_report()->losses;
    owned_scene(xm_load(path, &(xm_load_options){.lossless = lossless}, test_report()));
    return test_report()->losses - before;
}

TEST(each_thing_that_only_the_text_holds_is_a_loss)
{
    const struct {
        const char *obj, *mtl, *message;
    } cases[] = {
        {USES_M QUAD "f 1 2 3 4\n", "newmtl m", "7:1: note: rewriting would lose 1 quad"},
        {USES_M QUAD "f 1 2 3\n", "newmtl m", "6:1: note: rewriting would lose 1 vertex that no"},
        {USES_M TRIANGLE "vt 0 0\n", "newmtl m", "1 UV that no face uses"},
        {USES_M TRIANGLE "vn 0 0 1\n", "newmtl m", "1 normal that no face uses"},
        {USES_M TRIANGLE "o marker\n", "newmtl m", "1 object with no faces"},
        {USES_M "#mine\n" TRIANGLE "s 1 # too\n", "newmtl m",
         "3:1: note: rewriting would lose 2 comments"},
        {after_padding(USES_M TRIANGLE, "# late"), "newmtl m",
         "100007:1: note: rewriting would lose 1 comment"},
        {USES_M "v 0.123456789 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n", "newmtl m",
         "3:3: note: rewriting would lose 1 number's digits"},
        {USES_M THREE_VERTICES "vt 0 1e-9\nf 1/1 2/1 3/1\n", "newmtl m", "1 number's digits"},
        {USES_M THREE_VERTICES "vt 0 0 0.5\nf 1/1 2/1 3/1\n", "newmtl m", "1 W coordinate"},
        {USES_M THREE_VERTICES "vn 0 0 1\ns 4\nf 1//1 2//1 3//1\n", "newmtl m", "smoothing group"},
        {USES_M TRIANGLE "mtllib gone.mtl\n", "newmtl m", "the link to 'gone.mtl'"},
        {TRIANGLE, "newmtl m", "which this OBJ does not use"},
        {USES_M TRIANGLE, "newmtl m\nnewmtl n\n",
         "a.mtl:2:1: note: rewriting would lose the material 'n'"},
        {USES_M TRIANGLE, "newmtl m\nKd 1 1 1 # white\n",
         "a.mtl:2:9: note: rewriting would lose 1 comment"},
        {USES_M TRIANGLE, "newmtl m\nNs 272.250012\n", "1 number's digits"},
        {USES_M TRIANGLE, "Kd 1 1 1\nnewmtl m\n", "before the first 'newmtl'"},
        {USES_M TRIANGLE, "newmtl m\nillum 1\n", "would change 'illum'"},
        {USES_M TRIANGLE, "newmtl m\nTr 1\n", "taking it as opaque"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        put_text("a.mtl", cases[i].mtl);
        const char *path = put_text("a.obj", cases[i].obj);
        assert_int_equal(count_losses(path, false), 0);
        assert_int_equal(count_losses(path, true), 1);
        assert_contains(test_messages(), cases[i].message);
    }
}

TEST(digits_that_a_float_gives_back_are_no_loss)
{
    const char *path =
        put_text("a.obj", "v 0.1000000000 123.456787 0.30000001192092896\n"
                          "v 1 0 0 1\nv 0 1e-005 0\nvt 0.001 0.001 0\nf 1/1 2/1 3/1\n");
    assert_int_equal(count_losses(path, true), 0);
}

TEST(a_file_that_xmesh_wrote_has_no_loss_and_comes_back_the_same)
{
    xm_scene *scene = owned_scene(xm_shape(&(xm_shape_options){.kind = XM_SHAPE_TORUS}, NULL));
    xm_mesh *mesh = scene->meshes;
    assert_true(text_assign(&mesh->name, "ring"));
    uint64_t seed = 1;
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        mesh->positions[i].x =
            ldexpf(i % 2 ? 1 : random_between(&seed, -1, 1), (int)(i % 120) - 60);
        mesh->uvs[i].v = random_between(&seed, -3, 3);
    }
    const char *path = scratch("a.obj");
    assert_true(xm_save(scene, path, NULL, NULL));
    const char *first = get_bytes(path, NULL);
    assert_int_equal(count_losses(path, true), 0);
    scene = owned_scene(xm_load(path, &(xm_load_options){.lossless = true}, NULL));
    assert_true(xm_save(scene, path, NULL, NULL));
    assert_contains(first, "\ng ring\n");
    assert_string_equal(get_bytes(path, NULL), first);
}

/* ---- Export --------------------------------------------------------------------------------- */

TEST(a_skinned_mesh_is_written_in_its_rest_pose)
{
    const xm_scene *scene = load_text(
        "xof 0303txt 0032\nFrame b { FrameTransformMatrix { 1,0,0,0, 0,0,-1,0, 0,1,0,0, 0,0,0,1;; "
        "} }"
        "Frame f { FrameTransformMatrix { 1,0,0,0, 0,1,0,0, 0,0,1,0, 7,0,0,1;; }"
        "Mesh { 3; 0;0;0;, 0;0;10;, 1;0;0;; 1; 3;0,1,2;; MeshNormals { 1; 0;1;0;; 1; 3;0,0,0;; }"
        "SkinWeights { \"b\"; 3; 0,1,2; 1.0,1.0,1.0; 1,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,0,1;; } } }");
    assert_true(xm_save(scene, scratch("a.obj"), NULL, NULL));
    const xm_scene *back = load_file(scratch("a.obj"));
    assert_vec3(measure(back).min, 0, 0, 0);
    assert_vec3(measure(back).max, 1, 10, 0);
    assert_vec3(back->meshes->normals[0], 0, 0, -1);
}

static bool load_every_slow_way(void *path, xm_report *report)
{
    xm_scene *scene = xm_load(path, &(xm_load_options){.center = true, .lossless = true}, report);
    xm_free(scene);
    return scene != NULL;
}

TEST(the_slow_routes_survive_any_failed_allocation)
{
    put_text("a.mtl", "# comment\nnewmtl m\nKa 1 1 1\nnorm n.png\nnewmtl n\n");
    const char *path = put_text("a.obj", USES_M UTM_QUAD "f 1/1/1 2/2/2 3/3/3\n");
    fail_each_allocation(load_every_slow_way, owned(text_copy(path)));
}

RUN_CASES(CASE(a_far_model_is_shifted_before_it_is_rounded),
          CASE(without_center_a_far_model_gets_a_warning_that_names_it),
          CASE(a_model_that_floats_hold_is_left_alone),
          CASE(a_bad_uv_or_normal_index_costs_only_that_part), CASE(conflict_markers_are_named),
          CASE(each_thing_that_only_the_text_holds_is_a_loss),
          CASE(digits_that_a_float_gives_back_are_no_loss),
          CASE(a_file_that_xmesh_wrote_has_no_loss_and_comes_back_the_same),
          CASE(a_skinned_mesh_is_written_in_its_rest_pose),
          CASE(the_slow_routes_survive_any_failed_allocation))
