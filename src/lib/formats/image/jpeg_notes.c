#include "lib/formats/image/jpeg_notes.h"

#include <string.h>

#include "lib/base/bytes.h"

enum { MARKER = 0xff, RESTART = 0xd0, START = 0xd8, END = 0xd9, SCAN = 0xda, APP_1 = 0xe1 };
enum { FRAME = 0xc0, HUFFMAN_TABLE = 0xc4, RESERVED = 0xc8, ARITHMETIC_TABLE = 0xcc };
enum { ORIENTATION_TAG = 0x112, CODE_LENGTHS = 16, MOST_CODES = 256 };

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

/* Passes over padding and a scan's data, and gives the marker, or END. */
static uint8_t take_segment(sward_cursor *file, sward_cursor *segment) {
    uint8_t marker = 0;
    while (marker == 0 || marker == MARKER || (marker >= RESTART && marker <= START)) {
        const uint8_t *found = memchr(file->bytes + file->at, MARKER, sward_cursor_left(file));
        if (!found || found + 1 == file->bytes + file->end)
            return END;
        file->at = (size_t)(found + 1 - file->bytes);
        marker = found[1];
    }
    sward_cursor_u8(file);
    const size_t stated = take(file, 2, true);
    const size_t length = stated < 2 ? 0 : stated - 2;
    const size_t left = sward_cursor_left(file);
    *segment = sward_cursor_part(file, length < left ? length : left);
    return file->overran ? END : marker;
}

sward_jpeg_notes sward_jpeg_notes_of(const void *data, size_t size) {
    sward_jpeg_notes notes = {0};
    sward_cursor file = sward_cursor_over(data, size);
    if (take(&file, 2, true) != (MARKER << 8 | START))
        return notes;
    sward_cursor segment;
    for (uint8_t marker; (marker = take_segment(&file, &segment)) != END && marker != SCAN;) {
        if (marker == APP_1)
            read_exif(segment, &notes);
        else if ((marker & 0xf0) == FRAME && marker != HUFFMAN_TABLE && marker != RESERVED &&
                 marker != ARITHMETIC_TABLE)
            read_frame(marker, segment, &notes);
    }
    return notes;
}

/* As in stb_image, the last table may run past the end of its segment. */
static bool check_tables(sward_cursor segment, size_t file_size, sward_error *error) {
    sward_cursor rest = {segment.bytes, segment.at, file_size, false};
    while (rest.at < segment.end && !rest.overran) {
        const size_t start = rest.at;
        size_t codes = 0;
        sward_cursor_u8(&rest);
        for (size_t i = 0; i < CODE_LENGTHS; i++)
            codes += sward_cursor_u8(&rest);
        if (codes > MOST_CODES)
            return SWARD_FAIL_AT_BYTE(
                error, start, "the JPEG file is damaged: a table has %zu codes, and at most %d fit",
                codes, MOST_CODES);
        sward_cursor_bytes(&rest, codes);
    }
    return true;
}

bool sward_jpeg_check(const void *data, size_t size, sward_error *error) {
    sward_cursor file = sward_cursor_over(data, size);
    sward_cursor segment;
    for (uint8_t marker; (marker = take_segment(&file, &segment)) != END;)
        if (marker == HUFFMAN_TABLE && !check_tables(segment, size, error))
            return false;
    return true;
}
