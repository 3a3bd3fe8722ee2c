/* xm_add_effects, and the texture that an effect lends to its material. */
#include "support/support.h"

#include "base/buffer.h"
#include "effects/lend.h"
#include "effects/material.h"

#define MODEL(in_material)                                                                         \
    "xof 0303txt 0032\nMesh { 3; 0;0;0;, 1;0;0;, 0;1;0;; 1; 3;0,1,2;;"                             \
    "MeshMaterialList {1;1;0;; Material {1;0.5;0;1;; 20; 0.25;0.25;0.25;; 0;0;0;; " in_material    \
    "}}}"
#define TEXTURE(name, file) "EffectParamString {\"" name "\"; \"" file "\";}"

/* Such as "a.fx Power=20 DiffuseMap=wood.png ". */
static const char *instance_text(const xm_material *material)
{
    const xm_object *instance = material_effect(material);
    assert_non_null(instance);
    buffer text = {0};
    buffer_format(&text, "%s ", effect_file(instance));
    for (size_t i = 0; i < instance->children.count; i++) {
        effect_parameter parameter;
        assert_true(effect_parameter_of(&instance->children.items[i], &parameter));
        buffer_format(&text, "%s=%s", parameter.name, parameter.text ? parameter.text : "");
        for (size_t n = 0; n < parameter.number_count; n++)
            buffer_format(&text, "%s%g", n ? "," : "", (double)parameter.numbers[n].real);
        buffer_add_char(&text, ' ');
    }
    return owned(buffer_take(&text));
}

static xm_scene *load_file(const char *name, const char *text)
{
    return owned_scene(xm_load(put_text(name, text), NULL, test_report()));
}

static xm_scene *mapped_model(void)
{
    xm_scene *scene = load_text(MODEL("TextureFilename {\"wood.png\";}"));
    scene->materials->normal_map.texture = text_copy("bumps.png");
    scene->materials->alpha_mode = XM_ALPHA_MASK;
    scene->materials->alpha_cutoff = 0.5F;
    return scene;
}

#define OUR_INSTANCE                                                                               \
    "xmesh_model.fx Diffuse=1,0.5,0,1 Specular=0.25,0.25,0.25,1 Emissive=0,0,0,1 Power=20 "        \
    "DiffuseMap=wood.png NormalMap=bumps.png HasDiffuseMap=1 HasNormalMap=1 HasSpecularMap=0 "     \
    "HasEmissiveMap=0 HasVertexColors=0 AlphaCutoff=0.5 "

TEST(our_effect_is_saved_beside_the_model_and_can_be_given_again)
{
    xm_scene *scene = mapped_model();
    assert_true(xm_add_effects(scene, NULL, test_report()));
    assert_string_equal(instance_text(scene->materials), OUR_INSTANCE);
    assert_true(xm_save(scene, scratch("a.x"), NULL, test_report()));
    assert_string_equal(get_bytes(scratch("xmesh_model.fx"), NULL),
                        get_bytes("effects/xmesh_model.fx", NULL));

    scene = owned_scene(xm_load(scratch("a.x"), NULL, test_report()));
    assert_true(xm_add_effects(scene, NULL, test_report()));
    assert_string_equal(instance_text(scene->materials), OUR_INSTANCE);
    assert_string_equal(test_messages(), "");
}

TEST(saving_keeps_an_edited_effect_and_uses_it)
{
    xm_scene *scene = mapped_model();
    put_text("xmesh_model.fx", "// mine");
    assert_true(xm_add_effects(scene, NULL, test_report()));
    assert_true(xm_save(scene, scratch("a.x"), NULL, test_report()));
    assert_string_equal(get_bytes(scratch("xmesh_model.fx"), NULL), "// mine");
    assert_contains(get_bytes(scratch("a.x"), NULL), "\"xmesh_model.fx\"");
    assert_contains(test_messages(), "note: kept this effect");
}

TEST(a_map_is_not_blacked_out_by_its_colour)
{
    xm_scene *scene = mapped_model();
    scene->materials->emissive_map.texture = text_copy("glow.png");
    scene->materials->specular_map.texture = text_copy("gloss.png");
    assert_true(xm_add_effects(scene, NULL, test_report()));
    assert_contains(instance_text(scene->materials), "Specular=0.25,0.25,0.25,1 Emissive=1,1,1,1 ");
    assert_contains(instance_text(scene->materials), "SpecularMap=gloss.png EmissiveMap=glow.png ");
}

TEST(layers_get_the_terrain_effect)
{
    xm_scene *scene = load_text(MODEL("TextureFilename {\"baked.png\";}"));
    xm_material *ground = scene->materials;
    ground->layers[ground->layer_count++].texture = text_copy("sand.png");
    ground->layers[ground->layer_count++].texture = text_copy("rock.png");
    ground->layer_repeat = 8;
    ground->layer_repeats[1] = 3;
    assert_true(xm_add_effects(scene, NULL, test_report()));
    assert_string_equal(instance_text(ground), "xmesh_terrain.fx Diffuse=1,0.5,0,1 Layer0=sand.png "
                                               "Layer1=rock.png LayerRepeats=8,3,8,8 ");
    assert_int_equal(scene->image_count, 1);
}

