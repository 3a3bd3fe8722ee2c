/* The words of a command. Running out of memory is remembered, so one check at the end is enough.
 */
#ifndef VIEW_DOCUMENT_WORDS_H
#define VIEW_DOCUMENT_WORDS_H

#include "base/array.h"
#include "base/text.h"

/* Zero is an empty one. A NULL follows the last word. */
typedef struct words {
    LIST(char *) list;
    bool failed;
} words;

void words_add(words *command, const char *format, ...) PRINTF_LIKE(2, 3);
void words_add_flag(words *command, bool wanted, const char *flag);
/* Adds nothing if the value is NULL. */
void words_add_option(words *command, const char *option, const char *value);
/* Adds a path so that it cannot be taken for an option or a list. */
void words_add_path(words *command, const char *path);

/* The command as the system's shell takes it: a new string, or NULL. */
char *words_for_shell(const words *command);
void words_free(words *command);

#endif
