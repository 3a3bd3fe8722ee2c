#include "formats/fbx/animation/curve.h"

#include "formats/fbx/syntax/arrays.h"

#include <assert.h>

/* The bits of KeyAttrFlags. */
enum {
    KEY_CONSTANT = 0x2,
    KEY_CUBIC = 0x8,
    KEY_TAKES_NEXT = 0x100, /* of a constant key */
    KEY_TCB = 0x200,
    KEY_STATED_SLOPES = 0x400,
    KEY_FLAT_IF_LEVEL = 0x1000,
    KEY_PLAIN_SLOPE = 0x2000, /* it runs from one neighbour to the other, whatever their spacing */
    KEY_NO_OVERSHOOT = 0x4000,
    KEY_WEIGHTED_AFTER = 0x1000000,
    KEY_WEIGHTED_BEFORE_NEXT = 0x2000000
};

enum { REPEAT_AND_ADD = 'A', STAY = 'C', KEEP_SLOPE = 'K', MIRROR = 'M', REPEAT = 'R' };

#define USUAL_WEIGHT (1.0F / 3)

/* KeyAttrDataFloat for one key. A TCB key has its tension, continuity and bias in the first three,
 * and an automatic one has percentages of bias where the slopes would be. */
typedef union key_attributes {
    float reals[4];
    struct {
        float slope_after, slope_before_next;
        uint16_t weight_after, weight_before_next; /* in ten-thousandths */
    };
} key_attributes;

/* ---- Reading -------------------------------------------------------------------------------- */

static fbx_extrapolation read_extrapolation(const fbx_record *record)
{
    const fbx_record *type = fbx_child(record, "Type");
    const fbx_text letter = fbx_string(type, 0);
    const int64_t mode = letter.length == 1 ? letter.start[0] : fbx_integer(type, 0, STAY);
    const int64_t repeats = fbx_integer(fbx_child(record, "Repetition"), 0, -1);
    const bool repeated = mode == REPEAT_AND_ADD || mode == MIRROR || mode == REPEAT;
    if (mode != KEEP_SLOPE && (!repeated || repeats == 0))
        return (fbx_extrapolation){STAY, 0};
    return (fbx_extrapolation){(char)mode, repeats < 0 ? INFINITY : (double)repeats};
}

bool fbx_plan_curve(fbx_reader *reader, fbx_curve *curve)
{
    fbx_document *document = &reader->document;
    const fbx_record *record = curve->object->record;
    curve->second = reader->settings.second;
    curve->before = read_extrapolation(fbx_child(record, "Pre-Extrapolation"));
    curve->after = read_extrapolation(fbx_child(record, "Post-Extrapolation"));
    return fbx_want_array(document, record, "KeyTime", FBX_INT64, &curve->times) &&
           fbx_want_array(document, record, "KeyValueFloat", FBX_FLOAT, &curve->values) &&
           fbx_want_array(document, record, "KeyAttrFlags", FBX_INT32, &curve->flags) &&
           fbx_want_array(document, record, "KeyAttrDataFloat", FBX_FLOAT_BITS,
                          &curve->attributes) &&
           fbx_want_array(document, record, "KeyAttrRefCount", FBX_INT32, &curve->runs);
}

/* The straight line from a key to the next. It has no length where there is no such pair. */
typedef struct chord {
    double seconds, slope;
} chord;

static chord chord_after(const fbx_curve *curve, size_t key)
{
    if (key >= curve->key_count - 1)
        return (chord){0};
    const fbx_key *from = &curve->keys[key], *to = from + 1;
    const double seconds = (to->time - from->time) / curve->second;
    return seconds > 0 ? (chord){seconds, ((double)to->value - from->value) / seconds} : (chord){0};
}

static float finite_slope(double slope)
{
    return fabs(slope) < 1e30 ? (float)slope : 0;
}

/* After Kochanek and Bartels. At an end of the curve the only chord counts twice. */
static void set_tcb_slopes(fbx_key *key, chord in, chord out, const float *parameters)
{
    const double tension = parameters[0], continuity = parameters[1], bias = parameters[2];
    const double scale = (1 - tension) * (in.seconds > 0 && out.seconds > 0 ? 0.5 : 1);
    const double from = scale * (1 + bias) * in.slope, to = scale * (1 - bias) * out.slope;
    key->before.slope = finite_slope(from * (1 - continuity) + to * (1 + continuity));
    key->after.slope = finite_slope(from * (1 + continuity) + to * (1 - continuity));
}

