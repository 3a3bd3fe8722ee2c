/* Saving: settles the defaults, and gives the writers their outputs. */
#include "base/charset.h"
#include "base/file.h"
#include "base/path.h"
#include "formats/obj/write/write.h"
#include "formats/relink.h"
#include "formats/x/write/write.h"

#include <errno.h>
#include <string.h>

static bool is_x(xm_format format)
{
    return format != XM_FORMAT_AUTO && format != XM_FORMAT_OBJ;
}

static xm_save_options settled(const xm_scene *scene, const char *path,
                               const xm_save_options *given)
{
    xm_save_options options = given ? *given : (xm_save_options){0};
    if (options.format == XM_FORMAT_AUTO)
        options.format = path && text_ends_with_nocase(path, ".obj") ? XM_FORMAT_OBJ
                         : is_x(scene->format)                       ? scene->format
                                                                     : XM_FORMAT_TEXT;
    if (options.textures == XM_TEXTURES_AUTO)
        options.textures =
            is_x(scene->format) && is_x(options.format) ? XM_TEXTURES_KEEP : XM_TEXTURES_RELATIVE;
    return options;
}

/* Memory, pipes and devices have no folder for an MTL, or for texture paths to start from. */
static bool has_folder(const output *out)
{
    return out->temporary != NULL;
}

static bool write_obj_naming(const xm_scene *scene, const char *library, output *out,
                             const xm_save_options *options, xm_report *report)
{
    const char *name = path_name(library);
    char *encoded = options->charset ? charset_from_utf8(options->charset, name) : text_copy(name);
    if (!encoded)
        return errno == ENOMEM
                   ? report_no_memory(report)
                   : report_error(report, IN_FILE(library),
                                  "%s cannot hold this name; choose another output name",
                                  options->charset);
    const bool ok = obj_write(scene, encoded, out, options, report);
    free(encoded);
    return ok;
}

/* The MTL goes into place only once the OBJ is complete too. */
static bool write_obj_and_mtl(const xm_scene *scene, const char *library, output *out,
                              const xm_save_options *options, xm_report *report)
{
    if (text_equal_nocase(library, out->path))
        return report_error(report, IN_FILE(library), "an OBJ cannot have the name of its own MTL");
    if (file_stat(library).kind == FILE_SPECIAL)
        return report_error(report, IN_FILE(library), "cannot write an MTL to a pipe or device");
    output materials;
    if (!output_open(&materials, library, report))
        return false;
    const bool ok = mtl_write(scene, &materials, report) &&
                    write_obj_naming(scene, library, out, options, report) &&
                    output_may_continue(out);
    return output_close(&materials, ok);
}

static bool write_obj(const xm_scene *scene, output *out, const xm_save_options *options,
                      xm_report *report)
{
    if (!has_folder(out)) {
        if (out->path && scene->material_count)
            report_loss(report, XM_WARNING, IN_FILE(scene->path),
                        "the materials need an MTL, which a pipe cannot carry; write to a file");
        return obj_write(scene, NULL, out, options, report);
    }
    char *library = path_with_ending(out->path, ".mtl");
    const bool ok = library ? write_obj_and_mtl(scene, library, out, options, report)
                            : report_no_memory(report);
    free(library);
    return ok;
}

static bool write_scene(const xm_scene *scene, output *out, const xm_save_options *options,
                        xm_report *report)
{
    if (options->charset && !charset_is_known(options->charset))
        return report_error(report, NOWHERE, "unknown character set '%s'", options->charset);
    const char *model = has_folder(out) ? out->path : scene->path ? scene->path : "";
    relinked view;
    const bool ok = relink(&view, scene, model, options, report) &&
                    (options->format == XM_FORMAT_OBJ ? write_obj(&view.scene, out, options, report)
                                                      : x_write(&view.scene, out, options, report));
    relinked_free(&view);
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
