/* Objects that the scene has no field for: typed by their template, or else as they are spelled. */
#include "formats/x/read/reader.h"

#include <string.h>

typedef struct value_taker {
    x_reader *reader;
    xm_object *object;
    bool failed;
} value_taker;

static bool take_value(x_reader *reader, xm_object *object, xm_value_kind kind)
{
    xm_value *value = X_APPEND(object->values, object->value_count);
    if (!value)
        return false;
    *value = (xm_value){.kind = kind, .string = NULL};
    if (kind == XM_VALUE_STRING)
        return x_read_string(reader, &value->string);
    return kind == XM_VALUE_FLOAT ? x_read_floats(reader, &value->real, 1)
                                  : x_read_integer(reader, &value->integer);
}

static xm_value_kind spelled_kind(const x_reader *reader)
{
    if (x_at(reader, X_LEXEME_STRING))
        return XM_VALUE_STRING;
    return x_at(reader, X_LEXEME_REAL) ? XM_VALUE_FLOAT : XM_VALUE_INTEGER;
}

/* Nine digits tell any two floats apart, so a tenth is more than one holds. */
static bool needs_double(const x_lexeme *token)
{
    size_t digits = 0, significant = 0;
    for (size_t i = 0; i < token->text.length && text_lower(token->text.start[i]) != 'e'; i++) {
        const char c = token->text.start[i];
        digits += text_is_digit(c) && (digits > 0 || c != '0');
        significant = c > '0' && c <= '9' ? digits : significant;
    }
    return significant > 9 || token->rounded;
}

static bool visit_value(void *context, x_token primitive, xm_value_kind kind, uint32_t *integer)
{
    value_taker *taker = context;
    x_reader *reader = taker->reader;
    const bool fits = kind == XM_VALUE_FLOAT ? x_at_number(reader)
                                             : x_at_value(reader) && spelled_kind(reader) == kind;
    if (!fits)
        return false;
    if (primitive == X_TOKEN_DOUBLE && needs_double(&reader->lexer.token))
        x_drop(reader, X_QUIRK_ROUNDED_DOUBLE, x_here(reader), "rounded this DOUBLE to 32 bits");
    if (kind == XM_VALUE_INTEGER)
        *integer = reader->lexer.token.integer;
    taker->failed = !take_value(reader, taker->object, kind);
    return !taker->failed;
}

static bool read_values(x_reader *reader, const x_head *head, xm_object *object)
{
    const xm_template *declaration =
        x_templates_find(&reader->templates, head->type_name.start, head->type_name.length);
    if (declaration) {
        value_taker taker = {reader, object, false};
        const x_walk_result result = x_template_walk(
            &reader->templates, declaration, &(x_visitor){.value = visit_value, .context = &taker});
        if (taker.failed)
            return false;
        if (result == X_WALK_STOPPED && (x_at(reader, X_LEXEME_END) || x_at(reader, X_LEXEME_BAD)))
            return x_fail_expecting(reader, "a value");
        if (result != X_WALK_DONE || x_at_value(reader))
            x_repair(reader, X_QUIRK_TEMPLATE_MISMATCH, x_here(reader),
                     "the values of this %.*s do not fit its template; kept them as they are",
                     X_QUOTE(head->type_name));
    }
    return true;
}

/* Values that follow a child move in front of it, which is where the format has them. */
static bool read_rest(x_reader *reader, xm_object *object)
{
    do {
        while (x_at_value(reader))
            if (!take_value(reader, object, spelled_kind(reader)))
                return false;
        if (!x_read_leading_children(reader, x_read_opaque, &object->children))
            return false;
    } while (x_at_value(reader));
    return x_read_children(reader, x_read_opaque, &object->children);
}

bool x_read_opaque(x_reader *reader, x_head *head, void *context)
{
    xm_objects *objects = context;
    if (head->type == X_TYPE_REFERENCE && head->name.length == 0) {
        x_drop(reader, X_QUIRK_DANGLING_REFERENCE, head->offset,
               "this reference has no name; left it out");
        return true;
    }
    xm_object *object = X_APPEND(objects->items, objects->count);
    if (!object || !x_copy_name(head->name, &object->name))
        return false;
    object->location = x_locate(reader, head->offset);
    if (head->type == X_TYPE_REFERENCE)
        return true;
    object->type = text_slice(head->type_name.start, head->type_name.length);
    return object->type && x_define(reader, X_TARGET_OTHER, head, 0) &&
           read_values(reader, head, object) && read_rest(reader, object);
}
