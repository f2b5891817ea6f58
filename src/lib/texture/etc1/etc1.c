/* Whole images in ETC1: blocks in rows. */
#include <string.h>

#include "lib/base/scalar.h"
#include "lib/texture/codec.h"
#include "lib/texture/etc1/search.h"

/* Progress is told between rounds, each of which has tasks enough for many threads. */
enum { BLOCKS_A_TASK = 64, TASKS_A_ROUND = 64 };

static size_t blocks_along(int32_t side) {
    return ((size_t)side + SWARD_ETC1_SIDE - 1) / SWARD_ETC1_SIDE;
}

static size_t block_count(int32_t width, int32_t height) {
    return blocks_along(width) * blocks_along(height);
}

size_t sward_etc1_bytes(int32_t width, int32_t height) {
    return block_count(width, height) * SWARD_ETC1_BLOCK_BYTES;
}

typedef struct spot {
    int32_t x, y;
} spot;

static spot spot_of(const sward_image *image, size_t block, int32_t pixel) {
    const size_t across = blocks_along(image->width);
    return (spot){(int32_t)(block % across) * SWARD_ETC1_SIDE + pixel / SWARD_ETC1_SIDE,
                  (int32_t)(block / across) * SWARD_ETC1_SIDE + pixel % SWARD_ETC1_SIDE};
}

void sward_etc1_decode(const uint8_t *data, sward_image *image) {
    const size_t count = block_count(image->width, image->height);
    for (size_t b = 0; b < count; b++) {
        const sward_etc1_block block = sward_etc1_unpack(data + b * SWARD_ETC1_BLOCK_BYTES);
        for (int32_t p = 0; p < SWARD_ETC1_PIXELS; p++) {
            const spot at = spot_of(image, b, p);
            if (at.x >= image->width || at.y >= image->height)
                continue;
            uint8_t *pixel = sward_image_at(image, at.x, at.y);
            const sward_etc1_base *base = &block.bases[sward_etc1_half_of(p, block.is_flipped)];
            for (int32_t c = 0; c < 3; c++)
                pixel[c] = (uint8_t)sward_etc1_value(base->levels[c], block.bits, base->table,
                                                     block.steps[p]);
            pixel[3] = UINT8_MAX;
        }
    }
}

typedef struct batch {
    const sward_image *image;
    bool is_best;
    size_t first, end; /* blocks */
    uint8_t *data;
} batch;

/* A block that overhangs the image repeats its edge. */
static sward_etc1_pixels pixels_of(const sward_image *image, size_t block) {
    sward_etc1_pixels pixels;
    for (int32_t p = 0; p < SWARD_ETC1_PIXELS; p++) {
        const spot at = spot_of(image, block, p);
        memcpy(pixels.rgb[p],
               sward_image_at(image, sward_clampi(at.x, 0, image->width - 1),
                              sward_clampi(at.y, 0, image->height - 1)),
               3);
    }
    return pixels;
}

static void encode_blocks(void *work, size_t task) {
    const batch *round = work;
    const size_t first = round->first + task * BLOCKS_A_TASK;
    for (size_t b = first; b < first + BLOCKS_A_TASK && b < round->end; b++) {
        const sward_etc1_pixels pixels = pixels_of(round->image, b);
        const sward_etc1_block block = sward_etc1_search(&pixels, round->is_best);
        sward_etc1_pack(&block, round->data + b * SWARD_ETC1_BLOCK_BYTES);
    }
}

void sward_etc1_encode(const sward_image *image, const sward_effort *effort, uint8_t *data) {
    const size_t count = block_count(image->width, image->height);
    const size_t most = (size_t)BLOCKS_A_TASK * TASKS_A_ROUND;
    batch round = {.image = image, .is_best = effort->is_best};
    round.data = data;
    for (; round.first < count; round.first = round.end) {
        round.end = count - round.first < most ? count : round.first + most;
        sward_tasks_run(effort->tasks, encode_blocks, &round,
                        (round.end - round.first + BLOCKS_A_TASK - 1) / BLOCKS_A_TASK);
        sward_progress_report(effort->progress, round.end, count);
    }
}
