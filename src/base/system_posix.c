#include "base/system.h"

#include <errno.h>
#include <signal.h>
#include <time.h>
#include <unistd.h>

#ifdef __linux__
#include <malloc.h>
#include <sched.h>
#include <sys/mman.h>
#endif

static void *thread_main(void *argument)
{
    const system_thread *thread = argument;
    thread->run(thread->argument);
    return NULL;
}

bool system_thread_start(system_thread *thread)
{
    return pthread_create(&thread->handle, NULL, thread_main, thread) == 0;
}

void system_thread_join(system_thread *thread)
{
    pthread_join(thread->handle, NULL);
}

void system_acquire(system_lock *lock)
{
    pthread_mutex_lock(&lock->mutex);
}

void system_release(system_lock *lock)
{
    pthread_mutex_unlock(&lock->mutex);
}

void system_wait(system_lock *lock)
{
    pthread_cond_wait(&lock->changed, &lock->mutex);
}

void system_wake_all(system_lock *lock)
{
    pthread_cond_broadcast(&lock->changed);
}

unsigned system_cores(void)
{
#ifdef __linux__
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        return (unsigned)CPU_COUNT(&allowed);
#endif
    const long online = sysconf(_SC_NPROCESSORS_ONLN);
    return online > 0 ? (unsigned)online : 1;
}

uint32_t system_process_id(void)
{
    return (uint32_t)getpid();
}

bool system_process_exists(uint32_t id)
{
    return id > 0 && id <= INT32_MAX && (kill((pid_t)id, 0) == 0 || errno == EPERM);
}

double system_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

void system_prefer_large_pages(void *block)
{
#ifdef __linux__
    /* Cover all of the block's pages: a mapping split in two can no longer grow without a copy. */
    const size_t lead = (uintptr_t)block % (uintptr_t)sysconf(_SC_PAGESIZE);
    madvise((char *)block - lead, lead + malloc_usable_size(block), MADV_HUGEPAGE);
#else
    (void)block;
#endif
}
