#include "view/effects/library.h"

#include "base/buffer.h"
#include "base/path.h"

#include <string.h>

effect_library *effect_library_new(device *gpu, const effect_settings *asked)
{
    return array_copy(&(effect_library){.gpu = gpu, .asked = asked}, 1, sizeof(effect_library));
}

static void entry_free(library_entry *entry)
{
    free(entry->path);
    effect_sources_free(&entry->sources);
    free(entry->problem);
    compiled_release(entry->good);
    free(entry->technique);
    entry_forget_choices(entry);
    free(entry->choices.items);
    free(entry);
}

void effect_library_free(effect_library *library)
{
    if (!library)
        return;
    while (library->entries) {
        library_entry *entry = library->entries;
        library->entries = entry->next;
        entry_free(entry);
    }
    if (library->runtime)
        effect_runtime_close(library->runtime);
    free(library);
}

bool library_can_draw(effect_library *library, xm_report *report)
{
    if (!library->runtime && !library->obstacle)
        library->runtime = effect_runtime_open(library->gpu, &library->obstacle);
    if (library->runtime)
        return true;
    if (library->asked->file)
        return report_error(report, IN_FILE(library->asked->file), "cannot draw this: %s",
                            library->obstacle);
    if (!library->told_of_obstacle)
        report_warning(report, "effect-not-drawn", NOWHERE, "drawn without its effects: %s",
                       library->obstacle);
    library->told_of_obstacle = true;
    return false;
}

compiled_effect *compiled_hold(compiled_effect *effect)
{
    if (effect)
        effect->holders++;
    return effect;
}

void compiled_release(compiled_effect *effect)
{
    if (!effect || --effect->holders > 0)
        return;
    effect_interface_free(&effect->declared);
    if (effect->program)
        effect_program_free(effect->program);
    free(effect);
}

/* The errors of one attempt, on their way to the user's report. */
typedef struct error_log {
    buffer lines;
    xm_report *report;
    xm_severity severity;
} error_log;

static void log_error(const xm_message *message, void *user)
{
    error_log *log = user;
    buffer_add_text(&log->lines, log->lines.size ? "\n" : "");
    if (message->file && message->location.line)
        buffer_format(&log->lines, "%s:%zu: ", path_name(message->file), message->location.line);
    buffer_add_text(&log->lines, message->text);
    report_send(log->report, log->severity, log->severity == XM_WARNING ? "bad-effect" : NULL,
                AT(message->file, message->location), "%s", message->text);
}

static compiled_effect *compile(effect_runtime *runtime, library_entry *entry, xm_report *report)
{
    effect_sources_free(&entry->sources);
    if (!effect_sources_open(&entry->sources, entry->path, report))
        return NULL;
    compiled_effect *effect = compiled_hold(array_zeroed(1, sizeof *effect));
    if (!effect) {
        report_no_memory(report);
        return NULL;
    }
    effect->program = effect_program_new(runtime, &entry->sources, &effect->declared, report);
    if (effect->program && effect->declared.techniques.count > 0)
        return effect;
    if (effect->program)
        report_error(report, IN_FILE(entry->path),
                     "this graphics card can draw none of the effect's techniques");
    compiled_release(effect);
    return NULL;
}

static bool refresh(const effect_library *library, library_entry *entry, xm_report *report)
{
    error_log log = {.report = report, .severity = library->asked->file ? XM_ERROR : XM_WARNING};
    compiled_effect *effect =
        compile(library->runtime, entry, &(xm_report){.on_message = log_error, .user = &log});
    free(entry->problem);
    entry->problem = NULL;
    if (effect) {
        compiled_release(entry->good);
        entry->good = effect;
        buffer_free(&log.lines);
        return true;
    }
    entry->sources.failed = true;
    entry->problem = buffer_take(&log.lines);
    return entry->problem != NULL;
}

static library_entry *entry_for(effect_library *library, const char *path)
{
    for (library_entry *entry = library->entries; entry; entry = entry->next)
        if (strcmp(entry->path, path) == 0)
            return entry;
    const library_entry added = {.path = text_copy(path), .next = library->entries};
    library_entry *entry = added.path ? array_copy(&added, 1, sizeof added) : NULL;
    if (entry)
        library->entries = entry;
    else
        free(added.path);
    return entry;
}

library_entry *library_load(effect_library *library, const char *path, xm_report *report)
{
    library_entry *entry = entry_for(library, path);
    if (!entry || effect_sources_are_current(&entry->sources))
        return entry;
    return refresh(library, entry, report) ? entry : NULL;
}

float *entry_choice(const library_entry *entry, const char *name)
{
    for (size_t i = 0; i < entry->choices.count; i++)
        if (strcmp(entry->choices.items[i].name, name) == 0)
            return entry->choices.items[i].values;
    return NULL;
}

bool entry_choose(library_entry *entry, const char *name, const float values[4])
{
    if (!entry_choice(entry, name)) {
        char *copy = LIST_RESERVE(entry->choices, 1) ? text_copy(name) : NULL;
        if (!copy)
            return false;
        entry->choices.items[entry->choices.count++] = (chosen_value){.name = copy};
    }
    memcpy(entry_choice(entry, name), values, 4 * sizeof *values);
    return true;
}

void entry_forget_choices(library_entry *entry)
{
    while (entry->choices.count > 0)
        free(entry->choices.items[--entry->choices.count].name);
}
