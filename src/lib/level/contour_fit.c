/* Where pixels are shaded, each crack tells where the outline is. Where they are not, the middle of
 * each straight run of cracks does. Those points are smoothed, thinned as in D. Douglas and
 * T. Peucker, 1973, and moved so that each edge has as much ground outside it as inside. */
#include "lib/level/contour_fit.h"

/* Pixels. */
#define TOLERANCE 0.22
#define SMOOTHING 4.5 /* how far each way */
#define MOST_MOVED 0.5
enum { CORNER_ARM = 3 };

enum { PLATEAU = 3 }; /* a run this many times as long as the next is level for the most part */
enum { LONGEST_CHORD = 2048, MOST_NEIGHBOURS = 12 }; /* in points */

static sward_point way_of(const sward_crack *crack) {
    static const sward_point ways[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    return ways[crack->way];
}

static sward_point start_of(const sward_crack *crack) {
    return (sward_point){crack->x, crack->y};
}

static sward_point along(const sward_crack *crack, double distance) {
    return sward_along(sward_along(start_of(crack), way_of(crack), distance),
                       sward_left(way_of(crack)), crack->offset);
}

bool sward_contour_fit_steps(sward_contour_fit *fit, const sward_crack *cracks, size_t count) {
    fit->points.count = 0;
    for (size_t i = 0; i < count; i++)
        if ((!i || cracks[i].way != cracks[i - 1].way) &&
            !SWARD_PUSH(fit->points, (sward_fit_point){.at = start_of(&cracks[i])}))
            return false;
    return true;
}

/* Sampling */

typedef struct run {
    const sward_crack *first;
    size_t length;
} run;

typedef struct ring {
    const sward_crack *cracks, *end;
    bool is_hard;
} ring;

static run run_from(const ring *r, const sward_crack *first) {
    run found = {first == r->end ? r->cracks : first, 1};
    while (found.first + found.length < r->end && found.first[found.length].way == found.first->way)
        found.length++;
    return found;
}

static run run_before(const ring *r, run later) {
    const sward_crack *last = (later.first == r->cracks ? r->end : later.first) - 1;
    const sward_crack *first = last;
    while (first > r->cracks && first[-1].way == last->way)
        first--;
    return (run){first, (size_t)(last - first) + 1};
}

static bool is_corner(run a, run b) {
    return (a.length >= CORNER_ARM && b.length >= CORNER_ARM) || a.first->is_frame ||
           b.first->is_frame;
}

/* Each arm is asked a little way off, where the other does not shade it. */
static sward_point corner_between(run a, run b) {
    const sward_crack *arms[2] = {a.first + a.length - 1 - (a.length > 1 && !b.first->is_frame),
                                  b.first + (b.length > 1 && !a.first->is_frame)};
    sward_point at = start_of(b.first);
    for (size_t i = 0; i < 2; i++)
        at = sward_along(at, sward_left(way_of(arms[i])), arms[i]->offset);
    return at;
}

/* `runs` has two before it and two after. There is room for the points. */
static void sample_run(sward_fit_points *out, const ring *r, const run runs[5]) {
    const run own = runs[2];
    const bool corners[2] = {is_corner(runs[1], own), is_corner(own, runs[3])};
    const double length = (double)own.length;
    if (corners[0])
        out->items[out->count++] = (sward_fit_point){corner_between(runs[1], own), true, false};
    if (own.first->is_frame)
        return;
    for (size_t i = corners[0]; !r->is_hard && i + corners[1] < own.length; i++)
        out->items[out->count++] = (sward_fit_point){.at = along(&own.first[i], 0.5)};
    double places[2] = {length / 2, length / 2};
    if (!corners[0] && own.length > PLATEAU * runs[0].length)
        places[0] = (double)runs[0].length;
    if (!corners[1] && own.length > PLATEAU * runs[4].length)
        places[1] = length - (double)runs[4].length;
    if (r->is_hard)
        out->items[out->count++] = (sward_fit_point){.at = along(own.first, places[0])};
    if (r->is_hard && places[0] < places[1])
        out->items[out->count++] = (sward_fit_point){.at = along(own.first, places[1])};
}

static bool sample(sward_fit_points *out, const ring *r) {
    out->count = 0;
    run runs[5] = {[2] = run_from(r, r->cracks)};
    for (size_t i = 2; i-- > 0;)
        runs[i] = run_before(r, runs[i + 1]);
    runs[3] = run_from(r, runs[2].first + runs[2].length);
    do {
        runs[4] = run_from(r, runs[3].first + runs[3].length);
        if (!SWARD_RESERVE(*out, out->count + runs[2].length + 3))
            return false;
        sample_run(out, r, runs);
        for (size_t i = 0; i < 4; i++)
            runs[i] = runs[i + 1];
    } while (runs[2].first != r->cracks);
    return true;
}

/* Smoothing, by the parabola that fits best: unlike a mean, that does not shrink a bend. */

static sward_point smoothed(const sward_fit_points *all, size_t index) {
    const sward_point own = all->items[index].at;
    double moments[5] = {1, 0, 0, 0, 0};
    sward_point sums[3] = {{0, 0}, {0, 0}, {0, 0}};
    size_t sides[2] = {0, 0};
    for (size_t side = 0; side < 2; side++) {
        double distance = 0;
        for (size_t at = index; sides[side] < MOST_NEIGHBOURS && 2 * sides[side] + 2 < all->count &&
                                !all->items[at].is_corner;
             sides[side]++) {
            const size_t next = (at + (side ? 1 : all->count - 1)) % all->count;
            distance += sward_distance(all->items[at].at, all->items[next].at);
            if (distance >= SMOOTHING)
                break;
            const double t = side ? distance : -distance;
            double term = 1 - t * t / (SMOOTHING * SMOOTHING);
            for (size_t k = 0; k < 5; k++, term *= t) {
                moments[k] += term;
                if (k < 3)
                    sums[k] = sward_along(sums[k], sward_sub(all->items[next].at, own), term);
            }
            at = next;
        }
    }
    const double *m = moments;
    const double cofactors[3] = {m[2] * m[4] - m[3] * m[3], m[2] * m[3] - m[1] * m[4],
                                 m[1] * m[3] - m[2] * m[2]};
    const double whole = m[0] * cofactors[0] + m[1] * cofactors[1] + m[2] * cofactors[2];
    sward_point move = {0, 0};
    for (size_t k = 0; sides[0] && sides[1] && whole > 1e-9 && k < 3; k++)
        move = sward_along(move, sums[k], cofactors[k] / whole);
    return sward_along(own, move, MOST_MOVED / sward_max(sward_length(move), MOST_MOVED));
}

/* Thinning */

static sward_fit_point *point_at(const sward_fit_points *all, size_t index) {
    return &all->items[index < all->count ? index : index - all->count];
}

static size_t next_kept(const sward_fit_points *all, size_t from) {
    do
        from++;
    while (!point_at(all, from)->is_kept);
    return from;
}

/* Gives the first that is kept. */
static size_t thin(const sward_fit_points *all) {
    size_t first = all->count;
    for (size_t i = all->count; i-- > 0;) {
        all->items[i].is_kept = all->items[i].is_corner || i % LONGEST_CHORD == LONGEST_CHORD - 1;
        first = all->items[i].is_kept ? i : first;
    }
    first %= all->count;
    all->items[first].is_kept = true;
    for (size_t from = first; from < first + all->count;) {
        const size_t to = next_kept(all, from);
        const sward_segment chord = {point_at(all, from)->at, point_at(all, to)->at};
        size_t furthest = from;
        double reach = TOLERANCE * TOLERANCE;
        for (size_t i = from + 1; i < to; i++) {
            const sward_point at = point_at(all, i)->at;
            const sward_point off =
                sward_sub(at, sward_between(chord.from, chord.to, sward_segment_share(chord, at)));
            furthest = sward_dot(off, off) > reach ? i : furthest;
            reach = sward_max(reach, sward_dot(off, off));
        }
        point_at(all, furthest)->is_kept = true;
        from = furthest == from ? to : from;
    }
    return first;
}

/* Each end of a chord makes up half of the area that it cuts off. */
static void balance(const sward_fit_points *all, size_t first, sward_fit_points *out) {
    out->count = 0;
    double areas[2] = {0, 0}; /* of the chords before and after */
    size_t before = first + all->count - 1;
    while (!point_at(all, before)->is_kept)
        before--;
    before %= all->count;
    const size_t start = before;
    for (size_t from = start, last = 0, pass = 0; from <= start + all->count; pass++) {
        const size_t wrapped = from % all->count;
        const size_t to = next_kept(all, wrapped);
        const sward_fit_point *own = point_at(all, wrapped);
        areas[0] = areas[1];
        areas[1] = 0;
        for (size_t i = wrapped + 1; i < to; i++)
            areas[1] += sward_cross(sward_sub(point_at(all, i)->at, own->at),
                                    sward_sub(point_at(all, i + 1)->at, own->at)) /
                        2;
        const sward_point base = sward_sub(point_at(all, to)->at, point_at(all, last)->at);
        const double square = sward_dot(base, base);
        if (pass) {
            const double move = own->is_corner || square == 0 ? 0 : (areas[0] + areas[1]) / square;
            const double most = square > 0 ? MOST_MOVED / sqrt(square) : 0;
            out->items[out->count++] = (sward_fit_point){
                sward_along(own->at, sward_left(base), -sward_clamp(move, -most, most)),
                own->is_corner, true};
        }
        last = wrapped;
        from += to - wrapped;
    }
}

/* A small ring loses a share of its area to all that, and one even move gives it back. */
static void restore_area(const ring *r, sward_contour_fit *fit) {
    const sward_fit_points *all = &fit->points;
    const sward_point origin = start_of(r->cracks);
    double missing = 0;
    double length = 0;
    for (const sward_crack *each = r->cracks; each < r->end; each++)
        missing += sward_cross(sward_sub(start_of(each), origin), way_of(each)) / 2 - each->offset;
    for (size_t i = 0; i < all->count; i++) {
        const sward_point next = point_at(all, i + 1)->at;
        const sward_point base = sward_sub(next, point_at(all, i + all->count - 1)->at);
        missing -= sward_cross(sward_sub(all->items[i].at, origin), sward_sub(next, origin)) / 2;
        const bool moves = !all->items[i].is_corner && sward_length(base) > 0;
        fit->spare.items[i].at = moves ? sward_left(sward_unit(base)) : (sward_point){0, 0};
        length += moves * sward_length(base) / 2;
    }
    const double move = length > 0 ? sward_clamp(missing / length, -TOLERANCE, TOLERANCE) : 0;
    for (size_t i = 0; i < all->count; i++)
        all->items[i].at = sward_along(all->items[i].at, fit->spare.items[i].at, -move);
}

bool sward_contour_fit_smooth(sward_contour_fit *fit, const sward_crack *cracks, size_t count) {
    size_t soft = 0;
    for (size_t i = 0; i < count; i++)
        soft += !cracks[i].is_hard;
    const ring r = {cracks, cracks + count, 20 * soft < count};
    if (!sample(&fit->points, &r) || !SWARD_RESERVE(fit->spare, fit->points.count))
        return false;
    fit->spare.count = fit->points.count;
    for (size_t i = 0; i < fit->points.count; i++) {
        fit->spare.items[i] = fit->points.items[i];
        if (r.is_hard)
            fit->spare.items[i].at = smoothed(&fit->points, i);
    }
    if (fit->spare.count)
        balance(&fit->spare, thin(&fit->spare), &fit->points);
    restore_area(&r, fit);
    return true;
}
