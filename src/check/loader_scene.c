/* What a loader cannot take of a scene's contents. docs/loaders.md has the evidence. */
#include "base/finder.h"
#include "base/name_map.h"
#include "check/checker.h"
#include "engines/limits.h"
#include "scene/matrix.h"

#include <stdlib.h>
#include <string.h>

static bool is_for(const checker *run, unsigned loaders)
{
    return loaders & 1U << run->loader;
}

static void check_encoding(const checker *run)
{
    const format_info *format = format_of(run->scene->format);
    const place at = IN_FILE(run->scene->path);
    const char *name = check_loader_name(run->loader);
    if ((format->compressed || format->binary) && is_for(run, FOR(PANDA3D) | FOR(OSG)))
        report_error(run->report, at, "%s reads only uncompressed text; --format text fixes it",
                     name);
    if (format->compressed && is_for(run, FOR(IRRLICHT) | FOR(DXLIB)))
        report_error(run->report, at, "%s refuses compressed files; --format binary fixes it",
                     name);
    if (run->scene->mesh_count == 0 && is_for(run, FOR(ASSIMP)))
        report_error(run->report, at, "%s refuses a file with no mesh; export one with it", name);
}

static void check_meshes(const checker *run)
{
    const xm_scene *scene = run->scene;
    const char *name = check_loader_name(run->loader);
    findings large = {0}, skinned = {0}, with_streams = {0};
    for (size_t i = 0; i < scene->mesh_count; i++) {
        const xm_mesh *mesh = &scene->meshes[i];
        if (mesh->vertex_count > MAX_16_BIT_VERTICES)
            findings_add(&large, mesh->name, mesh->location, 0);
        if (mesh->bone_count > 0)
            findings_add(&skinned, mesh->name, mesh->location, 0);
        if (mesh->stream_count > 0 && !mesh->streams[0].fvf)
            findings_add(&with_streams, mesh->name, mesh->location, 0);
    }
    if (is_for(run, FOR(IRRLICHT)))
        check_report(run, &large, XM_ERROR, "mesh",
                     "more than the %d vertices that %s's 16-bit indices reach; --split fixes it",
                     MAX_16_BIT_VERTICES, name);
    else
        check_report(run, &large, XM_NOTE, "mesh",
                     "more than %d vertices, so it needs 32-bit indices; --split divides it",
                     MAX_16_BIT_VERTICES);
    if (is_for(run, FOR(OSG) | FOR(OPENBVE) | FOR(BLITZ3D) | FOR(MMD)))
        check_report(run, &skinned, XM_WARNING, "mesh", "%s ignores its skin, and no option helps",
                     name);
    if (is_for(run, FOR(ASSIMP) | FOR(DXLIB)))
        check_report(run, &with_streams, XM_NOTE, "mesh", "%s ignores its DeclData", name);
}

/* The names of an imported scene are made unique as they are written. */
static bool check_frame_names(const checker *run)
{
    const xm_scene *scene = run->scene;
    name_map seen = {0};
    findings repeated = {0};
    bool ok = true;
    for (size_t i = 0; ok && !check_is_imported(run) && i < scene->frame_count; i++) {
        const xm_frame *frame = &scene->frames[i];
        if (frame->name && name_map_get(&seen, frame->name) != XM_NONE)
            findings_add(&repeated, frame->name, frame->location, 0);
        ok = !frame->name || name_map_set(&seen, frame->name, 0);
    }
    name_map_free(&seen);
    check_report(run, &repeated, XM_WARNING, "frame",
                 "Irrlicht merges it with the earlier frame of its name; --merge bakes them in");
    return ok;
}

static void check_frame_matrices(const checker *run)
{
    findings moved = {0};
    for (size_t i = 0; i < run->scene->frame_count; i++) {
        const xm_frame *frame = &run->scene->frames[i];
        if (!matrix_is_identity(&frame->matrix))
            findings_add(&moved, frame->name, frame->location, 0);
    }
    check_report(run, &moved, XM_WARNING, "frame",
                 "OpenSceneGraph ignores its matrix; --merge bakes it in");
}

