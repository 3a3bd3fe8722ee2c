/* What the output options do to a scene's materials and textures. */
#ifndef CLI_BUILD_MATERIALS_H
#define CLI_BUILD_MATERIALS_H

#include "cli/build/plan.h"

/* Whether the textures' contents shape the outputs, and not only their paths. */
bool materials_read_textures(const pipeline_settings *settings);

/* A path in the character set of the scene's text, if that can hold it, as a new string. */
char *materials_spell(const plan *work, const char *path);

/* Applies --texture, and warns of the textures that are needed and missing. */
bool materials_prepare(const pipeline *run, plan *work, xm_scene *scene, xm_report *report);

/* Puts beside the output the textures that are copied, converted or embedded in the input. The jobs
 * of a batch take turns, so that threads never decide a name. */
bool materials_place_textures(const pipeline *run, plan *work, xm_scene *scene, xm_report *report);

/* Looks for the file that an option names, from the working folder or else, as in an MTL, from the
 * input's. Sets two new strings: how the model is to spell it, and the file or NULL. False when
 * memory runs out. */
bool materials_find_given(const pipeline *run, const plan *work, const char *given, char **written,
                          char **found);

#endif
