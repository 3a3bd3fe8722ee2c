#include "formats/fbx/geometry/meshes.h"

#include "base/parallel.h"
#include "scene/scene.h"

/* ---- Planning ------------------------------------------------------------------------------- */

static uint64_t numbers_in(const fbx_geometry *geometry)
{
    uint64_t count = geometry->points->count + geometry->corners->count;
    for (size_t i = 0; i < geometry->clusters.count; i++)
        count += 16 + geometry->clusters.items[i].points->count;
    for (size_t i = 0; i < geometry->shapes.count; i++)
        count += 1 + geometry->shapes.items[i].points->count;
    return count;
}

static bool add_builder(fbx_reader *reader, fbx_meshes *meshes, const fbx_node *node,
                        const fbx_geometry *geometry)
{
    const fbx_objects *objects = &reader->objects;
    const fbx_builder planned = {.reader = reader,
                                 .node = node,
                                 .geometry = geometry,
                                 .geometric = fbx_geometric_transform(objects, node->object)};
    if (!LIST_PUSH(meshes->builders, planned))
        return false;
    fbx_builder *builder = &meshes->builders.items[meshes->builders.count - 1];
    fbx_sources material = fbx_sources_of(objects, node->object, FBX_MATERIAL);
    while (fbx_next_source(&material))
        if (!LIST_PUSH(builder->slots, (fbx_slot){.material = material.object}))
            return false;
    /* Polygons that name a material which the model lacks get the last slot. */
    const fbx_slot spare = {.material = fbx_first_source(objects, node->object, FBX_MATERIAL)};
    return LIST_PUSH(builder->slots, spare);
}

static void report_geometry_losses(const fbx_reader *reader, const fbx_geometry_losses *losses)
{
    const char *file = reader->document.name;
    if (losses->layers.count > 0)
        report_loss(reader->report, XM_NOTE, NULL, AT(file, losses->layers.first),
                    "left out %zu layer%s of vertex data: a mesh keeps one of normals, one of "
                    "colours and %d of UVs, each with a known mapping",
                    losses->layers.count, text_plural(losses->layers.count), FBX_MAX_UV_SETS);
    if (losses->further_skins.count > 0)
        report_loss(reader->report, XM_WARNING, "left-out", AT(file, losses->further_skins.first),
                    "a mesh has several skins, and keeps only the first");
    if (losses->dual_quaternions.count > 0)
        report_loss(reader->report, XM_NOTE, NULL, AT(file, losses->dual_quaternions.first),
                    "dual-quaternion skinning becomes linear, so bent joints lose some volume");
    if (losses->morphs.count > 0)
        report_loss(reader->report, XM_NOTE, NULL, AT(file, losses->morphs.first),
                    "baked %zu blend shape%s at the default weight", losses->morphs.count,
                    text_plural(losses->morphs.count));
}

bool fbx_plan_meshes(fbx_reader *reader, fbx_meshes *meshes)
{
    meshes->geometries =
        array_zeroed(reader->objects.kind_counts[FBX_MESH], sizeof *meshes->geometries);
    if (!meshes->geometries)
        return report_no_memory(reader->report);
    fbx_geometry_losses losses = {0};
    uint64_t numbers = 0;
    for (size_t i = 0; i < reader->nodes.count; i++) {
        const fbx_node *node = &reader->nodes.items[i];
        fbx_sources shown = fbx_sources_of(&reader->objects, node->object, FBX_MESH);
        while (fbx_next_source(&shown)) {
            if (shown.object->made == XM_NONE) {
                shown.object->made = (uint32_t)meshes->geometry_count++;
                meshes->geometries[shown.object->made].object = shown.object;
                if (!fbx_read_geometry(reader, &meshes->geometries[shown.object->made], &losses))
                    return false;
            }
            const fbx_geometry *geometry = &meshes->geometries[shown.object->made];
            numbers += numbers_in(geometry);
            if (numbers > FBX_MAX_MESH_NUMBERS)
                return report_error(reader->report, FBX_AT_OBJECT(reader, node->object),
                                    "the meshes and their instances have more than %llu "
                                    "coordinates, corners and weights, which is the limit",
                                    (unsigned long long)FBX_MAX_MESH_NUMBERS);
            if (!add_builder(reader, meshes, node, geometry))
                return report_no_memory(reader->report);
        }
    }
    report_geometry_losses(reader, &losses);
    return true;
}

