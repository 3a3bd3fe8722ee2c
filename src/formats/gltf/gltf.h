/* What the glTF reader and writer share: the format's numbers, and how its space and its materials
 * answer to a scene's. */
#ifndef FORMATS_GLTF_GLTF_H
#define FORMATS_GLTF_GLTF_H

#include <math.h>
#include <stddef.h>

#define GLB_MAGIC "glTF"
#define GLB_JSON_CHUNK "JSON"
#define GLB_BINARY_CHUNK "BIN" /* and its NUL */
enum { GLB_VERSION = 2, GLB_HEADER_SIZE = 12, GLB_CHUNK_HEADER_SIZE = 8 };

typedef enum gltf_component {
    GLTF_BYTE = 5120,
    GLTF_UNSIGNED_BYTE = 5121,
    GLTF_SHORT = 5122,
    GLTF_UNSIGNED_SHORT = 5123,
    GLTF_UNSIGNED_INT = 5125,
    GLTF_FLOAT = 5126
} gltf_component;

/* 0 for a number that stands for no type. */
static inline size_t gltf_component_size(size_t component)
{
    switch (component) {
    case GLTF_BYTE:
    case GLTF_UNSIGNED_BYTE:
        return 1;
    case GLTF_SHORT:
    case GLTF_UNSIGNED_SHORT:
        return 2;
    case GLTF_UNSIGNED_INT:
    case GLTF_FLOAT:
        return 4;
    default:
        return 0;
    }
}

/* The type of an accessor whose elements have that many components, or NULL. */
static inline const char *gltf_type_name(size_t width)
{
    static const char *const names[] = {NULL, "SCALAR", "VEC2", "VEC3", "VEC4", [16] = "MAT4"};
    return width <= 16 ? names[width] : NULL;
}

/* Both formats list a matrix's numbers in the same order, so mirroring Z is all that it takes.
 * Subtracting from 0 makes no -0. */
static inline void gltf_mirror_matrix(float matrix[static 16])
{
    static const size_t crossing_z[] = {2, 6, 8, 9, 11, 14};
    for (size_t i = 0; i < sizeof crossing_z / sizeof *crossing_z; i++)
        matrix[crossing_z[i]] = 0 - matrix[crossing_z[i]];
}

/* The share of light that a surface which is no metal reflects, unless its material scales that. */
#define GLTF_DIELECTRIC_REFLECTANCE 0.04

static inline double gltf_roughness_of_power(double power)
{
    return pow(2 / (power + 2), 0.25);
}

static inline double gltf_power_of_roughness(double roughness)
{
    const double sharpest = 1000;
    return fmin(2 / fmax(pow(roughness, 4), 1e-6) - 2, sharpest);
}

/* How much brighter than the reflectance a highlight is at its peak: the same light gathers in a
 * smaller spot as the power rises. */
static inline double gltf_highlight_gain(double power)
{
    return (power + 8) / 8;
}

#endif
