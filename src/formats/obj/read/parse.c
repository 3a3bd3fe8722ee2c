/* The loop over a chunk's lines, and the quick route. */
#include "formats/obj/read/parse.h"

#include "base/number.h"
#include "formats/obj/read/parse_avx2.h"

bool obj_add_color(obj_chunk *chunk, xm_color color)
{
    obj_values *values = &chunk->values;
    chunk->out_of_memory |=
        !LIST_RESERVE(values->colors, values->positions.count - values->colors.count);
    if (chunk->out_of_memory)
        return false;
    while (values->colors.count + 1 < values->positions.count)
        values->colors.items[values->colors.count++] = OBJ_NO_COLOR;
    values->colors.items[values->colors.count++] = color;
    return true;
}

bool obj_add_event(obj_chunk *chunk, obj_event event)
{
    chunk->out_of_memory |= !LIST_PUSH(chunk->events, event);
    return !chunk->out_of_memory;
}

static inline bool is_gap(char c)
{
    return c == ' ' || c == '\t';
}

static inline const char *after_gap(const char *at)
{
    while (is_gap(*at))
        at++;
    return at;
}

/* 3ds Max puts two spaces after a keyword. */
static inline const char *last_space(const char *at)
{
    return at + (at[0] == ' ' && at[1] == ' ');
}

/* The quick route's functions return the line's break, or NULL with nothing stored. */
static inline const char *at_break(const char *at)
{
    if (obj_is_break(*at))
        return at;
    at = after_gap(at);
    return obj_is_break(*at) ? at : NULL;
}

static const char *numbers_one_by_one(const char *at, float *values, int count)
{
    for (int i = 0; i < count; i++) {
        if (!is_gap(*at))
            return NULL;
        at = number_parse_float(after_gap(at + 1), &values[i]);
        if (!at || !isfinite(values[i]))
            return NULL;
    }
    return at;
}

static inline const char *quick_numbers(const char *at, float values[static 4], int count)
{
#ifdef HAVE_AVX2
    if (avx2_works()) {
        const char *end = count == 2 ? obj_wide_pair(at, values) : obj_wide_triple(at, values);
        if (end)
            return end;
    }
#endif
    return numbers_one_by_one(at, values, count);
}

static inline const char *quick_position(obj_chunk *chunk, const char *at)
{
    float xyz[4], rgb[4];
    if (!(at = quick_numbers(last_space(at), xyz, 3)))
        return NULL;
    const char *end = at_break(at);
    if (end) {
        obj_add_position(chunk, xyz);
        return end;
    }
    if (!(at = quick_numbers(at, rgb, 3)) || !(end = at_break(at)))
        return NULL;
    obj_add_position(chunk, xyz);
    obj_add_color(chunk, (xm_color){rgb[0], rgb[1], rgb[2], 1});
    return end;
}

static inline const char *quick_uv(obj_chunk *chunk, const char *at)
{
    float uv[4], unused;
    if (!(at = quick_numbers(last_space(at), uv, 2)))
        return NULL;
    const char *end = at_break(at);
    if (!end && (!(at = numbers_one_by_one(at, &unused, 1)) || !(end = at_break(at))))
        return NULL;
    obj_add_uv(chunk, uv);
    return end;
}

static inline const char *quick_normal(obj_chunk *chunk, const char *at)
{
    float xyz[4];
    if (!(at = quick_numbers(last_space(at), xyz, 3)) || !(at = at_break(at)))
        return NULL;
    return obj_add_normal(chunk, xyz) ? at : NULL;
}

/* Reads up to eight digits. It gives 0 for anything else, which no index is. */
static inline uint32_t quick_digits(const char **at)
{
    const uint64_t digits = digits_load(*at);
    const unsigned count = digits_count(digits);
    *at += count;
    return count ? digits_leading_value(digits, count) : 0;
}

static inline bool quick_index(obj_chunk *chunk, const char **at, obj_list list, size_t corner)
{
    if (**at != '-')
        return (chunk->values.corners[list].items[corner] = quick_digits(at) - 1) != XM_NONE;
    ++*at;
    const uint32_t steps_back = quick_digits(at);
    return steps_back && obj_add_relative(chunk, list, corner, steps_back);
}

