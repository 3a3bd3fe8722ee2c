#include "formats/fbx/objects.h"

static const struct {
    const char *class_name, *subclass; /* a subclass of NULL stands for any */
    fbx_kind kind;
} classes[] = {
    {"AnimationCurve", NULL, FBX_CURVE},
    {"AnimationCurveNode", NULL, FBX_CURVE_NODE},
    {"AnimationLayer", NULL, FBX_LAYER},
    {"AnimationStack", NULL, FBX_STACK},
    {"Deformer", "BlendShape", FBX_MORPHER},
    {"Deformer", "BlendShapeChannel", FBX_MORPH_CHANNEL},
    {"Deformer", "Cluster", FBX_CLUSTER},
    {"Deformer", "Skin", FBX_SKIN},
    {"Geometry", "Mesh", FBX_MESH},
    {"Geometry", "Shape", FBX_SHAPE},
    {"LayeredTexture", NULL, FBX_TEXTURE},
    {"Material", NULL, FBX_MATERIAL},
    {"Model", NULL, FBX_MODEL},
    {"Texture", NULL, FBX_TEXTURE},
    {"Video", NULL, FBX_VIDEO},
};

/* ---- Reading -------------------------------------------------------------------------------- */

static fbx_kind kind_of(fbx_text class_name, fbx_text subclass)
{
    for (size_t i = 0; i < COUNT_OF(classes); i++)
        if (fbx_text_is(class_name, classes[i].class_name) &&
            (!classes[i].subclass || fbx_text_is(subclass, classes[i].subclass)))
            return classes[i].kind;
    return FBX_OTHER;
}

static bool read_templates(fbx_objects *objects)
{
    const fbx_record *root = objects->document->records.items;
    const fbx_record *definitions = fbx_child(root, "Definitions");
    for (const fbx_record *type = NULL; (type = fbx_next_child(definitions, type));) {
        const fbx_kind kind = kind_of(fbx_string(type, 0), (fbx_text){"", 0});
        const fbx_record *list = fbx_child(fbx_child(type, "PropertyTemplate"), "Properties70");
        for (const fbx_record *item = NULL; kind && (item = fbx_next_child(list, item));) {
            const fbx_text name = fbx_string(item, 0);
            if (!name_map_set_slice(&objects->templates[kind], name.start, name.length,
                                    (uint32_t)(item - root)))
                return false;
        }
    }
    return true;
}

static uint32_t find_id(const name_map *ids, int64_t id)
{
    return name_map_get_slice(ids, (const char *)&id, sizeof id);
}

static bool add_object(fbx_objects *objects, name_map *ids, int64_t id, fbx_object object)
{
    objects->items[objects->count] = object;
    objects->kind_counts[object.kind]++;
    return name_map_set_slice(ids, (const char *)&id, sizeof id, (uint32_t)objects->count++);
}

static bool list_objects(fbx_objects *objects, const fbx_record *list, name_map *ids)
{
    const fbx_document *document = objects->document;
    size_t most = 1;
    for (const fbx_record *record = NULL; (record = fbx_next_child(list, record));)
        most++;
    objects->items = array_new(most, sizeof *objects->items);
    if (!objects->items ||
        !add_object(objects, ids, 0, (fbx_object){FBX_ROOT, list, NULL, XM_NONE}))
        return false;
    tally repeated = {0};
    for (const fbx_record *record = NULL; (record = fbx_next_child(list, record));) {
        const int64_t id = fbx_integer(record, 0, 0);
        const fbx_object object = {kind_of(record->name, fbx_string(record, 2)), record,
                                   fbx_child(record, "Properties70"), XM_NONE};
        if (find_id(ids, id) == XM_NONE) {
            if (!add_object(objects, ids, id, object))
                return false;
        } else if (id != 0 && object.kind != FBX_OTHER) {
            tally_add(&repeated, record->location);
        }
    }
    if (repeated.count > 0)
        report_loss(document->report, XM_WARNING, "duplicate-id",
                    AT(document->name, repeated.first),
                    "left out %zu object%s with the ID of an earlier one", repeated.count,
                    text_plural(repeated.count));
    return true;
}

/* "OO" joins two objects, and "OP" an object and a property. The kinds that start at a property
 * drive one value by another, which has no place in a scene. */
static bool list_connections(fbx_objects *objects, const fbx_record *list, const name_map *ids)
{
    for (const fbx_record *record = NULL; (record = fbx_next_child(list, record));) {
        const fbx_text type = fbx_string(record, 0);
        if (!fbx_text_is(type, "OO") && !fbx_text_is(type, "OP"))
            continue;
        const uint32_t from = find_id(ids, fbx_integer(record, 1, 0));
        const uint32_t to = find_id(ids, fbx_integer(record, 2, 0));
        if (from == XM_NONE || to == XM_NONE)
            continue;
        const fbx_connection connection = {&objects->items[from], &objects->items[to],
                                           fbx_string(record, 3)};
        if (!LIST_PUSH(objects->connections, connection))
            return false;
    }
    return true;
}

