/* A float, for writing as text. */
#ifndef SWARD_BASE_SHORT_FLOAT_H
#define SWARD_BASE_SHORT_FLOAT_H

#include <float.h>
#include <math.h>
#include <stdint.h>

/* A double of few decimal digits that rounds to `value`: 0.1, and not 0.10000000149011612. */
static inline double sward_short_float(float value) {
    if (!isnormal(value) || fabsf(value) >= FLT_MAX / 2)
        return value == 0 ? 0 : value;
    double scale = pow(10, FLT_DIG - 1 - floor(log10(fabs((double)value))));
    for (int32_t digits = FLT_DIG; digits <= FLT_DECIMAL_DIG; digits++) {
        const double rounded = round(value * scale) / scale;
        if ((float)rounded == value)
            return rounded;
        scale *= 10;
    }
    return value;
}

#endif
