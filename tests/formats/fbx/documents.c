#include "formats/fbx/documents.h"

#include "base/buffer.h"
#include "formats/fbx/syntax/parsers.h"
#include "formats/import/base64.h"

#include <zlib.h>

/* ---- ASCII ---------------------------------------------------------------------------------- */

static const char *or_nothing(const char *text)
{
    return text ? text : "";
}

static const char *with_counts(const char *text)
{
    buffer out = {0};
    for (const char *mark; (mark = strstr(text, "*?")); text = mark + 2) {
        size_t commas = 0;
        bool empty = true;
        for (const char *c = mark; *c != '}'; c++) {
            commas += *c == ',';
            empty = empty && !text_is_digit(*c);
        }
        buffer_add(&out, text, (size_t)(mark - text));
        buffer_format(&out, "*%zu", empty ? 0 : commas + 1);
    }
    buffer_add_text(&out, text);
    return owned(buffer_take(&out));
}

const char *fbx_text_of(fbx_parts parts)
{
    return with_counts(owned(
        text_format("FBXHeaderExtension: { FBXVersion: 7400 %s}\n"
                    "GlobalSettings: { Properties70: { " P(
                        "UnitScaleFactor", "100") "%s} }\n"
                                                  "%sObjects: {\n%s}\nConnections: {\n%s}\n",
                    or_nothing(parts.header), or_nothing(parts.settings), or_nothing(parts.other),
                    or_nothing(parts.objects), or_nothing(parts.links))));
}

const char *fbx_mesh_text(const char *records)
{
    return FBX(owned(text_format(MODEL(1, "thing", "") GEOMETRY(2, "%s"), records)), LINK(2, 1));
}

/* ---- Binary --------------------------------------------------------------------------------- */

typedef struct encoder {
    const fbx_document *document;
    fbx_encoding encoding;
    buffer out;
} encoder;

static void store(const encoder *job, char *bytes, uint64_t value, size_t size)
{
    for (size_t i = 0; i < size; i++)
        bytes[job->encoding.big_endian ? size - 1 - i : i] = (char)(value >> 8 * i);
}

static void put(const encoder *job, buffer *out, uint64_t value, size_t size)
{
    char bytes[8];
    store(job, bytes, value, size);
    buffer_add(out, bytes, size);
}

static void put_number(const encoder *job, buffer *out, char type, fbx_value value)
{
    const double real = value.kind == FBX_REAL ? value.real : (double)value.integer;
    uint64_t bits = 0;
    if (type == 'd')
        memcpy(&bits, &real, sizeof real);
    else if (type == 'f')
        memcpy(&bits, &(float){(float)real}, sizeof(float));
    else
        bits = (uint64_t)value.integer;
    put(job, out, bits, type == 'd' || type == 'l' ? 8 : 4);
}

static char array_type(fbx_text name)
{
    static const char *const doubles[] = {"Vertices", "Normals",   "UV",         "Colors",
                                          "Weights",  "Transform", "FullWeights"};
    for (size_t i = 0; i < COUNT_OF(doubles); i++)
        if (fbx_text_is(name, doubles[i]))
            return 'd';
    if (fbx_text_is(name, "KeyValueFloat") || fbx_text_is(name, "KeyAttrDataFloat"))
        return 'f';
    return fbx_text_is(name, "KeyTime") ? 'l' : 'i';
}

static void put_array(encoder *job, fbx_text name, const fbx_array *array)
{
    const char type = array_type(name);
    buffer items = {0};
    assert_non_null(buffer_reserve(&items, 1));
    const char *at = array->bytes.start;
    for (size_t i = 0; i < array->count; i++) {
        fbx_value value;
        at = fbx_parse_number(at + strspn(at, ", \t\r\n"), &value);
        assert_non_null(at);
        if (value.kind == FBX_INTEGER && fbx_text_is(name, "KeyAttrDataFloat"))
            put_number(job, &items, 'i', value);
        else
            put_number(job, &items, type, value);
    }
    uLongf size = compressBound((uLong)items.size);
    Bytef *packed = owned(malloc(size));
    assert_int_equal(compress(packed, &size, (Bytef *)items.bytes, (uLong)items.size), Z_OK);
    const size_t stored = job->encoding.deflated ? size : items.size;
    buffer_add_char(&job->out, type);
    put(job, &job->out, array->count, 4);
    put(job, &job->out, job->encoding.deflated, 4);
    put(job, &job->out, stored, 4);
    buffer_add(&job->out, job->encoding.deflated ? (char *)packed : items.bytes, stored);
    buffer_free(&items);
}

static void put_string(encoder *job, const fbx_record *record, size_t index)
{
    const char *text = owned(fbx_copy_text(job->document, record->values[index].text));
    const char *separator = index == 1 ? strstr(text, "::") : NULL;
    buffer bytes = {0};
    if (separator)
        buffer_format(&bytes, "%s%c\1%.*s", separator + 2, 0, (int)(separator - text), text);
    else if (fbx_text_is(record->name, "Content"))
        assert_true(base64_decode(&bytes, text, strlen(text)));
    else
        buffer_add_text(&bytes, text);
    buffer_add_char(&job->out, fbx_text_is(record->name, "Content") ? 'R' : 'S');
    put(job, &job->out, bytes.size, 4);
    if (bytes.size > 0)
        buffer_add(&job->out, bytes.bytes, bytes.size);
    buffer_free(&bytes);
}

