/* Binding, reloading and the panel's choices, over the fake effect runtime. */
#include "support/support.h"
#include "view/fake_back_end.h"
#include "view/fake_effects.h"

#include "scene/matrix.h"
#include "view/effects/compiled.h"
#include "view/effects/effects.h"
#include "view/effects/stand_ins.h"

#include <string.h>

/* A square of radius 2 about (10, 0, 0), by its frame's matrix. */
#define SQUARE(in_material)                                                                        \
    "xof 0303txt 0032\nFrame F { FrameTransformMatrix {1,0,0,0, 0,1,0,0, 0,0,1,0, 10,0,0,1;;}"     \
    "Mesh { 4; -2;0;0;, 0;2;0;, 2;0;0;, 0;-2;0;; 1; 4;0,1,2,3;;"                                   \
    "MeshTextureCoords {4; 0;0;, 1;0;, 1;1;, 0;1;;}"                                               \
    "MeshMaterialList {1;1;0;; Material {1;0.5;0;1;; 0; 1;1;1;; 0;0;0;; " in_material "}}}}"
#define INSTANCE(parameters) "EffectInstance {\"a.fx\";" parameters "}"
#define TEXTURE(name, file) "EffectParamString {\"" name "\"; \"" file "\";}"

static effect_settings asked;
static window *host;
static device *gpu;
static effect_library *library;

typedef struct shown_model {
    texture_cache cache;
    model shape;
} shown_model;

static shown_model shown;

#define DECLARE(...)                                                                               \
    static const fake_variable variables[] = {__VA_ARGS__};                                        \
    start(variables, COUNT_OF(variables))

static void start(const fake_variable *variables, size_t count)
{
    fake_effects =
        (fake_effect_state){.available = true, .variables = variables, .variable_count = count};
    host = window_open(&(window_options){.width = 64, .height = 64}, test_report());
    gpu = device_open(host, true, test_report());
    library = effect_library_new(gpu, &asked);
    put_text("a.fx", "// fine");
}

static void close_model(shown_model *item)
{
    effects_free(item->shape.effects);
    model_free(&item->shape);
    textures_free(&item->cache);
}

static int stop(void **state)
{
    close_model(&shown);
    effect_library_free(library);
    device_close(gpu);
    window_close(host);
    asked = (effect_settings){0};
    return support_clean_up(state) || fake.live_objects != 0;
}
#define VIEW_CASE(name) cmocka_unit_test_teardown(name, stop)

static xm_scene *scene_from(const char *path)
{
    xm_scene *scene = owned_scene(xm_load(path, NULL, test_report()));
    assert_true(xm_normals(scene, NULL, test_report()));
    return scene;
}

/* As the viewer does, it loads the new model while the last is still there. */
static model_effects *show_file(const char *path)
{
    forget_messages();
    shown_model last = shown;
    shown = (shown_model){0};
    assert_true(model_build(&shown.shape, scene_from(path), gpu, &shown.cache, test_report()));
    assert_true(effects_load(&shown.shape.effects, library, &shown.shape, test_report()));
    close_model(&last);
    return shown.shape.effects;
}

static model_effects *show(const char *text)
{
    return show_file(put_text("a.x", text));
}

/* From three radii in front, with one light overhead and one behind the camera, at 1.5 seconds. */
static bool draw(void)
{
    device_view view = {.view = MATRIX_IDENTITY,
                        .ambient = 0.25F,
                        .lights = {{{0, 1, 0}, {1, 1, 0, 1}}, {{0, 0, -1}, {0, 0, 1, 1}}}};
    view.view.m[14] = 3;
    effects_begin(shown.shape.effects, &shown.shape, &view, 1.5);
    return effects_draw(shown.shape.effects, 0, &(device_style){0});
}

static size_t index_of(const char *name)
{
    size_t index = 0;
    while (strcmp(fake_effects.variables[index].name, name) != 0)
        index++;
    return index;
}

#define assert_numbers(name, first, ...)                                                           \
    check_numbers(name, first, (const double[]){__VA_ARGS__},                                      \
                  COUNT_OF(((const double[]){__VA_ARGS__})), __LINE__)
static void check_numbers(const char *name, size_t first, const double *expected, size_t count,
                          int line)
{
    for (size_t i = 0; i < count; i++)
        check_near(fake_effects.numbers[index_of(name)][first + i], expected[i], 1e-4, __FILE__,
                   line);
}

