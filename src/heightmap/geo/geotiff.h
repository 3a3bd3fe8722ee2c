/* The tags of the OGC GeoTIFF standard, and GDAL's own for voids, scale and unit. */
#ifndef HEIGHTMAP_GEO_GEOTIFF_H
#define HEIGHTMAP_GEO_GEOTIFF_H

#include "heightmap/geo/geography.h"

struct tiff;

/* False means that memory ran out. */
bool geotiff_read(geography *geo, struct tiff *file);

#endif
