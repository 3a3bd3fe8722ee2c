/* Values that do not fit their counts. A part that a model can do without costs only itself, unless
 * decimal commas are the cause, as those spoil every number in the file. */
#include "formats/x/read/reader.h"

#include <string.h>

/* ---- Decimal commas ------------------------------------------------------------------------- */

/* How many of the open object's first members are single floats, or the count of them. */
static uint64_t float_members(const x_reader *reader)
{
    x_lexer first = reader->lexer;
    switch (reader->object ? reader->object->type : X_TYPE_OTHER) {
    case X_TYPE_MESH:
    case X_TYPE_NORMALS:
        x_lexer_seek(&first, reader->values_offset);
        return first.token.kind == X_LEXEME_INTEGER ? 1 + 3 * (uint64_t)first.token.integer : 0;
    case X_TYPE_MATERIAL:
    case X_TYPE_UVS:
    case X_TYPE_COLORS:
        return UINT64_MAX;
    default:
        return 0;
    }
}

/* A decimal comma shows in a number such as 1,050000, as nobody writes 050000 for a value, or in a
 * member such as 2,5 that should be one float. Returns 0 if there is none before any point. */
static size_t find_decimal_comma(const x_reader *reader)
{
    const char *bytes = reader->lexer.bytes;
    const uint64_t floats = float_members(reader);
    size_t found = 0, members = 0, commas = 0, comma = 0;
    bool has_digit = false;
    for (const char *at = bytes + reader->values_offset; !strchr("{}\"", *at); at++) {
        if (*at == '.')
            return 0;
        if (text_is_digit(at[0]) && at[1] == ',' && text_is_digit(at[2])) {
            comma = (size_t)(at + 1 - bytes);
            commas++;
            if (at[2] == '0' && text_is_digit(at[3]))
                return comma;
        }
        has_digit |= text_is_digit(*at);
        if (*at != ';' || !has_digit)
            continue;
        if (!found && commas == 1 && members < floats)
            found = comma;
        members++;
        commas = 0;
        has_digit = false;
    }
    return found;
}

bool x_rule_out_decimal_commas(x_reader *reader)
{
    const size_t comma = x_lexer_is_text(&reader->lexer) ? find_decimal_comma(reader) : 0;
    if (comma == 0)
        return true;
    reader->error = (x_finding){0};
    return x_fail(reader, comma,
                  "the numbers have decimal commas, which .X cannot tell from separators; "
                  "export again with a point as the system's decimal symbol");
}

/* ---- Optional parts ------------------------------------------------------------------------- */

size_t x_numbers_ahead(x_lexer ahead, bool only_reals)
{
    size_t count = 0;
    while (ahead.token.kind == X_LEXEME_REAL ||
           (ahead.token.kind == X_LEXEME_INTEGER && !only_reals)) {
        ahead.encoding->scan(&ahead);
        count++;
    }
    return count;
}

bool x_read_part_count(x_reader *reader, const char *items, size_t values_each, size_t values_after,
                       size_t *count)
{
    if (!reader->recounting)
        return x_read_count(reader, items, values_each, count);
    const size_t offset = x_here(reader);
    uint32_t stated = 0;
    if (!x_read_integer(reader, &stated))
        return false;
    const size_t values = x_numbers_ahead(reader->lexer, false);
    const size_t present = (values - MIN_OF(values, values_after)) / values_each;
    *count = MIN_OF(stated, present);
    if (present >= stated)
        return true;
    if (present * values_each + values_after != values)
        return x_fail(reader, offset, "the values fit no count");
    x_repair(reader, X_QUIRK_HIGH_COUNT, offset,
             "this %.*s counts %zu %s but has %zu; went by those it has",
             X_QUOTE(reader->object->type_name), (size_t)stated, items, present);
    return true;
}

/* Moves the lexer past the values, and says whether the object's brace closes them. If not, the
 * file is cut off or damaged, and that stays an error. */
static bool pass_values(x_lexer *lexer)
{
    while (lexer->token.kind == X_LEXEME_INTEGER || lexer->token.kind == X_LEXEME_REAL ||
           lexer->token.kind == X_LEXEME_STRING)
        lexer->encoding->scan(lexer);
    return lexer->token.kind == X_LEXEME_CLOSE_BRACE;
}

static bool ran_out_of_memory(const x_reader *reader)
{
    return *reader->error.repair == '\0';
}

bool x_read_optional_part(x_reader *reader, const x_optional_part *part)
{
    const x_lexer start = reader->lexer;
    if (part->read(reader, part->context))
        return true;
    x_lexer end = start;
    if (ran_out_of_memory(reader) || !pass_values(&end) || !x_rule_out_decimal_commas(reader))
        return false;

    part->discard(part->context);
    reader->error = (x_finding){0};
    reader->lexer = start;
    reader->recounting = true;
    const bool ok = part->read(reader, part->context);
    reader->recounting = false;
    if (ok || ran_out_of_memory(reader))
        return ok;

    part->discard(part->context);
    reader->error = (x_finding){0};
    reader->lexer = end;
    x_drop(reader, X_QUIRK_UNREADABLE_PART, reader->object->offset,
           "the values of this %.*s do not fit its counts; left it out",
           X_QUOTE(reader->object->type_name));
    return true;
}
