/* Names are compared in ever looser spellings. The .X writer's own renaming is among them. */
#include "passes/edit/match_frames.h"

#include "base/array.h"
#include "base/buffer.h"
#include "base/name_map.h"

#include <string.h>

typedef enum spelling {
    SPELLING_EXACT,
    SPELLING_PLAIN,        /* lower case, '_' for punctuation, and hex for bytes outside ASCII */
    SPELLING_ASCII,        /* the same, with one '_' for each run of those bytes */
    SPELLING_NO_NAMESPACE, /* plain, without "Armature|" or "mixamorig:" */
    SPELLING_COUNT
} spelling;

/* Stands for a spelling that several frames share. */
#define AMBIGUOUS (XM_NONE - 1)

/* Mixamo numbers its namespace for some characters, and in a .X the colon has become a '_'. */
static const char *skip_namespace(const char *name)
{
    static const char mixamo[] = "mixamorig";
    for (const char *at = name; *at; at++)
        if (*at == ':' || *at == '|')
            name = at + 1;
    if (strncmp(name, mixamo, strlen(mixamo)) != 0)
        return name;
    name += strlen(mixamo);
    return name + strspn(name, "0123456789");
}

static void add_loose(buffer *out, const char *name, spelling way)
{
    for (const char *at = name; *at; at++) {
        const char c = text_lower(*at);
        const bool is_ascii = (unsigned char)c < 0x80;
        if (text_is_digit(c) || (c >= 'a' && c <= 'z'))
            buffer_add_char(out, c);
        else if (!is_ascii && way != SPELLING_ASCII)
            buffer_format(out, "%s%02x", out->size > 0 ? "_" : "", (unsigned char)c);
        else if (out->size > 0 && (is_ascii || (unsigned char)at[-1] < 0x80))
            buffer_add_char(out, '_');
    }
    while (!out->failed && out->size > 0 && out->bytes[out->size - 1] == '_')
        out->size--;
}

static bool has_letter(const char *name)
{
    while (*name && (text_lower(*name) < 'a' || text_lower(*name) > 'z'))
        name++;
    return *name != '\0';
}

/* Returns whether enough is left of the name to know it by. */
static bool spell(buffer *out, const char *name, spelling way)
{
    out->size = 0;
    if (name && way == SPELLING_EXACT)
        buffer_add_text(out, name);
    else if (name && (way != SPELLING_ASCII || has_letter(name)))
        add_loose(out, way == SPELLING_NO_NAMESPACE ? skip_namespace(name) : name, way);
    return out->size > 0 && !out->failed;
}

typedef struct matcher {
    const xm_scene *scene;
    const char **owners; /* the name that each frame went to, or NULL */
    buffer key;
} matcher;

/* Of frames with the very same name the first counts, as it does on loading. */
static bool index_frames(matcher *work, spelling way, name_map *index)
{
    for (size_t i = 0; i < work->scene->frame_count; i++) {
        if (work->owners[i] || !spell(&work->key, work->scene->frames[i].name, way))
            continue;
        const bool known = name_map_get_slice(index, work->key.bytes, work->key.size) != XM_NONE;
        if (known && way == SPELLING_EXACT)
            continue;
        if (!name_map_set_slice(index, work->key.bytes, work->key.size,
                                known ? AMBIGUOUS : (uint32_t)i))
            return false;
    }
    return true;
}

static bool match_spelling(matcher *work, spelling way, const char *const *names, size_t count,
                           uint32_t *frames)
{
    name_map index = {0};
    const bool ok = index_frames(work, way, &index);
    for (size_t i = 0; ok && i < count; i++) {
        if (frames[i] != XM_NONE || !spell(&work->key, names[i], way))
            continue;
        const uint32_t frame = name_map_get_slice(&index, work->key.bytes, work->key.size);
        if (frame >= AMBIGUOUS)
            continue;
        if (!work->owners[frame])
            work->owners[frame] = names[i];
        if (strcmp(work->owners[frame], names[i]) == 0)
            frames[i] = frame;
    }
    name_map_free(&index);
    return ok && !work->key.failed;
}

bool match_frames(const xm_scene *scene, const char *const *names, size_t count, uint32_t *frames)
{
    for (size_t i = 0; i < count; i++)
        frames[i] = XM_NONE;
    matcher work = {scene, .owners = array_zeroed(scene->frame_count, sizeof *work.owners)};
    bool ok = work.owners != NULL;
    for (spelling way = 0; ok && way < SPELLING_COUNT; way++)
        ok = match_spelling(&work, way, names, count, frames);
    free(work.owners);
    buffer_free(&work.key);
    return ok;
}
