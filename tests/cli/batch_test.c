/* Many inputs: folders, lists and patterns, threads, collisions and second runs. */
#include "cli/user.h"

#include "base/array.h"
#include "base/text.h"

#include <stdio.h>
#include <string.h>

static void put_objs(const char *names)
{
    for (const char *at = names; *at; at += strspn(at, "|")) {
        const size_t length = strcspn(at, "|");
        put_grid(owned(text_slice(at, length)), 2);
        at += length;
    }
}

TEST(a_folder_is_searched_and_mirrored)
{
    put_objs("art/a.obj|art/B.OBJ|art/deep/er/c.Obj|art/.git/d.obj|art/._a.obj|art/.#a.obj|"
             "art/folder.obj/e.obj|loose/f.obj");
    put_text("art/old.x", TRIANGLE_X);
    expect(0, "convert art/ loose/f.obj -d game/models", "5 files converted (40 triangles, ");
    assert_string_equal(files_in("game/models"), "B.x a.x deep/er/c.x f.x folder.obj/e.x");
    expect(0, "convert art --from x -f obj -d back", "1 file converted");
    assert_string_equal(files_in("back"), "old.mtl old.obj");
    expect(1, "convert game", "game: error: found no .obj files; for .X files, add --from x\n");
}

TEST(a_list_may_be_saved_by_any_tool)
{
#define LIST_OF(bytes)                                                                             \
    {                                                                                              \
        bytes, sizeof(bytes) - 1                                                                   \
    }
    static const struct {
        const char *bytes;
        size_t size;
    } lists[] = {
        LIST_OF("é.obj\ns/b c.obj"),
        LIST_OF("\xEF\xBB\xBFé.obj\r\n\r\n# a comment\r\n  \"s\\b c.obj\" \r\n"),
        LIST_OF("./é.obj\0./s/b c.obj\0"),
        LIST_OF("\xFF\xFE\xE9\0.\0o\0b\0j\0\r\0\n\0s\0\r\0\n\0"),
    };
    put_objs("é.obj|s/b c.obj");
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        put_bytes("list", lists[i].bytes, lists[i].size);
        expect(0, owned(text_format("convert @list -d %zu", i)), "2 files converted");
        assert_string_equal(files_in(owned(text_format("%zu", i))), "b c.x é.x");
    }
    expect(0, "convert @- <list", "2 files converted");
    put_text("list", "\xE9.obj\n");
    expect(1, "convert @list", "save the list as UTF-8 or UTF-16");
    put_text("list", "");
    expect(0, "convert @list", "0 files converted");
    expect(2, "convert @list -o a.x", "there are 0");
    expect(1, "convert @gone", "gone: error: cannot open");
    put_objs("@2x.obj");
    expect(0, "convert @2x.obj", "@2x.obj -> @2x.x");
}

TEST(wildcards_need_no_shell)
{
    put_objs("a1.obj|Aé.OBJ|a22.obj|.a3.obj|one/b.obj|two/c.obj");
    expect(0, "convert a?.obj */*.obj -d out", "4 files converted");
    assert_string_equal(files_in("out"), "Aé.x a1.x b.x c.x");
    expect(0, "convert *.obj -d all", "3 files converted");
    expect(1, "convert z*.obj", "z*.obj: error: no file matches");
}

TEST(threads_change_no_byte_and_no_message)
{
    put_grid("art/00.obj", 120); /* the first finishes last */
    for (int i = 1; i < 24; i++) {
        put_model(owned(text_format("art/%02d", i)), owned(text_format("t%d/wood.png", i)));
        if (i % 3)
            put_text(owned(text_format("art/t%d/wood.png", i)), owned(text_format("%d", i)));
    }
    put_text("art/12.obj", "f 1 2 3\n");
    const run_result one = expect(1, "convert art -d out --textures copy --json -q --jobs 1", "");
    const char *files = files_in("out"), *first = text_of("out/00.x"), *last = text_of("out/23.x");
    assert_int_equal(count_in(files, ".png"), 16);
    assert_int_equal(rename(scratch("out"), scratch("one")), 0);

    const run_result many = expect(1, "convert art -d out --textures copy --json -q --jobs 7", "");
    assert_string_equal(many.out, one.out);
    assert_string_equal(many.err, one.err);
    assert_string_equal(files_in("out"), files);
    assert_string_equal(text_of("out/00.x"), first);
    assert_string_equal(text_of("out/23.x"), last);
}

