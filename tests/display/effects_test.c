/* Effects through a real D3DX. Wine's own runs the compiled forms in testdata/effects. With
 * `make view-test D3DX=folder`, Microsoft's compiles the sources in their place. */
#include "display/display.h"

#include "base/endian.h"
#include "base/file.h"
#include "base/system.h"
#include "base/text.h"

#include <math.h>
#include <signal.h>
#include <string.h>
#include <time.h>

enum { SIDE = 200, MAP_SIDE = 64 };

static bool has_compiler(void)
{
    const char *folder = getenv("D3DX");
    return folder && *folder;
}

static const char *effect_viewer(void)
{
    if (!has_compiler())
        return viewer_command(DIRECT3D);
    return owned(text_format(
        "env WINEDLLOVERRIDES=\"$WINEDLLOVERRIDES;d3dx9_43,d3dcompiler_43=n\" wine '%s'",
        (char *)owned(file_real_path("build/windows/d3dx/xmesh-view.exe"))));
}

static const char *viewer_without_d3dx(void)
{
    return owned(text_format("env WINEDLLOVERRIDES=\"$WINEDLLOVERRIDES;d3dx9_43=\" %s",
                             viewer_command(DIRECT3D)));
}

/* D3DX tells the two forms apart by their content, so a compiled one can have the source's name. */
static void put_effects(void)
{
    if (has_compiler())
        must_run("cp testdata/effects/probe.fx testdata/effects/probe.fxh .");
    else
        must_run("for f in testdata/effects/*.fxo; do cp $f $(basename $f o); done");
}

static void xmesh(const char *arguments)
{
    must_run("'%s' %s", program_path("xmesh"), arguments);
}

typedef struct shot {
    image sheet; /* of square cells, one under another */
    const char *messages;
} shot;

static shot shoot(const char *viewer, size_t cells, const char *arguments)
{
    const run_result result = shell("rm -f shot.png; %s %s --size %dx%zu --screenshot shot.png",
                                    viewer, arguments, SIDE, cells * SIDE);
    if (!ended_well(DIRECT3D, result.status))
        succeeded(result);
    shot taken = {.messages = result.err};
    assert_true(image_load(&taken.sheet, scratch("shot.png"), test_report()));
    owned(taken.sheet.pixels);
    return taken;
}

static image cell(const shot *taken, size_t index)
{
    return (image){SIDE, SIDE, taken->sheet.pixels + 4 * index * SIDE * SIDE};
}

/* At these shares of the way across and down. */
static const uint8_t *pixel_at(const image *picture, double x, double y)
{
    const size_t row = (size_t)(y * (double)picture->height);
    return picture->pixels + 4 * (row * picture->width + (size_t)(x * (double)picture->width));
}

static bool is_color(const uint8_t *pixel, int red, int green, int blue)
{
    return abs(pixel[0] - red) <= 2 && abs(pixel[1] - green) <= 2 && abs(pixel[2] - blue) <= 2;
}

TEST(the_compiled_effects_are_those_of_the_sources)
{
    const run_result result = shell("cd '%s' && sha256sum --check testdata/effects/SHA256SUMS",
                                    (char *)owned(file_real_path("")));
    if (result.status != 0)
        fail_msg("%sRun `make compiled-effects D3DX=folder`.", result.out);
}

/* A skinned and posed model, a textured one of several materials, and a terrain whose layers each
 * have their own repeat. */
