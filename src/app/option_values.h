/* The value of one option, from text to the place that its table names. */
#ifndef APP_OPTION_VALUES_H
#define APP_OPTION_VALUES_H

#include "app/options.h"

/* False after an options_error. */
bool option_store(const command_line *line, const option *known, const char *text);

#endif
