#include "formats/obj/write/names.h"

#include "formats/format.h"

#include <string.h>

static bool add_slice(buffer *out, const char *text, size_t length)
{
    bool unchanged = true;
    for (size_t i = 0; i < length; i++) {
        const bool control = (unsigned char)text[i] < ' ';
        const bool comment = text[i] == '#' && i == 0;
        buffer_add_char(out, (char)(control || comment ? '_' : text[i]));
        unchanged &= !control && !comment;
    }
    if (length == 0 || text[length - 1] != '\\')
        return unchanged;
    buffer_add_char(out, '_');
    return false;
}

bool obj_add_line_text(buffer *out, const char *text)
{
    return add_slice(out, text, strlen(text));
}

/* Readers trim a name, so two that differ only in spaces around them must count as equal. */
static bool add_trimmed(buffer *out, const char *text)
{
    text += strspn(text, " ");
    size_t length = strlen(text);
    while (length > 0 && text[length - 1] == ' ')
        length--;
    return add_slice(out, text, length);
}

bool obj_names_add(obj_names *names, const char *wanted, const char *fallback)
{
    buffer spelling = {0};
    if (!add_trimmed(&spelling, wanted ? wanted : "") && names->changed++ == 0)
        names->first_changed = wanted;
    if (spelling.size == 0)
        buffer_add_text(&spelling, fallback);

    char *legal = buffer_take(&spelling);
    char *name = legal ? unique_names_make(&names->taken, legal) : NULL;
    free(legal);
    if (name && LIST_PUSH(names->list, name))
        return true;
    free(name);
    return false;
}

void obj_names_report(const obj_names *names, const xm_scene *scene, xm_report *report)
{
    if (names->changed > 0)
        report_note(report, IN_FILE(scene->path),
                    "put '_' for what an OBJ cannot hold in %zu name%s, such as '%s'",
                    names->changed, text_plural(names->changed), names->first_changed);
}

void obj_names_free(obj_names *names)
{
    for (size_t i = 0; i < names->list.count; i++)
        free(names->list.items[i]);
    free(names->list.items);
    unique_names_free(&names->taken);
}

static bool same_color(xm_color a, xm_color b)
{
    return a.r == b.r && a.g == b.g && a.b == b.b;
}

static bool same_path(const char *a, const char *b)
{
    return strcmp(a ? a : "", b ? b : "") == 0;
}

static bool look_alike(const xm_material *a, const xm_material *b)
{
    return same_color(a->diffuse, b->diffuse) && a->diffuse.a == b->diffuse.a &&
           same_color(a->specular, b->specular) && same_color(a->emissive, b->emissive) &&
           a->power == b->power && same_path(a->texture, b->texture) &&
           same_path(a->normal_map.texture, b->normal_map.texture) &&
           same_path(a->specular_map.texture, b->specular_map.texture) &&
           same_path(a->emissive_map.texture, b->emissive_map.texture);
}

bool obj_materials_make(obj_materials *materials, const xm_scene *scene)
{
    *materials = (obj_materials){.places = array_new(scene->material_count, sizeof(uint32_t))};
    const bool from_x = format_of(scene->format)->native;
    name_map firsts = {0};
    bool ok = materials->places != NULL;
    for (uint32_t i = 0; ok && i < scene->material_count; i++) {
        const xm_material *material = &scene->materials[i];
        const char *name = from_x ? material->name : NULL;
        const size_t length = name ? strlen(name) : 0;
        const size_t stem = length - MIN_OF(material->copy_suffix_length, length);
        const uint32_t first = name ? name_map_get_slice(&firsts, name, stem) : XM_NONE;
        if (first != XM_NONE && look_alike(&scene->materials[first], material)) {
            materials->places[i] = materials->places[first];
            continue;
        }
        materials->places[i] = (uint32_t)materials->names.list.count;
        ok = obj_names_add(&materials->names, material->name, "material") &&
             (!name || first != XM_NONE || name_map_set(&firsts, name, i));
    }
    name_map_free(&firsts);
    return ok;
}

void obj_materials_free(obj_materials *materials)
{
    obj_names_free(&materials->names);
    free(materials->places);
}
