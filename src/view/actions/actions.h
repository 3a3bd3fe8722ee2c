/* What the viewer does with its files and its model, whether a key or a panel asks for it. */
#ifndef VIEW_ACTIONS_ACTIONS_H
#define VIEW_ACTIONS_ACTIONS_H

#include "view/document/export.h"
#include "view/viewer.h"

/* ---- files.c -------------------------------------------------------------------------------- */

/* Adds a copy of the text to the list and returns it, or NULL when memory runs out. */
const char *action_keep(file_names *list, const char *text);

/* Opens one of the viewer's paths, with the fixes of the command line, and frames it. */
void action_show_file(viewer *app, size_t index);
/* Keeps the camera, the recipe and the animation; and the model, if the file is now broken. */
void action_reload(viewer *app);
/* Goes through the paths or, if there is one alone, through the files of its folder. */
void action_turn_page(viewer *app, bool forward);

/* Takes in a file, or a folder's files. They replace the others at action_show_arrivals. */
void action_open(viewer *app, const char *path);
void action_show_arrivals(viewer *app);
/* Puts a file in the scene that is on show. */
void action_add(viewer *app, const char *path);
/* Shows all the paths in one scene, or one at a time. */
void action_set_together(viewer *app, bool together);

/* ---- editing.c ------------------------------------------------------------------------------ */

/* Brings the rest of the viewer into line with a document that has a new model. */
void action_adopt_model(viewer *app);

/* After a change of `wanted`, set needs_rebuild. The first then starts a rebuild or takes the
 * result of one, and never waits. The second returns once the model is as wanted. */
void action_tend_rebuild(viewer *app);
void action_finish_rebuild(viewer *app);

/* Undoes all changes but the choices of how the file is read. */
void action_reset(viewer *app);
/* If the file is a picture and that pixel is on the model, tries it as the texture there. */
bool action_try_texture(viewer *app, const char *path, int x, int y);

/* ---- saving.c ------------------------------------------------------------------------------- */

/* Prints a line on standard output, which gets what a user might want to copy. */
void action_print(const char *format, ...) PRINTF_LIKE(1, 2);

/* A request to save what is wanted, with no further choices. */
export_request action_request(const viewer *app, const char *destination);
/* Whether saving runs a command, which it cannot if the input is no longer as it is shown. */
bool action_has_command(const viewer *app);
void action_update_command(viewer *app);
void action_copy_command(viewer *app);

bool action_save_as(viewer *app, const export_request *request);
/* Under a name that is not yet taken. */
void action_save(viewer *app);
void action_save_picture(viewer *app, const char *path);

/* ---- selecting.c ---------------------------------------------------------------------------- */

void action_frame(viewer *app);

/* The triangle at a pixel. */
pick action_look_at(const viewer *app, int x, int y);
/* Selects the joint or the triangle at a pixel, and prints what is there. */
void action_pick(viewer *app, int x, int y);
void action_center_on_pick(viewer *app);

/* Also forgets the picked triangle. */
void action_select(viewer *app, selection item);
/* The first hides the meshes at and below a row, or shows them if all are hidden. The second shows
 * them alone. */
void action_toggle_hidden(viewer *app, const outline_row *row);
void action_isolate(viewer *app, const outline_row *row);
void action_show_all(viewer *app);

#endif
