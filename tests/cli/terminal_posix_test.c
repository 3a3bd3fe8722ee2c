/* At a terminal: colour, the progress bar and Ctrl-C. */
#include "cli/user.h"

#include "base/array.h"
#include "base/buffer.h"
#include "base/text.h"

#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/inotify.h>
#include <sys/ioctl.h>
#include <sys/wait.h>
#include <unistd.h>

/* What a command shows on a terminal of that width. It must fit the terminal's buffer. */
static const char *shown_by(const char *command, unsigned short columns)
{
    const int terminal = posix_openpt(O_RDWR | O_NOCTTY);
    assert_true(terminal >= 0 && grantpt(terminal) == 0 && unlockpt(terminal) == 0);
    assert_int_equal(ioctl(terminal, TIOCSWINSZ, &(struct winsize){24, columns, 0, 0}), 0);
    run_script(owned(text_format("unset NO_COLOR; export TERM=xterm; exec >%s 2>&1; %s",
                                 ptsname(terminal), command)));
    buffer shown = {0};
    char piece[256];
    for (ssize_t size; (size = read(terminal, piece, sizeof piece)) > 0;)
        buffer_add(&shown, piece, (size_t)size);
    close(terminal);
    return owned(buffer_take(&shown));
}

/* What stays on the screen, once carriage returns have had their effect. */
static const char *left_on_screen(const char *shown)
{
    char *screen = owned(array_zeroed(strlen(shown) + 1, 1)), *line = screen, *cursor = screen;
    for (; *shown; shown++) {
        if (*shown == '\r') {
            cursor = line;
        } else if (*shown != '\n') {
            *cursor++ = *shown;
        } else {
            for (cursor = line + strlen(line); cursor > line && cursor[-1] == ' ';)
                *--cursor = '\0';
            *cursor++ = '\n';
            line = cursor;
        }
    }
    return screen;
}

TEST(colour_is_for_terminals_that_want_it)
{
    const char *plain = "gone.obj: error: cannot open: No such file or directory\r\n";
    assert_contains(shown_by("xmesh convert gone.obj", 80), "gone.obj: \033[1;31merror: \033[0m");
    assert_string_equal(shown_by("NO_COLOR=1 xmesh convert gone.obj", 80), plain);
    assert_string_equal(shown_by("TERM=dumb xmesh convert gone.obj", 80), plain);
    assert_string_equal(shown_by("xmesh convert gone.obj 2>&1 | cat", 80), plain);
    assert_lacks(shown_by("xmesh convert gone.obj --json 2>/dev/null", 80), "\033");
}

TEST(the_progress_bar_makes_way_for_messages)
{
    put_model("art/a", NULL);
    put_model("art/b", "gone.png");
    put_model("art/c", NULL);
    const char *shown = shown_by("NO_COLOR=1 xmesh convert art -j1", 80);
    assert_contains(shown, "\r[########................]  33%  1 of 3 files, ");
    assert_contains(shown, " s left");
    const char *screen = left_on_screen(shown);
    assert_ptr_equal(strstr(screen, "art/b.mtl:3:1: warning: "), screen);
    assert_contains(screen, "\n3 files converted");
    assert_int_equal(count_in(screen, "\n"), 2);
    assert_lacks(screen, "left");

    assert_contains(shown_by("xmesh convert art -j1", 20), "\r[########..........\r");
    assert_lacks(shown_by("xmesh convert art -q", 80), "\r[");
    assert_lacks(expect(0, "convert art", "").err, "\r");
}

TEST(a_single_file_gets_a_bar_once_it_is_slow)
{
    put_grid("a.obj", 120);
    /* Opening the pipe waits for xmesh, so the pause falls within its run. */
    const char *shown = shown_by(
        "mkfifo slow; { sleep 0.3; cat a.obj; } >slow & NO_COLOR=1 xmesh convert slow -j1", 80);
    assert_contains(shown, "\r[");
    const char *screen = left_on_screen(shown);
    assert_ptr_equal(strstr(screen, "slow -> slow.x"), screen);
}

