/* What is written reads back the same: seeded random scenes through every encoding, and OBJ. */
#include "formats/x/random_scene.h"
#include "formats/x/write/scenes.h"

#include <math.h>

#ifndef SEEDS
#define SEEDS 150
#endif

static xm_scene *read_back(written file)
{
    xm_scene *scene = owned_scene(xm_load_memory(file.bytes, file.size, NULL, NULL, test_report()));
    assert_true(xm_validate(scene, test_report()));
    return scene;
}

/* Runs the check on each seed's scene, and names the seed if it fails. */
static uint64_t seed_under_test;

static void for_each_seed(void (*check)(const xm_scene *scene))
{
    for (seed_under_test = 1; seed_under_test <= SEEDS; seed_under_test++) {
        check(random_scene(seed_under_test));
        support_clean_up(NULL);
    }
    seed_under_test = 0;
}

static int name_the_seed(void **state)
{
    if (seed_under_test)
        print_error("the seed was %lu\n", (unsigned long)seed_under_test);
    seed_under_test = 0;
    return support_clean_up(state);
}

static void check_text_is_the_same(const xm_scene *scene)
{
    const written text = write_x(scene, XM_FORMAT_TEXT, 1);
    for (xm_format format = XM_FORMAT_TEXT; format <= XM_FORMAT_BZIP; format++)
        assert_same_bytes(write_x(read_back(write_x(scene, format, 1)), XM_FORMAT_TEXT, 1), text);
}

TEST(every_encoding_leads_to_the_same_text)
{
    for_each_seed(check_text_is_the_same);
}

/* ---- Field by field, so that a loss on both sides of the test above would show -------------- */

#define assert_same_items(a, b, count) same_memory(a, b, (count) * sizeof *(a), __LINE__)
#define assert_same_text(a, b) assert_string_equal((a) ? (a) : "(none)", (b) ? (b) : "(none)")

static void same_memory(const void *a, const void *b, size_t size, int line)
{
    if (size > 0 && (a && b ? memcmp(a, b, size) != 0 : a != b))
        fail_msg("the arrays of line %d differ", line);
}

static void assert_same_objects(const xm_objects *a, const xm_objects *b)
{
    assert_int_equal(a->count, b->count);
    for (size_t i = 0; i < a->count; i++) {
        const xm_object *x = &a->items[i], *y = &b->items[i];
        assert_same_text(x->type, y->type);
        assert_same_text(x->name, y->name);
        assert_int_equal(x->value_count, y->value_count);
        for (size_t j = 0; j < x->value_count; j++) {
            assert_int_equal(x->values[j].kind, y->values[j].kind);
            if (x->values[j].kind == XM_VALUE_STRING)
                assert_same_text(x->values[j].string, y->values[j].string);
            else
                assert_int_equal(x->values[j].integer, y->values[j].integer);
        }
        assert_same_objects(&x->children, &y->children);
    }
}

static void assert_same_material(const xm_material *a, const xm_material *b)
{
    assert_same_text(a->name, b->name);
    assert_same_items(&a->diffuse, &b->diffuse, 1);
    assert_same_items(&a->power, &b->power, 1);
    assert_same_items(&a->specular.r, &b->specular.r, 3);
    assert_same_items(&a->emissive.r, &b->emissive.r, 3);
    assert_same_text(a->texture, b->texture);
    assert_int_equal(a->layer_count, b->layer_count);
    for (size_t i = 0; i < a->layer_count; i++)
        assert_same_text(a->layers[i].texture, b->layers[i].texture);
    assert_same_objects(&a->objects, &b->objects);
}

static void assert_same_numbers(const xm_mesh *a, const xm_mesh *b)
{
    assert_true(a->frame == b->frame && a->vertex_count == b->vertex_count &&
                a->triangle_count == b->triangle_count && a->stream_count == b->stream_count &&
                a->bone_count == b->bone_count && a->material_count == b->material_count);
    assert_same_items(a->positions, b->positions, a->vertex_count);
    assert_same_items(a->normals, b->normals, a->vertex_count);
    assert_same_items(a->uvs, b->uvs, a->vertex_count);
    assert_same_items(a->colors, b->colors, a->vertex_count);
    assert_same_items(a->originals, b->originals, a->vertex_count);
    assert_same_items(a->indices, b->indices, 3 * a->triangle_count);
    assert_same_items(a->subsets, b->subsets, a->triangle_count);
    for (size_t i = 0; i < a->stream_count; i++) {
        const xm_stream *x = &a->streams[i], *y = &b->streams[i];
        assert_true(x->type == y->type && x->usage == y->usage && x->fvf == y->fvf &&
                    x->usage_index == y->usage_index);
        assert_same_items(x->words, y->words, a->vertex_count * xm_stream_words(x->type));
    }
    for (size_t i = 0; i < a->bone_count; i++) {
        const xm_bone *x = &a->bones[i], *y = &b->bones[i];
        assert_true(x->weight_count == y->weight_count);
        assert_true(x->frame == XM_NONE || x->frame == y->frame); /* a track may bring its frame */
        assert_same_items(&x->offset, &y->offset, 1);
        assert_same_items(x->vertices, y->vertices, x->weight_count);
        assert_same_items(x->weights, y->weights, x->weight_count);
    }
}

