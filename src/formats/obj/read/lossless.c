#include "formats/obj/read/lossless.h"

#include "base/number.h"
#include "formats/obj/flip_v.h"
#include "formats/obj/read/reread.h"

typedef enum text_loss {
    POLYGONS,
    LOOSE_POSITIONS,
    LOOSE_UVS,
    LOOSE_NORMALS,
    EMPTY_OBJECTS,
    SMOOTHING_GROUPS,
    COMMENTS,
    DIGITS,
    FURTHER_COORDINATES,
    OWNERLESS_STATEMENTS,
    TEXT_LOSS_COUNT
} text_loss;

typedef struct inventory {
    tally losses[TEXT_LOSS_COUNT];
    bool *used[OBJ_LIST_COUNT];
    size_t seen[OBJ_LIST_COUNT], counts[OBJ_LIST_COUNT];
    bool in_material;
} inventory;

static void add(inventory *all, text_loss kind, const obj_statement *statement, const char *at)
{
    tally_add(&all->losses[kind], obj_place(statement, NULL, at).location);
}

static void report_losses(const inventory *all, const char *file, xm_report *report)
{
    static const char *const nouns[TEXT_LOSS_COUNT][2] = {
        [POLYGONS] = {"quad or polygon, which becomes triangles",
                      "quads or polygons, which become triangles"},
        [LOOSE_POSITIONS] = {"vertex that no face uses", "vertices that no face uses"},
        [LOOSE_UVS] = {"UV that no face uses", "UVs that no face uses"},
        [LOOSE_NORMALS] = {"normal that no face uses", "normals that no face uses"},
        [EMPTY_OBJECTS] = {"object with no faces", "objects with no faces"},
        [SMOOTHING_GROUPS] = {"face's smoothing group", "faces' smoothing groups"},
        [COMMENTS] = {"comment", "comments"},
        [DIGITS] = {"number's digits beyond a 32-bit float",
                    "numbers' digits beyond a 32-bit float"},
        [FURTHER_COORDINATES] = {"W coordinate", "W coordinates"},
        [OWNERLESS_STATEMENTS] = {"line before the first 'newmtl'",
                                  "lines before the first 'newmtl'"},
    };
    for (text_loss kind = 0; kind < TEXT_LOSS_COUNT; kind++) {
        const tally *lost = &all->losses[kind];
        if (lost->count)
            report_loss(report, XM_NOTE, NULL, AT(file, lost->first), "rewriting would lose %zu %s",
                        lost->count, nouns[kind][lost->count > 1]);
    }
}

/* ---- The text ------------------------------------------------------------------------------- */

/* Nothing is lost if the float gives the text back: as xmesh prints it, or to as many decimals. */
static bool survives(span field, float written)
{
    const obj_decimal exact = obj_read_decimal(field);
    if (fabs(exact.value - written) <= exact.unit / 2 + 1e-15 * fabs(exact.value))
        return true;
    char printed[NUMBER_ROOM];
    return obj_read_decimal((span){printed, number_print_float(printed, written)}).value ==
           exact.value;
}

static obj_numbers check_numbers(inventory *all, const obj_statement *statement, bool is_uv)
{
    const obj_numbers numbers = obj_read_numbers(statement->rest);
    for (size_t i = 0; i < MIN_OF(numbers.count, OBJ_MOST_NUMBERS); i++) {
        const float value = numbers.values[i];
        const float written = is_uv && i == 1 ? obj_flip_v(1 - value) : value;
        if (isfinite(value) && !survives(numbers.fields[i], written))
            add(all, DIGITS, statement, numbers.fields[i].start);
    }
    return numbers;
}

/* `content` is the statement's rest without any comment. */
static void check_comment(inventory *all, const obj_statement *statement, span content)
{
    if (span_length(content) < span_length(statement->rest))
        add(all, COMMENTS, statement, content.end);
}

/* Returns whether the line holds nothing but blanks or a comment. */
static bool check_bare_line(inventory *all, const obj_statement *statement)
{
    const span line = span_trimmed((span){statement->keyword.start, statement->end});
    if (span_length(line) && *line.start == '#' && !span_is(line, XM_OBJ_MARK))
        add(all, COMMENTS, statement, line.start);
    return !span_length(line) || *line.start == '#';
}

