#include "lib/formats/base64.h"

#include <stdint.h>
#include <string.h>

static int32_t base64_digit(char c) {
    enum { LETTERS = 26, PLUS = 62, SLASH = 63 };
    return c >= 'A' && c <= 'Z'   ? c - 'A'
           : c >= 'a' && c <= 'z' ? c - 'a' + LETTERS
           : c >= '0' && c <= '9' ? c - '0' + 2 * LETTERS
           : c == '+' || c == '-' ? PLUS
           : c == '/' || c == '_' ? SLASH
                                  : -1;
}

bool sward_base64_decode(sward_buffer *text) {
    size_t size = 0;
    uint32_t bits = 0;
    uint32_t held = 0;
    for (size_t i = 0; i < text->count; i++) {
        const int32_t digit = base64_digit(text->items[i]);
        if (digit < 0 && !strchr("= \t\r\n", text->items[i]))
            return false;
        if (digit < 0)
            continue;
        bits = bits << 6 | (uint32_t)digit;
        held += 6;
        if (held >= 8) {
            held -= 8;
            text->items[size++] = (char)(bits >> held);
        }
    }
    text->items[text->count = size] = '\0';
    return true;
}
