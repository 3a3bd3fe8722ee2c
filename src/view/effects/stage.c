#include "view/effects/stage.h"

#include "scene/matrix.h"

#include <assert.h>

/* A light that has a position is this many of the model's radii from its centre. */
static const double LIGHT_DISTANCE = 4;

static xm_matrix transposed(const xm_matrix *matrix)
{
    xm_matrix result;
    for (size_t i = 0; i < 16; i++)
        result.m[i] = matrix->m[i % 4 * 4 + i / 4];
    return result;
}

/* The determinant of what is left without one row and one column, with the sign of its place. */
static double cofactor(const xm_matrix *matrix, size_t row, size_t column)
{
    vector rows[3];
    for (size_t i = 0; i < 3; i++) {
        const float *from = matrix->m + 4 * (i + (i >= row));
        rows[i] =
            (vector){from[column < 1 ? 1 : 0], from[column < 2 ? 2 : 1], from[column < 3 ? 3 : 2]};
    }
    const double minor = vector_dot(rows[0], vector_cross(rows[1], rows[2]));
    return (row + column) % 2 ? -minor : minor;
}

/* Unlike matrix_invert, this takes a projection too. */
static xm_matrix inverted(const xm_matrix *matrix)
{
    double determinant = 0;
    for (size_t column = 0; column < 4; column++)
        determinant += matrix->m[column] * cofactor(matrix, 0, column);
    if (determinant == 0)
        return *matrix;
    xm_matrix result;
    for (size_t i = 0; i < 16; i++)
        result.m[i] = (float)(cofactor(matrix, i % 4, i / 4) / determinant);
    return result;
}

effect_stage stage_of(const model *shape, const device_view *view, double seconds)
{
    effect_stage stage = {.projection = view->projection,
                          .centring = MATRIX_IDENTITY,
                          .centred_view = view->view,
                          .centre = shape->origin,
                          .radius = shape->unit,
                          .ambient = view->ambient,
                          .seconds = (float)seconds};
    const double origin[] = {shape->origin.x, shape->origin.y, shape->origin.z};
    /* With longer units only the translations grow, and the picture and its depths stay the same.
     */
    for (size_t i = 0; i < 3; i++) {
        stage.centring.m[12 + i] = (float)-origin[i];
        stage.centred_view.m[12 + i] *= (float)shape->unit;
    }
    for (size_t i = 12; i < 16; i++)
        stage.projection.m[i] *= (float)shape->unit;
    stage.view = matrix_multiply(&stage.centring, &stage.centred_view);

    const xm_matrix from_view = inverted(&stage.centred_view);
    stage.camera = vector_add(shape->origin, matrix_point(&from_view, (vector){0}));
    for (size_t i = 0; i < DEVICE_LIGHTS; i++) {
        stage.towards_lights[i] = matrix_direction(&from_view, vector_of(view->lights[i].towards));
        stage.light_colors[i] = view->lights[i].color;
    }
    return stage;
}

xm_matrix stage_transform(const effect_stage *stage, const xm_matrix *world, unsigned bits)
{
    xm_matrix result = bits & TRANSFORM_WORLD ? *world : MATRIX_IDENTITY;
    /* Far from the origin, digits are kept by cancelling the large translations first. */
    if (bits & TRANSFORM_VIEW) {
        result = matrix_multiply(&result, &stage->centring);
        result = matrix_multiply(&result, &stage->centred_view);
    }
    if (bits & TRANSFORM_PROJECTION)
        result = matrix_multiply(&result, &stage->projection);
    if (bits & TRANSFORM_INVERSE)
        result = inverted(&result);
    return bits & TRANSFORM_TRANSPOSE ? transposed(&result) : result;
}

bool stage_provides(effect_role role)
{
    return role == ROLE_TRANSFORM || role == ROLE_BONES || role == ROLE_TIME ||
           role == ROLE_LIGHT_COUNT || (role >= ROLE_AMBIENT_LIGHT && role <= ROLE_LIGHT_COLOR);
}

static xm_matrix into_space(const effect_stage *stage, const xm_matrix *world, effect_space space)
{
    if (space == SPACE_OBJECT)
        return inverted(world);
    return space == SPACE_VIEW ? stage->view : MATRIX_IDENTITY;
}

static xm_matrix row_of(vector v, float w)
{
    const xm_vec3 rounded = vector_clamped(v);
    return (xm_matrix){{rounded.x, rounded.y, rounded.z, w}};
}

/* An effect may have more lights than the viewer. Those are dark, and lie where the first does. */
static xm_matrix light_numbers(const effect_stage *stage, effect_meaning meaning,
                               const xm_matrix *into)
{
    const bool exists = meaning.index < DEVICE_LIGHTS;
    const vector towards = stage->towards_lights[exists ? meaning.index : 0];
    if (meaning.role == ROLE_LIGHT_COLOR) {
        const xm_color color = exists ? stage->light_colors[meaning.index] : (xm_color){0};
        return (xm_matrix){{color.r, color.g, color.b, 1}};
    }
    if (meaning.role == ROLE_LIGHT_POSITION) {
        const vector offset = vector_scale(towards, LIGHT_DISTANCE * stage->radius);
        return row_of(matrix_point(into, vector_add(stage->centre, offset)), 1);
    }
    const vector direction = vector_unit(matrix_direction(into, towards));
    return row_of(vector_scale(direction, meaning.role == ROLE_TOWARDS_LIGHT ? 1 : -1), 0);
}

xm_matrix stage_numbers(const effect_stage *stage, const xm_matrix *world, effect_meaning meaning,
                        effect_space space)
{
    assert(stage_provides(meaning.role));
    const xm_matrix into = into_space(stage, world, space);
    switch (meaning.role) {
    case ROLE_TRANSFORM:
        return stage_transform(stage, world, meaning.index);
    case ROLE_BONES: /* the vertices are posed already */
        return MATRIX_IDENTITY;
    case ROLE_TIME:
        return (xm_matrix){{stage->seconds}};
    case ROLE_LIGHT_COUNT:
        return (xm_matrix){{1}};
    case ROLE_AMBIENT_LIGHT:
        return (xm_matrix){{stage->ambient, stage->ambient, stage->ambient, 1}};
    case ROLE_CAMERA_POSITION:
        return row_of(matrix_point(&into, stage->camera), 1);
    default:
        return light_numbers(stage, meaning, &into);
    }
}
