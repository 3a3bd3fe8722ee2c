#include "formats/obj/read/mtl/materials.h"

#include "base/buffer.h"
#include "base/path.h"
#include "formats/obj/read/mtl/findings.h"
#include "formats/obj/read/mtl/libraries.h"
#include "formats/obj/read/mtl/uv_transform.h"
#include "formats/obj/read/statement.h"
#include "scene/scene.h"

#include <string.h>

typedef struct maker {
    const source *in;
    const xm_load_options *options;
    xm_scene *scene;
    finder search;
    mtl_shelf shelf;
    uint32_t *by_name;         /* 1 + the scene's material, or 0 */
    name_map by_definition;    /* the scene's material, by the address of its definition */
    mtl_transform *transforms; /* by the scene's material */
    name_map missing_textures;
    buffer skipped; /* keywords, between commas */
    name_map skipped_once;
    name_tally findings[MTL_FINDING_COUNT];
} maker;

static void find(maker *all, mtl_finding kind, const mtl_entry *from, size_t line)
{
    const xm_location location = {.line = line, .column = 1};
    name_tally_add(&all->findings[kind], AT(from->file, location), from->definition->name);
}

/* ---- Colours -------------------------------------------------------------------------------- */

static xm_color color_of(const mtl_definition *given, mtl_field field)
{
    return (xm_color){given->values[field][0], given->values[field][1], given->values[field][2], 1};
}

static bool is_black(xm_color color)
{
    return color.r == 0 && color.g == 0 && color.b == 0;
}

/* Some exporters write 0 to 255. Returns whether the colour was such a one. */
static bool scale_bytes(xm_color *color)
{
    const float well_over_one = 2, brightest = MAX_OF(color->r, MAX_OF(color->g, color->b));
    if (brightest <= well_over_one || brightest > 255)
        return false;
    *color = (xm_color){color->r / 255, color->g / 255, color->b / 255, color->a};
    return true;
}

/* A lamp's Ke is rightly far above 1, so it counts as bytes only beside colours that do. */
static void scale_colors(maker *all, xm_material *material, const mtl_entry *from)
{
    const bool diffuse = scale_bytes(&material->diffuse);
    const bool specular = scale_bytes(&material->specular);
    if (!diffuse && !specular)
        return;
    scale_bytes(&material->emissive);
    find(all, MTL_BYTE_COLORS, from, from->definition->lines[diffuse ? MTL_KD : MTL_KS]);
}

static float alpha_of(maker *all, const mtl_entry *from)
{
    const mtl_definition *given = from->definition;
    const mtl_field field = given->lines[MTL_D] ? MTL_D : MTL_TR;
    const float value = given->values[field][0], alpha = field == MTL_D ? value : 1 - value;
    if (alpha > 0 || all->options->opaque)
        return MIN_OF(alpha, 1);
    mtl_finding kind = MTL_LONE_TR;
    if (field == MTL_D)
        kind = given->values[MTL_ILLUM][0] == 9 ? MTL_BLENDER_GLASS : MTL_INVISIBLE;
    find(all, kind, from, given->lines[field]);
    return kind == MTL_INVISIBLE ? 0 : 1;
}

/* Direct3D lights every point with the full highlight at a power of 0. */
static void set_highlight(maker *all, xm_material *material, const mtl_entry *from)
{
    const float modest_power = 16;
    const mtl_definition *given = from->definition;
    const bool unlit = given->lines[MTL_ILLUM] && given->values[MTL_ILLUM][0] < 2;
    material->power = MAX_OF(given->values[MTL_NS][0], 0);
    if (unlit || is_black(color_of(given, MTL_KS)))
        return;
    if (given->lines[MTL_NS] && material->power == 0) {
        find(all, MTL_NO_POWER, from, given->lines[MTL_NS]);
        return;
    }
    material->specular = color_of(given, MTL_KS);
    material->power = given->lines[MTL_NS] ? material->power : modest_power;
}

static void set_colors(maker *all, xm_material *material, const mtl_entry *from)
{
    const mtl_definition *given = from->definition;
    const bool textured = given->maps[MTL_MAP_KD].path != NULL;
    if (given->lines[MTL_KD])
        material->diffuse = color_of(given, MTL_KD);
    if (textured && given->lines[MTL_KD] && is_black(material->diffuse))
        find(all, MTL_BLACK_TEXTURE, from, given->lines[MTL_KD]);
    if (textured && is_black(color_of(given, MTL_KD)))
        material->diffuse = (xm_color){1, 1, 1, 1};
    material->diffuse.a = alpha_of(all, from);
    material->emissive = color_of(given, MTL_KE);
    set_highlight(all, material, from);
    scale_colors(all, material, from);
}

