#include "engines/fit.h"

#include "base/array.h"
#include "base/buffer.h"
#include "base/charset.h"
#include "base/finder.h"
#include "base/name_map.h"
#include "base/path.h"
#include "scene/animation.h"
#include "scene/buckets.h"
#include "scene/matrix.h"

#include <string.h>

static bool is_power_of_two(size_t side)
{
    return (side & (side - 1)) == 0;
}

bool engine_takes_size(const engine *target, const image_header *header)
{
    if (target->texture_size && MAX_OF(header->width, header->height) > target->texture_size)
        return false;
    return !target->powers_of_two ||
           (is_power_of_two(header->width) && is_power_of_two(header->height));
}

picture_fit engine_takes_picture(const engine *target, const image_header *header)
{
    if (header->kind == IMAGE_UNKNOWN || header->kind == IMAGE_LFS_POINTER)
        return PICTURE_IS_NONE;
    if (!engine_reads_picture(target, header->kind) ||
        (target->plain_dds && header->kind == IMAGE_DDS && header->oddity))
        return PICTURE_WRONG_FORM;
    return engine_takes_size(target, header) ? PICTURE_FITS : PICTURE_WRONG_SIZE;
}

bool engine_opens_path(const engine *target, const char *path, const char *charset)
{
    if (target->single_spaces && strstr(path, "  "))
        return false;
    /* Bytes that are not UTF-8 are in some code page already, most likely the player's own. */
    if (!target->ansi_paths || text_is_ascii(path) || !text_is_utf8(path, strlen(path)))
        return true;
    char *encoded = charset ? charset_from_utf8(charset, path) : NULL;
    const bool opens = encoded && strcmp(encoded, path) != 0;
    free(encoded);
    return opens;
}

bool engine_find_files(const engine *target, xm_scene *scene, xm_folder_cache *cache)
{
    if (!target->charset || !scene->path)
        return true;
    char *folder = path_folder(scene->path);
    if (!folder)
        return false;
    finder search =
        finder_start(&(xm_load_options){.charset = target->charset, .folder_cache = cache});
    for (reference file = references_of_scene(scene); reference_next(&file);)
        if (!*file.found && !text_is_utf8(*file.written, strlen(*file.written)))
            *file.found =
                finder_find_anywhere(&search, (const char *const[]){folder}, 1, *file.written);
    const bool ok = !search.failed;
    finder_end(&search);
    free(folder);
    return ok;
}

bool scene_has_skin(const xm_scene *scene)
{
    for (size_t i = 0; i < scene->mesh_count; i++)
        if (scene->meshes[i].bone_count > 0)
            return true;
    return false;
}

size_t track_key_count(const xm_track *track)
{
    size_t count = 0;
    for (size_t i = 0; i < track->channel_count; i++)
        count += track->channels[i].key_count;
    return count;
}

bool track_has_effect(const xm_track *track)
{
    const bool has_frame = track->frame != XM_NONE || (track->frame_name && *track->frame_name);
    return has_frame && track_key_count(track) > 0;
}

static bool matrix_shears(const float matrix[static 16])
{
    const double tolerance = 0.02; /* about a degree between two axes */
    const placement parts = placement_decompose(matrix);
    const vector y = vector_unit(parts.stretch[1]), z = vector_unit(parts.stretch[2]);
    return fabs(y.x) > tolerance || fabs(z.x) > tolerance || fabs(z.y) > tolerance;
}

bool track_shears(const xm_scene *scene, const xm_track *track)
{
    for (size_t i = track->channel_count; i-- > 0;) {
        const xm_channel *channel = &track->channels[i];
        if (channel->key_count == 0 ||
            (channel->type != XM_KEY_MATRIX && channel->type != XM_KEY_SCALE))
            continue;
        for (size_t key = 0; channel->type == XM_KEY_MATRIX && key < channel->key_count; key++)
            if (matrix_shears(channel->values + 16 * key))
                return true;
        return false;
    }
    return track->frame != XM_NONE && track_has_effect(track) &&
           matrix_shears(scene->frames[track->frame].matrix.m);
}

bool animation_has_fine_ticks(const xm_animation *animation)
{
    enum { FASTEST_FRAME_RATE = 120, FEWEST_TICKS_A_KEY = 4 };
    const tick_range range = animation_ticks(animation);
    if (animation_rate(animation) <= FASTEST_FRAME_RATE || range.last <= range.first)
        return false;
    /* Some exporters state 4800 ticks a second, and count frames all the same. */
    for (size_t t = 0; t < animation->track_count; t++)
        for (size_t c = 0; c < animation->tracks[t].channel_count; c++)
            if (FEWEST_TICKS_A_KEY * animation->tracks[t].channels[c].key_count >
                (size_t)(range.last - range.first) + FEWEST_TICKS_A_KEY)
                return false;
    return true;
}

