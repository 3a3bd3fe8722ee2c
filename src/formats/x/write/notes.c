/* What the writer has to say: what it changed or left out, and which loaders refuse the result. */
#include "engines/limits.h"
#include "formats/x/write/writer.h"
#include "scene/references.h"

#include <string.h>

/* Many exporters name only the frame. */
static const char *shown_name(const xm_scene *scene, const xm_mesh *mesh)
{
    if (mesh->name)
        return mesh->name;
    const char *frame = mesh->frame == XM_NONE ? NULL : scene->frames[mesh->frame].name;
    return frame ? frame : "(unnamed)";
}

static void report_omitted_meshes(const x_writer *writer, xm_report *report)
{
    const xm_scene *scene = writer->scene;
    const xm_mesh *first = NULL;
    size_t count = 0;
    for (size_t i = 0; i < scene->mesh_count; i++)
        if (x_layout_omits(&scene->meshes[i]) && count++ == 0)
            first = &scene->meshes[i];
    if (first)
        report_loss(report, XM_WARNING, "empty-mesh", AT(scene->path, first->location),
                    "left out %zu mesh%s with no faces, over which loaders refuse the whole file%s",
                    count, count == 1 ? "" : "es",
                    count == scene->mesh_count ? "; as no mesh is left, only a loader of frame "
                                                 "hierarchies takes the result"
                                               : "");
}

static void report_merged_lists(const x_writer *writer, xm_report *report)
{
    const xm_scene *scene = writer->scene;
    tally merged = {0};
    for (size_t i = 0; i < scene->mesh_count; i++)
        if (writer->layout.materials.lists[i].owned)
            tally_add(&merged, scene->meshes[i].location);
    if (merged.count > 0)
        report_loss(report, XM_NOTE, NULL, AT(scene->path, merged.first),
                    "joined the subsets that have the same material in %zu mesh%s, as assimp fails "
                    "on a list that repeats one",
                    merged.count, merged.count == 1 ? "" : "es");
}

static bool effect_binds(const xm_scene *scene, size_t material, const char *path)
{
    for (reference file = references_of_material(scene, material); reference_next(&file);)
        if (file.kind == REFERENCE_EFFECT_TEXTURE && strcmp(*file.written, path) == 0)
            return true;
    return false;
}

static void report_lost_maps(const x_writer *writer, xm_report *report)
{
    const xm_scene *scene = writer->scene;
    const char *first = NULL;
    size_t count = 0;
    for (size_t i = 0; i < scene->material_count; i++) {
        if (writer->layout.materials.uses[i].count == 0)
            continue;
        for (reference file = references_of_material(scene, i); reference_next(&file);)
            if (reference_is_map(file.kind) && !effect_binds(scene, i, *file.written) &&
                count++ == 0)
                first = *file.written;
    }
    if (first)
        report_loss(report, XM_NOTE, NULL, IN_FILE(scene->path),
                    "left out %zu normal, specular or emissive map%s, such as '%s': a .X holds "
                    "those only as parameters of an effect, which --effect adds",
                    count, text_plural(count), first);
}

static void report_changes(const x_writer *writer, xm_report *report)
{
    const place at = IN_FILE(writer->scene->path);
    const x_findings *found = &writer->found;
    x_names_report(&writer->names, report);
    if (found->changed_strings > 0)
        report_loss(
            report, XM_WARNING, "changed-string", at,
            "put '_' for the quotes or line breaks in %zu string%s of text .X, such as '%s'; "
            "binary .X keeps any string",
            found->changed_strings, text_plural(found->changed_strings),
            found->first_changed_string);
    report_omitted_meshes(writer, report);
    report_merged_lists(writer, report);
    report_lost_maps(writer, report);

    const size_t missing = writer->layout.missing_frames.count;
    if (missing > 0)
        report_note(report, at,
                    "added %zu empty frame%s, such as '%s', because animations refer to %s and "
                    "D3DX refuses a reference to nothing",
                    missing, text_plural(missing), writer->layout.missing_frames.items[0],
                    missing == 1 ? "it" : "them");
}

