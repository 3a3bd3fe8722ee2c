/* Cutting a file into chunks. Each window of it is cut at the first line break that certainly ends
 * a statement, so that two threads agree on their border without talking. Reading a window at a
 * time keeps the text in the cache, and the file's size out of our memory. */
#include "formats/obj/read/chunk.h"

#include <errno.h>
#include <string.h>

enum { WINDOW = 256 << 10, FIRST_LOOK = 1 << 10 };
#define NO_CUT SIZE_MAX

size_t obj_chunk_count(const source *in)
{
    return in->size / WINDOW + 1;
}

static size_t find_cut(const buffer *bytes, size_t from)
{
    bool may_continue = true;
    for (size_t i = from; i < bytes->size; i++) {
        const char c = bytes->bytes[i];
        if (obj_is_break(c) && !may_continue)
            return i;
        if (!obj_is_break(c) && !obj_is_blank(c))
            may_continue = c == '\\';
    }
    return NO_CUT;
}

/* Extends the bytes, which begin at `offset` in the file, to `size` or the file's end. */
static bool read_up_to(buffer *bytes, const source *in, size_t offset, size_t size)
{
    const size_t more = MIN_OF(size, in->size - offset) - bytes->size;
    char *end = buffer_reserve(bytes, more + FIRST_LOOK + SOURCE_PADDING);
    if (!end)
        errno = ENOMEM;
    if (!end || !source_read(in, offset + bytes->size, more, end))
        return false;
    bytes->size += more;
    return true;
}

/* Reads on to the cut of the next window that has one, or to the end of the file. */
static bool read_to_cut(buffer *bytes, const source *in, size_t offset, size_t *cut)
{
    *cut = NO_CUT;
    for (size_t window = WINDOW; *cut == NO_CUT && offset + window < in->size; window += WINDOW) {
        for (size_t look = FIRST_LOOK; *cut == NO_CUT && look <= WINDOW; look *= 16) {
            if (!read_up_to(bytes, in, offset, window + look))
                return false;
            *cut = find_cut(bytes, window);
        }
    }
    return true;
}

bool obj_chunk_read(obj_chunk *chunk, const source *in, size_t number)
{
    buffer *bytes = &chunk->bytes;
    const size_t offset = number * WINDOW;
    bytes->size = 0;
    if (!read_up_to(bytes, in, offset, WINDOW))
        return false;
    const size_t start = number ? find_cut(bytes, 0) : 0;
    chunk->text = (span){0};
    if (start == NO_CUT)
        return true;
    size_t end;
    if (!read_to_cut(bytes, in, offset, &end))
        return false;
    chunk->ends_file = end == NO_CUT;
    chunk->text = (span){bytes->bytes + start, bytes->bytes + MIN_OF(end, bytes->size)};
    memset(chunk->text.end, 0, 1 + SOURCE_PADDING);
    *chunk->text.end = '\n';
    return true;
}

void obj_chunk_free(obj_chunk *chunk)
{
    buffer_free(&chunk->bytes);
    obj_values_free(&chunk->values);
    free(chunk->events.items);
    free(chunk->relatives.items);
}
