#include "lib/terrain/border/leeway.h"

#define TOUCHING 1e-3 /* of the band's width, by which two may overlap and only touch */

enum { MOST_MET = 1024 }; /* edges nearby, past which it is taken to be too crowded */

/* Works in a frame at the corner, with x straight on and y along the cross-sections. */
typedef struct finder {
    const sward_band *band;
    const sward_overrun *overrun;
    sward_point origin, axes[2];
    sward_box room;
    sward_point least;
    sward_point middle; /* of the room, in the outline's frame */
    double radius;
} finder;

/* A convex polygon of up to four points, cut by four lines. */
static void meet(finder *f, const sward_point *corners, size_t count) {
    sward_point points[2][12];
    for (size_t i = 0; i < count; i++) {
        const sward_point offset = sward_sub(corners[i], f->origin);
        points[0][i] = (sward_point){sward_dot(offset, f->axes[0]), sward_dot(offset, f->axes[1])};
    }
    if (!sward_box_overlaps(sward_box_round(points[0], count), f->room))
        return;
    const double limits[4] = {f->room.max.x, f->room.max.y, -f->room.min.x, -f->room.min.y};
    sward_point normal = {1, 0};
    for (size_t line = 0; line < 4; line++, normal = sward_left(normal)) {
        const sward_point *from = points[line % 2];
        size_t kept = 0;
        for (size_t i = 0; i < count && kept + 2 <= SWARD_COUNT(points[0]); i++) {
            const sward_point next = from[(i + 1) % count];
            const double past[2] = {sward_dot(from[i], normal) - limits[line],
                                    sward_dot(next, normal) - limits[line]};
            if (past[0] <= 0)
                points[!(line % 2)][kept++] = from[i];
            if (past[0] * past[1] < 0)
                points[!(line % 2)][kept++] =
                    sward_between(from[i], next, past[0] / (past[0] - past[1]));
        }
        count = kept;
    }
    for (size_t i = 0; i < count; i++) {
        const sward_point at = sward_sub(points[0][i], f->room.min);
        f->least = (sward_point){sward_min(f->least.x, at.x), sward_min(f->least.y, at.y)};
    }
}

static sward_point rail_at(const finder *f, const sward_border_edge *edge, int32_t side,
                           sward_offset_sample sample) {
    const double unit = sward_band_depth(f->band, side);
    return sward_along(
        sward_along(edge->from, edge->direction, sample.at * unit), sward_left(edge->direction),
        (side == SWARD_INSIDE ? 1 : -1) * sward_min(sample.depth * unit, f->overrun->depths[side]));
}

static void meet_swept(finder *f, const sward_point section[2], sward_point on) {
    meet(f,
         (sward_point[4]){section[0], section[1], sward_add(section[1], on),
                          sward_add(section[0], on)},
         4);
}

/* Two that would run into each other may each go half the way between their corners. */
static void meet_overrun(finder *f, uint32_t index, int32_t end, const sward_point section[2]) {
    const sward_border_edges *edges = &f->band->edges;
    const sward_border_edge *edge = &edges->items[index];
    if (!edges->marks[end == SWARD_TAIL ? index : edge->before].is_broken)
        return;
    const double half = sward_distance(section[0], f->origin) / 2;
    const sward_point way = sward_scale(edge->direction, end == SWARD_TAIL ? 1 : -1);
    finder whole = *f;
    whole.least.x = HUGE_VAL;
    meet_swept(&whole, section, sward_scale(way, f->band->width));
    if (whole.least.x == HUGE_VAL)
        return;
    f->least = (sward_point){sward_min(f->least.x, half), half > f->room.min.x ? f->least.y : 0};
    meet_swept(f, section, sward_scale(way, sward_min(half, f->band->width)));
}

static bool may_reach(const finder *f, uint32_t index, int32_t side) {
    const sward_border_edges *edges = &f->band->edges;
    const sward_border_edge *edge = &edges->items[index];
    const sward_point at = sward_tilted_place(edge->direction, sward_sub(f->middle, edge->from));
    const double depth = side == SWARD_INSIDE ? at.y : -at.y;
    return depth > -f->radius && depth < f->overrun->depths[side] + f->radius &&
           at.x > -f->radius - edges->marks[edge->before].is_broken * f->band->width &&
           at.x < edge->length + f->radius + edges->marks[index].is_broken * f->band->width;
}

