/* xm_load_x, and the functions for programs that use the library as a DLL. */
#include "support/support.h"

#include <string.h>

#define PAINTED_X                                                                                  \
    "xof 0303txt 0032\nMesh { 3; 0;0;0;, 1;0;0;, 0;1;0;; 1; 3;0,1,2;;\n"                           \
    "MeshMaterialList { 1; 1; 0; Material { 1;1;1;0.5;; 0; 0;0;0;; 0;0;0;;\n"                      \
    "TextureFilename { \"wood.png\"; } } } }\n"

TEST(it_loads_x_as_xm_load_does)
{
    const char *texture = put_text("wood.png", "oak"), *path = put_text("a.x", PAINTED_X);
    const xm_scene *scene = owned_scene(xm_load_x(path, &(xm_load_options){.opaque = true}, NULL));
    assert_int_equal(scene->meshes[0].triangle_count, 1);
    assert_string_equal(scene->path, path);
    assert_string_equal(scene->materials[0].texture_path, texture);
    assert_near(scene->materials[0].diffuse.a, 1, 0);

    scene = owned_scene(xm_load_x_memory(PAINTED_X, strlen(PAINTED_X), NULL, NULL, NULL));
    assert_null(scene->materials[0].texture_path);
    assert_near(scene->materials[0].diffuse.a, 0.5, 0);
}

TEST(it_refuses_everything_else)
{
    const char *obj = put_text("a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    assert_null(xm_load_x(obj, NULL, test_report()));
    assert_contains(test_messages(), "xof");
    assert_null(xm_load_x(scratch("gone.x"), NULL, test_report()));
    assert_contains(test_messages(), "cannot open");
    const xm_load_options options = {.charset = "no such thing"};
    assert_null(xm_load_x(put_text("a.x", PAINTED_X), &options, test_report()));
    assert_contains(test_messages(), "no such thing");
}

TEST(a_scene_can_be_built_from_the_librarys_own_memory)
{
    assert_string_equal(xm_version(), XM_VERSION);
    xm_scene *scene = owned_scene(xm_allocate(sizeof *scene));
    assert_true(xm_validate(scene, NULL));
    void *empty = xm_allocate(0);
    assert_non_null(empty);
    xm_free_memory(empty);
}

RUN_CASES(CASE(it_loads_x_as_xm_load_does), CASE(it_refuses_everything_else),
          CASE(a_scene_can_be_built_from_the_librarys_own_memory))
