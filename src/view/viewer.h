/* The viewer in its window: its state and its loop. actions.h has what can be done to it, and ui/
 * the keys and panels that do so. */
#ifndef VIEW_VIEWER_H
#define VIEW_VIEWER_H

#include "view/document/rebuild.h"
#include "view/outline.h"
#include "view/player.h"
#include "view/render/pick.h"
#include "view/settings.h"
#include "view/ui/state.h"

/* Which files of a folder it shows. */
#define VIEWER_SEARCH ((input_search){.formats = ALL_FORMATS})

typedef enum drag_kind { DRAG_NONE, DRAG_CLICK, DRAG_TURN, DRAG_PAN } drag_kind;

/* NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): there is one, in groups by subject */
typedef struct viewer {
    const settings *asked;
    xm_report *console;
    renderer painter;
    char *title;

    file_names paths;
    file_names arrivals; /* they have just been dropped or chosen, and are not yet shown */
    size_t current;
    bool together;  /* all the paths are on show, in one scene */
    document shown; /* the last good state of the current file, or empty */
    watch sources;
    bool stale; /* the file is broken, and `shown` is from before */

    recipe wanted, applied; /* the first is ahead while a rebuild is due or under way */
    file_names strings;     /* that the recipes borrow */
    bool needs_rebuild;
    rebuild job;
    char *command;          /* that would save the applied recipe */
    xm_loader check_engine; /* that the findings are for */
    notes problems, findings;
    notes notice; /* what came of the last action */

    outline tree;
    selection chosen;
    bool shows_weights;
    pick picked;
    pick_bones picked_bones;
    player clock;
    double speed; /* of the animation */

    camera view;
    bool flying;
    double fly_speed; /* in radii of the scene a second */
    size_t preset;    /* the last one that was chosen, from 1 */
    look look;
    view_mode mode_before_normals;

    interface_state ui;
    drag_kind drag;
    int pointer_x, pointer_y;
    unsigned held_moves; /* one bit for each of the fly keys */
    bool hurrying;

    bool needs_pose, needs_paint, quitting;
    double last_tick, next_poll;
    double frame_seconds;       /* how long a frame takes, smoothed */
    double shown_frame_seconds; /* the same, as of the last change of the picture */
} viewer;

/* Shows the files until the user quits. */
bool viewer_run(const settings *asked, char *const *paths, size_t count, xm_report *report);

/* The same in steps. Close the viewer whether or not it opened. A step waits for input or for
 * something to be due, and then does it. */
bool viewer_open(viewer *app, const settings *asked, char *const *paths, size_t count,
                 xm_report *report);
void viewer_step(viewer *app);
void viewer_close(viewer *app);

#endif
