/* Materials and their textures, and what else a file holds that a scene cannot. */
#include "formats/fbx/documents.h"

#define TEXTURED_TRIANGLE                                                                          \
    TRIANGLE LAYER("UV", "AllSame", "Direct", "Name: \"first\"\n" ARRAY("UV", "0.5,0.25"))         \
        LAYER("UV", "AllSame", "Direct", "Name: \"second\"\n" ARRAY("UV", "2,1"))
#define TEXTURE(id, path, more)                                                                    \
    OBJECT("Texture", id, "", "", "RelativeFilename: \"" path "\"\n" more)
#define VIDEO(id, path, more) OBJECT("Video", id, "", "Clip", "Filename: \"" path "\"\n" more)

/* A triangle with the material 3, which the objects must hold. */
static const char *painted(const char *objects, const char *links)
{
    return FBX(owned(text_format(MODEL(1, "a", "") GEOMETRY(2, TEXTURED_TRIANGLE) "%s", objects)),
               owned(text_format(LINK(2, 1) LINK(3, 1) "%s", links)));
}

static const xm_material *material_of(const char *properties)
{
    return load_fbx(painted(owned(text_format(MATERIAL(3, "paint", "%s"), properties)), ""))
        ->materials;
}

static xm_vec3 rgb(xm_color color)
{
    return (xm_vec3){color.r, color.g, color.b};
}

TEST(colours_are_multiplied_by_their_factors)
{
    const xm_material *material = material_of(
        P("DiffuseColor", "1,0.5,-1") P("DiffuseFactor", "0.5") P("EmissiveColor", "0,1,0")
            P("SpecularColor", "1,1,0") P("SpecularFactor", "0.25") P("ShininessExponent", "40"));
    assert_string_equal(material->name, "paint");
    assert_vec3(rgb(material->diffuse), 0.5, 0.25, 0);
    assert_vec3(rgb(material->emissive), 0, 1, 0);
    assert_vec3(rgb(material->specular), 0.25, 0.25, 0);
    assert_near(material->power, 40, 0);
    assert_vec3(rgb(material_of(P("Maya|baseColor", "0,0,1"))->diffuse), 0, 0, 1);
    assert_vec3(rgb(material_of(P("SpecularColor", "1,1,1") P("Shininess", "0"))->specular), 0, 0,
                0);
}

TEST(opacity_comes_before_transparency)
{
#define CLEAR(factor) P("TransparentColor", "1,1,1") P("TransparencyFactor", factor)
    assert_near(material_of(P("TransparencyFactor", "1"))->diffuse.a, 1, 0);
    assert_near(material_of(CLEAR("0.25"))->diffuse.a, 0.75, 0);
    assert_near(material_of(CLEAR("1") P("Opacity", "1"))->diffuse.a, 1, 0);
    assert_near(material_of(CLEAR("1"))->diffuse.a, 0, 0);
    assert_contains(test_messages(), "--opaque makes it visible");
}

TEST(each_model_gives_a_shared_geometry_its_own_materials)
{
    const xm_scene *scene =
        load_fbx(FBX(MODEL(1, "painted", "") MODEL(6, "bare", "")
                         GEOMETRY(2, ARRAY("Vertices", "0,0,0, 1,0,0, 0,1,0")
                                         ARRAY("PolygonVertexIndex", "0,1,-3, 0,1,-3, 0,1,-3")
                                             LAYER("Material", "ByPolygon", "IndexToDirect",
                                                   ARRAY("Materials", "2,0,-1")))
                             MATERIAL(3, "red", "") MATERIAL(4, "unused", "") MATERIAL(5, "", ""),
                     LINK(2, 1) LINK(2, 6) LINK(3, 1) LINK(4, 1) LINK(5, 1)));
    assert_int_equal(scene->material_count, 3);
    assert_string_equal(scene->materials[0].name, "red");
    assert_null(scene->materials[1].name);
    assert_true(scene->materials[2].placeholder);
    assert_memory_equal(scene->meshes[0].subsets, ((uint32_t[]){1, 0, 0}), 12);
    assert_int_equal(scene->meshes[1].material_count, 1);
    assert_int_equal(scene->meshes[1].materials[0], 2);
}