TEST(binary_data_is_not_sent_to_a_terminal)
{
    put_model("a", NULL);
    assert_contains(shown_by("xmesh convert a.obj -o - -f bzip", 80), "would garble the terminal");
    assert_contains(shown_by("xmesh convert a.obj -o -", 80), "xof 0303txt");
}

/* Has the kernel send the signal at the very moment of the first such event in `out`. Returns the
 * signal that ended xmesh, or 0. */
static int interrupt(const char *arguments, uint32_t event, int signal_number)
{
    const char *script = owned(text_format("cd \"$1\" && exec \"$0\" %s 2>../err", arguments));
    const char *program = program_path("xmesh"), *folder = scratch("");
    const int watcher = inotify_init();
    assert_true(inotify_add_watch(watcher, scratch("out"), event | IN_ONESHOT) >= 0);
    const pid_t child = fork();
    if (child == 0) {
        signal(signal_number, SIG_DFL); /* a background job inherits some as ignored */
        fcntl(watcher, F_SETFL, O_ASYNC);
        fcntl(watcher, F_SETOWN, getpid());
        fcntl(watcher, F_SETSIG, signal_number);
        execl("/bin/sh", "sh", "-c", script, program, folder, NULL);
        _exit(127);
    }
    int status = 0;
    assert_true(child > 0 && waitpid(child, &status, 0) == child);
    close(watcher);
    return WIFSIGNALED(status) ? WTERMSIG(status) : 0;
}

TEST(an_interrupt_leaves_the_old_output_and_nothing_else)
{
    static const struct {
        const char *arguments;
        uint32_t event;
        int signal_number;
    } cases[] = {
        {"convert a.obj -d out -j1", IN_CREATE, SIGINT},
        {"convert a.obj -d out -j1 -f bzip", IN_MODIFY, SIGTERM},
        {"convert a.obj -d out -j1 -f obj --force", IN_MODIFY, SIGHUP},
    };
    put_grid("a.obj", 60);
    put_text("out/a.x", "old");
    put_text("out/a.obj", "old");
    put_text("out/a.mtl", "old");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_int_equal(interrupt(cases[i].arguments, cases[i].event, cases[i].signal_number),
                         cases[i].signal_number);
        assert_string_equal(files_in("out"), "a.mtl a.obj a.x");
        assert_string_equal(run_script("cat out/*").out, "oldoldold");
    }
}

TEST(an_interrupted_batch_leaves_whole_files_and_resumes)
{
    put_grid("a.obj", 20);
    put_text("out/other", "");
    expect_script(0, "xmesh convert a.obj; mkdir art; tee art/{1..40}.obj <a.obj >/dev/null", "");
    assert_int_equal(interrupt("convert art -d out -u --jobs 4", IN_MOVED_TO, SIGINT), SIGINT);
    assert_string_equal(run_script("find out -name '*.tmp'").out, "");
    expect_script(0, "for model in out/*.x; do cmp a.x $model || exit; done", "");
    expect(0, "convert art -d out -u", "");
    assert_int_equal(count_in(files_in("out"), ".x "), 40);
}

TEST(waiting_for_a_pipe_can_be_interrupted)
{
    if (strstr(BUILD_FOLDER, "threads"))
        skip(); /* ThreadSanitizer holds a signal back until open() returns */
    put_model("a", NULL);
    expect_script(128 + SIGTERM,
                  "mkfifo pipe said; xmesh convert a.obj --depfile pipe 2>said &\n"
                  "exec 3<said; read -u 3; sleep 0.1; kill $!; wait $!",
                  "");
}

RUN_CASES(CASE(colour_is_for_terminals_that_want_it), CASE(the_progress_bar_makes_way_for_messages),
          CASE(a_single_file_gets_a_bar_once_it_is_slow),
          CASE(binary_data_is_not_sent_to_a_terminal),
          CASE(an_interrupt_leaves_the_old_output_and_nothing_else),
          CASE(an_interrupted_batch_leaves_whole_files_and_resumes),
          CASE(waiting_for_a_pipe_can_be_interrupted))
