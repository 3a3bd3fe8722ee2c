#include "formats/fbx/syntax/document.h"

#include "formats/fbx/syntax/parsers.h"

#include <math.h>

/* ---- Building ------------------------------------------------------------------------------- */

bool fbx_open_record(fbx_document *document, fbx_text name, xm_location location, size_t depth)
{
    if (depth > FBX_MAX_RECORD_DEPTH)
        return report_error(document->report, AT(document->name, location),
                            "records are nested more than %d deep, which is the limit",
                            FBX_MAX_RECORD_DEPTH);
    if (!LIST_PUSH(document->records, (fbx_record){.name = name, .location = location}))
        return report_no_memory(document->report);
    return true;
}

bool fbx_add_value(fbx_document *document, fbx_value value)
{
    if (!LIST_PUSH(document->values, value))
        return report_no_memory(document->report);
    document->records.items[document->records.count - 1].value_count++;
    return true;
}

bool fbx_add_array(fbx_document *document, fbx_array array)
{
    array.record = document->records.count - 1;
    if (array.count > FBX_MAX_ARRAY_COUNT)
        return report_error(
            document->report, FBX_AT(document, &document->records.items[array.record]),
            "the array has %zu numbers, and the limit is %d", array.count, FBX_MAX_ARRAY_COUNT);
    const fbx_value value = {.kind = FBX_ARRAY, .array = document->arrays.count};
    if (!LIST_PUSH(document->arrays, array))
        return report_no_memory(document->report);
    return fbx_add_value(document, value);
}

void fbx_close_record(fbx_document *document, size_t record)
{
    document->records.items[record].descendant_count = document->records.count - record - 1;
}

bool fbx_check_version(const fbx_document *document, xm_location location)
{
    if (document->version >= 7000 && document->version < 8000)
        return true;
    return report_error(document->report, AT(document->name, location),
                        "this is FBX version %lld, and xmesh reads versions 7000 to 7999; export "
                        "it again as FBX 2011 to 2020, or convert it with Autodesk's FBX Converter",
                        (long long)document->version);
}

size_t fbx_number_size(fbx_number_type type)
{
    if (type == FBX_BYTE)
        return 1;
    return type == FBX_INT64 || type == FBX_DOUBLE ? 8 : 4;
}

/* The list of values moves while it grows, so the records learn their places last. */
static void point_to_values(fbx_document *document)
{
    size_t first = 0;
    for (size_t i = 0; i < document->records.count; i++) {
        fbx_record *record = &document->records.items[i];
        record->values = record->value_count ? &document->values.items[first] : NULL;
        first += record->value_count;
    }
}

bool fbx_parse(fbx_document *document, const char *bytes, size_t size)
{
    document->binary = memcmp(bytes, FBX_BINARY_MAGIC, sizeof FBX_BINARY_MAGIC) == 0;
    if (!fbx_open_record(document, (fbx_text){"", 0}, (xm_location){0}, 0))
        return false;
    if (!(document->binary ? fbx_parse_binary : fbx_parse_ascii)(document, bytes, size))
        return false;
    fbx_close_record(document, 0);
    point_to_values(document);
    if (document->binary)
        return true;

    const fbx_record *header = fbx_child(document->records.items, "FBXHeaderExtension");
    const fbx_record *version = fbx_child(header, "FBXVersion");
    if (!version)
        return report_error(document->report, AT(document->name, ((xm_location){1, 1, 0})),
                            "this is not an FBX file of version 7: it states no FBXVersion");
    document->version = fbx_integer(version, 0, 0);
    return fbx_check_version(document, version->location);
}

void fbx_document_free(fbx_document *document)
{
    for (size_t i = 0; i < document->arrays.count; i++)
        free(document->arrays.items[i].items);
    free(document->arrays.items);
    free(document->values.items);
    free(document->records.items);
}

/* ---- Looking things up ---------------------------------------------------------------------- */

const fbx_record *fbx_next_child(const fbx_record *parent, const fbx_record *child)
{
    if (!parent)
        return NULL;
    const fbx_record *next = child ? child + 1 + child->descendant_count : parent + 1;
    return next <= parent + parent->descendant_count ? next : NULL;
}

const fbx_record *fbx_child(const fbx_record *parent, const char *name)
{
    for (const fbx_record *child = NULL; (child = fbx_next_child(parent, child));)
        if (fbx_text_is(child->name, name))
            return child;
    return NULL;
}

static bool has_value(const fbx_record *record, size_t index, fbx_value_kind kind)
{
    return record && index < record->value_count && record->values[index].kind == kind;
}

double fbx_number(const fbx_record *record, size_t index, double fallback)
{
    if (has_value(record, index, FBX_INTEGER))
        return (double)record->values[index].integer;
    if (has_value(record, index, FBX_REAL) && isfinite(record->values[index].real))
        return record->values[index].real;
    return fallback;
}

int64_t fbx_integer(const fbx_record *record, size_t index, int64_t fallback)
{
    if (has_value(record, index, FBX_INTEGER))
        return record->values[index].integer;
    if (has_value(record, index, FBX_REAL) && fabs(record->values[index].real) < 0x1p63)
        return (int64_t)record->values[index].real;
    return fallback;
}

fbx_text fbx_string(const fbx_record *record, size_t index)
{
    return has_value(record, index, FBX_TEXT) ? record->values[index].text : (fbx_text){"", 0};
}

/* The length of the escape that starts the text, or 0. */
static size_t read_escape(const char *text, char *meaning)
{
    static const struct {
        const char *spelling;
        char meaning;
    } escapes[] = {{"&quot;", '"'}, {"&cr;", '\r'}, {"&lf;", '\n'}};
    for (size_t i = 0; i < COUNT_OF(escapes); i++) {
        const size_t length = strlen(escapes[i].spelling);
        if (strncmp(text, escapes[i].spelling, length) == 0) {
            *meaning = escapes[i].meaning;
            return length;
        }
    }
    return 0;
}

char *fbx_copy_text(const fbx_document *document, fbx_text text)
{
    char *copy = text_slice(text.start, text.length);
    if (!copy || document->binary)
        return copy;
    char *end = copy;
    for (const char *at = copy; *at;) {
        char c = *at;
        const size_t length = read_escape(at, &c);
        at += MAX_OF(length, 1);
        *end++ = c;
    }
    *end = '\0';
    return copy;
}
