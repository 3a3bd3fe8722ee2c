/* The options that say how heightmaps are read and filtered. */
#ifndef APP_HEIGHTMAP_OPTIONS_H
#define APP_HEIGHTMAP_OPTIONS_H

#include "app/inputs.h"
#include "app/options.h"
#include "xmesh.h"

typedef struct heightmap_options {
    /* The caller sets `threads`, `for_one_grid` and `on_side_file` in a copy for each load. */
    xm_heightmap_options reading;
    xm_filter_options filters;
    bool mosaic;

    /* As the option table takes them. */
    uint32_t raw_size[2], crop[4], resample;
    double bounds[4];
} heightmap_options;

/* Adds the groups "Input", "Part of the map" and "Filters". */
void heightmap_options_add(command_line *line, heightmap_options *options);

/* Call it after parsing, to complete `reading`. False after a usage error. */
bool heightmap_options_finish(heightmap_options *options, const command_line *line);

/* Loads the mosaic of `parts`, or with none of those the map at `path`. It applies no filter. */
xm_heightmap *heightmap_options_load(const xm_heightmap_options *reading, const char *path,
                                     const input *parts, size_t part_count, xm_report *report);

#endif
