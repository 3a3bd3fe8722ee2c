/* `check --for d3dx` against what Microsoft's loader was seen to do with tests/cases/d3dx. */
#include "check/findings.h"

#include <stdio.h>

#define FOLDER "tests/cases/d3dx/"

/* These load, but each has a FLOAT with no point, which D3DX reads as an integer's bits. */
static bool is_garbled(const char *name)
{
    return strncmp(name, "ints_", 5) == 0 || strcmp(name, "float_int.x") == 0;
}

static bool passes(const char *path)
{
    check_path(path, XM_LOADER_D3DX);
    return test_report()->errors == 0;
}

typedef struct verdict {
    char name[64], loads[4];
} verdict;

/* Moves `line` on to the next one and reads that, so the heading is passed over. */
static bool next_verdict(const char **line, verdict *row)
{
    *line = strchr(*line, '\n') + 1;
    return sscanf(*line, "%63s %3s", row->name, row->loads) == 2;
}

TEST(a_file_gets_an_error_only_if_it_is_refused_or_garbled)
{
    size_t refused = 0, garbled = 0, sound = 0;
    verdict row;
    for (const char *line = get_bytes(FOLDER "VERDICTS.tsv", NULL); next_verdict(&line, &row);) {
        const bool loads = strcmp(row.loads, "yes") == 0, right = loads && !is_garbled(row.name);
        if (passes(joined(FOLDER, row.name)) != right)
            fail_msg("%s %s an error:\n%s", row.name, right ? "got" : "lacks", test_messages());
        refused += !loads;
        garbled += loads && !right;
        sound += right;
    }
    assert_int_equal(refused, 33);
    assert_int_equal(garbled, 7);
    assert_int_equal(sound, 66);
}

TEST(a_plain_conversion_loads_or_says_why_not)
{
    verdict row;
    for (const char *line = get_bytes(FOLDER "VERDICTS.tsv", NULL); next_verdict(&line, &row);) {
        const xm_scene *scene = load_file(joined(FOLDER, row.name));
        for (xm_format format = XM_FORMAT_TEXT; format <= XM_FORMAT_BINARY; format++) {
            forget_messages();
            const xm_save_options options = {.format = format};
            assert_true(xm_save(scene, scratch("out.x"), &options, test_report()));
            const bool warned = strstr(test_messages(), "D3DX will refuse this file") != NULL ||
                                strstr(test_messages(), "as no mesh is left") != NULL;
            if (!warned && !passes(scratch("out.x")))
                fail_msg("%s is refused with no warning:\n%s", row.name, test_messages());
        }
    }
}

TEST(what_loads_wrongly_gets_a_warning)
{
    static const char *const cases[][2] = {
        {"tex_backslash.x", "warning: D3DX misreads a single backslash"},
        {"tex_backslash_n.x", "warning: D3DX misreads a single backslash"},
        {"tex_sjis_5c.x", "warning: D3DX misreads a single backslash"},
        {"skin_split_by_normals.x", "warning: D3DX misreads the weights"},
        {"ticks_first.x", "4800"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_contains(check_path(joined(FOLDER, cases[i][0]), XM_LOADER_D3DX), cases[i][1]);
    assert_lacks(check_path(FOLDER "tex_two_backslashes.x", XM_LOADER_D3DX), "misreads");
    assert_lacks(check_path(FOLDER "tex_binary_backslash.x", XM_LOADER_D3DX), "misreads");
}

TEST(other_loaders_refuse_the_escaped_quote_that_d3dx_takes)
{
    static const xm_loader others[] = {XM_LOADER_WINE, XM_LOADER_ASSIMP, XM_LOADER_IRRLICHT};
    for (size_t i = 0; i < COUNT_OF(others); i++)
        assert_contains(check_path(FOLDER "tex_escaped_quote.x", others[i]), "refuses a quote");
}

TEST(optimising_never_leaves_a_mesh_without_faces)
{
    put_text("in.x", get_bytes(FOLDER "all_degenerate.x", NULL));
    const run_result run = run_xmesh("convert", "in.x", "--optimize", "-o", "out.x");
    assert_int_equal(run.status, 0);
    assert_contains(run.err, "[empty-mesh]");
    assert_int_equal(load_file(scratch("out.x"))->meshes[0].triangle_count, 1);
    assert_true(passes(scratch("out.x")));
}

RUN_CASES(CASE(a_file_gets_an_error_only_if_it_is_refused_or_garbled),
          CASE(a_plain_conversion_loads_or_says_why_not), CASE(what_loads_wrongly_gets_a_warning),
          CASE(other_loaders_refuse_the_escaped_quote_that_d3dx_takes),
          CASE(optimising_never_leaves_a_mesh_without_faces))