/* Such as "ff0000". */
static const char *color_of(const char *name)
{
    const uint8_t *pixel = fake_effects.textures[index_of(name)]->last_pixel;
    return owned(text_format("%02x%02x%02x", pixel[0], pixel[1], pixel[2]));
}

static bool is_watched(const char *name)
{
    watch files = {0};
    assert_true(effects_watch(shown.shape.effects, &files));
    const bool known = name_map_get(&files.known, scratch(name)) != XM_NONE;
    watch_free(&files);
    return known;
}

static void set(const char *assignment)
{
    asked.assignments[asked.assignment_count++] = assignment;
}

TEST(the_stage_is_in_the_units_of_the_file)
{
    DECLARE({"a", "World", .columns = 4, .rows = 4}, {"b", "WorldView", .columns = 3, .rows = 4},
            {"c", "ViewInverse", .columns = 4, .rows = 4},
            {"d", "WorldInverseTranspose", .columns = 4, .rows = 4},
            {"e", "ProjectionInverse", .columns = 4, .rows = 4},
            {"Bones", .columns = 4, .rows = 4, .elements = 2}, {"g_vEye", .columns = 4},
            {"Time", .columns = 1}, {"NumLights", .columns = 1, .type = NUMBER_INTEGER},
            {"f", "Ambient", .columns = 3}, {"g_LightDir", .columns = 3, .elements = 3},
            {"LightColor", .columns = 3, .elements = 3},
            {"g", "Direction", .columns = 4, .annotations = {{"object", .text = "Light1"}}},
            {"h", "Position", .columns = 4, .annotations = {{"Object", .text = "Light0"}}},
            {"i", "LightPosition", .columns = 3, .annotations = {{"Space", .text = "View"}}},
            {"j", "CameraPosition", .columns = 3, .annotations = {{"Space", .text = "Object"}}},
            {"Lamps[1].Color", .columns = 3,
             .annotations = {{"SasBindAddress", .text = "Sas.PointLight[*]"}}});
    assert_true(effects_use_time(show(SQUARE(INSTANCE("")))));
    assert_true(draw());
    const double radius = sqrt(8);
    assert_numbers("a", 12, 10, 0, 0, 1);
    assert_numbers("b", 6, 0, 0, 1, 0, 0, 3 * radius);
    assert_numbers("c", 12, 10, 0, -3 * radius, 1);
    assert_numbers("d", 0, 1, 0, 0, -10);
    assert_numbers("e", 15, 1 / radius);
    assert_numbers("Bones", 28, 0, 0, 0, 1);
    assert_numbers("g_vEye", 0, 10, 0, -3 * radius, 1);
    assert_numbers("Time", 0, 1.5);
    assert_numbers("NumLights", 0, 1);
    assert_numbers("f", 0, 0.25, 0.25, 0.25);
    assert_numbers("g_LightDir", 0, 0, 1, 0, 0, 0, -1, 0, 1, 0);
    assert_numbers("LightColor", 0, 1, 1, 0, 0, 0, 1, 0, 0, 0);
    assert_numbers("g", 0, 0, 0, 1, 0);
    assert_numbers("h", 0, 10, 4 * radius, 0, 1);
    assert_numbers("i", 0, 0, 4 * radius, 3 * radius);
    assert_numbers("j", 0, 0, 0, -3 * radius);
    assert_numbers("Lamps[1].Color", 0, 0, 0, 1);
    assert_string_equal(test_messages(), "");
}

