/* Loading heightmaps in tests. */
#ifndef TESTS_HEIGHTMAP_MAPS_H
#define TESTS_HEIGHTMAP_MAPS_H

#include "support/support.h"
#include "xmesh.h"

/* Moves the map into memory that is freed when the test ends. Fails the test on NULL. */
xm_heightmap *owned_map(xm_heightmap *map);

/* These two forget the earlier messages first. `options` may be NULL. */
xm_heightmap *read_map(const void *bytes, size_t size, const char *name,
                       const xm_heightmap_options *options);
void assert_map_refused(const void *bytes, size_t size, const char *name,
                        const xm_heightmap_options *options, const char *reason);

/* A map of 16-bit samples, as a caller would fill one in. NaN is a void. Owned. */
xm_heightmap *make_map(size_t width, size_t height, float (*sample)(size_t column, size_t row));

#endif
