/* The opaque objects of D3DX's own templates that depend on what a pass changes. */
#include "passes/opaque.h"

#include "base/array.h"
#include "base/report.h"
#include "scene/scene.h"

enum { FACE_ADJACENCY, FACE_WRAPS, PM_INFO, NUMBERED_TYPES };
static const char *const numbered_types[NUMBERED_TYPES] = {"FaceAdjacency", "MeshFaceWraps",
                                                           "PMInfo"};
static const char *const geometric_types[] = {"CompressedAnimationSet", "PatchMesh", "PatchMesh9"};

static bool has_type(const xm_object *object, const char *type)
{
    return object->type && text_equal_nocase(object->type, type);
}

/* NUMBERED_TYPES for any other object. */
static size_t numbered_type_of(const xm_object *object)
{
    size_t type = 0;
    while (type < NUMBERED_TYPES && !has_type(object, numbered_types[type]))
        type++;
    return type;
}

static bool is_unknown(const xm_object *object)
{
    return object->type && numbered_type_of(object) == NUMBERED_TYPES &&
           !has_type(object, "EffectInstance");
}

static bool holds_numbers(const xm_object *object)
{
    for (size_t i = 0; i < object->value_count; i++)
        if (object->values[i].kind != XM_VALUE_STRING)
            return true;
    for (size_t i = 0; i < object->children.count; i++)
        if (holds_numbers(&object->children.items[i]))
            return true;
    return false;
}

/* The first object that may list something for each of the mesh's vertices or faces, or NULL. */
static const xm_object *find_doubtful(const xm_mesh *mesh)
{
    for (size_t i = 0; i < mesh->objects.count; i++)
        if (is_unknown(&mesh->objects.items[i]) && holds_numbers(&mesh->objects.items[i]))
            return &mesh->objects.items[i];
    return NULL;
}

/* The order of a triangle's corners does not count, since a flip renumbers nothing. */
static uint64_t hash_numbering(const xm_mesh *mesh)
{
    const uint64_t odd = 0x9E3779B97F4A7C15;
    uint64_t hash = mesh->vertex_count + 1;
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        const uint32_t *at = mesh->indices + 3 * i;
        hash = hash * odd + (odd + at[0]) * (odd + at[1]) * (odd + at[2]);
        hash ^= hash >> 32;
    }
    return hash;
}

numbered_objects count_numbered_objects(const xm_scene *scene)
{
    numbered_objects found = {0};
    for (size_t m = 0; m < scene->mesh_count; m++) {
        const xm_objects *objects = &scene->meshes[m].objects;
        for (size_t i = 0; i < objects->count; i++) {
            const size_t type = numbered_type_of(&objects->items[i]);
            if (type < NUMBERED_TYPES)
                found.counts[type]++;
        }
        if (find_doubtful(&scene->meshes[m]))
            found.numbering += hash_numbering(&scene->meshes[m]);
    }
    return found;
}

static void keep_objects(xm_mesh *mesh, bool (*keep)(xm_object *, const xm_mesh *))
{
    xm_objects *objects = &mesh->objects;
    size_t kept = 0;
    for (size_t i = 0; i < objects->count; i++) {
        if (keep(&objects->items[i], mesh))
            objects->items[kept++] = objects->items[i];
        else
            object_clear(&objects->items[i]);
    }
    objects->count = kept;
}

static bool survives_renumbering(xm_object *object, const xm_mesh *mesh)
{
    (void)mesh;
    return numbered_type_of(object) == NUMBERED_TYPES;
}

void drop_numbered_objects(xm_mesh *mesh)
{
    keep_objects(mesh, survives_renumbering);
}

static bool is_known(xm_object *object, const xm_mesh *mesh)
{
    (void)mesh;
    return !is_unknown(object);
}

void drop_unknown_objects(xm_mesh *mesh)
{
    keep_objects(mesh, is_known);
}

/* FaceAdjacency is a count, then the neighbour across each edge of each triangle. */
static bool follow_reversal(xm_object *object, const xm_mesh *mesh)
{
    const size_t type = numbered_type_of(object);
    if (type != FACE_ADJACENCY)
        return type != PM_INFO;
    if (object->value_count != 1 + 3 * mesh->triangle_count)
        return false;
    for (size_t i = 1; i < object->value_count; i += 3) {
        const xm_value first = object->values[i];
        object->values[i] = object->values[i + 2];
        object->values[i + 2] = first;
    }
    return true;
}

void reverse_numbered_objects(xm_mesh *mesh)
{
    keep_objects(mesh, follow_reversal);
}

void report_dropped_objects(const xm_scene *scene, numbered_objects before, xm_report *report)
{
    const numbered_objects after = count_numbered_objects(scene);
    for (size_t type = 0; type < NUMBERED_TYPES; type++) {
        const size_t count = before.counts[type] - after.counts[type];
        if (count > 0)
            report_loss(report, XM_WARNING, "stale-objects", IN_FILE(scene->path),
                        "dropped %zu %s object%s, whose vertex or face numbers no longer hold",
                        count, numbered_types[type], text_plural(count));
    }
    const xm_object *doubtful = NULL;
    for (size_t i = 0; before.numbering != after.numbering && !doubtful && i < scene->mesh_count;
         i++)
        doubtful = find_doubtful(&scene->meshes[i]);
    if (doubtful)
        report_warning(report, "stale-objects", AT(scene->path, doubtful->location),
                       "vertices or faces were renumbered, so objects that xmesh does not know, "
                       "such as '%s', may be stale",
                       doubtful->type);
}

static const xm_object *find_geometric(const xm_objects *objects)
{
    for (size_t i = 0; i < objects->count; i++)
        for (size_t type = 0; type < COUNT_OF(geometric_types); type++)
            if (has_type(&objects->items[i], geometric_types[type]))
                return &objects->items[i];
    return NULL;
}

bool check_objects_can_move(const xm_scene *scene, xm_report *report)
{
    const xm_object *found = find_geometric(&scene->objects);
    for (size_t i = 0; !found && i < scene->frame_count; i++)
        found = find_geometric(&scene->frames[i].objects);
    return !found ||
           report_error(report, AT(scene->path, found->location),
                        "cannot move the scene's geometry: xmesh keeps this %s as it is, so it "
                        "would no longer fit the rest",
                        found->type);
}
