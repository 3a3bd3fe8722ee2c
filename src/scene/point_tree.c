#include "scene/point_tree.h"

#include "base/array.h"

#include <math.h>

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

static void widen(point_node *node, point min, point max)
{
    node->min = (point){MIN_OF(node->min.x, min.x), MIN_OF(node->min.y, min.y)};
    node->max = (point){MAX_OF(node->max.x, max.x), MAX_OF(node->max.y, max.y)};
}

/* Makes the box of the range's root just hold the points that are present. */
static void fit_box(point_node *nodes, size_t count)
{
    const size_t middle = count / 2, after = count - middle - 1;
    point_node *root = &nodes[middle];
    root->min = (point){INFINITY, INFINITY};
    root->max = (point){-INFINITY, -INFINITY};
    if (root->present)
        widen(root, root->at, root->at);
    if (middle > 0)
        widen(root, nodes[middle / 2].min, nodes[middle / 2].max);
    if (after > 0)
        widen(root, root[1 + after / 2].min, root[1 + after / 2].max);
}

void point_tree_build(point_node *nodes, size_t count)
{
    if (!count)
        return;
    point_node whole = {.min = nodes->at, .max = nodes->at};
    for (size_t i = 1; i < count; i++)
        widen(&whole, nodes[i].at, nodes[i].at);
    const bool wide = whole.max.x - whole.min.x > whole.max.y - whole.min.y;
    qsort(nodes, count, sizeof *nodes, wide ? by_x : by_y);
    const size_t middle = count / 2;
    point_tree_build(nodes, middle);
    point_tree_build(nodes + middle + 1, count - middle - 1);
    fit_box(nodes, count);
}

void point_tree_set(point_node *nodes, size_t count, size_t place, bool present)
{
    const size_t middle = count / 2;
    if (place < middle)
        point_tree_set(nodes, middle, place, present);
    else if (place > middle)
        point_tree_set(nodes + middle + 1, count - middle - 1, place - middle - 1, present);
    else
        nodes[middle].present = present;
    fit_box(nodes, count);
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

bool point_tree_hits(const point_node *nodes, size_t count, const point triangle[3])
{
    if (!count)
        return false;
    const size_t middle = count / 2;
    const point_node *root = &nodes[middle];
    if (root->min.x > root->max.x || !overlaps(root->min, root->max, triangle))
        return false;
    return (root->present && overlaps(root->at, root->at, triangle)) ||
           point_tree_hits(nodes, middle, triangle) ||
           point_tree_hits(root + 1, count - middle - 1, triangle);
}
