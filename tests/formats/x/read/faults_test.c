/* What the .X reader repairs and what it refuses, and where it says that the fault is. */
#include "base/conflict.h"
#include "formats/x/read/lexer.h"
#include "formats/x/read/samples.h"

#define TWO_MATERIALS "Material {" RED "} Material {" BLUE "}}}"
#define THREE_FACES "Mesh {" CORNERS "3;3;0,1,2;,3;0,1,2;,3;0,1,2;;"
#define KEPT false
#define LOST true

/* In each sample the fault starts line 3. */
static const struct {
    const char *sample, *warning;
    bool loss;
    const char *meaning; /* a sound file that gives the same scene, where there is one */
} repairs[] = {
    {"Frame a {}\n} Frame b {}", "this '}' closes nothing", KEPT, "Frame a {} Frame b {}"},
    {"Frame a {\nFrame b {", "the file ends with this Frame still open", KEPT,
     "Frame a {Frame b {}}"},
    {"Mesh m {3;0;0;\n-1.#IND00;,1.#QNAN0;1;1e39;,1;nan;0;;" FACE "}",
     "this value is not a finite number; took it as 0 (and 3 more like it)", LOST, MESH("")},
    {"Mesh m {" CORNERS FACE "\n3;0,2,1;;}", "this Mesh has 4 values after the 1 face", LOST,
     MESH("")},
    {"Mesh {0;\n1.0;2.0;3.0;;}", "this Mesh counts 0 vertices but has 1", LOST, "Mesh {0;0;}"},
    {"Material {" RED "\n1.0;}", "this Material has 1 value more", LOST, "Material {" RED "}"},
    {"Mesh m {" CORNERS "2;3;0,1,2;,\n2;0,1;;}", "this face has fewer than 3 corners", LOST,
     MESH("")},
    {MESH("\nMeshNormals {3;0;0;-1;0;0;-1;0;0;-1;;0;}"),
     "this MeshNormals has another number of faces", KEPT, MESH(NORMALS)},
    {MESH("\nMeshNormals {1;0;0;-1;;" FACE "}"), "this MeshNormals has an index past", LOST,
     MESH("")},
    {MESH("\nMeshNormals {1;0;0;-1;;1;4;0,0,0,0;;}"), "this MeshNormals has a face with", LOST,
     MESH("")},
    {MESH(NORMALS "\n" NORMALS), "this MeshNormals is one more", LOST, MESH(NORMALS)},
    {MESH("\nMeshTextureCoords {4;0;0;0;1;1;0;1;1;}"), "this MeshTextureCoords has 4 pairs", LOST,
     MESH(UVS)},
    {MESH("\nMeshTextureCoords {1;1;1;}"), "this MeshTextureCoords has 1 pair", KEPT,
     MESH("MeshTextureCoords {3;1;1;0;0;0;0;}")},
    {MESH(UVS "\n" UVS), "this mesh already has a MeshTextureCoords", KEPT,
     MESH(UVS "DeclData {1;1;0;5;1;;6;0,0,0,1065353216,1065353216,0;}")},
    {MESH("\nMeshVertexColors {2;0;1;0;0;1;;,3;0;0;0;0;;;}"), "this MeshVertexColors has 1 colour",
     LOST, MESH("MeshVertexColors {1;0;1;0;0;1;;;}")},
    {MESH("\nDeclData {1;2;0;6;0;;2;0,0;}"), "the 2 values of this DeclData", LOST, MESH("")},
    {MESH("\nVertexDuplicationIndices {3;3;0,1,3;}"), "this VertexDuplicationIndices does not fit",
     LOST, MESH("")},
    {MESH("\n" BONE("b", "2;9,1;0.5,1.0;")), "bone 'b' has 1 weight for vertices past", LOST,
     MESH(BONE("b", "1;1;1.0;"))},
    {"\nMesh {" SQUARE "1;4;0,1,2,3;;FaceAdjacency {3;0,0,0;}}", "cutting this Mesh into triangles",
     LOST, "Mesh {" SQUARE TWO_FACES "}"},
    {MESH("\nMeshMaterialList {5;1;0;Material {" RED "}}"),
     "this MeshMaterialList counts 5 materials but has 1", KEPT,
     MESH(PAINTED("Material {" RED "}"))},
    {THREE_FACES "\nMeshMaterialList {2;2;0,1;" TWO_MATERIALS,
     "this MeshMaterialList has 2 indices for 3 faces; repeated the last", KEPT,
     THREE_FACES "MeshMaterialList {2;3;0,1,1;" TWO_MATERIALS},
    {THREE_FACES "\nMeshMaterialList {2;2;0,1,0;" TWO_MATERIALS,
     "this MeshMaterialList counts 2 indices but has 3", KEPT,
     THREE_FACES "MeshMaterialList {2;3;0,1,0;" TWO_MATERIALS},
    {MESH("\nMeshMaterialList {1;1;7;Material {" RED "}}"),
     "this MeshMaterialList gives 1 face an index past", KEPT, NULL},
    {MESH(PAINTED("\n{gone}")), "no Material is called 'gone'", KEPT, NULL},
    {"Frame a {\n{gone}}", "nothing is called 'gone'", LOST, "Frame a {}"},
    {"Frame a {} Frame b {\n{a}}", "this frame refers to the frame 'a'", KEPT, NULL},
    {"Frame a {}\n{a}", "this reference stands outside", LOST, "Frame a {}"},
    {"Frame {FrameTransformMatrix {2,0,0,0,0,2,0,0,0,0,2,0,0,0,0,1;;}\nFrameTransformMatrix "
     "{" IDENTITY "}}",
     "this frame already has", LOST, "Frame {}"},
    {MESH("\nFrame a {}"), "this Frame is inside something other than a Frame", KEPT,
     MESH("") "Frame a {}"},
    {MESH("MeshMaterialList {0;0;\n" UVS "}"), "this MeshTextureCoords is inside another part",
     KEPT, MESH(UVS)},
    {MESH("") "\n" UVS, "this MeshTextureCoords has no effect", KEPT, NULL},
    {TRACK("{f} AnimationKey {2;1;\n0.4;3;1,2,3;;;}"), "this key's time is not a whole number",
     LOST, TRACK("{f}" MOVE)},
    {TRACK("{f}\nAnimationKey {2;1;0;2;1.0,2.0;;;}"), "these keys are not", KEPT, NULL},
    {TRACK("{f}\nAnimationKey {2;4;0;0;;,1;0;;,2;0;;,3;0;;;}"), "these keys are not", KEPT, NULL},
    {TRACK("{f}\nAnimationKey {2;9;0;2;1.0,2.0;;;}") "# a comment long enough for nine keys",
     "the values of this AnimationKey do not fit its counts; left it out", LOST, TRACK("{f}")},
    {"template T {" GUID "DWORD a;} T {\n\"a\";}", "the values of this T do not fit", KEPT, NULL},
    {"template T {" GUID "DOUBLE a;} T {\n0.12345678901;}", "rounded this DOUBLE", LOST, NULL},
};

