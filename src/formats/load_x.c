/* Loading .X alone. Nothing here leads to the table of formats, so that a program which uses only
 * this links none of the other readers and writers, nor the libraries that they need. */
#include "formats/load_steps.h"
#include "formats/x/read/read.h"
#include "xmesh.h"

static xm_scene *load(source *in, const xm_load_options *given, xm_report *report)
{
    const xm_load_options options = given ? *given : (xm_load_options){0};
    xm_scene *scene = load_begin(in, &options, report) ? x_read(in, &options, report) : NULL;
    scene = load_finish(scene, in, &options, false, report);
    source_close(in);
    return scene;
}

xm_scene *xm_load_x(const char *path, const xm_load_options *options, xm_report *report)
{
    source in;
    return source_open(&in, path, report) ? load(&in, options, report) : NULL;
}

xm_scene *xm_load_x_memory(const void *data, size_t size, const char *path,
                           const xm_load_options *options, xm_report *report)
{
    source in = source_from_memory(data, size, path);
    return load(&in, options, report);
}
