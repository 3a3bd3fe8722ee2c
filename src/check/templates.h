/* The templates that an engine refuses, which checking reports and adapting opens. */
#ifndef CHECK_TEMPLATES_H
#define CHECK_TEMPLATES_H

#include "engines/engines.h"

/* For each template, whether it allows a child of a type that is not declared before it, where the
 * engine minds that. Returns a new array, or NULL when memory runs out. */
bool *engine_refuses_templates(const engine *target, const xm_scene *scene);

#endif
