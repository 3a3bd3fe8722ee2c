/* Animation sets, their tracks and keys, and the rate of ticks. */
#include "formats/x/read/reader.h"

#include <assert.h>
#include <math.h>

enum { DOCUMENTED_MATRIX_TYPE = 3 }; /* what Microsoft's reference says; files say 4 */
enum { KEY_HEAD_VALUES = 2 };        /* time and size */

typedef struct set_draft {
    xm_animation set;
    uint32_t index;
} set_draft;

typedef struct track_draft {
    xm_track *track;
    uint32_t set, slot;
    bool has_frame;
} track_draft;

static bool read_track_child(x_reader *reader, x_head *head, void *context);

/* ---- Keys ----------------------------------------------------------------------------------- */

static bool read_time(x_reader *reader, uint32_t *time)
{
    const float spelled = reader->lexer.token.real;
    if (!x_at(reader, X_LEXEME_REAL) || !(fabsf(spelled) < 0x1p24F))
        return x_read_integer(reader, time);
    *time = (uint32_t)lroundf(spelled);
    if (spelled == floorf(spelled))
        x_notice(reader, X_QUIRK_REAL_INTEGER, x_here(reader));
    else
        x_drop(reader, X_QUIRK_REAL_INTEGER, x_here(reader),
               "this key's time is not a whole number of ticks; rounded it");
    x_advance(reader);
    return true;
}

typedef enum keys_verdict {
    KEYS_UNREAD,
    KEYS_USABLE,
    KEYS_FOREIGN /* of no type that we know, or not of their type's size */
} keys_verdict;

typedef struct channel_draft {
    xm_channel channel;
    keys_verdict verdict;
} channel_draft;

static bool read_keys(x_reader *reader, void *context)
{
    channel_draft *draft = context;
    xm_channel *channel = &draft->channel;
    assert(draft->verdict == KEYS_UNREAD);
    const size_t offset = x_here(reader);
    uint32_t type = 0;
    if (!x_read_integer(reader, &type))
        return false;
    if (type > XM_KEY_MATRIX) {
        draft->verdict = KEYS_FOREIGN;
        return true;
    }
    if (type == DOCUMENTED_MATRIX_TYPE)
        x_notice(reader, X_QUIRK_KEY_TYPE_3, offset);
    channel->type = type == DOCUMENTED_MATRIX_TYPE ? XM_KEY_MATRIX : (xm_key_type)type;
    const size_t width = xm_key_floats(channel->type);
    /* Keys of the wrong size may be shorter, and must get as far as showing that. */
    const size_t values_each = reader->recounting ? KEY_HEAD_VALUES + width : KEY_HEAD_VALUES;
    if (!x_read_part_count(reader, "keys", values_each, 0, &channel->key_count))
        return false;
    channel->times = array_new(channel->key_count, sizeof *channel->times);
    channel->values = array_new(channel->key_count, width * sizeof *channel->values);
    if (!channel->times || !channel->values)
        return false;
    const x_lexer first_key = reader->lexer;
    for (size_t i = 0; i < channel->key_count; i++) {
        uint32_t stated = 0;
        if (!read_time(reader, &channel->times[i]) || !x_read_integer(reader, &stated))
            return false;
        if (stated != width) {
            draft->verdict = KEYS_FOREIGN;
            /* The rest of this file may be long enough for the count where that of a copy is not.
             */
            if (x_numbers_ahead(first_key, false) < channel->key_count * KEY_HEAD_VALUES)
                return x_fail(reader, offset, "this AnimationKey has too few values for its keys");
            return x_rule_out_decimal_commas(reader);
        }
        if (!x_read_floats(reader, channel->values + i * width, width))
            return false;
    }
    draft->verdict = KEYS_USABLE;
    return true;
}

static void discard_keys(void *context)
{
    channel_draft *draft = context;
    free(draft->channel.times);
    free(draft->channel.values);
    *draft = (channel_draft){0};
}

static bool read_channel(x_reader *reader, x_head *head, track_draft *draft)
{
    const x_lexer start = reader->lexer;
    channel_draft keys = {0};
    const bool ok =
        x_read_optional_part(reader, &(x_optional_part){read_keys, discard_keys, &keys});
    const keys_verdict verdict = keys.verdict;
    xm_track *track = draft->track;
    xm_channel *channel =
        ok && verdict == KEYS_USABLE ? X_APPEND(track->channels, track->channel_count) : NULL;
    if (channel) {
        *channel = keys.channel;
        return x_copy_name(head->name, &channel->name) &&
               x_read_children(reader, read_track_child, draft);
    }
    discard_keys(&keys);
    if (!ok || verdict == KEYS_USABLE)
        return false;
    if (verdict == KEYS_UNREAD)
        return x_read_children(reader, read_track_child, draft);
    reader->lexer = start;
    x_repair(reader, X_QUIRK_BAD_KEYS, head->offset,
             "these keys are not rotations, scales, positions or matrices of the right size; kept "
             "them, but they move nothing");
    return x_read_opaque(reader, head, &track->objects);
}

/* ---- Tracks --------------------------------------------------------------------------------- */

