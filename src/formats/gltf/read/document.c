#include "formats/gltf/read/document.h"

#include "base/array.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

enum { TEXT_SIZE = 1024 };

static void append_path(char path[static TEXT_SIZE], const gltf_part *part)
{
    if (!part || !part->key)
        return;
    append_path(path, part->parent);
    size_t length = strlen(path);
    /* An extension is a part of its owner, without the "extensions" that lies between. */
    const bool is_extension =
        strncmp(part->key, "KHR_", 4) == 0 || strncmp(part->key, "EXT_", 4) == 0;
    snprintf(path + length, TEXT_SIZE - length, "%s%s%s", length ? "." : "",
             is_extension ? "extensions." : "", part->key);
    length = strlen(path);
    if (part->index != GLTF_NO_INDEX)
        snprintf(path + length, TEXT_SIZE - length, "[%zu]", part->index);
}

bool gltf_fail(gltf_document *file, const gltf_part *at, const char *format, ...)
{
    if (file->failed)
        return false;
    file->failed = true;
    char path[TEXT_SIZE] = "", text[TEXT_SIZE];
    append_path(path, at);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    return report_error(file->report, IN_FILE(file->in->name), "%s%s%s", path, *path ? ": " : "",
                        text);
}

bool gltf_spend(gltf_document *file, const gltf_part *at, uint64_t count, size_t item_size)
{
    if (count > (file->budget - file->spent) / item_size)
        return gltf_fail(file, at,
                         "the model unpacks to more than %llu MiB, which is the limit for a file "
                         "of its size",
                         (unsigned long long)(file->budget >> 20));
    file->spent += count * item_size;
    return !file->failed;
}

gltf_part gltf_root(const gltf_document *file)
{
    return (gltf_part){.json = file->root, .index = GLTF_NO_INDEX};
}

gltf_part gltf_member(const gltf_part *owner, const char *key)
{
    json_t *json = json_object_get(owner->json, key);
    return (gltf_part){json_is_null(json) ? NULL : json, owner->key ? owner : NULL, key,
                       GLTF_NO_INDEX};
}

bool gltf_has(const gltf_part *owner, const char *key)
{
    return gltf_member(owner, key).json != NULL;
}

bool gltf_require(gltf_document *file, const gltf_part *owner, const char *key)
{
    if (!gltf_has(owner, key))
        return gltf_fail(file, owner, "'%s' is missing", key);
    return !file->failed;
}

/* The part, or an absent one if it is there with the wrong type. */
static gltf_part typed(gltf_document *file, gltf_part part, json_type type, const char *noun)
{
    if (part.json && json_typeof(part.json) != type) {
        gltf_fail(file, &part, "expected %s", noun);
        part.json = NULL;
    }
    return part;
}

gltf_part gltf_object(gltf_document *file, const gltf_part *owner, const char *key)
{
    return typed(file, gltf_member(owner, key), JSON_OBJECT, "an object");
}

gltf_part gltf_extension(const gltf_part *owner, const char *name)
{
    json_t *json = json_object_get(json_object_get(owner->json, "extensions"), name);
    return (gltf_part){json_is_object(json) ? json : NULL, owner, name, GLTF_NO_INDEX};
}

size_t gltf_count(gltf_document *file, const gltf_part *owner, const char *key)
{
    return json_array_size(typed(file, gltf_member(owner, key), JSON_ARRAY, "an array").json);
}

gltf_part gltf_element(const gltf_part *owner, const char *key, size_t index)
{
    gltf_part part = gltf_member(owner, key);
    part.json = json_array_get(part.json, index);
    part.index = index;
    return part;
}

gltf_part gltf_item(gltf_document *file, const gltf_part *owner, const char *key, size_t index)
{
    return typed(file, gltf_element(owner, key, index), JSON_OBJECT, "an object");
}

size_t gltf_top_count(gltf_document *file, const char *list)
{
    const gltf_part root = gltf_root(file);
    return gltf_count(file, &root, list);
}

gltf_part gltf_top_item(gltf_document *file, const char *list, size_t index)
{
    const gltf_part root = gltf_root(file);
    return gltf_item(file, &root, list, index);
}

static size_t whole_value(gltf_document *file, const gltf_part *number, size_t fallback)
{
    if (!number->json)
        return fallback;
    const double value = json_is_real(number->json) ? json_real_value(number->json) : -1;
    if (value >= 0 && value <= UINT32_MAX && value == floor(value))
        return (size_t)value;
    gltf_fail(file, number, "expected a whole number from 0 to %lu", (unsigned long)UINT32_MAX);
    return fallback;
}

gltf_part gltf_follow(gltf_document *file, const gltf_part *number, const char *list)
{
    const gltf_part absent = {.key = list, .index = GLTF_NO_INDEX};
    const size_t index = whole_value(file, number, 0);
    if (!number->json || file->failed)
        return absent;
    const size_t count = gltf_top_count(file, list);
    if (index < count)
        return gltf_top_item(file, list, index);
    gltf_fail(file, number, "there is no %s[%zu]; the file has %zu", list, index, count);
    return absent;
}

gltf_part gltf_link(gltf_document *file, const gltf_part *owner, const char *key, const char *list)
{
    const gltf_part number = gltf_member(owner, key);
    return gltf_follow(file, &number, list);
}

size_t gltf_size(gltf_document *file, const gltf_part *owner, const char *key, size_t fallback)
{
    const gltf_part number = gltf_member(owner, key);
    return whole_value(file, &number, fallback);
}

const char *gltf_text(gltf_document *file, const gltf_part *owner, const char *key,
                      const char *fallback)
{
    const gltf_part text = typed(file, gltf_member(owner, key), JSON_STRING, "a string");
    return text.json ? json_string_value(text.json) : fallback;
}

bool gltf_flag(gltf_document *file, const gltf_part *owner, const char *key)
{
    const gltf_part flag = gltf_member(owner, key);
    if (flag.json && !json_is_boolean(flag.json))
        gltf_fail(file, &flag, "expected true or false");
    return json_is_true(flag.json);
}

double gltf_value(gltf_document *file, const gltf_part *number, double fallback)
{
    if (!typed(file, *number, JSON_REAL, "a number").json)
        return fallback;
    const double value = json_real_value(number->json);
    if (fabs(value) < 0x1.FFFFFFp127) /* whatever rounds to the largest float */
        return fmin(fmax(value, -FLT_MAX), FLT_MAX);
    gltf_fail(file, number, "%g is too large for a 32-bit float", value);
    return fallback;
}

double gltf_number(gltf_document *file, const gltf_part *owner, const char *key, double fallback)
{
    const gltf_part number = gltf_member(owner, key);
    return gltf_value(file, &number, fallback);
}

void gltf_numbers(gltf_document *file, const gltf_part *owner, const char *key, double *values,
                  size_t count)
{
    const gltf_part array = gltf_member(owner, key);
    if (!array.json)
        return;
    if (json_array_size(array.json) != count) {
        gltf_fail(file, &array, "expected an array of %zu numbers", count);
        return;
    }
    for (size_t i = 0; i < count; i++) {
        const gltf_part number = gltf_element(owner, key, i);
        values[i] = gltf_value(file, &number, values[i]);
    }
}

bool gltf_copy_name(gltf_document *file, const gltf_part *owner, char **name)
{
    const char *text = gltf_text(file, owner, "name", "");
    return gltf_allocated(file, !*text || text_assign(name, text));
}
