/* Loading a model of any format. */
#include "formats/load.h"

#include "formats/format.h"
#include "formats/load_steps.h"
#include "formats/x/read/read.h"

xm_scene *load_source(source *in, const xm_load_options *options, const x_inspector *inspector,
                      xm_report *report)
{
    if (!load_begin(in, options, report))
        return NULL;
    const format_info *format = format_to_read(in);
    xm_scene *scene = format->native && inspector ? x_inspect(in, options, inspector, report)
                                                  : format->read(in, options, report);
    return load_finish(scene, in, options, format->reader_finds_textures, report);
}

static xm_scene *load(source *in, const xm_load_options *options, xm_report *report)
{
    xm_scene *scene = load_source(in, options ? options : &(xm_load_options){0}, NULL, report);
    source_close(in);
    return scene;
}

xm_scene *xm_load(const char *path, const xm_load_options *options, xm_report *report)
{
    source in;
    return source_open(&in, path, report) ? load(&in, options, report) : NULL;
}

xm_scene *xm_load_memory(const void *data, size_t size, const char *path,
                         const xm_load_options *options, xm_report *report)
{
    source in = source_from_memory(data, size, path);
    return load(&in, options, report);
}
