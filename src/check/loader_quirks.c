/* Which loaders refuse or misread which quirks of a .X file. docs/loaders.md has the evidence. */
#include "base/array.h"
#include "check/checker.h"

#include <stdio.h>

/* Those that parse with Microsoft's d3dxof.dll, or with Wine's. */
#define D3DXOF (FOR(D3DX) | FOR(WINE) | FOR(DARKBASIC) | FOR(BLITZ3D))
#define STANDARD_SET_ONLY (FOR(WINE) | FOR(DARKBASIC) | FOR(BLITZ3D))
#define EVERY_LOADER (~FOR(NONE))

#define CONVERT "xmesh convert fixes it"

typedef struct rule {
    x_quirk quirk;
    unsigned refuse, misread; /* sets of loaders; FOR(NONE) speaks for Direct3D's own rules */
    const char *subject, *remedy;
} rule;

static const rule rules[] = {
    {X_QUIRK_BYTE_ORDER_MARK, D3DXOF | FOR(ASSIMP) | FOR(IRRLICHT), FOR(NONE),
     "a byte-order mark or blanks before the header", CONVERT},
    {X_QUIRK_UTF16, EVERY_LOADER, FOR(NONE), "a file saved as UTF-16", CONVERT},
    {X_QUIRK_WIDE_FLOATS, FOR(WINE), 0, "64-bit floats in a binary file", CONVERT},
    {X_QUIRK_HEADER_LINE, FOR(ASSIMP) | FOR(IRRLICHT), 0, "data on the header's line", CONVERT},
    {X_QUIRK_HEADER_FLAGS, FOR(OPENBVE), 0, "a Header whose flags name the other encoding",
     CONVERT},
    {X_QUIRK_LONG_LINE, FOR(OSG), 0, "a line of more than 255 characters", CONVERT},
    {X_QUIRK_SHARED_LINE, FOR(OSG), 0,
     "counts or vectors that share a line, or a '{' away from its type's line", CONVERT},

    {X_QUIRK_NO_SEPARATOR, D3DXOF | FOR(ASSIMP), FOR(NONE), "a value with no ';' or ',' after it",
     CONVERT},
    {X_QUIRK_AFTER_COMMA, D3DXOF, FOR(NONE), "a separator after a ','", CONVERT},
    {X_QUIRK_LIST_SEPARATOR, D3DXOF | FOR(ASSIMP), FOR(NONE), "a separator after a binary list",
     CONVERT},
    {X_QUIRK_LATE_VALUES, D3DXOF | FOR(ASSIMP) | FOR(IRRLICHT), FOR(NONE),
     "values that come after a child object", CONVERT},
    {X_QUIRK_SPLIT_LIST, FOR(DXLIB), 0, "binary lists that are not merged", CONVERT},
    {X_QUIRK_EMPTY_ARRAY, FOR(ASSIMP), 0, "a lone ';' for an empty array", CONVERT},
    {X_QUIRK_MATRIX_END, FOR(ASSIMP), 0, "a matrix that does not end in ';;'", CONVERT},
    {X_QUIRK_STRING_END, FOR(ASSIMP), FOR(IRRLICHT),
     "a string with no ';' straight after its quote", CONVERT},
    {X_QUIRK_EMPTY_STRING, 0, FOR(ASSIMP) | FOR(IRRLICHT),
     "an empty string in a binary file as the file's end", "--format text fixes it"},
    {X_QUIRK_EXPONENT, FOR(WINE), 0, "a number with an exponent", CONVERT},
    {X_QUIRK_BARE_POINT, FOR(WINE), 0, "a number that starts with its point", CONVERT},
    {X_QUIRK_WHOLE_FLOAT, FOR(WINE), 0, "a FLOAT with no decimal point", CONVERT},
    {X_QUIRK_COMMA_FLOATS, FOR(ASSIMP), 0, "FLOATs such as '1,0', taking the comma for a point",
     CONVERT},
    {X_QUIRK_NON_FINITE, FOR(WINE) | FOR(IRRLICHT), 0, "a value that is not a finite number",
     "xmesh convert writes 0"},
    {X_QUIRK_GUID_SPACES, FOR(WINE), 0, "spaces in a GUID", CONVERT},
    {X_QUIRK_ODD_NAME, FOR(WINE), 0,
     "a name that is a number or a keyword, or holds a point, a space or non-ASCII",
     "--format binary keeps the name, and --format text changes it"},
    {X_QUIRK_NAME_OVER_39, 0, FOR(WINE), "a name of more than 39 bytes",
     "shorten it and export again"},
    {X_QUIRK_NAME_OVER_79, FOR(BLITZ3D), 0, "a name of more than 79 bytes",
     "shorten it and export again"},
    {X_QUIRK_TYPE_CASE, 0, FOR(ASSIMP) | FOR(IRRLICHT), "a type name in another letter case",
     CONVERT},
    {X_QUIRK_TEXTURE_FILE_NAME, 0, FOR(OSG), "TextureFileName with a capital N", CONVERT},

    {X_QUIRK_STRAY_BRACE, 0, FOR(WINE), "a '}' that closes nothing, and drops all after it",
     CONVERT},
    {X_QUIRK_OPEN_BRACE, FOR(WINE) | FOR(ASSIMP), 0, "an object that is never closed", CONVERT},
    {X_QUIRK_SURPLUS_VALUES, FOR(WINE) | FOR(ASSIMP), 0, "values that do not match their count",
     CONVERT},
    {X_QUIRK_RESERVED_STRING_TYPE, FOR(WINE), 0,
     "a value whose template calls it CSTRING or UNICODE",
     "make that STRING, as xmesh convert does for D3DX's own templates"},
    {X_QUIRK_UNNAMED_MATERIAL, FOR(IRRLICHT), 0, "a top-level Material with no name", CONVERT},
    {X_QUIRK_UNDECLARED_EXTENSION, STANDARD_SET_ONLY, 0,
     "a D3DX extension whose template is not declared", CONVERT},
    {X_QUIRK_UNDECLARED_TYPE, STANDARD_SET_ONLY, 0, "a type whose template is not declared",
     "add its template to the file"},
    {X_QUIRK_UNKNOWN_TYPE, FOR(OPENBVE), 0, "a type that it does not know",
     "remove the object, or go by way of --format obj"},
    {X_QUIRK_OVER_200_CHILDREN, FOR(WINE), 0, "more than 200 children in one object",
     "--merge makes fewer frames, and --split fewer materials to a mesh"},
    {X_QUIRK_OVER_2000_OBJECTS, FOR(WINE), 0, "more than 2000 objects in one at the top level",
     "--merge makes fewer"},
    {X_QUIRK_OVER_500_TOP_OBJECTS, 0, FOR(WINE),
     "top-level objects after the 500th, and drops them", "--merge makes fewer"},
    {X_QUIRK_OVER_200_TEMPLATES, FOR(WINE), 0, "more than 200 templates",
     "xmesh convert leaves out the standard ones"},
    {X_QUIRK_OVER_10000_STRING_BYTES, FOR(WINE), 0,
     "more than 10000 bytes of strings in one top-level object", "--textures name makes fewer"},

    {X_QUIRK_FORWARD_REFERENCE, FOR(WINE), 0, "a reference to an object that comes later", CONVERT},
    {X_QUIRK_OBJECT_GUID, FOR(ASSIMP) | FOR(IRRLICHT), 0, "an object that has a GUID", CONVERT},
    {X_QUIRK_GUID_REFERENCE, FOR(WINE), 0, "a reference by GUID", CONVERT},
    {X_QUIRK_DANGLING_REFERENCE, FOR(WINE), 0, "a reference to nothing", CONVERT},
    {X_QUIRK_MISSING_FRAME, 0, FOR(WINE),
     "a reference to a frame that is not there, and drops all after it", CONVERT},
    {X_QUIRK_MESH_REFERENCE, FOR(ASSIMP), FOR(IRRLICHT) | FOR(BLITZ3D), "a reference to a mesh",
     "xmesh convert writes a copy"},
    {X_QUIRK_UNRAISED_MATERIAL, 0, FOR(IRRLICHT),
     "a reference to a material that is not earlier and at the top level", CONVERT},
    {X_QUIRK_REFERENCE_AFTER_KEYS, 0, FOR(BLITZ3D), "an Animation whose frame comes after its keys",
     CONVERT},

    {X_QUIRK_SHORT_FACE, FOR(WINE), 0, "a face of fewer than 3 corners", CONVERT},
    {X_QUIRK_NORMAL_INDICES, 0, FOR(BLITZ3D), "normals that are not one to a vertex, in order",
     CONVERT},
    {X_QUIRK_BAD_NORMALS, FOR(WINE) | FOR(ASSIMP) | FOR(DXLIB), 0,
     "normals whose faces do not match the mesh's", CONVERT},
    {X_QUIRK_UV_COUNT, FOR(WINE) | FOR(ASSIMP) | FOR(DXLIB), 0,
     "another number of UVs than of vertices", CONVERT},
    {X_QUIRK_COLOR_COUNT, FOR(ASSIMP), 0, "another number of colours than of vertices", CONVERT},
    {X_QUIRK_ONLY_IN_STREAMS, 0, FOR(ASSIMP) | FOR(DXLIB),
     "normals or UVs that are only in DeclData, and drops them", CONVERT},
    {X_QUIRK_BINARY_DECLARATION, FOR(IRRLICHT), 0, "DeclData in a binary file, and hangs on it",
     "--format text fixes it"},
    {X_QUIRK_ONE_MATERIAL_INDEX, FOR(WINE), 0, "one material index for all faces", CONVERT},
    {X_QUIRK_MATERIAL_INDEX_COUNT, FOR(WINE) | FOR(ASSIMP) | FOR(OPENBVE),
     FOR(DXLIB) | FOR(BLITZ3D), "another number of material indices than of faces", CONVERT},
    {X_QUIRK_MATERIAL_COUNT, FOR(WINE) | FOR(DXLIB), 0,
     "another number of materials than the list counts", CONVERT},
    {X_QUIRK_NO_MATERIALS, FOR(ASSIMP), 0, "a material list with indices but no material", CONVERT},
    {X_QUIRK_SKIN_HEADER, FOR(WINE), 0,
     "SkinWeights with no XSkinMeshHeader before them that counts them", CONVERT},
    {X_QUIRK_KEY_TYPE_3, 0, FOR(DXLIB) | FOR(DARKBASIC), "matrix keys of type 3", CONVERT},
};

