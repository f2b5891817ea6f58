#include "lib/texture/texels.h"

#include <assert.h>
#include <limits.h>

/* Where red, green, blue and alpha lie in a texel that is read as one little-endian number. */
typedef struct layout {
    uint8_t bits[4], shifts[4];
    bool is_grey;
} layout;

static const layout layouts[SWARD_FORMATS] = {
    [SWARD_RGBA8888] = {{8, 8, 8, 8}, {0, 8, 16, 24}, false},
    [SWARD_BGRA8888] = {{8, 8, 8, 8}, {16, 8, 0, 24}, false},
    [SWARD_RGB888] = {{8, 8, 8, 0}, {0, 8, 16, 0}, false},
    [SWARD_RGB565] = {{5, 6, 5, 0}, {11, 5, 0, 0}, false},
    [SWARD_RGBA4444] = {{4, 4, 4, 4}, {12, 8, 4, 0}, false},
    [SWARD_RGBA5551] = {{5, 5, 5, 1}, {11, 6, 1, 0}, false},
    [SWARD_LA88] = {{8, 8, 8, 8}, {0, 0, 0, 8}, true},
    [SWARD_L8] = {{8, 8, 8, 0}, {0, 0, 0, 0}, true},
    [SWARD_A8] = {{0, 0, 0, 8}, {0, 0, 0, 0}, false},
};

static uint32_t largest(uint8_t bits) {
    return (1U << bits) - 1;
}

/* As GL defines it: the value over the largest that there could be. */
static uint8_t widen(uint32_t value, uint32_t most) {
    return most ? (uint8_t)((value * UINT8_MAX + most / 2) / most) : UINT8_MAX;
}

static uint32_t narrow(uint8_t value, uint32_t most) {
    return (value * most + UINT8_MAX / 2) / UINT8_MAX;
}

void sward_texels_unpack(const uint8_t *data, sward_format format, sward_image *image) {
    assert(!sward_format_is_compressed(format));
    const layout from = layouts[format];
    const int32_t bits = sward_format_bits(format);
    uint8_t widened[4][UINT8_MAX + 1];
    for (size_t c = 0; c < 4; c++)
        for (uint32_t value = 0; value <= UINT8_MAX; value++)
            widened[c][value] = widen(value & largest(from.bits[c]), largest(from.bits[c]));
    uint8_t *const end = image->pixels + sward_image_bytes(image);
    for (uint8_t *texel = image->pixels; texel < end; texel += 4) {
        uint32_t number = 0;
        for (int32_t shift = 0; shift < bits; shift += CHAR_BIT)
            number |= (uint32_t)*data++ << shift;
        for (size_t c = 0; c < 4; c++)
            texel[c] = widened[c][(uint8_t)(number >> from.shifts[c])];
    }
}

void sward_texels_pack(const sward_image *image, sward_format format, uint8_t *data) {
    assert(!sward_format_is_compressed(format));
    const layout to = layouts[format];
    const int32_t bits = sward_format_bits(format);
    const uint8_t *const end = image->pixels + sward_image_bytes(image);
    for (const uint8_t *texel = image->pixels; texel < end; texel += 4) {
        uint32_t number = 0;
        for (size_t c = 0; c < 4; c++) {
            const uint8_t value = to.is_grey && c < 3 ? sward_luma(texel) : texel[c];
            number |= narrow(value, largest(to.bits[c])) << to.shifts[c];
        }
        for (int32_t shift = 0; shift < bits; shift += CHAR_BIT)
            *data++ = (uint8_t)(number >> shift);
    }
}
