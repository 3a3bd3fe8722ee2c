/* A Mesh as the file has it, with polygons and separate normal indices. Its parts may come in any
 * order, even before its vertices, so they are fitted together only at its end. */
#ifndef FORMATS_X_READ_MESH_DRAFT_H
#define FORMATS_X_READ_MESH_DRAFT_H

#include "formats/x/read/reader.h"

enum { X_MAX_UV_SETS = 8 };

typedef struct x_faces {
    x_integers words; /* for each face, its number of corners and then those */
    size_t count, triangles;
    bool all_triangles;
    size_t largest_index;
} x_faces;

/* A part's array. An offset of 0 means that the mesh has no such part. */
typedef struct x_part {
    size_t offset, count;
    void *items;
} x_part;

typedef struct x_indexed_color {
    uint32_t vertex;
    xm_color color;
} x_indexed_color;

typedef struct x_element {
    uint32_t type, method, usage, usage_index;
} x_element;

typedef struct x_mesh_draft {
    xm_mesh mesh;
    uint32_t index;
    size_t depth;
    x_faces faces, normal_faces;
    x_lexer faces_start; /* to find a face again for a message */

    x_part normals;            /* xm_vec3 */
    x_part uvs[X_MAX_UV_SETS]; /* xm_vec2 */
    size_t uv_set_count;
    x_part colors;                   /* x_indexed_color */
    x_part elements, declared_words; /* DeclData: x_element and uint32_t */
    x_part fvf_words;
    uint32_t fvf_code;
    x_part originals;

    x_part face_materials;
    size_t stated_materials;
    bool list_starts_with_reference;
    size_t skin_header_offset;
    uint32_t stated_bones;
    LIST(size_t) bone_offsets;
} x_mesh_draft;

/* Each moves what it can use from the draft to its mesh, and they run in this order. */
bool x_attach_vertex_data(x_reader *reader, x_mesh_draft *draft); /* mesh_vertices.c */
bool x_attach_streams(x_reader *reader, x_mesh_draft *draft);     /* mesh_streams.c */
bool x_attach_normals(x_reader *reader, x_mesh_draft *draft);     /* mesh_normals.c */
bool x_attach_faces(x_reader *reader, x_mesh_draft *draft);       /* mesh_faces.c */

/* Reads the values of the open object into `part`, which is NULL for a bone or the skin's header.
 */
bool x_read_mesh_part(x_reader *reader, x_mesh_draft *draft, x_part *part);

/* The last member of a Mesh or MeshNormals, with its count. */
bool x_read_faces(x_reader *reader, x_faces *faces, x_lexer *start);
/* Fails if a face uses a vertex that the mesh lacks. */
bool x_check_corners(x_reader *reader, const x_mesh_draft *draft);

#endif
