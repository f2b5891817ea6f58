#include "lib/terrain/border/runs.h"

#include "lib/terrain/border/leeway.h"

/* In widths. On a gentle bend a material runs on over or under its neighbour, and tapers there. */
#define OVER 0.55
#define OVER_TAPER 0.9
#define UNDER SWARD_LONGEST_OVERLAP
#define END_TAPER 0.45 /* at the end of a path, and over a corner */
#define BARE_TAPER 1.1

/* At a corner, each goes straight on. */
#define LIP 0.0625      /* by which a cap overhangs what it lies on */
#define ROUND_LIP 0.125 /* and a taper */
#define TUCKED 0.2      /* the taper of a material that ends under another */
#define SUNK 0.5        /* how far one goes on into the ground, from a crack */
#define TIP 0.15        /* how far both go past a corner that is acute */
#define TIP_TAPER 0.8

#define MOST_COVERED 0.4 /* of the neighbour */
#define STEEPEST_LEAN 3

typedef struct spreader {
    const sward_band *band;
    const sward_edge_layer *layer;
    sward_runs *runs;
} spreader;

/* The end of one run, where it meets another. */
typedef struct meeting {
    int32_t end;
    const sward_edge_material *own, *other; /* the second is null if that is bare */
    bool is_over;
    double lengths[2]; /* of the two */
    sward_point corner, onward;
    double sine, cosine; /* of the turn */
    int32_t fan_side;
} meeting;

/* How far an end lies past the meeting, and what it is like. */
typedef struct ending {
    double reach, taper, leans[SWARD_SIDES];
    bool has_cap;
    double trims[SWARD_SIDES];
} ending;

static const sward_edge_material *material_of(const spreader *s, const sward_plain_run *run) {
    return run->material == SWARD_NO_MATERIAL ? NULL : &s->layer->materials[run->material];
}

static bool has_cap(const meeting *m) {
    return m->own->caps[m->end].length > 0;
}

static ending end_on_bend(const meeting *m, double fan) {
    const double width = m->own->width;
    if (has_cap(m)) /* it stops short of a fan, which would crush it */
        return (ending){-sward_min(fan, m->lengths[0] / 3), .has_cap = true};
    if (!m->other)
        return (ending){.taper = BARE_TAPER * width};
    const double reach =
        sward_min((m->is_over ? OVER : UNDER) * width, MOST_COVERED * m->lengths[1]);
    return (ending){reach, .taper = m->is_over ? reach * OVER_TAPER / OVER : reach};
}

/* A cut that runs along the other edge. */
static ending cut_parallel(const meeting *m, double reach) {
    ending e = {.reach = reach};
    e.leans[m->fan_side] = -m->cosine / m->sine;
    e.leans[!m->fan_side] = m->cosine / m->sine;
    return e;
}

/* From the corner to where the two strips' rails cross. */
static ending cut_mitre(const meeting *m) {
    ending e = {.reach = 0};
    for (int32_t side = 0; side < SWARD_SIDES; side++) {
        const double own = sward_material_depth(m->own, side);
        const double past = (sward_material_depth(m->other, side) - own * m->cosine) / m->sine;
        e.leans[side] = own > 0 ? sward_clamp((side == m->fan_side ? past : -past) / own,
                                              -STEEPEST_LEAN, STEEPEST_LEAN)
                                : 0;
    }
    return e;
}

