/* Following a recipe and checking the result on a thread of its own, so that a slider stays smooth
 * however large the model is. */
#ifndef VIEW_DOCUMENT_REBUILD_H
#define VIEW_DOCUMENT_REBUILD_H

#include <stdatomic.h>

#include "base/system.h"
#include "view/document/document.h"
#include "view/notes.h"

/* Zero is an idle one. */
typedef struct rebuild {
    bool busy; /* from the start until the result is taken */
    recipe steps;
    notes messages, findings; /* these two only once it is taken */

    /* Private. */
    const document *item;
    xm_loader engine;
    const char *allow;
    xm_scene *made;
    bool threaded;
    atomic_bool done;
    system_thread thread;
} rebuild;

/* The document must stay as loaded, and the rebuild where it is, until the result is taken. */
void rebuild_start(rebuild *job, const document *item, const recipe *steps, xm_loader engine,
                   const char *allow);
bool rebuild_is_done(const rebuild *job);
/* Waits for the scene and hands it over. NULL if it could not be made, or none was started. */
xm_scene *rebuild_take(rebuild *job);

#endif
