/* Loading a map: one file or a mosaic, then the part and the resolution that are asked for. */
#include "base/array.h"
#include "heightmap/heightmap.h"
#include "heightmap/mosaic/mosaic.h"
#include "heightmap/reader.h"
#include "heightmap/window.h"

#include <string.h>

static const xm_heightmap_options DEFAULTS = {0};

static bool crop(xm_heightmap *map, const xm_heightmap_options *options, const char *name,
                 xm_report *report)
{
    window part;
    if (!window_choose(&part, map, options, name, report))
        return false;
    for (size_t row = 0; row < part.height; row++)
        memmove(map->samples + row * part.width,
                map->samples + (part.y + row) * map->width + part.x, part.width * sizeof(float));
    window_narrow(map, &part);
    float *shrunk = realloc(map->samples, map->width * map->height * sizeof(float));
    if (shrunk)
        map->samples = shrunk;
    return true;
}

/* Resamples and measures a map that was cut or joined. */
static bool refit(xm_heightmap *map, const xm_heightmap_options *options, xm_report *report)
{
    if (options->resample && !heightmap_resample(map, options->resample, options->threads))
        return report_no_memory(report);
    heightmap_measure(map, options->threads);
    return true;
}

/* Takes over the samples, whether or not they were `read`. */
static xm_heightmap *finish(xm_heightmap *map, bool read, const char *name, xm_report *report)
{
    if (read && map->voids == map->width * map->height)
        read = report_error(report, IN_FILE(name), "every sample is void, so there is no terrain");
    if (!read) {
        free(map->samples);
        return NULL;
    }
    map->path = text_copy(name);
    xm_heightmap *result = map->path ? array_copy(map, 1, sizeof *map) : NULL;
    if (!result) {
        free(map->path);
        free(map->samples);
        report_no_memory(report);
    }
    return result;
}

/* Closes the source. */
static xm_heightmap *load(source *in, bool on_disk, const xm_heightmap_options *options,
                          xm_report *report)
{
    const bool reshaped = window_is_wanted(options);
    xm_heightmap_options reading = *options;
    reading.for_one_grid &= !reshaped;
    report_progress(report, "reading", 0);
    xm_heightmap map;
    bool ok = heightmap_read(&map, in, on_disk, READ_SAMPLES, &reading, report);
    if (ok && reshaped)
        ok = crop(&map, options, in->name, report) && refit(&map, options, report);
    return finish(&map, ok, in->name, report);
}

xm_heightmap *xm_load_heightmap(const char *path, const xm_heightmap_options *options,
                                xm_report *report)
{
    source in;
    if (!source_open(&in, path, report))
        return NULL;
    return load(&in, in.descriptor >= 0, options ? options : &DEFAULTS, report);
}

xm_heightmap *xm_load_heightmap_memory(const void *data, size_t size, const char *path,
                                       const xm_heightmap_options *options, xm_report *report)
{
    source in = source_from_memory(data, size, path);
    return load(&in, false, options ? options : &DEFAULTS, report);
}

xm_heightmap *xm_load_mosaic(const char *const *paths, size_t count,
                             const xm_heightmap_options *options, xm_report *report)
{
    if (count == 0) {
        report_error(report, NOWHERE, "a mosaic needs at least one file");
        return NULL;
    }
    if (count == 1)
        return xm_load_heightmap(paths[0], options, report);
    if (!options)
        options = &DEFAULTS;
    xm_heightmap map = {0};
    const bool ok =
        mosaic_read(&map, paths, count, options, report) && refit(&map, options, report);
    return finish(&map, ok, paths[0], report);
}
