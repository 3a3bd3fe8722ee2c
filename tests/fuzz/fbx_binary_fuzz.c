/* Any bytes as a binary FBX: they get its signature in place of their first. */
#include "fuzz/fuzz.h"

#include "formats/fbx/syntax/document.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *bytes = array_copy(data, size, 1);
    if (!bytes)
        return 0;
    memcpy(bytes, FBX_BINARY_MAGIC, MIN_OF(size, sizeof FBX_BINARY_MAGIC));
    xm_report report = fuzz_report();
    const xm_load_options options = {.center = size % 2};
    xm_scene *scene = xm_load_memory(bytes, size, NULL, &options, &report);
    free(bytes);
    fuzz_check_scene(scene, XM_FORMAT_BINARY, &report);
    return 0;
}