TEST(our_effects_agree_with_the_fixed_function_look)
{
    put_effects();
    xmesh("terrain testdata/terrain/island.png --height 0:50 --triangles 8000 --effect -o island.x "
          "--layer testdata/terrain/sand.png --layer testdata/terrain/grass.png "
          "--layer testdata/terrain/rock.png --layer testdata/terrain/snow.png "
          "--layer-repeat 3,8,12,5");
    xmesh("convert testdata/samples/fish.x testdata/samples/lighthouse.obj --effect -d .");
    const char *files = "island.x fish.x lighthouse.x --time 0.3";
    const shot plain = shoot(viewer_without_d3dx(), 3, files);
    const shot shaded = shoot(effect_viewer(), 3, files);
    const char *advice = strstr(plain.messages, "install Microsoft's DirectX End-User Runtime");
    assert_true(advice && !strstr(advice + 1, "install Microsoft's"));
    assert_string_equal(shaded.messages, "");
    for (size_t i = 0; i < 3; i++) {
        const image pictures[] = {cell(&plain, i), cell(&shaded, i)};
        const difference found = compare(&pictures[0], &pictures[1]);
        /* The terrain is lit by vertex, as the viewer lights it, and the models by pixel. */
        assert_near(found.mean, 0, i == 0 ? 0.2 : 1);
        assert_near(found.share_far_off, 0, 0.002);
    }

    /* It was the effects that drew those. */
    const shot dark =
        shoot(effect_viewer(), 3, owned(text_format("%s --set Diffuse=0,0,0", files)));
    for (size_t i = 0; i < 3; i++) {
        const image pictures[] = {cell(&plain, i), cell(&dark, i)};
        assert_true(compare(&pictures[0], &pictures[1]).share_far_off > 0.02);
    }
}

/* A dome, with red to the right and green up. */
static void put_dome(void)
{
    static uint8_t pixels[MAP_SIDE][MAP_SIDE][4];
    for (size_t y = 0; y < MAP_SIDE; y++) {
        for (size_t x = 0; x < MAP_SIDE; x++) {
            const double right = 1.3 * ((double)x / MAP_SIDE - 0.5);
            const double up = 1.3 * (0.5 - (double)y / MAP_SIDE);
            const double normal[] = {right, up, sqrt(1 - right * right - up * up), 1};
            for (size_t i = 0; i < 4; i++)
                pixels[y][x][i] = (uint8_t)lround(127.5 * (normal[i] + 1));
        }
    }
    assert_true(image_save_png(&(image){MAP_SIDE, MAP_SIDE, **pixels}, scratch("dome.png"), NULL));
}

static void put_obj_square(const char *name, const char *uvs)
{
    put_text("dome.mtl", "newmtl Dome\nKd 0.8 0.8 0.8\nnorm dome.png\n");
    put_text(name, owned(text_format("mtllib dome.mtl\nusemtl Dome\nvn 0 0 1\n%s"
                                     "v -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\n"
                                     "f 1/1/1 2/2/1 3/3/1 4/4/1\n",
                                     uvs)));
}

/* `side` is 1, or -1 to mirror U. glTF's own tangent then points left, and has a W of -1. */
static void put_gltf_square(const char *stem, float side, bool has_tangents)
{
    static const float corners[6][2] = {{-1, -1}, {1, -1}, {1, 1}, {-1, -1}, {1, 1}, {-1, 1}};
    float vertices[6][12];
    for (size_t i = 0; i < 6; i++) {
        const float x = corners[i][0], y = corners[i][1];
        memcpy(vertices[i],
               (float[]){x, y, 0, 0, 0, 1, (1 + side * x) / 2, (1 - y) / 2, side, 0, 0, side},
               sizeof *vertices);
    }
    put_bytes(owned(text_format("%s.bin", stem)), vertices, sizeof vertices);
#define ACCESSOR(offset, type)                                                                     \
    "{'bufferView':0,'componentType':5126,'count':6,'byteOffset':" offset ",'type':'" type "'}"
    char *text = owned(text_format(
        "{'asset':{'version':'2.0'},'scenes':[{'nodes':[0]}],'nodes':[{'mesh':0}],"
        "'buffers':[{'uri':'%s.bin','byteLength':288}],"
        "'bufferViews':[{'buffer':0,'byteLength':288,'byteStride':48}],'accessors':[%s,%s,%s,%s],"
        "'images':[{'uri':'dome.png'}],'textures':[{'source':0}],"
        "'materials':[{'normalTexture':{'index':0},'pbrMetallicRoughness':{'metallicFactor':0}}],"
        "'meshes':[{'primitives':[{'material':0,"
        "'attributes':{'POSITION':0,'NORMAL':1,'TEXCOORD_0':2%s}}]}]}",
        stem, ACCESSOR("0", "VEC3"), ACCESSOR("12", "VEC3"), ACCESSOR("24", "VEC2"),
        ACCESSOR("32", "VEC4"), has_tangents ? ",'TANGENT':3" : ""));
    for (char *quote = text; (quote = strchr(quote, '\''));)
        *quote = '"';
    put_text(owned(text_format("%s.gltf", stem)), text);
}