static bool read_track_child(x_reader *reader, x_head *head, void *context)
{
    track_draft *draft = context;
    xm_track *track = draft->track;
    if (head->type == X_TYPE_KEYS)
        return read_channel(reader, head, draft);
    if (draft->has_frame || (head->type != X_TYPE_REFERENCE && head->type != X_TYPE_FRAME))
        return x_read_other(reader, head, &track->objects);

    draft->has_frame = true;
    if (track->channel_count > 0)
        x_notice(reader, X_QUIRK_REFERENCE_AFTER_KEYS, head->offset);
    return x_copy_name(head->name, &track->frame_name) &&
           x_add_link(reader, (x_link){X_LINK_TRACK, draft->set, draft->slot, .head = *head}) &&
           (head->type == X_TYPE_REFERENCE || x_read_other(reader, head, &track->objects));
}

static bool read_set_child(x_reader *reader, x_head *head, void *context)
{
    set_draft *draft = context;
    xm_animation *set = &draft->set;
    if (head->type == X_TYPE_TICKS)
        return x_read_ticks(reader, head, &set->ticks_per_second);
    if (head->type != X_TYPE_ANIMATION)
        return x_read_other(reader, head, &set->objects);

    track_draft track = {.set = draft->index, .slot = (uint32_t)set->track_count};
    track.track = X_APPEND(set->tracks, set->track_count);
    if (!track.track)
        return false;
    track.track->frame = XM_NONE;
    track.track->location = x_locate(reader, head->offset);
    return x_copy_name(head->name, &track.track->name) &&
           x_read_children(reader, read_track_child, &track);
}

/* ---- Sets ----------------------------------------------------------------------------------- */

/* A time is unsigned, so one before 0 arrives as a huge number, which no real key has. */
static int64_t signed_time(uint32_t time)
{
    return time > INT32_MAX ? (int64_t)time - ((int64_t)1 << 32) : time;
}

static int64_t earliest_time(const xm_animation *set)
{
    int64_t earliest = 0;
    for (size_t i = 0; i < set->track_count; i++) {
        for (size_t j = 0; j < set->tracks[i].channel_count; j++) {
            const xm_channel *channel = &set->tracks[i].channels[j];
            for (size_t key = 0; key < channel->key_count; key++)
                earliest = MIN_OF(earliest, signed_time(channel->times[key]));
        }
    }
    return earliest;
}

/* All the set's keys move together, so that its tracks stay in step. */
static void start_at_zero(x_reader *reader, const xm_animation *set, size_t offset)
{
    const int64_t earliest = earliest_time(set);
    if (earliest == 0)
        return;
    for (size_t i = 0; i < set->track_count; i++) {
        for (size_t j = 0; j < set->tracks[i].channel_count; j++) {
            const xm_channel *channel = &set->tracks[i].channels[j];
            for (uint32_t *time = channel->times; time < channel->times + channel->key_count;
                 time++)
                *time = (uint32_t)MIN_OF(signed_time(*time) - earliest, INT32_MAX);
        }
    }
    x_drop(reader, X_QUIRK_NEGATIVE_TIME, offset,
           "this animation has keys at negative times, which .X cannot hold; moved all its keys "
           "%zu ticks later",
           (size_t)-earliest);
}

static bool start_set(x_reader *reader, set_draft *draft, size_t offset)
{
    xm_scene *scene = reader->scene;
    *draft = (set_draft){
        .set = {.ticks_per_second = reader->ticks_per_second, .location = x_locate(reader, offset)},
        .index = (uint32_t)scene->animation_count};
    return X_APPEND(scene->animations, scene->animation_count) != NULL;
}

bool x_read_animation_set(x_reader *reader, const x_head *head)
{
    set_draft draft;
    if (!start_set(reader, &draft, head->offset))
        return false;
    const bool ok = x_copy_name(head->name, &draft.set.name) &&
                    x_define(reader, X_TARGET_OTHER, head, 0) &&
                    x_read_children(reader, read_set_child, &draft);
    if (ok)
        start_at_zero(reader, &draft.set, head->offset);
    reader->scene->animations[draft.index] = draft.set;
    return ok;
}

bool x_read_ticks(x_reader *reader, const x_head *head, uint32_t *rate)
{
    uint32_t stated = 0;
    x_forget_name(reader, head);
    if (!read_time(reader, &stated))
        return false;
    if (stated > 0)
        *rate = stated;
    if (reader->scene->ticks_per_second == 0)
        reader->scene->ticks_per_second = stated;
    /* The rate is all that the scene keeps, so any children become its parent's. */
    return x_read_children(reader, head->read_sibling, head->sibling_context);
}

static bool gather_loose_animations(x_reader *reader)
{
    set_draft draft = {.index = XM_NONE};
    size_t first_offset = 0;
    bool ok = true;
    for (size_t i = 0; ok && i < reader->loose_parts.count; i++) {
        const x_loose_part part = reader->loose_parts.items[i];
        if (part.parent != X_TYPE_ANIMATION_SET || part.used)
            continue;
        if (draft.index == XM_NONE) {
            reader->lines = (x_line_counter){0};
            first_offset = part.offset;
            if (!start_set(reader, &draft, part.offset))
                return false;
        }
        x_lexer_seek(&reader->lexer, part.offset);
        ok = x_read_object(reader, read_set_child, &draft);
    }
    if (draft.index != XM_NONE)
        reader->scene->animations[draft.index] = draft.set;
    if (ok)
        start_at_zero(reader, &draft.set, first_offset);
    return ok;
}

bool x_finish_animations(x_reader *reader)
{
    xm_scene *scene = reader->scene;
    if (!gather_loose_animations(reader))
        return false;
    /* A rate that is stated only after the sets still means them. */
    for (size_t i = 0; i < scene->animation_count; i++)
        if (scene->animations[i].ticks_per_second == 0)
            scene->animations[i].ticks_per_second = scene->ticks_per_second;
    return true;
}
