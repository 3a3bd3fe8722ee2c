/* The steps of reading: the header, inflating, the grammar, and then saying what was found. */
#include "formats/x/read/read.h"

#include "base/conflict.h"
#include "formats/x/read/mszip.h"
#include "formats/x/read/reader.h"

#include <string.h>

typedef struct header {
    size_t offset; /* what an editor put in front of it */
    xm_format format;
    size_t float_size;
} header;

static bool refuse_header(const source *in, const char *bytes, size_t offset, const char *problem,
                          xm_report *report)
{
    const x_lexer text = {.encoding = &x_text_encoding, .bytes = bytes, .size = in->size};
    place at = x_lexer_place(&text, &(x_line_counter){0}, offset);
    at.file = in->name;
    return report_error(report, at, "%s", problem);
}

static bool read_header(const source *in, const char *bytes, header *found, xm_report *report)
{
    static const char *const words[] = {"txt ", "bin ", "tzip", "bzip"}; /* in xm_format's order */
    const char *start = text_skip_bom_and_space(bytes);
    found->offset = (size_t)(start - bytes);
    if (found->offset == in->size)
        return report_error(report, IN_FILE(in->name), "the file is empty");
    if (conflict_is_marker(start))
        return refuse_header(in, bytes, found->offset, CONFLICT_MESSAGE, report);
    if (!text_slice_is_nocase(start, 4, "xof "))
        return refuse_header(in, bytes, found->offset,
                             "this is not a .X file, which starts like 'xof 0303txt 0032'", report);
    if (in->size - found->offset < X_HEADER_SIZE)
        return refuse_header(in, bytes, found->offset, "the file is cut off in its header", report);
    if (memcmp(start + 4, "03", 2) != 0 || !text_is_digit(start[6]) || !text_is_digit(start[7]))
        return refuse_header(in, bytes, found->offset + 4, "expected the version 0302 or 0303",
                             report);
    for (xm_format format = XM_FORMAT_TEXT; format <= XM_FORMAT_BZIP; format++)
        if (text_slice_is_nocase(start + 8, 4, words[format - XM_FORMAT_TEXT]))
            found->format = format;
    if (found->format == XM_FORMAT_AUTO)
        return refuse_header(in, bytes, found->offset + 8,
                             "expected the encoding 'txt ', 'bin ', 'tzip' or 'bzip'", report);
    found->float_size = memcmp(start + 12, "0064", 4) == 0 ? sizeof(double) : sizeof(float);
    if (found->float_size == sizeof(float) && memcmp(start + 12, "0032", 4) != 0)
        return refuse_header(in, bytes, found->offset + 12, "expected the float size 0032 or 0064",
                             report);
    return true;
}

/* What reading a body starts from. */
typedef struct request {
    x_lexer lexer; /* at the start of the body */
    xm_format format;
    const source *in;
    const xm_load_options *options;
    const x_inspector *inspector;
} request;

static void reader_free(x_reader *reader)
{
    if (!reader)
        return;
    xm_free(reader->scene);
    x_templates_free(&reader->templates);
    name_map_free(&reader->declared);
    for (x_target kind = 0; kind < X_TARGET_COUNT; kind++)
        name_map_free(&reader->targets[kind]);
    free(reader->links.items);
    free(reader->loose_parts.items);
    free(reader->vertex_runs.items);
    free(reader->far_frames.items);
    free(reader);
}

/* NULL when memory runs out. */
static x_reader *reader_new(const request *given)
{
    x_reader *reader = calloc(1, sizeof *reader);
    xm_scene *scene = calloc(1, sizeof *scene);
    if (!reader || !scene) {
        free(reader);
        free(scene);
        return NULL;
    }
    scene->format = given->format;
    reader->lexer = given->lexer;
    reader->path = given->in->path;
    reader->options = given->options;
    reader->templates.scene = reader->scene = scene;
    reader->declared.ignore_case = true;
    reader->frame = reader->placeholder = XM_NONE;
    reader->inspecting = given->inspector != NULL;
    reader->value_by_value = reader->inspecting || given->options->lossless;

    x_lexer_seek(&reader->lexer, given->lexer.next);
    x_inspect_file(reader, given->lexer.next);
    return reader;
}

