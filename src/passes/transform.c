/* xm_transform: the up axis, size, heading and place. */
#include "base/array.h"
#include "base/report.h"
#include "passes/axes.h"
#include "passes/motion.h"
#include "scene/matrix.h"

static bool is_zero(xm_vec3 v)
{
    return v.x == 0 && v.y == 0 && v.z == 0;
}

static bool is_finite(xm_vec3 v)
{
    return isfinite(v.x) && isfinite(v.y) && isfinite(v.z);
}

static bool stand_and_scale(xm_scene *scene, xm_axis up, xm_vec3 scale, xm_report *report)
{
    axis_map map = {{0, 1, 2}, {scale.x, scale.y, scale.z}};
    if (up == XM_AXIS_Z)
        map = (axis_map){{0, 2, 1}, {scale.x, scale.y, -scale.z}};
    else if (up == XM_AXIS_MINUS_Z)
        map = (axis_map){{0, 2, 1}, {scale.x, -scale.y, scale.z}};
    const bool changes = up != XM_AXIS_Y || scale.x != 1 || scale.y != 1 || scale.z != 1;
    if (changes && !scene_map_axes(scene, map, report))
        return false;
    if (axis_map_mirrors(map))
        scene_reverse_winding(scene, report);
    return true;
}

/* As D3DXMatrixRotationX, Y and Z turn. Right angles are exact. */
static xm_matrix turn_about(size_t axis, double degrees)
{
    degrees = fmod(degrees, 360);
    double sine = sin(degrees * PI / 180), cosine = cos(degrees * PI / 180);
    if (fmod(degrees, 90) == 0) {
        sine = round(sine);
        cosine = round(cosine);
    }
    const size_t from = (axis + 1) % 3, to = (axis + 2) % 3;
    xm_matrix turn = MATRIX_IDENTITY;
    turn.m[4 * from + from] = turn.m[4 * to + to] = (float)cosine;
    turn.m[4 * from + to] = (float)sine;
    turn.m[4 * to + from] = (float)-sine;
    return turn;
}

static bool rotate(xm_scene *scene, xm_vec3 degrees, xm_report *report)
{
    const float angles[3] = {degrees.x, degrees.y, degrees.z};
    xm_matrix turn = MATRIX_IDENTITY;
    for (size_t axis = 0; axis < 3; axis++) {
        const xm_matrix next = turn_about(axis, angles[axis]);
        turn = matrix_multiply(&turn, &next);
    }
    if (!scene_turn(scene, &turn, report))
        return false;
    scene_set_origin(scene, matrix_direction(&turn, scene_origin(scene)));
    return true;
}

static bool fit(xm_scene *scene, float height, xm_report *report)
{
    xm_measures size;
    if (!xm_measure_pose(scene, NULL, 0, &size, report))
        return false;
    const double factor = height / ((double)size.max.y - size.min.y);
    const float rounded = vector_clamped((vector){.x = factor}).x;
    if (!isfinite(factor) || !isnormal(rounded))
        return report_error(report, IN_FILE(scene->path),
                            "cannot scale the model to a height of %g: its own is %g", height,
                            (double)size.max.y - size.min.y);
    return stand_and_scale(scene, XM_AXIS_Y, (xm_vec3){rounded, rounded, rounded}, report);
}

/* The offset has as many digits as tell the model's own floats apart. */
static void report_origin(const xm_scene *scene, double extent, xm_report *report)
{
    enum { FLOAT_DIGITS = 7, DOUBLE_DIGITS = 15 };
    const vector origin = scene_origin(scene);
    const double distance = vector_length(origin);
    if (distance == 0)
        return;
    const double further = extent > 0 ? round(log10(distance / extent)) : DOUBLE_DIGITS;
    const int digits = (int)MIN_OF(FLOAT_DIGITS + MAX_OF(further, 0), DOUBLE_DIGITS);
    report_note(report, IN_FILE(scene->path),
                "the origin is now where %.*g, %.*g, %.*g was, in Direct3D's axes", digits,
                origin.x + 0, digits, origin.y + 0, digits, origin.z + 0);
}

static bool center(xm_scene *scene, bool ground, xm_report *report)
{
    xm_measures size;
    if (!xm_measure_pose(scene, NULL, 0, &size, report))
        return false;
    vector middle = vector_scale(vector_add(vector_of(size.min), vector_of(size.max)), 0.5);
    if (ground)
        middle.y = size.min.y;
    if (!scene_shift(scene, vector_scale(middle, -1), report))
        return false;
    scene_set_origin(scene, vector_add(scene_origin(scene), middle));
    report_origin(scene, vector_length(vector_sub(vector_of(size.max), vector_of(size.min))),
                  report);
    return true;
}

bool xm_transform(xm_scene *scene, const xm_transform_options *options, xm_report *report)
{
    const xm_transform_options wanted = options ? *options : (xm_transform_options){0};
    const xm_vec3 scale = is_zero(wanted.scale) ? (xm_vec3){1, 1, 1} : wanted.scale;
    if (!isnormal(scale.x) || !isnormal(scale.y) || !isnormal(scale.z))
        return report_error(report, NOWHERE, "a scale must be finite, and not 0 along any axis");
    if (!is_finite(wanted.rotate) || !is_finite(wanted.translate))
        return report_error(report, NOWHERE, "a rotation or translation must be finite");
    if (!isfinite(wanted.fit) || wanted.fit < 0)
        return report_error(report, NOWHERE, "a height to fit must be finite, and not negative");

    if (!stand_and_scale(scene, wanted.up, scale, report))
        return false;
    if (!is_zero(wanted.rotate) && !rotate(scene, wanted.rotate, report))
        return false;
    if (wanted.fit > 0 && !fit(scene, wanted.fit, report))
        return false;
    if ((wanted.center || wanted.ground) && !center(scene, wanted.ground, report))
        return false;
    return is_zero(wanted.translate) || scene_shift(scene, vector_of(wanted.translate), report);
}
