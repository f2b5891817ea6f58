#include "lib/base/name.h"

#include <stdint.h>
#include <string.h>

#include "lib/base/utf8.h"

size_t sward_printable_length(const char *text) {
    uint32_t code = 0;
    const size_t length = sward_utf8_read(text, SIZE_MAX, &code);
    return code >= ' ' && (code < 0x7f || code >= 0xa0) ? length : 0;
}

sward_name sward_name_of(const char *text) {
    sward_name name = {""};
    for (size_t at = 0; text && text[at];) {
        const size_t length = sward_printable_length(text + at);
        const size_t taken = length ? length : 1;
        if (at + taken >= sizeof name.text)
            break;
        memcpy(name.text + at, length ? text + at : "?", taken);
        at += taken;
    }
    return name;
}

void sward_make_printable(char *text) {
    while (*text) {
        const size_t length = sward_printable_length(text);
        if (!length)
            *text = *text == '\t' ? ' ' : '?';
        text += length ? length : 1;
    }
}
