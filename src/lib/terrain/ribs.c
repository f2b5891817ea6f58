/* A rib's depth is the radius of the largest empty disc that touches the outline at its foot.
 * Along a site that is the least of one smooth function for each obstacle, so the tracer looks for
 * the places where one obstacle takes over from another, and refines what lies between. */
#include "lib/terrain/ribs.h"

/* As shares of the band's depth: how far the tips may stray, and what counts as rounding. */
#define TOLERANCE 1e-3
#define NOISE 1e-9

enum { MAX_LEVEL = 32, BISECTIONS = 44 };

/* An obstacle is the face of wall n (2n), its first point (2n + 1), or the band's own depth. */
#define FULL_DEPTH SWARD_NONE

typedef struct sample {
    sward_rib rib;
    uint32_t obstacle;
} sample;

typedef struct tracer {
    const sward_band *band;
    const sward_site *site;
    sward_ribs *ribs;
    size_t first_rib;
    bool is_fan, failed;
} tracer;

static sward_rib rib_at(const tracer *t, double at) {
    const sward_site *site = t->site;
    if (!t->is_fan)
        return (sward_rib){sward_between(site->feet[0], site->feet[1], at), site->directions[0],
                           t->band->depth, at};
    const sward_point direction = sward_between(site->directions[0], site->directions[1], at);
    return (sward_rib){site->feet[0], sward_unit(direction), t->band->depth, at};
}

static bool is_ahead(const sward_band *band, const sward_rib *rib, sward_point point) {
    const sward_point offset = sward_sub(point, rib->foot);
    return sward_dot(offset, rib->direction) >
           NOISE * (band->depth + fabs(offset.x) + fabs(offset.y));
}

static double depth_to_point(const sward_band *band, const sward_rib *rib, sward_point point) {
    if (!is_ahead(band, rib, point))
        return HUGE_VAL;
    const sward_point offset = sward_sub(point, rib->foot);
    return sward_dot(offset, offset) / (2 * sward_dot(offset, rib->direction));
}

static double depth_to_face(const sward_band *band, const sward_rib *rib, const sward_wall *wall) {
    const double noise = NOISE * band->depth;
    const sward_point normal = sward_scale(sward_left(wall->direction), band->side);
    const sward_point offset = sward_sub(rib->foot, wall->from);
    const double height = sward_dot(offset, normal);
    if (height < -noise || !(is_ahead(band, rib, wall->from) || is_ahead(band, rib, wall->to)))
        return HUGE_VAL;
    /* Half this vector's square is 1 - cos, without the cancellation at small angles. */
    const sward_point turn = sward_sub(rib->direction, normal);
    const double depth = 2 * sward_max(height, 0) / sward_dot(turn, turn);
    const double touch = sward_dot(sward_along(offset, rib->direction, depth), wall->direction);
    return touch >= -noise && touch <= wall->length + noise ? depth : HUGE_VAL;
}

static double depth_to(const sward_band *band, const sward_rib *rib, uint32_t obstacle) {
    if (obstacle == FULL_DEPTH)
        return band->depth;
    const sward_wall *wall = &band->walls[obstacle / 2];
    return obstacle % 2 ? depth_to_point(band, rib, wall->from) : depth_to_face(band, rib, wall);
}

static sward_capsule disc_of(const sward_band *band, const sward_rib *rib) {
    const sward_point centre = sward_rib_tip(rib);
    return (sward_capsule){centre, centre, rib->depth + NOISE * band->depth};
}

/* Shrinks a disc at `at` until it is empty. It starts from a rib known to be long enough. */
static sample probe(const tracer *t, sample known) {
    const sward_band *band = t->band;
    sward_box_search search;
    sward_box_search_start(&search, band->tree, disc_of(band, &known.rib));
    search.focus = known.rib.foot; /* what is near the foot shrinks the disc most */
    for (uint32_t wall; (wall = sward_box_search_next(&search)) != SWARD_NONE;) {
        for (uint32_t obstacle = 2 * wall; obstacle <= 2 * wall + 1; obstacle++) {
            const double depth = depth_to(band, &known.rib, obstacle);
            if (depth < known.rib.depth - NOISE * band->depth) {
                known.rib.depth = depth;
                known.obstacle = obstacle;
                search.capsule = disc_of(band, &known.rib);
            }
        }
    }
    return known;
}

/* The rib at `at`, if nothing but these two obstacles were in its way. */
static sample guess(const tracer *t, double at, uint32_t first, uint32_t second) {
    sample best = {rib_at(t, at), FULL_DEPTH};
    const double depths[2] = {depth_to(t->band, &best.rib, first),
                              depth_to(t->band, &best.rib, second)};
    const bool first_wins = depths[0] <= depths[1];
    if (depths[!first_wins] < best.rib.depth) {
        best.rib.depth = depths[!first_wins];
        best.obstacle = first_wins ? first : second;
    }
    return best;
}

/* Where the obstacle of `high` takes over from that of `low`, or a place where neither counts. */
static sample handover(const tracer *t, sample low, sample high) {
    const uint32_t first = low.obstacle;
    const uint32_t second = high.obstacle;
    for (int32_t i = 0; i < BISECTIONS; i++) {
        const sample middle = guess(t, (low.rib.at + high.rib.at) / 2, first, second);
        if (middle.obstacle == first)
            low = middle;
        else if (middle.obstacle == second)
            high = middle;
        else
            return middle;
    }
    return low.rib.depth > high.rib.depth ? low : high;
}

