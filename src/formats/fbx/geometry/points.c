/* The points of a geometry in the scene's terms, with blend shapes at their default weights. */
#include "formats/fbx/geometry/builder.h"

/* The percentage at which a channel meets its target of that number. */
static double full_weight(const fbx_shape *shape, size_t number)
{
    return number < shape->full_weights->count ? shape->full_weights->floats[number] : 100;
}

/* A channel passes through its targets and, at zero, through the plain mesh. Its weight blends the
 * two of those that it lies between, or carries on from the two outermost. */
static double share_of(const fbx_shape *shapes, size_t count, size_t number)
{
    const double percent = shapes->percent, own = full_weight(shapes, number);
    double below = own > 0 ? 0 : -INFINITY, above = own < 0 ? 0 : INFINITY;
    double lowest = 0, highest = 0;
    for (size_t i = 0; i < count; i++) {
        const double other = full_weight(shapes, i);
        if (other < own)
            below = fmax(below, other);
        if (other > own)
            above = fmin(above, other);
        lowest = fmin(lowest, other);
        highest = fmax(highest, other);
    }
    if (own == 0)
        return 0;
    const bool from_below = isinf(above) || (percent < own && !isinf(below));
    const double neighbour = from_below ? below : above;
    const double share = (percent - neighbour) / (own - neighbour);
    const bool carries_on = neighbour == lowest || neighbour == highest;
    return carries_on ? share : fmax(share, 0);
}

static void add_offset(xm_vec3 *sum, const float *offset, const affine *turn, double share)
{
    const vector turned = affine_direction(turn, (vector){offset[0], offset[1], offset[2]});
    *sum = vector_rounded(vector_add(vector_of(*sum), vector_scale(turned, share)));
}

static void apply_shape(fbx_builder *builder, const fbx_shape *shape, const affine *into_space,
                        double weight, bool weighs_points)
{
    for (size_t i = 0; weight != 0 && i < shape->points->count; i++) {
        const uint32_t point = (uint32_t)shape->points->integers[i];
        if (point >= builder->point_count || i >= shape->offsets->count / 3) {
            builder->faults[FBX_FAULT_BAD_INDEX]++;
            continue;
        }
        const double share = weighs_points ? weight * full_weight(shape, i) / 100 : weight;
        add_offset(&builder->points[point], shape->offsets->floats + 3 * i, into_space, share);
        if (i < shape->normal_offsets->count / 3)
            add_offset(&builder->normal_offsets[point], shape->normal_offsets->floats + 3 * i,
                       &AFFINE_IDENTITY, share);
    }
}

static bool apply_shapes(fbx_builder *builder, const affine *into_space)
{
    builder->normal_offsets = array_zeroed(builder->point_count, sizeof *builder->normal_offsets);
    if (!builder->normal_offsets)
        return false;
    const fbx_shape *shapes = builder->geometry->shapes.items;
    const fbx_shape *end = shapes + builder->geometry->shapes.count;
    while (shapes < end) {
        size_t count = 1;
        while (shapes + count < end && shapes[count].channel == shapes->channel)
            count++;

        const size_t stated = shapes->full_weights->count;
        if (count == 1 && stated > 1 && stated == shapes->points->count) {
            apply_shape(builder, shapes, into_space, shapes->percent / 100, true);
        } else {
            for (size_t i = 0; i < count; i++)
                apply_shape(builder, &shapes[i], into_space, share_of(shapes, count, i), false);
        }
        shapes += count;
    }
    return true;
}

bool fbx_make_points(fbx_builder *builder, affine into_space)
{
    const fbx_geometry *geometry = builder->geometry;
    builder->point_count = geometry->points->count / 3;
    for (size_t i = 0; i < geometry->corners->count; i++) {
        if (fbx_point_of(geometry->corners->integers[i]) >= builder->point_count) {
            builder->error = FBX_MESH_BAD_POINT;
            return false;
        }
    }
    builder->points = array_new(builder->point_count, sizeof *builder->points);
    if (!builder->points)
        return false;
    for (size_t i = 0; i < builder->point_count; i++)
        builder->points[i] = vector_rounded(affine_point(&into_space, fbx_point(geometry, i)));
    return geometry->shapes.count == 0 || apply_shapes(builder, &into_space);
}
