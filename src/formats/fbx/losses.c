#include "formats/fbx/losses.h"

#include "formats/fbx/syntax/arrays.h"

#include <stdio.h>

/* Those before FIRST_NOTE change how the model looks, and are worth a warning. */
typedef enum loss {
    NURBS,
    VERTEX_CACHES,
    MORPH_ANIMATION,
    LINES,
    FIRST_NOTE = LINES,
    SUBDIVISION,
    CAMERAS,
    LIGHTS,
    CONSTRAINTS,
    SOUNDS,
    OTHER_ANIMATION,
    LOSS_COUNT
} loss;

static const char *const loss_names[LOSS_COUNT] = {
    [NURBS] = "NURBS and patch surfaces",
    [VERTEX_CACHES] = "vertex caches",
    [MORPH_ANIMATION] = "blend-shape animation",
    [LINES] = "curves and lines",
    [SUBDIVISION] = "subdivision (its control meshes stay)",
    [CAMERAS] = "cameras",
    [LIGHTS] = "lights",
    [CONSTRAINTS] = "constraints",
    [SOUNDS] = "sounds",
    [OTHER_ANIMATION] = "animation of materials and visibility",
};

static bool is_subdivided(const fbx_record *geometry)
{
    return fbx_integer(fbx_child(geometry, "Smoothness"), 0, 0) > 0 &&
           fbx_integer(fbx_child(geometry, "PreviewDivisionLevels"), 0, 0) > 0;
}

static loss loss_of_object(const fbx_object *object)
{
    static const struct {
        const char *class_name, *subclass; /* a subclass of NULL stands for any */
        loss lost;
    } classes[] = {{"Geometry", "NurbsSurface", NURBS},
                   {"Geometry", "TrimNurbsSurface", NURBS},
                   {"Geometry", "Nurbs", NURBS},
                   {"Geometry", "Patch", NURBS},
                   {"Geometry", "NurbsCurve", LINES},
                   {"Geometry", "Line", LINES},
                   {"Deformer", "VertexCacheDeformer", VERTEX_CACHES},
                   {"NodeAttribute", "Camera", CAMERAS},
                   {"NodeAttribute", "CameraStereo", CAMERAS},
                   {"NodeAttribute", "Light", LIGHTS},
                   {"Constraint", NULL, CONSTRAINTS},
                   {"Audio", NULL, SOUNDS}};
    for (size_t i = 0; object->kind == FBX_OTHER && i < COUNT_OF(classes); i++)
        if (fbx_text_is(object->record->name, classes[i].class_name) &&
            (!classes[i].subclass || fbx_text_is(fbx_subclass(object), classes[i].subclass)))
            return classes[i].lost;
    return object->kind == FBX_MESH && is_subdivided(object->record) ? SUBDIVISION : LOSS_COUNT;
}

/* What would be lost with the curve node that a connection starts at. */
static loss loss_of_connection(const fbx_connection *link)
{
    const fbx_kind driven = link->destination->kind;
    if (link->source->kind != FBX_CURVE_NODE || link->property.length == 0)
        return LOSS_COUNT;
    if (driven == FBX_MORPH_CHANNEL || driven == FBX_MESH)
        return MORPH_ANIMATION;
    if (driven == FBX_MATERIAL || driven == FBX_TEXTURE ||
        (driven == FBX_MODEL && fbx_text_is(link->property, "Visibility")))
        return OTHER_ANIMATION;
    return LOSS_COUNT;
}

bool fbx_plan_losses(fbx_reader *reader, fbx_lost_curves *curves)
{
    const fbx_objects *objects = &reader->objects;
    for (size_t i = 0; i < objects->connections.count; i++) {
        const fbx_connection *link = &objects->connections.items[i];
        if (loss_of_connection(link) == LOSS_COUNT || link->source->made != XM_NONE)
            continue;
        link->source->made = (uint32_t)curves->count;
        for (fbx_sources curve = fbx_sources_of(objects, link->source, FBX_CURVE);
             fbx_next_source(&curve);) {
            fbx_lost_curve lost = {.link = link, .part = curve.property};
            if (!fbx_want_array(&reader->document, curve.object->record, "KeyValueFloat", FBX_FLOAT,
                                &lost.values))
                return false;
            if (!LIST_PUSH(*curves, lost))
                return report_no_memory(reader->report);
        }
    }
    return true;
}

