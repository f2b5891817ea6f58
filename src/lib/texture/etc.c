/* Whole images in ETC1, ETC2 and EAC: blocks in rows, each of one or two words of 64 bits. */
#include <string.h>

#include "lib/base/scalar.h"
#include "lib/texture/codec.h"
#include "lib/texture/etc1/search.h"
#include "lib/texture/etc2/eac.h"
#include "lib/texture/etc2/search.h"

/* Progress is told between rounds, each of which has tasks enough for many threads. */
enum { BLOCKS_A_TASK = 64, TASKS_A_ROUND = 64 };
enum { RED, GREEN, ALPHA = 3 };

/* A block's words of EAC, one for each channel, come before its word of colour. */
typedef struct layout {
    bool has_colour;
    int32_t channel_count, first_channel;
    sward_eac_range range;
} layout;

static const layout layouts[] = {
    [SWARD_ETC_KIND_ETC1] = {.has_colour = true},
    [SWARD_ETC_KIND_RGB] = {.has_colour = true},
    [SWARD_ETC_KIND_RGB_A1] = {.has_colour = true},
    [SWARD_ETC_KIND_RGBA] = {true, 1, ALPHA, SWARD_EAC_ALPHA},
    [SWARD_ETC_KIND_R11] = {false, 1, RED, SWARD_EAC_UNSIGNED},
    [SWARD_ETC_KIND_RG11] = {false, 2, RED, SWARD_EAC_UNSIGNED},
    [SWARD_ETC_KIND_SIGNED_R11] = {false, 1, RED, SWARD_EAC_SIGNED},
    [SWARD_ETC_KIND_SIGNED_RG11] = {false, 2, RED, SWARD_EAC_SIGNED},
};

static size_t blocks_along(int32_t side) {
    return ((size_t)side + SWARD_ETC1_SIDE - 1) / SWARD_ETC1_SIDE;
}

static size_t block_count(int32_t width, int32_t height) {
    return blocks_along(width) * blocks_along(height);
}

static size_t block_bytes(sward_etc_kind kind) {
    return (size_t)(layouts[kind].channel_count + layouts[kind].has_colour) *
           SWARD_ETC1_BLOCK_BYTES;
}

size_t sward_etc_bytes(int32_t width, int32_t height, sward_etc_kind kind) {
    return block_count(width, height) * block_bytes(kind);
}

typedef struct spot {
    int32_t x, y;
} spot;

static spot corner_of(const sward_image *image, size_t block) {
    const size_t across = blocks_along(image->width);
    return (spot){(int32_t)(block % across) * SWARD_ETC1_SIDE,
                  (int32_t)(block / across) * SWARD_ETC1_SIDE};
}

static spot spot_of(spot corner, int32_t pixel) {
    return (spot){corner.x + pixel / SWARD_ETC1_SIDE, corner.y + pixel % SWARD_ETC1_SIDE};
}

static sward_etc2_pixels decode_block(const uint8_t *bytes, sward_etc_kind kind) {
    const layout *l = &layouts[kind];
    const uint8_t *colour = bytes + (size_t)l->channel_count * SWARD_ETC1_BLOCK_BYTES;
    sward_etc2_pixels pixels = {0};
    if (kind == SWARD_ETC_KIND_ETC1)
        pixels = sward_etc2_decode_halves(colour, false);
    else if (l->has_colour)
        pixels = sward_etc2_decode(colour, kind == SWARD_ETC_KIND_RGB_A1);
    for (int32_t p = 0; !l->has_colour && p < SWARD_ETC1_PIXELS; p++)
        pixels.rgba[p][ALPHA] = UINT8_MAX;
    for (int32_t c = 0; c < l->channel_count; c++, bytes += SWARD_ETC1_BLOCK_BYTES) {
        int16_t values[SWARD_ETC1_PIXELS];
        sward_eac_decode(bytes, l->range, values);
        for (int32_t p = 0; p < SWARD_ETC1_PIXELS; p++)
            pixels.rgba[p][l->first_channel + c] = sward_eac_to_byte(values[p], l->range);
    }
    return pixels;
}

