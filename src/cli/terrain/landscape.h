/* One task's heightmap, loaded and filtered, and what is told about it. */
#ifndef CLI_TERRAIN_LANDSCAPE_H
#define CLI_TERRAIN_LANDSCAPE_H

#include "cli/terrain/settings.h"
#include "formats/format.h"

typedef struct landscape {
    xm_heightmap *map;
    xm_terrain_options options; /* for this map */
    char *texture;              /* the file that --texture names */
    const format_info *format;  /* the output's */
    size_t last_triangles;
    float errors[XM_MAX_TILE_LEVELS + 1]; /* of each level, after --scale */
    size_t level_count;                   /* of those that have been made */
} landscape;

/* Makes it the task's state, and returns it. NULL after an error. */
landscape *landscape_open(task *current, const terrain_settings *settings);

/* Fits a scene's ground to the output's format. */
void landscape_adapt(const landscape *land, xm_scene *scene);

/* A maker's `finish`: tells each level's error, in a note and the JSON, and releases the state. */
void landscape_close(task *current, void *settings);

#endif
