#include "formats/fbx/materials.h"

#include "formats/fbx/textures.h"
#include "scene/matrix.h"
#include "scene/scene.h"

struct fbx_materials {
    fbx_reader *reader;
    fbx_textures textures;
    fbx_uv_mapping *mappings; /* by the scene's material */
    uint32_t placeholder;
    name_tally invisible, other_maps;
};

typedef enum role { DIFFUSE, NORMAL, SPECULAR, EMISSIVE, OPACITY, ROLE_COUNT } role;

/* Each shader of Maya and 3ds Max has its own names, such as "3dsMax|main|base_color_map". These
 * are their last parts, in any letter case. */
static const char *const texture_properties[ROLE_COUNT][8] = {
    [DIFFUSE] = {"DiffuseColor", "baseColor", "base_color", "baseColorMap", "base_color_map",
                 "TEX_color_map"},
    [NORMAL] = {"NormalMap", "normalCamera", "norm_map", "TEX_normal_map"},
    [SPECULAR] = {"SpecularColor", "SpecularFactor", "specular_map", "specularColorMap",
                  "specular_color_map", "refl_color_map"},
    [EMISSIVE] = {"EmissiveColor", "emissionColor", "emissionMap", "emission_color_map",
                  "emit_color_map", "TEX_emissive_map"},
    [OPACITY] = {"TransparentColor", "TransparencyFactor", "opacity", "opacity_map", "cutout_map",
                 "AlphaMap"},
};

static role role_of(fbx_text property)
{
    const char *end = property.start + property.length, *name = end;
    while (name > property.start && name[-1] != '|')
        name--;
    for (role kind = 0; kind < ROLE_COUNT; kind++)
        for (const char *const *known = texture_properties[kind]; *known; known++)
            if (text_slice_is_nocase(name, (size_t)(end - name), *known))
                return kind;
    return ROLE_COUNT;
}

/* ---- Colours -------------------------------------------------------------------------------- */

static xm_color color_of(vector rgb)
{
    const xm_vec3 rounded = vector_clamped(rgb);
    return (xm_color){MAX_OF(rounded.x, 0), MAX_OF(rounded.y, 0), MAX_OF(rounded.z, 0), 1};
}

static xm_color read_color(const fbx_objects *objects, const fbx_object *object, const char *color,
                           const char *factor, vector fallback)
{
    return color_of(vector_scale(fbx_property_vector(objects, object, color, fallback),
                                 fbx_property_number(objects, object, factor, 1)));
}

/* These shaders leave DiffuseColor at its default. */
static xm_color read_diffuse(const fbx_objects *objects, const fbx_object *object)
{
    static const char *const base_colors[] = {"Maya|baseColor", "Maya|base_color",
                                              "3dsMax|Parameters|base_color",
                                              "3dsMax|main|basecolor", "3dsMax|main|baseColor"};
    const vector grey = {0.8, 0.8, 0.8};
    for (size_t i = 0; i < COUNT_OF(base_colors); i++)
        if (fbx_find_property(object->properties, base_colors[i]))
            return color_of(fbx_property_vector(objects, object, base_colors[i], grey));
    return read_color(objects, object, "DiffuseColor", "DiffuseFactor", grey);
}

/* Exporters disagree on the colour and factor of transparency, but most also state the outcome. */
static float read_alpha(const fbx_objects *objects, const fbx_object *object)
{
    const vector color = fbx_property_vector(objects, object, "TransparentColor", (vector){0});
    const double factor = fbx_property_number(objects, object, "TransparencyFactor", 0);
    const double alpha =
        fbx_number(fbx_find_property(object->properties, "Opacity"), FBX_PROPERTY_VALUE,
                   1 - factor * (color.x + color.y + color.z) / 3);
    return (float)fmin(fmax(alpha, 0), 1);
}

