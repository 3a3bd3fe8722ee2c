/* Running the jobs of a batch. Each leaves its text in a slot, and whoever completes the earliest
 * one prints as far as the slots are full, so no worker waits for a slow file. */
#include "cli/batch.h"

#include "app/console.h"
#include "base/parallel.h"
#include "base/report.h"
#include "base/system.h"
#include "cli/interrupt.h"
#include "cli/json.h"
#include "cli/progress.h"
#include "cli/summary.h"
#include "cli/transcript.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

typedef struct slot {
    buffer out;
    transcript err;
    bool done, turn_over;
} slot;

typedef struct runner {
    const batch *settings;
    const input_list *inputs;
    batch_work *work;
    void *context;
    unsigned threads;

    system_lock lock; /* for all that follows */
    slot *slots;
    size_t printed, turn;
    double weight, weight_left;
    totals sum;
    note_counts notes;
    progress bar;
    bool output_lost;
} runner;

typedef struct running_job {
    job public; /* first, so that a job's address is also this one's */
    runner *batch;
    xm_report report;
    transcript messages;
    buffer json_messages;
    name_map said;   /* the messages that have no place in a file */
    size_t warnings; /* without repeats */
} running_job;

/* A guess at the work, in bytes. Opening and writing any file costs about a small model's worth. */
static double weight_of(const input *file)
{
    return (double)file->status.size + 20000;
}

static const char *name_of(const job *current)
{
    return strcmp(current->path, "-") == 0 ? "<stdin>" : current->path;
}

/* Each level of detail would have the writer say the same again. */
static bool is_repeat(running_job *self, const xm_message *message)
{
    if (message->location.line || message->location.offset)
        return false;
    char *key = text_format("%s\n%s", message->file ? message->file : "", message->text);
    const bool repeat = key && name_map_get(&self->said, key) != XM_NONE;
    if (key)
        name_map_set(&self->said, key, 0);
    free(key);
    return repeat;
}

static void on_message(const xm_message *message, void *user)
{
    running_job *self = user;
    const batch *settings = self->batch->settings;
    if (is_repeat(self, message))
        return;
    self->warnings += message->severity == XM_WARNING;
    transcript_add(&self->messages, message, name_of(&self->public), self->public.count > 1);
    if (settings->json)
        json_message(&self->json_messages, message, self->public.path);
}

static void on_progress(const char *stage, double share, void *user)
{
    runner *all = ((running_job *)user)->batch;
    if (progress_is_due(&all->bar))
        progress_draw(&all->bar, share, stage, false);
}

static void draw_batch_progress(runner *all)
{
    if (all->inputs->count == 1 || !progress_is_due(&all->bar))
        return;
    char label[64];
    snprintf(label, sizeof label, "%zu of %zu files",
             all->sum.succeeded + all->sum.skipped + all->sum.failed, all->inputs->count);
    progress_draw(&all->bar, 1 - all->weight_left / all->weight, label, true);
}

void job_await_turn(job *current)
{
    runner *all = ((running_job *)current)->batch;
    system_acquire(&all->lock);
    while (all->turn != current->index)
        system_wait(&all->lock);
    system_release(&all->lock);
}

void job_end_turn(job *current)
{
    runner *all = ((running_job *)current)->batch;
    system_acquire(&all->lock);
    all->slots[current->index].turn_over = true;
    while (all->turn < current->count && all->slots[all->turn].turn_over)
        all->turn++;
    system_wake_all(&all->lock);
    system_release(&all->lock);
}

static void print_finished(runner *all)
{
    for (; all->printed < all->inputs->count && all->slots[all->printed].done; all->printed++) {
        slot *next = &all->slots[all->printed];
        if (next->err.text.size || next->out.size)
            progress_erase(&all->bar);
        transcript_print(&next->err, &all->notes);
        all->output_lost |= !console_write(CONSOLE_OUT, &next->out);
    }
}

static slot take_results(running_job *self, bool ok)
{
    const batch *settings = self->batch->settings;
    job *done = &self->public;
    slot results = {.err = self->messages, .done = true, .turn_over = true};
    if (ok && done->outcome.size && done->count == 1 && !settings->common.quiet && !settings->json)
        buffer_format(&results.err.text, "%.*s\n", (int)done->outcome.size, done->outcome.bytes);
    if (settings->json) {
        json_open(&results.out, NULL, '{');
        json_text(&results.out, "file", done->path);
        json_bool(&results.out, "ok", ok);
        json_splice(&results.out, &done->members);
        json_open(&results.out, "messages", '[');
        json_splice(&results.out, &self->json_messages);
        buffer_add_text(&results.out, "]}\n");
        buffer_free(&done->text);
    } else {
        results.out = done->text;
    }
    buffer_free(&done->members);
    buffer_free(&done->outcome);
    buffer_free(&self->json_messages);
    name_map_free(&self->said);
    return results;
}