static void meet_cell(finder *f, uint32_t index, int32_t side) {
    const sward_border_edge *edge = &f->band->edges.items[index];
    const sward_offset_sample *samples = sward_band_cell(f->band, index, side);
    const uint32_t count = f->band->stretches[index].counts[side];
    sward_point quad[4];
    for (uint32_t i = 0; i < count; i++) {
        quad[0] = rail_at(f, edge, side, (sward_offset_sample){samples[i].at, 0});
        quad[1] = rail_at(f, edge, side, samples[i]);
        if (i)
            meet(f, quad, 4);
        if (!i || i + 1 == count)
            meet_overrun(f, index, i ? SWARD_TAIL : SWARD_HEAD, quad);
        quad[2] = quad[1];
        quad[3] = quad[0];
    }
}

static void meet_fan(finder *f, uint32_t index) {
    const sward_stretch *s = &f->band->stretches[index];
    const sward_border_edge *edge = &f->band->edges.items[index];
    const sward_offset_sample *samples = sward_band_cell(f->band, index, SWARD_FAN);
    const sward_corner corner = sward_corner_between(edge, &f->band->edges.items[edge->next]);
    sward_point slice[3] = {edge->to};
    for (uint32_t i = 0; i < s->counts[SWARD_FAN]; i++) {
        slice[1 + i % 2] = sward_along(edge->to, sward_corner_section(&corner, samples[i].at),
                                       samples[i].depth * sward_band_depth(f->band, s->fan_side));
        if (i)
            meet(f, slice, 3);
    }
}

sward_point sward_leeway(const sward_band *band, const sward_overrun *overrun) {
    const sward_border_edges *edges = &band->edges;
    const sward_border_edge *own = &edges->items[overrun->edge];
    const double touching = TOUCHING * band->width;
    const uint32_t count = band->stretches[overrun->edge].counts[overrun->side];
    if (!count)
        return (sward_point){HUGE_VAL, HUGE_VAL};
    const sward_offset_sample last = sward_band_cell(
        band, overrun->edge, overrun->side)[overrun->end == SWARD_TAIL ? count - 1 : 0];
    const double depth = sward_min(overrun->depths[overrun->side],
                                   last.depth * sward_band_depth(band, overrun->side));
    finder f = {band,
                overrun,
                overrun->end == SWARD_TAIL ? own->to : own->from,
                {sward_scale(own->direction, overrun->end == SWARD_TAIL ? 1 : -1),
                 sward_scale(sward_left(own->direction), overrun->side == SWARD_INSIDE ? 1 : -1)},
                {{touching, touching}, {overrun->length - touching, depth - touching}},
                {HUGE_VAL, HUGE_VAL},
                .radius = sward_length((sward_point){overrun->length, depth}) / 2};
    f.middle =
        sward_along(sward_along(f.origin, f.axes[0], overrun->length / 2), f.axes[1], depth / 2);
    sward_box_search search;
    sward_box_search_start(&search, &edges->tree,
                           (sward_capsule){f.middle, f.middle, f.radius + sward_band_reach(band)});
    size_t met = 0;
    for (uint32_t i;
         sward_length(f.least) > 0 && (i = sward_box_search_next(&search)) != SWARD_NONE;) {
        if (++met > MOST_MET)
            return (sward_point){0, 0};
        if (i == overrun->edge || !(edges->marks[i].covers >> overrun->material & 1))
            continue;
        for (int32_t side = 0; side < SWARD_SIDES; side++)
            if (may_reach(&f, i, side))
                meet_cell(&f, i, side);
        if (band->stretches[i].counts[SWARD_FAN] &&
            sward_distance(edges->items[i].to, f.middle) < f.radius + band->stretches[i].deepest)
            meet_fan(&f, i);
    }
    return f.least;
}
