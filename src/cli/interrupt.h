/* Ctrl-C ends the program at once, unless files are being written: then those are abandoned first,
 * so that no temporary file stays behind. */
#ifndef CLI_INTERRUPT_H
#define CLI_INTERRUPT_H

#include <stdbool.h>

void interrupt_catch(void);

/* A report's should_stop. */
bool interrupt_is_pending(void *unused);

/* These bracket the writing of a file. The first is false, and needs no second, when the program is
 * about to end. */
bool interrupt_hold(void);
void interrupt_release(void);

#endif
