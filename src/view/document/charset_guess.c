/* Shift-JIS starts its kana and its commonest kanji with a byte from 0x81 to 0x9F. Western, Chinese
 * and Korean text hardly ever starts a character so. */
#include "view/document/charset_guess.h"

#include <stdlib.h>
#include <string.h>

#include "base/charset.h"
#include "passes/edit/names.h"
#include "scene/references.h"

static const char SHIFT_JIS[] = "Shift-JIS";

typedef struct evidence {
    bool is_legacy, has_telltale, is_refuted;
} evidence;

static void weigh(evidence *seen, const char *name)
{
    if (!name || text_is_utf8(name, strlen(name)))
        return;
    seen->is_legacy = true;
    size_t size;
    char *decoded = charset_to_utf8(SHIFT_JIS, name, strlen(name), &size);
    seen->is_refuted |= !decoded;
    free(decoded);
    for (const unsigned char *at = (const unsigned char *)name; at[0] && at[1]; at++) {
        if (*at < 0x80)
            continue;
        seen->has_telltale |= *at <= 0x9f;
        at++; /* the second byte of a pair may be anything */
    }
}

charset_guess charset_guess_of(const xm_scene *scene)
{
    evidence seen = {0};
    for (xm_kind kind = XM_KIND_MESH; kind <= XM_KIND_ANIMATION; kind++)
        for (size_t i = 0; i < part_count(scene, kind); i++)
            weigh(&seen, *part_name(scene, kind, i));
    for (reference file = references_of_scene(scene); reference_next(&file);)
        weigh(&seen, *file.written);
    return (charset_guess){seen.is_legacy,
                           seen.has_telltale && !seen.is_refuted ? SHIFT_JIS : NULL};
}
