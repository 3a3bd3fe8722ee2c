/* Braces, references and members, in whichever encoding the script has. */
#include "formats/x/nesting.h"
#include "formats/x/write/writer.h"

#include <stdio.h>
#include <string.h>

static void count_object(x_writer *writer)
{
    x_findings *found = &writer->found;
    if (writer->open.count == 0) {
        found->top_objects++;
        found->objects = found->string_bytes = 0;
    } else {
        x_open_object *parent = &writer->open.items[writer->open.count - 1];
        if (++parent->children > found->most_children) {
            found->most_children = parent->children;
            found->fullest_type = parent->type;
        }
    }
    found->objects++;
    found->most_objects = MAX_OF(found->most_objects, found->objects);
}

void x_begin(x_writer *writer, const char *type, const char *name)
{
    x_script *script = &writer->script;
    count_object(writer);
    size_t stack = 0;
    if (writer->open.count > 0) {
        const x_open_object *parent = &writer->open.items[writer->open.count - 1];
        stack =
            parent->stack + x_stack_places(parent->type, strlen(parent->type), parent->children);
    }
    writer->found.too_deep |= stack > X_D3DX_STACK;
    if (!LIST_PUSH(writer->open, (x_open_object){.type = type, .stack = stack}))
        script->bytes.failed = true;
    script->emit->new_line(script);
    script->emit->name(script, type);
    if (name && *name) {
        script->emit->name(script, name);
        writer->found.longest_name = MAX_OF(writer->found.longest_name, strlen(name));
    }
    script->emit->token(script, X_TOKEN_OPEN_BRACE);
    script->depth++;
}

void x_end(x_writer *writer)
{
    x_script *script = &writer->script;
    script->depth--;
    writer->open.count = MIN_OF(writer->open.count, script->depth);
    script->emit->new_line(script);
    script->emit->token(script, X_TOKEN_CLOSE_BRACE);
    if (script->depth == 0)
        script->emit->new_line(script);
}

void x_put_reference(x_writer *writer, const char *name)
{
    x_script *script = &writer->script;
    count_object(writer);
    script->emit->new_line(script);
    script->emit->token(script, X_TOKEN_OPEN_BRACE);
    script->emit->name(script, name);
    script->emit->token(script, X_TOKEN_CLOSE_BRACE);
}

void x_put_integer(x_writer *writer, size_t value)
{
    x_script *script = &writer->script;
    script->emit->new_line(script);
    script->emit->integer(script, (uint32_t)value, false);
    script->emit->separator(script, X_TOKEN_SEMICOLON);
}

static void add_float(x_script *script, float value, x_token mark)
{
    script->emit->real(script, value);
    script->emit->separator(script, mark);
}

void x_put_float(x_writer *writer, float value)
{
    writer->script.emit->new_line(&writer->script);
    add_float(&writer->script, value, X_TOKEN_SEMICOLON);
}

void x_put_color(x_writer *writer, xm_color color, bool with_alpha)
{
    x_script *script = &writer->script;
    x_put_float(writer, color.r);
    add_float(script, color.g, X_TOKEN_SEMICOLON);
    add_float(script, color.b, X_TOKEN_SEMICOLON);
    if (with_alpha)
        add_float(script, color.a, X_TOKEN_SEMICOLON);
    script->emit->separator(script, X_TOKEN_SEMICOLON);
}

void x_put_matrix(x_writer *writer, const xm_matrix *matrix)
{
    x_script *script = &writer->script;
    for (size_t i = 0; i < 16; i++) {
        if (i % 4 == 0)
            script->emit->new_line(script);
        add_float(script, matrix->m[i], i < 15 ? X_TOKEN_COMMA : X_TOKEN_SEMICOLON);
    }
    script->emit->separator(script, X_TOKEN_SEMICOLON);
}

/* Most loaders end a string at a quote, escaped or not, and some at a line break. A .X file that
 * had one keeps it. */
static const char string_enders[] = "\"\r\n";

static bool is_cut_short(const x_writer *writer, const char *text)
{
    return writer->script.emit == &x_text_emitter && writer->names.naming == X_NAMING_PORTABLE &&
           strpbrk(text, string_enders);
}

static void put_without_enders(x_writer *writer, const char *text)
{
    char *line = text_copy(text);
    if (!line) {
        writer->script.bytes.failed = true;
        return;
    }
    for (char *at = line; (at = strpbrk(at, string_enders));)
        *at = '_';
    writer->script.emit->string(&writer->script, line);
    x_findings *found = &writer->found;
    if (found->changed_strings++ == 0)
        (void)snprintf(found->first_changed_string, sizeof found->first_changed_string, "%s", line);
    free(line);
}

void x_put_bare_string(x_writer *writer, const char *text)
{
    x_findings *found = &writer->found;
    text = text ? text : "";
    found->string_bytes += strlen(text) + 1;
    found->most_string_bytes = MAX_OF(found->most_string_bytes, found->string_bytes);
    if (is_cut_short(writer, text))
        put_without_enders(writer, text);
    else
        writer->script.emit->string(&writer->script, text);
}

void x_put_string(x_writer *writer, const char *text, x_token mark)
{
    x_script *script = &writer->script;
    script->emit->new_line(script);
    x_put_bare_string(writer, text);
    script->emit->separator(script, mark);
}

void x_put_array(x_writer *writer, x_array array)
{
    if (array.count > 0)
        writer->script.emit->array(&writer->script, &array);
}

void x_put_counted(x_writer *writer, x_array array)
{
    x_put_integer(writer, array.count);
    x_put_array(writer, array);
}
