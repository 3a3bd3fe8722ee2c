/* The parser's three routes agree. Single spaces take the vector one where the processor has it,
 * tabs take the quick one, and a comment at the end of a line takes the full one. */
#include "formats/obj/reading.h"

#include "base/buffer.h"
#include "base/text.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const struct route {
    const char *gap, *end;
} routes[] = {{" ", "\n"}, {"\t", "\n"}, {" ", " # full\n"}};

enum { VERTICES = 9000, ROUTE_COUNT = sizeof routes / sizeof *routes };

/* Half of them lie at the midpoint of two floats, as nearly as their digits allow. */
static float add_number(buffer *text, uint64_t *seed)
{
    const float near = random_between(seed, -1, 1) * powf(10, (float)(random_next(seed) % 12) - 3);
    const double value =
        random_next(seed) % 2 ? near : ((double)near + nextafterf(near, INFINITY)) / 2;
    char number[64];
    snprintf(number, sizeof number, random_next(seed) % 16 ? "%.*f" : "%.*e",
             (int)(random_next(seed) % 15), value);
    buffer_add_text(text, number);
    return strtof(number, NULL);
}

TEST(each_reads_numbers_as_libc_does)
{
    static float expected[VERTICES][5];
    for (const struct route *route = routes; route < routes + ROUTE_COUNT; route++) {
        buffer text = {0};
        uint64_t seed = 5;
        for (int i = 0; i < VERTICES; i++) {
            for (int k = 0; k < 5; k++) {
                buffer_format(&text, "%s%s", k == 0 ? "v" : k == 3 ? "vt" : "", route->gap);
                expected[i][k] = add_number(&text, &seed);
                buffer_add_text(&text, k == 2 || k == 4 ? route->end : "");
            }
            buffer_add_text(&text, i % 3 == 2 ? "f -3/-3 -2/-2 -1/-1\n" : "");
        }
        const xm_mesh *mesh = load_as_is(owned(buffer_take(&text)))->meshes;
        for (size_t i = 0; i < VERTICES; i++) {
            const xm_vec3 p = mesh->positions[mesh->indices[i]];
            const xm_vec2 uv = mesh->uvs[mesh->indices[i]];
            const float seen[] = {p.x, p.y, p.z, uv.u, uv.v};
            for (int k = 0; k < 5; k++)
                assert_near(seen[k], expected[i][k], 0);
        }
    }
}

/* What the line does to a small model: the .X that results, or the error. */
static const char *outcome(const char *line, const struct route *route)
{
    buffer text = {0};
    for (int i = 1; i <= 12; i++)
        buffer_format(&text, "v %d %d 0\nvt %d 0\nvn %d 1 1\n", i, i * i, i, i);
    for (; *line; line++)
        buffer_add_char(&text, (char)(*line == ' ' ? *route->gap : *line));
    buffer_format(&text, "%sf -1/-1/-1 -2/-2/-2 -3/-3/-3\n", route->end);
    const size_t size = text.size;
    forget_messages();
    xm_scene *scene = xm_load_memory(owned(buffer_take(&text)), size, NULL, NULL, test_report());
    return scene ? as_x_text(owned_scene(scene)) : owned(text_format("%s", test_messages()));
}

TEST(each_makes_the_same_of_random_lines)
{
    static const char *const keywords[] = {"f", "f", "v", "vt", "vn"};
    static const char *const pieces[] = {"1",   "2",  "7", "12", "00000003", "000000004", "0",
                                         "-",   "/",  "/", ".",  "e",        "3/4/5",     "6//8",
                                         "9/1", "-2", " ", "x",  ":",        "13"};
    uint64_t seed = 6;
    size_t loaded = 0;
    for (int i = 0; i < 3000; i++) {
        buffer line = {0};
        buffer_add_text(&line, keywords[i % 5]);
        for (uint32_t fields = 2 + random_next(&seed) % 3; fields--;) {
            buffer_add_char(&line, ' ');
            const uint32_t odd = random_next(&seed) % 3 == 0 ? 1 + random_next(&seed) % 4 : 0;
            buffer_add_text(&line, odd ? "" : pieces[random_next(&seed) % 5]);
            for (uint32_t k = 0; k < odd; k++)
                buffer_add_text(&line,
                                pieces[random_next(&seed) % (sizeof pieces / sizeof *pieces)]);
        }
        const char *text = owned(buffer_take(&line)), *expected = outcome(text, &routes[2]);
        loaded += *expected == 'x';
        for (int route = 0; route < 2; route++)
            if (strcmp(outcome(text, &routes[route]), expected) != 0)
                fail_msg("route %d differs on '%s'", route, text);
    }
    assert_in_range(loaded, 1000, 2500);
}

RUN_CASES(CASE(each_reads_numbers_as_libc_does), CASE(each_makes_the_same_of_random_lines))
