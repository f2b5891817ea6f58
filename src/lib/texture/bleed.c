#include "lib/texture/bleed.h"

#include "lib/base/alloc.h"
#include "lib/base/fail.h"

enum { CLEAR, QUEUED, COLOURED };

/* A breadth-first flood, one ring of texels at a time. */
typedef struct flood {
    sward_image *image;
    sward_wrap wrap;
    uint8_t *states; /* by texel */
    uint32_t *queue;
    size_t queued;
} flood;

static int32_t wrapped(int32_t place, int32_t size) {
    return place < 0 ? size - 1 : place == size ? 0 : place;
}

/* The texel's own place is among those found. */
static size_t find_around(const flood *f, uint32_t texel, uint32_t found[9]) {
    const int32_t width = f->image->width;
    const int32_t height = f->image->height;
    const int32_t column = (int32_t)texel % width;
    const int32_t row = (int32_t)texel / width;
    size_t count = 0;
    for (int32_t y = row - 1; y <= row + 1; y++)
        for (int32_t x = column - 1; x <= column + 1; x++)
            if ((f->wrap.repeats_u || (x >= 0 && x < width)) &&
                (f->wrap.repeats_v || (y >= 0 && y < height)))
                found[count++] = (uint32_t)(wrapped(y, height) * width + wrapped(x, width));
    return count;
}

static void queue_neighbours(flood *f, uint32_t texel) {
    uint32_t around[9];
    for (size_t i = find_around(f, texel, around); i-- > 0;) {
        if (f->states[around[i]] == CLEAR) {
            f->states[around[i]] = QUEUED;
            f->queue[f->queued++] = around[i];
        }
    }
}

/* A faint texel's colour is the least to be trusted, so the mean is weighted by alpha. */
static void take_colour(const flood *f, uint32_t texel) {
    uint32_t around[9];
    uint32_t sums[3] = {0};
    uint32_t total = 0;
    for (size_t i = find_around(f, texel, around); i-- > 0;) {
        const uint8_t *neighbour = f->image->pixels + (size_t)around[i] * 4;
        const uint32_t weight = f->states[around[i]] == COLOURED ? neighbour[3] + 1U : 0;
        for (size_t c = 0; c < 3; c++)
            sums[c] += weight * neighbour[c];
        total += weight;
    }
    for (size_t c = 0; total && c < 3; c++)
        f->image->pixels[(size_t)texel * 4 + c] = (uint8_t)((sums[c] + total / 2) / total);
}

static void spread(flood *f, size_t count) {
    for (uint32_t texel = 0; texel < count; texel++)
        if (f->image->pixels[(size_t)texel * 4 + 3])
            f->queue[f->queued++] = texel;
    for (size_t start = 0, end = f->queued; start < end; start = end, end = f->queued) {
        for (size_t i = start; i < end; i++)
            f->states[f->queue[i]] = COLOURED;
        for (size_t i = start; i < end; i++)
            queue_neighbours(f, f->queue[i]);
        for (size_t i = end; i < f->queued; i++)
            take_colour(f, f->queue[i]);
    }
}

bool sward_image_bleed(sward_image *image, sward_wrap wrap, sward_error *error) {
    const size_t count = sward_image_bytes(image) / 4;
    flood f = {image, wrap, sward_alloc(count, 1), sward_alloc_raw(count, sizeof *f.queue), 0};
    const bool has_room = f.states && f.queue;
    if (has_room)
        spread(&f, count);
    sward_free(f.states);
    sward_free(f.queue);
    return has_room || SWARD_FAIL_MEMORY(error);
}

bool sward_image_is_opaque(const sward_image *image) {
    for (size_t at = 3; at < sward_image_bytes(image); at += 4)
        if (image->pixels[at] != UINT8_MAX)
            return false;
    return true;
}

void sward_image_make_opaque(sward_image *image) {
    for (size_t at = 3; at < sward_image_bytes(image); at += 4)
        image->pixels[at] = 255;
}
