#include "lib/formats/image/jpeg_notes.h"

#include <libexif/exif-data.h>
#include <string.h>

#include "lib/base/alloc.h"
#include "lib/base/bytes.h"

enum { MARKER = 0xff, RESTART = 0xd0, START = 0xd8, END = 0xd9, SCAN = 0xda, APP_1 = 0xe1 };
enum { FRAME = 0xc0, HUFFMAN_TABLE = 0xc4, RESERVED = 0xc8, ARITHMETIC_TABLE = 0xcc };
enum { CODE_LENGTHS = 16, MOST_CODES = 256 };

static uint32_t take_word(sward_cursor *cursor) {
    const uint32_t high = sward_cursor_u8(cursor);
    return high << 8 | sward_cursor_u8(cursor);
}

static void *allocate(ExifLong size) {
    return sward_alloc(size, 1);
}

static void *reallocate(void *block, ExifLong size) {
    return sward_realloc(block, size);
}

static void note_log(ExifLog *log, ExifLogCode code, const char *domain, const char *format,
                     va_list values, void *notes) {
    (void)log, (void)domain, (void)format, (void)values;
    ((sward_jpeg_notes *)notes)->lacks_memory |= code == EXIF_LOG_CODE_NO_MEMORY;
}

static void read_exif(sward_cursor segment, sward_jpeg_notes *notes) {
    ExifMem *memory = exif_mem_new(allocate, reallocate, sward_free);
    ExifLog *log = memory ? exif_log_new_mem(memory) : NULL;
    ExifData *exif = log ? exif_data_new_mem(memory) : NULL;
    notes->lacks_memory |= !exif;
    if (exif) {
        exif_log_set_func(log, note_log, notes);
        exif_data_log(exif, log);
        exif_data_unset_option(exif, EXIF_DATA_OPTION_FOLLOW_SPECIFICATION);
        exif_data_load_data(exif, segment.bytes + segment.at,
                            (unsigned)sward_cursor_left(&segment));
    }
    const ExifEntry *entry =
        exif ? exif_content_get_entry(exif->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION) : NULL;
    if (entry && entry->data && entry->size >= sizeof(ExifShort)) {
        const ExifShort value = exif_get_short(entry->data, exif_data_get_byte_order(exif));
        notes->mirrors_x = value == 2 || value == 3 || value == 7 || value == 8;
        notes->mirrors_y = value == 3 || value == 4 || value == 6 || value == 7;
        notes->transposes = value >= 5 && value <= 8;
    }
    exif_data_unref(exif);
    exif_log_unref(log);
    exif_mem_unref(memory);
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
    const size_t stated = take_word(file);
    const size_t length = stated < 2 ? 0 : stated - 2;
    const size_t left = sward_cursor_left(file);
    *segment = sward_cursor_part(file, length < left ? length : left);
    return file->overran ? END : marker;
}

sward_jpeg_notes sward_jpeg_notes_of(const void *data, size_t size) {
    sward_jpeg_notes notes = {0};
    sward_cursor file = sward_cursor_over(data, size);
    if (take_word(&file) != (MARKER << 8 | START))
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
