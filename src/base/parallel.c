#include "base/parallel.h"

#include "base/array.h"
#include "base/system.h"

#include <stdatomic.h>

typedef struct team {
    size_t jobs;
    parallel_job *prepare, *finish;
    void *context;
    atomic_size_t next_job;
    atomic_size_t turn; /* the job that may finish now */
    atomic_bool failed;
    bool finishing_stopped; /* belongs to whoever has the turn */
    system_lock lock;
} team;

typedef struct member {
    team *crew;
    unsigned number;
    system_thread thread;
} member;

static void await_turn(team *crew, size_t job)
{
    /* Most waits are shorter than the time that it takes to fall asleep and wake. */
    enum { SPINS = 100000 };
    for (int spin = 0; spin < SPINS; spin++)
        if (atomic_load(&crew->turn) == job)
            return;
    system_acquire(&crew->lock);
    while (atomic_load(&crew->turn) != job)
        system_wait(&crew->lock);
    system_release(&crew->lock);
}

static bool finish_in_turn(team *crew, size_t job, unsigned worker, bool prepared)
{
    await_turn(crew, job);
    const bool ok =
        prepared && !crew->finishing_stopped && crew->finish(crew->context, job, worker);
    crew->finishing_stopped = !ok;
    system_acquire(&crew->lock);
    atomic_store(&crew->turn, job + 1);
    system_wake_all(&crew->lock);
    system_release(&crew->lock);
    return ok;
}

static void work(void *argument)
{
    const member *self = argument;
    team *crew = self->crew;
    while (!atomic_load(&crew->failed)) {
        const size_t job = atomic_fetch_add(&crew->next_job, 1);
        if (job >= crew->jobs)
            return;
        bool ok = crew->prepare(crew->context, job, self->number);
        if (crew->finish)
            ok = finish_in_turn(crew, job, self->number, ok);
        if (!ok)
            atomic_store(&crew->failed, true);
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
    team crew = {.jobs = jobs, .prepare = prepare, .finish = finish, .context = context};
    crew.lock = SYSTEM_LOCK_INIT;
    member members[PARALLEL_MAX_WORKERS];
    const unsigned workers = parallel_workers(threads, jobs);
    unsigned started = 1;
    for (; started < workers; started++) {
        member *next = &members[started];
        *next = (member){&crew, started, {.run = work, .argument = next}};
        if (!system_thread_start(&next->thread))
            break;
    }
    work(&(member){.crew = &crew});
    for (unsigned i = 1; i < started; i++)
        system_thread_join(&members[i].thread);
    return !atomic_load(&crew.failed);
}

bool parallel_for(unsigned threads, size_t jobs, parallel_job *run, void *context)
{
    return parallel_ordered(threads, jobs, run, NULL, context);
}
