/* What each loader refuses or misreads. */
#include "check/findings.h"

#define WINE_REFUSES "error: Wine's D3DX refuses "
#define ASSIMP_REFUSES "error: Assimp refuses "
#define STRINGS "template S {" GUID "STRING s;}"
#define SKINNED(header) "Frame f {}" MESH(header "\n" BONE("f", "3;0,1,2;1.0,1.0,1.0;"))
#define SKIN_HEADER "XSkinMeshHeader {1;1;1;}"
#define DECLARED_UVS "\nDeclData {1;1;0;5;0;;6;0,0,0,0,0,0;}"
#define MATRIX_KEY(type)                                                                           \
    "AnimationKey {" type                                                                          \
    ";1;0;16;2.0,0.0,0.0,0.0,0.0,2.0,0.0,0.0,0.0,0.0,2.0,0.0,0.0,0.0,0.0,1.0;;;}"
#define ANIMATED(keys) "Frame f {" MESH("") "}" TRACK("{f}" keys)
#define TURN(second) "AnimationKey {0;2;0;4;1.0,0.0,0.0,0.0;;,4800;4;" second ";;;}"
#define PLACED(matrix) "Frame f {FrameTransformMatrix {" matrix ";;}" MESH("") "}"
#define THRICE(text) text text text
#define FORTY "abcdefghijabcdefghijabcdefghijabcdefghij"
#define POWER(power)                                                                               \
    "Material a {1.0;0.0;0.0;1.0;;\n" power "0.0;0.0;0.0;;0.0;0.0;0.0;;}" MESH(PAINTED("{a}"))

