/* The camera's arithmetic. */
#include "view/render/camera.h"

#include "base/array.h"

/* Half the picture's height at a distance of 1: a view of about 35 degrees. */
static const double SLOPE = 0.32;

void box_add(box *bounds, vector point)
{
    const vector min = bounds->min, max = bounds->max;
    bounds->min = (vector){MIN_OF(point.x, min.x), MIN_OF(point.y, min.y), MIN_OF(point.z, min.z)};
    bounds->max = (vector){MAX_OF(point.x, max.x), MAX_OF(point.y, max.y), MAX_OF(point.z, max.z)};
}

vector box_center(box bounds)
{
    return vector_scale(vector_add(bounds.min, bounds.max), 0.5);
}

double box_radius(box bounds)
{
    return vector_length(vector_sub(bounds.max, bounds.min)) / 2;
}

double box_distance(box bounds, vector point)
{
    const vector nearest = {fmax(bounds.min.x, fmin(point.x, bounds.max.x)),
                            fmax(bounds.min.y, fmin(point.y, bounds.max.y)),
                            fmax(bounds.min.z, fmin(point.z, bounds.max.z))};
    return vector_length(vector_sub(nearest, point));
}

static vector along(const camera_axes *axes, vector step)
{
    return vector_add(vector_add(vector_scale(axes->right, step.x), vector_scale(axes->up, step.y)),
                      vector_scale(axes->forward, step.z));
}

camera_axes camera_axes_of(const camera *view)
{
    const double yaw = view->yaw * PI / 180, pitch = view->pitch * PI / 180;
    const vector right = {cos(yaw), 0, -sin(yaw)};
    const vector forward = {sin(yaw) * cos(pitch), -sin(pitch), cos(yaw) * cos(pitch)};
    return (camera_axes){right, vector_cross(forward, right), forward};
}

vector camera_eye(const camera *view)
{
    return vector_sub(view->target, vector_scale(camera_axes_of(view).forward, view->distance));
}

void camera_orbit(camera *view, double yaw, double pitch)
{
    view->yaw = remainder(view->yaw + yaw, 360);
    view->pitch = fmax(-90, fmin(view->pitch + pitch, 90));
}

void camera_look_around(camera *view, double yaw, double pitch)
{
    const vector eye = camera_eye(view);
    camera_orbit(view, yaw, pitch);
    view->target = vector_add(eye, vector_scale(camera_axes_of(view).forward, view->distance));
}

void camera_move(camera *view, vector step)
{
    const camera_axes axes = camera_axes_of(view);
    view->target = vector_add(view->target, along(&axes, step));
}

double camera_picture_height(const camera *view)
{
    return 2 * SLOPE * view->distance;
}

void camera_zoom(camera *view, double factor, double aspect, double x, double y)
{
    const double shift = SLOPE * view->distance * (1 - factor);
    camera_move(view, (vector){x * aspect * shift, y * shift, 0});
    view->distance *= factor;
}

/* How far ahead of the eye the contents and the ground around them begin and end. */
static void depth_range(const camera *view, box contents, double *front, double *back)
{
    const vector eye = camera_eye(view);
    const double reach = 5 * fmax(box_radius(contents), 1);
    if (view->orthographic) {
        const double middle =
            vector_dot(vector_sub(box_center(contents), eye), camera_axes_of(view).forward);
        *front = middle - reach;
        *back = middle + reach;
        return;
    }
    const double gap = box_distance(contents, eye);
    *back = gap + reach;
    /* The further out the front plane is, the finer the depth buffer's steps. */
    *front = fmax(gap / 4, fmin(*back / 5000, view->distance / 10));
}

ray camera_ray(const camera *view, box contents, double aspect, double x, double y)
{
    const camera_axes axes = camera_axes_of(view);
    if (!view->orthographic)
        return (ray){camera_eye(view), along(&axes, (vector){x * SLOPE * aspect, y * SLOPE, 1})};
    const double half = SLOPE * view->distance;
    vector start = {x * half * aspect, y * half, 0};
    double back;
    depth_range(view, contents, &start.z, &back);
    return (ray){vector_add(camera_eye(view), along(&axes, start)), axes.forward};
}

bool camera_project(const camera *view, double aspect, vector point, double *x, double *y)
{
    const camera_axes axes = camera_axes_of(view);
    const vector way = vector_sub(point, camera_eye(view));
    const double depth = view->orthographic ? view->distance : vector_dot(way, axes.forward);
    if (depth <= 0)
        return false;
    *x = vector_dot(way, axes.right) / (depth * SLOPE * aspect);
    *y = vector_dot(way, axes.up) / (depth * SLOPE);
    return true;
}

