/* xmesh: read, repair, generate and write DirectX .X meshes, and convert them from OBJ, glTF and
 * FBX and to OBJ and glTF. This header is the reference manual.
 *
 * Conventions:
 * - A zeroed options struct, or NULL, means the defaults. Where zero is a real value, another
 *   field says that it is meant.
 * - A function that can fail returns false or NULL and sends the reason to its report, which may be
 *   NULL. Running out of memory is such a failure.
 * - There is no global state: different scenes may be used on different threads.
 * - Paths are UTF-8 on Windows, and the system's own bytes elsewhere.
 * - `threads` is the most threads to use, and 0 is one per core. It never changes a result.
 */
#ifndef XMESH_H
#define XMESH_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define XM_VERSION "1.1.0"

/* The XM_VERSION of the library that is running. */
const char *xm_version(void);

/* The library's own calloc() and free(). A DLL may have another heap than the program that uses it,
 * and then these stand in wherever this header speaks of malloc() or free(). */
void *xm_allocate(size_t size);
void xm_free_memory(void *block);

/* ---- Messages ------------------------------------------------------------------------------- */

typedef enum xm_severity {
    XM_NOTE,    /* advice, or something that the format simply cannot hold */
    XM_WARNING, /* the result may not be what the author meant */
    XM_ERROR
} xm_severity;

/* A place in a file. All zero is no place in particular. */
typedef struct xm_location {
    size_t line, column; /* in text, from 1; columns count bytes */
    size_t offset;       /* in binary data, where line is 0 */
} xm_location;

/* The strings last only for the call that delivers the message. They may quote any bytes of the
 * input, so escape them for a terminal. */
typedef struct xm_message {
    xm_severity severity;
    const char *file; /* NULL when it concerns the scene */
    xm_location location;
    const char *text;
    const char *excerpt;   /* the source around the location, or NULL */
    size_t excerpt_column; /* where the location falls in the excerpt, from 1 */
    const char *id; /* of a warning, or of a note that was one: "missing-texture"; else NULL */
} xm_message;

/* Where a call sends what it has to say. Every callback is optional. */
typedef struct xm_report {
    /* Called on the caller's thread. */
    void (*on_message)(const xm_message *message, void *user);
    /* Called on the caller's thread during long work, with a share from 0 to 1. */
    void (*on_progress)(const char *stage, double share, void *user);
    /* Polled, from any thread, while a file is written: true abandons it and keeps the old one. */
    bool (*should_stop)(void *user);
    void *user;

    size_t errors, warnings; /* running totals */
    size_t losses;           /* messages which said that part of the input was left out */

    const char *allow; /* optional: the IDs of warnings that become notes, between commas */
} xm_report;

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
    XM_FORMAT_OBJ,
    XM_FORMAT_GLB, /* VRM too */
    XM_FORMAT_GLTF,
    XM_FORMAT_FBX /* read, but not written */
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
    char *path; /* the file that was found for an EffectInstance or its texture parameter */
} xm_object;

enum { XM_MAX_LAYERS = 4 };

/* A terrain texture, blended by the weight of the same number in the FLOAT4 TEXCOORD1 stream. */
typedef struct xm_layer {
    char *texture, *texture_path; /* as in xm_material */
} xm_layer;

/* A further picture of a material. */
typedef xm_layer xm_map;

typedef enum xm_alpha_mode {
    XM_ALPHA_AUTO, /* the file does not say, so the colour and the texture's pixels decide */
    XM_ALPHA_OPAQUE,
    XM_ALPHA_MASK,
    XM_ALPHA_BLEND
} xm_alpha_mode;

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
    /* In a copy of an earlier material, how many bytes end its name only to tell them apart. */
    size_t copy_suffix_length;

    /* A .X holds these three only as parameters of an effect. Green is up in a normal map, as in
     * glTF, OBJ and FBX. */
    xm_map normal_map, specular_map, emissive_map;
    xm_map sphere_map; /* MikuMikuDance's, which a .X spells "texture.png*sphere.sph" */
    xm_alpha_mode alpha_mode;
    float alpha_cutoff; /* for XM_ALPHA_MASK */
    bool double_sided;
    float layer_repeats[XM_MAX_LAYERS]; /* each layer's own, or 0 for `layer_repeat` */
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
    /* The rate that holds while ticks_per_second is 0. Loading sets it from the keys, so that
     * editing them keeps the speed. It is not saved. If it is 0 too, each call judges the keys
     * anew. */
    uint32_t assumed_ticks_per_second;
} xm_animation;

/* A further file that shaped the scene, or would have if it had been there. */
typedef struct xm_dependency {
    char *path;
    bool found;
    uint64_t size;    /* in `searched`: of a file that was found, before it was read */
    int64_t modified; /* the same, in nanoseconds since 1970 */
} xm_dependency;

/* A picture that the model's file held. A texture or map of this name means it, unless a file was
 * found for that. */
