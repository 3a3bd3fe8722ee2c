/* Ticks, and cutting and joining clips. */
#include "base/text.h"
#include "passes/edit/figure.h"
#include "scene/scene.h"

static const char *keys_of(const xm_channel *channel)
{
    char *text = owned(text_copy(""));
    for (size_t i = 0; i < channel->key_count; i++)
        text = owned(text_format("%s%s%u=%g", text, i ? " " : "", (unsigned)channel->times[i],
                                 channel->values[3 * i]));
    return text;
}

/* One frame that moves along X, with keys as "TICK;3;X,0,0;;". */
static xm_scene *slider(unsigned rate, unsigned count, const char *keys)
{
    return load_text(owned(text_format("xof 0303txt 0032\nFrame A {}\nAnimTicksPerSecond { %u; }\n"
                                       "AnimationSet S { Animation { { A } AnimationKey { 2; %u; "
                                       "%s; } } }\n",
                                       rate, count, keys)));
}

static const char *retimed(xm_scene *scene, uint32_t rate)
{
    assert_true(xm_set_ticks(scene, rate, test_report()));
    assert_int_equal(saved_and_loaded(scene)->animations->ticks_per_second, rate);
    return keys_of(scene->animations->tracks->channels);
}

TEST(a_new_rate_keeps_the_speed)
{
    static const char *const line = "0;3;0,0,0;;, 1;3;5,0,0;;, 24;3;28,0,0;;";
    assert_string_equal(retimed(slider(24, 3, line), 4800), "0=0 200=5 4800=28");
    assert_string_equal(retimed(slider(24, 3, line), 1000), "0=0 42=5 1000=28");
    assert_string_equal(retimed(slider(24, 3, line), 30), "0=0 1=4 2=5.6 30=28");
    assert_string_equal(retimed(slider(24, 3, line), 12), "0=0 1=6 12=28");
    assert_false(xm_set_ticks(slider(1, 1, "4000000;3;0,0,0;;"), 4800, test_report()));
    assert_contains(test_messages(), "too long for 4800 ticks");
}

TEST(keys_that_a_low_rate_has_no_ticks_for_are_counted)
{
    static const char *const bounce = "0;3;0,0,0;;, 1;3;5,0,0;;, 2;3;0,0,0;;, 3;3;5,0,0;;";
    xm_scene *fine = slider(3, 4, bounce), *coarse = slider(3, 4, bounce);
    assert_true(xm_set_ticks(fine, 4, test_report()));
    assert_lacks(test_messages(), "left out");
    assert_true(xm_set_ticks(coarse, 1, test_report()));
    assert_string_equal(keys_of(coarse->animations->tracks->channels), "0=0 1=5");
    assert_contains(test_messages(), "note: left out 2 keys between the ticks");
}

TEST(a_jump_stays_a_jump_at_a_lower_rate)
{
    assert_string_equal(retimed(slider(4800, 3, "0;3;0,0,0;;, 4799;3;0,0,0;;, 4800;3;1,0,0;;"), 30),
                        "0=0 29=0 30=1");
    assert_string_equal(
        retimed(slider(60, 4, "0;3;0,0,0;;, 20;3;0,0,0;;, 20;3;1,0,0;;, 61;3;2,0,0;;"), 30),
        "0=0 9=0 10=1 30=1.97561 31=2");
}

TEST(stating_a_rate_changes_the_speed)
{
    xm_scene *scene = figure();
    xm_state_ticks(scene, 40);
    assert_near(xm_animation_seconds(saved_and_loaded(scene)->animations), 0.5, 0);
}

