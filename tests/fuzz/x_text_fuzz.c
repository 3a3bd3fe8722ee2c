/* Any bytes as a text .X. */
#include "fuzz/x_body.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_x_body("xof 0303txt ", data, size);
    return 0;
}
