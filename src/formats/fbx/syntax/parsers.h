/* The two sources of a document's records, and what they share. Each reports its own errors. */
#ifndef FORMATS_FBX_SYNTAX_PARSERS_H
#define FORMATS_FBX_SYNTAX_PARSERS_H

#include "formats/fbx/syntax/document.h"

bool fbx_parse_binary(fbx_document *document, const char *bytes, size_t size);
bool fbx_parse_ascii(fbx_document *document, const char *bytes, size_t size);

/* Reads an integer, or failing that a real, which may be spelled as not finite. Returns its end, or
 * NULL if there is no number. */
const char *fbx_parse_number(const char *text, fbx_value *value);

/* Steps over spaces, line breaks and comments in ASCII. */
const char *fbx_skip_space(const char *text);

/* A record's values come before its children, and closing it ends those. */
bool fbx_open_record(fbx_document *document, fbx_text name, xm_location location, size_t depth);
bool fbx_add_value(fbx_document *document, fbx_value value);
bool fbx_add_array(fbx_document *document, fbx_array array);
void fbx_close_record(fbx_document *document, size_t record);

/* Refuses any version but 7. */
bool fbx_check_version(const fbx_document *document, xm_location location);

size_t fbx_number_size(fbx_number_type type);

#endif
