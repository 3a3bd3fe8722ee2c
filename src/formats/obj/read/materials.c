#include "formats/obj/read/materials.h"

#include "base/buffer.h"
#include "base/name_tally.h"
#include "base/path.h"
#include "formats/obj/read/libraries.h"
#include "formats/obj/read/statement.h"
#include "formats/obj/read/uv_transform.h"
#include "scene/scene.h"

#include <string.h>

typedef enum finding {
    UNDEFINED,
    OTHER_CASE,
    UNREADABLE,
    DECIMAL_COMMAS,
    MISSING_TEXTURE,
    BLACK_TEXTURE,
    LONE_TR,
    BLENDER_GLASS,
    INVISIBLE,
    NO_POWER,
    FINDING_COUNT
} finding;

typedef struct maker {
    const source *in;
    const xm_load_options *options;
    xm_scene *scene;
    finder search;
    mtl_shelf shelf;
    uint32_t *by_name, *by_definition; /* 1 + the scene's material, or 0 */
    mtl_transform *transforms;         /* by the scene's material */
    name_map missing_textures;
    uint64_t skipped;
    name_tally findings[FINDING_COUNT];
} maker;

static void find(maker *all, finding kind, const mtl_definition *from, mtl_field field)
{
    const xm_location location = {.line = from->lines[field], .column = 1};
    name_tally_add(&all->findings[kind], AT(from->file, location), from->name);
}

static xm_color color_of(const mtl_definition *from, mtl_field field)
{
    return (xm_color){from->values[field][0], from->values[field][1], from->values[field][2], 1};
}

static bool is_black(xm_color color)
{
    return color.r == 0 && color.g == 0 && color.b == 0;
}

static float alpha_of(maker *all, const mtl_definition *from)
{
    const mtl_field field = from->lines[MTL_D] ? MTL_D : MTL_TR;
    const float value = from->values[field][0], alpha = field == MTL_D ? value : 1 - value;
    if (alpha > 0 || all->options->opaque)
        return MIN_OF(alpha, 1);
    finding kind = LONE_TR;
    if (field == MTL_D)
        kind = from->values[MTL_ILLUM][0] == 9 ? BLENDER_GLASS : INVISIBLE;
    find(all, kind, from, field);
    return kind == INVISIBLE ? 0 : 1;
}

/* Direct3D lights every point with the full highlight at a power of 0. */
static void set_highlight(maker *all, xm_material *material, const mtl_definition *from)
{
    const float modest_power = 16;
    const bool unlit = from->lines[MTL_ILLUM] && from->values[MTL_ILLUM][0] < 2;
    material->power = MAX_OF(from->values[MTL_NS][0], 0);
    if (unlit || is_black(color_of(from, MTL_KS)))
        return;
    if (from->lines[MTL_NS] && material->power == 0) {
        find(all, NO_POWER, from, MTL_NS);
        return;
    }
    material->specular = color_of(from, MTL_KS);
    material->power = from->lines[MTL_NS] ? material->power : modest_power;
}

static bool set_texture(maker *all, xm_material *material, const mtl_definition *from)
{
    char *folders[] = {path_folder(from->file), path_folder(all->in->path)};
    bool ok = folders[0] && folders[1] && text_assign(&material->texture, from->texture);
    if (ok)
        material->texture_path =
            finder_find_anywhere(&all->search, (const char *const *)folders,
                                 strcmp(folders[0], folders[1]) != 0 ? 2 : 1, from->texture);
    free(folders[0]);
    free(folders[1]);
    if (ok && !material->texture_path &&
        name_map_get(&all->missing_textures, from->texture) == XM_NONE) {
        const xm_location location = {.line = from->lines[MTL_MAP_KD], .column = 1};
        name_tally_add(&all->findings[MISSING_TEXTURE], AT(from->file, location), from->texture);
        ok = name_map_set(&all->missing_textures, from->texture, 0);
    }
    return ok && !all->search.failed;
}

static bool define(maker *all, xm_material *material, const mtl_definition *from)
{
    if (from->lines[MTL_KD])
        material->diffuse = color_of(from, MTL_KD);
    if (from->texture && from->lines[MTL_KD] && is_black(material->diffuse))
        find(all, BLACK_TEXTURE, from, MTL_KD);
    if (from->texture && is_black(color_of(from, MTL_KD)))
        material->diffuse = (xm_color){1, 1, 1, 1};
    material->diffuse.a = alpha_of(all, from);
    material->emissive = color_of(from, MTL_KE);
    set_highlight(all, material, from);

    all->skipped |= from->skipped;
    if (from->unreadable.count)
        name_tally_add(&all->findings[UNREADABLE], AT(from->file, from->unreadable.first),
                       from->name);
    if (from->with_commas.count)
        name_tally_add(&all->findings[DECIMAL_COMMAS], AT(from->file, from->with_commas.first),
                       from->name);
    return text_assign(&material->name, from->name) &&
           (!from->texture || set_texture(all, material, from));
}

/* Old versions of Blender write "(null)" for a face without a material. */
static bool leave_undefined(maker *all, xm_material *material, const obj_name *name)
{
    if (!name->text || strcmp(name->text, "(null)") == 0)
        return text_assign(&material->name, "default");
    material->name = span_copy(obj_name_without_comment((span){name->text, strchr(name->text, 0)}));
    if (material->name)
        name_tally_add(&all->findings[UNDEFINED], AT(all->in->name, material->location),
                       material->name);
    return material->name != NULL;
}

