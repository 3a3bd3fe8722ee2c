/* A ledger in .xmesh/ has an entry for each copy, which says where it came from and what
 * was written. Creating the entry claims the name, also against other runs at the same moment. */
#include "cli/build/texture_copies.h"

#include "app/identity.h"
#include "base/output.h"
#include "base/path.h"
#include "base/process.h"
#include "base/source.h"
#include "cli/build/record.h"
#include "cli/interrupt.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>
#include <zlib.h>

#define LEDGER_VERSION "xmesh texture 1\n"
enum { ORIGIN_AT = sizeof LEDGER_VERSION "01234567\n" - 1, MOST_ATTEMPTS = 100 };

typedef struct copying {
    const pipeline *run;
    xm_report *report;
    const char *path; /* of the texture */
    source texture;
    char *real_folder; /* of the model */
    char *origin;      /* the relative path from there to the texture */
    char *entry;       /* what the ledger should say */
    bool no_memory;    /* so a name that seems taken may not be */
} copying;

typedef enum verdict { NAME_TAKEN, NAME_READY, COPY_FAILED } verdict;

static uint32_t checksum(const char *bytes, size_t size)
{
    return (uint32_t)crc32_z(0, (const Bytef *)bytes, size);
}

static char *entry_for(const source *contents, const char *origin)
{
    return text_format(LEDGER_VERSION "%08" PRIx32 "\n%s",
                       checksum(contents->memory, contents->size), origin);
}

/* Its `memory` is NULL unless the path is a regular file that could be read. */
static source read_if_regular(copying *state, const char *path)
{
    source file = source_from_memory(NULL, 0, NULL);
    if (file_stat(path).kind == FILE_REGULAR &&
        !(source_open(&file, path, NULL) && source_contents(&file, NULL))) {
        state->no_memory |= errno == ENOMEM;
        source_close(&file);
    }
    return file;
}

static verdict write_copy(const copying *state, const char *path, const char *ledger)
{
    return output_file(path, state->texture.memory, state->texture.size, state->report) &&
                   output_file(ledger, state->entry, strlen(state->entry), state->report)
               ? NAME_READY
               : COPY_FAILED;
}

static verdict claim_and_copy(const copying *state, const char *path, const char *ledger)
{
    char *folder = path_folder(ledger);
    const int descriptor = folder && file_make_folders(folder) ? file_create(ledger) : -1;
    const int cause = errno;
    free(folder);
    if (descriptor < 0 && cause == EEXIST)
        return NAME_TAKEN;
    if (descriptor < 0) {
        report_error(state->report, IN_FILE(ledger), "cannot write: %s", strerror(cause));
        return COPY_FAILED;
    }
    const size_t size = strlen(state->entry);
    const bool entered = file_write(descriptor, state->entry, size) == (ptrdiff_t)size;
    /* Should the entry have failed, writing it again says why. */
    const bool ok =
        file_close(descriptor) && entered
            ? output_file(path, state->texture.memory, state->texture.size, state->report)
            : write_copy(state, path, ledger) == NAME_READY;
    if (!ok)
        file_remove(ledger);
    return ok ? NAME_READY : COPY_FAILED;
}

static bool is_entry(const source *entry)
{
    return entry->memory && entry->size > ORIGIN_AT &&
           strncmp(entry->memory, LEDGER_VERSION, strlen(LEDGER_VERSION)) == 0;
}

static bool origin_is_gone(copying *state, const source *entry)
{
    char *origin = path_join(state->real_folder, entry->memory + ORIGIN_AT);
    state->no_memory |= !origin;
    const bool gone = origin && file_stat(origin).kind == FILE_MISSING;
    free(origin);
    return gone;
}

static bool is_as_we_left_it(copying *state, const source *entry, const source *present)
{
    char *expected = present->memory ? entry_for(present, state->origin) : NULL;
    state->no_memory |= present->memory && !expected;
    const bool untouched = expected && strcmp(expected, entry->memory) == 0;
    free(expected);
    return untouched;
}

/* Equal files from two origins stay two copies, since either may change alone. */
static verdict judge(copying *state, const char *path, const char *ledger, const source *entry,
                     const source *present)
{
    const bool missing = file_stat(path).kind == FILE_MISSING;
    const bool equal = present->memory && present->size == state->texture.size &&
                       memcmp(present->memory, state->texture.memory, present->size) == 0;
    if (!is_entry(entry) && equal)
        return NAME_READY;
    if (!is_entry(entry))
        return missing ? claim_and_copy(state, path, ledger) : NAME_TAKEN;
    if (strcmp(entry->memory + ORIGIN_AT, state->origin) != 0)
        return (equal || missing) && origin_is_gone(state, entry) ? write_copy(state, path, ledger)
                                                                  : NAME_TAKEN;
    if (equal && strcmp(entry->memory, state->entry) == 0)
        return NAME_READY;
    return missing || equal || is_as_we_left_it(state, entry, present)
               ? write_copy(state, path, ledger)
               : NAME_TAKEN;
}

