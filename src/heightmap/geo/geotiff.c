#include "heightmap/geo/geotiff.h"

#ifdef HAVE_TIFF

#include "base/array.h"

#include <string.h>
#include <tiffio.h>
#include <zlib.h>

enum {
    TAG_SCALE = 33550,
    TAG_TIE = 33922,
    TAG_MATRIX = 34264,
    TAG_KEYS = 34735,
    TAG_KEY_DOUBLES = 34736,
    TAG_KEY_TEXT = 34737,
    TAG_GDAL_METADATA = 42112,
    TAG_GDAL_NODATA = 42113
};

enum {
    KEY_MODEL = 1024,
    KEY_RASTER_TYPE = 1025,
    KEY_CITATION = 1026,
    KEY_GEOGRAPHIC = 2048,
    KEY_GEOGRAPHIC_CITATION = 2049,
    KEY_ANGLE_UNIT = 2054,
    KEY_PROJECTED = 3072,
    KEY_PROJECTED_CITATION = 3073,
    KEY_LENGTH_UNIT = 3076,
    KEY_LENGTH_UNIT_SIZE = 3077,
    KEY_VERTICAL = 4096,
    KEY_HEIGHT_UNIT = 4099
};

enum { MODEL_PROJECTED = 1, MODEL_GEOGRAPHIC = 2, PIXEL_IS_POINT = 2, USER_DEFINED = 32767 };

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

/* A copy of the tag's text, which is "" if it is absent, or NULL when memory runs out. */
static char *copy_text(TIFF *file, uint32_t tag)
{
    const void *text = "";
    const size_t length = get_tag(file, tag, TIFF_ASCII, &text);
    return text_slice(length ? text : "", length);
}

/* ---- Keys ----------------------------------------------------------------------------------- */

/* The directory is a header and then these. A value lies in the entry, or in the tag `location`. */
typedef struct key_entry {
    uint16_t key, location, count, value;
} key_entry;

static key_entry get_entry(TIFF *file, unsigned key, unsigned location)
{
    const void *values = NULL;
    const size_t count = get_tag(file, TAG_KEYS, TIFF_SHORT, &values);
    const uint16_t *words = values;
    for (size_t i = 4; i + 4 <= count; i += 4)
        if (words[i] == key && words[i + 1] == location)
            return (key_entry){words[i], words[i + 1], words[i + 2], words[i + 3]};
    return (key_entry){0};
}

static unsigned get_key(TIFF *file, unsigned key)
{
    return get_entry(file, key, 0).value;
}

/* An EPSG code, or 0. */
static unsigned get_code(TIFF *file, unsigned key)
{
    const unsigned code = get_key(file, key);
    return code < USER_DEFINED ? code : 0;
}

static double get_double_key(TIFF *file, unsigned key)
{
    const key_entry entry = get_entry(file, key, TAG_KEY_DOUBLES);
    const double *values = get_doubles(file, TAG_KEY_DOUBLES, entry.value + 1U);
    return entry.count && values ? values[entry.value] : 0;
}

static uint32_t checksum_of_keys(TIFF *file)
{
    const void *keys = "", *doubles = "";
    const size_t key_count = get_tag(file, TAG_KEYS, TIFF_SHORT, &keys);
    const size_t double_count = get_tag(file, TAG_KEY_DOUBLES, TIFF_DOUBLE, &doubles);
    return (uint32_t)crc32(crc32(0, keys, (uInt)(2 * key_count)), doubles,
                           (uInt)(8 * double_count));
}

/* A citation may start "PCS Name = ", and a compound system's is "horizontal + vertical". */
static void name_by_citation(coordinate_system *system, TIFF *file, const char *text, unsigned key)
{
    key_entry entry = get_entry(file, key, TAG_KEY_TEXT);
    if (!entry.count)
        entry = get_entry(file, KEY_CITATION, TAG_KEY_TEXT);
    const char *name = entry.count && entry.value < strlen(text) ? text + entry.value : "";
    if (strncmp(name, "PCS Name = ", 11) == 0 || strncmp(name, "GCS Name = ", 11) == 0)
        name += 11;
    /* A projection that is cited by its datum alone must not pass for longitude and latitude. */
    const bool misleads = key == KEY_PROJECTED_CITATION && strncmp(name, "WGS 84|", 7) == 0;
    system_set_name(system, name, misleads ? 0 : strcspn(name, "|+"), checksum_of_keys(file));
}

