/* Templates: those that xmesh knows by itself, look-up by name, and walking their members. */
#ifndef FORMATS_X_TEMPLATES_H
#define FORMATS_X_TEMPLATES_H

#include "base/name_map.h"
#include "formats/x/tokens.h"
#include "xmesh.h"

/* Our own child of Material: `FLOAT repeat; DWORD nLayers; array STRING textures[nLayers];`. */
#define X_LAYERS_TEMPLATE "XmeshTerrainLayers"

/* It follows that where a layer has a repeat of its own, which is any but 0:
 * `DWORD nLayers; array FLOAT repeats[nLayers];`. */
#define X_REPEATS_TEMPLATE "XmeshLayerRepeats"

static inline bool x_has_layer_repeats(const xm_material *material)
{
    for (size_t i = 0; i < material->layer_count; i++)
        if (material->layer_repeats[i] != 0)
            return true;
    return false;
}

typedef struct x_known_template {
    xm_template declaration;
    bool standard; /* loaders register it beforehand, so that a file need not declare it */
} x_known_template;

/* Each comes after those that it uses. */
extern const x_known_template x_known_templates[];
extern const size_t x_known_template_count;

/* Ignores letter case. NULL if there is none. */
const x_known_template *x_known_template_named(const char *name, size_t length);

/* A scene's templates in front of the known ones. Start with {.scene = scene}; the scene's array
 * may grow and move afterwards. */
typedef struct x_templates {
    const xm_scene *scene;
    name_map indices;
} x_templates;

/* Makes scene->templates[index] the one of its name. False when memory runs out. */
bool x_templates_add(x_templates *set, size_t index);
/* Ignores letter case. NULL if there is none. */
const xm_template *x_templates_find(const x_templates *set, const char *name, size_t length);
void x_templates_free(x_templates *set);

/* What a primitive holds. False for VOID and for tokens that are no primitive. */
bool x_primitive_kind(x_token primitive, xm_value_kind *kind);

enum { X_MAX_MEMBERS = 256, X_MAX_MEMBER_DEPTH = 16 };

typedef struct x_visitor {
    /* Takes the next value, which is of this primitive type, and stores an integer in *integer, as
     * it may be the size of a later array. False stops the walk. */
    bool (*value)(void *context, x_token primitive, xm_value_kind kind, uint32_t *integer);
    /* Optional. Receives each ',' and ';' that the format specifies; none for an empty array. */
    void (*separator)(void *context, x_token mark);
    void *context;
} x_visitor;

typedef enum x_walk_result {
    X_WALK_DONE,
    X_WALK_STOPPED,
    /* A member's type or size is unknown, a limit above is passed, or the template repeats members
     * that hold no value without end. */
    X_WALK_BAD_TEMPLATE
} x_walk_result;

/* Visits the values of one object in file order. The time is linear in the values taken. */
x_walk_result x_template_walk(const x_templates *set, const xm_template *declaration,
                              const x_visitor *visitor);

#endif
