/* The parts of a pass. Each reads the viewer's state, and changes it when it is used. */
#ifndef VIEW_UI_PANELS_PANELS_H
#define VIEW_UI_PANELS_PANELS_H

#include "view/actions/actions.h"
#include "view/ui/layout.h"
#include "view/ui/widgets.h"

void panel_menus(viewer *app);

/* These need a model. */
void panel_sidebar(viewer *app, const window_layout *parts);
void panel_toolbar(viewer *app, const window_layout *parts);
void panel_status(viewer *app, const window_layout *parts);
void panel_timeline(viewer *app, const window_layout *parts);
void panel_selection_card(viewer *app, const window_layout *parts);
void panel_axes(const viewer *app, const window_layout *parts);

/* Errors, what came of the last action, and the command. */
void panel_messages(viewer *app, const window_layout *parts);
/* What an empty window says. */
void panel_welcome(viewer *app, const window_layout *parts);

/* What the sidebar holds. */
void tab_scene(viewer *app);
void tab_materials(viewer *app);
void tab_check(viewer *app);
void tab_tools(viewer *app);
void tab_look(viewer *app);
void describe_selection(viewer *app);

/* The messages of loading and the findings, as one list. */
void check_gather(const viewer *app, notes *all);
/* The picked triangle among its neighbours, laid out by their UVs over the texture. */
void draw_uv_inset(viewer *app, float side);

void dialog_keys(viewer *app);

/* Starts the system's dialog or our own, and does with the file what it was chosen for. */
void dialog_files_open(viewer *app, file_purpose purpose);
void dialog_files(viewer *app);
void dialog_files_run_system(viewer *app);

void dialog_save_open(viewer *app);
void dialog_save(viewer *app);

#endif
