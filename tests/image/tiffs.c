#include "image/tiffs.h"

#include "base/array.h"

#include <string.h>

enum { STRIP_AT = 8, DIRECTORY_AT = 128, VALUES_AT = 384, FILE_SIZE = 1024, ENTRY_SIZE = 12 };

typedef struct draft {
    uint8_t bytes[FILE_SIZE];
    uint32_t end; /* of the values that do not fit in their entries */
} draft;

static const tag *find_tag(const tag *tags, tag_number number)
{
    for (; tags->number; tags++)
        if (tags->number == number)
            return tags;
    return NULL;
}

static void add_entry(draft *file, const tag *next)
{
    static const size_t SIZES[] = {[TAG_TEXT] = 1, [TAG_SHORT] = 2, [TAG_DOUBLE] = 8};
    const uint16_t head[] = {(uint16_t)next->number, (uint16_t)next->type,
                             (uint16_t)(next->size / SIZES[next->type]), 0};
    uint8_t *entry =
        file->bytes + DIRECTORY_AT + 2 + (size_t)ENTRY_SIZE * file->bytes[DIRECTORY_AT]++;
    assert_true(file->end + next->size <= FILE_SIZE);
    memcpy(entry, head, sizeof head);
    memcpy(entry + sizeof head, next->size > 4 ? &file->end : next->values, MIN_OF(next->size, 4));
    memcpy(file->bytes + file->end, next->values, next->size);
    file->end += (uint32_t)next->size;
}

const char *put_tiff(const char *name, const tag *tags)
{
    const tag plain_strip = STRIP(uint16_t, 10, 20, 30, 65535), *given = find_tag(tags, PIXELS);
    const tag *strip = given ? given : &plain_strip;
    const tag basic[] = {SHORTS(WIDTH, 2), SHORTS(HEIGHT, 2), SHORTS(BITS, 16),
                         SHORTS(STRIP_OFFSETS, STRIP_AT),
                         SHORTS(STRIP_SIZES, (uint16_t)strip->size)};
    draft file = {{'I', 'I', '*', 0, DIRECTORY_AT}, VALUES_AT};
    assert_true(STRIP_AT + strip->size <= DIRECTORY_AT);
    memcpy(file.bytes + STRIP_AT, strip->values, strip->size);
    for (size_t i = 0; i < COUNT_OF(basic); i++)
        if (!find_tag(tags, basic[i].number))
            add_entry(&file, &basic[i]);
    for (; tags->number; tags++)
        if (tags != strip)
            add_entry(&file, tags);
    return put_bytes(name, file.bytes, sizeof file.bytes);
}
