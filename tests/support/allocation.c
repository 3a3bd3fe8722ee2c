/* The linker sends every malloc, calloc and realloc of ours through here. Leaks are left to
 * LeakSanitizer, under which CI runs these tests. */
#include "support/internal.h"
#include "support/support.h"

#include <errno.h>
#include <stdatomic.h>

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker's names */
void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *block, size_t size);
void *__wrap_malloc(size_t size);
void *__wrap_calloc(size_t count, size_t size);
void *__wrap_realloc(void *block, size_t size);

/* Counts down to the allocation that fails; at or below zero none does. */
static atomic_long remaining;

static bool must_fail(void)
{
    if (atomic_load(&remaining) <= 0 || atomic_fetch_sub(&remaining, 1) != 1)
        return false;
    errno = ENOMEM;
    return true;
}

void *__wrap_malloc(size_t size)
{
    return must_fail() ? NULL : __real_malloc(size);
}

void *__wrap_calloc(size_t count, size_t size)
{
    return must_fail() ? NULL : __real_calloc(count, size);
}

void *__wrap_realloc(void *block, size_t size)
{
    return must_fail() ? NULL : __real_realloc(block, size);
}
/* NOLINTEND(bugprone-reserved-identifier) */

void stop_failing_allocations(void)
{
    atomic_store(&remaining, 0);
}

void fail_each_allocation(bool (*attempt)(void *context, xm_report *report), void *context)
{
    for (long victim = 1;; victim++) {
        xm_report report = {0};
        atomic_store(&remaining, victim);
        const bool ok = attempt(context, &report);
        const bool reached = atomic_exchange(&remaining, 0) <= 0;
        if (!ok && !report.errors)
            fail_msg("failing allocation %ld gave no error", victim);
        if (!reached) {
            assert_true(ok);
            assert_true(victim > 1);
            return;
        }
    }
}
