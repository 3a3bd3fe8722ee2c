/* Rasterises the files that `xmesh terrain` writes, with none of the mesher's code, and compares
 * them with the heights that went in. */
#ifndef TESTS_TERRAIN_RASTERISER_H
#define TESTS_TERRAIN_RASTERISER_H

#include "support/support.h"

enum { WIDTH = 131, HEIGHT = 74, SAMPLES = WIDTH * HEIGHT, GRID = 2 * (WIDTH - 1) * (HEIGHT - 1) };

typedef double landscape(int column, int row);

landscape hills, noise, terraces, summit, mesa, pitted;

typedef struct trial {
    landscape *height;
    const char *options;
    double error;                /* the most that is allowed */
    size_t triangles;            /* the same */
    double step_x, step_z, gain; /* what the options do to the axes; 0 is 1 */
    double floor;                /* the sample that they bring to 0 */
    double skirt;                /* its depth, or negative for any */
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
    double worst, skirt_depth;
    double surface[SAMPLES]; /* its height */
} survey;

/* Runs `xmesh terrain map.asc --json` on the landscape, and asserts that it succeeds. */
run_result run_trial(const trial *asked);

/* An empty one, owned. */
survey *survey_new(trial asked);

/* Asserts that each triangle faces up or is a skirt's, and that shared vertices are identical. */
void survey_take(survey *seen, const xm_scene *scene);

/* Asserts that what was taken covers all the ground once, with no crack, and has its skirts. */
void survey_assert_whole(survey *seen);

#endif
