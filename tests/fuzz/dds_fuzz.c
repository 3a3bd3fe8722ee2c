/* Any bytes as a DDS texture. */
#include "fuzz/fuzz.h"

#include "image/dds.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    xm_report report = fuzz_report();
    image picture;
    const bool decoded = dds_decode(&picture, data, size, "fuzzed.dds", &report);
    if (decoded == (report.errors > 0) || decoded != (picture.pixels != NULL))
        abort();
    if (!decoded)
        return 0;
    /* DXT1, the densest, has two pixels a byte: a header alone cannot ask for much memory. */
    if (picture.width * picture.height > 2 * size)
        abort();
    size_t png_size;
    void *png = image_encode_png(&picture, &png_size, &report);
    if (!png)
        abort();
    free(png);
    free(picture.pixels);
    return 0;
}
