#include "formats/obj/read/gather.h"

#include "base/parallel.h"
#include "formats/obj/read/chunk.h"

#include <errno.h>
#include <string.h>

typedef enum outcome { FINE, UNREADABLE, NO_MEMORY, MALFORMED, TOO_LARGE } outcome;

typedef struct worker_state {
    obj_chunk chunk;
    outcome result;
    int cause; /* errno, when unreadable */
} worker_state;

/* Enough of a joined chunk to parse it again in its context. */
typedef struct summary {
    size_t lines_before, values_before[OBJ_LIST_COUNT], highest[OBJ_LIST_COUNT];
} summary;

typedef struct gatherer {
    obj_model *model;
    const source *in;
    xm_report *report;
    worker_state *workers;
    summary *summaries;
    size_t chunk_count, joined, lines;
    obj_run state; /* what the next face will have */
    outcome result;
    int cause;
} gatherer;

#define APPEND(list, more)                                                                         \
    (!(more).count ||                                                                              \
     (LIST_RESERVE(list, (more).count) &&                                                          \
      (memcpy((list).items + (list).count, (more).items, (more).count * sizeof *(more).items),     \
       (list).count += (more).count, true)))

/* Returns the name's place, or XM_NONE when memory runs out. A distinct name always gets a new one.
 */
static uint32_t add_name(obj_name_list *names, span text, size_t line, bool distinct)
{
    const size_t length = span_length(text);
    if (!length && !distinct)
        return 0;
    const uint32_t known =
        distinct ? XM_NONE : name_map_get_slice(&names->places, text.start, length);
    if (known != XM_NONE)
        return known;
    if (!LIST_RESERVE(*names, 1))
        return XM_NONE;
    const uint32_t number = (uint32_t)names->count;
    names->items[names->count++] = (obj_name){length ? span_copy(text) : NULL, line};
    const bool ok = (!length || names->items[number].text) &&
                    (distinct || name_map_set_slice(&names->places, text.start, length, number));
    return ok ? number : XM_NONE;
}

static bool join_event(gatherer *all, const obj_event *event)
{
    obj_model *model = all->model;
    obj_run *state = &all->state;
    const size_t line = all->lines + event->line;
    switch (event->kind) {
    case OBJ_OBJECT:
        return (state->object = add_name(&model->objects, event->name, line, true)) != XM_NONE;
    case OBJ_GROUP:
        return (state->group = add_name(&model->groups, event->name, line, false)) != XM_NONE;
    case OBJ_MATERIAL:
        return (state->material = add_name(&model->materials, event->name, line, false)) != XM_NONE;
    case OBJ_LIBRARY:
        return add_name(&model->libraries, event->name, line, false) != XM_NONE;
    case OBJ_SMOOTHING:
        state->smoothing = event->number;
        return true;
    case OBJ_FACES:
        break;
    }
    state->first_corner = obj_run_end(state);
    state->face_count = event->number;
    state->face_size = event->face_size;
    return !event->number || LIST_PUSH(model->runs, *state);
}

static bool resolve_relatives(obj_chunk *chunk, const summary *before)
{
    for (size_t i = 0; i < chunk->relatives.count; i++) {
        const obj_relative *relative = &chunk->relatives.items[i];
        const int64_t index = (int64_t)before->values_before[relative->list] + relative->index;
        if (index < 0 && relative->list == OBJ_POSITIONS)
            return false;
        if (index < 0)
            chunk->highest[relative->list] = (size_t)OBJ_BAD_INDEX + 1;
        chunk->values.corners[relative->list].items[relative->corner] =
            index < 0 ? OBJ_BAD_INDEX : (uint32_t)index;
    }
    return true;
}

static bool join_corners(obj_model *model, const obj_chunk *chunk)
{
    const obj_indices *positions = &chunk->values.corners[OBJ_POSITIONS];
    for (obj_list list = OBJ_UVS; positions->count && list < OBJ_LIST_COUNT; list++) {
        const obj_indices *corners = &chunk->values.corners[list];
        obj_indexing indexing = OBJ_LIKE_POSITIONS;
        if (memcmp(corners->items, positions->items, corners->count * sizeof(uint32_t)) != 0)
            indexing = chunk->highest[list] ? OBJ_OWN_INDICES : OBJ_UNINDEXED;
        if (!model->values.corners[OBJ_POSITIONS].count)
            model->indexing[list] = indexing;
        if ((indexing != model->indexing[list] || indexing == OBJ_OWN_INDICES) &&
            !(obj_store_corners(model, list) && APPEND(model->values.corners[list], *corners)))
            return false;
    }
    return APPEND(model->values.corners[OBJ_POSITIONS], *positions);
}