typedef struct xm_image {
    char *name;  /* a bare file name, with the extension of its content */
    void *bytes; /* as that file would hold them */
    size_t size;
} xm_image;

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
    xm_dependency *libraries; /* an OBJ's MTLs, or a glTF's buffers */
    size_t library_count;
    xm_image *images;
    size_t image_count;
    xm_dependency *searched; /* every path at which a library or a texture was looked for */
    size_t searched_count;
    double origin[3]; /* what centring took away: a point's true place is its own plus this */
} xm_scene;

/* Releases the scene and all that it points to. NULL is allowed. */
void xm_free(xm_scene *scene);

/* A copy that shares nothing with the original. */
xm_scene *xm_copy(const xm_scene *scene, xm_report *report);

/* Checks what every reader gives and every pass keeps: indices in range, finite numbers, parents
 * before children. The other functions assume it, so call it on a scene that you built. */
bool xm_validate(const xm_scene *scene, xm_report *report);

/* ---- Loading and saving --------------------------------------------------------------------- */

/* Remembers the folders that were listed in search of a name in another letter case, so that a
 * batch lists each once. Any number of threads may share one. */
typedef struct xm_folder_cache xm_folder_cache;

/* NULL when memory runs out. */
xm_folder_cache *xm_folder_cache_new(void);
void xm_folder_cache_free(xm_folder_cache *cache);

typedef struct xm_load_options {
    bool as_is;          /* an OBJ is already in Direct3D's convention */
    bool opaque;         /* every material's alpha becomes 1 */
    bool fix_concave;    /* cut a .X file's polygons along their outlines, not as Direct3D's fans */
    bool fix_weights;    /* negative bone weights become 0, and each vertex's sum to 1 */
    const char *charset; /* of the paths inside the file, such as "Shift-JIS"; for finding them */
    xm_folder_cache *folder_cache; /* optional */
    unsigned threads;
    /* Where the file has more digits than floats would keep so far from the origin, subtract an
     * offset before rounding, and put it in the scene's `origin`. */
    bool center;
    /* Also count as losses what only the file's own text held: comments, polygons, loose vertices
     * and digits beyond a float's. It is slower, and meant for replacing that file. */
    bool lossless;
} xm_load_options;

/* Reads a .X in any encoding, an OBJ with its MTLs, a glTF, GLB or VRM with its buffers, or an FBX,
 * and looks for the textures. The content decides which. glTF and FBX come in metres with Y up, and
 * their embedded pictures become the scene's images. A path of "-" is standard input. */
xm_scene *xm_load(const char *path, const xm_load_options *options, xm_report *report);

/* The same from memory. `path` names the data in messages and is where MTLs, buffers and textures
 * are looked for; with NULL no file is touched. */
xm_scene *xm_load_memory(const void *data, size_t size, const char *path,
                         const xm_load_options *options, xm_report *report);

/* As xm_load and xm_load_memory, for .X alone. A program that loads only so, and then measures and
 * poses, needs no library but zlib beside the static libxmesh. */
xm_scene *xm_load_x(const char *path, const xm_load_options *options, xm_report *report);
xm_scene *xm_load_x_memory(const void *data, size_t size, const char *path,
                           const xm_load_options *options, xm_report *report);

typedef enum xm_texture_paths {
    XM_TEXTURES_AUTO,     /* KEEP from .X to .X, else RELATIVE */
    XM_TEXTURES_RELATIVE, /* the path of the found file, relative to the output */
    XM_TEXTURES_NAME,     /* the bare file name */
    XM_TEXTURES_KEEP      /* as the input wrote it */
} xm_texture_paths;

typedef struct xm_save_options {
    /* AUTO: OBJ, GLB or glTF if the path ends so, else a .X scene's own encoding, else text. */
    xm_format format;
    xm_texture_paths textures;
    bool as_is;          /* write an OBJ in Direct3D's convention */
    const char *charset; /* in which to write the paths of the textures that were found */
    bool strict;         /* write nothing if the report has counted a warning */
    bool lossless;       /* write nothing if the report has counted a loss */
    unsigned threads;
    uint64_t *bytes_written; /* if given, receives the size of the file at `path` */
} xm_save_options;

/* The first line of every OBJ and MTL that xmesh writes. */
#define XM_OBJ_MARK "# Written by xmesh"

/* Writes the scene. The file appears whole or not at all; "-" (standard output), devices and pipes
 * are written directly. An OBJ gets an MTL of the same stem beside it, and a .gltf a .bin. A GLB
 * holds its textures; for the other formats, the scene's images are written beside the file. */
bool xm_save(const xm_scene *scene, const char *path, const xm_save_options *options,
             xm_report *report);

/* Returns the file's bytes, to be released with free(). An OBJ comes without its MTL, and neither
 * it nor a .X has the scene's images. A .gltf holds its buffer and images itself. */
void *xm_save_memory(const xm_scene *scene, size_t *size, const xm_save_options *options,
                     xm_report *report);