/* The light is above the camera and to its left. Mirrored or not, a dome is still a dome. */
TEST(a_bump_is_lit_from_the_side_of_the_light)
{
    put_effects();
    put_dome();
    put_obj_square("a.obj", "vt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\n");
    put_obj_square("b.obj", "vt 1 0\nvt 0 0\nvt 0 1\nvt 1 1\n");
    put_obj_square("c.obj", "vt 0 1\nvt 1 1\nvt 1 0\nvt 0 0\n");
    put_gltf_square("d", 1, false);
    put_gltf_square("e", -1, false);
    put_gltf_square("f", 1, true);
    put_gltf_square("g", -1, true);
    xmesh("convert ?.obj ?.gltf --effect");
    /* The last two were not converted, so the viewer binds their maps and makes their tangents. */
    const shot taken = shoot(effect_viewer(), 9,
                             "?.x b.obj e.gltf --effect xmesh_model.fx --camera 0,0 "
                             "--set FillColor=0 --set Specular=0");
    for (size_t i = 0; i < 9; i++) {
        const image dome = cell(&taken, i);
        const int left = *pixel_at(&dome, 0.2, 0.5), right = *pixel_at(&dome, 0.8, 0.5);
        const int top = *pixel_at(&dome, 0.5, 0.2), bottom = *pixel_at(&dome, 0.5, 0.8);
        if (left < right + 60 || top < bottom + 40)
            fail_msg("dome %zu: left %d, right %d, top %d, bottom %d", i, left, right, top, bottom);
    }
}

TEST(parameters_reach_the_shaders)
{
    put_effects();
    put_card(LETTER_F);
    const shot taken =
        shoot(effect_viewer(), 1,
              "card.x --effect probe.fx --set tint=0,1,1 --set Steps=2 --time 0.2 " CARD_OPTIONS);
    const image *stripes = &taken.sheet;
    assert_true(is_color(pixel_at(stripes, 0.2, 0.5), 0, 128, 128));
    assert_true(is_color(pixel_at(stripes, 0.4, 0.5), 51, 255, 0));
    assert_true(is_color(pixel_at(stripes, 0.6, 0.5), 66, 71, 82));
    const uint8_t *sky = pixel_at(stripes, 0.8, 0.1), *ground = pixel_at(stripes, 0.8, 0.9);
    assert_true(sky[2] > sky[0] + 80 && ground[2] < ground[0]);
}

TEST(a_pass_without_shaders_draws_the_texture_of_an_annotation)
{
    put_effects();
    put_card(LETTER_L);
    xmesh("convert card.x --drop texture:'*' -o bare.x");
    const shot taken = shoot(effect_viewer(), 1,
                             "bare.x --effect probe.fx --technique fixedfunction " CARD_OPTIONS);
    assert_string_equal(look_at_card(&taken.sheet).letter, LETTER_L);
}

TEST(opengl_draws_the_effects_texture_and_fails_an_explicit_effect)
{
    put_card(LETTER_F);
    must_run("sed 's/TextureFilename {/EffectInstance {\"a.fx\"; EffectParamString {\"Tex\"; /;"
             "s/}}}}}/}}}}}}/' card.x >only.x");
    const shot taken = shoot(viewer_command(OPENGL), 1, "only.x " CARD_OPTIONS);
    assert_string_equal(look_at_card(&taken.sheet).letter, LETTER_F);
    assert_contains(taken.messages, "effects need Direct3D");
    const run_result refused =
        shell("%s card.x --effect probe.fx --screenshot no.png", viewer_command(OPENGL));
    assert_int_equal(refused.status, 1);
    assert_false(exists(scratch("no.png")));
}