static bool join_values(obj_values *all, const obj_values *more)
{
    while (more->colors.count && all->colors.count < all->positions.count)
        if (!LIST_PUSH(all->colors, OBJ_NO_COLOR))
            return false;
    return APPEND(all->colors, more->colors) && APPEND(all->positions, more->positions) &&
           APPEND(all->uvs, more->uvs) && APPEND(all->normals, more->normals) &&
           APPEND(all->painted, more->painted);
}

static void join_oddities(gatherer *all, const obj_chunk *chunk)
{
    if (!all->model->oddities[OBJ_UNKNOWN_STATEMENT].count)
        all->model->first_unknown = chunk->first_unknown;
    for (obj_oddity kind = 0; kind < OBJ_ODDITY_COUNT; kind++) {
        tally *seen = &all->model->oddities[kind];
        if (!seen->count) {
            seen->first = chunk->oddities[kind].first;
            seen->first.line += all->lines;
        }
        seen->count += chunk->oddities[kind].count;
    }
}

static outcome join(gatherer *all, obj_chunk *chunk, summary *about)
{
    obj_model *model = all->model;
    if (!resolve_relatives(chunk, about))
        return MALFORMED;
    if (!join_corners(model, chunk) || !join_values(&model->values, &chunk->values))
        return NO_MEMORY;
    for (size_t i = 0; i < chunk->events.count; i++)
        if (!join_event(all, &chunk->events.items[i]))
            return NO_MEMORY;
    join_oddities(all, chunk);
    all->lines += chunk->lines;
    for (obj_list list = 0; list < OBJ_LIST_COUNT; list++) {
        about->highest[list] = chunk->highest[list];
        if (obj_values_count(&model->values, list) >= XM_NONE)
            return TOO_LARGE;
    }
    return model->values.corners[OBJ_POSITIONS].count < XM_NONE ? FINE : TOO_LARGE;
}

static bool parse_job(void *context, size_t job, unsigned worker)
{
    const gatherer *all = context;
    worker_state *own = &all->workers[worker];
    if (obj_chunk_read(&own->chunk, all->in, job)) {
        own->result = FINE;
        if (!obj_chunk_parse(&own->chunk))
            own->result = own->chunk.out_of_memory ? NO_MEMORY : MALFORMED;
    } else {
        own->result = errno == ENOMEM ? NO_MEMORY : UNREADABLE;
        own->cause = errno;
    }
    return true; /* a failure waits its turn, so that the first in the file is the one reported */
}

static bool join_job(void *context, size_t job, unsigned worker)
{
    gatherer *all = context;
    worker_state *own = &all->workers[worker];
    summary *about = &all->summaries[job];
    about->lines_before = all->lines;
    for (obj_list list = 0; list < OBJ_LIST_COUNT; list++)
        about->values_before[list] = obj_values_count(&all->model->values, list);
    all->cause = own->cause;
    all->result = own->result == FINE ? join(all, &own->chunk, about) : own->result;
    all->joined += all->result == FINE;
    if (worker == 0 && job)
        report_progress(all->report, "reading", (double)job / (double)all->chunk_count);
    return all->result == FINE;
}

/* A face may come before its vertices, so only the whole file settles which indices are valid. */
static size_t first_with_bad_index(const gatherer *all, obj_list list)
{
    const size_t count = obj_values_count(&all->model->values, list);
    size_t number = 0;
    while (number < all->chunk_count && all->summaries[number].highest[list] <= count)
        number++;
    return number;
}

/* Parses the chunk again, on the caller's thread and in its context, so that it can tell which
 * index is bad. Returns it, or NULL after an error. */
