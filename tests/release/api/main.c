/* With the files beside it, a program that uses every name in the xmesh.h of release 1.0.0. It must
 * build and pass against every later release, so nothing here is ever changed to suit one. */
#include <xmesh.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A program that lists a struct's values in order leaves the fields of later releases at zero. */
#pragma GCC diagnostic ignored "-Wmissing-field-initializers"
#pragma GCC diagnostic ignored "-Wmissing-braces"

typedef void (*any_function)(void);

/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types. */
#define FUNCTION(name, type) (any_function) _Generic(&name, type : name)
#define EXPECT(condition) expect(condition, #condition)
#define IN_ORDER(type, last, ...) expect((type){__VA_ARGS__}.last != 0, #type " keeps its order")
/* NOLINTEND(bugprone-macro-parentheses) */

/* It is volatile so that the linker has to find each one. */
static const volatile any_function functions[] = {
    FUNCTION(xm_stream_words, size_t (*)(xm_stream_type)),
    FUNCTION(xm_key_floats, size_t (*)(xm_key_type)),
    FUNCTION(xm_free, void (*)(xm_scene *)),
    FUNCTION(xm_copy, xm_scene *(*)(const xm_scene *, xm_report *)),
    FUNCTION(xm_validate, bool (*)(const xm_scene *, xm_report *)),
    FUNCTION(xm_folder_cache_new, xm_folder_cache *(*)(void)),
    FUNCTION(xm_folder_cache_free, void (*)(xm_folder_cache *)),
    FUNCTION(xm_load, xm_scene *(*)(const char *, const xm_load_options *, xm_report *)),
    FUNCTION(xm_load_memory, xm_scene *(*)(const void *, size_t, const char *,
                                           const xm_load_options *, xm_report *)),
    FUNCTION(xm_save,
             bool (*)(const xm_scene *, const char *, const xm_save_options *, xm_report *)),
    FUNCTION(xm_save_memory,
             void *(*)(const xm_scene *, size_t *, const xm_save_options *, xm_report *)),
    FUNCTION(xm_measure, bool (*)(const xm_scene *, xm_measures *, xm_report *)),
    FUNCTION(xm_animation_seconds, double (*)(const xm_animation *)),
    FUNCTION(xm_pose, void (*)(const xm_scene *, const xm_animation *, double, xm_matrix *)),
    FUNCTION(xm_pose_mesh,
             bool (*)(const xm_mesh *, const xm_matrix *, xm_vec3 *, xm_vec3 *, xm_report *)),
    FUNCTION(xm_transform, bool (*)(xm_scene *, const xm_transform_options *, xm_report *)),
    FUNCTION(xm_flip, bool (*)(xm_scene *, const xm_flip_options *, xm_report *)),
    FUNCTION(xm_merge, bool (*)(xm_scene *, xm_report *)),
    FUNCTION(xm_weld, bool (*)(xm_scene *, const xm_weld_options *, xm_report *)),
    FUNCTION(xm_normals, bool (*)(xm_scene *, const xm_normals_options *, xm_report *)),
    FUNCTION(xm_simplify, bool (*)(xm_scene *, const xm_simplify_options *, xm_report *)),
    FUNCTION(xm_tangents, bool (*)(xm_scene *, xm_report *)),
    FUNCTION(xm_optimize, bool (*)(xm_scene *, const xm_optimize_options *, xm_report *)),
    FUNCTION(xm_split, bool (*)(xm_scene *, const xm_split_options *, xm_report *)),
    FUNCTION(xm_shape, xm_scene *(*)(const xm_shape_options *, xm_report *)),
    FUNCTION(xm_is_heightmap_path, bool (*)(const char *)),
    FUNCTION(xm_load_heightmap,
             xm_heightmap *(*)(const char *, const xm_heightmap_options *, xm_report *)),
    FUNCTION(xm_load_heightmap_memory,
             xm_heightmap *(*)(const void *, size_t, const char *, const xm_heightmap_options *,
                               xm_report *)),
    FUNCTION(xm_free_heightmap, void (*)(xm_heightmap *)),
    FUNCTION(xm_filter_heightmap, bool (*)(xm_heightmap *, const xm_filter_options *, xm_report *)),
    FUNCTION(xm_terrain,
             xm_scene *(*)(const xm_heightmap *, const xm_terrain_options *, xm_report *)),
    FUNCTION(xm_bake_layers,
             void *(*)(const xm_heightmap *, size_t *, const xm_terrain_options *, xm_report *)),
    FUNCTION(xm_bake_normals,
             void *(*)(const xm_heightmap *, size_t *, const xm_terrain_options *, xm_report *)),
    FUNCTION(xm_check, bool (*)(const xm_scene *, const xm_check_options *, xm_report *)),
    FUNCTION(xm_check_file, bool (*)(const char *, const xm_check_options *, xm_report *)),
};

