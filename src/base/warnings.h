/* The IDs of all warnings. Scripts name them in --allow, so none is ever renamed or removed. */
#ifndef BASE_WARNINGS_H
#define BASE_WARNINGS_H

#include <stdbool.h>
#include <stddef.h>

/* In byte order, and then NULL. xmesh(1) says what each means. */
extern const char *const warning_ids[];

/* In any letter case. */
bool warning_is_known(const char *id, size_t length);

#endif