/* ---- Materials ------------------------------------------------------------------------------ */

static void mark_used_slots(fbx_builder *builder)
{
    const fbx_geometry *geometry = builder->geometry;
    const fbx_mapping mapping = geometry->materials.mapping;
    const bool all_same = mapping == FBX_UNMAPPED || mapping == FBX_ALL_SAME;
    for (size_t first = 0, polygon = 0; first < geometry->corners->count; polygon++) {
        const size_t end = fbx_polygon_end(geometry, first);
        if (end - first >= 3) {
            builder->slots.items[fbx_slot_of(builder, polygon)].used = true;
            if (all_same)
                return;
        }
        first = end;
    }
}

static size_t uv_set_named(const fbx_geometry *geometry, fbx_text name)
{
    for (size_t i = 0; name.length > 0 && i < geometry->uv_count; i++) {
        const fbx_text other = geometry->uvs[i].name;
        if (other.length == name.length && memcmp(other.start, name.start, name.length) == 0)
            return i;
    }
    return 0;
}

/* `subsets` has, by the scene's material, the subset that it had in some mesh so far. */
static bool assign_materials(fbx_builder *builder, fbx_materials *materials, uint32_t *subsets)
{
    xm_mesh *mesh = &builder->mesh;
    mesh->materials = array_new(builder->slots.count, sizeof *mesh->materials);
    if (!mesh->materials)
        return false;
    mark_used_slots(builder);
    for (size_t i = 0; i < builder->slots.count; i++) {
        fbx_slot *slot = &builder->slots.items[i];
        if (!slot->used)
            continue;
        const uint32_t material = fbx_use_material(materials, slot->material, &slot->uvs);
        if (material == XM_NONE)
            return false;
        slot->uv_set = uv_set_named(builder->geometry, slot->uvs.set);
        slot->subset = subsets[material];
        if (slot->subset >= mesh->material_count || mesh->materials[slot->subset] != material) {
            slot->subset = subsets[material] = (uint32_t)mesh->material_count++;
            mesh->materials[slot->subset] = material;
        }
    }
    return true;
}

static bool make_materials(fbx_reader *reader, fbx_meshes *meshes)
{
    fbx_materials *materials = fbx_materials_start(reader);
    uint32_t *subsets =
        array_zeroed(reader->objects.kind_counts[FBX_MATERIAL] + 1, sizeof *subsets);
    bool ok = materials && subsets;
    for (size_t i = 0; ok && i < meshes->builders.count; i++)
        ok = assign_materials(&meshes->builders.items[i], materials, subsets);
    ok = ok && fbx_materials_finish(materials);
    fbx_materials_free(materials);
    free(subsets);
    return ok;
}

/* ---- Building ------------------------------------------------------------------------------- */

/* A failure stops no other job, so that threads cannot change which one is reported. */
static bool build_mesh(void *context, size_t number, unsigned worker)
{
    (void)worker;
    fbx_builder *builder = (fbx_builder *)context + number;
    builder->mesh.frame = builder->node->content_frame;
    builder->mesh.location = builder->geometry->object->record->location;
    fbx_build_mesh(builder);
    return true;
}

static bool report_failure(const fbx_reader *reader, const fbx_builder *builder)
{
    const fbx_record *record = builder->geometry->object->record;
    switch (builder->error) {
    case FBX_MESH_BAD_POINT:
        return report_error(
            reader->report, FBX_AT(&reader->document, fbx_child(record, "PolygonVertexIndex")),
            "a polygon uses a vertex beyond the %zu that its mesh has", builder->point_count);
    case FBX_MESH_TOO_MANY_WEIGHTS:
        return report_error(reader->report, FBX_AT(&reader->document, record),
                            "the mesh has more than %d bone weights, which is the limit",
                            FBX_MAX_WEIGHTS);
    default:
        return report_no_memory(reader->report);
    }
}

