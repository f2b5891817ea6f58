#include "lib/terrain/border/envelope.h"

#include <math.h>
#include <string.h>

#include "lib/base/scalar.h"

#define ROUNDING 1e-11

void sward_envelope_start(sward_envelope *envelope, sward_parabola curve, double from, double to) {
    envelope->starts[0] = from;
    envelope->starts[1] = to;
    envelope->pieces[0] = curve;
    envelope->count = 1;
    envelope->overflowed = false;
}

static inline sward_parabola difference(const sward_parabola *f, const sward_parabola *g,
                                        double centre) {
    const double f_slope = 2 * f->a * (centre - f->centre) + f->b;
    const double g_slope = 2 * g->a * (centre - g->centre) + g->b;
    return (sward_parabola){centre, f->a - g->a, f_slope - g_slope,
                            sward_parabola_at(f, centre) - sward_parabola_at(g, centre), 0};
}

/* Whether it is below zero anywhere from its centre to `to`. */
static bool dips(const sward_parabola *gap, double to) {
    if (gap->c < -ROUNDING || sward_parabola_at(gap, to) < -ROUNDING)
        return true;
    return gap->b < 0 && -gap->b < 2 * gap->a * (to - gap->centre) &&
           gap->b * gap->b > 4 * gap->a * (gap->c + ROUNDING);
}

/* Its centre, its two roots, and `to`, in order. A root out of that range lies on an end. */
static void find_stops(const sward_parabola *gap, double to, double stops[4]) {
    stops[0] = stops[1] = stops[2] = gap->centre;
    stops[3] = to;
    const double square = gap->b * gap->b - 4 * gap->a * gap->c;
    if (!(square > 0))
        return;
    const double larger = -0.5 * (gap->b + copysign(sqrt(square), gap->b));
    const double roots[2] = {gap->c / larger, gap->a != 0 ? larger / gap->a : HUGE_VAL};
    stops[1] = sward_clamp(gap->centre + sward_min(roots[0], roots[1]), gap->centre, to);
    stops[2] = sward_clamp(gap->centre + sward_max(roots[0], roots[1]), gap->centre, to);
}

/* Continues an envelope that is being built as far as `to`. */
static void append(sward_envelope *out, const sward_parabola *curve, double to) {
    if (to <= out->starts[out->count])
        return;
    if (!out->count || out->pieces[out->count - 1].id != curve->id) {
        if (out->count < SWARD_ENVELOPE_PIECES)
            out->pieces[out->count++] = *curve;
        else
            out->overflowed = true;
    }
    out->starts[out->count] = to;
}

void sward_envelope_lower(sward_envelope *envelope, int32_t first, const sward_parabola *curve,
                          double from, double to) {
    sward_envelope old;
    old.count = envelope->count;
    for (int32_t i = first; i < old.count; i++) {
        old.pieces[i] = envelope->pieces[i];
        old.starts[i + 1] = envelope->starts[i + 1];
    }
    envelope->count = first;
    for (int32_t i = first; i < old.count; i++) {
        const sward_parabola *piece = &old.pieces[i];
        const double low = sward_max(from, envelope->starts[envelope->count]);
        const double high = sward_min(to, old.starts[i + 1]);
        const sward_parabola gap = difference(curve, piece, low);
        if (low < high && dips(&gap, high)) {
            double stops[4];
            find_stops(&gap, high, stops);
            append(envelope, piece, low);
            for (int32_t k = 0; k < 3; k++)
                append(envelope,
                       sward_parabola_at(&gap, (stops[k] + stops[k + 1]) / 2) < 0 ? curve : piece,
                       stops[k + 1]);
        }
        append(envelope, piece, old.starts[i + 1]);
    }
}

int32_t sward_envelope_first_above(const sward_envelope *envelope, const sward_parabola *curve,
                                   double from, double to) {
    for (int32_t i = 0; i < envelope->count && envelope->starts[i] < to; i++) {
        const double low = sward_max(from, envelope->starts[i]);
        const double high = sward_min(to, envelope->starts[i + 1]);
        if (!(low < high))
            continue;
        const sward_parabola gap = difference(curve, &envelope->pieces[i], low);
        if (dips(&gap, high))
            return i;
    }
    return -1;
}
