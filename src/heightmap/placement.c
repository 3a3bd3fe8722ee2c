#include "heightmap/placement.h"

#include "heightmap/geo/geography.h"
#include "heightmap/geo/geotiff.h"
#include "image/tiff.h"

#include <string.h>

static bool read_tags(geography *geo, const source *in, xm_report *report)
{
#ifdef HAVE_TIFF
    tiff_file file;
    bool ok = tiff_open(&file, in, report);
    if (ok && !geotiff_read(geo, file.handle))
        ok = report_no_memory(report);
    tiff_close(&file);
    return ok;
#else
    (void)geo;
    (void)in;
    (void)report;
    return true;
#endif
}

/* Gives `picture` its size and position. */
static bool locate_picture(xm_heightmap *picture, geography *geo, const char *path,
                           const xm_heightmap_options *options, xm_report *report)
{
    source in;
    if (!source_open(&in, path, report))
        return false;
    const image_header header = image_probe(&in);
    const bool ok = (header.kind != IMAGE_TIFF || read_tags(geo, &in, report)) &&
                    geography_read_side_files(geo, path, options, report);
    source_close(&in);
    *picture = (xm_heightmap){.width = header.width, .height = header.height};
    if (ok && header.width > 0 && header.height > 0)
        geography_locate(geo, picture);
    return ok;
}

static bool report_misfit(const xm_map_position *map, const xm_map_position *picture,
                          const char *path, xm_report *report)
{
    const char *target = strncmp(map->crs, "EPSG:", 5) == 0 ? map->crs : "MAP.prj";
    if (!picture->coordinates)
        return report_error(report, IN_FILE(path),
                            "the picture is rotated; turn it north up with: gdalwarp \"%s\" "
                            "warped.tif",
                            path);
    return report_error(report, IN_FILE(path),
                        "its coordinate system is %s, and the map's is %s; convert it with: "
                        "gdalwarp -t_srs %s -r bilinear \"%s\" warped.tif",
                        picture->crs, map->crs, target, path);
}

bool heightmap_place_picture(const xm_heightmap *map, const char *path,
                             const xm_heightmap_options *options, picture_placement *placement,
                             xm_report *report)
{
    const xm_heightmap_options defaults = {0};
    *placement = (picture_placement){.placed = false};
    const xm_map_position *grid = &map->position;
    if (!grid->coordinates)
        return true;
    geography geo = {0};
    xm_heightmap picture;
    if (!locate_picture(&picture, &geo, path, options ? options : &defaults, report))
        return false;
    if (!geo.has_corner || picture.width == 0 || picture.height == 0)
        return true;
    const xm_map_position *at = &picture.position;
    if (!at->coordinates || !systems_agree(at, grid))
        return report_misfit(grid, at, path, report);

    const double west = (at->west - at->step_x / 2 - grid->west) / grid->step_x;
    const double north = (grid->north - at->north - at->step_y / 2) / grid->step_y;
    const double east = west + (double)picture.width * at->step_x / grid->step_x;
    const double south = north + (double)picture.height * at->step_y / grid->step_y;
    const bool eastward = geo.transform.x_per_column > 0, southward = geo.transform.y_per_row < 0;
    *placement = (picture_placement){true, eastward ? west : east, southward ? north : south,
                                     eastward ? east : west, southward ? south : north};
    return true;
}
