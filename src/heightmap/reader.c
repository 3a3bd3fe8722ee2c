/* The steps that the heightmap readers share. */
#include "heightmap/reader.h"

#include "base/array.h"
#include "heightmap/heightmap.h"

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

static void tell_assumptions(const height_reader *reader)
{
    const geography *geo = reader->geo;
    if (geography_is_rotated(geo))
        reader_note(reader,
                    "the grid is rotated, and is read as stored; gdalwarp turns it north up");
    if (geo->system.kind)
        return;
    if (reader->map->position.coordinates == XM_COORDINATES_DEGREES)
        reader_note(reader, "the cell size is taken to be in degrees; if it is in metres, give it "
                            "with --spacing");
    else if (reader->on_disk)
        reader_note(reader, "no coordinate system or .prj names a unit, so metres are assumed");
}

bool reader_locate(const height_reader *reader)
{
    if (reader->on_disk &&
        !geography_read_side_files(reader->geo, reader->in->path, reader->options, reader->report))
        return false;
    geography_locate(reader->geo, reader->map);
    if (reader->geo->has_steps)
        tell_assumptions(reader);
    return true;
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
