/* Noticing that a model, its MTLs or its textures have changed. It compares their sizes and times,
 * which also works on network drives and with editors that save by renaming. */
#ifndef VIEW_WATCH_H
#define VIEW_WATCH_H

#include "base/array.h"
#include "base/file.h"
#include "base/name_map.h"
#include "xmesh.h"

typedef struct watched_file {
    char *path;
    file_status status;
} watched_file;

/* Zero is an empty one. */
typedef struct watch {
    LIST(watched_file) files;
    name_map known;
    bool unsettled; /* the last poll saw a change */
} watch;

/* Both are false when memory runs out. A file need not exist yet. */
bool watch_add(watch *files, const char *path);
bool watch_add_dependencies(watch *files, const xm_scene *scene);

/* Whether that is one of the files, under any of its names. */
bool watch_has_file(const watch *files, file_status file);

/* True once something has changed and then stayed the same for one poll, so that a file is not
 * read while it is being written. */
bool watch_poll(watch *files);
void watch_free(watch *files);

#endif
