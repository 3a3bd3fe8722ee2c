#include "formats/obj/read/reread.h"

#include "base/number.h"
#include "formats/obj/read/chunk.h"

#include <errno.h>

/* Returns the number of the chunk's last line. */
static size_t visit_chunk(span text, size_t line, obj_visitor *visit, void *context)
{
    for (char *at = text.start; at != text.end; line++) {
        const obj_statement statement = obj_statement_at(at, text.end, line);
        visit(context, &statement);
        line += statement.joins;
        if (statement.end == text.end)
            break;
        at = MIN_OF(obj_after_break(statement.end), text.end);
    }
    return line;
}

bool obj_reread(const source *in, obj_visitor *visit, void *context, xm_report *report)
{
    obj_chunk chunk = {0};
    size_t line = 1;
    bool ok = true;
    for (size_t i = 0; ok && i < obj_chunk_count(in); i++) {
        ok = obj_chunk_read(&chunk, in, i);
        if (ok)
            line = visit_chunk(chunk.text, line, visit, context);
        else if (errno == ENOMEM)
            report_no_memory(report);
        else
            report_error(report, IN_FILE(in->name), "cannot read: %s", strerror(errno));
    }
    obj_chunk_free(&chunk);
    return ok;
}

static int64_t read_exponent(const char *at, const char *end)
{
    const bool negative = *at == '-';
    int64_t exponent = 0;
    for (at += negative || *at == '+'; at < end; at++)
        exponent = MIN_OF(exponent * 10 + (*at - '0'), INT32_MAX);
    return negative ? -exponent : exponent;
}

obj_decimal obj_read_decimal(span field)
{
    enum { FAR_BEYOND_FLOATS = 200 };
    const bool negative = *field.start == '-';
    const char *at = field.start + (negative || *field.start == '+');
    uint64_t digits = 0;
    int64_t exponent = 0;
    bool in_fraction = false;
    for (; at < field.end && text_lower(*at) != 'e'; at++) {
        if (!text_is_digit(*at)) {
            in_fraction = true;
        } else if (digits < INT64_MAX / 10) {
            digits = 10 * digits + (uint64_t)(*at - '0');
            exponent -= in_fraction;
        } else {
            exponent += !in_fraction;
        }
    }
    if (at < field.end)
        exponent += read_exponent(at + 1, field.end);
    for (; digits > 0 && digits % 10 == 0; digits /= 10)
        exponent++;
    const int power = (int)MAX_OF(-FAR_BEYOND_FLOATS, MIN_OF(exponent, FAR_BEYOND_FLOATS));
    const double size = number_times_ten_to((double)digits, power);
    return (obj_decimal){negative ? -size : size, number_times_ten_to(1, power)};
}
