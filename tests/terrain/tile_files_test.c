/* The independent rasteriser's verdict on --tile-files: every file of every level, as the index
 * places it. */
#include "base/array.h"
#include "terrain/rasteriser.h"

#include <jansson.h>
#include <math.h>
#include <string.h>

enum { MOST_LEVELS = 4, MOST_ENTRIES = 200 };

typedef struct entry {
    char file[32];
    int column, row, level, triangles;
    double origin[3], min[3], max[3], error;
    double skirt_depth; /* as it was found */
} entry;

typedef struct listing {
    entry entries[MOST_ENTRIES];
    size_t count;
} listing;

static listing *read_index(void)
{
    listing *list = owned(calloc(1, sizeof *list));
    json_t *root = json_loads(get_bytes(scratch("map.tiles.json"), NULL), 0, NULL), *tiles = NULL;
    int version = 0;
    assert_int_equal(json_unpack(root, "{si so !}", "version", &version, "tiles", &tiles), 0);
    assert_int_equal(version, 1);
    assert_in_range(json_array_size(tiles), 1, MOST_ENTRIES);
    for (; list->count < json_array_size(tiles); list->count++) {
        entry *e = &list->entries[list->count];
        const char *file = "";
        const int status = json_unpack(
            json_array_get(tiles, list->count), "{ss si si si s[FFF] s[FFF] s[FFF] sF si !}",
            "file", &file, "column", &e->column, "row", &e->row, "level", &e->level, "origin",
            &e->origin[0], &e->origin[1], &e->origin[2], "bbox_min", &e->min[0], &e->min[1],
            &e->min[2], "bbox_max", &e->max[0], &e->max[1], &e->max[2], "error", &e->error,
            "triangles", &e->triangles);
        assert_true(status == 0 && strlen(file) < sizeof e->file);
        memcpy(e->file, file, strlen(file));
    }
    json_decref(root);
    return list;
}

/* Adding the origin must round nothing, in floats or in doubles. */
static float place_exactly(float own, double origin)
{
    assert_true((float)(own + origin) == own + origin);
    return (float)(own + origin);
}

static const xm_scene *load_in_place(const entry *tile)
{
    xm_scene *scene = owned_scene(xm_load(scratch(tile->file), NULL, test_report()));
    for (const xm_mesh *mesh = scene->meshes; mesh < scene->meshes + scene->mesh_count; mesh++)
        for (xm_vec3 *at = mesh->positions; at < mesh->positions + mesh->vertex_count; at++)
            *at = (xm_vec3){place_exactly(at->x, tile->origin[0]),
                            place_exactly(at->y, tile->origin[1]),
                            place_exactly(at->z, tile->origin[2])};
    xm_measures box;
    assert_true(xm_measure(scene, &box, NULL));
    assert_int_equal(box.triangles, tile->triangles);
    assert_true(box.min.x == tile->min[0] && box.min.y == tile->min[1] &&
                box.min.z == tile->min[2]);
    assert_true(box.max.x == tile->max[0] && box.max.y == tile->max[1] &&
                box.max.z == tile->max[2]);
    return scene;
}

/* Whatever level its neighbours are at, the tile's skirt reaches down to their edges. */
static void assert_no_gap(const entry *tile, survey *const *levels, int level_count)
{
    const int side = levels[0]->asked.tile, left = tile->column * side, top = tile->row * side;
    const int right = MIN_OF(left + side, WIDTH - 1), bottom = MIN_OF(top + side, HEIGHT - 1);
    for (int i = 0; i < SAMPLES; i++) {
        const int column = i % WIDTH, row = i / WIDTH;
        const bool is_within = column >= left && column <= right && row >= top && row <= bottom;
        if (!is_within || (column != left && column != right && row != top && row != bottom))
            continue;
        for (int other = 0; other < level_count; other++)
            assert_true(levels[tile->level]->surface[i] - tile->skirt_depth <=
                        levels[other]->surface[i]);
    }
}

