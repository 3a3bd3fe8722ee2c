/* A line sweeps upward over the corners, and crosses the polygon in spans. Below each span lies a
 * funnel: the stack of corners that still lack triangles, as in Garey, Johnson, Preparata and
 * Tarjan's method for monotone polygons. Where two spans have merged, both funnels stay until the
 * next corner. The spans form a treap, from left to right. */
#include "scene/sweep.h"

#include "base/array.h"
#include "xmesh.h"

typedef enum side { LEFT, RIGHT } side;

typedef struct stacked {
    uint32_t corner;
    struct stacked *below;
} stacked;

typedef struct funnel {
    stacked *top; /* NULL for none */
    side chain;   /* on which all but the lowest lie */
} funnel;

typedef struct span {
    uint32_t feet[2];  /* the lower corners of its left and right edges */
    funnel funnels[2]; /* the right one only after a merge */
    struct span *parent, *children[2];
    uint32_t priority;
} span;

typedef struct event {
    point at;
    uint32_t corner;
} event;

typedef struct sweep {
    const point *outline;
    uint32_t count;
    span *(*spans_at)[2]; /* for each corner: the span whose left edge, and right, rises from it */
    span *root, *unused_span;
    stacked *unused_stacked;
    uint32_t *out, *end;
    bool failed;
} sweep;

static uint32_t previous_of(const sweep *work, uint32_t corner)
{
    return corner > 0 ? corner - 1 : work->count - 1;
}

static uint32_t next_of(const sweep *work, uint32_t corner)
{
    return corner + 1 < work->count ? corner + 1 : 0;
}

static int lowest_first(const void *a, const void *b)
{
    const event *first = a, *second = b;
    if (first->at.y != second->at.y)
        return first->at.y < second->at.y ? -1 : 1;
    if (first->at.x != second->at.x)
        return first->at.x < second->at.x ? -1 : 1;
    return (first->corner > second->corner) - (first->corner < second->corner);
}

/* ---- Funnels -------------------------------------------------------------------------------- */

static void push(sweep *work, funnel *into, uint32_t corner)
{
    *work->unused_stacked = (stacked){corner, into->top};
    into->top = work->unused_stacked++;
}

/* Cuts the triangle between the corner and the funnel's top two, unless it is not there. */
static bool cut_top(sweep *work, funnel *from, uint32_t corner, bool must)
{
    const uint32_t top = from->top->corner, below = from->top->below->corner;
    const uint32_t a = from->chain == LEFT ? top : below, b = from->chain == LEFT ? below : top;
    const double turn = point_turn(work->outline[a], work->outline[b], work->outline[corner]);
    if (turn <= 0 && !must)
        return false;
    work->failed |= turn < 0 || work->out == work->end;
    if (work->failed)
        return false;
    *work->out++ = a;
    *work->out++ = b;
    *work->out++ = corner;
    from->top = from->top->below;
    return true;
}

static void close_funnel(sweep *work, funnel *old, uint32_t corner)
{
    while (old->top && old->top->below && !work->failed)
        cut_top(work, old, corner, true);
    old->top = NULL;
}

static void add_to_funnel(sweep *work, funnel *into, uint32_t corner, side chain)
{
    if (chain != into->chain) {
        const uint32_t top = into->top->corner;
        close_funnel(work, into, corner);
        push(work, into, top);
        into->chain = chain;
    }
    while (into->top->below)
        if (!cut_top(work, into, corner, false))
            break;
    push(work, into, corner);
}

/* ---- The treap ------------------------------------------------------------------------------ */

static span **link_to(sweep *work, const span *node)
{
    if (!node->parent)
        return &work->root;
    return &node->parent->children[node->parent->children[RIGHT] == node];
}

static void rotate_up(sweep *work, span *node)
{
    span *parent = node->parent;
    const bool was_right = parent->children[RIGHT] == node;
    *link_to(work, parent) = node;
    node->parent = parent->parent;
    parent->children[was_right] = node->children[!was_right];
    if (parent->children[was_right])
        parent->children[was_right]->parent = parent;
    node->children[!was_right] = parent;
    parent->parent = node;
}

static bool lies_right_of(const sweep *work, const span *node, uint32_t corner)
{
    const point *outline = work->outline;
    const point foot = outline[node->feet[LEFT]],
                head = outline[previous_of(work, node->feet[LEFT])];
    const double turn = point_turn(foot, head, outline[corner]);
    return turn != 0 ? turn < 0 : point_turn(foot, head, outline[previous_of(work, corner)]) <= 0;
}

/* Adds a span whose left edge rises from the corner. `before` gets the one to its left, or NULL. */
static span *insert_span(sweep *work, uint32_t corner, span **before)
{
    span *added = work->unused_span++, **link = &work->root;
    const uint32_t mixed = (corner + 1) * 0x9E3779B9U;
    *added = (span){.priority = (mixed ^ mixed >> 15) * 0x85EBCA6BU};
    *before = NULL;
    while (*link) {
        added->parent = *link;
        const bool right = lies_right_of(work, *link, corner);
        *before = right ? *link : *before;
        link = &(*link)->children[right];
    }
    *link = added;
    while (added->parent && added->parent->priority < added->priority)
        rotate_up(work, added);
    return added;
}

