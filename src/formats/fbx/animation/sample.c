/* A track is sampled at the keys of its curves and at the file's frames. Where the motion between
 * two samples strays from a straight line, their interval is halved. */
#include "formats/fbx/animation/sample.h"

#include "formats/fbx/frames.h"
#include "scene/keys.h"

#include <assert.h>

enum {
    MOST_FRAMES = 1 << 16, /* in a longer clip the regular samples lie further apart */
    MOST_HALVINGS = 4
};

/* How far the motion between two samples may stray: in radians, or as a share of the values' range.
 */
#define TOLERANCE 5e-4
/* What lies between baked keys was never on the animator's screen, so it may stray further. */
#define BAKED_TOLERANCE 5e-3
/* Between baked keys, a rotation that strays by this many radians is no motion: its Euler angles
 * unwind a turn or flip over. */
#define EULER_FLIP 0.5

typedef struct moment {
    uint32_t tick;
    bool keyed;
} moment;

typedef struct sample {
    uint32_t tick;
    srt value;
} sample;

typedef LIST(sample) sample_list;

typedef struct sampler {
    const fbx_clip *clip;
    uint32_t node, frame;
    double tick_length, frame_ticks;
    LIST(moment) moments;
    double first_change, last_change; /* in ticks; the track holds still outside them */
    sample_list coarse, fine;
    double scale_range, distance_range;
} sampler;

static bool spend(const sampler *job, size_t samples)
{
    return atomic_fetch_sub(job->clip->budget, (int64_t)samples) >= (int64_t)samples;
}

/* ---- When to sample ------------------------------------------------------------------------- */

static bool add_moment(sampler *job, double tick, bool keyed)
{
    if (tick < 0 || tick > job->clip->last_tick)
        return true;
    return LIST_PUSH(job->moments, (moment){(uint32_t)tick, keyed});
}

/* A step needs a sample on each of its sides. */
static bool add_keys(sampler *job, const fbx_curve *curve)
{
    if (!curve || !curve->varies)
        return true;
    for (size_t i = 0; i < curve->key_count; i++) {
        const fbx_key *key = &curve->keys[i];
        const double tick = (key->time - job->clip->start) / job->tick_length;
        job->first_change = fmin(job->first_change, tick);
        job->last_change = fmax(job->last_change, tick);
        const bool arrives_by_step = i > 0 && key[-1].blend == FBX_HOLD;
        if (!add_moment(job, round(tick), true))
            return false;
        if (arrives_by_step &&
            !(add_moment(job, ceil(tick) - 1, true) && add_moment(job, ceil(tick), true)))
            return false;
        if (key->blend == FBX_JUMP &&
            !(add_moment(job, floor(tick), true) && add_moment(job, floor(tick) + 1, true)))
            return false;
    }
    if (fbx_curve_is_endless(curve)) {
        job->first_change = 0;
        job->last_change = job->clip->last_tick;
    }
    return spend(job, curve->key_count / 16);
}

static bool add_keys_of_node(sampler *job, uint32_t node, bool only_scaling)
{
    const fbx_drivers drivers = job->clip->drivers[node];
    for (size_t i = 0; i < drivers.count; i++) {
        const fbx_driver *driver = &drivers.items[i];
        if (only_scaling && driver->part != FBX_SCALING)
            continue;
        for (size_t axis = 0; axis < 3; axis++)
            if (!add_keys(job, driver->curves[axis]))
                return false;
        if (!add_keys(job, driver->layer.percent_curve))
            return false;
    }
    return true;
}

static int by_tick(const void *a, const void *b)
{
    const moment *first = a, *second = b;
    if (first->tick != second->tick)
        return first->tick < second->tick ? -1 : 1;
    return second->keyed - first->keyed;
}

static void sort_moments(sampler *job)
{
    moment *moments = job->moments.items;
    assert(moments); /* Both ends of the clip are among them. */
    qsort(moments, job->moments.count, sizeof *moments, by_tick);
    size_t kept = 1;
    for (size_t i = 1; i < job->moments.count; i++)
        if (moments[i].tick != moments[kept - 1].tick)
            moments[kept++] = moments[i];
    job->moments.count = kept;
}

/* Keys on neighbouring frames were baked by the exporter. */
static bool is_baked(const sampler *job, moment from, moment to)
{
    return from.keyed && to.keyed && to.tick - from.tick < 1.5 * job->frame_ticks;
}