TEST(a_repair_is_one_warning_at_its_place)
{
    for (size_t i = 0; i < COUNT_OF(repairs); i++) {
        const xm_scene *scene = try_load(text_file(repairs[i].sample));
        assert_contains(test_messages(), joined(":3:1: warning: ", repairs[i].warning));
        assert_int_equal(test_report()->warnings, 1);
        assert_int_equal(test_report()->losses, repairs[i].loss);
        if (repairs[i].meaning)
            assert_string_equal(as_x_text(scene),
                                as_x_text(try_load(text_file(repairs[i].meaning))));
    }
}

TEST(what_stands_inside_a_rate_of_ticks_is_read_as_if_it_followed)
{
    static const char *const samples[][2] = {
        {"Frame f {AnimTicksPerSecond {30;" MESH("") "}}",
         "Frame f {AnimTicksPerSecond {30;}" MESH("") "}"},
        {"AnimTicksPerSecond {30;" TRACK("{f}" MOVE) "}",
         "AnimTicksPerSecond {30;}" TRACK("{f}" MOVE)},
    };
    for (size_t i = 0; i < COUNT_OF(samples); i++) {
        const xm_scene *scene = try_load(text_file(samples[i][0]));
        assert_int_equal(scene->mesh_count + scene->animation_count, 1);
        assert_string_equal(as_x_text(scene), as_x_text(try_load(text_file(samples[i][1]))));
    }
    assert_null(try_load(text_file("Frame {AnimTicksPerSecond {30; Mesh {1;}}}")));
}

