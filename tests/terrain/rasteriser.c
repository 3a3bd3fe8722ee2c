#include "terrain/rasteriser.h"

#include "base/text.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* ---- Landscapes, in eighths of a metre so that the text is exact ---------------------------- */

double hills(int column, int row)
{
    return round(400 * sin(column / 17.0) * cos(row / 11.0) + 20 * sin(column * row / 300.0)) / 8;
}

double noise(int column, int row)
{
    uint64_t seed = (uint64_t)column * 7919 + (uint64_t)row * 104729;
    return (random_next(&seed) % 64) / 8.0;
}

/* Plateaus, cliffs and lone spikes, one of them on a tile's edge. */
double terraces(int column, int row)
{
    const bool spike = (column == 32 && row == 41) || (column == 77 && row == 5);
    return 10 * floor(hills(column, row) / 25) + (spike ? 90 : 0);
}

/* High up, where floats are coarse. */
double summit(int column, int row)
{
    return 8000 + hills(column, row);
}

/* Its relief is a few hundred steps of a float. */
double mesa(int column, int row)
{
    return 4000000 + 0.25 * round(fmax(hills(column, row), 0) * 8 / 5) +
           (column + row == 0 ? 32 : 0);
}

/* A lake that covers whole tiles, scattered voids, and a bite out of the edge. */
double pitted(int column, int row)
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
            seen->surface[row * WIDTH + column] = y;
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
    const double depth = seen->first_seen[c[2].row * WIDTH + c[2].column].position.y - low.y;
    if (seen->asked.skirt >= 0)
        assert_near(depth, seen->asked.skirt, 1e-4);
    seen->skirt_depth = fmin(seen->skirt_depth, depth);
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

survey *survey_new(trial asked)
{
    survey *seen = owned(calloc(1, sizeof *seen));
    asked.step_x += asked.step_x == 0;
    asked.step_z += asked.step_z == 0;
    asked.gain += asked.gain == 0;
    seen->asked = asked;
    seen->skirt_depth = INFINITY;
    return seen;
}

void survey_take(survey *seen, const xm_scene *scene)
{
    for (size_t i = 0; i < scene->mesh_count; i++)
        take_mesh(seen, &scene->meshes[i]);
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
void survey_assert_whole(survey *seen)
{
    assert_int_equal(seen->skirt_triangles, seen->asked.skirt != 0 ? 2 * seen->rim_edges : 0);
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

run_result run_trial(const trial *asked)
{
    enum { MOST_ARGUMENTS = 24 };
    const char *arguments[MOST_ARGUMENTS] = {"terrain", "map.asc", "--json"};
    char *words = owned(text_copy(asked->options));
    for (size_t i = 3; (arguments[i] = strtok(words, " ")) != NULL; i++)
        words = NULL;
    write_map(asked->height);
    const run_result run = run_program("xmesh", NULL, arguments);
    if (run.status != 0)
        fail_msg("%s: %s", asked->options, run.err);
    return run;
}
