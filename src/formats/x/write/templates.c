/* Template declarations, and the objects that the scene holds only as a type and its values. */
#include "formats/x/write/writer.h"

#include <stdio.h>
#include <string.h>
#include <zlib.h>

static const xm_template *find_template(const x_writer *writer, const char *type)
{
    return x_templates_find(&writer->templates, type, strlen(type));
}

/* A type goes by its template's spelling, as some loaders mind the letter case. */
static const char *type_name(x_writer *writer, const char *type)
{
    const xm_template *declaration = find_template(writer, type);
    return x_name(&writer->names, declaration ? declaration->name : type);
}

static void use_member_types(x_writer *writer, const xm_template *declaration)
{
    for (size_t i = 0; i < declaration->member_count; i++)
        x_use_template(writer, declaration->members[i].type);
}

const xm_template *x_use_template(x_writer *writer, const char *type)
{
    const xm_template *declaration = find_template(writer, type);
    const x_known_template *known = x_known_template_named(type, strlen(type));
    if (known && declaration == &known->declaration && !known->standard &&
        !writer->declare[known - x_known_templates]) {
        writer->declare[known - x_known_templates] = true;
        use_member_types(writer, declaration);
    }
    return declaration;
}

/* ---- Declarations --------------------------------------------------------------------------- */

static void put_type(x_writer *writer, const char *type)
{
    x_script *script = &writer->script;
    const x_token keyword = x_keyword(type, strlen(type));
    if (keyword == X_TOKEN_CSTRING || keyword == X_TOKEN_UNICODE) /* which D3DX refuses */
        script->emit->token(script, X_TOKEN_LPSTR);
    else if (keyword ==
             X_TOKEN_NONE) /* reserved, such as BINARY, so that no template has the name */
        script->emit->name(script, type);
    else if (keyword == X_TOKEN_NAME)
        script->emit->name(script, type_name(writer, type));
    else
        script->emit->token(script, keyword);
}

static void put_dimension(x_writer *writer, const xm_template *declaration, size_t member,
                          const char *dimension)
{
    x_script *script = &writer->script;
    script->emit->token(script, X_TOKEN_OPEN_BRACKET);
    if (text_is_digit(*dimension)) {
        script->emit->dimension(script, (uint32_t)strtoul(dimension, NULL, 10));
    } else {
        for (size_t i = 0; i < MIN_OF(member, X_MAX_MEMBERS); i++) {
            const char *name = declaration->members[i].name;
            if (name && text_equal_nocase(name, dimension))
                dimension = name;
        }
        script->emit->name(script, x_name(&writer->names, dimension));
    }
    script->emit->token(script, X_TOKEN_CLOSE_BRACKET);
}

static void put_member(x_writer *writer, const xm_template *declaration, size_t index)
{
    x_script *script = &writer->script;
    const xm_member *member = &declaration->members[index];
    script->emit->new_line(script);
    if (member->dimension_count > 0)
        script->emit->token(script, X_TOKEN_ARRAY);
    put_type(writer, member->type);
    if (member->name)
        script->emit->name(script, x_name(&writer->names, member->name));
    for (size_t i = 0; i < member->dimension_count; i++)
        put_dimension(writer, declaration, index, member->dimensions[i]);
    script->emit->token(script, X_TOKEN_SEMICOLON);
}

static void put_restrictions(x_writer *writer, const xm_template *declaration)
{
    x_script *script = &writer->script;
    script->emit->new_line(script);
    script->emit->token(script, X_TOKEN_OPEN_BRACKET);
    for (size_t i = 0; declaration->open && i < 3; i++)
        script->emit->token(script, X_TOKEN_DOT);
    for (size_t i = 0; !declaration->open && i < declaration->restriction_count; i++) {
        const xm_restriction *restriction = &declaration->restrictions[i];
        if (i > 0)
            script->emit->token(script, X_TOKEN_COMMA);
        put_type(writer, restriction->name);
        if (*restriction->guid)
            script->emit->guid(script, restriction->guid);
    }
    script->emit->token(script, X_TOKEN_CLOSE_BRACKET);
}

/* D3DX refuses a template that has none. It follows from the name, so that all files agree. */
static const char *make_guid(char guid[static XM_GUID_SIZE], const xm_template *declaration)
{
    const uLong hash = crc32(0, (const Bytef *)declaration->name, (uInt)strlen(declaration->name));
    (void)snprintf(guid, XM_GUID_SIZE, "%08lX-786D-8573-8800-786D65736800", hash & 0xFFFFFFFF);
    return guid;
}

