/* xm_validate on what a program that builds its own scene may get wrong. */
#include "passes/edit/figure.h"

#include <math.h>

static void assert_fault(const xm_scene *scene, const char *fault)
{
    forget_messages();
    assert_false(xm_validate(scene, test_report()));
    assert_contains(test_messages(), fault);
}

/* Spoils one field of `scene`, asserts the message, and puts the field back. */
#define ASSERT_FAULT(field, value, fault)                                                          \
    do {                                                                                           \
        const __typeof__(field) kept = (field);                                                    \
        (field) = (value);                                                                         \
        assert_fault(scene, fault);                                                                \
        (field) = kept;                                                                            \
    } while (0)

TEST(every_number_of_a_material_is_finite)
{
    xm_scene *scene = figure();
    xm_material *material = scene->materials;
    float *const numbers[] = {&material->diffuse.a,
                              &material->specular.b,
                              &material->emissive.b,
                              &material->power,
                              &material->layer_repeat,
                              &material->alpha_cutoff,
                              &material->layer_repeats[XM_MAX_LAYERS - 1]};
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++)
        ASSERT_FAULT(*numbers[i], NAN, "material 0 is not valid: it holds a number that is not");
    ASSERT_FAULT(material->layer_count, XM_MAX_LAYERS + 1, "too many layers");
}

TEST(a_mesh_has_every_array_that_it_counts)
{
    xm_scene *scene = figure();
    xm_mesh *mesh = &scene->meshes[1];
    ASSERT_FAULT(mesh->vertex_count, XM_NONE, "too many vertices for 32-bit indices");
    ASSERT_FAULT(mesh->positions, NULL,
                 "mesh 1 is not valid: its positions or streams are missing");
    ASSERT_FAULT(mesh->stream_count, 1, "its positions or streams are missing");
    ASSERT_FAULT(mesh->subsets, NULL, "subsets or materials are missing");
    ASSERT_FAULT(mesh->materials, NULL, "subsets or materials are missing");
    uint32_t originals[] = {0, 1, 2, 4};
    ASSERT_FAULT(mesh->originals, originals, "a copy of one that does not exist");
    ASSERT_FAULT(mesh->bones, NULL, "its bones are missing");
    ASSERT_FAULT(mesh->bones->vertices, NULL, "a bone's weights are missing");
    ASSERT_FAULT(mesh->bones->weights, NULL, "a bone's weights are missing");
    ASSERT_FAULT(mesh->bones->offset.m[15], INFINITY, "a bone holds a number that is not finite");
}

TEST(an_animation_has_every_array_that_it_counts)
{
    xm_scene *scene = figure();
    xm_track *track = scene->animations->tracks;
    ASSERT_FAULT(scene->animations->tracks, NULL,
                 "animation 0 is not valid: its tracks are missing");
    ASSERT_FAULT(track->channels, NULL, "a track's channels are missing");
    ASSERT_FAULT(track->channels->times, NULL, "a channel's keys are missing");
    ASSERT_FAULT(track->channels->values, NULL, "a channel's keys are missing");
}

TEST(an_object_is_whole_at_every_depth)
{
    xm_value value = {.kind = XM_VALUE_FLOAT};
    xm_object child = {.type = "Note", .values = &value, .value_count = 1};
    xm_object parent = {.type = "Notes", .children = {&child, 1}};
    xm_scene *scene = &(xm_scene){.objects = {&parent, 1}};
    assert_true(xm_validate(scene, test_report()));
    ASSERT_FAULT(parent.children.items, NULL, "a list of objects is missing");
    ASSERT_FAULT(child.type, NULL, "a reference has no name");
    ASSERT_FAULT(child.values, NULL, "an object's values are missing");
    ASSERT_FAULT(value.real, NAN, "an object holds a number that is not finite");
    value = (xm_value){.kind = XM_VALUE_STRING, .string = NULL};
    assert_fault(scene, "an object's string is missing");
}

TEST(an_image_has_bytes_and_a_bare_name)
{
    xm_image picture = {"a.png", "bytes", 5};
    xm_scene *scene = &(xm_scene){.images = &picture, .image_count = 1};
    assert_true(xm_validate(scene, test_report()));
    ASSERT_FAULT(picture.name, NULL, "image 0 is not valid: its name or bytes are missing");
    ASSERT_FAULT(picture.bytes, NULL, "its name or bytes are missing");
    ASSERT_FAULT(picture.name, "..", "not a bare file name");
    ASSERT_FAULT(picture.name, "maps/a.png", "not a bare file name");
}

RUN_CASES(CASE(every_number_of_a_material_is_finite), CASE(a_mesh_has_every_array_that_it_counts),
          CASE(an_animation_has_every_array_that_it_counts),
          CASE(an_object_is_whole_at_every_depth), CASE(an_image_has_bytes_and_a_bare_name))