void sward_etc_decode(const uint8_t *data, sward_etc_kind kind, sward_image *image) {
    const size_t count = block_count(image->width, image->height);
    for (size_t b = 0; b < count; b++) {
        const sward_etc2_pixels pixels = decode_block(data + b * block_bytes(kind), kind);
        const spot corner = corner_of(image, b);
        for (int32_t p = 0; p < SWARD_ETC1_PIXELS; p++) {
            const spot at = spot_of(corner, p);
            if (at.x < image->width && at.y < image->height)
                memcpy(sward_image_at(image, at.x, at.y), pixels.rgba[p], 4);
        }
    }
}

typedef struct batch {
    const sward_image *image;
    sward_etc_kind kind;
    const sward_effort *effort;
    size_t first, end; /* blocks */
    uint8_t *data;
} batch;

/* A block that overhangs the image repeats its edge. */
static sward_etc2_pixels pixels_of(const sward_image *image, size_t block) {
    const spot corner = corner_of(image, block);
    sward_etc2_pixels pixels;
    for (int32_t p = 0; p < SWARD_ETC1_PIXELS; p++) {
        const spot at = spot_of(corner, p);
        memcpy(pixels.rgba[p],
               sward_image_at(image, sward_clampi(at.x, 0, image->width - 1),
                              sward_clampi(at.y, 0, image->height - 1)),
               4);
    }
    return pixels;
}

static void encode_block(const sward_etc2_pixels *pixels, sward_etc_kind kind,
                         const sward_effort *effort, uint8_t *bytes) {
    const layout *l = &layouts[kind];
    for (int32_t c = 0; c < l->channel_count; c++, bytes += SWARD_ETC1_BLOCK_BYTES) {
        uint16_t channel[SWARD_ETC1_PIXELS];
        for (int32_t p = 0; p < SWARD_ETC1_PIXELS; p++)
            channel[p] =
                (uint16_t)(pixels->rgba[p][l->first_channel + c] * (UINT16_MAX / UINT8_MAX));
        sward_eac_encode(channel, l->range, effort->is_best, bytes);
    }
    if (kind == SWARD_ETC_KIND_ETC1) {
        sward_etc1_pixels colours;
        for (int32_t p = 0; p < SWARD_ETC1_PIXELS; p++)
            memcpy(colours.rgb[p], pixels->rgba[p], 3);
        const sward_etc1_block block =
            sward_etc1_search(&colours, SWARD_ETC1_PLAIN_BITS, effort->is_best);
        sward_etc1_pack(&block, bytes);
    } else if (l->has_colour) {
        const bool is_blended = kind == SWARD_ETC_KIND_RGBA && !effort->is_data;
        const sward_etc2_alpha alpha = kind == SWARD_ETC_KIND_RGB_A1 ? SWARD_ETC2_CUTS_OUT
                                       : is_blended                  ? SWARD_ETC2_HIDES
                                                                     : SWARD_ETC2_IGNORED;
        sward_etc2_search(pixels, alpha, effort->is_best, bytes);
    }
}

static void encode_blocks(void *work, size_t task) {
    const batch *round = work;
    const size_t first = round->first + task * BLOCKS_A_TASK;
    for (size_t b = first; b < first + BLOCKS_A_TASK && b < round->end; b++) {
        const sward_etc2_pixels pixels = pixels_of(round->image, b);
        encode_block(&pixels, round->kind, round->effort,
                     round->data + b * block_bytes(round->kind));
    }
}

void sward_etc_encode(const sward_image *image, sward_etc_kind kind, const sward_effort *effort,
                      uint8_t *data) {
    const size_t count = block_count(image->width, image->height);
    const size_t most = (size_t)BLOCKS_A_TASK * TASKS_A_ROUND;
    batch round = {.image = image, .kind = kind, .effort = effort};
    round.data = data;
    for (; round.first < count; round.first = round.end) {
        round.end = count - round.first < most ? count : round.first + most;
        sward_tasks_run(effort->tasks, encode_blocks, &round,
                        (round.end - round.first + BLOCKS_A_TASK - 1) / BLOCKS_A_TASK);
        sward_progress_report(effort->progress, round.end, count);
    }
}
