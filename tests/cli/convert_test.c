/* `xmesh convert` on single files: where the output goes, and what it may replace. */
#include "cli/user.h"

#include "base/array.h"
#include "base/text.h"

#include <string.h>

static xm_scene *load(const char *name)
{
    return owned_scene(xm_load(scratch(name), NULL, test_report()));
}

TEST(an_obj_becomes_text_x_beside_it)
{
    put_model("art/cat.v2", NULL);
    const run_result run = expect(0, "convert art/cat.v2.obj", "");
    assert_string_equal(run.out, "");
    assert_string_equal(run.err, owned(text_format("art/cat.v2.obj -> art/cat.v2.x (3 vertices, "
                                                   "1 triangle, %zu bytes)\n",
                                                   strlen(text_of("art/cat.v2.x")))));
    assert_string_equal(files_in("art"), "cat.v2.mtl cat.v2.obj cat.v2.x");
    const xm_scene *scene = load("art/cat.v2.x");
    assert_int_equal(scene->format, XM_FORMAT_TEXT);
    assert_near(scene->meshes[0].positions[2].z, -1, 0);
    assert_near(scene->materials[0].diffuse.g, 0.5, 0);
}

TEST(the_format_follows_the_option_the_name_or_the_input)
{
    static const char *const cases[][3] = {
        {"convert a.obj -f binary -o 1.x", "1.x", "xof 0303bin "},
        {"convert a.obj -f tzip -o 2.x", "2.x", "xof 0303tzip"},
        {"convert a.obj -f bzip -o 3.x", "3.x", "xof 0303bzip"},
        {"convert 3.x -o 4.x", "4.x", "xof 0303bzip"},
        {"convert 3.x -f text -d out", "out/3.x", "xof 0303txt "},
        {"convert 3.x -f obj", "3.obj", XM_OBJ_MARK},
        {"convert 3.x -o 5.OBJ", "5.mtl", XM_OBJ_MARK},
        {"convert a.obj -o 6.tmp", "6.tmp", "xof 0303txt "},
    };
    put_model("a", NULL);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_lacks(expect(0, cases[i][0], " -> ").err, "warning");
        assert_memory_equal(text_of(cases[i][1]), cases[i][2], strlen(cases[i][2]));
    }
    expect(0, "convert a.obj -o a.fbx -f text", "a.fbx: warning: this will hold .X, as -f chooses");
    expect(0, "convert a.obj -o b.x -f obj", "b.x: warning: this will hold OBJ");
}

TEST(standard_streams_carry_binary_data_unchanged)
{
    put_grid("grid.obj", 12);
    expect(0, "convert grid.obj -f binary", "");
    size_t size = 0;
    const char *bytes = get_bytes(scratch("grid.x"), &size);
    assert_non_null(memchr(bytes, '\n', size));
    assert_non_null(memchr(bytes, 0x1A, size)); /* where text ends, on Windows */
    static const char *const commands[][2] = {
        {"convert grid.obj -f binary -o -", "grid.obj -> <stdout>"},
        {"convert - <grid.x", "<stdin> -> <stdout>"},
    };
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        const run_result run = expect(0, commands[i][0], commands[i][1]);
        assert_int_equal(run.out_size, size);
        assert_memory_equal(run.out, bytes, size);
    }
    put_model("a", NULL);
    expect(0, "convert - -o piped.x <a.obj", "<stdin> -> piped.x");
    assert_near(load("piped.x")->materials[0].diffuse.g, 0.5, 0);
    expect(0, "convert a.obj -f obj -o -", "warning: the materials need an MTL");
    expect(1, "convert -", "<stdin>:1:1: error: the file is empty");
}

TEST(an_input_is_replaced_only_in_place)
{
    put_text("a.x", TRIANGLE_X);
    static const char *const refused[] = {"convert a.x", "convert a.x --force",
                                          "convert a.x -o ./a.x", "convert a.x -d ."};
    for (size_t i = 0; i < COUNT_OF(refused); i++)
        expect(1, refused[i], "a.x: error: the output would replace the input");
    assert_string_equal(text_of("a.x"), TRIANGLE_X);
    expect(0, "convert a.x --in-place -f bzip", "a.x -> a.x");
    assert_int_equal(load("a.x")->format, XM_FORMAT_BZIP);

    put_text("B.X", TRIANGLE_X);
    expect(0, "convert B.X --in-place", "B.X -> B.X");
    assert_string_equal(files_in(""), "B.X a.x");

    put_model("c", NULL);
    expect(0, "convert c.obj --in-place", "add -f obj to rewrite the OBJ");
    expect(1, "convert c.obj -o c.mtl --force", "would replace this file, which 'c.obj' uses");
}

TEST(in_place_loses_nothing_without_force)
{
    const char *with_line = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\nl 1 2\n";
    put_text("a.obj", with_line);
    expect(1, "convert a.obj -f obj --in-place", "not written: part of the input would be lost");
    assert_string_equal(text_of("a.obj"), with_line);
    assert_string_equal(files_in(""), "a.obj");
    expect(0, "convert a.obj -f obj --in-place --force", "a.obj -> a.obj");
    assert_lacks(text_of("a.obj"), "l 1 2");

    /* What is only a note on the way to .X is still a loss here. */
    put_model("b", NULL);
    put_text("b.mtl", XM_OBJ_MARK "\nnewmtl paint\nKd 1 1 1\ndisp b.png\n");
    expect(1, "convert b.obj -f obj --in-place", "part of the input would be lost");
    assert_contains(text_of("b.mtl"), "disp");
}

