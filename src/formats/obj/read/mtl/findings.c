#include "formats/obj/read/mtl/findings.h"

typedef enum outcome { KEPT, REPLACED, LOST } outcome;

static const struct {
    xm_severity severity;
    outcome value;
    const char *id;
    const char *before, *after; /* the plural's ending and the names go between */
} forms[MTL_FINDING_COUNT] = {
    [MTL_UNDEFINED] = {XM_WARNING, KEPT, "missing-material", "no MTL defines the material",
                       "; using plain grey"},
    [MTL_OTHER_CASE] = {XM_NOTE, KEPT, NULL, "the MTL has another letter case for the material",
                        ""},
    [MTL_UNREADABLE] = {XM_WARNING, LOST, "bad-value", "cannot read a value of the material",
                        "; using the default"},
    [MTL_DECIMAL_COMMAS] = {XM_WARNING, KEPT, "decimal-comma",
                            "read commas as decimal points in the material", ""},
    [MTL_MISSING_TEXTURE] = {XM_WARNING, KEPT, "missing-texture", "cannot find the texture",
                             "; looked beside the MTL and the OBJ too"},
    [MTL_BLACK_TEXTURE] = {XM_WARNING, REPLACED, "black-material",
                           "'Kd 0 0 0' would blacken the texture of the material", "; using white"},
    [MTL_LONE_TR] = {XM_WARNING, REPLACED, "invisible-material",
                     "'Tr 1' with no 'd' would hide the material", "; taking it as opaque"},
    [MTL_BLENDER_GLASS] = {XM_NOTE, REPLACED, NULL, "'d 0' with 'illum 9' would hide the material",
                           "; taking it as opaque"},
    [MTL_INVISIBLE] = {XM_WARNING, KEPT, "invisible-material", "an alpha of 0 hides the material",
                       "; --opaque makes it visible"},
    [MTL_NO_POWER] = {XM_NOTE, LOST, NULL, "'Ks' with 'Ns 0' would wash out the material",
                      "; leaving it matt"},
    [MTL_BYTE_COLORS] = {XM_WARNING, REPLACED, "color-range",
                         "colours run from 0 to 255 in the material", "; dividing them by 255"},
    [MTL_MAP_TRANSFORM] = {XM_NOTE, LOST, NULL,
                           "a map has another -s or -o than 'map_Kd' in the material",
                           "; using the texture's"},
    [MTL_SECOND_BUMP] = {XM_NOTE, LOST, NULL, "skipped the bump map beside 'norm' in the material",
                         ""},
    [MTL_UNUSED] = {XM_NOTE, LOST, NULL, "rewriting would lose the material",
                    ", which another OBJ may use"},
    [MTL_RESPELLED] = {XM_NOTE, LOST, NULL,
                       "rewriting would change 'illum', 'norm', -s or -o in the material", ""},
};

void mtl_report_findings(const name_tally findings[static MTL_FINDING_COUNT], bool lossless,
                         xm_report *report)
{
    for (mtl_finding kind = 0; kind < MTL_FINDING_COUNT; kind++) {
        const name_tally *seen = &findings[kind];
        const bool lost = forms[kind].value == LOST || (lossless && forms[kind].value == REPLACED);
        if (seen->count)
            (lost ? report_loss : report_send)(
                report, forms[kind].severity, forms[kind].id, seen->first, "%s%s %s%s",
                forms[kind].before, text_plural(seen->count), seen->text, forms[kind].after);
    }
}
