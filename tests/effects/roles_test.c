/* What semantics, SAS addresses and names are taken to mean, and finding them in source. */
#include "support/support.h"

#include "base/text.h"
#include "effects/declarations.h"

enum {
    W = TRANSFORM_WORLD,
    V = TRANSFORM_VIEW,
    P = TRANSFORM_PROJECTION,
    INVERSE = TRANSFORM_INVERSE,
    TRANSPOSE = TRANSFORM_TRANSPOSE
};

typedef struct example {
    effect_clues clues;
    effect_role role;
    unsigned index;
} example;

static void check_examples(const example *examples, size_t count, bool guessed)
{
    for (size_t i = 0; i < count; i++) {
        const effect_meaning meaning = effect_meaning_of(&examples[i].clues);
        if (meaning.role != examples[i].role || meaning.index != examples[i].index ||
            meaning.guessed != (guessed && meaning.role))
            fail_msg("example %zu, %s: role %d, index %u", i, examples[i].clues.name, meaning.role,
                     meaning.index);
    }
}

#define SEMANTIC(class, text)                                                                      \
    {                                                                                              \
        .kind = (class), .name = "a", .semantic = (text)                                           \
    }
#define OF_OBJECT(text, owner)                                                                     \
    {                                                                                              \
        CLASS_VECTOR, "a", text, owner, NULL                                                       \
    }
#define ADDRESS(class, text)                                                                       \
    {                                                                                              \
        .kind = (class), .name = "a", .sas_address = (text)                                        \
    }
#define NAME(class, text)                                                                          \
    {                                                                                              \
        .kind = (class), .name = (text)                                                            \
    }

TEST(semantics_in_any_letter_case)
{
    static const example examples[] = {
        {SEMANTIC(CLASS_MATRIX, "WORLD"), ROLE_TRANSFORM, W},
        {SEMANTIC(CLASS_MATRIX, "projection"), ROLE_TRANSFORM, P},
        {SEMANTIC(CLASS_MATRIX, "ViewProjection"), ROLE_TRANSFORM, V | P},
        {SEMANTIC(CLASS_MATRIX, "WorldViewProjection"), ROLE_TRANSFORM, W | V | P},
        {SEMANTIC(CLASS_MATRIX, "WorldInverseTranspose"), ROLE_TRANSFORM, W | INVERSE | TRANSPOSE},
        {SEMANTIC(CLASS_MATRIX, "VIEWINV"), ROLE_TRANSFORM, V | INVERSE},
        {SEMANTIC(CLASS_MATRIX, "WORLDMATRIXARRAY"), ROLE_TRANSFORM, W},
        {SEMANTIC(CLASS_MATRIX, "BoneMatrixPalette"), ROLE_BONES, 0},
        {SEMANTIC(CLASS_MATRIX, "LightViewProjection"), ROLE_NONE, 0},
        {SEMANTIC(CLASS_VECTOR, "World"), ROLE_NONE, 0},
        {SEMANTIC(CLASS_SCALAR, "Time"), ROLE_TIME, 0},
        {SEMANTIC(CLASS_VECTOR, "CameraPosition"), ROLE_CAMERA_POSITION, 0},
        {SEMANTIC(CLASS_VECTOR, "Diffuse"), ROLE_DIFFUSE, 0},
        {SEMANTIC(CLASS_VECTOR, "Ambient"), ROLE_AMBIENT_LIGHT, 0},
        {SEMANTIC(CLASS_TEXTURE, "DIFFUSE"), ROLE_DIFFUSE_MAP, 0},
        {SEMANTIC(CLASS_TEXTURE, "Environment"), ROLE_ENVIRONMENT_MAP, 0},
        {OF_OBJECT("Position", "PointLight1"), ROLE_LIGHT_POSITION, 1},
        {OF_OBJECT("SPECULAR", "Pointlight0"), ROLE_LIGHT_COLOR, 0},
        {OF_OBJECT("Direction", "Light"), ROLE_LIGHT_DIRECTION, 0},
        {OF_OBJECT("Position", "PerspectiveCamera"), ROLE_CAMERA_POSITION, 0},
        {OF_OBJECT("Position", "Geometry"), ROLE_NONE, 0},
        {ADDRESS(CLASS_MATRIX, "Sas.Skeleton.MeshToJointToWorld[0]"), ROLE_TRANSFORM, W},
        {ADDRESS(CLASS_MATRIX, "sas.camera.worldtoview"), ROLE_TRANSFORM, V},
        {ADDRESS(CLASS_MATRIX, "Sas.Camera.Projection"), ROLE_TRANSFORM, P},
        {ADDRESS(CLASS_SCALAR, "Sas.Time.Now"), ROLE_TIME, 0},
        {ADDRESS(CLASS_VECTOR, "Sas.SpotLight[1].Color"), ROLE_LIGHT_COLOR, 1},
        /* A semantic comes before an address, and an address before a name. */
        {{CLASS_MATRIX, "Projection", "World", NULL, "Sas.Camera.WorldToView"}, ROLE_TRANSFORM, W},
        {{CLASS_MATRIX, "Projection", "Odd", NULL, "Sas.Camera.WorldToView"}, ROLE_TRANSFORM, V},
    };
    check_examples(examples, COUNT_OF(examples), false);
}

