/* What is wrong with a model for every loader, and what only looks wrong. */
#include "check/findings.h"

#define TETRAHEDRON "4;0;0;0;,1;0;0;,0;1;0;,0;0;1;;"
#define OUTWARD "4;3;0,2,1;,3;0,1,3;,3;0,3,2;,3;1,2,3;;"
#define INWARD "4;3;0,1,2;,3;0,3,1;,3;0,2,3;,3;1,3,2;;"
#define POINTING_OUT "MeshNormals {4;-2;-2;-2;,1;0;0;,0;1;0;,0;0;1;;"
#define POINTING_IN "MeshNormals {4;2;2;2;,-1;0;0;,0;-1;0;,0;0;-1;;"
#define SOLID(faces, normals) "\nMesh m {" TETRAHEDRON faces normals faces "}" PLAIN "}"
#define PLAIN PAINTED("Material {" RED "}")
#define SCALED(x, mesh)                                                                            \
    "Frame {FrameTransformMatrix {" x ",0,0,0,0,1,0,0,0,0,1,0,0,0,0,1;;}" mesh "}"
#define SKIN(bones) "Frame a {} Frame b {}\n" MESH(bones)
#define ALL_OF(name, weight) BONE(name, "3;0,1,2;1,1," weight ";")
#define ANY XM_LOADER_NONE

static const finding findings[] = {
    {ANY, SOLID(INWARD, POINTING_OUT), "3:1: warning: mesh 'm': inside out, so", "--flip-winding"},
    {ANY, SOLID(INWARD, POINTING_IN), "3:1: warning: mesh 'm': inside out, normals and all",
     "--flip-winding --flip-normals"},
    {ANY, SOLID(OUTWARD, POINTING_IN), "3:1: warning: mesh 'm': the normals point inward",
     "--flip-normals"},
    {ANY, SOLID(OUTWARD, POINTING_OUT) SOLID(OUTWARD, POINTING_IN),
     "4:1: warning: mesh 'm': the normals point inward", "--normals smooth"},
    {ANY, SCALED("-1", SOLID(OUTWARD, POINTING_OUT)), "3:1: warning: mesh 'm': inside out, so",
     "--flip-winding"},
    {ANY, "Mesh a {" TETRAHEDRON "2;3;0,1,2;3;0,3,1;} Mesh b {" TETRAHEDRON "2;3;0,2,3;3;1,3,2;}",
     "2:1: warning: mesh 'a' (and 1 more): inside out", "--flip-winding"},
    {ANY, MESH("MeshNormals {1;0;0;1;1;3;0,0,0;}"),
     "2:1: warning: mesh 'm': the normals point against", "--flip-normals"},
    {ANY, "Mesh m {" SQUARE TWO_FACES "MeshNormals {2;0;0;1;0;0;-1;2;3;0,0,0;3;1,1,1;}}",
     "2:1: warning: mesh 'm': the normals of 1 triangle point", "--normals smooth"},
    {ANY, MESH("MeshNormals {1;0;0;0;1;3;0,0,0;}"),
     "2:1: warning: mesh 'm': normals of zero length", "--normals keep"},
    {ANY, MESH(""), "2:1: note: mesh 'm': no normals", "--normals smooth"},
    {ANY, SCALED("0", "\n" MESH("")), "3:1: warning: mesh 'm': invisible, as the matrix",
     NO_REMEDY},
    {ANY, "Mesh m {" CORNERS "2;3;0,1,2;3;0,1,1;}",
     "2:1: warning: mesh 'm': 1 degenerate triangle, with two", "--optimize"},
    {ANY, "Mesh m {3;0;0;0;1;1;1;2;2;2;" FACE "}",
     "2:1: note: mesh 'm': 1 degenerate triangle, with all", NO_REMEDY},
    {ANY, "Mesh m {" CORNERS "1;3;0,1,1;}", "2:1: warning: mesh 'm': every triangle has two",
     NO_REMEDY},
    {ANY, MESH("MeshNormals {1;0;0;1;1;3;0,0,0;}") SOLID(INWARD, POINTING_OUT),
     "2:1: warning: mesh 'm': the normals point against the winding; --flip-winding fixes it\n",
     "--flip-winding"},
    {ANY, ARROW, "2:65: warning: this polygon is concave", "--fix-concave"},
    {ANY, MESH("") "\nMesh e {0;0;}", "3:1: note: mesh 'e': no faces", NO_OPTION},
    {ANY, "Material {" RED "}", "warning: there are no faces", NO_REMEDY},
    {ANY, TRACK("{f}" MOVE), "note: there are no faces", NO_REMEDY},

    {ANY, MESH(""), "2:1: note: mesh 'm': no material", NO_OPTION},
    {ANY, MESH(UVS "\n" TEXTURED("gone.png")),
     "3:25: warning: texture 'gone.png': cannot find it; put it beside the model\n", NO_REMEDY},
    {ANY, MESH(UVS TEXTURED("\x89\xAE.png")), "or give the --charset", NO_REMEDY},
    {ANY, MESH(UVS "\n" TEXTURED("C:\\art\\a.png")),
     "3:25: warning: texture 'C:\\art\\a.png': it is beside the model", "--textures relative"},
    {ANY, MESH(TEXTURED("a.png")), "2:1: warning: mesh 'm': a texture but no UVs", NO_REMEDY},
    {ANY, MESH(PAINTED("\nMaterial a {1;1;1;0;0;0;0;0;0;0;0;}")),
     "3:1: warning: material 'a': an alpha of 0", "--opaque"},
    {ANY, MESH(UVS PAINTED("\nMaterial a {0;0;0;1;0;0;0;0;0;0;0;TextureFilename {\"a.png\";}}")),
     "3:1: warning: material 'a': its black colour", NO_REMEDY},
    {ANY, MESH(PAINTED("\nMaterial a {2.5;0;0;1;0;0;0;0;0;0;0;}")),
     "3:1: warning: material 'a': a colour far above 1", NO_REMEDY},
    {ANY, MESH(PAINTED("\nMaterial a {1;1;1;1;0;0;2.5;0;0;0;0;}")),
     "3:1: warning: material 'a': a colour far above 1", NO_REMEDY},
    {ANY, MESH(PAINTED("\nMaterial a {1;1;1;1;0;0;0;0;0;0;2.5;}")),
     "3:1: warning: material 'a': a colour far above 1", NO_REMEDY},
    {ANY, MESH("MeshVertexColors {1;0;2.5;0;0;1;}"),
     "2:1: warning: mesh 'm': vertex colours far above 1", NO_REMEDY},
    {ANY, MESH(PAINTED("\n{a}")), "3:1: warning: no Material is called 'a'", NO_OPTION},

    {ANY, SKIN(ALL_OF("a", "0.5")), "3:1: warning: mesh 'm': the bone weights of 1 vertex",
     "--fix-weights"},
    {ANY, SKIN(ALL_OF("a", "1.5") "\n" BONE("b", "1;2;-0.5;")),
     "4:1: warning: bone 'b': 1 negative weight", "--fix-weights"},
    {ANY, SKIN(ALL_OF("a", "0")), "3:1: warning: mesh 'm': 1 vertex with no bone weight",
     NO_REMEDY},
    {ANY, SKIN("\n" ALL_OF("c", "1")), "4:1: warning: bone 'c': no frame has this name", NO_REMEDY},
    {ANY, TRACK("{f}" MOVE), "2:17: warning: animated frame 'f': no frame has this name",
     NO_OPTION},
    {ANY, TRACK(MOVE), "2:17: warning: unnamed animation: it refers to no frame", NO_REMEDY},
    {ANY, TRACK("{f} AnimationKey {2;2;5;3;0,0,0;4;3;0,0,0;}"),
     "2:17: warning: animated frame 'f': its keys are not in order", NO_REMEDY},
    {ANY, MESH("\nMeshNormal {0;0;}"), "3:1: note: no template declares the type 'MeshNormal'",
     NO_REMEDY},
    {ANY, "Frame {\n  oops;}", "3:3: error: 'oops' is no value", NO_REMEDY},
};

