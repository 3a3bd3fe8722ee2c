/* Small FBX files for the tests. Each is written as ASCII, and turned into binary from that. */
#ifndef TESTS_FORMATS_FBX_DOCUMENTS_H
#define TESTS_FORMATS_FBX_DOCUMENTS_H

#include "support/support.h"

#include "base/array.h"
#include "base/text.h"

#include <string.h>

#define PROPERTIES(list) "Properties70: {\n" list "}\n"
#define P(name, values) "P: \"" name "\", \"\", \"\", \"\", " values "\n"
#define OBJECT(class_name, id, name, subclass, body)                                               \
    class_name ": " #id ", \"" class_name "::" name "\", \"" subclass "\" {\n" body "}\n"
#define MODEL(id, name, list) OBJECT("Model", id, name, "Null", PROPERTIES(list))
#define MATERIAL(id, name, list) OBJECT("Material", id, name, "", PROPERTIES(list))
#define GEOMETRY(id, body) OBJECT("Geometry", id, "", "Mesh", body)
#define LAYER(kind, mapping, reference, body)                                                      \
    "LayerElement" kind ": 0 {\nMappingInformationType: \"" mapping "\"\n"                         \
    "ReferenceInformationType: \"" reference "\"\n" body "}\n"
#define LINK(source, destination) "C: \"OO\", " #source ", " #destination "\n"
#define LINK_TO(source, destination, property)                                                     \
    "C: \"OP\", " #source ", " #destination ", \"" property "\"\n"

/* fbx_text_of fills in the count of each array that is spelled so. */
#define ARRAY(name, numbers) name ": *? { a: " numbers " }\n"

/* The corners (0, 0, 0), (1, 0, 0) and (0, 1, 0). */
#define TRIANGLE ARRAY("Vertices", "0,0,0, 1,0,0, 0,1,0") ARRAY("PolygonVertexIndex", "0,1,-3")

typedef struct fbx_parts {
    const char *objects, *links;
    const char *settings; /* properties that replace the defaults: metres, Y up and 30 frames */
    const char *header;   /* further records in FBXHeaderExtension */
    const char *other;    /* further records at the top level */
} fbx_parts;

const char *fbx_text_of(fbx_parts parts);
#define FBX(...) fbx_text_of((fbx_parts){.objects = __VA_ARGS__})

/* A model with one geometry of those records. */
const char *fbx_mesh_text(const char *records);

typedef struct fbx_encoding {
    uint32_t version;
    bool deflated, big_endian;
} fbx_encoding;

typedef struct fbx_file {
    char *bytes;
    size_t size;
} fbx_file;

fbx_file fbx_binary_of(const char *text, fbx_encoding encoding);

/* Loads the text as "model.fbx" in the scratch folder, and asserts that every binary encoding of it
 * gives the same scene and as many warnings. The messages are those of the text. */
xm_scene *load_fbx(const char *text);

void assert_fbx_refused(const void *bytes, size_t size, const char *message);
void assert_fbx_text_refused(const char *text, const char *message);

const xm_frame *frame_named(const xm_scene *scene, const char *name);

/* Where a point of a frame lies in the world, at rest if the animation is NULL. Both are in FBX's
 * right-handed terms, so a test need not mirror them. */
xm_vec3 world_point(const xm_scene *scene, const xm_animation *animation, double seconds,
                    const char *frame, xm_vec3 point);

#define assert_vec3(actual, x, y, z) check_vec3(actual, x, y, z, __FILE__, __LINE__)
void check_vec3(xm_vec3 actual, double x, double y, double z, const char *file, int line);

#endif
