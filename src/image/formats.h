/* The decoders under raster.h, for what stb_image lacks or misreads, and what they share. */
#ifndef IMAGE_FORMATS_H
#define IMAGE_FORMATS_H

#include "base/array.h"
#include "base/endian.h"
#include "image/raster.h"

bool pnm_has_signature(const raster_file *file);
bool pnm_measure(raster *picture, const raster_file *file);
bool pnm_decode(raster *picture, const raster_file *file);

/* The other two need a file that has passed the first. */
bool png_measure(raster *picture, const raster_file *file);
bool png_is_plain_grey(const raster_file *file);
bool png_decode_grey(raster *picture, const raster_file *file);

/* Of left, above and corner, the nearest to left + above - corner. Rough ground makes the choice a
 * coin toss, so it is put in a form that needs no branch. */
static inline int png_paeth(int left, int above, int corner)
{
    const int low = MIN_OF(left, above), high = MAX_OF(left, above);
    const int balance = 3 * corner - left - above;
    const int unless_high = high <= balance ? low : corner;
    return balance <= low ? high : unless_high;
}

bool jpeg_check_tables(const raster_file *file);

bool bmp_has_palette(const raster_file *file);
bool bmp_measure(raster *picture, const raster_file *file);
bool bmp_decode_paletted(raster *picture, const raster_file *file);

static inline bool raster_cut_off(const raster_file *file)
{
    return report_error(file->report, IN_FILE(file->name),
                        "the image is cut off after %zu byte%s; copy or export it again",
                        file->size, text_plural(file->size));
}

#endif
