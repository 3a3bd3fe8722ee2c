/* Keys that every player of .X poses alike. */
#ifndef SCENE_KEYS_H
#define SCENE_KEYS_H

#include "xmesh.h"

/* D3DX plays every animation at this rate, whatever its file states. */
enum { D3DX_TICKS_PER_SECOND = 4800 };

/* Drops the keys that interpolation between the remaining ones gives back within `error`: radians
 * for a rotation, and a distance otherwise. The first and last stay, and so does a matrix
 * that differs from a neighbour. It takes linear time. */
void channel_thin(xm_channel *channel, double error);

/* D3DX lets such a track last a second, and so draws out an animation that is shorter. */
bool track_ends_at_zero(const xm_track *track);

/* Rewrites an animation so that D3DX poses it as xmesh does, at an unchanged tick rate: it starts
 * at tick 0, has one track for each frame, and each track has rotation, scale and position keys,
 * with neighbouring quaternions in one hemisphere and wide turns subdivided. False when memory runs
 * out.
 */
bool animation_normalize(const xm_scene *scene, xm_animation *animation);

/* The same, but the keys keep their ticks, for games that play ranges of them. */
bool animation_normalize_tracks(const xm_scene *scene, xm_animation *animation);

#endif