/* Fills in each level's triangles. */
static void judge(trial asked, int level_count, size_t *triangles)
{
    run_trial(&asked);
    listing *list = read_index();
    survey *levels[MOST_LEVELS];
    for (int level = 0; level < level_count; level++)
        levels[level] = survey_new(asked);
    for (entry *tile = list->entries; tile < list->entries + list->count; tile++) {
        assert_in_range(tile->level, 0, level_count - 1);
        survey *seen = levels[tile->level];
        seen->worst = 0;
        seen->skirt_depth = INFINITY;
        survey_take(seen, load_in_place(tile));
        tile->skirt_depth = seen->skirt_triangles > 0 ? seen->skirt_depth : 0;
        if (seen->worst > tile->error + 1e-9 || (tile->level == 0 && tile->error > asked.error))
            fail_msg("%s: %s is off by %.9g, stated as %.9g", asked.options, tile->file,
                     seen->worst, tile->error);
        assert_true(tile->level == 0 || seen->worst > tile->error - 0.01);
    }
    for (int level = 0; level < level_count; level++) {
        survey_assert_whole(levels[level]);
        triangles[level] = levels[level]->triangles;
    }
    for (size_t i = 0; asked.skirt < 0 && i < list->count; i++)
        assert_no_gap(&list->entries[i], levels, level_count);
    assert_true(triangles[0] <= asked.triangles);
    assert_false(exists(scratch("map.x")));
}

#define FILES "--tile-files --lod 3 -f binary "

TEST(every_level_is_within_its_error_with_half_the_triangles_and_no_crack)
{
    static const trial TRIALS[] = {
        {hills, FILES "--tile 32", 0, 2 * GRID, .skirt = -1, .tile = 32},
        {hills, FILES "--tile 50 --error 0.1", 0.1, GRID, .skirt = -1, .tile = 50},
        {noise, FILES "--tile 40 --error 1 --skirt 0", 1, GRID, .tile = 40},
        {hills, FILES "--tile 66 --triangles 4000", 1, 4000, .skirt = -1, .tile = 66},
        {hills, FILES "--tile 64 --error 0.2 --skirt 3 --scale 1,2,1", 0.2, GRID, .gain = 2,
         .skirt = 6, .tile = 64},
        {summit, "--tile-files --lod 3 --tile 36 --error 0.1 --spacing 92.6,0.3", 0.1, GRID,
         .step_x = 92.6, .step_z = 0.3, .skirt = -1, .tile = 36},
    };
    for (size_t i = 0; i < COUNT_OF(TRIALS); i++) {
        size_t triangles[MOST_LEVELS];
        judge(TRIALS[i], MOST_LEVELS, triangles);
        for (int level = 1; level < MOST_LEVELS; level++)
            assert_near((double)triangles[level] / (double)triangles[level - 1], 0.5, 0.04);
    }
}

TEST(cliffs_and_holes_leave_no_crack)
{
    size_t triangles[MOST_LEVELS];
    judge((trial){terraces, FILES "--tile 32 --error 0", 0, GRID, .skirt = -1, .tile = 32}, 4,
          triangles);
    judge((trial){pitted, FILES "--tile 16 --error 0.5 --voids hole", 0.5, GRID, .skirt = -1,
                  .tile = 16, .holes = true},
          4, triangles);
}

TEST(one_level_needs_no_skirts)
{
    size_t triangles;
    judge((trial){hills, "--tile-files --tile 64 -f binary", 0, GRID, .tile = 64}, 1, &triangles);
    assert_int_equal(triangles, GRID);
}

TEST(origins_follow_the_passes)
{
    run_trial(&(trial){hills, .options = "--tile-files --tile 64 --error 9 --scale 2 --flip-z"});
    const entry *tile = &read_index()->entries[1];
    assert_string_equal(tile->file, "map_1_0.x");
    assert_true(tile->origin[0] == 128 && tile->origin[1] == 0 && tile->origin[2] == -18);
    assert_true(tile->max[0] == 256 && tile->min[2] == -146);
    load_in_place(tile);
}

TEST(origins_are_mirrored_with_the_files)
{
    run_trial(&(trial){hills, .options = "--tile-files --tile 64 --error 9 -f obj"});
    const entry *tile = &read_index()->entries[1];
    assert_true(tile->origin[2] == -9 && tile->min[2] == -73 && tile->max[2] == -9);
    assert_contains(get_bytes(scratch(tile->file), NULL), " -64.0\n");

    run_trial(&(trial){hills, .options = "--tile-files --tile 64 --error 9 -f obj --as-is"});
    tile = &read_index()->entries[1];
    assert_true(tile->origin[2] == 9 && tile->min[2] == 9 && tile->max[2] == 73);
}

RUN_CASES(CASE(origins_are_mirrored_with_the_files),
          CASE(every_level_is_within_its_error_with_half_the_triangles_and_no_crack),
          CASE(cliffs_and_holes_leave_no_crack), CASE(one_level_needs_no_skirts),
          CASE(origins_follow_the_passes))