/* Beyond 500 percent a bias also steepens the slope by an amount of its own. */
static double steepening(double bias, double direction)
{
    const double excess = fmax(fabs(bias) / 100 - 5, 0);
    return copysign(40 * excess * excess, fabs(direction) > 1e-5 ? direction : bias);
}

/* A bias leans the slope toward the chord after the key, or if negative toward the one before. */
static float automatic_slope(const fbx_key *key, chord in, chord out, int32_t flags, double bias)
{
    if (flags & KEY_PLAIN_SLOPE)
        bias = 0;
    if (in.seconds == 0 || out.seconds == 0)
        return flags & KEY_NO_OVERSHOOT ? 0
                                        : finite_slope(in.slope + out.slope + steepening(bias, 0));
    if ((flags & KEY_FLAT_IF_LEVEL) && (in.slope == 0 || out.slope == 0))
        return 0;
    double slope = (in.slope * in.seconds + out.slope * out.seconds) / (in.seconds + out.seconds);
    if (!(flags & KEY_PLAIN_SLOPE)) {
        slope = (in.slope + out.slope) / 2;
        const double lean = (bias > 0 ? out.slope : in.slope) - slope;
        slope += lean * fabs(bias) / 100 + steepening(bias, lean);
    }
    if (flags & KEY_NO_OVERSHOOT) {
        const double sign = slope < 0 ? -1 : 1;
        const double steepest =
            fmin(sign * in.slope / key->before.weight, sign * out.slope / key->after.weight);
        slope = sign * fmin(fabs(slope), fmax(steepest, 0));
    }
    return finite_slope(slope);
}

/* A key's attributes describe the segment after it, and so also the next key's tangent before. */
static void shape_key(fbx_curve *curve, size_t index, int32_t flags, key_attributes stated)
{
    fbx_key *key = &curve->keys[index];
    const chord in = index > 0 ? chord_after(curve, index - 1) : (chord){0};
    const chord out = chord_after(curve, index);
    fbx_tangent next = {0, USUAL_WEIGHT};
    if (flags & KEY_CONSTANT) {
        key->blend = flags & KEY_TAKES_NEXT ? FBX_JUMP : FBX_HOLD;
    } else if (!(flags & KEY_CUBIC)) {
        key->after.slope = next.slope = finite_slope(out.slope);
    } else if (flags & KEY_TCB) {
        key->blend = FBX_CUBIC;
        set_tcb_slopes(key, in, out, stated.reals);
    } else {
        key->blend = FBX_CUBIC;
        key->after.slope = finite_slope(stated.slope_after);
        next.slope = finite_slope(stated.slope_before_next);
        if (flags & KEY_WEIGHTED_AFTER)
            key->after.weight = fminf((float)stated.weight_after / 10000, 1);
        if (flags & KEY_WEIGHTED_BEFORE_NEXT)
            next.weight = fminf((float)stated.weight_before_next / 10000, 1);
        if (!(flags & KEY_STATED_SLOPES)) {
            key->before.slope = automatic_slope(key, in, out, flags, -key->before.slope);
            key->after.slope = automatic_slope(key, in, out, flags, key->after.slope);
        }
    }
    if (index + 1 < curve->key_count)
        key[1].before = next;
}

/* Keys that the runs do not reach are linear. */
static void shape_keys(fbx_curve *curve)
{
    const size_t run_count =
        MIN_OF(curve->runs->count, MIN_OF(curve->flags->count, curve->attributes->count / 4));
    size_t key = 0;
    for (size_t run = 0; run < run_count; run++) {
        key_attributes stated;
        memcpy(&stated, curve->attributes->bits + 4 * run, sizeof stated);
        for (int32_t i = 0; i < curve->runs->integers[run] && key < curve->key_count; i++)
            shape_key(curve, key++, curve->flags->integers[run], stated);
    }
    while (key < curve->key_count)
        shape_key(curve, key++, 0, (key_attributes){0});
}

