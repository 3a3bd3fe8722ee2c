/* What the programs print. Text from files or the command line goes through console_add_text, so
 * that it can neither drive the terminal nor come out as broken UTF-8. */
#ifndef APP_CONSOLE_H
#define APP_CONSOLE_H

#include "base/buffer.h"
#include "xmesh.h"

/* Call first in main. On Windows it replaces the arguments with their UTF-8 forms. A closed pipe or
 * a file size limit becomes an ordinary write error. */
void console_start(const char *program, int *argc, char ***argv);

/* Call before any thread starts. `quiet` hides notes; `charset` (or NULL) decodes names. */
void console_configure(bool quiet, const char *charset);

typedef enum console_stream { CONSOLE_OUT = 1, CONSOLE_ERR = 2 } console_stream;
typedef enum console_style {
    STYLE_PLAIN,
    STYLE_BOLD,
    STYLE_DIM,
    STYLE_RED,
    STYLE_YELLOW,
    STYLE_GREEN,
    STYLE_CYAN
} console_style;

/* Adds nothing unless the stream is a terminal that wants colour. */
void console_add_style(buffer *out, console_stream stream, console_style style);

/* Whether a UTF-8 character is C0, DEL or C1, or a mark that ends or reorders a line. */
bool console_is_control(const char *character);

/* Adds text with its control characters and undecodable bytes as \xNN. */
void console_add_text(buffer *out, const char *text);
/* Adds text as UTF-8 where --charset can make it so, and otherwise as it is. */
void console_add_decoded(buffer *out, const char *text);

void console_add_count(buffer *out, uint64_t count); /* 1,234,567 */
void console_add_size(buffer *out, uint64_t bytes);  /* 1.2 MB */

const char *console_severity_name(xm_severity severity);

/* Adds `file:line:column: error: text` and the excerpt, for stderr. `file` stands in when the
 * message names none, and NULL for that is the program. */
void console_add_message(buffer *out, const xm_message *message, const char *file);

/* Whether any of those messages has been a warning or an error. */
bool console_has_shown_trouble(void);

/* Writes the buffer in one piece and frees it. False when that fails, which it reports once. */
bool console_write(console_stream stream, buffer *text);

/* An on_message that prints at once. `user` is unused. */
void console_print_message(const xm_message *message, void *user);

#endif