static ending end_at_corner(const spreader *s, const meeting *m) {
    const double width = m->own->width;
    const bool is_round = !sward_band_has_mitres(s->band);
    const bool is_convex = m->fan_side == SWARD_OUTSIDE;
    const sward_edge_material *upper = m->is_over ? m->own : m->other;
    const bool is_capped = upper->caps[m->is_over ? m->end : !m->end].length > 0;
    /* Only grass looks right if it runs on into the ground and thins out. */
    const bool is_mitred =
        s->band->corners == SWARD_MITRE_CORNERS || (is_round && !is_convex && upper->slopes[0] > 0);
    if (is_mitred && m->other && !is_capped && m->cosine >= SWARD_ACUTE_COSINE)
        return cut_mitre(m);
    if (!m->is_over && is_round && !is_convex) {
        const double hidden = 0.7 * upper->solid[SWARD_INSIDE];
        return (ending){hidden, .taper = hidden + TUCKED * width};
    }
    if (m->cosine < SWARD_ACUTE_COSINE)
        return (ending){(is_convex ? TIP : SUNK) * width, .taper = TIP_TAPER * width};
    if (!m->is_over)
        return is_round ? (ending){.taper = TUCKED * width} : cut_parallel(m, 0);
    const double across = m->other ? m->other->solid[m->fan_side] / m->sine : 0;
    if (has_cap(m))
        return (ending){across + m->own->caps[m->end].clear + LIP * width, .has_cap = true};
    if (is_round)
        return (ending){across + ROUND_LIP * width, .taper = END_TAPER * width};
    return cut_parallel(m, across);
}

/* What goes straight on stops before it comes out of the ground, or half way across the air. */
static double room_ahead(const spreader *s, const meeting *m, double reach) {
    const double share = m->fan_side == SWARD_OUTSIDE ? 0.5 : 1;
    sward_segment ray = {m->corner, sward_along(m->corner, m->onward, reach / share)};
    return reach > 0 && sward_border_edges_cast(&s->band->edges, &ray) != SWARD_NONE
               ? share * sward_distance(ray.from, ray.to)
               : reach;
}

/* Where more of its material is in the way, it stops short, and a slanting cut is trimmed. */
static void give_way(const spreader *s, const meeting *m, uint32_t edge, ending *e) {
    sward_overrun overrun = {edge, m->end, .material = (uint32_t)(m->own - s->layer->materials),
                             .depths = {sward_material_depth(m->own, SWARD_INSIDE),
                                        sward_material_depth(m->own, SWARD_OUTSIDE)}};
    for (overrun.side = 0; e->reach > 0 && overrun.side < SWARD_SIDES; overrun.side++) {
        overrun.length = e->reach;
        e->reach = sward_min(e->reach, sward_leeway(s->band, &overrun).x);
    }
    for (overrun.side = 0; overrun.side < SWARD_SIDES; overrun.side++) {
        const double depth = overrun.depths[overrun.side];
        overrun.length = e->reach + e->leans[overrun.side] * depth;
        if (overrun.length > e->reach)
            e->trims[overrun.side] = sward_max(depth - sward_leeway(s->band, &overrun).y, 0);
    }
}

/* How much of the run a corner's image takes the place of. */
static double piece_length(const meeting *m) {
    return sward_min(sward_material_depth(m->other, !m->fan_side) / m->sine, m->lengths[0] / 2);
}

static meeting meeting_of(const spreader *s, const sward_plain_run *run,
                          const sward_plain_run *other, int32_t end) {
    const sward_border_edge *edges = s->band->edges.items;
    const sward_border_edge *edge = &edges[(end == SWARD_TAIL ? run : other)->last_edge];
    const sward_border_edge *next = &edges[edge->next];
    return (meeting){end,
                     material_of(s, run),
                     material_of(s, other),
                     other->material == SWARD_NO_MATERIAL || run->material > other->material,
                     {run->to - run->from, other->to - other->from},
                     edge->to,
                     end == SWARD_TAIL ? edge->direction : sward_scale(next->direction, -1),
                     fabs(sward_cross(edge->direction, next->direction)),
                     sward_dot(edge->direction, next->direction),
                     sward_corner_kind(edge, next) == SWARD_CONVEX ? SWARD_OUTSIDE : SWARD_INSIDE};
}

