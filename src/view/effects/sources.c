/* The compiler is given text in memory, which it names after the working folder, in the system's
 * code page. So each text starts with a #line that gives it a number, and its messages are traced
 * back by that. */
#include "view/effects/sources.h"

#include "base/buffer.h"
#include "base/finder.h"
#include "base/path.h"
#include "base/source.h"
#include "view/effects/compiled.h"

#include <string.h>

#define LABEL "xmesh-source-"
enum { DEEPEST_INCLUDE = 32, MOST_ERRORS = 8 };

static const char DIRECT3D_10_SIGNATURE[] = "DXBC";

/* The compiler takes neither UTF-16 nor a byte-order mark, with which editors do save. */
static bool take_text(effect_sources *sources, size_t index, source *file, xm_report *report)
{
    const char *bytes = source_decode_utf16(file, report) ? source_contents(file, report) : NULL;
    if (!bytes)
        return false;
    if (strncmp(bytes, DIRECT3D_10_SIGNATURE, strlen(DIRECT3D_10_SIGNATURE)) == 0)
        return report_error(report, IN_FILE(file->name),
                            "this was compiled for Direct3D 10 or later; compile it as fx_2_0");
    buffer text = {0};
    if (index == 0 && effect_is_compiled(bytes, file->size)) {
        if (!compiled_effect_is_whole(bytes, file->size))
            return report_error(report, IN_FILE(file->name),
                                "this compiled effect is cut short or damaged; compile it again");
        sources->is_compiled = true;
        buffer_add(&text, bytes, file->size);
    } else {
        buffer_format(&text, "#line 1 \"" LABEL "%zu\"\n", index);
        buffer_add_text(&text, text_skip_bom(bytes));
        buffer_add_char(&text, '\n');
    }
    effect_source *kept = &sources->files.items[index];
    kept->size = text.size;
    kept->text = buffer_take(&text);
    return kept->text || report_no_memory(report);
}

/* A file that cannot be read is listed too, so that it is watched. */
static const effect_source *add_file(effect_sources *sources, const char *path, xm_report *report)
{
    for (size_t i = 0; i < sources->files.count; i++)
        if (strcmp(sources->files.items[i].path, path) == 0)
            return sources->files.items[i].text ? &sources->files.items[i] : NULL;
    const size_t index = sources->files.count;
    const effect_source added = {.path = text_copy(path), .status = file_stat(path)};
    if (!added.path || !LIST_PUSH(sources->files, added)) {
        free(added.path);
        report_no_memory(report);
        return NULL;
    }
    if (added.status.kind != FILE_REGULAR) {
        report_error(report, IN_FILE(path), "there is no such effect file");
        return NULL;
    }
    source file;
    const bool ok = source_open(&file, path, report) && take_text(sources, index, &file, report);
    source_close(&file);
    return ok ? &sources->files.items[index] : NULL;
}

bool effect_sources_open(effect_sources *sources, const char *path, xm_report *report)
{
    *sources = (effect_sources){0};
    return add_file(sources, path, report) != NULL;
}

void effect_sources_free(effect_sources *sources)
{
    for (size_t i = 0; i < sources->files.count; i++) {
        free(sources->files.items[i].path);
        free(sources->files.items[i].text);
    }
    free(sources->files.items);
    *sources = (effect_sources){0};
}

static const char *path_of_text(const effect_sources *sources, const void *text)
{
    for (size_t i = 0; text && i < sources->files.count; i++)
        if (sources->files.items[i].text == text)
            return sources->files.items[i].path;
    return sources->files.items[0].path;
}

/* For a file that is not there, this gives the place where it is awaited. */
static char *locate(const char *near, const char *far, const char *written)
{
    finder search = {0};
    char *path = finder_find_anywhere(&search, (const char *[]){near, far}, 2, written);
    char *spelled = path ? NULL : finder_spell(&search, written);
    if (spelled)
        path = path_join(near, finder_is_absolute(spelled) ? path_name(spelled) : spelled);
    free(spelled);
    finder_end(&search);
    return path;
}

const effect_source *effect_sources_enter(effect_sources *sources, const char *written,
                                          const void *parent)
{
    if (sources->depth == DEEPEST_INCLUDE)
        return NULL;
    char *near = path_folder(path_of_text(sources, parent));
    char *far = path_folder(sources->files.items[0].path);
    char *path = near && far ? locate(near, far, written) : NULL;
    const effect_source *file = path ? add_file(sources, path, NULL) : NULL;
    sources->depth += file != NULL;
    free(near);
    free(far);
    free(path);
    return file;
}

void effect_sources_leave(effect_sources *sources)
{
    sources->depth -= sources->depth > 0;
}

bool effect_sources_are_current(const effect_sources *sources)
{
    for (size_t i = 0; i < sources->files.count; i++) {
        const effect_source *file = &sources->files.items[i];
        const file_status now = file_stat(file->path);
        if (!file_is_unchanged(file->status, now) || now.number != file->status.number)
            return false;
    }
    return sources->files.count > 0 && !sources->failed;
}

/* Reads the likes of `C:\work\xmesh-source-1(12,5-9): `, and returns the text after that. */
static const char *read_place(const effect_sources *sources, const char *line, place *at)
{
    *at = IN_FILE(sources->files.items[0].path);
    const char *label = strstr(line, LABEL), *end = strstr(line, "): ");
    if (!end)
        return line;
    if (label && label < end) {
        char *rest;
        const size_t index = strtoul(label + strlen(LABEL), &rest, 10);
        if (index < sources->files.count && *rest == '(') {
            at->file = sources->files.items[index].path;
            at->location.line = strtoul(rest + 1, &rest, 10);
            at->location.column = *rest == ',' ? strtoul(rest + 1, NULL, 10) : 0;
        }
    }
    return end + strlen("): ");
}

bool effect_sources_report(const effect_sources *sources, const char *output, xm_report *report)
{
    size_t count = 0;
    while (*output && count < MOST_ERRORS) {
        const size_t length = strcspn(output, "\r\n");
        char *line = text_slice(output, length);
        if (!line)
            return !report_no_memory(report);
        output += length + strspn(output + length, "\r\n");
        place at;
        const char *text = read_place(sources, line, &at);
        /* After the errors, D3DX adds lines of its own which only say that there were some. */
        const bool is_error = strncmp(text, "error ", strlen("error ")) == 0;
        const bool is_warning = strncmp(text, "warning ", strlen("warning ")) == 0;
        if (is_error || (!is_warning && *text && count == 0)) {
            report_error(report, at, "%s", is_error ? text + strlen("error ") : text);
            count++;
        }
        free(line);
    }
    return count > 0;
}
