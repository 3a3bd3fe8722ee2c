/* Equal rows, by hashing. */
#include "scene/equal.h"

#include "base/array.h"

#include <string.h>

#define MINUS_ZERO 0x80000000U

static uint32_t bits_at(const table_column *column, size_t at)
{
    uint32_t word;
    memcpy(&word, (const char *)column->values + at * sizeof word, sizeof word);
    return word;
}

static uint32_t word_at(const table_column *column, size_t at)
{
    const uint32_t word = bits_at(column, at);
    return column->real && word == MINUS_ZERO ? 0 : word;
}

static inline void hash_rows(table_column column, size_t row_count, uint32_t *hashes)
{
    for (size_t row = 0, at = 0; row < row_count; row++, at += column.words) {
        uint64_t hash = hashes[row];
        for (size_t i = 0; i < column.words; i += 2) {
            const uint64_t second = i + 1 < column.words ? word_at(&column, at + i + 1) : 0;
            hash = (hash ^ word_at(&column, at + i) ^ second << 32) * 0x9E3779B97F4A7C15U;
            hash ^= hash >> 32;
        }
        hashes[row] = (uint32_t)(hash * 0xD6E8FEB86659FD93U >> 32);
    }
}

/* Positions, normals and UVs get loops of their own. */
static void hash_column(const table_column *column, size_t row_count, uint32_t *hashes)
{
    if (column->real && column->words == 3)
        hash_rows((table_column){column->values, 3, true}, row_count, hashes);
    else if (column->real && column->words == 2)
        hash_rows((table_column){column->values, 2, true}, row_count, hashes);
    else
        hash_rows(*column, row_count, hashes);
}

static bool rows_equal(const table_column *columns, size_t column_count, size_t a, size_t b)
{
    for (const table_column *column = columns; column < columns + column_count; column++) {
        for (size_t i = 0; column->values && i < column->words; i++) {
            const uint32_t x = bits_at(column, a * column->words + i);
            const uint32_t y = bits_at(column, b * column->words + i);
            if (x != y && !(column->real && (x | y) == MINUS_ZERO))
                return false;
        }
    }
    return true;
}

uint32_t *find_equal_rows(const table_column *columns, size_t column_count, size_t row_count)
{
    enum { LOOK_AHEAD = 16 };
    size_t mask = 15;
    while (mask < row_count + row_count / 2)
        mask = 2 * mask + 1;
    /* A slot holds a row plus 1, and above that whatever bits of its hash there is room for, which
     * save most comparisons. Each row's hash waits in `firsts` for its answer. */
    const uint32_t row_bits = (uint32_t)MIN_OF(mask, UINT32_MAX);
    uint32_t *slots = array_zeroed(mask + 1, sizeof *slots);
    uint32_t *firsts = slots ? array_zeroed(row_count, sizeof *firsts) : NULL;
    for (size_t i = 0; firsts && i < column_count; i++)
        if (columns[i].values)
            hash_column(&columns[i], row_count, firsts);

    for (size_t row = 0; firsts && row < row_count; row++) {
        if (row + LOOK_AHEAD < row_count)
            __builtin_prefetch(&slots[firsts[row + LOOK_AHEAD] & mask]);
        const uint32_t tag = firsts[row] & ~row_bits;
        size_t at = firsts[row] & mask;
        while (slots[at] && ((slots[at] & ~row_bits) != tag ||
                             !rows_equal(columns, column_count, (slots[at] & row_bits) - 1, row)))
            at = (at + 1) & mask;
        if (!slots[at])
            slots[at] = tag | (uint32_t)(row + 1);
        firsts[row] = (slots[at] & row_bits) - 1;
    }
    free(slots);
    return firsts;
}

uint32_t *find_equal_positions(const xm_vec3 *positions, size_t count)
{
    return find_equal_rows(&(table_column){positions, 3, true}, 1, count);
}