static bool resolve(maker *all, const obj_name *name, uint32_t *number)
{
    const uint32_t defined = name->text ? mtl_find(&all->shelf, name->text) : XM_NONE;
    const mtl_definition *from = defined == XM_NONE ? NULL : &all->shelf.definitions.items[defined];
    const xm_location location = {.line = name->line, .column = name->line > 0};
    if (from && !strstr(name->text, from->name) && text_equal_nocase(name->text, from->name))
        name_tally_add(&all->findings[OTHER_CASE], AT(all->in->name, location), name->text);
    if (from && (*number = all->by_definition[defined]))
        return true;

    xm_scene *scene = all->scene;
    all->transforms[scene->material_count] = from ? from->transform : MTL_NO_TRANSFORM;
    xm_material *material = &scene->materials[scene->material_count++];
    *material = material_default();
    material->location = location;
    *number = (uint32_t)scene->material_count;
    if (!from)
        return leave_undefined(all, material, name);
    all->by_definition[defined] = *number;
    return define(all, material, from);
}

static bool resolve_all(maker *all, obj_model *model)
{
    const size_t count = model->materials.count;
    all->by_name = array_zeroed(count, sizeof *all->by_name);
    all->by_definition = array_zeroed(all->shelf.definitions.count, sizeof *all->by_definition);
    all->transforms = array_new(count, sizeof *all->transforms);
    all->scene->materials = array_new(count, sizeof *all->scene->materials);
    if (!all->by_name || !all->by_definition || !all->transforms || !all->scene->materials)
        return false;
    for (obj_run *run = model->runs.items; run < model->runs.items + model->runs.count; run++) {
        uint32_t *number = &all->by_name[run->material];
        if (!*number && !resolve(all, &model->materials.items[run->material], number))
            return false;
        run->material = *number - 1;
    }
    return obj_transform_uvs(model, all->transforms, all->options->as_is);
}

static void report_findings(const maker *all, xm_report *report)
{
    static const struct {
        xm_severity severity;
        bool lost;
        const char *before, *after; /* the plural's ending and the names go between */
    } forms[FINDING_COUNT] = {
        [UNDEFINED] = {XM_WARNING, false, "no MTL defines the material", "; using plain grey"},
        [OTHER_CASE] = {XM_NOTE, false, "the MTL has another letter case for the material", ""},
        [UNREADABLE] = {XM_WARNING, true, "cannot read a value of the material",
                        "; using the default"},
        [DECIMAL_COMMAS] = {XM_WARNING, false, "read commas as decimal points in the material", ""},
        [MISSING_TEXTURE] = {XM_WARNING, false, "cannot find the texture",
                             "; looked beside the MTL and the OBJ too"},
        [BLACK_TEXTURE] = {XM_WARNING, false,
                           "'Kd 0 0 0' would blacken the texture of the material", "; using white"},
        [LONE_TR] = {XM_WARNING, false, "'Tr 1' with no 'd' would hide the material",
                     "; taking it as opaque"},
        [BLENDER_GLASS] = {XM_NOTE, false, "'d 0' with 'illum 9' would hide the material",
                           "; taking it as opaque"},
        [INVISIBLE] = {XM_WARNING, false, "an alpha of 0 hides the material",
                       "; --opaque makes it visible"},
        [NO_POWER] = {XM_NOTE, true, "'Ks' with 'Ns 0' would wash out the material",
                      "; leaving it matt"},
    };
    for (finding kind = 0; kind < FINDING_COUNT; kind++) {
        const name_tally *seen = &all->findings[kind];
        if (seen->count)
            (forms[kind].lost ? report_loss : report_send)(
                report, forms[kind].severity, NULL, seen->first, "%s%s %s%s", forms[kind].before,
                text_plural(seen->count), seen->text, forms[kind].after);
    }
}

static bool report_skipped(const maker *all, xm_report *report)
{
    if (!all->skipped)
        return true;
    buffer list = {0};
    for (size_t i = 0; i < all->shelf.skipped_count; i++)
        if (all->skipped >> i & 1)
            buffer_format(&list, "%s%s", list.size ? ", " : "", all->shelf.skipped[i]);
    char *text = buffer_take(&list);
    if (!text)
        return report_no_memory(report);
    report_loss(report, XM_NOTE, NULL, IN_FILE(all->in->name), "a .X material has no place for %s",
                text);
    free(text);
    return true;
}

bool obj_make_materials(obj_model *model, xm_scene *scene, const source *in,
                        const xm_load_options *options, xm_report *report)
{
    maker all = {.in = in, .options = options, .scene = scene, .search = finder_start(options)};
    bool ok = obj_read_libraries(model, in, &all.search, &all.shelf, scene, report) &&
              (resolve_all(&all, model) || report_no_memory(report));
    if (ok)
        report_findings(&all, report);
    ok = ok && report_skipped(&all, report);
    finder_end(&all.search);
    mtl_shelf_free(&all.shelf);
    name_map_free(&all.missing_textures);
    free(all.by_name);
    free(all.by_definition);
    free(all.transforms);
    return ok;
}