static const finding findings[] = {
    {XM_LOADER_D3DX, "\xEF\xBB\xBFxof 0303txt 0032\n" MESH(""),
     "1:1: error: D3DX refuses a byte-order mark", NO_OPTION},
    {XM_LOADER_D3DX, POWER("8.0 "), "3:4: error: D3DX refuses a value with no", NO_OPTION},
    {XM_LOADER_D3DX, POWER("8.0,;"), "3:5: error: D3DX refuses a separator after a ','", NO_OPTION},
    {XM_LOADER_DARKBASIC, "Mesh {" UVS "\n" CORNERS FACE "}",
     "3:1: error: DarkBASIC refuses values that come after", NO_OPTION},
    {XM_LOADER_D3DX, "AnimTicksPerSecond {24;}" ANIMATED(TURN("1.0,0.0,0.0,0.0")),
     "warning: animation set 's': it has 24 ticks a second, and D3DX always plays 4800, which is "
     "200 times too fast",
     NO_OPTION},
    {XM_LOADER_D3DX, "AnimTicksPerSecond {9600;}" ANIMATED(TURN("1.0,0.0,0.0,0.0")),
     "warning: animation set 's': it has 9600 ticks a second, and D3DX always plays 4800, which is "
     "2 times too slow",
     NO_OPTION},
    {XM_LOADER_D3DX, ANIMATED("AnimationKey {2;2;5;3;0.0,0.0,0.0;;,9;3;1.0,0.0,0.0;;;}"),
     "warning: animation set 's': D3DX starts at tick 0", NO_OPTION},
    {XM_LOADER_D3DX, ANIMATED(TURN("-0.9,0.1,0.0,0.0")),
     "warning: animated frame 'f': its rotation keys change sign", NO_OPTION},
    {XM_LOADER_D3DX, ANIMATED(TURN("0.2,0.9,0.0,0.0")),
     "warning: animated frame 'f': it turns so far", NO_OPTION},
    {XM_LOADER_D3DX, ANIMATED(MOVE "} Animation {{f}" MOVE),
     "error: animated frame 'f': D3DX refuses two Animations", NO_OPTION},
    {XM_LOADER_D3DX, ANIMATED(MOVE MATRIX_KEY("4")),
     "error: animated frame 'f': D3DX refuses two lists", NO_OPTION},
    {XM_LOADER_D3DX, ANIMATED(""), "error: animation set 's': D3DX refuses a set in which",
     NO_OPTION},
    {XM_LOADER_D3DX,
     PLACED("2.0,0.0,0.0,0.0,0.0,2.0,0.0,0.0,0.0,0.0,2.0,0.0,0.0,0.0,0.0,1.0") TRACK("{f}" MOVE),
     "warning: animated frame 'f': D3DX resets the rotation", NO_OPTION},
    {XM_LOADER_D3DX,
     PLACED("1.0,0.0,0.0,0.0,1.0,1.0,0.0,0.0,0.0,0.0,1.0,0.0,0.0,0.0,0.0,1.0") TRACK("{f}" MOVE),
     "warning: animated frame 'f': D3DX drops its shear", NO_REMEDY},
    {XM_LOADER_D3DX, "Frame f {}" ANIMATED(MOVE),
     "warning: frame 'f': D3DX moves it in place of the earlier", NO_OPTION},
    {XM_LOADER_D3DX, "Frame f {}" MESH(BONE("f", "2;0,1;1.0,1.0;")),
     "warning: mesh 'm': 1 vertex with no bone weight", NO_OPTION},
    {XM_LOADER_XNA, "Frame f {}" MESH(THRICE(THRICE(BONE("f", "3;0,1,2;0.1,0.1,0.1;")))),
     "warning: mesh 'm': the bone weights of 3 vertices", "--fix-weights"},
    {XM_LOADER_GAMEGURU, "AnimTicksPerSecond {24;}" ANIMATED(MOVE) "\n" TRACK("{f}" MOVE),
     "3:1: warning: animation set 's': GameGuru plays only the last", NO_OPTION},
    {XM_LOADER_D3DX,
     "Frame g {}" ANIMATED(
         MOVE "} Animation {{g} AnimationKey {1;2;0;3;1.0,1.0,1.0;;,9;3;2.0,2.0,2.0;;;}"),
     "warning: animation set 's': a track has keys only at tick 0", NO_OPTION},
    {XM_LOADER_PANDA3D, "Frame f {}\n" MESH(""), "3:1: warning: mesh 'm': Panda3D drops it",
     NO_OPTION},
    {XM_LOADER_OSG, MESH(PAINTED("\nMaterial a {" RED "EffectInstance {\"a\";}}")),
     "3:1: error: material 'a': OpenSceneGraph takes no child", NO_OPTION},
    {XM_LOADER_D3DX, "template S {" GUID "DWORD a; [S]}" MESH("") "S {1;}",
     "error: template 'S': D3DX refuses it, as it allows a child", NO_OPTION},
    {XM_LOADER_PANDA3D, "template S {" GUID "DWORD a; [Later]}" MESH("") "S {1;}",
     "error: template 'S': Panda3D refuses it, as it allows a child", NO_OPTION},
    {XM_LOADER_NONE, POWER("8.0 "), "3:4: warning: Direct3D's own parser refuses a value",
     NO_OPTION},

    {XM_LOADER_WINE, POWER("1.0e+01;"), "3:1: " WINE_REFUSES "a number with an exponent",
     NO_OPTION},
    {XM_LOADER_WINE, POWER(".5;"), "3:1: " WINE_REFUSES "a number that starts", NO_OPTION},
    {XM_LOADER_WINE, POWER("8;"), "3:1: " WINE_REFUSES "a FLOAT with no decimal", NO_OPTION},
    {XM_LOADER_WINE, POWER("1.#QNAN0;"), "3:1: " WINE_REFUSES "a value that is not", NO_OPTION},
    {XM_LOADER_WINE, "template S {\n< 0A1B2C3D-0000-4000-8000-00000000ABCD > DWORD a;}" MESH(""),
     "3:1: " WINE_REFUSES "spaces in a GUID", NO_OPTION},
    {XM_LOADER_WINE,
     "template EffectString {<D55B097E-BDB6-4C52-B03D-6051C89D0E42> CSTRING a;}\nEffectString "
     "{\"a\";}" MESH(""),
     "3:1: " WINE_REFUSES "a value whose template", NO_OPTION},
    {XM_LOADER_WINE, "\nFrame a.b {" MESH("") "}", "3:7: " WINE_REFUSES "a name that is",
     NO_OPTION},
    {XM_LOADER_WINE, "\nFrame " FORTY " {" MESH("") "}",
     "3:7: warning: Wine's D3DX misreads a name of more than 39", NO_OPTION},
    {XM_LOADER_WINE, MESH("") "\n}" MESH(""), "3:1: warning: Wine's D3DX misreads a '}'",
     NO_OPTION},
    {XM_LOADER_WINE, "Frame f {" MESH("") "\nFrame g {",
     "3:1: " WINE_REFUSES "an object that is never closed", NO_OPTION},
    {XM_LOADER_WINE, "Mesh {" CORNERS FACE "\n3;0,2,1;;}",
     "3:1: " WINE_REFUSES "values that do not match", NO_OPTION},
    {XM_LOADER_WINE, "\nAnimTicksPerSecond {30;}" MESH(""), "3:1: " WINE_REFUSES "a D3DX extension",
     NO_OPTION},
    {XM_LOADER_WINE, "\nThing {1;}" MESH(""), "3:1: " WINE_REFUSES "a type whose template",
     NO_OPTION},
    {XM_LOADER_WINE, MESH(PAINTED("\n{a}")) "Material a {" RED "}",
     "3:1: " WINE_REFUSES "a reference to an object that comes later", NO_OPTION},
    {XM_LOADER_WINE, "Material a {" GUID RED "}" MESH(PAINTED("\n{" GUID "}")),
     "3:1: " WINE_REFUSES "a reference by GUID", NO_OPTION},
    {XM_LOADER_WINE, MESH(PAINTED("\n{a}")), "3:1: " WINE_REFUSES "a reference to nothing",
     NO_OPTION},
    {XM_LOADER_WINE, "Frame g {" MESH("") "}" TRACK("\n{f}" MOVE),
     "3:1: warning: Wine's D3DX misreads a reference to a frame", NO_OPTION},
    {XM_LOADER_WINE, "Mesh {" CORNERS "2;3;0,1,2;,\n2;0,1;;}",
     "3:1: " WINE_REFUSES "a face of fewer", NO_OPTION},
    {XM_LOADER_WINE, MESH("\nMeshTextureCoords {1;0.0;0.0;;}"),
     "3:1: " WINE_REFUSES "another number of UVs", NO_OPTION},
    {XM_LOADER_WINE, "Mesh {" SQUARE TWO_FACES "\n" PAINTED("Material {" RED "}") "}",
     "3:1: " WINE_REFUSES "one material index", NO_OPTION},
    {XM_LOADER_WINE, MESH("\nMeshMaterialList {2;1;0;Material {" RED "}}"),
     "3:1: " WINE_REFUSES "another number of materials", NO_OPTION},
    {XM_LOADER_WINE, SKINNED(""), "3:1: " WINE_REFUSES "SkinWeights with no", NO_OPTION},
    {XM_LOADER_WINE, MESH("") "\nMesh e {0;0;}", "3:1: error: mesh 'e': no faces, so Wine",
     NO_OPTION},
    {XM_LOADER_WINE, "Frame f {" MESH("") "}\n" TRACK("{f}" MOVE),
     "3:1: warning: animation set 's': Wine's D3DX loads no animation", NO_REMEDY},

    {XM_LOADER_ASSIMP, "xof 0303txt 0032 " MESH(""),
     "1:18: " ASSIMP_REFUSES "data on the header's line", NO_OPTION},
    {XM_LOADER_ASSIMP, MESH("MeshNormals {\n0;;0;;}"), "3:1: " ASSIMP_REFUSES "a lone ';'",
     NO_OPTION},
    {XM_LOADER_ASSIMP, "Frame {\nFrameTransformMatrix {" IDENTITY "}" MESH("") "}",
     "3:83: " ASSIMP_REFUSES "a matrix that", NO_OPTION},
    {XM_LOADER_ASSIMP, MESH(PAINTED("Material {" RED "TextureFilename {\n\"a\" ;}}")),
     "3:4: " ASSIMP_REFUSES "a string with no", NO_OPTION},
    {XM_LOADER_ASSIMP, "Mesh {3;\n0,0,0;,0,1,0;,1,0,0;;" FACE "}",
     "3:1: " ASSIMP_REFUSES "FLOATs such as", NO_OPTION},
    {XM_LOADER_ASSIMP, MESH("\nmeshTextureCoords {3;0.0;0.0;,0.0;1.0;,1.0;0.0;;}"),
     "3:1: warning: Assimp misreads a type name", NO_OPTION},
    {XM_LOADER_ASSIMP, MESH("") "Frame {\n{m}}", "3:1: " ASSIMP_REFUSES "a reference to a mesh",
     NO_OPTION},
    {XM_LOADER_ASSIMP, MESH("\nMeshVertexColors {1;0;1.0;1.0;1.0;1.0;;;}"),
     "3:1: " ASSIMP_REFUSES "another number of colours", NO_OPTION},
    {XM_LOADER_ASSIMP, MESH(DECLARED_UVS), "3:1: warning: Assimp misreads normals or UVs",
     NO_OPTION},
    {XM_LOADER_ASSIMP, MESH("\nMeshMaterialList {1;2;0,0;Material {" RED "}}"),
     "3:1: " ASSIMP_REFUSES "another number of material indices", NO_OPTION},
    {XM_LOADER_ASSIMP, MESH("\nMeshMaterialList {0;1;0;}"),
     "3:1: " ASSIMP_REFUSES "a material list with", NO_OPTION},
    {XM_LOADER_ASSIMP, MESH("DeclData {1;0;0;4;0;;3;0,0,0;}"),
     "2:1: note: mesh 'm': Assimp ignores its DeclData", NO_REMEDY},
    {XM_LOADER_ASSIMP, "\nMaterial a {" GUID RED "}" MESH(""),
     "3:1: " ASSIMP_REFUSES "an object that has a GUID", NO_OPTION},
    {XM_LOADER_ASSIMP, "Frame {}", ASSIMP_REFUSES "a file with no mesh", NO_REMEDY},

    {XM_LOADER_IRRLICHT, "Frame {Material a {" RED "}" MESH(PAINTED("\n{a}")) "}",
     "3:1: warning: Irrlicht misreads a reference to a material", NO_OPTION},
    {XM_LOADER_IRRLICHT, "\nMaterial {" RED "}" MESH(""),
     "3:1: error: Irrlicht refuses a top-level Material", NO_OPTION},
    {XM_LOADER_IRRLICHT, "Frame a {" MESH("") "}\nFrame a {" MESH("") "}",
     "3:1: warning: frame 'a': Irrlicht merges", NO_OPTION},
    {XM_LOADER_IRRLICHT, "Frame f {}" TRACK("{f}" MOVE) "\n" TRACK("{f}" MOVE),
     "3:1: warning: animation set 's': Irrlicht merges", NO_OPTION},
    {XM_LOADER_IRRLICHT, "Frame f {}" TRACK("{f}" MATRIX_KEY("4")),
     "warning: animated frame 'f': Irrlicht loses the scale", NO_OPTION},

    {XM_LOADER_PANDA3D, "\n" MESH(TEXTURED("art\\new.png")),
     "warning: Panda3D misreads a single backslash", NO_OPTION},
    {XM_LOADER_OSG, "// " FORTY FORTY FORTY FORTY FORTY FORTY FORTY,
     "2:256: error: OpenSceneGraph refuses a line of more", NO_OPTION},
    {XM_LOADER_OSG, MESH(""), "2:11: error: OpenSceneGraph refuses counts, vectors", NO_OPTION},
    {XM_LOADER_OSG, "Material {" RED "\nTextureFileName {\"a\";}}",
     "3:1: warning: OpenSceneGraph misreads TextureFileName", NO_OPTION},
    {XM_LOADER_OSG,
     "\nFrame f {FrameTransformMatrix {2,0,0,0,0,2,0,0,0,0,2,0,0,0,0,1;;}" MESH("") "}",
     "3:1: warning: frame 'f': OpenSceneGraph ignores", NO_OPTION},
    {XM_LOADER_OPENBVE, "Header {1;0;\n0;}" MESH(""), "3:1: error: OpenBVE refuses a Header",
     NO_OPTION},
    {XM_LOADER_OPENBVE, STRINGS "\nS {\"a\";}", "3:1: error: OpenBVE refuses a type", NO_OPTION},
    {XM_LOADER_OPENBVE, "\nMaterial a {" RED "EffectInstance {\"a\";}}",
     "3:1: error: material 'a': OpenBVE takes no child", NO_OPTION},
    {XM_LOADER_OPENBVE, MESH(TEXTURED("a  b")), "warning: texture 'a  b': OpenBVE collapses",
     NO_OPTION},
    {XM_LOADER_BVE, MESH(TEXTURED("art/a.png")), "warning: texture 'art/a.png': BVE needs it",
     NO_OPTION},
    {XM_LOADER_DXLIB, MESH("\nMeshNormals {1;0.0;0.0;-1.0;;0;}"),
     "3:1: error: DxLib refuses normals whose", NO_OPTION},
    {XM_LOADER_DXLIB, ANIMATED("AnimationKey {2;2;0;3;0.0,0.0,0.0;;,4800;3;1.0,0.0,0.0;;;}"),
     "note: animation set 's': DxLib ignores AnimTicks", "--for dxlib"},
    {XM_LOADER_DARKBASIC, TRACK("{f}\n" MATRIX_KEY("3")),
     "3:15: warning: DarkBASIC misreads matrix keys", NO_OPTION},
    {XM_LOADER_BLITZ3D, "Frame f {}" TRACK(MOVE "\n{f}"),
     "3:1: warning: Blitz3D misreads an Animation", NO_OPTION},
    {XM_LOADER_BLITZ3D, MESH("\nMeshNormals {1;0.0;0.0;-1.0;;1;3;0,0,0;;}"),
     "3:1: warning: Blitz3D misreads normals", NO_OPTION},
    {XM_LOADER_BLITZ3D, "\nFrame " FORTY FORTY " {}", "3:7: error: Blitz3D refuses a name",
     NO_OPTION},
    {XM_LOADER_BLITZ3D, "Material a {1;1;1;0;0;0;0;0;0;0;0;}",
     "note: material 'a': Blitz3D draws an alpha", NO_REMEDY},
    {XM_LOADER_BLITZ3D, MESH(TEXTURED("a")), "note: unnamed material: Blitz3D makes", NO_REMEDY},
    {XM_LOADER_MMD, SKINNED(SKIN_HEADER), "warning: mesh 'm': MikuMikuDance ignores its skin",
     NO_OPTION},
};

