#include "base/report.h"

#include <stdio.h>
#include <string.h>

enum { TEXT_SIZE = 2048, EXCERPT_SIZE = 120, EXCERPT_LEAD = 70 };

/* Copies the part of the line around the column, and returns where the column falls in it. */
static size_t quote_line(char excerpt[static EXCERPT_SIZE], const char *line, size_t column)
{
    const size_t skipped = column > EXCERPT_LEAD ? column - EXCERPT_LEAD : 0;
    const char *start = line + skipped;
    size_t length = 0;
    while (length < EXCERPT_SIZE - 1 && start[length] && !strchr("\r\n", start[length]))
        length++;
    memcpy(excerpt, start, length);
    excerpt[length] = '\0';
    return column - skipped;
}

static bool is_listed(const char *list, const char *id)
{
    for (const char *at = list; at && *at; at += strspn(at, ", ")) {
        const size_t length = strcspn(at, ", ");
        if (text_slice_is_nocase(at, length, id))
            return true;
        at += length;
    }
    return false;
}

void report_vsend(xm_report *report, xm_severity severity, const char *id, place at,
                  const char *format, va_list arguments)
{
    if (!report)
        return;
    if (severity == XM_WARNING && id && is_listed(report->allow, id))
        severity = XM_NOTE;
    report->errors += severity == XM_ERROR;
    report->warnings += severity == XM_WARNING;
    if (!report->on_message)
        return;

    char text[TEXT_SIZE], excerpt[EXCERPT_SIZE];
    if (vsnprintf(text, sizeof text, format, arguments) >= TEXT_SIZE)
        memcpy(text + TEXT_SIZE - sizeof "...", "...", sizeof "...");
    xm_message message = {severity, at.file, at.location, text, NULL, 0, id};
    if (at.line_start) {
        message.excerpt_column = quote_line(excerpt, at.line_start, at.location.column);
        message.excerpt = excerpt;
    }
    report->on_message(&message, report->user);
}

void report_send(xm_report *report, xm_severity severity, const char *id, place at,
                 const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report_vsend(report, severity, id, at, format, arguments);
    va_end(arguments);
}

void report_loss(xm_report *report, xm_severity severity, const char *id, place at,
                 const char *format, ...)
{
    if (report)
        report->losses++;
    va_list arguments;
    va_start(arguments, format);
    report_vsend(report, severity, id, at, format, arguments);
    va_end(arguments);
}

void report_progress(xm_report *report, const char *stage, double share)
{
    if (report && report->on_progress)
        report->on_progress(stage, share, report->user);
}
