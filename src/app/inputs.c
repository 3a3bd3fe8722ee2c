/* Gathering the files that the operands stand for. */
#include "app/inputs.h"

#include "app/console.h"
#include "app/identity.h"
#include "app/wildcard.h"
#include "base/buffer.h"
#include "base/path.h"
#include "base/source.h"

#include <errno.h>
#include <string.h>

typedef struct gathering {
    input_list *inputs;
    const input_search *search;
    file_status skipped_folder;
    name_map visited;               /* the folders of this search, which is how link loops end */
    size_t tail_start;              /* where its paths leave the folder that was named */
    const format_info *passed_over; /* the first model in that folder of a format not asked for */
} gathering;

bool inputs_search_wants(const input_search *search, const char *name)
{
    if (search->wanted)
        return search->wanted(name);
    const format_info *format = format_by_extension(name);
    return format && (search->formats & FORMAT_BIT(format->id));
}

static input *add_input(gathering *state, const char *path, file_status status)
{
    input_list *inputs = state->inputs;
    char *copy = LIST_RESERVE(*inputs, 1) ? text_copy(path) : NULL;
    if (!copy)
        return NULL;
    inputs->items[inputs->count] = (input){.path = copy, .tail = path_name(copy), .status = status};
    return &inputs->items[inputs->count++];
}

/* Takes over `problem`. */
static bool add_problem(gathering *state, const char *path, char *problem)
{
    input *added = problem ? add_input(state, path, (file_status){0}) : NULL;
    if (added)
        added->problem = problem;
    else
        free(problem);
    return added != NULL;
}

/* A link to a folder waits until the real folders are done, so that it cannot take their place in
 * the mirrored tree. */
static bool is_link(const char *real_parent, const char *path)
{
    char *real = file_real_path(path);
    char *direct = path_join(real_parent, path_name(path));
    const bool differs = real && direct && strcmp(real, direct) != 0;
    free(real);
    free(direct);
    return differs;
}

static bool search_folder(gathering *state, const char *folder, file_names *links);

static bool search_entry(gathering *state, const char *real_folder, const char *path,
                         file_names *links)
{
    const file_status status = file_stat(path);
    if (status.kind == FILE_FOLDER) {
        if (identity_same(status, state->skipped_folder))
            return true;
        if (!is_link(real_folder, path))
            return search_folder(state, path, links);
        char *copy = LIST_RESERVE(*links, 1) ? text_copy(path) : NULL;
        return copy && LIST_PUSH(*links, copy);
    }
    if (!inputs_search_wants(state->search, path_name(path))) {
        if (!state->passed_over)
            state->passed_over = format_by_extension(path);
        return true;
    }
    if (status.kind == FILE_SPECIAL)
        return add_problem(state, path, text_copy("not a regular file; name it to have it read"));
    input *added = add_input(state, path, status);
    if (added) {
        added->tail = added->path + state->tail_start;
        added->searched = true;
    }
    return added != NULL;
}

/* Our own records, version control, the "._" shadows that macOS leaves in archives, and Emacs's
 * ".#" locks. */
static bool is_bookkeeping(const char *name)
{
    return strcmp(name, ".xmesh") == 0 || strcmp(name, ".git") == 0 || strcmp(name, ".svn") == 0 ||
           strncmp(name, "._", 2) == 0 || strncmp(name, ".#", 2) == 0;
}

static bool search_folder(gathering *state, const char *folder, file_names *links)
{
    const file_status status = file_stat(folder);
    if (identity_get(&state->visited, status) != XM_NONE)
        return true;
    if (!identity_set(&state->visited, status, 0))
        return false;
    file_names names;
    if (!file_list(folder, &names))
        return add_problem(state, folder, text_format("cannot search: %s", strerror(errno)));
    char *real_folder = file_real_path(folder);
    bool ok = real_folder != NULL;
    for (size_t i = 0; ok && i < names.count; i++) {
        if (is_bookkeeping(names.items[i]))
            continue;
        char *path = path_join(folder, names.items[i]);
        ok = path && search_entry(state, real_folder, path, links);
        free(path);
    }
    free(real_folder);
    file_names_free(&names);
    return ok;
}

/* A link to a folder above the one that was named would bring in all of that one's neighbours. */
static bool leads_above(const char *link, const char *root)
{
    char *target = file_real_path(link), *real_root = file_real_path(root);
    const size_t length = target ? strlen(target) : 0;
    const bool above = length && real_root && strncmp(target, real_root, length) == 0 &&
                       (real_root[length] == '/' || target[length - 1] == '/');
    free(target);
    free(real_root);
    return above;
}

static char *describe_empty_search(const gathering *state)
{
    if (state->search->wanted)
        return text_format("found no %s files", state->search->description);
    char extensions[FORMAT_LIST_SIZE];
    format_list_extensions(extensions, state->search->formats);
    const format_info *other = state->passed_over;
    if (!other)
        return text_format("found no %s files", extensions);
    return text_format("found no %s files; for %s files, add --from %s", extensions, other->title,
                       other->family);
}

