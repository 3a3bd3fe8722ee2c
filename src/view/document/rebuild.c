/* The rebuilding thread. */
#include "view/document/rebuild.h"

#include <assert.h>

static void run(void *argument)
{
    rebuild *job = argument;
    xm_report report = notes_start(&job->messages, NULL);
    xm_report checker = notes_start(&job->findings, NULL);
    report.allow = checker.allow = job->allow;
    job->made = document_make_scene(job->item, &job->steps, &report);
    if (job->made)
        document_check(job->item, job->made, &job->steps, job->engine, &checker);
    atomic_store(&job->done, true);
}

void rebuild_start(rebuild *job, const document *item, const recipe *steps, xm_loader engine,
                   const char *allow)
{
    assert(!job->busy);
    job->busy = true;
    job->item = item;
    job->steps = *steps;
    job->engine = engine;
    job->allow = allow;
    atomic_store(&job->done, false);
    job->thread = (system_thread){.run = run, .argument = job};
    job->threaded = system_thread_start(&job->thread);
    if (!job->threaded)
        run(job);
}

bool rebuild_is_done(const rebuild *job)
{
    return job->busy && atomic_load(&job->done);
}

xm_scene *rebuild_take(rebuild *job)
{
    if (!job->busy)
        return NULL;
    if (job->threaded)
        system_thread_join(&job->thread);
    job->busy = false;
    return job->made;
}
