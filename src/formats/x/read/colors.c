/* Colours that an exporter wrote from 0 to 255. A colour a little above 1 is a way to brighten a
 * model, so only whole numbers of which some are far above it are taken for bytes. */
#include "formats/x/read/reader.h"

#include <math.h>

enum { FAR_ABOVE_ONE = 8, LARGEST_BYTE = 255 };

typedef struct color_range {
    float largest;
    bool has_other; /* a value that no byte has */
} color_range;

static void add_value(color_range *range, float value)
{
    range->largest = MAX_OF(range->largest, value);
    range->has_other |= value < 0 || value > LARGEST_BYTE || value != floorf(value);
}

static bool is_in_bytes(color_range range)
{
    return !range.has_other && range.largest > FAR_ABOVE_ONE;
}

/* Alpha is judged apart, as many exporters that write bytes leave it at 1. */
static bool scale_colors(xm_color *colors, size_t count)
{
    color_range light = {0}, alpha = {0};
    for (size_t i = 0; i < count && !(light.has_other && alpha.has_other); i++) {
        add_value(&light, colors[i].r);
        add_value(&light, colors[i].g);
        add_value(&light, colors[i].b);
        add_value(&alpha, colors[i].a);
    }
    if (!is_in_bytes(light) && !is_in_bytes(alpha))
        return false;
    /* Where alpha is in bytes, even a dark colour is. */
    const float light_scale = light.has_other || light.largest <= 1 ? 1 : LARGEST_BYTE;
    const float alpha_scale = is_in_bytes(alpha) ? LARGEST_BYTE : 1;
    for (xm_color *c = colors; c < colors + count; c++)
        *c = (xm_color){c->r / light_scale, c->g / light_scale, c->b / light_scale,
                        c->a / alpha_scale};
    return true;
}

static void report_bytes(x_reader *reader, size_t offset)
{
    x_drop(reader, X_QUIRK_BYTE_COLORS, offset,
           "these colours run from 0 to 255, where .X has 0 to 1; divided them by 255");
}

/* A strong emissive colour beside ordinary ones is meant to glow. */
void x_scale_material_colors(x_reader *reader, xm_material *material, size_t offset)
{
    const bool diffuse = scale_colors(&material->diffuse, 1);
    const bool specular = scale_colors(&material->specular, 1);
    if (!diffuse && !specular)
        return;
    scale_colors(&material->emissive, 1);
    report_bytes(reader, offset);
}

void x_scale_vertex_colors(x_reader *reader, xm_mesh *mesh, size_t offset)
{
    if (scale_colors(mesh->colors, mesh->vertex_count))
        report_bytes(reader, offset);
}
