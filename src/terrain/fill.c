/* A void becomes the mean of its neighbours, as a stretched skin would, so it makes no pit or peak.
 * Relaxing alone takes too long to cross a wide void, so it starts from the same job done at half
 * the size. */
#include "terrain/fill.h"

#include "base/array.h"

#include <math.h>

typedef struct level {
    float *samples;
    size_t width, height;
} level;

typedef struct gap {
    uint32_t x, y;
} gap;

static level halve(level fine)
{
    level coarse = {NULL, (fine.width + 1) / 2, (fine.height + 1) / 2};
    coarse.samples = array_new(coarse.width * coarse.height, sizeof *coarse.samples);
    for (size_t y = 0; coarse.samples && y < coarse.height; y++) {
        for (size_t x = 0; x < coarse.width; x++) {
            float sum = 0, count = 0;
            for (size_t row = 2 * y; row < MIN_OF(2 * y + 2, fine.height); row++) {
                for (size_t column = 2 * x; column < MIN_OF(2 * x + 2, fine.width); column++) {
                    const float sample = fine.samples[row * fine.width + column];
                    sum += isnan(sample) ? 0 : sample;
                    count += isnan(sample) ? 0.0F : 1.0F;
                }
            }
            coarse.samples[y * coarse.width + x] = count > 0 ? sum / count : NAN;
        }
    }
    return coarse;
}

/* The map's edge is a mirror. */
static void relax(level map, gap at)
{
    float *sample = map.samples + at.y * map.width + at.x;
    const ptrdiff_t row = (ptrdiff_t)map.width;
    *sample = ((sample[at.x > 0 ? -1 : 0] + sample[at.x + 1 < map.width ? 1 : 0]) +
               (sample[at.y > 0 ? -row : 0] + sample[at.y + 1 < map.height ? row : 0])) /
              4;
}

static bool fill(level map)
{
    enum { SWEEPS = 16 };
    LIST(gap) gaps = {0};
    bool ok = true;
    /* As a chessboard's black squares and then its white, so that no step waits for the last. */
    for (uint32_t colour = 0; colour < 2; colour++)
        for (uint32_t y = 0; y < map.height; y++)
            for (uint32_t x = (y + colour) % 2; ok && x < map.width; x += 2)
                ok = !isnan(map.samples[y * map.width + x]) || LIST_PUSH(gaps, (gap){x, y});

    if (ok && gaps.count > 0 && map.width * map.height > 1) {
        const level coarse = halve(map);
        ok = coarse.samples && fill(coarse);
        for (size_t i = 0; ok && i < gaps.count; i++) {
            const gap at = gaps.items[i];
            map.samples[at.y * map.width + at.x] =
                coarse.samples[at.y / 2 * coarse.width + at.x / 2];
        }
        for (int sweep = 0; ok && sweep < SWEEPS; sweep++)
            for (size_t i = 0; i < gaps.count; i++)
                relax(map, gaps.items[i]);
        free(coarse.samples);
    }
    free(gaps.items);
    return ok;
}

float *fill_voids(const xm_heightmap *map)
{
    float *samples = array_copy(map->samples, map->width * map->height, sizeof *samples);
    if (samples && fill((level){samples, map->width, map->height}))
        return samples;
    free(samples);
    return NULL;
}
