/* An OBJ, and its MTL beside it. */
#include "formats/obj/write/write.h"

#include "base/charset.h"
#include "base/file.h"
#include "base/path.h"

#include <errno.h>
#include <stdlib.h>

static bool write_obj_naming(const xm_scene *scene, const char *library, output *out,
                             const xm_save_options *options, xm_report *report)
{
    const char *name = path_name(library);
    char *encoded = options->charset ? charset_from_utf8(options->charset, name) : text_copy(name);
    if (!encoded && errno == ENOMEM)
        return report_no_memory(report);
    if (!encoded)
        return report_error(report, IN_FILE(library),
                            "%s cannot hold this name; choose another output name",
                            options->charset);
    const bool ok = obj_write(scene, encoded, out, options, report);
    free(encoded);
    return ok;
}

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
                    write_obj_naming(scene, library, out, options, report);
    return output_close_both(&materials, out, ok);
}

bool obj_save(const xm_scene *scene, output *out, const xm_save_options *options, xm_report *report)
{
    if (!output_has_folder(out)) {
        if (out->path && scene->material_count)
            report_loss(report, XM_WARNING, "no-materials", IN_FILE(scene->path),
                        "the materials need an MTL, which a pipe cannot carry; write to a file");
        return obj_write(scene, NULL, out, options, report);
    }
    char *library = path_with_ending(out->path, ".mtl");
    if (!library)
        return report_no_memory(report);
    const bool ok = write_obj_and_mtl(scene, library, out, options, report);
    free(library);
    return ok;
}
