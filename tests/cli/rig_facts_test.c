/* The count of a skeleton's bones, and clip lists whose columns could be mistaken. */
#include "cli/user.h"

#include "base/array.h"

#define SKINNED_MESH                                                                               \
    "Mesh { 3; 0;0;0;, 1;0;0;, 0;1;0;; 1; 3;0,1,2;;\n"                                             \
    " SkinWeights { \"arm\"; 3; 0,1,2; 1,1,1; 1,0,0,0,0,1,0,0,0,0,1,0,0,0,0,1;; } }\n"

static void put_rig(void)
{
    put_text("rig.x", "xof 0303txt 0032\nFrame arm { }\n" SKINNED_MESH SKINNED_MESH
                      "AnimationSet all { Animation { { arm }\n"
                      " AnimationKey { 2; 2; 0;3;0,0,0;;, 90;3;1,0,0;;; } } }\n");
}

TEST(a_bone_that_two_meshes_share_is_one_distinct_bone)
{
    put_rig();
    assert_contains(expect(0, "info rig.x", "").out, "2 bones (1 distinct)");
    assert_contains(expect(0, "info rig.x --json", "").out, "\"bones\":2,\"distinct_bones\":1");
}

static const char *messages_for(const char *list, int status)
{
    put_text("clips.txt", list);
    return expect(status, "convert rig.x --clips clips.txt -f binary -o out.x --force", "").err;
}

TEST(a_further_column_is_not_silently_part_of_the_name)
{
    static const char *const unclear[] = {"walk 0 30 60", "walk,0,30,60", "1;walk;0;30",
                                          "walk\t0\t30\t60", "\"walk\",\"0\",\"30\",\"60\""};
    static const char *const clear[] = {"\"walk 2\" 0 30", "walk 2,0,30", "walk 2\t0\t30",
                                        "walk2 0 30",      "2 0 30",      "walk\t0 30"};
    put_rig();
    for (size_t i = 0; i < COUNT_OF(unclear); i++)
        assert_contains(messages_for(unclear[i], 0), "remove any further column");
    for (size_t i = 0; i < COUNT_OF(clear); i++)
        assert_lacks(messages_for(clear[i], 0), "further column");
    assert_contains(messages_for("walk 0 30 24", 1), "took 'walk 0' for the clip's name");
}

TEST(a_timeline_lists_a_numbered_name_so_that_it_reads_back)
{
    put_rig();
    expect(0, "convert rig.x --clip 'take 1=0:30' --clip b=40:50 --layout timeline -o row.x", "");
    assert_contains(text_of("row.clips.txt"), "\"take 1\" 0 30\n");
    const char *again = "convert row.x --clips row.clips.txt -f binary -o out.x";
    assert_lacks(expect(0, again, "").err, "further column");
}

RUN_CASES(CASE(a_bone_that_two_meshes_share_is_one_distinct_bone),
          CASE(a_further_column_is_not_silently_part_of_the_name),
          CASE(a_timeline_lists_a_numbered_name_so_that_it_reads_back))
