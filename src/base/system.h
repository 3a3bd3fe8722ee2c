/* What the library needs from the operating system, files aside: threads, memory and time. */
#ifndef BASE_SYSTEM_H
#define BASE_SYSTEM_H

#include <stdbool.h>
#include <stdint.h>

#ifdef _WIN32
typedef void *system_thread_handle;
typedef struct system_lock {
    void *mutex, *changed; /* an SRWLOCK and a CONDITION_VARIABLE, without windows.h */
} system_lock;
#define SYSTEM_LOCK_INIT ((system_lock){0})
#else
#include <pthread.h>
typedef pthread_t system_thread_handle;
typedef struct system_lock {
    pthread_mutex_t mutex;
    pthread_cond_t changed;
} system_lock;
#define SYSTEM_LOCK_INIT ((system_lock){PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER})
#endif

typedef struct system_thread {
    void (*run)(void *argument);
    void *argument;
    system_thread_handle handle;
} system_thread;

/* Starts `run`. The struct must stay where it is until the thread is joined. */
bool system_thread_start(system_thread *thread);
void system_thread_join(system_thread *thread);

void system_acquire(system_lock *lock);
void system_release(system_lock *lock);
/* Gives up the lock until another thread calls system_wake_all, or for no reason. */
void system_wait(system_lock *lock);
void system_wake_all(system_lock *lock);

/* The cores that this process may use. */
unsigned system_cores(void);
uint32_t system_process_id(void);
bool system_process_exists(uint32_t id);
/* Seconds from some fixed moment. */
double system_seconds(void);

/* A hint about a block from malloc(). */
void system_prefer_large_pages(void *block);

#endif
