#include "scene/facet.h"

#include "base/avx2.h"

#ifdef HAVE_AVX2

/* facet_of() for four triangles at once. It takes the same steps in the same order, and so gives
 * the same bits. */
enum { LANES = 4 };

typedef struct vectors {
    __m256d x, y, z;
} vectors;

/* The same corner of four triangles in a row. */
AVX2_STEP vectors load_corners(const xm_vec3 *positions, const uint32_t *indices)
{
    const xm_vec3 *a = &positions[indices[0]], *b = &positions[indices[3]];
    const xm_vec3 *c = &positions[indices[6]], *d = &positions[indices[9]];
    return (vectors){_mm256_cvtps_pd(_mm_setr_ps(a->x, b->x, c->x, d->x)),
                     _mm256_cvtps_pd(_mm_setr_ps(a->y, b->y, c->y, d->y)),
                     _mm256_cvtps_pd(_mm_setr_ps(a->z, b->z, c->z, d->z))};
}

AVX2_STEP vectors subtract(vectors a, vectors b)
{
    return (vectors){a.x - b.x, a.y - b.y, a.z - b.z};
}

AVX2_STEP __m256d dot(vectors a, vectors b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

AVX2_STEP __m256d angles(__m256d y, __m256d x)
{
    const __m256d sign_bit = _mm256_set1_pd(-0.0), size = _mm256_andnot_pd(sign_bit, x);
    const __m256d t = (size - y) / (size + y), s = t * t, s2 = s * s;
    const __m256d turn = _mm256_andnot_pd(sign_bit, PI / 4 + t * FACET_ARCTANGENT_SERIES(s, s2));
    return PI / 2 - _mm256_or_pd(turn, _mm256_and_pd(sign_bit, x));
}

AVX2_STEP __m128 rounded_if(__m256d wanted, __m256d values)
{
    return _mm256_cvtpd_ps(_mm256_and_pd(wanted, values));
}

/* Returns how many it has done, which leaves fewer than four. */
static AVX2 size_t facets_by_fours(const xm_vec3 *positions, const uint32_t *indices, size_t count,
                                   facet *facets)
{
    size_t done = 0;
    for (; count - done >= LANES; done += LANES) {
        const uint32_t *corners = indices + 3 * done;
        const vectors a = load_corners(positions, corners);
        const vectors ab = subtract(load_corners(positions, corners + 1), a);
        const vectors ac = subtract(load_corners(positions, corners + 2), a);
        const vectors facing = {ab.y * ac.z - ab.z * ac.y, ab.z * ac.x - ab.x * ac.z,
                                ab.x * ac.y - ab.y * ac.x};
        const __m256d length = _mm256_sqrt_pd(dot(facing, facing)), along = dot(ab, ac);
        const __m256d has_area = _mm256_cmp_pd(length, _mm256_setzero_pd(), _CMP_NEQ_UQ);
        const __m256d first = angles(length, along), second = angles(length, dot(ab, ab) - along);
        const __m256d scale = 1 / length;

        const __m128 x = rounded_if(has_area, facing.x * scale);
        const __m128 y = rounded_if(has_area, facing.y * scale);
        const __m128 z = rounded_if(has_area, facing.z * scale);
        const __m128 at_a = rounded_if(has_area, first + FACET_LEAST_ANGLE);
        const __m128 at_b = rounded_if(has_area, second + FACET_LEAST_ANGLE);
        const __m128 at_c = rounded_if(has_area, PI - first - second + FACET_LEAST_ANGLE);
#pragma GCC unroll 4
        for (size_t i = 0; i < LANES; i++)
            facets[done + i] = (facet){{x[i], y[i], z[i]}, {at_a[i], at_b[i], at_c[i]}};
    }
    return done;
}

#endif

void facets_of(const xm_mesh *mesh, size_t first, size_t count, facet *facets)
{
    size_t done = 0;
#ifdef HAVE_AVX2
    if (count >= LANES && avx2_works())
        done = facets_by_fours(mesh->positions, mesh->indices + 3 * first, count, facets);
#endif
    for (; done < count; done++)
        facets[done] = facet_of(mesh, first + done);
}
