/* Saving: settles the defaults, and gives the writers their outputs. */
#include "base/charset.h"
#include "formats/format.h"
#include "formats/relink.h"
#include "formats/textures.h"

static xm_save_options settled(const xm_scene *scene, const char *path,
                               const xm_save_options *given)
{
    xm_save_options options = given ? *given : (xm_save_options){0};
    const format_info *format = format_to_write(options.format, path, scene->format);
    options.format = format->id;
    if (options.textures == XM_TEXTURES_AUTO) {
        const bool x_to_x = format_of(scene->format)->native && format->native;
        options.textures = x_to_x ? XM_TEXTURES_KEEP : XM_TEXTURES_RELATIVE;
    }
    return options;
}

/* A file in the folder that relative paths start from. */
static const char *path_origin(const xm_scene *scene, const output *out)
{
    if (output_has_folder(out))
        return out->path;
    return scene->path ? scene->path : "";
}

static bool write_scene(const xm_scene *scene, output *out, const xm_save_options *options,
                        xm_report *report)
{
    const format_info *format = format_of(options->format);
    if (!format->write)
        return report_error(report, NOWHERE, "xmesh cannot write the format that was asked for");
    if (!charset_check(options->charset, report))
        return false;
    xm_scene relinked;
    const bool ok = relink_start(&relinked, scene, report) &&
                    textures_write_beside(&relinked, out, format, report) &&
                    relink(&relinked, path_origin(scene, out), options, report) &&
                    format->write(&relinked, out, options, report);
    relinked_free(&relinked);
    return ok;
}

static bool save(const xm_scene *scene, output *out, const xm_save_options *given,
                 xm_report *report)
{
    const xm_save_options options = settled(scene, out->path, given);
    out->strict = options.strict;
    out->lossless = options.lossless;
    if (!output_close(out, write_scene(scene, out, &options, report)))
        return false;
    if (options.bytes_written)
        *options.bytes_written = out->size;
    return true;
}

bool xm_save(const xm_scene *scene, const char *path, const xm_save_options *options,
             xm_report *report)
{
    xm_report silent = {0}; /* still counts, for a strict or lossless save */
    report = report ? report : &silent;
    output out;
    return output_open(&out, path, report) && save(scene, &out, options, report);
}

void *xm_save_memory(const xm_scene *scene, size_t *size, const xm_save_options *options,
                     xm_report *report)
{
    xm_report silent = {0};
    report = report ? report : &silent;
    output out = output_to_memory(report);
    if (!save(scene, &out, options, report))
        return NULL;
    *size = out.memory.size;
    char *bytes = buffer_take(&out.memory);
    if (!bytes)
        report_no_memory(report);
    return bytes;
}
