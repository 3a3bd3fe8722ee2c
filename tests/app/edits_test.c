/* The edits and layouts as the programs call them: with further files, and short of memory. */
#include "app/edit_options.h"
#include "app/layout.h"
#include "base/text.h"
#include "passes/edit/figure.h"

#include <stdio.h>

/* The Japanese for "walk". */
#define WALK_UTF8 "\xE6\xAD\xA9"
#define WALK_SJIS "\x95\xE0"

static bool edit_a_copy(void *edits, xm_report *report)
{
    xm_scene *scene = xm_load_memory(figure_text, strlen(figure_text), NULL, NULL, report);
    const edit_context context = {.load.charset = "Shift-JIS"};
    const bool ok = scene && edits_apply(scene, edits, &context, report);
    assert_true(!scene || xm_validate(scene, NULL));
    if (ok) {
        assert_int_equal(scene->animation_count, 1);
        assert_string_equal(scene->animations->name, WALK_SJIS "_1");
        assert_int_equal(scene->mesh_count, 3);
    }
    xm_free(scene);
    return ok;
}

TEST(editing_survives_any_failed_allocation)
{
    char *model = owned(text_copy(put_text("a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n")));
    char *folder = owned(text_copy(scratch("clips")));
    put_text("clips/more/nod.x", "xof 0303txt 0032\nAnimationSet { Animation { { Arm }\n"
                                 "AnimationKey { 2; 2; 0;3;0,2,0;;, 9;3;0,3,0;;; } } }\n");
    edit_cut cut = {.path = put_text("list.txt", WALK_SJIS " 0 10\n")};
    char walk[] = WALK_UTF8, any[] = "*";
    edit_rule keep = {.kind = XM_KIND_ANIMATION, .pattern = walk};
    edit_rule rename = {XM_KIND_ANIMATION, any, "*_1"};
    edit_options edits = {.models = {&model, 1, 1},
                          .animations = {&folder, 1, 1},
                          .cuts = {&cut, 1, 1},
                          .keeps = {&keep, 1, 1},
                          .renames = {&rename, 1, 1}};
    fail_each_allocation(edit_a_copy, &edits);
}

typedef struct laying_out {
    const xm_scene *scene;
    clip_layout layout;
    char written[200];
} laying_out;

static bool note_text(const char *text, size_t size, const char *ending, void *user)
{
    laying_out *work = user;
    const size_t used = strlen(work->written);
    snprintf(work->written + used, sizeof work->written - used, "[%s]%.*s", ending, (int)size,
             text);
    return true;
}

static bool note_scene(const xm_scene *scene, const char *ending, void *user)
{
    assert_int_equal(scene->animation_count, 1);
    return note_text("", 0, ending, user);
}

static bool lay_out_a_copy(void *context, xm_report *report)
{
    laying_out *work = context;
    work->written[0] = '\0';
    const layout_writer writer = {".x", note_scene, note_text, work, "Shift-JIS"};
    xm_scene *copy = xm_copy(work->scene, report);
    const bool ok = copy && layout_apply(copy, work->layout, &writer, report);
    xm_free(copy);
    return ok;
}

static const char *laid_out(const char *first, const char *second, clip_layout layout)
{
    xm_scene *scene = figure();
    assert_true(text_assign(&scene->animations[0].name, first));
    assert_true(text_assign(&scene->animations[1].name, second));
    laying_out work = {.scene = scene, .layout = layout};
    fail_each_allocation(lay_out_a_copy, &work);
    assert_true(lay_out_a_copy(&work, test_report()));
    return owned(text_copy(work.written));
}

TEST(a_clip_makes_a_file_name_that_every_system_takes)
{
    assert_string_equal(laid_out("../a|b c", ".._A_B_c", LAYOUT_FILES),
                        "[_.._a_b_c.x][_.._A_B_c_2.x]");
    assert_string_equal(laid_out(WALK_SJIS, NULL, LAYOUT_FILES), "[_" WALK_UTF8 ".x][_clip.x]");
}

TEST(the_list_of_a_timeline_is_utf8_and_reads_back)
{
    assert_string_equal(laid_out(WALK_SJIS, "#2", LAYOUT_TIMELINE),
                        "[.clips.txt]" WALK_UTF8 " 0 20\n\"#2\" 21 31\n");
}

RUN_CASES(CASE(editing_survives_any_failed_allocation),
          CASE(a_clip_makes_a_file_name_that_every_system_takes),
          CASE(the_list_of_a_timeline_is_utf8_and_reads_back))
