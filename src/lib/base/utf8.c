#include "lib/base/utf8.h"

size_t sward_utf8_read(const void *bytes, size_t size, uint32_t *code) {
    const uint8_t *at = bytes;
    *code = at[0];
    if (at[0] < 0x80)
        return 1;
    const size_t length = at[0] < 0xe0 ? 2 : at[0] < 0xf0 ? 3 : 4;
    if (at[0] < 0xc2 || at[0] > 0xf4 || length > size)
        return 0;
    *code &= 0x7fU >> length;
    for (size_t i = 1; i < length; i++) {
        if ((at[i] & 0xc0) != 0x80)
            return 0;
        *code = *code << 6 | (at[i] & 0x3fU);
    }
    const uint32_t least = length == 2 ? 0x80 : length == 3 ? 0x800 : 0x10000;
    return *code >= least && sward_is_character(*code) ? length : 0;
}

void sward_utf8_add(sward_buffer *text, uint32_t code) {
    static const uint8_t leads[] = {0x00, 0xc0, 0xe0, 0xf0};
    const size_t trailing = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
    uint8_t bytes[4];
    for (size_t i = trailing; i > 0; i--, code >>= 6)
        bytes[i] = (uint8_t)(0x80 | (code & 0x3f));
    bytes[0] = (uint8_t)(leads[trailing] | code);
    sward_buffer_add(text, bytes, trailing + 1);
}
