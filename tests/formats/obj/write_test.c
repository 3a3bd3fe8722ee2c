/* The OBJ and MTL writers. */
#include "formats/obj/write/write.h"
#include "formats/x/read/samples.h"

#include <float.h>

typedef struct job {
    const xm_scene *scene;
    xm_save_options options;
} job;

static char *try_obj(const job *work, xm_report *report)
{
    output out = output_to_memory(report);
    const bool ok = obj_write(work->scene, "my model.mtl", &out, &work->options, report);
    return output_close(&out, ok) ? buffer_take(&out.memory) : NULL;
}

static char *try_mtl(const xm_scene *scene, xm_report *report)
{
    output out = output_to_memory(report);
    return output_close(&out, mtl_write(scene, &out, report)) ? buffer_take(&out.memory) : NULL;
}

static const char *obj_of(const xm_scene *scene)
{
    return owned(try_obj(&(job){.scene = scene}, test_report()));
}

static const char *mtl_of(const xm_scene *scene)
{
    return owned(try_mtl(scene, test_report()));
}

TEST(z_the_winding_and_v_are_turned_back)
{
    assert_string_equal(obj_of(scene_of_parts(1)),
                        XM_OBJ_MARK "\nmtllib my model.mtl\n\no part\n"
                                    "v 0.0 0.0 -2.0\nv 0.0 1.0 -2.0\nv 1.5 0.0 -2.0\n"
                                    "vt 0.0 0.0\nvt 0.0 0.75\nvt 1.0 0.0\n"
                                    "vn 0.0 0.0 1.0\nvn 0.0 0.0 1.0\nvn 0.0 0.0 1.0\n"
                                    "usemtl paint\ns 1\nf 3/3/3 2/2/2 1/1/1\n");
    assert_string_equal(test_messages(), "");
}

TEST(as_is_turns_nothing)
{
    const char *text = owned(try_obj(&(job){scene_of_parts(1), {.as_is = true}}, test_report()));
    assert_contains(text, "v 1.5 0.0 2.0\nvt 0.0 1.0\nvt 0.0 0.25\nvt 1.0 1.0\nvn 0.0 0.0 -1.0\n");
    assert_contains(text, "f 1/1/1 2/2/2 3/3/3\n");
}

TEST(v_comes_back_as_the_exporter_wrote_it)
{
    xm_scene *scene = scene_of_parts(1);
    scene->meshes->uvs[0].v = 1 - 0.001F;
    scene->meshes->uvs[1].v = 1 - 0.1234567F;
    scene->meshes->uvs[2].v = -FLT_MAX;
    assert_contains(obj_of(scene), "vt 0.0 0.001\nvt 0.0 0.123456");
    assert_contains(obj_of(scene), "vt 1.0 34028235000");
    assert_lacks(obj_of(scene), "0.123457\n");
}

TEST(transforms_are_baked_in)
{
    xm_scene *scene = scene_of_parts(2);
    scene->frames[0].matrix.m[12] = 10;
    scene->frames[1].parent = 0;
    scene->frames[1].matrix = (xm_matrix){{0, 0, 2, 0, 0, 2, 0, 0, -2, 0, 0, 0, 0, 1, 0, 1}};
    const char *text = obj_of(scene);
    assert_contains(text, "o part\nv 10.0 0.0 -2.0\n");
    assert_contains(text, "v 6.0 1.0 0.0\nv 6.0 3.0 0.0\nv 6.0 1.0 -3.0\n");
    assert_contains(text, "vn 1.0 0.0 0.0\n");
}

TEST(each_list_counts_alone_and_colours_follow_positions)
{
    xm_scene *scene = scene_of_parts(4);
    scene->meshes[0].uvs = NULL;
    scene->meshes[1].normals = scene->meshes[2].normals = NULL;
    scene->meshes[2].uvs = NULL;
    scene->meshes[2].smoothing_groups = (uint32_t[]){7};
    scene->meshes[3].colors = (xm_color[]){{1, 0, 0.5F, 1}, {0, 1, 0, 1}, {0, 0, 1, 1}};
    const char *text = obj_of(scene);
    assert_contains(text, "s 1\nf 3//3 2//2 1//1\n");
    assert_contains(text, "s off\nf 6/3 5/2 4/1\n");
    assert_contains(text, "s 7\nf 9 8 7\n");
    assert_contains(text, "f 12/6/6 11/5/5 10/4/4\n");
    assert_contains(text, "v 0.0 0.0 -2.0 1.0 0.0 0.5\n");
}

TEST(a_material_is_named_where_it_changes)
{
    xm_scene *scene = scene_of_parts(2);
    scene->mesh_count = 1;
    scene->meshes->material_count = 2;
    scene->meshes->triangle_count = 4;
    scene->meshes->indices = OWNED_ARRAY(uint32_t, 12);
    scene->meshes->subsets = (uint32_t[]){1, 1, 0, 1};
    scene->meshes->uvs = NULL;
    scene->meshes->normals = NULL;
    assert_contains(obj_of(scene),
                    "usemtl paint_2\ns off\nf 1 1 1\nf 1 1 1\nusemtl paint\nf 1 1 1\n"
                    "usemtl paint_2\nf 1 1 1\n");
}