TEST(each_fault_is_found_and_fixed)
{
    put_picture("a.png", 1, 1);
    for (size_t i = 0; i < COUNT_OF(findings); i++)
        assert_finding(&findings[i], NULL);
}

TEST(what_only_looks_wrong_is_left_alone)
{
    static const char *const samples[] = {
        SOLID(OUTWARD, POINTING_OUT),
        /* Blender's way: the mirror in the frame turns the faces back. */
        SCALED("-1", SOLID(INWARD, POINTING_OUT)),
        MESH(NORMALS PAINTED("Material {0;0;0;0;0;0;0;0;0;0;0;EffectInstance {\"a.fx\";}}")),
        /* A room with one wall missing. */
        SOLID("3;3;0,1,2;,3;0,3,1;,3;0,2,3;;", POINTING_IN),
        /* The bones may open the triangle whose corners meet. */
        "Frame a {} Frame b {} Mesh {4;0;0;0;0;1;0;1;0;0;1;0;0;2;3;0,1,2;3;1,3,2;"
        "MeshNormals {1;0;0;-1;2;3;0,0,0;3;0,0,0;}" PLAIN ALL_OF("a", "1") BONE("b", "1;3;1;") "}",
        /* A leaf, drawn from both sides. */
        "Mesh {" CORNERS "2;3;0,1,2;3;0,2,1;MeshNormals {2;0;0;-1;0;0;1;2;3;0,0,0;3;1,1,1;}" PLAIN
        "}",
        "Material unused {0;0;0;0;0;0;0;0;0;0;0;TextureFilename {\"gone\";}}" MESH(NORMALS PLAIN),
        SKIN(NORMALS PLAIN ALL_OF("a", "0.33") BONE("b", "1;2;0.66;")),
    };
    put_text("a.fx", "technique plain {}");
    for (size_t i = 0; i < COUNT_OF(samples); i++)
        assert_string_equal(check_path(put_text("a.x", text_file(samples[i]).bytes), ANY), "");
    assert_string_equal(check_path("testdata/x/arm.x", ANY), "");
    assert_lacks(check_path("testdata/samples/lighthouse.obj", ANY), "warning");
}

