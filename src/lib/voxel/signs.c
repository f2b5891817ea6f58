#include "lib/voxel/signs.h"

/* The product shifts the top bit of byte i to bit 56 + i, and no two of its terms overlap. */
static inline uint32_t pack_eight(const uint8_t *bytes) {
    const uint64_t word = (uint64_t)bytes[0] | (uint64_t)bytes[1] << 8 | (uint64_t)bytes[2] << 16 |
                          (uint64_t)bytes[3] << 24 | (uint64_t)bytes[4] << 32 |
                          (uint64_t)bytes[5] << 40 | (uint64_t)bytes[6] << 48 |
                          (uint64_t)bytes[7] << 56;
    return (uint32_t)((word & UINT64_C(0x8080808080808080)) * UINT64_C(0x0002040810204081) >> 56);
}

static uint32_t pack_row(const uint8_t *row) {
    return pack_eight(row) | pack_eight(row + 8) << 8 | pack_eight(row + 16) << 16 |
           pack_eight(row + 24) << 24;
}

void sward_signs_plain(sward_rows rows, sward_rows next, size_t count, uint64_t *masks) {
    for (size_t i = 0; i < count; i++)
        masks[i] = pack_row(rows.density + i * rows.step) |
                   sward_signs_ending(next.density + i * next.step);
}
