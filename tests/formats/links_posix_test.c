/* Links, pipes and devices where a model expects a file. */
#include "formats/obj/reading.h"

#include <sys/stat.h>
#include <unistd.h>

TEST(a_pipe_or_device_is_never_read)
{
    assert_int_equal(mkfifo(scratch("pipe.mtl"), 0600), 0);
    put_text("a.mtl", "newmtl m\nmap_Kd pipe.mtl\n");
    const xm_scene *scene =
        load_file(put_text("a.obj", "mtllib pipe.mtl /dev/zero a.mtl\nusemtl m\n" TRIANGLE));
    assert_null(scene->materials->texture_path);
    assert_contains(test_messages(), "cannot find the material files 'pipe.mtl', '/dev/zero'");
    assert_false(xm_save(scene, scratch("pipe.obj"), NULL, test_report()));
    assert_contains(test_messages(), "pipe.mtl: error: cannot write an MTL to a pipe");
}

TEST(links_beside_the_model_stay_in_its_paths)
{
    put_text("store/0f3a", "");
    put_text("store/wood.png", "");
    put_text("art/a.mtl", "newmtl m\nmap_Kd maps/wood.png\nnewmtl n\nmap_Kd stone.png\n");
    assert_int_equal(symlink("../store", scratch("art/maps")), 0);
    assert_int_equal(symlink("../store/0f3a", scratch("art/stone.png")), 0);
    const xm_scene *scene =
        load_file(put_text("art/a.obj", "mtllib a.mtl\nusemtl m\n" TRIANGLE "usemtl n\nf 1 2 3\n"));
    assert_contains(as_x_text(scene), "\"maps/wood.png\"");
    assert_true(
        xm_save(scene, scratch("a.x"), &(xm_save_options){.textures = XM_TEXTURES_NAME}, NULL));
    assert_contains(get_bytes(scratch("a.x"), NULL), "\"stone.png\"");
}

RUN_CASES(CASE(a_pipe_or_device_is_never_read), CASE(links_beside_the_model_stay_in_its_paths))
