/* Naming the saved file, and spelling and running its command. */
#include "view/document/export.h"

#include <errno.h>
#include <jansson.h>
#include <stdio.h>
#include <string.h>

#include "app/console.h"
#include "base/child.h"
#include "base/path.h"
#include "passes/edit/pattern.h"
#include "view/document/backups.h"

char *export_path(const document *item, const char *suffix, const char *extension)
{
    const char *original = strcmp(item->path, "-") == 0 ? "stdin" : item->path;
    char ending[48];
    snprintf(ending, sizeof ending, "%s%s", suffix, extension);
    char *path = path_with_ending(original, ending);
    for (unsigned number = 2; path && file_stat(path).kind != FILE_MISSING; number++) {
        snprintf(ending, sizeof ending, "%s%u%s", suffix, number, extension);
        free(path);
        path = path_with_ending(original, ending);
    }
    return path;
}

bool export_has_command(const document *item)
{
    const document_source *from = &item->source;
    const bool adds_models = from->count > 1 && !from->heightmaps->mosaic;
    for (size_t i = 0; i < from->count; i++)
        if (file_stat(from->paths[i]).kind != FILE_REGULAR || tiles_is_index(from->paths[i]) ||
            (adds_models && xm_is_heightmap_path(from->paths[i])))
            return false;
    return true;
}

/* Edits come before the passes, so they go by the meshes as loaded. */
bool export_can_drop_hidden(const document *item)
{
    const xm_scene *scene = item->loaded;
    name_map hidden = {0};
    bool can = scene->mesh_count == item->fixed->mesh_count;
    for (size_t i = 0; can && i < scene->mesh_count; i++) {
        const char *name = part_label(scene, XM_KIND_MESH, i);
        if (item->hidden[i])
            can = name && *name && !strchr(name, '*') && name_map_set(&hidden, name, 0);
    }
    for (size_t i = 0; can && i < scene->mesh_count; i++) {
        const char *name = part_label(scene, XM_KIND_MESH, i);
        can = item->hidden[i] || !name || name_map_get(&hidden, name) == XM_NONE;
    }
    can &= hidden.count > 0;
    name_map_free(&hidden);
    return can;
}

/* A command line is in UTF-8, whatever the model's names are in. */
static void add_named(words *command, const char *before, const char *name, const char *after)
{
    buffer decoding = {0};
    console_add_decoded(&decoding, name);
    char *decoded = buffer_take(&decoding);
    command->failed |= !decoded;
    words_add(command, "%s%s%s", before, decoded ? decoded : "", after);
    free(decoded);
}

static void spell_input(const export_request *request, words *command)
{
    const document *item = request->item;
    const document_source *from = &item->source;
    words_add(command, item->is_terrain ? "terrain" : "convert");
    for (size_t i = 0; i < from->count; i++) {
        words_add_flag(command, i > 0 && !item->is_terrain, "--add");
        words_add_path(command, from->paths[i]);
    }
    if (!item->is_terrain) {
        words_add_option(command, "--charset", item->charset);
        words_add_flag(command, from->loading.fix_concave, "--fix-concave");
        words_add_flag(command, from->loading.fix_weights, "--fix-weights");
        return;
    }
    for (size_t i = 0; i < request->heightmap_options->list.count; i++)
        words_add(command, "%s", request->heightmap_options->list.items[i]);
    words_add_flag(command, from->loading.tint, "--tint");
    if (item->triangle_limit) {
        words_add(command, "--triangles");
        words_add(command, "%zu", item->triangle_limit);
    }
}

/* A clip goes by its number where its name would not single it out. */
static void spell_pose(const export_request *request, words *command)
{
    const xm_animation *first = request->item->fixed->animations, *posed = request->posed;
    bool is_named = posed->name && *posed->name && !strchr(posed->name, '*');
    for (const xm_animation *other = first; is_named && other < posed; other++)
        is_named = !other->name || strcmp(other->name, posed->name) != 0;
    char moment[32];
    snprintf(moment, sizeof moment, ":%.3f", request->seconds);
    if (is_named)
        add_named(command, "--pose=", posed->name, moment);
    else
        words_add(command, "--pose=%zu%s", (size_t)(posed - first) + 1, moment);
}

