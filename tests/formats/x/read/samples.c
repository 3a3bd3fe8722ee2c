#include "formats/x/read/samples.h"

#include "base/buffer.h"
#include "formats/x/tokens.h"

static written finished(buffer *out)
{
    const size_t size = out->size;
    return (written){owned(buffer_take(out)), size};
}

written text_file(const char *body)
{
    buffer out = {0};
    buffer_add_text(&out, strstr(body, "xof ") ? "" : "xof 0303txt 0032\n");
    buffer_add_text(&out, body);
    return finished(&out);
}

written as_utf16(written ascii)
{
    buffer out = {0};
    buffer_add_text(&out, "\xFF\xFE");
    for (size_t i = 0; i < ascii.size; i++)
        buffer_add(&out, (char[]){ascii.bytes[i], 0}, 2);
    return finished(&out);
}

static void add_token(buffer *out, long token)
{
    buffer_add(out, &(uint16_t){(uint16_t)token}, 2);
}

static void add_word(buffer *out, size_t word)
{
    buffer_add(out, &(uint32_t){(uint32_t)word}, 4);
}

static void add_list(buffer *out, const char *word, size_t length, size_t float_size)
{
    size_t count = 1;
    for (size_t i = 0; i < length; i++)
        count += word[i] == ',';
    add_token(out, *word == 'f' ? X_TOKEN_FLOAT_LIST : X_TOKEN_INTEGER_LIST);
    add_word(out, count);
    for (char *at = (char *)word; count-- > 0;) {
        const double value = strtod(at + 1, &at);
        if (*word == 'i')
            add_word(out, (size_t)value);
        else if (float_size == sizeof value)
            buffer_add(out, &value, sizeof value);
        else
            buffer_add(out, &(float){(float)value}, sizeof(float));
    }
}

written binary_file(size_t float_size, const char *words)
{
    static const char marks[] = "{}()[]<>.,;";
    buffer out = {0};
    buffer_format(&out, "xof 0303bin 00%zu", 8 * float_size);
    for (const char *at = words; *at; at += strcspn(at, " "), at += *at == ' ') {
        const size_t length = strcspn(at, " "), quotes = *at == '"';
        const char *mark = strchr(marks, *at);
        if (mark) {
            add_token(&out, X_TOKEN_OPEN_BRACE + (long)(mark - marks));
        } else if (*at == '#') {
            add_token(&out, strtol(at + 1, NULL, 10));
        } else if (*at == 'n' && text_is_digit(at[1])) {
            add_token(&out, X_TOKEN_INTEGER);
            add_word(&out, strtoul(at + 1, NULL, 10));
        } else if ((*at == 'i' || *at == 'f') && text_is_digit(at[1])) {
            add_list(&out, at, length, float_size);
        } else {
            add_token(&out, quotes ? X_TOKEN_STRING : X_TOKEN_NAME);
            add_word(&out, length - 2 * quotes);
            buffer_add(&out, at + quotes, length - 2 * quotes);
        }
    }
    return finished(&out);
}

const char *repeated(const char *before, const char *item, size_t count, const char *after)
{
    buffer out = {0};
    buffer_add_text(&out, before);
    for (size_t i = 0; i < count; i++) {
        for (const char *at = item; *at; at += *at == '@') {
            const size_t length = strcspn(at, "@");
            buffer_add(&out, at, length);
            at += length;
            if (*at)
                buffer_format(&out, "%zu", i);
        }
    }
    buffer_add_text(&out, after);
    return finished(&out).bytes;
}

const char *joined(const char *first, const char *second)
{
    return owned(text_format("%s%s", first, second));
}

xm_scene *try_load(written file)
{
    forget_messages();
    xm_scene *scene = xm_load_memory(file.bytes, file.size, NULL, NULL, test_report());
    assert_int_equal(test_report()->errors, scene == NULL);
    if (scene)
        assert_true(xm_validate(owned_scene(scene), test_report()));
    return scene;
}
