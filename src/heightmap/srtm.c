/* SRTM tiles: one degree square of big-endian metres, named for their south-west corner. */
#include "base/path.h"
#include "heightmap/reader.h"
#include "heightmap/samples.h"

#include <string.h>

enum { COARSE_SIDE = 1201, FINE_SIDE = 3601 };

/* Finds a corner such as N27E088 anywhere in the name. */
static bool latitude_by_name(const char *name, int *latitude)
{
    for (; *name; name++) {
        const char side = text_lower(name[0]);
        if ((side == 'n' || side == 's') && text_is_digit(name[1]) && text_is_digit(name[2]) &&
            name[3] && strchr("eEwW", name[3])) {
            *latitude = ((name[1] - '0') * 10 + name[2] - '0') * (side == 'n' ? 1 : -1);
            return true;
        }
    }
    return false;
}

bool read_srtm_heights(const height_reader *reader)
{
    const size_t size = reader->in->size, side = (size_t)llround(sqrt((double)size / 2));
    if (2 * side * side != size)
        return reader_error(reader,
                            "the tile is cut off: it has %zu bytes, and an SRTM tile has %d or %d",
                            size, 2 * COARSE_SIDE * COARSE_SIDE, 2 * FINE_SIDE * FINE_SIDE);
    if (!reader_set_size(reader, side, side))
        return false;
    const char *bytes = source_contents(reader->in, reader->report);
    if (!bytes || !reader_allocate(reader))
        return false;
    if (side != COARSE_SIDE && side != FINE_SIDE)
        reader_warning(reader, "the tile is %zu samples a side, not %d or %d, so it may be cut off",
                       side, COARSE_SIDE, FINE_SIDE);
    samples_convert(reader->map, (const uint8_t *)bytes, 2, (sample_type){SAMPLE_SIGNED, 2, true});

    int latitude = 0;
    if (!latitude_by_name(path_name(reader->in->path), &latitude))
        reader_note(reader, "the name gives no corner such as N27E088, so the spacing is that of "
                            "the equator; --spacing sets another");
    const double step = 1 / (double)(side - 1);
    reader_set_degrees(reader, step, step, latitude + 0.5);
    reader->map->elevation = true;
    return true;
}
