/* In cmd.exe, which expands no wildcard and whose users type backslashes. */
#include "cli/user.h"

TEST(wildcards_and_backslashes_work)
{
    put_model("my art/猫", "maps\\wood.png");
    put_model("my art/Bär", NULL);
    put_text("my art/maps/wood.png", "oak");
    expect_script(0, "xmesh convert \"MY ART\\*.OBJ\" -d game\\models\\ --depfile all.d --strict",
                  "2 files converted");
    assert_string_equal(files_in("game"), "models/Bär.x models/猫.x");
    assert_contains(text_of("game/models/猫.x"), "\"../../my art/maps/wood.png\"");
    assert_contains(text_of("all.d"), "game/models/猫.x: MY\\ ART/猫.obj ");

    expect_script(0, "cd \"my art\"\nxmesh convert *.obj -u\nxmesh convert \"%CD%\" -u",
                  "2 up to date");
    expect_script(0, "xmesh /?", "");
    expect_script(1, "xmesh convert *.obj", "*.obj: error: no file matches");
}

TEST(redirection_and_pipes_carry_binary_data)
{
    put_grid("a.obj", 12);
    expect_script(0,
                  "xmesh convert a.obj -f binary\n"
                  "xmesh convert a.obj -f bzip -o - | xmesh convert - -f binary > piped.x\n"
                  "xmesh convert a.obj -o NUL",
                  "a.obj -> NUL");
    assert_same_file("a.x", "piped.x");
    assert_string_equal(files_in(""), "a.obj a.x piped.x");
}

RUN_CASES(CASE(wildcards_and_backslashes_work), CASE(redirection_and_pipes_carry_binary_data))
