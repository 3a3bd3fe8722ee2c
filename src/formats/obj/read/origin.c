#include "formats/obj/read/origin.h"

#include "formats/obj/read/reread.h"
#include "scene/matrix.h"
#include "scene/precision.h"

typedef struct exact_positions {
    vector *items;
    size_t count, room;
    bool as_is;
    xm_location first;
} exact_positions;

/* A few corners show how large the model is at least, and about how far away, which clears an
 * ordinary file without a pass over its vertices. */
static bool may_be_far(const obj_model *model)
{
    enum { SAMPLES = 61 };
    const obj_values *values = &model->values;
    const obj_indices *corners = &values->corners[OBJ_POSITIONS];
    xm_vec3 samples[SAMPLES];
    for (size_t i = 0; i < SAMPLES; i++)
        samples[i] =
            values->positions.items[corners->items[(uint64_t)corners->count * i / SAMPLES]];
    precision_survey survey = {0};
    precision_add_rounded(&survey, samples, SAMPLES);
    survey.count = values->positions.count;
    return precision_is_lost(&survey);
}

static void read_position(void *context, const obj_statement *statement)
{
    exact_positions *all = context;
    if (!span_is(statement->keyword, "v") || all->count++ >= all->room)
        return;
    if (all->count == 1)
        all->first = obj_place(statement, NULL, statement->keyword.start).location;
    const obj_numbers numbers = obj_read_numbers(statement->rest);
    double xyz[3] = {NAN, NAN, NAN};
    for (size_t i = 0; i < MIN_OF(numbers.count, 3); i++)
        if (isfinite(numbers.values[i]))
            xyz[i] = obj_read_decimal(numbers.fields[i]).value;
    all->items[all->count - 1] = (vector){xyz[0], xyz[1], all->as_is ? xyz[2] : 0 - xyz[2]};
}

/* A stray vertex at the origin must not make the model seem large. */
static bool survey_used(precision_survey *survey, const obj_model *model, const vector *exact)
{
    bool *used = obj_mark_used(model, OBJ_POSITIONS);
    if (!used)
        return false;
    for (size_t i = 0; i < model->values.positions.count; i++)
        if (used[i])
            precision_add(survey, exact[i]);
    free(used);
    return true;
}

static void shift(obj_model *model, xm_scene *scene, const vector *exact, vector offset)
{
    for (size_t i = 0; i < model->values.positions.count; i++)
        model->values.positions.items[i] = vector_clamped(vector_sub(exact[i], offset));
    scene->origin[0] = offset.x;
    scene->origin[1] = offset.y;
    scene->origin[2] = offset.z;
}

static bool read_exactly(exact_positions *exact, const source *in, xm_report *report)
{
    if (!exact->items)
        return report_no_memory(report);
    if (!obj_reread(in, read_position, exact, report))
        return false;
    if (exact->count != exact->room)
        return report_error(report, IN_FILE(in->name), "the file changed while it was read");
    return true;
}

bool obj_settle_origin(obj_model *model, xm_scene *scene, const source *in,
                       const xm_load_options *options, xm_report *report)
{
    if (!may_be_far(model))
        return true;
    const size_t count = model->values.positions.count;
    exact_positions exact = {
        .items = array_new(count, sizeof(vector)), .room = count, .as_is = options->as_is};
    precision_survey survey = {0};
    bool ok = read_exactly(&exact, in, report);
    if (ok && !survey_used(&survey, model, exact.items))
        ok = report_no_memory(report);
    if (ok && precision_is_lost(&survey)) {
        if (options->center)
            shift(model, scene, exact.items, precision_offset(&survey));
        else
            precision_warn(&survey, AT(in->name, exact.first), report);
    }
    free(exact.items);
    return ok;
}
