/* Any bytes as an ASCII FBX. */
#include "fuzz/fuzz.h"

#include "formats/fbx/read.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    xm_report report = fuzz_report();
    source in = source_from_memory(data, size, NULL);
    xm_scene *scene = fbx_read(&in, &(xm_load_options){.center = size % 2}, &report);
    source_close(&in);
    fuzz_check_scene(scene, XM_FORMAT_BINARY, &report);
    return 0;
}
