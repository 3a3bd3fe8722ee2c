/* What a raster's tags and side files say about its place on the Earth and its values. */
#ifndef HEIGHTMAP_GEO_GEOGRAPHY_H
#define HEIGHTMAP_GEO_GEOGRAPHY_H

#include "base/report.h"
#include "heightmap/geo/system.h"

/* From a column and row, counted from the first pixel's outer corner, to coordinates. */
typedef struct geo_transform {
    double x, x_per_column, x_per_row;
    double y, y_per_column, y_per_row;
} geo_transform;

/* Zero says nothing. */
typedef struct geography {
    coordinate_system system;
    geo_transform transform;
    bool has_steps, has_corner; /* the parts of the transform that are given */

    size_t band; /* from 0: the one that the rest is about */
    bool has_nodata;
    float nodata;
    bool scaled; /* a height is its stored value x scale + offset, in the height unit */
    double scale, offset;
    char unit_name[32]; /* of the heights; it outweighs the system's */
} geography;

/* Reads a finite number, with a decimal point or comma, whatever the locale. A comma counts only
 * where `comma` is true. Returns its end, or NULL. */
const char *geo_parse_decimal(const char *text, bool comma, double *value);

static inline const char *geo_parse_number(const char *text, double *value)
{
    return geo_parse_decimal(text, false, value);
}

/* Ignores a transform whose steps are absurd. Returns whether it was taken. */
bool geography_set_transform(geography *geo, geo_transform transform, bool has_corner);

/* These read GDAL's XML: a TIFF's metadata tag, and an .aux.xml file. */
void geography_read_metadata(geography *geo, const char *xml);
void geography_read_aux(geography *geo, const char *xml);
/* `text` is a number, or a word such as "nan". */
void geography_set_nodata(geography *geo, const char *text);

/* Adds what the files beside `path` say. As in GDAL, an .aux.xml outweighs the file's own tags, and
 * those a world file. */
bool geography_read_side_files(geography *geo, const char *path,
                               const xm_heightmap_options *options, xm_report *report);

/* Tells the options' watcher of a side file, and then whether it is there. False after an error. */
bool side_file_look(const char *path, const xm_heightmap_options *options, bool *exists,
                    xm_report *report);

/* Whether columns do not run along the east axis, or rows along the north one. */
bool geography_is_rotated(const geography *geo);

/* Sets the position and spacing of a map whose size is known, as they will be once its rows run
 * north to south and its columns west to east. */
void geography_locate(const geography *geo, xm_heightmap *map);

/* Sets the spacing again after the position has changed. */
void geography_respace(xm_heightmap *map);

#endif
