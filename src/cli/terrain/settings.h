/* The options of `xmesh terrain`. */
#ifndef CLI_TERRAIN_SETTINGS_H
#define CLI_TERRAIN_SETTINGS_H

#include "app/heightmap_options.h"
#include "cli/build/pipeline.h"
#include "xmesh.h"

/* A search for heightmaps passes over the names that end so. */
#define BAKED_ENDING "_baked.png"

typedef struct terrain_settings {
    pipeline_settings pipeline;
    heightmap_options input;
    xm_terrain_options mesh;
    const char *bake, *normal_map;
    /* --texture, where the terrain has to see to it in place of the pipeline. */
    const char *texture;
    bool bakes, tile_files, skirt_given;

    /* As the option table takes them. */
    float height[2], spacing[2], sun[2], repeats[XM_MAX_LAYERS];
    uint32_t triangles, tile, bake_size;
    size_t layer_count, repeat_count;
} terrain_settings;

/* Adds all the options but those of the pipeline. */
void terrain_settings_add(command_line *line, terrain_settings *settings);

/* Call it after parsing. False after a usage error. */
bool terrain_settings_finish(terrain_settings *settings, const command_line *line);

/* How much the passes will stretch heights. */
float terrain_settings_stretch(const terrain_settings *settings);

#endif