static void report_faults(const fbx_reader *reader, const fbx_meshes *meshes)
{
    static const struct {
        xm_severity severity;
        const char *id, *verb, *noun, *rest;
    } forms[FBX_FAULT_COUNT] = {
        [FBX_FAULT_NO_AREA] = {XM_WARNING, "not-polygons", "skipped", "face",
                               "of fewer than 3 corners"},
        [FBX_FAULT_NOT_FINITE] = {XM_WARNING, "not-finite", "dropped", "face",
                                  "with a position that is nan or infinite"},
        [FBX_FAULT_BAD_INDEX] = {XM_WARNING, "bad-index", "ignored", "reference",
                                 "to a normal, UV, colour or vertex that does not exist"},
        [FBX_FAULT_NO_BONE] = {XM_WARNING, "missing-frame", "ignored the weights of", "bone",
                               "that the file does not hold"},
    };
    for (fbx_mesh_fault fault = 0; fault < FBX_FAULT_COUNT; fault++) {
        tally seen = {0};
        for (size_t i = 0; i < meshes->builders.count; i++) {
            const fbx_builder *builder = &meshes->builders.items[i];
            if (seen.count == 0)
                seen.first = builder->mesh.location;
            seen.count += builder->faults[fault];
        }
        if (seen.count > 0)
            report_loss(reader->report, forms[fault].severity, forms[fault].id,
                        AT(reader->document.name, seen.first), "%s %zu %s%s %s", forms[fault].verb,
                        seen.count, forms[fault].noun, text_plural(seen.count), forms[fault].rest);
    }
}

/* A mesh is named after its model, since most exporters leave the geometry's name empty. */
static bool hand_over(fbx_reader *reader, fbx_meshes *meshes)
{
    xm_scene *scene = reader->scene;
    scene->meshes = array_new(meshes->builders.count, sizeof *scene->meshes);
    if (!scene->meshes)
        return false;
    for (size_t i = 0; i < meshes->builders.count; i++) {
        fbx_builder *builder = &meshes->builders.items[i];
        const char *name = scene->frames[builder->node->frame].name;
        if (builder->mesh.triangle_count == 0)
            continue;
        if (*name && !text_assign(&builder->mesh.name, name))
            return false;
        builder->made = &scene->meshes[scene->mesh_count++];
        *builder->made = builder->mesh;
        builder->mesh = (xm_mesh){0};
    }
    return true;
}

bool fbx_make_meshes(fbx_reader *reader, fbx_meshes *meshes)
{
    if (!make_materials(reader, meshes))
        return report_no_memory(reader->report);
    fbx_builder *builders = meshes->builders.items;
    /* Several meshes share the cores among themselves. */
    for (size_t i = 0; i < meshes->builders.count; i++)
        builders[i].threads = meshes->builders.count == 1 ? reader->threads : 1;
    (void)parallel_for(reader->threads, meshes->builders.count, build_mesh, builders);
    for (size_t i = 0; i < meshes->builders.count; i++)
        if (builders[i].failed)
            return report_failure(reader, &builders[i]);
    report_faults(reader, meshes);
    if (!hand_over(reader, meshes))
        return report_no_memory(reader->report);
    return true;
}

void fbx_meshes_free(fbx_meshes *meshes)
{
    for (size_t i = 0; i < meshes->builders.count; i++) {
        mesh_clear(&meshes->builders.items[i].mesh);
        free(meshes->builders.items[i].slots.items);
    }
    free(meshes->builders.items);
    for (size_t i = 0; i < meshes->geometry_count; i++)
        fbx_geometry_clear(&meshes->geometries[i]);
    free(meshes->geometries);
}
