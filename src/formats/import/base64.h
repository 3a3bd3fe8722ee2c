/* Bytes as text, as data URIs and ASCII FBX hold them. */
#ifndef FORMATS_IMPORT_BASE64_H
#define FORMATS_IMPORT_BASE64_H

#include "base/buffer.h"

/* Adds the bytes that the text stands for, passing over white space and padding. False if it holds
 * anything else. Running out of memory is left in the buffer's `failed`. */
bool base64_decode(buffer *out, const char *text, size_t length);

void base64_encode(buffer *out, const void *bytes, size_t size);

#endif
