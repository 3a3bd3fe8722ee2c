/* The reader of each form of heightmap, and what they share. */
#ifndef HEIGHTMAP_READER_H
#define HEIGHTMAP_READER_H

#include "base/source.h"
#include "heightmap/geo/geography.h"
#include "image/raster.h"

/* A reader fills in the map's size, its samples as stored and their type, and what the file says of
 * its geography. */
typedef struct height_reader {
    source *in;
    const xm_heightmap_options *options;
    xm_heightmap *map;
    xm_report *report;
    geography *geo;
    bool on_disk;     /* so that side files may lie beside it */
    bool header_only; /* it stops before the samples */
} height_reader;

bool read_picture_heights(const height_reader *reader);
bool read_raw_heights(const height_reader *reader);
bool read_srtm_heights(const height_reader *reader);
bool read_esri_heights(const height_reader *reader);
bool read_tiff_heights(const height_reader *reader);

bool starts_as_esri(const char *text);

#define reader_error(reader, ...)                                                                  \
    report_error((reader)->report, IN_FILE((reader)->in->name), __VA_ARGS__)
#define reader_warning(reader, id, ...)                                                            \
    report_warning((reader)->report, id, IN_FILE((reader)->in->name), __VA_ARGS__)
#define reader_note(reader, ...)                                                                   \
    report_note((reader)->report, IN_FILE((reader)->in->name), __VA_ARGS__)

/* Call the first as soon as the size is known, and the second once the file can back it up. */
bool reader_set_size(const height_reader *reader, size_t width, size_t height);
bool reader_allocate(const height_reader *reader);

/* Allocates and fills the samples from a picture of the size that was set. */
bool reader_take_raster(const height_reader *reader, const raster *picture);

/* Adds the side files to the geography, and sets the map's position and spacing from it. */
bool reader_locate(const height_reader *reader);

/* Whether the file or the options say that this stored value is a void. */
bool reader_is_nodata(const height_reader *reader, float value);

void reader_flip_rows(const height_reader *reader);

/* Turns the stored samples into metres with voids, north up, and measures them. */
void reader_interpret(const height_reader *reader);

typedef enum read_extent { READ_HEADER, READ_SAMPLES } read_extent;

/* Reads one file, with no crop, and closes it. The map gets no path, and may be all void. Free its
 * samples after a failure too. */
bool heightmap_read(xm_heightmap *map, source *in, bool on_disk, read_extent extent,
                    const xm_heightmap_options *options, xm_report *report);

#endif
