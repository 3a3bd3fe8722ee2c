/* Pictures made into mipmapped textures, with each file loaded once. */
#ifndef VIEW_RENDER_TEXTURES_H
#define VIEW_RENDER_TEXTURES_H

#include "base/array.h"
#include "base/name_map.h"
#include "view/backend/device.h"

typedef struct texture {
    device_texture *handle; /* NULL if the file is missing or unreadable */
    size_t width, height;   /* of the file */
    bool has_alpha;
} texture;

/* Stretches the picture to powers of two within the device's limit, and makes its mipmaps. Takes
 * over the pixels. NULL when memory runs out. */
device_texture *texture_upload(device *gpu, image picture);

/* Zero is an empty one. */
typedef struct texture_cache {
    LIST(texture) loaded;
    name_map by_path, by_image_name;
} texture_cache;

/* A file that cannot be read gets a warning, once. False only when memory runs out. */
bool textures_get(texture_cache *cache, device *gpu, const char *path, texture *found,
                  xm_report *report);
/* The same for a path as a scene has it, which may mean one of its images, or nothing. */
bool textures_get_map(texture_cache *cache, device *gpu, const xm_scene *scene, xm_map map,
                      texture *found, xm_report *report);
void textures_free(texture_cache *cache);

#endif
