/* The quick routes to normals give the bits of the plain one. */
#include "formats/x/write/scenes.h"
#include "scene/facet.h"
#include "scene/normals.h"

/* A bumpy grid of several blocks, with some triangles that have no area. */
static xm_mesh bumpy_grid(void)
{
    enum { SIDE = 131, CELLS = (SIDE - 1) * (SIDE - 1) };
    xm_mesh mesh = {.vertex_count = (size_t)SIDE * SIDE,
                    .triangle_count = 2 * (size_t)CELLS,
                    .normal_recipe = {.generated = true, .crease = 180}};
    mesh.positions = OWNED_ARRAY(xm_vec3, mesh.vertex_count);
    mesh.indices = OWNED_ARRAY(uint32_t, 3 * mesh.triangle_count);
    uint64_t seed = 1;
    for (uint32_t i = 0; i < mesh.vertex_count; i++) {
        const uint32_t row = i / SIDE;
        mesh.positions[i] = (xm_vec3){(float)(i % SIDE), random_between(&seed, -1, 1), (float)row};
    }
    for (uint32_t i = 0; i < CELLS; i++) {
        const uint32_t at = i + i / (SIDE - 1), last = i % 97 == 50 ? at + 1 : at + SIDE + 1;
        const uint32_t corners[] = {at, at + SIDE, at + 1, at + 1, at + SIDE, last};
        memcpy(mesh.indices + 6 * (size_t)i, corners, sizeof corners);
    }
    return mesh;
}

TEST(facets_in_a_row_are_those_made_singly)
{
    const xm_mesh meshes[] = {bumpy_grid(), scene_of_noise(1000)->meshes[0]};
    for (const xm_mesh *mesh = meshes; mesh < meshes + COUNT_OF(meshes); mesh++) {
        facet *facets = OWNED_ARRAY(facet, mesh->triangle_count);
        facets_of(mesh, 1, mesh->triangle_count - 1, facets + 1);
        for (size_t i = 1; i < mesh->triangle_count; i++) {
            const facet single = facet_of(mesh, i);
            assert_memory_equal(&facets[i], &single, sizeof single);
        }
    }
}

TEST(the_thread_count_changes_no_bit)
{
    xm_mesh alone = bumpy_grid();
    assert_true(mesh_generate_normals(&alone, NULL));
    owned(alone.normals);
    for (size_t i = 0; i < alone.vertex_count; i++) {
        assert_near(vector_length(vector_of(alone.normals[i])), 1, 1e-6);
        assert_true(alone.normals[i].y > 0);
    }
    for (unsigned threads = 2; threads <= 5; threads += 3) {
        xm_mesh shared = bumpy_grid();
        assert_true(mesh_generate_normals_in_parallel(&shared, NULL, threads));
        assert_memory_equal(owned(shared.normals), alone.normals,
                            alone.vertex_count * sizeof *alone.normals);
    }
}

RUN_CASES(CASE(facets_in_a_row_are_those_made_singly), CASE(the_thread_count_changes_no_bit))