TEST(the_users_effect_gets_its_own_names)
{
    xm_scene *scene = mapped_model();
    const char *path = put_text("game.fx", "float3 gSurface : DIFFUSE; texture Tex0;\n"
                                           "texture gBumps : NORMAL; float HasNormalMap;");
    assert_true(xm_add_effects(scene, &(xm_effect_options){"fx/game.fx", path}, test_report()));
    assert_string_equal(instance_text(scene->materials),
                        "fx/game.fx gSurface=1,0.5,0 Specular=0.25,0.25,0.25,1 Emissive=0,0,0,1 "
                        "Power=20 Tex0=wood.png gBumps=bumps.png HasNormalMap=1 ");
    assert_int_equal(scene->image_count, 0);
    assert_false(
        xm_add_effects(scene, &(xm_effect_options){"b.fx", scratch("b.fx")}, test_report()));
}

#define OLD_EFFECT                                                                                 \
    MODEL("EffectInstance {\"old.fx\"; EffectParamFloats {\"Wind\"; 1; 2.0;}"                      \
          "EffectParamFloats {\"power\"; 1; 1.0;}" TEXTURE("Texture0@Name", "rock.png") "}")

TEST(an_earlier_instance_keeps_what_is_its_own)
{
    xm_scene *scene = load_text(OLD_EFFECT);
    assert_true(xm_add_effects(scene, &(xm_effect_options){.file = "new.fx"}, test_report()));
    assert_contains(instance_text(scene->materials),
                    "new.fx Wind=2 Power=20 Texture0@Name=rock.png");
    assert_contains(instance_text(scene->materials), "DiffuseMap=rock.png");
    assert_int_equal(scene->materials->objects.count, 1);
    assert_contains(test_messages(), "takes the place of 'old.fx'");
}

static const char *lent_texture(const char *model)
{
    xm_scene *scene = load_file("a.x", model);
    assert_true(effects_lend_textures(scene));
    return scene->materials->texture ? scene->materials->texture : "none";
}

#define WITH(parameters) MODEL("EffectInstance {\"a.fx\";" parameters "}")

TEST(only_the_diffuse_texture_is_lent)
{
    assert_string_equal(lent_texture(WITH(TEXTURE("Bump", "b.png") TEXTURE("Tex", "t.png"))),
                        "t.png");
    assert_string_equal(lent_texture(WITH(TEXTURE("Tex", "t.png") TEXTURE("Albedo", "a.png"))),
                        "a.png");
    assert_string_equal(lent_texture(WITH(TEXTURE("Bump", "b.png"))), "none");

    put_text("a.fx", "texture A : Normal; texture B : Diffuse < string Name = \"Own.png\"; >;");
    assert_string_equal(lent_texture(WITH(TEXTURE("A", "a.png") TEXTURE("b@name", "b.png"))),
                        "b.png");
    assert_string_equal(lent_texture(WITH(TEXTURE("A", "a.png") TEXTURE("B@Help", "b.png"))),
                        "none");
    put_text("Own.png", "");
    assert_string_equal(lent_texture(WITH(TEXTURE("A", "a.png"))), scratch("Own.png"));
}

typedef struct attempt {
    const xm_scene *scene;
    xm_effect_options options;
    const char *output;
} attempt;

static bool add_to_copy(void *context, xm_report *report)
{
    const attempt *given = context;
    xm_scene *copy = xm_copy(given->scene, report);
    const bool ok = copy && xm_add_effects(copy, &given->options, report) &&
                    xm_save(copy, given->output, NULL, report);
    xm_free(copy);
    return ok;
}

TEST(memory_may_run_out)
{
    const char *path = put_text("old.fx", "texture Tex < string Name = \"t.png\"; >;");
    put_text("t.png", "");
    fail_each_allocation(add_to_copy, &(attempt){mapped_model(), {0}, scratch("ours.x")});
    fail_each_allocation(
        add_to_copy,
        &(attempt){load_file("a.x", OLD_EFFECT), {"new.fx", path}, scratch("theirs.x")});
}

RUN_CASES(CASE(our_effect_is_saved_beside_the_model_and_can_be_given_again),
          CASE(saving_keeps_an_edited_effect_and_uses_it),
          CASE(a_map_is_not_blacked_out_by_its_colour), CASE(layers_get_the_terrain_effect),
          CASE(the_users_effect_gets_its_own_names),
          CASE(an_earlier_instance_keeps_what_is_its_own), CASE(only_the_diffuse_texture_is_lent),
          CASE(memory_may_run_out))
