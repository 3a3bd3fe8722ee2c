/* Any bytes as a heightmap, which is then meshed, validated and written. */
#include "xmesh.h"

#include <stdlib.h>
#include <zlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Takes a number below `count` from the dice. */
static unsigned roll(unsigned long *dice, unsigned count)
{
    const unsigned number = (unsigned)(*dice % count);
    *dice /= count;
    return number;
}

static void mesh_and_write(xm_heightmap *map, unsigned long dice)
{
    xm_filter_options filters = {.threads = 1};
    filters.invert = roll(&dice, 4) == 0;
    filters.blur = roll(&dice, 4) == 0 ? 1.5F : 0;
    filters.gamma = roll(&dice, 4) == 0 ? 0.5F : 0;
    float reached = 0;
    xm_terrain_options options = {.layers = {"low", "high"}, .threads = 1};
    options.error_reached = &reached;
    options.absolute = roll(&dice, 2);
    options.use_error = roll(&dice, 2);
    options.error = (float)roll(&dice, 3) / 8;
    options.triangles = roll(&dice, 2) ? 40 : 0;
    options.tile = roll(&dice, 5);
    options.skirt = (float)roll(&dice, 2);
    options.voids = roll(&dice, 2) ? XM_VOIDS_HOLE : XM_VOIDS_FILL;
    if (!xm_filter_heightmap(map, &filters, NULL))
        abort();
    xm_scene *scene = xm_terrain(map, &options, NULL);
    if (!scene)
        return;
    size_t size;
    void *bytes =
        xm_save_memory(scene, &size, &(xm_save_options){.format = XM_FORMAT_BINARY}, NULL);
    if (!xm_validate(scene, NULL) || !bytes || (!options.triangles && !(reached <= options.error)))
        abort();
    free(bytes);
    free(xm_bake_normals(map, &size, &options, NULL));
    xm_free(scene);
}

/* The options come from a checksum, so that the inputs are ordinary files. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    enum { MOST_MESHED = 4096 };
    static const char *const names[] = {NULL, "a.raw", "N10E010.hgt"};
    const unsigned long checksum = crc32(0, data, (uInt)size);
    unsigned long dice = checksum >> 16;
    xm_heightmap_options options = {.for_one_grid = true, .threads = 1};
    options.decode = roll(&dice, 8) ? XM_DECODE_NONE : XM_DECODE_TERRARIUM;
    options.channel = roll(&dice, 4) ? XM_CHANNEL_BRIGHTNESS : (xm_height_channel)roll(&dice, 5);
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        options.raw_type = i == 1 && roll(&dice, 2) ? (xm_raw_type)roll(&dice, 6) : XM_RAW_AUTO;
        xm_heightmap *map = xm_load_heightmap_memory(data, size, names[i], &options, NULL);
        if (map && map->width * map->height <= MOST_MESHED)
            mesh_and_write(map, checksum);
        xm_free_heightmap(map);
    }
    return 0;
}