/* ---- Textures ------------------------------------------------------------------------------- */

static mtl_transform transform_of(const mtl_definition *given)
{
    return given->maps[MTL_MAP_KD].path ? given->maps[MTL_MAP_KD].transform : MTL_NO_TRANSFORM;
}

static bool link_picture(maker *all, char **written, char **found, const char *path,
                         const char *mtl)
{
    char *folders[] = {path_folder(mtl), path_folder(all->in->path)};
    const bool ok = folders[0] && folders[1] && text_assign(written, path);
    if (ok)
        *found = finder_find_anywhere(&all->search, (const char *const *)folders,
                                      strcmp(folders[0], folders[1]) != 0 ? 2 : 1, path);
    free(folders[0]);
    free(folders[1]);
    return ok && !all->search.failed;
}

static bool set_texture(maker *all, xm_material *material, const mtl_entry *from)
{
    const mtl_map *given = &from->definition->maps[MTL_MAP_KD];
    if (!given->path)
        return true;
    if (!link_picture(all, &material->texture, &material->texture_path, given->path, from->file))
        return false;
    if (material->texture_path || name_map_get(&all->missing_textures, given->path) != XM_NONE)
        return true;
    const xm_location location = {.line = given->line, .column = 1};
    name_tally_add(&all->findings[MTL_MISSING_TEXTURE], AT(from->file, location), given->path);
    return name_map_set(&all->missing_textures, given->path, 0);
}

/* A missing map is no warning here, since most outputs make no use of it. */
static bool set_map(maker *all, xm_map *map, const mtl_entry *from, mtl_map_kind kind)
{
    const mtl_map *given = &from->definition->maps[kind];
    if (!given->path)
        return true;
    if (!mtl_same_transform(given->transform, transform_of(from->definition)))
        find(all, MTL_MAP_TRANSFORM, from, given->line);
    return link_picture(all, &map->texture, &map->texture_path, given->path, from->file);
}

static bool set_maps(maker *all, xm_material *material, const mtl_entry *from)
{
    const mtl_map *norm = &from->definition->maps[MTL_NORM];
    const mtl_map *bump = &from->definition->maps[MTL_BUMP];
    if (norm->path && bump->path && strcmp(norm->path, bump->path) != 0)
        find(all, MTL_SECOND_BUMP, from, bump->line);
    return set_map(all, &material->normal_map, from, norm->path ? MTL_NORM : MTL_BUMP) &&
           set_map(all, &material->specular_map, from, MTL_MAP_KS) &&
           set_map(all, &material->emissive_map, from, MTL_MAP_KE);
}

/* ---- Materials ------------------------------------------------------------------------------ */

static bool list_skipped(maker *all, const mtl_entry *from)
{
    for (size_t i = 0; i < from->library->skipped_count; i++) {
        const char *keyword = from->library->skipped[i];
        if (!(from->definition->skipped >> i & 1))
            continue;
        if (name_map_get(&all->skipped_once, keyword) != XM_NONE)
            continue;
        if (!name_map_set(&all->skipped_once, keyword, 0))
            return false;
        buffer_format(&all->skipped, "%s%s", all->skipped.size ? ", " : "", keyword);
    }
    return !all->skipped.failed;
}

/* What the scene holds in its own way, so that other programs would read the new MTL otherwise. */
static void find_respelled(maker *all, const mtl_entry *from)
{
    const mtl_definition *given = from->definition;
    if (given->lines[MTL_ILLUM] && given->values[MTL_ILLUM][0] != 2)
        find(all, MTL_RESPELLED, from, given->lines[MTL_ILLUM]);
    else if (given->maps[MTL_NORM].path)
        find(all, MTL_RESPELLED, from, given->maps[MTL_NORM].line);
    else if (!mtl_same_transform(transform_of(given), MTL_NO_TRANSFORM))
        find(all, MTL_RESPELLED, from, given->maps[MTL_MAP_KD].line);
}

static bool define(maker *all, xm_material *material, const mtl_entry *from)
{
    const mtl_definition *given = from->definition;
    set_colors(all, material, from);
    if (given->unreadable.count)
        name_tally_add(&all->findings[MTL_UNREADABLE], AT(from->file, given->unreadable.first),
                       given->name);
    if (given->with_commas.count)
        name_tally_add(&all->findings[MTL_DECIMAL_COMMAS], AT(from->file, given->with_commas.first),
                       given->name);
    if (all->options->lossless)
        find_respelled(all, from);
    return text_assign(&material->name, given->name) && list_skipped(all, from) &&
           set_texture(all, material, from) && set_maps(all, material, from);
}