TEST(each_dislike_is_found_and_fixed)
{
    put_picture("art/a.png", 1, 1);
    put_picture("a  b", 1, 1);
    for (size_t i = 0; i < COUNT_OF(findings); i++)
        assert_finding(&findings[i], NULL);
}

TEST(encodings_are_judged)
{
    static const finding encodings[] = {
        {XM_LOADER_WINE, NULL, WINE_REFUSES "64-bit floats", NO_OPTION},
        {XM_LOADER_D3DX, NULL, "error: D3DX refuses a separator after a binary list", NO_OPTION},
        {XM_LOADER_DXLIB, NULL, "error: DxLib refuses binary lists that are not", NO_OPTION},
        {XM_LOADER_IRRLICHT, NULL, "error: Irrlicht refuses DeclData", NO_OPTION},
        {XM_LOADER_ASSIMP, NULL, "warning: Assimp misreads an empty string", NO_OPTION},
        {XM_LOADER_PANDA3D, NULL, "error: Panda3D reads only uncompressed text", NO_OPTION},
    };
    const written sloppy =
        binary_file(sizeof(double), "Mesh { i3 ; f0,0,0,0,1,0,1,0,0 i1 i3,0,1,2 DeclData { "
                                    "i1,0,0,4,0,3,0,0,0 } } EffectString { \"\" ; }");
    for (size_t i = 0; i < COUNT_OF(encodings); i++)
        assert_finding(&encodings[i], &sloppy);
    const written packed = write_x(try_load(text_file(MESH(""))), XM_FORMAT_TZIP, 1);
    assert_finding(
        &(finding){XM_LOADER_IRRLICHT, NULL, "error: Irrlicht refuses compressed", NO_OPTION},
        &packed);
    const written wide = as_utf16(text_file(MESH("")));
    assert_finding(&(finding){XM_LOADER_MMD, NULL,
                              "error: MikuMikuDance refuses a file saved as UTF-16", NO_OPTION},
                   &wide);
}

