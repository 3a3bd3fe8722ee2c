/* The files that each layout writes, and their names. */
#include "app/layout.h"

#include "base/buffer.h"
#include "base/charset.h"
#include "base/report.h"
#include "passes/edit/clips.h"
#include "passes/edit/removal.h"
#include "scene/animation.h"
#include "scene/unique_names.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* A new string, with the name's own bytes if they do not convert. NULL when memory runs out. */
static char *name_in_utf8(const layout_writer *writer, const char *name)
{
    const char *charset = charset_of_name(writer->charset, name);
    if (!charset)
        return text_copy(name);
    char *decoded = charset_to_utf8(charset, name, strlen(name), NULL);
    return decoded || errno == ENOMEM ? decoded : text_copy(name);
}

/* A name is quoted where --clips would not read it back as it stands. */
static void add_clip_line(buffer *text, const xm_clip *clip)
{
    const char first = clip->name[0], last = clip->name[strlen(clip->name) - 1];
    const bool is_unclear =
        strchr("#/\" \t,;", first) || strchr(" \t,;", last) || clips_ends_in_number(clip->name);
    const char *quote = is_unclear ? "\"" : "";
    buffer_add_text(text, quote);
    for (const char *at = clip->name; *at; at++)
        buffer_add(text, *at == '\n' || *at == '\r' ? " " : at, 1);
    buffer_format(text, "%s %" PRIu32 " %" PRIu32 "\n", quote, clip->first, clip->last);
}

static bool report_ranges(const xm_scene *scene, const xm_clip *clips, size_t count,
                          xm_report *report)
{
    enum { MOST_SHOWN = 12 };
    buffer list = {0};
    for (size_t i = 0; i < count && i < MOST_SHOWN; i++)
        buffer_format(&list, "%s'%s' %" PRIu32 " to %" PRIu32, i ? ", " : "", clips[i].name,
                      clips[i].first, clips[i].last);
    if (count > MOST_SHOWN)
        buffer_format(&list, " and %zu more", count - MOST_SHOWN);
    char *text = buffer_take(&list);
    if (!text)
        return report_no_memory(report);
    report_note(report, IN_FILE(scene->path), "the timeline, at %" PRIu32 " ticks a second, has %s",
                animation_rate(scene->animations), text);
    free(text);
    return true;
}

static bool write_ranges(const xm_clip *clips, size_t count, const layout_writer *writer,
                         xm_report *report)
{
    buffer text = {0};
    for (size_t i = 0; i < count; i++) {
        char *name = name_in_utf8(writer, clips[i].name);
        if (name)
            add_clip_line(&text, &(xm_clip){name, clips[i].first, clips[i].last});
        else
            text.failed = true;
        free(name);
    }
    const bool ok = text.failed
                        ? report_no_memory(report)
                        : writer->write_text(text.bytes, text.size, ".clips.txt", writer->user);
    buffer_free(&text);
    return ok;
}

static bool make_timeline(xm_scene *scene, const layout_writer *writer, xm_report *report)
{
    size_t count;
    xm_clip *clips = xm_join_clips(scene, &count, report);
    bool ok = clips && (count == 1 || report_ranges(scene, clips, count, report));
    if (ok && writer)
        ok = write_ranges(clips, count, writer, report);
    free(clips);
    return ok;
}

/* A clip's name as a part of a file's name on every system, and as no earlier clip has it. */
static char *file_word(unique_names *taken, const char *name)
{
    enum { LONGEST = 100 };
    buffer word = {0};
    for (const char *at = *name ? name : "clip"; *at && word.size < LONGEST;) {
        const size_t length = text_utf8_length(at);
        if (length == 0 || (unsigned char)*at <= ' ' || strchr("<>:\"/\\|?*", *at))
            buffer_add_char(&word, '_');
        else
            buffer_add(&word, at, length);
        at += length > 0 ? length : 1;
    }
    char *wanted = buffer_take(&word);
    char *unique = wanted ? unique_names_make(taken, wanted) : NULL;
    free(wanted);
    return unique;
}

static bool write_clip(const xm_scene *scene, const xm_animation *animation, unique_names *taken,
                       const layout_writer *writer, xm_report *report)
{
    char *name = name_in_utf8(writer, animation->name ? animation->name : "");
    char *word = name ? file_word(taken, name) : NULL;
    free(name);
    char *ending = word ? text_format("_%s%s", word, writer->extension) : NULL;
    free(word);
    if (!ending)
        return report_no_memory(report);
    xm_scene *clip = xm_copy_clip(scene, animation, report);
    const bool ok = clip && writer->write_scene(clip, ending, writer->user);
    xm_free(clip);
    free(ending);
    return ok;
}

static bool make_files(xm_scene *scene, const layout_writer *writer, xm_report *report)
{
    unique_names taken = {.taken.ignore_case = true};
    bool ok = true;
    for (size_t i = 0; ok && writer && i < scene->animation_count; i++)
        ok = write_clip(scene, &scene->animations[i], &taken, writer, report);
    unique_names_free(&taken);
    if (ok)
        scene_remove_animations(scene, NULL);
    return ok;
}

bool layout_apply(xm_scene *scene, clip_layout layout, const layout_writer *writer,
                  xm_report *report)
{
    if (scene->animation_count == 0 || layout == LAYOUT_SETS)
        return true;
    if (layout == LAYOUT_TIMELINE)
        return make_timeline(scene, writer, report);
    return make_files(scene, writer, report);
}
