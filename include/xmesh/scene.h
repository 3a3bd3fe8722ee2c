/* ---- The scene ------------------------------------------------------------------------------
 *
 * Plain data, linked by index, always in Direct3D's convention: left-handed, clockwise fronts, UV
 * origin at the top left. Every pointer is NULL or its own block from malloc(). A name is NULL
 * when the object has none, and keeps the bytes that the file gave it. */

#define XM_NONE UINT32_MAX /* an index that points to nothing */

typedef enum xm_format {
    XM_FORMAT_AUTO, /* in a scene: generated, not read */
    XM_FORMAT_TEXT,
    XM_FORMAT_BINARY,
    XM_FORMAT_TZIP,
    XM_FORMAT_BZIP,
    XM_FORMAT_OBJ
} xm_format;

typedef struct xm_vec2 {
    float u, v;
} xm_vec2;

typedef struct xm_vec3 {
    float x, y, z;
} xm_vec3;

typedef struct xm_color {
    float r, g, b, a;
} xm_color;

/* Row by row, for row vectors: the translation is m[12..14], and world = local x parent's world. */
typedef struct xm_matrix {
    float m[16];
} xm_matrix;

/* A member of a .X template: `array FLOAT grid[4][n];` has the dimensions "4" and "n". */
typedef struct xm_member {
    char *type; /* a primitive in capitals, or a template's name */
    char *name;
    char **dimensions;
    size_t dimension_count;
} xm_member;

enum { XM_GUID_SIZE = 37 }; /* 8-4-4-4-12 capital hex digits and a NUL; "" for none */

typedef struct xm_restriction {
    char *name;
    char guid[XM_GUID_SIZE];
} xm_restriction;

/* A template that the file declared and xmesh does not know by itself. */
typedef struct xm_template {
    char *name;
    char guid[XM_GUID_SIZE];
    xm_member *members;
    size_t member_count;
    bool open;                    /* any child is allowed */
    xm_restriction *restrictions; /* otherwise, the types that are */
    size_t restriction_count;
} xm_template;

typedef enum xm_value_kind { XM_VALUE_INTEGER, XM_VALUE_FLOAT, XM_VALUE_STRING } xm_value_kind;

typedef struct xm_value {
    xm_value_kind kind;
    union {
        uint32_t integer; /* two's complement, where the member is signed */
        float real;
        char *string;
    };
} xm_value;

typedef struct xm_objects {
    struct xm_object *items;
    size_t count;
} xm_objects;

/* A .X object that the scene has no field for, such as an EffectInstance or a studio's own type,
 * kept so that it can be written again in any encoding. */
typedef struct xm_object {
    char *type; /* NULL for a reference to the object called `name` */
    char *name;
    xm_value *values; /* flattened, in the order of the template's members */
    size_t value_count;
    xm_objects children;
    xm_location location;
} xm_object;

enum { XM_MAX_LAYERS = 4 };

/* A terrain texture, blended by the weight of the same number in the FLOAT4 TEXCOORD1 stream. */
typedef struct xm_layer {
    char *texture, *texture_path; /* as in xm_material */
} xm_layer;

typedef struct xm_material {
    char *name;
    xm_color diffuse;
    float power;
    xm_color specular, emissive; /* alpha is unused */
    char *texture;               /* as the file wrote it, or NULL */
    char *texture_path;          /* the file that was found for it, or NULL */
    xm_layer layers[XM_MAX_LAYERS];
    size_t layer_count;
    float layer_repeat; /* how often the layers tile across the UV square */
    bool placeholder;   /* the file gave no material for the faces that use this one */
    xm_objects objects;
    xm_location location;
} xm_material;

/* Direct3D's D3DDECLTYPE. */
typedef enum xm_stream_type {
    XM_FLOAT1,
    XM_FLOAT2,
    XM_FLOAT3,
    XM_FLOAT4,
    XM_D3DCOLOR,
    XM_UBYTE4,
    XM_SHORT2,
    XM_SHORT4,
    XM_UBYTE4N,
    XM_SHORT2N,
    XM_SHORT4N,
    XM_USHORT2N,
    XM_USHORT4N,
    XM_UDEC3,
    XM_DEC3N,
    XM_FLOAT16_2,
    XM_FLOAT16_4
} xm_stream_type;

/* Direct3D's D3DDECLUSAGE. */
typedef enum xm_usage {
    XM_USAGE_POSITION,
    XM_USAGE_BLEND_WEIGHT,
    XM_USAGE_BLEND_INDICES,
    XM_USAGE_NORMAL,
    XM_USAGE_POINT_SIZE,
    XM_USAGE_TEXCOORD,
    XM_USAGE_TANGENT,
    XM_USAGE_BINORMAL,
    XM_USAGE_TESS_FACTOR,
    XM_USAGE_TRANSFORMED_POSITION,
    XM_USAGE_COLOR,
    XM_USAGE_FOG,
    XM_USAGE_DEPTH,
    XM_USAGE_SAMPLE
} xm_usage;

