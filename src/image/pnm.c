/* Netpbm's PGM and PPM, as text (P2, P3) or binary (P5, P6), with any maximum value. */
#include "image/formats.h"

#include "base/array.h"

#include <string.h>

typedef struct cursor {
    const raster_file *file;
    size_t at;
} cursor;

static bool is_space(uint8_t c)
{
    return c == ' ' || (c >= '\t' && c <= '\r');
}

static void skip_comment(cursor *in)
{
    if (in->file->bytes[in->at] == '#')
        in->at += strcspn((const char *)in->file->bytes + in->at, "\r\n");
}

static bool fail_here(const cursor *in, const char *text)
{
    return report_error(in->file->report, AT(in->file->name, (xm_location){.offset = in->at}), "%s",
                        text);
}

static void skip_space(cursor *in)
{
    for (skip_comment(in); is_space(in->file->bytes[in->at]); skip_comment(in))
        in->at++;
}

static bool read_number(cursor *in, size_t *value)
{
    const uint8_t *bytes = in->file->bytes;
    skip_space(in);
    if (in->at >= in->file->size)
        return raster_cut_off(in->file);
    if (!text_is_digit((char)bytes[in->at]))
        return fail_here(in, "expected a whole number");
    for (*value = 0; text_is_digit((char)bytes[in->at]); in->at++) {
        if (*value > INT32_MAX / 10)
            return fail_here(in, "this number is too large");
        *value = *value * 10 + (size_t)(bytes[in->at] - '0');
    }
    return bytes[in->at] != '.' || fail_here(in, "expected a whole number");
}

/* After the byte-order mark, if an editor has added one. */
static const uint8_t *signature_of(const raster_file *file)
{
    return (const uint8_t *)text_skip_bom((const char *)file->bytes);
}

bool pnm_has_signature(const raster_file *file)
{
    const uint8_t *start = signature_of(file);
    return start[0] == 'P' && start[1] && strchr("2356", start[1]) && strchr(" \t\r\n#", start[2]);
}

static bool read_header(raster *picture, cursor *in)
{
    const uint8_t kind = signature_of(in->file)[1];
    size_t white = 0;
    in->at = (size_t)(signature_of(in->file) - in->file->bytes) + 2;
    if (!read_number(in, &picture->width) || !read_number(in, &picture->height) ||
        !read_number(in, &white))
        return false;
    if (white == 0 || white > UINT16_MAX)
        return fail_here(in, "the maximum value must be from 1 to 65535");
    picture->white = (unsigned)white;
    picture->channels = kind == '2' || kind == '5' ? 1 : 3;
    return true;
}

bool pnm_measure(raster *picture, const raster_file *file)
{
    return read_header(picture, &(cursor){.file = file});
}

static bool read_samples(raster *picture, cursor *in, size_t count, bool binary)
{
    const bool wide = picture->white > UINT8_MAX;
    for (size_t i = 0; i < count; i++) {
        size_t value = 0;
        if (binary) {
            const uint8_t *stored = in->file->bytes + in->at;
            value = wide ? load_big_u16(stored) : *stored;
            in->at += wide ? 2 : 1;
        } else if (!read_number(in, &value)) {
            return false;
        }
        if (value > picture->white)
            return fail_here(in, "a sample is above the maximum value that the header states");
        if (wide)
            ((uint16_t *)picture->samples)[i] = (uint16_t)value;
        else
            ((uint8_t *)picture->samples)[i] = (uint8_t)value;
    }
    return true;
}

bool pnm_decode(raster *picture, const raster_file *file)
{
    cursor in = {.file = file};
    if (!read_header(picture, &in))
        return false;
    const bool binary = signature_of(file)[1] >= '5';
    const size_t count = picture->width * picture->height * picture->channels;
    const size_t sample_size = picture->white > UINT8_MAX ? 2 : 1;
    skip_comment(&in);
    if (file->size - in.at <= count * (binary ? sample_size : 1))
        return raster_cut_off(file);
    /* One byte ends the header, but Windows programs write two. The length tells which it is. */
    const bool crlf = memcmp(file->bytes + in.at, "\r\n", 2) == 0 &&
                      file->size - in.at >= count * sample_size + 2;
    in.at += crlf ? 2 : 1;

    picture->samples = array_new(count, sample_size);
    if (!picture->samples)
        return report_no_memory(file->report);
    if (!read_samples(picture, &in, count, binary))
        return false;
    if (!binary && in.at == file->size)
        report_note(file->report, IN_FILE(file->name),
                    "no line break follows the last number, which may be cut short");
    /* Further pictures may follow, and DOS ends a file with control-Z. */
    skip_space(&in);
    if (in.at < file->size && file->bytes[in.at] != 'P' && file->bytes[in.at] != '\x1A')
        report_warning(file->report, "extra-data", AT(file->name, (xm_location){.offset = in.at}),
                       "there is more here than the %zu x %zu pixels that the header states",
                       picture->width, picture->height);
    return true;
}
