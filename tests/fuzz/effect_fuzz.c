/* Any bytes as the source of an effect. */
#include "fuzz/fuzz.h"

#include "base/text.h"
#include "effects/declarations.h"

#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *text = text_slice((const char *)data, size);
    xm_report report = fuzz_report();
    declaration_list found = {0};
    /* The scanner skips what it does not understand, so no text is an error. */
    if (!text || !declarations_scan(&found, text, &report))
        abort();
    for (size_t i = 0; i < found.count; i++) {
        const declaration *item = &found.items[i];
        if (strlen(item->name) == 0 || !strstr(text, item->name))
            abort();
        if (!declarations_find(&found, item->meaning.role, item->meaning.index))
            abort();
    }
    declarations_free(&found);
    free(text);
    return 0;
}