/* A further vertex attribute: one element of DeclData or FVFData. */
typedef struct xm_stream {
    xm_stream_type type;
    xm_usage usage;
    uint32_t usage_index, method;
    bool fvf;        /* it came from FVFData, and goes back there */
    uint32_t *words; /* xm_stream_words(type) for each vertex; floats as their bits */
} xm_stream;

/* The 32-bit words that one value of the type takes. */
size_t xm_stream_words(xm_stream_type type);

/* A posed vertex is the sum over its bones of weight x (vertex x offset x the frame's world). */
typedef struct xm_bone {
    char *name;     /* of its frame */
    uint32_t frame; /* XM_NONE when no frame has that name */
    xm_matrix offset;
    uint32_t *vertices;
    float *weights;
    size_t weight_count;
    xm_location location;
} xm_bone;

/* How xmesh made a mesh's normals, so that a pass can set them aside and make them again. */
typedef struct xm_normal_recipe {
    bool generated; /* false: they are the input's own */
    bool reversed;  /* they have since been turned against the winding */
    float crease;   /* faces that meet at more degrees than this keep a hard edge */
} xm_normal_recipe;

typedef struct xm_mesh {
    char *name;
    uint32_t frame; /* XM_NONE at the top level */
    bool instance;  /* a copy, made for a further reference to a mesh that the file stores once */

    size_t vertex_count;
    xm_vec3 *positions;
    xm_vec3 *normals; /* this and the next two are optional */
    xm_vec2 *uvs;
    xm_color *colors;
    xm_stream *streams;
    size_t stream_count;
    uint32_t *originals; /* optional: VertexDuplicationIndices, the vertex each is a copy of */

    size_t triangle_count;
    uint32_t *indices;          /* three a triangle */
    uint32_t *subsets;          /* one a triangle: its place in `materials` */
    uint32_t *smoothing_groups; /* optional, one a triangle: generated normals blend within each */
    xm_normal_recipe normal_recipe;

    uint32_t *materials; /* indices of the scene's; at least one if there is a triangle */
    size_t material_count;
    xm_bone *bones;
    size_t bone_count;
    xm_objects objects;
    xm_location location;
} xm_mesh;

typedef struct xm_frame {
    char *name;
    uint32_t parent; /* an earlier frame, or XM_NONE */
    xm_matrix matrix;
    xm_objects objects;
    xm_location location;
} xm_frame;

typedef enum xm_key_type {
    XM_KEY_ROTATION = 0, /* w, x, y, z, as .X stores it: the conjugate of the usual quaternion */
    XM_KEY_SCALE = 1,
    XM_KEY_POSITION = 2,
    XM_KEY_MATRIX = 4
} xm_key_type;

/* The floats in one key of the type: 4, 3, 3 or 16. */
size_t xm_key_floats(xm_key_type type);

typedef struct xm_channel {
    char *name;
    xm_key_type type;
    uint32_t *times; /* in ticks */
    float *values;   /* xm_key_floats(type) for each key */
    size_t key_count;
} xm_channel;

/* The keys of one frame: a .X Animation. */
typedef struct xm_track {
    char *name;
    char *frame_name;
    uint32_t frame; /* XM_NONE when no frame has that name */
    xm_channel *channels;
    size_t channel_count;
    xm_objects objects; /* AnimationOptions among them */
    xm_location location;
} xm_track;

/* A .X AnimationSet. */
typedef struct xm_animation {
    char *name;
    uint32_t ticks_per_second; /* 0 when the file does not say */
    xm_track *tracks;
    size_t track_count;
    xm_objects objects;
    xm_location location;
} xm_animation;

/* A further file that shaped the scene, or would have if it had been there. */
typedef struct xm_dependency {
    char *path;
    bool found;
} xm_dependency;

typedef struct xm_scene {
    char *path;       /* that it was read from, or NULL */
    xm_format format; /* that it was read in */
    xm_frame *frames;
    size_t frame_count;
    xm_mesh *meshes;
    size_t mesh_count;
    xm_material *materials;
    size_t material_count;
    xm_animation *animations;
    size_t animation_count;
    uint32_t ticks_per_second; /* the file's first AnimTicksPerSecond, or 0 */
    xm_template *templates;
    size_t template_count;
    xm_objects objects;
    xm_dependency *libraries; /* an OBJ's MTLs */
    size_t library_count;
} xm_scene;

/* Releases the scene and all that it points to. NULL is allowed. */
void xm_free(xm_scene *scene);

/* A copy that shares nothing with the original. */
xm_scene *xm_copy(const xm_scene *scene, xm_report *report);

/* Checks what every reader gives and every pass keeps: indices in range, finite numbers, parents
 * before children. The other functions assume it, so call it on a scene that you built. */
bool xm_validate(const xm_scene *scene, xm_report *report);
