/* What an engine cannot take of a scene's encoding, meshes, frames and materials. */
#include "base/array.h"
#include "base/name_map.h"
#include "check/checker.h"
#include "check/templates.h"
#include "engines/fit.h"
#include "engines/limits.h"

#include <string.h>

static void check_encoding(const checker *run)
{
    const xm_scene *scene = run->scene;
    const engine *target = run->target;
    const format_info *format = format_of(scene->format);
    const place at = IN_FILE(scene->path);
    if (format->native && !engine_reads_encoding(target, format->binary, format->compressed))
        report_error(run->report, at, "%s %s; %s", target->title,
                     target->text_only ? "reads only uncompressed text"
                                       : "refuses compressed files",
                     check_remedy(run));
    if (scene->mesh_count == 0 && target->needs_mesh)
        report_error(run->report, at, "%s refuses a file with no mesh; export one with it",
                     target->title);
}

static void check_meshes(const checker *run)
{
    const xm_scene *scene = run->scene;
    const engine *target = run->target;
    findings large = {0}, with_streams = {0}, dropped = {0};
    for (size_t i = 0; i < scene->mesh_count; i++) {
        const xm_mesh *mesh = &scene->meshes[i];
        if (mesh->vertex_count > MAX_16_BIT_VERTICES)
            findings_add(&large, mesh->name, mesh->location, 0);
        if (engine_drops_mesh(target, scene, mesh))
            findings_add(&dropped, mesh->name, mesh->location, 0);
        if (mesh->stream_count > 0 && !mesh->streams[0].fvf)
            findings_add(&with_streams, mesh->name, mesh->location, 0);
    }
    /* The others load such a mesh, and draw it wrongly or only on some machines. */
    const xm_severity severity = target->parser == XM_LOADER_IRRLICHT ? XM_ERROR : XM_WARNING;
    if (target->mesh_vertices)
        check_report_fixable(run, &large, severity, "engine-limit", "mesh",
                             "more than the %d vertices that %s's 16-bit indices reach, so it "
                             "needs --split",
                             MAX_16_BIT_VERTICES, target->title);
    else
        check_note(run, &large, "mesh",
                   "more than %d vertices, so it needs 32-bit indices; --split divides it",
                   MAX_16_BIT_VERTICES);
    check_report_fixable(run, &dropped, XM_WARNING, "loader-misreads", "mesh",
                         "%s drops it, as the file has frames and it is in none", target->title);
    if (target->ignores_streams)
        check_note(run, &with_streams, "mesh", "%s ignores its DeclData", target->title);
}

static bool count_surface_vertices(const xm_scene *scene, size_t *totals)
{
    uint32_t *surfaces = material_surfaces(scene);
    bool ok = surfaces != NULL;
    for (size_t m = 0; ok && m < scene->mesh_count; m++) {
        const xm_mesh *mesh = &scene->meshes[m];
        size_t *counts = subset_vertex_counts(mesh);
        ok = counts != NULL;
        for (size_t i = 0; ok && i < mesh->material_count; i++)
            totals[surfaces[mesh->materials[i]]] += counts[i];
        free(counts);
    }
    free(surfaces);
    return ok;
}

static bool check_surface_sizes(const checker *run)
{
    const xm_scene *scene = run->scene;
    const size_t most = run->target->material_vertices;
    if (most == 0)
        return true;
    size_t *totals = array_zeroed(scene->material_count, sizeof *totals);
    const bool ok = totals && count_surface_vertices(scene, totals);
    findings large = {0};
    for (size_t i = 0; ok && i < scene->material_count; i++)
        if (totals[i] > most)
            findings_add(&large, scene->materials[i].name, scene->materials[i].location, 0);
    free(totals);
    check_report_fixable(run, &large, XM_ERROR, NULL, "material",
                         "%s joins all faces of this look in one surface, which has room for only "
                         "%zu vertices",
                         run->target->title, most);
    return ok;
}

