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

static long find_window(const char *title)
{
    long found;
    AWAIT((found = strtol(shell("xdotool search --onlyvisible --name '%s'", title).out, NULL, 10)));
    return found;
}

static void launch(back_end kind, const char *folder, const char *arguments, const char *title)
{
    put_text("viewer.log", "");
    const char *command =
        owned(text_format("cd '%s' && exec %s %s --size %dx%d >>'%s' 2>&1", scratch(folder),
                          viewer_command(kind), arguments, WIDTH, HEIGHT, scratch("viewer.log")));
    viewer = fork();
    if (viewer == 0) {
        execl("/bin/sh", "sh", "-c", command, (char *)NULL);
        _exit(127);
    }
    view = (image){.width = WIDTH, .height = HEIGHT};
    window = find_window(title);
    xdotool("windowmove %ld 0 0 mousemove %d %d windowfocus %ld", window, WIDTH / 2, HEIGHT / 2,
            window);
}

static void start(back_end kind)
{
    put_card(LETTER_F);
    launch(kind, "", "card.x " CARD_OPTIONS, "^card.x - ");
    xdotool("key h g f");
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
    xdotool("mousedown 1 mousemove 470 240 mouseup 1"); /* 60 degrees */
    AWAIT(fabs((double)card.width - 0.45 * side) < 0.05 * side);
    xdotool("key space");
    AWAIT(measures(side, side));
    xdotool("mousedown 3 mousemove 420 240 mouseup 3");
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
    xdotool("mousemove 200 150 click 5");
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

static size_t count_pixels(const char *color)
{
    size_t count = 0;
    for (size_t i = 0; i < view.width * view.height; i++)
        count += memcmp(view.pixels + 4 * i, color, 3) == 0;
    return count;
}

#define PANEL "\x1d\x22\x2b"
#define ACCENT "\x34\x79\xd8"

static void drive(back_end kind)
{
    start(kind);
    xdotool("key F1");
    AWAIT(count_pixels(PANEL) > WIDTH * HEIGHT / 2);
    xdotool("key Escape");
    AWAIT(reads(LETTER_F) && measures(0.72 * HEIGHT, 0.72 * HEIGHT));
    move_the_camera();
    pick();
    fix_and_save();
    resize_and_reload();
    rest_and_quit(kind);
}

/* The panels have the same places with any font. */
static void click(int x, int y)
{
    xdotool("mousemove %d %d click 1", x, y);
}

static void open_the_only_file(back_end kind)
{
    AWAIT(count_pixels(ACCENT) > 5000);
    click(320, 204);
    if (kind == OPENGL) {
        click(100, 105);
        click(556, 434);
    } else {
        const long dialog = find_window("^Open a model");
        xdotool("windowmove %ld 0 0", dialog);
        AWAIT(count_pixels("\xff\xff\xff") > 20000); /* the list of files */
        xdotool("mousemove --window %ld 40 43 click --repeat 2 --delay 20 1", dialog);
    }
    AWAIT(has_title("fish.x - xmesh\n"));
}

static bool tree_rows_differ(void)
{
    enum { TOP = 96, ROW = 22, LEFT = 45, LENGTH = 40 };
    for (size_t y = TOP; y < TOP + ROW; y++)
        if (memcmp(view.pixels + 4 * (y * WIDTH + LEFT),
                   view.pixels + 4 * ((y + ROW) * WIDTH + LEFT), 4 * LENGTH) != 0)
            return true;
    return false;
}

/* Two names that could not be shown would be the same pair of question marks. */
static void read_japanese_names(void)
{
    if (!*shell("fc-list :lang=ja").out)
        return;
    put_text("models/fish.x", "xof 0303txt 0032\nFrame same {}\nFrame same {}\n");
    click(30, 42);
    AWAIT(!tree_rows_differ());
    put_text("models/fish.x",
             "xof 0303txt 0032\nFrame \x93\xaa\x95\x94 {}\nFrame \x89\x45\x98\x72 {}\n");
    AWAIT(tree_rows_differ());
}

static void use_the_mouse_alone(back_end kind)
{
    put_text("models/fish.x", get_bytes("testdata/samples/fish.x", NULL));
    launch(kind, "models", "", "^xmesh$");
    open_the_only_file(kind);
    click(266, 173); /* the eye in the row of the mesh Eyes */
    xdotool("mousemove 100 434 mousedown 1 mousemove 320 434 mouseup 1"); /* the timeline */
    click(212, 42);                                                       /* Tools */
    xdotool("mousemove 250 108 mousedown 1 mousemove 215 108 mouseup 1"); /* the level of detail */
    click(30, 12);                                                        /* File */
    click(60, 64);                                                        /* Save As */
    click(100, 226); /* Leave out the hidden meshes */
    click(100, 256); /* Bake the pose */
    click(536, 404); /* Save */
    AWAIT(has_said("wrote "));
    assert_true(has_said(" --drop mesh:Eyes --pose=Swim:0.500 --simplify 0.4"));

    const xm_scene *before = owned_scene(xm_load(scratch("models/fish.x"), NULL, test_report()));
    const xm_scene *saved =
        owned_scene(xm_load(scratch("models/fish_fixed.x"), NULL, test_report()));
    xm_measures posed, found;
    assert_true(xm_measure_pose(before, before->animations, 0.5, &posed, test_report()));
    assert_true(xm_measure(saved, &found, test_report()));
    assert_int_equal(saved->mesh_count, before->mesh_count - 1);
    for (size_t i = 0; i < saved->mesh_count; i++)
        assert_string_not_equal(saved->meshes[i].name, "Eyes");
    assert_in_range(found.triangles, posed.triangles / 3, posed.triangles / 2);
    assert_near(found.min.z, posed.min.z, 0.02);
    assert_near(found.max.z, posed.max.z, 0.02);
    read_japanese_names();
    xdotool("windowfocus %ld", window);
    rest_and_quit(kind);
}

TEST(the_opengl_window_needs_only_the_mouse)
{
    use_the_mouse_alone(OPENGL);
}

TEST(the_direct3d_window_needs_only_the_mouse)
{
    use_the_mouse_alone(DIRECT3D);
}

TEST(the_opengl_window_obeys)
{
    drive(OPENGL);
}

TEST(the_direct3d_window_obeys)
{
    drive(DIRECT3D);
}

RUN_CASES(cmocka_unit_test_teardown(the_opengl_window_needs_only_the_mouse, stop),
          cmocka_unit_test_teardown(the_direct3d_window_needs_only_the_mouse, stop),
          cmocka_unit_test_teardown(the_opengl_window_obeys, stop),
          cmocka_unit_test_teardown(the_direct3d_window_obeys, stop))
