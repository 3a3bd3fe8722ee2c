/* The options that every command of both programs has. */
#ifndef APP_COMMON_OPTIONS_H
#define APP_COMMON_OPTIONS_H

#include "app/options.h"

enum { ALLOW_LIST_SIZE = 2048 };

typedef struct common_options {
    const char *charset;
    bool quiet;
    char allow[ALLOW_LIST_SIZE]; /* for an xm_report */
} common_options;

/* Adds --charset, --allow and -q. */
void common_options_add(command_line *line, common_options *common);

/* Checks them, and sets up the console. False after a usage error. */
bool common_options_apply(const common_options *common, const command_line *line);

#endif
