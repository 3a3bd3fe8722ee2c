/* What --update remembers of an output, in .xmesh/ beside it. Each output has a record of
 * its own, so that separate runs can share a folder. */
#ifndef CLI_BUILD_RECORD_H
#define CLI_BUILD_RECORD_H

#include "cli/build/plan.h"

/* Whether the record shows that nothing has changed. If so, the plan gets back its watches and
 * counts, and `members` the command's JSON. */
bool record_restore(const pipeline *run, plan *work, buffer *members);

/* A failure is only a note: it costs a rebuild. */
void record_save(const pipeline *run, const plan *work, const buffer *members, xm_report *report);

/* Whether the last run from the plan's input left that file as it now is. */
bool record_shows_written(const pipeline *run, const plan *work, file_status file);

/* The path of `FOLDER/.xmesh/NAME.KIND` for the file FOLDER/NAME, as a new string. */
char *record_path(const char *file, const char *kind);

#endif