static inline const char *quick_corner(obj_chunk *chunk, const char *at, size_t corner)
{
    chunk->values.corners[OBJ_UVS].items[corner] = XM_NONE;
    chunk->values.corners[OBJ_NORMALS].items[corner] = XM_NONE;
    if (!quick_index(chunk, &at, OBJ_POSITIONS, corner) ||
        (*at == '/' && *++at != '/' && !quick_index(chunk, &at, OBJ_UVS, corner)) ||
        (*at == '/' && (at++, !quick_index(chunk, &at, OBJ_NORMALS, corner))))
        return NULL;
    return at;
}

static inline const char *quick_face(obj_chunk *chunk, const char *at)
{
    const size_t first = chunk->values.corners[OBJ_POSITIONS].count;
    const size_t relatives_before = chunk->relatives.count;
    size_t size = 0;
    at = last_space(at);
#ifdef HAVE_AVX2
    if (avx2_works())
        size = obj_wide_corners(&at, &chunk->values);
#endif
    while (at && is_gap(*at) && !obj_is_break(*(at = after_gap(at))))
        at = quick_corner(chunk, at, first + size++);
    /* The last line may have been cut off, which the full route looks for. */
    if (!at || size < 3 || !obj_is_break(*at) || (at == chunk->text.end && chunk->ends_file)) {
        chunk->relatives.count = relatives_before;
        return NULL;
    }
    obj_add_face(chunk, size);
    return at;
}

static inline const char *quick_statement(obj_chunk *chunk, const char *at)
{
    if (at[0] == 'f')
        return quick_face(chunk, at + 1);
    if (at[0] != 'v')
        return NULL;
    if (at[1] == 't')
        return quick_uv(chunk, at + 2);
    if (at[1] == 'n')
        return quick_normal(chunk, at + 2);
    return quick_position(chunk, at + 1);
}

/* Empties the results, and makes room for a text of nothing but the shortest statements. */
static bool start_over(obj_chunk *chunk)
{
    obj_values *values = &chunk->values;
    const size_t size = span_length(chunk->text) + 1;
    values->positions.count = values->uvs.count = values->normals.count = 0;
    values->colors.count = values->painted.count = 0;
    chunk->events.count = chunk->relatives.count = chunk->lines = 0;
    memset(chunk->oddities, 0, sizeof chunk->oddities);
    bool ok = LIST_RESERVE(values->positions, size / strlen("v 0 0 0\n") + 1) &&
              LIST_RESERVE(values->uvs, size / strlen("vt 0\n") + 1) &&
              LIST_RESERVE(values->normals, size / strlen("vn 0 0 0\n") + 1);
    for (obj_list list = 0; list < OBJ_LIST_COUNT; list++) {
        values->corners[list].count = 0;
        ok = ok && LIST_RESERVE(values->corners[list], size / strlen(" 1") + 1);
    }
    chunk->out_of_memory = !ok;
    return obj_add_event(chunk, (obj_event){.kind = OBJ_FACES}); /* so that there is a last one */
}

static uint32_t highest_of(const uint32_t *corners, size_t count)
{
    uint32_t highest = 0;
    for (size_t i = 0; i < count; i++)
        highest = MAX_OF(highest, corners[i] + 1);
    return highest;
}

static void find_highest(obj_chunk *chunk)
{
    const obj_indices *positions = &chunk->values.corners[OBJ_POSITIONS];
    for (obj_list list = 0; list < OBJ_LIST_COUNT; list++) {
        obj_indices *corners = &chunk->values.corners[list];
        corners->count = positions->count;
        const bool alike = list != OBJ_POSITIONS && !memcmp(corners->items, positions->items,
                                                            corners->count * sizeof(uint32_t));
        chunk->highest[list] =
            alike ? chunk->highest[OBJ_POSITIONS] : highest_of(corners->items, corners->count);
    }
}

bool obj_chunk_parse(obj_chunk *chunk)
{
    if (!start_over(chunk))
        return false;
    for (char *at = chunk->text.start; at != chunk->text.end;) {
        const char *quick_end = chunk->context ? NULL : quick_statement(chunk, at);
        char *end = quick_end ? at + (quick_end - at) : obj_parse_statement(chunk, at);
        if (!end || chunk->out_of_memory)
            return false;
        if (end == chunk->text.end)
            break;
        chunk->lines++;
        at = MIN_OF(obj_after_break(end), chunk->text.end);
    }
    find_highest(chunk);
    return true;
}