static void read_horizontal(coordinate_system *system, TIFF *file, const char *text)
{
    const unsigned model = get_key(file, KEY_MODEL);
    const bool angular = model == MODEL_GEOGRAPHIC;
    const unsigned code = get_code(file, angular ? KEY_GEOGRAPHIC : KEY_PROJECTED);
    /* ArcGIS spells out what the keys cannot say. */
    const char *esri = strstr(text, "ESRI PE String = ");
    if (esri && system_parse(system, esri)) {
        if (code)
            system_set_code(system, code);
        return;
    }
    double unit = unit_by_code(get_key(file, angular ? KEY_ANGLE_UNIT : KEY_LENGTH_UNIT));
    if (unit == 0 && !angular)
        unit = get_double_key(file, KEY_LENGTH_UNIT_SIZE);
    if (!angular && model != MODEL_PROJECTED && !code && unit == 0)
        return;
    system->kind = angular ? XM_COORDINATES_DEGREES : XM_COORDINATES_PLANAR;
    system->unit = unit > 0 ? unit : unit_of_system(code);
    if (code)
        system_set_code(system, code);
    else
        name_by_citation(system, file, text,
                         angular ? KEY_GEOGRAPHIC_CITATION : KEY_PROJECTED_CITATION);
}

/* Old writers give the metre's key beside the code of a system in feet, and the code is right. */
static void read_vertical(coordinate_system *system, TIFF *file)
{
    const unsigned code = get_code(file, KEY_VERTICAL);
    const double unit = unit_by_code(get_key(file, KEY_HEIGHT_UNIT));
    if (code && (unit == 0 || unit == 1))
        system->height_unit = unit_of_system(code);
    else if (unit > 0)
        system->height_unit = unit;
}

/* ---- The grid ------------------------------------------------------------------------------- */

/* A tie point is a column, row and value, and then their x, y and z. */
static void read_transform(geography *geo, TIFF *file)
{
    const double *scale = get_doubles(file, TAG_SCALE, 2), *tie = get_doubles(file, TAG_TIE, 6);
    const double *matrix = get_doubles(file, TAG_MATRIX, 16);
    geo_transform t;
    if (scale && tie)
        t = (geo_transform){tie[3] - tie[0] * scale[0], scale[0], 0,
                            tie[4] + tie[1] * scale[1], 0,        -scale[1]};
    else if (scale)
        t = (geo_transform){.x_per_column = scale[0], .y_per_row = -scale[1]};
    else if (matrix)
        t = (geo_transform){matrix[3], matrix[0], matrix[1], matrix[7], matrix[4], matrix[5]};
    else
        return;
    if (get_key(file, KEY_RASTER_TYPE) == PIXEL_IS_POINT) {
        t.x -= (t.x_per_column + t.x_per_row) / 2;
        t.y -= (t.y_per_column + t.y_per_row) / 2;
    }
    geography_set_transform(geo, t, tie || !scale);
}

/* With a vertical system, the third terms of the scale and the tie point apply to the heights. */
static void read_vertical_scale(geography *geo, TIFF *file)
{
    const double *scale = get_doubles(file, TAG_SCALE, 3), *tie = get_doubles(file, TAG_TIE, 6);
    if (!get_key(file, KEY_VERTICAL) || !scale || !tie || scale[2] == 0)
        return;
    geo->scale = scale[2];
    geo->offset = tie[5] - tie[2] * scale[2];
    geo->scaled = geo->scale != 1 || geo->offset != 0;
}

bool geotiff_read(geography *geo, TIFF *file)
{
    char *keys = copy_text(file, TAG_KEY_TEXT), *metadata = copy_text(file, TAG_GDAL_METADATA);
    char *nodata = copy_text(file, TAG_GDAL_NODATA);
    const bool ok = keys && metadata && nodata;
    if (ok) {
        read_horizontal(&geo->system, file, keys);
        read_vertical(&geo->system, file);
        read_transform(geo, file);
        read_vertical_scale(geo, file);
        geography_read_metadata(geo, metadata);
        if (*nodata)
            geography_set_nodata(geo, nodata);
    }
    free(keys);
    free(metadata);
    free(nodata);
    return ok;
}

#endif