static const obj_chunk *parse_in_context(gatherer *all, size_t number)
{
    const summary *about = &all->summaries[number];
    obj_context context = {all->in->name, about->lines_before, .report = all->report};
    for (obj_list list = 0; list < OBJ_LIST_COUNT; list++) {
        context.values_before[list] = about->values_before[list];
        context.values_in_file[list] =
            all->result == FINE ? obj_values_count(&all->model->values, list) : SIZE_MAX;
    }
    obj_chunk *chunk = &all->workers[0].chunk;
    chunk->context = &context;
    const bool read = obj_chunk_read(chunk, all->in, number);
    const bool parsed = read && obj_chunk_parse(chunk);
    chunk->context = NULL;
    if (chunk->out_of_memory || chunk->bytes.failed)
        report_no_memory(all->report);
    else if (!read)
        report_error(all->report, IN_FILE(all->in->name), "cannot read: %s", strerror(errno));
    return parsed ? chunk : NULL;
}

/* Reports the error of a chunk that is known to have one. */
static bool explain(gatherer *all, size_t number)
{
    if (parse_in_context(all, number))
        report_error(all->report, IN_FILE(all->in->name), "the file changed while it was read");
    return false;
}

/* A corner whose UV or normal is not in the file is left with none. */
static bool drop_bad_indices(gatherer *all, obj_list list)
{
    obj_model *model = all->model;
    tally *bad = &model->oddities[obj_bad_index_of(list)];
    *bad = (tally){0};
    const size_t number = first_with_bad_index(all, list);
    if (number == all->chunk_count)
        return true;
    const obj_chunk *chunk = parse_in_context(all, number);
    if (!chunk)
        return false;
    if (!obj_store_corners(model, list))
        return report_no_memory(all->report);
    bad->first = chunk->oddities[obj_bad_index_of(list)].first;
    bad->first.line += all->summaries[number].lines_before;
    const obj_indices *corners = &model->values.corners[list];
    const size_t count = obj_values_count(&model->values, list);
    for (size_t i = 0; i < corners->count; i++) {
        if (corners->items[i] != XM_NONE && corners->items[i] >= count) {
            corners->items[i] = XM_NONE;
            bad->count++;
        }
    }
    return true;
}

static bool conclude(gatherer *all)
{
    const place file = IN_FILE(all->in->name);
    switch (all->result) {
    case UNREADABLE:
        return report_error(all->report, file, "cannot read: %s", strerror(all->cause));
    case NO_MEMORY:
        return report_no_memory(all->report);
    case TOO_LARGE:
        return report_error(all->report, file, "more than 4,294,967,294 vertices or corners");
    case MALFORMED:
        return explain(all, all->joined);
    case FINE:
        break;
    }
    const size_t bad = first_with_bad_index(all, OBJ_POSITIONS);
    if (bad < all->chunk_count)
        return explain(all, bad);
    return drop_bad_indices(all, OBJ_UVS) && drop_bad_indices(all, OBJ_NORMALS);
}

bool obj_gather(obj_model *model, const source *in, const xm_load_options *options,
                xm_report *report)
{
    gatherer all = {.model = model, .in = in, .report = report, .chunk_count = obj_chunk_count(in)};
    const unsigned workers = parallel_workers(options->threads, all.chunk_count);
    all.workers = array_zeroed(workers, sizeof *all.workers);
    all.summaries = array_zeroed(all.chunk_count, sizeof *all.summaries);
    model->indexing[OBJ_POSITIONS] = OBJ_OWN_INDICES;
    const obj_name none = {0};
    if (all.workers && all.summaries && LIST_PUSH(model->objects, none) &&
        LIST_PUSH(model->groups, none) && LIST_PUSH(model->materials, none) &&
        LIST_PUSH(model->libraries, none)) {
        for (unsigned i = 0; i < workers; i++)
            all.workers[i].chunk.as_is = options->as_is;
        parallel_ordered(workers, all.chunk_count, parse_job, join_job, &all);
    } else {
        all.result = NO_MEMORY;
    }
    const bool ok = conclude(&all);
    for (unsigned i = 0; all.workers && i < workers; i++)
        obj_chunk_free(&all.workers[i].chunk);
    free(all.workers);
    free(all.summaries);
    return ok;
}
