/* Decomposing matrices, sampling tracks, and the timing of an animation. Every rotation here is a
 * quaternion as a .X key stores it: see quaternion.h. */
#ifndef SCENE_ANIMATION_H
#define SCENE_ANIMATION_H

#include "scene/quaternion.h"

/* A matrix in parts, which apply in this order. */
typedef struct placement {
    vector stretch[3]; /* rows: the scale lies on the diagonal, and any shear beside it */
    quaternion rotation;
    vector translation;
} placement;

/* A mirror becomes a negative scale along Z, and perspective is dropped. */
placement placement_decompose(const float matrix[static 16]);
xm_matrix placement_compose(const placement *parts);

/* Getting the scale ignores any shear, and setting it removes any. */
vector placement_scale(const placement *parts);
void placement_set_scale(placement *parts, vector scale);

/* Keys blend linearly, and hold still beyond their ends. What the track has no keys for stays as it
 * is in `rest`, the frame's own matrix. */
placement track_sample(const xm_track *track, const xm_matrix *rest, double tick);

/* Fills in the values of a key at that tick. The channel must have a key, and on one they are its
 * very bits. */
void channel_sample(const xm_channel *channel, double tick, float *values);

/* As xm_pose, but each matrix leads only to the frame's parent. */
void pose_locally(const xm_scene *scene, const xm_animation *animation, double seconds,
                  xm_matrix *local);

typedef struct tick_range {
    uint32_t first, last;
} tick_range;

/* The ticks of the first and the last key. Both are 0 if there are no keys. */
tick_range animation_ticks(const xm_animation *animation);

/* Ticks a second: as stated, or else as settled, or else as the keys suggest. Never 0. */
uint32_t animation_rate(const xm_animation *animation);

/* The highest rate of the scene's animations, or 0 if it has none. */
uint32_t scene_highest_rate(const xm_scene *scene);

/* Records the rate that the keys suggest, unless one is recorded, so that editing the keys cannot
 * change the speed. Loading calls this. */
void animation_settle_rate(xm_animation *animation);

#endif