static bool add_piece(const spreader *s, const sward_plain_run *run, const sward_plain_run *next) {
    const meeting arms[2] = {meeting_of(s, run, next, SWARD_TAIL),
                             meeting_of(s, next, run, SWARD_HEAD)};
    if (!arms[0].other || !arms[1].other)
        return true;
    const int32_t fan_side = arms[0].fan_side;
    sward_corner_piece piece = {
        .is_turned = sward_corner_owner(&s->band->edges, s->layer, run->last_edge) == SWARD_HEAD};
    for (size_t axis = 0; axis < 2; axis++) {
        const meeting *m = &arms[axis];
        piece.extents[axis][0] = -sward_material_depth(m->other, fan_side) / m->sine;
        piece.extents[axis][1] = piece_length(m);
        const double taken =
            (piece.extents[axis][1] - piece.extents[axis][0]) * m->sine / m->other->width;
        /* u is 1 on the fan's side, and v is 0 in the air. */
        const bool falls = axis == piece.is_turned || fan_side == SWARD_INSIDE;
        piece.coordinates[axis][0] = falls;
        piece.coordinates[axis][1] = (float)sward_clamp(falls ? 1 - taken : taken, 0, 1);
    }
    const sward_edge_material *owner = arms[piece.is_turned].own;
    const sward_edge_image *image =
        &owner->corners[fan_side == SWARD_OUTSIDE ? SWARD_CONVEX : SWARD_CONCAVE];
    return SWARD_PUSH(*s->runs,
                      (sward_run){{SWARD_CORNER, image->part, run->last_edge, owner->width,
                                   owner->outset, run->to, run->to, .piece = piece},
                                  owner});
}

/* `other` is null at the end of a path. */
static ending choose_ending(const spreader *s, const sward_plain_run *run,
                            const sward_plain_run *other, int32_t end, bool *is_straight) {
    const sward_edge_material *own = material_of(s, run);
    if (!other || !s->band->edges.marks)
        return own->caps[end].length > 0 ? (ending){.has_cap = true}
                                         : (ending){.taper = END_TAPER * own->width};
    const sward_plain_run *earlier = end == SWARD_TAIL ? run : other;
    const sward_edge_mark *mark = &s->band->edges.marks[earlier->last_edge];
    const meeting m = meeting_of(s, run, other, end);
    *is_straight = mark->is_broken || mark->has_piece;
    if (mark->has_piece && m.other)
        return cut_parallel(&m, -piece_length(&m));
    if (!mark->is_broken && m.other && m.cosine < SWARD_ACUTE_COSINE &&
        sward_band_has_mitres(s->band))
        return (ending){.reach = 0};
    if (!mark->is_broken)
        return end_on_bend(&m, earlier->fan);
    ending e = end_at_corner(s, &m);
    e.reach = room_ahead(s, &m, e.reach);
    give_way(s, &m,
             end == SWARD_TAIL ? run->last_edge : s->band->edges.items[other->last_edge].next, &e);
    return e;
}

static sward_run whole_run(const spreader *s, const sward_plain_run *plain) {
    const sward_edge_material *own = material_of(s, plain);
    return (sward_run){
        {SWARD_REPEATING, .width = own->width, .outset = own->outset, .from = plain->from,
         .to = plain->to,
         .ends = {{plain->from, .corner = -HUGE_VAL}, {plain->to, .corner = HUGE_VAL}}},
        own};
}

/* Takes the cap's length off that end of the run. One with too little room loses its inner part. */
static bool add_cap(const spreader *s, sward_run *run, int32_t end, double room) {
    const sward_edge_image *image = &run->material->caps[end];
    const double length = sward_min(image->length, room);
    sward_run cap = *run;
    sward_strip *strip = &cap.strip;
    if (end == SWARD_HEAD)
        strip->to = run->strip.from += length;
    else
        strip->from = run->strip.to -= length;
    const double u = end == SWARD_HEAD ? 0 : 1 - length / image->length;
    strip->kind = SWARD_ONCE;
    strip->part = image->part;
    strip->u = image->is_mirrored ? 1 - u : u;
    strip->u_rate = (image->is_mirrored ? -1 : 1) / image->length;
    return SWARD_PUSH(*s->runs, cap);
}