/* ---- Measuring and posing ------------------------------------------------------------------- */

/* Counts as stored, so without instances. Geometry is under the frames' matrices, unskinned, over
 * the vertices that triangles use. */
typedef struct xm_measures {
    size_t vertices, triangles;
    xm_vec3 min, max; /* zero without a triangle */
    double area;
    double signed_volume; /* positive for a closed surface that faces outward */
    bool has_normals;
    double normals_agree; /* the share of triangles whose normals point the way they face */
} xm_measures;

bool xm_measure(const xm_scene *scene, xm_measures *measures, xm_report *report);

/* The same of the skinned model, as a game draws it: at that many seconds into the animation, or at
 * rest if that is NULL. */
bool xm_measure_pose(const xm_scene *scene, const xm_animation *animation, double seconds,
                     xm_measures *measures, xm_report *report);

/* The length of an animation, which runs from its first key to its last. Where the file states no
 * rate it is 4800 ticks a second, or 30 if the keys are so close that they must count frames. */
double xm_animation_seconds(const xm_animation *animation);

/* Fills `world`, one matrix a frame, for that many seconds after the animation's first key, or at
 * rest if it is NULL. Beyond its ends the animation holds still. */
void xm_pose(const xm_scene *scene, const xm_animation *animation, double seconds,
             xm_matrix *world);

/* Fills in the mesh's vertices in world space under a pose, skinned if it has bones. Weights are
 * scaled to sum to 1, and a vertex with none follows the mesh's frame. `normals` may be NULL. */
bool xm_pose_mesh(const xm_mesh *mesh, const xm_matrix *world, xm_vec3 *positions, xm_vec3 *normals,
                  xm_report *report);

/* ---- Editing --------------------------------------------------------------------------------
 *
 * Each changes the scene in place, and they combine best in the order given here, before the
 * passes. After a failure the scene is still valid, though part of the edit may have been made.
 *
 * A pattern matches a whole name, and `*` in it matches any text. One that matches nothing is a
 * warning. A mesh with no name goes by its frame's. A texture goes by its path or its bare name, in
 * any letter case. */

/* Puts a copy of all that `other` holds into the scene. A name that the scene already has gets a
 * number, and what refers to it follows. Textures keep their paths as written and as found, so save
 * with XM_TEXTURES_RELATIVE if the two came from different folders. */
bool xm_add(xm_scene *scene, const xm_scene *other, xm_report *report);

/* Adds the animations of `other`, each at its own tick rate. A track goes to the frame of its name,
 * or else to the only one whose name differs just in letter case, punctuation or a namespace.
 * Tracks with no frame are left out. It says how many matched, and warns if the skeletons differ in
 * units or rest pose. If `other` has a path and one animation, that is named after the file. */
bool xm_add_animations(xm_scene *scene, const xm_scene *other, xm_report *report);

/* States how many ticks make a second. The keys stay as they are, so the speed changes. */
void xm_state_ticks(xm_scene *scene, uint32_t ticks_per_second);

/* A part of a timeline, in ticks, with both of its ends. */
typedef struct xm_clip {
    const char *name;
    uint32_t first, last;
} xm_clip;

/* Reads a file that has NAME FIRST LAST on each line, and warns of what may be a further column.
 * Returns one block, to be released with free(). */
xm_clip *xm_load_clips(const char *path, size_t *count, xm_report *report);

/* Replaces the timeline with an animation for each clip, which starts at tick 0. Of several
 * animations, the timeline is the first that has keys in the clip's range, together with those that
 * move other frames at the same rate. The rest stay. */
bool xm_cut_clips(xm_scene *scene, const xm_clip *clips, size_t count, xm_report *report);

typedef enum xm_kind {
    XM_KIND_MESH,
    XM_KIND_FRAME, /* bones too */
    XM_KIND_MATERIAL,
    XM_KIND_ANIMATION,
    XM_KIND_TEXTURE,
    /* Only xm_drop takes the rest. Patterns choose the meshes or materials that lose them. */
    XM_KIND_UVS,
    XM_KIND_COLORS,
    XM_KIND_SKIN,
    XM_KIND_EFFECTS
} xm_kind;

/* Drops everything of the kind that no pattern matches. A frame keeps what lies below it, the
 * frames above it, and the bones that its meshes need. */
bool xm_keep(xm_scene *scene, xm_kind kind, const char *const *patterns, size_t count,
             xm_report *report);

/* Drops what the pattern matches, and the materials and images that only it used. A material takes
 * its triangles with it. A frame takes all that lies below it, and a bone's weights go to the
 * nearest frame above that stays. A mesh that loses its skin keeps the shape of its rest pose.
 *
 * A NULL pattern drops all of the kind. For frames and materials that keeps the triangles: in their
 * rest pose at the top level, or in one plain material. */
bool xm_drop(xm_scene *scene, xm_kind kind, const char *pattern, xm_report *report);

