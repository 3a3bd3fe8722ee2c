/* Which extensions are read, and the messages about all that was left out or repaired. */
#include "formats/gltf/counts.h"
#include "formats/gltf/read/reader.h"

#include <stdio.h>
#include <string.h>

static bool is_among(const char *name, const char *const *names, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (strcmp(name, names[i]) == 0)
            return true;
    return false;
}

/* Those that are read, or that have a message of their own. */
static bool is_understood(const char *name)
{
    static const char *const names[] = {"EXT_mesh_gpu_instancing",
                                        "EXT_meshopt_compression",
                                        "EXT_texture_avif",
                                        "EXT_texture_webp",
                                        "KHR_lights_punctual",
                                        "KHR_materials_emissive_strength",
                                        "KHR_materials_pbrSpecularGlossiness",
                                        "KHR_materials_specular",
                                        "KHR_mesh_quantization",
                                        "KHR_texture_basisu",
                                        "KHR_texture_transform",
                                        "MSFT_texture_dds"};
    return is_among(name, names, COUNT_OF(names));
}

bool gltf_refuse_extension(gltf_document *file, const gltf_part *at, const char *name)
{
    const char *remedy = "export the model again without it";
    if (strcmp(name, "KHR_draco_mesh_compression") == 0)
        remedy = "export the model again without Draco compression, or unpack it with "
                 "'gltf-transform copy IN.glb OUT.glb'";
    else if (strcmp(name, "KHR_meshopt_compression") == 0)
        remedy = "pack the model with EXT_meshopt_compression instead, as 'gltfpack -c' does";
    return gltf_fail(file, at, "the file needs %.100s, which xmesh does not read; %s", name,
                     remedy);
}

bool gltf_check_extensions(gltf_document *file)
{
    static const char shading[] = "KHR_materials_"; /* a .X could show none of these anyway */
    const gltf_part root = gltf_root(file);
    const size_t count = gltf_count(file, &root, "extensionsRequired");
    for (size_t i = 0; i < count; i++) {
        const gltf_part part = gltf_element(&root, "extensionsRequired", i);
        const char *name = json_string_value(part.json);
        if (!name)
            return gltf_fail(file, &part, "expected a string");
        if (!is_understood(name) && strncmp(name, shading, strlen(shading)) != 0)
            return gltf_refuse_extension(file, &part, name);
    }
    return !file->failed;
}

static void report_left_out(const gltf_reader *reader, place at)
{
    static const char *const nouns[GLTF_LOSS_COUNT][2] = {
        [GLTF_LOST_MORPH_TARGETS] = {"morph target", "morph targets"},
        [GLTF_LOST_MORPH_ANIMATIONS] = {"clip's morph animation", "clips' morph animation"},
        [GLTF_LOST_OTHER_CHANNELS] = {"other animated value", "other animated values"},
        [GLTF_LOST_CAMERAS] = {"camera", "cameras"},
        [GLTF_LOST_LIGHTS] = {"light", "lights"},
        [GLTF_LOST_PBR_VALUES] = {"material's PBR values", "materials' PBR values"},
        [GLTF_LOST_CLAMPING] = {"texture's wrap mode", "textures' wrap modes"},
        [GLTF_LOST_LINES] = {"set of points or lines", "sets of points or lines"},
        [GLTF_LOST_ATTRIBUTES] = {"further vertex attribute", "further vertex attributes"},
        [GLTF_LOST_NODES] = {"node outside the default scene", "nodes outside the default scene"},
    };
    name_tally extensions = {0};
    const json_t *used = json_object_get(reader->file->root, "extensionsUsed");
    for (size_t i = 0; i < json_array_size(used); i++) {
        const char *name = json_string_value(json_array_get(used, i));
        if (name && !is_understood(name))
            name_tally_add(&extensions, NOWHERE, name);
    }

    char list[GLTF_LOSS_COUNT * GLTF_LISTED_SIZE + 32 + sizeof extensions.text];
    size_t length = gltf_list_counts(list, nouns, reader->losses, GLTF_LOSS_COUNT);
    if (extensions.count > 0)
        length +=
            (size_t)snprintf(list + length, sizeof list - length, "%sthe extension%s %s",
                             length ? ", " : "", text_plural(extensions.count), extensions.text);
    if (length > 0)
        report_loss(reader->file->report, XM_NOTE, NULL, at, "left out what .X cannot hold: %s",
                    list);
}

static void report_textures(const gltf_reader *reader, place at)
{
    xm_report *report = reader->file->report;
    const name_tally *missing = &reader->missing_textures, *unread = &reader->unreadable_textures;
    if (missing->count > 0)
        report_warning(
            report, "missing-texture", at, "cannot find the texture%s %s; put %s beside the model",
            text_plural(missing->count), missing->text, missing->count > 1 ? "them" : "it");
    if (unread->count > 0)
        report_loss(report, XM_WARNING, "bad-texture", at,
                    "left out the texture%s %s; export the model again with PNG or JPEG textures",
                    text_plural(unread->count), unread->text);
    if (reader->stray_maps > 0)
        report_loss(report, XM_WARNING, "map-uvs", at,
                    "%zu map%s had another UV set or transform than the material's first texture, "
                    "and will take that one's; bake the maps to one UV layout",
                    reader->stray_maps, text_plural(reader->stray_maps));
}

void gltf_report_losses(gltf_reader *reader)
{
    xm_report *report = reader->file->report;
    const place at = IN_FILE(reader->file->in->name);
    report_textures(reader, at);
    if (reader->not_finite > 0)
        report_loss(report, XM_WARNING, "not-finite", at,
                    "replaced %zu number%s that %s nan or infinite with 0", reader->not_finite,
                    text_plural(reader->not_finite), reader->not_finite > 1 ? "are" : "is");
    if (reader->loose_corners > 0)
        report_loss(report, XM_WARNING, "wrong-count", at,
                    "left out the last corners of %zu primitive%s, which make no whole triangle",
                    reader->loose_corners, text_plural(reader->loose_corners));
    if (reader->unweighted > 0)
        report_warning(report, "unweighted-vertices", at,
                       "bound %zu %s with no bone weight to a joint of the skin; weight %s in the "
                       "modeller",
                       reader->unweighted, reader->unweighted > 1 ? "vertices" : "vertex",
                       reader->unweighted > 1 ? "them" : "it");
    if (reader->scene->mesh_count == 0 && reader->scene->animation_count == 0)
        report_warning(report, "no-faces", at, "the default scene has no triangles");
    report_left_out(reader, at);
}
