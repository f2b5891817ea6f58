/* Each step is a slab, and each bend a wedge on its outer side. Neighbours share whole edges, which
 * then cancel exactly. */
#include "lib/level/stroke.h"

#define ARC_STEP 0.1 /* radians: a chord is then within 0.13% of the radius */
#define SHORTEST_STEP \
    0.02 /* of the width, so that a dense line does not cross itself at every point */

enum { MOST_CORNERS = 36 }; /* of a half turn, and its middle */

typedef struct station {
    sward_point at;
    bool is_node; /* otherwise it is within a curve, which bends smoothly */
} station;

typedef struct stroker {
    const sward_stroke *stroke;
    sward_affine transform;
    sward_cell_union *paint;
    SWARD_ARRAY(station) stations;
} stroker;

static void add_piece(const stroker *s, sward_point *corners, uint32_t count) {
    sward_cell_union_add_piece(s->paint, &(sward_rings){corners, &count, count, 1}, s->transform);
}

/* Half the width, to the left. */
static sward_point side_of(const stroker *s, sward_point from, sward_point to) {
    return sward_scale(sward_left(sward_unit(sward_sub(to, from))), s->stroke->width / 2);
}

static void add_slab(const stroker *s, sward_point from, sward_point to) {
    const sward_point side = side_of(s, from, to);
    add_piece(s,
              (sward_point[]){from, sward_sub(from, side), sward_sub(to, side), to,
                              sward_add(to, side), sward_add(from, side)},
              6);
}

/* From one spoke to another, which is `angle` on to its left. */
static void add_wedge(const stroker *s, sward_point at, sward_point first, sward_point last,
                      double angle, sward_join join) {
    sward_point corners[MOST_CORNERS] = {at, sward_add(at, first)};
    uint32_t count = 2;
    const double reach = 1 / cos(angle / 2);
    if (join == SWARD_JOIN_MITRE && reach <= s->stroke->mitre_limit)
        corners[count++] = sward_along(at, sward_add(first, last), reach * reach / 2);
    const int32_t steps = join == SWARD_JOIN_ROUND ? (int32_t)ceil(angle / ARC_STEP) : 0;
    for (int32_t i = 1; i < steps; i++)
        corners[count++] = sward_along(sward_along(at, first, cos(angle * i / steps)),
                                       sward_left(first), sin(angle * i / steps));
    corners[count++] = sward_add(at, last);
    add_piece(s, corners, count);
}

static void add_join(const stroker *s, sward_point before, station here, sward_point after) {
    const sward_point in = side_of(s, before, here.at);
    const sward_point out = side_of(s, here.at, after);
    const double turn = atan2(sward_cross(in, out), sward_dot(in, out));
    const sward_join join = here.is_node ? s->stroke->join : SWARD_JOIN_ROUND;
    if (turn > 0)
        add_wedge(s, here.at, sward_scale(in, -1), sward_scale(out, -1), turn, join);
    else if (turn < 0)
        add_wedge(s, here.at, out, in, -turn, join);
}

/* It stands square to the curve, whose last step is only a chord. `handle` is the end's own. */
static void add_cap(const stroker *s, sward_point before, sward_point end, sward_point handle) {
    const bool is_curved = !sward_same(sward_sub(end, handle), end);
    const sward_point side =
        is_curved ? side_of(s, end, sward_sub(end, handle)) : side_of(s, before, end);
    if (is_curved)
        add_join(s, before, (station){end, false}, sward_sub(end, handle));
    const sward_point left = sward_add(end, side);
    const sward_point right = sward_sub(end, side);
    if (s->stroke->cap == SWARD_CAP_ROUND)
        add_wedge(s, end, sward_scale(side, -1), side, SWARD_PI, SWARD_JOIN_ROUND);
    else if (s->stroke->cap == SWARD_CAP_SQUARE)
        add_piece(s,
                  (sward_point[]){end, right, sward_sub(right, sward_left(side)),
                                  sward_sub(left, sward_left(side)), left},
                  5);
}

/* One that is too near the last is passed over, unless it ends a line. */
static void add_station(stroker *s, station next, bool is_end) {
    const size_t count = s->stations.count;
    const double gap = count ? sward_distance(s->stations.items[count - 1].at, next.at) : HUGE_VAL;
    if (!count || gap >= SHORTEST_STEP * s->stroke->width || (is_end && count == 1 && gap > 0))
        s->paint->failed |= !SWARD_PUSH(s->stations, next);
    else if (is_end && count > 1 && !sward_same(s->stations.items[count - 2].at, next.at))
        s->stations.items[count - 1] = next;
    else
        s->stations.items[count - 1].is_node |= next.is_node;
}

static void stroke_contour(stroker *s, const sward_spline *spline, size_t contour) {
    const sward_node *nodes = spline->nodes.items;
    s->stations.count = 0;
    for (uint32_t i = sward_contour_start(spline, contour); i < spline->ends.items[contour]; i++) {
        const uint32_t next = sward_spline_next(spline, i);
        const uint32_t steps = next == SWARD_NONE ? 1 : sward_edge_steps(&nodes[i], &nodes[next]);
        add_station(s, (station){nodes[i].at, !nodes[i].is_smooth}, next == SWARD_NONE);
        for (uint32_t step = 1; step < steps; step++)
            add_station(
                s, (station){sward_edge_at(&nodes[i], &nodes[next], (double)step / steps), false},
                false);
    }
    const station *all = s->stations.items;
    size_t count = s->stations.count;
    count -= !spline->is_open && count > 1 && sward_same(all[0].at, all[count - 1].at);
    for (size_t i = 0; count > 1 && i < count - spline->is_open; i++) {
        add_slab(s, all[i].at, all[(i + 1) % count].at);
        if (i || !spline->is_open)
            add_join(s, all[(i + count - 1) % count].at, all[i], all[(i + 1) % count].at);
    }
    if (spline->is_open && count > 1) {
        add_cap(s, all[1].at, all[0].at, nodes[0].handles[SWARD_LEAVING]);
        add_cap(s, all[count - 2].at, all[count - 1].at,
                nodes[spline->nodes.count - 1].handles[SWARD_ARRIVING]);
    }
}

void sward_stroke_add(const sward_spline *spline, const sward_stroke *stroke,
                      sward_affine transform, sward_cell_union *paint) {
    stroker s = {stroke, transform, .paint = paint};
    for (size_t contour = 0; !paint->failed && contour < spline->ends.count; contour++)
        stroke_contour(&s, spline, contour);
    sward_free(s.stations.items);
}
