#include "lib/formats/json_text.h"

#include <math.h>
#include <stdint.h>
#include <string.h>

#include "lib/base/name.h"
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

/* JSON is UTF-8, so any other byte becomes the replacement character. */
void sward_json_quote(sward_buffer *out, const char *text) {
    sward_buffer_text(out, "\"");
    for (size_t length = 0; *text; text += length ? length : 1) {
        const uint8_t *at = (const uint8_t *)text;
        length = sward_printable_length(text);
        if (*text == '"' || *text == '\\')
            sward_buffer_format(out, "\\%c", *text);
        else if (length)
            sward_buffer_add(out, text, length);
        else if (at[0] == 0xc2 && (at[1] & 0xc0) == 0x80) /* a control character of two bytes */
            sward_buffer_format(out, "\\u%04x", (uint8_t) * ++text);
        else
            sward_buffer_format(out, "\\u%04x", at[0] < 0x80 ? at[0] : 0xfffd);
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
