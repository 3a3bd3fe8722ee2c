#include "scene/precision.h"

#include "base/array.h"

#include <float.h>

static double largest_part(vector v)
{
    return fmax(fabs(v.x), fmax(fabs(v.y), fabs(v.z)));
}

static bool is_finite(xm_vec3 p)
{
    return isfinite(p.x) && isfinite(p.y) && isfinite(p.z);
}

static void add_box(precision_survey *survey, vector min, vector max, size_t count)
{
    const vector low = survey->count ? survey->min : min, high = survey->count ? survey->max : max;
    survey->min = (vector){MIN_OF(low.x, min.x), MIN_OF(low.y, min.y), MIN_OF(low.z, min.z)};
    survey->max = (vector){MAX_OF(high.x, max.x), MAX_OF(high.y, max.y), MAX_OF(high.z, max.z)};
    survey->count += count;
}

void precision_add(precision_survey *survey, vector exact)
{
    if (!(fabs(exact.x) <= FLT_MAX && fabs(exact.y) <= FLT_MAX && fabs(exact.z) <= FLT_MAX))
        return;
    add_box(survey, exact, exact, 1);
    const vector moved = vector_sub(exact, vector_of(vector_rounded(exact)));
    survey->error = fmax(survey->error, largest_part(moved));
}

void precision_add_rounded(precision_survey *survey, const xm_vec3 *points, size_t count)
{
    xm_vec3 min = {FLT_MAX, FLT_MAX, FLT_MAX}, max = {-FLT_MAX, -FLT_MAX, -FLT_MAX};
    size_t finite = 0;
    for (size_t i = 0; i < count; i++) {
        const xm_vec3 p = points[i];
        if (!is_finite(p))
            continue;
        min = (xm_vec3){MIN_OF(min.x, p.x), MIN_OF(min.y, p.y), MIN_OF(min.z, p.z)};
        max = (xm_vec3){MAX_OF(max.x, p.x), MAX_OF(max.y, p.y), MAX_OF(max.z, p.z)};
        finite++;
    }
    if (finite == 0)
        return;
    add_box(survey, vector_of(min), vector_of(max), finite);
    const double reach = fmax(largest_part(survey->min), largest_part(survey->max));
    survey->error = fmax(survey->error, reach * FLT_EPSILON / 2);
}

static double size_of(const precision_survey *survey)
{
    return largest_part(vector_sub(survey->max, survey->min));
}

/* Points that cover a surface lie about its size over the root of their number apart. An error
 * shows once it is 1/256 of that spacing, or in any case 1/4096 of the size. A model around the
 * origin would need four thousand million points to fail. */
bool precision_is_lost(const precision_survey *survey)
{
    const double spacing = size_of(survey) / sqrt((double)MAX_OF(survey->count, 256));
    return survey->error > spacing / 256;
}

vector precision_offset(const precision_survey *survey)
{
    return vector_scale(vector_add(survey->min, survey->max), 0.5);
}

void precision_warn(const precision_survey *survey, place at, xm_report *report)
{
    report_loss(report, XM_WARNING, "far-from-origin", at,
                "precision is lost: the model is %.3g across but %.3g from the origin, where "
                "32-bit floats move its vertices by up to %.2g; --center shifts it before rounding",
                size_of(survey), vector_length(precision_offset(survey)), survey->error);
}