TEST(values_are_bound_in_order)
{
    DECLARE({"Paint", "Diffuse", .columns = 4}, {"Lacquer", "Diffuse", .columns = 4},
            {"Glaze", "Diffuse", .columns = 4}, {"Now", "Time", .columns = 1},
            {"Steps", .columns = 1, .type = NUMBER_INTEGER}, {"Scale", .columns = 2},
            {"lightDir", .columns = 3, .initial = {1, 2, 3}}, {"Power", .columns = 1},
            {"Specular", .columns = 3}, {"Own", .columns = 1, .initial = {7}},
            {"Wind", .columns = 1}, {"Idle", .columns = 1, .unused = true},
            {"On", .columns = 1, .type = NUMBER_BOOL});
    set("glaze=9,9");
    set("GLAZE=0, 0.25 ,1e0");
    set("Scale=3");
    set("On=true");
    model_effects *effects = show(
        SQUARE(INSTANCE("EffectParamFloats {\"lacquer\"; 5; 0.5,0.5,0.5,0.5,0.5;} "
                        "EffectParamFloats {\"Glaze\"; 1; 8.0;}"
                        "EffectParamFloats {\"Now\"; 1; 4.0;} EffectParamDWord {\"Steps\"; 3;}")));
    assert_true(effects_are_as_asked(effects) && !effects_use_time(effects) && draw());
    assert_numbers("Paint", 0, 1, 0.5, 0, 1);
    assert_numbers("Lacquer", 0, 0.5, 0.5, 0.5, 0.5, 0);
    assert_numbers("Glaze", 0, 0, 0.25, 1, 1);
    assert_numbers("Now", 0, 4);
    assert_numbers("Steps", 0, 3);
    assert_numbers("Scale", 0, 3, 3);
    assert_numbers("lightDir", 0, 1, 2, 3);
    assert_numbers("Power", 0, 16);
    assert_numbers("Specular", 0, 0, 0, 0);
    assert_numbers("Own", 0, 7);
    assert_numbers("On", 0, 1);
    assert_contains(test_messages(), "note: nothing gives a value to 'Wind';");
}

static void put_pictures(void)
{
    put_text("green.ppm", "P3 1 1 9 0 9 0");
    put_text("blue.ppm", "P3 1 1 9 0 0 9");
    put_text("fx/Yellow.ppm", "P3 1 1 9 9 9 0");
    put_text("red.dds", "DDS ");
}

#define MANY_TEXTURES                                                                              \
    {"Chosen", .annotations = {{"Name", .text = "green.ppm"}}}, {.name = "Named"},                 \
        {"Paint", "Diffuse", .annotations = {{"Name", .text = "blue.ppm"}}},                       \
        {"Second", "Diffuse", .annotations = {{"ResourceName", .text = "maps\\yellow.ppm"}}},      \
        {"Example", .annotations = {{"Name", .text = "gone.dds"}}}, {.name = "NormalMap"},         \
        {.name = "GlowMap"}, {.name = "EnvMap"},                                                   \
        {"Grain", .annotations = {{"Type", .text = "Volume"}}}, {"Room", .shape = SHAPE_CUBE},     \
        {"Wrong",                                                                                  \
         .annotations = {{"ResourceType", .text = "CUBE"}, {"Name", .text = "green.ppm"}}},        \
        {"Heights", .annotations = {{"Name", .text = "green.ppm"}, {"NormalMap", .number = 1}}},   \
    {                                                                                              \
        .name = "Lost"                                                                             \
    }
#define TEXTURED_SQUARE                                                                            \
    SQUARE("TextureFilename {\"green.ppm\";} EffectInstance {\"fx/a.fx\";" TEXTURE(                \
        "Named@Name", "red.dds") TEXTURE("Room", "red.dds") TEXTURE("Lost", "lost.png") "}")

TEST(textures_are_bound_in_order)
{
    DECLARE(MANY_TEXTURES);
    put_pictures();
    put_text("fx/a.fx", "");
    set(owned(text_format("chosen=%s", scratch("blue.ppm"))));
    assert_true(effects_are_as_asked(show(TEXTURED_SQUARE)) && draw());
    static const char *const expected[][2] = {
        {"Chosen", "0000ff"},  {"Named", "ff0000"},     {"Paint", "00ff00"},   {"Second", "ffff00"},
        {"Example", "ffffff"}, {"NormalMap", "8080ff"}, {"GlowMap", "000000"}, {"Room", "ff0000"},
        {"Heights", "8080ff"}, {"Lost", "ffffff"}};
    for (size_t i = 0; i < COUNT_OF(expected); i++)
        assert_string_equal(color_of(expected[i][0]), expected[i][1]);
    assert_int_equal(fake_effects.textures[index_of("EnvMap")]->width, 2);
    assert_int_equal(fake_effects.textures[index_of("Wrong")]->width, 2);
    assert_int_equal(fake_effects.textures[index_of("Grain")]->width, 4);
    assert_contains(test_messages(), "note: Example has a stand-in for 'gone.dds'");
    assert_contains(test_messages(), "warning: Wrong needs a DDS file that holds a cube map");
    assert_contains(test_messages(), "warning: cannot find 'lost.png' for the effect's Lost");
    assert_true(is_watched("red.dds") && is_watched("fx/gone.dds") && is_watched("blue.ppm"));
}

