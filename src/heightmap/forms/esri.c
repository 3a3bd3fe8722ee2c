/* ESRI ASCII grids: lines of "key value", then the heights, north row first. */
#include "base/array.h"
#include "base/conflict.h"
#include "base/number.h"
#include "heightmap/reader.h"
#include "heightmap/samples.h"

#include <string.h>

typedef enum key {
    COLUMNS,
    ROWS,
    WEST_EDGE,
    WEST_MIDDLE,
    SOUTH_EDGE,
    SOUTH_MIDDLE,
    CELL_SIZE,
    STEP_X,
    STEP_Z,
    NO_DATA,
    KEYS
} key;

static const struct {
    const char *word;
    key meaning;
} WORDS[] = {
    {"ncols", COLUMNS},
    {"nrows", ROWS},
    {"xllcorner", WEST_EDGE},
    {"xllcenter", WEST_MIDDLE},
    {"yllcorner", SOUTH_EDGE},
    {"yllcenter", SOUTH_MIDDLE},
    {"cellsize", CELL_SIZE},
    {"dx", STEP_X},
    {"dy", STEP_Z},
    {"nodata", NO_DATA},
    {"nodata_value", NO_DATA},
};

typedef struct grid {
    const height_reader *reader;
    const char *at, *end, *line_start;
    size_t line;
    double values[KEYS];
    float no_data;
    bool given[KEYS];
} grid;

/* DOS ends a text file with control-Z. */
static bool is_space(char c)
{
    return c == ' ' || (c >= '\t' && c <= '\r') || c == '\x1A';
}

static size_t word_length(const char *text)
{
    size_t length = 0;
    while (text[length] && !is_space(text[length]))
        length++;
    return length;
}

static key key_at(const char *text)
{
    const size_t length = word_length(text);
    for (size_t i = 0; i < COUNT_OF(WORDS); i++)
        if (text_slice_is_nocase(text, length, WORDS[i].word))
            return WORDS[i].meaning;
    return KEYS;
}

bool starts_as_esri(const char *text)
{
    for (text = text_skip_bom(text); is_space(*text);)
        text++;
    return key_at(text) != KEYS;
}

static void skip_space(grid *file)
{
    for (; is_space(*file->at); file->at++) {
        if (*file->at == '\n' || (*file->at == '\r' && file->at[1] != '\n')) {
            file->line++;
            file->line_start = file->at + 1;
        }
    }
}

static place here(const grid *file)
{
    const size_t column = (size_t)(file->at - file->line_start) + 1;
    return (place){
        file->reader->in->name, {.line = file->line, .column = column}, file->line_start};
}

/* ArcGIS writes the decimal comma of the user's language. For a void, GDAL writes "nan" and GRASS
 * "null" or "*". */
static bool parse_unusual(const char *text, size_t length, float *value)
{
    if (text_slice_is_nocase(text, length, "null") || text_slice_is_nocase(text, length, "*")) {
        *value = NAN;
        return true;
    }
    char word[NUMBER_ROOM] = {0};
    if (length >= sizeof word)
        return false;
    memcpy(word, text, length);
    char *comma = strchr(word, ',');
    if (comma && text_is_digit(comma[1]))
        *comma = '.';
    return number_parse_any_float(word, value) == word + length ||
           number_parse_non_finite(word, value) == word + length;
}

static bool read_number(grid *file, float *value)
{
    const char *end = number_parse_float(file->at, value);
    if (!end || !is_space(*end)) {
        if (conflict_is_marker(file->at))
            return report_error(file->reader->report, here(file), CONFLICT_MESSAGE);
        end = file->at + word_length(file->at);
        if (!parse_unusual(file->at, (size_t)(end - file->at), value))
            return report_error(file->reader->report, here(file),
                                file->at == file->end ? "the file is cut off in its header"
                                                      : "expected a number");
    }
    file->at = end;
    skip_space(file);
    return true;
}