static const char *const refusals[][2] = {
    {"xof 0303txt", ":1:1: error: the file is cut off in its header"},
    {"xof 0403txt 0032", ":1:5: error: expected the version"},
    {"xof 0303cmp 0032", ":1:9: error: expected the encoding"},
    {"xof 0303txt 0016", ":1:13: error: expected the float size"},
    {"Frame {\r\n\r\n  oops;}", ":4:3: error: 'oops' is no value"},
    {"Frame {\r\r  oops;}", ":4:3: error: 'oops' is no value"},
    {"Frame {}\n1.0;", ":3:1: error: this value stands outside any object"},
    {"Frame {\n\x01}", ":3:1: error: a control character"},
    {"Frame {\n\xC2\xA0Mesh {}}", ":3:1: error: a character outside ASCII"},
    {"Frame {}\nMesh\x81\x40m {}", ":3:1: error: a character outside ASCII"},
    {"Frame {\n<1234>}", ":3:1: error: expected a GUID"},
    {"Frame {{a\n{b}}", ":3:1: error: expected the '}' of a reference"},
    {"T {\n\"open;}", ":3:1: error: this string has no closing quote"},
    {"Material {1.0;\n1.O;}", ":3:1: error: expected a number in this Material, but found '1.O'"},
    {"Material {1.0;\n}", ":3:1: error: this Material ends too soon"},
    {"Material {1.0;\n0.", ":3:1: error: the file is cut off"},
    {"Material {" RED "TextureFilename {\na.png;}}",
     ":3:1: error: expected a string in double quotes"},
    {"Mesh {\n4294967296;}", ":3:1: error: expected a whole number"},
    {"Mesh {\n4000000000;0;0;0;}",
     ":3:1: error: this Mesh counts 4000000000 vertices, but only 7 bytes"},
    {"Mesh {" CORNERS "1;3;0,1,\n3;;}", ":3:1: error: this face uses vertex 3"},
    {"Mesh {" CORNERS "\n2;3;0,1,2;;}",
     ":3:1: error: this Mesh counts 2 faces, but has the values for only 1"},
    {"Mesh {4;0.0;0.0;0.0;,0.0;1.0;0.0;,1.0;0.0;0.0;;\n" FACE "}",
     ":3:1: error: this Mesh counts 4 vertices, but they end here after 3"},
    {"Mesh {3;0,000;0,000;0,000;,0,000;1,000;0,000;,1,000;0,000;0,000;;" FACE "}",
     ":2:10: error: the numbers have decimal commas"},
    {"Material {0,500;0,500;0,500;1,000;;0,000;0,000;0,000;0,000;;0,000;0,000;0,000;;}",
     "error: the numbers have decimal commas"},
    {"Frame {}\n<<<<<<< HEAD\nFrame a {}\n=======\n", ":3:1: error: " CONFLICT_MESSAGE},
    {"Mesh {" CORNERS "\n=======\n" FACE "}", ":3:1: error: " CONFLICT_MESSAGE},
    {"template T {array DWORD a[\n];}", ":3:1: error: expected the size of an array"},
};

TEST(an_error_names_its_place_and_cause)
{
    for (size_t i = 0; i < COUNT_OF(refusals); i++) {
        assert_null(try_load(text_file(refusals[i][0])));
        assert_contains(test_messages(), refusals[i][1]);
    }
}

TEST(what_is_called_x_but_is_not_gets_a_plain_answer)
{
    assert_null(xm_load(put_text("a.x", ""), NULL, test_report()));
    assert_contains(test_messages(), "a.x: error: the file is empty");
    assert_null(xm_load(put_text("b.X", "<html>"), NULL, test_report()));
    assert_contains(test_messages(), "b.X:1:1: error: this is not a .X file");
}

static void keep_message(const xm_message *message, void *user)
{
    *(xm_location *)user = message->location;
}

TEST(binary_errors_have_offsets)
{
    static const char *const samples[][2] = {
        {"Frame { #99 }", "no token of binary .X has this number"},
        {"Frame { #6 #65535 #65535 }", "or a length here is wrong"},
        {"Frame { #1 #65535 #65535 }", "or a length here is wrong"},
    };
    for (size_t i = 0; i < COUNT_OF(samples); i++) {
        const written file = binary_file(sizeof(float), samples[i][0]);
        assert_null(try_load(file));
        assert_contains(test_messages(), samples[i][1]);
        xm_location where = {0};
        assert_null(xm_load_memory(file.bytes, file.size, NULL, NULL,
                                   &(xm_report){.on_message = keep_message, .user = &where}));
        assert_true(where.line == 0 && where.offset == 29);
    }
}

RUN_CASES(CASE(a_repair_is_one_warning_at_its_place),
          CASE(what_stands_inside_a_rate_of_ticks_is_read_as_if_it_followed),
          CASE(an_error_names_its_place_and_cause),
          CASE(what_is_called_x_but_is_not_gets_a_plain_answer), CASE(binary_errors_have_offsets))