TEST(an_artists_obj_and_mtl_are_not_replaced_unasked)
{
    put_model("a", NULL);
    const char *obj = text_of("a.obj"), *mtl = text_of("a.mtl");
    expect(0, "convert a.obj", "");
    expect(1, "convert a.x -f obj", "a.obj: error: xmesh did not write this OBJ");
    expect(1, "convert a.x -o a.obj", "a.mtl: error: xmesh did not write this MTL");
    expect(1, "convert a.obj -f obj --in-place", "a.mtl: error: xmesh did not write this MTL");
    assert_string_equal(text_of("a.obj"), obj);
    assert_string_equal(text_of("a.mtl"), mtl);
    expect(0, "convert a.x -f obj --force", "a.x -> a.obj");
    expect(0, "convert a.x -f obj", "a.x -> a.obj");

    put_text("named.obj", obj);
    expect(0, "convert a.x -o named.obj", "");
    assert_contains(text_of("named.obj"), XM_OBJ_MARK);
}

TEST(a_failure_leaves_the_old_output)
{
    put_text("a.x", "old");
    put_text("a.obj", "v 0 0 0\nf 1 2 3\n");
    expect(1, "convert a.obj", "a.obj:2:");
    put_model("a", "gone.png");
    expect(1, "convert a.obj --strict --lod 1", "a.x: error: not written: warnings are errors");
    assert_string_equal(expect(1, "convert a.obj --strict -o -", "not written").out, "");
    expect(1, "convert a.obj -o no/a.x", "no/a.x: error: cannot write: its folder does not exist");
    expect(1, "convert a.obj -d a.x/sub", "a.x/sub: error: cannot create this folder");
    assert_string_equal(text_of("a.x"), "old");
    assert_string_equal(files_in(""), "a.mtl a.obj a.x");
}

TEST(an_output_given_as_an_operand_gets_a_hint)
{
    put_model("a", NULL);
    expect(1, "convert a.obj a.x", "; if this is the output, put -o before it\n");
}

TEST(the_reading_options_reach_the_reader)
{
    put_model("a", NULL);
    put_text("a.mtl", "newmtl paint\nKd 1 1 1\nd 0\n");
    expect(0, "convert a.obj", "--opaque makes it visible");
    assert_near(load("a.x")->materials[0].diffuse.a, 0, 0);
    expect(0, "convert a.x --opaque -o b.x", "");
    assert_near(load("b.x")->materials[0].diffuse.a, 1, 0);
    assert_lacks(expect(0, "convert a.obj --opaque --as-is --strict", "").err, "visible");
    assert_near(load("a.x")->materials[0].diffuse.a, 1, 0);
    assert_near(load("a.x")->meshes[0].positions[2].z, 1, 0);

    /* An arrowhead of area 2, whose fan from the first corner covers 10. */
    put_text("arrow.x", "xof 0303txt 0032\nMesh { 4; 0;0;0;, 2;2;0;, 4;0;0;, 2;3;0;;"
                        " 1; 4;0,1,2,3;; }");
    static const struct {
        const char *command;
        double area;
    } cuts[] = {{"convert arrow.x -o cut.x", 10}, {"convert arrow.x -o cut.x --fix-concave", 2}};
    for (size_t i = 0; i < COUNT_OF(cuts); i++) {
        xm_measures measures;
        expect(0, cuts[i].command, "");
        assert_true(xm_measure(load("cut.x"), &measures, NULL));
        assert_near(measures.area, cuts[i].area, 1e-6);
    }
}

TEST(names_in_any_script_work)
{
    put_model("モデル/Bär 猫", "tēxture 🐈.png");
    put_text("モデル/tēxture 🐈.png", "pixels");
    expect(0, "convert モデル -d 出力 --textures copy --strict -u --depfile 依存.d",
           "モデル/Bär 猫.obj -> 出力/Bär 猫.x");
    assert_string_equal(files_in("出力"), ".xmesh Bär 猫.x tēxture 🐈.png");
    assert_contains(text_of("出力/Bär 猫.x"), "\"tēxture 🐈.png\"");
    assert_contains(text_of("依存.d"), "出力/Bär\\ 猫.x: モデル/Bär\\ 猫.obj");
}

RUN_CASES(CASE(an_obj_becomes_text_x_beside_it),
          CASE(the_format_follows_the_option_the_name_or_the_input),
          CASE(standard_streams_carry_binary_data_unchanged),
          CASE(an_input_is_replaced_only_in_place), CASE(in_place_loses_nothing_without_force),
          CASE(an_artists_obj_and_mtl_are_not_replaced_unasked),
          CASE(a_failure_leaves_the_old_output), CASE(an_output_given_as_an_operand_gets_a_hint),
          CASE(the_reading_options_reach_the_reader), CASE(names_in_any_script_work))
