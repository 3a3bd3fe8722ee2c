/* Placing a picture on the map, and reading it there. */
#include "terrain/look/drape.h"

#include <math.h>

/* The share of the map's cells, along one axis, that lie between two edges. */
static double share_covered(double first, double second, int32_t last)
{
    return fmax(fmin(fmax(first, second), last) - fmax(fmin(first, second), 0), 0) / last;
}

bool drape_open(drape *cloth, const field *land, xm_report *report)
{
    const char *path = land->options.drape;
    picture_placement *box = &cloth->box;
    *cloth = (drape){0};
    if (!image_load(&cloth->picture, path, report) ||
        !heightmap_place_picture(land->map, path, NULL, box, report))
        return false;
    if (!box->placed)
        *box = (picture_placement){.right = land->last.x, .bottom = land->last.y};
    const double covered = share_covered(box->left, box->right, land->last.x) *
                           share_covered(box->top, box->bottom, land->last.y);
    if (covered == 0)
        return report_error(report, IN_FILE(path), "by its coordinates, this is not over the map");
    if (covered < 0.99)
        report_warning(report, "partial-texture", IN_FILE(path),
                       "by its coordinates, this covers %.0f%% of the map, and its edges are "
                       "stretched over the rest; --bounds cuts the map to fit",
                       100 * covered);
    return true;
}

double drape_density_x(const drape *cloth)
{
    return (double)cloth->picture.width / fabs(cloth->box.right - cloth->box.left);
}

double drape_density_y(const drape *cloth)
{
    return (double)cloth->picture.height / fabs(cloth->box.bottom - cloth->box.top);
}

static between between_edges(double position, double first, double last, size_t pixels)
{
    return between_clamped((position - first) / (last - first) * (double)pixels - 0.5, pixels);
}

rgb drape_color(const drape *cloth, const spot *at, float *alpha)
{
    const image *picture = &cloth->picture;
    const between x = between_edges(at->column, cloth->box.left, cloth->box.right, picture->width);
    const between y = between_edges(at->row, cloth->box.top, cloth->box.bottom, picture->height);
    *alpha = channel_between(picture, x, y, 3);
    return rgb_between(picture, x, y);
}
