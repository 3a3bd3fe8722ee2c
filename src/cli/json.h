/* JSON on one line, valid whatever the bytes. Each call adds a member or, where `key` is NULL, an
 * element, with the comma that it needs. */
#ifndef CLI_JSON_H
#define CLI_JSON_H

#include "base/buffer.h"
#include "xmesh.h"

#include <stdint.h>

/* NULL gives null. Text is decoded by --charset, and bytes that still are not UTF-8 give U+FFFD. */
void json_text(buffer *out, const char *key, const char *text);
void json_bool(buffer *out, const char *key, bool value);
void json_count(buffer *out, const char *key, uint64_t value);
/* A number that is not finite gives null. */
void json_float(buffer *out, const char *key, float value);
void json_double(buffer *out, const char *key, double value);
void json_no_value(buffer *out, const char *key);

/* `bracket` is '{' or '[', and then '}' or ']'. */
void json_open(buffer *out, const char *key, char bracket);
void json_close(buffer *out, char bracket);

/* An element of `messages`. `file` stands in when the message names none. */
void json_message(buffer *out, const xm_message *message, const char *file);

/* Adds members or elements that were gathered in another buffer. */
void json_splice(buffer *out, const buffer *members);

#endif
