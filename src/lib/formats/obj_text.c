#include "lib/formats/obj_text.h"

#include <math.h>
#include <stdint.h>
#include <string.h>

#include "lib/base/name.h"
#include "lib/base/number.h"

void sward_obj_name(sward_buffer *out, const char *name) {
    for (const char *at = name; *at;) {
        const size_t length = sward_printable_length(at);
        const bool is_syntax = !length || strchr(" #\\", *at) || (at == name && *at == '-');
        sward_buffer_add(out, is_syntax ? "_" : at, is_syntax ? 1 : length);
        at += is_syntax ? 1 : length;
    }
}

void sward_obj_number(sward_buffer *out, double value) {
    const sward_number_text number = sward_number_write(value == 0 ? 0 : value);
    sward_buffer_text(out, " ");
    sward_buffer_text(out, number.text);
}

void sward_obj_fraction(sward_buffer *out, double value) {
    sward_obj_number(out, round(value * 1e4) / 1e4);
}
