/* The grammar of the options that edit a scene. */
#include "app/edit_options.h"

#include "base/number.h"
#include "passes/edit/pattern.h"

#include <math.h>
#include <string.h>

/* In the order of xm_kind. */
#define NAMED_KINDS "mesh|frame|material|animation|texture"
#define ALL_KINDS NAMED_KINDS "|uvs|colors|skin|effects"

static bool refuse_for_memory(const command_line *line)
{
    options_error(line, "out of memory");
    return false;
}

static bool take_path(const command_line *line, const char *value, void *context)
{
    edit_paths *paths = context;
    if (strcmp(value, "-") == 0) {
        options_error(line, "only the input can come from stdin (-); name a file");
        return false;
    }
    char *copy = text_copy(value);
    if (copy && LIST_PUSH(*paths, copy))
        return true;
    free(copy);
    return refuse_for_memory(line);
}

/* Returns the end of the number, or NULL. */
static const char *parse_tick(const char *text, uint32_t *tick)
{
    if (!text_is_digit(*text))
        return NULL;
    char *end;
    const unsigned long long value = strtoull(text, &end, 10);
    *tick = (uint32_t)value;
    return value <= UINT32_MAX ? end : NULL;
}

static bool take_clip(const command_line *line, const char *value, void *context)
{
    edit_options *edits = context;
    edit_cut cut = {0};
    const char *equals = strrchr(value, '=');
    const char *colon = equals && equals > value ? parse_tick(equals + 1, &cut.first) : NULL;
    const char *end = colon && *colon == ':' ? parse_tick(colon + 1, &cut.last) : NULL;
    if (!end || *end) {
        options_error(line,
                      "--clip takes NAME=FIRST:LAST in whole ticks, such as walk=0:30, not '%s'",
                      value);
        return false;
    }
    if (cut.first > cut.last) {
        options_error(line, "--clip %s ends before it starts", value);
        return false;
    }
    cut.name = text_slice(value, (size_t)(equals - value));
    if (cut.name && LIST_PUSH(edits->cuts, cut))
        return true;
    free(cut.name);
    return refuse_for_memory(line);
}

static bool take_clips(const command_line *line, const char *value, void *context)
{
    edit_options *edits = context;
    if (!LIST_PUSH(edits->cuts, (edit_cut){.path = value}))
        return refuse_for_memory(line);
    return true;
}

/* Adds KIND or KIND:PATTERN, which is the first `length` bytes of the value. */
static bool add_rule(const command_line *line, edit_rules *rules, const char *value, size_t length,
                     const char *kinds)
{
    const size_t word_length = MIN_OF(strcspn(value, ":"), length);
    char *word = text_slice(value, word_length);
    if (!word)
        return refuse_for_memory(line);
    const int kind = options_choose(line, "kind", word, kinds);
    free(word);
    if (kind < 0)
        return false;
    edit_rule rule = {.kind = (xm_kind)kind, .name = value[length] ? value + length + 1 : NULL};
    if (word_length < length) {
        rule.pattern = text_slice(value + word_length + 1, length - word_length - 1);
        if (!rule.pattern)
            return refuse_for_memory(line);
    }
    if (LIST_PUSH(*rules, rule))
        return true;
    free(rule.pattern);
    return refuse_for_memory(line);
}

static bool take_keep(const command_line *line, const char *value, void *rules)
{
    const char *colon = strchr(value, ':');
    if (colon && colon[1])
        return add_rule(line, rules, value, strlen(value), NAMED_KINDS);
    options_error(line, "--keep takes KIND:PATTERN, such as animation:walk*, not '%s'", value);
    return false;
}

static bool take_drop(const command_line *line, const char *value, void *rules)
{
    const char *colon = strchr(value, ':');
    if (!colon || colon[1])
        return add_rule(line, rules, value, strlen(value), ALL_KINDS);
    options_error(line, "--drop %s has no pattern; to drop all of the kind, leave out the colon",
                  value);
    return false;
}

