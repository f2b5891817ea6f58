/* NEON cannot gather top bits in one step. A load deals a row's bytes out to four vectors, and
 * shifts with insertion merge them. ARMv7 has all of this too. */
#include "lib/voxel/signs.h"

#ifdef SWARD_SIGNS_NEON
#include <arm_neon.h>

static uint32_t pack_row(const uint8_t *row) {
    const uint8x8x4_t dealt = vld4_u8(row);
    const uint8x8_t low_pairs = vsri_n_u8(dealt.val[1], dealt.val[0], 1);
    const uint8x8_t high_pairs = vsri_n_u8(dealt.val[3], dealt.val[2], 1);
    const uint8x8_t fours = vsri_n_u8(high_pairs, low_pairs, 2);
    const uint16x4_t doubled = vreinterpret_u16_u8(vsri_n_u8(fours, fours, 4));
    const uint8x8_t eights = vshrn_n_u16(vcombine_u16(doubled, doubled), 4);
    return vget_lane_u32(vreinterpret_u32_u8(eights), 0);
}

void sward_signs_neon(sward_rows rows, sward_rows next, size_t count, uint64_t *masks) {
    for (size_t i = 0; i < count; i++)
        masks[i] = pack_row(rows.density + i * rows.step) |
                   sward_signs_ending(next.density + i * next.step);
}
#endif
