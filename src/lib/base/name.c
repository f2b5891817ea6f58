#include "lib/base/name.h"

#include <stdint.h>
#include <string.h>

/* The length of the printable character that starts here, or 0. */
static size_t character_length(const uint8_t *at) {
    const uint8_t lead = at[0];
    if (lead < 0x80)
        return lead >= ' ' && lead != 0x7f;
    if (lead < 0xc2 || lead > 0xf4)
        return 0;
    const size_t length = lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
    uint32_t code = lead & (0x7fU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((at[i] & 0xc0) != 0x80)
            return 0;
        code = code << 6 | (at[i] & 0x3fU);
    }
    const uint32_t least = length == 2 ? 0xa0 : length == 3 ? 0x800 : 0x10000;
    return code >= least && code <= 0x10ffff && (code < 0xd800 || code > 0xdfff) ? length : 0;
}

sward_name sward_name_of(const char *text) {
    sward_name name = {""};
    for (size_t at = 0; text && text[at];) {
        const size_t length = character_length((const uint8_t *)text + at);
        const size_t taken = length ? length : 1;
        if (at + taken >= sizeof name.text)
            break;
        memcpy(name.text + at, length ? text + at : "?", taken);
        at += taken;
    }
    return name;
}