TEST(clips_start_at_zero_with_the_poses_of_their_ticks)
{
    xm_scene *scene = slider(30, 4, "0;3;0,0,0;;, 10;3;10,0,0;;, 10;3;50,0,0;;, 20;3;70,0,0;;");
    const xm_clip clips[] = {{"a", 2, 10}, {"b", 10, 15}, {"c", 5, 20}, {"still", 4, 4}};
    assert_true(xm_cut_clips(scene, clips, COUNT_OF(clips), test_report()));
    assert_string_equal(names_of(scene, XM_KIND_ANIMATION), "a b c still");
    static const char *const expected[] = {"0=2 8=10", "0=50 5=60", "0=5 5=10 5=50 15=70", "0=4"};
    for (size_t i = 0; i < COUNT_OF(clips); i++)
        assert_string_equal(keys_of(scene->animations[i].tracks->channels), expected[i]);
    assert_lacks(test_messages(), "warning");
}

TEST(only_the_timeline_is_cut)
{
    xm_scene *scene = figure();
    const char *halfway = box_at(scene, "Wave", 1.5);
    assert_true(xm_cut_clips(scene, &(xm_clip){"end", 10, 20}, 1, test_report()));
    assert_string_equal(names_of(scene, XM_KIND_ANIMATION), "Jump end");
    assert_string_equal(box_at(scene, "end", 0.5), halfway);

    /* Sets that move different frames play together. */
    scene = figure();
    track_clear(&scene->animations[1].tracks[--scene->animations[1].track_count]);
    assert_true(xm_cut_clips(scene, &(xm_clip){"end", 15, 20}, 1, test_report()));
    assert_string_equal(names_of(scene, XM_KIND_ANIMATION), "end");
    assert_string_equal(box_at(scene, "end", 0.5), "-3 0 0 to 6 5 0");
}

TEST(a_doubtful_range_is_named)
{
    assert_true(xm_cut_clips(figure(), &(xm_clip){"long", 5, 25}, 1, test_report()));
    assert_contains(test_messages(), "'long' ends at tick 25, but the keys end at 20");
    assert_false(xm_cut_clips(figure(), &(xm_clip){"late", 30, 40}, 1, test_report()));
    assert_contains(test_messages(), "outside the keys, which run from 0 to 20");
    xm_scene *fine = slider(4800, 2, "0;3;0,0,0;;, 4800;3;1,0,0;;");
    assert_true(xm_cut_clips(fine, &(xm_clip){"frames", 0, 30}, 1, test_report()));
    assert_contains(test_messages(), "a frame of 1/30 s is 160 ticks");
}

TEST(a_timeline_plays_each_clip_and_cuts_back_into_them)
{
    const xm_scene *original = figure();
    xm_scene *scene = figure();
    size_t count;
    const xm_clip *clips = owned(xm_join_clips(scene, &count, test_report()));
    assert_int_equal(count, 2);
    assert_int_equal(clips[1].first, 21);
    assert_int_equal(clips[1].last, 31);
    xm_scene *cut = saved_and_loaded(scene);
    assert_true(xm_cut_clips(cut, clips, count, test_report()));
    for (const xm_clip *clip = clips; clip < clips + count; clip++) {
        for (uint32_t tick = clip->first; tick <= clip->last; tick++) {
            const double seconds = (tick - clip->first) / 10.0;
            const char *expected = box_at(original, clip->name, seconds);
            assert_string_equal(box_at(scene, "timeline", tick / 10.0), expected);
            assert_string_equal(box_at(cut, clip->name, seconds), expected);
        }
    }
}

TEST(a_single_set_is_a_timeline_already)
{
    xm_scene *scene = slider(30, 2, "5;3;0,0,0;;, 9;3;1,0,0;;");
    const char *before = x_text_of(scene);
    size_t count;
    const xm_clip *clips = owned(xm_join_clips(scene, &count, test_report()));
    assert_int_equal(clips->first, 5);
    assert_string_equal(x_text_of(scene), before);
}

static const char *listed(const char *path)
{
    size_t count;
    const xm_clip *clips = owned(xm_load_clips(path, &count, test_report()));
    char *text = owned(text_copy(""));
    for (size_t i = 0; i < count; i++)
        text = owned(text_format("%s[%s %u-%u]", text, clips[i].name, (unsigned)clips[i].first,
                                 (unsigned)clips[i].last));
    return text;
}

