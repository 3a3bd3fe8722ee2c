/* The state of writing one glTF file, and its steps. A step that runs out of memory sets the
 * draft's `failed`. One that returns false has reported some other error. */
#ifndef FORMATS_GLTF_WRITE_WRITER_H
#define FORMATS_GLTF_WRITE_WRITER_H

#include "base/array.h"
#include "base/name_tally.h"
#include "formats/gltf/write/document.h"
#include "scene/references.h"
#include "scene/unique_names.h"

/* The most bones that move one vertex, in sets of four. */
enum { GLTF_MAX_INFLUENCES = 32 };

/* Node i stands for frame i, and those that glTF needs besides come after them. */
typedef struct gltf_written_node {
    json_t *json;
    uint32_t parent;      /* a node, or XM_NONE */
    size_t content_count; /* the frames and meshes that lie directly within its frame */
    bool is_animated, is_joint;
} gltf_written_node;

/* Direct3D takes a vertex's colour instead of the material's, and glTF multiplies the two. So a
 * material is written once for each way in which meshes use it. */
typedef enum gltf_coloring {
    GLTF_BY_MATERIAL,
    GLTF_BY_VERTEX,
    GLTF_BY_VERTEX_WITH_ALPHA,
    GLTF_COLORING_COUNT
} gltf_coloring;

typedef struct gltf_written_texture {
    uint32_t index;           /* XM_NONE if it had to be left out */
    xm_alpha_mode alpha_mode; /* what its pixels call for, or AUTO until that is asked */
} gltf_written_texture;

typedef struct gltf_writer {
    gltf_draft file;
    const xm_scene *scene;
    const xm_save_options *options;
    xm_report *report;
    bool embeds_images;

    LIST(gltf_written_node) nodes;
    unique_names node_names;
    uint32_t common_root; /* the node above all others, or XM_NONE while no skin needs one */
    xm_matrix *world;     /* of each frame, at rest */
    uint32_t (*materials)[GLTF_COLORING_COUNT]; /* for each of the scene's; XM_NONE until used */
    name_map texture_places;
    LIST(gltf_written_texture) textures;

    size_t lost_streams, lost_clips, negative_weights, crowded_vertices;
    name_tally missing_textures, unreadable_textures, foreign_names, sheared_frames, loose_bones;
} gltf_writer;

/* ---- names.c ---- */

/* The text in UTF-8, as a new string, or NULL. */
char *gltf_utf8(gltf_writer *writer, const char *text);
/* Sets the owner's "name", unless that is NULL or empty. */
void gltf_set_name(gltf_writer *writer, json_t *owner, const char *name);
/* Sets the owner's "uri" to a relative path. */
void gltf_set_uri(gltf_draft *file, json_t *owner, const char *path);

/* ---- nodes.c ---- */

void gltf_write_frames(gltf_writer *writer);

/* Adds a node with no transform, under a name like `wanted` that no other has. XM_NONE after a
 * failure. */
uint32_t gltf_add_node(gltf_writer *writer, const char *wanted, uint32_t parent);

/* Makes sure that there is a common root, and returns it; or XM_NONE after a failure. */
uint32_t gltf_common_root(gltf_writer *writer);

/* Lists each node's children, and the scene's roots. It comes after all that adds nodes. */
void gltf_link_nodes(gltf_writer *writer);

/* ---- skins.c ---- */

/* Whether any bone of the mesh has a frame. It also counts those that have none. */
bool gltf_needs_skin(gltf_writer *writer, const xm_mesh *mesh);

/* Adds the skin, and the joints and weights to a primitive's attributes. */
bool gltf_write_skin(gltf_writer *writer, const xm_mesh *mesh, json_t *attributes, uint32_t *skin);

/* ---- vertices.c ---- */

gltf_coloring gltf_coloring_of(const xm_mesh *mesh);

/* Adds all of a primitive's attributes but those of the skin. */
void gltf_write_vertices(gltf_writer *writer, const xm_mesh *mesh, bool is_textured,
                         json_t *attributes);

/* ---- meshes.c ---- */

bool gltf_write_meshes(gltf_writer *writer);

/* ---- textures.c ---- */

/* Adds a material's picture when it is first used. `index` is XM_NONE if it is left out. If
 * `alpha_mode` is given, it receives what the pixels call for. */
bool gltf_write_texture(gltf_writer *writer, const reference *file, uint32_t *index,
                        xm_alpha_mode *alpha_mode);

/* ---- materials.c ---- */

/* Adds the material when it is first used so, and gives its number. */
bool gltf_write_material(gltf_writer *writer, uint32_t material, gltf_coloring coloring,
                         uint32_t *index);

/* Whether it has a picture of a kind that glTF holds. */
bool gltf_is_textured(const xm_scene *scene, uint32_t material);

/* ---- animations.c ---- */

void gltf_write_animations(gltf_writer *writer);

/* ---- losses.c ---- */

/* Sends all the warnings and notes, each once. */
void gltf_report_unwritten(const gltf_writer *writer);

#endif
