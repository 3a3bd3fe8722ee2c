#include "formats/obj/read/mtl.h"

#include "formats/obj/read/statement.h"

#include <math.h>
#include <string.h>

static span loose_name(span name)
{
    for (span rest = name, word; span_length(word = span_take_word(&rest));) {
        const bool numbers_it = text_is_digit(word.start[1]); /* "Material #25" */
        if (*word.start == '#' && word.start != name.start && !numbers_it)
            return span_unquoted(span_trimmed((span){name.start, word.start}));
    }
    return span_unquoted(name);
}

uint32_t mtl_find(const mtl_shelf *shelf, char *name)
{
    const uint32_t exact = name_map_get(&shelf->by_name, name);
    if (exact != XM_NONE)
        return exact;
    const span loose = loose_name((span){name, name + strlen(name)});
    const uint32_t bare = name_map_get_slice(&shelf->by_name, loose.start, span_length(loose));
    return bare != XM_NONE
               ? bare
               : name_map_get_slice(&shelf->by_loose_name, loose.start, span_length(loose));
}

static bool index_once(name_map *map, span name, uint32_t number)
{
    return name_map_get_slice(map, name.start, span_length(name)) != XM_NONE ||
           name_map_set_slice(map, name.start, span_length(name), number);
}

static bool add_definition(mtl_shelf *shelf, span name, const char *file)
{
    const uint32_t number = (uint32_t)shelf->definitions.count;
    shelf->by_loose_name.ignore_case = true;
    return LIST_PUSH(shelf->definitions,
                     (mtl_definition){.file = file, .transform = MTL_NO_TRANSFORM}) &&
           (shelf->definitions.items[number].name = span_copy(obj_name_without_comment(name))) &&
           index_once(&shelf->by_name, name, number) &&
           index_once(&shelf->by_loose_name, loose_name(name), number);
}

static void skip(mtl_shelf *shelf, mtl_definition *material, span keyword)
{
    keyword.end = keyword.start + MIN_OF(span_length(keyword), MTL_KEYWORD_SIZE - 1);
    size_t number = 0;
    while (number < shelf->skipped_count && !span_is(keyword, shelf->skipped[number]))
        number++;
    if (number == MTL_MOST_SKIPPED)
        number--;
    if (number == shelf->skipped_count)
        memcpy(shelf->skipped[shelf->skipped_count++], keyword.start, span_length(keyword));
    material->skipped |= (uint64_t)1 << number;
}

static void read_values(mtl_definition *material, mtl_field field, const obj_statement *statement)
{
    span rest = statement->rest, after_halo = rest;
    if (field == MTL_D && span_is(span_take_word(&after_halo), "-halo"))
        rest = span_trimmed(after_halo);
    const obj_numbers numbers = obj_read_numbers(rest);
    const bool is_color = field <= MTL_KE && numbers.count >= 3;
    bool valid = !numbers.problem &&
                 (numbers.count == 1 || is_color || (field == MTL_TR && numbers.count == 3));
    for (int i = 0; i < 3; i++)
        valid = valid && isfinite(numbers.values[i]);
    if (!valid) {
        tally_add(&material->unreadable, obj_place(statement, NULL, rest.start).location);
        return;
    }
    if (numbers.decimal_comma)
        tally_add(&material->with_commas,
                  obj_place(statement, NULL, numbers.decimal_comma).location);
    for (int i = 0; i < 3; i++)
        material->values[field][i] = numbers.values[is_color ? i : 0];
    material->lines[field] = statement->line;
}

/* Takes up to `most` numbers off the front, but never the last word while a name is still due. */
static size_t take_numbers(span *rest, float *values, size_t most, bool name_is_due)
{
    size_t count = 0;
    for (; count < most; count++) {
        span after = *rest;
        const obj_numbers number = obj_read_numbers(span_take_word(&after));
        if (number.problem || number.count != 1 || !isfinite(number.values[0]) ||
            (name_is_due && !span_length(after)))
            break;
        values[count] = number.values[0];
        *rest = after;
    }
    return count;
}

