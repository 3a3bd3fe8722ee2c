/* --help and --version. Each returns the exit status. */
#ifndef APP_HELP_H
#define APP_HELP_H

#include "app/options.h"

int help_print(const command_line *line);
int help_print_common(const command_line *line); /* one screen */
int help_print_version(void);

#endif
