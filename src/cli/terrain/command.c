/* `xmesh terrain`: the pipeline, with scenes that are made from heightmaps. */
#include "cli/commands.h"
#include "cli/terrain/landscape.h"
#include "cli/terrain/model.h"
#include "cli/terrain/tile_files.h"

static bool is_input(const char *name)
{
    return xm_is_heightmap_path(name) && !text_ends_with_nocase(name, BAKED_ENDING);
}

static int run(terrain_settings *settings, const command_line *line)
{
    if (!terrain_settings_finish(settings, line))
        return EXIT_USAGE;
    scene_maker maker = {.context = settings,
                         .search = {.wanted = is_input, .description = "heightmap"},
                         .joins_inputs = settings->input.mosaic,
                         .finish = landscape_close};
    if (settings->tile_files) {
        maker.stream = tile_files_write;
        maker.index_ending = ".tiles.json";
    } else {
        maker.plan = model_plan;
        maker.make = model_make;
        maker.make_level = model_make_level;
    }
    return pipeline_run(&settings->pipeline, line, &maker);
}

int command_terrain(int argc, char **argv)
{
    command_line line = {
        .program = "xmesh terrain",
        .operands_usage = "HEIGHTMAP...",
        .about =
            "Makes a mesh with normals, UVs and a material from each heightmap: PNG, BMP, TGA, "
            "JPEG, PGM, TIFF, GeoTIFF, RAW, R16, R32, SRTM .hgt or ESRI .asc. A HEIGHTMAP is a "
            "file, a folder to search, a @list with one path a line, or - for stdin.",
        .common = "height error tint layer output",
        .examples = "xmesh terrain island.png                      every pixel a vertex\n"
                    "xmesh terrain island.png --height 0:120 --error 0.5 -f binary\n"
                    "xmesh terrain island.png --layer grass.png --layer rock.png\n"
                    "xmesh terrain N27E088.hgt --error 10 --tint --sun 225,30 --water 400\n"
                    "xmesh terrain N27E088.hgt --error 10 --tile 128 --tile-files --lod 3\n"
                    "xmesh terrain tile.png --decode terrain-rgb --spacing 30\n"
                    "xmesh terrain unity.raw --flip-rows --absolute --height 0:600\n",
    };
    terrain_settings settings = {0};
    terrain_settings_add(&line, &settings);
    const bool parsed = pipeline_parse(&line, &settings.pipeline, argc, argv);
    const int status = parsed ? run(&settings, &line) : line.status;
    pipeline_free(&settings.pipeline);
    return status;
}