/* Renames what the pattern matches, with the bones, tracks, references and images that go by that
 * name. Each `*` in `name` stands for what the pattern's matched, in order. A renamed texture is
 * looked for again; no file is renamed. */
bool xm_rename(xm_scene *scene, xm_kind kind, const char *pattern, const char *name,
               xm_report *report);

/* Makes a static model of the pose at that many seconds into one of the scene's animations, or of
 * the rest pose if that is NULL. Skins, animations and the frames of bones go. */
bool xm_bake_pose(xm_scene *scene, const xm_animation *animation, double seconds,
                  xm_report *report);

/* ---- Back faces, ticks and clips ----------------------------------------------------------------
 *
 * These come after the passes. */

/* Adds a back face to each triangle whose material is `double_sided`, and clears that flag. */
bool xm_add_back_faces(xm_scene *scene, xm_report *report);

/* Gives every animation that many ticks a second, at the same speed. Where keys fall between the
 * ticks, the motion is sampled at the ticks on both sides. */
bool xm_set_ticks(xm_scene *scene, uint32_t ticks_per_second, xm_report *report);

/* Makes one animation of all, in a row, at the highest of their rates. A frame that a clip does not
 * move is at rest during it. A single animation stays as it is. Returns where each lies, as
 * xm_load_clips does. */
xm_clip *xm_join_clips(xm_scene *scene, size_t *count, xm_report *report);

/* A new scene of the frames and one of the animations, for engines that load each from a file. */
xm_scene *xm_copy_clip(const xm_scene *scene, const xm_animation *animation, xm_report *report);

/* ---- Passes ---------------------------------------------------------------------------------
 *
 * Each changes the scene in place, and they combine best in the order given here. After a failure
 * the scene is still valid, though some of its meshes may have changed. Frames, skins and
 * animations follow. A pass that renumbers a mesh's vertices or triangles drops the objects that
 * hold the old numbers (FaceAdjacency, PMInfo), with a warning. */

/* In the scene's space. Reading OBJ or glTF mirrors Z, so the file's +Z is XM_AXIS_MINUS_Z. */
typedef enum xm_axis { XM_AXIS_Y, XM_AXIS_Z, XM_AXIS_MINUS_Z } xm_axis;

typedef struct xm_transform_options {
    xm_axis up;        /* the axis that is up now; it is turned to be Y */
    xm_vec3 scale;     /* all zero for none; after a mirroring one, faces still point outward */
    bool center;       /* move the middle of the bounding box to the origin */
    xm_vec3 rotate;    /* after the scale: degrees about X, then Y, then Z */
    float fit;         /* then scale evenly to this height; 0 for none */
    bool ground;       /* after `center`: move the middle of the box's floor to the origin */
    xm_vec3 translate; /* last of all */
} xm_transform_options;

/* Applies `up`, `scale`, `rotate`, `fit`, `center`, `ground` and `translate`, in that order.
 * Unequal scales are refused where they would shear an animated frame. */
bool xm_transform(xm_scene *scene, const xm_transform_options *options, xm_report *report);

typedef struct xm_flip_options {
    bool z; /* mirror in Z; faces and normals stay outward */
    bool winding, normals, u, v;
} xm_flip_options;

/* Each flip does its one thing, and a second undoes it. U and V become 1 - U and 1 - V, which
 * rounds; the others are exact. */
bool xm_flip(xm_scene *scene, const xm_flip_options *options, xm_report *report);

/* Makes one mesh of all, with their frames' matrices baked in. Frames that only held meshes go.
 * If the scene is skinned or its meshes are animated, each rigid part gets a bone: the frame that
 * moves it. */
bool xm_merge(xm_scene *scene, xm_report *report);

typedef struct xm_weld_options {
    float distance; /* 0 joins only vertices that are equal */
    unsigned threads;
} xm_weld_options;

/* Joins the equal vertices of each mesh, and drops those that no triangle uses. With a distance,
 * near vertices first move to one point, and triangles that this collapses are dropped. Vertices
 * stay apart where UVs, colours, further streams, bone weights or the input's own normals differ.
 * Generated normals are made again. */
bool xm_weld(xm_scene *scene, const xm_weld_options *options, xm_report *report);

typedef enum xm_normals_mode {
    XM_NORMALS_KEEP,   /* keep the input's own, and generate those that are missing */
    XM_NORMALS_SMOOTH, /* generate all, smooth wherever there is no crease */
    XM_NORMALS_FLAT,
    XM_NORMALS_NONE
} xm_normals_mode;

typedef struct xm_normals_options {
    xm_normals_mode mode;
    bool use_crease;
    float crease; /* faces that meet at more degrees than this, 0 to 180, keep a hard edge */
    unsigned threads;
} xm_normals_options;

/* Generated normals are weighted by angle, smooth across UV seams, and point the way that the
 * triangles face in the world, under a mirroring frame too. To weld across the input's
 * own normals, call this with XM_NORMALS_NONE before xm_weld, and with the mode wanted after it. */