TEST(a_material_keeps_its_colours_and_texture)
{
    xm_scene *scene = scene_of_parts(1);
    scene->materials[0] = (xm_material){
        "Material #25",        {1, 0.5F, 0, 0.25F}, 30,
        {0.1F, 0.2F, 0.3F, 0}, {0, 0, 1, 0},        .texture = "my maps/\x95\x5C #1.png"};
    assert_string_equal(mtl_of(scene),
                        XM_OBJ_MARK "\n\nnewmtl Material #25\nKd 1.0 0.5 0.0\nKs 0.1 0.2 0.3\n"
                                    "Ke 0.0 0.0 1.0\nNs 30.0\nd 0.25\nillum 2\n"
                                    "map_Kd my maps/\x95\x5C #1.png\n");
    scene->materials[0].texture = "-s.png";
    assert_contains(mtl_of(scene), "map_Kd ./-s.png\n");
    assert_string_equal(test_messages(), "");
}

TEST(an_x_file_s_copies_of_a_material_become_one)
{
    xm_scene *scene = scene_of_parts(5);
    scene->format = XM_FORMAT_TEXT;
    scene->materials[1].name = "paint_use2";
    scene->materials[2].texture = "other.png";
    scene->materials[3].name = "paint_used";
    scene = try_load(write_x(scene, XM_FORMAT_TEXT, 0));
    assert_int_equal(occurrences(obj_of(scene), "usemtl paint\n"), 3);
    const char *mtl = mtl_of(scene);
    assert_int_equal(occurrences(mtl, "newmtl "), 3);
    assert_contains(mtl, "other.png\n\nnewmtl paint_used\n");
}

TEST(no_name_or_path_leaves_its_line)
{
    xm_scene *scene = scene_of_parts(3);
    scene->frames[0].name = "a\nv 1 2 3";
    scene->meshes[0].name = "b\r";
    scene->materials[0].name = "\x95\x5C";
    scene->materials[1].name = " \x95\x5C_ ";
    scene->materials[2].name = NULL;
    scene->materials[2].texture = "t.png\nd 0";
    const char *obj = obj_of(scene), *mtl = mtl_of(scene);
    assert_contains(obj, "o a_v 1 2 3\ng b_\n");
    assert_contains(obj, "usemtl \x95\x5C_\n");
    assert_contains(mtl, "newmtl \x95\x5C_\n");
    assert_contains(obj, "usemtl \x95\x5C__2\n");
    assert_contains(mtl, "newmtl material\n");
    assert_contains(mtl, "map_Kd t.png_d 0\n");
    assert_contains(test_messages(), "note: put '_' for what an OBJ cannot hold in 1 name");
    assert_contains(test_messages(), "warning: put '_' for what an MTL cannot hold in 1 texture");
}

TEST(what_obj_has_no_place_for_is_listed)
{
    xm_scene *plain = scene_of_parts(1);
    plain->objects = (xm_objects){&(xm_object){.type = "Header"}, 1};
    obj_of(plain);
    assert_string_equal(test_messages(), "");

    obj_of(scene_of_everything());
    assert_contains(test_messages(), "note: OBJ has no place for 1 animation set, 2 bones, 3 extra "
                                     "vertex streams, 1 mesh's vertex alpha, 2 effects or other");
    assert_int_equal(test_report()->losses, 1);
}

TEST(no_faces_or_an_overflow_is_an_error)
{
    xm_scene *scene = scene_of_parts(1);
    scene->frames->matrix.m[0] = FLT_MAX;
    assert_null(try_obj(&(job){.scene = scene}, test_report()));
    assert_contains(test_messages(), "error: a frame's transform takes a vertex beyond");
    scene->mesh_count = 0;
    assert_null(try_obj(&(job){.scene = scene}, test_report()));
    assert_contains(test_messages(), "error: there are no faces");
}

static void assert_threads_change_nothing(const xm_scene *scene, size_t faces)
{
    const char *one = owned(try_obj(&(job){scene, {.threads = 1}}, test_report()));
    assert_true(strcmp(one, owned(try_obj(&(job){scene, {.threads = 4}}, test_report()))) == 0);
    assert_int_equal(occurrences(one, "\nf "), faces);
}

TEST(the_thread_count_changes_no_byte)
{
    assert_threads_change_nothing(scene_of_noise(20000), 40000);
    assert_threads_change_nothing(scene_of_parts(5000), 5000);
}

TEST(a_hundred_thousand_equal_names_are_numbered)
{
    xm_scene *scene = scene_of_parts(100000);
    assert_contains(obj_of(scene), "o part_100000\n");
    assert_contains(mtl_of(scene), "newmtl paint_100000\n");
}

static bool write_both(void *context, xm_report *report)
{
    char *obj = try_obj(&(job){context, {.threads = 1}}, report), *mtl = try_mtl(context, report);
    const bool ok = obj && mtl;
    free(obj);
    free(mtl);
    return ok;
}

TEST(running_out_of_memory_is_an_error)
{
    xm_scene *scene = scene_of_parts(3);
    scene->materials[0].texture = "wood.png";
    scene->meshes[0].name = "own";
    fail_each_allocation(write_both, scene);
    fail_each_allocation(write_both, scene_of_everything());
}

RUN_CASES(CASE(z_the_winding_and_v_are_turned_back), CASE(as_is_turns_nothing),
          CASE(v_comes_back_as_the_exporter_wrote_it), CASE(transforms_are_baked_in),
          CASE(each_list_counts_alone_and_colours_follow_positions),
          CASE(a_material_is_named_where_it_changes),
          CASE(a_material_keeps_its_colours_and_texture),
          CASE(an_x_file_s_copies_of_a_material_become_one), CASE(no_name_or_path_leaves_its_line),
          CASE(what_obj_has_no_place_for_is_listed), CASE(no_faces_or_an_overflow_is_an_error),
          CASE(the_thread_count_changes_no_byte), CASE(a_hundred_thousand_equal_names_are_numbered),
          CASE(running_out_of_memory_is_an_error))