/* Direct3D lights every point with the full highlight at a power of 0, so that is left matt. */
static void read_highlight(const fbx_objects *objects, const fbx_object *object,
                           xm_material *material)
{
    enum { USUAL_POWER = 20, HIGHEST_POWER = 1000000 };
    const fbx_text shading = fbx_string(fbx_child(object->record, "ShadingModel"), 0);
    const double shininess = fbx_property_number(objects, object, "Shininess", USUAL_POWER);
    const double power = fbx_property_number(objects, object, "ShininessExponent", shininess);
    if (power <= 0 || text_slice_is_nocase(shading.start, shading.length, "lambert"))
        return;
    material->specular =
        read_color(objects, object, "SpecularColor", "SpecularFactor", (vector){0});
    material->power = (float)fmin(power, HIGHEST_POWER);
}

/* ---- Textures ------------------------------------------------------------------------------- */

static fbx_uv_mapping read_uv_mapping(const fbx_objects *objects, const fbx_object *texture)
{
    const vector zero = {0};
    const fbx_transform placement = {
        .parts = {
            [FBX_TRANSLATION] = fbx_property_vector(objects, texture, "Translation", zero),
            [FBX_ROTATION] = fbx_property_vector(objects, texture, "Rotation", zero),
            [FBX_SCALING] = fbx_property_vector(objects, texture, "Scaling", UNSCALED),
            [FBX_ROTATION_PIVOT] =
                fbx_property_vector(objects, texture, "TextureRotationPivot", zero),
            [FBX_SCALING_PIVOT] =
                fbx_property_vector(objects, texture, "TextureScalingPivot", zero),
        }};
    fbx_uv_mapping mapping = {
        .set = fbx_string(fbx_property(objects, texture, "UVSet"), FBX_PROPERTY_VALUE),
        .transform = affine_of(fbx_compose(&placement))};
    if (fbx_property_number(objects, texture, "UVSwap", 0) != 0) {
        const affine swap = {.rows = {{0, 1, 0}, {1, 0, 0}, {0, 0, 1}}};
        mapping.transform = affine_multiply(mapping.transform, swap);
    }
    const xm_matrix rounded = affine_rounded(mapping.transform);
    mapping.transformed = !matrix_is_identity(&rounded);
    return mapping;
}

/* Returns whether the material has further textures, for which there is no place. */
static bool choose_textures(const fbx_objects *objects, const fbx_object *material,
                            const fbx_object *chosen[static ROLE_COUNT])
{
    bool further = false;
    for (fbx_sources walk = fbx_sources_of(objects, material, FBX_TEXTURE);
         fbx_next_source(&walk);) {
        const fbx_object *texture = fbx_file_texture(objects, walk.object, &further);
        const role kind = role_of(walk.property);
        if (kind < ROLE_COUNT && !chosen[kind])
            chosen[kind] = texture;
        else if (texture && (kind == ROLE_COUNT || !fbx_same_picture(chosen[kind], texture)))
            further = true;
    }
    if (chosen[OPACITY] && !(chosen[DIFFUSE] && fbx_same_picture(chosen[OPACITY], chosen[DIFFUSE])))
        further = true;
    return further;
}

static bool read_textures(fbx_materials *all, const fbx_object *object, xm_material *material,
                          fbx_uv_mapping *mapping)
{
    const fbx_objects *objects = &all->reader->objects;
    const fbx_object *chosen[ROLE_COUNT] = {0};
    if (choose_textures(objects, object, chosen))
        name_tally_add(&all->other_maps, FBX_AT_OBJECT(all->reader, object), material->name);

    /* In FBX a texture takes the place of its colour, where Direct3D multiplies the two. */
    if (chosen[DIFFUSE])
        material->diffuse = (xm_color){1, 1, 1, material->diffuse.a};
    if (chosen[OPACITY])
        material->diffuse.a = 1;
    /* Without its map, the colour would make the whole surface glow. */
    if (chosen[EMISSIVE])
        material->emissive = color_of((vector){0});

    xm_map diffuse = {0};
    xm_map *const maps[OPACITY] = {&diffuse, &material->normal_map, &material->specular_map,
                                   &material->emissive_map};
    bool ok = true;
    for (role kind = OPACITY; ok && kind-- > 0;) {
        if (chosen[kind]) {
            *mapping = read_uv_mapping(objects, chosen[kind]);
            ok = fbx_find_texture(&all->textures, chosen[kind], maps[kind]);
        }
    }
    material->texture = diffuse.texture;
    material->texture_path = diffuse.texture_path;
    return ok;
}

