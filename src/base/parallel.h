/* Spreading numbered jobs over threads. The calling thread is worker 0. Where a thread cannot be
 * started the others do its share. */
#ifndef BASE_PARALLEL_H
#define BASE_PARALLEL_H

#include <stdbool.h>
#include <stddef.h>

enum { PARALLEL_MAX_WORKERS = 64 };

/* Returning false stops further jobs from starting. `worker` picks per-thread scratch space. */
typedef bool parallel_job(void *context, size_t job, unsigned worker);

/* How many workers `jobs` jobs get, at least 1, for a `threads` option where 0 is one per core. */
unsigned parallel_workers(unsigned threads, size_t jobs);

/* Runs jobs 0 to jobs - 1, starting them in order. Returns whether all succeeded. */
bool parallel_for(unsigned threads, size_t jobs, parallel_job *run, void *context);

/* The same, but after `prepare` each worker waits its turn and calls `finish`, so that `finish`
 * sees the jobs one at a time and in order, up to the first that failed. */
bool parallel_ordered(unsigned threads, size_t jobs, parallel_job *prepare, parallel_job *finish,
                      void *context);

#endif
