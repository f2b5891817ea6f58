#include "lib/texture/texels.h"

#include <limits.h>

static uint32_t largest(uint8_t bits) {
    return (1U << bits) - 1;
}

/* As GL defines it: the value over the largest that there could be. */
static uint8_t widen(uint32_t value, uint32_t most) {
    return (uint8_t)((value * UINT8_MAX + most / 2) / most);
}

static uint32_t narrow(uint8_t value, uint32_t most) {
    return (value * most + UINT8_MAX / 2) / UINT8_MAX;
}

void sward_texels_unpack(const uint8_t *data, sward_texture_format format, sward_image *image) {
    const sward_texel_layout from = *sward_layout_of(format);
    const int32_t bits = sward_traits_of(format)->block_bytes * CHAR_BIT;
    const bool is_deep = from.bits[0] > CHAR_BIT;
    uint8_t widened[4][UINT8_MAX + 1];
    for (size_t c = 0; c < 4; c++) {
        const uint32_t most = largest(from.bits[c]);
        const uint8_t lacking = c < 3 && sward_format_is_for_data(format) ? 0 : UINT8_MAX;
        for (uint32_t value = 0; value <= UINT8_MAX; value++)
            widened[c][value] = most ? widen(value & most, most) : lacking;
    }
    uint8_t *const end = image->pixels + sward_image_bytes(image);
    for (uint8_t *texel = image->pixels; texel < end; texel += 4) {
        uint64_t number = 0;
        for (int32_t shift = 0; shift < bits; shift += CHAR_BIT)
            number |= (uint64_t)*data++ << shift;
        for (size_t c = 0; c < 4; c++)
            texel[c] = is_deep && from.bits[c]
                           ? widen((uint16_t)(number >> from.shifts[c]), UINT16_MAX)
                           : widened[c][(uint8_t)(number >> from.shifts[c])];
    }
}

void sward_texels_pack(const sward_image *image, sward_texture_format format, uint8_t *data) {
    const sward_texel_layout to = *sward_layout_of(format);
    const int32_t bits = sward_traits_of(format)->block_bytes * CHAR_BIT;
    const uint8_t *const end = image->pixels + sward_image_bytes(image);
    for (const uint8_t *texel = image->pixels; texel < end; texel += 4) {
        uint64_t number = 0;
        for (size_t c = 0; c < 4; c++) {
            const uint8_t value = to.is_grey && c < 3 ? sward_luma(texel) : texel[c];
            number |= (uint64_t)narrow(value, largest(to.bits[c])) << to.shifts[c];
        }
        for (int32_t shift = 0; shift < bits; shift += CHAR_BIT)
            *data++ = (uint8_t)(number >> shift);
    }
}
