/* Samples with no header. What the options leave open is worked out from the file's length and
 * name, and from the fact that neighbouring heights are alike. */
#include "base/array.h"
#include "base/path.h"
#include "heightmap/reader.h"
#include "heightmap/samples.h"
#include "xmesh.h"

static const struct raw_type {
    const char *name;
    sample_kind kind;
    size_t size;
} TYPES[] = {
    [XM_RAW_U8] = {"u8", SAMPLE_UNSIGNED, 1}, [XM_RAW_U16] = {"u16", SAMPLE_UNSIGNED, 2},
    [XM_RAW_I16] = {"i16", SAMPLE_SIGNED, 2}, [XM_RAW_F16] = {"f16", SAMPLE_FLOAT, 2},
    [XM_RAW_F32] = {"f32", SAMPLE_FLOAT, 4},
};

typedef struct raw {
    const height_reader *reader;
    const uint8_t *bytes;
    size_t size;
    size_t width, height;
    xm_raw_type type;
} raw;

/* The evidence is gathered at no more than some 100,000 places, spread over the file. */
static size_t probe_step(size_t count)
{
    return count / 100000 | 1;
}

/* ---- Size and type -------------------------------------------------------------------------- */

/* 0 if the samples make no square. */
static size_t square_side(const raw *file, xm_raw_type type)
{
    const size_t side = (size_t)llround(sqrt((double)file->size / (double)TYPES[type].size));
    return side * side * TYPES[type].size == file->size ? side : 0;
}

static xm_raw_type type_by_name(const char *path)
{
    const char *ending = path ? path_extension(path) : "";
    if (text_equal_nocase(ending, ".r8"))
        return XM_RAW_U8;
    if (text_equal_nocase(ending, ".r16"))
        return XM_RAW_U16;
    return text_equal_nocase(ending, ".r32") ? XM_RAW_F32 : XM_RAW_AUTO;
}

/* How much every fourth byte differs from the one `gap` after it. */
static uint64_t difference(const raw *file, size_t first, size_t gap)
{
    uint64_t sum = 0;
    for (size_t i = first; i + 8 < file->size; i += 4 * probe_step(file->size / 4))
        sum += (uint64_t)abs(file->bytes[i] - file->bytes[i + gap]);
    return sum;
}

/* A sample's highest byte, which is its first or its last, is most like that of the next sample.
 * AUTO if the content does not show it. */
static xm_raw_type type_by_content(const raw *file)
{
    enum { FEWEST_BYTES = 64 };
    if (file->size < FEWEST_BYTES)
        return XM_RAW_AUTO;
    for (size_t high = 0; high < 4; high += 3)
        if (2 * difference(file, high, 4) <
            MIN_OF(difference(file, high, 1), difference(file, high, 2)))
            return XM_RAW_F32;
    for (size_t high = 0; high < 2; high++)
        if (2 * difference(file, high, 2) < difference(file, high, 1))
            return XM_RAW_U16;
    return 4 * difference(file, 0, 1) < 3 * difference(file, 0, 4) ? XM_RAW_U8 : XM_RAW_AUTO;
}

/* N x N bytes are also N/2 x N/2 floats, and N x N/2 16-bit samples, which could lie either way. */
static bool choose_bytes_or_floats(raw *file)
{
    const xm_raw_type named = type_by_name(file->reader->in->path), seen = type_by_content(file);
    const xm_raw_type likely = seen ? seen : named;
    const size_t side = square_side(file, XM_RAW_U8);
    const bool sure = likely && (!named || named == likely);
    file->type = likely ? likely : XM_RAW_U8;
    const xm_severity severity = sure ? XM_NOTE : XM_WARNING;
    report_send(file->reader->report, likely == XM_RAW_U16 ? XM_ERROR : severity, "raw-guess",
                IN_FILE(file->reader->in->name),
                "%zu bytes could be %zu x %zu u8, %zu x %zu f32 or %zu x %zu u16 samples; "
                "--raw-type and --raw-size say which",
                file->size, side, side, side / 2, side / 2, side, side / 2);
    return likely != XM_RAW_U16;
}

