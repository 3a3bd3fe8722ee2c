/* The real windows, driven by xdotool and watched through the X server's own pixels. */
#include "display/display.h"

#include "base/system.h"
#include "base/text.h"

#include <arpa/inet.h>
#include <fcntl.h>
#include <math.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { WIDTH = 640, HEIGHT = 480, PATIENCE_SECONDS = 60 };

static pid_t viewer;
static long window;
static image view; /* the window's pixels when they were last read */
static card_sight card;

#define xdotool(...) must_run("xdotool " __VA_ARGS__)

/* The file is in XWD format: a header of big-endian words, a palette, and rows of BGRX. */
static void read_window(void)
{
    enum { HEADER_SIZE = 0, ROW_SIZE = 12, PALETTE_COUNT = 19, PALETTE_ENTRY_SIZE = 12 };
    static uint8_t pixels[4 * WIDTH * HEIGHT];
    const char *path = getenv("SCREEN_FILE");
    assert_non_null(path);
    const int file = open(path, O_RDONLY);
    uint32_t header[25];
    assert_true(read(file, header, sizeof header) == sizeof header);
    off_t start = ntohl(header[HEADER_SIZE]) + PALETTE_ENTRY_SIZE * ntohl(header[PALETTE_COUNT]);
    view.pixels = pixels;
    for (size_t y = 0; y < view.height; y++, start += ntohl(header[ROW_SIZE]))
        assert_true(pread(file, pixels + 4 * y * view.width, 4 * view.width, start) > 0);
    close(file);
    for (uint8_t *pixel = pixels; pixel < pixels + 4 * view.width * view.height; pixel += 4)
        memcpy(pixel, (uint8_t[]){pixel[2], pixel[1], pixel[0]}, 3);
    card = look_at_card(&view);
}

static void keep_waiting(double since, const char *condition)
{
    if (system_seconds() > since + PATIENCE_SECONDS)
        fail_msg("never saw %s; the card is %zu x %zu and reads %s; the viewer said: %s", condition,
                 card.width, card.height, card.letter, get_bytes(scratch("viewer.log"), NULL));
    nanosleep(&(struct timespec){.tv_nsec = 30000000}, NULL);
}

