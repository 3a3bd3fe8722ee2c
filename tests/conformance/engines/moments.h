/* When the player and the reference measure an animation, as shares of its length. They are odd, so
 * that none falls on a key at which the pose jumps. */
#ifndef CONFORMANCE_ENGINES_MOMENTS_H
#define CONFORMANCE_ENGINES_MOMENTS_H

enum { MOMENT_COUNT = 5 };
static const double moments[MOMENT_COUNT] = {0.0713, 0.2531, 0.4417, 0.6029, 0.8971};

#endif
