/* The types of a file's objects, found without reading its numbers or holding it in memory. Where
 * the file is damaged, the survey ends with what it has. */
#include "base/endian.h"
#include "formats/x/read/mszip.h"
#include "formats/x/read/reader.h"

#include <string.h>

#define ZLIB_CONST
#include <zlib.h>

enum {
    WINDOW_SIZE = 128 << 10, /* room for the largest MSZIP block and its history */
    BINARY_READ = 16 << 10,  /* most of a binary file is skipped, so it is read in small pieces */
    TYPE_SIZE = 128
};

/* The body, a piece at a time. */
typedef struct scanner {
    const source *in;
    size_t offset;        /* in the file, of the next piece */
    size_t piece_size;    /* unless it is compressed */
    const char *at, *end; /* what is left of this piece */
    z_stream *inflater;   /* NULL unless it is compressed */
    size_t float_size;
    format_holdings *found;
    bool failed; /* memory ran out */
    char window[WINDOW_SIZE], packed[X_MSZIP_SIZES + UINT16_MAX];
} scanner;

/* ---- Pieces --------------------------------------------------------------------------------- */

static bool read_bytes(scanner *scan, char *into, size_t size)
{
    if (size > scan->in->size - scan->offset || !source_read(scan->in, scan->offset, size, into))
        return false;
    scan->offset += size;
    return true;
}

/* Each block depends on the one before, so they are inflated in turn, on one core. */
static bool inflate_piece(scanner *scan)
{
    char *block = scan->packed;
    if (!read_bytes(scan, block, X_MSZIP_SIZES) || load_u16(block + 2) < 2 ||
        !read_bytes(scan, block + X_MSZIP_SIZES, load_u16(block + 2)))
        return false;
    const size_t history = MIN_OF((size_t)(scan->end - scan->window), X_MSZIP_BLOCK);
    memmove(scan->window, scan->end - history, history);
    const int status =
        x_mszip_inflate_block(scan->inflater, block, scan->window + history, history);
    scan->failed |= status == Z_MEM_ERROR;
    if (status != Z_OK)
        return false;
    scan->at = scan->window + history;
    scan->end = scan->at + load_u16(block);
    return true;
}

static bool read_piece(scanner *scan)
{
    const size_t size = MIN_OF(scan->piece_size, scan->in->size - scan->offset);
    if (size == 0 || !read_bytes(scan, scan->window, size))
        return false;
    scan->at = scan->window;
    scan->end = scan->window + size;
    return true;
}

/* Whether a byte is left, which is then at `at`. */
static bool has_more(scanner *scan)
{
    while (scan->at == scan->end)
        if (scan->failed || !(scan->inflater ? inflate_piece(scan) : read_piece(scan)))
            return false;
    return true;
}

static bool take(scanner *scan, char *into, size_t size)
{
    for (; size > 0 && has_more(scan); size--)
        *into++ = *scan->at++;
    return size == 0;
}

static bool skip(scanner *scan, uint64_t size)
{
    for (;;) {
        const size_t step = (size_t)MIN_OF(size, (uint64_t)(scan->end - scan->at));
        scan->at += step;
        size -= step;
        if (size == 0)
            return true;
        if (!scan->inflater) {
            if (size > scan->in->size - scan->offset)
                return false;
            scan->offset += (size_t)size;
            return true;
        }
        if (!has_more(scan))
            return false;
    }
}

/* ---- Types ---------------------------------------------------------------------------------- */

/* A Header only describes the file that it is in. */
static void add_type(scanner *scan, const char *type, size_t length)
{
    if (length == 0 || text_slice_is_nocase(type, length, "template") ||
        text_slice_is_nocase(type, length, "Header"))
        return;
    const x_type known = x_type_named((x_slice){type, length});
    scan->found->has_bones |= known == X_TYPE_BONE;
    scan->found->animation_count += known == X_TYPE_ANIMATION_SET;
    if (known == X_TYPE_OTHER && !name_map_set_slice(&scan->found->custom_types, type, length, 0))
        scan->failed = true;
}

/* The first word since the last value or brace is a type, if a '{' comes before either does. */
static void survey_binary(scanner *scan)
{
    char bytes[4], type[TYPE_SIZE];
    size_t length = 0;
    for (bool ok = true; ok && take(scan, bytes, 2);) {
        const uint16_t token = load_u16(bytes);
        const bool counted = token == X_TOKEN_NAME || token == X_TOKEN_STRING ||
                             token == X_TOKEN_INTEGER_LIST || token == X_TOKEN_FLOAT_LIST;
        if ((counted || token == X_TOKEN_INTEGER) && !take(scan, bytes, 4))
            return;
        const uint64_t count = counted ? load_u32(bytes) : 0;
        if (token == X_TOKEN_NAME && length == 0) {
            length = (size_t)MIN_OF(count, TYPE_SIZE - 1);
            ok = take(scan, type, length) && skip(scan, count - length);
            type[length] = '\0';
            length = ok ? strlen(type) : 0;
        } else if (token == X_TOKEN_NAME || token == X_TOKEN_GUID) {
            ok = skip(scan, token == X_TOKEN_GUID ? 16 : count);
        } else if (token == X_TOKEN_TEMPLATE) {
            length = strlen(x_token_spelling(X_TOKEN_TEMPLATE));
            memcpy(type, x_token_spelling(X_TOKEN_TEMPLATE), length);
        } else {
            if (token == X_TOKEN_OPEN_BRACE)
                add_type(scan, type, length);
            length = 0;
            const size_t size = token == X_TOKEN_FLOAT_LIST ? scan->float_size : 4;
            ok = token <= X_TOKEN_ARRAY &&
                 skip(scan, token == X_TOKEN_STRING ? count : count * size);
        }
    }
}