TEST(lists_are_read_as_people_save_them)
{
    static const char *const cases[][2] = {
        {"walk 0 30", "[walk 0-30]"},
        {"\xEF\xBB\xBFwalk 0 30\r\n\r\nrun\t31\t40 \r\n", "[walk 0-30][run 31-40]"},
        {"# name first last\n  // more\nIdle 2 5 9 # was 5 10\rb 1 2", "[Idle 2 5-9][b 1-2]"},
        {"\"#1, slow \",1,2,\n,,,\nAttack #2;3;4\n", "[#1, slow  1-2][Attack #2 3-4]"},
        {"sep=;\r\nName;First;Last\r\n\"walk\";\"0\";\"30\"\r\n", "[walk 0-30]"},
        {"walk, 0.0, 30.00", "[walk 0-30]"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_string_equal(listed(put_text("a.txt", cases[i][0])), cases[i][1]);
    static const char wide[] = "\xFF\xFE\xE9\0 \0001\0 \0002\0\r\0\n";
    assert_string_equal(listed(put_bytes("a.txt", wide, sizeof wide)), "[\xC3\xA9 1-2]");
}

TEST(a_bad_line_is_named)
{
    static const char *const cases[][2] = {
        {"a 1 2\r\nwalk 30\r\n", "a.txt:2:1: error: expected a name and two whole numbers"},
        {"walk 0.5 1.5", "expected a name"},
        {"walk 0 1,600", "expected a name"},
        {"walk 0 1.000", "expected a name"},
        {"a 1 2\nwalk\n", "a.txt:2:1: error: expected a name"},
        {"walk -1 5", "expected a name"},
        {"1 5", "expected a name"},
        {"walk 0 4294967296", "expected a name"},
        {"walk 5 1", "'walk' ends before it starts"},
        {"# nothing\n", "lists no clips"},
        {"<<<<<<< HEAD\nwalk 0 30\n", ":1:1: error: this is one of Git's conflict markers"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        size_t count;
        forget_messages();
        assert_null(xm_load_clips(put_text("a.txt", cases[i][0]), &count, test_report()));
        assert_contains(test_messages(), cases[i][1]);
    }
}

static bool join_and_cut(xm_scene *scene, xm_report *report)
{
    size_t count;
    xm_clip *clips = xm_set_ticks(scene, 7, report) ? xm_join_clips(scene, &count, report) : NULL;
    const bool ok = clips && xm_cut_clips(scene, clips, count, report);
    free(clips);
    return ok;
}

static bool load_list(void *path, xm_report *report)
{
    size_t count;
    xm_clip *clips = xm_load_clips(path, &count, report);
    const bool ok = clips != NULL;
    free(clips);
    return ok;
}

TEST(a_lack_of_memory_leaves_the_scene_valid)
{
    fail_each_in_edit(figure(), join_and_cut);
    fail_each_allocation(load_list, owned(text_copy(put_text("a.txt", "a 1 2\nb 3 4\n"))));
}

RUN_CASES(CASE(a_new_rate_keeps_the_speed), CASE(keys_that_a_low_rate_has_no_ticks_for_are_counted),
          CASE(a_jump_stays_a_jump_at_a_lower_rate), CASE(stating_a_rate_changes_the_speed),
          CASE(clips_start_at_zero_with_the_poses_of_their_ticks), CASE(only_the_timeline_is_cut),
          CASE(a_doubtful_range_is_named), CASE(a_timeline_plays_each_clip_and_cuts_back_into_them),
          CASE(a_single_set_is_a_timeline_already), CASE(lists_are_read_as_people_save_them),
          CASE(a_bad_line_is_named), CASE(a_lack_of_memory_leaves_the_scene_valid))
