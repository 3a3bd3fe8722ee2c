/* Sending messages to an xm_report, which may be NULL. Use the caller's thread only. */
#ifndef BASE_REPORT_H
#define BASE_REPORT_H

#include "base/text.h"
#include "xmesh.h"

/* What a message is about. */
typedef struct place {
    const char *file;
    xm_location location;
    const char *line_start; /* optional: the location's line, up to a line break or NUL, to quote */
} place;

#define NOWHERE ((place){0})
#define IN_FILE(path) ((place){.file = (path)})
#define AT(path, where) ((place){.file = (path), .location = (where)})

/* Texts start in lower case, have no final stop, and say what to do where there is a remedy. None
 * of these allocates, so very long texts are cut short.
 *
 * Whatever may be a warning has an ID, such as "missing-texture", by which users allow it. One ID
 * stands for one kind of trouble, in every format, and never changes. Others have NULL. */
void report_send(xm_report *report, xm_severity severity, const char *id, place at,
                 const char *format, ...) PRINTF_LIKE(5, 6);
void report_vsend(xm_report *report, xm_severity severity, const char *id, place at,
                  const char *format, va_list arguments) PRINTF_LIKE(5, 0);

/* Says that part of the input is left out, which also stops a lossless save. */
void report_loss(xm_report *report, xm_severity severity, const char *id, place at,
                 const char *format, ...) PRINTF_LIKE(5, 6);

/* An error is an expression that is false, so that `return report_error(...)` fails. */
#define report_error(report, ...)                                                                  \
    report_failed((report_send(report, XM_ERROR, NULL, __VA_ARGS__), false))
#define report_warning(report, id, ...) report_send(report, XM_WARNING, id, __VA_ARGS__)
#define report_note(report, ...) report_send(report, XM_NOTE, NULL, __VA_ARGS__)

static inline bool report_failed(bool result)
{
    return result;
}

static inline bool report_no_memory(xm_report *report)
{
    return report_error(report, NOWHERE, "out of memory");
}

void report_progress(xm_report *report, const char *stage, double share);

/* Something that may happen a million times and is reported once, with a count. */
typedef struct tally {
    size_t count;
    xm_location first;
} tally;

static inline void tally_add(tally *seen, xm_location location)
{
    if (seen->count++ == 0)
        seen->first = location;
}

#endif
