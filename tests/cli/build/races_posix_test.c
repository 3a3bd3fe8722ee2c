/* Links, killed runs, and files that change while xmesh is at work. */
#include "cli/user.h"

#include "base/text.h"

#include <string.h>

/* --add waits for a pipe, after the input and its MTL have been read. */
#define WHILE_READING(command, change)                                                             \
    "mkfifo gate.obj; xmesh " command " --add gate.obj &\n"                                        \
    "{ " change "; printf 'v 0 0 0\\nv 1 0 0\\nv 0 1 0\\nf 1 2 3\\n'; } >gate.obj; wait $!"

TEST(in_place_refuses_an_input_that_changed_meanwhile)
{
    put_model("a", NULL);
    expect(0, "convert a.obj", "");
    expect_script(1, WHILE_READING("convert a.x --in-place", "echo newer >a.x"),
                  "changed it meanwhile");
    assert_string_equal(text_of("a.x"), "newer\n");
}

TEST(update_notices_an_mtl_that_was_saved_during_the_run)
{
    put_model("a", NULL);
    expect_script(0, WHILE_READING("convert a.obj -u", "echo 'Kd 0.375 0 0' >>a.mtl"), "");
    assert_lacks(text_of("a.x"), "0.375;");
    expect_script(0,
                  "printf 'v 0 0 0\\nv 1 0 0\\nv 0 1 0\\nf 1 2 3\\n' >gate.obj &\n"
                  "xmesh convert a.obj -u --add gate.obj; kill $! 2>/dev/null; true",
                  "a.obj -> a.x");
    assert_contains(text_of("a.x"), "0.375;");
}

TEST(a_dangling_link_is_written_through)
{
    put_model("a", NULL);
    expect_script(0,
                  "mkdir game; ln -s game/b.x second.x; ln -s second.x a.x\n"
                  "xmesh convert a.obj && test -L a.x && test -L second.x",
                  "");
    assert_contains(text_of("game/b.x"), "Mesh");
    expect_script(1, "ln -s nowhere/c.x c.x; xmesh convert a.obj -o c.x", "does not exist");
}

TEST(the_temporaries_of_a_killed_run_are_removed)
{
    put_model("a", NULL);
    put_text("out/.xmesh-notes.tmp", "the user's own");
    expect_script(0,
                  "true & dead=$!; wait; cd out\n"
                  "touch .xmesh-$dead-1.tmp .xmesh-$dead-2.tmp .xmesh-$$-1.tmp\n"
                  "flock .xmesh-$dead-2.tmp xmesh convert ../a.obj -d .\n"
                  "test ! -e .xmesh-$dead-1.tmp -a -e .xmesh-$dead-2.tmp -a -e .xmesh-$$-1.tmp",
                  "");
    assert_true(exists(scratch("out/.xmesh-notes.tmp")));
}

TEST(make_follows_a_path_with_brackets)
{
    put_model("a[1]", NULL);
    put_text("a1.mtl", "");
    put_text("Makefile", "a.x: ; xmesh convert 'a[1].obj' -o a.x --depfile a.d\n-include a.d\n");
    expect_script(0, "make -s && make -q && touch -d '+1 min' 'a[1].mtl' && ! make -q",
                  "may misread the '['");
    put_model("b[1]", NULL);
    expect(0, "convert b[1].obj -o b.x --depfile b.d", "");
    assert_string_equal(text_of("b.d"), "b.x: b[1].obj b[1].mtl\nb[1].mtl:\n");
}

TEST(parallel_runs_that_refresh_one_copy_all_succeed)
{
    enum { MODELS = 24 };
    for (int i = 0; i < MODELS; i++)
        put_model(owned(text_format("art/m%d", i)), "wood.png");
    const run_result run =
        expect_script(0,
                      "for round in 1 2 3; do echo $round >art/wood.png\n"
                      "  ls art/*.obj | xargs -P 8 -I{} xmesh convert -q {} -d out --textures copy "
                      "--depfile {}.d || exit\n"
                      "done",
                      "");
    assert_string_equal(run.err, "");
}

RUN_CASES(CASE(in_place_refuses_an_input_that_changed_meanwhile),
          CASE(update_notices_an_mtl_that_was_saved_during_the_run),
          CASE(a_dangling_link_is_written_through),
          CASE(the_temporaries_of_a_killed_run_are_removed),
          CASE(make_follows_a_path_with_brackets),
          CASE(parallel_runs_that_refresh_one_copy_all_succeed))
