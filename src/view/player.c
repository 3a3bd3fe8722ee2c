/* The animation's clock. */
#include "view/player.h"

#include <math.h>

const xm_animation *player_animation(const player *clock, const xm_scene *scene)
{
    return clock->number ? &scene->animations[clock->number - 1] : NULL;
}

void player_choose(player *clock, const xm_scene *scene, size_t number)
{
    if (!number || number > scene->animation_count) {
        *clock = (player){0};
        return;
    }
    const double length = xm_animation_seconds(&scene->animations[number - 1]);
    *clock = (player){.number = number, .length = length, .playing = clock->playing && length > 0};
}

void player_seek(player *clock, double seconds)
{
    clock->seconds = fmax(0, fmin(seconds, clock->length));
}

void player_advance(player *clock, double seconds)
{
    const double time = clock->seconds + seconds;
    if (time >= 0 && time <= clock->length)
        clock->seconds = time;
    else if (clock->length > 0)
        clock->seconds = time - clock->length * floor(time / clock->length);
}
