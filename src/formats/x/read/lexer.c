/* What the token sources share. Lines are counted only when a place is asked for. */
#include "formats/x/read/lexer.h"

#include <string.h>

void x_lexer_seek(x_lexer *lexer, size_t offset)
{
    lexer->next = offset;
    lexer->list_left = 0;
    lexer->encoding->scan(lexer);
}

bool x_lexer_only_padding(const x_lexer *lexer, size_t offset)
{
    for (; offset < lexer->size; offset++)
        if (lexer->bytes[offset] && !strchr(" \t\r\n\x1A", lexer->bytes[offset]))
            return false;
    return true;
}

/* LF, CRLF and a lone CR each end one line. */
static bool ends_line(const char *at)
{
    return at[0] == '\n' || (at[0] == '\r' && at[1] != '\n');
}

static size_t count_breaks(const char *at, const char *end)
{
    typedef signed char lanes __attribute__((vector_size(16)));
    enum { STEPS = 64 }; /* few enough for a lane's count to fit it */
    size_t breaks = 0;
    while ((size_t)(end - at) >= STEPS * sizeof(lanes)) {
        lanes counts = {0};
#pragma GCC unroll 8
        for (int step = 0; step < STEPS; step++, at += sizeof(lanes)) {
            lanes here, after;
            memcpy(&here, at, sizeof here);
            memcpy(&after, at + 1, sizeof after);
            counts -= (here == '\n') | ((here == '\r') & (after != '\n'));
        }
        for (size_t lane = 0; lane < sizeof(lanes); lane++)
            breaks += (unsigned char)counts[lane];
    }
    for (; at < end; at++)
        breaks += ends_line(at);
    return breaks;
}

place x_lexer_place(const x_lexer *lexer, x_line_counter *counter, size_t offset)
{
    if (!x_lexer_is_text(lexer))
        return (place){.location.offset = offset};
    if (offset < counter->offset)
        *counter = (x_line_counter){0};
    const size_t breaks = count_breaks(lexer->bytes + counter->offset, lexer->bytes + offset);
    if (breaks > 0) {
        counter->line_offset = offset;
        while (!ends_line(lexer->bytes + counter->line_offset - 1))
            counter->line_offset--;
    }
    counter->breaks += breaks;
    counter->offset = offset;
    return (place){
        .location = {.line = counter->breaks + 1, .column = offset - counter->line_offset + 1},
        .line_start = lexer->bytes + counter->line_offset};
}
