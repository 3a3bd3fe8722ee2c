/* Any bytes as a .gltf or a GLB. What is read also goes through the writer. */
#include "fuzz/fuzz.h"

#include "formats/gltf/read/read.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    enum { ALLOWANCE = 1 << 20 }; /* small, so that no input takes long */
    static const xm_format formats[] = {XM_FORMAT_BINARY, XM_FORMAT_GLB, XM_FORMAT_GLTF};
    xm_report report = fuzz_report();
    source in = source_from_memory(data, size, NULL);
    const xm_load_options options = {.center = size % 2, .threads = 1};
    xm_scene *scene = gltf_read_within(&in, &options, ALLOWANCE, &report);
    source_close(&in);
    fuzz_check_scene(scene, formats[size % 3], &report);
    return 0;
}
