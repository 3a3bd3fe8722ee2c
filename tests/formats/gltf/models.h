/* Small glTF files for the tests, made by changing one triangle. A model is the text of a .gltf
 * that holds its own data. All strings and scenes from here are owned. */
#ifndef TESTS_FORMATS_GLTF_MODELS_H
#define TESTS_FORMATS_GLTF_MODELS_H

#include "base/array.h"
#include "base/buffer.h"
#include "formats/gltf/gltf.h"
#include "formats/obj/reading.h"

#define PRIMITIVE "meshes/0/primitives/0/"
#define ATTRIBUTE PRIMITIVE "attributes/"
#define ROBOT "testdata/samples/robot.gltf"
#define EVERYTHING "tests/fuzz/seeds/gltf/everything.gltf"
#define AWKWARD "tests/gltf/models/against_the_rules.x"

/* The bytes and the size of a list of numbers. */
#define DATA(type, ...) (const type[]){__VA_ARGS__}, sizeof((const type[]){__VA_ARGS__})
#define FLOATS(...) GLTF_FLOAT, DATA(float, __VA_ARGS__)
#define BYTES(...) GLTF_UNSIGNED_BYTE, DATA(uint8_t, __VA_ARGS__)

/* The node "a" shows (0, 0, 1), (1, 0, 1) and (0, 1, 1), which are accessor, view and buffer 0. */
const char *triangle_model(void);

/* Sets the value at a path such as "nodes/0/name", making what leads to it. The value is JSON with
 * single quotes, and NULL removes it. */
const char *with(const char *model, const char *path, const char *value);

/* Adds a buffer and a view of it. */
const char *with_view(const char *model, const void *bytes, size_t size);

/* Adds those and an accessor, and puts its number at the path. */
const char *with_accessor(const char *model, const char *path, size_t width,
                          gltf_component component, const void *bytes, size_t size);

/* Sets "normalized" in the last accessor. */
const char *with_normalized(const char *model);

/* A data URI in single quotes, as `with` takes it. */
const char *quoted_data_uri(const void *bytes, size_t size);

/* A PNG of one row of RGBA pixels. */
const char *png_of(const uint8_t *pixels, size_t size, size_t *png_size);

/* The compact JSON, with single quotes, at a path in a .gltf's text; "" if there is none. */
const char *json_at(const char *model, const char *path);

/* The scene as a .gltf that holds its own data. */
const char *as_gltf(const xm_scene *scene);

/* Forgets the earlier messages, and loads a model that must be valid. */
xm_scene *load_model(const char *model);

#endif
