/* Measuring what a loader made of a file, and printing it as one line of JSON. The loaders share
 * this with each other and nothing with xmesh. */
#ifndef CONFORMANCE_REPORT_H
#define CONFORMANCE_REPORT_H

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct point {
    double x, y, z;
} point;

typedef struct corner {
    point position, normal;
    double u, v;
} corner;

typedef struct surface {
    float diffuse[4], specular[3], emissive[3], power;
    char texture[1024];
} surface;

typedef struct material_use {
    surface material;
    size_t triangles;
} material_use;

typedef struct report {
    /* The loader sets these. */
    bool has_normals, has_uvs, has_colors;
    size_t bones, weights, keys, frameless_tracks;
    double skin_sum, key_sum; /* of the magnitudes of all their numbers */

    size_t triangles, agreeing, facing_down;
    size_t unlit; /* triangles whose normals have no length */
    point low, high;
    double area, volume, u_sum, v_sum;
    material_use *materials;
    size_t material_count, current_material;
} report;

/* Applies a matrix in .X order, with the translation in 12 to 14. */
corner corner_transformed(corner local, const float *matrix);

/* Sets the material of the triangles that follow. Those with equal contents count as one. */
void report_material(report *seen, const float *diffuse, const float *specular,
                     const float *emissive, float power, const char *texture);

/* In world space, and in the file's winding. */
void report_triangle(report *seen, corner a, corner b, corner c);

/* Fills the report and returns NULL, or returns why it could not. */
typedef const char *load_function(const char *file, report *seen);

/* Loads one file and prints its line. Returns whether it loaded. */
bool report_file(const char *file, const char *loader, load_function *load);

#ifdef __cplusplus
}
#endif

#endif
