#include "lib/formats/image/png_plain.h"

#include <stdlib.h>
#include <string.h>

#include "lib/base/alloc.h"
#include "lib/base/bytes.h"
#include "lib/base/zlib_memory.h"
#include "lib/formats/image/image_file.h"

enum { PIXEL = 4, TAG = 4, CHECKSUM = 4 }; /* bytes */
enum { MOST_COMPRESSION = 1032 };          /* that deflate can reach */
enum { FILTER_NONE, FILTER_SUB, FILTER_UP, FILTER_AVERAGE, FILTER_PAETH };

typedef struct reader {
    sward_cursor file;
    z_stream stream;
} reader;

static uint32_t take_big_endian(sward_cursor *file) {
    uint32_t value = 0;
    for (size_t i = 0; i < sizeof value; i++)
        value = value << 8 | sward_cursor_u8(file);
    return value;
}

static bool take_exactly(sward_cursor *file, const char *wanted, size_t size) {
    const uint8_t *found = sward_cursor_bytes(file, size);
    return found && !memcmp(found, wanted, size);
}

static bool take_header(sward_cursor *file, uint32_t *width, uint32_t *height) {
    static const char start[] = "\x89PNG\r\n\x1a\n\0\0\0\rIHDR";
    static const char rgba8[] = {8, 6, 0, 0, 0};
    if (!take_exactly(file, start, sizeof start - 1))
        return false;
    *width = take_big_endian(file);
    *height = take_big_endian(file);
    return take_exactly(file, rgba8, sizeof rgba8) && sward_cursor_bytes(file, CHECKSUM) &&
           sward_image_check_size(*width, *height, NULL) &&
           (size_t)*width * *height * PIXEL / MOST_COMPRESSION <= sward_cursor_left(file);
}

/* Gives the stream the next chunk with this tag. Only optional chunks may come before it. */
static bool take_chunk(reader *r, const char *wanted) {
    for (;;) {
        r->stream.avail_in = take_big_endian(&r->file);
        const uint8_t *tag = sward_cursor_bytes(&r->file, TAG);
        r->stream.next_in = sward_cursor_bytes(&r->file, r->stream.avail_in);
        if (!sward_cursor_bytes(&r->file, CHECKSUM))
            return false;
        if (tag[0] < 'a')
            return !memcmp(tag, wanted, TAG);
    }
}

static bool inflate_exactly(reader *r, uint8_t *to, size_t size) {
    r->stream.next_out = to;
    r->stream.avail_out = (uInt)size;
    int status = Z_OK;
    while (status == Z_OK && r->stream.avail_out) {
        status = inflate(&r->stream, Z_NO_FLUSH);
        if (status == Z_BUF_ERROR && take_chunk(r, "IDAT"))
            status = Z_OK;
    }
    return !r->stream.avail_out;
}

static uint8_t paeth(int32_t left, int32_t above, int32_t corner) {
    const int32_t from_left = abs(above - corner);
    const int32_t from_above = abs(left - corner);
    const int32_t from_corner = abs(left + above - 2 * corner);
    const int32_t nearer = from_left <= from_above ? left : above;
    const int32_t distance = from_left <= from_above ? from_left : from_above;
    return (uint8_t)(distance <= from_corner ? nearer : corner);
}

static void add_pixel(uint8_t *restrict sum, const uint8_t *restrict other) {
    for (size_t c = 0; c < PIXEL; c++)
        sum[c] = (uint8_t)(sum[c] + other[c]);
}

static void undo_paeth(uint8_t *restrict row, const uint8_t *restrict above, size_t size) {
    for (const uint8_t *end = row + size; row < end; row += PIXEL, above += PIXEL) {
        if (!memcmp(above, above - PIXEL, PIXEL)) /* as most are, in flat art */
            add_pixel(row, row - PIXEL);
        else
            for (ptrdiff_t c = 0; c < PIXEL; c++)
                row[c] = (uint8_t)(row[c] + paeth(row[c - PIXEL], above[c], above[c - PIXEL]));
    }
}

/* Both rows have a pixel of zeros before them. */
static bool undo_filter(uint8_t filter, uint8_t *restrict row, const uint8_t *restrict above,
                        size_t size) {
    const uint8_t *left = row - PIXEL;
    if (filter == FILTER_SUB || filter == FILTER_UP)
        for (size_t at = 0; at < size; at += PIXEL)
            add_pixel(row + at, (filter == FILTER_SUB ? left : above) + at);
    else if (filter == FILTER_AVERAGE)
        for (size_t at = 0; at < size; at++)
            row[at] = (uint8_t)(row[at] + (left[at] + above[at]) / 2);
    else if (filter == FILTER_PAETH)
        undo_paeth(row, above, size);
    return filter <= FILTER_PAETH;
}

static bool read_rows(reader *r, sward_image *image) {
    const size_t size = (size_t)image->width * PIXEL;
    const size_t stride = PIXEL + size;
    uint8_t *two_rows = sward_alloc(2, stride);
    bool read = two_rows != NULL;
    for (int32_t y = 0; read && y < image->height; y++) {
        uint8_t *row = two_rows + PIXEL + (y % 2 ? stride : 0);
        const uint8_t *above = two_rows + PIXEL + (y % 2 ? 0 : stride);
        read = inflate_exactly(r, row - 1, 1 + size);
        const uint8_t filter = row[-1];
        row[-1] = 0;
        read = read && undo_filter(filter, row, above, size);
        memcpy(sward_image_at(image, 0, y), row, size);
    }
    sward_free(two_rows);
    return read;
}

bool sward_png_read_plain(const void *data, size_t size, sward_image *image) {
    reader r = {sward_cursor_over(data, size), SWARD_Z_STREAM};
    uint32_t width = 0;
    uint32_t height = 0;
    *image = (sward_image){0};
    if (!take_header(&r.file, &width, &height) || inflateInit(&r.stream) != Z_OK)
        return false;
    inflateValidate(&r.stream, 0); /* nor does the general decoder check the sums */
    const bool read = sward_image_create((int32_t)width, (int32_t)height, image, NULL) &&
                      read_rows(&r, image) && take_chunk(&r, "IEND");
    inflateEnd(&r.stream);
    if (!read)
        sward_image_destroy(image);
    return read;
}
