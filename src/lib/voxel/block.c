#include "lib/voxel/block.h"

#include <math.h>

#include "lib/base/scalar.h"

bool sward_block_is_empty(sward_block block) {
    return block.low[0] >= block.end[0] || block.low[1] >= block.end[1] ||
           block.low[2] >= block.end[2];
}

bool sward_block_is_sound(sward_block block, int32_t limit) {
    bool is_sound = true;
    for (size_t i = 0; i < 3; i++)
        is_sound &= block.low[i] >= -limit && block.low[i] <= block.end[i] && block.end[i] <= limit;
    return is_sound;
}

sward_block sward_block_join(sward_block a, sward_block b) {
    if (sward_block_is_empty(a) || sward_block_is_empty(b))
        return sward_block_is_empty(a) ? b : a;
    for (size_t i = 0; i < 3; i++) {
        a.low[i] = a.low[i] < b.low[i] ? a.low[i] : b.low[i];
        a.end[i] = a.end[i] > b.end[i] ? a.end[i] : b.end[i];
    }
    return a;
}

sward_block sward_block_overlap(sward_block a, sward_block b) {
    for (size_t i = 0; i < 3; i++) {
        a.low[i] = a.low[i] > b.low[i] ? a.low[i] : b.low[i];
        a.end[i] = a.end[i] < b.end[i] ? a.end[i] : b.end[i];
    }
    return a;
}

sward_block sward_block_of_chunk(sward_cell chunk) {
    const int32_t low[3] = {chunk.x * SWARD_CHUNK, chunk.y * SWARD_CHUNK, chunk.z * SWARD_CHUNK};
    return (sward_block){{low[0], low[1], low[2]},
                         {low[0] + SWARD_CHUNK, low[1] + SWARD_CHUNK, low[2] + SWARD_CHUNK}};
}

sward_block sward_block_round(const float centre[3], float radius) {
    sward_block block;
    for (size_t i = 0; i < 3; i++) {
        block.low[i] = (int32_t)ceilf(centre[i] - radius);
        block.end[i] = (int32_t)ceilf(centre[i] + radius);
    }
    return block;
}

sward_block sward_block_grow(sward_block block, int32_t margin) {
    if (sward_block_is_empty(block))
        return block;
    for (size_t i = 0; i < 3; i++) {
        block.low[i] -= margin;
        block.end[i] += margin;
    }
    return block;
}

sward_block sward_block_move(sward_block b, sward_cell by) {
    return (sward_block){{b.low[0] + by.x, b.low[1] + by.y, b.low[2] + by.z},
                         {b.end[0] + by.x, b.end[1] + by.y, b.end[2] + by.z}};
}

sward_block sward_block_coarsen(sward_block block, int32_t bits) {
    if (sward_block_is_empty(block))
        return (sward_block){0};
    for (size_t i = 0; i < 3; i++) {
        block.low[i] = sward_shift_down(block.low[i], bits);
        block.end[i] = sward_shift_down(block.end[i] - 1, bits) + 1;
    }
    return block;
}

sward_block sward_block_refine(sward_block block, int32_t bits) {
    for (size_t i = 0; i < 3; i++) {
        block.low[i] *= 1 << bits;
        block.end[i] *= 1 << bits;
    }
    return block;
}

/* A mesh reads from one voxel before its chunk to two after it. */
sward_block sward_block_cells(sward_cell chunk, sward_block voxels) {
    const sward_block own = sward_block_of_chunk(chunk);
    for (size_t i = 0; i < 3; i++) {
        voxels.low[i] -= own.low[i] + 2;
        voxels.end[i] -= own.low[i] - 1;
    }
    return sward_block_overlap(voxels, SWARD_ALL_CELLS);
}

bool sward_block_sweeps(sward_block moving, const float direction[3], float from, float to,
                        sward_block fixed) {
    double along[2] = {from, to};
    for (size_t i = 0; i < 3; i++) {
        const double speed = direction[i] != 0 ? direction[i] : 1e-9;
        const double times[2] = {(fixed.low[i] - moving.end[i]) / speed,
                                 (fixed.end[i] - moving.low[i]) / speed};
        along[0] = sward_max(along[0], sward_min(times[0], times[1]));
        along[1] = sward_min(along[1], sward_max(times[0], times[1]));
    }
    return !sward_block_is_empty(fixed) && along[0] <= along[1];
}

size_t sward_block_count(sward_block block) {
    size_t count = !sward_block_is_empty(block);
    for (size_t i = 0; count && i < 3; i++)
        count *= (size_t)(block.end[i] - block.low[i]);
    return count;
}

sward_cell sward_block_at(sward_block block, size_t n) {
    const size_t across = (size_t)(block.end[0] - block.low[0]);
    const size_t up = (size_t)(block.end[1] - block.low[1]);
    return (sward_cell){block.low[0] + (int32_t)(n % across),
                        block.low[1] + (int32_t)(n / across % up),
                        block.low[2] + (int32_t)(n / across / up)};
}
