/* Choosing and loading the texture for each of an effect's parameters. */
#ifndef VIEW_EFFECTS_MAPS_H
#define VIEW_EFFECTS_MAPS_H

#include "view/backend/effect.h"
#include "view/effects/settings.h"
#include "view/render/model.h"

typedef enum stand_in {
    STAND_IN_WHITE,
    STAND_IN_BLACK,
    STAND_IN_FLAT_NORMAL,
    STAND_IN_SKY,
    STAND_IN_NOISE,
    STAND_IN_COUNT
} stand_in;

/* The textures of one model's effects. Start with the first five members set, and the rest zero. */
typedef struct effect_maps {
    device *gpu;
    effect_runtime *runtime;
    const effect_settings *asked;
    const xm_scene *scene;
    texture_cache *cache; /* the model's, which holds the plain pictures */

    device_texture *stand_ins[STAND_IN_COUNT];
    LIST(device_texture *) loaded; /* the others; NULL for one that failed */
    name_map by_key;
    name_map paths;   /* of the files that were read or are awaited */
    name_map missing; /* the names that have been reported */
    bool not_as_asked;
} effect_maps;

/* Finds the texture for one of the variables. In this order, it is what --set names, what the
 * material's EffectInstance names, the material's map for its meaning, the file that its annotation
 * names, and a stand-in. False when memory runs out. */
bool maps_find(effect_maps *maps, const effect_interface *declared, size_t variable,
               const char *effect_path, const xm_material *material, const device_texture **found,
               xm_report *report);

void maps_free(effect_maps *maps);

#endif