TEST(limits_are_found_exactly)
{
    static const struct {
        const char *before, *item, *after;
        size_t most;
        const char *message, *options;
    } limits[] = {
        {"Frame {\n", "Frame {" MESH("") "}\n", "}", 200,
         "203:1: " WINE_REFUSES "more than 200 children", NO_OPTION},
        {"\n", MESH("") "\n", "", 500, "503:1: warning: Wine's D3DX misreads top-level", NO_OPTION},
        {"\n", "template T@ {" GUID "DWORD a;}\n", MESH(""), 200,
         "203:1: " WINE_REFUSES "more than 200 templates", NO_REMEDY},
        {STRINGS "Frame {\n", "S {\"" FORTY FORTY "123456789abcdefghij\";}\n", "}", 100,
         "103:4: " WINE_REFUSES "more than 10000 bytes", NO_REMEDY},
        {"Frame {\n", "Frame {" THRICE(THRICE(MESH(""))) "}\n", "}", 199,
         WINE_REFUSES "more than 2000 objects", NO_OPTION},
    };
    for (size_t i = 0; i < COUNT_OF(limits); i++) {
        const char *fits =
            repeated(limits[i].before, limits[i].item, limits[i].most, limits[i].after);
        assert_lacks(check_path(put_text("fits.x", text_file(fits).bytes), XM_LOADER_WINE), "Wine");
        const char *over =
            repeated(limits[i].before, limits[i].item, limits[i].most + 1, limits[i].after);
        assert_finding(&(finding){XM_LOADER_WINE, over, limits[i].message, limits[i].options},
                       NULL);
    }
    const char *large = repeated("Mesh m {65536;", "@;0;1;", 65536 - 3,
                                 "0;0;0;0;1;0;1;0;0;1;3;65533,65534,65535;}");
    assert_finding(&(finding){XM_LOADER_IRRLICHT, large,
                              "2:1: error: mesh 'm': more than the 65535", NO_OPTION},
                   NULL);
}

