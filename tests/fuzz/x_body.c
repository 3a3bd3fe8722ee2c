#include "fuzz/x_body.h"

#include "base/array.h"
#include "check/checker.h"
#include "formats/load.h"

#include <string.h>

static bool same_scene(const xm_scene *a, const xm_scene *b)
{
    if (!a || !b)
        return a == b;
    const xm_save_options options = {.format = XM_FORMAT_BINARY};
    size_t size_a = 0, size_b = 0;
    void *bytes_a = xm_save_memory(a, &size_a, &options, NULL);
    void *bytes_b = xm_save_memory(b, &size_b, &options, NULL);
    const bool same = bytes_a && bytes_b && size_a == size_b && !memcmp(bytes_a, bytes_b, size_a);
    free(bytes_a);
    free(bytes_b);
    return same;
}

static xm_scene *inspect(const char *file, size_t size)
{
    xm_report report = fuzz_report();
    const xm_check_options options = {.loader = (xm_loader)(size % (XM_LOADER_AGK + 1))};
    advice given = {0};
    checker run = {.loader = options.loader,
                   .target = engine_of(options.loader),
                   .load = &options.load,
                   .report = &report,
                   .advice = &given};
    source in = source_from_memory(file, size, NULL);
    xm_scene *scene =
        load_source(&in, &options.load, &(x_inspector){check_sighting, &run}, &report);
    source_close(&in);
    if (scene)
        (void)xm_check(scene, &options, &report);
    return scene;
}

void fuzz_x_body(const char *start, const uint8_t *data, size_t size)
{
    static const xm_format formats[] = {XM_FORMAT_TEXT, XM_FORMAT_BINARY, XM_FORMAT_TEXT,
                                        XM_FORMAT_BINARY, XM_FORMAT_BZIP};
    char *file = array_copy(data, size, 1);
    if (!file)
        abort();
    for (size_t i = 0; i < size && start[i]; i++)
        file[i] = start[i];
    xm_report report = fuzz_report();
    xm_scene *scene = xm_load_memory(file, size, NULL, NULL, &report);
    xm_scene *inspected = inspect(file, size);
    if (!same_scene(scene, inspected))
        abort();
    xm_free(inspected);
    free(file);
    fuzz_check_scene(scene, formats[size % COUNT_OF(formats)], &report);
}
