/* Models far from the origin, whose vertices have more digits than floats keep. A file is read with
 * floats first, so an ordinary one costs only a glance at a few of them. */
#include "base/number.h"
#include "formats/x/read/reader.h"
#include "scene/matrix.h"

#include <float.h>

/* ---- Exact values --------------------------------------------------------------------------- */

typedef struct decimal {
    double value;
    double unit; /* of its last digit other than 0 */
} decimal;

/* The text is a finite number. */
static decimal parse_decimal(x_slice text)
{
    enum { MOST_EXPONENT = 300 };
    const uint64_t full = UINT64_MAX / 10 - 9;
    const char *at = text.start, *end = at + text.length;
    uint64_t digits = 0;
    int64_t exponent = 0;
    bool in_fraction = false;
    for (; at < end && text_lower(*at) != 'e'; at++) {
        in_fraction |= *at == '.';
        if (!text_is_digit(*at))
            continue;
        if (digits < full) {
            digits = digits * 10 + (uint64_t)(*at - '0');
            exponent -= in_fraction;
        } else {
            exponent += !in_fraction;
        }
    }
    if (at < end) {
        const long long stated = strtoll(at + 1, NULL, 10);
        exponent += MAX_OF(MIN_OF(stated, INT32_MAX), INT32_MIN);
    }
    for (; digits > 0 && digits % 10 == 0; digits /= 10)
        exponent++;
    const int power = (int)MAX_OF(MIN_OF(exponent, MOST_EXPONENT), -MOST_EXPONENT);
    const double size = number_times_ten_to((double)digits, power);
    return (decimal){*text.start == '-' ? -size : size, number_times_ten_to(1, power)};
}

static double exact_value(const x_lexer *lexer)
{
    const x_lexeme *token = &lexer->token;
    double value = token->real;
    if (!isfinite(token->real))
        return 0;
    if (x_lexer_is_text(lexer))
        return parse_decimal(token->text).value;
    if (token->kind == X_LEXEME_REAL && token->rounded)
        memcpy(&value, lexer->bytes + token->offset, sizeof value);
    return value;
}

/* Printing a float with any number of decimals gives a number that does not exceed it. */
bool x_exceeds_float(const x_lexer *lexer)
{
    const x_lexeme *token = &lexer->token;
    if (!x_lexer_is_text(lexer) || !isfinite(token->real))
        return token->rounded;
    const decimal spelled = parse_decimal(token->text);
    const double allowed = spelled.unit / 2 + 8 * DBL_EPSILON * fabs(spelled.value);
    return fabs(spelled.value - token->real) > allowed;
}

bool x_has_more_digits(const x_lexer *lexer)
{
    return x_lexer_is_text(lexer) || lexer->float_size > sizeof(float);
}

vector x_take_point(x_lexer *lexer, bool *exceeds)
{
    double parts[3];
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        parts[i] = exact_value(lexer);
        *exceeds = *exceeds || x_exceeds_float(lexer);
        lexer->encoding->scan(lexer);
    }
    return (vector){parts[0], parts[1], parts[2]};
}

/* ---- Vertices ------------------------------------------------------------------------------- */

bool x_read_vertices(x_reader *reader, xm_mesh *mesh)
{
    if (!x_read_count(reader, "vertices", 3, &mesh->vertex_count))
        return false;
    x_inspect_rows(reader, mesh->vertex_count, 3);
    x_vertex_run run = {reader->lexer, mesh->vertex_count};
    if (!x_read_new_floats(reader, &mesh->positions, 3 * mesh->vertex_count))
        return false;
    bool exceeds = true;
    for (size_t i = 0; reader->shift && i < run.count; i++)
        mesh->positions[i] =
            vector_clamped(vector_sub(x_take_point(&run.start, &exceeds), *reader->shift));
    return !x_has_more_digits(&run.start) || reader->shift || LIST_PUSH(reader->vertex_runs, run);
}

/* A few points span no more than all, so if they pass for that many, the whole model does. */
static bool may_be_far(const xm_scene *scene)
{
    enum { SAMPLES = 16 };
    precision_survey sample = {0};
    size_t total = 0;
    for (size_t i = 0; i < scene->mesh_count; i++) {
        const xm_mesh *mesh = &scene->meshes[i];
        for (size_t j = 0; j < mesh->vertex_count; j += mesh->vertex_count / SAMPLES + 1)
            precision_add_rounded(&sample, &mesh->positions[j], 1);
        total += mesh->vertex_count;
    }
    sample.count = total;
    return precision_is_lost(&sample);
}

bool x_is_far_from_origin(const x_reader *reader, precision_survey *survey)
{
    *survey = (precision_survey){0};
    if (reader->vertex_runs.count == 0 || !may_be_far(reader->scene))
        return false;
    /* A file that was written from floats has lost its digits already, and loses no more. */
    bool exceeds = reader->options->center;
    for (size_t i = 0; i < reader->vertex_runs.count; i++) {
        x_vertex_run run = reader->vertex_runs.items[i];
        while (run.count-- > 0)
            precision_add(survey, x_take_point(&run.start, &exceeds));
    }
    return exceeds && precision_is_lost(survey);
}

bool x_shift_in_scene(const xm_scene *scene, vector shift, vector *moved, bool *possible)
{
    xm_matrix *world = matrices_at_rest(scene);
    if (!world)
        return false;
    *possible = scene->animation_count == 0;
    for (size_t i = 0; i < scene->mesh_count; i++) {
        const vector own = matrix_direction(matrix_of_frame(world, scene->meshes[i].frame), shift);
        if (i == 0)
            *moved = own;
        if (scene->meshes[i].bone_count > 0 || vector_length(vector_sub(own, *moved)) != 0)
            *possible = false;
    }
    free(world);
    return true;
}
