/* Working out how much rounding a field suffers. */
#include "terrain/mesher/tolerance.h"

#include <float.h>

static double slip_along(int32_t last, double spacing)
{
    double ahead = 0, behind = 0;
    for (int32_t i = 0; i <= last; i++) {
        const double slip = (float)(i * spacing) - i * spacing;
        ahead = fmax(ahead, slip);
        behind = fmin(behind, slip);
    }
    return (ahead - behind) / spacing;
}

tolerance tolerance_of(const field *land)
{
    if (land->scale == 0)
        return (tolerance){.noise = INFINITY};
    const double min = land->map->min, max = land->map->max, scale = fabs(land->scale);
    const double tallest = fmax(fabs(field_height(land, min)), fabs(field_height(land, max)));
    /* The window rounds a sample and the corners, and a scan two heights and three differences. The
     * mesh rounds its corners, and would have rounded the sample. */
    const double rounded = 7 * (max - min) + 2 * tallest / scale;
    const double limit = land->options.use_error ? land->options.error / scale : 0;
    return (tolerance){.limit = (float)fmin(limit * (1 - 2 * FLT_EPSILON), FLT_MAX),
                       .noise = (float)fmin(rounded * FLT_EPSILON / 2 + FLT_MIN, FLT_MAX),
                       .slip_x = slip_along(land->last.x, land->options.spacing_x),
                       .slip_y = slip_along(land->last.y, land->options.spacing_z)};
}
