#include "scene/point_tree.h"

#include "base/array.h"

/* Ties go by id, so that the tree does not depend on the C library's sort. */
static int compare(double a, double b, const point_node *first, const point_node *second)
{
    return a != b ? (a > b) - (a < b) : (first->id > second->id) - (first->id < second->id);
}

static int by_x(const void *a, const void *b)
{
    const point_node *first = a, *second = b;
    return compare(first->at.x, second->at.x, first, second);
}

static int by_y(const void *a, const void *b)
{
    const point_node *first = a, *second = b;
    return compare(first->at.y, second->at.y, first, second);
}

void point_tree_build(point_node *nodes, size_t count)
{
    if (!count)
        return;
    point min = nodes->at, max = nodes->at;
    for (size_t i = 1; i < count; i++) {
        min = (point){MIN_OF(min.x, nodes[i].at.x), MIN_OF(min.y, nodes[i].at.y)};
        max = (point){MAX_OF(max.x, nodes[i].at.x), MAX_OF(max.y, nodes[i].at.y)};
    }
    qsort(nodes, count, sizeof *nodes, max.x - min.x > max.y - min.y ? by_x : by_y);
    const size_t middle = count / 2;
    nodes[middle].min = min;
    nodes[middle].max = max;
    point_tree_build(nodes, middle);
    point_tree_build(nodes + middle + 1, count - middle - 1);
}

/* Whether the box, which may be a single point, reaches more of the triangle than a corner. */
static bool overlaps(point min, point max, const point triangle[3])
{
    unsigned sides = 0; /* of the box, that some corner is not beyond */
    for (int i = 0; i < 3; i++) {
        const point a = triangle[i], b = triangle[(i + 1) % 3];
        const point innermost = {b.y > a.y ? min.x : max.x, b.x > a.x ? max.y : min.y};
        if (point_turn(a, b, innermost) < 0)
            return false;
        if (min.x == a.x && max.x == a.x && min.y == a.y && max.y == a.y)
            return false;
        sides |= (a.x >= min.x ? 1U : 0) | (a.x <= max.x ? 2U : 0) | (a.y >= min.y ? 4U : 0) |
                 (a.y <= max.y ? 8U : 0);
    }
    return sides == 15;
}

bool point_tree_hits(const point_node *nodes, size_t count, const bool *present,
                     const point triangle[3])
{
    if (!count)
        return false;
    const size_t middle = count / 2;
    const point_node *root = &nodes[middle];
    if (!overlaps(root->min, root->max, triangle))
        return false;
    return (present[root->id] && overlaps(root->at, root->at, triangle)) ||
           point_tree_hits(nodes, middle, present, triangle) ||
           point_tree_hits(root + 1, count - middle - 1, present, triangle);
}
