/* The files in cases/, each of which once went wrong in some engine, as a user runs them. */
#include "base/array.h"
#include "base/text.h"
#include "check/findings.h"
#include "cli/user.h"

/* Copies cases, with spaces between their names, into the scratch folder. */
static void put_cases(const char *names)
{
    for (const char *at = names; *at; at += strcspn(at, " "), at += *at == ' ') {
        const char *name = owned(text_slice(at, strcspn(at, " ")));
        size_t size = 0;
        const char *bytes = get_bytes(joined("tests/engines/cases/", name), &size);
        put_bytes(name, bytes, size);
    }
}

TEST(what_an_engine_cannot_load_is_found_and_fixed)
{
    static const struct {
        const char *stem, *engine, *message;
    } cases[] = {
        {"nested", "openbve", "warning: frame 'root': OpenBVE forgets its matrix"},
        {"forward", "osg", "error: OpenSceneGraph refuses a reference to an object that comes"},
        {"forward", "panda3d", "error: Panda3D refuses a reference to an object that comes"},
        {"forward", "openbve", "error: OpenBVE refuses a reference to an object that comes"},
        {"oneline", "osg", "error: OpenSceneGraph refuses counts, vectors or material indices"},
        {"nomat", "osg", "error: OpenSceneGraph refuses a mesh with no material list"},
        {"short", "osg", "error: OpenSceneGraph refuses one material index for all faces"},
        {"exp", "openbve", "error: OpenBVE refuses a number with an exponent"},
        {"nonascii", "panda3d", "error: Panda3D refuses a name that is not ASCII"},
        {"unknown", "panda3d", "error: Panda3D refuses a type whose template is not declared"},
        {"normcount", "osg", "error: OpenSceneGraph refuses normals whose faces"},
        {"normcount", "openbve", "error: OpenBVE refuses normals whose faces"},
        {"ind", "panda3d", "error: Panda3D refuses a value that is not a finite number"},
        {"ind", "openbve", "error: OpenBVE refuses a value that is not a finite number"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *name = joined(cases[i].stem, ".x"), *fixed = joined(cases[i].stem, "_fixed.x");
        put_cases(name);
        const char *messages = run_xmesh("check", name, "--for", cases[i].engine).err;
        assert_contains(messages, cases[i].message);
        follow_advice(messages);
        assert_string_equal(run_xmesh("check", fixed, "--for", cases[i].engine).err, "");
    }
}

TEST(default_output_has_no_material_layout_that_a_loader_misreads)
{
    put_cases("blender.obj blender.mtl two.obj two.mtl");
    expect(0, "convert blender.obj", "");
    expect(0, "check blender.x --for osg --strict", "");
    expect(0, "convert two.obj -f binary", "");
    expect(0, "check two.x --for openbve --strict", "");
}

TEST(a_texture_that_is_missing_or_no_picture_is_a_warning)
{
    put_cases("copy_missing_texture.x lfs/wall.x lfs/wall.png");
    expect(1, "convert copy_missing_texture.x --textures copy --strict -d out", "'gone.png'");
    expect(1, "check lfs/wall.x --strict", "texture 'wall.png': it is a Git LFS pointer");
}

TEST(an_effect_and_its_textures_are_files_like_any_other)
{
    put_cases("maps/effect.x maps/wall.png maps/wall_n.png effect_texture_only.x tree.png");
    expect(1, "check maps/effect.x --strict",
           "'bump.fx': cannot find it; put it beside the model [missing-effect]");
    put_text("maps/bump.fx", "technique plain {}");
    expect(0, "check maps/effect.x --strict", "");
    expect(0, "convert maps/effect.x --textures copy -d out", "");
    assert_string_equal(files_in("out"), ".xmesh bump.fx effect.x wall.png wall_n.png");
    expect(0, "convert maps/effect.x --texture tree.png -o a.x", "--texture changes nothing");
    assert_contains(run_xmesh("info", "effect_texture_only.x").out, "effect texture tree.png");
}

TEST(an_objs_maps_are_bound_to_an_effect_and_copied)
{
    put_cases("maps/wall.obj maps/wall.mtl maps/wall.png maps/wall_n.png maps/wall_s.png");
    expect(0, "convert maps/wall.obj --effect --textures copy -d out --for d3dx", "");
    assert_string_equal(files_in("out"),
                        ".xmesh wall.png wall.x wall_n.png wall_s.png xmesh_model.fx");
    expect(0, "check out --for d3dx --strict", "");
}

TEST(shift_jis_goes_in_and_out)
{
    put_cases("sjis/roof.obj sjis/roof.mtl sjis/s.x sjis_brace_name.x sjis_texture_name.x");
    put_picture("sjis/屋根.png", 1, 1);
    expect(0, "convert sjis/roof.obj --for mmd", "");
    assert_contains(text_of("sjis/roof.x"), "\"\x89\xAE\x8D\xAA.png\"");
    expect(0, "check sjis/s.x --for mmd --strict", "");
    expect(0, "convert sjis/s.x -o s.obj --charset Shift-JIS --out-charset UTF-8", "");
    assert_contains(text_of("s.mtl"), "map_Kd sjis/屋根.png");

    const char *braced = run_xmesh("info", "sjis_brace_name.x", "--charset", "Shift-JIS").out;
    assert_contains(braced, "2 triangles");
    assert_contains(braced, "マット: colour 1 0 0");
    expect(0, "convert sjis_texture_name.x --textures name -o a.x", "");
    assert_lacks(text_of("a.x"), "\".png\"");
}

TEST(a_sphere_map_is_a_file_of_its_own)
{
    put_cases("mmd_sphere_map.x wood.png");
    expect(1, "check mmd_sphere_map.x --for mmd --strict", "sphere map 'shine.sph': cannot find");
    put_cases("shine.sph");
    expect(0, "check mmd_sphere_map.x --for mmd --strict", "");
    expect(0, "convert mmd_sphere_map.x -o out.obj", "");
    assert_contains(text_of("out.mtl"), "map_Kd wood.png\n");
}

RUN_CASES(CASE(what_an_engine_cannot_load_is_found_and_fixed),
          CASE(default_output_has_no_material_layout_that_a_loader_misreads),
          CASE(a_texture_that_is_missing_or_no_picture_is_a_warning),
          CASE(an_effect_and_its_textures_are_files_like_any_other),
          CASE(an_objs_maps_are_bound_to_an_effect_and_copied), CASE(shift_jis_goes_in_and_out),
          CASE(a_sphere_map_is_a_file_of_its_own))
