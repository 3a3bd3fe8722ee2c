/* Loading heightmaps in tests. */
#ifndef TESTS_HEIGHTMAP_MAPS_H
#define TESTS_HEIGHTMAP_MAPS_H

#include "base/array.h"
#include "support/support.h"
#include "xmesh.h"

#define READING(...) (&(xm_heightmap_options){__VA_ARGS__})

/* Moves the map into memory that is freed when the test ends. Fails the test on NULL. */
xm_heightmap *owned_map(xm_heightmap *map);

/* These two forget the earlier messages first. `options` may be NULL. */
xm_heightmap *read_map(const void *bytes, size_t size, const char *name,
                       const xm_heightmap_options *options);
void assert_map_refused(const void *bytes, size_t size, const char *name,
                        const xm_heightmap_options *options, const char *reason);

/* The same from a file. The second returns the messages of one that must not load. */
xm_heightmap *load_map(const char *path, const xm_heightmap_options *options);
const char *map_errors(const char *path, const xm_heightmap_options *options);

/* Loads a file and frees it, for fail_each_allocation. */
bool try_loading_map(void *path, xm_report *report);

/* A map of 16-bit samples, as a caller would fill one in. NaN is a void. Owned. */
xm_heightmap *make_map(size_t width, size_t height, float (*sample)(size_t column, size_t row));

/* Compares every sample. NAN stands for a void. */
void assert_samples(const xm_heightmap *map, const float *expected, size_t count);
#define ASSERT_SAMPLES(map, ...)                                                                   \
    assert_samples(map, (const float[]){__VA_ARGS__}, COUNT_OF(((const float[]){__VA_ARGS__})))

#endif
