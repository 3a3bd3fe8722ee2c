#include "effects/builtin.h"

#include "base/array.h"
#include "base/output.h"
#include "base/source.h"
#include "scene/images.h"

#include <string.h>

static const unsigned char MODEL_EFFECT[] = {
#include "effects/xmesh_model.fx.inc"
};

static const unsigned char TERRAIN_EFFECT[] = {
#include "effects/xmesh_terrain.fx.inc"
};

static const char *add_once(xm_scene *scene, const char *name, const void *text, size_t size)
{
    if (scene_find_image(scene, name))
        return name;
    void *copy = array_copy(text, size, 1);
    return copy ? scene_add_image(scene, name, ".fx", copy, size) : NULL;
}

const char *builtin_effect_add(xm_scene *scene, const xm_material *material)
{
    if (material->layer_count > 0)
        return add_once(scene, TERRAIN_EFFECT_NAME, TERRAIN_EFFECT, sizeof TERRAIN_EFFECT);
    return add_once(scene, MODEL_EFFECT_NAME, MODEL_EFFECT, sizeof MODEL_EFFECT);
}

static bool note_if_edited(const xm_image *effect, const char *path, xm_report *report)
{
    source present;
    const char *text =
        source_open(&present, path, report) ? source_contents(&present, report) : NULL;
    if (text && (present.size != effect->size || memcmp(text, effect->bytes, effect->size) != 0))
        report_note(report, IN_FILE(path),
                    "kept this effect, which differs from xmesh's own; delete it to get that back");
    source_close(&present);
    return text != NULL;
}

bool builtin_effect_write(const xm_image *effect, const char *path, xm_report *report)
{
    switch (file_stat(path).kind) {
    case FILE_MISSING:
        return output_file(path, effect->bytes, effect->size, report);
    case FILE_REGULAR:
        return note_if_edited(effect, path, report);
    default:
        return report_error(report, IN_FILE(path),
                            "cannot write the effect, as something other than a file has its name");
    }
}
