/* After A. Saalfeld, "Topologically Consistent Line Simplification with the Douglas-Peucker
 * Algorithm", 1999: a chord is refused too if it would sweep over another point. */
#include "lib/terrain/simplify.h"

#include "lib/terrain/box_tree.h"
#include "lib/terrain/orient.h"

enum { LONGEST_CHORD = 1024 }; /* in points, since the work can grow with its square */

/* Places count from the ring's start, and the one past its end is its start again. */
typedef struct simplifier {
    const sward_rings *rings;
    sward_box_tree tree;
    bool *is_kept; /* by point */
    double tolerance;
    uint32_t start, count; /* of the ring in hand */
} simplifier;

static sward_segment point_as_segment(const void *user, uint32_t item) {
    const sward_point *points = user;
    return (sward_segment){points[item], points[item]};
}

static uint32_t index_at(const simplifier *s, uint32_t place) {
    return s->start + (place == s->count ? 0 : place);
}

static sward_point point_at(const simplifier *s, uint32_t place) {
    return s->rings->points[index_at(s, place)];
}

static sward_segment chord_of(const simplifier *s, uint32_t from, uint32_t to) {
    return (sward_segment){point_at(s, from), point_at(s, to)};
}

/* Of the places between the two; `from` if there is none. */
static uint32_t furthest_from(const simplifier *s, sward_segment chord, uint32_t from,
                              uint32_t to) {
    uint32_t furthest = from;
    double reach = -1;
    for (uint32_t i = from + 1; i < to; i++) {
        const double distance = sward_segment_distance(chord, point_at(s, i));
        furthest = distance > reach ? i : furthest;
        reach = sward_max(reach, distance);
    }
    return furthest;
}

/* Whether the point is between the chord and the edges that it would replace, or on either. */
static bool is_swept(const simplifier *s, uint32_t from, uint32_t to, sward_point point) {
    int32_t winding = 0;
    for (uint32_t i = from; i <= to; i++) {
        const sward_segment edge = chord_of(s, i, i < to ? i + 1 : from);
        if (sward_box_overlaps(sward_segment_box(edge), (sward_box){point, point}) &&
            sward_orient(edge.from, edge.to, point) == 0)
            return true;
        winding += sward_segment_winding(edge, point);
    }
    return winding != 0;
}

static bool sweeps_any(const simplifier *s, uint32_t from, uint32_t to, double reach) {
    const sward_segment chord = chord_of(s, from, to);
    const double radius = reach + sward_segment_doubt(chord);
    sward_box_search search;
    sward_box_search_start(&search, &s->tree, (sward_capsule){chord.from, chord.to, radius});
    for (uint32_t i; (i = sward_box_search_next(&search)) != SWARD_NONE;) {
        const sward_point point = s->rings->points[i];
        const bool is_own = (i > s->start + from && i < s->start + to) ||
                            sward_same(point, chord.from) || sward_same(point, chord.to);
        if (!is_own && sward_segment_distance(chord, point) <= radius &&
            is_swept(s, from, to, point))
            return true;
    }
    return false;
}

/* However small a ring is, it keeps a wide triangle. */
static void keep_anchors(const simplifier *s, bool is_closed) {
    for (uint32_t i = 0; i < s->count; i += LONGEST_CHORD)
        s->is_kept[s->start + i] = true;
    const uint32_t far =
        is_closed ? furthest_from(s, chord_of(s, 0, 0), 0, s->count) : s->count - 1;
    s->is_kept[s->start + far] = true;
    if (is_closed)
        s->is_kept[s->start + furthest_from(s, chord_of(s, 0, far), 0, s->count)] = true;
}

static void keep_bends(const simplifier *s, uint32_t last) {
    for (uint32_t from = 0; from < last;) {
        uint32_t to = from + 1;
        while (!s->is_kept[index_at(s, to)])
            to++;
        const sward_segment chord = chord_of(s, from, to);
        const uint32_t furthest = furthest_from(s, chord, from, to);
        const double reach = sward_segment_distance(chord, point_at(s, furthest));
        if (furthest != from && (reach > s->tolerance || sweeps_any(s, from, to, reach)))
            s->is_kept[s->start + furthest] = true;
        else
            from = to;
    }
}

static void drop_the_rest(sward_rings *rings, const bool *is_kept) {
    uint32_t kept = 0;
    for (uint32_t ring = 0, i = 0; ring < rings->ring_count; ring++) {
        for (; i < rings->ends[ring]; i++)
            if (is_kept[i])
                rings->points[kept++] = rings->points[i];
        rings->ends[ring] = kept;
    }
    rings->point_count = kept;
}

bool sward_rings_simplify(sward_rings *rings, bool are_closed, double tolerance) {
    if (!rings->point_count)
        return true;
    simplifier s = {rings, .is_kept = sward_alloc(rings->point_count, sizeof *s.is_kept),
                    .tolerance = tolerance};
    const bool has_room = s.is_kept && sward_box_tree_build(point_as_segment, rings->points,
                                                            (uint32_t)rings->point_count, &s.tree);
    for (size_t ring = 0; has_room && ring < rings->ring_count; ring++) {
        s.start = sward_ring_start(rings, ring);
        s.count = rings->ends[ring] - s.start;
        keep_anchors(&s, are_closed);
        keep_bends(&s, s.count - !are_closed);
    }
    if (has_room)
        drop_the_rest(rings, s.is_kept);
    sward_box_tree_destroy(&s.tree);
    sward_free(s.is_kept);
    return has_room;
}
