#include "lib/base/value.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "lib/base/alloc.h"
#include "lib/base/name.h"
#include "lib/base/number.h"

const char *sward_choice_at(const char *choices, int32_t index) {
    for (; index > 0 && strchr(choices, '|'); index--)
        choices = strchr(choices, '|') + 1;
    return choices;
}

int32_t sward_choice_find(const char *choices, const char *text) {
    for (int32_t i = 0; *choices; i++) {
        const size_t length = strcspn(choices, "|");
        if (sward_same_in_any_case(choices, text, length) && !text[length])
            return i;
        choices += length + (choices[length] != '\0');
    }
    return -1;
}

static bool is_allowed(const sward_value_type *type, double n) {
    return n >= type->min && n <= type->max && (type->kind != SWARD_VALUE_INTEGER || n == floor(n));
}

static bool parse_toggle(const char *text, double value[4]) {
    static const char *const words[] = {"false", "true", "off", "on", "no", "yes", "0", "1"};
    for (size_t i = 0; i < SWARD_COUNT(words); i++) {
        value[0] = (double)(i % 2);
        if (sward_same_in_any_case(text, words[i], SIZE_MAX))
            return true;
    }
    return false;
}

/* rgb, rrggbb, or with four channels rrggbbaa. */
static bool parse_hex(const sward_value_type *type, const char *digits, double value[4]) {
    const size_t length = strlen(digits);
    const size_t width = length == 3 ? 1 : 2;
    if (strspn(digits, "0123456789abcdefABCDEF") != length ||
        (length != 3 && length != 6 && length != 2 * (size_t)type->count))
        return false;
    value[3] = type->count == 4;
    for (size_t i = 0; i < length / width; i++) {
        const char pair[3] = {digits[i * width], digits[i * width + width - 1], '\0'};
        value[i] = (double)strtol(pair, NULL, 16) / UINT8_MAX;
    }
    return true;
}

static bool parse_numbers(const sward_value_type *type, const char *text, double value[4]) {
    const char *end = text + strlen(text);
    for (int32_t i = 0; i < type->count; i++) {
        const size_t gap = strspn(text, i ? " \t," : " \t");
        text += gap;
        double *n = &value[i];
        if ((i && !gap) || !sward_number_read(&text, end, n) || !is_allowed(type, *n))
            return false;
    }
    return !text[strspn(text, " \t")];
}

static bool refuse(const sward_value_type *type, const char *text, sward_error *error) {
    const sward_number_text min = sward_number_write(type->min);
    const sward_number_text max = sward_number_write(type->max);
    if (type->kind == SWARD_VALUE_CHOICE)
        return SWARD_FAIL(error, "%s takes one of %s, not '%s'", type->name, type->choices, text);
    if (type->kind == SWARD_VALUE_TOGGLE)
        return SWARD_FAIL(error, "%s takes true or false, not '%s'", type->name, text);
    if (type->kind == SWARD_VALUE_COLOR)
        return SWARD_FAIL(error, "%s takes a colour such as #7db544, not '%s'", type->name, text);
    if (type->count > 1)
        return SWARD_FAIL(error,
                          "%s takes %d numbers with commas between, each from %s to %s, not '%s'",
                          type->name, (int)type->count, min.text, max.text, text);
    return SWARD_FAIL(error, "%s takes a %snumber from %s to %s, not '%s'", type->name,
                      type->kind == SWARD_VALUE_INTEGER ? "whole " : "", min.text, max.text, text);
}

bool sward_value_parse(const sward_value_type *type, const char *text, double value[4],
                       sward_error *error) {
    memset(value, 0, 4 * sizeof *value);
    bool is_read = false;
    if (type->kind == SWARD_VALUE_CHOICE) {
        value[0] = sward_choice_find(type->choices, text);
        is_read = value[0] >= 0;
    } else if (type->kind == SWARD_VALUE_TOGGLE) {
        is_read = parse_toggle(text, value);
    } else if (type->kind == SWARD_VALUE_COLOR && text[0] == '#') {
        is_read = parse_hex(type, text + 1, value);
    } else {
        is_read = parse_numbers(type, text, value);
    }
    return is_read || refuse(type, text, error);
}

bool sward_value_check(const sward_value_type *type, double value, sward_error *error) {
    return is_allowed(type, value) || refuse(type,
                                             isfinite(value) ? sward_number_write(value).text
                                             : isnan(value)  ? "NaN"
                                                             : "infinity",
                                             error);
}
