#include "formats/fbx/geometry/geometry.h"

#include "formats/fbx/syntax/arrays.h"

/* ---- Layers --------------------------------------------------------------------------------- */

typedef struct layer_form {
    const char *element, *values, *indices;
    fbx_number_type type;
} layer_form;

static const layer_form normal_form = {"LayerElementNormal", "Normals", "NormalsIndex", FBX_FLOAT};
static const layer_form uv_form = {"LayerElementUV", "UV", "UVIndex", FBX_FLOAT};
static const layer_form color_form = {"LayerElementColor", "Colors", "ColorIndex", FBX_FLOAT};
static const layer_form material_form = {"LayerElementMaterial", "Materials", NULL, FBX_INT32};
static const layer_form smoothing_form = {"LayerElementSmoothing", "Smoothing", NULL, FBX_INT32};

static fbx_mapping mapping_named(fbx_text name)
{
    static const struct {
        const char *name;
        fbx_mapping mapping;
    } mappings[] = {{"ByPolygonVertex", FBX_BY_CORNER}, {"ByVertice", FBX_BY_POINT},
                    {"ByVertex", FBX_BY_POINT},         {"ByControlPoint", FBX_BY_POINT},
                    {"ByPolygon", FBX_BY_POLYGON},      {"ByEdge", FBX_BY_EDGE},
                    {"AllSame", FBX_ALL_SAME}};
    for (size_t i = 0; i < COUNT_OF(mappings); i++)
        if (fbx_text_is(name, mappings[i].name))
            return mappings[i].mapping;
    return FBX_UNMAPPED;
}

static bool read_layer(fbx_document *document, const fbx_geometry *geometry,
                       const fbx_record *element, const layer_form *form, fbx_layer *layer)
{
    const fbx_text reference = fbx_string(fbx_child(element, "ReferenceInformationType"), 0);
    const bool indexed = form->indices && !fbx_text_is(reference, "Direct");
    if (!fbx_want_array(document, element, form->values, form->type, &layer->values) ||
        !fbx_want_array(document, indexed ? element : NULL, form->indices, FBX_INT32,
                        &layer->indices))
        return false;
    layer->name = fbx_string(fbx_child(element, "Name"), 0);
    layer->mapping = mapping_named(fbx_string(fbx_child(element, "MappingInformationType"), 0));
    if (layer->values->count == 0 || (layer->mapping == FBX_BY_EDGE && form != &smoothing_form))
        layer->mapping = FBX_UNMAPPED;
    /* Some exporters say ByPolygon where they have an index for each corner. */
    if (layer->mapping == FBX_BY_POLYGON && layer->indices->count == geometry->corners->count)
        layer->mapping = FBX_BY_CORNER;
    return true;
}

/* Fills in the first `room` layers of that form. Each layer must have started as unmapped. */
static bool read_layers(fbx_document *document, const fbx_geometry *geometry,
                        const layer_form *form, fbx_layer *layers, size_t room, tally *lost)
{
    size_t count = 0;
    const fbx_record *record = geometry->object->record;
    for (const fbx_record *element = NULL; (element = fbx_next_child(record, element));) {
        if (!fbx_text_is(element->name, form->element))
            continue;
        if (count == room) {
            tally_add(lost, element->location);
            continue;
        }
        if (!read_layer(document, geometry, element, form, &layers[count]))
            return false;
        if (layers[count].mapping != FBX_UNMAPPED)
            count++;
        else if (layers[count].values->count > 0 && form->type == FBX_FLOAT)
            tally_add(lost, element->location);
    }
    return true;
}

static bool read_all_layers(fbx_document *document, fbx_geometry *geometry, tally *lost)
{
    tally repeats = {0}; /* Further layers of these kinds say nothing that the first does not. */
    if (!read_layers(document, geometry, &normal_form, &geometry->normals, 1, lost) ||
        !read_layers(document, geometry, &color_form, &geometry->colors, 1, lost) ||
        !read_layers(document, geometry, &uv_form, geometry->uvs, FBX_MAX_UV_SETS, lost) ||
        !read_layers(document, geometry, &material_form, &geometry->materials, 1, &repeats))
        return false;
    while (geometry->uv_count < FBX_MAX_UV_SETS && geometry->uvs[geometry->uv_count].mapping)
        geometry->uv_count++;
    if (geometry->normals.mapping != FBX_UNMAPPED)
        return true;
    return read_layers(document, geometry, &smoothing_form, &geometry->smoothing, 1, &repeats) &&
           fbx_want_array(document, geometry->object->record, "Edges", FBX_INT32, &geometry->edges);
}

/* ---- Deformers ------------------------------------------------------------------------------ */

static bool read_cluster(fbx_reader *reader, fbx_geometry *geometry, const fbx_object *object)
{
    const fbx_object *bone = fbx_first_source(&reader->objects, object, FBX_MODEL);
    fbx_cluster cluster = {.object = object, .node = bone ? bone->made : XM_NONE};
    fbx_document *document = &reader->document;
    if (!fbx_want_array(document, object->record, "Indexes", FBX_INT32, &cluster.points) ||
        !fbx_want_array(document, object->record, "Weights", FBX_FLOAT, &cluster.weights) ||
        !fbx_want_array(document, object->record, "Transform", FBX_DOUBLE, &cluster.transform) ||
        !fbx_want_array(document, object->record, "TransformLink", FBX_DOUBLE, &cluster.link))
        return false;
    if (!LIST_PUSH(geometry->clusters, cluster))
        return report_no_memory(reader->report);
    return true;
}