static void spell(const export_request *request, const char *program, words *command)
{
    const document *item = request->item;
    words_add(command, "%s", program);
    spell_input(request, command);
    for (size_t i = 0; request->drops_hidden && i < item->loaded->mesh_count; i++) {
        if (item->hidden[i]) {
            words_add(command, "--drop");
            add_named(command, "mesh:", part_label(item->loaded, XM_KIND_MESH, i), "");
        }
    }
    if (request->posed)
        spell_pose(request, command);
    recipe steps = request->steps;
    steps.relative_textures &= !request->copies_textures;
    recipe_spell(&steps, command);
    words_add_option(command, "--textures", request->copies_textures ? "copy" : NULL);
    words_add_option(command, "-f", request->format ? format_of(request->format)->name : NULL);
    words_add(command, "-o");
    words_add_path(command, request->destination);
}

char *export_command(const export_request *request)
{
    words command = {0};
    spell(request, "xmesh", &command);
    char *text = words_for_shell(&command);
    words_free(&command);
    return text;
}

static void pass_on(const json_t *message, xm_report *report)
{
    const char *level = json_string_value(json_object_get(message, "severity"));
    const char *text = json_string_value(json_object_get(message, "text"));
    for (xm_severity severity = XM_NOTE; level && text && severity <= XM_ERROR; severity++)
        if (strcmp(level, console_severity_name(severity)) == 0)
            report_send(report, severity, json_string_value(json_object_get(message, "id")),
                        IN_FILE(json_string_value(json_object_get(message, "file"))), "%s", text);
}

/* The messages are in the line of JSON. Wrong usage gives none, but only a line for people. */
static void pass_on_all(const char *printed, bool failed, xm_report *report)
{
    xm_report unheard = {0};
    report = report ? report : &unheard;
    const size_t errors = report->errors;
    for (const char *line = printed; *line; line += strspn(line, "\n")) {
        const size_t length = strcspn(line, "\n");
        json_t *result = json_loadb(line, length, 0, NULL);
        const json_t *messages = json_object_get(result, "messages");
        for (size_t i = 0; i < json_array_size(messages); i++)
            pass_on(json_array_get(messages, i), report);
        json_decref(result);
        line += length;
    }
    const char *reason = *printed ? printed : "xmesh ended without a message";
    if (failed && report->errors == errors)
        report_error(report, NOWHERE, "not saved: %.*s", (int)strcspn(reason, "\r\n"), reason);
}

static bool run_command(const export_request *request, const char *program, xm_report *report)
{
    words command = {0};
    spell(request, program, &command);
    words_add(&command, "--json");
    buffer printed = {.failed = command.failed};
    const int status = command.failed ? 0 : child_run(command.list.items, &printed);
    const int cause = errno;
    words_free(&command);
    char *text = buffer_take(&printed);
    if (!text)
        return report_no_memory(report);
    if (status < 0)
        report_error(report, IN_FILE(program), "saving needs this program, which cannot start: %s",
                     strerror(cause));
    else
        pass_on_all(text, status != 0, report);
    free(text);
    return status == 0;
}

/* Of tiles it writes the finest level. */
static bool save_as_shown(const export_request *request, xm_report *report)
{
    const document *item = request->item;
    const bool knows_tiles = item->fixed->mesh_count == item->loaded->mesh_count;
    xm_scene part = *item->fixed;
    part.meshes = array_new(part.mesh_count, sizeof *part.meshes);
    if (!part.meshes)
        return report_no_memory(report);
    part.mesh_count = 0;
    for (size_t i = 0; i < item->fixed->mesh_count; i++)
        if (!knows_tiles || !tiles_is_coarser(&item->tiles, i))
            part.meshes[part.mesh_count++] = item->fixed->meshes[i];
    const xm_save_options options = {.format = request->format, .charset = item->charset};
    const bool ok = xm_save(&part, request->destination, &options, report);
    free(part.meshes);
    return ok;
}

bool export_save(const export_request *request, const char *program, xm_report *report)
{
    backups kept = {0};
    bool ok = backups_make(&kept, request->destination, report);
    if (ok)
        ok = program ? run_command(request, program, report) : save_as_shown(request, report);
    backups_settle(&kept, report);
    return ok;
}
