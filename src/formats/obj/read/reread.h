/* The slow route over a file's text, for the digits and comments that parsing does not keep. */
#ifndef FORMATS_OBJ_READ_REREAD_H
#define FORMATS_OBJ_READ_REREAD_H

#include "base/source.h"
#include "formats/obj/read/statement.h"

typedef void obj_visitor(void *context, const obj_statement *statement);

/* Visits each statement of an OBJ or MTL in order, blank lines too. False after an error. */
bool obj_reread(const source *in, obj_visitor *visit, void *context, xm_report *report);

typedef struct obj_decimal {
    double value;
    double unit; /* of its last digit that is not 0 */
} obj_decimal;

/* One of the finite fields of obj_numbers, to the precision of a double. */
obj_decimal obj_read_decimal(span field);

#endif
