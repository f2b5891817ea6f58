#include <string.h>

#include "lib/base/zlib_memory.h"
#include "lib/formats/image/image_file.h"
#include "stb_encoder.h"

static void append(void *user, void *bytes, int size) {
    sward_buffer_add(user, bytes, (size_t)size);
}

bool sward_png_write(const sward_image *image, sward_buffer *out, sward_error *error) {
    return (sward_stb_write_png(append, out, image->width, image->height, image->pixels) &&
            !out->failed) ||
           SWARD_FAIL_MEMORY(error);
}

static void store_big(uint8_t bytes[4], uint32_t value) {
    for (size_t i = 0; i < 4; i++)
        bytes[i] = (uint8_t)(value >> (24 - 8 * i));
}

static void add_chunk(sward_buffer *out, const char type[4], const uint8_t *data, uint32_t size) {
    uint8_t word[4];
    store_big(word, size);
    sward_buffer_add(out, word, sizeof word);
    sward_buffer_add(out, type, 4);
    sward_buffer_add(out, data, size);
    store_big(word, (uint32_t)crc32(crc32(0, (const uint8_t *)type, 4), data, size));
    sward_buffer_add(out, word, sizeof word);
}

static void deflate_into_chunks(z_stream *z, bool is_last, sward_buffer *out) {
    uint8_t packed[1 << 14];
    do {
        z->next_out = packed;
        z->avail_out = sizeof packed;
        deflate(z, is_last ? Z_FINISH : Z_NO_FLUSH);
        if (z->avail_out < sizeof packed)
            add_chunk(out, "IDAT", packed, (uint32_t)sizeof packed - z->avail_out);
    } while (!z->avail_out);
}

/* stb tries five filters on each row, and has no way to ask for one on a single thread. If it is
 * packed here, each pixel is its difference from the one to its left, and zlib looks only for runs.
 */
static bool write_simply(const sward_image *image, bool is_packed, sward_buffer *out,
                         sward_error *error) {
    enum { RGBA = 6, NONE = 0, SUB = 1 };
    const size_t size = 4 * (size_t)image->width;
    uint8_t *row = sward_alloc_raw(size + 1, 1);
    z_stream z = SWARD_Z_STREAM;
    out->failed |=
        !row || deflateInit2(&z, is_packed, Z_DEFLATED, MAX_WBITS, MAX_MEM_LEVEL, Z_RLE) != Z_OK;
    uint8_t header[13] = {[8] = 8, RGBA};
    store_big(header, (uint32_t)image->width);
    store_big(header + 4, (uint32_t)image->height);
    sward_buffer_text(out, "\x89PNG\r\n\x1a\n");
    add_chunk(out, "IHDR", header, sizeof header);
    for (int32_t y = 0; row && !out->failed && y < image->height; y++) {
        const uint8_t *pixels = sward_image_at(image, 0, y);
        row[0] = is_packed ? SUB : NONE;
        memcpy(row + 1, pixels, size);
        for (size_t i = 4; is_packed && i < size; i++)
            row[i + 1] = (uint8_t)(pixels[i] - pixels[i - 4]);
        z.next_in = row;
        z.avail_in = (uInt)size + 1;
        deflate_into_chunks(&z, y == image->height - 1, out);
    }
    add_chunk(out, "IEND", header, 0);
    deflateEnd(&z);
    sward_free(row);
    return !out->failed || SWARD_FAIL_MEMORY(error);
}

bool sward_png_write_quickly(const sward_image *image, sward_buffer *out, sward_error *error) {
    return write_simply(image, true, out, error);
}

bool sward_png_write_unpacked(const sward_image *image, sward_buffer *out, sward_error *error) {
    return write_simply(image, false, out, error);
}