bool fbx_read_keys(const fbx_reader *reader, fbx_curve *curve)
{
    const size_t count = curve->times->count;
    if (curve->values->count != count)
        return report_error(reader->report, FBX_AT_OBJECT(reader, curve->object),
                            "the curve has %zu time%s, but %zu value%s", count, text_plural(count),
                            curve->values->count, text_plural(curve->values->count));
    curve->keys = array_new(count, sizeof *curve->keys);
    if (!curve->keys)
        return report_no_memory(reader->report);
    curve->key_count = count;
    for (size_t i = 0; i < count; i++) {
        if (i > 0 && curve->times->longs[i] < curve->times->longs[i - 1])
            return report_error(reader->report, FBX_AT_OBJECT(reader, curve->object),
                                "the curve's keys are not in the order of their times");
        curve->keys[i] = (fbx_key){.time = (double)curve->times->longs[i],
                                   .value = curve->values->floats[i],
                                   .before.weight = USUAL_WEIGHT,
                                   .after.weight = USUAL_WEIGHT};
    }
    shape_keys(curve);
    for (const fbx_key *key = curve->keys + 1; key < curve->keys + count; key++)
        curve->varies |=
            key->value != key[-1].value || key->before.slope != 0 || key[-1].after.slope != 0;
    return true;
}

/* ---- Evaluating ----------------------------------------------------------------------------- */

static double bezier(double a, double b, double c, double d, double t)
{
    const double s = 1 - t;
    return s * s * (s * a + 3 * t * b) + t * t * (3 * s * c + t * d);
}

/* Weighted tangents bend time too. That curve never turns back, so halving finds the parameter. */
static double parameter_at(const fbx_key *from, const fbx_key *to, double share)
{
    enum { HALVINGS = 30 };
    if (from->after.weight == USUAL_WEIGHT && to->before.weight == USUAL_WEIGHT)
        return share;
    double low = 0, high = 1;
    for (int i = 0; i < HALVINGS; i++) {
        const double middle = (low + high) / 2;
        if (bezier(0, from->after.weight, 1 - to->before.weight, 1, middle) > share)
            high = middle;
        else
            low = middle;
    }
    return low;
}

static double interpolate(const fbx_curve *curve, double time)
{
    size_t low = 0, high = curve->key_count;
    while (high - low > 1) {
        const size_t middle = low + (high - low) / 2;
        if (curve->keys[middle].time <= time)
            low = middle;
        else
            high = middle;
    }
    const fbx_key *from = &curve->keys[low], *to = from + 1;
    if (time <= from->time || high == curve->key_count || from->blend == FBX_HOLD)
        return from->value;
    if (from->blend == FBX_JUMP)
        return to->value;
    const double share = (time - from->time) / (to->time - from->time);
    if (from->blend == FBX_LINEAR)
        return from->value + ((double)to->value - from->value) * share;
    const double seconds = (to->time - from->time) / curve->second;
    return bezier(from->value, from->value + seconds * from->after.weight * from->after.slope,
                  to->value - seconds * to->before.weight * to->before.slope, to->value,
                  parameter_at(from, to, share));
}

/* `side` is -1 before the keys, and 1 after them. */
static double extrapolate(const fbx_curve *curve, fbx_extrapolation how, double side, double time)
{
    const fbx_key *first = curve->keys, *last = first + curve->key_count - 1;
    const fbx_key *nearest = side < 0 ? first : last, *furthest = side < 0 ? last : first;
    const double period = last->time - first->time, beyond = fabs(time - nearest->time);
    if (how.mode == STAY || period == 0)
        return nearest->value;
    if (how.mode == KEEP_SLOPE) {
        const double slope = side < 0 ? first->after.slope : last->before.slope;
        return nearest->value + slope * (time - nearest->time) / curve->second;
    }
    const double cycles = fmin(floor(beyond / period), how.repeats - 1);
    const double into = fmin(beyond - cycles * period, period);
    if (how.mode == MIRROR && fmod(cycles, 2) == 0)
        return interpolate(curve, nearest->time - side * into);
    const double value = interpolate(curve, furthest->time + side * into);
    if (how.mode == REPEAT_AND_ADD)
        return value + (cycles + 1) * ((double)nearest->value - furthest->value);
    return value;
}

bool fbx_curve_is_endless(const fbx_curve *curve)
{
    return curve->varies && (curve->before.mode != STAY || curve->after.mode != STAY);
}

double fbx_curve_at(const fbx_curve *curve, double time)
{
    assert(curve->key_count > 0);
    if (!curve->varies)
        return curve->keys[0].value;
    if (time < curve->keys[0].time)
        return extrapolate(curve, curve->before, -1, time);
    if (time > curve->keys[curve->key_count - 1].time)
        return extrapolate(curve, curve->after, 1, time);
    return interpolate(curve, time);
}