/* Passes over blocks of nothing but numbers, separators and blanks. */
static const char *skip_numbers(const char *at, const char *end)
{
    typedef unsigned char lanes __attribute__((vector_size(16)));
    enum { BLOCK = 4 * sizeof(lanes) };
    for (; end - at >= BLOCK; at += BLOCK) {
        lanes others = {0};
        for (size_t i = 0; i < BLOCK; i += sizeof(lanes)) {
            lanes bytes;
            memcpy(&bytes, at + i, sizeof bytes);
            others |= (lanes)((bytes > ';') | ((bytes | 1) == '#') | (bytes == '/'));
        }
        uint64_t halves[2];
        memcpy(halves, &others, sizeof halves);
        if (halves[0] | halves[1])
            break;
    }
    return at;
}

/* A line break ends it too, so that a stray quote hides no more than its line. */
static void skip_to(scanner *scan, char last)
{
    for (char c; take(scan, &c, 1);)
        if (c == last || c == '\n' || c == '\r')
            return;
}

typedef struct text_head {
    char type[TYPE_SIZE];
    size_t length;
    bool in_type;
    char last; /* the byte before */
} text_head;

static void survey_byte(scanner *scan, text_head *head, char c)
{
    /* A '#' may also stand in 1.#IND, or in a name such as "Material #25". */
    const bool comment = c == '/' || (c == '#' && head->last != '.' && head->length == 0);
    const bool in_number = text_is_digit(head->last) || head->last == '.' || head->last == '#';
    head->last = c;
    if (head->length == 0 && x_can_start_name(c) && !in_number)
        head->in_type = true;
    head->in_type &= (unsigned char)c > ' ' && !strchr("{};,\"<#/", c);
    if (head->in_type) {
        if (head->length < TYPE_SIZE)
            head->type[head->length++] = c;
        return;
    }
    if (comment && (c == '#' || (has_more(scan) && *scan->at == '/'))) {
        skip_to(scan, '\n');
        head->last = '\n';
    } else if (c == '"' || c == '<') {
        skip_to(scan, c == '<' ? '>' : '"');
    } else if (c == '{') {
        add_type(scan, head->type, head->length);
    }
    if (c == '{' || c == '}' || c == ';')
        head->length = 0;
}

static void survey_text(scanner *scan)
{
    enum { SLOW_BYTES = 64 };
    text_head head = {0};
    while (has_more(scan)) {
        const char *next = head.length == 0 ? skip_numbers(scan->at, scan->end) : scan->at;
        if (next > scan->at)
            head.last = next[-1];
        scan->at = next;
        for (size_t i = 0; i < SLOW_BYTES && scan->at < scan->end; i++)
            survey_byte(scan, &head, *scan->at++);
    }
}

static void survey_body(scanner *scan, const char *header)
{
    const bool compressed = text_slice_is_nocase(header + 9, 3, "zip");
    const bool binary = text_lower(header[8]) == 'b';
    z_stream inflater = {0};
    scan->float_size = header[14] == '6' ? sizeof(double) : sizeof(float);
    scan->piece_size = binary ? BINARY_READ : WINDOW_SIZE;
    scan->at = scan->end = scan->window;
    if (compressed) {
        scan->offset = MIN_OF(scan->offset + 4, scan->in->size);
        scan->inflater = &inflater;
        scan->failed = inflateInit2(&inflater, -MAX_WBITS) != Z_OK;
    }
    if (binary)
        survey_binary(scan);
    else
        survey_text(scan);
    scan->inflater = NULL;
    if (compressed)
        inflateEnd(&inflater);
}

bool x_survey(source *in, unsigned threads, format_holdings *found)
{
    (void)threads;
    char head[FORMAT_HEAD_SIZE + X_HEADER_SIZE + 1] = {0};
    const size_t size = MIN_OF(in->size, FORMAT_HEAD_SIZE);
    if (!source_read(in, 0, size, head) || x_sniff(head) == FORMAT_NO_MATCH)
        return true;
    const char *header = text_skip_bom_and_space(head);
    scanner *scan = malloc(sizeof *scan);
    if (!scan)
        return false;
    memset(scan, 0, offsetof(scanner, window));
    scan->in = in;
    scan->offset = MIN_OF((size_t)(header - head) + X_HEADER_SIZE, in->size);
    scan->found = found;
    survey_body(scan, header);
    const bool ok = !scan->failed;
    free(scan);
    return ok;
}