/* ---- In a window ---------------------------------------------------------------------------- */

enum { PATIENCE_SECONDS = 60, STRIPE_PIXELS = 5000 };
enum { RED = 0xff0000, MAGENTA = 0xff00ff };

static long viewer;

/* Anywhere on the X server's screen, whose file is words of 0xRRGGBB after a short header. */
static size_t count_on_screen(uint32_t color)
{
    source screen;
    const char *path = getenv("SCREEN_FILE");
    assert_true(path && source_open(&screen, path, NULL));
    const char *bytes = source_contents(&screen, NULL);
    size_t count = 0;
    for (size_t end = screen.size; bytes && end >= 4; end -= 4)
        count += (load_u32(bytes + end - 4) & 0xffffff) == color;
    source_close(&screen);
    return count;
}

static bool has_said(const char *text)
{
    return strstr(get_bytes(scratch("viewer.log"), NULL), text) != NULL;
}

static void keep_waiting(double since, const char *condition)
{
    if (system_seconds() > since + PATIENCE_SECONDS)
        fail_msg("never saw %s; the viewer said: %s", condition,
                 get_bytes(scratch("viewer.log"), NULL));
    nanosleep(&(struct timespec){.tv_nsec = 100000000}, NULL);
}

#define AWAIT(condition)                                                                           \
    for (const double since = system_seconds(); !(condition);)                                     \
    keep_waiting(since, #condition)

static int stop_viewer(void **state)
{
    if (viewer > 0)
        kill((pid_t)viewer, SIGKILL);
    return support_clean_up(state);
}

/* A new size resets the device, as its loss does. */
TEST(an_effect_is_reloaded_and_outlasts_an_error_and_a_reset)
{
    put_effects();
    put_card(LETTER_F);
    put_text("viewer.log", "");
    viewer =
        strtol(must_run("%s card.x --effect probe.fx --set Seconds=0 --size 640x400 " CARD_OPTIONS
                        " >>viewer.log 2>&1 & echo $!",
                        effect_viewer()),
               NULL, 10);
    AWAIT(count_on_screen(RED) > STRIPE_PIXELS);

    if (has_compiler()) {
        must_run("sed -i 's/color, 1/colour, 1/' probe.fxh");
        AWAIT(has_said("probe.fxh:3:19: error: X3004"));
    } else {
        must_run("truncate -s 3000 probe.fx");
        AWAIT(has_said("cut short"));
    }
    const size_t before = count_on_screen(RED);
    must_run("xdotool search --onlyvisible --name '^card.x' windowmove 0 0 windowsize 1000 740");
    AWAIT(count_on_screen(RED) > MAX_OF(2 * before, STRIPE_PIXELS));

    if (has_compiler()) {
        must_run("sed -i 's/colour, 1/color.rgr, 1/' probe.fxh");
        AWAIT(count_on_screen(MAGENTA) > STRIPE_PIXELS);
    } else {
        must_run("cp xmesh_model.fx probe.fx");
        AWAIT(count_on_screen(RED) < STRIPE_PIXELS && count_on_screen(0x0000ff) > STRIPE_PIXELS);
    }
}

RUN_CASES(CASE(the_compiled_effects_are_those_of_the_sources),
          CASE(our_effects_agree_with_the_fixed_function_look),
          CASE(a_bump_is_lit_from_the_side_of_the_light), CASE(parameters_reach_the_shaders),
          CASE(a_pass_without_shaders_draws_the_texture_of_an_annotation),
          CASE(opengl_draws_the_effects_texture_and_fails_an_explicit_effect),
          cmocka_unit_test_teardown(an_effect_is_reloaded_and_outlasts_an_error_and_a_reset,
                                    stop_viewer))
