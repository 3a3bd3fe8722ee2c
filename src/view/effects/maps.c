#include "view/effects/maps.h"

#include "base/finder.h"
#include "base/path.h"
#include "effects/declarations.h"
#include "effects/material.h"
#include "scene/images.h"
#include "scene/references.h"
#include "view/effects/stand_ins.h"

#include <string.h>

/* The search for one parameter's texture, which ends once there is a result or no memory. */
typedef struct search {
    effect_maps *maps;
    const effect_variable *variable;
    texture_shape shape;
    const char *effect_path;
    xm_report *report;

    const device_texture *result;
    bool no_memory;
} search;

/* ---- Loading -------------------------------------------------------------------------------- */

/* The samples of the DirectX SDK mark so a picture from which a normal map is to be made. */
static bool wants_normals(const effect_variable *variable)
{
    const float *marked = variable_number(variable, NAMES("NormalMap"));
    return marked && *marked != 0;
}

/* D3DX keeps the compression, the mipmaps and the floats of these, as it does in a game. */
static bool is_for_d3dx(const char *name)
{
    return text_ends_with_nocase(name, ".dds") || text_ends_with_nocase(name, ".hdr") ||
           text_ends_with_nocase(name, ".pfm");
}

static device_texture *decode_as_normals(device *gpu, source *file)
{
    image picture;
    if (!image_decode(&picture, file, NULL))
        return NULL;
    if (!looks_like_normal_map(&picture)) {
        uint8_t *normals = normals_from_heights(&picture);
        free(picture.pixels);
        picture.pixels = normals;
    }
    return texture_upload(gpu, picture);
}

static device_texture *decode(const search *work, xm_map map, bool as_normals)
{
    const effect_maps *maps = work->maps;
    source file;
    const bool opened = reference_open(&file, maps->scene, map.texture, map.texture_path, NULL);
    const char *bytes = opened ? source_contents(&file, NULL) : NULL;
    device_texture *made = NULL;
    if (bytes && as_normals)
        made = decode_as_normals(maps->gpu, &file);
    else if (bytes)
        made = effect_texture_decode(maps->runtime, work->shape, bytes, file.size);
    source_close(&file);
    if (!made && work->shape != SHAPE_FLAT)
        report_warning(work->report, "bad-texture",
                       IN_FILE(map.texture_path ? map.texture_path : map.texture),
                       "%s needs a DDS file that holds a %s, and cannot use this one",
                       work->variable->name, work->shape == SHAPE_CUBE ? "cube map" : "volume");
    return made;
}

static void load_once(search *work, xm_map map, bool as_normals)
{
    effect_maps *maps = work->maps;
    char *key = text_format("%d %d %s", (int)work->shape, as_normals,
                            map.texture_path ? map.texture_path : map.texture);
    uint32_t known = key ? name_map_get(&maps->by_key, key) : XM_NONE;
    if (key && known == XM_NONE && LIST_RESERVE(maps->loaded, 1) &&
        name_map_set(&maps->by_key, key, (uint32_t)maps->loaded.count)) {
        known = (uint32_t)maps->loaded.count++;
        maps->loaded.items[known] = decode(work, map, as_normals);
    }
    free(key);
    if (known == XM_NONE)
        work->no_memory = true;
    else
        work->result = maps->loaded.items[known];
}

static void await(search *work, const char *path)
{
    work->no_memory |= !path || !name_map_set(&work->maps->paths, path, 0);
}

/* For a file that is there, or one of the scene's images. */
static void load(search *work, xm_map map)
{
    effect_maps *maps = work->maps;
    if (map.texture_path)
        await(work, map.texture_path);
    const bool is_flat = work->shape == SHAPE_FLAT;
    const bool as_normals = is_flat && wants_normals(work->variable);
    if (!is_flat || as_normals || is_for_d3dx(map.texture))
        load_once(work, map, as_normals);
    if (work->result || !is_flat)
        return;
    texture plain = {0};
    work->no_memory |=
        !textures_get_map(maps->cache, maps->gpu, maps->scene, map, &plain, work->report);
    work->result = plain.handle;
}

/* ---- The places to look --------------------------------------------------------------------- */

static bool is_over(const search *work)
{
    return work->result || work->no_memory;
}

static bool is_newly_missing(search *work, const char *name)
{
    if (name_map_get(&work->maps->missing, name) != XM_NONE)
        return false;
    work->no_memory |= !name_map_set(&work->maps->missing, name, 0);
    return true;
}

static void try_user_choice(search *work)
{
    char *path = (char *)effect_settings_value(work->maps->asked, work->variable->name);
    if (!path)
        return;
    await(work, path);
    if (file_stat(path).kind == FILE_REGULAR)
        load(work, (xm_map){path, path});
    work->maps->not_as_asked |= !work->result;
    if (!is_over(work) && is_newly_missing(work, path))
        report_error(work->report, IN_FILE(path),
                     "cannot read this texture, which --set gives to %s", work->variable->name);
}

/* Looks beside the model and beside the effect. Returns whether a file was there. */
static bool try_written(search *work, const char *written)
{
    const char *model_path = work->maps->scene->path;
    char *folders[] = {path_folder(model_path ? model_path : ""), path_folder(work->effect_path)};
    finder files = {0};
    char *path = NULL;
    if (folders[0] && folders[1])
        path = finder_find_anywhere(&files, (const char *const *)folders, 2, written);
    work->no_memory |= !folders[0] || !folders[1] || files.failed;
    const bool is_there = path != NULL;
    if (is_there)
        load(work, (xm_map){path, path});
    for (size_t i = 0; !is_there && !finder_is_absolute(written) && i < files.searched.count; i++)
        await(work, files.searched.items[i].path);
    finder_end(&files);
    free(path);
    free(folders[0]);
    free(folders[1]);
    return is_there;
}

