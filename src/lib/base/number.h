/* Decimal numbers as text, the same in every locale. */
#ifndef SWARD_BASE_NUMBER_H
#define SWARD_BASE_NUMBER_H

#include <stdbool.h>

/* Reads [sign] digits [. digits] [exponent] at *at, correctly rounded, and moves *at past it.
 * Either run of digits may be empty. False, and *at stays, when there is no number before `end`.
 * A number too large for a double reads as an infinity. */
bool sward_number_read(const char **at, const char *end, double *value);

typedef struct sward_number_text {
    char text[32];
} sward_number_text;

/* Short text that reads back as exactly `value`, which must be finite. */
sward_number_text sward_number_write(double value);

#endif
