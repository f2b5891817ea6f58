#include "lib/terrain/orient.h"

/* A sum held without rounding, as terms of rising size whose bits do not overlap. */
typedef struct exact_sum {
    double terms[12];
    int32_t count;
} exact_sum;

static void add_term(exact_sum *sum, double carry) {
    int32_t kept = 0;
    for (int32_t i = 0; i < sum->count; i++) {
        const double term = sum->terms[i];
        const double rounded = carry + term;
        const double term_part = rounded - carry;
        const double lost = (carry - (rounded - term_part)) + (term - term_part);
        if (lost != 0)
            sum->terms[kept++] = lost;
        carry = rounded;
    }
    if (carry != 0)
        sum->terms[kept++] = carry;
    sum->count = kept;
}

/* The top 26 bits. The rest fits in 26 too, so any product of halves is exact. */
static double high_half(double value) {
    const double scaled = value * (0x1p27 + 1);
    return scaled - (scaled - value);
}

/* Dekker's product, since MinGW's fma() is not exact. */
static void add_product(exact_sum *sum, double a, double b) {
    const double rounded = a * b;
    const double a_high = high_half(a);
    const double b_high = high_half(b);
    const double a_low = a - a_high;
    const double b_low = b - b_high;
    add_term(sum, a_low * b_low - (rounded - a_high * b_high - a_low * b_high - a_high * b_low));
    add_term(sum, rounded);
}

static void add_cross(exact_sum *sum, sward_point a, sward_point b) {
    add_product(sum, a.x, b.y);
    add_product(sum, -a.y, b.x);
}

int32_t sward_orient_exact(sward_point a, sward_point b, sward_point c) {
    exact_sum sum = {.count = 0};
    add_cross(&sum, a, b);
    add_cross(&sum, b, c);
    add_cross(&sum, c, a);
    if (!sum.count)
        return 0;
    return sum.terms[sum.count - 1] > 0 ? 1 : -1;
}