static bool add_run(const spreader *s, const sward_plain_run *plain,
                    const sward_plain_run *const neighbours[2]) {
    if (plain->material == SWARD_NO_MATERIAL)
        return true;
    sward_run run = whole_run(s, plain);
    sward_strip *strip = &run.strip;
    bool has_caps[2];
    for (int32_t i = 0; i < 2; i++) {
        bool is_straight = false;
        const ending e = choose_ending(s, plain, neighbours[i], i, &is_straight);
        const double outwards = i == SWARD_TAIL ? 1 : -1;
        sward_run_end *end = &strip->ends[i];
        *end = (sward_run_end){end->point + outwards * e.reach,
                               e.taper,
                               {e.leans[0], e.leans[1]},
                               is_straight ? end->point : end->corner,
                               {e.trims[0], e.trims[1]}};
        double longest = 0;
        for (int32_t side = 0; side < SWARD_SIDES; side++)
            longest = sward_max(longest, e.leans[side] * sward_strip_depth(strip, side));
        *(i == SWARD_TAIL ? &strip->to : &strip->from) = end->point + outwards * longest;
        has_caps[i] = e.has_cap;
    }
    const double room = (strip->to - strip->from) / 2;
    return (!has_caps[SWARD_HEAD] || add_cap(s, &run, SWARD_HEAD, room)) &&
           (!has_caps[SWARD_TAIL] || add_cap(s, &run, SWARD_TAIL, room)) &&
           SWARD_PUSH(*s->runs, run) &&
           (!neighbours[SWARD_TAIL] || !s->band->edges.marks[plain->last_edge].has_piece ||
            add_piece(s, plain, neighbours[SWARD_TAIL]));
}

/* Run i of a closed ring that is walked round and round. If the first and last runs are one, there
 * are only `count`. */
static sward_plain_run run_at(const sward_plain_runs *plain, ptrdiff_t count, ptrdiff_t i) {
    const sward_plain_run *last = &plain->items[plain->count - 1];
    const ptrdiff_t laps = (i + 2 * count) / count - 2;
    sward_plain_run run = plain->items[i - laps * count];
    if (i == laps * count && (size_t)count < plain->count)
        run.from = last->from - last->to;
    run.from += (double)laps * last->to;
    run.to += (double)laps * last->to;
    return run;
}

bool sward_runs_spread(const sward_band *band, const sward_edge_layer *layer,
                       const sward_plain_runs *plain, sward_runs *runs) {
    const spreader s = {band, layer, runs};
    const sward_plain_run *all = plain->items;
    runs->count = 0;
    bool added = true;
    if (band->edges.are_open) {
        for (size_t i = 0; added && i < plain->count; i++)
            added = add_run(&s, &all[i],
                            (const sward_plain_run *const[2]){
                                i ? &all[i - 1] : NULL, i + 1 < plain->count ? &all[i + 1] : NULL});
        return added;
    }
    const sward_plain_run *last = &all[plain->count - 1];
    const bool wraps = all->material == last->material &&
                       !(band->edges.marks && band->edges.marks[last->last_edge].has_piece);
    if (plain->count == 1 && wraps)
        return all->material == SWARD_NO_MATERIAL || SWARD_PUSH(*runs, whole_run(&s, all));
    const ptrdiff_t count = (ptrdiff_t)plain->count - wraps;
    for (ptrdiff_t i = -1; added && i <= count; i++) {
        const sward_plain_run three[3] = {run_at(plain, count, i - 1), run_at(plain, count, i),
                                          run_at(plain, count, i + 1)};
        added = add_run(&s, &three[1], (const sward_plain_run *const[2]){three, three + 2});
    }
    return added;
}
