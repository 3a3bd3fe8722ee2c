/* From the values that a file stores to heights: voids, scale, unit, and north at the top. */
#include "base/array.h"
#include "heightmap/heightmap.h"
#include "heightmap/reader.h"
#include "heightmap/samples.h"

#include <string.h>

/* A packed tile's no-data value is that of one colour, and not of the height. */
static bool file_has_nodata(const height_reader *reader)
{
    return reader->geo->has_nodata && !reader->options->decode;
}

bool reader_is_nodata(const height_reader *reader, float value)
{
    return (file_has_nodata(reader) && value == reader->geo->nodata) ||
           (reader->options->use_nodata && value == reader->options->nodata);
}

static void mark_voids(xm_heightmap *map, float value)
{
    for (size_t i = 0; i < map->width * map->height; i++)
        if (map->samples[i] == value)
            map->samples[i] = NAN;
}

/* Whether no other sample comes near the lowest or highest, as one would on a real slope. */
static bool stands_apart(const xm_heightmap *map, float value)
{
    const float gap = 500;
    for (size_t i = 0; i < map->width * map->height; i++)
        if (map->samples[i] != value && fabsf(map->samples[i] - value) < gap)
            return false;
    return true;
}

static bool is_usual_nodata(float value)
{
    static const float USUAL[] = {-999, -1000, -8888, -9998, -9999, -10000, 9999, 32767, 65535};
    for (size_t i = 0; i < COUNT_OF(USUAL); i++)
        if (truncf(value) == USUAL[i])
            return true;
    return fabsf(value) > 30000;
}

/* In a picture, white far above the rest is only a steep mountain. */
static void look_for_undeclared_voids(const height_reader *reader)
{
    const xm_heightmap *map = reader->map;
    const float ends[] = {map->min, map->max};
    for (size_t i = 0; i < COUNT_OF(ends) && map->voids < map->width * map->height; i++) {
        const bool outward = i == 0 ? ends[i] < 0 : ends[i] > 0 && map->elevation;
        if (outward && is_usual_nodata(ends[i]) && stands_apart(map, ends[i]))
            reader_warning(reader, "undeclared-void",
                           "the value %.9g lies far from every other, and probably means no data; "
                           "if so, give --nodata %.9g",
                           ends[i], ends[i]);
    }
}

/* The metres in a unit of height. */
static double height_unit(const height_reader *reader)
{
    const geography *geo = reader->geo;
    const double named = unit_by_name(geo->unit_name, strlen(geo->unit_name));
    const double unit = named > 0 ? named : geo->system.height_unit;
    if (unit > 0) {
        if (unit != 1)
            reader_note(reader, "the heights are converted to metres, at %.7g a unit", unit);
        return unit;
    }
    const double spacing = geo->system.kind == XM_COORDINATES_PLANAR ? geo->system.unit : 1;
    if (*geo->unit_name)
        reader_warning(reader, "assumed-unit",
                       "the heights' unit \"%s\" is not known, and is taken as the metre; "
                       "--scale 1,FACTOR,1 converts them",
                       geo->unit_name);
    else if (fabs(spacing - 0.3048) < 1e-3)
        reader_warning(reader, "assumed-unit",
                       "the spacing is in feet, but the heights name no unit and are taken as "
                       "metres; if they are feet, give --scale 1,0.3048,1");
    else if (spacing != 1)
        reader_warning(
            reader, "assumed-unit",
            "the spacing is in units of %g m, but the heights name no unit and are taken "
            "as metres; --scale 1,FACTOR,1 converts them",
            spacing);
    return 1;
}

static void convert_to_metres(const height_reader *reader)
{
    xm_heightmap *map = reader->map;
    const geography *geo = reader->geo;
    const double unit = height_unit(reader);
    const double scale = geo->scaled ? geo->scale * unit : unit;
    const double offset = geo->scaled ? geo->offset * unit : 0;
    if (scale == 1 && offset == 0)
        return;
    for (size_t i = 0; i < map->width * map->height; i++)
        map->samples[i] = sample_or_void(map->samples[i] * scale + offset);
    const float low = sample_or_void(map->type_min * scale + offset);
    const float high = sample_or_void(map->type_max * scale + offset);
    if (low != high && !isnan(low) && !isnan(high)) {
        map->type_min = MIN_OF(low, high);
        map->type_max = MAX_OF(low, high);
    }
    heightmap_measure(map, reader->options->threads);
}

static void mirror_columns(xm_heightmap *map)
{
    for (size_t row = 0; row < map->height; row++) {
        float *left = map->samples + row * map->width, *right = left + map->width - 1;
        for (; left < right; left++, right--) {
            const float kept = *left;
            *left = *right;
            *right = kept;
        }
    }
}

static void turn_north_up(const height_reader *reader)
{
    const geo_transform *t = &reader->geo->transform;
    const bool westward = t->x_per_column < 0 && !geography_is_rotated(reader->geo);
    const bool mirrored = t->x_per_column * t->y_per_row - t->x_per_row * t->y_per_column > 0;
    if (westward)
        mirror_columns(reader->map);
    if ((mirrored != westward) != reader->options->flip_rows)
        reader_flip_rows(reader);
}

void reader_interpret(const height_reader *reader)
{
    xm_heightmap *map = reader->map;
    const geography *geo = reader->geo;
    if (file_has_nodata(reader))
        mark_voids(map, geo->nodata);
    if (reader->options->use_nodata)
        mark_voids(map, reader->options->nodata);
    turn_north_up(reader);
    heightmap_measure(map, reader->options->threads);
    if (geo->scaled || unit_by_name(geo->unit_name, strlen(geo->unit_name)) > 0)
        map->elevation = true;
    look_for_undeclared_voids(reader);
    if (map->elevation && !reader->options->decode)
        convert_to_metres(reader);
}
