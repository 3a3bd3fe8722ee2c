/* Which loaders refuse or misread which quirks of a .X file. docs/loaders.md has the evidence. */
#include "base/array.h"
#include "check/checker.h"

#include <stdio.h>

/* Those that parse with Microsoft's older d3dxof.dll or with Wine's, and register only the standard
 * templates. D3DX 9 has a parser of its own, with much the same grammar. */
#define D3DXOF (FOR(WINE) | FOR(DARKBASIC) | FOR(BLITZ3D))
#define DIRECT3D (FOR(D3DX) | D3DXOF)
#define BOTH_D3DX (FOR(D3DX) | FOR(WINE))
#define EVERY_LOADER (~FOR(NONE))

typedef struct rule {
    x_quirk quirk;
    unsigned refuse, misread; /* sets of parsers; FOR(NONE) speaks for Direct3D's own rules */
    const char *subject;
    const char *remedy; /* NULL where converting fixes it */
} rule;

static const rule rules[] = {
    {X_QUIRK_BYTE_ORDER_MARK, DIRECT3D | FOR(ASSIMP) | FOR(IRRLICHT), FOR(NONE),
     "a byte-order mark or blanks before the header", NULL},
    {X_QUIRK_UTF16, EVERY_LOADER, FOR(NONE), "a file saved as UTF-16", NULL},
    {X_QUIRK_HEADER_SPELLING, FOR(D3DX), 0, "a header in capitals, or of another version", NULL},
    {X_QUIRK_PADDING, FOR(D3DX), 0, "NULs or a DOS end mark after the last object", NULL},
    {X_QUIRK_SHORT_BLOCKS, BOTH_D3DX, 0, "compressed blocks that refer to a short one", NULL},
    {X_QUIRK_WIDE_FLOATS, FOR(WINE), 0, "64-bit floats in a binary file", NULL},
    {X_QUIRK_HEADER_LINE, FOR(ASSIMP) | FOR(IRRLICHT), 0, "data on the header's line", NULL},
    {X_QUIRK_HEADER_FLAGS, FOR(OPENBVE), 0, "a Header whose flags name the other encoding", NULL},
    {X_QUIRK_LONG_LINE, FOR(OSG), 0, "a line of more than 255 characters", NULL},
    {X_QUIRK_SHARED_LINE, FOR(OSG), 0,
     "counts, vectors or material indices on one line, or a '{' away from its type's line", NULL},

    {X_QUIRK_NO_SEPARATOR, DIRECT3D | FOR(ASSIMP), FOR(NONE), "a value with no ';' or ',' after it",
     NULL},
    {X_QUIRK_AFTER_COMMA, DIRECT3D, FOR(NONE), "a separator after a ','", NULL},
    {X_QUIRK_STRAY_SEPARATOR, FOR(D3DX), 0, "a separator after a brace or in a reference", NULL},
    {X_QUIRK_LIST_SEPARATOR, DIRECT3D | FOR(ASSIMP), FOR(NONE), "a separator after a binary list",
     NULL},
    {X_QUIRK_LATE_VALUES, D3DXOF | FOR(ASSIMP) | FOR(IRRLICHT), 0,
     "values that come after a child object", NULL},
    {X_QUIRK_SPLIT_LIST, FOR(DXLIB), 0, "binary lists that are not merged", NULL},
    {X_QUIRK_EMPTY_ARRAY, FOR(ASSIMP), 0, "a lone ';' for an empty array", NULL},
    {X_QUIRK_MATRIX_END, FOR(ASSIMP), 0, "a matrix that does not end in ';;'", NULL},
    {X_QUIRK_STRING_END, FOR(ASSIMP), FOR(IRRLICHT),
     "a string with no ';' straight after its quote", NULL},
    {X_QUIRK_EMPTY_STRING, 0, FOR(ASSIMP) | FOR(IRRLICHT),
     "an empty string in a binary file as the file's end", NULL},
    {X_QUIRK_LONE_BACKSLASH, 0, FOR(D3DX) | FOR(PANDA3D),
     "a single backslash in a string as an escape", NULL},
    {X_QUIRK_FINAL_BACKSLASH, FOR(D3DX) | FOR(PANDA3D), 0,
     "a string that ends in a single backslash", NULL},
    {X_QUIRK_ESCAPED_QUOTE, FOR(WINE) | FOR(ASSIMP) | FOR(IRRLICHT), 0,
     "a quote inside a text string", "take it out, or write binary .X"},
    {X_QUIRK_EXPONENT, FOR(WINE) | FOR(OPENBVE), 0, "a number with an exponent", NULL},
    {X_QUIRK_POINTLESS_EXPONENT, FOR(D3DX), 0, "a number with an exponent but no point", NULL},
    {X_QUIRK_LEADING_POINT, FOR(D3DX), 0, "a number that starts with its point", NULL},
    {X_QUIRK_BARE_POINT, FOR(WINE), 0, "a number that starts with its point", NULL},
    {X_QUIRK_WHOLE_FLOAT, FOR(WINE), 0, "a FLOAT with no decimal point", NULL},
    {X_QUIRK_NONZERO_WHOLE_FLOAT, 0, FOR(D3DX),
     "a FLOAT with no decimal point: it reads 2 as 2.8e-45", NULL},
    {X_QUIRK_COMMA_FLOATS, FOR(ASSIMP), 0, "FLOATs such as '1,0', taking the comma for a point",
     NULL},
    {X_QUIRK_REAL_INTEGER, 0, FOR(D3DX), "a count, index or time with a decimal point", NULL},
    {X_QUIRK_NON_FINITE, BOTH_D3DX | FOR(IRRLICHT) | FOR(PANDA3D) | FOR(OPENBVE), 0,
     "a value that is not a finite number", NULL},
    {X_QUIRK_GUID_SPACES, BOTH_D3DX, 0, "spaces in a GUID", NULL},
    {X_QUIRK_NO_TEMPLATE_GUID, BOTH_D3DX, 0, "a template with no GUID", NULL},
    {X_QUIRK_WRONG_GUID, 0, FOR(D3DX), "an object whose template has the wrong GUID", NULL},
    {X_QUIRK_WRONG_KEYS_GUID, FOR(D3DX), 0, "keys whose template has the wrong GUID", NULL},
    {X_QUIRK_ILLEGAL_NAME, FOR(D3DX), 0,
     "a name that is a keyword, starts with a digit or '-', or holds more than letters, digits, "
     "'_' and '-'",
     NULL},
    {X_QUIRK_NON_ASCII_NAME, FOR(PANDA3D), 0, "a name that is not ASCII", NULL},
    {X_QUIRK_ODD_NAME, FOR(WINE), 0,
     "a name that is a number or a keyword, or holds a point, a space or non-ASCII", NULL},
    {X_QUIRK_NAME_OVER_39, 0, FOR(WINE), "a name of more than 39 bytes", NULL},
    {X_QUIRK_NAME_OVER_79, FOR(BLITZ3D), 0, "a name of more than 79 bytes", NULL},
    {X_QUIRK_TYPE_CASE, 0, FOR(ASSIMP) | FOR(IRRLICHT), "a type name in another letter case", NULL},
    {X_QUIRK_TEXTURE_FILE_NAME, 0, FOR(OSG), "TextureFileName with a capital N", NULL},

    {X_QUIRK_STRAY_BRACE, FOR(D3DX), FOR(WINE), "a '}' that closes nothing", NULL},
    {X_QUIRK_OPEN_BRACE, BOTH_D3DX | FOR(ASSIMP), 0, "an object that is never closed", NULL},
    {X_QUIRK_SURPLUS_VALUES, BOTH_D3DX | FOR(ASSIMP), 0, "values that do not match their count",
     NULL},
    {X_QUIRK_HIGH_COUNT, DIRECT3D | FOR(ASSIMP), 0, "a count that is too high", NULL},
    {X_QUIRK_UNREADABLE_PART, DIRECT3D | FOR(ASSIMP), 0, "values that fit no count", NULL},
    {X_QUIRK_MISSING_VALUES, FOR(D3DX), 0, "an object that ends before its values do", NULL},
    {X_QUIRK_TOO_DEEP, FOR(D3DX), 0, "objects that are nested this deep", NULL},
    {X_QUIRK_TEMPLATE_MISMATCH, FOR(D3DX), 0, "values that do not fit their template",
     "correct the object or its template"},
    {X_QUIRK_RESERVED_STRING_TYPE, BOTH_D3DX, 0,
     "a value whose template calls it CSTRING or UNICODE", NULL},
    {X_QUIRK_UNNAMED_MATERIAL, FOR(IRRLICHT), 0, "a top-level Material with no name", NULL},
    {X_QUIRK_UNDECLARED_EXTENSION, D3DXOF, 0, "a D3DX extension whose template is not declared",
     NULL},
    {X_QUIRK_UNDECLARED_RARE_EXTENSION, FOR(PANDA3D), 0,
     "a D3DX extension whose template is not declared", NULL},
    {X_QUIRK_UNDECLARED_TYPE, D3DXOF | FOR(PANDA3D), 0, "a type whose template is not declared",
     NULL},
    {X_QUIRK_UNKNOWN_TYPE, FOR(OPENBVE), 0, "a type that it does not know", NULL},
    {X_QUIRK_OVER_200_CHILDREN, FOR(WINE), 0, "more than 200 children in one object", NULL},
    {X_QUIRK_OVER_2000_OBJECTS, FOR(WINE), 0, "more than 2000 objects in one at the top level",
     NULL},
    {X_QUIRK_OVER_500_TOP_OBJECTS, 0, FOR(WINE),
     "top-level objects after the 500th, and drops them", NULL},
    {X_QUIRK_OVER_200_TEMPLATES, FOR(WINE), 0, "more than 200 templates",
     "remove those that no object uses"},
    {X_QUIRK_OVER_10000_STRING_BYTES, FOR(WINE), 0,
     "more than 10000 bytes of strings in one top-level object",
     "shorten them, or share them out among more objects"},

    {X_QUIRK_FORWARD_REFERENCE, BOTH_D3DX | FOR(PANDA3D) | FOR(OSG) | FOR(OPENBVE), 0,
     "a reference to an object that comes later", NULL},
    {X_QUIRK_INNER_REFERENCE, FOR(D3DX), 0,
     "a reference to a material in the same top-level object", NULL},
    {X_QUIRK_OBJECT_GUID, FOR(ASSIMP) | FOR(IRRLICHT), 0, "an object that has a GUID", NULL},
    {X_QUIRK_GUID_REFERENCE, FOR(WINE), 0, "a reference by GUID", NULL},
    {X_QUIRK_DANGLING_REFERENCE, BOTH_D3DX, 0, "a reference to nothing", NULL},
    {X_QUIRK_MISSING_FRAME, FOR(D3DX), FOR(WINE), "a reference to a frame that is not there", NULL},
    {X_QUIRK_MESH_REFERENCE, FOR(ASSIMP), FOR(IRRLICHT) | FOR(BLITZ3D), "a reference to a mesh",
     NULL},
    {X_QUIRK_UNRAISED_MATERIAL, 0, FOR(IRRLICHT),
     "a reference to a material that is not earlier and at the top level", NULL},
    {X_QUIRK_REPEATED_MATERIAL, FOR(ASSIMP), 0, "a list that names a material several times", NULL},
    {X_QUIRK_MIXED_LIST, 0, FOR(OPENBVE), "a material after a reference in a binary list", NULL},
    {X_QUIRK_MATERIAL_CALLED_MATERIAL, 0, FOR(OSG),
     "a material in a list as the top-level one called Material", NULL},
    {X_QUIRK_REFERENCE_AFTER_KEYS, 0, FOR(BLITZ3D), "an Animation whose frame comes after its keys",
     NULL},

    {X_QUIRK_SHORT_FACE, BOTH_D3DX, 0, "a face of fewer than 3 corners", NULL},
    {X_QUIRK_NORMAL_INDICES, 0, FOR(BLITZ3D), "normals that are not one to a vertex, in order",
     NULL},
    {X_QUIRK_SKIN_SPLIT_BY_NORMALS, 0, FOR(D3DX),
     "the weights of vertices that have several normals", NULL},
    {X_QUIRK_BAD_NORMALS, BOTH_D3DX | FOR(ASSIMP) | FOR(DXLIB) | FOR(OSG) | FOR(OPENBVE), 0,
     "normals whose faces do not match the mesh's", NULL},
    {X_QUIRK_UV_COUNT, BOTH_D3DX | FOR(ASSIMP) | FOR(DXLIB), 0,
     "another number of UVs than of vertices", NULL},
    {X_QUIRK_COLOR_COUNT, FOR(ASSIMP), 0, "another number of colours than of vertices", NULL},
    {X_QUIRK_BAD_COLOR_INDEX, FOR(D3DX), 0, "a colour for a vertex that is not there", NULL},
    {X_QUIRK_ONLY_IN_STREAMS, 0, FOR(ASSIMP) | FOR(DXLIB),
     "normals or UVs that are only in DeclData, and drops them", NULL},
    {X_QUIRK_BINARY_DECLARATION, FOR(IRRLICHT), 0, "DeclData in a binary file, and hangs on it",
     NULL},
    {X_QUIRK_BAD_DECLARATION, FOR(D3DX), 0, "DeclData that does not fit the vertices", NULL},
    {X_QUIRK_BAD_ORIGINALS, FOR(D3DX), 0, "duplication indices that do not fit the vertices", NULL},
    {X_QUIRK_NO_MATERIAL_LIST, FOR(OSG), 0, "a mesh with no material list", NULL},
    {X_QUIRK_LONG_MATERIAL_LIST, FOR(D3DX), 0, "more material indices than faces, and may crash",
     NULL},
    {X_QUIRK_ONE_MATERIAL_INDEX, FOR(WINE) | FOR(OSG), 0, "one material index for all faces", NULL},
    {X_QUIRK_MATERIAL_INDEX_COUNT, FOR(WINE) | FOR(ASSIMP) | FOR(OPENBVE) | FOR(OSG),
     FOR(DXLIB) | FOR(BLITZ3D), "another number of material indices than of faces", NULL},
    {X_QUIRK_MATERIAL_COUNT, BOTH_D3DX | FOR(DXLIB), 0,
     "another number of materials than the list counts", NULL},
    {X_QUIRK_NO_MATERIALS, FOR(ASSIMP), 0, "a material list with indices but no material", NULL},
    {X_QUIRK_BAD_MATERIAL_INDEX, FOR(D3DX), 0, "an index past the list's materials", NULL},
    {X_QUIRK_SKIN_HEADER, FOR(WINE), 0,
     "SkinWeights with no XSkinMeshHeader before them that counts them", NULL},
    {X_QUIRK_KEY_TYPE_3, FOR(D3DX), FOR(DXLIB) | FOR(DARKBASIC), "matrix keys of type 3", NULL},
};

