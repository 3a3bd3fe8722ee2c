/* Files that are large enough for batches, threads and vector code. */
#include "formats/fbx/documents.h"

#include "base/buffer.h"
#include "formats/fbx/syntax/adler.h"

#include <zlib.h>

TEST(the_checksum_is_zlibs)
{
    enum { SIZE = 20000 };
    uint8_t *bytes = owned(array_new(SIZE, 1));
    uint64_t seed = 1;
    for (size_t i = 0; i < SIZE; i++)
        bytes[i] = i < SIZE / 2 ? 255 : (uint8_t)random_next(&seed);
    for (uInt size = 0; size < SIZE; size += 1024) {
        assert_int_equal(fbx_adler32(1, bytes, size), adler32(1, bytes, size));
        assert_int_equal(fbx_adler32(0xFFF0FFF0, bytes + 1, size),
                         adler32(0xFFF0FFF0, bytes + 1, size));
    }
}

enum { QUADS = 20000 };

/* A strip of quads that zigzags, so that each edge between them is hard. */
static const char *folded_strip(void)
{
    buffer points = {0}, corners = {0};
    for (int i = 0; i <= QUADS; i++)
        buffer_format(&points, "%s%d,0,%d,%d,1,%d", i ? "," : "", i, i % 2 * 4, i, i % 2 * 4);
    for (int i = 0; i < 2 * QUADS; i += 2)
        buffer_format(&corners, "%s%d,%d,%d,%d", i ? "," : "", i, i + 2, i + 3, ~(i + 1));
    return fbx_mesh_text(owned(
        text_format(ARRAY("Vertices", "%s") ARRAY("PolygonVertexIndex", "%s"),
                    (char *)owned(buffer_take(&points)), (char *)owned(buffer_take(&corners)))));
}

static const xm_mesh *load_on(unsigned threads, const char *text)
{
    const xm_load_options options = {.threads = threads};
    return owned_scene(xm_load_memory(text, strlen(text), NULL, &options, NULL))->meshes;
}

TEST(batches_and_hard_edges_are_the_same_on_any_number_of_threads)
{
    const char *text = folded_strip();
    const xm_mesh *alone = load_on(1, text), *shared = load_on(3, text);
    assert_int_equal(alone->triangle_count, 2 * QUADS);
    assert_int_equal(alone->vertex_count, 4 * QUADS);
    for (size_t corner = 0; corner < 3 * alone->triangle_count; corner++) {
        const size_t quad = corner / 6;
        const uint32_t vertex = alone->indices[corner];
        assert_near(alone->positions[vertex].x, (double)quad + 0.5, 0.5);
        assert_near(alone->normals[vertex].x, quad % 2 ? 0.970 : -0.970, 1e-3);
    }
    assert_int_equal(shared->vertex_count, alone->vertex_count);
    assert_memory_equal(shared->indices, alone->indices,
                        3 * alone->triangle_count * sizeof(uint32_t));
    assert_memory_equal(shared->positions, alone->positions, alone->vertex_count * sizeof(xm_vec3));
    assert_memory_equal(shared->normals, alone->normals, alone->vertex_count * sizeof(xm_vec3));
}

RUN_CASES(CASE(the_checksum_is_zlibs),
          CASE(batches_and_hard_edges_are_the_same_on_any_number_of_threads))
