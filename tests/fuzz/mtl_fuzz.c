/* Any bytes as the MTL of a small OBJ. */
#include "fuzz/fuzz.h"

#include "base/file.h"
#include "base/output.h"

#include <stdlib.h>

#define LIBRARY BUILD_FOLDER "/fuzzed.mtl"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const char model[] = "mtllib fuzzed.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 9 9\n"
                                "usemtl Material #1\nf 1/1 2/1 3/1\nusemtl glass\nf 1/1 2 3/1\n";
    if (!output_file(LIBRARY, data, size, NULL))
        abort();
    xm_report report = fuzz_report();
    xm_scene *scene = xm_load_memory(model, sizeof model - 1, BUILD_FOLDER "/a.obj", NULL, &report);
    file_remove(LIBRARY);
    fuzz_check_scene(scene, size % 2 ? XM_FORMAT_TEXT : XM_FORMAT_BINARY, &report);
    return 0;
}
