#include "lib/voxel/changes.h"

#include <string.h>

#include "lib/voxel/sampler.h"

enum { MOST_COMPARED = 256 }; /* chunks, after which any that differs is taken to differ all over */

/* In voxels, along the axis on which they are furthest apart. */
static int32_t gap_between(sward_block a, sward_block b) {
    int32_t widest = 0;
    for (size_t i = 0; i < 3; i++) {
        const int32_t gap = a.low[i] > b.low[i] ? a.low[i] - b.end[i] : b.low[i] - a.end[i];
        widest = gap > widest ? gap : widest;
    }
    return widest;
}

void sward_changes_add(sward_changes *changes, sward_block voxels) {
    if (sward_block_is_empty(voxels))
        return;
    size_t nearest = changes->count;
    int32_t least = changes->count < SWARD_MOST_CHANGES ? SWARD_CHUNK : INT32_MAX;
    for (size_t i = 0; i < changes->count; i++) {
        const int32_t gap = gap_between(changes->boxes[i], voxels);
        nearest = gap < least ? i : nearest;
        least = gap < least ? gap : least;
    }
    if (nearest == changes->count)
        changes->boxes[changes->count++] = voxels;
    else
        changes->boxes[nearest] = sward_block_join(changes->boxes[nearest], voxels);
}

/* From their corner. */
static sward_block compare_voxels(sward_chunk chunks[2]) {
    sward_block changed = {0};
    for (int32_t row = 0; row < SWARD_CHUNK * SWARD_CHUNK; row++) {
        const sward_cell first = {0, row % SWARD_CHUNK, row / SWARD_CHUNK};
        uint8_t bytes[2][2][SWARD_CHUNK]; /* by chunk, its densities and its materials */
        for (size_t i = 0; i < 2; i++)
            sward_volume_read_row(&(sward_volume){&chunks[i], {1, 1, 1}}, first, SWARD_CHUNK,
                                  bytes[i][0], bytes[i][1]);
        if (!memcmp(bytes[0], bytes[1], sizeof bytes[0]))
            continue;
        sward_block run = {{SWARD_CHUNK, first.y, first.z}, {0, first.y + 1, first.z + 1}};
        for (int32_t x = 0; x < SWARD_CHUNK; x++) {
            if (bytes[0][0][x] != bytes[1][0][x] || bytes[0][1][x] != bytes[1][1][x]) {
                run.low[0] = x < run.low[0] ? x : run.low[0];
                run.end[0] = x + 1;
            }
        }
        changed = sward_block_join(changed, run);
    }
    return changed;
}

typedef struct comparison {
    const sward_world *worlds[2];
    size_t compared;
    sward_changes changes;
} comparison;

static void compare_chunk(void *user, sward_cell at) {
    comparison *c = user;
    sward_chunk chunks[2] = {{0}};
    bool is_read = c->compared++ < MOST_COMPARED;
    for (size_t i = 0; is_read && i < 2; i++)
        is_read =
            sward_sample_chunk(sward_world_cache(c->worlds[i]), c->worlds[i], 0, at, &chunks[i]);
    const sward_cell corner = {at.x * SWARD_CHUNK, at.y * SWARD_CHUNK, at.z * SWARD_CHUNK};
    sward_changes_add(&c->changes,
                      sward_block_move(is_read ? compare_voxels(chunks) : SWARD_ALL_CELLS, corner));
    sward_chunk_release(chunks[0]);
    sward_chunk_release(chunks[1]);
}

sward_changes sward_changes_between(const sward_world *before, const sward_world *after) {
    comparison c = {.worlds = {before, after}};
    sward_world_compare(before, after, compare_chunk, &c);
    return c.changes;
}
