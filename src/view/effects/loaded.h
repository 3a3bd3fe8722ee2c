/* Inside a model's effects: what load.c makes, for draw.c and controls.c. */
#ifndef VIEW_EFFECTS_LOADED_H
#define VIEW_EFFECTS_LOADED_H

#include "view/effects/binding.h"
#include "view/effects/library.h"
#include "view/effects/maps.h"
#include "view/effects/vertices.h"

/* One effect file, as a model uses it. */
typedef struct used_effect {
    const char *path;
    const char *problem;       /* of one that has no entry */
    library_entry *entry;      /* NULL if the file was not found, or nothing can be drawn */
    compiled_effect *compiled; /* NULL if it is not drawn */
    size_t technique;
    size_t first_material;
    LIST(effect_control) controls;
} used_effect;

typedef struct material_effect_use {
    uint32_t effect;   /* or XM_NONE */
    binding *bindings; /* one for each of its variables, if it is drawn */
} material_effect_use;

struct model_effects {
    effect_library *library;
    LIST(used_effect) effects;
    material_effect_use *materials;
    size_t material_count;
    effect_maps maps;
    effect_vertices vertices;
    effect_stage stage;
    bool not_as_asked;
};

/* Lists the controls of an effect whose materials are bound. False when memory runs out. */
bool controls_list(const model_effects *effects, used_effect *effect);

#endif