static void assert_same_track(const xm_track *a, const xm_track *b, bool with_names)
{
    assert_true(a->frame == XM_NONE || a->frame == b->frame);
    assert_int_equal(a->channel_count, b->channel_count);
    for (size_t i = 0; i < a->channel_count; i++) {
        const xm_channel *x = &a->channels[i], *y = &b->channels[i];
        assert_true(x->type == y->type && x->key_count == y->key_count);
        assert_same_items(x->times, y->times, x->key_count);
        assert_same_items(x->values, y->values, x->key_count * xm_key_floats(x->type));
    }
    if (with_names) {
        assert_same_text(a->name, b->name);
        assert_same_text(a->frame_name, b->frame_name);
        assert_same_objects(&a->objects, &b->objects);
    }
}

static void assert_same_names(const xm_scene *a, const xm_scene *b)
{
    for (size_t i = 0; i < a->frame_count; i++) {
        assert_same_text(a->frames[i].name, b->frames[i].name);
        assert_same_objects(&a->frames[i].objects, &b->frames[i].objects);
    }
    for (size_t i = 0; i < a->mesh_count; i++) {
        const xm_mesh *x = &a->meshes[i], *y = &b->meshes[i];
        assert_same_text(x->name, y->name);
        assert_same_objects(&x->objects, &y->objects);
        for (size_t j = 0; j < x->bone_count; j++)
            assert_same_text(x->bones[j].name, y->bones[j].name);
        for (size_t j = 0; j < x->material_count; j++)
            assert_same_material(&a->materials[x->materials[j]], &b->materials[y->materials[j]]);
    }
    for (size_t i = 0; i < a->animation_count; i++)
        assert_same_text(a->animations[i].name, b->animations[i].name);
}

static void assert_same_scene(const xm_scene *a, const xm_scene *b, bool with_names)
{
    assert_true(a->frame_count <= b->frame_count && a->mesh_count == b->mesh_count &&
                a->animation_count == b->animation_count && a->objects.count == b->objects.count &&
                a->template_count == b->template_count);
    for (size_t i = 0; i < a->frame_count; i++) {
        assert_int_equal(a->frames[i].parent, b->frames[i].parent);
        assert_same_items(&a->frames[i].matrix, &b->frames[i].matrix, 1);
    }
    for (size_t i = 0; i < a->mesh_count; i++)
        assert_same_numbers(&a->meshes[i], &b->meshes[i]);
    for (size_t i = 0; i < a->animation_count; i++) {
        const xm_animation *x = &a->animations[i], *y = &b->animations[i];
        assert_true(x->ticks_per_second == y->ticks_per_second && x->track_count == y->track_count);
        for (size_t j = 0; j < x->track_count; j++)
            assert_same_track(&x->tracks[j], &y->tracks[j], with_names);
    }
    if (with_names)
        assert_same_names(a, b);
}

static void check_fields_are_the_same(const xm_scene *scene)
{
    assert_same_scene(scene, read_back(write_x(scene, XM_FORMAT_BINARY, 1)), true);
    assert_same_scene(scene, read_back(write_x(scene, XM_FORMAT_TEXT, 1)), false);
}

TEST(floats_keep_their_bits_and_bones_their_frames)
{
    for_each_seed(check_fields_are_the_same);
}

TEST(a_mesh_of_many_blocks_comes_back)
{
    xm_scene *scene = scene_of_noise(12000);
    scene->format = XM_FORMAT_BINARY;
    for (xm_format format = XM_FORMAT_TEXT; format <= XM_FORMAT_BZIP; format++)
        assert_same_scene(scene, read_back(write_x(scene, format, 0)), true);
}

