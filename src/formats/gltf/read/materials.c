/* From physically based materials to the nearest that Direct3D's fixed lighting has. */
#include "formats/gltf/gltf.h"
#include "formats/gltf/read/reader.h"
#include "scene/scene.h"
#include "scene/srgb.h"

#include <string.h>

/* A material as it is being read. */
typedef struct draft {
    gltf_reader *reader;
    gltf_look *look;
    xm_material *material;
    bool is_mapped; /* a texture has chosen the look's UVs */
    bool loses_values;
} draft;

static xm_color shown_color(const double linear[static 3], double factor)
{
    return (xm_color){srgb_from_linear(gltf_share(linear[0] * factor)),
                      srgb_from_linear(gltf_share(linear[1] * factor)),
                      srgb_from_linear(gltf_share(linear[2] * factor)), 1};
}

/* All maps of a .X material take the same UVs, which are those of its first. */
static void read_map(draft *work, const gltf_part *owner, const char *key, xm_map *map)
{
    gltf_mapping mapping;
    if (!gltf_read_texture(work->reader, owner, key, map, &mapping) || !gltf_has(owner, key))
        return;
    if (!work->is_mapped)
        work->look->mapping = mapping;
    else if (map->texture && !gltf_mappings_equal(&mapping, &work->look->mapping))
        work->reader->stray_maps++;
    work->is_mapped = true;
}

static void read_base(draft *work, const gltf_part *model, const char *color_key,
                      const char *texture_key)
{
    double *tint = work->look->tint;
    gltf_numbers(work->reader->file, model, color_key, tint, 4);
    tint[3] = work->look->is_opaque ? 1 : gltf_share(tint[3]);
    work->material->diffuse = shown_color(tint, 1);
    work->material->diffuse.a = (float)tint[3];
    xm_map map = {0};
    read_map(work, model, texture_key, &map);
    work->material->texture = map.texture;
    work->material->texture_path = map.texture_path;
}

/* With a power below 1, Direct3D would spread the highlight over the whole lit side. */
static void set_highlight(xm_material *material, const double reflectance[static 3],
                          double roughness)
{
    const double power = gltf_power_of_roughness(gltf_share(roughness));
    if (power < 1)
        return;
    material->power = (float)power;
    material->specular = shown_color(reflectance, gltf_highlight_gain(power));
}

static void read_metallic_roughness(draft *work, const gltf_part *part)
{
    gltf_document *file = work->reader->file;
    const gltf_part model = gltf_object(file, part, "pbrMetallicRoughness");
    const gltf_part specular = gltf_extension(part, "KHR_materials_specular");
    read_base(work, &model, "baseColorFactor", "baseColorTexture");
    read_map(work, &specular, "specularColorTexture", &work->material->specular_map);

    /* Where a texture decides, the factor is only its upper bound. */
    const bool is_painted = gltf_has(&model, "metallicRoughnessTexture");
    const double metallic =
        is_painted ? 0 : gltf_share(gltf_number(file, &model, "metallicFactor", 1));
    const double strength = gltf_number(file, &specular, "specularFactor", 1);
    double reflectance[3] = {1, 1, 1};
    gltf_numbers(file, &specular, "specularColorFactor", reflectance, 3);
    for (size_t i = 0; i < 3; i++)
        reflectance[i] = (1 - metallic) * GLTF_DIELECTRIC_REFLECTANCE * strength * reflectance[i] +
                         metallic * work->look->tint[i];
    set_highlight(work->material, reflectance, gltf_number(file, &model, "roughnessFactor", 1));
    work->loses_values |= is_painted || metallic > 0 || gltf_has(&specular, "specularTexture");
}

static void read_specular_glossiness(draft *work, const gltf_part *model)
{
    gltf_document *file = work->reader->file;
    read_base(work, model, "diffuseFactor", "diffuseTexture");
    read_map(work, model, "specularGlossinessTexture", &work->material->specular_map);
    double reflectance[3] = {1, 1, 1};
    gltf_numbers(file, model, "specularFactor", reflectance, 3);
    /* The factors are then upper bounds, which would make a mirror of all of it. */
    if (gltf_has(model, "specularGlossinessTexture"))
        work->loses_values = true;
    else
        set_highlight(work->material, reflectance,
                      1 - gltf_number(file, model, "glossinessFactor", 1));
}

