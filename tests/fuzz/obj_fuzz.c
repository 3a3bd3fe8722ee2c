/* Any bytes as an OBJ. */
#include "fuzz/fuzz.h"

#include "formats/obj/read/read.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const xm_format formats[] = {XM_FORMAT_TEXT, XM_FORMAT_BINARY, XM_FORMAT_OBJ};
    xm_report report = fuzz_report();
    source in = source_from_memory(data, size, NULL);
    const xm_load_options options = {.as_is = size % 2};
    xm_scene *scene = source_decode_utf16(&in, &report) ? obj_read(&in, &options, &report) : NULL;
    source_close(&in);
    fuzz_check_scene(scene, formats[size % 3], &report);
    return 0;
}
