/* Copies of the files that a save may replace, so that no click loses one. */
#ifndef VIEW_DOCUMENT_BACKUPS_H
#define VIEW_DOCUMENT_BACKUPS_H

#include "base/array.h"
#include "base/file.h"
#include "xmesh.h"

typedef struct backup {
    char *original, *copy;
    file_status status;
} backup;

/* Zero is an empty one. */
typedef LIST(backup) backups;

/* Copies whatever lies at the path, and at those of the files that may be written with it, to
 * NAME.bak or, where that is taken, to NAME.bak2 and so on. Settle them either way. */
bool backups_make(backups *kept, const char *path, xm_report *report);

/* Removes the copies of the files that were not replaced after all, and tells of the others. */
void backups_settle(backups *kept, xm_report *report);

#endif
