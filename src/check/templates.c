#include "check/templates.h"

#include "base/array.h"
#include "base/text.h"
#include "formats/x/templates.h"

#include <string.h>

bool *engine_refuses_templates(const engine *target, const xm_scene *scene)
{
    bool *refused = array_zeroed(scene->template_count, sizeof *refused);
    const bool is_panda3d = target->parser == XM_LOADER_PANDA3D;
    if (!refused || (target->parser != XM_LOADER_D3DX && !is_panda3d))
        return refused;
    x_templates earlier = {.scene = scene};
    bool ok = true;
    for (size_t t = 0; ok && t < scene->template_count; t++) {
        const xm_template *own = &scene->templates[t];
        for (size_t i = 0; i < own->restriction_count; i++) {
            const char *type = own->restrictions[i].name;
            const bool takes_itself = is_panda3d && text_equal_nocase(type, own->name);
            refused[t] |= !takes_itself && !x_templates_find(&earlier, type, strlen(type));
        }
        ok = x_templates_add(&earlier, t);
    }
    x_templates_free(&earlier);
    if (ok)
        return refused;
    free(refused);
    return NULL;
}
