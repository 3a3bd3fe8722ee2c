#include "formats/obj/read/statement.h"

#include "base/number.h"

static bool is_letter(char c)
{
    return text_lower(c) >= 'a' && text_lower(c) <= 'z';
}

/* The backslash that joins the next line, or NULL. One that ends a comment or a word is part of a
 * Windows folder's name, or half of a Shift-JIS character. */
static char *continuation(span line)
{
    line = span_trimmed(line);
    if (!span_length(line) || line.end[-1] != '\\' || memchr(line.start, '#', span_length(line)))
        return NULL;
    const char before = (char)(span_length(line) > 1 ? line.end[-2] : ' ');
    const bool ends_word = is_letter(before) || before == ':' || (unsigned char)before >= 0x80;
    return ends_word ? NULL : line.end - 1;
}

static void find_end(obj_statement *statement, const char *last_break)
{
    for (char *line = statement->start;; statement->joins++) {
        char *end = line;
        while (!obj_is_break(*end))
            end++;
        statement->end = end;
        char *backslash = continuation((span){line, end});
        if (!backslash)
            return;
        line = obj_after_break(end);
        statement->unfinished = line >= last_break;
        if (statement->unfinished)
            return;
        memset(backslash, ' ', (size_t)(line - backslash));
        line[-1] = '\0';
    }
}

obj_statement obj_statement_at(char *start, const char *last_break, size_t line)
{
    /* Files that were joined end to end have a byte-order mark at each seam. */
    start += text_skip_bom(start) - start;
    obj_statement statement = {.start = start, .line = line};
    find_end(&statement, last_break);
    statement.rest = (span){start, statement.end};
    statement.keyword = span_take_word(&statement.rest);
    statement.rest = span_trimmed(statement.rest);
    return statement;
}

place obj_place(const obj_statement *statement, const char *file, const char *at)
{
    place spot = {file, {.line = statement->line}, statement->start};
    for (const char *byte = statement->start; statement->joins && byte < at; byte++) {
        if (!*byte) {
            spot.location.line++;
            spot.line_start = byte + 1;
        }
    }
    spot.location.column = (size_t)(at - spot.line_start) + 1;
    return spot;
}

bool obj_is_conflict(const obj_statement *statement)
{
    return span_is(statement->keyword, "<<<<<<<");
}

bool span_is(span text, const char *word)
{
    return text_slice_is_nocase(text.start, span_length(text), word);
}

span span_trimmed(span text)
{
    while (text.start < text.end && obj_is_blank(text.end[-1]))
        text.end--;
    while (text.start < text.end && obj_is_blank(*text.start))
        text.start++;
    return text;
}

span span_unquoted(span text)
{
    const size_t length = span_length(text);
    const bool quoted = length >= 2 && *text.start == '"' &&
                        memchr(text.start + 1, '"', length - 1) == text.end - 1;
    return quoted ? (span){text.start + 1, text.end - 1} : text;
}

span span_take_word(span *text)
{
    while (text->start < text->end && obj_is_blank(*text->start))
        text->start++;
    char *start = text->start;
    while (text->start < text->end && !obj_is_blank(*text->start))
        text->start++;
    return (span){start, text->start};
}

char *span_copy(span text)
{
    char *copy = text_slice(text.start, span_length(text)), *end = copy;
    for (const char *at = text.start; copy && at < text.end; at++)
        if (*at)
            *end++ = *at;
    if (copy)
        *end = '\0';
    return copy;
}

span obj_without_comment(span numbers)
{
    for (char *at = numbers.start; at < numbers.end; at++) {
        float unused;
        const bool in_number = *at == '#' && at - numbers.start >= 2 && at[-1] == '.' &&
                               number_parse_non_finite(at - 2, &unused);
        if (*at == '#' && !in_number)
            return span_trimmed((span){numbers.start, at});
    }
    return numbers;
}

span obj_name_without_comment(span name)
{
    for (span rest = name, word; span_length(word = span_take_word(&rest));)
        if (span_is(word, "#"))
            return span_trimmed((span){name.start, word.start});
    return name;
}

static bool has_extension(span word)
{
    for (const char *at = word.end - 1; at > word.start && word.end - at <= 5; at--)
        if (at[-1] == '.' && is_letter(*at))
            return true;
    return false;
}

span obj_path_without_comment(span path)
{
    bool named = false;
    for (span rest = path, word; span_length(word = span_take_word(&rest));) {
        if (*word.start == '#' && (named || (word.start == path.start && span_is(word, "#"))))
            return span_trimmed((span){path.start, word.start});
        named |= has_extension(word);
    }
    return path;
}

static bool reject(obj_numbers *numbers, span field, const char *problem)
{
    numbers->bad = field;
    numbers->problem = problem;
    return false;
}

static bool add_number(obj_numbers *numbers, span field)
{
    float value;
    if (number_parse_float(field.start, &value) != field.end &&
        number_parse_non_finite(field.start, &value) != field.end)
        return reject(numbers, field, "is not a number");
    if (numbers->count < OBJ_MOST_NUMBERS) {
        numbers->values[numbers->count] = value;
        numbers->fields[numbers->count] = field;
    }
    numbers->count++;
    return true;
}

static bool add_with_decimal_comma(obj_numbers *numbers, span field, char *comma)
{
    if (!numbers->decimal_comma)
        numbers->decimal_comma = comma;
    *comma = '.';
    const bool ok = add_number(numbers, field);
    *comma = ',';
    return ok;
}

/* "1.5,2,3" is a list when it is all that the line has. Otherwise its commas could be decimal ones
 * or mark thousands, and so could those of "0,5,1,5,2,5". */
static bool add_list(obj_numbers *numbers, span field, bool alone)
{
    for (span item = {field.start, NULL}; alone && item.start < field.end;
         item.start = item.end + 1) {
        char *comma = memchr(item.start, ',', (size_t)(field.end - item.start));
        item.end = comma ? comma : field.end;
        if (!add_number(numbers, item))
            return reject(numbers, field, numbers->problem);
    }
    if (alone && (numbers->count <= 3 || memchr(field.start, '.', span_length(field))))
        return true;
    return reject(numbers, field, "has commas that could be read in more than one way");
}

static bool add_field(obj_numbers *numbers, span field, bool alone)
{
    if (field.end[-1] == ',')
        field.end--;
    if (!span_length(field))
        return true;
    char *comma = memchr(field.start, ',', span_length(field));
    if (!comma)
        return add_number(numbers, field);
    const bool is_point = comma > field.start && text_is_digit(comma[-1]) &&
                          text_is_digit(comma[1]) &&
                          !memchr(comma + 1, ',', (size_t)(field.end - comma - 1)) &&
                          !memchr(field.start, '.', span_length(field));
    return is_point ? add_with_decimal_comma(numbers, field, comma)
                    : add_list(numbers, field, alone);
}

obj_numbers obj_read_numbers(span fields)
{
    obj_numbers numbers = {0};
    fields = obj_without_comment(fields);
    for (span rest = fields, field; span_length(field = span_take_word(&rest));)
        if (!add_field(&numbers, field, span_length(field) == span_length(fields)))
            break;
    return numbers;
}
