/* Full disks, closed pipes, links, and files that are not files. */
#include "cli/user.h"

#include "base/array.h"
#include "base/text.h"

TEST(a_full_disk_leaves_the_old_files)
{
    static const char *const outputs[] = {"out/a.x", "out/a.x -f binary", "out/a.x -f bzip",
                                          "out/a.obj --force"};
    put_grid("a.obj", 60);
    put_model("b", "big.png");
    put_text("big.png", text_of("a.obj"));
    put_text("out/a.x", "old");
    put_text("out/a.obj", "old");
    put_text("out/a.mtl", "old");
    for (size_t i = 0; i < COUNT_OF(outputs); i++)
        expect_script(1, owned(text_format("ulimit -f 4; xmesh convert a.obj -uo %s", outputs[i])),
                      "error: cannot write: File too large");
    assert_string_equal(files_in("out"), "a.mtl a.obj a.x");
    assert_string_equal(run_script("cat out/*").out, "oldoldold");

    expect_script(1, "ulimit -f 4; xmesh convert b.obj -d copy --textures copy",
                  "copy/big.png: error: cannot write");
    assert_string_equal(run_script("find copy -type f").out, "");
    expect(1, "convert b.obj -o /dev/full", "/dev/full: error: cannot write: No space left");
    expect_script(1, "xmesh convert --help >/dev/full", "<stdout>: error: cannot write: No space");
}

TEST(a_closed_pipe_is_one_clear_error)
{
    static const char *const commands[] = {"convert a.obj -o -", "convert a.obj b.obj --json"};
    put_model("a", NULL);
    put_model("b", NULL);
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        const char *script = owned(
            text_format("mkfifo %zu; exec 3<>%zu 4>%zu 3<&-; xmesh %s >&4", i, i, i, commands[i]));
        assert_string_equal(expect_script(1, script, "").err,
                            "<stdout>: error: cannot write: Broken pipe\n");
    }
}

TEST(a_pipe_or_device_in_a_model_is_not_opened)
{
    put_text("art/a.obj", "mtllib pipe.mtl\nmtllib /dev/zero\n" TRIANGLE_OBJ);
    put_model("art/b", "pipe.png");
    put_model("art/c", "/dev/zero");
    const run_result run = expect_script(
        1,
        "mkfifo art/pipe.{mtl,png,obj}\n"
        "timeout 60 xmesh convert art -d out --textures copy -u --depfile d --texture art/pipe.png",
        "3 files converted");
    assert_contains(run.err, "art/a.obj:1:1: warning: ");
    assert_contains(run.err, "art/b.mtl:3:1: warning: ");
    assert_contains(run.err, "art/c.mtl:3:1: warning: ");
    assert_contains(run.err, "art/pipe.obj: error: not a regular file");
    assert_string_equal(files_in("out"), ".xmesh a.x b.x c.x");
}

TEST(pipes_that_are_named_are_used_directly)
{
    put_grid("a.obj", 2);
    expect(0, "convert a.obj", "");
    const run_result run = expect_script(
        0, "mkfifo pipe; cat pipe & xmesh convert <(cat a.obj) -uo pipe && wait && test -p pipe",
        " -> pipe (");
    assert_int_equal(count_in(run.out, "\n"), count_in(text_of("a.x"), "\n"));
    assert_string_equal(files_in(""), "a.obj a.x pipe");
}

TEST(links_are_followed_once_and_never_upward)
{
    put_grid("art/real/a.obj", 1);
    put_grid("shared/b.obj", 1);
    put_grid("neighbour.obj", 1);
    expect_script(
        0,
        "ln -s . art/self; ln -s .. art/real/parent; ln -s .. art/above; ln -s / art/root\n"
        "ln -s real art/alias; ln -s ../shared art/lib; ln -s ../art shared/back\n"
        "ln -s knot art/knot\n"
        "timeout 60 xmesh convert art -d out",
        "2 files converted");
    assert_string_equal(files_in("out"), "lib/b.x real/a.x");
    expect_script(1, "ln -s loop.obj loop.obj; xmesh convert loop.obj", "loop.obj: error: cannot");
}

