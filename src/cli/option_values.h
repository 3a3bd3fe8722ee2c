/* The value of one option, from text to the place that its table names. */
#ifndef CLI_OPTION_VALUES_H
#define CLI_OPTION_VALUES_H

#include "cli/options.h"

/* False after an options_error. */
bool option_store(const command_line *line, const option *known, const char *text);

/* Whether option_store would take the text, for an option of numbers. */
bool option_takes_numbers(const option *known, const char *text);

#endif
