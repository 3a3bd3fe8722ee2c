/* The steps that the heightmap readers share. */
#include "heightmap/reader.h"

#include "base/array.h"
#include "heightmap/heightmap.h"
#include "pending/heightmap.h"
#include "scene/vector.h"

bool reader_set_size(const height_reader *reader, size_t width, size_t height)
{
    reader->map->width = width;
    reader->map->height = height;
    return heightmap_check_size(width, height, reader->in->name, reader->report) &&
           (!reader->options->for_one_grid ||
            heightmap_check_grid(width, height, reader->in->name, reader->report));
}

bool reader_allocate(const height_reader *reader)
{
    xm_heightmap *map = reader->map;
    map->samples = array_new(map->width * map->height, sizeof *map->samples);
    return map->samples || report_no_memory(reader->report);
}

void reader_set_degrees(const height_reader *reader, double step_x, double step_z,
                        double middle_latitude)
{
    /* A minute of latitude is a nautical mile. */
    const double metres_a_degree = 60 * 1852.0, furthest = 89.9;
    const double latitude = fmin(fabs(middle_latitude), furthest);
    reader->map->spacing_x = (float)(step_x * metres_a_degree * cos(latitude * PI / 180));
    reader->map->spacing_z = (float)(step_z * metres_a_degree);
}

void reader_mark_voids(const height_reader *reader, float value)
{
    xm_heightmap *map = reader->map;
    for (size_t i = 0; i < map->width * map->height; i++)
        if (map->samples[i] == value)
            map->samples[i] = NAN;
}

void reader_flip_rows(const height_reader *reader)
{
    xm_heightmap *map = reader->map;
    for (size_t row = 0; row < map->height / 2; row++) {
        float *top = map->samples + row * map->width;
        float *bottom = map->samples + (map->height - 1 - row) * map->width;
        for (size_t column = 0; column < map->width; column++) {
            const float kept = top[column];
            top[column] = bottom[column];
            bottom[column] = kept;
        }
    }
}
