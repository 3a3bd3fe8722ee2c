/* A growing run of bytes. Running out of memory is remembered, so one check at the end is enough.
 */
#ifndef BASE_BUFFER_H
#define BASE_BUFFER_H

#include "base/text.h"

/* Zero is an empty one. */
typedef struct buffer {
    char *bytes;
    size_t size, capacity;
    bool failed;
} buffer;

/* Returns the end of the content with room for `extra` bytes, or NULL. The caller adds to `size`.
 */
char *buffer_reserve(buffer *out, size_t extra);
void buffer_add(buffer *out, const void *bytes, size_t size);
void buffer_add_text(buffer *out, const char *text);
void buffer_add_char(buffer *out, char c);
void buffer_format(buffer *out, const char *format, ...) PRINTF_LIKE(2, 3);

/* Hands over the content, with a NUL after it, and empties the buffer. NULL if it had failed. */
char *buffer_take(buffer *out);
void buffer_free(buffer *out);

#endif