/* The names of an imported scene are made unique as they are written. */
static bool check_frame_names(const checker *run)
{
    const xm_scene *scene = run->scene;
    if (!run->target->merges_frames || check_is_imported(run))
        return true;
    name_map seen = {0};
    findings repeated = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < scene->frame_count; i++) {
        const xm_frame *frame = &scene->frames[i];
        if (frame->name && name_map_get(&seen, frame->name) != XM_NONE)
            findings_add(&repeated, frame->name, frame->location, 0);
        ok = !frame->name || name_map_set(&seen, frame->name, 0);
    }
    name_map_free(&seen);
    check_report_fixable(run, &repeated, XM_WARNING, "loader-misreads", "frame",
                         "%s merges it with the earlier frame of its name", run->target->title);
    return ok;
}

/* How deep a .X file may go depends on its spelling, so that is among the quirks. */
static bool check_frames(const checker *run)
{
    static const char *const losses[] = {
        [FRAMES_APPLIED] = "",
        [FRAMES_UNREPEATED] = "skips its matrix, which equals its parent's",
        [FRAMES_FIRST_MESH] =
            "forgets its matrix after the first mesh below it, and draws the others out of place",
        [FRAMES_IGNORED] = "ignores its matrix"};
    const xm_scene *scene = run->scene;
    const engine *target = run->target;
    bool *lost = engine_loses_matrices(target, scene);
    uint32_t *depths = frame_depths(scene);
    const bool ok = lost && depths;
    const bool judges_depth = target->depth > 0 && !format_of(scene->format)->native;
    findings moved = {0}, deep = {0};
    for (size_t i = 0; ok && i < scene->frame_count; i++) {
        const xm_frame *frame = &scene->frames[i];
        if (lost[i])
            findings_add(&moved, frame->name, frame->location, 0);
        if (judges_depth && depths[i] > target->depth)
            findings_add(&deep, frame->name, frame->location, 0);
    }
    free(lost);
    free(depths);
    check_report_fixable(run, &moved, XM_WARNING, "loader-misreads", "frame", "%s %s",
                         target->title, losses[target->frames]);
    check_report_fixable(run, &deep, XM_ERROR, NULL, "frame",
                         "%s takes only %lu frames within each other", target->title,
                         (unsigned long)target->depth);
    return ok;
}

static bool check_templates(const checker *run)
{
    const xm_scene *scene = run->scene;
    bool *refused = engine_refuses_templates(run->target, scene);
    if (!refused)
        return false;
    findings early = {0};
    for (size_t i = 0; i < scene->template_count; i++)
        if (refused[i])
            findings_add(&early, scene->templates[i].name, (xm_location){0}, 0);
    free(refused);
    check_report_fixable(run, &early, XM_ERROR, NULL, "template",
                         "%s refuses it, as it allows a child whose type is not declared before it",
                         run->target->title);
    return true;
}

static bool has_foreign_child(const xm_material *material)
{
    for (size_t i = 0; i < material->objects.count; i++) {
        const char *type = material->objects.items[i].type;
        if (!type || !text_equal_nocase(type, "TextureFilename"))
            return true;
    }
    return material->layer_count > 0;
}

static void check_loader_materials(const checker *run)
{
    findings foreign = {0}, clear = {0}, tinted = {0};
    for (size_t i = 0; i < run->scene->material_count; i++) {
        const xm_material *material = &run->scene->materials[i];
        const xm_color color = material->diffuse;
        if (has_foreign_child(material))
            findings_add(&foreign, material->name, material->location, 0);
        if (color.a == 0)
            findings_add(&clear, material->name, material->location, 0);
        if (material->texture && *material->texture && (color.r != color.g || color.g != color.b))
            findings_add(&tinted, material->name, material->location, 0);
    }
    if (run->target->objects == OBJECTS_NONE)
        check_report_fixable(run, &foreign, XM_ERROR, NULL, "material",
                             "%s takes no child here but TextureFilename", run->target->title);
    if (run->loader == XM_LOADER_BLITZ3D) {
        check_note(run, &clear, "material", "Blitz3D draws an alpha of 0 as opaque");
        check_note(run, &tinted, "material",
                   "Blitz3D makes the colour of a textured material white");
    }
}

bool check_loader_scene(const checker *run)
{
    check_encoding(run);
    check_meshes(run);
    check_loader_materials(run);
    if (run->loader == XM_LOADER_NONE)
        return true;
    return check_surface_sizes(run) && check_frames(run) && check_frame_names(run) &&
           check_templates(run);
}