/* A file gets threads by its share of the work that is left: one among many, all if it dwarfs the
 * rest or comes last. */
static unsigned threads_for(runner *all, const input *file)
{
    system_acquire(&all->lock);
    const double share = weight_of(file) / all->weight_left;
    system_release(&all->lock);
    return (unsigned)fmin(ceil(share * all->threads), all->threads);
}

static bool run_job(void *context, size_t index, unsigned worker)
{
    (void)worker;
    runner *all = context;
    const input *file = &all->inputs->items[index];
    running_job self = {
        .public = {.path = file->path,
                   .index = index,
                   .count = all->inputs->count,
                   .threads = threads_for(all, file),
                   .report = &self.report},
        .batch = all,
        .report = {.on_message = on_message,
                   .on_progress = all->inputs->count == 1 ? on_progress : NULL,
                   .should_stop = interrupt_is_pending,
                   .user = &self,
                   .allow = all->settings->common.allow},
    };
    bool ok = file->problem ? report_error(&self.report, NOWHERE, "%s", file->problem)
                            : all->work(&self.public, all->context);
    ok = ok && !self.report.errors && !(all->settings->strict && self.report.warnings);
    job_end_turn(&self.public);
    const slot results = take_results(&self, ok);

    system_acquire(&all->lock);
    totals *sum = &all->sum;
    if (!ok)
        sum->failed++;
    else if (self.public.skipped)
        sum->skipped++;
    else
        sum->succeeded++;
    sum->warnings += self.warnings;
    sum->triangles += ok ? self.public.triangles : 0;
    sum->bytes += ok ? self.public.bytes : 0;
    all->weight_left -= weight_of(file);
    all->slots[index] = results;
    if (!interrupt_is_pending(NULL)) {
        print_finished(all);
        draw_batch_progress(all);
    }
    const bool carry_on = !all->output_lost && !interrupt_is_pending(NULL);
    system_release(&all->lock);
    return carry_on;
}

int batch_out_of_memory(void)
{
    report_no_memory(&(xm_report){.on_message = console_print_message});
    return EXIT_FAILED;
}

int batch_run(const batch *settings, const input_list *inputs, batch_work *work, void *context)
{
    runner all = {settings,
                  inputs,
                  work,
                  context,
                  parallel_workers(settings->threads, SIZE_MAX),
                  .slots = array_zeroed(inputs->count, sizeof(slot))};
    if (!all.slots)
        return batch_out_of_memory();
    all.lock = SYSTEM_LOCK_INIT;
    all.bar = progress_start(!settings->common.quiet, inputs->count == 1 ? 0.2 : 0);
    for (size_t i = 0; i < inputs->count; i++)
        all.weight += weight_of(&inputs->items[i]);
    all.weight_left = all.weight;

    const bool finished = parallel_for(all.threads, inputs->count, run_job, &all);
    progress_erase(&all.bar);
    note_counts_print(&all.notes);
    const bool single = inputs->count == 1 && !inputs->items[0].searched;
    if (finished && settings->verb && !settings->common.quiet && !single)
        summary_print(&all.sum, settings->verb, system_seconds() - all.bar.started);
    for (size_t i = all.printed; i < inputs->count; i++) {
        buffer_free(&all.slots[i].out);
        transcript_free(&all.slots[i].err);
    }
    free(all.slots);
    return finished && !all.sum.failed ? EXIT_DONE : EXIT_FAILED;
}

void batch_add_options(command_line *line, batch *settings)
{
    OPTIONS_ADD(line, "General",
                {"jobs", "N", "threads (default: all cores); never changes a result",
                 .wholes = &settings->threads, .least = 1, .letter = 'j', .incidental = true});
    common_options_add(line, &settings->common);
    OPTIONS_ADD(line, "General",
                {"strict", NULL, "a warning fails its file", .given = &settings->strict},
                {"json", NULL, "print one JSON object for each input", .given = &settings->json,
                 .incidental = true});
}

int batch_run_operands(const batch *settings, const command_line *line, batch_work *work,
                       void *context)
{
    if (!common_options_apply(&settings->common, line))
        return EXIT_USAGE;
    input_list inputs = {0};
    const input_search search = {.formats = ALL_FORMATS};
    const int status = inputs_gather(&inputs, line->operands, line->operand_count, &search)
                           ? batch_run(settings, &inputs, work, context)
                           : batch_out_of_memory();
    inputs_free(&inputs);
    return status;
}
