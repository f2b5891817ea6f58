#include "ui/slider.h"

#include <math.h>

#include "lib/base/scalar.h"

#define AUTO_REACH 8   /* an automatic setting slides to this many times its default, either way */
#define WIDE_RATIO 200 /* a range wider than this slides by ratios */
#define ENDLESS 1e5

typedef struct span {
    double low, high;
    bool by_ratio;
} span;

static span span_of(const setting *s) {
    const double initial = s->initial.n[0];
    if ((s->flags & SETTING_AUTO || s->max > ENDLESS) && s->min > 0)
        return (span){sward_max(s->min, initial / AUTO_REACH),
                      sward_min(s->max, initial * AUTO_REACH), true};
    return (span){s->min, s->max, s->min > 0 && s->max > WIDE_RATIO * s->min};
}

bool slider_suits(const setting *s) {
    return !s->definition || s->min > 0 || s->max - s->min <= ENDLESS;
}

double slider_share(const setting *s, double value) {
    const span along = span_of(s);
    return sward_clamp(along.by_ratio ? log(value / along.low) / log(along.high / along.low)
                                      : (value - along.low) / (along.high - along.low),
                       0, 1);
}

double slider_value(const setting *s, double share) {
    const span along = span_of(s);
    const double t = sward_clamp(share, 0, 1);
    const double exact = along.by_ratio ? along.low * pow(along.high / along.low, t)
                                        : along.low + (along.high - along.low) * t;
    if (s->kind == SETTING_INTEGER)
        return sward_clamp(round(exact), ceil(s->min), floor(s->max));
    if (s->kind == SETTING_COLOR)
        return round(exact * UINT8_MAX) / UINT8_MAX;
    const double digits = 2 - floor(log10(along.by_ratio ? exact : along.high - along.low));
    const double power = pow(10, fabs(digits));
    return sward_clamp(digits > 0 ? round(exact * power) / power : round(exact / power) * power,
                       s->min, s->max);
}
