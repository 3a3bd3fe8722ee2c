/* What a batch came to. */
#ifndef CLI_SUMMARY_H
#define CLI_SUMMARY_H

#include <stddef.h>
#include <stdint.h>

typedef struct totals {
    size_t succeeded, skipped, failed, warnings;
    uint64_t triangles, bytes;
} totals;

void summary_print(const totals *sum, const char *verb, double seconds);

#endif
