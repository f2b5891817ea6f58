/* The least of several parabolas, each over a part of one range. */
#ifndef SWARD_TERRAIN_BORDER_ENVELOPE_H
#define SWARD_TERRAIN_BORDER_ENVELOPE_H

#include <stdbool.h>
#include <stdint.h>

/* a (x - centre)^2 + b (x - centre) + c. A centre near its use keeps it precise. */
typedef struct sward_parabola {
    double centre, a, b, c;
    uint32_t id; /* the caller's; two with one id are the same */
} sward_parabola;

enum { SWARD_ENVELOPE_PIECES = 24 };

/* Piece i runs from starts[i] to starts[i + 1]. */
typedef struct sward_envelope {
    double starts[SWARD_ENVELOPE_PIECES + 1];
    sward_parabola pieces[SWARD_ENVELOPE_PIECES];
    int32_t count;
    bool overflowed; /* something was left out for want of pieces */
} sward_envelope;

static inline double sward_parabola_at(const sward_parabola *curve, double x) {
    const double offset = x - curve->centre;
    return (curve->a * offset + curve->b) * offset + curve->c;
}

void sward_envelope_start(sward_envelope *envelope, sward_parabola curve, double from, double to);

/* The first piece that the curve dips under, between `from` and `to`, or -1. The values that matter
 * should be near 1, since differences under 1e-11 count as rounding. */
int32_t sward_envelope_first_above(const sward_envelope *envelope, const sward_parabola *curve,
                                   double from, double to);

/* Takes the curve wherever it is lower, from that piece on. */
void sward_envelope_lower(sward_envelope *envelope, int32_t first, const sward_parabola *curve,
                          double from, double to);

#endif
