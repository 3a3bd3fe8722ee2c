/* The GeoTIFF and GDAL tags: spacing, units and the value that marks a void. */
#ifndef HEIGHTMAP_GEOTIFF_H
#define HEIGHTMAP_GEOTIFF_H

#include "heightmap/reader.h"

struct tiff;

/* Applies them to the samples that were read. Returns whether the file has any. */
bool geotiff_apply(const height_reader *reader, struct tiff *file);

#endif