/* How far beyond the rib's tip the straight line between two other tips passes. */
static double overshoot(const sward_rib *low, const sward_rib *high, const sward_rib *rib) {
    const sward_point chord = sward_sub(sward_rib_tip(high), sward_rib_tip(low));
    const double across = sward_cross(chord, rib->direction);
    const double offset = sward_cross(chord, sward_sub(sward_rib_tip(low), sward_rib_tip(rib)));
    const double length = sward_length(chord);
    return length > 0 ? offset / copysign(length, across) : 0;
}

/* The place on the site from which a point is most in the way. */
static double facing(const tracer *t, const sward_rib *low, const sward_rib *high,
                     sward_point point) {
    const sward_site *site = t->site;
    const sward_point offset = sward_sub(point, site->feet[0]);
    if (t->is_fan) {
        const double before = sward_cross(site->directions[0], offset);
        return before / (before + sward_cross(offset, site->directions[1]));
    }
    const sward_point run = sward_sub(site->feet[1], site->feet[0]);
    const double rise = (high->depth - low->depth) / (high->at - low->at);
    return (sward_dot(offset, run) + rise * sward_dot(offset, low->direction)) /
           sward_dot(run, run);
}

/* Two empty discs can still have the corner of some other ring between them. */
static bool find_intruder(const tracer *t, const sward_rib *low, const sward_rib *high,
                          sample *found) {
    const sward_band *band = t->band;
    double worst = TOLERANCE * band->depth;
    const sward_capsule hull = {sward_rib_tip(low), sward_rib_tip(high),
                                sward_max(low->depth, high->depth)};
    const double apart = sward_distance(hull.a, hull.b);
    if (apart - fabs(high->depth - low->depth) < worst || apart * apart < worst * hull.radius)
        return false;
    bool any = false;
    sward_box_search search;
    sward_box_search_start(&search, band->tree, hull);
    for (uint32_t wall; (wall = sward_box_search_next(&search)) != SWARD_NONE;) {
        const double at = facing(t, low, high, band->walls[wall].from);
        if (!(at > low->at && at < high->at))
            continue;
        const sample blocked = guess(t, at, 2 * wall + 1, FULL_DEPTH);
        const double excess = overshoot(low, high, &blocked.rib);
        if (blocked.obstacle != FULL_DEPTH && excess > worst) {
            worst = excess;
            *found = blocked;
            any = true;
        }
    }
    return any;
}

/* Appends a rib, in place of the last one if that lies on the way to it. */
static void emit(tracer *t, sward_rib rib) {
    sward_ribs *ribs = t->ribs;
    if (!t->is_fan && ribs->count >= t->first_rib + 2) {
        const sward_rib *last = &ribs->items[ribs->count - 1];
        const double bend = overshoot(last - 1, &rib, last);
        const bool on_the_way = sward_dot(sward_sub(sward_rib_tip(last), sward_rib_tip(last - 1)),
                                          sward_sub(sward_rib_tip(&rib), sward_rib_tip(last))) >= 0;
        ribs->count -= on_the_way && fabs(bend) < TOLERANCE * TOLERANCE * t->band->depth;
    }
    t->failed |= !SWARD_PUSH(*ribs, rib);
}

static bool find_bend(const tracer *t, sample low, sample high, sample *bend) {
    *bend = guess(t, (low.rib.at + high.rib.at) / 2, low.obstacle, FULL_DEPTH);
    const bool is_round = t->is_fan && low.obstacle == FULL_DEPTH; /* sliced finely already */
    return (!is_round &&
            fabs(overshoot(&low.rib, &high.rib, &bend->rib)) > TOLERANCE * t->band->depth) ||
           find_intruder(t, &low.rib, &high.rib, bend);
}

/* Emits the ribs between two samples. */
static void trace(tracer *t, sample low, sample high, int32_t level) {
    const double span = sward_distance(low.rib.foot, high.rib.foot) / t->band->depth +
                        sward_distance(low.rib.direction, high.rib.direction);
    if (level == MAX_LEVEL || span < 100 * NOISE)
        return;
    const bool changes = low.obstacle != high.obstacle;
    sample middle;
    if (changes)
        middle = handover(t, low, high);
    else if (!find_bend(t, low, high, &middle))
        return;
    middle = probe(t, middle);

    sample before = middle;
    sample after = middle;
    if (changes && (middle.obstacle == low.obstacle || middle.obstacle == high.obstacle)) {
        before.obstacle = low.obstacle;
        after.obstacle = high.obstacle;
    }
    trace(t, low, before, level + 1);
    emit(t, middle.rib);
    trace(t, after, high, level + 1);
}

bool sward_ribs_trace(const sward_band *band, const sward_site *site, sward_ribs *ribs) {
    tracer t = {band, site, ribs, ribs->count, sward_same(site->feet[0], site->feet[1]), false};
    const sample first = probe(&t, (sample){rib_at(&t, 0), FULL_DEPTH});
    const sample last = probe(&t, (sample){rib_at(&t, 1), FULL_DEPTH});
    emit(&t, first.rib);
    trace(&t, first, last, 0);
    emit(&t, last.rib);
    return !t.failed;
}
