/* Files of many chunks, and shapes of file that would be quadratic if handled carelessly. */
#include "formats/obj/reading.h"

#include "base/buffer.h"

#include <stdlib.h>
#include <string.h>

enum { STRIP = 12000, MANY = 100000 };

/* A strip of quads, about 1 MB long. Each has its number for X and for U. */
static char *strip(const char *line_end, const char *face)
{
    buffer text = {0};
    for (int i = 0; i < STRIP; i++) {
        if (i % 1000 == 0)
            buffer_format(&text, "o part%d%s", i / 1000, line_end);
        for (int corner = 0; corner < 4; corner++)
            buffer_format(&text, "v %d %d 0%s", i + (corner == 1 || corner == 2), corner / 2,
                          line_end);
        buffer_format(&text, "vt %d 0%s", i, line_end);
        if (face)
            buffer_format(&text, "%s%s", face, line_end);
        else
            buffer_format(&text, "f %d/%d %d/%d %d/%d %d/%d%s", 4 * i + 1, i + 1, 4 * i + 2, i + 1,
                          4 * i + 3, i + 1, 4 * i + 4, i + 1, line_end);
    }
    return owned(buffer_take(&text));
}

static void assert_is_strip(const char *text, unsigned threads)
{
    const xm_scene *scene = owned_scene(xm_load_memory(
        text, strlen(text), NULL, &(xm_load_options){.as_is = true, .threads = threads}, NULL));
    assert_int_equal(scene->mesh_count, STRIP / 1000);
    for (size_t i = 0; i < STRIP; i++) {
        const xm_mesh *mesh = &scene->meshes[i / 1000];
        assert_int_equal(mesh->triangle_count, 2000);
        const uint32_t *quad = mesh->indices + 6 * (i % 1000);
        assert_vec3(mesh->positions[quad[0]], (double)i, 0, 0);
        assert_vec3(mesh->positions[quad[5]], (double)i, 1, 0);
        assert_near(mesh->uvs[quad[5]].u, (double)i, 0);
    }
}

TEST(chunks_join_up_on_any_number_of_threads)
{
    assert_is_strip(strip("\n", NULL), 1);
    assert_is_strip(strip("\r\n", NULL), 3);
    assert_is_strip(strip("\r", "f -4/-1 -3/-1 -2/-1 -1/-1"), 2);
    assert_is_strip(strip("\n", "f \\\n-4/-1 \\ \r\n-3/-1 \\\n\\\n-2/-1 \\\r-1/-1"), 4);
}

TEST(a_border_may_fall_on_any_byte)
{
    static const char tail[] =
        "v 0 0 0\r\nv 1 0 0\r\n \r\nv 0 \\ \r\n1 0\r\nf -3 -2 \\\r\n3\r\nl 1\r\n";
    enum { BORDER = 256 << 10 };
    char *text = owned(malloc(BORDER + sizeof tail + 1));
    for (size_t before = 0; before < sizeof tail; before++) {
        memset(text, '#', BORDER);
        text[BORDER - before - 1] = '\n';
        memcpy(text + BORDER - before, tail, sizeof tail);
        assert_vec3(load_as_is(text)->meshes->positions[2], 0, 1, 0);
        assert_contains(test_messages(), ":9:1: warning: skipped 1 line or point");
        forget_messages();
    }
}

TEST(the_first_error_is_found_by_its_line_in_any_chunk)
{
    char *text = strip("\r\n", NULL);
    strstr(text, "f 40001/")[2] = '9';
    strstr(text, "f 44001/")[2] = '9';
    assert_contains(load_errors(text), ":60017:3: error: vertex index 90001 is out of range");
    strstr(text, "vt 5000 ")[3] = '?';
    strstr(text, "vt 11000 ")[3] = '?';
    assert_contains(load_errors(text), ":30011:4: error: '?000' is not a number");
}

TEST(corner_forms_may_change_from_chunk_to_chunk)
{
    buffer text = {0};
    buffer_add_text(&text, THREE_VERTICES "vt 1 0\nvt 2 0\nvt 3 0\n");
    const char *faces[] = {"f 1/1 2/2 3/3\n", "f 1 2 3\n", "f 1/3 2/2 3/1\n", "f 1/1 2/2 3/3\n"};
    const size_t each = MANY / 2;
    for (size_t i = 0; i < 4 * each; i++)
        buffer_add_text(&text, faces[i / each]);
    const xm_mesh *mesh = load_as_is(owned(buffer_take(&text)))->meshes;
    const float first_u[] = {1, 0, 3, 1};
    assert_int_equal(mesh->vertex_count, 8);
    for (size_t i = 0; i < 4 * each; i++)
        assert_near(mesh->uvs[mesh->indices[3 * i]].u, first_u[i / each], 0);
}

TEST(a_hundred_thousand_groups_and_materials_across_all_the_vertices)
{
    buffer text = {0};
    for (int i = 1; i <= MANY; i++)
        buffer_format(&text, "v %d %d 0\ng g%d\nusemtl m%d\nf %d %d 1\n", i, i % 7, i, i, MANY, i);
    const xm_scene *scene = load_as_is(owned(buffer_take(&text)));
    assert_int_equal(scene->mesh_count, MANY);
    assert_int_equal(scene->material_count, MANY);
    const xm_mesh *mesh = &scene->meshes[500];
    assert_vec3(mesh->positions[mesh->indices[1]], 501, 501 % 7, 0);
    assert_string_equal(scene->materials[mesh->materials[0]].name, "m501");
    assert_contains(test_messages(), "'m1', 'm2', 'm3', 'm4' and 99996 more");
}

TEST(a_hundred_thousand_vertices_at_one_position)
{
    buffer text = {0};
    buffer_add_text(&text, THREE_VERTICES "vn 0 0 1\n");
    for (int i = 1; i <= MANY; i++)
        buffer_format(&text, "vt %d 0\nf 1/%d/1 2//1 1/%d/1\n", i, i, (i + 1) / 2);
    const xm_mesh *mesh = load_as_is(owned(buffer_take(&text)))->meshes;
    assert_int_equal(mesh->vertex_count, MANY + 1);
    assert_near(mesh->uvs[mesh->indices[3 * MANY - 1]].u, MANY / 2.0, 0);
}

TEST(a_line_may_be_longer_than_many_chunks)
{
    buffer text = {0};
    for (int i = 0; i < MANY; i++)
        buffer_format(&text, "v %d %d 0\n", i, i == 0 || i == MANY - 1 ? 0 : -1 - i % 2);
    buffer_add_char(&text, 'f');
    for (int i = 1; i <= MANY; i++)
        buffer_format(&text, "   %d", i);
    buffer_add_text(&text, "\nf 1 2 3\n");
    assert_int_equal(load_as_is(owned(buffer_take(&text)))->meshes->triangle_count, MANY - 1);
}

RUN_CASES(CASE(chunks_join_up_on_any_number_of_threads), CASE(a_border_may_fall_on_any_byte),
          CASE(the_first_error_is_found_by_its_line_in_any_chunk),
          CASE(corner_forms_may_change_from_chunk_to_chunk),
          CASE(a_hundred_thousand_groups_and_materials_across_all_the_vertices),
          CASE(a_hundred_thousand_vertices_at_one_position),
          CASE(a_line_may_be_longer_than_many_chunks))
