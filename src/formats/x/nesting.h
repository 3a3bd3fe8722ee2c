/* How deep Microsoft's D3DX lets objects nest, as measured. Its parser has a stack of a fixed size,
 * of which each open object takes four places, or five once it has a value or a finished child. */
#ifndef FORMATS_X_NESTING_H
#define FORMATS_X_NESTING_H

#include "base/text.h"

enum { X_D3DX_STACK = 491 }; /* the most that the ancestors of any object may take */

/* What an open object of that type takes while its nth child is read, counted from 1. */
static inline size_t x_stack_places(const char *type, size_t type_length, size_t child)
{
    return child == 1 && text_slice_is_nocase(type, type_length, "Frame") ? 4 : 5;
}

#endif
