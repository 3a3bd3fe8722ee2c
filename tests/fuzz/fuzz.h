/* What the fuzz targets share. */
#ifndef TESTS_FUZZ_H
#define TESTS_FUZZ_H

#include "xmesh.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* A report that reads every message through, so that the sanitizers see it. */
xm_report fuzz_report(void);

/* Aborts unless the scene is valid and comes back from that format with as many triangles, or is
 * NULL and the report has an error. Frees the scene. */
void fuzz_check_scene(xm_scene *scene, xm_format format, xm_report *report);

#endif
