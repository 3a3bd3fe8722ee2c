#include "formats/fbx/read.h"

format_match fbx_sniff(const char *head)
{
    (void)head;
    return FORMAT_NO_MATCH;
}

xm_scene *fbx_read(source *in, const xm_load_options *options, xm_report *report)
{
    (void)options;
    report_error(report, IN_FILE(in->name), "xmesh cannot read this format");
    return NULL;
}