#define AWAIT(condition)                                                                           \
    for (const double since = system_seconds(); read_window(), !(condition);)                      \
    keep_waiting(since, #condition)

static bool reads(const char *letter)
{
    return strcmp(card.letter, letter) == 0;
}

static bool measures(double width, double height)
{
    return fabs((double)card.width - width) < 3 && fabs((double)card.height - height) < 3;
}

static bool has_said(const char *text)
{
    return strstr(get_bytes(scratch("viewer.log"), NULL), text) != NULL;
}

static bool has_title(const char *title)
{
    return strcmp(xdotool("getwindowname %ld", window), title) == 0;
}

static void start(back_end kind)
{
    put_card(LETTER_F);
    put_text("viewer.log", "");
    const char *command = owned(text_format("cd '%s' && exec %s card.x --size %dx%d " CARD_OPTIONS
                                            " >>viewer.log 2>&1",
                                            scratch(""), viewer_command(kind), WIDTH, HEIGHT));
    viewer = fork();
    if (viewer == 0) {
        execl("/bin/sh", "sh", "-c", command, (char *)NULL);
        _exit(127);
    }
    view = (image){.width = WIDTH, .height = HEIGHT};
    AWAIT(
        (window = strtol(shell("xdotool search --onlyvisible --name '^card.x - '").out, NULL, 10)));
    xdotool("windowmove %ld 0 0 mousemove 300 200 windowfocus %ld key h g", window, window);
    AWAIT(reads(LETTER_F) && measures(0.72 * HEIGHT, 0.72 * HEIGHT));
}

static int stop(void **state)
{
    if (viewer > 0 && kill(viewer, SIGKILL) == 0)
        waitpid(viewer, NULL, 0);
    viewer = 0;
    return support_clean_up(state);
}

static void move_the_camera(void)
{
    const double side = (double)card.height, left = (double)card.left;
    xdotool("click 5");
    AWAIT(measures(0.85 * side, 0.85 * side));
    xdotool("mousedown 1 mousemove 450 200 mouseup 1"); /* 60 degrees */
    AWAIT(fabs((double)card.width - 0.45 * side) < 0.05 * side);
    xdotool("key space");
    AWAIT(measures(side, side));
    xdotool("mousedown 3 mousemove 400 200 mouseup 3");
    AWAIT(fabs((double)card.left - (left - 50)) < 2);
    xdotool("key c keydown s");
    AWAIT(card.height > 0 && (double)card.height < 0.95 * side);
    xdotool("keyup s key c f");
    AWAIT(measures(side, side));
}

static void pick(void)
{
    const double left = (double)card.left;
    xdotool("mousemove %d %d click 1", WIDTH / 2 + 60, HEIGHT / 2);
    AWAIT(has_said("frame Table, mesh Card, material Paper, triangle 0"));
    xdotool("mousemove %d %d click --repeat 2 --delay 10 1", WIDTH / 2 - 60, HEIGHT / 2);
    AWAIT(fabs((double)card.left - (left + 60)) < 2);
    xdotool("mousemove 5 5 click 1 key f");
    AWAIT((double)card.left == left && reads(LETTER_F));
}

static void fix_and_save(void)
{
    xdotool("key n");
    AWAIT(card.brightest == 64);
    xdotool("key Up");
    AWAIT(card.brightest > 70 && card.brightest < 85);
    xdotool("key Down n i");
    AWAIT(card.width == 0);
    xdotool("key i u");
    AWAIT(reads(LETTER_F_MIRRORED));
    xdotool("key ctrl+s");
    AWAIT(has_said("xmesh convert card.x --flip-u -o card_fixed.x"));
    assert_string_equal(get_bytes(scratch("card_fixed.x"), NULL),
                        run_xmesh("convert", "card.x", "--flip-u", "-o-").out);
    xdotool("key u");
    AWAIT(reads(LETTER_F));
}

static void resize_and_reload(void)
{
    view.width = 400;
    view.height = 300;
    xdotool("windowsize %ld 400 300", window);
    AWAIT(reads(LETTER_F) && measures(0.72 * 300, 0.72 * 300));
    xdotool("click 5");
    put_text("card.x", "xof 0303txt 0032\nMesh { oops");
    AWAIT(has_title("card.x (broken) - xmesh\n") && has_said("card.x:2:") && !measures(216, 216));
    put_card(LETTER_L);
    AWAIT(reads(LETTER_L) && measures(0.85 * 216, 0.85 * 216) && has_title("card.x - xmesh\n"));
}

static double processor_seconds(void)
{
    clockid_t clock;
    struct timespec used;
    assert_true(clock_getcpuclockid(viewer, &clock) == 0 && clock_gettime(clock, &used) == 0);
    return (double)used.tv_sec + 1e-9 * (double)used.tv_nsec;
}

static bool idles_for_a_second(void)
{
    const double before = processor_seconds();
    sleep(1);
    return processor_seconds() - before < 0.03;
}

static void rest_and_quit(back_end kind)
{
    AWAIT(idles_for_a_second()); /* the last frame may still be under way */
    xdotool("key Escape");
    int status = -1;
    AWAIT(waitpid(viewer, &status, WNOHANG) == viewer);
    viewer = 0;
    assert_true(ended_well(kind, WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status)));
}

/* Text that is sharp reaches its ink's full brightness, which blurred strokes do not. */
static bool shows_sharp_text(void)
{
    size_t inked = 0;
    for (size_t i = 0; i < view.width * view.height; i++)
        inked += memcmp(view.pixels + 4 * i, "\xd3\xda\xe5", 3) == 0;
    return inked > 1000;
}

static void drive(back_end kind)
{
    start(kind);
    xdotool("key F1");
    AWAIT(shows_sharp_text());
    xdotool("key F1");
    AWAIT(reads(LETTER_F) && measures(0.72 * HEIGHT, 0.72 * HEIGHT));
    move_the_camera();
    pick();
    fix_and_save();
    resize_and_reload();
    rest_and_quit(kind);
}

TEST(the_opengl_window_obeys)
{
    drive(OPENGL);
}

TEST(the_direct3d_window_obeys)
{
    drive(DIRECT3D);
}

RUN_CASES(cmocka_unit_test_teardown(the_opengl_window_obeys, stop),
          cmocka_unit_test_teardown(the_direct3d_window_obeys, stop))