static bool is_count(double value)
{
    return value >= 0 && value <= 1e9 && value == floor(value);
}

static bool read_header(grid *file)
{
    skip_space(file);
    for (key found; (found = key_at(file->at)) != KEYS;) {
        file->at += word_length(file->at);
        skip_space(file);
        /* A coordinate needs more digits than a float has. */
        const char *number = file->at;
        float rounded;
        if (!read_number(file, &rounded))
            return false;
        if (!geo_parse_decimal(number, true, &file->values[found]))
            file->values[found] = rounded;
        if (found == NO_DATA)
            file->no_data = rounded;
        file->given[found] = true;
    }
    const double columns = file->values[COLUMNS], rows = file->values[ROWS];
    if (!file->given[COLUMNS] || !file->given[ROWS] || !is_count(columns) || !is_count(rows))
        return report_error(file->reader->report, here(file),
                            "an ESRI ASCII grid starts with ncols and nrows, each a whole number");
    return reader_set_size(file->reader, (size_t)columns, (size_t)rows);
}

static bool report_cut_off(const grid *file)
{
    const xm_heightmap *map = file->reader->map;
    return reader_error(file->reader, "the file is cut off: it has fewer than %zu x %zu heights",
                        map->width, map->height);
}

static bool read_heights(grid *file)
{
    const height_reader *reader = file->reader;
    const size_t count = reader->map->width * reader->map->height;
    if ((size_t)(file->end - file->at) < count)
        return report_cut_off(file);
    if (!reader_allocate(reader))
        return false;
    for (size_t i = 0; i < count; i++) {
        float value;
        if (file->at == file->end)
            return report_cut_off(file);
        if (!read_number(file, &value))
            return false;
        reader->map->samples[i] = value == file->no_data ? NAN : sample_or_void(value);
    }
    if (file->at != file->end)
        return report_error(reader->report, here(file),
                            "there is more here than the %zu x %zu heights that the header states",
                            reader->map->width, reader->map->height);
    if (!is_space(file->end[-1]))
        reader_note(reader, "no line break follows the last number, which may be cut short");
    return true;
}

static bool locate(const grid *file)
{
    const height_reader *reader = file->reader;
    const double *values = file->values;
    const bool *given = file->given;
    if (!given[CELL_SIZE] && !given[STEP_X] && !given[STEP_Z])
        return reader_locate(reader);
    const double x = values[given[STEP_X] ? STEP_X : CELL_SIZE];
    const double z = values[given[STEP_Z] ? STEP_Z : CELL_SIZE];
    if (!(x > 0 && z > 0))
        return reader_error(reader, "the cell size must be above 0");
    const double west = given[WEST_MIDDLE] ? values[WEST_MIDDLE] - x / 2 : values[WEST_EDGE];
    const double south = given[SOUTH_MIDDLE] ? values[SOUTH_MIDDLE] - z / 2 : values[SOUTH_EDGE];
    const geo_transform transform = {west, x, 0, south + z * (double)reader->map->height, 0, -z};
    const bool has_corner =
        given[WEST_EDGE] || given[WEST_MIDDLE] || given[SOUTH_EDGE] || given[SOUTH_MIDDLE];
    if (!geography_set_transform(reader->geo, transform, has_corner))
        return reader_error(reader, "the cell size or the corner is too large or too small");
    return reader_locate(reader);
}

bool read_esri_heights(const height_reader *reader)
{
    if (!source_decode_utf16(reader->in, reader->report))
        return false;
    const char *text = source_contents(reader->in, reader->report);
    if (!text)
        return false;
    const char *start = text_skip_bom(text);
    grid file = {reader, start, text + reader->in->size, start, .line = 1, .no_data = -9999};
    reader->map->elevation = true;
    reader->map->type_max = 1;
    if (!read_header(&file) || !locate(&file))
        return false;
    return reader->header_only || read_heights(&file);
}
