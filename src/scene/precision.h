/* Whether floats can hold a model that lies far from the origin. Every reader judges so:
 *
 *     survey the points;
 *     if (precision_is_lost(&survey) && options->center)
 *         subtract precision_offset(&survey) before rounding, and put it in the scene's origin;
 *     else if (precision_is_lost(&survey))
 *         precision_warn(&survey, place, report);
 *
 * A reader of text stays fast by surveying its floats first, and the digits only if those fail. */
#ifndef SCENE_PRECISION_H
#define SCENE_PRECISION_H

#include "base/report.h"
#include "scene/vector.h"

/* Zero is an empty one. Points that are not finite are passed over. */
typedef struct precision_survey {
    vector min, max;
    size_t count;
    double error; /* the most that rounding moves a coordinate */
} precision_survey;

/* Adds a point as the file gives it. One that floats hold exactly loses nothing, however far. */
void precision_add(precision_survey *survey, vector exact);

/* Adds points that have been rounded already, and assumes the worst of that rounding. */
void precision_add_rounded(precision_survey *survey, const xm_vec3 *points, size_t count);

/* Whether the error would show beside the model's size and the spacing of its points. */
bool precision_is_lost(const precision_survey *survey);

/* The middle of the points' box. */
vector precision_offset(const precision_survey *survey);

/* The warning "far-from-origin", which names --center and counts as a loss. */
void precision_warn(const precision_survey *survey, place at, xm_report *report);

#endif
