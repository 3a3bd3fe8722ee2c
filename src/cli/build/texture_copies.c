/* A ledger in .xmesh/ has an entry for each copy, which says where it came from and what
 * was written. Creating the entry claims the name, also against other runs at the same moment. */
#include "cli/build/texture_copies.h"

#include "app/identity.h"
#include "base/output.h"
#include "base/path.h"
#include "base/process.h"
#include "base/source.h"
#include "cli/build/materials.h"
#include "cli/build/record.h"
#include "cli/build/watches.h"
#include "cli/interrupt.h"
#include "formats/textures.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>
#include <zlib.h>

#define LEDGER_VERSION "xmesh texture 1\n"
enum { ORIGIN_AT = sizeof LEDGER_VERSION "01234567\n" - 1, MOST_ATTEMPTS = 100 };

/* The origin of an embedded image is its model's path, a line break and its name. Where several
 * models hold the same one, they share a copy whose origin is this, which none of them refreshes.
 */
static const char SHARED_ORIGIN[] = "\n";

typedef struct copying {
    const pipeline *run;
    xm_report *report;
    const xm_scene *scene;
    const reference *file;
    texture_file texture;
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

static char *entry_for(const char *bytes, size_t size, const char *origin)
{
    return text_format(LEDGER_VERSION "%08" PRIx32 "\n%s", checksum(bytes, size), origin);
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
    return output_file(path, state->texture.bytes, state->texture.size, state->report) &&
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
            ? output_file(path, state->texture.bytes, state->texture.size, state->report)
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
    const char *stated = entry->memory + ORIGIN_AT;
    char *file = text_slice(stated, strcspn(stated, "\n"));
    char *origin = file ? path_join(state->real_folder, file) : NULL;
    free(file);
    state->no_memory |= !origin;
    const bool gone = origin && file_stat(origin).kind == FILE_MISSING;
    free(origin);
    return gone;
}

static bool is_as_we_left_it(copying *state, const source *entry, const source *present)
{
    char *expected =
        present->memory ? entry_for(present->memory, present->size, state->origin) : NULL;
    state->no_memory |= present->memory && !expected;
    const bool untouched = expected && strcmp(expected, entry->memory) == 0;
    free(expected);
    return untouched;
}

static verdict share_copy(const copying *state, const char *ledger, const source *entry)
{
    if (strcmp(entry->memory + ORIGIN_AT, SHARED_ORIGIN) == 0)
        return NAME_READY;
    char *shared = entry_for(state->texture.bytes, state->texture.size, SHARED_ORIGIN);
    const bool ok = shared && output_file(ledger, shared, strlen(shared), state->report);
    free(shared);
    return ok ? NAME_READY : COPY_FAILED;
}

static bool is_same(const texture_file *texture, const source *present)
{
    return present->memory && present->size == texture->size &&
           memcmp(present->memory, texture->bytes, present->size) == 0;
}

/* Equal files from two origins stay two copies, since either may change alone. */
static verdict judge(copying *state, const char *path, const char *ledger, const source *entry,
                     const source *present)
{
    const bool missing = file_stat(path).kind == FILE_MISSING;
    const bool equal = is_same(&state->texture, present);
    if (!is_entry(entry) && equal)
        return NAME_READY;
    if (!is_entry(entry))
        return missing ? claim_and_copy(state, path, ledger) : NAME_TAKEN;
    const char *origin = entry->memory + ORIGIN_AT;
    if (strcmp(origin, state->origin) != 0) {
        const bool both_embedded = strchr(origin, '\n') && !*state->file->found;
        if (both_embedded && equal)
            return share_copy(state, ledger, entry);
        const bool abandoned = (missing && strcmp(origin, SHARED_ORIGIN) == 0) ||
                               ((equal || missing) && origin_is_gone(state, entry));
        return abandoned ? write_copy(state, path, ledger) : NAME_TAKEN;
    }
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
    const char *original = *state->file->found;
    if (original && identity_same(file_stat(path), file_stat(original)))
        return state->texture.new_extension ? NAME_TAKEN : NAME_READY;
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

static const char *original_name(const copying *state)
{
    if (!*state->file->found)
        return *state->file->written;
    /* The disk's letter case, unless a link leads to a file of another name. */
    const char *found_name = path_name(*state->file->found), *real_name = path_name(state->origin);
    return text_equal_nocase(found_name, real_name) ? real_name : found_name;
}

/* Returns the name that the copy got. */
static char *place_copy(copying *state, const char *model)
{
    const texture_file *texture = &state->texture;
    state->entry = entry_for(texture->bytes, texture->size, state->origin);
    const uint32_t suffix = *state->file->found ? checksum(state->origin, strlen(state->origin))
                                                : checksum(texture->bytes, texture->size);
    for (uint32_t attempt = 0; state->entry && attempt < MOST_ATTEMPTS; attempt++) {
        char *name = texture_name(texture, original_name(state), suffix, attempt);
        char *path = name ? path_beside(model, name) : NULL;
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

/* Returns the name of the copy, or "" for a file that can stay where it is. */
static char *copy_if_needed(copying *state, const char *model)
{
    const pipeline_settings *settings = state->run->settings;
    xm_texture_options options = settings->texture_conversion;
    options.threads = settings->batch.threads; /* the other jobs are waiting for their turns */
    char *name = NULL;
    if (texture_open(&state->texture, state->scene, state->file, pipeline_format(settings),
                     &options, state->report)) {
        const bool stays = *state->file->found && !state->texture.new_extension &&
                           settings->textures != TEXTURES_COPY;
        if (stays) {
            name = text_copy("");
        } else if (interrupt_hold()) {
            name = place_copy(state, model);
            interrupt_release();
        }
    }
    texture_close(&state->texture);
    return name;
}

static const char *name_of_copy(copying *state, const char *model, const char *key)
{
    texture_copies *copies = state->run->copies;
    const uint32_t known = name_map_get(&copies->by_folder_and_source, key);
    if (known != XM_NONE)
        return copies->names.items[known];
    char *name = LIST_RESERVE(copies->names, 1) ? copy_if_needed(state, model) : NULL;
    if (!name)
        return NULL;
    const size_t index = copies->names.count++;
    copies->names.items[index] = name;
    return name_map_set(&copies->by_folder_and_source, key, (uint32_t)index) ? name : NULL;
}

static char *origin_of(const char *real_folder, const plan *work, const reference *file)
{
    char *real = file_real_path(*file->found ? *file->found : work->public.input);
    char *relative = real ? path_relative(real_folder, real) : NULL;
    free(real);
    if (!relative || *file->found)
        return relative;
    char *origin = text_format("%s\n%s", relative, *file->written);
    free(relative);
    return origin;
}

static bool point_to_copy(plan *work, const reference *file, const char *name)
{
    char *path = path_beside(work->public.output, name), *written = materials_spell(work, name);
    const bool ok = path && written && plan_watch(work, path, WATCH_WRITTEN) &&
                    text_assign(file->found, path) && text_assign(file->written, written);
    free(path);
    free(written);
    return ok;
}

bool texture_copy(const pipeline *run, plan *work, const xm_scene *scene, const reference *file,
                  xm_report *report)
{
    const char *model = work->public.output;
    char *folder = path_folder(model);
    copying state = {run, report, scene, file,
                     .real_folder = folder ? file_real_path(folder) : NULL};
    state.origin = state.real_folder ? origin_of(state.real_folder, work, file) : NULL;
    char *key = state.origin ? text_format("%s\n%s", state.real_folder, state.origin) : NULL;
    const char *name = key ? name_of_copy(&state, model, key) : NULL;
    const bool ok = name && (!*name || point_to_copy(work, file, name));
    if (!ok && !report->errors)
        report_error(report, IN_FILE(*file->found ? *file->found : *file->written),
                     "cannot copy this texture beside '%s'", model);
    free(state.real_folder);
    free(state.origin);
    free(state.entry);
    free(folder);
    free(key);
    return ok;
}

/* Another's copy will do for as long as it is the same. */
static verdict place_under_name(copying *state, const char *path)
{
    const texture_file *texture = &state->texture;
    state->entry = entry_for(texture->bytes, texture->size, state->origin);
    if (!state->entry || !interrupt_hold())
        return COPY_FAILED;
    verdict result = try_name(state, path);
    interrupt_release();
    if (result == NAME_TAKEN) {
        source present = read_if_regular(state, path);
        if (is_same(texture, &present))
            result = NAME_READY;
        source_close(&present);
    }
    return state->no_memory ? COPY_FAILED : result;
}

bool texture_copy_as(const pipeline *run, plan *work, char **original, const char *path,
                     bool *taken, xm_report *report)
{
    /* Like an effect, it is never converted. */
    const reference file = {.kind = REFERENCE_EFFECT, .written = original, .found = original};
    char *folder = path_folder(path);
    copying state = {run, report, NULL, &file,
                     .real_folder =
                         folder && file_make_folders(folder) ? file_real_path(folder) : NULL};
    state.origin = state.real_folder ? origin_of(state.real_folder, work, &file) : NULL;
    verdict result = COPY_FAILED;
    if (state.origin) {
        if (texture_open(&state.texture, NULL, &file, pipeline_format(run->settings),
                         &run->settings->texture_conversion, report))
            result = place_under_name(&state, path);
        texture_close(&state.texture);
    }
    *taken = result == NAME_TAKEN;
    const bool ok = result != COPY_FAILED && plan_watch(work, path, WATCH_WRITTEN);
    if (!ok && !report->errors)
        report_error(report, IN_FILE(*original), "cannot copy this to '%s'", path);
    free(state.real_folder);
    free(state.origin);
    free(state.entry);
    free(folder);
    return ok;
}

void texture_copies_free(texture_copies *copies)
{
    name_map_free(&copies->by_folder_and_source);
    file_names_free(&copies->names);
    name_map_free(&copies->effects);
}