static void expect(bool holds, const char *claim)
{
    if (holds)
        return;
    fprintf(stderr, "not true: %s\n", claim);
    exit(EXIT_FAILURE);
}

/* A field put into the padding between two others moves no offset, but it does take the value that
 * was meant for the next. So the last value of each list has to arrive in the field that is named.
 */
static void check_order_of_fields(void)
{
    max_align_t place;
    void *const somewhere = &place;
    IN_ORDER(xm_message, excerpt_column, 0, 0, {0}, 0, 0, 1);
    IN_ORDER(xm_report, losses, 0, 0, 0, 0, 0, 0, 1);
    IN_ORDER(xm_member, dimension_count, 0, 0, 0, 1);
    IN_ORDER(xm_template, restriction_count, 0, {0}, 0, 0, 0, 0, 1);
    IN_ORDER(xm_value, integer, 0, {1});
    IN_ORDER(xm_objects, count, 0, 1);
    IN_ORDER(xm_object, value_count, 0, 0, 0, 1);
    IN_ORDER(xm_material, placeholder, 0, {0}, 0, {0}, {0}, 0, 0, {0}, 0, 0, 1);
    IN_ORDER(xm_stream, words, 0, 0, 0, 0, 0, somewhere);
    IN_ORDER(xm_bone, weight_count, 0, 0, {0}, 0, 0, 1);
    IN_ORDER(xm_normal_recipe, crease, 0, 0, 1);
    IN_ORDER(xm_mesh, bone_count, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, {0}, 0, 0, 0, 1);
    IN_ORDER(xm_frame, parent, 0, 1);
    IN_ORDER(xm_channel, key_count, 0, 0, 0, 0, 1);
    IN_ORDER(xm_track, channel_count, 0, 0, 0, 0, 1);
    IN_ORDER(xm_animation, track_count, 0, 0, 0, 1);
    IN_ORDER(xm_dependency, found, 0, 1);
    IN_ORDER(xm_scene, library_count, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, {0}, 0, 1);
    IN_ORDER(xm_load_options, threads, 0, 0, 0, 0, 0, 0, 1);
    IN_ORDER(xm_save_options, bytes_written, 0, 0, 0, 0, 0, 0, 0, somewhere);
    IN_ORDER(xm_measures, normals_agree, 0, 0, {0}, {0}, 0, 0, 0, 1);
    IN_ORDER(xm_transform_options, center, 0, {0}, 1);
    IN_ORDER(xm_weld_options, threads, 0, 1);
    IN_ORDER(xm_normals_options, threads, 0, 0, 0, 1);
    IN_ORDER(xm_simplify_options, result, 0, 0, somewhere);
    IN_ORDER(xm_shape_options, tube_radius, 0, {0}, 0, 0, 1);
    IN_ORDER(xm_heightmap, spacing_z, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1);
    IN_ORDER(xm_heightmap_options, threads, 0, 0, 0, 0, 0, 0, 0, 0, 1);
    IN_ORDER(xm_filter_options, threads, 0, 0, 0, 0, 1);
    IN_ORDER(xm_terrain_options, error_reached, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, {0}, 0, 0, 0, 0,
             somewhere);
}

static void write_and_read_a_box(void)
{
    xm_report report = {0};
    xm_scene *box = xm_shape(&(xm_shape_options){XM_SHAPE_BOX, {2, 3, 4}}, &report);
    EXPECT(box != NULL);
    size_t size = 0;
    char *obj = xm_save_memory(box, &size, &(xm_save_options){XM_FORMAT_OBJ}, &report);
    EXPECT(obj != NULL && size > sizeof XM_OBJ_MARK);
    EXPECT(strcmp(XM_OBJ_MARK, "# Written by xmesh") == 0);
    EXPECT(memcmp(obj, XM_OBJ_MARK, sizeof XM_OBJ_MARK - 1) == 0);

    xm_scene *again = xm_load_memory(obj, size, NULL, NULL, &report);
    EXPECT(again != NULL);
    xm_measures measures;
    EXPECT(xm_measure(again, &measures, &report));
    EXPECT(measures.triangles == 12);
    EXPECT(measures.signed_volume > 23.999 && measures.signed_volume < 24.001);
    EXPECT(report.errors == 0);
    xm_free(again);
    free(obj);
    xm_free(box);
}

int main(void)
{
    for (size_t i = 0; i < sizeof functions / sizeof *functions; i++)
        EXPECT(functions[i] != NULL);
    check_order_of_fields();
    write_and_read_a_box();
    return EXIT_SUCCESS;
}
