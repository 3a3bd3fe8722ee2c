/* The recipes of docs/pipelines.md, run as they stand there. */
#include "cli/user.h"

#include "base/text.h"

#include <string.h>

/* The first block of code in that language. */
static const char *recipe(const char *language)
{
    const char *fence = owned(text_format("```%s\n", language));
    const char *start = strstr(get_bytes("docs/pipelines.md", NULL), fence);
    assert_non_null(start);
    start += strlen(fence);
    return owned(text_slice(start, (size_t)(strstr(start, "```") - start)));
}

#define AWKWARD_FOLDER "my maps #1 $5"

static void put_art(const char *maps)
{
    put_model("art/barrel", NULL);
    put_grid("art/far/hills/hill.obj", 8);
    put_model("art/crate", owned(text_format("../%s/wood.png", maps)));
    put_text(owned(text_format("%s/wood.png", maps)), "oak");
}

/* Makes a change, builds, and names the models that were written. The pause is for the file
 * system's clock, which may tick only every 10 ms. */
static const char *built_after(const char *change, const char *build, const char *models)
{
    const char *script = owned(text_format("set -e; touch stamp; sleep 0.02; %s; %s >&2\n"
                                           "cd %s; find *.x -newer ~-/stamp -printf '%%p '",
                                           change, build, models));
    return expect_script(0, script, "").out;
}

static void check_recipe(const char *build, const char *models)
{
    assert_string_equal(built_after(":", build, models), "barrel.x crate.x ");
    assert_string_equal(built_after(":", build, models), "");
    assert_string_equal(built_after("touch art/barrel.mtl", build, models), "barrel.x ");
    assert_string_equal(built_after("echo ash | tee my*/*.png >&2", build, models), "crate.x ");
    assert_string_equal(text_of(owned(text_format("%s/wood.png", models))), "ash\n");
    const char *removal = owned(text_format("rm %s/wood.png", models));
    assert_string_equal(built_after(removal, build, models), "crate.x ");
    assert_string_equal(text_of(owned(text_format("%s/wood.png", models))), "ash\n");
    assert_string_equal(built_after(":", build, models), "");
}

static void check_subfolder(const char *models, size_t triangles)
{
    const char *path = scratch(owned(text_format("%s/far/hills/hill.x", models)));
    const xm_scene *hill = owned_scene(xm_load(path, NULL, NULL));
    assert_in_range(hill->meshes[0].triangle_count, triangles * 3 / 4, triangles);
}

static void check_deletion(const char *build, const char *models)
{
    assert_string_equal(built_after("rm art/barrel.mtl", build, models), "barrel.x ");
    assert_string_equal(built_after(":", build, models), "");
}

TEST(make_rebuilds_only_what_changed)
{
    put_art(AWKWARD_FOLDER);
    put_text("Makefile", recipe("make"));
    check_recipe("make", "models");
    check_subfolder("models", 32);
    check_deletion("make", "models");
}

TEST(ninja_rebuilds_only_what_changed)
{
    put_art(AWKWARD_FOLDER);
    put_text("build.ninja", recipe("ninja"));
    check_recipe("ninja", "models");
    check_subfolder("models", 32);
    check_deletion("ninja", "models");
    assert_contains(run_script("ninja").out, "no work to do");
}

TEST(cmake_rebuilds_only_what_changed)
{
    put_art("my maps");
    put_text("CMakeLists.txt", recipe("cmake"));
    expect_script(0, "cmake -B ninja -G Ninja && cmake -B make -G 'Unix Makefiles'", "");
    check_recipe("cmake --build ninja", "ninja/models");
    check_subfolder("ninja/models", 32);
    check_deletion("cmake --build ninja", "ninja/models");
    put_art(AWKWARD_FOLDER);
    check_recipe("cmake --build make", "make/models");
}

TEST(the_one_command_does_the_same)
{
    put_art(AWKWARD_FOLDER);
    const char *line = recipe("sh"), *command = owned(text_slice(line, strcspn(line, "\n")));
    check_recipe(command, "game/models");
    check_subfolder("game/models", 128);
    check_deletion(command, "game/models");
}

RUN_CASES(CASE(make_rebuilds_only_what_changed), CASE(ninja_rebuilds_only_what_changed),
          CASE(cmake_rebuilds_only_what_changed), CASE(the_one_command_does_the_same))
