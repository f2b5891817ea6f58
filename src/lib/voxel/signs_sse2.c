#include "lib/voxel/signs.h"

#ifdef __SSE2__
#include <emmintrin.h>

static uint32_t pack_sixteen(const uint8_t *bytes) {
    return (uint32_t)_mm_movemask_epi8(_mm_loadu_si128((const __m128i *)bytes));
}

void sward_signs_sse2(const uint8_t *rows, size_t count, uint32_t *masks) {
    for (size_t i = 0; i < count; i++, rows += SWARD_CHUNK)
        masks[i] = pack_sixteen(rows) | pack_sixteen(rows + 16) << 16;
}
#endif
