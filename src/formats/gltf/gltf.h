/* What the glTF reader and writer share: the format's numbers, and how its space and its materials
 * answer to a scene's. */
#ifndef FORMATS_GLTF_GLTF_H
#define FORMATS_GLTF_GLTF_H

#include "scene/srgb.h"
#include "xmesh.h"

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

/* What a channel calls the part of a node that keys of this type move. Matrix keys have no name. */
static inline const char *gltf_path_name(xm_key_type type)
{
    static const char *const names[XM_KEY_MATRIX + 1] = {[XM_KEY_ROTATION] = "rotation",
                                                         [XM_KEY_SCALE] = "scale",
                                                         [XM_KEY_POSITION] = "translation"};
    return names[type];
}

/* Both formats list a matrix's numbers in the same order, so mirroring Z is all that it takes.
 * Subtracting from 0 makes no -0. */
static inline void gltf_mirror_matrix(float matrix[static 16])
{
    static const size_t crossing_z[] = {2, 6, 8, 9, 11, 14};
    for (size_t i = 0; i < sizeof crossing_z / sizeof *crossing_z; i++)
        matrix[crossing_z[i]] = 0 - matrix[crossing_z[i]];
}

/* A .X key holds the conjugate, with w first. Mirroring Z undoes that for X and Y. */
static inline void gltf_rotation_of_key(const float key[static 4], float rotation[static 4])
{
    rotation[0] = key[1];
    rotation[1] = key[2];
    rotation[2] = 0 - key[3];
    rotation[3] = key[0];
}

/* The nearest number from 0 to 1. */
static inline double gltf_share(double value)
{
    return fmin(fmax(value, 0), 1);
}

static inline void gltf_linear_color(xm_color shown, float linear[static 4])
{
    linear[0] = srgb_to_linear(gltf_share(shown.r));
    linear[1] = srgb_to_linear(gltf_share(shown.g));
    linear[2] = srgb_to_linear(gltf_share(shown.b));
    linear[3] = (float)gltf_share(shown.a);
}

/* A material's `extras` keep under this key the name of a texture that could not be written. */
#define GLTF_MISSING_TEXTURE "xmeshTexture"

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
