/* xm_load_clips: a text with NAME FIRST LAST on each line. Lines are read from their end, so that a
 * name may hold spaces. */
#include "base/array.h"
#include "base/source.h"
#include "passes/edit/clips.h"

#include <string.h>

/* Commas and semicolons are what a spreadsheet puts between the columns. */
static bool is_separator(char c)
{
    return c == ' ' || c == '\t' || c == ',' || c == ';';
}

static char *skip_separators_back(const char *start, char *end)
{
    while (end > start && is_separator(end[-1]))
        end--;
    return end;
}

/* Reads the number that ends the text, and moves `end` before its separator. */
static bool take_tick(const char *start, char **end, uint32_t *tick)
{
    char *digits = *end;
    while (digits > start && text_is_digit(digits[-1]))
        digits--;
    if (digits == *end || digits == start || !is_separator(digits[-1]))
        return false;
    uint64_t value = 0;
    for (const char *at = digits; at < *end && value <= UINT32_MAX; at++)
        value = 10 * value + (uint64_t)(*at - '0');
    *tick = (uint32_t)value;
    *end = skip_separators_back(start, digits);
    return value <= UINT32_MAX;
}

/* On success the name is cut out of the line. */
static bool parse_clip(char *start, char *end, xm_clip *clip)
{
    end = skip_separators_back(start, end);
    if (!take_tick(start, &end, &clip->last) || !take_tick(start, &end, &clip->first))
        return false;
    if (end - start >= 2 && start[0] == '"' && end[-1] == '"') {
        start++;
        end--;
    }
    if (end == start)
        return false;
    *end = '\0';
    clip->name = start;
    return true;
}

static bool starts_comment(const char *at)
{
    return at[0] == '#' || (at[0] == '/' && at[1] == '/');
}

/* A comment starts at the first mark that follows a whole clip, so a name may hold one too. */
static bool parse_line(char *start, char *end, xm_clip *clip)
{
    for (char *at = start; at < end; at++)
        if (starts_comment(at) && parse_clip(start, at, clip))
            return true;
    return parse_clip(start, end, clip);
}

typedef LIST(xm_clip) clip_list;

/* The clips point into the text. */
static bool parse_text(char *text, const char *path, clip_list *clips, xm_report *report)
{
    for (size_t number = 1; *text; number++) {
        text += text_skip_bom(text) - text;
        char *start = text + strspn(text, " \t,;"), *end = start + strcspn(start, "\r\n");
        const place at = {path, {.line = number, .column = 1}, text};
        text = end + (end[0] == '\r');
        text += *text == '\n';
        if (start == end || starts_comment(start))
            continue;
        xm_clip clip;
        if (!parse_line(start, end, &clip))
            return report_error(report, at,
                                "expected a name and two whole numbers of ticks, such as "
                                "'walk 0 30'");
        if (clip.first > clip.last)
            return report_error(report, AT(path, at.location),
                                "the clip '%s' ends before it starts", clip.name);
        if (!LIST_PUSH(*clips, clip))
            return report_no_memory(report);
    }
    if (clips->count == 0)
        return report_error(report, IN_FILE(path), "this file lists no clips");
    return true;
}

static xm_clip *read_clips(source *in, size_t *count, xm_report *report)
{
    const char *contents = source_decode_utf16(in, report) ? source_contents(in, report) : NULL;
    if (!contents)
        return NULL;
    if (memchr(contents, '\0', in->size)) {
        report_error(report, IN_FILE(in->name), "this is not text; save the list as UTF-8");
        return NULL;
    }
    char *text = text_slice(contents, in->size);
    clip_list clips = {0};
    xm_clip *packed = NULL;
    if (!text || parse_text(text, in->name, &clips, report)) {
        packed = text ? clips_pack(clips.items, clips.count) : NULL;
        if (!packed)
            report_no_memory(report);
    }
    *count = packed ? clips.count : 0;
    free(clips.items);
    free(text);
    return packed;
}

xm_clip *xm_load_clips(const char *path, size_t *count, xm_report *report)
{
    source in;
    *count = 0;
    if (!source_open(&in, path, report))
        return NULL;
    xm_clip *clips = read_clips(&in, count, report);
    source_close(&in);
    return clips;
}
