/* Numbered jobs on several threads. */
#include "base/parallel.h"

#include "base/system.h"
#include "support/support.h"

#include <stdatomic.h>

enum { JOBS = 200 };
static const unsigned thread_counts[] = {0, 1, 2, 5};

typedef struct record {
    unsigned workers;
    size_t bad_preparation, bad_finish; /* the job that fails, or JOBS */
    unsigned runs[JOBS];
    size_t prepared_by[PARALLEL_MAX_WORKERS];
    size_t finished;
    atomic_bool confused;
} record;

static bool prepare(void *context, size_t job, unsigned worker)
{
    record *seen = context;
    seen->runs[job]++;
    seen->prepared_by[worker] = job;
    if (worker >= seen->workers)
        seen->confused = true;
    return job != seen->bad_preparation;
}

static bool finish(void *context, size_t job, unsigned worker)
{
    record *seen = context;
    if (job != seen->finished++ || seen->prepared_by[worker] != job)
        seen->confused = true;
    return job != seen->bad_finish;
}

TEST(workers_are_bounded_by_threads_and_jobs)
{
    assert_int_equal(parallel_workers(8, 0), 1);
    assert_int_equal(parallel_workers(8, 3), 3);
    assert_int_equal(parallel_workers(2, 3), 2);
    assert_int_equal(parallel_workers(1000, 1000), PARALLEL_MAX_WORKERS);
    assert_in_range(parallel_workers(0, 1000), 1, system_cores());
}

TEST(every_job_runs_once)
{
    for (size_t i = 0; i < sizeof thread_counts / sizeof *thread_counts; i++) {
        record seen = {.workers = parallel_workers(thread_counts[i], JOBS),
                       .bad_preparation = JOBS};
        assert_true(parallel_for(thread_counts[i], 0, prepare, &seen));
        assert_true(parallel_for(thread_counts[i], JOBS, prepare, &seen));
        for (size_t job = 0; job < JOBS; job++)
            assert_int_equal(seen.runs[job], 1);
        assert_false(seen.confused);
    }
}

TEST(a_failure_stops_later_jobs)
{
    record seen = {.workers = 1, .bad_preparation = 10};
    assert_false(parallel_for(1, JOBS, prepare, &seen));
    assert_int_equal(seen.runs[10], 1);
    assert_int_equal(seen.runs[11], 0);
}

static void assert_finishes(size_t bad_preparation, size_t bad_finish, size_t expected)
{
    for (size_t i = 0; i < sizeof thread_counts / sizeof *thread_counts; i++) {
        record seen = {.workers = parallel_workers(thread_counts[i], JOBS),
                       .bad_preparation = bad_preparation,
                       .bad_finish = bad_finish};
        const bool ok = parallel_ordered(thread_counts[i], JOBS, prepare, finish, &seen);
        assert_int_equal(ok, expected == JOBS);
        assert_int_equal(seen.finished, expected);
        assert_false(seen.confused);
    }
}

TEST(jobs_finish_in_order_up_to_the_first_failure)
{
    assert_finishes(JOBS, JOBS, JOBS);
    assert_finishes(0, JOBS, 0);
    assert_finishes(20, JOBS, 20);
    assert_finishes(JOBS, 20, 21);
}

enum { PARTY = 4 };

typedef struct meeting {
    system_lock lock;
    unsigned arrived;
} meeting;

static bool wait_for_the_others(void *context, size_t job, unsigned worker)
{
    (void)job;
    (void)worker;
    meeting *room = context;
    system_acquire(&room->lock);
    room->arrived++;
    system_wake_all(&room->lock);
    while (room->arrived < PARTY)
        system_wait(&room->lock);
    system_release(&room->lock);
    return true;
}

TEST(jobs_run_at_the_same_time)
{
    meeting room = {.lock = SYSTEM_LOCK_INIT};
    assert_true(parallel_for(PARTY, PARTY, wait_for_the_others, &room));
    assert_int_equal(room.arrived, PARTY);
}

RUN_CASES(CASE(workers_are_bounded_by_threads_and_jobs), CASE(every_job_runs_once),
          CASE(a_failure_stops_later_jobs), CASE(jobs_finish_in_order_up_to_the_first_failure),
          CASE(jobs_run_at_the_same_time))
