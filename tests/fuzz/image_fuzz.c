/* Any bytes as a texture, which is probed and converted. */
#include "fuzz/fuzz.h"

#include "image/convert.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    enum { MOST_PIXELS = 1 << 16 };
    source in = source_from_memory(data, size, "fuzzed");
    const image_header header = image_probe(&in);
    if ((double)header.width * (double)header.height > MOST_PIXELS)
        return 0;
    xm_report report = fuzz_report();
    const xm_texture_options options = {(xm_image_format)(size % 5), (uint32_t)(size % 3 * 20), 1};
    size_t converted_size;
    image_kind kind;
    void *bytes = image_convert(&in, &options, &converted_size, &kind, &report);
    source_close(&in);
    if ((bytes != NULL) == (report.errors > 0))
        abort();
    if (!bytes)
        return 0;
    const source result = source_from_memory(bytes, converted_size, NULL);
    const image_header converted = image_probe(&result);
    if (converted.kind != kind || image_needs_converting(&converted, &options))
        abort();
    free(bytes);
    return 0;
}