static bool read_skin(fbx_reader *reader, fbx_geometry *geometry, fbx_geometry_losses *losses)
{
    const fbx_objects *objects = &reader->objects;
    fbx_sources skins = fbx_sources_of(objects, geometry->object, FBX_SKIN);
    while (geometry->clusters.count == 0 && fbx_next_source(&skins)) {
        const fbx_record *skin = skins.object->record;
        const fbx_text method = fbx_string(fbx_child(skin, "SkinningType"), 0);
        if (fbx_text_is(method, "DualQuaternion") || fbx_text_is(method, "Blend"))
            tally_add(&losses->dual_quaternions, skin->location);
        fbx_sources cluster = fbx_sources_of(objects, skins.object, FBX_CLUSTER);
        while (fbx_next_source(&cluster))
            if (!read_cluster(reader, geometry, cluster.object))
                return false;
    }
    if (fbx_next_source(&skins))
        tally_add(&losses->further_skins, skins.object->record->location);
    return true;
}

static bool add_shape(fbx_reader *reader, fbx_geometry *geometry, const fbx_record *channel,
                      double percent, const fbx_record *target)
{
    if (percent == 0)
        return true;
    fbx_document *document = &reader->document;
    fbx_shape shape = {.channel = channel, .percent = percent};
    if (!fbx_want_array(document, channel, "FullWeights", FBX_FLOAT, &shape.full_weights) ||
        !fbx_want_array(document, target, "Indexes", FBX_INT32, &shape.points) ||
        !fbx_want_array(document, target, "Vertices", FBX_FLOAT, &shape.offsets) ||
        !fbx_want_array(document, target, "Normals", FBX_FLOAT, &shape.normal_offsets))
        return false;
    if (!LIST_PUSH(geometry->shapes, shape))
        return report_no_memory(reader->report);
    return true;
}

/* Blender states the weight in a record, and others in a property. */
static bool read_morph_channel(fbx_reader *reader, fbx_geometry *geometry,
                               const fbx_object *channel)
{
    const fbx_objects *objects = &reader->objects;
    const double plain = fbx_number(fbx_child(channel->record, "DeformPercent"), 0, 0);
    const double percent = fbx_property_number(objects, channel, "DeformPercent", plain);
    for (fbx_sources target = fbx_sources_of(objects, channel, FBX_SHAPE);
         fbx_next_source(&target);)
        if (!add_shape(reader, geometry, channel->record, percent, target.object->record))
            return false;
    return true;
}

static bool read_morphs(fbx_reader *reader, fbx_geometry *geometry, tally *morphs)
{
    const fbx_objects *objects = &reader->objects;
    fbx_sources morpher = fbx_sources_of(objects, geometry->object, FBX_MORPHER);
    while (fbx_next_source(&morpher)) {
        fbx_sources channel = fbx_sources_of(objects, morpher.object, FBX_MORPH_CHANNEL);
        while (fbx_next_source(&channel)) {
            tally_add(morphs, channel.object->record->location);
            if (!read_morph_channel(reader, geometry, channel.object))
                return false;
        }
    }
    return true;
}

/* Up to version 7100 a geometry holds its shapes itself, with a property of each one's name. */
static bool read_inner_shapes(fbx_reader *reader, fbx_geometry *geometry, tally *morphs)
{
    const fbx_record *record = geometry->object->record;
    for (const fbx_record *shape = NULL; (shape = fbx_next_child(record, shape));) {
        if (!fbx_text_is(shape->name, "Shape"))
            continue;
        tally_add(morphs, shape->location);
        char *name = text_slice(fbx_string(shape, 0).start, fbx_string(shape, 0).length);
        if (!name)
            return report_no_memory(reader->report);
        const double percent = fbx_property_number(&reader->objects, geometry->object, name, 0);
        free(name);
        if (!add_shape(reader, geometry, shape, percent, shape))
            return false;
    }
    return true;
}

bool fbx_read_geometry(fbx_reader *reader, fbx_geometry *geometry, fbx_geometry_losses *losses)
{
    fbx_document *document = &reader->document;
    const fbx_record *record = geometry->object->record;
    return fbx_want_array(document, record, "Vertices", FBX_DOUBLE, &geometry->points) &&
           fbx_want_array(document, record, "PolygonVertexIndex", FBX_INT32, &geometry->corners) &&
           read_all_layers(document, geometry, &losses->layers) &&
           read_skin(reader, geometry, losses) && read_morphs(reader, geometry, &losses->morphs) &&
           read_inner_shapes(reader, geometry, &losses->morphs);
}

void fbx_geometry_clear(fbx_geometry *geometry)
{
    free(geometry->clusters.items);
    free(geometry->shapes.items);
}
