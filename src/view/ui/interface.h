/* The panels as a whole: giving them input, and running their passes. */
#ifndef VIEW_UI_INTERFACE_H
#define VIEW_UI_INTERFACE_H

#include "view/viewer.h"

/* True if the event was for the panels alone. */
bool interface_handle(viewer *app, const window_event *event);

/* Runs passes until the panels look as they should. False if there is nothing to draw, for want of
 * memory. */
bool interface_settle(viewer *app);

/* Shows the system's file dialog if one is due. Call it outside window_wait. */
void interface_run_system_dialog(viewer *app);

#endif
