/* Outputs appear whole or not at all. */
#include "base/output.h"

#include "base/folder_names.h"
#include "base/parallel.h"
#include "support/support.h"

#include <string.h>

/* Starts to replace "model.x", which says "old". */
static output half_written(void)
{
    output out;
    assert_true(output_open(&out, put_text("model.x", "old"), test_report()));
    assert_true(output_write(&out, "ne", 2));
    return out;
}

static void assert_untouched(void)
{
    assert_string_equal(get_bytes(scratch("model.x"), NULL), "old");
    assert_string_equal(folder_names(""), "model.x");
}

TEST(the_old_file_stays_until_closing)
{
    output out = half_written();
    assert_true(output_write(&out, "w", 1));
    assert_string_equal(get_bytes(scratch("model.x"), NULL), "old");
    assert_true(output_close(&out, true));
    assert_int_equal(out.size, 3);
    assert_string_equal(get_bytes(scratch("model.x"), NULL), "new");
    assert_string_equal(folder_names(""), "model.x");
    assert_string_equal(test_messages(), "");
}

TEST(abandoning_leaves_no_trace)
{
    output out = half_written();
    assert_false(output_close(&out, false));
    assert_untouched();
}

static bool always(void *user)
{
    (void)user;
    return true;
}

TEST(an_interruption_keeps_the_old_file)
{
    output out = half_written();
    test_report()->should_stop = always;
    assert_false(output_write(&out, "w", 1));
    assert_false(output_close(&out, true));
    assert_string_equal(test_messages(), "model.x: error: not written: interrupted\n");
    assert_untouched();
}

TEST(a_late_warning_stops_a_strict_output)
{
    output out = half_written();
    out.strict = true;
    report_warning(test_report(), "bad-value", NOWHERE, "something");
    assert_false(output_close(&out, true));
    assert_contains(test_messages(), "error: not written: warnings are errors");
    assert_untouched();
}

TEST(a_loss_stops_a_lossless_output)
{
    output out = half_written();
    out.lossless = true;
    report_warning(test_report(), "bad-value", NOWHERE, "harmless");
    assert_true(output_write(&out, "w", 1));
    report_loss(test_report(), XM_NOTE, NULL, NOWHERE, "dropped");
    assert_false(output_close(&out, true));
    assert_contains(test_messages(), "would be lost");
    assert_untouched();
}

TEST(a_bad_place_is_named)
{
    assert_false(output_file(scratch("missing/model.x"), "new", 3, test_report()));
    assert_contains(test_messages(), "model.x: error: cannot write: its folder does not exist");
    assert_false(output_file(scratch(""), "new", 3, test_report()));
    assert_contains(test_messages(), "this is a folder");
    assert_string_equal(folder_names(""), "");
}

TEST(the_longest_name_can_be_written)
{
    char name[256] = {0};
    memset(name, 'n', sizeof name - 1);
    assert_true(output_file(scratch(name), "new", 3, test_report()));
    assert_string_equal(folder_names(""), name);
}

TEST(memory_is_an_output)
{
    output out = output_to_memory(test_report());
    assert_true(output_write(&out, "a\0", 2) && output_write(&out, "b", 1));
    assert_true(output_close(&out, true));
    assert_int_equal(out.size, 3);
    assert_memory_equal(owned(buffer_take(&out.memory)), "a\0b", 4);
}

static bool write_own_path(void *paths, size_t job, unsigned worker)
{
    (void)worker;
    const char *path = ((const char **)paths)[job];
    return output_file(path, path, strlen(path), NULL);
}

TEST(threads_share_a_folder)
{
    enum { FILES = 100 };
    const char *paths[FILES];
    for (int i = 0; i < FILES; i++)
        paths[i] = scratch(owned(text_format("%d.x", i)));
    assert_true(parallel_for(8, FILES, write_own_path, paths));
    for (int i = 0; i < FILES; i++)
        assert_string_equal(get_bytes(paths[i], NULL), paths[i]);
    assert_lacks(folder_names(""), ".tmp");
}

static bool write_file_and_memory(void *path, xm_report *report)
{
    output out = output_to_memory(report);
    const bool ok = output_close(&out, output_write(&out, "new", 3)) &&
                    output_file(path, out.memory.bytes, out.memory.size, report);
    buffer_free(&out.memory);
    return ok;
}

TEST(running_out_of_memory_leaves_no_trace)
{
    fail_each_allocation(write_file_and_memory, (void *)put_text("model.x", "old"));
    assert_string_equal(get_bytes(scratch("model.x"), NULL), "new");
    assert_string_equal(folder_names(""), "model.x");
}

/* A folder that appears in the model's place makes its rename fail, after the side file's. */
static bool write_pair(bool obstructed)
{
    output side, model;
    assert_true(output_open(&side, scratch("a.mtl"), test_report()));
    assert_true(output_open(&model, scratch(obstructed ? "b.obj" : "a.obj"), test_report()));
    assert_true(output_write(&side, "new", 3) && output_write(&model, "new", 3));
    if (obstructed)
        put_text("b.obj/file", "");
    const bool kept = output_close_both(&side, &model, true);
    assert_int_equal(output_close(&model, true), kept);
    if (obstructed)
        assert_true(file_remove(scratch("b.obj/file")) && file_remove(scratch("b.obj")));
    return kept;
}

TEST(a_side_file_comes_back_when_its_model_fails)
{
    assert_false(write_pair(true));
    assert_false(exists(scratch("a.mtl")));
    put_text("a.mtl", "old");
    assert_false(write_pair(true));
    assert_string_equal(get_bytes(scratch("a.mtl"), NULL), "old");
    assert_true(write_pair(false));
    assert_string_equal(get_bytes(scratch("a.mtl"), NULL), "new");
    file_names names;
    assert_true(file_list(scratch(""), &names));
    assert_int_equal(names.count, 2);
    file_names_free(&names);
}

TEST(a_lossless_output_spares_a_file_that_changed_meanwhile)
{
    output out;
    assert_true(output_open(&out, put_text("a.x", "old"), test_report()));
    out.lossless = true;
    put_text("a.x", "saved by an editor");
    assert_false(output_close(&out, output_write(&out, "new", 3)));
    assert_contains(test_messages(), "changed it meanwhile");
    assert_string_equal(get_bytes(scratch("a.x"), NULL), "saved by an editor");
}

RUN_CASES(CASE(a_lossless_output_spares_a_file_that_changed_meanwhile),
          CASE(a_side_file_comes_back_when_its_model_fails), CASE(the_old_file_stays_until_closing),
          CASE(abandoning_leaves_no_trace), CASE(an_interruption_keeps_the_old_file),
          CASE(a_late_warning_stops_a_strict_output), CASE(a_loss_stops_a_lossless_output),
          CASE(a_bad_place_is_named), CASE(the_longest_name_can_be_written),
          CASE(memory_is_an_output), CASE(threads_share_a_folder),
          CASE(running_out_of_memory_leaves_no_trace))
