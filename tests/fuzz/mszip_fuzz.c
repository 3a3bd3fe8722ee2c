/* Any bytes as a compressed .X. */
#include "fuzz/x_body.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_x_body(size > 8 && data[8] == 't' ? "xof 0303tzip" : "xof 0303bzip", data, size);
    return 0;
}