xm_matrix camera_view_matrix(const camera *view)
{
    const camera_axes axes = camera_axes_of(view);
    const vector columns[3] = {axes.right, axes.up, axes.forward}, eye = camera_eye(view);
    xm_matrix matrix = {{[15] = 1}};
    for (size_t i = 0; i < 3; i++) {
        matrix.m[i] = (float)columns[i].x;
        matrix.m[4 + i] = (float)columns[i].y;
        matrix.m[8 + i] = (float)columns[i].z;
        matrix.m[12 + i] = (float)-vector_dot(columns[i], eye);
    }
    return matrix;
}

xm_matrix camera_projection(const camera *view, const lens *part, box contents)
{
    double front, back;
    depth_range(view, contents, &front, &back);
    const double width = part->right - part->left, height = part->top - part->bottom;
    if (view->orthographic) {
        const double half = SLOPE * view->distance;
        return (xm_matrix){{[0] = (float)(2 / (width * half * part->aspect)),
                            [5] = (float)(2 / (height * half)),
                            [10] = (float)(1 / (back - front)),
                            [12] = (float)(-(part->right + part->left) / width),
                            [13] = (float)(-(part->top + part->bottom) / height),
                            [14] = (float)(-front / (back - front)),
                            [15] = 1}};
    }
    return (xm_matrix){{[0] = (float)(2 / (width * SLOPE * part->aspect)),
                        [5] = (float)(2 / (height * SLOPE)),
                        [8] = (float)(-(part->right + part->left) / width),
                        [9] = (float)(-(part->top + part->bottom) / height),
                        [10] = (float)(back / (back - front)),
                        [11] = 1,
                        [14] = (float)(-front * back / (back - front))}};
}

frustum camera_frustum(const camera *view, const lens *part)
{
    const camera_axes axes = camera_axes_of(view);
    const vector outward[4] = {{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}};
    const double slopes[4] = {part->right * SLOPE * part->aspect,
                              -part->left * SLOPE * part->aspect, part->top * SLOPE,
                              -part->bottom * SLOPE};
    frustum sides = {.eye = camera_eye(view)};
    for (size_t i = 0; i < COUNT_OF(outward); i++) {
        vector normal = outward[i];
        if (view->orthographic)
            sides.offsets[i] = slopes[i] * view->distance;
        else
            normal.z = -slopes[i];
        sides.normals[i] = along(&axes, normal);
    }
    return sides;
}

bool frustum_meets(const frustum *sides, box bounds)
{
    for (size_t i = 0; i < COUNT_OF(sides->normals); i++) {
        const vector out = sides->normals[i];
        const vector innermost = {out.x > 0 ? bounds.min.x : bounds.max.x,
                                  out.y > 0 ? bounds.min.y : bounds.max.y,
                                  out.z > 0 ? bounds.min.z : bounds.max.z};
        if (vector_dot(out, vector_sub(innermost, sides->eye)) > sides->offsets[i])
            return false;
    }
    return true;
}

framing framing_start(const camera *view, double aspect, double share)
{
    return (framing){.axes = camera_axes_of(view),
                     .slope_x = SLOPE * aspect * share,
                     .slope_y = SLOPE * share,
                     .right = -INFINITY,
                     .left = -INFINITY,
                     .top = -INFINITY,
                     .bottom = -INFINITY,
                     .nearest = INFINITY,
                     .farthest = -INFINITY,
                     .orthographic = view->orthographic};
}

void framing_add(framing *frame, vector point)
{
    const double x = vector_dot(point, frame->axes.right), y = vector_dot(point, frame->axes.up);
    const double z = vector_dot(point, frame->axes.forward);
    const double widening = frame->orthographic ? 0 : z;
    frame->right = MAX_OF(x - frame->slope_x * widening, frame->right);
    frame->left = MAX_OF(-x - frame->slope_x * widening, frame->left);
    frame->top = MAX_OF(y - frame->slope_y * widening, frame->top);
    frame->bottom = MAX_OF(-y - frame->slope_y * widening, frame->bottom);
    frame->nearest = MIN_OF(z, frame->nearest);
    frame->farthest = MAX_OF(z, frame->farthest);
}

/* Each pair of opposite sides meets in a line, and the eye goes on the one that is further back. */
void framing_apply(const framing *frame, camera *view)
{
    const double depth = frame->farthest - frame->nearest;
    if (!isfinite(depth))
        return;
    const double reach = fmax((frame->right + frame->left) / (2 * frame->slope_x),
                              (frame->top + frame->bottom) / (2 * frame->slope_y));
    const vector middle = {(frame->right - frame->left) / 2, (frame->top - frame->bottom) / 2,
                           frame->nearest + depth / 2};
    view->target = along(&frame->axes, middle);
    const double distance =
        frame->orthographic ? reach : middle.z - fmin(-reach, frame->nearest - depth / 4);
    view->distance = distance > 0 ? distance : 1;
}
