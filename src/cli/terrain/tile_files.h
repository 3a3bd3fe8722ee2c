/* --tile-files: a model for each tile and level, and an index of them. */
#ifndef CLI_TERRAIN_TILE_FILES_H
#define CLI_TERRAIN_TILE_FILES_H

#include "cli/build/pipeline.h"

/* A scene_maker's `stream`. The context is the settings. */
bool tile_files_write(task *current, void *context);

#endif