bool xm_normals(xm_scene *scene, const xm_normals_options *options, xm_report *report);

typedef struct xm_simplify_result {
    double ratio; /* the share of the triangles that is left */
    double error; /* an estimate of how far the surface moved, as a share of the scene's size */
} xm_simplify_result;

typedef struct xm_simplify_options {
    float ratio; /* the share of the triangles to keep, up to 1; the default is a half */
    unsigned threads;
    xm_simplify_result *result; /* if given, receives what was reached */
    bool cross_seams; /* UV, colour and material seams may move, so that the ratio is reached */
} xm_simplify_options;

/* Collapses edges, keeping every material, and opening no crack at seams, between materials or
 * between meshes that touch. If these put the ratio out of reach, it stops at an error of 5%,
 * and a note says which ratio it reached. Generated normals, and flat ones, are made again. */
bool xm_simplify(xm_scene *scene, const xm_simplify_options *options, xm_report *report);

/* Gives each mesh that has UVs and normals a FLOAT3 tangent (along U) and binormal (along V)
 * stream, in place of any that it had. Vertices are split where the texture is mirrored. */
bool xm_tangents(xm_scene *scene, xm_report *report);

typedef struct xm_optimize_options {
    unsigned threads;
} xm_optimize_options;

/* Joins equal vertices, drops triangles that have two corners at one point, sorts the rest by
 * material, and orders triangles and vertices for the GPU's caches. */
bool xm_optimize(xm_scene *scene, const xm_optimize_options *options, xm_report *report);

typedef struct xm_split_options {
    uint32_t limit; /* at least 3; the default is 65535, for 16-bit indices */
} xm_split_options;

/* Cuts each mesh that has more vertices or triangles than the limit into several that do not. It
 * also cuts one with more materials or bones than Wine's D3DX takes. The first piece keeps
 * the name, and the others get NAME_2, NAME_3 and so on, skipping names that other meshes have. */
bool xm_split(xm_scene *scene, const xm_split_options *options, xm_report *report);

/* Keeps the largest `most` bone weights of each vertex, and scales them to sum to 1. */
bool xm_limit_weights(xm_scene *scene, uint32_t most, xm_report *report);

/* Cuts each mesh that has more than `most` bones into several that do not. */
bool xm_limit_bones(xm_scene *scene, uint32_t most, xm_report *report);

/* ---- Textures and character sets ------------------------------------------------------------- */

typedef enum xm_image_format {
    XM_IMAGE_KEEP, /* or PNG, for a picture that has to change and whose form xmesh cannot write */
    XM_IMAGE_PNG,
    XM_IMAGE_BMP,
    XM_IMAGE_TGA,
    XM_IMAGE_DDS /* DXT1, or DXT5 with alpha, with mipmaps */
} xm_image_format;

typedef struct xm_texture_options {
    xm_image_format format;
    uint32_t size; /* if not 0, each side becomes a power of two of at most this */
    unsigned threads;
} xm_texture_options;

/* Converts each texture that is not yet as the options want it into one of the scene's images, to
 * which its materials then refer. One that cannot be read stays as it is, with a warning. */
bool xm_convert_textures(xm_scene *scene, const xm_texture_options *options, xm_report *report);

/* Converts every name, path and string from one character set to another, where NULL is UTF-8. One
 * that cannot be converted stays as it is, with a warning. Save with `charset` set to `to`. */
bool xm_recode(xm_scene *scene, const char *from, const char *to, xm_report *report);

/* ---- Effects -------------------------------------------------------------------------------- */

typedef struct xm_effect_options {
    /* The .fx as the model is to name it. With NULL, a material with layers gets xmesh_terrain.fx
     * and any other xmesh_model.fx. These join the scene's images, so xm_save writes them beside a
     * .X, unless a file of that name is there. */
    const char *file;
    /* Where that file is now, or NULL. If it is source, the parameters get the names that it
     * declares for them. */
    const char *path;
} xm_effect_options;

/* Gives each material an EffectInstance with its colours, texture and layers, and moves its normal,
 * specular and emissive maps there. An instance that it had already keeps its other parameters.
 * A normal map also needs xm_tangents. */
bool xm_add_effects(xm_scene *scene, const xm_effect_options *options, xm_report *report);

/* ---- Shapes --------------------------------------------------------------------------------- */

typedef enum xm_shape_kind {
    XM_SHAPE_BOX,
    XM_SHAPE_CYLINDER,
    XM_SHAPE_SPHERE,
    XM_SHAPE_TEAPOT,
    XM_SHAPE_TORUS
} xm_shape_kind;

/* A shape ignores the sizes that it does not have. */
typedef struct xm_shape_options {
    xm_shape_kind kind;
    xm_vec3 size;      /* of a box: 1, 1, 1 */
    float radius;      /* 1; of a torus's ring, and of a teapot's body */
    float length;      /* of a cylinder: twice the radius */
    float tube_radius; /* of a torus: a quarter of the radius */
    /* Around the Y axis and along it: cylinder 32, 1; sphere 32, 16; torus 32, 16 around the tube.
     * For a box, across and up each side: 1, 1. For a teapot, of each patch: 8, 8. The second
     * follows the first in these proportions, though a cylinder's stays 1. */
    uint32_t segments[2];
} xm_shape_options;