TEST(a_link_hides_no_input_and_leads_no_copy_astray)
{
    put_text("a.x", TRIANGLE_X);
    expect_script(1, "ln -s a.x soft.x; xmesh convert a.x -o soft.x", "would replace the input");
    expect_script(1, "ln a.x hard.x; xmesh convert a.x -o hard.x", "would replace the input");
    assert_string_equal(text_of("a.x"), TRIANGLE_X);

    put_model("b", "wood.png");
    put_model("c", "new.png");
    put_text("wood.png", "oak");
    put_text("new.png", "ash");
    put_text("outside/wood.png", "theirs");
    expect_script(0,
                  "mkdir out; ln -s ../outside/{wood,new}.png out\n"
                  "xmesh convert b.obj c.obj -d out --textures copy",
                  "2 files converted");
    assert_string_equal(files_in("outside"), "wood.png");
    assert_string_equal(text_of("outside/wood.png"), "theirs");
    assert_string_equal(run_script("cat out/wood_* out/new_*").out, "oakash");
}

TEST(an_output_keeps_its_link_and_mode)
{
    put_model("a", NULL);
    put_text("store/a.x", "old");
    const run_result run = expect_script(
        0, "chmod 640 store/a.x; ln -s store/a.x; xmesh convert a.obj && stat -c %a store/a.x", "");
    assert_string_equal(run.out, "640\n");
    assert_contains(text_of("store/a.x"), "Mesh");
}

TEST(file_names_of_any_bytes_give_valid_json)
{
    put_grid("art/\033[1m\n\"\\\xFF.obj", 1);
    const run_result run = expect_script(
        0, "xmesh convert art -u --json | jq -ac '[.file, .ok]'; xmesh convert art -u",
        "art/\\x1B[1m\\x0A\"\\\\xFF.x is up to date");
    assert_string_equal(run.out, "[\"art/\\u001b[1m\\n\\\"\\\\\\ufffd.obj\",true]\n");
    expect(1, "convert art --depfile a.d", "a depfile cannot name a path with a line break");
}

TEST(update_follows_times_and_places)
{
    put_model("art/a", NULL);
    const run_result run =
        expect_script(0,
                      "u() { xmesh convert \"$@\" -u --json | jq .skipped; }\n"
                      "u art -d out\n"
                      "touch -d 2001-01-01 art/a.mtl; u art -d out\n"
                      "cd art; u . -d ../out\n"
                      "touch a.obj; u . -d ../out\n"
                      "cp -a ../out ../copied; rm ../copied/a.x; u . -d ../copied",
                      "");
    assert_string_equal(run.out, "false\nfalse\ntrue\nfalse\nfalse\n");
}

TEST(separate_runs_share_an_output_folder)
{
    for (int i = 0; i < 8; i++) {
        put_model(owned(text_format("%d/%d", i, i)), "wood.png");
        put_text(owned(text_format("%d/wood.png", i)), owned(text_format("%d", i)));
    }
    const run_result run =
        expect_script(0,
                      "for i in ?; do xmesh convert $i -d out --textures copy & done; wait\n"
                      "cd out; for model in *.x; do cat $(grep -o 'wood.*png' $model); done",
                      "");
    assert_string_equal(run.out, "01234567");
}

RUN_CASES(CASE(a_full_disk_leaves_the_old_files), CASE(a_closed_pipe_is_one_clear_error),
          CASE(a_pipe_or_device_in_a_model_is_not_opened),
          CASE(pipes_that_are_named_are_used_directly),
          CASE(links_are_followed_once_and_never_upward),
          CASE(a_link_hides_no_input_and_leads_no_copy_astray),
          CASE(an_output_keeps_its_link_and_mode), CASE(file_names_of_any_bytes_give_valid_json),
          CASE(update_follows_times_and_places), CASE(separate_runs_share_an_output_folder))