/* ---- Materials ------------------------------------------------------------------------------ */

static bool read_material(fbx_materials *all, const fbx_object *object, xm_material *material,
                          fbx_uv_mapping *mapping)
{
    const fbx_objects *objects = &all->reader->objects;
    material->location = object->record->location;
    material->diffuse = read_diffuse(objects, object);
    material->diffuse.a = read_alpha(objects, object);
    material->emissive =
        read_color(objects, object, "EmissiveColor", "EmissiveFactor", (vector){0});
    read_highlight(objects, object, material);
    material->name = fbx_object_name(objects, object);
    if (!material->name || !read_textures(all, object, material, mapping))
        return false;
    if (material->diffuse.a == 0 && !all->reader->options->opaque)
        name_tally_add(&all->invisible, FBX_AT_OBJECT(all->reader, object), material->name);
    return *material->name || text_assign(&material->name, NULL);
}

fbx_materials *fbx_materials_start(fbx_reader *reader)
{
    fbx_materials *all = array_zeroed(1, sizeof *all);
    if (!all)
        return NULL;
    const size_t most = reader->objects.kind_counts[FBX_MATERIAL] + 1;
    all->reader = reader;
    all->placeholder = XM_NONE;
    all->mappings = array_new(most, sizeof *all->mappings);
    reader->scene->materials = array_new(most, sizeof *reader->scene->materials);
    if (fbx_textures_start(&all->textures, reader) && all->mappings && reader->scene->materials)
        return all;
    fbx_materials_free(all);
    return NULL;
}

uint32_t fbx_use_material(fbx_materials *materials, fbx_object *object, fbx_uv_mapping *uvs)
{
    xm_scene *scene = materials->reader->scene;
    uint32_t *index = object ? &object->made : &materials->placeholder;
    if (*index == XM_NONE) {
        *index = (uint32_t)scene->material_count++;
        xm_material *material = &scene->materials[*index];
        fbx_uv_mapping *mapping = &materials->mappings[*index];
        *material = material_default();
        material->placeholder = !object;
        *mapping = (fbx_uv_mapping){.transform = AFFINE_IDENTITY};
        const bool ok = object ? read_material(materials, object, material, mapping)
                               : text_assign(&material->name, "default");
        if (!ok)
            return XM_NONE;
    }
    *uvs = materials->mappings[*index];
    return *index;
}

bool fbx_materials_finish(fbx_materials *materials)
{
    xm_report *report = materials->reader->report;
    const name_tally *invisible = &materials->invisible, *other_maps = &materials->other_maps;
    if (invisible->count > 0)
        report_warning(report, "invisible-material", invisible->first,
                       "an alpha of 0 hides the material%s %s; --opaque makes it visible",
                       text_plural(invisible->count), invisible->text);
    if (other_maps->count > 0)
        report_loss(report, XM_NOTE, NULL, other_maps->first,
                    "kept only one diffuse, normal, specular and emissive texture of the "
                    "material%s %s",
                    text_plural(other_maps->count), other_maps->text);
    return fbx_textures_finish(&materials->textures);
}

void fbx_materials_free(fbx_materials *materials)
{
    if (!materials)
        return;
    fbx_textures_free(&materials->textures);
    free(materials->mappings);
    free(materials);
}
