/* The few values that matter in the XML that GDAL writes. It is machine-made and flat, so each is
 * found by its tag. */
#include "base/array.h"
#include "base/number.h"
#include "heightmap/geo/geography.h"

#include <math.h>
#include <stdio.h>

#define SPACE " \t\r\n"

/* The content of the first element that has `marker` in its tag, before `end` if that is not NULL.
 */
static const char *content(const char *xml, const char *end, const char *marker)
{
    const char *tag = strstr(xml, marker);
    const char *close = tag && (!end || tag < end) ? strchr(tag, '>') : NULL;
    return close ? close + 1 + strspn(close + 1, SPACE) : NULL;
}

static void take_values(geography *geo, const char *scale, const char *offset, const char *unit)
{
    double factor = 1, shift = 0;
    if (scale && (!geo_parse_number(scale, &factor) || factor == 0))
        factor = 1;
    if (offset && !geo_parse_number(offset, &shift))
        shift = 0;
    if (scale || offset) {
        geo->scaled = factor != 1 || shift != 0;
        geo->scale = factor;
        geo->offset = shift;
    }
    if (unit)
        snprintf(geo->unit_name, sizeof geo->unit_name, "%.*s",
                 (int)MIN_OF(strcspn(unit, "<"), sizeof geo->unit_name - 1), unit);
}

static const char *item(const char *xml, size_t band, const char *role)
{
    char marker[64];
    snprintf(marker, sizeof marker, "sample=\"%zu\" role=\"%s\"", band, role);
    return content(xml, NULL, marker);
}

void geography_read_metadata(geography *geo, const char *xml)
{
    take_values(geo, item(xml, geo->band, "scale"), item(xml, geo->band, "offset"),
                item(xml, geo->band, "unittype"));
}

void geography_set_nodata(geography *geo, const char *text)
{
    geo->has_nodata = true;
    if (!number_parse_any_float(text + strspn(text, SPACE), &geo->nodata))
        geo->nodata = NAN;
}

static void read_transform(geography *geo, const char *text)
{
    double terms[6];
    for (size_t i = 0; i < COUNT_OF(terms); i++) {
        text = geo_parse_number(text + strspn(text, "," SPACE), &terms[i]);
        if (!text)
            return;
    }
    geography_set_transform(
        geo, (geo_transform){terms[0], terms[1], terms[2], terms[3], terms[4], terms[5]}, true);
}

void geography_read_aux(geography *geo, const char *xml)
{
    const char *system = content(xml, NULL, "<SRS");
    const char *transform = content(xml, NULL, "<GeoTransform");
    if (system)
        system_parse(&geo->system, system);
    if (transform)
        read_transform(geo, transform);

    char marker[64];
    snprintf(marker, sizeof marker, "<PAMRasterBand band=\"%zu\"", geo->band + 1);
    const char *band = strstr(xml, marker);
    if (!band)
        return;
    const char *end = strstr(band + 1, "<PAMRasterBand");
    const char *nodata = content(band, end, "<NoDataValue");
    if (nodata)
        geography_set_nodata(geo, nodata);
    take_values(geo, content(band, end, "<Scale>"), content(band, end, "<Offset>"),
                content(band, end, "<UnitType>"));
}
