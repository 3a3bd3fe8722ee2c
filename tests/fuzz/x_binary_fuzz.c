/* Any bytes as a binary .X, with floats of either width. */
#include "fuzz/x_body.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_x_body("xof 0303bin ", data, size);
    return 0;
}