/* The value that the scene has in place of the curve. Where the file states none, a model is
 * visible and a blend shape is at zero. */
static double value_at_rest(const fbx_objects *objects, const fbx_lost_curve *curve)
{
    char name[128];
    const fbx_text property = curve->link->property;
    snprintf(name, sizeof name, "%.*s", (int)MIN_OF(property.length, sizeof name), property.start);
    size_t index = FBX_PROPERTY_VALUE;
    if (fbx_text_is(curve->part, "d|Y"))
        index += 1;
    else if (fbx_text_is(curve->part, "d|Z"))
        index += 2;
    const fbx_object *driven = curve->link->destination;
    return fbx_number(fbx_property(objects, driven, name), index, driven->kind == FBX_MODEL);
}

/* Maya keys visibility along with every transform, and Blender bakes each blend shape into each
 * clip, though most of those curves never leave the value at rest. */
static bool changes_something(const fbx_objects *objects, const fbx_lost_curve *curve)
{
    const double rest = value_at_rest(objects, curve);
    for (size_t i = 0; i < curve->values->count; i++)
        if (fabs(curve->values->floats[i] - rest) > 1e-4 * fmax(fabs(rest), 1))
            return true;
    return false;
}

static void report_list(const fbx_reader *reader, const tally *seen, loss first, loss end)
{
    char list[256] = "";
    xm_location location = {0};
    for (loss kind = first; kind < end; kind++) {
        if (seen[kind].count == 0)
            continue;
        const size_t length = strlen(list);
        if (length == 0)
            location = seen[kind].first;
        snprintf(list + length, sizeof list - length, "%s%s", length ? ", " : "", loss_names[kind]);
    }
    const bool warns = first < FIRST_NOTE;
    if (*list)
        report_loss(reader->report, warns ? XM_WARNING : XM_NOTE, warns ? "left-out" : NULL,
                    AT(reader->document.name, location), "left out the file's %s", list);
}

static void report_hidden(const fbx_reader *reader)
{
    const fbx_objects *objects = &reader->objects;
    tally hidden = {0}, level_groups = {0};
    for (size_t i = 0; i < reader->nodes.count; i++) {
        const fbx_object *model = reader->nodes.items[i].object;
        if (fbx_text_is(fbx_subclass(model), "LodGroup"))
            tally_add(&level_groups, model->record->location);
        else if (fbx_first_source(objects, model, FBX_MESH) &&
                 fbx_property_number(objects, model, "Visibility", 1) == 0)
            tally_add(&hidden, model->record->location);
    }
    if (level_groups.count > 0)
        report_note(reader->report, AT(reader->document.name, level_groups.first),
                    "all levels of an LOD group show at once; --drop mesh:NAME removes one");
    else if (hidden.count > 0)
        report_note(reader->report, AT(reader->document.name, hidden.first),
                    "kept %zu hidden mesh%s; --drop mesh:NAME removes one", hidden.count,
                    hidden.count == 1 ? "" : "es");
}

void fbx_report_losses(const fbx_reader *reader, const fbx_lost_curves *curves)
{
    const fbx_objects *objects = &reader->objects;
    tally seen[LOSS_COUNT + 1] = {0}; /* The last takes whatever is not lost. */
    for (size_t i = 0; i < objects->count; i++)
        tally_add(&seen[loss_of_object(&objects->items[i])], objects->items[i].record->location);
    for (size_t i = 0; i < curves->count; i++) {
        const fbx_connection *link = curves->items[i].link;
        if (changes_something(objects, &curves->items[i]))
            tally_add(&seen[loss_of_connection(link)], link->source->record->location);
    }
    report_list(reader, seen, NURBS, FIRST_NOTE);
    report_list(reader, seen, FIRST_NOTE, LOSS_COUNT);
    report_hidden(reader);
}
