/* Counting the files that are being written. Each side sets its own variable before it reads the
 * other's, so at least one of them sees that it is time to end. */
#include "cli/interrupt.h"

#include "base/file.h"
#include "base/output.h"
#include "base/process.h"

#include <stdatomic.h>
#include <string.h>

static atomic_int pending_signal, holds;

static void on_signal(int signal_number)
{
    atomic_store(&pending_signal, signal_number);
    if (atomic_load(&holds) == 0)
        process_end_by(signal_number);
}

void interrupt_catch(void)
{
    process_catch_interrupts(on_signal);
}

bool interrupt_is_pending(void *unused)
{
    (void)unused;
    return atomic_load(&pending_signal) != 0;
}

bool interrupt_hold(void)
{
    atomic_fetch_add(&holds, 1);
    if (!interrupt_is_pending(0))
        return true;
    interrupt_release();
    return false;
}

void interrupt_release(void)
{
    if (atomic_fetch_sub(&holds, 1) == 1 && interrupt_is_pending(0))
        process_end_by(atomic_load(&pending_signal));
}

bool interrupt_must_wait_for(const char *path)
{
    return strcmp(path, "-") != 0 && file_stat(path).kind != FILE_SPECIAL;
}

bool interrupt_write_file(const char *path, const void *bytes, size_t size, xm_report *report)
{
    const bool held = interrupt_must_wait_for(path);
    if (held && !interrupt_hold())
        return false;
    const bool ok = output_file(path, bytes, size, report);
    if (held)
        interrupt_release();
    return ok;
}
