/* Decoding the arrays of a document: the reader marks those that it needs, and then they are all
 * decoded at once, on all cores. */
#ifndef FORMATS_FBX_SYNTAX_ARRAYS_H
#define FORMATS_FBX_SYNTAX_ARRAYS_H

#include "formats/fbx/syntax/document.h"

/* Marks the array in the parent's child of that name. Without such a child the array is empty.
 * Returns false after an error: the child holds something else. */
bool fbx_want_array(fbx_document *document, const fbx_record *parent, const char *name,
                    fbx_number_type type, const fbx_array **array);

/* Gives each marked array its items. Floats that are not finite become 0, with a warning, while
 * doubles stay as they are. Integers beyond their type become its smallest value. */
bool fbx_decode_arrays(fbx_document *document, unsigned threads);

#endif
