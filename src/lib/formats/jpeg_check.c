#include "lib/formats/jpeg_check.h"

#include "lib/base/bytes.h"

enum { MARK = 0xff, HUFFMAN = 0xc4, FIRST_RESTART = 0xd0, START = 0xd8, END = 0xd9 };
enum { CODE_LENGTHS = 16, MOST_CODES = 256 };

/* As in stb_image, a table may run past the end of its segment. */
static bool check_tables(sward_cursor file, size_t end, sward_error *error) {
    while (file.at < end && !file.overran) {
        const size_t start = file.at;
        size_t codes = 0;
        sward_cursor_u8(&file);
        for (size_t i = 0; i < CODE_LENGTHS; i++)
            codes += sward_cursor_u8(&file);
        if (codes > MOST_CODES)
            return SWARD_FAIL_AT_BYTE(
                error, start, "the JPEG file is damaged: a table has %zu codes, and at most %d fit",
                codes, MOST_CODES);
        sward_cursor_bytes(&file, codes);
    }
    return true;
}

static bool has_segment(uint8_t marker) {
    return marker != 0 && (marker < FIRST_RESTART || marker > START);
}

bool sward_jpeg_check(const void *data, size_t size, sward_error *error) {
    sward_cursor file = sward_cursor_over(data, size);
    for (uint8_t before = 0; !file.overran;) {
        const uint8_t byte = sward_cursor_u8(&file);
        const bool is_marker = before == MARK && byte != MARK;
        before = byte;
        if (!is_marker || !has_segment(byte))
            continue;
        if (byte == END)
            break;
        const size_t start = file.at;
        size_t length = (size_t)sward_cursor_u8(&file) << 8;
        length += sward_cursor_u8(&file);
        if (byte == HUFFMAN && !check_tables(file, start + length, error))
            return false;
        sward_cursor_bytes(&file, length > 2 ? length - 2 : 0);
    }
    return true;
}