TEST(what_xmesh_writes_suits_every_loader)
{
    for (xm_shape_kind kind = XM_SHAPE_BOX; kind <= XM_SHAPE_TORUS; kind++) {
        const xm_scene *scene = owned_scene(xm_shape(&(xm_shape_options){.kind = kind}, NULL));
        assert_true(xm_save(scene, scratch("a.x"), NULL, NULL));
        for (xm_loader loader = XM_LOADER_NONE; loader <= XM_LOADER_AGK; loader++)
            assert_string_equal(check_path(scratch("a.x"), loader), "");
    }
    const xm_scene *arm = load_file("testdata/x/arm.x");
    for (xm_format format = XM_FORMAT_TEXT; format <= XM_FORMAT_BZIP; format++) {
        const xm_save_options options = {.format = format, .textures = XM_TEXTURES_RELATIVE};
        assert_true(xm_save(arm, scratch("a.x"), &options, NULL));
        assert_lacks(check_path(scratch("a.x"), XM_LOADER_D3DX), "error");
        assert_string_equal(check_path(scratch("a.x"), XM_LOADER_ASSIMP), "");
    }
}

RUN_CASES(CASE(each_dislike_is_found_and_fixed), CASE(encodings_are_judged),
          CASE(limits_are_found_exactly), CASE(what_xmesh_writes_suits_every_loader))