static bool take_rename(const command_line *line, const char *value, void *rules)
{
    const char *colon = strchr(value, ':'), *equals = colon ? strchr(colon, '=') : NULL;
    if (!equals || equals == colon + 1 || !equals[1]) {
        options_error(line, "--rename takes KIND:OLD=NEW, such as frame:Bip01=Hips, not '%s'",
                      value);
        return false;
    }
    if (2 * pattern_stars(equals) > pattern_stars(colon)) {
        options_error(line, "--rename %s has more stars in the new name than in the old", value);
        return false;
    }
    return add_rule(line, rules, value, (size_t)(equals - value), NAMED_KINDS);
}

/* A name may hold colons, so only a number after the last one is a time. */
static bool take_pose(const command_line *line, const char *value, void *context)
{
    edit_options *edits = context;
    const char *colon = strrchr(value, ':');
    float seconds = 0;
    const char *end = colon ? number_parse_any_float(colon + 1, &seconds) : NULL;
    const bool timed = end && !*end;
    if ((end && *end == ',') || (timed && !(isfinite(seconds) && seconds >= 0))) {
        options_error(line, "--pose takes NAME:SECONDS, such as walk:0.5, not '%s'", value);
        return false;
    }
    free(edits->pose_animation);
    edits->pose_animation = text_slice(value, timed ? (size_t)(colon - value) : strlen(value));
    edits->pose_seconds = timed ? seconds : 0;
    if (!edits->pose_animation)
        return refuse_for_memory(line);
    return true;
}

void edit_options_add(command_line *line, edit_options *edits)
{
    OPTIONS_ADD(
        line, "Editing, in this order and before the passes; each may be repeated",
        {"add", "FILE", "put that model in the same scene", .take = take_path,
         .context = &edits->models},
        {"animations", "FILE",
         "add the clips of that file, or of each in a folder, matched to frames by name",
         .take = take_path, .context = &edits->animations},
        {"input-ticks", "N", "the input's ticks a second, where it states none or a wrong one",
         .wholes = &edits->input_ticks, .least = 1},
        {"clip", "NAME=FIRST:LAST", "cut the timeline into named sets, by ticks", .take = take_clip,
         .context = edits},
        {"clips", "FILE", "the same for each line of NAME FIRST LAST", .take = take_clips,
         .context = edits},
        {"keep", "KIND:PATTERN",
         "drop the rest of that KIND: mesh, frame, material, animation or texture; a * is any text",
         .take = take_keep, .context = &edits->keeps},
        {"drop", "KIND[:PATTERN]", "drop those; also takes uvs, colors, skin and effects",
         .take = take_drop, .context = &edits->drops},
        {"rename", "KIND:OLD=NEW",
         "with all that refers to it; a * carries over, as in frame:mixamorig:*=*",
         .take = take_rename, .context = &edits->renames},
        {"pose", "NAME:SECONDS", "bake the rest pose, or that moment, into a static model",
         .given = &edits->pose, .take = take_pose, .context = edits, .optional = true});
}

static void free_paths(const edit_paths *paths)
{
    for (size_t i = 0; i < paths->count; i++)
        free(paths->items[i]);
    free(paths->items);
}

static void free_rules(const edit_rules *rules)
{
    for (size_t i = 0; i < rules->count; i++)
        free(rules->items[i].pattern);
    free(rules->items);
}

void edit_options_free(edit_options *edits)
{
    free_paths(&edits->models);
    free_paths(&edits->animations);
    for (size_t i = 0; i < edits->cuts.count; i++)
        free(edits->cuts.items[i].name);
    free(edits->cuts.items);
    free_rules(&edits->keeps);
    free_rules(&edits->drops);
    free_rules(&edits->renames);
    free(edits->pose_animation);
    *edits = (edit_options){0};
}