/* ---- OBJ ------------------------------------------------------------------------------------ */

TEST(an_obj_comes_back_from_x_as_it_was)
{
    const char *obj = XM_OBJ_MARK "\nmtllib back.mtl\n\no door\n"
                                  "v 0.1 0.2 0.3\nv 1.5 0.0 -2.0\nv 0.0 1.0 0.0\n"
                                  "vt 0.001 0.001\nvt 0.7 0.999\nvt -2.0 3.25\n"
                                  "vn 0.0 0.0 1.0\nvn 0.0 1.0 0.0\nvn -1.0 0.0 0.0\n"
                                  "usemtl oak\ns 1\nf 1/1/1 2/2/2 3/3/3\n"
                                  "usemtl glass\nf 3/3/3 2/2/2 1/1/1\n";
    const char *mtl =
        XM_OBJ_MARK "\n\nnewmtl oak\nKd 0.5 0.25 0.1\nKs 0.2 0.2 0.2\nKe 0.0 0.0 0.0\n"
                    "Ns 40.0\nd 1.0\nillum 2\nmap_Kd maps/oak #2.png\n"
                    "\nnewmtl glass\nKd 0.9 0.9 1.0\nKs 1.0 1.0 1.0\nKe 0.0 0.1 0.0\n"
                    "Ns 200.0\nd 0.3\nillum 2\n";
    put_text("maps/oak #2.png", "");
    for (xm_format format = XM_FORMAT_TEXT; format <= XM_FORMAT_BZIP; format++) {
        put_text("back.mtl", mtl);
        const xm_scene *first = owned_scene(xm_load(put_text("a.obj", obj), NULL, test_report()));
        assert_true(
            xm_save(first, scratch("a.x"), &(xm_save_options){.format = format}, test_report()));
        put_text("back.mtl", "");
        const xm_scene *second = owned_scene(xm_load(scratch("a.x"), NULL, test_report()));
        assert_true(xm_save(second, scratch("back.obj"), NULL, test_report()));
        assert_string_equal(get_bytes(scratch("back.obj"), NULL), obj);
        assert_string_equal(get_bytes(scratch("back.mtl"), NULL), mtl);
    }
    assert_string_equal(test_messages(), "");
}

/* Whatever its names, each triangle must find its own material again. */
static void check_obj_keeps_the_materials(const xm_scene *original)
{
    xm_scene scene = *original;
    scene.frame_count = scene.animation_count = 0;
    for (size_t i = 0; i < scene.material_count; i++)
        scene.materials[i].diffuse = (xm_color){1, 1, (float)i / 8, 1};
    for (size_t i = 0; i < scene.mesh_count; i++) {
        scene.meshes[i].frame = XM_NONE;
        scene.meshes[i].bone_count = 0; /* or the skin would move the vertices */
    }
    if (scene.mesh_count == 0)
        return;
    assert_true(xm_save(&scene, scratch("a.obj"), NULL, test_report()));
    const xm_scene *back = owned_scene(xm_load(scratch("a.obj"), NULL, test_report()));
    assert_int_equal(back->mesh_count, scene.mesh_count);
    for (size_t i = 0; i < scene.mesh_count; i++) {
        const xm_mesh *a = &scene.meshes[i], *b = &back->meshes[i];
        assert_int_equal(a->triangle_count, b->triangle_count);
        for (size_t j = 0; j < 3 * a->triangle_count; j++) {
            const xm_vec3 p = a->positions[a->indices[j]], q = b->positions[b->indices[j]];
            assert_true(p.x == q.x && p.y == q.y && p.z == q.z);
            assert_true(scene.materials[a->materials[a->subsets[j / 3]]].diffuse.b ==
                        back->materials[b->materials[b->subsets[j / 3]]].diffuse.b);
        }
    }
}

TEST(obj_keeps_each_triangle_and_its_material)
{
    for_each_seed(check_obj_keeps_the_materials);
}

#define SEEDED_CASE(name) cmocka_unit_test_teardown(name, name_the_seed)

RUN_CASES(SEEDED_CASE(every_encoding_leads_to_the_same_text),
          SEEDED_CASE(floats_keep_their_bits_and_bones_their_frames),
          CASE(a_mesh_of_many_blocks_comes_back), CASE(an_obj_comes_back_from_x_as_it_was),
          SEEDED_CASE(obj_keeps_each_triangle_and_its_material))
