/* Any bytes as a list of clips. */
#include "fuzz/fuzz.h"

#include "base/file.h"
#include "base/output.h"

#include <stdlib.h>
#include <string.h>

#define CLIP_LIST BUILD_FOLDER "/fuzzed-clips.txt"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (!output_file(CLIP_LIST, data, size, NULL))
        abort();
    xm_report report = fuzz_report();
    size_t count;
    xm_clip *clips = xm_load_clips(CLIP_LIST, &count, &report);
    file_remove(CLIP_LIST);
    if ((clips == NULL) != (report.errors > 0) || (clips == NULL) != (count == 0))
        abort();
    for (size_t i = 0; i < count; i++)
        if (strlen(clips[i].name) == 0 || clips[i].first > clips[i].last)
            abort();
    free(clips);
    return 0;
}
