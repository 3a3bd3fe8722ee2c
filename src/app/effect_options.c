#include "app/effect_options.h"

#include "effects/builtin.h"
#include "effects/material.h"
#include "passes/streams.h"

void effect_options_add(command_line *line, const char *heading, effect_options *effects)
{
    OPTIONS_ADD(line, heading,
                {"effect", "FILE",
                 "give each material an EffectInstance with its colours and maps; without FILE, "
                 "write " MODEL_EFFECT_NAME " or " TERRAIN_EFFECT_NAME " beside the output",
                 .given = &effects->given, .text = &effects->file, .optional = true});
}

bool effect_options_check(const effect_options *effects, const command_line *line)
{
    for (size_t i = 0; effects->given && !effects->file && i < line->operand_count; i++) {
        const char *operand = line->operands[i];
        if (text_ends_with_nocase(operand, ".fx") || text_ends_with_nocase(operand, ".fxo")) {
            options_error(
                line, "the value of --effect is optional, so it needs an '=': write --effect=%s",
                operand);
            return false;
        }
    }
    return true;
}

static bool has_tangents(const xm_mesh *mesh)
{
    unsigned usages = 0;
    for (size_t i = 0; i < mesh->stream_count; i++)
        if (stream_is_among(&mesh->streams[i], TANGENT_USAGES))
            usages |= USAGE_BIT(mesh->streams[i].usage);
    return usages == TANGENT_USAGES;
}

/* Where a normal map cannot work, xm_tangents is to say why. */
static bool needs_tangents(const xm_scene *scene, const xm_mesh *mesh, bool is_ours)
{
    for (size_t i = 0; i < mesh->material_count; i++) {
        const xm_material *material = &scene->materials[mesh->materials[i]];
        if (!material_effect(material))
            continue;
        if (material_map(material, ROLE_NORMAL_MAP, 0).texture)
            return true;
        if (is_ours && material->layer_count == 0 && mesh->uvs && mesh->normals)
            return true;
    }
    return false;
}

bool effect_options_add_tangents(xm_scene *scene, const effect_options *effects, xm_report *report)
{
    for (size_t i = 0; effects->given && i < scene->mesh_count; i++) {
        xm_scene part = *scene;
        part.meshes = &scene->meshes[i];
        part.mesh_count = 1;
        if (!has_tangents(part.meshes) && needs_tangents(scene, part.meshes, !effects->file) &&
            !xm_tangents(&part, report))
            return false;
    }
    return true;
}
