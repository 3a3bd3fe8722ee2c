/* What the steps that fit a scene to an engine share. */
#ifndef ADAPT_ADAPTER_H
#define ADAPT_ADAPTER_H

#include "base/report.h"
#include "engines/fit.h"
#include "xmesh.h"

typedef struct adapter {
    xm_scene *scene;
    const engine *target;
    const xm_adapt_options *options;
    xm_report *report;
} adapter;

/* Where a step's messages point. */
static inline place adapter_place(const adapter *work)
{
    return IN_FILE(work->scene->path);
}

/* Each step reports what it changed, and any failure. */
bool adapt_textures(const adapter *work);
bool adapt_pose(const adapter *work);
bool adapt_ticks(const adapter *work);
bool adapt_keys(const adapter *work);
bool adapt_skins(const adapter *work);
bool adapt_objects(const adapter *work);
bool adapt_frames(const adapter *work);
bool adapt_meshes(const adapter *work);
bool adapt_names(const adapter *work);

#endif
