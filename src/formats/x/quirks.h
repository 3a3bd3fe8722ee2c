/* What the reader can notice about a file and a scene keeps no trace of. */
#ifndef FORMATS_X_QUIRKS_H
#define FORMATS_X_QUIRKS_H

#include "base/report.h"

typedef enum x_quirk {
    /* The file as a whole. */
    X_QUIRK_BYTE_ORDER_MARK,
    X_QUIRK_UTF16,
    X_QUIRK_HEADER_SPELLING, /* capitals, or a version other than 0302 and 0303 */
    X_QUIRK_PADDING,         /* NULs or a DOS end mark after the last object */
    X_QUIRK_NO_OBJECT,
    X_QUIRK_SHORT_BLOCKS, /* of MSZIP, which later ones refer to */
    X_QUIRK_WIDE_FLOATS,  /* 64 bits, in binary */
    X_QUIRK_HEADER_LINE,  /* the body starts on the header's line */
    X_QUIRK_HEADER_FLAGS,
    X_QUIRK_LONG_LINE,
    X_QUIRK_SHARED_LINE, /* several vectors on one line, or a brace away from its type */

    /* Spelling. */
    X_QUIRK_NO_SEPARATOR,
    X_QUIRK_AFTER_COMMA,     /* ",," or ",;" */
    X_QUIRK_STRAY_SEPARATOR, /* after a brace, or in a reference */
    X_QUIRK_LIST_SEPARATOR,
    X_QUIRK_SPLIT_LIST,
    X_QUIRK_EMPTY_ARRAY,    /* spelled as a lone ';' */
    X_QUIRK_MATRIX_END,     /* not ";;" */
    X_QUIRK_STRING_END,     /* no ';' straight after the quote */
    X_QUIRK_EMPTY_STRING,   /* in binary, in an object that the scene has no field for */
    X_QUIRK_LONE_BACKSLASH, /* in a text string */
    X_QUIRK_FINAL_BACKSLASH,
    X_QUIRK_ESCAPED_QUOTE,
    X_QUIRK_EXPONENT,
    X_QUIRK_POINTLESS_EXPONENT, /* "1e-05" */
    X_QUIRK_LEADING_POINT,      /* ".5" */
    X_QUIRK_BARE_POINT,         /* the same, or "-.5" */
    X_QUIRK_WHOLE_FLOAT,        /* "8" for a FLOAT */
    X_QUIRK_NONZERO_WHOLE_FLOAT,
    X_QUIRK_COMMA_FLOATS, /* "1,0" for two of them */
    X_QUIRK_REAL_INTEGER, /* "8.0" for a DWORD */
    X_QUIRK_NON_FINITE,
    X_QUIRK_BINARY_NON_FINITE,
    X_QUIRK_GUID_SPACES,
    X_QUIRK_NO_TEMPLATE_GUID,
    X_QUIRK_WRONG_GUID, /* in the template of an object that the scene has fields for */
    X_QUIRK_WRONG_KEYS_GUID,
    X_QUIRK_ILLEGAL_NAME, /* not [A-Za-z_][A-Za-z0-9_-]*, or a keyword */
    X_QUIRK_NON_ASCII_NAME,
    X_QUIRK_ODD_NAME,
    X_QUIRK_NAME_OVER_39,
    X_QUIRK_NAME_OVER_79,
    X_QUIRK_TYPE_CASE,
    X_QUIRK_TEXTURE_FILE_NAME, /* with that capital N */

    /* Structure. */
    X_QUIRK_STRAY_BRACE,
    X_QUIRK_OPEN_BRACE,
    X_QUIRK_SURPLUS_VALUES,
    X_QUIRK_HIGH_COUNT,
    X_QUIRK_UNREADABLE_PART,
    X_QUIRK_MISSING_VALUES, /* of an empty Mesh or TextureFilename */
    X_QUIRK_TOO_DEEP,
    X_QUIRK_LATE_VALUES, /* after a child */
    X_QUIRK_TEMPLATE_MISMATCH,
    X_QUIRK_MISPLACED,
    X_QUIRK_REPEATED_PART,
    X_QUIRK_UNNAMED_MATERIAL,     /* at the top level */
    X_QUIRK_RESERVED_STRING_TYPE, /* a value of type CSTRING or UNICODE */
    X_QUIRK_UNDECLARED_EXTENSION,
    X_QUIRK_UNDECLARED_RARE_EXTENSION, /* none of those for skins and the tick rate */
    X_QUIRK_UNDECLARED_TYPE,
    X_QUIRK_UNKNOWN_TYPE,
    X_QUIRK_OVER_200_CHILDREN,
    X_QUIRK_OVER_2000_OBJECTS,
    X_QUIRK_OVER_500_TOP_OBJECTS,
    X_QUIRK_OVER_200_TEMPLATES,
    X_QUIRK_OVER_10000_STRING_BYTES,

    /* References. */
    X_QUIRK_FORWARD_REFERENCE,
    X_QUIRK_INNER_REFERENCE, /* to a material in the same top-level object */
    X_QUIRK_GUID_REFERENCE,
    X_QUIRK_DANGLING_REFERENCE,
    X_QUIRK_MISSING_FRAME, /* of a track */
    X_QUIRK_MESH_REFERENCE,
    X_QUIRK_FRAME_REFERENCE,          /* in a frame */
    X_QUIRK_UNRAISED_MATERIAL,        /* one referred to that is nested, or comes later */
    X_QUIRK_REPEATED_MATERIAL,        /* a list has more references than the file has materials */
    X_QUIRK_MIXED_LIST,               /* in binary, a material follows a first reference */
    X_QUIRK_MATERIAL_CALLED_MATERIAL, /* at the top level, before an inline one */
    X_QUIRK_REFERENCE_AFTER_KEYS,

    /* Meshes and keys. */
    X_QUIRK_SHORT_FACE,
    X_QUIRK_NORMAL_INDICES, /* they differ from the faces' */
    X_QUIRK_SKIN_SPLIT_BY_NORMALS,
    X_QUIRK_BAD_NORMALS,
    X_QUIRK_UV_COUNT,
    X_QUIRK_FURTHER_UVS,
    X_QUIRK_COLOR_COUNT,
    X_QUIRK_BAD_COLORS,
    X_QUIRK_BAD_COLOR_INDEX,
    X_QUIRK_BYTE_COLORS,     /* from 0 to 255 */
    X_QUIRK_ONLY_IN_STREAMS, /* normals or UVs, in DeclData */
    X_QUIRK_BINARY_DECLARATION,
    X_QUIRK_BAD_STREAMS,
    X_QUIRK_BAD_DECLARATION,
    X_QUIRK_BAD_ORIGINALS,
    X_QUIRK_NO_MATERIAL_LIST,
    X_QUIRK_LONG_MATERIAL_LIST,
    X_QUIRK_ONE_MATERIAL_INDEX,
    X_QUIRK_MATERIAL_INDEX_COUNT,
    X_QUIRK_MATERIAL_COUNT,
    X_QUIRK_NO_MATERIALS, /* in a list that has indices */
    X_QUIRK_BAD_MATERIAL_INDEX,
    X_QUIRK_SKIN_HEADER,
    X_QUIRK_BAD_WEIGHT_INDEX,
    X_QUIRK_KEY_TYPE_3,
    X_QUIRK_BAD_KEYS,
    X_QUIRK_NEGATIVE_TIME,

    /* No fault of the file's, and only a note: loaders draw it so, or the scene has no room. */
    X_QUIRK_CONCAVE_FACE,
    X_QUIRK_PART_NAME,
    X_QUIRK_OBJECT_GUID,
    X_QUIRK_ROUNDED_FLOAT,
    X_QUIRK_PROGRESSIVE_MESH,
    /* These are looked for only in a lossless load. */
    X_QUIRK_COMMENT,
    X_QUIRK_POLYGON,
    X_QUIRK_EXTRA_DIGITS,
    X_QUIRK_SPLIT_VERTICES,
    X_QUIRK_INSTANCE,
    /* No fault either, but they matter enough for a warning. */
    X_QUIRK_ROUNDED_DOUBLE, /* a member that its template calls DOUBLE */
    X_QUIRK_STALE_OBJECT,

    X_QUIRK_COUNT,
    X_QUIRK_FIRST_BLAMELESS = X_QUIRK_CONCAVE_FACE
} x_quirk;

/* All the times that one quirk was met. It lasts only for the call that delivers it. */
typedef struct x_sighting {
    x_quirk quirk;
    size_t count;
    place first;
    const char *id;     /* of its warning */
    const char *repair; /* what was wrong there and what the reader made of it, if it had to act */
} x_sighting;

typedef struct x_inspector {
    void (*on_sighting)(const x_sighting *sighting, void *context);
    void *context;
} x_inspector;

#endif
