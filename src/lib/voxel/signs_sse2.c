#include "lib/voxel/signs.h"

#ifdef __SSE2__
#include <emmintrin.h>

static uint32_t pack_row(const uint8_t *row) {
    const __m128i *halves = (const __m128i *)row;
    return (uint32_t)_mm_movemask_epi8(_mm_loadu_si128(halves)) |
           (uint32_t)_mm_movemask_epi8(_mm_loadu_si128(halves + 1)) << 16;
}

void sward_signs_sse2(sward_rows rows, sward_rows next, size_t count, uint64_t *masks) {
    for (size_t i = 0; i < count; i++)
        masks[i] = pack_row(rows.density + i * rows.step) |
                   sward_signs_ending(next.density + i * next.step);
}
#endif
