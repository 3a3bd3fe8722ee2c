/* Quirks, repairs and the error. Each kind is kept once, with a count, and all are sent at the end.
 */
#include "formats/x/read/reader.h"

#include <stdio.h>

void x_notice(x_reader *reader, x_quirk quirk, size_t offset)
{
    x_finding *finding = &reader->findings[quirk];
    if (finding->count++ == 0)
        finding->offset = offset;
}

static PRINTF_LIKE(3, 0) void describe(x_finding *finding, size_t offset, const char *format,
                                       va_list arguments)
{
    if (*finding->repair)
        return;
    finding->offset = offset;
    (void)vsnprintf(finding->repair, sizeof finding->repair, format, arguments);
}

void x_repair(x_reader *reader, x_quirk quirk, size_t offset, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    reader->findings[quirk].count++;
    describe(&reader->findings[quirk], offset, format, arguments);
    va_end(arguments);
}

void x_drop(x_reader *reader, x_quirk quirk, size_t offset, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    reader->findings[quirk].count++;
    reader->findings[quirk].loss = true;
    describe(&reader->findings[quirk], offset, format, arguments);
    va_end(arguments);
}

void x_note_loss(x_reader *reader, x_quirk quirk, size_t offset, const char *text)
{
    if (reader->options->lossless)
        x_drop(reader, quirk, offset, "%s", text);
}

void x_set_error(x_reader *reader, size_t offset, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    describe(&reader->error, offset, format, arguments);
    va_end(arguments);
}

void x_set_unexpected(x_reader *reader, const char *wanted)
{
    const x_lexeme *token = &reader->lexer.token;
    char found[80], within[80] = "";
    if (reader->object)
        (void)snprintf(within, sizeof within, " in this %.*s", X_QUOTE(reader->object->type_name));
    if (token->kind == X_LEXEME_STRING || token->kind == X_LEXEME_GUID)
        (void)snprintf(found, sizeof found, token->kind == X_LEXEME_GUID ? "a GUID" : "a string");
    else if (token->text.start)
        (void)snprintf(found, sizeof found, "'%.*s'", X_QUOTE(token->text));
    else
        (void)snprintf(found, sizeof found, "the number %.9g", token->real);

    if (token->kind == X_LEXEME_BAD)
        x_set_error(reader, token->offset, "%s", token->text.start);
    else if (token->kind == X_LEXEME_END)
        x_set_error(reader, token->offset, "the file is cut off where %s should follow%s", wanted,
                    within);
    else
        x_set_error(reader, token->offset, "expected %s%s, but found %s", wanted, within, found);
}

xm_location x_locate(x_reader *reader, size_t offset)
{
    /* A part that is read again lies behind, and counting up to it each time would be quadratic. */
    return x_lexer_place(&reader->lexer, &reader->lines, MAX_OF(offset, reader->lines.offset))
        .location;
}

/* The ID of the warning about a repair. */
static const char *id_of(x_quirk quirk)
{
    switch (quirk) {
    case X_QUIRK_NO_OBJECT:
        return "no-faces";
    case X_QUIRK_STRAY_BRACE:
    case X_QUIRK_OPEN_BRACE:
    case X_QUIRK_MISPLACED:
    case X_QUIRK_REPEATED_PART:
    case X_QUIRK_FURTHER_UVS:
        return "misplaced";
    case X_QUIRK_NON_FINITE:
    case X_QUIRK_BINARY_NON_FINITE:
        return "not-finite";
    case X_QUIRK_SHORT_FACE:
    case X_QUIRK_CONCAVE_FACE:
        return "bad-face";
    case X_QUIRK_BAD_NORMALS:
    case X_QUIRK_BAD_COLORS:
    case X_QUIRK_BAD_COLOR_INDEX:
    case X_QUIRK_BAD_ORIGINALS:
    case X_QUIRK_BAD_MATERIAL_INDEX:
    case X_QUIRK_BAD_WEIGHT_INDEX:
        return "bad-index";
    case X_QUIRK_DANGLING_REFERENCE:
    case X_QUIRK_FRAME_REFERENCE:
        return "bad-reference";
    case X_QUIRK_REAL_INTEGER:
    case X_QUIRK_BAD_KEYS:
    case X_QUIRK_NEGATIVE_TIME:
        return "bad-keys";
    case X_QUIRK_BYTE_COLORS:
        return "color-range";
    case X_QUIRK_ROUNDED_DOUBLE:
        return "rounded";
    case X_QUIRK_STALE_OBJECT:
        return "stale-objects";
    default:
        return "wrong-count";
    }
}

static void send_repair(const x_sighting *sighting, bool loss, xm_report *report)
{
    const bool harmless =
        sighting->quirk >= X_QUIRK_FIRST_BLAMELESS && sighting->quirk < X_QUIRK_ROUNDED_DOUBLE;
    const xm_severity severity = harmless ? XM_NOTE : XM_WARNING;
    const char *id = harmless ? NULL : sighting->id;
    const place at = AT(sighting->first.file, sighting->first.location);
    char more[48] = "";
    if (sighting->count > 1)
        (void)snprintf(more, sizeof more, " (and %zu more like it)", sighting->count - 1);
    if (loss)
        report_loss(report, severity, id, at, "%s%s", sighting->repair, more);
    else
        report_send(report, severity, id, at, "%s%s", sighting->repair, more);
}

static x_finding *earliest_finding(x_reader *reader, bool repairs_only)
{
    x_finding *earliest = NULL;
    for (x_finding *next = reader->findings; next < reader->findings + X_QUIRK_COUNT; next++)
        if (next->count > 0 && (*next->repair || !repairs_only) &&
            (!earliest || next->offset < earliest->offset))
            earliest = next;
    return earliest;
}

void x_report_findings(x_reader *reader, bool failed, const char *file,
                       const x_inspector *inspector, xm_report *report)
{
    for (x_finding *finding; (finding = earliest_finding(reader, !inspector)); finding->count = 0) {
        x_sighting sighting = {
            .quirk = (x_quirk)(finding - reader->findings),
            .count = finding->count,
            .first = x_lexer_place(&reader->lexer, &reader->lines, finding->offset),
            .repair = *finding->repair ? finding->repair : NULL,
        };
        sighting.first.file = file;
        sighting.id = id_of(sighting.quirk);
        if (inspector)
            inspector->on_sighting(&sighting, inspector->context);
        else
            send_repair(&sighting, finding->loss, report);
    }
    if (failed && *reader->error.repair) {
        place at = x_lexer_place(&reader->lexer, &reader->lines, reader->error.offset);
        at.file = file;
        report_error(report, at, "%s%s", reader->error.repair,
                     reader->brace_in_character ? "; if its names are in Shift-JIS, GBK or Big5, "
                                                  "give that --charset"
                                                : "");
    } else if (failed) {
        report_no_memory(report);
    }
}
