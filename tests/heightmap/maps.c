#include "heightmap/maps.h"

#include <math.h>
#include <stdlib.h>

xm_heightmap *owned_map(xm_heightmap *map)
{
    if (!map)
        print_error("%s", test_messages());
    assert_non_null(map);
    owned(map->path);
    owned(map->samples);
    return owned(map);
}

xm_heightmap *read_map(const void *bytes, size_t size, const char *name,
                       const xm_heightmap_options *options)
{
    forget_messages();
    return owned_map(xm_load_heightmap_memory(bytes, size, name, options, test_report()));
}

void assert_map_refused(const void *bytes, size_t size, const char *name,
                        const xm_heightmap_options *options, const char *reason)
{
    forget_messages();
    assert_null(xm_load_heightmap_memory(bytes, size, name, options, test_report()));
    assert_contains(test_messages(), "error: ");
    assert_contains(test_messages(), reason);
}

xm_heightmap *make_map(size_t width, size_t height, float (*sample)(size_t column, size_t row))
{
    xm_heightmap *map = owned(malloc(sizeof *map));
    *map = (xm_heightmap){.width = width,
                          .height = height,
                          .samples = owned(malloc(width * height * sizeof(float))),
                          .min = INFINITY,
                          .max = -INFINITY,
                          .type_max = UINT16_MAX};
    for (size_t i = 0; i < width * height; i++) {
        const float value = map->samples[i] = sample(i % width, i / width);
        map->min = fminf(map->min, value);
        map->max = fmaxf(map->max, value);
        map->voids += isnan(value) != 0;
    }
    return map;
}

void assert_samples(const xm_heightmap *map, const float *expected, size_t count)
{
    assert_int_equal(map->width * map->height, count);
    for (size_t i = 0; i < count; i++)
        if (isnan(expected[i]) ? !isnan(map->samples[i]) : map->samples[i] != expected[i])
            fail_msg("sample %zu is %.9g, not %.9g", i, map->samples[i], expected[i]);
}

xm_heightmap *load_map(const char *path, const xm_heightmap_options *options)
{
    forget_messages();
    return owned_map(xm_load_heightmap(path, options, test_report()));
}

const char *map_errors(const char *path, const xm_heightmap_options *options)
{
    forget_messages();
    assert_null(xm_load_heightmap(path, options, test_report()));
    return test_messages();
}

bool try_loading_map(void *path, xm_report *report)
{
    xm_heightmap *map = xm_load_heightmap(path, NULL, report);
    xm_free_heightmap(map);
    return map != NULL;
}