static void check_value(inventory *all, const obj_statement *statement, obj_list list)
{
    const obj_numbers numbers = check_numbers(all, statement, list == OBJ_UVS);
    const size_t index = all->seen[list]++;
    if (index < all->counts[list] && !all->used[list][index])
        add(all, (text_loss)(LOOSE_POSITIONS + list), statement, statement->keyword.start);
    if (list == OBJ_POSITIONS && numbers.count == 4 && numbers.values[3] != 1)
        add(all, FURTHER_COORDINATES, statement, numbers.fields[3].start);
    if (list == OBJ_UVS && numbers.count == 3 && numbers.values[2] != 0)
        add(all, FURTHER_COORDINATES, statement, numbers.fields[2].start);
}

static size_t count_words(span text)
{
    size_t count = 0;
    while (span_length(span_take_word(&text)))
        count++;
    return count;
}

static void check_obj_line(void *context, const obj_statement *statement)
{
    static const char *const keywords[OBJ_LIST_COUNT] = {"v", "vt", "vn"};
    inventory *all = context;
    const span keyword = statement->keyword, rest = statement->rest;
    if (check_bare_line(all, statement))
        return;
    for (obj_list list = 0; list < OBJ_LIST_COUNT; list++)
        if (span_is(keyword, keywords[list]))
            check_value(all, statement, list);
    const bool is_face = span_is(keyword, "f") || span_is(keyword, "fo");
    if (is_face && count_words(obj_without_comment(rest)) > 3)
        add(all, POLYGONS, statement, keyword.start);
    if (span_is(keyword, "mtllib"))
        check_comment(all, statement, obj_path_without_comment(rest));
    else if (span_is(keyword, "o") || span_is(keyword, "g") || span_is(keyword, "usemtl"))
        check_comment(all, statement, obj_name_without_comment(rest));
    else
        check_comment(all, statement, obj_without_comment(rest));
}

static void check_mtl_line(void *context, const obj_statement *statement)
{
    inventory *all = context;
    const span keyword = statement->keyword, rest = statement->rest;
    if (check_bare_line(all, statement))
        return;
    if (span_is(keyword, "newmtl")) {
        all->in_material = true;
        check_comment(all, statement, obj_name_without_comment(rest));
    } else if (!all->in_material) {
        add(all, OWNERLESS_STATEMENTS, statement, keyword.start);
    } else if (span_length(keyword) > 2 && !span_is(keyword, "illum")) {
        check_comment(all, statement, obj_path_without_comment(rest));
    } else {
        check_numbers(all, statement, false);
        check_comment(all, statement, obj_without_comment(rest));
    }
}

/* ---- The model ------------------------------------------------------------------------------ */

/* Runs are in the file's order, so the objects' numbers only rise. */
static void check_objects(inventory *all, const obj_model *model)
{
    const obj_run *run = model->runs.items, *end = run + model->runs.count;
    for (size_t object = 1; object < model->objects.count; object++) {
        while (run < end && run->object < object)
            run++;
        if (run == end || run->object != object)
            tally_add(&all->losses[EMPTY_OBJECTS],
                      (xm_location){.line = model->objects.items[object].line, .column = 1});
    }
}

/* Faces with normals are all written in group 1. Without normals, the groups become the normals. */
static void check_smoothing(inventory *all, const obj_model *model)
{
    for (size_t i = 0; i < model->runs.count; i++) {
        const obj_run *run = &model->runs.items[i];
        if (run->smoothing > 1 && obj_corner(model, OBJ_NORMALS, run->first_corner) != XM_NONE)
            all->losses[SMOOTHING_GROUPS].count += run->face_count;
    }
}

bool obj_report_text_losses(const obj_model *model, const source *in, xm_report *report)
{
    inventory all = {0};
    bool ok = true;
    for (obj_list list = 0; ok && list < OBJ_LIST_COUNT; list++) {
        all.counts[list] = obj_values_count(&model->values, list);
        all.used[list] = obj_mark_used(model, list);
        if (!all.used[list])
            ok = report_no_memory(report);
    }
    ok = ok && obj_reread(in, check_obj_line, &all, report);
    if (ok) {
        check_objects(&all, model);
        check_smoothing(&all, model);
        report_losses(&all, in->name, report);
    }
    for (obj_list list = 0; list < OBJ_LIST_COUNT; list++)
        free(all.used[list]);
    return ok;
}

bool mtl_report_text_losses(const char *path, xm_report *report)
{
    source in;
    if (!source_open(&in, path, report))
        return false;
    inventory all = {0};
    const bool ok =
        source_decode_utf16(&in, report) && obj_reread(&in, check_mtl_line, &all, report);
    if (ok)
        report_losses(&all, path, report);
    source_close(&in);
    return ok;
}