static bool add_folder(gathering *state, const char *folder)
{
    const size_t before = state->inputs->count;
    state->tail_start = strlen(folder) + (*path_name(folder) != '\0');
    state->passed_over = NULL;
    file_names links = {0};
    bool ok = search_folder(state, folder, &links);
    for (size_t i = 0; ok && i < links.count; i++)
        ok = leads_above(links.items[i], folder) || search_folder(state, links.items[i], &links);
    file_names_free(&links);
    name_map_free(&state->visited);
    if (!ok || state->inputs->count > before)
        return ok;
    return add_problem(state, folder, describe_empty_search(state));
}

/* A missing input fails now, or it might be read after another input has written it. */
static bool add_file_or_folder(gathering *state, const char *path, file_status status)
{
    if (status.kind == FILE_MISSING) {
        const int descriptor = file_open_to_read(path);
        if (descriptor < 0)
            return add_problem(state, path, text_format("cannot open: %s", strerror(errno)));
        file_close(descriptor);
    }
    return status.kind == FILE_FOLDER ? add_folder(state, path)
                                      : add_input(state, path, status) != NULL;
}

static bool add_path(gathering *state, const char *path)
{
    if (!*path)
        return add_problem(state, "''", text_copy("the name of an input is empty"));
    if (strcmp(path, "-") == 0)
        return add_input(state, path, (file_status){.kind = FILE_SPECIAL}) != NULL;
    const file_status status = file_stat(path);
    if (status.kind != FILE_MISSING || !strpbrk(path, "*?"))
        return add_file_or_folder(state, path, status);

    file_names found = {0};
    bool ok = wildcard_expand(path, &found);
    if (ok && !found.count)
        ok = add_problem(state, path, text_copy("no file matches"));
    for (size_t i = 0; ok && i < found.count; i++)
        ok = add_file_or_folder(state, found.items[i], file_stat(found.items[i]));
    file_names_free(&found);
    return ok;
}

/* A line names the file that it spells. Failing that it may be padded, quoted as by Explorer's
 * "Copy as path", written with backslashes, or a comment. */
static bool add_line(gathering *state, char *line)
{
    if (*line && file_stat(line).kind != FILE_MISSING)
        return add_path(state, line);
    line += strspn(line, " \t");
    size_t length = strlen(line);
    while (length && strchr(" \t", line[length - 1]))
        line[--length] = '\0';
    if (!length || *line == '#')
        return true;
    if (length > 1 && line[0] == '"' && line[length - 1] == '"') {
        line[length - 1] = '\0';
        line++;
    }
    if (file_stat(line).kind == FILE_MISSING)
        for (char *at = line; (at = strchr(at, '\\'));)
            *at = '/';
    if (file_stat(line).kind == FILE_MISSING && !text_is_utf8(line, strlen(line)))
        return add_problem(state, line, text_copy("cannot open: save the list as UTF-8 or UTF-16"));
    return add_path(state, line);
}

static void keep_text(const xm_message *message, void *user)
{
    text_assign(user, message->text);
}

static bool add_list(gathering *state, const char *path)
{
    char *problem = NULL;
    xm_report report = {.on_message = keep_text, .user = &problem};
    source list;
    const char *at = source_open(&list, path, &report) && source_decode_utf16(&list, &report)
                         ? source_contents(&list, &report)
                         : NULL;
    bool ok = at || add_problem(state, path, problem);
    for (const char *end = at ? at + list.size : NULL; ok && at && at < end;) {
        at = text_skip_bom(at);
        const size_t length = strcspn(at, "\r\n"); /* or a NUL, as from `find -print0` */
        char *line = text_slice(at, length);
        ok = line && add_line(state, line);
        free(line);
        at += length + 1;
    }
    source_close(&list);
    return ok;
}

bool inputs_gather(input_list *inputs, char *const *operands, size_t count,
                   const input_search *search)
{
    gathering state = {.inputs = inputs, .search = search};
    if (search->skipped_folder)
        state.skipped_folder = file_stat(search->skipped_folder);
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        const char *operand = operands[i];
        const bool is_list = operand[0] == '@' && operand[1] &&
                             (file_stat(operand).kind == FILE_MISSING ||
                              file_stat(operand + 1).kind != FILE_MISSING);
        ok = is_list ? add_list(&state, operand + 1) : add_path(&state, operand);
    }
    return ok;
}

void inputs_free(input_list *inputs)
{
    for (size_t i = 0; i < inputs->count; i++) {
        free(inputs->items[i].path);
        free(inputs->items[i].problem);
    }
    free(inputs->items);
    *inputs = (input_list){0};
}
