/* The camera: a point to look at, a direction and a distance. It orbits the one and flies with it.
 */
#ifndef VIEW_RENDER_CAMERA_H
#define VIEW_RENDER_CAMERA_H

#include "scene/vector.h"

/* At yaw 0 and pitch 0 it looks along +Z with +Y up. Yaw 90 looks along +X, and pitch 90 down. */
typedef struct camera {
    vector target;
    double yaw, pitch; /* in degrees */
    double distance;
    bool orthographic; /* the picture is then as large everywhere as it is at the target */
} camera;

typedef struct camera_axes {
    vector right, up, forward;
} camera_axes;

typedef struct box {
    vector min, max;
} box;

#define BOX_EMPTY ((box){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}})

void box_add(box *bounds, vector point);
vector box_center(box bounds);
/* Half the diagonal. */
double box_radius(box bounds);
/* 0 for a point inside. */
double box_distance(box bounds, vector point);

typedef struct ray {
    vector start, direction;
} ray;

/* The picture runs from -1 to 1 each way, with y up. A lens may show just a part of it. */
typedef struct lens {
    double aspect; /* the whole picture's width over its height */
    double left, right, bottom, top;
} lens;

#define WHOLE_LENS(aspect) ((lens){aspect, -1, 1, -1, 1})

camera_axes camera_axes_of(const camera *view);
vector camera_eye(const camera *view);

/* The first turns about the target, and the second about the eye. */
void camera_orbit(camera *view, double yaw, double pitch);
void camera_look_around(camera *view, double yaw, double pitch);
/* Moves by so much to the right, up and forward. */
void camera_move(camera *view, vector step);
/* The picture's height where the target is. */
double camera_picture_height(const camera *view);

/* Scales the distance, and keeps still what lies at that place in the picture. */
void camera_zoom(camera *view, double factor, double aspect, double x, double y);

/* The ray through a place in the picture, from in front of all these contents. */
ray camera_ray(const camera *view, box contents, double aspect, double x, double y);
/* Where a point is in the picture. False if it is behind the eye. */
bool camera_project(const camera *view, double aspect, vector point, double *x, double *y);

xm_matrix camera_view_matrix(const camera *view);
/* The depth range suits these contents and the ground around them. */
xm_matrix camera_projection(const camera *view, const lens *part, box contents);

/* The four planes that bound the picture, with their normals pointing out. */
typedef struct frustum {
    vector eye, normals[4];
    double offsets[4]; /* from the eye */
} frustum;

frustum camera_frustum(const camera *view, const lens *part);
bool frustum_meets(const frustum *sides, box bounds);

/* Finds the nearest place from which a camera, facing as it does, sees all of some points. */
typedef struct framing {
    camera_axes axes;
    double slope_x, slope_y;
    double right, left, top, bottom; /* how far out each side of the picture must be */
    double nearest, farthest;
    bool orthographic;
} framing;

/* The points will fill `share` of the picture's width or height. */
framing framing_start(const camera *view, double aspect, double share);
void framing_add(framing *frame, vector point);
void framing_apply(const framing *frame, camera *view);

#endif
