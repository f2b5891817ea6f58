#include "lib/base/number.h"

#include <float.h>
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { KEPT_DIGITS = 64, EXACT_DIGITS = 15, EXACT_POWER = 22, EXPONENT_CAP = 100000 };
enum { FRACTION_BITS = 60 };

/* The value is the integer `digits` times ten to `exponent`. */
typedef struct decimal {
    char digits[KEPT_DIGITS + 24];
    int32_t count;
    int64_t exponent;
} decimal;

static bool is_digit(const char *at, const char *end) {
    return at < end && *at >= '0' && *at <= '9';
}

static const char *read_digits(const char *at, const char *end, bool fraction, decimal *number) {
    for (; is_digit(at, end); at++) {
        if (number->count == KEPT_DIGITS) {
            number->exponent += !fraction;
            continue;
        }
        if (number->count || *at != '0')
            number->digits[number->count++] = *at;
        number->exponent -= fraction;
    }
    return at;
}

/* An 'e' with no digits after it is left alone: it may start the unit "em". */
static const char *read_exponent(const char *start, const char *end, decimal *number) {
    if (start == end || (*start != 'e' && *start != 'E'))
        return start;
    const char *at = start + 1;
    const bool negative = at < end && *at == '-';
    at += at < end && (*at == '-' || *at == '+');
    if (!is_digit(at, end))
        return start;
    int64_t exponent = 0;
    for (; is_digit(at, end); at++)
        exponent = exponent < EXPONENT_CAP ? exponent * 10 + (*at - '0') : exponent;
    number->exponent += negative ? -exponent : exponent;
    return at;
}

static double to_double(decimal *number) {
    const int64_t power = llabs(number->exponent);
    if (number->count <= EXACT_DIGITS && power <= EXACT_POWER) {
        /* Both factors are exact, so the one rounding is correct. */
        double whole = 0;
        double scale = 1;
        for (int32_t i = 0; i < number->count; i++)
            whole = whole * 10 + (number->digits[i] - '0');
        for (int64_t i = 0; i < power; i++)
            scale *= 10;
        return number->exponent < 0 ? whole / scale : whole * scale;
    }
    /* With no decimal point in it, the text means the same to strtod() in every locale. */
    snprintf(number->digits + number->count, sizeof number->digits - (size_t)number->count, "e%lld",
             (long long)number->exponent);
    return strtod(number->digits, NULL);
}

bool sward_number_read(const char **at, const char *end, double *value) {
    const char *next = *at;
    const bool negative = next < end && *next == '-';
    next += next < end && (*next == '-' || *next == '+');
    if (!is_digit(next, end) && !(next < end && *next == '.' && is_digit(next + 1, end)))
        return false;

    decimal number = {.count = 0};
    next = read_digits(next, end, false, &number);
    if (next < end && *next == '.')
        next = read_digits(next + 1, end, true, &number);
    *at = read_exponent(next, end, &number);
    *value = negative ? -to_double(&number) : to_double(&number);
    return true;
}

static sward_number_text write_digits(double value, int32_t digits) {
    char local[48];
    snprintf(local, sizeof local, "%.*g", (int)digits, value);
    sward_number_text out = {{0}};
    size_t length = 0;
    for (const char *at = local; *at && length + 1 < sizeof out.text; at++) {
        if (strchr("0123456789+-e", *at))
            out.text[length++] = *at;
        else if (length && out.text[length - 1] != '.') /* the locale's point, of any length */
            out.text[length++] = '.';
    }
    return out;
}

/* The fraction is held exactly, in 60 bits, and gives digits until they are nearer to the value
 * than to any other double. After Steele and White, "How to Print Floating-Point Numbers
 * Accurately". */
static void write_fraction(double size, char *at) {
    const uint64_t one = UINT64_C(1) << FRACTION_BITS;
    int exponent = 0;
    const bool is_power_of_two = frexp(size, &exponent) == 0.5;
    uint64_t margin =
        UINT64_C(1) << (exponent + FRACTION_BITS - DBL_MANT_DIG - 1 - is_power_of_two);
    uint64_t rest = (uint64_t)((size - floor(size)) * (double)one);
    *at++ = '.';
    for (bool is_done = false; !is_done; at++) {
        margin *= 10;
        rest *= 10;
        const uint64_t digit = rest >> FRACTION_BITS;
        rest &= one - 1;
        const bool may_stay = rest < margin;
        const bool may_rise = one - rest < margin;
        is_done = may_stay || may_rise;
        *at = (char)('0' + digit + (may_rise && (!may_stay || rest > one / 2)));
    }
}

static sward_number_text write_everyday(double value) {
    sward_number_text out = {{value < 0 ? '-' : '\0'}};
    const double size = fabs(value);
    char *end = out.text + (value < 0) + 1;
    for (uint64_t left = (uint64_t)size; left >= 10; left /= 10)
        end++;
    char *at = end;
    for (uint64_t left = (uint64_t)size; at > out.text + (value < 0); left /= 10)
        *--at = (char)('0' + left % 10);
    if (size != floor(size))
        write_fraction(size, end);
    return out;
}

sward_number_text sward_number_write(double value) {
    if ((fabs(value) >= 1.0 / 64 && fabs(value) < 1e15) || (value == 0 && !signbit(value)))
        return write_everyday(value);
    const sward_number_text brief = write_digits(value, EXACT_DIGITS);
    const char *at = brief.text;
    double back = 0;
    return sward_number_read(&at, at + strlen(at), &back) && back == value
               ? brief
               : write_digits(value, 17);
}
