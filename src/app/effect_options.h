/* The option --effect[=FILE] of convert, terrain and shape. */
#ifndef APP_EFFECT_OPTIONS_H
#define APP_EFFECT_OPTIONS_H

#include "app/options.h"
#include "xmesh.h"

typedef struct effect_options {
    bool given;
    const char *file; /* NULL for our own effects */
} effect_options;

void effect_options_add(command_line *line, const char *heading, effect_options *effects);

/* False after a usage error. */
bool effect_options_check(const effect_options *effects, const command_line *line);

/* Gives tangents to the meshes that lack them, and whose effect is xmesh_model.fx or has a normal
 * map. Call it once the normals are final. */
bool effect_options_add_tangents(xm_scene *scene, const effect_options *effects, xm_report *report);

#endif
