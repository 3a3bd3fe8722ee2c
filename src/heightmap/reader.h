/* The reader of each form of heightmap, and what they share. */
#ifndef HEIGHTMAP_READER_H
#define HEIGHTMAP_READER_H

#include "base/source.h"
#include "image/raster.h"
#include "pending/heightmap.h"

/* A reader fills in the map's size, samples and type, and its spacing where it knows. */
typedef struct height_reader {
    source *in;
    const xm_heightmap_options *options;
    xm_heightmap *map;
    xm_report *report;
} height_reader;

bool read_picture_heights(const height_reader *reader);
bool read_raw_heights(const height_reader *reader);
bool read_srtm_heights(const height_reader *reader);
bool read_esri_heights(const height_reader *reader);
bool read_tiff_heights(const height_reader *reader);

bool starts_as_esri(const char *text);

#define reader_error(reader, ...)                                                                  \
    report_error((reader)->report, IN_FILE((reader)->in->name), __VA_ARGS__)
#define reader_warning(reader, ...)                                                                \
    report_warning((reader)->report, NULL, IN_FILE((reader)->in->name), __VA_ARGS__)
#define reader_note(reader, ...)                                                                   \
    report_note((reader)->report, IN_FILE((reader)->in->name), __VA_ARGS__)

/* Call the first as soon as the size is known, and the second once the file can back it up. */
bool reader_set_size(const height_reader *reader, size_t width, size_t height);
bool reader_allocate(const height_reader *reader);

/* Allocates and fills the samples from a picture of the size that was set. */
bool reader_take_raster(const height_reader *reader, const raster *picture);

/* Sets the spacing of a grid whose steps are in degrees. */
void reader_set_degrees(const height_reader *reader, double step_x, double step_z,
                        double middle_latitude);

/* Turns every sample of this value into a void. */
void reader_mark_voids(const height_reader *reader, float value);

void reader_flip_rows(const height_reader *reader);

#endif