/* Whether the name leads out of the folder by a link, or is one of the batch's own outputs. */
static bool is_off_limits(copying *state, const char *path)
{
    char *real = file_real_path(path), *direct = path_join(state->real_folder, path_name(path));
    state->no_memory |= !real || !direct;
    const bool off_limits = !real || !direct || !text_equal_nocase(real, direct) ||
                            name_map_get(&state->run->by_output, direct) != XM_NONE;
    free(real);
    free(direct);
    return off_limits;
}

static verdict try_name(copying *state, const char *path)
{
    if (identity_same(file_stat(path), file_stat(state->path)))
        return NAME_READY;
    if (is_off_limits(state, path))
        return NAME_TAKEN;
    /* Games run where letter case tells no files apart, so here it tells no names apart. */
    char *name = process_fold_case(path_name(path));
    char *folded = name ? path_join(state->real_folder, name) : NULL;
    char *ledger = folded ? record_path(folded, "origin") : NULL;
    verdict result = COPY_FAILED;
    if (ledger) {
        source entry = read_if_regular(state, ledger), present = read_if_regular(state, path);
        result = judge(state, path, ledger, &entry, &present);
        source_close(&entry);
        source_close(&present);
    }
    free(name);
    free(folded);
    free(ledger);
    return result;
}

static char *beside(const char *model, const char *name)
{
    return text_format("%.*s%s", (int)(path_name(model) - model), model, name);
}

/* Returns the name that the copy got. */
static char *place_copy(copying *state, const char *model)
{
    if (!source_open(&state->texture, state->path, state->report) ||
        !source_contents(&state->texture, state->report))
        return NULL;
    state->entry = entry_for(&state->texture, state->origin);
    /* The disk's letter case, unless a link leads to a file of another name. */
    const char *found_name = path_name(state->path), *real_name = path_name(state->origin);
    const char *own_name = text_equal_nocase(found_name, real_name) ? real_name : found_name;
    const char *extension = path_extension(own_name);
    const uint32_t suffix = checksum(state->origin, strlen(state->origin));
    for (uint32_t attempt = 0; state->entry && attempt < MOST_ATTEMPTS; attempt++) {
        char *name = attempt ? text_format("%.*s_%08" PRIx32 "%s", (int)(extension - own_name),
                                           own_name, suffix + attempt - 1, extension)
                             : text_copy(own_name);
        char *path = name ? beside(model, name) : NULL;
        const verdict result = path ? try_name(state, path) : COPY_FAILED;
        free(path);
        if (result == NAME_READY)
            return name;
        free(name);
        if (result == COPY_FAILED || state->no_memory)
            break;
    }
    return NULL;
}

static const char *name_of_copy(copying *state, const char *model, const char *key)
{
    texture_copies *copies = state->run->copies;
    const uint32_t known = name_map_get(&copies->by_folder_and_source, key);
    if (known != XM_NONE)
        return copies->names.items[known];
    if (!LIST_RESERVE(copies->names, 1) || !interrupt_hold())
        return NULL;
    char *name = place_copy(state, model);
    interrupt_release();
    if (!name)
        return NULL;
    const size_t index = copies->names.count++;
    copies->names.items[index] = name;
    return name_map_set(&copies->by_folder_and_source, key, (uint32_t)index) ? name : NULL;
}

bool texture_copy(const pipeline *run, plan *work, char **path, xm_report *report)
{
    const char *model = work->public.output;
    char *folder = path_folder(model), *real = file_real_path(*path);
    copying state = {run, report, *path, source_from_memory(NULL, 0, NULL),
                     .real_folder = folder ? file_real_path(folder) : NULL};
    state.origin = state.real_folder && real ? path_relative(state.real_folder, real) : NULL;
    char *key = state.origin ? text_format("%s\n%s", state.real_folder, state.origin) : NULL;
    const char *name = key ? name_of_copy(&state, model, key) : NULL;
    char *copy = name ? beside(model, name) : NULL;
    const bool ok = copy && plan_watch(work, copy, WATCH_WRITTEN) && text_assign(path, copy);
    if (!ok && !report->errors)
        report_error(report, IN_FILE(*path), "cannot copy this texture beside '%s'", model);
    source_close(&state.texture);
    free(state.real_folder);
    free(state.origin);
    free(state.entry);
    free(folder);
    free(real);
    free(key);
    free(copy);
    return ok;
}

void texture_copies_free(texture_copies *copies)
{
    name_map_free(&copies->by_folder_and_source);
    file_names_free(&copies->names);
}
