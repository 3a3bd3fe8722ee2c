/* From Direct3D's fixed lighting to the nearest physically based material, which is no metal. */
#include "formats/gltf/write/writer.h"

#define SPECULAR_EXTENSION "KHR_materials_specular"

/* A material as it is being written. A texture is XM_NONE where there is none. */
typedef struct material_draft {
    gltf_writer *writer;
    const xm_material *material;
    json_t *json;
    uint32_t base, normal, specular, emissive;
    xm_alpha_mode pixels; /* what the base texture calls for */
} material_draft;

static bool is_held(reference_kind kind)
{
    return kind == REFERENCE_TEXTURE || reference_is_map(kind);
}

bool gltf_is_textured(const xm_scene *scene, uint32_t material)
{
    for (reference file = references_of_material(scene, material); reference_next(&file);)
        if (is_held(file.kind) && reference_exists(scene, &file))
            return true;
    return false;
}

static bool write_texture(material_draft *work, const reference *file)
{
    gltf_writer *writer = work->writer;
    const bool asks_pixels = work->material->alpha_mode == XM_ALPHA_AUTO;
    switch (file->kind) {
    case REFERENCE_TEXTURE:
        return gltf_write_texture(writer, file, &work->base, asks_pixels ? &work->pixels : NULL);
    case REFERENCE_NORMAL_MAP:
        return gltf_write_texture(writer, file, &work->normal, NULL);
    case REFERENCE_SPECULAR_MAP:
        return gltf_write_texture(writer, file, &work->specular, NULL);
    case REFERENCE_EMISSIVE_MAP:
        return gltf_write_texture(writer, file, &work->emissive, NULL);
    default:
        return true;
    }
}

static void set_texture(gltf_draft *file, json_t *owner, const char *key, uint32_t texture)
{
    if (texture != XM_NONE)
        gltf_set_size(file, gltf_set(file, owner, key, json_object()), "index", texture);
}

static void write_base(const material_draft *work, xm_color color)
{
    gltf_draft *file = &work->writer->file;
    json_t *model = gltf_set(file, work->json, "pbrMetallicRoughness", json_object());
    float linear[4];
    gltf_linear_color(color, linear);
    gltf_set_floats(file, model, "baseColorFactor", linear, 4);
    set_texture(file, model, "baseColorTexture", work->base);
    gltf_set_float(file, model, "metallicFactor", 0);
    gltf_set_float(file, model, "roughnessFactor",
                   (float)gltf_roughness_of_power(fmax(work->material->power, 0)));
}

/* A material with no power has no highlight, and is simply rough. */
static void write_highlight(const material_draft *work)
{
    gltf_draft *file = &work->writer->file;
    const xm_material *material = work->material;
    if (material->power <= 0 && work->specular == XM_NONE)
        return;
    if (!json_object_get(file->root, "extensionsUsed"))
        gltf_append(file, file->root, "extensionsUsed", json_string(SPECULAR_EXTENSION));
    json_t *extensions = gltf_set(file, work->json, "extensions", json_object());
    json_t *specular = gltf_set(file, extensions, SPECULAR_EXTENSION, json_object());
    set_texture(file, specular, "specularColorTexture", work->specular);
    if (material->power <= 0)
        return;
    float factor[4];
    gltf_linear_color(material->specular, factor);
    const double plain = GLTF_DIELECTRIC_REFLECTANCE * gltf_highlight_gain(material->power);
    for (size_t i = 0; i < 3; i++)
        factor[i] = (float)(factor[i] / plain);
    gltf_set_floats(file, specular, "specularColorFactor", factor, 3);
}

/* In Direct3D the texture multiplies all the light, the emitted too. A map with no colour shines as
 * it is. */
static void write_emission(const material_draft *work)
{
    gltf_draft *file = &work->writer->file;
    float color[4];
    gltf_linear_color(work->material->emissive, color);
    const bool has_map = work->emissive != XM_NONE;
    if (color[0] + color[1] + color[2] == 0) {
        if (!has_map)
            return;
        color[0] = color[1] = color[2] = 1;
    }
    gltf_set_floats(file, work->json, "emissiveFactor", color, 3);
    set_texture(file, work->json, "emissiveTexture", has_map ? work->emissive : work->base);
}

static void write_alpha(const material_draft *work, bool is_translucent)
{
    gltf_draft *file = &work->writer->file;
    xm_alpha_mode mode = work->material->alpha_mode;
    if (mode == XM_ALPHA_MASK)
        gltf_set_float(file, work->json, "alphaCutoff", fmaxf(work->material->alpha_cutoff, 0));
    if (mode == XM_ALPHA_AUTO)
        mode = is_translucent ? XM_ALPHA_BLEND : work->pixels;
    if (mode != XM_ALPHA_OPAQUE)
        gltf_set(file, work->json, "alphaMode",
                 json_string(mode == XM_ALPHA_MASK ? "MASK" : "BLEND"));
}

static void keep_texture_name(const material_draft *work)
{
    gltf_draft *file = &work->writer->file;
    const char *texture = work->material->texture;
    if (work->base != XM_NONE || !texture || !*texture)
        return;
    char *name = gltf_utf8(work->writer, texture);
    gltf_set(file, gltf_set(file, work->json, "extras", json_object()), GLTF_MISSING_TEXTURE,
             json_string(name));
    free(name);
}

bool gltf_write_material(gltf_writer *writer, uint32_t material, gltf_coloring coloring,
                         uint32_t *index)
{
    *index = writer->materials[material][coloring];
    if (*index != XM_NONE)
        return true;
    material_draft work = {.writer = writer,
                           .material = &writer->scene->materials[material],
                           .json = gltf_add(&writer->file, "materials", index),
                           .base = XM_NONE,
                           .normal = XM_NONE,
                           .specular = XM_NONE,
                           .emissive = XM_NONE,
                           .pixels = XM_ALPHA_OPAQUE};
    writer->materials[material][coloring] = *index;
    for (reference file = references_of_material(writer->scene, material); reference_next(&file);)
        if (!write_texture(&work, &file))
            return false;

    const xm_color color =
        coloring == GLTF_BY_MATERIAL ? work.material->diffuse : (xm_color){1, 1, 1, 1};
    gltf_set_name(writer, work.json, work.material->name);
    write_base(&work, color);
    set_texture(&writer->file, work.json, "normalTexture", work.normal);
    write_emission(&work);
    write_alpha(&work, color.a < 1 || coloring == GLTF_BY_VERTEX_WITH_ALPHA);
    if (work.material->double_sided)
        gltf_set(&writer->file, work.json, "doubleSided", json_true());
    write_highlight(&work);
    keep_texture_name(&work);
    return true;
}
