/* Mipmaps are made here, not by the driver, so that every device gets the same ones. */
#include "view/render/textures.h"

#include "scene/images.h"

#include <math.h>

enum { MAX_LEVELS = 16, MAX_SIDE = 1 << (MAX_LEVELS - 1) };

/* Weighting by alpha keeps the colour of invisible pixels from tinting their neighbours. */
static void mix(uint8_t *out, const uint8_t *const in[4], const uint32_t shares[4])
{
    uint32_t weights[4], total = 0;
    for (size_t i = 0; i < 4; i++)
        total += weights[i] = shares[i] * (in[i][3] + 1U);
    for (size_t channel = 0; channel < 3; channel++) {
        uint32_t sum = total / 2;
        for (size_t i = 0; i < 4; i++)
            sum += weights[i] * in[i][channel];
        out[channel] = (uint8_t)(sum / total);
    }
    out[3] = (uint8_t)((total + 2048) / 4096 - 1);
}

/* The two pixels on either side of a new pixel's centre, and the second one's share of 64. */
typedef struct span {
    size_t first, second;
    uint32_t share;
} span;

static span span_at(size_t index, size_t new_size, size_t old_size)
{
    const double position =
        fmax(((double)index + 0.5) * (double)old_size / (double)new_size - 0.5, 0);
    const size_t first = (size_t)position;
    return (span){first, MIN_OF(first + 1, old_size - 1),
                  (uint32_t)((position - (double)first) * 64)};
}

/* Bilinear, so at half the size it is the mean of four. The result has no pixels on failure. */
static image resized(const image *picture, size_t width, size_t height)
{
    const image result = {width, height, array_new(width * height, 4)};
    for (size_t y = 0; result.pixels && y < height; y++) {
        const span rows = span_at(y, height, picture->height);
        const uint8_t *upper = picture->pixels + 4 * rows.first * picture->width;
        const uint8_t *lower = picture->pixels + 4 * rows.second * picture->width;
        for (size_t x = 0; x < width; x++) {
            const span columns = span_at(x, width, picture->width);
            const uint32_t right = columns.share, down = rows.share;
            mix(result.pixels + 4 * (y * width + x),
                (const uint8_t *[]){upper + 4 * columns.first, upper + 4 * columns.second,
                                    lower + 4 * columns.first, lower + 4 * columns.second},
                (uint32_t[]){(64 - right) * (64 - down), right * (64 - down), (64 - right) * down,
                             right * down});
        }
    }
    return result;
}

/* The next step towards a power of two within the limit, shrinking by no more than half. */
static size_t better_side(size_t side, size_t limit)
{
    if (side > 2 * limit)
        return (side + 1) / 2;
    size_t power = 1;
    while (power < limit && power + power / 4 < side)
        power *= 2;
    return power;
}

device_texture *texture_upload(device *gpu, image picture)
{
    const size_t limit = MIN_OF(device_texture_limit(gpu), MAX_SIDE);
    while (picture.pixels && (better_side(picture.width, limit) != picture.width ||
                              better_side(picture.height, limit) != picture.height)) {
        const image better = resized(&picture, better_side(picture.width, limit),
                                     better_side(picture.height, limit));
        free(picture.pixels);
        picture = better;
    }
    image levels[MAX_LEVELS] = {picture};
    size_t count = 1;
    for (const image *last = levels; last->pixels && last->width * last->height > 1; last++)
        levels[count++] = resized(last, (last->width + 1) / 2, (last->height + 1) / 2);
    device_texture *handle =
        levels[count - 1].pixels ? device_texture_new(gpu, levels, count) : NULL;
    for (size_t i = 0; i < count; i++)
        free(levels[i].pixels);
    return handle;
}

/* The model can still be shown without its texture. */
static void pass_on_as_warning(const xm_message *message, void *report)
{
    report_send(report, MIN_OF(message->severity, XM_WARNING), "bad-texture",
                AT(message->file, message->location), "%s", message->text);
}

static bool read_picture(image *picture, const char *path, const xm_image *held, xm_report *report)
{
    xm_report warnings = {.on_message = pass_on_as_warning, .user = report};
    if (!held)
        return image_load(picture, path, &warnings);
    source bytes = source_from_memory(held->bytes, held->size, held->name);
    const bool ok = image_decode(picture, &bytes, &warnings);
    source_close(&bytes);
    return ok;
}

/* Without `held`, the key is the file's path. */
static bool get(texture_cache *cache, device *gpu, const char *key, const xm_image *held,
                texture *found, xm_report *report)
{
    name_map *keys = held ? &cache->by_image_name : &cache->by_path;
    const uint32_t known = name_map_get(keys, key);
    if (known != XM_NONE) {
        *found = cache->loaded.items[known];
        return true;
    }
    *found = (texture){0};
    image picture;
    if (read_picture(&picture, key, held, report)) {
        *found = (texture){NULL, picture.width, picture.height, !image_is_opaque(&picture)};
        found->handle = texture_upload(gpu, picture);
        if (!found->handle)
            return false;
    }
    if (LIST_PUSH(cache->loaded, *found))
        return name_map_set(keys, key, (uint32_t)cache->loaded.count - 1);
    device_texture_free(found->handle);
    return false;
}

bool textures_get(texture_cache *cache, device *gpu, const char *path, texture *found,
                  xm_report *report)
{
    return get(cache, gpu, path, NULL, found, report);
}

bool textures_get_map(texture_cache *cache, device *gpu, const xm_scene *scene, xm_map map,
                      texture *found, xm_report *report)
{
    if (map.texture_path)
        return textures_get(cache, gpu, map.texture_path, found, report);
    *found = (texture){0};
    const xm_image *held = map.texture ? scene_find_image(scene, map.texture) : NULL;
    return !held || get(cache, gpu, held->name, held, found, report);
}

void textures_free(texture_cache *cache)
{
    for (size_t i = 0; i < cache->loaded.count; i++)
        device_texture_free(cache->loaded.items[i].handle);
    free(cache->loaded.items);
    name_map_free(&cache->by_path);
    name_map_free(&cache->by_image_name);
    *cache = (texture_cache){0};
}