static bool guess_square(raw *file)
{
    if (!file->type && square_side(file, XM_RAW_F32) >= 2 && !choose_bytes_or_floats(file))
        return false;
    if (!file->type)
        file->type = square_side(file, XM_RAW_U8) ? XM_RAW_U8 : XM_RAW_U16;
    file->width = file->height = square_side(file, file->type);
    if (file->width == 0)
        return reader_error(file->reader,
                            "%zu bytes make no square of %s samples: the file is cut off, or needs "
                            "--raw-size WxH",
                            file->size,
                            file->reader->options->raw_type ? TYPES[file->type].name
                                                            : "8-bit, 16-bit or float");
    return true;
}

static bool fit_given_size(raw *file)
{
    static const xm_raw_type USUAL[] = {XM_RAW_U8, XM_RAW_U16, XM_RAW_F32};
    const size_t count = file->width * file->height;
    for (size_t i = 0; !file->type && i < COUNT_OF(USUAL); i++)
        if (file->size == count * TYPES[USUAL[i]].size)
            file->type = USUAL[i];
    if (!file->type)
        return reader_error(file->reader,
                            "the file has %zu bytes, but %zu x %zu samples take %zu, %zu or %zu: "
                            "it is cut off, or --raw-size is wrong",
                            file->size, file->width, file->height, count, 2 * count, 4 * count);
    if (file->size != count * TYPES[file->type].size)
        return reader_error(file->reader,
                            "the file has %zu bytes, but %zu x %zu %s samples take %zu: it is cut "
                            "off, or --raw-size or --raw-type is wrong",
                            file->size, file->width, file->height, TYPES[file->type].name,
                            count * TYPES[file->type].size);
    return true;
}

/* ---- Byte order ----------------------------------------------------------------------------- */

static bool is_likely_height(double value)
{
    return value == 0 || (fabs(value) > 1e-12 && fabs(value) < 1e7);
}

/* How unlike a terrain the samples are in one byte order. */
static double roughness(const raw *file, sample_type type)
{
    const size_t count = file->size / type.size;
    double sum = 0;
    for (size_t i = 0; i + 1 < count; i += probe_step(count)) {
        const uint8_t *at = file->bytes + i * type.size;
        const double value = sample_value(at, type);
        if (type.size == 4)
            sum += !is_likely_height(value);
        else
            sum += fabs(value - sample_value(at + type.size, type));
    }
    return sum;
}

/* 8-bit heights that were widened with a zero low byte would pass for tiny big-endian ones. */
static bool is_widened(const raw *file)
{
    for (size_t i = 0; i < file->size; i += 2)
        if (file->bytes[i] != 0)
            return false;
    return true;
}

static bool guess_big_endian(const raw *file)
{
    const struct raw_type *type = &TYPES[file->type];
    if (type->size == 1 || (type->size == 2 && is_widened(file)))
        return false;
    /* The bits of half floats rise with their value, so they can be judged as integers. */
    const sample_kind kind = file->type == XM_RAW_F16 ? SAMPLE_UNSIGNED : type->kind;
    return 3 * roughness(file, (sample_type){kind, type->size, true}) <
           roughness(file, (sample_type){kind, type->size, false});
}

/* ---- Reading -------------------------------------------------------------------------------- */

static void tell_choice(const raw *file, sample_type type)
{
    const xm_heightmap_options *options = file->reader->options;
    if (options->raw_width && options->raw_type && (options->raw_endian || type.size == 1))
        return;
    const char *order = type.big_endian ? "big-endian, " : "little-endian, ";
    reader_note(file->reader, "no header: read as %zu x %zu %s samples, %s%s row first",
                file->width, file->height, TYPES[file->type].name, type.size == 1 ? "" : order,
                options->flip_rows ? "south" : "north");
}

bool read_raw_heights(const height_reader *reader)
{
    const xm_heightmap_options *options = reader->options;
    raw file = {reader,
                (const uint8_t *)source_contents(reader->in, reader->report),
                reader->in->size,
                options->raw_width,
                options->raw_height,
                options->raw_type};
    const bool sized = file.width || file.height;
    if (!file.bytes || (!sized && !guess_square(&file)) ||
        !reader_set_size(reader, file.width, file.height) || !fit_given_size(&file))
        return false;
    if (reader->header_only)
        return true;
    if (!reader_allocate(reader))
        return false;

    const sample_type type = {TYPES[file.type].kind, TYPES[file.type].size,
                              options->raw_endian ? options->raw_endian == XM_ENDIAN_BIG
                                                  : guess_big_endian(&file)};
    tell_choice(&file, type);
    samples_convert(reader->map, file.bytes, type.size, type);
    return true;
}
