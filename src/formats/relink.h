/* Spelling a scene's texture paths for the place where it is saved. */
#ifndef FORMATS_RELINK_H
#define FORMATS_RELINK_H

#include "xmesh.h"

/* Fills in a scene that shares all but its materials with the original. Call relinked_free whatever
 * the result. */
bool relink_start(xm_scene *relinked, const xm_scene *scene, xm_report *report);
void relinked_free(xm_scene *relinked);

/* `model` is a file in the folder that relative paths start from. The options' format and texture
 * mode are not AUTO. */
bool relink(xm_scene *relinked, const char *model, const xm_save_options *options,
            xm_report *report);

/* The path by which that model should name a file that was found, as a new string, or NULL. */
char *relink_relative_path(const char *model, const char *found);

#endif
