/* Windows only: UTF-8 to and from the UTF-16 of its calls. Each returns a new string or NULL. */
#ifndef BASE_WIDE_H
#define BASE_WIDE_H

#include <stddef.h>

wchar_t *wide_from_utf8(const char *text);
char *wide_to_utf8(const wchar_t *text);

#endif