TEST(a_given_effect_takes_the_materials_texture_and_gets_tangents)
{
    DECLARE({.name = "Tex1"}, {.name = "Tex2"});
    put_pictures();
    asked.file = scratch("a.fx");
    fake_effects.takes_tangents = true;
    assert_true(effects_are_as_asked(show(SQUARE("TextureFilename {\"green.ppm\";}"))) && draw());
    assert_string_equal(color_of("Tex1"), "00ff00");
    assert_string_equal(color_of("Tex2"), "ffffff");
    assert_int_equal(fake_effects.geometry.triangle_count, 2);
    const effect_element last = fake_effects.elements[fake_effects.element_count - 1];
    assert_true(last.usage == XM_USAGE_TEXCOORD && last.usage_index == 1);
    assert_int_equal(last.offset + sizeof(xm_vec2), fake_effects.geometry.vertex_size);

    show_file("testdata/samples/fish.x");
    assert_true(model_pose(&shown.shape, shown.shape.scene->animations, 0.3, test_report()));
    assert_true(draw());
    assert_true(fake_effects.geometry.vertex_count >=
                shown.shape.batches.items->geometry.vertex_count);
}

TEST(a_broken_include_is_shown_over_the_last_good_effect)
{
    DECLARE({"Wind", .columns = 1, .initial = {1}});
    put_text("a.fx", "\xEF\xBB\xBF#include \"Parts\\light.fxh\"");
    put_text("parts/light.fxh", "#include \"near.fxh\"");
    put_text("parts/near.fxh", "");
    show(SQUARE(INSTANCE("")));
    assert_null(effects_summary(show_file(scratch("a.x")), 0).problem);
    assert_int_equal(fake_effects.compiles, 1);

    put_text("parts/near.fxh",
             "fail Z:\\xmesh-source-0(1,1): warning X3206: no matter\r\n"
             "Z:\\a (b)\\xmesh-source-2(7,3-9): error X3004: undeclared 'x'\r\n\r\n"
             "ID3DXEffectCompiler: Compilation failed");
    model_effects *effects = show_file(scratch("a.x"));
    assert_string_equal(effects_summary(effects, 0).problem, "near.fxh:7: X3004: undeclared 'x'");
    assert_contains(test_messages(), "near.fxh:7:3: warning: X3004");
    assert_true(draw() && effects_are_as_asked(effects) && is_watched("a.fx"));

    put_text("parts/near.fxh", "#include \"near.fxh\"");
    assert_non_null(effects_summary(show_file(scratch("a.x")), 0).problem);
    put_text("a.fx", "#include \"later.fxh\"");
    assert_non_null(effects_summary(show_file(scratch("a.x")), 0).problem);
    assert_true(is_watched("later.fxh"));
    put_text("later.fxh", "");
    assert_null(effects_summary(show_file(scratch("a.x")), 0).problem);
}

static void assert_refused(const char *message)
{
    assert_false(effects_are_as_asked(show(SQUARE(""))));
    assert_contains(test_messages(), message);
    asked = (effect_settings){.file = asked.file};
}

TEST(what_cannot_be_done_as_asked_is_an_error)
{
    DECLARE({"Wind", .columns = 2}, {.name = "Map"});
    asked.technique = "Best";
    assert_null(show(SQUARE("")));
    assert_contains(test_messages(), "the model names no effect");
    asked.file = scratch("a.fx");
    assert_refused(
        "error: there is no technique 'Best' that can be drawn here; there is 'Fine', 'Plain'");
    set("Wnd=1");
    assert_refused("error: there is no parameter 'Wnd'");
    static const char *const wrong[] = {"Wind=1,2,3", "Wind=a.png", "Wind=1,", "Wind=1 2",
                                        "Wind=1e99"};
    for (size_t i = 0; i < COUNT_OF(wrong); i++) {
        set(wrong[i]);
        assert_refused("error: Wind takes 2 numbers");
    }
    set("Map=gone.png");
    assert_refused("error: cannot read this texture");

    put_text("a.fx", "DXBC");
    assert_refused("error: this was compiled for Direct3D 10");
    put_text("a.fx", "fail ID3DXEffectCompiler: There were no techniques");
    assert_refused("a.fx: error: ID3DXEffectCompiler: There were no techniques");
    put_text("a.fx", "");
    fake_effects.has_no_technique = true;
    assert_refused("can draw none of the effect's techniques");
    asked.file = scratch("gone.fx");
    assert_refused("error: there is no such effect file");
    assert_false(draw());
}