static const rule *rule_for(x_quirk quirk, xm_loader parser)
{
    for (const rule *next = rules; next < rules + COUNT_OF(rules); next++)
        if (next->quirk == quirk && (next->refuse | next->misread) & 1U << parser)
            return next;
    return NULL;
}

/* A misread number leaves nothing of the model, which is no better than a refusal. */
static bool garbles(x_quirk quirk)
{
    return quirk == X_QUIRK_NONZERO_WHOLE_FLOAT || quirk == X_QUIRK_REAL_INTEGER;
}

static void report_rule(const checker *run, const rule *broken, xm_loader loader,
                        const x_sighting *sighting, const char *more)
{
    const bool refused = broken->refuse & 1U << engine_of(loader)->parser;
    const bool general = loader == XM_LOADER_NONE;
    const char *title = engine_of(loader)->title;
    const char *verb = refused || general ? "refuses" : "misreads";
    const char *remedy = broken->remedy ? broken->remedy : check_remedy(run);
    if (refused || garbles(broken->quirk))
        report_error(run->report, sighting->first, "%s %s %s%s; %s", title, verb, broken->subject,
                     more, remedy);
    else
        report_warning(run->report, general ? "nonstandard" : "loader-misreads", sighting->first,
                       "%s %s %s%s; %s", title, verb, broken->subject, more, remedy);
}

