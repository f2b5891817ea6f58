#include "lib/formats/jpeg_notes.h"

#include <string.h>

#include "lib/base/bytes.h"

enum { MARKER = 0xff, START = 0xd8, SCAN = 0xda, APP_1 = 0xe1 };
enum { FRAME = 0xc0, HUFFMAN_TABLE = 0xc4, RESERVED = 0xc8, ARITHMETIC_TABLE = 0xcc };
enum { ORIENTATION_TAG = 0x112 };

static uint32_t take(sward_cursor *cursor, size_t size, bool is_big_endian) {
    const uint8_t *bytes = sward_cursor_bytes(cursor, size);
    uint32_t value = 0;
    for (size_t i = 0; bytes && i < size; i++)
        value = value << 8 | bytes[is_big_endian ? i : size - 1 - i];
    return value;
}

/* EXIF is a small TIFF file, whose first directory has the orientation. */
static void read_exif(sward_cursor segment, sward_jpeg_notes *notes) {
    static const char name[] = "Exif\0";
    const uint8_t *found = sward_cursor_bytes(&segment, sizeof name);
    if (!found || memcmp(found, name, sizeof name) != 0)
        return;
    sward_cursor header = segment;
    const bool is_big = take(&header, 4, true) >> 24 == 'M';
    sward_cursor_bytes(&segment, take(&header, 4, is_big));
    for (uint32_t left = take(&segment, 2, is_big); left && !segment.overran; left--) {
        const uint32_t tag = take(&segment, 2, is_big);
        sward_cursor_bytes(&segment, 6); /* its type and count */
        const uint32_t value = take(&segment, 2, is_big);
        sward_cursor_bytes(&segment, 2);
        if (tag != ORIENTATION_TAG)
            continue;
        notes->mirrors_x = value == 2 || value == 3 || value == 7 || value == 8;
        notes->mirrors_y = value == 3 || value == 4 || value == 6 || value == 7;
        notes->transposes = value >= 5 && value <= 8;
    }
}

static void read_frame(uint8_t marker, sward_cursor segment, sward_jpeg_notes *notes) {
    const uint8_t bits = sward_cursor_u8(&segment);
    sward_cursor_bytes(&segment, 4); /* its height and width */
    notes->is_cmyk = sward_cursor_u8(&segment) == 4;
    notes->rare_coding = marker & 8          ? "arithmetic-coded"
                         : marker & 4        ? "hierarchical"
                         : (marker & 3) == 3 ? "lossless"
                         : bits == 12        ? "12-bit"
                                             : NULL;
}

sward_jpeg_notes sward_jpeg_notes_of(const void *data, size_t size) {
    sward_jpeg_notes notes = {0};
    sward_cursor file = sward_cursor_over(data, size);
    if (take(&file, 2, true) != (MARKER << 8 | START))
        return notes;
    while (sward_cursor_u8(&file) == MARKER) {
        uint8_t marker = MARKER;
        while (marker == MARKER) /* it may be repeated, as padding */
            marker = sward_cursor_u8(&file);
        const size_t length = take(&file, 2, true);
        const sward_cursor segment = sward_cursor_part(&file, length < 2 ? 0 : length - 2);
        if (file.overran || marker == SCAN)
            break;
        if (marker == APP_1)
            read_exif(segment, &notes);
        else if ((marker & 0xf0) == FRAME && marker != HUFFMAN_TABLE && marker != RESERVED &&
                 marker != ARITHMETIC_TABLE)
            read_frame(marker, segment, &notes);
    }
    return notes;
}