/* A scene of one mesh, with outward normals and UVs. Its axis is Y, and the origin is halfway up.
 * It may have up to 100 million triangles. */
xm_scene *xm_shape(const xm_shape_options *options, xm_report *report);

/* ---- Heightmaps ----------------------------------------------------------------------------- */

enum { XM_MAX_HEIGHTMAP_SIDE = 1 << 18, XM_MAX_BAKE_SIZE = 16384 };

typedef enum xm_coordinates {
    XM_COORDINATES_NONE,
    XM_COORDINATES_PLANAR,      /* east and north, in metres, feet or the like */
    XM_COORDINATES_DEGREES,     /* longitude and latitude */
    XM_COORDINATES_WEB_MERCATOR /* planar, and stretched more the further from the equator */
} xm_coordinates;

enum { XM_CRS_SIZE = 96 };

/* Where a map lies on the Earth, in its own coordinates. It is all zero if its files do not say. */
typedef struct xm_map_position {
    xm_coordinates coordinates;
    double west, north;    /* of the middle of the first sample */
    double step_x, step_y; /* from one sample to the next, east and south; both are above 0 */
    char crs[XM_CRS_SIZE]; /* the system: "EPSG:32632", or else its name, or else "" */
} xm_map_position;

/* Plain data, like a scene. One that you fill in needs the size, the samples, and their true `min`,
 * `max` and `voids`. */
typedef struct xm_heightmap {
    char *path;                 /* for messages, or NULL */
    size_t width, height;       /* from 2 to XM_MAX_HEIGHTMAP_SIDE */
    float *samples;             /* as decoded, top (north) row first; a void is NaN */
    float min, max;             /* voids left out */
    size_t voids;               /* fewer than all */
    float type_min, type_max;   /* the sample type's whole range; 0 to 1 for floats */
    bool elevation;             /* the samples are metres */
    float spacing_x, spacing_z; /* in metres, or 0 where the file does not say */
    xm_map_position position;
} xm_heightmap;

typedef enum xm_decode { XM_DECODE_NONE, XM_DECODE_TERRAIN_RGB, XM_DECODE_TERRARIUM } xm_decode;

typedef enum xm_height_channel {
    XM_CHANNEL_BRIGHTNESS,
    XM_CHANNEL_RED,
    XM_CHANNEL_GREEN,
    XM_CHANNEL_BLUE,
    XM_CHANNEL_ALPHA
} xm_height_channel;

typedef enum xm_raw_type {
    XM_RAW_AUTO,
    XM_RAW_U8,
    XM_RAW_U16,
    XM_RAW_I16,
    XM_RAW_F16,
    XM_RAW_F32
} xm_raw_type;

typedef enum xm_endian { XM_ENDIAN_AUTO, XM_ENDIAN_LITTLE, XM_ENDIAN_BIG } xm_endian;

typedef struct xm_heightmap_options {
    xm_decode decode; /* how an image packs metres into its colours */
    xm_height_channel channel;
    /* For a file with no header. What is left at zero is worked out, and told in a note. */
    size_t raw_width, raw_height;
    xm_raw_type raw_type;
    xm_endian raw_endian;
    bool flip_rows;    /* the first row is the south one */
    bool for_one_grid; /* refuse, before decoding it, a map too large for an untiled full grid */
    unsigned threads;

    bool use_nodata;
    float nodata; /* a further value that means void, as stored: before any scale or unit */

    /* A part of the map, by one of these at most. What lies outside the map is left out. */
    size_t crop_x, crop_y;          /* in samples from the top left */
    size_t crop_width, crop_height; /* 0 wide is all */
    bool use_bounds;
    double west, south, east, north; /* in the map's own coordinates; samples on the line are in */

    /* If not 0, the part is given this many samples along its longer side, over the same ground. */
    size_t resample;

    /* Optional. It is told each side file's path before that is looked for, so that a build can
     * watch it. Returning false fails the load as out of memory. */
    bool (*on_side_file)(const char *path, void *context);
    void *context;
} xm_heightmap_options;

/* Whether the name ends as a heightmap's does. The file is not opened. */
bool xm_is_heightmap_path(const char *path);

/* Reads PNG, BMP, TGA, JPEG, WebP, PGM, PPM, TIFF and GeoTIFF, SRTM .hgt, ESRI .asc, or bare
 * samples. A path of "-" is standard input. World files, .prj, .aux.xml and .msk files beside it
 * are read too. */
xm_heightmap *xm_load_heightmap(const char *path, const xm_heightmap_options *options,
                                xm_report *report);

