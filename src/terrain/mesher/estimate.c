/* Small squares, spread evenly over the map, are refined together until they have their share of
 * the triangles. The error that they are left with is about what the whole map would have. */
#include "terrain/mesher/estimate.h"

#include "terrain/mesher/mesher.h"

/* The probes cover a twentieth of the map. In smaller ones, the edges would count for too much. */
enum { TRIANGLES_A_PROBE = 200, MAP_OVER_PROBES = 20, FEWEST_PROBES = 12, MOST_PROBES = 256 };

typedef struct survey {
    field untiled;
    int32_t side;
    uint32_t count;
    mesher *probes;
    queue waiting; /* the probes that are beyond the limit, by their worst triangle */
} survey;

/* A Fibonacci lattice has one point in every band of rows, and no two in the same columns. */
static region place_probe(const survey *work, uint32_t probe)
{
    const double GOLDEN_RATIO = 1.618033988749895;
    const double across = fmod((probe + 0.5) * GOLDEN_RATIO, 1), down = (probe + 0.5) / work->count;
    const point low = {(int32_t)(across * (work->untiled.last.x - work->side)),
                       (int32_t)(down * (work->untiled.last.y - work->side))};
    return (region){low, {low.x + work->side, low.y + work->side}};
}

static void enqueue(survey *work, uint32_t probe)
{
    if (mesher_is_done(&work->probes[probe]))
        queue_remove(&work->waiting, probe);
    else
        queue_set(&work->waiting, probe, mesher_worst_waiting(&work->probes[probe]));
}

static bool start_probes(survey *work, const tolerance *allowed)
{
    for (uint32_t i = 0; i < work->count; i++) {
        work->probes[i] = (mesher){.land = &work->untiled, .allowed = allowed};
        if (!mesher_start_alone(&work->probes[i], place_probe(work, i)))
            return false;
        enqueue(work, i);
    }
    return true;
}

/* A vertex can raise the error for a few steps, so the result is the lowest that was seen. */
static bool refine_probes(survey *work, size_t triangles, float *error)
{
    float lowest = INFINITY;
    for (size_t spent = 2 * (size_t)work->count; work->waiting.heap.count > 0;) {
        const queued first = work->waiting.heap.items[0];
        lowest = fminf(lowest, first.error);
        if (spent >= triangles) {
            *error = lowest;
            break;
        }
        mesher *probe = &work->probes[first.triangle];
        const size_t before = probe->worst.count;
        if (!mesher_insert(probe, mesher_next(probe)))
            return false;
        spent += probe->worst.count - before;
        enqueue(work, first.triangle);
    }
    return true;
}

bool estimate_error(const field *land, const tolerance *allowed, size_t triangles, float *error)
{
    const double cells = (double)land->last.x * land->last.y;
    const size_t count = MIN_OF(triangles / TRIANGLES_A_PROBE / MAP_OVER_PROBES, MOST_PROBES);
    *error = 0;
    if (count < FEWEST_PROBES || (double)triangles >= 2 * cells)
        return true;
    const double side = round(sqrt(cells * TRIANGLES_A_PROBE / (double)triangles));
    if (2 * side > MIN_OF(land->last.x, land->last.y))
        return true;

    survey work = {*land, (int32_t)side, (uint32_t)count,
                   .probes = array_zeroed(count, sizeof *work.probes)};
    work.untiled.options.tile = XM_MAX_HEIGHTMAP_SIDE;
    const double share = (double)count * side * side / cells;
    const bool ok = work.probes && queue_reserve(&work.waiting, count) &&
                    start_probes(&work, allowed) &&
                    refine_probes(&work, (size_t)(share * (double)triangles), error);
    for (size_t i = 0; work.probes && i < count; i++)
        mesher_free(&work.probes[i]);
    free(work.probes);
    queue_free(&work.waiting);
    return ok;
}
