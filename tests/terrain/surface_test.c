/* Rasterises the files that `xmesh terrain` writes, with none of the mesher's code, and compares
 * them with the heights that went in. */
#include "support/support.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { WIDTH = 131, HEIGHT = 74, SAMPLES = WIDTH * HEIGHT, MOST_ARGUMENTS = 16 };

/* ---- Landscapes, in eighths of a metre so that the text is exact ---------------------------- */

typedef double landscape(int column, int row);

static double hills(int column, int row)
{
    return round(400 * sin(column / 17.0) * cos(row / 11.0) + 20 * sin(column * row / 300.0)) / 8;
}

static double noise(int column, int row)
{
    uint64_t seed = (uint64_t)column * 7919 + (uint64_t)row * 104729;
    return (random_next(&seed) % 64) / 8.0;
}

/* Plateaus, cliffs and lone spikes, one of them on a tile's edge. */
static double terraces(int column, int row)
{
    const bool spike = (column == 32 && row == 41) || (column == 77 && row == 5);
    return 10 * floor(hills(column, row) / 25) + (spike ? 90 : 0);
}

/* High up, where floats are coarse. */
static double summit(int column, int row)
{
    return 8000 + hills(column, row);
}

/* Its relief is a few hundred steps of a float. */
static double mesa(int column, int row)
{
    return 4000000 + 0.25 * round(fmax(hills(column, row), 0) * 8 / 5) +
           (column + row == 0 ? 32 : 0);
}

/* A lake that covers whole tiles, scattered voids, and a bite out of the edge. */
static double pitted(int column, int row)
{
    const bool is_void = hypot(column - 50, row - 40) < 26 || (column * 7 + row * 13) % 397 == 0 ||
                         (column > 120 && row < 9);
    return is_void ? NAN : hills(column, row);
}

static void write_map(landscape *height)
{
    char *text = owned(malloc(SAMPLES * 16)), *at = text;
    at += sprintf(at, "ncols %d\nnrows %d\ncellsize 1\n", WIDTH, HEIGHT);
    for (int i = 0; i < SAMPLES; i++) {
        const double value = height(i % WIDTH, i / WIDTH);
        at += sprintf(at, "%.3f\n", isnan(value) ? -9999 : value);
    }
    put_text("map.asc", text);
}

/* ---- The judge ------------------------------------------------------------------------------ */

typedef struct trial {
    landscape *height;
    const char *options;
    double error;                /* the most that is allowed */
    size_t triangles;            /* the same */
    double step_x, step_z, gain; /* what the options do to the axes; 0 is 1 */
    double floor;                /* the sample that they bring to 0 */
    double skirt;
    int tile;
    bool holes;
} trial;

typedef struct corner {
    int column, row;
    xm_vec3 position, normal;
} corner;

typedef struct survey {
    trial asked;
    corner first_seen[SAMPLES]; /* the vertex at each sample, in whichever mesh came first */
    bool is_vertex[SAMPLES], is_covered[SAMPLES];
    int edges[6 * SAMPLES]; /* from * SAMPLES + to */
    size_t edge_count, skirt_triangles, rim_edges, triangles;
    long doubled_area;
    double worst;
} survey;

static corner corner_of(const survey *seen, const xm_mesh *mesh, uint32_t vertex)
{
    const xm_vec3 at = mesh->positions[vertex];
    const corner found = {(int)lround(at.x / seen->asked.step_x),
                          HEIGHT - 1 - (int)lround(at.z / seen->asked.step_z), at,
                          mesh->normals[vertex]};
    assert_in_range(found.column, 0, WIDTH - 1);
    assert_in_range(found.row, 0, HEIGHT - 1);
    assert_near(mesh->uvs[vertex].u, found.column / (WIDTH - 1.0), 1e-6);
    assert_near(mesh->uvs[vertex].v, found.row / (HEIGHT - 1.0), 1e-6);
    return found;
}

/* Positive where a, b and the sample run clockwise on the map. */
static long turn(corner a, corner b, int column, int row)
{
    return (long)(b.column - a.column) * (row - a.row) -
           (long)(b.row - a.row) * (column - a.column);
}

static double height_on_plane(const corner c[3], double x, double z)
{
    const xm_vec3 a = c[0].position;
    const double bx = (double)c[1].position.x - a.x, bz = (double)c[1].position.z - a.z;
    const double cx = (double)c[2].position.x - a.x, cz = (double)c[2].position.z - a.z;
    const double toward_b = ((x - a.x) * cz - (z - a.z) * cx) / (bx * cz - bz * cx);
    const double toward_c = (bx * (z - a.z) - bz * (x - a.x)) / (bx * cz - bz * cx);
    return a.y + toward_b * ((double)c[1].position.y - a.y) +
           toward_c * ((double)c[2].position.y - a.y);
}

static int least(int a, int b, int c)
{
    return (int)fmin(a, fmin(b, c));
}

static int most(int a, int b, int c)
{
    return -least(-a, -b, -c);
}

