/* A triangle keeps its side of a seam: a corner that moves takes the wedge that continues its own
 * along the edge or, where there is none, carries its own along. So a colour's outline gets
 * coarser, but no triangle takes on another's colour. */
#include "passes/simplify/fan.h"

#include "base/array.h"
#include "scene/vector.h"

#include <assert.h>

/* The corner at the edge's other end that continues this one's wedge, or XM_NONE. Where a seam ends
 * at the point there are two, and neither suits all of its triangles. */
static uint32_t find_partner(const collapser *work, const fan *around, uint32_t corner)
{
    const uint32_t *looks = work->result->looks;
    uint32_t found = XM_NONE;
    for (const spoke *at = around->doomed; at < around->doomed + around->doomed_count; at++) {
        if (looks[at->corner] != looks[corner])
            continue;
        const uint32_t partner =
            at->next == around->to ? corner_next(at->corner) : corner_previous(at->corner);
        if (found != XM_NONE && looks[found] != looks[partner])
            return XM_NONE;
        found = partner;
    }
    return found;
}

void fan_gather(fan *around, const collapser *work, uint32_t from, uint32_t to)
{
    const uint32_t *corners = work->fans.items + work->fans.starts[from];
    const uint32_t *looks = work->result->looks;
    const size_t count = buckets_size(&work->fans, from);
    assert(count <= MOST_AT_A_POINT && !(work->flags[from] & POINT_MERGED));
    size_t kept = 0, doomed = 0;
    for (size_t i = 0; i < count; i++) {
        const spoke at = {corners[i], work->points[corner_next(corners[i])],
                          work->points[corner_previous(corners[i])]};
        const bool remains = at.next != at.previous;
        const bool on_edge = (at.next == to) | (at.previous == to);
        /* Writing to both lists saves a branch that no processor could predict. */
        around->kept[kept] = at;
        around->doomed[doomed] = at;
        kept += remains & !on_edge;
        doomed += remains & on_edge;
    }
    around->from = from;
    around->to = to;
    around->kept_count = kept;
    around->doomed_count = doomed;
    for (size_t i = 0; i < kept; i++) {
        const uint32_t corner = around->kept[i].corner;
        const bool as_before = i > 0 && looks[corner] == looks[around->kept[i - 1].corner];
        around->partners[i] =
            as_before ? around->partners[i - 1] : find_partner(work, around, corner);
    }
}

/* The wedge at a point that is of the corner's mesh and nearest to it in weights, or XM_NONE. */
static uint32_t find_anchor(const collapser *work, uint32_t point, uint32_t corner)
{
    const wedge_traits *traits = work->surface->traits;
    const wedge_traits *old = &traits[work->result->anchors[corner]];
    uint32_t best = XM_NONE;
    double least = INFINITY;
    for (size_t i = 0; i < MIN_OF(buckets_size(&work->residents, point), MOST_AT_A_POINT); i++) {
        const uint32_t other = work->residents.items[work->residents.starts[point] + i];
        const vector gap = vector_sub(vector_of(traits[other].skin), vector_of(old->skin));
        if (traits[other].mesh == old->mesh && vector_dot(gap, gap) < least) {
            least = vector_dot(gap, gap);
            best = other;
        }
        if (least == 0)
            break;
    }
    return best;
}

static bool tears_a_seam(const collapser *work, const fan *around)
{
    for (size_t i = 0; i < around->kept_count; i++)
        if (around->partners[i] == XM_NONE &&
            (!work->goal.cross_seams ||
             find_anchor(work, around->to, around->kept[i].corner) == XM_NONE))
            return true;
    return false;
}

static bool turns_a_face_over(const collapser *work, const fan *around)
{
    const double least_cosine = 0.25;
    const xm_vec3 *places = work->costs.places;
    const vector from = vector_of(places[around->from]), to = vector_of(places[around->to]);
    for (const spoke *at = around->kept; at < around->kept + around->kept_count; at++) {
        const vector b = vector_of(places[at->next]), c = vector_of(places[at->previous]);
        const vector before = vector_facing(b, c, from), after = vector_facing(b, c, to);
        const double old_square = vector_dot(before, before), dot = vector_dot(before, after);
        if (old_square > 0 &&
            dot * fabs(dot) <= least_cosine * least_cosine * old_square * vector_dot(after, after))
            return true;
    }
    return false;
}

static bool ends_a_part(const collapser *work, const fan *around)
{
    for (size_t i = 0; i < around->doomed_count; i++) {
        const uint32_t part = part_at(work, around->doomed[i].corner);
        size_t lost = 0;
        for (size_t j = 0; j < around->doomed_count; j++)
            lost += part_at(work, around->doomed[j].corner) == part;
        if (lost >= work->part_sizes[part])
            return true;
    }
    return false;
}

bool fan_may_collapse(const collapser *work, const fan *around)
{
    if (around->doomed_count == 0 || tears_a_seam(work, around) || ends_a_part(work, around))
        return false;
    if (isfinite(work->goal.most_error) &&
        quadrics_distance(&work->costs, around->from, around->to) > work->goal.most_error)
        return false;
    return !turns_a_face_over(work, around);
}

static void move_corner(const collapser *work, spoke at, uint32_t to)
{
    work->points[at.corner] = to;
    work->flags[at.next] |= POINT_STALE;
    work->flags[at.previous] |= POINT_STALE;
}

double fan_collapse(const collapser *work, const fan *around)
{
    collapse_result *result = work->result;
    for (size_t i = 0; i < around->kept_count; i++) {
        const uint32_t corner = around->kept[i].corner, partner = around->partners[i];
        move_corner(work, around->kept[i], around->to);
        if (partner == XM_NONE) {
            result->anchors[corner] = find_anchor(work, around->to, corner);
            continue;
        }
        result->looks[corner] = result->looks[partner];
        if (work->goal.cross_seams)
            result->anchors[corner] = result->anchors[partner];
    }
    for (size_t i = 0; i < around->doomed_count; i++)
        move_corner(work, around->doomed[i], around->to);
    work->flags[around->from] |= POINT_GONE | POINT_STALE;
    work->flags[around->to] |= POINT_MERGED | (work->flags[around->from] & POINT_AWKWARD);
    return quadrics_merge(&work->costs, around->from, around->to);
}