const char *check_loader_name(xm_loader loader)
{
    static const char *const names[] = {
        [XM_LOADER_NONE] = "Direct3D's own parser",
        [XM_LOADER_D3DX] = "D3DX",
        [XM_LOADER_WINE] = "Wine's D3DX",
        [XM_LOADER_ASSIMP] = "Assimp",
        [XM_LOADER_IRRLICHT] = "Irrlicht",
        [XM_LOADER_PANDA3D] = "Panda3D",
        [XM_LOADER_OSG] = "OpenSceneGraph",
        [XM_LOADER_OPENBVE] = "OpenBVE",
        [XM_LOADER_DXLIB] = "DxLib",
        [XM_LOADER_DARKBASIC] = "DarkBASIC",
        [XM_LOADER_BLITZ3D] = "Blitz3D",
        [XM_LOADER_MMD] = "MikuMikuDance",
    };
    return names[loader];
}

static const rule *rule_for(x_quirk quirk, xm_loader loader)
{
    for (const rule *next = rules; next < rules + COUNT_OF(rules); next++)
        if (next->quirk == quirk && (next->refuse | next->misread) & 1U << loader)
            return next;
    return NULL;
}

void check_sighting(const x_sighting *sighting, void *context)
{
    const checker *run = context;
    xm_loader loader = run->loader;
    if (!rule_for(sighting->quirk, loader))
        loader = XM_LOADER_NONE; /* what breaks the format is worth a word for any loader */
    const rule *broken = rule_for(sighting->quirk, loader);
    char more[48] = "";
    if (sighting->count > 1)
        (void)snprintf(more, sizeof more, " (and %zu more like it)", sighting->count - 1);

    if (broken) {
        const bool refused = broken->refuse & 1U << loader;
        report_send(run->report, refused ? XM_ERROR : XM_WARNING, NULL, sighting->first,
                    "%s %s %s%s; %s", check_loader_name(loader),
                    refused || loader == XM_LOADER_NONE ? "refuses" : "misreads", broken->subject,
                    more, broken->remedy);
    } else if (sighting->quirk == X_QUIRK_UNDECLARED_TYPE) {
        report_note(run->report, sighting->first, "%s%s", sighting->repair, more);
    } else if (sighting->quirk == X_QUIRK_CONCAVE_FACE) {
        report_warning(run->report, NULL, sighting->first, "%s%s", sighting->repair, more);
    } else if (sighting->repair && sighting->quirk < X_QUIRK_FIRST_BLAMELESS) {
        report_warning(run->report, NULL, sighting->first, "%s, as xmesh convert does%s",
                       sighting->repair, more);
    }
}