/* Each number takes the smallest type that holds it, so that all types get used. */
static void put_value(encoder *job, const fbx_record *record, size_t index)
{
    const fbx_value value = record->values[index];
    if (value.kind == FBX_ARRAY) {
        put_array(job, record->name, &job->document->arrays.items[value.array]);
    } else if (value.kind == FBX_TEXT) {
        put_string(job, record, index);
    } else if (value.kind == FBX_REAL) {
        const bool narrow = (float)value.real == value.real;
        buffer_add_char(&job->out, narrow ? 'F' : 'D');
        put_number(job, &job->out, narrow ? 'f' : 'd', value);
    } else {
        size_t rank = 0;
        while (rank < 3 && llabs(value.integer) >= 1LL << ((8 << rank) - 1))
            rank++;
        buffer_add_char(&job->out, "CYIL"[rank]);
        put(job, &job->out, (uint64_t)value.integer, (size_t)1 << rank);
    }
}

static void put_children(encoder *job, const fbx_record *parent)
{
    static const char zeros[25];
    const size_t field = job->encoding.version >= 7500 ? 8 : 4;
    for (const fbx_record *record = NULL; (record = fbx_next_child(parent, record));) {
        const size_t header = job->out.size;
        buffer_add(&job->out, zeros, 3 * field);
        put(job, &job->out, record->name.length, 1);
        buffer_add(&job->out, record->name.start, record->name.length);
        const size_t values = job->out.size;
        for (size_t i = 0; i < record->value_count; i++)
            put_value(job, record, i);
        store(job, job->out.bytes + header + field, record->value_count, field);
        store(job, job->out.bytes + header + 2 * field, job->out.size - values, field);
        if (record->descendant_count > 0)
            put_children(job, record);
        store(job, job->out.bytes + header, job->out.size, field);
    }
    buffer_add(&job->out, zeros, 3 * field + 1);
}

fbx_file fbx_binary_of(const char *text, fbx_encoding encoding)
{
    enum { PADDING = 64 };
    char *padded = owned(calloc(strlen(text) + PADDING, 1));
    memcpy(padded, text, strlen(text) + 1);
    fbx_document document = {.report = test_report()};
    assert_true(fbx_parse(&document, padded, strlen(text)));
    encoder job = {.document = &document, .encoding = encoding};
    buffer_add(&job.out, FBX_BINARY_MAGIC "\0\x1A", 22);
    put(&job, &job.out, encoding.big_endian, 1);
    put(&job, &job.out, encoding.version, 4);
    put_children(&job, document.records.items);
    fbx_document_free(&document);
    const size_t size = job.out.size;
    return (fbx_file){owned(buffer_take(&job.out)), size};
}

/* ---- Loading -------------------------------------------------------------------------------- */

static fbx_file saved(const xm_scene *scene)
{
    fbx_file file = {0};
    const xm_save_options options = {.format = XM_FORMAT_BINARY};
    file.bytes = owned(xm_save_memory(scene, &file.size, &options, NULL));
    return file;
}

xm_scene *load_fbx(const char *text)
{
    static const fbx_encoding encodings[] = {
        {7400, false, false}, {7500, true, false}, {7700, true, true}};
    const char *path = scratch("model.fbx");
    forget_messages();
    const size_t warnings = test_report()->warnings;
    xm_scene *scene = xm_load_memory(text, strlen(text), path, NULL, test_report());
    if (!scene)
        fail_msg("%s", test_messages());
    assert_true(xm_validate(owned_scene(scene), test_report()));
    const fbx_file expected = saved(scene);
    for (size_t i = 0; i < COUNT_OF(encodings); i++) {
        const fbx_file binary = fbx_binary_of(text, encodings[i]);
        xm_report report = {0};
        const fbx_file actual =
            saved(owned_scene(xm_load_memory(binary.bytes, binary.size, path, NULL, &report)));
        assert_int_equal(report.warnings, test_report()->warnings - warnings);
        assert_int_equal(actual.size, expected.size);
        assert_memory_equal(actual.bytes, expected.bytes, expected.size);
    }
    return scene;
}

void assert_fbx_refused(const void *bytes, size_t size, const char *message)
{
    forget_messages();
    assert_null(xm_load_memory(bytes, size, scratch("model.fbx"), NULL, test_report()));
    assert_contains(test_messages(), message);
}

void assert_fbx_text_refused(const char *text, const char *message)
{
    assert_fbx_refused(text, strlen(text), message);
}

/* ---- Looking at scenes ---------------------------------------------------------------------- */

const xm_frame *frame_named(const xm_scene *scene, const char *name)
{
    size_t i = 0;
    while (i < scene->frame_count && strcmp(scene->frames[i].name, name) != 0)
        i++;
    assert_true(i < scene->frame_count);
    return &scene->frames[i];
}

xm_vec3 world_point(const xm_scene *scene, const xm_animation *animation, double seconds,
                    const char *frame, xm_vec3 point)
{
    xm_matrix *world = owned(array_new(scene->frame_count, sizeof *world));
    xm_pose(scene, animation, seconds, world);
    const float *m = world[frame_named(scene, frame) - scene->frames].m;
    float moved[3];
    for (size_t i = 0; i < 3; i++)
        moved[i] = point.x * m[i] + point.y * m[4 + i] - point.z * m[8 + i] + m[12 + i];
    return (xm_vec3){moved[0], moved[1], -moved[2]};
}

void check_vec3(xm_vec3 actual, double x, double y, double z, const char *file, int line)
{
    check_near(actual.x, x, 2e-3, file, line);
    check_near(actual.y, y, 2e-3, file, line);
    check_near(actual.z, z, 2e-3, file, line);
}