TEST(a_compiled_effect_that_is_cut_short_never_reaches_d3dx)
{
    DECLARE({"Wind", .columns = 1});
    size_t size;
    const char *bytes = get_bytes("testdata/effects/probe.fxo", &size);
    for (size_t length = 0; length <= size; length++)
        assert_int_equal(compiled_effect_is_whole(bytes, length), length == size);
    asked.file = put_bytes("a.fxo", bytes, size - 1);
    assert_refused("error: this compiled effect is cut short");
    assert_int_equal(fake_effects.compiles, 0);
    put_bytes("a.fxo", bytes, size);
    assert_true(effects_are_as_asked(show(SQUARE(""))));
}

TEST(without_a_runtime_it_says_why_once)
{
    DECLARE({"Wind", .columns = 1});
    fake_effects.available = false;
    assert_true(effects_are_as_asked(show(SQUARE(INSTANCE("")))));
    assert_contains(test_messages(), "warning: drawn without its effects: there is no D3DX");
    assert_string_equal(effects_summary(show(SQUARE(INSTANCE(""))), 0).problem, "there is no D3DX");
    assert_string_equal(test_messages(), "");
    assert_false(draw());
    asked.file = scratch("a.fx");
    assert_refused("error: cannot draw this: there is no D3DX");
}

TEST(a_missing_effect_leaves_the_fixed_function_look)
{
    DECLARE({"Wind", .columns = 1});
    assert_true(effects_are_as_asked(show(SQUARE("EffectInstance {\"gone.fx\";}"))));
    assert_contains(test_messages(), "warning: cannot find the effect 'gone.fx'");
    assert_false(draw());
}

TEST(the_panels_choices_outlast_a_reload)
{
    DECLARE({"Ks", .columns = 1, .initial = {0.5F},
             .annotations = {{"UIName", .text = "Shine"},
                             {"UIMin", .number = 0},
                             {"UIMax", .number = 2}}},
            {"Diffuse", .columns = 4}, {"On", .columns = 1, .type = NUMBER_BOOL},
            {"Offset", .columns = 3}, {"Time", .columns = 1},
            {"Idle", .columns = 1, .unused = true},
            {"Secret", .columns = 1, .annotations = {{"UIWidget", .text = "none"}}},
            {"List", .columns = 1, .elements = 9}, {.name = "Map"});
    asked.technique = "plain";
    model_effects *effects = show(SQUARE(INSTANCE("")));
    const effect_summary summary = effects_summary(effects, 0);
    assert_true(effects_count(effects) == 1 && summary.technique == 1 &&
                summary.control_count == 4);
    assert_string_equal(summary.controls[0].label, "Shine");
    assert_true(summary.controls[0].kind == EFFECT_CONTROL_SLIDER && summary.controls[0].most == 2);
    assert_true(summary.controls[1].kind == EFFECT_CONTROL_COLOR &&
                summary.controls[1].values[1] == 0.5F);
    assert_int_equal(summary.controls[2].kind, EFFECT_CONTROL_CHECKBOX);
    assert_int_equal(summary.controls[3].kind, EFFECT_CONTROL_NUMBERS);

    effects_choose_technique(effects, 0, 0);
    effects_set_control(effects, 0, 0, (float[4]){1});
    effects_set_control(effects, 0, 0, (float[4]){1.25F});
    put_text("a.fx", "// saved again");
    effects = show(SQUARE(INSTANCE("")));
    assert_true(draw());
    assert_string_equal(fake_effects.technique, "Fine");
    assert_numbers("Ks", 0, 1.25);
    effects_reset_controls(effects, 0);
    assert_true(draw() && effects_summary(effects, 0).controls[0].values[0] == 0.5F);
    assert_numbers("Ks", 0, 0.5);
}

TEST(an_assignment_needs_a_name_and_a_value)
{
    DECLARE({"Wind", .columns = 1});
    command_line line = {.program = "xmesh view", .operands_optional = true};
    effect_settings_add_options(&line, &asked);
    char *arguments[] = {"view", "--set", "Wind=false", "--technique", "Fine", NULL};
    assert_true(options_parse(&line, COUNT_OF(arguments) - 1, arguments));
    assert_true(effect_settings_check(&asked, &line));
    assert_string_equal(effect_settings_value(&asked, "wind"), "false");
    static const char *const wrong[] = {"Wind", "Wind=", "=1"};
    for (size_t i = 0; i < COUNT_OF(wrong); i++) {
        asked.assignments[0] = wrong[i];
        assert_false(effect_settings_check(&asked, &line));
    }
}

