/* Reading a TIFF's geography, by the OGC GeoTIFF standard and GDAL's own tag for voids. */
#include "heightmap/geotiff.h"

#ifdef HAVE_TIFF

#include "base/array.h"
#include "base/number.h"
#include "pending/heightmap.h"

#include <math.h>
#include <string.h>
#include <tiffio.h>

enum { TAG_SCALE = 33550, TAG_TIE = 33922, TAG_MATRIX = 34264, TAG_KEYS = 34735, TAG_VOID = 42113 };
enum { KEY_MODEL = 1024, KEY_PROJECTION = 3072, KEY_LENGTH_UNIT = 3076, KEY_HEIGHT_UNIT = 4099 };
enum { MODEL_GEOGRAPHIC = 2, WEB_MERCATOR = 3857, UNIT_FOOT = 9002, UNIT_SURVEY_FOOT = 9003 };

/* Returns the count of the tag's values, which is 0 if they are absent or of another type. How
 * libtiff hands them over depends on whether its version knows the tag. */
static size_t get_tag(TIFF *file, uint32_t tag, TIFFDataType type, const void **values)
{
    const TIFFField *field = TIFFFindField(file, tag, TIFF_ANY);
    uint32_t count = 0;
    uint16_t short_count = 0;
    if (!field || TIFFFieldDataType(field) != type)
        return 0;
    if (!TIFFFieldPassCount(field))
        return type == TIFF_ASCII && TIFFGetField(file, tag, values) ? strlen(*values) : 0;
    if (TIFFFieldReadCount(field) == TIFF_VARIABLE2)
        return TIFFGetField(file, tag, &count, values) ? count : 0;
    return TIFFGetField(file, tag, &short_count, values) ? short_count : 0;
}

static const double *get_doubles(TIFF *file, uint32_t tag, size_t needed)
{
    const void *values = NULL;
    return get_tag(file, tag, TIFF_DOUBLE, &values) >= needed ? values : NULL;
}

/* The directory is a header and then entries, each of four: key, location, count, value. */
static unsigned get_key(TIFF *file, unsigned key)
{
    const void *values = NULL;
    const size_t count = get_tag(file, TAG_KEYS, TIFF_SHORT, &values);
    const uint16_t *words = values;
    for (size_t i = 4; i + 4 <= count; i += 4)
        if (words[i] == key && words[i + 1] == 0)
            return words[i + 3];
    return 0;
}

static double metres_in(unsigned unit)
{
    if (unit == UNIT_FOOT)
        return 0.3048;
    return unit == UNIT_SURVEY_FOOT ? 1200.0 / 3937 : 1;
}

static bool mark_voids(const height_reader *reader, TIFF *file)
{
    const void *text = NULL;
    const size_t length = get_tag(file, TAG_VOID, TIFF_ASCII, &text);
    if (length == 0)
        return false;
    char word[512] = {0};
    float value;
    memcpy(word, text, MIN_OF(length, sizeof word - 1));
    if (!reader->options->decode && number_parse_any_float(word + strspn(word, " "), &value))
        reader_mark_voids(reader, value);
    return true;
}

/* `north_step` is how far north each further row lies, and so is usually negative. */
static void set_spacing(const height_reader *reader, TIFF *file, double east_step,
                        double north_step, double first_north)
{
    xm_heightmap *map = reader->map;
    const double x = fabs(east_step), z = fabs(north_step);
    const double middle = first_north + north_step * (double)map->height / 2;
    if (!(x > 1e-12 && x < 1e12 && z > 1e-12 && z < 1e12 && isfinite(middle)))
        return;
    if (north_step > 0)
        reader_flip_rows(reader);
    if (get_key(file, KEY_MODEL) == MODEL_GEOGRAPHIC) {
        reader_set_degrees(reader, x, z, middle);
        return;
    }
    const double earth_radius = 6378137;
    const double stretch =
        get_key(file, KEY_PROJECTION) == WEB_MERCATOR ? cosh(middle / earth_radius) : 1;
    const double unit = metres_in(get_key(file, KEY_LENGTH_UNIT));
    map->spacing_x = (float)(x * unit / stretch);
    map->spacing_z = (float)(z * unit / stretch);
}

static void convert_feet(const height_reader *reader, TIFF *file)
{
    xm_heightmap *map = reader->map;
    const unsigned unit = get_key(file, KEY_HEIGHT_UNIT);
    const double metres = metres_in(unit);
    if (!unit && metres_in(get_key(file, KEY_LENGTH_UNIT)) != 1)
        reader_warning(reader, "the spacing is in feet, but the heights name no unit and are taken "
                               "as metres; if they are feet, give --scale 1,0.3048,1");
    if (metres == 1)
        return;
    reader_note(reader, "the heights are converted from feet to metres");
    for (size_t i = 0; i < map->width * map->height; i++)
        map->samples[i] = (float)(map->samples[i] * metres);
    map->type_min = (float)(map->type_min * metres);
    map->type_max = (float)(map->type_max * metres);
}

bool geotiff_apply(const height_reader *reader, TIFF *file)
{
    const bool has_voids = mark_voids(reader, file);
    const double *scale = get_doubles(file, TAG_SCALE, 2), *tie = get_doubles(file, TAG_TIE, 6);
    const double *matrix = get_doubles(file, TAG_MATRIX, 16);
    if (scale)
        set_spacing(reader, file, scale[0], -scale[1], tie ? tie[4] + tie[1] * scale[1] : 0);
    else if (matrix)
        set_spacing(
            reader, file, hypot(matrix[0], matrix[4]),
            copysign(hypot(matrix[1], matrix[5]), matrix[0] * matrix[5] - matrix[1] * matrix[4]),
            matrix[7]);
    convert_feet(reader, file);
    return has_voids || scale || matrix;
}

#endif
