/* Rows of densities as masks of their solid voxels. A vector path is built only where the
 * compiler's target guarantees it, so none can meet a processor that lacks it. */
#ifndef SWARD_VOXEL_SIGNS_H
#define SWARD_VOXEL_SIGNS_H

#include "lib/voxel/volume.h"

_Static_assert(SWARD_SOLID == 0x80 && SWARD_CHUNK == 32, "a mask is the top bits of 32 bytes");

/* Rows of SWARD_CHUNK densities, `step` bytes apart, at any alignment. */
typedef struct sward_rows {
    const uint8_t *density;
    size_t step;
} sward_rows;

/* Sets bit x of each mask if voxel x of its row is solid. The two bits above those are both for the
 * first voxel of the row in `next`. */
typedef void sward_sign_packer(sward_rows rows, sward_rows next, size_t count, uint64_t *masks);

static inline uint64_t sward_signs_ending(const uint8_t *next) {
    return (0 - (uint64_t)(*next / SWARD_SOLID)) & UINT64_C(3) << SWARD_CHUNK;
}

sward_sign_packer sward_signs_plain;

#if defined(__SSE2__)
sward_sign_packer sward_signs_sse2;
#define SWARD_SIGNS_FASTEST sward_signs_sse2
#elif defined(__ARM_NEON) && !defined(__ARM_BIG_ENDIAN)
#define SWARD_SIGNS_NEON
sward_sign_packer sward_signs_neon;
#define SWARD_SIGNS_FASTEST sward_signs_neon
#else
#define SWARD_SIGNS_FASTEST sward_signs_plain
#endif

#endif
