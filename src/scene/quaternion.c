#include "scene/quaternion.h"

#include "base/array.h"

static double dot(quaternion a, quaternion b)
{
    return a.w * b.w + a.x * b.x + a.y * b.y + a.z * b.z;
}

void quaternion_store(quaternion q, float key[static 4])
{
    key[0] = (float)q.w;
    key[1] = (float)q.x;
    key[2] = (float)q.y;
    key[3] = (float)q.z;
}

quaternion quaternion_conjugate(quaternion q)
{
    return (quaternion){q.w, -q.x, -q.y, -q.z};
}

quaternion quaternion_normalize(quaternion q)
{
    const double length = sqrt(dot(q, q));
    if (length == 0)
        return QUATERNION_IDENTITY;
    return (quaternion){q.w / length, q.x / length, q.y / length, q.z / length};
}

quaternion quaternion_multiply(quaternion a, quaternion b)
{
    return (quaternion){a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z,
                        a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
                        a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
                        a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w};
}

quaternion quaternion_slerp(quaternion a, quaternion b, double share)
{
    const double length_a = sqrt(dot(a, a)), length_b = sqrt(dot(b, b));
    if (length_a == 0 || length_b == 0)
        return a;
    const double cosine = dot(a, b) / (length_a * length_b);
    const double angle = acos(MIN_OF(fabs(cosine), 1));
    const double from = angle > 1e-6 ? sin((1 - share) * angle) : 1 - share;
    const double to = copysign(angle > 1e-6 ? sin(share * angle) : share, cosine);
    return (quaternion){
        a.w * from / length_a + b.w * to / length_b, a.x * from / length_a + b.x * to / length_b,
        a.y * from / length_a + b.y * to / length_b, a.z * from / length_a + b.z * to / length_b};
}

void quaternion_to_matrix(quaternion rotation, vector rows[static 3])
{
    const double w = rotation.w, x = rotation.x, y = rotation.y, z = rotation.z;
    const double norm = w * w + x * x + y * y + z * z, s = norm > 0 ? 2 / norm : 0;
    rows[0] = (vector){1 - s * (y * y + z * z), s * (x * y - w * z), s * (x * z + w * y)};
    rows[1] = (vector){s * (x * y + w * z), 1 - s * (x * x + z * z), s * (y * z - w * x)};
    rows[2] = (vector){s * (x * z - w * y), s * (y * z + w * x), 1 - s * (x * x + y * y)};
}

/* Each candidate is the quaternion times one of its parts; the largest is the most exact. */
quaternion quaternion_from_matrix(const vector rows[static 3])
{
    const vector *r = rows;
    const double wx = r[2].y - r[1].z, wy = r[0].z - r[2].x, wz = r[1].x - r[0].y;
    const double xy = r[0].y + r[1].x, xz = r[0].z + r[2].x, yz = r[1].z + r[2].y;
    const double candidates[4][4] = {{1 + r[0].x + r[1].y + r[2].z, wx, wy, wz},
                                     {wx, 1 + r[0].x - r[1].y - r[2].z, xy, xz},
                                     {wy, xy, 1 - r[0].x + r[1].y - r[2].z, yz},
                                     {wz, xz, yz, 1 - r[0].x - r[1].y + r[2].z}};
    size_t best = 0;
    for (size_t i = 1; i < 4; i++)
        if (candidates[i][i] > candidates[best][best])
            best = i;
    const double *q = candidates[best];
    return (quaternion){q[0], q[1], q[2], q[3]};
}
