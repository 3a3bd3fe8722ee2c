/* xm_tangents at a vertex whose faces, or whose normal, disagree about the direction of U. */
#include "support/support.h"

#include <math.h>
#include <string.h>

static void assert_at_first_vertex(const xm_mesh *mesh, xm_usage usage, double x, double y,
                                   double z)
{
    size_t stream = 0;
    while (stream < mesh->stream_count && mesh->streams[stream].usage != usage)
        stream++;
    assert_true(stream < mesh->stream_count);
    xm_vec3 found;
    memcpy(&found, mesh->streams[stream].words, sizeof found);
    const double length = sqrt(x * x + y * y + z * z);
    assert_near(found.x, x / length, 1e-4);
    assert_near(found.y, y / length, 1e-4);
    assert_near(found.z, z / length, 1e-4);
}

static const xm_mesh *with_tangents(const char *text)
{
    xm_scene *scene = load_text(text);
    assert_true(xm_tangents(scene, test_report()));
    return &scene->meshes[0];
}

/* U runs along X in a corner of 90 degrees, and along Y in a larger face's corner of 45. */
TEST(faces_count_by_their_angle_at_the_vertex)
{
    const xm_mesh *mesh = with_tangents(
        "xof 0303txt 0032\n"
        "Mesh { 5; 0;0;0;, 1;0;0;, 0;1;0;, -3;0;0;, -3;-3;0;; 2; 3;0,1,2;, 3;0,3,4;;\n"
        " MeshNormals { 1; 0;0;1;; 2; 3;0,0,0;, 3;0,0,0;; }\n"
        " MeshTextureCoords { 5; 0;0;, 1;0;, 0;1;, 0;1;, -1;1;; } }");
    assert_at_first_vertex(mesh, XM_USAGE_TANGENT, 2, 1, 0);
    assert_at_first_vertex(mesh, XM_USAGE_BINORMAL, -1, 2, 0);
}

/* U runs along X, and the normal leans that way. */
TEST(a_tangent_is_at_right_angles_to_a_leaning_normal)
{
    const xm_mesh *mesh = with_tangents("xof 0303txt 0032\n"
                                        "Mesh { 3; 0;0;0;, 1;0;0;, 0;1;0;; 1; 3;0,1,2;;\n"
                                        " MeshNormals { 1; 0.6;0;0.8;; 1; 3;0,0,0;; }\n"
                                        " MeshTextureCoords { 3; 0;0;, 1;0;, 0;1;; } }");
    assert_at_first_vertex(mesh, XM_USAGE_TANGENT, 0.8, 0, -0.6);
    assert_at_first_vertex(mesh, XM_USAGE_BINORMAL, 0, 1, 0);
}

/* Both corners have 90 degrees. The normal leans along the first face's U, which must count no
 * less for that: the tangent is halfway between (0.8, 0, -0.6) and (0, 1, 0). */
TEST(each_face_is_laid_across_the_normal_before_it_counts)
{
    const xm_mesh *mesh =
        with_tangents("xof 0303txt 0032\n"
                      "Mesh { 5; 0;0;0;, 1;0;0;, 0;1;0;, -1;0;0;, 0;-1;0;; 2; 3;0,1,2;, 3;0,3,4;;\n"
                      " MeshNormals { 1; 0.6;0;0.8;; 2; 3;0,0,0;, 3;0,0,0;; }\n"
                      " MeshTextureCoords { 5; 0;0;, 1;0;, 0;1;, 0;1;, -1;0;; } }");
    assert_at_first_vertex(mesh, XM_USAGE_TANGENT, 0.8, 1, -0.6);
}

/* The UVs are all equal, so any direction will do that lies across the normal. */
TEST(a_tangent_that_the_uvs_leave_open_is_at_right_angles_too)
{
    const xm_mesh *mesh = with_tangents("xof 0303txt 0032\n"
                                        "Mesh { 3; 0;0;0;, 1;0;0;, 0;1;0;; 1; 3;0,1,2;;\n"
                                        " MeshNormals { 1; 0.48;0.6;0.64;; 1; 3;0,0,0;; }\n"
                                        " MeshTextureCoords { 3; 0;0;, 0;0;, 0;0;; } }");
    assert_int_equal(mesh->stream_count, 2);
    for (size_t i = 0; i < mesh->stream_count; i++) {
        xm_vec3 v;
        memcpy(&v, mesh->streams[i].words, sizeof v);
        assert_near(0.48 * v.x + 0.6 * v.y + 0.64 * v.z, 0, 1e-5);
        assert_near(v.x * v.x + v.y * v.y + v.z * v.z, 1, 1e-5);
    }
}

RUN_CASES(CASE(faces_count_by_their_angle_at_the_vertex),
          CASE(a_tangent_is_at_right_angles_to_a_leaning_normal),
          CASE(each_face_is_laid_across_the_normal_before_it_counts),
          CASE(a_tangent_that_the_uvs_leave_open_is_at_right_angles_too))
