/* Running another program, and hearing what it prints. */
#ifndef BASE_CHILD_H
#define BASE_CHILD_H

#include "base/buffer.h"

/* Runs argv[0], from PATH if its name has no folder, with no input and no console window. It waits
 * for the end, and adds all that the program wrote to stdout and stderr to `printed`. Returns its
 * exit status, or -1 if it could not be started, with the cause in errno. */
int child_run(char *const *argv, buffer *printed);

#ifdef _WIN32
/* The command line that Windows takes for those arguments, as a new string, or NULL. */
wchar_t *child_command_line(const char *program, char *const *arguments);
#endif

#endif
