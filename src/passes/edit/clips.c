#include "passes/edit/clips.h"

#include "base/array.h"
#include "base/text.h"
#include "scene/animation.h"

#include <string.h>

xm_clip *clips_pack(const xm_clip *clips, size_t count)
{
    size_t size = count * sizeof *clips;
    for (size_t i = 0; i < count; i++)
        size += strlen(clips[i].name) + 1;
    xm_clip *packed = array_new(size, 1);
    if (!packed)
        return NULL;
    char *names = (char *)(packed + count);
    for (size_t i = 0; i < count; i++) {
        const size_t length = strlen(clips[i].name) + 1;
        packed[i] = (xm_clip){memcpy(names, clips[i].name, length), clips[i].first, clips[i].last};
        names += length;
    }
    return packed;
}

/* In a .X a stated rate holds for the sets after it, so one that states none would change speed. */
static void state_rates(xm_scene *scene)
{
    bool needed = scene->ticks_per_second > 0;
    for (size_t i = 0; i < scene->animation_count; i++)
        needed |= scene->animations[i].ticks_per_second > 0 ||
                  animation_rate(&scene->animations[i]) != animation_rate(scene->animations);
    if (!needed)
        return;
    for (size_t i = 0; i < scene->animation_count; i++)
        scene->animations[i].ticks_per_second = animation_rate(&scene->animations[i]);
    scene->ticks_per_second = scene->animations->ticks_per_second;
}

bool scene_take_animations(xm_scene *scene, xm_scene *other)
{
    if (other->animation_count == 0)
        return true;
    const size_t count = scene->animation_count + other->animation_count;
    xm_animation *animations = realloc(scene->animations, count * sizeof *animations);
    if (!animations)
        return false;
    memcpy(animations + scene->animation_count, other->animations,
           other->animation_count * sizeof *animations);
    scene->animations = animations;
    scene->animation_count = count;
    other->animation_count = 0;
    state_rates(scene);
    return true;
}

bool clips_ends_in_number(const char *name)
{
    const char *word = name + strlen(name);
    while (word > name && text_is_digit(word[-1]))
        word--;
    return *word && word > name && strchr(" \t,;", word[-1]);
}
