/* The steps that fit a scene to an engine, in their order. */
#include "adapt/adapter.h"
#include "base/array.h"

typedef bool step(const adapter *work);

static bool run_steps(step *const *steps, size_t count, xm_scene *scene,
                      const xm_adapt_options *options, xm_report *report)
{
    if (!options || options->loader == XM_LOADER_NONE)
        return true;
    if ((unsigned)options->loader >= ENGINE_COUNT)
        return report_error(report, NOWHERE, "unknown loader");
    const adapter work = {scene, engine_of(options->loader), options, report};
    for (size_t i = 0; i < count; i++)
        if (!steps[i](&work))
            return false;
    return true;
}

bool xm_adapt_textures(xm_scene *scene, const xm_adapt_options *options, xm_report *report)
{
    /* The objects go first, as an effect that is left out needs no files. */
    static step *const steps[] = {adapt_objects, adapt_textures};
    return run_steps(steps, COUNT_OF(steps), scene, options, report);
}

bool xm_adapt_motion(xm_scene *scene, const xm_adapt_options *options, xm_report *report)
{
    static step *const steps[] = {adapt_pose, adapt_skins, adapt_ticks};
    return run_steps(steps, COUNT_OF(steps), scene, options, report);
}

bool xm_adapt_structure(xm_scene *scene, const xm_adapt_options *options, xm_report *report)
{
    /* The objects come up again, as a pass may have added streams. */
    static step *const steps[] = {adapt_objects, adapt_keys, adapt_frames, adapt_meshes,
                                  adapt_names};
    return run_steps(steps, COUNT_OF(steps), scene, options, report);
}
