/* --for: what an engine needs, as defaults of other options and as changes to each scene. */
#ifndef APP_ENGINE_OPTIONS_H
#define APP_ENGINE_OPTIONS_H

#include "app/options.h"
#include "xmesh.h"

/* A default that --for has set. */
typedef struct engine_choice {
    const char *name;
    char value[16];                         /* empty for a flag */
    bool (*matters)(const xm_scene *scene); /* NULL if it always does */
} engine_choice;

typedef struct engine_options {
    xm_loader loader;

    /* Private. */
    xm_adapt_options adapt;
    bool relative_paths;
    const char *refused_format, *refused_pictures; /* as they were given by hand */
    engine_choice choices[8];
    size_t choice_count;
} engine_options;

void engine_options_add(command_line *line, engine_options *target);

/* Sets the defaults. Call it after parsing, before any option is read. */
void engine_options_apply(engine_options *target, command_line *line);

/* The steps for one scene, in their order. They do nothing without --for. */

/* Looks for missing files in the engine's character set, before anything speaks of them. */
bool engine_search(xm_scene *scene, const engine_options *target, xm_folder_cache *cache,
                   xm_report *report);
/* After the edits and --texture, and before the passes. */
bool engine_start(xm_scene *scene, const engine_options *target, xm_report *report);
/* When every texture exists, baked ones too, and before they are copied. `path` is the output, or
 * "-". */
bool engine_fit_textures(xm_scene *scene, const engine_options *target, const char *path,
                         unsigned threads, xm_report *report);
/* After the passes and --layout, for each file that is saved. */
bool engine_finish(xm_scene *scene, const engine_options *target, unsigned threads,
                   xm_report *report);

#endif
