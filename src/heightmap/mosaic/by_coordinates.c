/* Placing files that lie on one grid of one coordinate system. Nothing is reprojected. */
#include "base/buffer.h"
#include "heightmap/mosaic/pieces.h"

#include <math.h>
#include <string.h>

/* As a share of a sample: how far a file may stray from the grid. */
static const double TOLERANCE = 0.1;

/* The file whose system the others must share. One that states it is better than one where it is
 * guessed, and a guess of degrees is the weaker. */
static const piece *choose_reference(const mosaic *work)
{
    const piece *best = work->pieces;
    for (size_t i = 1; i < work->count && !*best->header.position.crs; i++) {
        const xm_map_position *at = &work->pieces[i].header.position;
        if (*at->crs || (at->coordinates == XM_COORDINATES_PLANAR &&
                         best->header.position.coordinates != XM_COORDINATES_PLANAR))
            best = &work->pieces[i];
    }
    return best;
}

/* A command that joins the files on the reference's grid, or NULL when memory runs out. */
static char *warp_command(const mosaic *work, const piece *reference)
{
    enum { MOST_NAMED = 6 };
    const xm_map_position *at = &reference->header.position;
    buffer line = {0};
    buffer_add_text(&line, "gdalwarp");
    /* Without this, gdalwarp takes the system of its first input. */
    if (strncmp(at->crs, "EPSG:", 5) == 0)
        buffer_format(&line, " -t_srs %s", at->crs);
    buffer_format(&line, " -tr %.12g %.12g -r bilinear -ot Float32 -dstnodata nan \"%s\"",
                  at->step_x, at->step_y, reference->path);
    for (size_t i = 0; i < work->count && work->count <= MOST_NAMED; i++)
        if (&work->pieces[i] != reference)
            buffer_format(&line, " \"%s\"", work->pieces[i].path);
    buffer_add_text(&line, work->count <= MOST_NAMED ? " joined.tif" : " OTHER-FILES joined.tif");
    return buffer_take(&line);
}

static bool has_same_steps(const xm_heightmap *map, const xm_map_position *grid)
{
    return fabs(map->position.step_x / grid->step_x - 1) * (double)map->width < TOLERANCE &&
           fabs(map->position.step_y / grid->step_y - 1) * (double)map->height < TOLERANCE;
}

static bool check_piece(const mosaic *work, const piece *file, const piece *reference)
{
    const xm_map_position *at = &file->header.position, *grid = &reference->header.position;
    const bool same_system = systems_agree(at, grid);
    if (same_system && has_same_steps(&file->header, grid))
        return true;
    char *command = warp_command(work, reference);
    if (!command)
        return report_no_memory(work->report);
    if (same_system)
        report_error(work->report, IN_FILE(file->path),
                     "its samples are %.9g x %.9g apart, and those of %s %.9g x %.9g; join the "
                     "files with: %s",
                     at->step_x, at->step_y, reference->path, grid->step_x, grid->step_y, command);
    else
        report_error(work->report, IN_FILE(file->path),
                     "its coordinate system is %s, and that of %s is %s; join the files with: %s",
                     at->crs, reference->path, grid->crs, command);
    free(command);
    return false;
}

/* Files on both sides of the 180th meridian are closer if longitudes run from 0 to 360. */
static void unwrap_longitudes(mosaic *work)
{
    double last_west = -INFINITY, first_west = INFINITY, last_east = -INFINITY,
           first_east = INFINITY;
    for (size_t i = 0; i < work->count; i++) {
        const double longitude = work->pieces[i].header.position.west;
        if (longitude < 0) {
            first_west = fmin(first_west, longitude);
            last_west = fmax(last_west, longitude);
        } else {
            first_east = fmin(first_east, longitude);
            last_east = fmax(last_east, longitude);
        }
    }
    if (last_west + 360 - first_east >= last_east - first_west || first_east - last_west <= 180)
        return;
    for (size_t i = 0; i < work->count; i++)
        if (work->pieces[i].header.position.west < 0)
            work->pieces[i].header.position.west += 360;
}

bool place_by_coordinates(mosaic *work)
{
    const piece *reference = choose_reference(work);
    for (size_t i = 0; i < work->count; i++)
        if (!check_piece(work, &work->pieces[i], reference))
            return false;
    if (reference->header.position.coordinates == XM_COORDINATES_DEGREES)
        unwrap_longitudes(work);

    work->whole = reference->header;
    xm_map_position *grid = &work->whole.position;
    for (size_t i = 0; i < work->count; i++) {
        grid->west = fmin(grid->west, work->pieces[i].header.position.west);
        grid->north = fmax(grid->north, work->pieces[i].header.position.north);
    }
    bool warned = false;
    for (size_t i = 0; i < work->count; i++) {
        piece *file = &work->pieces[i];
        const double x = (file->header.position.west - grid->west) / grid->step_x;
        const double y = (grid->north - file->header.position.north) / grid->step_y;
        if (x > INT32_MAX || y > INT32_MAX)
            return report_error(work->report, IN_FILE(file->path),
                                "it lies too far from the other files to be part of one map");
        file->x = (size_t)llround(x);
        file->y = (size_t)llround(y);
        const double stray = fmax(fabs(x - round(x)), fabs(y - round(y)));
        if (stray > TOLERANCE && !warned)
            report_warning(work->report, "off-grid", IN_FILE(file->path),
                           "it lies %.2f of a sample off the mosaic's grid, and is moved onto it; "
                           "gdalwarp would resample it instead",
                           stray);
        warned |= stray > TOLERANCE;
    }
    return true;
}