TEST(further_streams_are_passed_on_and_a_large_mesh_is_drawn_whole)
{
    DECLARE({"Wind", .columns = 1, .initial = {1}});
    asked.file = scratch("a.fx");
    xm_scene *scene = owned_scene(
        xm_shape(&(xm_shape_options){.kind = XM_SHAPE_TORUS, .segments = {300, 150}}, NULL));
    xm_mesh *mesh = scene->meshes;
    const xm_stream weights = {XM_FLOAT4, XM_USAGE_TEXCOORD, 1,
                               .words = array_zeroed(mesh->vertex_count, 4 * sizeof(float))};
    mesh->streams = array_copy(&weights, 1, sizeof weights);
    mesh->stream_count = 1;
    assert_true(model_build(&shown.shape, scene, gpu, &shown.cache, test_report()));
    assert_true(effects_load(&shown.shape.effects, library, &shown.shape, test_report()) && draw());
    const size_t triangles = fake_effects.geometry.triangle_count;
    assert_true(effects_draw(shown.shape.effects, 1, &(device_style){0}));
    assert_int_equal(triangles + fake_effects.geometry.triangle_count, 2 * 300 * 150);
    const effect_element last = fake_effects.elements[fake_effects.element_count - 1];
    assert_true(last.type == XM_FLOAT4 && last.usage == XM_USAGE_TEXCOORD && last.usage_index == 1);
}

TEST(a_normal_map_made_from_heights_leans_away_from_the_high_side)
{
    DECLARE({"Wind", .columns = 1});
    uint8_t ramp[] = {0, 0, 0, 255, 99, 99, 99, 255, 200, 200, 200, 255};
    const image heights = {3, 1, ramp};
    const image normals = {3, 1, owned(normals_from_heights(&heights))};
    assert_true(normals.pixels[4] < 100 && normals.pixels[5] == 128);
    assert_false(looks_like_normal_map(&heights));
    assert_true(looks_like_normal_map(&(image){1, 1, (uint8_t[]){128, 128, 255, 255}}));
}

static bool load_and_free(void *context, xm_report *report)
{
    effect_library *fresh = effect_library_new(gpu, &asked);
    shown_model item = {0};
    const bool ok = (fresh || report_no_memory(report)) &&
                    model_build(&item.shape, context, gpu, &item.cache, report) &&
                    effects_load(&item.shape.effects, fresh, &item.shape, report);
    close_model(&item);
    effect_library_free(fresh);
    return ok;
}

TEST(memory_may_run_out)
{
    DECLARE(MANY_TEXTURES, {"Diffuse", .columns = 4});
    put_pictures();
    put_text("fx/a.fx", "#include \"b.fxh\"");
    put_text("fx/b.fxh", "");
    fake_effects.takes_tangents = true;
    fail_each_allocation(load_and_free, scene_from(put_text("a.x", TEXTURED_SQUARE)));
}

RUN_CASES(VIEW_CASE(the_stage_is_in_the_units_of_the_file), VIEW_CASE(values_are_bound_in_order),
          VIEW_CASE(textures_are_bound_in_order),
          VIEW_CASE(a_given_effect_takes_the_materials_texture_and_gets_tangents),
          VIEW_CASE(a_broken_include_is_shown_over_the_last_good_effect),
          VIEW_CASE(what_cannot_be_done_as_asked_is_an_error),
          VIEW_CASE(a_compiled_effect_that_is_cut_short_never_reaches_d3dx),
          VIEW_CASE(without_a_runtime_it_says_why_once),
          VIEW_CASE(a_missing_effect_leaves_the_fixed_function_look),
          VIEW_CASE(the_panels_choices_outlast_a_reload),
          VIEW_CASE(an_assignment_needs_a_name_and_a_value),
          VIEW_CASE(further_streams_are_passed_on_and_a_large_mesh_is_drawn_whole),
          VIEW_CASE(a_normal_map_made_from_heights_leans_away_from_the_high_side),
          VIEW_CASE(memory_may_run_out))
