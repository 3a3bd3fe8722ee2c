/* The command line: GNU's conventions, and what each mistake is told. */
#include "cli/user.h"

#include "base/array.h"

TEST(wrong_usage_gets_a_hint_and_writes_nothing)
{
    static const char *const mistakes[][2] = {
        {"", "Usage: xmesh COMMAND"},
        {"covnert a.obj", "unknown command 'covnert'; did you mean 'convert'?"},
        {"zzzzzz", "unknown command 'zzzzzz'\nTry 'xmesh --help'."},
        {"--verison", "did you mean '--version'?"},
        {"-q convert a.obj", "expected a command before '-q'"},
        {"convert", "xmesh convert: error: expected INPUT...\nTry 'xmesh convert --help'.\n"},
        {"convert a.obj --optimise", "unknown option '--optimise'; did you mean '--optimize'?"},
        {"convert a.obj -optimize", "did you mean '--optimize'?"},
        {"convert a.obj --outdir=x", "unknown option '--outdir'; did you mean '--out-dir'?"},
        {"convert -z.obj", "for the file, write './-z.obj'"},
        {"convert a.obj --weld 0.001", "write --weld=0.001"},
        {"convert a.obj --split 2", "write --split=2"},
        {"convert a.obj --weld=0,001", "write decimals with a point"},
        {"convert a.obj --scale 0,5", "write decimals with a point"},
        {"convert a.obj --merge=yes", "--merge takes no value"},
        {"convert a.obj -o", "--output needs a value: FILE"},
        {"convert a.obj -o --merge", "--output needs a value"},
        {"convert a.obj -d ''", "--out-dir needs a value: DIR"},
        {"convert a.obj -f bin",
         "did you mean 'binary'? (choose text, binary, tzip, bzip, obj, glb or gltf)"},
        {"convert a.obj -j0", "--jobs takes a whole number of 1 or more, not '0'"},
        {"convert a.obj --lod 99999999999", "a whole number from 0 to 16"},
        {"convert a.obj --simplify 50%", "a number above 0 and at most 1, not '50%'"},
        {"convert a.obj --scale nan", "--scale takes S|X,Y,Z, in numbers, not 'nan'"},
        {"convert a.obj --scale 1,0,1", "--scale cannot be 0"},
        {"convert a.obj --tangents --normals none", "--tangents needs normals"},
        {"convert a.obj --charset Klingon", "unknown --charset 'Klingon'"},
        {"convert a.obj -o a.x -d out", "either -o for a file or -d for a folder"},
        {"convert a.obj sub/b.obj -o a.x", "-o takes one input, and there are 2; use -d DIR"},
        {"convert a.obj -o sub", "'sub' is a folder; use -d"},
        {"convert a.obj -o new/", "'new/' is a folder; use -d"},
        {"convert a.obj -d -", "for stdout, write -o -"},
        {"convert a.obj -", "stdin (-) has no name"},
        {"convert a.obj -o - --json", "--json and the model cannot share stdout"},
        {"convert a.obj -o - --lod 1", "--lod writes several files"},
        {"convert a.obj -o - --textures copy", "--textures copy needs a folder"},
        {"convert - --depfile a.d", "--depfile needs an output file"},
        {"convert a.obj --json --depfile -", "--json and --depfile cannot share stdout"},
    };
    put_model("a", NULL);
    put_model("sub/b", NULL);
    put_text("-z.obj", TRIANGLE_OBJ);
    for (size_t i = 0; i < COUNT_OF(mistakes); i++)
        assert_string_equal(expect(2, mistakes[i][0], mistakes[i][1]).out, "");
    assert_string_equal(files_in(""), "-z.obj a.mtl a.obj sub/b.mtl sub/b.obj");
}

TEST(every_spelling_means_the_same)
{
    static const char *const spellings[] = {
        "convert --format=binary --scale=-2,-2,-2 --output=b.x --quiet a.obj",
        "convert -qfbinary a.obj -ob.x --scale -2",
        "convert -f text -f BINARY -o=b.x --scale -2e0 -q -- -a.obj",
    };
    put_model("a", NULL);
    put_text("-a.obj", text_of("a.obj"));
    expect(0, "convert a.obj --format binary --scale -2 --output a.x", "a.obj -> a.x");
    for (size_t i = 0; i < COUNT_OF(spellings); i++) {
        put_text("b.x", "");
        assert_string_equal(expect(0, spellings[i], "").err, "");
        assert_same_file("a.x", "b.x");
    }
}

TEST(a_file_named_like_a_number_may_follow_weld)
{
    put_grid("001", 1);
    expect(0, "convert --weld 001", "001 -> 001.x");
}

TEST(help_and_version_go_to_stdout)
{
    assert_string_equal(expect(0, "--version", "").out, "xmesh " XM_VERSION "\n");
    assert_string_equal(expect(0, "convert --version", "").out, "xmesh " XM_VERSION "\n");
    assert_contains(expect(0, "--help", "").out, "Commands:\n  convert ");
    assert_contains(expect(0, "help help", "").out, "Commands:\n  convert ");
    const run_result help = expect(0, "convert missing.obj --help", "");
    assert_contains(help.out, "Usage: xmesh convert INPUT... [options]\n");
    assert_string_equal(help.err, "");
    assert_string_equal(expect(0, "help convert", "").out, help.out);
}

RUN_CASES(CASE(wrong_usage_gets_a_hint_and_writes_nothing), CASE(every_spelling_means_the_same),
          CASE(a_file_named_like_a_number_may_follow_weld), CASE(help_and_version_go_to_stdout))