static bool add_frames(sampler *job)
{
    const double spacing = fmax(job->frame_ticks, (double)job->clip->last_tick / MOST_FRAMES);
    for (size_t i = 1, count = job->moments.count; i < count; i++) {
        const moment from = job->moments.items[i - 1], to = job->moments.items[i];
        if (is_baked(job, from, to) || to.tick <= job->first_change ||
            from.tick >= job->last_change)
            continue;
        const double length = to.tick - from.tick;
        const size_t pieces = (size_t)round(length / spacing);
        for (size_t piece = 1; piece < pieces; piece++)
            if (!add_moment(job, from.tick + round(length * (double)piece / (double)pieces), false))
                return false;
    }
    return true;
}

static bool list_moments(sampler *job)
{
    const fbx_node *nodes = job->clip->reader->nodes.items;
    if (!add_keys_of_node(job, job->node, false))
        return false;
    for (const fbx_node *node = &nodes[job->node];
         node->parent != XM_NONE && node->rest.inheritance != FBX_INHERIT_MATRIX;
         node = &nodes[node->parent])
        if (!add_keys_of_node(job, node->parent, true))
            return false;
    if (!add_moment(job, 0, false) || !add_moment(job, job->clip->last_tick, false))
        return false;
    sort_moments(job);
    if (!add_frames(job))
        return false;
    sort_moments(job);
    return true;
}

/* ---- Sampling ------------------------------------------------------------------------------- */

/* The scales of a node's parent, as far as the node heeds them. */
static fbx_scales scales_above(const fbx_clip *clip, const fbx_node *node, double time)
{
    if (node->parent == XM_NONE || node->rest.inheritance == FBX_INHERIT_MATRIX)
        return FBX_UNSCALED;
    const fbx_node *parent = &clip->reader->nodes.items[node->parent];
    const fbx_drivers drivers = clip->drivers[node->parent];
    const vector own = fbx_drive_part(parent, drivers.items, drivers.count, FBX_SCALING, time);
    return fbx_inherit_scales(parent, own, scales_above(clip, parent, time));
}

static sample sample_at(const sampler *job, uint32_t tick)
{
    const fbx_clip *clip = job->clip;
    const double time = clip->start + tick * job->tick_length;
    const fbx_node *node = &clip->reader->nodes.items[job->node];
    const fbx_drivers drivers = clip->drivers[job->node];
    const fbx_transform own = fbx_drive(node, drivers.items, drivers.count, time);
    return (sample){tick, fbx_frame_transform(clip->reader, node, job->frame, fbx_compose(&own),
                                              scales_above(clip, node, time))};
}

static double distance(vector a, vector b)
{
    return vector_length(vector_sub(a, b));
}

/* The floor keeps the noise of a channel that holds still from counting as motion. */
static void measure_ranges(sampler *job)
{
    const srt *first = &job->coarse.items[0].value;
    job->scale_range = 0.01 * vector_length(first->scale);
    job->distance_range = 0.01 * vector_length(first->translation) + 1e-9;
    for (size_t i = 1; i < job->coarse.count; i++) {
        const srt *other = &job->coarse.items[i].value;
        job->scale_range = fmax(job->scale_range, distance(other->scale, first->scale));
        job->distance_range =
            fmax(job->distance_range, distance(other->translation, first->translation));
    }
}

static double share_between(const sample *from, const sample *to, const sample *between)
{
    return (double)(between->tick - from->tick) / (to->tick - from->tick);
}

/* About the angle between a sample's rotation and the blend of those around it. */
static double turn_strayed(const sample *from, const sample *to, const sample *between)
{
    const quaternion blend = quaternion_normalize(quaternion_slerp(
        from->value.rotation, to->value.rotation, share_between(from, to, between)));
    const quaternion error =
        quaternion_multiply(quaternion_conjugate(blend), between->value.rotation);
    return 2 * vector_length((vector){error.x, error.y, error.z});
}

static double distance_strayed(vector from, vector to, double share, vector actual)
{
    return distance(vector_add(from, vector_scale(vector_sub(to, from), share)), actual);
}