TEST(a_texture_is_found_near_the_model_whatever_its_path)
{
    static const char *const cases[][2] = {{"maps\\a.png", "maps/a.png"},
                                           {"C:\\Users\\art\\b.png", "b.png"},
                                           {"..\\gone\\c.png", "model.fbm/c.png"},
                                           {"d.png", "textures/d.png"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        put_text(cases[i][1], cases[i][1]);
        const char *objects = owned(text_format(
            MATERIAL(3, "m", P("DiffuseColor", "0,0,0")) TEXTURE(4, "%s", ""), cases[i][0]));
        const xm_material *material =
            load_fbx(painted(objects, LINK_TO(4, 3, "DiffuseColor")))->materials;
        assert_string_equal(get_bytes(material->texture_path, NULL), cases[i][1]);
        assert_vec3(rgb(material->diffuse), 1, 1, 1);
        assert_string_equal(test_messages(), "");
    }
    const char *objects =
        owned(text_format(MATERIAL(3, "m", "") TEXTURE(4, "e.png", "FileName: \"%s\"\n"),
                          put_text("far/away/e.png", "far")));
    const xm_scene *scene = load_fbx(painted(objects, LINK_TO(4, 3, "DiffuseColor")));
    assert_string_equal(get_bytes(scene->materials->texture_path, NULL), "far");
}

TEST(maps_go_by_their_property_and_the_rest_are_named)
{
    const xm_material *material =
        load_fbx(painted(MATERIAL(3, "m", P("EmissiveColor", "1,1,1"))
                             OBJECT("LayeredTexture", 4, "", "", "") TEXTURE(5, "base.png", "")
                                 TEXTURE(6, "dirt.png", "") TEXTURE(7, "bumps.png", "")
                                     TEXTURE(8, "glow.png", "") TEXTURE(9, "", ""),
                         LINK_TO(4, 3, "3dsMax|main|base_color_map") LINK(5, 4) LINK(6, 4)
                             LINK_TO(7, 3, "NormalMap") LINK_TO(8, 3, "EmissiveColor")
                                 LINK_TO(8, 3, "SpecularColor") LINK_TO(6, 3, "AmbientColor")
                                     LINK_TO(9, 3, "Bump") LINK(9, 9)))
            ->materials;
    assert_string_equal(material->texture, "base.png");
    assert_string_equal(material->normal_map.texture, "bumps.png");
    assert_string_equal(material->specular_map.texture, "glow.png");
    assert_string_equal(material->emissive_map.texture, "glow.png");
    assert_vec3(rgb(material->emissive), 0, 0, 0);
    assert_contains(test_messages(), "kept only one diffuse, normal, specular and emissive");
    assert_contains(test_messages(), "cannot find the textures ");
}

TEST(a_texture_may_give_its_own_alpha)
{
    put_text("leaf.png", "");
    const xm_scene *scene =
        load_fbx(painted(MATERIAL(3, "m", P("Opacity", "0")) TEXTURE(4, "leaf.png", ""),
                         LINK_TO(4, 3, "DiffuseColor") LINK_TO(4, 3, "TransparentColor")));
    assert_near(scene->materials->diffuse.a, 1, 0);
    assert_string_equal(test_messages(), "");
}

TEST(an_embedded_picture_is_held_once_under_a_safe_name)
{
    const xm_scene *scene =
        load_fbx(painted(MATERIAL(3, "m", "") TEXTURE(4, "..\\..\\wood.tga", "")
                             TEXTURE(5, "..\\..\\wood.tga", "") TEXTURE(6, "copy.tga", "")
                                 VIDEO(7, "..\\..\\wood.tga", "Content: , \"b2Fr\", \"IHRyZWU=\"\n")
                                     VIDEO(8, "..\\..\\wood.tga", "")
                                         VIDEO(9, "copy.tga", "Content: , \"b2FrIHRyZWU=\"\n"),
                         LINK_TO(4, 3, "DiffuseColor") LINK_TO(5, 3, "NormalMap")
                             LINK_TO(6, 3, "SpecularColor") LINK(7, 4) LINK(8, 5) LINK(9, 6)));
    assert_int_equal(scene->image_count, 1);
    assert_int_equal(scene->images->size, 8);
    assert_memory_equal(scene->images->bytes, "oak tree", 8);
    assert_null(strpbrk(scene->images->name, "/\\"));
    assert_string_equal(scene->materials->texture, scene->images->name);
    assert_string_equal(scene->materials->normal_map.texture, scene->images->name);
    assert_string_equal(scene->materials->specular_map.texture, scene->images->name);
    assert_string_equal(test_messages(), "");
}

TEST(a_damaged_embedded_picture_is_reported)
{
    const xm_scene *scene = load_text(painted(MATERIAL(3, "m", "") TEXTURE(4, "", "")
                                                  VIDEO(5, "", "Content: , \"#?\"\n"),
                                              LINK_TO(4, 3, "DiffuseColor") LINK(5, 4)));
    assert_null(scene->materials->texture);
    assert_contains(test_messages(), "cannot read the base64");
}

TEST(a_textures_placement_is_baked_into_the_uvs)
{
    static const struct {
        const char *properties;
        float u, v;
    } cases[] = {
        {"", 0.5F, 0.75F},
        {P("UVSet", "\"second\""), 2, 0},
        {P("UVSet", "\"absent\"") P("Scaling", "4,2,1") P("Translation", "1,0,0"), 3, 0.5F},
        {P("UVSwap", "1"), 0.25F, 0.5F}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *objects = owned(text_format(
            MATERIAL(3, "m", "") TEXTURE(4, "a.png", PROPERTIES("%s")), cases[i].properties));
        const xm_mesh *mesh = load_fbx(painted(objects, LINK_TO(4, 3, "DiffuseColor")))->meshes;
        assert_near(mesh->uvs->u, cases[i].u, 1e-6);
        assert_near(mesh->uvs->v, cases[i].v, 1e-6);
    }
}

TEST(what_is_left_out_is_named_once)
{
    (void)load_fbx(FBX(
        OBJECT("Geometry", 1, "", "NurbsSurface", "") OBJECT("Geometry", 2, "", "Patch", "") OBJECT(
            "NodeAttribute", 3, "", "Camera", "") OBJECT("NodeAttribute", 4, "", "Camera", "")
            OBJECT("NodeAttribute", 5, "", "Light", "") OBJECT("Constraint", 6, "", "Aim", "")
                GEOMETRY(7, "Smoothness: 3\nPreviewDivisionLevels: 2\n")));
    assert_contains(test_messages(), "warning: left out the file's NURBS and patch surfaces");
    assert_contains(test_messages(), "note: left out the file's subdivision (its control meshes "
                                     "stay), cameras, lights, constraints\n");
}

TEST(meshes_that_the_file_would_hide_are_pointed_out)
{
    (void)load_fbx(FBX(MODEL(1, "a", P("Visibility", "0")) GEOMETRY(2, TRIANGLE), LINK(2, 1)));
    assert_contains(test_messages(), "kept 1 hidden mesh;");
    (void)load_fbx(FBX(OBJECT("Model", 1, "levels", "LodGroup", "")));
    assert_contains(test_messages(), "all levels of an LOD group show at once");
}

RUN_CASES(CASE(colours_are_multiplied_by_their_factors), CASE(opacity_comes_before_transparency),
          CASE(each_model_gives_a_shared_geometry_its_own_materials),
          CASE(a_texture_is_found_near_the_model_whatever_its_path),
          CASE(maps_go_by_their_property_and_the_rest_are_named),
          CASE(a_texture_may_give_its_own_alpha),
          CASE(an_embedded_picture_is_held_once_under_a_safe_name),
          CASE(a_damaged_embedded_picture_is_reported),
          CASE(a_textures_placement_is_baked_into_the_uvs), CASE(what_is_left_out_is_named_once),
          CASE(meshes_that_the_file_would_hide_are_pointed_out))
