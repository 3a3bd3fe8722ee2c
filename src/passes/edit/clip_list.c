/* xm_load_clips: a text with NAME FIRST LAST on each line. Lines are read from their end, so that a
 * name may hold spaces. */
#include "base/array.h"
#include "base/conflict.h"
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

/* A spreadsheet may put quotes around a number, and ".0" after it. */
static bool parse_tick(const char *at, const char *end, uint32_t *tick)
{
    if (end - at > 2 && at[0] == '"' && end[-1] == '"') {
        at++;
        end--;
    }
    if (at == end || !text_is_digit(*at))
        return false;
    uint64_t value = 0;
    for (; at < end && text_is_digit(*at) && value <= UINT32_MAX; at++)
        value = 10 * value + (uint64_t)(*at - '0');
    *tick = (uint32_t)value;
    /* Three zeros may be a German thousand. */
    const size_t left = (size_t)(end - at);
    const bool is_whole = left == 0 || ((left == 2 || left == 3) && strncmp(at, ".00", left) == 0);
    return is_whole && value <= UINT32_MAX;
}

/* Reads the number that ends the text, and moves `end` before its separator. `mark` receives the
 * comma, semicolon or tab in that, or else a space. */
static bool take_tick(const char *start, char **end, uint32_t *tick, char *mark)
{
    char *word = *end;
    while (word > start && !is_separator(word[-1]))
        word--;
    if (word == start || !parse_tick(word, *end, tick))
        return false;
    *end = skip_separators_back(start, word);
    *mark = ' ';
    for (const char *at = *end; at < word; at++)
        if (*at == ',' || *at == ';' || (*at == '\t' && *mark == ' '))
            *mark = *at;
    return true;
}

static bool is_blank(char mark)
{
    return mark == ' ' || mark == '\t';
}

typedef struct row {
    xm_clip clip;
    bool may_have_more; /* the name may hold a further column */
} row;

/* On success the name is cut out of the line. The columns must be parted alike, or "idle 0 1,600"
 * would be a clip called "idle 0". */
static bool parse_clip(char *start, char *end, row *line)
{
    xm_clip *clip = &line->clip;
    char marks[2];
    end = skip_separators_back(start, end);
    if (!take_tick(start, &end, &clip->last, &marks[1]) ||
        !take_tick(start, &end, &clip->first, &marks[0]))
        return false;
    if (marks[0] != marks[1] && !(is_blank(marks[0]) && is_blank(marks[1])))
        return false;
    const bool is_quoted = end - start >= 2 && start[0] == '"' && end[-1] == '"';
    if (is_quoted) {
        start++;
        end--;
    }
    if (end == start)
        return false;
    *end = '\0';
    clip->name = start;
    if (is_quoted) /* as in "walk","0","30","60" */
        line->may_have_more = strchr(start, '"') && strchr(start, marks[0]);
    else if (marks[0] == ' ')
        line->may_have_more = clips_ends_in_number(start);
    else
        line->may_have_more = strchr(start, marks[0]) != NULL;
    return true;
}

static bool starts_comment(const char *at)
{
    return at[0] == '#' || (at[0] == '/' && at[1] == '/');
}

/* A comment starts at the first mark that follows a whole clip, so a name may hold one too. */
static bool parse_line(char *start, char *end, row *line)
{
    for (char *at = start; at < end; at++)
        if (starts_comment(at) && parse_clip(start, at, line))
            return true;
    return parse_clip(start, end, line);
}

/* In "walk 0 30 60" the last number may be a rate, or the clip may be called "walk 0". */
static bool judge_row(const row *line, place at, xm_report *report)
{
    const xm_clip *clip = &line->clip;
    if (line->may_have_more)
        report_warning(report, "clip-range", at,
                       "took '%s' for the clip's name, and the last two numbers for its range; "
                       "remove any further column, or put the name in quotes",
                       clip->name);
    return clip->first <= clip->last ||
           report_error(report, at, "the clip '%s' ends before it starts", clip->name);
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
        if (conflict_is_marker(start))
            return report_error(report, at, CONFLICT_MESSAGE);
        if (clips->count == 0 && start + strcspn(start, "0123456789\r\n") == end) {
            report_note(report, AT(path, at.location), "took this line for a heading");
            continue;
        }
        row line;
        if (!parse_line(start, end, &line))
            return report_error(report, at,
                                "expected a name and two whole numbers of ticks, such as "
                                "'walk 0 30'");
        if (!judge_row(&line, AT(path, at.location), report))
            return false;
        if (!LIST_PUSH(*clips, line.clip))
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
