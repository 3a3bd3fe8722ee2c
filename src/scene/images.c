#include "scene/images.h"

#include "base/array.h"
#include "base/buffer.h"

#include <string.h>

enum { LONGEST_STEM = 100, LONGEST_EXTENSION = sizeof ".jpeg" - 1 };

xm_image *scene_find_image(const xm_scene *scene, const char *name)
{
    for (size_t i = 0; i < scene->image_count; i++)
        if (strcmp(scene->images[i].name, name) == 0)
            return &scene->images[i];
    return NULL;
}

static bool is_taken(const xm_scene *scene, const char *name)
{
    for (size_t i = 0; i < scene->image_count; i++)
        if (text_equal_nocase(scene->images[i].name, name))
            return true;
    return false;
}

/* Windows opens a device for these names, whatever extension follows. */
static bool is_device_name(const char *stem, size_t length)
{
    static const char *const plain[] = {"con", "prn", "aux", "nul"};
    for (size_t i = 0; i < COUNT_OF(plain); i++)
        if (text_slice_is_nocase(stem, length, plain[i]))
            return true;
    return length == 4 && text_is_digit(stem[3]) &&
           (text_slice_is_nocase(stem, 3, "com") || text_slice_is_nocase(stem, 3, "lpt"));
}

/* The length without an extension. Blender's ".001" is part of the name. */
static size_t stem_length(const char *name)
{
    const char *dot = strrchr(name, '.');
    const bool has_extension = dot && strlen(dot) <= LONGEST_EXTENSION && !text_is_digit(dot[1]);
    return has_extension ? (size_t)(dot - name) : strlen(name);
}

static char *portable_stem(const char *wanted)
{
    const char *name = wanted;
    for (const char *at = wanted; *at; at++)
        if (*at == '/' || *at == '\\')
            name = at + 1;
    const char *end = name + MIN_OF(stem_length(name), LONGEST_STEM);

    buffer stem = {0};
    for (const char *at = name; at < end;) {
        const size_t length = text_utf8_length(at);
        const bool forbidden = (unsigned char)*at <= ' ' || strchr("<>:\"|?*.", *at);
        if (length == 0 || forbidden)
            buffer_add_char(&stem, '_');
        else
            buffer_add(&stem, at, length);
        at += MAX_OF(length, 1);
    }
    if (stem.size == 0)
        buffer_add_text(&stem, "image");
    else if (!stem.failed && is_device_name(stem.bytes, stem.size))
        buffer_add_char(&stem, '_');
    return buffer_take(&stem);
}

static char *free_name(const xm_scene *scene, const char *wanted, const char *extension)
{
    char *stem = portable_stem(wanted);
    char *name = stem ? text_format("%s%s", stem, extension) : NULL;
    /* Numbering from the image's own place finds a free name at once, however many are equal. */
    for (size_t number = scene->image_count + 1; name && is_taken(scene, name); number++) {
        free(name);
        name = text_format("%s_%zu%s", stem, number, extension);
    }
    free(stem);
    return name;
}

const char *scene_add_image(xm_scene *scene, const char *wanted, const char *extension, void *bytes,
                            size_t size)
{
    char *name = free_name(scene, wanted, extension);
    xm_image *images =
        name ? realloc(scene->images, (scene->image_count + 1) * sizeof *images) : NULL;
    if (!images) {
        free(name);
        free(bytes);
        return NULL;
    }
    scene->images = images;
    images[scene->image_count++] = (xm_image){name, bytes, size};
    return name;
}
