/* Numbers, singly and in bulk. */
#include "formats/x/read/reader.h"

#include <math.h>
#include <string.h>

static void advance_with_care(x_reader *reader)
{
    x_lexer *lexer = &reader->lexer;
    const bool was_value = x_at_value(reader);
    const x_lexeme last = lexer->token;
    const size_t end = lexer->next;
    lexer->encoding->scan(lexer);
    x_notice_comment(reader, end);
    if (!reader->inspecting)
        return;
    if (was_value)
        x_inspect_gap(reader, &last, end);
    else if ((last.kind == X_LEXEME_OPEN_BRACE || last.kind == X_LEXEME_CLOSE_BRACE) &&
             lexer->token.separated && x_lexer_is_text(lexer))
        x_notice(reader, X_QUIRK_STRAY_SEPARATOR, end);
}

void x_advance(x_reader *reader)
{
    if (reader->value_by_value)
        advance_with_care(reader);
    else
        reader->lexer.encoding->scan(&reader->lexer);
}

static size_t take_run(x_reader *reader, x_lexeme_kind kind, void *values, size_t limit)
{
    x_lexer *lexer = &reader->lexer;
    if (reader->value_by_value) {
        /* Within a binary list there is no spelling to look at, so only a last value goes alone. */
        if (x_lexer_is_text(lexer) || limit == 0)
            return 0;
        limit = MIN_OF(limit - 1, lexer->list_left);
    }
    return limit > 0 ? lexer->encoding->take_run(lexer, kind, values, limit) : 0;
}

static bool fail_for_number(x_reader *reader, const char *wanted)
{
    if (!x_rule_out_decimal_commas(reader))
        return false;
    const bool values_ended = x_at(reader, X_LEXEME_CLOSE_BRACE) && reader->object;
    if (values_ended)
        return x_fail(reader, x_here(reader),
                      "this %.*s ends too soon: a value is missing, or a count is too high",
                      X_QUOTE(reader->object->type_name));
    return x_fail_expecting(reader, wanted);
}

bool x_read_integer(x_reader *reader, uint32_t *value)
{
    const x_lexeme *token = &reader->lexer.token;
    if (x_at(reader, X_LEXEME_INTEGER)) {
        *value = token->integer;
    } else if (x_at(reader, X_LEXEME_REAL) && token->real >= 0 && token->real < 0x1p24F &&
               token->real == floorf(token->real)) {
        *value = (uint32_t)token->real;
        x_notice(reader, X_QUIRK_REAL_INTEGER, token->offset);
    } else {
        return fail_for_number(reader, "a whole number of at most 32 bits");
    }
    x_advance(reader);
    return true;
}

bool x_read_count(x_reader *reader, const char *items, size_t values_each, size_t *count)
{
    const x_lexer *lexer = &reader->lexer;
    const size_t offset = x_here(reader);
    uint32_t stated = 0;
    if (!x_read_integer(reader, &stated))
        return false;
    const size_t left = lexer->size - x_here(reader);
    if ((uint64_t)stated * values_each * lexer->encoding->least_value_size > left)
        return x_fail(reader, offset,
                      "this %.*s counts %zu %s, but only %zu bytes follow; the file is cut off, or "
                      "the count is wrong",
                      X_QUOTE(reader->object->type_name), (size_t)stated, items, left);
    if (stated == 0 && values_each > 0)
        x_inspect_empty_array(reader);
    *count = stated;
    return true;
}

bool x_read_integers(x_reader *reader, uint32_t *values, size_t count)
{
    for (size_t done = 0; done < count;) {
        const size_t taken = take_run(reader, X_LEXEME_INTEGER, values + done, count - done);
        done += taken;
        if (taken == 0 && !x_read_integer(reader, &values[done++]))
            return false;
    }
    return true;
}

bool x_read_integer_run(x_reader *reader, x_integers *values, size_t expected)
{
    /* With room to spare, the loop sees the run end before it sees the array full. */
    values->items = array_new(expected + 1, sizeof *values->items);
    values->capacity = values->items ? expected + 1 : 0;
    while (values->items && x_at(reader, X_LEXEME_INTEGER)) {
        if (!LIST_RESERVE(*values, 1))
            return false;
        uint32_t *next = values->items + values->count;
        const size_t taken =
            take_run(reader, X_LEXEME_INTEGER, next, values->capacity - values->count);
        values->count += MAX_OF(taken, 1);
        if (taken == 0 && !x_read_integer(reader, next))
            return false;
    }
    return values->items != NULL;
}

static bool read_float(x_reader *reader, void *into)
{
    const x_lexeme *token = &reader->lexer.token;
    if (!x_at_number(reader))
        return fail_for_number(reader, "a number");
    float value = token->real;
    if (!isfinite(value)) {
        value = 0;
        const bool in_text = x_lexer_is_text(&reader->lexer);
        x_drop(reader, in_text ? X_QUIRK_NON_FINITE : X_QUIRK_BINARY_NON_FINITE, token->offset,
               "this value is not a finite number; took it as 0");
    } else if (token->rounded) {
        x_drop(reader, X_QUIRK_ROUNDED_FLOAT, token->offset,
               "rounded a 64-bit float to the 32 bits that Direct3D draws with");
    } else if (reader->options->lossless && x_exceeds_float(&reader->lexer)) {
        x_note_loss(reader, X_QUIRK_EXTRA_DIGITS, token->offset,
                    "this number has more digits than a 32-bit float keeps");
    }
    memcpy(into, &value, sizeof value);
    x_inspect_float(reader);
    x_advance(reader);
    return true;
}

bool x_read_floats(x_reader *reader, void *values, size_t count)
{
    for (size_t done = 0; done < count;) {
        char *next = (char *)values + done * sizeof(float);
        const size_t taken = take_run(reader, X_LEXEME_REAL, next, count - done);
        done += MAX_OF(taken, 1);
        if (taken == 0 && !read_float(reader, next))
            return false;
    }
    return true;
}

bool x_read_new_integers(x_reader *reader, uint32_t **values, size_t count)
{
    *values = array_new(count, sizeof **values);
    return *values && x_read_integers(reader, *values, count);
}

bool x_read_new_floats(x_reader *reader, void *array_pointer, size_t count)
{
    void *values = array_new(count, sizeof(float));
    memcpy(array_pointer, &values, sizeof values);
    return values && x_read_floats(reader, values, count);
}

bool x_read_matrix(x_reader *reader, xm_matrix *matrix)
{
    if (!x_read_floats(reader, matrix->m, COUNT_OF(matrix->m)))
        return false;
    x_inspect_matrix_end(reader);
    return true;
}

size_t x_value_offset(x_lexer from, size_t index)
{
    while (index-- > 0)
        from.encoding->scan(&from);
    return from.token.offset;
}
