/* --help and --version. Each returns the exit status. */
#ifndef CLI_HELP_H
#define CLI_HELP_H

#include "cli/options.h"

int help_print(const command_line *line);
int help_print_version(void);

#endif
