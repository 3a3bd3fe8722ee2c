/* Text from one named encoding to another, by the system's converter. */
#ifndef BASE_CHARSET_H
#define BASE_CHARSET_H

#include "xmesh.h"

bool charset_is_known(const char *name);
/* The same with an error, for a name that may also be NULL. */
bool charset_check(const char *name, xm_report *report);

/* The encoding to take a name from a model in: `stated` if that is not NULL, and otherwise, for a
 * name that is not UTF-8, the code page of Windows. NULL means that its bytes stand as they are. */
const char *charset_of_name(const char *stated, const char *name);

/* Each returns a new string. On NULL, errno is ENOMEM or says that the text does not convert. */
char *charset_to_utf8(const char *name, const char *bytes, size_t size, size_t *converted_size);
char *charset_from_utf8(const char *name, const char *text);

#endif
