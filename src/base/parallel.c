#include "base/parallel.h"

#include "base/array.h"
#include "base/system.h"

#include <stdatomic.h>

typedef struct thread_pool {
    size_t jobs;
    parallel_job *prepare, *finish;
    void *context;
    atomic_size_t next_job;
    atomic_size_t turn; /* the job that may finish now */
    atomic_bool failed;
    bool finishing_stopped; /* belongs to whoever has the turn */
    system_lock lock;
} thread_pool;

typedef struct member {
    thread_pool *pool;
    unsigned number;
    system_thread thread;
} member;

static void await_turn(thread_pool *pool, size_t job)
{
    /* Most waits are shorter than the time that it takes to fall asleep and wake. */
    enum { SPINS = 100000 };
    for (int spin = 0; spin < SPINS; spin++)
        if (atomic_load(&pool->turn) == job)
            return;
    system_acquire(&pool->lock);
    while (atomic_load(&pool->turn) != job)
        system_wait(&pool->lock);
    system_release(&pool->lock);
}

static bool finish_in_turn(thread_pool *pool, size_t job, unsigned worker, bool prepared)
{
    await_turn(pool, job);
    const bool ok =
        prepared && !pool->finishing_stopped && pool->finish(pool->context, job, worker);
    pool->finishing_stopped = !ok;
    system_acquire(&pool->lock);
    atomic_store(&pool->turn, job + 1);
    system_wake_all(&pool->lock);
    system_release(&pool->lock);
    return ok;
}

static void work(void *argument)
{
    const member *self = argument;
    thread_pool *pool = self->pool;
    while (!atomic_load(&pool->failed)) {
        const size_t job = atomic_fetch_add(&pool->next_job, 1);
        if (job >= pool->jobs)
            return;
        bool ok = pool->prepare(pool->context, job, self->number);
        if (pool->finish)
            ok = finish_in_turn(pool, job, self->number, ok);
        if (!ok)
            atomic_store(&pool->failed, true);
    }
}

unsigned parallel_workers(unsigned threads, size_t jobs)
{
    if (jobs <= 1)
        return 1;
    const size_t wanted = threads ? threads : system_cores();
    return (unsigned)MIN_OF(MIN_OF(wanted, jobs), PARALLEL_MAX_WORKERS);
}

bool parallel_ordered(unsigned threads, size_t jobs, parallel_job *prepare, parallel_job *finish,
                      void *context)
{
    thread_pool pool = {.jobs = jobs, .prepare = prepare, .finish = finish, .context = context};
    pool.lock = SYSTEM_LOCK_INIT;
    member members[PARALLEL_MAX_WORKERS];
    const unsigned workers = parallel_workers(threads, jobs);
    unsigned started = 1;
    for (; started < workers; started++) {
        member *next = &members[started];
        *next = (member){&pool, started, {.run = work, .argument = next}};
        if (!system_thread_start(&next->thread))
            break;
    }
    work(&(member){.pool = &pool});
    for (unsigned i = 1; i < started; i++)
        system_thread_join(&members[i].thread);
    return !atomic_load(&pool.failed);
}

bool parallel_for(unsigned threads, size_t jobs, parallel_job *run, void *context)
{
    return parallel_ordered(threads, jobs, run, NULL, context);
}