bool engine_drops_mesh(const engine *target, const xm_scene *scene, const xm_mesh *mesh)
{
    return target->needs_frames && scene->frame_count > 0 && mesh->frame == XM_NONE &&
           mesh->triangle_count > 0;
}

uint32_t *frame_depths(const xm_scene *scene)
{
    uint32_t *depths = array_new(scene->frame_count, sizeof *depths);
    for (size_t i = 0; depths && i < scene->frame_count; i++) {
        const uint32_t parent = scene->frames[i].parent;
        depths[i] = parent == XM_NONE ? 1 : depths[parent] + 1;
    }
    return depths;
}

static bool repeats_parent(const xm_scene *scene, const xm_frame *frame)
{
    for (size_t i = 0; frame->parent != XM_NONE && i < COUNT_OF(frame->matrix.m); i++)
        if (frame->matrix.m[i] != scene->frames[frame->parent].matrix.m[i])
            return false;
    return frame->parent != XM_NONE;
}

bool *engine_loses_matrices(const engine *target, const xm_scene *scene)
{
    bool *lost = array_zeroed(scene->frame_count, sizeof *lost);
    const bool only_repeats = target->frames == FRAMES_UNREPEATED;
    if (!lost || target->frames == FRAMES_APPLIED ||
        (only_repeats && (scene->animation_count > 0 || scene_has_skin(scene))))
        return lost;
    size_t *meshes_below = array_zeroed(scene->frame_count, sizeof *meshes_below);
    if (!meshes_below) {
        free(lost);
        return NULL;
    }
    for (size_t i = 0; i < scene->mesh_count; i++)
        if (scene->meshes[i].frame != XM_NONE && scene->meshes[i].triangle_count > 0)
            meshes_below[scene->meshes[i].frame]++;
    const size_t placed = target->frames == FRAMES_FIRST_MESH ? 1 : 0;
    for (size_t i = scene->frame_count; i-- > 0;) {
        const xm_frame *frame = &scene->frames[i];
        lost[i] = meshes_below[i] > placed && !matrix_is_identity(&frame->matrix) &&
                  (!only_repeats || repeats_parent(scene, frame));
        if (frame->parent != XM_NONE)
            meshes_below[frame->parent] += meshes_below[i];
    }
    free(meshes_below);
    return lost;
}

/* All that Blitz3D keeps of a material: its alpha, and its texture or else its colour. */
static void describe_brush(buffer *key, const xm_material *material)
{
    const bool textured = material->texture && *material->texture;
    xm_color color = textured ? (xm_color){1, 1, 1, material->diffuse.a} : material->diffuse;
    if (color.a == 0)
        color.a = 1;
    key->size = 0;
    buffer_add(key, &color, sizeof color);
    if (textured)
        buffer_add_text(key, material->texture_path ? material->texture_path : material->texture);
}

uint32_t *material_surfaces(const xm_scene *scene)
{
    uint32_t *surfaces = array_new(scene->material_count, sizeof *surfaces);
    name_map firsts = {0};
    buffer key = {0};
    bool ok = surfaces != NULL;
    for (uint32_t i = 0; ok && i < scene->material_count; i++) {
        describe_brush(&key, &scene->materials[i]);
        ok = !key.failed;
        surfaces[i] = ok ? MIN_OF(name_map_get_slice(&firsts, key.bytes, key.size), i) : i;
        if (ok && surfaces[i] == i)
            ok = name_map_set_slice(&firsts, key.bytes, key.size, i);
    }
    buffer_free(&key);
    name_map_free(&firsts);
    if (ok)
        return surfaces;
    free(surfaces);
    return NULL;
}

size_t *subset_vertex_counts(const xm_mesh *mesh)
{
    buckets triangles;
    const bool sorted =
        buckets_fill(&triangles, mesh->subsets, mesh->triangle_count, NULL, mesh->material_count);
    uint32_t *counted_for = array_zeroed(mesh->vertex_count, sizeof *counted_for); /* subset + 1 */
    size_t *counts =
        sorted && counted_for ? array_zeroed(mesh->material_count, sizeof *counts) : NULL;
    for (size_t i = 0; counts && i < 3 * mesh->triangle_count; i++) {
        const size_t triangle = triangles.items[i / 3];
        const uint32_t subset = mesh->subsets[triangle],
                       vertex = mesh->indices[3 * triangle + i % 3];
        counts[subset] += counted_for[vertex] != subset + 1;
        counted_for[vertex] = subset + 1;
    }
    buckets_free(&triangles);
    free(counted_for);
    return counts;
}