static void write_template(x_writer *writer, const xm_template *declaration)
{
    x_script *script = &writer->script;
    script->emit->new_line(script);
    script->emit->token(script, X_TOKEN_TEMPLATE);
    script->emit->name(script, x_name(&writer->names, declaration->name));
    script->emit->token(script, X_TOKEN_OPEN_BRACE);
    script->depth++;
    char made[XM_GUID_SIZE];
    script->emit->new_line(script);
    script->emit->guid(script,
                       *declaration->guid ? declaration->guid : make_guid(made, declaration));
    for (size_t i = 0; i < declaration->member_count; i++)
        put_member(writer, declaration, i);
    if (declaration->open || declaration->restriction_count > 0)
        put_restrictions(writer, declaration);
    x_end(writer);
}

void x_write_templates(x_writer *writer)
{
    const xm_scene *scene = writer->scene;
    for (size_t i = 0; i < scene->template_count; i++)
        use_member_types(writer, &scene->templates[i]);

    /* Some loaders drop the rest of the header's line. */
    writer->script.emit->new_line(&writer->script);
    for (size_t i = 0; i < x_known_template_count; i++)
        if (writer->declare[i])
            write_template(writer, &x_known_templates[i].declaration);
    for (size_t i = 0; i < scene->template_count; i++)
        write_template(writer, &scene->templates[i]);
}

/* ---- Objects -------------------------------------------------------------------------------- */

enum { VALUES_PER_LINE = 4 };

typedef struct value_cursor {
    x_writer *writer;
    const xm_object *object;
    size_t next, on_line;
} value_cursor;

static void put_next_value(value_cursor *cursor, bool is_signed)
{
    x_script *script = &cursor->writer->script;
    const xm_value *value = &cursor->object->values[cursor->next++];
    if (cursor->next == 1 || value->kind != value[-1].kind || value->kind == XM_VALUE_STRING ||
        cursor->on_line == VALUES_PER_LINE) {
        script->emit->new_line(script);
        cursor->on_line = 0;
    }
    cursor->on_line++;
    if (value->kind == XM_VALUE_INTEGER)
        script->emit->integer(script, value->integer, is_signed);
    else if (value->kind == XM_VALUE_FLOAT)
        script->emit->real(script, value->real);
    else
        x_put_bare_string(cursor->writer, value->string);
}

static bool visit_value(void *context, x_token primitive, xm_value_kind kind, uint32_t *integer)
{
    value_cursor *cursor = context;
    const xm_object *object = cursor->object;
    if (cursor->next == object->value_count || object->values[cursor->next].kind != kind)
        return false;
    if (kind == XM_VALUE_INTEGER)
        *integer = object->values[cursor->next].integer;
    put_next_value(cursor, primitive == X_TOKEN_CHAR || primitive == X_TOKEN_SWORD ||
                               primitive == X_TOKEN_SDWORD);
    return true;
}

static void visit_separator(void *context, x_token mark)
{
    const value_cursor *cursor = context;
    x_script *script = &cursor->writer->script;
    if (cursor->next > 0)
        script->emit->separator(script, mark);
}

void x_write_object(x_writer *writer, const xm_object *object)
{
    if (!object->type) {
        x_put_reference(writer, x_name(&writer->names, object->name));
        return;
    }
    const xm_template *declaration = x_use_template(writer, object->type);
    if (!declaration && writer->found.undeclared++ == 0)
        writer->found.first_undeclared = object;

    const char *type = type_name(writer, object->type);
    x_begin(writer, type, x_name(&writer->names, object->name));
    value_cursor cursor = {.writer = writer, .object = object};
    if (declaration)
        x_template_walk(&writer->templates, declaration,
                        &(x_visitor){visit_value, visit_separator, &cursor});
    /* Values that no template accounts for. Direct3D takes any separator between them. */
    while (cursor.next < object->value_count) {
        put_next_value(&cursor, false);
        visit_separator(&cursor, X_TOKEN_SEMICOLON);
    }
    x_write_objects(writer, &object->children);
    x_end(writer);
}

void x_write_objects(x_writer *writer, const xm_objects *objects)
{
    for (size_t i = 0; i < objects->count; i++)
        x_write_object(writer, &objects->items[i]);
}
