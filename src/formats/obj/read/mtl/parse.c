#include "formats/obj/read/mtl/parse.h"
#include "base/conflict.h"

#include <math.h>
#include <string.h>

span mtl_loose_name(span name)
{
    for (span rest = name, word; span_length(word = span_take_word(&rest));) {
        const bool numbers_it = text_is_digit(word.start[1]); /* "Material #25" */
        if (*word.start == '#' && word.start != name.start && !numbers_it)
            return span_unquoted(span_trimmed((span){name.start, word.start}));
    }
    return span_unquoted(name);
}

static bool index_once(name_map *map, span name, uint32_t number)
{
    return name_map_get_slice(map, name.start, span_length(name)) != XM_NONE ||
           name_map_set_slice(map, name.start, span_length(name), number);
}

static bool add_definition(mtl_library *library, const obj_statement *statement, const char *file)
{
    const span name = statement->rest;
    const uint32_t number = (uint32_t)library->definitions.count;
    library->by_loose_name.ignore_case = true;
    return LIST_PUSH(library->definitions,
                     (mtl_definition){.file = file, .line = statement->line}) &&
           (library->definitions.items[number].name = span_copy(obj_name_without_comment(name))) &&
           index_once(&library->by_name, name, number) &&
           index_once(&library->by_loose_name, mtl_loose_name(name), number);
}

static void skip(mtl_library *library, mtl_definition *material, span keyword)
{
    keyword.end = keyword.start + MIN_OF(span_length(keyword), MTL_KEYWORD_SIZE - 1);
    size_t number = 0;
    while (number < library->skipped_count && !span_is(keyword, library->skipped[number]))
        number++;
    if (number == MTL_MOST_SKIPPED)
        number--;
    if (number == library->skipped_count)
        memcpy(library->skipped[library->skipped_count++], keyword.start, span_length(keyword));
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
static bool read_map(mtl_library *library, mtl_definition *material, mtl_map *map,
                     const obj_statement *statement)
{
    span rest = obj_path_without_comment(statement->rest), name = {0};
    mtl_transform before_name = MTL_NO_TRANSFORM, transform = before_name;
    for (span word; span_length(word = span_take_word(&rest));) {
        if (take_option(word, &rest, !name.start, &transform)) {
            if (!span_is(word, "-s") && !span_is(word, "-o"))
                skip(library, material, word);
            continue;
        }
        if (!name.start)
            before_name = transform;
        transform = before_name; /* whatever looked like an option was part of the name */
        name = (span){name.start ? name.start : word.start, word.end};
    }
    if (!name.start || !span_length(name = span_unquoted(name)) || span_is(name, "."))
        return true; /* Blender writes "." for an image that was never saved */
    /* 3ds Max gives one picture as both "map_bump" and "bump". */
    if (map->path && !span_is(name, map->path))
        skip(library, material, statement->keyword);
    free(map->path);
    *map = (mtl_map){span_copy(name), statement->line, transform};
    return map->path != NULL;
}

static bool read_statement(mtl_library *library, mtl_definition *material,
                           const obj_statement *statement)
{
    static const char *const fields[MTL_FIELD_COUNT] = {"Kd", "Ks", "Ke", "Ns", "d", "Tr", "illum"};
    static const struct {
        const char *keyword;
        mtl_map_kind kind;
    } maps[] = {{"map_Kd", MTL_MAP_KD}, {"norm", MTL_NORM},     {"map_Bump", MTL_BUMP},
                {"bump", MTL_BUMP},     {"map_Ks", MTL_MAP_KS}, {"map_Ke", MTL_MAP_KE}};
    for (mtl_field field = 0; field < MTL_FIELD_COUNT; field++) {
        if (span_is(statement->keyword, fields[field])) {
            read_values(material, field, statement);
            return true;
        }
    }
    for (size_t i = 0; i < COUNT_OF(maps); i++)
        if (span_is(statement->keyword, maps[i].keyword))
            return read_map(library, material, &material->maps[maps[i].kind], statement);
    skip(library, material, statement->keyword);
    return true;
}

bool mtl_read(mtl_library *library, source *in, xm_report *report)
{
    if (!source_decode_utf16(in, report) || !source_contents(in, report))
        return false;
    char *const last_break = in->owned + in->size;
    *last_break = '\n';
    const size_t earlier = library->definitions.count;
    size_t line = 1;
    for (char *at = in->owned; at < last_break;) {
        const obj_statement statement = obj_statement_at(at, last_break, line);
        if (obj_is_conflict(&statement))
            return report_error(report, obj_place(&statement, in->name, statement.keyword.start),
                                CONFLICT_MESSAGE);
        const size_t count = library->definitions.count;
        bool ok = true;
        if (span_is(statement.keyword, "newmtl"))
            ok = add_definition(library, &statement, in->name);
        else if (count > earlier && span_length(statement.keyword) &&
                 *statement.keyword.start != '#')
            ok = read_statement(library, &library->definitions.items[count - 1], &statement);
        if (!ok)
            return report_no_memory(report);
        line += 1 + statement.joins;
        at = obj_after_break(statement.end);
    }
    return true;
}

void mtl_library_free(mtl_library *library)
{
    for (size_t i = 0; i < library->definitions.count; i++) {
        free(library->definitions.items[i].name);
        for (mtl_map_kind kind = 0; kind < MTL_MAP_COUNT; kind++)
            free(library->definitions.items[i].maps[kind].path);
    }
    free(library->definitions.items);
    name_map_free(&library->by_name);
    name_map_free(&library->by_loose_name);
}