static void remove_span(sweep *work, span *node)
{
    while (node->children[LEFT] || node->children[RIGHT]) {
        span *left = node->children[LEFT], *right = node->children[RIGHT];
        rotate_up(work, !right || (left && left->priority > right->priority) ? left : right);
    }
    *link_to(work, node) = NULL;
}

/* ---- Corners -------------------------------------------------------------------------------- */

static void set_foot(sweep *work, span *owner, side edge, uint32_t corner)
{
    owner->feet[edge] = corner;
    work->spans_at[corner][edge] = owner;
}

/* Takes in the corner at the head of one of the span's edges, and leaves it one funnel. */
static void advance(sweep *work, span *owner, side edge, uint32_t corner)
{
    if (owner->funnels[RIGHT].top) {
        close_funnel(work, &owner->funnels[edge], corner);
        owner->funnels[LEFT] = owner->funnels[!edge];
        owner->funnels[RIGHT].top = NULL;
    }
    add_to_funnel(work, &owner->funnels[LEFT], corner, edge);
}

/* A diagonal from the corner down to the span's latest one divides what lies below. */
static void split(sweep *work, span *left, span *right, uint32_t corner)
{
    if (left->funnels[RIGHT].top) {
        right->funnels[LEFT] = left->funnels[RIGHT];
        left->funnels[RIGHT].top = NULL;
    } else {
        push(work, &right->funnels[LEFT], left->funnels[LEFT].top->corner);
        if (left->funnels[LEFT].chain == LEFT) {
            const funnel whole = left->funnels[LEFT];
            left->funnels[LEFT] = right->funnels[LEFT];
            right->funnels[LEFT] = whole;
        }
    }
    add_to_funnel(work, &left->funnels[LEFT], corner, RIGHT);
    add_to_funnel(work, &right->funnels[LEFT], corner, LEFT);
    set_foot(work, right, RIGHT, left->feet[RIGHT]);
    set_foot(work, left, RIGHT, corner);
}

/* Both of the corner's edges rise. */
static void open_span(sweep *work, uint32_t corner)
{
    const point *outline = work->outline;
    span *before, *added = insert_span(work, corner, &before);
    set_foot(work, added, LEFT, corner);
    if (point_turn(outline[previous_of(work, corner)], outline[corner],
                   outline[next_of(work, corner)]) >= 0) {
        set_foot(work, added, RIGHT, corner);
        push(work, &added->funnels[LEFT], corner);
    } else if (before) {
        split(work, before, added, corner);
    } else {
        work->failed = true;
    }
}

static void visit(sweep *work, uint32_t corner)
{
    /* The outline falls along a span's left edge, and rises along its right. */
    span *to_right = work->spans_at[next_of(work, corner)][LEFT];
    span *to_left = work->spans_at[previous_of(work, corner)][RIGHT];
    if (!to_left && !to_right) {
        open_span(work, corner);
    } else if (!to_left || !to_right) {
        const side edge = to_left ? RIGHT : LEFT;
        span *owner = to_left ? to_left : to_right;
        advance(work, owner, edge, corner);
        set_foot(work, owner, edge, corner);
    } else if (to_left == to_right) {
        close_funnel(work, &to_left->funnels[LEFT], corner);
        close_funnel(work, &to_left->funnels[RIGHT], corner);
        remove_span(work, to_left);
    } else {
        advance(work, to_left, RIGHT, corner);
        advance(work, to_right, LEFT, corner);
        to_left->funnels[RIGHT] = to_right->funnels[LEFT];
        set_foot(work, to_left, RIGHT, to_right->feet[RIGHT]);
        remove_span(work, to_right);
    }
}

/* So many triangles, none turned over, cover exactly what the outline does. */
sweep_result sweep_triangulate(const point *outline, size_t count, uint32_t *triangles)
{
    enum { MOST_PUSHES_A_CORNER = 5 };
    event *events = array_new(count, sizeof *events);
    span *spans = array_new(count / 2, sizeof *spans);
    stacked *stacks = array_new(count, MOST_PUSHES_A_CORNER * sizeof *stacks);
    sweep work = {.outline = outline,
                  .count = (uint32_t)count,
                  .spans_at = array_zeroed(count, sizeof *work.spans_at),
                  .unused_span = spans,
                  .unused_stacked = stacks,
                  .end = triangles + 3 * (count - 2)};
    work.out = triangles;
    sweep_result result = SWEEP_NO_MEMORY;
    if (events && spans && stacks && work.spans_at) {
        for (uint32_t i = 0; i < count; i++)
            events[i] = (event){outline[i], i};
        qsort(events, count, sizeof *events, lowest_first);
        for (size_t i = 0; i < count && !work.failed; i++)
            visit(&work, events[i].corner);
        result = !work.failed && work.out == work.end ? SWEEP_DONE : SWEEP_NOT_SIMPLE;
    }
    free(events);
    free(spans);
    free(stacks);
    free(work.spans_at);
    return result;
}
