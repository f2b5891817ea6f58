/* Each block's ends are the corners of its colours' bounding box. */
#include "lib/texture/codec.h"

#include "lib/base/alloc.h"
#include "lib/texture/pvrtc/format.h"

static const uint8_t *texel_at(const sward_image *image, int32_t x, int32_t y) {
    return sward_image_at(image, x & (image->width - 1), y & (image->height - 1));
}

static sward_pvrtc_block bound(const sward_image *image, int32_t width, int32_t left, int32_t top) {
    sward_pvrtc_block block = {.ends = {{{31, 31, 31, PVRTC_OPAQUE}}}};
    for (int32_t i = 0; i < width * PVRTC_BLOCK_HEIGHT; i++) {
        const uint8_t *texel = texel_at(image, left + i % width, top + i / width);
        for (int32_t c = 0; c < 4; c++) {
            const uint8_t value = texel[c] >> (c == PVRTC_ALPHA ? 4 : 3);
            if (value < block.ends[0].channels[c])
                block.ends[0].channels[c] = value;
            if (value > block.ends[1].channels[c])
                block.ends[1].channels[c] = value;
        }
    }
    return block;
}

/* Gives each texel the code if it comes nearer than those tried before. */
static void try_code(const sward_image *image, int32_t bits, uint32_t code, sward_image *trial,
                     int32_t *errors, uint8_t *codes, uint8_t *data) {
    const sward_pvrtc_grid grid = sward_pvrtc_grid_of(image->width, image->height, bits);
    for (int32_t i = 0; i < grid.columns * grid.rows; i++) {
        const int32_t column = i % grid.columns;
        const int32_t row = i / grid.columns;
        sward_pvrtc_block block =
            bound(image, grid.block_width, column * grid.block_width, row * PVRTC_BLOCK_HEIGHT);
        block.modulation = code * (bits == 2 ? UINT32_MAX : UINT32_MAX / 3);
        sward_pvrtc_write(data, grid, column, row, &block);
    }
    sward_pvrtc_decode(data, bits, trial);
    for (size_t i = 0; i < sward_image_bytes(image) / 4; i++) {
        int32_t error = 0;
        for (size_t at = i * 4; at < i * 4 + 4; at++)
            error +=
                (image->pixels[at] - trial->pixels[at]) * (image->pixels[at] - trial->pixels[at]);
        if (code == 0 || error < errors[i]) {
            errors[i] = error;
            codes[i] = (uint8_t)code;
        }
    }
}

static void write_codes(const sward_image *image, int32_t bits, const uint8_t *codes,
                        uint8_t *data) {
    const sward_pvrtc_grid grid = sward_pvrtc_grid_of(image->width, image->height, bits);
    for (int32_t b = 0; b < grid.columns * grid.rows; b++) {
        const int32_t column = b % grid.columns;
        const int32_t row = b / grid.columns;
        sward_pvrtc_block block = sward_pvrtc_read(data, grid, column, row);
        block.modulation = 0;
        for (int32_t i = 0; i < grid.block_width * PVRTC_BLOCK_HEIGHT; i++) {
            const int32_t x = (column * grid.block_width + i % grid.block_width) % image->width;
            const int32_t y = (row * PVRTC_BLOCK_HEIGHT + i / grid.block_width) % image->height;
            block.modulation |= (uint32_t)codes[y * image->width + x] << i * bits / 2;
        }
        sward_pvrtc_write(data, grid, column, row, &block);
    }
}

bool sward_pvrtc_encode(const sward_image *image, int32_t bits, const sward_effort *effort,
                        uint8_t *data) {
    const size_t count = sward_image_bytes(image) / 4;
    sward_image trial = {sward_alloc(count, 4), image->width, image->height};
    int32_t *errors = sward_alloc(count, sizeof *errors);
    uint8_t *codes = sward_alloc(count, 1);
    const bool has_room = trial.pixels && errors && codes;
    if (has_room) {
        for (uint32_t code = 0; code < (uint32_t)bits; code++)
            try_code(image, bits, code, &trial, errors, codes, data);
        write_codes(image, bits, codes, data);
        sward_progress_report(effort->progress, 1, 1);
    }
    sward_free(trial.pixels);
    sward_free(errors);
    sward_free(codes);
    return has_room;
}
