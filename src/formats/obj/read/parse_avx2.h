/* The plainest fields of a line, several at once. What these decline, the quick route reads. */
#ifndef FORMATS_OBJ_READ_PARSE_AVX2_H
#define FORMATS_OBJ_READ_PARSE_AVX2_H

#include "base/avx2.h"
#include "formats/obj/read/model.h"

#ifdef HAVE_AVX2
/* Reads two or three decimals, each after one space, with at most 15 digits and no exponent.
 * Returns their end, or NULL. */
const char *obj_wide_pair(const char *at, float values[static 4]);
const char *obj_wide_triple(const char *at, float values[static 4]);

/* Reads corners for as long as each follows one space and has only positive indices. Stores them
 * after the values' last corner, and returns how many they are. */
size_t obj_wide_corners(const char **text, obj_values *values);
#endif

#endif
