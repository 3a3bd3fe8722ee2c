/* From a raster's transform to its position, and to the metres between its samples. */
#include "heightmap/geo/geography.h"

#include "base/number.h"
#include "scene/vector.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

const char *geo_parse_decimal(const char *text, bool comma, double *value)
{
    const bool negative = *text == '-';
    const char *at = text + (negative || *text == '+');
    uint64_t digits = 0;
    int exponent = 0;
    bool fraction = false, any = false;
    for (;; at++) {
        if (!fraction && (*at == '.' || (comma && *at == ','))) {
            fraction = true;
            continue;
        }
        if (!text_is_digit(*at) || abs(exponent) > 400)
            break;
        any = true;
        if (digits < UINT64_MAX / 100) {
            digits = digits * 10 + (uint64_t)(*at - '0');
            exponent -= fraction;
        } else {
            exponent += !fraction;
        }
    }
    /* Without its trailing zeros a round number is read exactly. */
    for (; digits > 0 && digits % 10 == 0; digits /= 10)
        exponent++;
    /* strtol would skip a line break, and take the next number for the exponent. */
    if (any && text_lower(*at) == 'e' && (text_is_digit(at[1]) || at[1] == '-' || at[1] == '+')) {
        char *end;
        const long power = strtol(at + 1, &end, 10);
        exponent += (int)fmax(fmin((double)power, 1000), -1000);
        at = end > at + 1 ? end : at;
    }
    *value = number_times_ten_to(negative ? -(double)digits : (double)digits, exponent);
    return any && isfinite(*value) ? at : NULL;
}

static double column_step(const geo_transform *t)
{
    return hypot(t->x_per_column, t->y_per_column);
}

static double row_step(const geo_transform *t)
{
    return hypot(t->x_per_row, t->y_per_row);
}

bool geography_set_transform(geography *geo, geo_transform transform, bool has_corner)
{
    const double x = column_step(&transform), y = row_step(&transform);
    const bool sane = x > 1e-12 && x < 1e12 && y > 1e-12 && y < 1e12 && fabs(transform.x) < 1e15 &&
                      fabs(transform.y) < 1e15;
    if (!sane)
        return false;
    geo->transform = transform;
    geo->has_steps = true;
    geo->has_corner = has_corner;
    return true;
}

bool geography_is_rotated(const geography *geo)
{
    const geo_transform *t = &geo->transform;
    return fabs(t->y_per_column) > 1e-9 * column_step(t) || fabs(t->x_per_row) > 1e-9 * row_step(t);
}

/* Where no system is given, cells under a tenth are too fine for metres, unless the grid lies off
 * the globe or starts at 0, 0 as a laboratory's does. */
static bool looks_like_degrees(const geo_transform *t, size_t height)
{
    const double step = fmax(column_step(t), row_step(t));
    const double last_y = t->y + t->y_per_row * (double)height;
    const bool at_origin = fabs(t->x) <= step && fmin(fabs(t->y), fabs(last_y)) <= step;
    return step < 0.1 && !at_origin && fabs(t->x) <= 361 && fabs(t->y) <= 91 && fabs(last_y) <= 91;
}

/* The steps are in degrees or in metres, by the kind. */
static void set_spacing(xm_heightmap *map, xm_coordinates kind, double step_x, double step_y,
                        double middle_y)
{
    /* A minute of latitude is a nautical mile. */
    const double metres_a_degree = 60 * 1852.0, furthest_latitude = 89.9, earth_radius = 6378137;
    double x = 1, y = 1;
    if (kind == XM_COORDINATES_DEGREES) {
        x = metres_a_degree * cos(fmin(fabs(middle_y), furthest_latitude) * PI / 180);
        y = metres_a_degree;
    } else if (kind == XM_COORDINATES_WEB_MERCATOR) {
        x = y = 1 / cosh(fmin(fabs(middle_y) / earth_radius, 2 * PI));
    }
    map->spacing_x = (float)(step_x * x);
    map->spacing_z = (float)(step_y * y);
}

void geography_respace(xm_heightmap *map)
{
    const xm_map_position *at = &map->position;
    if (at->coordinates == XM_COORDINATES_DEGREES || at->coordinates == XM_COORDINATES_WEB_MERCATOR)
        set_spacing(map, at->coordinates, at->step_x, at->step_y,
                    at->north - at->step_y * (double)(map->height - 1) / 2);
}

void geography_locate(const geography *geo, xm_heightmap *map)
{
    if (!geo->has_steps)
        return;
    const geo_transform *t = &geo->transform;
    xm_coordinates kind = geo->system.kind;
    if (!kind)
        kind = geo->has_corner && looks_like_degrees(t, map->height) ? XM_COORDINATES_DEGREES
                                                                     : XM_COORDINATES_PLANAR;
    const double given = geo->system.unit, unit = given > 1e-12 && given < 1e12 ? given : 1;
    const double width = (double)map->width, height = (double)map->height;
    const double middle_y = t->y + (t->y_per_column * width + t->y_per_row * height) / 2;
    set_spacing(map, kind, column_step(t) * unit, row_step(t) * unit, middle_y * unit);
    if (!geo->has_corner || geography_is_rotated(geo))
        return;

    /* Planar coordinates stay in their own unit, but grads and seconds become degrees. */
    const double factor = kind == XM_COORDINATES_PLANAR ? 1 : unit;
    const double first_column = t->x_per_column > 0 ? 0.5 : width - 0.5;
    const double first_row = t->y_per_row < 0 ? 0.5 : height - 0.5;
    map->position = (xm_map_position){.coordinates = kind,
                                      .west = (t->x + t->x_per_column * first_column) * factor,
                                      .north = (t->y + t->y_per_row * first_row) * factor,
                                      .step_x = column_step(t) * factor,
                                      .step_y = row_step(t) * factor};
    memcpy(map->position.crs, geo->system.name, XM_CRS_SIZE);
}