/* Old versions of Blender write "(null)" for a face without a material. */
static bool leave_undefined(maker *all, xm_material *material, const obj_name *name)
{
    if (!name->text || strcmp(name->text, "(null)") == 0)
        return text_assign(&material->name, "default");
    material->name = span_copy(obj_name_without_comment((span){name->text, strchr(name->text, 0)}));
    if (material->name)
        name_tally_add(&all->findings[MTL_UNDEFINED], AT(all->in->name, material->location),
                       material->name);
    return material->name != NULL;
}

/* The scene's material for a definition, or XM_NONE. */
static uint32_t material_of(const maker *all, const mtl_definition *given)
{
    const uintptr_t address = (uintptr_t)given;
    return name_map_get_slice(&all->by_definition, (const char *)&address, sizeof address);
}

static bool resolve(maker *all, const obj_name *name, uint32_t *number)
{
    const mtl_entry from = name->text ? mtl_shelf_find(&all->shelf, name->text) : (mtl_entry){0};
    const mtl_definition *given = from.definition;
    const xm_location location = {.line = name->line, .column = name->line > 0};
    if (given && !strstr(name->text, given->name) && text_equal_nocase(name->text, given->name))
        name_tally_add(&all->findings[MTL_OTHER_CASE], AT(all->in->name, location), name->text);
    const uint32_t known = material_of(all, given);
    if (known != XM_NONE) {
        *number = known + 1;
        return true;
    }

    xm_scene *scene = all->scene;
    all->transforms[scene->material_count] = given ? transform_of(given) : MTL_NO_TRANSFORM;
    xm_material *material = &scene->materials[scene->material_count++];
    *material = material_default();
    material->location = location;
    *number = (uint32_t)scene->material_count;
    if (!given)
        return leave_undefined(all, material, name);
    const uintptr_t address = (uintptr_t)given;
    return name_map_set_slice(&all->by_definition, (const char *)&address, sizeof address,
                              *number - 1) &&
           define(all, material, &from);
}

static bool resolve_all(maker *all, obj_model *model)
{
    const size_t count = model->materials.count;
    all->by_name = array_zeroed(count, sizeof *all->by_name);
    all->transforms = array_new(count, sizeof *all->transforms);
    all->scene->materials = array_new(count, sizeof *all->scene->materials);
    if (!all->by_name || !all->transforms || !all->scene->materials)
        return false;
    for (obj_run *run = model->runs.items; run < model->runs.items + model->runs.count; run++) {
        uint32_t *number = &all->by_name[run->material];
        if (!*number && !resolve(all, &model->materials.items[run->material], number))
            return false;
        run->material = *number - 1;
    }
    return obj_transform_uvs(model, all->transforms, all->options->as_is);
}

static void find_unused(maker *all)
{
    for (size_t library = 0; library < all->shelf.count; library++) {
        for (size_t i = 0; i < all->shelf.libraries[library]->definitions.count; i++) {
            const mtl_entry entry = mtl_shelf_entry(&all->shelf, library, i);
            if (material_of(all, entry.definition) == XM_NONE)
                find(all, MTL_UNUSED, &entry, entry.definition->line);
        }
    }
}

bool obj_make_materials(obj_model *model, xm_scene *scene, const source *in,
                        const xm_load_options *options, xm_report *report)
{
    maker all = {.in = in,
                 .options = options,
                 .scene = scene,
                 .search = finder_start(options),
                 .skipped_once.ignore_case = true};
    bool ok = obj_read_libraries(model, in, &all.search, &all.shelf, scene, options, report);
    if (ok && !resolve_all(&all, model))
        ok = report_no_memory(report);
    finder_hand_over(&all.search, scene);
    if (ok && all.search.failed)
        ok = report_no_memory(report);
    if (ok && options->lossless)
        find_unused(&all);
    if (ok)
        mtl_report_findings(all.findings, options->lossless, report);
    if (ok && all.skipped.size)
        report_loss(report, XM_NOTE, NULL, IN_FILE(in->name), "a .X material has no place for %.*s",
                    (int)all.skipped.size, all.skipped.bytes);
    finder_end(&all.search);
    mtl_shelf_free(&all.shelf);
    name_map_free(&all.by_definition);
    name_map_free(&all.missing_textures);
    name_map_free(&all.skipped_once);
    buffer_free(&all.skipped);
    free(all.by_name);
    free(all.transforms);
    return ok;
}
