/* The headers are read first, to lay the files out. Then those that the part touches are decoded
 * and copied in, one at a time. */
#include "heightmap/mosaic/mosaic.h"

#include "base/file.h"
#include "heightmap/mosaic/pieces.h"
#include "heightmap/window.h"

#include <math.h>
#include <string.h>
#include <zlib.h>

typedef struct relay {
    mosaic *work;
    bool quiet;
} relay;

/* Without the memory to remember a message, it is merely told again. */
static bool is_news(mosaic *work, const char *text)
{
    const uint32_t checksum = (uint32_t)crc32(0, (const Bytef *)text, (uInt)strlen(text));
    for (size_t i = 0; i < work->told.count; i++)
        if (work->told.items[i] == checksum)
            return false;
    (void)LIST_PUSH(work->told, checksum);
    return true;
}

static void pass_on(const xm_message *message, void *user)
{
    const relay *through = user;
    if (message->severity == XM_ERROR || (!through->quiet && is_news(through->work, message->text)))
        report_send(through->work->report, message->severity, message->id,
                    AT(message->file, message->location), "%s", message->text);
}

static bool read_file(mosaic *work, const char *path, read_extent extent, bool quiet,
                      xm_heightmap *map)
{
    xm_report report = {.on_message = pass_on, .user = &(relay){work, quiet}};
    source in;
    *map = (xm_heightmap){0};
    return source_open(&in, path, &report) &&
           heightmap_read(map, &in, true, extent, &work->options, &report);
}

bool piece_read(mosaic *work, const piece *file, bool quiet, xm_heightmap *map)
{
    if (!read_file(work, file->path, READ_SAMPLES, quiet, map))
        return false;
    if (map->width != file->header.width || map->height != file->header.height)
        return report_error(work->report, IN_FILE(file->path),
                            "the file changed while it was read");
    return true;
}

/* ---- Laying out ----------------------------------------------------------------------------- */

static bool read_headers(mosaic *work, const char *const *paths)
{
    for (size_t i = 0; i < work->count; i++) {
        piece *file = &work->pieces[i];
        file->path = paths[i];
        if (strcmp(file->path, "-") == 0 || file_stat(file->path).kind == FILE_SPECIAL)
            return report_error(work->report, IN_FILE(file->path),
                                "a mosaic reads each file twice, so it cannot take a pipe");
        if (!read_file(work, file->path, READ_HEADER, true, &file->header))
            return false;
    }
    return true;
}

/* Terrain generators give every tile that they export the same corner. */
static bool share_one_corner(const mosaic *work)
{
    const xm_map_position *first = &work->pieces[0].header.position;
    for (size_t i = 1; i < work->count; i++) {
        const xm_map_position *other = &work->pieces[i].header.position;
        if (other->west != first->west || other->north != first->north)
            return false;
    }
    return true;
}

static bool place_pieces(mosaic *work)
{
    const piece *unlocated = NULL, *unnumbered = NULL;
    for (size_t i = work->count; i-- > 0;) {
        if (!work->pieces[i].header.position.coordinates)
            unlocated = &work->pieces[i];
        if (!piece_is_numbered(&work->pieces[i]))
            unnumbered = &work->pieces[i];
    }
    if (!unnumbered && (unlocated || share_one_corner(work)))
        return place_by_names(work);
    if (!unlocated)
        return place_by_coordinates(work);
    const piece *culprit = unnumbered->header.position.coordinates ? unlocated : unnumbered;
    return report_error(work->report, IN_FILE(culprit->path),
                        "its place in the mosaic is unknown: every file needs coordinates with "
                        "north up, or every name a column and row, as in hills_x0_y0.png");
}

static void measure_whole(mosaic *work)
{
    xm_heightmap *whole = &work->whole;
    whole->width = whole->height = 0;
    for (size_t i = 0; i < work->count; i++) {
        const piece *file = &work->pieces[i];
        whole->width = MAX_OF(whole->width, file->x + file->header.width);
        whole->height = MAX_OF(whole->height, file->y + file->header.height);
    }
}

