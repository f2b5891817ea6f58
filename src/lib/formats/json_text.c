#include "lib/formats/json_text.h"

#include <math.h>
#include <stdint.h>
#include <string.h>

#include "lib/base/number.h"

void sward_json_comma(sward_buffer *out) {
    if (out->count && !strchr("[{:,\n", out->items[out->count - 1]))
        sward_buffer_text(out, ",");
}

void sward_json_number(sward_buffer *out, double value) {
    sward_json_comma(out);
    if (!isfinite(value)) {
        sward_buffer_text(out, "null");
        return;
    }
    const sward_number_text number = sward_number_write(value);
    sward_buffer_text(out, number.text);
}

void sward_json_quote(sward_buffer *out, const char *text) {
    sward_buffer_text(out, "\"");
    for (; *text; text++) {
        if (*text == '"' || *text == '\\')
            sward_buffer_format(out, "\\%c", *text);
        else if ((uint8_t)*text < ' ')
            sward_buffer_format(out, "\\u%04x", *text);
        else
            sward_buffer_add(out, text, 1);
    }
    sward_buffer_text(out, "\"");
}

void sward_json_string(sward_buffer *out, const char *text) {
    sward_json_comma(out);
    sward_json_quote(out, text);
}

void sward_json_key(sward_buffer *out, const char *key) {
    sward_json_string(out, key);
    sward_buffer_text(out, ":");
}
