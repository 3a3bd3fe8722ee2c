/* Ctrl-C ends the program at once, unless files are being written: then those are abandoned first,
 * so that no temporary file stays behind. */
#ifndef CLI_INTERRUPT_H
#define CLI_INTERRUPT_H

#include "xmesh.h"

void interrupt_catch(void);

/* A report's should_stop. */
bool interrupt_is_pending(void *unused);

/* These bracket the writing of a file. The first is false, and needs no second, when the program is
 * about to end. */
bool interrupt_hold(void);
void interrupt_release(void);

/* Whether writing there needs a hold. A pipe leaves nothing to tidy up, and may keep us waiting for
 * ever. */
bool interrupt_must_wait_for(const char *path);

/* output_file, under a hold if it needs one. */
bool interrupt_write_file(const char *path, const void *bytes, size_t size, xm_report *report);

#endif
