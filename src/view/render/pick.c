/* Rays against boxes and triangles. */
#include "view/render/pick.h"

/* Narrows the stretch of a ray to the part between two planes of one axis. */
static void clip(double *enter, double *leave, double start, double step, double low, double high)
{
    const double slack = 1e-6; /* the bounds were taken before the vertices were rounded */
    const double first = (low - slack - start) / step, second = (high + slack - start) / step;
    *enter = fmax(*enter, fmin(first, second));
    *leave = fmin(*leave, fmax(first, second));
}

static bool meets_box(ray line, box bounds, double limit)
{
    double enter = 0;
    clip(&enter, &limit, line.start.x, line.direction.x, bounds.min.x, bounds.max.x);
    clip(&enter, &limit, line.start.y, line.direction.y, bounds.min.y, bounds.max.y);
    clip(&enter, &limit, line.start.z, line.direction.z, bounds.min.z, bounds.max.z);
    return enter <= limit;
}

/* How far along the ray the triangle is, or infinity. The ray must pass all three edges on the same
 * side; an edge gives both of its triangles the same figure, so nothing slips between them. */
static double meet_triangle(ray line, const mesh_batch *part, size_t triangle, bool *from_behind)
{
    vector corners[3];
    for (size_t i = 0; i < 3; i++)
        corners[i] = vector_sub(vector_of(batch_corner(part, triangle, i)->position), line.start);
    double least = INFINITY, most = -INFINITY;
    for (size_t i = 0; i < 3; i++) {
        const double side =
            vector_dot(line.direction, vector_cross(corners[i], corners[(i + 1) % 3]));
        least = MIN_OF(least, side);
        most = MAX_OF(most, side);
    }
    if (least < 0 && most > 0)
        return INFINITY;
    const vector facing = vector_facing(corners[0], corners[1], corners[2]);
    const double approach = vector_dot(facing, line.direction);
    const double distance = vector_dot(facing, corners[0]) / approach;
    *from_behind = approach > 0;
    return distance > 0 ? distance : INFINITY;
}

static pick nearest(const model *shape, ray line, bool fronts_only)
{
    pick best = {0};
    double limit = INFINITY;
    for (size_t i = 0; i < shape->batches.count; i++) {
        const mesh_batch *part = &shape->batches.items[i];
        if (part->hidden || !meets_box(line, part->bounds, limit))
            continue;
        for (size_t t = 0; t < part->geometry.triangle_count; t++) {
            bool from_behind = false;
            const double distance = meet_triangle(line, part, t, &from_behind);
            if (distance < limit && !(from_behind && fronts_only)) {
                limit = distance;
                best =
                    (pick){part, t, vector_add(line.start, vector_scale(line.direction, distance)),
                           from_behind};
            }
        }
    }
    return best;
}

pick pick_nearest(const model *shape, ray line, bool fronts_first)
{
    const pick found = nearest(shape, line, fronts_first);
    return found.part || !fronts_first ? found : nearest(shape, line, false);
}

pick pick_triangle(const model *shape, uint32_t mesh, uint32_t triangle)
{
    for (size_t i = 0; i < shape->batches.count; i++) {
        const mesh_batch *part = &shape->batches.items[i];
        for (size_t t = 0; part->mesh == mesh && t < part->geometry.triangle_count; t++) {
            if (part->triangles[t] != triangle)
                continue;
            vector sum = {0};
            for (size_t corner = 0; corner < 3; corner++)
                sum = vector_add(sum, vector_of(batch_corner(part, t, corner)->position));
            return (pick){part, t, vector_scale(sum, 1.0 / 3), false};
        }
    }
    return (pick){0};
}

static uint32_t nearest_vertex(const pick *chosen)
{
    const mesh_batch *part = chosen->part;
    uint32_t best = 0;
    double least = INFINITY;
    for (size_t i = 0; i < 3; i++) {
        const vector corner = vector_of(batch_corner(part, chosen->triangle, i)->position);
        const double distance = vector_length(vector_sub(corner, chosen->point));
        if (distance < least) {
            least = distance;
            best = part->sources[part->indices[3 * chosen->triangle + i]];
        }
    }
    return best;
}

static void add_bone(pick_bones *found, const xm_bone *bone, float weight)
{
    size_t position = found->count;
    found->count = MIN_OF(found->count + 1, PICK_MOST_BONES);
    for (; position > 0 && found->weights[position - 1] < weight; position--) {
        if (position < PICK_MOST_BONES) {
            found->bones[position] = found->bones[position - 1];
            found->weights[position] = found->weights[position - 1];
        }
    }
    if (position < PICK_MOST_BONES) {
        found->bones[position] = bone;
        found->weights[position] = weight;
    }
}

pick_bones pick_find_bones(const model *shape, const pick *chosen)
{
    const xm_mesh *mesh = &shape->scene->meshes[chosen->part->mesh];
    pick_bones found = {.vertex = nearest_vertex(chosen)};
    for (size_t b = 0; b < mesh->bone_count; b++) {
        const xm_bone *bone = &mesh->bones[b];
        for (size_t i = 0; i < bone->weight_count; i++)
            if (bone->vertices[i] == found.vertex && bone->weights[i] != 0)
                add_bone(&found, bone, bone->weights[i]);
    }
    return found;
}

static const char *name_or_none(const char *name)
{
    return name && *name ? name : "(unnamed)";
}

pick_names pick_describe(const model *shape, const pick *chosen)
{
    const xm_scene *scene = shape->scene;
    const xm_mesh *mesh = &scene->meshes[chosen->part->mesh];
    return (pick_names){
        .frame = mesh->frame == XM_NONE ? "(none)" : name_or_none(scene->frames[mesh->frame].name),
        .mesh = name_or_none(mesh->name),
        .material = name_or_none(scene->materials[chosen->part->material].name),
        .triangle = chosen->part->triangles[chosen->triangle]};
}
