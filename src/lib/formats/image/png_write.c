#include <stdlib.h>
#include <string.h>

#include "lib/formats/image/image_file.h"
#include "lib/formats/zlib_memory.h"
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

/* stb tries five filters on each row, has no way to ask for one on a single thread, and writes only
 * whole images of 8 bits. */
struct sward_png_stream {
    sward_png_format format;
    sward_buffer *out;
    z_stream z;
    int32_t rows_left;
    size_t pixel_bytes, row_bytes;
    uint8_t rows[]; /* the filtered one with its tag, and the one before as it came */
};

sward_png_stream *sward_png_begin(sward_png_format format, sward_buffer *out) {
    static const uint8_t types[] = {0, 0, 4, 2, 6};
    const size_t pixel_bytes = (size_t)format.channels * (format.is_deep ? 2 : 1);
    const size_t row_bytes = pixel_bytes * (size_t)format.width;
    sward_png_stream *s = sward_alloc(1, sizeof *s + 2 * row_bytes + 1);
    if (s)
        *s = (sward_png_stream){format, out, SWARD_Z_STREAM, format.height, pixel_bytes, row_bytes};
    if (!s || deflateInit2(&s->z, format.packing != SWARD_PNG_UNPACKED, Z_DEFLATED, MAX_WBITS,
                           MAX_MEM_LEVEL, Z_RLE) != Z_OK) {
        sward_free(s);
        out->failed = true;
        return NULL;
    }
    uint8_t header[13] = {[8] = format.is_deep ? 16 : 8, types[format.channels]};
    store_big(header, (uint32_t)format.width);
    store_big(header + 4, (uint32_t)format.height);
    sward_buffer_text(out, "\x89PNG\r\n\x1a\n");
    add_chunk(out, "IHDR", header, sizeof header);
    return s;
}

static inline uint8_t paeth(int32_t left, int32_t above, int32_t corner) {
    const int32_t misses[3] = {abs(above - corner), abs(left - corner),
                               abs(left + above - 2 * corner)};
    return (uint8_t)(misses[0] <= misses[1] && misses[0] <= misses[2] ? left
                     : misses[1] <= misses[2]                         ? above
                                                                      : corner);
}

void sward_png_add_row(sward_png_stream *s, const uint8_t *pixels) {
    static const uint8_t filters[] = {
        [SWARD_PNG_UNPACKED] = 0, [SWARD_PNG_QUICK] = 1, [SWARD_PNG_TIGHT] = 4};
    if (!s || s->out->failed)
        return;
    const size_t step = s->pixel_bytes;
    uint8_t *row = s->rows + 1;
    uint8_t *above = row + s->row_bytes;
    s->rows[0] = filters[s->format.packing];
    memcpy(row, pixels, s->row_bytes);
    for (size_t i = step; s->format.packing == SWARD_PNG_QUICK && i < s->row_bytes; i++)
        row[i] = (uint8_t)(pixels[i] - pixels[i - step]);
    for (size_t i = 0; s->format.packing == SWARD_PNG_TIGHT && i < s->row_bytes; i++)
        row[i] =
            (uint8_t)(pixels[i] -
                      (i < step ? above[i] : paeth(pixels[i - step], above[i], above[i - step])));
    memcpy(above, pixels, s->row_bytes);
    s->z.next_in = s->rows;
    s->z.avail_in = (uInt)s->row_bytes + 1;
    deflate_into_chunks(&s->z, --s->rows_left == 0, s->out);
    if (!s->rows_left)
        add_chunk(s->out, "IEND", row, 0);
}

void sward_png_end(sward_png_stream *s) {
    if (s)
        deflateEnd(&s->z);
    sward_free(s);
}

static bool write_simply(const sward_image *image, sward_png_packing packing, sward_buffer *out,
                         sward_error *error) {
    sward_png_stream *s =
        sward_png_begin((sward_png_format){image->width, image->height, 4, false, packing}, out);
    for (int32_t y = 0; y < image->height; y++)
        sward_png_add_row(s, sward_image_at(image, 0, y));
    sward_png_end(s);
    return !out->failed || SWARD_FAIL_MEMORY(error);
}

bool sward_png_write_opaque(const sward_image *image, sward_buffer *out, sward_error *error) {
    uint8_t *row = sward_alloc_raw((size_t)image->width, 3);
    sward_png_stream *s = sward_png_begin(
        (sward_png_format){image->width, image->height, 3, false, SWARD_PNG_TIGHT}, out);
    out->failed |= !row;
    for (int32_t y = 0; row && y < image->height; y++) {
        for (int32_t x = 0; x < image->width; x++)
            memcpy(row + 3 * (size_t)x, sward_image_at(image, x, y), 3);
        sward_png_add_row(s, row);
    }
    sward_png_end(s);
    sward_free(row);
    return !out->failed || SWARD_FAIL_MEMORY(error);
}

bool sward_png_write_quickly(const sward_image *image, sward_buffer *out, sward_error *error) {
    return write_simply(image, SWARD_PNG_QUICK, out, error);
}

bool sward_png_write_unpacked(const sward_image *image, sward_buffer *out, sward_error *error) {
    return write_simply(image, SWARD_PNG_UNPACKED, out, error);
}
