#include "formats/fbx/animation/clips.h"

#include "base/parallel.h"
#include "formats/fbx/animation/sample.h"
#include "scene/keys.h"
#include "scene/unique_names.h"

typedef struct clip_maker {
    fbx_reader *reader;
    fbx_drivers *drivers;     /* by node */
    bool *rescaled;           /* by node: the clip changes its scale, or one that it heeds */
    uint32_t *nodes, *frames; /* by track */
    size_t track_count;
    unique_names names;
    atomic_int_fast64_t budget;
    fbx_clip clip;
    xm_animation *animation;
} clip_maker;

typedef struct time_span {
    double start, stop;
} time_span;

/* It stops before it starts if there are no keys. */
static time_span span_of_keys(fbx_drivers drivers)
{
    time_span span = {INFINITY, -INFINITY};
    for (size_t i = 0; i < drivers.count; i++) {
        for (size_t axis = 0; axis < 3; axis++) {
            const fbx_curve *curve = drivers.items[i].curves[axis];
            if (curve && curve->key_count > 0) {
                span.start = fmin(span.start, curve->keys[0].time);
                span.stop = fmax(span.stop, curve->keys[curve->key_count - 1].time);
            }
        }
    }
    return span;
}

/* Several stacks may be spans of one timeline, so what a stack states comes before its keys. */
static time_span span_of_stack(const fbx_objects *objects, const fbx_object *stack, time_span keys)
{
    const time_span local = {fbx_property_number(objects, stack, "LocalStart", 0),
                             fbx_property_number(objects, stack, "LocalStop", 0)};
    const time_span reference = {fbx_property_number(objects, stack, "ReferenceStart", 0),
                                 fbx_property_number(objects, stack, "ReferenceStop", 0)};
    if (local.stop > local.start || (local.stop == local.start && local.start != 0))
        return local;
    return reference.stop > reference.start ? reference : keys;
}

/* Exporters give curve nodes to many models that have no keys and stay at rest. */
static bool has_effect(const fbx_node *node, const fbx_driver *driver)
{
    const time_span keys = span_of_keys((fbx_drivers){driver, 1});
    const vector change = vector_sub(driver->still, node->rest.parts[driver->part]);
    return keys.start <= keys.stop || vector_length(change) > 0;
}

static void add_track(clip_maker *maker, uint32_t node, uint32_t frame)
{
    maker->nodes[maker->track_count] = node;
    maker->frames[maker->track_count++] = frame;
}

/* `all` has the drivers of the stack, by node. */
static void list_tracks(clip_maker *maker, fbx_drivers all)
{
    const fbx_driver *next = all.items, *end = all.items + all.count;
    maker->track_count = 0;
    for (uint32_t i = 0; i < maker->reader->nodes.count; i++) {
        const fbx_node *node = &maker->reader->nodes.items[i];
        const bool heeds = node->parent != XM_NONE && node->rest.inheritance != FBX_INHERIT_MATRIX;
        bool moves = maker->rescaled[i] = heeds && maker->rescaled[node->parent];
        maker->drivers[i] = (fbx_drivers){next, 0};
        for (; next < end && next->node == i; next++) {
            const bool effective = has_effect(node, next);
            maker->drivers[i].count++;
            maker->rescaled[i] |= effective && next->part == FBX_SCALING;
            moves |= effective;
        }
        if (moves)
            add_track(maker, i, node->frame);
        if (maker->rescaled[i] && node->split)
            add_track(maker, i, node->content_frame);
    }
}

static bool sample_track(void *context, size_t number, unsigned worker)
{
    (void)worker;
    const clip_maker *maker = context;
    return fbx_sample_track(&maker->clip, maker->nodes[number], &maker->animation->tracks[number]);
}

static bool name_clip(clip_maker *maker, const fbx_object *stack)
{
    char *name = fbx_object_name(&maker->reader->objects, stack);
    if (name)
        maker->animation->name = unique_names_make(&maker->names, *name ? name : "animation");
    free(name);
    return maker->animation->name != NULL;
}

static bool make_clip(clip_maker *maker, const fbx_object *stack, fbx_drivers drivers)
{
    const fbx_reader *reader = maker->reader;
    const time_span keys = span_of_keys(drivers);
    if (keys.start > keys.stop)
        return true;
    const time_span span = span_of_stack(&reader->objects, stack, keys);
    const double seconds = (span.stop - span.start) / reader->settings.second;
    if (seconds > FBX_MAX_CLIP_SECONDS)
        return report_error(reader->report, FBX_AT_OBJECT(reader, stack),
                            "the animation lasts %.6g seconds, and the limit is %d", seconds,
                            FBX_MAX_CLIP_SECONDS);
    maker->clip = (fbx_clip){reader, maker->drivers, span.start,
                             (uint32_t)round(seconds * D3DX_TICKS_PER_SECOND), &maker->budget};

    list_tracks(maker, drivers);
    xm_scene *scene = reader->scene;
    xm_animation *animation = maker->animation = &scene->animations[scene->animation_count++];
    *animation = (xm_animation){.ticks_per_second = D3DX_TICKS_PER_SECOND,
                                .tracks = array_new(maker->track_count, sizeof(xm_track)),
                                .location = stack->record->location};
    if (!animation->tracks || !name_clip(maker, stack))
        return report_no_memory(reader->report);
    for (size_t i = 0; i < maker->track_count; i++)
        animation->tracks[animation->track_count++] =
            (xm_track){.frame = maker->frames[i], .location = animation->location};
    if (parallel_for(reader->threads, animation->track_count, sample_track, maker))
        return true;
    if (maker->budget >= 0)
        return report_no_memory(reader->report);
    return report_error(reader->report, FBX_AT_OBJECT(reader, stack),
                        "the animations need more than %d samples and %d for each byte of the "
                        "file, which is the limit; export shorter ones, or bake them",
                        FBX_FREE_SAMPLES, FBX_SAMPLES_A_BYTE);
}

static bool make_clips(clip_maker *maker, const fbx_stacks *stacks)
{
    const fbx_driver *drivers = stacks->drivers.items;
    for (size_t first = 0, end = 0; first < stacks->drivers.count; first = end) {
        while (end < stacks->drivers.count && drivers[end].stack == drivers[first].stack)
            end++;
        const fbx_object *stack = stacks->objects.items[drivers[first].stack];
        if (!make_clip(maker, stack, (fbx_drivers){drivers + first, end - first}))
            return false;
    }
    return true;
}

bool fbx_make_clips(fbx_reader *reader, const fbx_stacks *stacks)
{
    xm_scene *scene = reader->scene;
    clip_maker maker = {.reader = reader,
                        .drivers = array_new(reader->nodes.count, sizeof *maker.drivers),
                        .rescaled = array_new(reader->nodes.count, sizeof *maker.rescaled),
                        .nodes = array_new(scene->frame_count, sizeof *maker.nodes),
                        .frames = array_new(scene->frame_count, sizeof *maker.frames),
                        .budget =
                            FBX_FREE_SAMPLES + FBX_SAMPLES_A_BYTE * (int64_t)reader->file_size};
    scene->animations = array_new(stacks->objects.count, sizeof *scene->animations);
    const bool ready =
        maker.drivers && maker.rescaled && maker.nodes && maker.frames && scene->animations;
    const bool ok = ready ? make_clips(&maker, stacks) : report_no_memory(reader->report);
    unique_names_free(&maker.names);
    free(maker.drivers);
    free(maker.rescaled);
    free(maker.nodes);
    free(maker.frames);
    return ok;
}
