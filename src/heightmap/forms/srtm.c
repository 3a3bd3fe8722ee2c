/* SRTM tiles: one degree square of big-endian metres, named for their south-west corner. */
#include "base/array.h"
#include "base/path.h"
#include "heightmap/reader.h"
#include "heightmap/samples.h"

#include <string.h>

enum { COARSE_SIDE = 1201, FINE_SIDE = 3601 };

typedef struct corner {
    bool named;
    int longitude, latitude;
} corner;

/* Finds one such as N27E088 anywhere in the name. */
static corner corner_by_name(const char *name)
{
    for (; *name; name++) {
        const char side = text_lower(name[0]);
        if ((side != 'n' && side != 's') || !text_is_digit(name[1]) || !text_is_digit(name[2]) ||
            !name[3] || !strchr("eEwW", name[3]))
            continue;
        const int latitude = (name[1] - '0') * 10 + name[2] - '0';
        int longitude = 0;
        for (size_t i = 4; i < 7 && text_is_digit(name[i]); i++)
            longitude = longitude * 10 + name[i] - '0';
        return (corner){true, text_lower(name[3]) == 'e' ? longitude : -longitude,
                        side == 'n' ? latitude : -latitude};
    }
    return (corner){.named = false};
}

/* A real tile has a whole number of samples to the minute of arc, and one more. */
static bool is_usual_side(size_t side)
{
    return side > 60 && side % 60 == 1;
}

/* Far from the equator, some sets keep only every second, third or sixth column. */
static bool set_size(const height_reader *reader)
{
    static const size_t THINNINGS[] = {2, 3, 4, 6};
    const size_t size = reader->in->size, side = (size_t)llround(sqrt((double)size / 2));
    if (2 * side * side == size) {
        if (side >= 2 && !is_usual_side(side))
            reader_warning(reader, "cut-off",
                           "the tile is %zu samples a side, not %d or %d, so it may be cut off",
                           side, COARSE_SIDE, FINE_SIDE);
        return reader_set_size(reader, side, side);
    }
    for (size_t i = 0; i < COUNT_OF(THINNINGS); i++) {
        const size_t cells = 60 * (size_t)llround(sqrt((double)(size * THINNINGS[i]) / 2) / 60);
        const size_t width = cells / THINNINGS[i] + 1;
        if (cells + 1 >= COARSE_SIDE && 2 * width * (cells + 1) == size)
            return reader_set_size(reader, width, cells + 1);
    }
    return reader_error(reader,
                        "the tile is cut off: it has %zu bytes, and an SRTM tile has %d or %d",
                        size, 2 * COARSE_SIDE * COARSE_SIDE, 2 * FINE_SIDE * FINE_SIDE);
}

/* The outer samples lie on the whole degrees. */
static void locate(const height_reader *reader)
{
    const corner at = corner_by_name(path_name(reader->in->path));
    if (!at.named)
        reader_note(reader, "the name gives no corner such as N27E088, so the spacing is that of "
                            "the equator; --spacing sets another");
    xm_heightmap *map = reader->map;
    map->position = (xm_map_position){
        XM_COORDINATES_DEGREES,        at.longitude, at.latitude + 1, 1 / (double)(map->width - 1),
        1 / (double)(map->height - 1), "EPSG:4326"};
    geography_respace(map);
    if (!at.named)
        map->position = (xm_map_position){.coordinates = XM_COORDINATES_NONE};
}

bool read_srtm_heights(const height_reader *reader)
{
    if (!set_size(reader))
        return false;
    locate(reader);
    if (reader->header_only)
        return true;
    const char *bytes = source_contents(reader->in, reader->report);
    if (!bytes || !reader_allocate(reader))
        return false;
    samples_convert(reader->map, (const uint8_t *)bytes, 2, (sample_type){SAMPLE_SIGNED, 2, true});
    reader->map->elevation = true;
    return true;
}
