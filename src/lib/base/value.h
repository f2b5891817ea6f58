/* The value of a setting or of a theme's property: its type, and its form as text. */
#ifndef SWARD_BASE_VALUE_H
#define SWARD_BASE_VALUE_H

#include <stdint.h>

#include "lib/base/fail.h"

typedef enum sward_value_kind {
    SWARD_VALUE_NUMBER, /* or a vector of them */
    SWARD_VALUE_INTEGER,
    SWARD_VALUE_TOGGLE,
    SWARD_VALUE_CHOICE, /* the value is an index */
    SWARD_VALUE_COLOR   /* three or four channels, 0 to 1 */
} sward_value_kind;

typedef struct sward_value_type {
    const char *name; /* for messages */
    sward_value_kind kind;
    int32_t count;       /* of numbers in a value */
    double min, max;     /* which text for a toggle or a choice takes no notice of */
    const char *choices; /* separated by '|' */
} sward_value_type;

/* Which of the choices this is, in any letter case, or -1. */
int32_t sward_choice_find(const char *choices, const char *text);

/* Where that one starts, or else the last. It ends at a '|' or with the text. */
const char *sward_choice_at(const char *choices, int32_t index);

/* On failure the error's cause says what was expected. */
bool sward_value_parse(const sward_value_type *type, const char *text, double value[4],
                       sward_error *error);

/* The same for one number that was never text. */
bool sward_value_check(const sward_value_type *type, double value, sward_error *error);

#endif
