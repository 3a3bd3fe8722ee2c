/* Every finite float, through the single and the bulk printer, against the C library. It takes
 * about 20 minutes of processor time. */
#include "base/parallel.h"
#include "base/printed_floats.h"
#include "support/support.h"

#include <inttypes.h>
#include <stdatomic.h>
#include <stdio.h>

enum { JOB_FLOATS = 1 << 20, POSITIVE_FLOATS = 0x7F800000 };

static bool check_job(void *context, size_t job, unsigned worker)
{
    (void)worker;
    uint32_t next = (uint32_t)job * JOB_FLOATS;
    for (size_t batch = 0; batch < JOB_FLOATS / PRINTED_BATCH; batch++) {
        uint32_t bits[PRINTED_BATCH], culprit = 0;
        for (size_t i = 0; i < PRINTED_BATCH; i++)
            bits[i] = next++;
        const char *fault = printed_floats_fault(bits, PRINTED_BATCH, &culprit);
        if (fault) {
            fprintf(stderr, "the float 0x%08" PRIX32 " %s\n", culprit, fault);
            return false;
        }
    }
    const size_t checked = atomic_fetch_add((atomic_size_t *)context, JOB_FLOATS) + JOB_FLOATS;
    if (checked % (POSITIVE_FLOATS / 20) == 0)
        fprintf(stderr, "%zu%% checked\n", checked / (POSITIVE_FLOATS / 20) * 5);
    return true;
}

TEST(every_float_is_the_shortest_and_closest_decimal_that_reads_back)
{
    atomic_size_t checked = 0;
    assert_true(parallel_for(0, POSITIVE_FLOATS / JOB_FLOATS, check_job, &checked));
    assert_int_equal(atomic_load(&checked), POSITIVE_FLOATS);
}

RUN_CASES(CASE(every_float_is_the_shortest_and_closest_decimal_that_reads_back))
