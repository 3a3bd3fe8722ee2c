/* Messages and other text for people. */
#include "app/console.h"

#include "base/array.h"
#include "base/charset.h"
#include "base/process.h"

#include <errno.h>
#include <inttypes.h>
#include <stdatomic.h>
#include <string.h>

static struct {
    const char *program, *charset;
    bool quiet, colored[CONSOLE_ERR + 1];
    atomic_bool output_failed, has_shown_trouble;
} console = {.program = "xmesh"};

static void complain_of_memory(void)
{
    static const char text[] = "xmesh: error: out of memory\n";
    terminal_write(CONSOLE_ERR, text, sizeof text - 1);
}

void console_start(const char *program, int *argc, char ***argv)
{
    if (!process_start(argc, argv)) {
        complain_of_memory();
        exit(EXIT_FAILURE);
    }
    console.program = program;
    const char *no_color = getenv("NO_COLOR"), *terminal = getenv("TERM");
    if ((no_color && *no_color) || (terminal && strcmp(terminal, "dumb") == 0))
        return;
    console.colored[CONSOLE_OUT] = terminal_enable_escapes(CONSOLE_OUT);
    console.colored[CONSOLE_ERR] = terminal_enable_escapes(CONSOLE_ERR);
}

void console_configure(bool quiet, const char *charset)
{
    console.quiet = quiet;
    console.charset = charset;
}

void console_add_style(buffer *out, console_stream stream, console_style style)
{
    static const char *const codes[] = {
        [STYLE_PLAIN] = "0",     [STYLE_BOLD] = "1",     [STYLE_DIM] = "2",    [STYLE_RED] = "1;31",
        [STYLE_YELLOW] = "1;33", [STYLE_GREEN] = "1;32", [STYLE_CYAN] = "1;36"};
    if (console.colored[stream])
        buffer_format(out, "\033[%sm", codes[style]);
}

/* A message mixes names from a model with paths in UTF-8, so each word is decoded by itself. No
 * double-byte encoding uses these separators as half of a character. */
void console_add_decoded(buffer *out, const char *text)
{
    while (*text) {
        const size_t size = MAX_OF(strcspn(text, " '\"/"), 1);
        size_t decoded_size = 0;
        const char *charset =
            text_is_utf8(text, size) ? NULL : charset_of_name(console.charset, text);
        char *decoded = charset ? charset_to_utf8(charset, text, size, &decoded_size) : NULL;
        buffer_add(out, decoded ? decoded : text, decoded ? decoded_size : size);
        free(decoded);
        text += size;
    }
}

bool console_is_control(const char *character)
{
    const unsigned char *c = (const unsigned char *)character;
    return c[0] < 0x20 || c[0] == 0x7F || (c[0] == 0xC2 && c[1] < 0xA0) ||
           (c[0] == 0xE2 && c[1] == 0x80 && c[2] >= 0xA8 && c[2] <= 0xAE) ||
           (c[0] == 0xE2 && c[1] == 0x81 && c[2] >= 0xA6 && c[2] <= 0xA9);
}

void console_add_text(buffer *out, const char *text)
{
    buffer decoding = {0};
    console_add_decoded(&decoding, text);
    char *decoded = buffer_take(&decoding);
    out->failed |= !decoded;
    for (const char *at = decoded; at && *at;) {
        const size_t length = text_utf8_length(at);
        if (length && !console_is_control(at)) {
            buffer_add(out, at, length);
            at += length;
        } else {
            buffer_format(out, "\\x%02X", (unsigned char)*at++);
        }
    }
    free(decoded);
}

void console_add_count(buffer *out, uint64_t count)
{
    if (count >= 1000)
        console_add_count(out, count / 1000);
    buffer_format(out, count >= 1000 ? ",%03u" : "%u", (unsigned)(count % 1000));
}

void console_add_size(buffer *out, uint64_t bytes)
{
    if (bytes < 1000) {
        buffer_format(out, "%" PRIu64 " byte%s", bytes, text_plural((size_t)bytes));
        return;
    }
    double size = (double)bytes / 1000;
    const char *prefix = "kMGTPE";
    for (; size >= 999.95; prefix++)
        size /= 1000;
    buffer_format(out, "%.1f %cB", size, *prefix);
}