/* Joins files into one map, by their coordinates or by the _x0_y0 in their names. Their edges may
 * overlap or abut, and ground that no file covers is void. Only the files that a crop or bounds
 * touch are decoded, one at a time. */
xm_heightmap *xm_load_mosaic(const char *const *paths, size_t count,
                             const xm_heightmap_options *options, xm_report *report);

/* One map from memory, with no side files. `path` may be NULL; its ending tells the forms that have
 * no header. */
xm_heightmap *xm_load_heightmap_memory(const void *data, size_t size, const char *path,
                                       const xm_heightmap_options *options, xm_report *report);

/* NULL is allowed. */
void xm_free_heightmap(xm_heightmap *map);

/* Applied in this order. */
typedef struct xm_filter_options {
    bool invert;
    float blur;    /* the Gaussian's standard deviation, in samples */
    float gamma;   /* heights from 0 to 1 are raised to this power; 0 is 1 */
    bool absolute; /* invert and gamma work on the sample type's range, not the map's own */
    unsigned threads;
} xm_filter_options;

/* Changes the samples, `min` and `max`. Voids stay voids, and do not affect their neighbours. */
bool xm_filter_heightmap(xm_heightmap *map, const xm_filter_options *options, xm_report *report);

/* ---- Terrain --------------------------------------------------------------------------------
 *
 * The sample in column c and row r of a W x H map is at x = c * spacing_x and
 * z = (H - 1 - r) * spacing_z, with u = c / (W - 1) and v = r / (H - 1). */

typedef enum xm_voids { XM_VOIDS_FILL, XM_VOIDS_HOLE } xm_voids;

/* A layer with a range of heights or slopes is painted over the others there, with soft edges. */
typedef struct xm_layer_options {
    bool use_height, use_slope;
    float height_min, height_max; /* in the terrain's units */
    float slope_min, slope_max;   /* in degrees from level */
    float repeat;                 /* in place of `layer_repeat` */
} xm_layer_options;

typedef struct xm_terrain_options {
    /* The heights of the lowest and the highest sample. Without them elevation data keeps its
     * metres, and other maps go from 0 to a tenth of the longer side. */
    bool use_height;
    float height_min, height_max;
    bool absolute;              /* they stand for the sample type's whole range instead */
    float spacing_x, spacing_z; /* default: the map's, else 1 */

    /* With neither limit every sample is a vertex. With both, the first to be met ends the work. */
    bool use_error;
    float error;      /* no sample is further than this above or below the surface */
    size_t triangles; /* at most this many, skirts and water included */

    size_t tile; /* one mesh for each square of this many cells a side */
    float skirt; /* the depth of a rim that hangs from the edges of each mesh */
    xm_voids voids;

    const char *layers[XM_MAX_LAYERS]; /* paths of textures, low to high; the rest are NULL */
    float layer_repeat;                /* default 8 */
    size_t bake_size;                  /* in pixels a side; default: to suit the map and layers */
    const char *texture;               /* the material's, such as the baked one */

    unsigned threads;
    float *error_reached; /* if given, receives the furthest that a sample is from the surface */

    /* The layers without a range share the heights in equal bands, or are weighed by the red,
     * green, blue and alpha of the picture at `splat`. */
    xm_layer_options layer_options[XM_MAX_LAYERS];
    const char *splat;

    /* In place of layers, the bake can take its colours from one of these. */
    const char *drape; /* a picture's path; it is placed by its coordinates if it has any */
    bool tint;         /* natural colours, by height and slope */

    /* The sun bakes light, shadows and ambient occlusion. The material is then emissive, so that it
     * is not shaded twice, and does not list the layers, which have no light. */
    bool use_sun, use_water;
    float sun_azimuth;   /* in degrees: 0 is north (+Z), and 90 east (+X) */
    float sun_elevation; /* in degrees above the horizon, up to 90 */
    float water;         /* the height of a mesh called "water" */
} xm_terrain_options;

/* Makes a scene with normals, UVs and one material, and another for any water. */
xm_scene *xm_terrain(const xm_heightmap *map, const xm_terrain_options *options, xm_report *report);

/* Makes the level of detail that follows one of `last_triangles`: the closest fit to the map in
 * half as many, or in the fewest that cover it. The options' own two limits are ignored. */
xm_scene *xm_terrain_level(const xm_heightmap *map, size_t last_triangles,
                           const xm_terrain_options *options, xm_report *report);

/* These return the bytes of a PNG that drapes over the terrain of the same options, to be released
 * with free(). The first holds the layers, tint or drape, under the sun if there is one. The second
 * holds each sample's normal, in Direct3D's convention: red along U (+X), green along V (-Z) and
 * blue up. */
void *xm_bake_layers(const xm_heightmap *map, size_t *size, const xm_terrain_options *options,
                     xm_report *report);
void *xm_bake_normals(const xm_heightmap *map, size_t *size, const xm_terrain_options *options,
                      xm_report *report);

enum { XM_MAX_TILE_LEVELS = 16 };

