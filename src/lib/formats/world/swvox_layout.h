/* What the reader and the writer of .swvox share. After the signature and the version come
 * checksummed sections: any ROOT and heights, and then the live part. That is HEAD, any LAND, any
 * look, the stored chunks in order as FILL runs and VOXL streams, and DONE. Version 1 has no source
 * and no GOTO, and is written wherever it will do. */
#ifndef SWARD_FORMATS_WORLD_SWVOX_LAYOUT_H
#define SWARD_FORMATS_WORLD_SWVOX_LAYOUT_H

#include "lib/formats/world/swvox.h"
#include "lib/formats/world/swvox_root.h"
#include "lib/formats/world/swvox_source.h"
#include "lib/formats/zlib_memory.h"

#define LOOK_TAG "look"

enum {
    SIGNATURE_SIZE = sizeof SWARD_SWVOX_SIGNATURE - 1,
    TAG_SIZE = 4,
    HEAD_SIZE = 28,
    FILL_SIZE = 6,
    GOTO_SIZE = 12,
    HAS_SEA = 1, /* a flag */
};

_Static_assert(sizeof(sward_voxels) == 2 * (size_t)SWARD_CHUNK_VOXELS, "it is packed as it is");

static inline uint32_t checksum(const void *bytes, size_t size) {
    return (uint32_t)crc32_z(0, bytes, size);
}

static inline bool is_within(sward_cell cell, int32_t low, int32_t high) {
    return cell.x >= low && cell.x <= high && cell.y >= low && cell.y <= high && cell.z >= low &&
           cell.z <= high;
}

static inline bool check_size(sward_cell size, uint32_t version, sward_error *error) {
    if (version > 1)
        return is_within(size, 0, 1 << SWARD_TOP_LEVEL) ||
               SWARD_FAIL(error, "the size is %dx%dx%d chunks; a world has at most %d a side",
                          (int)size.x, (int)size.y, (int)size.z, 1 << SWARD_TOP_LEVEL);
    return (is_within(size, 1, SWARD_WORLD_MAX_SIDE) &&
            (int64_t)size.x * size.y * size.z <= SWARD_WORLD_MAX_CHUNKS) ||
           SWARD_FAIL(
               error, "the size is %dx%dx%d chunks; a world has 1 to %d a side, and %d in all",
               (int)size.x, (int)size.y, (int)size.z, SWARD_WORLD_MAX_SIDE, SWARD_WORLD_MAX_CHUNKS);
}

static inline bool check_stored(uint64_t count, sward_error *error) {
    return count <= SWARD_WORLD_MAX_CHUNKS ||
           SWARD_FAIL(error, "the world has over %d stored chunks", SWARD_WORLD_MAX_CHUNKS);
}

static inline sward_cell size_of(sward_block box) {
    return (sward_cell){box.end[0] - box.low[0], box.end[1] - box.low[1], box.end[2] - box.low[2]};
}

/* A chunk's place in the order x, y, z of the box, and the other way round. */
static inline uint64_t index_in(sward_block box, sward_cell at) {
    const sward_cell size = size_of(box);
    return ((uint64_t)(at.z - box.low[2]) * (uint64_t)size.y + (uint64_t)(at.y - box.low[1])) *
               (uint64_t)size.x +
           (uint64_t)(at.x - box.low[0]);
}

static inline sward_cell cell_in(sward_block box, uint64_t index) {
    const sward_cell size = size_of(box);
    const uint64_t row = index / (uint64_t)size.x;
    return (sward_cell){box.low[0] + (int32_t)(index % (uint64_t)size.x),
                        box.low[1] + (int32_t)(row % (uint64_t)size.y),
                        box.low[2] + (int32_t)(row / (uint64_t)size.y)};
}

static inline uint64_t count_in(sward_block box) {
    const sward_cell size = size_of(box);
    return (uint64_t)size.x * (uint64_t)size.y * (uint64_t)size.z;
}

static inline bool check_origin(sward_cell origin, sward_error *error) {
    return is_within(origin, -SWARD_WORLD_MAX_ORIGIN, SWARD_WORLD_MAX_ORIGIN) ||
           SWARD_FAIL(error, "the origin is %d,%d,%d; it must be within %d of zero", (int)origin.x,
                      (int)origin.y, (int)origin.z, SWARD_WORLD_MAX_ORIGIN);
}

#endif
