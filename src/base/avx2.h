/* Vector code is compiled for AVX2 function by function, and chosen at run time. It always stands
 * beside a portable route that gives the same result. */
#ifndef BASE_AVX2_H
#define BASE_AVX2_H

#ifdef __x86_64__
#include <immintrin.h>
#include <stdbool.h>

#define HAVE_AVX2
#define AVX2 __attribute__((target("avx2,bmi,bmi2")))
/* Always inlined, as MinGW's gcc misaligns the vectors that it passes on the stack. */
#define AVX2_STEP static inline __attribute__((always_inline)) AVX2

static inline bool avx2_works(void)
{
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2");
}
#endif

#endif