static bool sort_connections(fbx_objects *objects)
{
    const size_t count = objects->connections.count;
    uint32_t *destinations = array_new(count, sizeof *destinations);
    if (!destinations)
        return false;
    for (size_t i = 0; i < count; i++)
        destinations[i] = (uint32_t)(objects->connections.items[i].destination - objects->items);
    const bool ok =
        buckets_fill(&objects->by_destination, destinations, count, NULL, objects->count);
    free(destinations);
    return ok;
}

bool fbx_read_objects(fbx_objects *objects, const fbx_document *document)
{
    objects->document = document;
    const fbx_record *root = document->records.items;
    const fbx_record *list = fbx_child(root, "Objects");
    const fbx_record *connections = fbx_child(root, "Connections");
    if (!list || !connections)
        return report_error(document->report, FBX_AT(document, root + root->descendant_count),
                            "the file has no %s, so it may be cut short",
                            list ? "Connections" : "Objects");
    name_map ids = {0};
    const bool ok = read_templates(objects) && list_objects(objects, list, &ids) &&
                    list_connections(objects, connections, &ids) && sort_connections(objects);
    name_map_free(&ids);
    if (!ok)
        return report_no_memory(document->report);
    return true;
}

void fbx_objects_free(fbx_objects *objects)
{
    free(objects->items);
    free(objects->connections.items);
    buckets_free(&objects->by_destination);
    for (size_t i = 0; i < FBX_KIND_COUNT; i++)
        name_map_free(&objects->templates[i]);
}

/* ---- Connections ---------------------------------------------------------------------------- */

fbx_sources fbx_sources_of(const fbx_objects *objects, const fbx_object *object, fbx_kind kind)
{
    const uint32_t *starts = objects->by_destination.starts + (object - objects->items);
    return (fbx_sources){.objects = objects, .kind = kind, .next = starts[0], .end = starts[1]};
}

bool fbx_next_source(fbx_sources *walk)
{
    const fbx_objects *objects = walk->objects;
    while (walk->next < walk->end) {
        const uint32_t index = objects->by_destination.items[walk->next++];
        const fbx_connection *connection = &objects->connections.items[index];
        if (connection->source->kind == walk->kind) {
            walk->object = connection->source;
            walk->property = connection->property;
            return true;
        }
    }
    return false;
}

fbx_object *fbx_first_source(const fbx_objects *objects, const fbx_object *object, fbx_kind kind)
{
    fbx_sources walk = fbx_sources_of(objects, object, kind);
    return fbx_next_source(&walk) ? walk.object : NULL;
}

/* ---- Names and properties ------------------------------------------------------------------- */

/* ASCII has the class and "::" before the name. In binary the class follows a NUL. */
char *fbx_object_name(const fbx_objects *objects, const fbx_object *object)
{
    char *name = fbx_copy_text(objects->document, fbx_string(object->record, 1));
    const char *separator = name && !objects->document->binary ? strstr(name, "::") : NULL;
    if (separator)
        memmove(name, separator + 2, strlen(separator + 2) + 1);
    return name;
}

fbx_text fbx_subclass(const fbx_object *object)
{
    return fbx_string(object->record, 2);
}

const fbx_record *fbx_find_property(const fbx_record *properties, const char *name)
{
    const fbx_record *last = NULL;
    for (const fbx_record *item = NULL; (item = fbx_next_child(properties, item));)
        if (fbx_text_is(fbx_string(item, 0), name))
            last = item;
    return last;
}

const fbx_record *fbx_property(const fbx_objects *objects, const fbx_object *object,
                               const char *name)
{
    const fbx_record *own = fbx_find_property(object->properties, name);
    if (own)
        return own;
    const uint32_t record = name_map_get(&objects->templates[object->kind], name);
    return record == XM_NONE ? NULL : &objects->document->records.items[record];
}

double fbx_property_number(const fbx_objects *objects, const fbx_object *object, const char *name,
                           double fallback)
{
    return fbx_number(fbx_property(objects, object, name), FBX_PROPERTY_VALUE, fallback);
}

vector fbx_property_vector(const fbx_objects *objects, const fbx_object *object, const char *name,
                           vector fallback)
{
    const fbx_record *record = fbx_property(objects, object, name);
    return (vector){fbx_number(record, FBX_PROPERTY_VALUE, fallback.x),
                    fbx_number(record, FBX_PROPERTY_VALUE + 1, fallback.y),
                    fbx_number(record, FBX_PROPERTY_VALUE + 2, fallback.z)};
}
