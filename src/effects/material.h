/* What a material has for the parameters of an effect. */
#ifndef EFFECTS_MATERIAL_H
#define EFFECTS_MATERIAL_H

#include "effects/roles.h"
#include "scene/effects.h"

/* The material's first EffectInstance, or NULL. */
xm_object *material_effect(const xm_material *material);

/* The child of an instance that sets the parameter of that name, in any letter case, or NULL. For a
 * texture that may be one which sets its annotation, as "Texture0@Name" does. */
xm_object *instance_find(const xm_object *instance, const char *name);

/* The texture that a child of an instance names, or an empty map. The strings are borrowed. */
xm_map instance_texture(const xm_object *child);

/* What the name of that texture's parameter says it is for. */
effect_meaning instance_texture_meaning(const xm_object *child);

/* The material's map of that role, or its layer of that index. Where it has none, this looks for a
 * texture in its EffectInstance whose name has that role. The strings are borrowed, or NULL. */
xm_map material_map(const xm_material *material, effect_role role, unsigned index);

/* Fills in the material's numbers for that meaning, and returns how many: 0 if it has none. Whether
 * there are vertex colours is no matter of the material's, so the caller says. */
size_t material_numbers(const xm_material *material, effect_meaning meaning, bool has_vertex_colors,
                        float numbers[4]);

/* A new array that says of each material whether some mesh uses it without vertex colours, or NULL
 * when memory runs out. */
bool *materials_without_vertex_colors(const xm_scene *scene);

#endif
