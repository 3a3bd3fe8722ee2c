#include "formats/gltf/write/write.h"

bool gltf_write(const xm_scene *scene, output *out, const xm_save_options *options,
                xm_report *report)
{
    (void)scene;
    (void)options;
    return report_error(report, IN_FILE(out->path), "xmesh cannot write this format");
}