static void rasterise(survey *seen, const corner c[3])
{
    const trial *asked = &seen->asked;
    const int left = least(c[0].column, c[1].column, c[2].column);
    const int right = most(c[0].column, c[1].column, c[2].column);
    const int bottom = most(c[0].row, c[1].row, c[2].row);
    for (int row = least(c[0].row, c[1].row, c[2].row); row <= bottom; row++) {
        for (int column = left; column <= right; column++) {
            if (turn(c[0], c[1], column, row) < 0 || turn(c[1], c[2], column, row) < 0 ||
                turn(c[2], c[0], column, row) < 0)
                continue;
            const double y =
                height_on_plane(c, column * asked->step_x, (HEIGHT - 1 - row) * asked->step_z);
            const double wanted = asked->gain * (asked->height(column, row) - asked->floor);
            assert_false(asked->holes && isnan(wanted));
            seen->worst = fmax(seen->worst, fabs(y - wanted));
            seen->is_covered[row * WIDTH + column] = true;
        }
    }
}

static bool is_on_rim(int a, int b, int last, int tile)
{
    return a == b && (a == 0 || a == last || (tile > 0 && a % tile == 0));
}

static bool are_equal(xm_vec3 a, xm_vec3 b)
{
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

static void take_ground(survey *seen, const corner c[3])
{
    for (int i = 0; i < 3; i++) {
        const corner from = c[i], to = c[(i + 1) % 3];
        const int sample = from.row * WIDTH + from.column;
        if (!seen->is_vertex[sample])
            seen->first_seen[sample] = from;
        seen->is_vertex[sample] = true;
        assert_true(are_equal(from.position, seen->first_seen[sample].position));
        assert_true(are_equal(from.normal, seen->first_seen[sample].normal) && from.normal.y > 0);
        assert_true(seen->edge_count < 6 * SAMPLES);
        seen->edges[seen->edge_count++] = sample * SAMPLES + to.row * WIDTH + to.column;
        seen->rim_edges += is_on_rim(from.column, to.column, WIDTH - 1, seen->asked.tile) ||
                           is_on_rim(from.row, to.row, HEIGHT - 1, seen->asked.tile);
    }
    rasterise(seen, c);
}

/* It hangs by the skirt's depth, and faces the way that its lower normals point. */
static void take_skirt(survey *seen, const corner c[3])
{
    const xm_vec3 a = c[0].position, b = c[1].position, low = c[2].position;
    const double east = (b.y - a.y) * (low.z - a.z) - (b.z - a.z) * (low.y - a.y);
    const double north = (b.x - a.x) * (low.y - a.y) - (b.y - a.y) * (low.x - a.x);
    assert_true(c[2].normal.y == 0 && east * c[2].normal.x + north * c[2].normal.z > 0);
    assert_near(low.y,
                seen->first_seen[c[2].row * WIDTH + c[2].column].position.y - seen->asked.skirt,
                1e-4);
    seen->skirt_triangles++;
}

static void take_mesh(survey *seen, const xm_mesh *mesh)
{
    for (size_t triangle = 0; triangle < mesh->triangle_count; triangle++, seen->triangles++) {
        corner c[3];
        for (size_t i = 0; i < 3; i++)
            c[i] = corner_of(seen, mesh, mesh->indices[3 * triangle + i]);
        const long area = turn(c[0], c[1], c[2].column, c[2].row);
        assert_true(area >= 0);
        seen->doubled_area += area;
        (area > 0 ? take_ground : take_skirt)(seen, c);
    }
}

static bool is_ground_cell(const trial *asked, int column, int row)
{
    return column >= 0 && row >= 0 && column < WIDTH - 1 && row < HEIGHT - 1 &&
           !(asked->holes &&
             isnan(asked->height(column, row) + asked->height(column + 1, row) +
                   asked->height(column, row + 1) + asked->height(column + 1, row + 1)));
}

static int compare_ints(const void *a, const void *b)
{
    return *(const int *)a - *(const int *)b;
}

/* An edge that no triangle runs back along is a crack or a T-junction, unless the ground ends. */
static void assert_watertight(survey *seen)
{
    qsort(seen->edges, seen->edge_count, sizeof(int), compare_ints);
    for (size_t i = 0; i < seen->edge_count; i++) {
        const int from = seen->edges[i] / SAMPLES, to = seen->edges[i] % SAMPLES;
        assert_true(i == 0 || seen->edges[i] != seen->edges[i - 1]);
        if (bsearch(&(int){to * SAMPLES + from}, seen->edges, seen->edge_count, sizeof(int),
                    compare_ints))
            continue;
        const int column = from % WIDTH, row = from / WIDTH;
        const int east = to % WIDTH - column, south = to / WIDTH - row;
        assert_true(east == 0 || south == 0);
        assert_false(is_ground_cell(&seen->asked, column - (east < 0 || south < 0),
                                    row - (east > 0 || south < 0)));
    }
    long cells = 0;
    for (int i = 0; i < SAMPLES; i++) {
        const bool is_ground = is_ground_cell(&seen->asked, i % WIDTH, i / WIDTH);
        assert_true(!is_ground || (seen->is_covered[i] && seen->is_covered[i + WIDTH + 1]));
        cells += is_ground;
    }
    assert_int_equal(seen->doubled_area, 2 * cells);
}

static run_result run_trial(const trial *asked)
{
    const char *arguments[MOST_ARGUMENTS] = {"terrain", "map.asc", "--json"};
    char *words = memcpy(owned(malloc(100)), asked->options, strlen(asked->options) + 1);
    for (size_t i = 3; (arguments[i] = strtok(words, " ")) != NULL; i++)
        words = NULL;
    return run_program("xmesh", NULL, arguments);
}

static const survey *judge(trial asked)
{
    survey *seen = owned(calloc(1, sizeof *seen));
    asked.step_x += asked.step_x == 0;
    asked.step_z += asked.step_z == 0;
    asked.gain += asked.gain == 0;
    seen->asked = asked;
    write_map(asked.height);
    const run_result run = run_trial(&asked);
    assert_int_equal(run.status, 0);
    const xm_scene *scene = owned_scene(xm_load(scratch("map.x"), NULL, test_report()));
    for (size_t i = 0; i < scene->mesh_count; i++)
        take_mesh(seen, &scene->meshes[i]);
    assert_watertight(seen);
    assert_int_equal(seen->skirt_triangles, asked.skirt > 0 ? 2 * seen->rim_edges : 0);

    const char *told = strstr(run.out, "\"error\":");
    assert_non_null(told);
    const double reported = strtod(told + strlen("\"error\":"), NULL);
    /* An error of nothing is told as 0, whatever the plane's arithmetic makes of it. */
    if (seen->worst > fmin(asked.error, reported) + 1e-9 || seen->worst < reported - 0.01 ||
        seen->triangles > asked.triangles)
        fail_msg("%s: %zu triangles, off by %.9g, reported as %.9g", asked.options, seen->triangles,
                 seen->worst, reported);
    return seen;
}

/* ---- The trials ----------------------------------------------------------------------------- */

enum { GRID = 2 * (WIDTH - 1) * (HEIGHT - 1) };

TEST(the_grid_has_every_sample)
{
    assert_int_equal(judge((trial){hills, "-f binary", 0, .triangles = GRID})->triangles, GRID);
    judge((trial){hills, "-f binary --tile 50 --skirt 3", 0, 2 * GRID, .skirt = 3, .tile = 50});
    judge((trial){pitted, "-f binary --tile 16 --voids hole", 0, GRID, .holes = true});
}

TEST(no_sample_is_beyond_the_error_and_tiles_meet)
{
    static const trial TRIALS[] = {
        {hills, "--error 0.5", 0.5, .triangles = GRID / 8},
        {hills, "--error 0.1 -f binary -j 3", 0.1, .triangles = GRID / 2},
        {hills, "--error 1 --tile 32 --skirt 5 -f bzip", 1, 2000, .skirt = 5, .tile = 32},
        {hills, "--error 2 --tile 1 -f binary", 2, .triangles = GRID},
        {hills, "--error 1 --tile 129 --scale 1,4,1", 1, GRID / 4, .gain = 4},
        {noise, "--error 3 --tile 64 -f binary", 3, .triangles = GRID},
        {terraces, "--error 0 --tile 32 -f binary", 0, .triangles = GRID / 2},
        {terraces, "--error 9 --tile 32", 9, .triangles = GRID / 4},
        {summit, "--error 0.25 --spacing 92.6,0.3", 0.25, GRID / 4, .step_x = 92.6, .step_z = 0.3},
        {mesa, "--error 0.5 --height 0:128", 0.5, GRID / 2, .gain = 4, .floor = 4000000},
        {pitted, "--error 0.5 --tile 20", 0.5, .triangles = GRID / 4},
        {pitted, "--error 0.5 --voids hole", 0.5, GRID / 4, .holes = true},
        {pitted, "--error 4 --voids hole --tile 16 --skirt 1", 4, GRID / 4, .skirt = 1, .tile = 16,
         .holes = true},
    };
    for (size_t i = 0; i < sizeof TRIALS / sizeof *TRIALS; i++)
        judge(TRIALS[i]);
}

TEST(a_budget_of_triangles_is_kept_and_used)
{
    static const trial TRIALS[] = {
        {hills, "--triangles 2", 101, .triangles = 2},
        {hills, "--triangles 1001", 1.5, .triangles = 1001},
        {hills, "--triangles 1500 --tile 32 --skirt 2", 2, 1500, .skirt = 2, .tile = 32},
        {pitted, "--triangles 2000 --tile 16 --voids hole", 2, 2000, .holes = true},
    };
    for (size_t i = 0; i < sizeof TRIALS / sizeof *TRIALS; i++)
        assert_true(judge(TRIALS[i])->triangles + 6 > TRIALS[i].triangles);
    assert_true(judge((trial){hills, "--triangles 9000 --error 2", 2, .triangles = 900})->worst >
                1);
}

RUN_CASES(CASE(the_grid_has_every_sample), CASE(no_sample_is_beyond_the_error_and_tiles_meet),
          CASE(a_budget_of_triangles_is_kept_and_used))