static void report_wine_limits(const x_writer *writer, xm_report *report)
{
    const place at = IN_FILE(writer->scene->path);
    const x_findings *found = &writer->found;
    if (found->most_children > WINE_CHILDREN) {
        const bool materials = text_equal_nocase(found->fullest_type, "MeshMaterialList");
        report_note(report, at,
                    "Wine's D3DX will refuse this file: one %s has %zu %s, and it takes %d%s",
                    materials ? "mesh" : found->fullest_type, found->most_children,
                    materials ? "materials" : "children", WINE_CHILDREN,
                    materials ? "; --split divides such a mesh" : "");
    } else if (found->most_objects > WINE_OBJECTS) {
        report_note(report, at,
                    "Wine's D3DX will refuse this file: one top-level object holds %zu others, "
                    "and it takes %d",
                    found->most_objects - 1, WINE_OBJECTS - 1);
    } else if (found->most_string_bytes > WINE_STRING_BYTES) {
        report_note(report, at,
                    "Wine's D3DX will refuse this file: one top-level object holds %zu bytes of "
                    "strings, and it takes %d",
                    found->most_string_bytes, WINE_STRING_BYTES);
    } else if (found->top_objects > WINE_TOP_OBJECTS) {
        report_note(report, at,
                    "Wine's D3DX will load only the first %d of this file's %zu top-level "
                    "objects; --merge makes fewer",
                    WINE_TOP_OBJECTS, found->top_objects);
    } else if (found->longest_name > WINE_NAME_BYTES) {
        report_note(report, at,
                    "Wine's D3DX may refuse this file: one name has %zu bytes, and it has room "
                    "for %d",
                    found->longest_name, WINE_NAME_BYTES);
    }
}

static void report_advice(const x_writer *writer, xm_report *report)
{
    const char *path = writer->scene->path;
    const x_findings *found = &writer->found;
    if (found->large_meshes == 1)
        report_note(report, IN_FILE(path),
                    "mesh '%s' has %zu vertices, and loaders with 16-bit indices take %d; "
                    "--split divides it",
                    shown_name(writer->scene, found->first_large_mesh),
                    found->first_large_mesh->vertex_count, MAX_16_BIT_VERTICES);
    else if (found->large_meshes > 1)
        report_note(report, IN_FILE(path),
                    "%zu meshes, such as '%s', have more than the %d vertices that loaders "
                    "with 16-bit indices take; --split divides them",
                    found->large_meshes, shown_name(writer->scene, found->first_large_mesh),
                    MAX_16_BIT_VERTICES);
    if (found->undeclared > 0)
        report_note(report, AT(path, found->first_undeclared->location),
                    "kept %zu object%s with no template, such as a %s; D3DX skips those, and "
                    "Wine, DarkBASIC and Blitz3D refuse the file unless the program registers one",
                    found->undeclared, text_plural(found->undeclared),
                    found->first_undeclared->type);
    report_wine_limits(writer, report);
}

/* Why D3DX refuses the track, or NULL. `moved_in` has, for each frame, the last set to move it. */
static const char *fault_of_track(const xm_track *track, size_t set, size_t *moved_in)
{
    unsigned types = 0;
    for (size_t i = 0; i < track->channel_count; i++) {
        if (types & 1U << track->channels[i].type)
            return "two lists of one type of key for a frame";
        types |= 1U << track->channels[i].type;
    }
    if (track->frame == XM_NONE)
        return track->frame_name && *track->frame_name ? NULL : "keys for no frame";
    if (track->channel_count == 0)
        return NULL;
    const bool repeated = moved_in[track->frame] == set;
    moved_in[track->frame] = set;
    return repeated ? "two Animations of one frame" : NULL;
}

static bool report_refused_tracks(const xm_scene *scene, xm_report *report)
{
    if (scene->animation_count == 0)
        return true;
    size_t *moved_in = array_zeroed(scene->frame_count, sizeof *moved_in);
    const char *fault = NULL;
    for (size_t i = 0; moved_in && !fault && i < scene->animation_count; i++) {
        const xm_animation *set = &scene->animations[i];
        for (size_t j = 0; !fault && j < set->track_count; j++) {
            fault = fault_of_track(&set->tracks[j], i + 1, moved_in);
            if (fault)
                report_warning(report, "unloadable", AT(scene->path, set->tracks[j].location),
                               "D3DX will refuse this file's animations, as the set '%s' has %s; "
                               "--for d3dx fixes it",
                               set->name ? set->name : "(unnamed)", fault);
        }
    }
    const bool ok = moved_in != NULL;
    free(moved_in);
    return ok;
}

bool x_report_script(const x_writer *writer, xm_report *report)
{
    report_changes(writer, report);
    if (writer->found.too_deep)
        report_warning(report, "unloadable", IN_FILE(writer->scene->path),
                       "D3DX will refuse this file: its frames are nested too deep, as it takes "
                       "about 95; --merge makes fewer");
    report_advice(writer, report);
    return report_refused_tracks(writer->scene, report);
}
