/* The viewer in its window: its state, and what can be done to it. controls.c says which key does
 * what, and overlay.c shows the state. */
#ifndef VIEW_VIEWER_H
#define VIEW_VIEWER_H

#include "app/inputs.h"
#include "view/notes.h"
#include "view/player.h"
#include "view/render/pick.h"
#include "view/settings.h"
#include "view/ui/canvas.h"
#include "view/watch.h"

/* Which files of a folder it shows. */
#define VIEWER_SEARCH ((input_search){.formats = ALL_FORMATS})

typedef enum drag_kind { DRAG_NONE, DRAG_CLICK, DRAG_TURN, DRAG_PAN } drag_kind;

typedef struct viewer {
    const settings *asked;
    xm_report *console;
    renderer painter;
    canvas page;
    char *title;

    LIST(char *) paths;
    size_t current;
    size_t dropped; /* the paths at the end that have just been dropped, and are not yet shown */
    document shown; /* the last good state of the current file, or empty */
    watch sources;
    fixes fixes;
    char *command; /* that applies the fixes */
    notes problems, findings;
    bool stale;   /* the file is broken, and `shown` is from before */
    notes notice; /* what came of the last action */

    camera view;
    bool flying;
    size_t preset; /* the last one that Space chose, from 1 */
    look look;
    view_mode mode_before_normals;
    player clock;
    pick picked;
    bool show_overlay, show_inset, show_keys;

    drag_kind drag;
    int pointer_x, pointer_y;
    unsigned held_moves; /* one bit for each of the fly keys */
    bool hurrying;

    bool needs_pose, needs_paint, quitting;
    double last_tick, next_poll;
    double frame_seconds; /* how long a frame takes, smoothed */
    size_t triangles_in_sight;
} viewer;

/* Shows the files one at a time, until the user quits. */
bool viewer_run(const settings *asked, char *const *paths, size_t count, xm_report *report);

/* The same in steps. Close the viewer whether or not it opened. A step waits for input or for
 * something to be due, and then does it. */
bool viewer_open(viewer *app, const settings *asked, char *const *paths, size_t count,
                 xm_report *report);
void viewer_step(viewer *app);
void viewer_close(viewer *app);

#endif