static bool has_lone_backslash(const char *path)
{
    for (const char *at = path; (at = strchr(at, '\\')); at += 2)
        if (at[1] != '\\')
            return true;
    return false;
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

/* A byte of a Shift-JIS character can look like a backslash, so the path is decoded first. */
static bool has_folder(finder *search, const char *texture)
{
    char *spelled = finder_spell(search, texture);
    const bool found = spelled && strchr(spelled, '/');
    free(spelled);
    return found;
}

static void check_loader_materials(const checker *run, finder *search)
{
    findings escaped = {0}, spaced = {0}, distant = {0}, foreign = {0}, clear = {0}, tinted = {0};
    const bool paths_stay = !check_is_imported(run);
    for (size_t i = 0; i < run->scene->material_count; i++) {
        const xm_material *material = &run->scene->materials[i];
        const char *texture = material->texture ? material->texture : "";
        const xm_color color = material->diffuse;
        if (paths_stay && has_lone_backslash(texture))
            findings_add(&escaped, texture, material->location, 0);
        if (strstr(texture, "  "))
            findings_add(&spaced, texture, material->location, 0);
        if (is_for(run, FOR(OPENBVE)) && has_folder(search, texture))
            findings_add(&distant, texture, material->location, 0);
        if (has_foreign_child(material))
            findings_add(&foreign, material->name, material->location, 0);
        if (color.a == 0)
            findings_add(&clear, material->name, material->location, 0);
        if (*texture && (color.r != color.g || color.g != color.b))
            findings_add(&tinted, material->name, material->location, 0);
    }
    if (is_for(run, FOR(PANDA3D)))
        check_report(run, &escaped, XM_WARNING, "texture",
                     "Panda3D takes a backslash for an escape; --textures name fixes it");
    if (is_for(run, FOR(OPENBVE))) {
        check_report(run, &foreign, XM_ERROR, "material",
                     "OpenBVE takes no child here but TextureFilename; remove the others, or go by "
                     "way of --format obj");
        check_report(run, &spaced, XM_WARNING, "texture",
                     "OpenBVE collapses a run of spaces; rename the file");
        check_report(run, &distant, XM_NOTE, "texture",
                     "BVE 4 and 5 need it beside the model; --textures copy puts it there");
    }
    if (is_for(run, FOR(BLITZ3D))) {
        check_report(run, &clear, XM_NOTE, "material", "Blitz3D draws an alpha of 0 as opaque");
        check_report(run, &tinted, XM_NOTE, "material",
                     "Blitz3D makes the colour of a textured material white");
    }
}

static bool keys_hold_scale(const xm_channel *channel)
{
    const double tolerance = 1e-2;
    for (size_t i = 0; i < channel->key_count; i++) {
        for (size_t axis = 0; axis < 3; axis++) {
            const float *row = channel->values + 16 * i + 4 * axis;
            if (fabs(vector_length((vector){row[0], row[1], row[2]}) - 1) > tolerance)
                return true;
        }
    }
    return false;
}

static void check_matrix_keys(const checker *run, const xm_animation *animation, findings *found)
{
    for (size_t i = 0; i < animation->track_count; i++) {
        const xm_track *track = &animation->tracks[i];
        for (size_t j = 0; j < track->channel_count; j++)
            if (track->channels[j].type == XM_KEY_MATRIX &&
                (is_for(run, FOR(BLITZ3D)) || keys_hold_scale(&track->channels[j])))
                findings_add(found, track->frame_name, track->location, 0);
    }
}

static void check_loader_animations(const checker *run)
{
    const xm_scene *scene = run->scene;
    const char *name = check_loader_name(run->loader);
    findings all = {0}, later = {0}, matrix_keys = {0};
    for (size_t i = 0; i < scene->animation_count; i++) {
        const xm_animation *animation = &scene->animations[i];
        if (animation->track_count == 0)
            continue;
        if (all.count > 0)
            findings_add(&later, animation->name, animation->location, 0);
        findings_add(&all, animation->name, animation->location, 0);
        if (is_for(run, FOR(IRRLICHT) | FOR(BLITZ3D)))
            check_matrix_keys(run, animation, &matrix_keys);
    }
    if (is_for(run, FOR(WINE) | FOR(OSG) | FOR(OPENBVE) | FOR(MMD)))
        check_report(run, &all, XM_WARNING, "animation set",
                     "%s loads no animation, and no option helps", name);
    if (is_for(run, FOR(IRRLICHT)))
        check_report(run, &later, XM_WARNING, "animation set",
                     "Irrlicht merges it with the first; export all as one, one after another");
    check_report(run, &matrix_keys, XM_WARNING, "animated frame",
                 "%s %s matrix keys; export rotation, scale and position keys", name,
                 is_for(run, FOR(BLITZ3D)) ? "ignores" : "loses the scale in");
    if (all.count > 0 && scene->ticks_per_second > 0 && is_for(run, FOR(DXLIB)))
        report_note(run->report, IN_FILE(scene->path), "DxLib ignores AnimTicksPerSecond");
}

bool check_for_loader(const checker *run)
{
    check_encoding(run);
    check_meshes(run);
    finder search = finder_start(run->load);
    check_loader_materials(run, &search);
    finder_end(&search);
    check_loader_animations(run);
    if (is_for(run, FOR(OSG)))
        check_frame_matrices(run);
    return !search.failed && (!is_for(run, FOR(IRRLICHT)) || check_frame_names(run));
}
