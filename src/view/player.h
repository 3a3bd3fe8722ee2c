/* Which animation is chosen, and where it has got to. */
#ifndef VIEW_PLAYER_H
#define VIEW_PLAYER_H

#include "xmesh.h"

/* Zero is the rest pose. */
typedef struct player {
    size_t number; /* of the scene's animation, from 1 */
    double seconds, length;
    bool playing;
} player;

/* NULL at rest. */
const xm_animation *player_animation(const player *clock, const xm_scene *scene);

/* Chooses an animation and goes to its start. 0, or a number that the scene lacks, is rest. */
void player_choose(player *clock, const xm_scene *scene, size_t number);

/* Goes to a moment, and stops at the ends. */
void player_seek(player *clock, double seconds);

/* Goes forward or back, and round at the ends. */
void player_advance(player *clock, double seconds);

#endif