TEST(collisions_are_refused_before_anything_is_written)
{
    static const char *const cases[][2] = {
        {"convert z.obj one/a.obj two/a.obj -d out",
         "out/a.x: error: both 'one/a.obj' and 'two/a.obj' would write this file\n"},
        {"convert one two -d out", "name the folder above them so that its tree is kept"},
        {"convert z.obj z_lod1.obj --lod 1", "z_lod1.x: error: both 'z.obj' and 'z_lod1.obj'"},
        {"convert z.obj z.txt", "z.x: error: both 'z.obj' and 'z.txt'"},
        {"convert z.obj old.x old.obj", "old.x: error: this is an input, which 'old.obj' would"},
        {"convert old.x -f obj -o new.mtl", "'old.x' would write this file twice"},
        {"convert old.x -o new.obj --depfile new.mtl", "both 'old.x' and '--depfile'"},
        {"convert z.obj --depfile z.obj", "this is an input, which '--depfile' would replace"},
    };
    put_objs("one/a.obj|two/a.obj|z.obj|z.txt|z_lod1.obj|old.obj");
    put_text("old.x", TRIANGLE_X);
    const char *before = files_in("");
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_contains(expect(2, cases[i][0], cases[i][1]).err, "nothing was written");
    assert_string_equal(files_in(""), before);
    assert_false(exists(scratch("out")));
    expect(0, "convert one one/a.obj ./one/../one/a.obj z.obj", "2 files converted");
}

TEST(letter_case_collides_where_the_disk_ignores_it)
{
    put_objs("one/a.obj|two/A.obj");
    if (exists(scratch("ONE")))
        expect(2, "convert one two -d out", "as its disk ignores letter case");
    else
        expect(0, "convert one two -d out", "2 files converted");
}

TEST(a_second_run_takes_no_output_for_an_input)
{
    static const char *const cases[][3] = {
        {"1", "convert 1 --from x -d 1/out --lod 1", "a.x out/a.x out/a_lod1.x"},
        {"2", "convert 2 --from x --in-place --lod 2", ".xmesh a.x a_lod1.x a_lod2.x"},
        {"3", "convert 3 --from x -d ./3 --in-place --lod 1", ".xmesh a.x a_lod1.x"},
        {"4", "convert 4 --from x -o 4/b.x", "a.x b.x"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        put_text(owned(text_format("%s/a.x", cases[i][0])), TRIANGLE_X);
        for (int run = 0; run < 2; run++)
            expect(0, cases[i][1], "1 file converted");
        assert_string_equal(files_in(cases[i][0]), cases[i][2]);
    }
    put_text("2/a_lod1.x", TRIANGLE_X); /* no longer ours */
    expect(2, cases[1][1], "2/a_lod1.x: error: this is an input");
}

TEST(from_lists_the_formats_to_search_for)
{
    put_model("art/a", NULL);
    put_text("art/b.x", TRIANGLE_X);
    put_text("new/keep", "");
    expect(0, "convert art/a.obj -o art/c.glb", "");
    expect(0, "convert art/a.obj -o new/c.glb", "");
    expect(0, "convert art --from x,gltf -d two", "");
    assert_string_equal(files_in("two"), "b.x c.x");
    expect(0, "convert art --from all -d all", "");
    assert_string_equal(files_in("all"), "a.x b.x c.x");
    expect(1, "convert new", "found no .obj files; for glTF files, add --from gltf");
    expect(2, "convert art --from obj,glt", "did you mean 'gltf'?");
}

RUN_CASES(CASE(from_lists_the_formats_to_search_for), CASE(a_folder_is_searched_and_mirrored),
          CASE(a_list_may_be_saved_by_any_tool), CASE(wildcards_need_no_shell),
          CASE(threads_change_no_byte_and_no_message),
          CASE(collisions_are_refused_before_anything_is_written),
          CASE(letter_case_collides_where_the_disk_ignores_it),
          CASE(a_second_run_takes_no_output_for_an_input))
