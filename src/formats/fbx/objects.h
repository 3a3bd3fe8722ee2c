/* The objects of a document, the connections between them, and their properties. */
#ifndef FORMATS_FBX_OBJECTS_H
#define FORMATS_FBX_OBJECTS_H

#include "base/name_map.h"
#include "formats/fbx/syntax/document.h"
#include "scene/buckets.h"
#include "scene/vector.h"

typedef enum fbx_kind {
    FBX_OTHER,
    FBX_ROOT, /* the scene itself, which has the ID 0 and no record of its own */
    FBX_MODEL,
    FBX_MESH,
    FBX_SHAPE,
    FBX_SKIN,
    FBX_CLUSTER,
    FBX_MORPHER,
    FBX_MORPH_CHANNEL,
    FBX_MATERIAL,
    FBX_TEXTURE,
    FBX_VIDEO,
    FBX_STACK,
    FBX_LAYER,
    FBX_CURVE_NODE,
    FBX_CURVE,
    FBX_KIND_COUNT
} fbx_kind;

typedef struct fbx_object {
    fbx_kind kind;
    const fbx_record *record;
    const fbx_record *properties; /* its Properties70, or NULL */
    uint32_t made; /* the index of what the reader has made of it, by its kind; or XM_NONE */
} fbx_object;

/* A source belongs to its destination, or to one of its properties: a mesh to a model, a model to
 * its parent, a texture to a material's "DiffuseColor". */
typedef struct fbx_connection {
    fbx_object *source, *destination;
    fbx_text property;
} fbx_connection;

typedef struct fbx_objects {
    const fbx_document *document;
    fbx_object *items;
    size_t count;
    size_t kind_counts[FBX_KIND_COUNT];
    LIST(fbx_connection) connections;
    buckets by_destination;
    name_map templates[FBX_KIND_COUNT]; /* from a property's name to its record */
} fbx_objects;

/* Free the objects either way. */
bool fbx_read_objects(fbx_objects *objects, const fbx_document *document);
void fbx_objects_free(fbx_objects *objects);

/* A walk over the sources of one kind that are connected to an object, in the file's order:
 *
 *     for (fbx_sources mesh = fbx_sources_of(objects, model, FBX_MESH); fbx_next_source(&mesh);)
 *         use(mesh.object);
 */
typedef struct fbx_sources {
    fbx_object *object;
    fbx_text property;

    /* Private. */
    const fbx_objects *objects;
    fbx_kind kind;
    uint32_t next, end;
} fbx_sources;

fbx_sources fbx_sources_of(const fbx_objects *objects, const fbx_object *object, fbx_kind kind);
bool fbx_next_source(fbx_sources *walk);
/* NULL if there is none. */
fbx_object *fbx_first_source(const fbx_objects *objects, const fbx_object *object, fbx_kind kind);

/* A new string of the name without its class, or NULL when memory runs out. */
char *fbx_object_name(const fbx_objects *objects, const fbx_object *object);

/* Such as "LimbNode" for a model, or "NurbsCurve" for a geometry. */
fbx_text fbx_subclass(const fbx_object *object);

/* Where a property's record has its first value, after its name, two types and its flags. */
enum { FBX_PROPERTY_VALUE = 4 };

/* The record of a property in a Properties70, or NULL. */
const fbx_record *fbx_find_property(const fbx_record *properties, const char *name);
/* The same for an object, which takes what it lacks from the template of its class. */
const fbx_record *fbx_property(const fbx_objects *objects, const fbx_object *object,
                               const char *name);

double fbx_property_number(const fbx_objects *objects, const fbx_object *object, const char *name,
                           double fallback);
vector fbx_property_vector(const fbx_objects *objects, const fbx_object *object, const char *name,
                           vector fallback);

#endif
