/* The survey finds in any encoding what a full read would, and survives damage. */
#include "formats/x/read/read.h"
#include "formats/x/read/samples.h"

typedef struct holdings {
    bool has_bones, has_type;
    size_t animations, types;
} holdings;

static holdings survey(written file, const char *type)
{
    source in = source_from_memory(file.bytes, file.size, NULL);
    format_holdings found = {0};
    assert_true(x_survey(&in, 1, &found));
    const holdings result = {found.has_bones, name_map_get(&found.custom_types, type) != XM_NONE,
                             found.animation_count, found.custom_types.count};
    name_map_free(&found.custom_types);
    source_close(&in);
    return result;
}

/* The rig stands after so many numbers that it lies in a later piece of the file. */
static const xm_scene *large_rig(void)
{
    return try_load(text_file(repeated(
        "template Door {" GUID "STRING s;} Frame f {} Mesh big {30000;", "@.5;-@.25;1.0;,\n", 30000,
        FACE BONE("f", "1;0;1.0;") "} Door d {\"Key {\";}" TRACK("{f}" MOVE) TRACK("{f}" MOVE))));
}

TEST(each_encoding_shows_its_rig_and_custom_objects)
{
    const xm_scene *rig = large_rig(), *plain = scene_of_noise(20000);
    for (xm_format format = XM_FORMAT_TEXT; format <= XM_FORMAT_BZIP; format++) {
        holdings found = survey(write_x(rig, format, 1), "Door");
        assert_true(found.has_bones && found.has_type);
        assert_int_equal(found.animations, 2);
        assert_int_equal(found.types, 1);
        found = survey(write_x(plain, format, 1), "");
        assert_false(found.has_bones);
        assert_int_equal(found.animations + found.types, 0);
    }
}

TEST(comments_strings_names_and_templates_hold_no_objects)
{
    static const char *const bodies[] = {
        "// AnimationSet a {}\n# SkinWeights {}\n" MESH(""),
        MESH(TEXTURED("AnimationSet {")),
        "Frame AnimationSet {} Frame SkinWeights {}",
        "template SkinWeights {" GUID "STRING s;} template Door {" GUID "[...]}",
        "Header {1;0;1;} Material Material #25 {" RED "}" MESH(PAINTED("{Material #25}")),
        "Mesh {1;1.#IND00;-1.#QNAN;1e5;;0;; MeshNormals {0;0;}}",
    };
    for (size_t i = 0; i < COUNT_OF(bodies); i++) {
        const holdings found = survey(text_file(bodies[i]), "");
        assert_false(found.has_bones);
        assert_int_equal(found.animations + found.types, 0);
    }
    assert_int_equal(survey((written){TRIANGLE, sizeof TRIANGLE - 1}, "").types, 0);
}

TEST(wide_floats_and_lone_integers_are_passed_over)
{
    const holdings found =
        survey(binary_file(8, "Door { f1,2,3 n1 ; } AnimationSet a { }"), "Door");
    assert_true(found.has_type);
    assert_int_equal(found.animations, 1);
}

TEST(a_cut_file_gives_no_more_than_the_whole)
{
    for (xm_format format = XM_FORMAT_TEXT; format <= XM_FORMAT_BZIP; format++) {
        written file = write_x(scene_of_everything(), format, 1);
        const holdings whole = survey(file, "");
        assert_true(whole.has_bones);
        for (; file.size > 7; file.size -= 7) {
            const holdings part = survey(file, "");
            assert_true(part.animations <= whole.animations && part.types <= whole.types);
        }
    }
}

static bool try_survey(void *context, xm_report *report)
{
    const written *file = context;
    source in = source_from_memory(file->bytes, file->size, NULL);
    format_holdings found = {0};
    const bool ok = x_survey(&in, 1, &found);
    assert_true(!ok || found.has_bones);
    name_map_free(&found.custom_types);
    return ok || report_no_memory(report);
}

TEST(running_out_of_memory_is_no_empty_survey)
{
    written file = write_x(scene_of_everything(), XM_FORMAT_BZIP, 1);
    fail_each_allocation(try_survey, &file);
}

RUN_CASES(CASE(each_encoding_shows_its_rig_and_custom_objects),
          CASE(comments_strings_names_and_templates_hold_no_objects),
          CASE(wide_floats_and_lone_integers_are_passed_over),
          CASE(a_cut_file_gives_no_more_than_the_whole),
          CASE(running_out_of_memory_is_no_empty_survey))
