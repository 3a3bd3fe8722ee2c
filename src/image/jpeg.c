/* stb_image trusts a JPEG's Huffman tables. It writes past one that is too long, and reads past one
 * that is missing, so they are checked first. */
#include "image/formats.h"

enum { PROGRESSIVE_FRAME = 0xC2, TABLES = 0xC4, FIRST_RESTART = 0xD0, END = 0xD9, SCAN = 0xDA };
enum { AC = 0x10, CODE_LENGTHS = 16, MOST_CODES = 256 };

typedef struct jpeg {
    bool defined[UINT8_MAX + 1]; /* by a table's class and number */
    bool progressive, scanned;
} jpeg;

static bool take_tables(jpeg *seen, const uint8_t *body, size_t size)
{
    size_t at = 0;
    while (at + CODE_LENGTHS < size) {
        size_t codes = 0;
        seen->defined[body[at++]] = true;
        for (size_t i = 0; i < CODE_LENGTHS; i++)
            codes += body[at++];
        if (codes > MOST_CODES)
            return false;
        at += codes;
    }
    return at == size;
}

/* A progressive scan holds either the DC terms, which need no table to be refined, or AC terms. */
static bool take_scan(jpeg *seen, const uint8_t *body, size_t size)
{
    if (size != 2 * (size_t)body[0] + 4)
        return false;
    const unsigned first_term = body[size - 3], refined_bit = body[size - 1] >> 4U;
    const bool needs_dc = !seen->progressive || (first_term == 0 && refined_bit == 0);
    const bool needs_ac = !seen->progressive || first_term > 0;
    for (size_t at = 2; at < size - 3; at += 2)
        if ((needs_dc && !seen->defined[body[at] >> 4]) ||
            (needs_ac && !seen->defined[AC | (body[at] & 15)]))
            return false;
    seen->scanned = true;
    return true;
}

bool jpeg_check_tables(const raster_file *file)
{
    jpeg seen = {.scanned = false};
    for (size_t at = 2; at + 2 <= file->size; at++) {
        const uint8_t *start = file->bytes + at, marker = start[1];
        if (start[0] != 0xFF || marker == 0 || marker == 0xFF ||
            (marker >= FIRST_RESTART && marker < END))
            continue;
        if (marker == END && seen.scanned)
            return true;
        const size_t length = load_big_u16(start + 2);
        if (length > file->size - at - 2)
            break;
        if (marker == END || length < 2 ||
            (marker == TABLES && !take_tables(&seen, start + 4, length - 2)) ||
            (marker == SCAN && !take_scan(&seen, start + 4, length - 2)))
            return report_error(file->report, AT(file->name, (xm_location){.offset = at}),
                                "the image is damaged; copy or export it again");
        seen.progressive |= marker == PROGRESSIVE_FRAME;
        at += length + 1;
    }
    return raster_cut_off(file);
}