/* ---- Joining -------------------------------------------------------------------------------- */

/* In the whole's samples. It has no width if they do not meet. */
static window overlap(const piece *file, const window *part)
{
    const size_t left = MAX_OF(file->x, part->x), top = MAX_OF(file->y, part->y);
    const size_t right = MIN_OF(file->x + file->header.width, part->x + part->width);
    const size_t bottom = MIN_OF(file->y + file->header.height, part->y + part->height);
    if (left >= right || top >= bottom)
        return (window){0};
    return (window){left, top, right - left, bottom - top};
}

/* Where files overlap, the later one counts, but for its voids. */
static void paste(xm_heightmap *map, const window *part, const piece *file, const float *samples)
{
    const window shared = overlap(file, part);
    for (size_t y = shared.y; y < shared.y + shared.height; y++) {
        const float *from = samples + (y - file->y) * file->header.width + (shared.x - file->x);
        float *to = map->samples + (y - part->y) * part->width + (shared.x - part->x);
        for (size_t i = 0; i < shared.width; i++)
            if (!isnan(from[i]))
                to[i] = from[i];
    }
}

/* Metres join whatever their type, but bare values only if they are of one range. */
static bool join_types(xm_heightmap *map, const xm_heightmap *next, bool first, const char *path,
                       xm_report *report)
{
    if (first) {
        map->elevation = next->elevation;
        map->type_min = next->type_min;
        map->type_max = next->type_max;
        return true;
    }
    map->elevation &= next->elevation;
    if (!map->elevation && (map->type_min != next->type_min || map->type_max != next->type_max))
        return report_error(
            report, IN_FILE(path),
            "its samples run from %g to %g, and those before it from %g to %g; save "
            "the files of a mosaic at one depth",
            next->type_min, next->type_max, map->type_min, map->type_max);
    map->type_min = MIN_OF(map->type_min, next->type_min);
    map->type_max = MAX_OF(map->type_max, next->type_max);
    return true;
}

static bool join(mosaic *work, const window *part, xm_heightmap *map)
{
    const size_t count = part->width * part->height;
    *map = work->whole;
    window_narrow(map, part);
    map->samples = array_new(count, sizeof *map->samples);
    if (!map->samples)
        return report_no_memory(work->report);
    for (size_t i = 0; i < count; i++)
        map->samples[i] = NAN;

    size_t covered = 0;
    for (size_t i = 0; i < work->count; i++) {
        const piece *file = &work->pieces[i];
        const window shared = overlap(file, part);
        if (shared.width == 0)
            continue;
        report_progress(work->report, "reading", (double)i / (double)work->count);
        xm_heightmap next;
        const bool ok = piece_read(work, file, false, &next) &&
                        join_types(map, &next, covered == 0, file->path, work->report);
        if (ok)
            paste(map, part, file, next.samples);
        free(next.samples);
        if (!ok)
            return false;
        covered += shared.width * shared.height;
    }
    if (covered < count)
        report_note(work->report, NOWHERE, "the files leave gaps in the mosaic, which are voids");
    return true;
}

bool mosaic_read(xm_heightmap *map, const char *const *paths, size_t count,
                 const xm_heightmap_options *options, xm_report *report)
{
    mosaic work = {.count = count, .options = *options, .report = report};
    work.options.for_one_grid = false;
    work.pieces = array_zeroed(count, sizeof *work.pieces);
    if (!work.pieces)
        return report_no_memory(report);
    bool ok = read_headers(&work, paths) && place_pieces(&work);
    if (ok) {
        measure_whole(&work);
        window part;
        ok = window_choose(&part, &work.whole, options, NULL, report) && join(&work, &part, map);
    }
    free(work.pieces);
    free(work.told.items);
    return ok;
}