/* One tile at one level of detail. All that it points to lasts only for the call that takes it. */
typedef struct xm_tile {
    size_t column, row; /* from the top left */
    unsigned level;     /* from 0, the finest */
    xm_vec3 origin;     /* adding it to a vertex gives its place in the terrain, with no rounding */
    float error;        /* no sample is further than this from the surface */
    xm_scene *scene;    /* yours to change; the first material is the ground's, with no texture */
    /* PNGs that serve all the tile's levels, or NULL. With either, the UVs are the tile's own, and
     * its edges run through the middles of the outer pixels. */
    const void *texture, *normal_map;
    size_t texture_size, normal_map_size;
} xm_tile;

typedef struct xm_tile_options {
    unsigned levels;  /* further ones, each with half the last's triangles */
    bool no_skirts;   /* by default, skirts are deep enough to hide the gap between any levels */
    bool normal_maps; /* bake one for each tile */
    /* Called on the caller's thread, tile by tile in rows, and level by level. Returning false ends
     * the work as a failure, with no message. */
    bool (*take)(const xm_tile *tile, void *context);
    void *context;
} xm_tile_options;

/* Makes a scene for each tile and level, and holds only a few at a time. Tiles of one level meet
 * exactly. `bake_size` is that of each tile's pictures, and `error_reached` is level 0's. */
bool xm_terrain_tiles(const xm_heightmap *map, const xm_terrain_options *options,
                      const xm_tile_options *tile_options, xm_report *report);

/* ---- Checking ------------------------------------------------------------------------------- */

/* A program that loads .X, and has needs of its own. */
typedef enum xm_loader {
    XM_LOADER_NONE, /* only what is wrong for every loader */
    XM_LOADER_D3DX,
    XM_LOADER_WINE,
    XM_LOADER_ASSIMP,
    XM_LOADER_IRRLICHT,
    XM_LOADER_PANDA3D,
    XM_LOADER_OSG,
    XM_LOADER_OPENBVE,
    XM_LOADER_DXLIB,
    XM_LOADER_DARKBASIC,
    XM_LOADER_BLITZ3D,
    XM_LOADER_MMD,
    XM_LOADER_MONOGAME,
    XM_LOADER_LUANTI,
    XM_LOADER_BVE,
    XM_LOADER_GAMEGURU,
    XM_LOADER_XNA,
    XM_LOADER_ZOMBOID,
    XM_LOADER_AGK
} xm_loader;

typedef struct xm_check_options {
    xm_loader loader;
    xm_load_options load; /* for xm_check_file */
} xm_check_options;

/* Says why a model would be black, invisible or refused: inside-out meshes, normals against the
 * winding, missing textures, degenerate triangles, bad weights, names that match no frame, and what
 * the loader cannot take. Each kind of finding is one message, with a count, its first place and
 * the `xmesh convert` option that fixes it. False if one was an error, or memory ran out. */
bool xm_check(const xm_scene *scene, const xm_check_options *options, xm_report *report);

/* Loads the file and checks it. It also finds the spellings that the loader refuses, such as
 * exponents and undeclared templates, of which a scene keeps no trace. */
bool xm_check_file(const char *path, const xm_check_options *options, xm_report *report);

/* ---- Adapting a scene to an engine ----------------------------------------------------------
 *
 * Together these do all that `xmesh convert --for` does to a scene. Each changes only what the
 * engine needs changed, says so in a note, and warns of what cannot be done. They leave the choice
 * of an encoding to xm_save, where text suits every engine. For an engine that has one
 * timeline, call xm_join_clips before the last of them. */

typedef struct xm_adapt_options {
    xm_loader loader;
    /* Where the model is to be saved, if its texture paths will be relative to that. With NULL
     * they are taken to be bare names. */
    const char *path;
    const char *charset; /* in which those paths will be written, or NULL for UTF-8 */

    /* What the caller has settled, and is to stay as it is. */
    bool keep_ticks;  /* the animations' rates */
    bool keep_forms;  /* the textures' file formats */
    bool keep_sizes;  /* the textures' sizes */
    bool keep_paths;  /* the textures' names */
    bool keep_limits; /* the vertices and bones of a mesh, and the weights of a vertex */
    unsigned threads;
} xm_adapt_options;

/* Each texture whose form, size or name the engine cannot take becomes one of the scene's images
 * that it can, and is so written beside the model. */
bool xm_adapt_textures(xm_scene *scene, const xm_adapt_options *options, xm_report *report);

/* Gives the animations the engine's tick rate at the same speed, and every vertex of a skin weights
 * that sum to 1. For an engine without skins it bakes the rest pose. Call it before the passes. */
bool xm_adapt_motion(xm_scene *scene, const xm_adapt_options *options, xm_report *report);

/* Fits keys, meshes, frames, names and further objects to the engine. Call it after
 * the passes. */
bool xm_adapt_structure(xm_scene *scene, const xm_adapt_options *options, xm_report *report);

#ifdef __cplusplus
}
#endif

#endif
