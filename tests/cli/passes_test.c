/* Every option for a pass, from the command line to the file. */
#include "base/array.h"
#include "cli/user.h"

#include <stdio.h>

/* A square of 2 by 1 in two triangles that share no vertex, with a gap of 0.001 at one corner. In
 * Direct3D's space it lies from 1,0,-3 to 3,1,-3. */
#define SQUARE_OBJ                                                                                 \
    "v 1 0 3\nv 3 0 3\nv 3 1 3\nv 1 0 3\nv 3 0.999 3\nv 1 1 3\nvt 0.25 0.125\n"                    \
    "f 1/1 2/1 3/1\nf 4/1 5/1 6/1\n"

static const xm_scene *load(const char *name)
{
    return owned_scene(xm_load(scratch(name), NULL, test_report()));
}

static const xm_scene *convert(const char *input, const char *options)
{
    char command[200];
    snprintf(command, sizeof command, "convert %s -o out.x --strict %s", input, options);
    expect(0, command, "out.x");
    return load("out.x");
}

static xm_measures measure(const xm_scene *scene)
{
    xm_measures size;
    assert_true(xm_measure(scene, &size, test_report()));
    return size;
}

TEST(options_apply_in_their_own_order)
{
    /* The box's least corner; the signs of the volume and of the normals' agreement; U and V. */
    static const char *const cases[][2] = {
        {"", "1 0 -3 ++ 0.25 0.875"},
        {"--as-is", "1 0 3 ++ 0.25 0.125"},
        {"--up z", "1 3 0 ++ 0.25 0.875"},
        {"--up z --as-is", "1 3 -1 ++ 0.25 0.125"},
        {"--scale 2", "2 0 -6 ++ 0.25 0.875"},
        {"--scale -1,2,3 --up z", "-3 6 0 ++ 0.25 0.875"},
        {"--center --scale 2", "-2 -1 0 -+ 0.25 0.875"},
        {"--flip-z", "1 0 3 ++ 0.25 0.875"},
        {"--flip-z --up z", "1 3 -1 ++ 0.25 0.875"},
        {"--flip-winding", "1 0 -3 -- 0.25 0.875"},
        {"--flip-normals", "1 0 -3 +- 0.25 0.875"},
        {"--flip-normals --weld=0.01 --crease 20 --merge", "1 0 -3 +- 0.25 0.875"},
        {"--flip-winding --flip-normals", "1 0 -3 -+ 0.25 0.875"},
        {"--normals smooth --flip-winding", "1 0 -3 -+ 0.25 0.875"},
        {"--flip-u", "1 0 -3 ++ 0.75 0.875"},
        {"--flip-v", "1 0 -3 ++ 0.25 0.125"},
    };
    put_text("square.obj", SQUARE_OBJ);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const xm_scene *scene = convert("square.obj", cases[i][0]);
        const xm_measures size = measure(scene);
        char seen[80];
        snprintf(seen, sizeof seen, "%g %g %g %c%c %g %g", size.min.x + 0, size.min.y + 0,
                 size.min.z + 0, size.signed_volume > 0 ? '+' : '-',
                 size.normals_agree == 1 ? '+' : '-', scene->meshes->uvs->u, scene->meshes->uvs->v);
        assert_string_equal(seen, cases[i][1]);
    }
}

TEST(options_give_their_counts)
{
    /* Meshes, vertices, triangles and streams, and whether there are normals. */
    static const char *const cases[][3] = {
        {"square.obj", "", "1 6 2 0 normals"},
        {"square.obj", "--weld", "1 5 2 0 normals"},
        {"square.obj", "--weld=0.01", "1 4 2 0 normals"},
        {"square.obj", "--optimize", "1 5 2 0 normals"},
        {"square.obj", "--tangents", "1 6 2 2 normals"},
        {"square.obj", "--split=3 --weld=0.01", "2 6 2 0 normals"},
        {"square.obj", "--split", "1 6 2 0 normals"},
        {"fold.obj", "", "2 6 2 0 normals"},
        {"fold.obj", "--weld --merge", "1 6 2 0 normals"},
        {"fold.obj", "--normals smooth --weld --merge", "1 4 2 0 normals"},
        {"fold.obj", "--normals smooth --crease 80 --merge", "1 6 2 0 normals"},
        {"fold.obj", "--normals flat --merge", "1 6 2 0 normals"},
        {"fold.obj", "--normals none --merge", "1 4 2 0 bare"},
    };
    put_text("square.obj", SQUARE_OBJ);
    put_text("fold.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nvn 0 0 1\nvn 1 0 0\n"
                         "o a\nf 1//1 2//1 3//1\no b\nf 1//2 3//2 4//2\n");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const xm_scene *scene = convert(cases[i][0], cases[i][1]);
        const xm_measures size = measure(scene);
        char seen[80];
        snprintf(seen, sizeof seen, "%zu %zu %zu %zu %s", scene->mesh_count, size.vertices,
                 size.triangles, scene->meshes->stream_count,
                 size.has_normals ? "normals" : "bare");
        assert_string_equal(seen, cases[i][2]);
    }
}

TEST(each_level_has_half_the_triangles_and_the_later_passes)
{
    expect(0, "shape torus --segments 64", "4,096 triangles");
    convert("torus.x", "--lod 2 --split=600 --tangents --simplify 0.5");
    static const char *const names[] = {"out.x", "out_lod1.x", "out_lod2.x"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const xm_scene *scene = load(names[i]);
        assert_near((double)measure(scene).triangles, 2048 >> i, 4);
        assert_int_equal(scene->mesh_count, 4 >> i);
        assert_int_equal(scene->meshes->stream_count, 2);
    }
    assert_false(exists(scratch("out_lod3.x")));
}

TEST(a_ratio_missed_by_far_is_a_warning_with_a_remedy_that_works)
{
    expect(0, "shape sphere --normals smooth --crease 10", "960 triangles");
    expect(1, "convert sphere.x -o out.x --strict --simplify 0.25",
           "sphere.x: warning: simplifying reached a ratio of 0.");
    expect(0, "convert sphere.x -o out.x --simplify 0.25",
           "% of the size: seams and borders hold the rest; with --normals smooth, hard edges "
           "would not");
    assert_lacks(
        expect(0, "convert sphere.x -o out.x --simplify 0.25 --normals smooth", "240 triangles")
            .err,
        "note");
}

TEST(bad_values_are_wrong_usage)
{
    static const char *const options[][2] = {
        {"--scale 1,0,1", "--scale"},   {"--up x", "--up"},
        {"--weld=-1", "--weld"},        {"--crease 181", "--crease"},
        {"--simplify 0", "--simplify"}, {"--simplify 50", "--simplify"},
        {"--split=2", "--split"},       {"--tangents --normals none", "needs normals"}};
    for (size_t i = 0; i < COUNT_OF(options); i++) {
        char command[80];
        snprintf(command, sizeof command, "shape box %s", options[i][0]);
        expect(2, command, options[i][1]);
    }
}

RUN_CASES(CASE(options_apply_in_their_own_order), CASE(options_give_their_counts),
          CASE(each_level_has_half_the_triangles_and_the_later_passes),
          CASE(a_ratio_missed_by_far_is_a_warning_with_a_remedy_that_works),
          CASE(bad_values_are_wrong_usage))
