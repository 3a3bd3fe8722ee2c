/* An AnimationCurve: one number over time. Times are in the units of the file's clock. */
#ifndef FORMATS_FBX_ANIMATION_CURVE_H
#define FORMATS_FBX_ANIMATION_CURVE_H

#include "formats/fbx/reader.h"

typedef enum fbx_blend { FBX_LINEAR, FBX_CUBIC, FBX_HOLD, FBX_JUMP } fbx_blend;

/* One end of a Bezier segment. */
typedef struct fbx_tangent {
    float slope;  /* for a second */
    float weight; /* how far the control point reaches, as a share of the segment's time */
} fbx_tangent;

typedef struct fbx_key {
    double time;
    float value;
    fbx_blend blend; /* to the next key: FBX_HOLD keeps this value, and FBX_JUMP takes that one */
    fbx_tangent before, after;
} fbx_key;

/* What a curve does beyond its keys. */
typedef struct fbx_extrapolation {
    char mode;      /* the file's letter */
    double repeats; /* may be infinite */
} fbx_extrapolation;

typedef struct fbx_curve {
    const fbx_object *object;
    const fbx_array *times, *values;
    const fbx_array *flags, *attributes, *runs; /* each of these holds for a run of keys */
    fbx_extrapolation before, after;
    double second;
    fbx_key *keys;
    size_t key_count;
    bool varies; /* it does not have one value throughout */
} fbx_curve;

/* Marks the arrays of the curve's object. */
bool fbx_plan_curve(fbx_reader *reader, fbx_curve *curve);
/* Fills in the keys, once the arrays are decoded. The caller frees them. */
bool fbx_read_keys(const fbx_reader *reader, fbx_curve *curve);

/* Whether it goes on changing beyond its keys. */
bool fbx_curve_is_endless(const fbx_curve *curve);

/* The curve must have a key. */
double fbx_curve_at(const fbx_curve *curve, double time);

#endif