TEST(an_obj_is_checked_as_it_would_be_drawn)
{
    const char *solid = "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\no cat\n";
    const char *outward = joined(solid, "f 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n");
    assert_string_equal(check_path(put_text("a.obj", outward), XM_LOADER_IRRLICHT), "");
    const char *inward = joined(solid, "f 1 2 3\nf 1 4 2\nf 1 3 4\nf 2 4 3\n");
    assert_contains(check_path(put_text("a.obj", inward), ANY),
                    "a.obj:5:1: warning: mesh 'cat': inside out");

    put_text("a.mtl", "newmtl a\nmap_Kd gone.png\n");
    check_path(put_text("a.obj", "mtllib a.mtl\nusemtl a\n" TRIANGLE), ANY);
    assert_int_equal(occurrences(test_messages(), "gone.png"), 1);
}

TEST(a_scene_is_checked_without_its_file)
{
    const xm_scene *scene = try_load(text_file(SOLID(INWARD, POINTING_OUT) "Mesh {0;0;}"));
    assert_true(xm_check(scene, NULL, NULL));
    assert_true(xm_check(scene, NULL, test_report()));
    assert_contains(test_messages(), "3:1: warning: mesh 'm': inside out");
    assert_false(xm_check(scene, &(xm_check_options){.loader = XM_LOADER_WINE}, NULL));
    assert_false(xm_check(scene, &(xm_check_options){.loader = (xm_loader)99}, test_report()));
    assert_contains(test_messages(), "unknown loader");
}

TEST(fixed_weights_keep_their_proportions)
{
    const written file = text_file(SKIN(BONE("a", "3;0,1,2;3,-1,0;") BONE("b", "2;0,1;1,0.5;")));
    const xm_load_options options = {.fix_weights = true};
    const xm_bone *bones =
        owned_scene(xm_load_memory(file.bytes, file.size, NULL, &options, NULL))->meshes[0].bones;
    assert_memory_equal(bones[0].weights, ((float[]){0.75F, 0, 0}), 3 * sizeof(float));
    assert_memory_equal(bones[1].weights, ((float[]){0.25F, 1}), 2 * sizeof(float));
}

typedef struct checking {
    const char *path;
    xm_loader loader;
} checking;

static bool check_once(void *context, xm_report *report)
{
    const checking *given = context;
    return xm_check_file(given->path, &(xm_check_options){.loader = given->loader}, report);
}

TEST(running_out_of_memory_is_an_error)
{
    static const xm_loader loaders[] = {XM_LOADER_LUANTI, XM_LOADER_XNA, XM_LOADER_BLITZ3D,
                                        XM_LOADER_BVE, XM_LOADER_MMD};
    for (size_t i = 0; i < COUNT_OF(loaders); i++)
        fail_each_allocation(check_once, &(checking){"testdata/x/arm.x", loaders[i]});
    const char *halves =
        SCALED("2", "Mesh a {" TETRAHEDRON "2;3;0,1,2;3;0,3,1;} Mesh b {" TETRAHEDRON
                    "2;3;0,2,3;3;1,3,2;}");
    fail_each_allocation(check_once, &(checking){put_text("a.x", text_file(halves).bytes), ANY});
}

TEST(advice_keeps_the_charset_and_needs_a_file)
{
    const char *path = put_text("a$.x", text_file(ARROW).bytes);
    assert_true(
        xm_check_file(path, &(xm_check_options){.load.charset = "Shift-JIS"}, test_report()));
    assert_contains(test_messages(), "a$.x' --charset Shift-JIS --fix-concave -o '");
    assert_lacks(run_program("xmesh", path, (const char *const[]){"check", "-", NULL}).err,
                 "in one command");
    assert_false(xm_check_file(scratch("gone.x"), NULL, NULL));
}

RUN_CASES(CASE(each_fault_is_found_and_fixed), CASE(what_only_looks_wrong_is_left_alone),
          CASE(an_obj_is_checked_as_it_would_be_drawn), CASE(a_scene_is_checked_without_its_file),
          CASE(fixed_weights_keep_their_proportions), CASE(running_out_of_memory_is_an_error),
          CASE(advice_keeps_the_charset_and_needs_a_file))