static void add_excerpt_part(buffer *out, const char *start, size_t length)
{
    char *part = text_slice(start, length);
    out->failed |= !part;
    if (!part)
        return;
    for (char *tab = part; (tab = strchr(tab, '\t'));)
        *tab = ' ';
    console_add_text(out, part);
    free(part);
}

/* Terminal cells, taking what lies from U+3000 to U+DFFF (kana, Han and Hangul) as two wide. */
static size_t width_of(const char *text, size_t size)
{
    size_t width = 0;
    for (size_t i = 0; i < size; i++) {
        const unsigned char c = (unsigned char)text[i];
        const bool starts_character = (c & 0xC0) != 0x80;
        if (starts_character)
            width += c >= 0xE3 && c <= 0xED ? 2 : 1;
    }
    return width;
}

static void add_excerpt(buffer *out, const xm_message *message)
{
    const size_t length = strlen(message->excerpt);
    const size_t lead = MIN_OF(MAX_OF(message->excerpt_column, 1) - 1, length);
    buffer_format(out, "%5zu | ", message->location.line);
    const size_t start = out->size;
    add_excerpt_part(out, message->excerpt, lead);
    if (out->failed)
        return;
    const size_t width = width_of(out->bytes + start, out->size - start);
    add_excerpt_part(out, message->excerpt + lead, length - lead);

    int margin = 5;
    for (size_t line = message->location.line; line > 99999; line /= 10)
        margin++;
    buffer_format(out, "\n%*s | %*s", margin, "", (int)width, "");
    console_add_style(out, CONSOLE_ERR, STYLE_GREEN);
    buffer_add_char(out, '^');
    console_add_style(out, CONSOLE_ERR, STYLE_PLAIN);
    buffer_add_char(out, '\n');
}

const char *console_severity_name(xm_severity severity)
{
    static const char *const names[] = {
        [XM_NOTE] = "note", [XM_WARNING] = "warning", [XM_ERROR] = "error"};
    return names[severity];
}

void console_add_message(buffer *out, const xm_message *message, const char *file)
{
    static const console_style styles[] = {
        [XM_NOTE] = STYLE_CYAN, [XM_WARNING] = STYLE_YELLOW, [XM_ERROR] = STYLE_RED};
    if (console.quiet && message->severity == XM_NOTE)
        return;
    if (message->severity != XM_NOTE)
        console.has_shown_trouble = true;
    const xm_location at = message->location;
    console_add_style(out, CONSOLE_ERR, STYLE_BOLD);
    const char *subject = message->file ? message->file : file;
    console_add_text(out, subject ? subject : console.program);
    if (at.line)
        buffer_format(out, ":%zu:%zu", at.line, MAX_OF(at.column, 1));
    else if (at.offset)
        buffer_format(out, ": byte %zu", at.offset);
    buffer_add_text(out, ": ");
    console_add_style(out, CONSOLE_ERR, styles[message->severity]);
    buffer_format(out, "%s: ", console_severity_name(message->severity));
    console_add_style(out, CONSOLE_ERR, STYLE_PLAIN);
    console_add_text(out, message->text);
    if (message->id) {
        console_add_style(out, CONSOLE_ERR, STYLE_DIM);
        buffer_format(out, " [%s]", message->id);
        console_add_style(out, CONSOLE_ERR, STYLE_PLAIN);
    }
    buffer_add_char(out, '\n');
    if (message->excerpt && *message->excerpt)
        add_excerpt(out, message);
}

bool console_has_shown_trouble(void)
{
    return console.has_shown_trouble;
}

bool console_write(console_stream stream, buffer *text)
{
    const bool whole = !text->failed;
    const bool written = whole && terminal_write((int)stream, text->bytes, text->size);
    const int cause = errno;
    buffer_free(text);
    if (!whole) {
        complain_of_memory();
    } else if (!written && stream == CONSOLE_OUT &&
               !atomic_exchange(&console.output_failed, true)) {
        buffer complaint = {0};
        char *reason = text_format("cannot write: %s", strerror(cause));
        const xm_message message = {XM_ERROR, "<stdout>", .text = reason ? reason : "cannot write"};
        console_add_message(&complaint, &message, NULL);
        console_write(CONSOLE_ERR, &complaint);
        free(reason);
    }
    return written;
}

void console_print_message(const xm_message *message, void *user)
{
    (void)user;
    buffer text = {0};
    console_add_message(&text, message, NULL);
    console_write(CONSOLE_ERR, &text);
}
