/* The state of reading one glTF file, and its steps. Each step that returns a bool gives false
 * once the document has failed. */
#ifndef FORMATS_GLTF_READ_READER_H
#define FORMATS_GLTF_READ_READER_H

#include "base/buffer.h"
#include "base/finder.h"
#include "base/name_tally.h"
#include "formats/gltf/read/document.h"
#include "scene/animation.h"

/* A buffer or a buffer view, which is located when it is first needed. Those within a GLB stay in
 * the file until they are loaded, since most can go from there straight into the scene. */
typedef struct gltf_bytes {
    const char *start; /* NULL while it is in the file */
    size_t size;
    char *owned;
    size_t file_offset;
    bool is_located;
} gltf_bytes;

typedef struct gltf_node {
    uint32_t parent; /* a node, or XM_NONE */
    uint32_t frame;  /* XM_NONE if the scene leaves it out */
    bool is_joint, is_animated;
    bool is_lifted; /* it only holds a skinned mesh, so its frame is an identity at the top */
} gltf_node;

/* What a frame's matrix cannot tell. */
typedef struct gltf_frame {
    placement rest; /* unrounded, and with the signs of the scale as the file has them */
    vector shift;   /* what centring took from its translation */
} gltf_frame;

/* A mesh where a node shows it. */
typedef struct gltf_instance {
    gltf_part node, mesh, skin;
    uint32_t frame;
    bool mirrored;
} gltf_instance;

/* Which UVs a texture takes: u' = u * by_u[0] + v * by_v[0] + offset[0], and v' likewise. */
typedef struct gltf_mapping {
    size_t set;
    double by_u[2], by_v[2], offset[2];
} gltf_mapping;

/* What a material asks of the vertices that use it. */
typedef struct gltf_look {
    bool is_read;
    uint32_t material; /* the scene's */
    gltf_mapping mapping;
    double tint[4]; /* the linear colour that multiplies vertex colours */
    bool is_opaque;
} gltf_look;

typedef struct gltf_picture {
    bool is_read;
    xm_map map; /* empty if it cannot be used */
} gltf_picture;

typedef enum gltf_loss {
    GLTF_LOST_MORPH_TARGETS,
    GLTF_LOST_MORPH_ANIMATIONS,
    GLTF_LOST_OTHER_CHANNELS,
    GLTF_LOST_CAMERAS,
    GLTF_LOST_LIGHTS,
    GLTF_LOST_PBR_VALUES,
    GLTF_LOST_CLAMPING,
    GLTF_LOST_LINES,
    GLTF_LOST_ATTRIBUTES,
    GLTF_LOST_NODES,
    GLTF_LOSS_COUNT
} gltf_loss;

typedef struct gltf_reader {
    gltf_document *file;
    const xm_load_options *options;
    xm_scene *scene;
    finder search;
    char *folder; /* NULL if no file is to be touched */

    /* One for each of the file's. The looks have one more, for primitives with no material. */
    gltf_bytes *buffers, *views;
    gltf_node *nodes;
    gltf_look *looks;
    gltf_picture *pictures;
    bool *meshes_seen;
    size_t buffer_count, view_count, node_count, material_count, picture_count;

    LIST(gltf_frame) frames; /* one for each of the scene's */
    size_t frame_capacity;
    LIST(gltf_instance) instances;

    size_t losses[GLTF_LOSS_COUNT];
    size_t not_finite, unweighted, loose_corners, stray_maps;
    name_tally missing_textures, unreadable_textures;
} gltf_reader;

/* ---- uri.c ---- */

bool gltf_is_data_uri(const char *uri);
/* The bytes of the data URI that is the owner's "uri". Free the buffer either way. */
bool gltf_decode_data_uri(gltf_document *file, const gltf_part *owner, buffer *bytes);

/* Looks for the local file that any other URI names. The map's path stays NULL if there is none.
 * The caller frees both strings either way. */
bool gltf_find_file(gltf_reader *reader, const char *uri, xm_map *map);

/* ---- buffers.c ---- */

/* The bytes of a buffer view, unpacked if they were compressed; or NULL. */
gltf_bytes *gltf_locate_view(gltf_reader *reader, const gltf_part *view);

/* Brings them into memory, and returns their start; or NULL, also if `bytes` is. */
const char *gltf_load_bytes(gltf_reader *reader, gltf_bytes *bytes);

/* ---- nodes.c ---- */

/* Makes the frames, and lists the instances. */
bool gltf_read_nodes(gltf_reader *reader);

/* ---- textures.c ---- */

/* Fills a material's map from the member `key`, such as "normalTexture", and says which UVs that
 * takes. The map stays empty if the member is absent, or its picture cannot be used. */
bool gltf_read_texture(gltf_reader *reader, const gltf_part *owner, const char *key, xm_map *map,
                       gltf_mapping *mapping);

#define GLTF_PLAIN_MAPPING ((gltf_mapping){.by_u = {1, 0}, .by_v = {0, 1}})
bool gltf_mappings_equal(const gltf_mapping *a, const gltf_mapping *b);

/* ---- materials.c ---- */

/* Adds the primitive's material to the scene, when it is first used. NULL after a failure. */
const gltf_look *gltf_look_of(gltf_reader *reader, const gltf_part *primitive);

/* ---- meshes.c ---- */

bool gltf_read_meshes(gltf_reader *reader);

/* ---- origin.c ---- */

/* Centres a model that lies too far from the origin for floats, or else warns of it. */
bool gltf_settle_origin(gltf_reader *reader);

/* ---- animations.c ---- */

bool gltf_read_animations(gltf_reader *reader);

/* ---- losses.c ---- */

/* Refuses a file that requires an extension which xmesh lacks. */
bool gltf_check_extensions(gltf_document *file);
bool gltf_refuse_extension(gltf_document *file, const gltf_part *at, const char *name);

/* Sends all the warnings and notes, each once. */
void gltf_report_losses(gltf_reader *reader);

#endif