TEST(usual_names)
{
    static const example examples[] = {
        {NAME(CLASS_MATRIX, "WorldViewProj"), ROLE_TRANSFORM, W | V | P},
        {NAME(CLASS_MATRIX, "g_mWorldViewProjection"), ROLE_TRANSFORM, W | V | P},
        {NAME(CLASS_MATRIX, "gWvpXf"), ROLE_TRANSFORM, W | V | P},
        {NAME(CLASS_MATRIX, "world_view_matrix"), ROLE_TRANSFORM, W | V},
        {NAME(CLASS_MATRIX, "matWorldIT"), ROLE_TRANSFORM, W | INVERSE | TRANSPOSE},
        {NAME(CLASS_MATRIX, "gWorldInvTrans"), ROLE_TRANSFORM, W | INVERSE | TRANSPOSE},
        {NAME(CLASS_MATRIX, "InvView"), ROLE_TRANSFORM, V | INVERSE},
        {NAME(CLASS_MATRIX, "WorldTransform"), ROLE_TRANSFORM, W},
        {NAME(CLASS_MATRIX, "TextureMatrix"), ROLE_NONE, 0},
        {NAME(CLASS_MATRIX, "Inverse"), ROLE_NONE, 0},
        {NAME(CLASS_SCALAR, "g_fTime"), ROLE_TIME, 0},
        {NAME(CLASS_SCALAR, "HasSpecularMap"), ROLE_HAS_MAP, 2},
        {NAME(CLASS_VECTOR, "g_vEye"), ROLE_CAMERA_POSITION, 0},
        {NAME(CLASS_VECTOR, "Ambient"), ROLE_MATERIAL_AMBIENT, 0},
        {NAME(CLASS_VECTOR, "g_LightDir"), ROLE_TOWARDS_LIGHT, 0},
        {NAME(CLASS_VECTOR, "Light1Color"), ROLE_LIGHT_COLOR, 1},
        {NAME(CLASS_VECTOR, "oldDiffuse"), ROLE_NONE, 0},
        {NAME(CLASS_TEXTURE, "g_MeshTexture"), ROLE_DIFFUSE_MAP, 0},
        {NAME(CLASS_TEXTURE, "BaseNormalMap"), ROLE_NORMAL_MAP, 0},
        {NAME(CLASS_TEXTURE, "g_txEnvMap"), ROLE_ENVIRONMENT_MAP, 0},
        {NAME(CLASS_TEXTURE, "Layer3"), ROLE_LAYER, 3},
        {NAME(CLASS_TEXTURE, "Texture0"), ROLE_NONE, 0},
        {NAME(CLASS_SCALAR, "Time_________________________________________________________________"
                            "____________________________________________"),
         ROLE_NONE, 0},
    };
    check_examples(examples, COUNT_OF(examples), true);
}

static const char SOURCE[] =
    "\xEF\xBB\xBF// float4 Commented : Diffuse;\r\n"
    "#define TWO_LINES float4 Defined; \\\r\n float4 Continued;\n"
    "/* texture Gone; */ float4x4 World : World;\n"
    "texture Sky < string Type = \"Cube\"; string ResourceName = \"a;}.dds\"; >;\n"
    "texture Plain < int Size = 4; string name = \"plain.png\"; > ;\n"
    "shared float4 Diffuse = {1, 1, 1, 1};\n"
    "const half3 Tone : DIFFUSE < string UIName = \"Tone\"; > = float3(1, 1, 1);\n"
    "float3 Lamp : Specular < string Object = \"Light0\"; >;\n"
    "float Now < string SasBindAddress = \"Sas.Time.Now\"; >;\n"
    "float3 Many[4]; static float Hidden = 1;\n"
    "struct Vertex { float4 Inside : Specular; };\n"
    "float4 Shade(float4 Argument : Specular) : COLOR { if (1 < 2) { return 1; } return 0; }\n"
    "textureCUBE Last; /* never closed";

static bool scan(void *context, xm_report *report)
{
    declaration_list found = {0};
    const bool ok = declarations_scan(&found, context, report);
    declarations_free(&found);
    return ok;
}

TEST(source_declares_only_its_globals)
{
    declaration_list found = {0};
    assert_true(declarations_scan(&found, SOURCE, test_report()));
    static const char *const names[] = {"Sky", "Plain", "Diffuse", "Tone", "Lamp", "Now", "Last"};
    assert_int_equal(found.count, COUNT_OF(names));
    for (size_t i = 0; i < found.count; i++)
        assert_string_equal(found.items[i].name, names[i]);
    assert_string_equal(declarations_find(&found, ROLE_DIFFUSE_MAP, 0)->file, "plain.png");
    assert_int_equal(declarations_find(&found, ROLE_DIFFUSE, 0)->width, 3);
    assert_string_equal(declarations_find(&found, ROLE_TIME, 0)->name, "Now");
    assert_null(declarations_find(&found, ROLE_SPECULAR, 0));
    declarations_free(&found);
    fail_each_allocation(scan, (void *)SOURCE);
}

TEST(source_may_end_anywhere)
{
    for (size_t length = 0; length < sizeof SOURCE; length++)
        assert_true(scan(owned(text_slice(SOURCE, length)), test_report()));
}

RUN_CASES(CASE(semantics_in_any_letter_case), CASE(usual_names),
          CASE(source_declares_only_its_globals), CASE(source_may_end_anywhere))