static void try_map(search *work, xm_map map)
{
    if (is_over(work) || !map.texture || !*map.texture)
        return;
    const xm_scene *scene = work->maps->scene;
    if (map.texture_path || scene_find_image(scene, map.texture))
        load(work, map);
    else if (!try_written(work, map.texture) && is_newly_missing(work, map.texture))
        report_warning(work->report, "missing-texture", IN_FILE(scene->path),
                       "cannot find '%s' for the effect's %s", map.texture, work->variable->name);
}

/* Here the parameter is known to be a texture, so its name need not end as a picture's does. */
static xm_map named_by_instance(const xm_material *material, const effect_variable *variable)
{
    const xm_object *child = instance_find(material_effect(material), variable->name);
    effect_parameter given;
    if (!child || !effect_parameter_of(child, &given) || !given.text)
        return (xm_map){0};
    return (xm_map){child->values[1].string, child->path};
}

static bool is_plain(const effect_variable *variable)
{
    return variable->kind == CLASS_TEXTURE && variable_shape(variable) == SHAPE_FLAT &&
           !wants_normals(variable);
}

/* The first flat texture that has this meaning, or NULL. */
static const effect_variable *first_with(const effect_interface *declared, effect_meaning wanted)
{
    for (size_t i = 0; i < declared->variables.count; i++) {
        const effect_variable *variable = &declared->variables.items[i];
        if (!is_plain(variable))
            continue;
        const effect_meaning meaning = variable_meaning(variable);
        if (meaning.role == wanted.role && meaning.index == wanted.index)
            return variable;
    }
    return NULL;
}

static device_texture *make_stand_in(const effect_maps *maps, stand_in kind)
{
    static const uint8_t colors[][4] = {[STAND_IN_WHITE] = {255, 255, 255, 255},
                                        [STAND_IN_BLACK] = {0, 0, 0, 255},
                                        [STAND_IN_FLAT_NORMAL] = {128, 128, 255, 255}};
    if (kind < COUNT_OF(colors))
        return texture_upload(maps->gpu, (image){1, 1, array_copy(colors[kind], 4, 1)});
    uint8_t *pixels = kind == STAND_IN_SKY ? stand_in_sky() : stand_in_noise();
    const texture_shape shape = kind == STAND_IN_SKY ? SHAPE_CUBE : SHAPE_VOLUME;
    device_texture *made =
        pixels ? effect_texture_new(maps->runtime, shape, STAND_IN_SIDE, pixels) : NULL;
    free(pixels);
    return made;
}

static stand_in stand_in_for(const search *work, effect_role role)
{
    if (work->shape != SHAPE_FLAT)
        return work->shape == SHAPE_CUBE ? STAND_IN_SKY : STAND_IN_NOISE;
    if (role == ROLE_NORMAL_MAP || wants_normals(work->variable))
        return STAND_IN_FLAT_NORMAL;
    return role == ROLE_EMISSIVE_MAP ? STAND_IN_BLACK : STAND_IN_WHITE;
}

/* An annotation often names a mere example, which is why its absence is only a note. */
static void use_stand_in(search *work, effect_role role, const char *annotated)
{
    if (annotated && *annotated && is_newly_missing(work, annotated))
        report_note(work->report, IN_FILE(work->effect_path),
                    "%s has a stand-in for '%s'; --set %s=FILE gives it a texture",
                    work->variable->name, annotated, work->variable->name);
    const stand_in kind = stand_in_for(work, role);
    device_texture **made = &work->maps->stand_ins[kind];
    if (!*made)
        *made = make_stand_in(work->maps, kind);
    work->result = *made;
}

bool maps_find(effect_maps *maps, const effect_interface *declared, size_t variable,
               const char *effect_path, const xm_material *material, const device_texture **found,
               xm_report *report)
{
    const effect_variable *wanted = &declared->variables.items[variable];
    search work = {maps, wanted, variable_shape(wanted), effect_path, report, NULL, false};
    const effect_meaning meaning = variable_meaning(wanted);
    const bool is_first = first_with(declared, meaning) == wanted;
    const char *annotated = variable_text(wanted, TEXTURE_FILE_ANNOTATIONS);

    try_user_choice(&work);
    try_map(&work, named_by_instance(material, wanted));
    if (is_first)
        try_map(&work, material_map(material, meaning.role, meaning.index));
    if (!is_over(&work) && annotated && *annotated)
        try_written(&work, annotated);
    /* Where no name says so, the first texture is most likely the diffuse one. */
    if (is_first && !meaning.role &&
        !first_with(declared, (effect_meaning){.role = ROLE_DIFFUSE_MAP}))
        try_map(&work, material_map(material, ROLE_DIFFUSE_MAP, 0));
    if (!is_over(&work))
        use_stand_in(&work, meaning.role, annotated);
    *found = work.result;
    return !work.no_memory;
}

void maps_free(effect_maps *maps)
{
    for (size_t i = 0; i < STAND_IN_COUNT; i++)
        device_texture_free(maps->stand_ins[i]);
    for (size_t i = 0; i < maps->loaded.count; i++)
        device_texture_free(maps->loaded.items[i]);
    free(maps->loaded.items);
    name_map_free(&maps->by_key);
    name_map_free(&maps->paths);
    name_map_free(&maps->missing);
}
