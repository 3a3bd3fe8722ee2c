/* Threads, locks and time on Windows. */
#include "base/system.h"

#include <windows.h>

static DWORD WINAPI thread_main(void *argument)
{
    const system_thread *thread = argument;
    thread->run(thread->argument);
    return 0;
}

bool system_thread_start(system_thread *thread)
{
    thread->handle = CreateThread(NULL, 0, thread_main, thread, 0, NULL);
    return thread->handle != NULL;
}

void system_thread_join(system_thread *thread)
{
    WaitForSingleObject(thread->handle, INFINITE);
    CloseHandle(thread->handle);
}

void system_acquire(system_lock *lock)
{
    AcquireSRWLockExclusive((SRWLOCK *)&lock->mutex);
}

void system_release(system_lock *lock)
{
    ReleaseSRWLockExclusive((SRWLOCK *)&lock->mutex);
}

void system_wait(system_lock *lock)
{
    SleepConditionVariableSRW((CONDITION_VARIABLE *)&lock->changed, (SRWLOCK *)&lock->mutex,
                              INFINITE, 0);
}

void system_wake_all(system_lock *lock)
{
    WakeAllConditionVariable((CONDITION_VARIABLE *)&lock->changed);
}

unsigned system_cores(void)
{
    SYSTEM_INFO info;
    GetSystemInfo(&info);
    return info.dwNumberOfProcessors;
}

uint32_t system_process_id(void)
{
    return GetCurrentProcessId();
}

bool system_process_exists(uint32_t id)
{
    HANDLE process = OpenProcess(SYNCHRONIZE, FALSE, id);
    if (!process)
        return GetLastError() == ERROR_ACCESS_DENIED;
    const bool running = WaitForSingleObject(process, 0) == WAIT_TIMEOUT;
    CloseHandle(process);
    return running;
}

double system_seconds(void)
{
    LARGE_INTEGER now, per_second;
    QueryPerformanceCounter(&now);
    QueryPerformanceFrequency(&per_second);
    return (double)now.QuadPart / (double)per_second.QuadPart;
}

void system_prefer_large_pages(void *block)
{
    (void)block; /* Windows grants them to privileged users only */
}
