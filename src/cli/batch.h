/* One job for each input, on all cores. What the jobs print comes out whole and in input order.
 *
 *     batch settings = {.verb = "checked"};
 *     batch_add_options(&line, &settings);
 *     if (!options_parse(&line, argc, argv))
 *         return line.status;
 *     return batch_run_operands(&settings, &line, check_one, &context);
 */
#ifndef CLI_BATCH_H
#define CLI_BATCH_H

#include "app/common_options.h"
#include "app/inputs.h"
#include "app/options.h"
#include "xmesh.h"

typedef struct batch {
    const char *verb; /* for the summary that closes a batch; NULL for none */
    common_options common;
    bool strict, json;
    uint32_t threads;
} batch;

typedef struct job {
    const char *path;
    size_t index, count; /* its place in the batch, and the size of the batch */
    unsigned threads;    /* its share of the cores */
    xm_report *report;
    buffer text;    /* for stdout; ignored with --json */
    buffer members; /* with --json, whatever follows `file` and `ok`; see json.h */

    /* For the summary. */
    bool skipped;
    uint64_t triangles, bytes;
    buffer outcome; /* a line for stderr, in place of the summary of a batch of one */
} job;

/* Runs on any thread. The job fails if this is false, its report has counted an error, or with
 * --strict a warning. */
typedef bool batch_work(job *current, void *context);

/* Adds -q, --strict, --json, -j, --allow and --charset. */
void batch_add_options(command_line *line, batch *settings);

/* Runs a job for each model that the operands give, and returns the exit status. */
int batch_run_operands(const batch *settings, const command_line *line, batch_work *work,
                       void *context);

/* The same for inputs that have been gathered, after common_options_apply. */
int batch_run(const batch *settings, const input_list *inputs, batch_work *work, void *context);

/* Says so, and returns the exit status. */
int batch_out_of_memory(void);

/* Brackets a step that the jobs must take one at a time and in order, at most once each. */
void job_await_turn(job *current);
void job_end_turn(job *current);

#endif