/* If the word is an option, takes its values off the front of the rest. */
static bool take_option(span word, span *rest, bool name_is_due, mtl_transform *transform)
{
    static const struct {
        const char *name;
        size_t numbers; /* at most; 0 for one word of any kind */
    } options[] = {{"-s", 3},    {"-o", 3},         {"-t", 3},      {"-mm", 2},
                   {"-bm", 1},   {"-boost", 1},     {"-texres", 1}, {"-clamp", 0},
                   {"-cc", 0},   {"-blendu", 0},    {"-blendv", 0}, {"-imfchan", 0},
                   {"-type", 0}, {"-colorspace", 0}};
    for (size_t i = 0; i < COUNT_OF(options); i++) {
        if (!span_is(word, options[i].name))
            continue;
        if (!options[i].numbers)
            return span_length(span_take_word(rest)) > 0;
        float values[3];
        const size_t count = take_numbers(rest, values, options[i].numbers, name_is_due);
        float *into = span_is(word, "-s") ? transform->scale : transform->offset;
        if (span_is(word, "-s") || span_is(word, "-o"))
            memcpy(into, values, MIN_OF(count, 2) * sizeof *values);
        return count > 0;
    }
    return false;
}

/* Options stand before or after the name, which is all that lies between, spaces included. */
static bool read_texture(mtl_shelf *shelf, mtl_definition *material, const obj_statement *statement)
{
    span rest = obj_path_without_comment(statement->rest), name = {0};
    mtl_transform before_name = MTL_NO_TRANSFORM, transform = before_name;
    for (span word; span_length(word = span_take_word(&rest));) {
        if (take_option(word, &rest, !name.start, &transform)) {
            if (!span_is(word, "-s") && !span_is(word, "-o"))
                skip(shelf, material, word);
            continue;
        }
        if (!name.start)
            before_name = transform;
        transform = before_name; /* whatever looked like an option was part of the name */
        name = (span){name.start ? name.start : word.start, word.end};
    }
    if (!name.start || !span_length(name = span_unquoted(name)) || span_is(name, "."))
        return true; /* Blender writes "." for an image that was never saved */
    if (material->texture)
        skip(shelf, material, statement->keyword);
    free(material->texture);
    material->texture = span_copy(name);
    material->transform = transform;
    material->lines[MTL_MAP_KD] = statement->line;
    return material->texture != NULL;
}

static bool read_statement(mtl_shelf *shelf, mtl_definition *material,
                           const obj_statement *statement)
{
    static const char *const keywords[MTL_FIELD_COUNT] = {"Kd", "Ks", "Ke",    "Ns",
                                                          "d",  "Tr", "illum", "map_Kd"};
    mtl_field field = 0;
    while (field < MTL_FIELD_COUNT && !span_is(statement->keyword, keywords[field]))
        field++;
    if (field == MTL_MAP_KD)
        return read_texture(shelf, material, statement);
    if (field == MTL_FIELD_COUNT)
        skip(shelf, material, statement->keyword);
    else
        read_values(material, field, statement);
    return true;
}

bool mtl_read(mtl_shelf *shelf, source *in, xm_report *report)
{
    if (!source_decode_utf16(in, report) || !source_contents(in, report))
        return false;
    char *const last_break = in->owned + in->size;
    *last_break = '\n';
    const size_t earlier = shelf->definitions.count;
    size_t line = 1;
    for (char *at = in->owned; at < last_break;) {
        const obj_statement statement = obj_statement_at(at, last_break, line);
        const size_t count = shelf->definitions.count;
        bool ok = true;
        if (span_is(statement.keyword, "newmtl"))
            ok = add_definition(shelf, statement.rest, in->name);
        else if (count > earlier && span_length(statement.keyword) &&
                 *statement.keyword.start != '#')
            ok = read_statement(shelf, &shelf->definitions.items[count - 1], &statement);
        if (!ok)
            return report_no_memory(report);
        line += 1 + statement.joins;
        at = obj_after_break(statement.end);
    }
    return true;
}

void mtl_shelf_free(mtl_shelf *shelf)
{
    for (size_t i = 0; i < shelf->definitions.count; i++) {
        free(shelf->definitions.items[i].name);
        free(shelf->definitions.items[i].texture);
    }
    free(shelf->definitions.items);
    name_map_free(&shelf->by_name);
    name_map_free(&shelf->by_loose_name);
}