void check_sighting(const x_sighting *sighting, void *context)
{
    const checker *run = context;
    const x_quirk quirk = sighting->quirk;
    xm_loader loader = run->loader;
    if (!rule_for(quirk, engine_of(loader)->parser))
        loader = XM_LOADER_NONE; /* what breaks the format is worth a word for any loader */
    const rule *broken = rule_for(quirk, engine_of(loader)->parser);
    char more[48] = "";
    if (sighting->count > 1)
        (void)snprintf(more, sizeof more, " (and %zu more like it)", sighting->count - 1);

    if (quirk == X_QUIRK_CONCAVE_FACE)
        check_advise(run, ADVISE_FIX_CONCAVE);
    if (broken) {
        report_rule(run, broken, loader, sighting, more);
    } else if (quirk == X_QUIRK_UNDECLARED_TYPE || quirk == X_QUIRK_PROGRESSIVE_MESH) {
        report_note(run->report, sighting->first, "%s%s", sighting->repair, more);
    } else if (quirk == X_QUIRK_CONCAVE_FACE || quirk == X_QUIRK_NO_OBJECT) {
        report_warning(run->report, sighting->id, sighting->first, "%s%s", sighting->repair, more);
    } else if (sighting->repair && quirk < X_QUIRK_FIRST_BLAMELESS) {
        run->advice->convert = true;
        report_warning(run->report, sighting->id, sighting->first, "%s, as xmesh convert does%s",
                       sighting->repair, more);
    }
}
