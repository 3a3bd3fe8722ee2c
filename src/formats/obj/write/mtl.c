#include "base/number.h"
#include "formats/obj/write/names.h"
#include "formats/obj/write/write.h"
#include "scene/references.h"

static void add_numbers(buffer *out, const char *statement, const float *values, size_t count)
{
    buffer_add_text(out, statement);
    for (size_t i = 0; i < count; i++) {
        char digits[1 + NUMBER_ROOM] = " ";
        buffer_add(out, digits, (size_t)(number_print_float(digits + 1, values[i]) - digits));
    }
    buffer_add_char(out, '\n');
}

static void add_color(buffer *out, const char *statement, xm_color color)
{
    add_numbers(out, statement, (const float[]){color.r, color.g, color.b}, 3);
}

/* Returns whether the path could be written as it is. */
static bool add_texture(buffer *out, const char *keyword, const char *path)
{
    /* Without a folder in front, these would be read as an option, a comment or padding. */
    const bool misleads = *path == '-' || *path == '#' || *path == ' ';
    char *safe = text_format("%s%s", misleads ? "./" : "", path);
    out->failed |= !safe;
    buffer_format(out, "%s ", keyword);
    const bool unchanged = !safe || obj_add_line_text(out, safe);
    buffer_add_char(out, '\n');
    free(safe);
    return unchanged;
}

static void add_material(buffer *out, const xm_material *material, const char *name)
{
    buffer_format(out, "\nnewmtl %s\n", name);
    add_color(out, "Kd", material->diffuse);
    add_color(out, "Ks", material->specular);
    add_color(out, "Ke", material->emissive);
    add_numbers(out, "Ns", &material->power, 1);
    add_numbers(out, "d", &material->diffuse.a, 1);
    buffer_add_text(out, "illum 2\n");
}

/* NULL for a file that an MTL cannot name. Blender takes "map_Bump" for a normal map. */
static const char *keyword_of(reference_kind kind)
{
    switch (kind) {
    case REFERENCE_TEXTURE:
        return "map_Kd";
    case REFERENCE_NORMAL_MAP:
        return "map_Bump";
    case REFERENCE_SPECULAR_MAP:
        return "map_Ks";
    case REFERENCE_EMISSIVE_MAP:
        return "map_Ke";
    default:
        return NULL;
    }
}

bool mtl_write(const xm_scene *scene, output *out, xm_report *report)
{
    obj_materials materials;
    buffer text = {0};
    size_t changed = 0;
    const char *first_changed = NULL;
    const bool named = obj_materials_make(&materials, scene);
    buffer_add_text(&text, XM_OBJ_MARK "\n");
    for (size_t i = 0, next = 0; named && i < scene->material_count; i++) {
        if (materials.places[i] != next)
            continue;
        add_material(&text, &scene->materials[i], materials.names.list.items[next++]);
        for (reference file = references_of_material(scene, i); reference_next(&file);) {
            const char *keyword = keyword_of(file.kind);
            if (keyword && !add_texture(&text, keyword, *file.written) && changed++ == 0)
                first_changed = *file.written;
        }
    }
    if (first_changed)
        report_loss(report, XM_WARNING, "changed-string", IN_FILE(scene->path),
                    "put '_' for what an MTL cannot hold in %zu texture path%s, such as '%s'",
                    changed, text_plural(changed), first_changed);

    const bool ok =
        named && !text.failed ? output_write(out, text.bytes, text.size) : report_no_memory(report);
    buffer_free(&text);
    obj_materials_free(&materials);
    return ok;
}
