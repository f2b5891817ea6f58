#include "lib/texture/etc1/half.h"

#include <float.h>
#include <math.h>

#include "lib/base/scalar.h"

enum { TABLES_TRIED = 3 };

SWARD_INLINE float distance(const sward_etc1_half *half, int32_t pixel, const float colour[3]) {
    const float red = half->channels[0][pixel] - colour[0];
    const float green = half->channels[1][pixel] - colour[1];
    const float blue = half->channels[2][pixel] - colour[2];
    return red * red + green * green + blue * blue;
}

typedef struct palette {
    float colours[SWARD_ETC1_STEPS][3];
} palette;

SWARD_INLINE palette palette_of(sward_etc1_base base, int32_t bits) {
    palette out;
    for (int32_t c = 0; c < 3; c++)
        for (int32_t step = 0; step < SWARD_ETC1_STEPS; step++)
            out.colours[step][c] = (float)sward_etc1_value(base.levels[c], bits, base.table, step);
    return out;
}

static int32_t error_of(const sward_etc1_half *half, sward_etc1_base base, int32_t bits) {
    const palette pal = palette_of(base, bits);
    float least[SWARD_ETC1_HALF];
    for (int32_t p = 0; p < SWARD_ETC1_HALF; p++)
        least[p] = sward_etc1_lesser(
            sward_etc1_lesser(distance(half, p, pal.colours[0]), distance(half, p, pal.colours[1])),
            sward_etc1_lesser(distance(half, p, pal.colours[2]),
                              distance(half, p, pal.colours[3])));
    return sward_etc1_total(least);
}

void sward_etc1_choose_steps(const sward_etc1_half *half, sward_etc1_base base, int32_t bits,
                             uint8_t steps[SWARD_ETC1_HALF]) {
    const palette pal = palette_of(base, bits);
    /* With the step below its error's last digit, the least of the four names its own step. */
    float least[SWARD_ETC1_HALF];
    for (int32_t p = 0; p < SWARD_ETC1_HALF; p++)
        least[p] = FLT_MAX;
    for (int32_t step = 0; step < SWARD_ETC1_STEPS; step++)
        for (int32_t p = 0; p < SWARD_ETC1_HALF; p++)
            least[p] = sward_etc1_lesser(
                least[p], distance(half, p, pal.colours[step]) * SWARD_ETC1_STEPS + (float)step);
    for (int32_t p = 0; p < SWARD_ETC1_HALF; p++)
        steps[p] = (uint8_t)((uint32_t)(int32_t)least[p] % SWARD_ETC1_STEPS);
}

/* The colour nearest to the pixels' mean once `shift` is taken from their sum. */
static sward_etc1_base base_near(const sward_etc1_half *half, const sward_etc1_box *box,
                                 int32_t shift) {
    const int32_t white = SWARD_ETC1_HALF * UINT8_MAX;
    sward_etc1_base base = {0};
    for (int32_t c = 0; c < 3; c++) {
        const int32_t sum = sward_etc1_total(half->channels[c]) - shift;
        const int32_t level = (sum * ((1 << box->bits) - 1) + white / 2) / white;
        base.levels[c] = (uint8_t)sward_clampi(level, box->low[c], box->high[c]);
    }
    return base;
}

static sward_etc1_fit better_of(const sward_etc1_half *half, int32_t bits, sward_etc1_fit fit,
                                sward_etc1_base base) {
    const int32_t error = error_of(half, base, bits);
    return error < fit.error ? (sward_etc1_fit){base, error} : fit;
}

/* The first table whose large step reaches the pixel that is furthest from the mean in brightness.
 */
static uint8_t table_to_span(const sward_etc1_half *half) {
    float greys[SWARD_ETC1_HALF];
    for (int32_t p = 0; p < SWARD_ETC1_HALF; p++)
        greys[p] = half->channels[0][p] + half->channels[1][p] + half->channels[2][p];
    const float mean = (float)sward_etc1_total(greys) / SWARD_ETC1_HALF;
    float furthest = 0;
    for (int32_t p = 0; p < SWARD_ETC1_HALF; p++)
        furthest = furthest > fabsf(greys[p] - mean) ? furthest : fabsf(greys[p] - mean);
    int32_t table = 0;
    for (int32_t t = 0; t < SWARD_ETC1_TABLES - 1; t++)
        table += (float)(3 * SWARD_ETC1_OFFSETS[t][1]) < furthest;
    return (uint8_t)table;
}

sward_etc1_fit sward_etc1_fit_mean(const sward_etc1_half *half, const sward_etc1_box *box) {
    sward_etc1_base base = base_near(half, box, 0);
    const int32_t first =
        sward_clampi(table_to_span(half) - 1, 0, SWARD_ETC1_TABLES - TABLES_TRIED);
    sward_etc1_fit fit = {.error = INT32_MAX};
    for (base.table = (uint8_t)first; base.table < first + TABLES_TRIED; base.table++)
        fit = better_of(half, box->bits, fit, base);
    return fit;
}

sward_etc1_fit sward_etc1_refit(const sward_etc1_half *half, const sward_etc1_box *box,
                                sward_etc1_fit fit) {
    uint8_t steps[SWARD_ETC1_HALF];
    sward_etc1_choose_steps(half, fit.base, box->bits, steps);
    int32_t shift = 0;
    for (int32_t p = 0; p < SWARD_ETC1_HALF; p++)
        shift += SWARD_ETC1_OFFSETS[fit.base.table][steps[p]];
    sward_etc1_base base = base_near(half, box, shift);
    base.table = fit.base.table;
    return better_of(half, box->bits, fit, base);
}
