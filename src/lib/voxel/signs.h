/* Rows of densities as masks of their solid voxels. A vector path is built only where the
 * compiler's target guarantees it, so none can meet a processor that lacks it. */
#ifndef SWARD_VOXEL_SIGNS_H
#define SWARD_VOXEL_SIGNS_H

#include "lib/voxel/volume.h"

_Static_assert(SWARD_SOLID == 0x80 && SWARD_CHUNK == 32, "a mask is the top bits of 32 bytes");

/* Sets bit x of each mask if voxel x of its row is solid. The rows are SWARD_CHUNK bytes each, end
 * to end, at any alignment. */
typedef void sward_sign_packer(const uint8_t *rows, size_t count, uint32_t *masks);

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