static bool strays(const sampler *job, const sample *from, const sample *to, const sample *between,
                   bool baked)
{
    const double share = share_between(from, to, between);
    const double tolerance = baked ? BAKED_TOLERANCE : TOLERANCE;
    const srt *a = &from->value, *b = &to->value, *actual = &between->value;
    return turn_strayed(from, to, between) > tolerance ||
           distance_strayed(a->scale, b->scale, share, actual->scale) >
               tolerance * job->scale_range ||
           distance_strayed(a->translation, b->translation, share, actual->translation) >
               tolerance * job->distance_range;
}

/* Adds the samples that are needed between two. A curve that eases in and out passes through the
 * middle of the straight line, so a quarter of the way is tested too. */
static bool refine(sampler *job, const sample *from, const sample *to, bool baked,
                   unsigned halvings)
{
    const uint32_t length = to->tick - from->tick;
    if (halvings == 0 || length < 2)
        return true;
    const sample middle = sample_at(job, from->tick + length / 2);
    if (baked && turn_strayed(from, to, &middle) > EULER_FLIP)
        return true;
    if (!strays(job, from, to, &middle, baked)) {
        const sample quarter = sample_at(job, from->tick + length / 4);
        if (!strays(job, from, to, &quarter, baked))
            return true;
    }
    if (!spend(job, 1) || !refine(job, from, &middle, baked, halvings - 1))
        return false;
    if (!LIST_PUSH(job->fine, middle))
        return false;
    return refine(job, &middle, to, baked, halvings - 1);
}

static bool take_samples(sampler *job)
{
    const moment *moments = job->moments.items;
    const size_t count = job->moments.count;
    if (!spend(job, count) || !LIST_RESERVE(job->coarse, count))
        return false;
    for (size_t i = 0; i < count; i++)
        job->coarse.items[job->coarse.count++] = sample_at(job, moments[i].tick);
    measure_ranges(job);
    const sample *coarse = job->coarse.items;
    for (size_t i = 0; i < count; i++) {
        if (i > 0 && !refine(job, &coarse[i - 1], &coarse[i],
                             is_baked(job, moments[i - 1], moments[i]), MOST_HALVINGS))
            return false;
        if (!LIST_PUSH(job->fine, coarse[i]))
            return false;
    }
    return true;
}

/* ---- Keys ----------------------------------------------------------------------------------- */

static bool fill_channel(xm_channel *channel, xm_key_type type, const sample_list *samples)
{
    const size_t width = xm_key_floats(type);
    *channel = (xm_channel){.type = type,
                            .times = array_new(samples->count, sizeof *channel->times),
                            .values = array_new(samples->count, width * sizeof *channel->values),
                            .key_count = samples->count};
    if (!channel->times || !channel->values)
        return false;
    for (size_t i = 0; i < samples->count; i++) {
        const srt *value = &samples->items[i].value;
        double parts[4];
        if (type == XM_KEY_ROTATION)
            memcpy(parts, &value->rotation, sizeof value->rotation);
        else
            memcpy(parts, type == XM_KEY_SCALE ? &value->scale : &value->translation,
                   sizeof(vector));
        channel->times[i] = samples->items[i].tick;
        for (size_t part = 0; part < width; part++)
            channel->values[i * width + part] = (float)parts[part] + 0.0F;
    }
    return true;
}

static bool fill_track(xm_track *track, const sample_list *samples)
{
    static const xm_key_type types[] = {XM_KEY_ROTATION, XM_KEY_SCALE, XM_KEY_POSITION};
    track->channels = array_new(COUNT_OF(types), sizeof *track->channels);
    if (!track->channels)
        return false;
    for (size_t i = 0; i < COUNT_OF(types); i++)
        if (!fill_channel(&track->channels[track->channel_count++], types[i], samples))
            return false;
    return true;
}

bool fbx_sample_track(const fbx_clip *clip, uint32_t node, xm_track *track)
{
    const fbx_settings *settings = &clip->reader->settings;
    sampler job = {.clip = clip,
                   .node = node,
                   .frame = track->frame,
                   .tick_length = settings->second / D3DX_TICKS_PER_SECOND,
                   .frame_ticks = D3DX_TICKS_PER_SECOND / settings->frames_per_second,
                   .first_change = INFINITY,
                   .last_change = -INFINITY};
    const bool ok = list_moments(&job) && take_samples(&job) && fill_track(track, &job.fine);
    free(job.moments.items);
    free(job.coarse.items);
    free(job.fine.items);
    return ok;
}