/* Replaces the reader by one that has read the file with its vertices shifted, if they can be. */
static bool read_centered(x_reader **reader, const request *given, vector shift, bool *centered)
{
    vector moved = {0};
    if (!x_shift_in_scene((*reader)->scene, shift, &moved, centered))
        return false;
    x_reader *again = *centered ? reader_new(given) : NULL;
    if (!again)
        return !*centered;
    reader_free(*reader);
    *reader = again;
    again->shift = &shift;
    const bool ok = x_read_body(again);
    again->shift = NULL;
    memcpy(again->scene->origin, (double[]){moved.x, moved.y, moved.z},
           sizeof again->scene->origin);
    return ok;
}

static bool settle_origin(x_reader **reader, const request *given, x_distance *found)
{
    found->is_far = x_is_far_from_origin(*reader, &found->survey);
    if (!found->is_far)
        return x_settle_far_frames(*reader, found);
    return !given->options->center ||
           read_centered(reader, given, precision_offset(&found->survey), &found->centered);
}

static xm_scene *read_scene(const request *given, bool short_blocks, xm_report *report)
{
    const place whole = IN_FILE(given->in->name);
    x_reader *reader = reader_new(given);
    if (!reader) {
        report_no_memory(report);
        return NULL;
    }
    x_distance distance = {0};
    const bool ok = x_read_body(reader) && settle_origin(&reader, given, &distance);
    if (short_blocks)
        x_notice(reader, X_QUIRK_SHORT_BLOCKS, X_HEADER_SIZE);

    x_report_findings(reader, !ok, whole.file, given->inspector, report);
    if (ok && distance.is_far && !given->options->center)
        precision_warn(&distance.survey, whole, report);
    else if (ok && distance.is_far && !distance.centered)
        report_loss(report, XM_WARNING, "far-from-origin", whole,
                    "precision is lost far from the origin: --center cannot shift vertices before "
                    "rounding where bones, animations or differently turned frames move them");
    xm_scene *scene = ok ? reader->scene : NULL;
    if (ok)
        reader->scene = NULL;
    reader_free(reader);
    return scene;
}

xm_scene *x_inspect(source *in, const xm_load_options *options, const x_inspector *inspector,
                    xm_report *report)
{
    const char *bytes = source_contents(in, report);
    header found = {0};
    if (!bytes || !read_header(in, bytes, &found, report))
        return NULL;
    /* The table of formats would say this too, but would link every other format in. */
    const bool binary = found.format == XM_FORMAT_BINARY || found.format == XM_FORMAT_BZIP;
    const bool compressed = found.format == XM_FORMAT_TZIP || found.format == XM_FORMAT_BZIP;
    x_lexer lexer = {.encoding = binary ? &x_binary_encoding : &x_text_encoding,
                     .bytes = bytes,
                     .size = in->size,
                     .next = found.offset + X_HEADER_SIZE,
                     .threads = options->threads,
                     .float_size = found.float_size};
    if (!x_classify_charset(options->charset, &lexer.charset)) {
        report_no_memory(report);
        return NULL;
    }
    x_inflated inflated = {0};
    if (compressed) {
        inflated = x_mszip_inflate(bytes + found.offset, in->size - found.offset, in->name, report);
        if (!inflated.bytes)
            return NULL;
        lexer.bytes = inflated.bytes;
        lexer.size = inflated.size;
        lexer.next = X_HEADER_SIZE;
    }
    const request given = {lexer, found.format, in, options, inspector};
    xm_scene *scene = read_scene(&given, inflated.chains_short_blocks, report);
    free(inflated.bytes);
    return scene;
}

xm_scene *x_read(source *in, const xm_load_options *options, xm_report *report)
{
    return x_inspect(in, options, NULL, report);
}

format_match x_sniff(const char *head)
{
    const bool has_signature = text_slice_is_nocase(text_skip_bom_and_space(head), 4, "xof ");
    return has_signature ? FORMAT_CERTAIN : FORMAT_NO_MATCH;
}
