/* Compressing a .X body into MSZIP blocks, on all cores. */
#ifndef FORMATS_X_WRITE_MSZIP_H
#define FORMATS_X_WRITE_MSZIP_H

#include "base/buffer.h"

#include <stdint.h>

/* Start with the first two fields set and the rest zero. */
typedef struct x_effort {
    int level;      /* zlib's */
    unsigned reach; /* how much of the block before to search, at most X_MSZIP_BLOCK */
} x_effort;

typedef struct x_packer {
    unsigned threads;
    x_effort effort;
    buffer raw;     /* add the body here, in as many rounds as you like */
    buffer packed;  /* the finished blocks */
    uint64_t size;  /* of the body that they hold */
    size_t history; /* bytes at the start of `raw` that are packed already */
} x_packer;

/* Packs the whole blocks that wait in `raw`, or at the `end` all that does. The bytes that come out
 * do not depend on the rounds or the threads. False when memory runs out. */
bool x_packer_run(x_packer *packer, bool end);
void x_packer_free(x_packer *packer);

#endif
