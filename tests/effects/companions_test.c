/* The files that an effect names, and the maps that its instance lends to a material. */
#include "base/buffer.h"
#include "base/text.h"
#include "effects/companions.h"
#include "effects/lend.h"
#include "formats/x/read/samples.h"

/* Each place, with "?" after one that is missing and "^" after one outside the effect's folder. */
static const char *places_named_by(const char *source)
{
    companion_list list;
    assert_true(companions_find(&list, put_text("fx/a.fx", source), NULL));
    buffer places = {0};
    for (size_t i = 0; i < list.count; i++)
        buffer_format(&places, "%s%s%s ", list.items[i].place, list.items[i].found ? "" : "?",
                      companion_is_inside(&list.items[i]) ? "" : "^");
    companions_free(&list);
    return owned(buffer_take(&places));
}

TEST(an_include_is_listed_once_however_it_is_spelled)
{
    put_text("fx/lib/light.fxh", "#include \"../a.fx\"\n#include \"deep/../math.fxh\"\n");
    put_text("fx/lib/math.fxh", "");
    put_text("common.fxh", "");
    assert_string_equal(places_named_by("#include \"./lib/light.fxh\"\n#include <lib/light.fxh>\n"
                                        "#include \"../common.fxh\"\n#include \"gone.fxh\"\n"),
                        "lib/light.fxh ../common.fxh^ gone.fxh? lib/math.fxh ");
}

TEST(an_include_that_names_no_file_is_passed_over)
{
    assert_string_equal(
        places_named_by(
            "#include MACRO\n#include \"\"\n// #include \"b.fxh\"\n#include \"c.fxh\"\n"),
        "c.fxh? ");
}

static bool try_finding(void *effect, xm_report *report)
{
    companion_list list;
    const bool ok = companions_find(&list, effect, NULL);
    assert_true(!ok || list.count == 2);
    companions_free(&list);
    report->errors += !ok;
    return ok;
}

TEST(a_failed_allocation_never_shortens_the_list)
{
    put_text("lib/b.fxh", "texture Wood < string ResourceName = \"wood.png\"; >;\n");
    put_text("wood.png", "oak");
    fail_each_allocation(try_finding,
                         owned(text_copy(put_text("a.fx", "#include \"lib/b.fxh\"\n"))));
}

#define SHADED(name, cutoff)                                                                       \
    "Material " name " {" RED "EffectInstance {\"a.fx\";"                                          \
    "EffectParamString {\"NormalMap\";\"bumps.png\";}"                                             \
    "EffectParamString {\"SpecularMap\";\"shine.png\";}"                                           \
    "EffectParamString {\"EmissiveMap\";\"glow.png\";}"                                            \
    "EffectParamFloats {\"AlphaCutoff\";" cutoff "}}}"

static bool try_lending(void *scene, xm_report *report)
{
    xm_scene *copy = xm_copy(scene, report);
    const bool ok = copy && effects_lend_maps(copy);
    xm_free(copy);
    report->errors += !ok;
    return ok;
}

TEST(an_instance_lends_only_what_the_material_lacks)
{
    put_text("a.fx", "texture NormalMap; texture SpecularMap; texture EmissiveMap;\n");
    const char *text = text_file(SHADED("masked", "1;0.25;") SHADED("solid", "1;0.0;")
                                     SHADED("own", "1;0.5;") SHADED("odd", "2;0.5,0.5;"))
                           .bytes;
    xm_scene *scene = owned_scene(xm_load(put_text("a.x", text), NULL, NULL));
    xm_material *materials = scene->materials;
    materials[2].alpha_mode = XM_ALPHA_BLEND;
    materials[2].normal_map.texture = text_copy("mine.png");
    fail_each_allocation(try_lending, scene);

    assert_true(effects_lend_maps(scene));
    assert_string_equal(materials[0].normal_map.texture, "bumps.png");
    assert_string_equal(materials[0].specular_map.texture, "shine.png");
    assert_string_equal(materials[0].emissive_map.texture, "glow.png");
    assert_true(materials[0].alpha_mode == XM_ALPHA_MASK && materials[0].alpha_cutoff == 0.25F);
    assert_int_equal(materials[1].alpha_mode, XM_ALPHA_AUTO);
    assert_int_equal(materials[2].alpha_mode, XM_ALPHA_BLEND);
    assert_string_equal(materials[2].normal_map.texture, "mine.png");
    assert_int_equal(materials[3].alpha_mode, XM_ALPHA_AUTO);
}

RUN_CASES(CASE(an_include_is_listed_once_however_it_is_spelled),
          CASE(an_include_that_names_no_file_is_passed_over),
          CASE(a_failed_allocation_never_shortens_the_list),
          CASE(an_instance_lends_only_what_the_material_lacks))
