/* `xmesh FILE...` with no command. */
#include "cli/user.h"

#define HILL_PGM "P2 2 2 255 0 10 20 30\n"

TEST(models_are_converted_and_heightmaps_become_terrain)
{
    put_model("cat", NULL);
    put_text("hill.pgm", HILL_PGM);
    expect(0, "cat.obj hill.pgm -f binary", "hill.pgm -> hill.x (4 vertices, 2 triangles");
    assert_memory_equal(text_of("cat.x"), "xof 0303bin", 11);
    assert_memory_equal(text_of("hill.x"), "xof 0303bin", 11);
}

TEST(a_models_own_files_are_passed_over)
{
    put_model("cat", "cat.pgm");
    put_text("cat.pgm", HILL_PGM);
    expect(0, "cat.*", "cat.obj -> cat.x (3 vertices, 1 triangle");
    assert_string_equal(files_in(""), "cat.mtl cat.obj cat.pgm cat.x");
    assert_contains(text_of("cat.x"), "paint");
}

TEST(a_folder_gives_its_models_but_not_its_pictures)
{
    put_model("art/cat", NULL);
    put_text("art/fur.pgm", HILL_PGM);
    put_text("art/old.x", TRIANGLE_X);
    expect(0, "art -d out", "1 file converted");
    assert_string_equal(files_in("out"), "cat.x");
    expect(0, "art --from x -d old", "1 file converted");
    assert_string_equal(files_in("old"), "old.x");
}

TEST(the_two_kinds_never_share_an_output)
{
    put_model("hill", NULL);
    put_text("hill.pgm", HILL_PGM);
    put_text("maps/hill.pgm", HILL_PGM);
    expect(2, "hill.obj hill.pgm", "would become the same file");
    expect(2, "hill.obj maps/hill.pgm -d out", "would become the same file");
    expect(2, "hill.obj maps/hill.pgm -o a.x", "cannot share -o");
    assert_false(exists(scratch("hill.x")));
    expect(0, "hill.obj maps/hill.pgm", "");
    assert_string_equal(files_in("maps"), "hill.pgm hill.x");
}

TEST(one_failure_stops_no_other_file)
{
    put_text("hill.pgm", HILL_PGM);
    expect(1, "gone.obj hill.pgm", "gone.obj: error: cannot open");
    assert_true(exists(scratch("hill.x")));
    expect(2, "covnert", "did you mean 'convert'?");
}

RUN_CASES(CASE(models_are_converted_and_heightmaps_become_terrain),
          CASE(a_models_own_files_are_passed_over),
          CASE(a_folder_gives_its_models_but_not_its_pictures),
          CASE(the_two_kinds_never_share_an_output), CASE(one_failure_stops_no_other_file))
