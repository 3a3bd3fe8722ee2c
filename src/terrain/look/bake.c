/* The pictures that drape over a whole terrain. */
#include "terrain/look/painter.h"

void *xm_bake_normals(const xm_heightmap *map, size_t *size, const xm_terrain_options *options,
                      xm_report *report)
{
    field land;
    if (!field_open(&land, map, options, report))
        return NULL;
    const canvas sheet = {map->width, map->height, .step_x = 1, .step_y = 1};
    void *bytes = painter_paint(&(painter){.land = &land}, PAINT_NORMALS, sheet, size,
                                land.options.threads, report);
    field_close(&land);
    return bytes;
}

static size_t drape_side(double density, int32_t cells)
{
    return (size_t)fmin(fmax(round(density * cells), 1), XM_MAX_BAKE_SIZE);
}

/* A drape that is not lit keeps its own pixels. Others get a power of two. */
static canvas choose_canvas(const painter *brush)
{
    const field *land = brush->land;
    canvas sheet = {land->options.bake_size, land->options.bake_size, 0, 0, 0, 0};
    if (sheet.width == 0 && land->options.drape && !land->options.use_sun) {
        sheet.width = drape_side(drape_density_x(&brush->cloth), land->last.x);
        sheet.height = drape_side(drape_density_y(&brush->cloth), land->last.y);
    } else if (sheet.width == 0) {
        sheet.width = sheet.height = painter_round_side(fmax(painter_wanted_side(brush), 64));
    }
    sheet.step_x = land->last.x / (double)sheet.width;
    sheet.step_y = land->last.y / (double)sheet.height;
    sheet.left = sheet.step_x / 2;
    sheet.top = sheet.step_y / 2;
    return sheet;
}

static void *bake(const field *land, size_t *size, xm_report *report)
{
    if (!field_is_painted(land)) {
        report_error(report, IN_FILE(land->map->path),
                     "there is no layer, tint, drape or sun to bake");
        return NULL;
    }
    painter brush;
    void *bytes = NULL;
    if (painter_open(&brush, land, report)) {
        const canvas sheet = choose_canvas(&brush);
        painter_fit(&brush, (double)sheet.width, (double)sheet.height);
        bytes = painter_paint(&brush, PAINT_COLORS, sheet, size, land->options.threads, report);
    }
    painter_close(&brush);
    return bytes;
}

void *xm_bake_layers(const xm_heightmap *map, size_t *size, const xm_terrain_options *options,
                     xm_report *report)
{
    field land;
    if (!field_open(&land, map, options, report))
        return NULL;
    void *bytes = bake(&land, size, report);
    field_close(&land);
    return bytes;
}