static void read_emission(draft *work, const gltf_part *part)
{
    gltf_document *file = work->reader->file;
    xm_material *material = work->material;
    const gltf_part extension = gltf_extension(part, "KHR_materials_emissive_strength");
    const double strength = gltf_number(file, &extension, "emissiveStrength", 1);
    double color[3] = {0};
    gltf_numbers(file, part, "emissiveFactor", color, 3);
    if (strength * (color[0] + color[1] + color[2]) <= 0)
        return;
    read_map(work, part, "emissiveTexture", &material->emissive_map);
    /* Without an effect the emissive colour lights the whole of the diffuse texture, which is right
     * only if that is the emissive map too. */
    const char *map = material->emissive_map.texture;
    const bool is_texture = map && material->texture && strcmp(map, material->texture) == 0;
    if (is_texture || !gltf_has(part, "emissiveTexture"))
        material->emissive = shown_color(color, strength);
    else
        work->loses_values |= strength * fmin(color[0], fmin(color[1], color[2])) < 1;
}

/* A texture that was missing when xmesh wrote the file keeps its name, for the game to find. */
static void read_missing_texture(draft *work, const gltf_part *part)
{
    const gltf_part extras = gltf_member(part, "extras");
    const char *name = json_string_value(gltf_member(&extras, GLTF_MISSING_TEXTURE).json);
    if (name && *name && !work->material->texture)
        gltf_allocated(work->reader->file, text_assign(&work->material->texture, name));
}

static void read_alpha(draft *work, const gltf_part *part)
{
    gltf_document *file = work->reader->file;
    const char *mode = gltf_text(file, part, "alphaMode", "OPAQUE");
    work->material->alpha_mode = XM_ALPHA_OPAQUE;
    if (strcmp(mode, "BLEND") == 0)
        work->material->alpha_mode = XM_ALPHA_BLEND;
    if (strcmp(mode, "MASK") == 0) {
        work->material->alpha_mode = XM_ALPHA_MASK;
        work->material->alpha_cutoff = (float)gltf_number(file, part, "alphaCutoff", 0.5);
    }
    work->look->is_opaque = work->material->alpha_mode == XM_ALPHA_OPAQUE;
}

static bool read_material(gltf_reader *reader, const gltf_part *part, gltf_look *look,
                          xm_material *material)
{
    draft work = {.reader = reader, .look = look, .material = material};
    read_alpha(&work, part);
    const gltf_part glossy = gltf_extension(part, "KHR_materials_pbrSpecularGlossiness");
    if (glossy.json)
        read_specular_glossiness(&work, &glossy);
    else
        read_metallic_roughness(&work, part);
    read_missing_texture(&work, part);
    read_map(&work, part, "normalTexture", &material->normal_map);
    read_emission(&work, part);
    material->double_sided = gltf_flag(reader->file, part, "doubleSided");
    reader->losses[GLTF_LOST_PBR_VALUES] += work.loses_values || gltf_has(part, "occlusionTexture");
    return gltf_copy_name(reader->file, part, &material->name);
}

const gltf_look *gltf_look_of(gltf_reader *reader, const gltf_part *primitive)
{
    const gltf_part part = gltf_link(reader->file, primitive, "material", "materials");
    if (reader->file->failed)
        return NULL;
    gltf_look *look = &reader->looks[part.json ? part.index : reader->material_count];
    if (look->is_read)
        return look;
    xm_scene *scene = reader->scene;
    *look = (gltf_look){.is_read = true,
                        .material = (uint32_t)scene->material_count,
                        .mapping = GLTF_PLAIN_MAPPING,
                        .tint = {1, 1, 1, 1},
                        .is_opaque = true};
    xm_material *material = &scene->materials[scene->material_count++];
    *material = material_default();
    material->placeholder = !part.json;
    return !part.json || read_material(reader, &part, look, material) ? look : NULL;
}
