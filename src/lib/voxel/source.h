/* Ground that is sampled on demand, at any level of detail: a height for each column, and
 * callbacks to carve it and to choose its materials. A level's cell is 2 to that power voxels a
 * side. Level 0 of a source is part of the .swvox format, and must never change. */
#ifndef SWARD_VOXEL_SOURCE_H
#define SWARD_VOXEL_SOURCE_H

#include <stdatomic.h>

#include "lib/voxel/block.h"
#include "lib/voxel/chunk_cache.h"

/* A voxel, in world coordinates, and the ground round it. */
typedef struct sward_voxel_sample {
    float x, y, z;
    float height;     /* of its column, before carving */
    float depth;      /* in cells below the surface, measured square to it; negative in the air */
    float up;         /* the y of the surface's unit normal */
    float patchiness; /* of its column, when it is painted */
} sward_voxel_sample;

typedef struct sward_source sward_source;

/* Places are in world coordinates. Any thread may call these. */
typedef struct sward_source_type {
    float (*height)(const sward_source *source, int32_t x, int32_t z);
    uint8_t (*paint)(const sward_source *source, const sward_voxel_sample *sample);

    /* The rest may be null. This narrows `range` round the heights of a block's columns. */
    void (*bound)(const sward_source *source, sward_block columns, float range[2]);
    float (*patchiness)(const sward_source *source, float x, float z);

    /* Gives the new depths of `count` voxels, from this one upwards. Only for level 0. */
    void (*carve)(const sward_source *source, const sward_voxel_sample *foot, float *depths,
                  int32_t count);
    void (*destroy)(sward_source *source);
} sward_source_type;

/* The start of one allocation, which does not change once it is shared. */
struct sward_source {
    const sward_source_type *type;
    atomic_uint other_shares;
    uint64_t key;             /* the same for the same ground */
    sward_chunk_cache *cache; /* for rays and brushes; may be null */
    /* From the world's origin, with walls all round and an underside half a voxel below the floor.
     * With no columns it has no edge and no underside. */
    int32_t columns, rows, floor;
    float lowest, highest;  /* its heights lie between these */
    int32_t carved_ceiling; /* above this, carving adds ground only close to what is there */
    bool has_plain_core;    /* deep ground is all of one material, and need not be painted */
    uint8_t core;
};

/* The last step in making one. When memory runs out it releases the source, and gives null. */
sward_source *sward_source_add_cache(sward_source *source);

/* Both take null. */
sward_source *sward_source_share(sward_source *source);
void sward_source_release(sward_source *source);

static inline bool sward_source_is_endless(const sward_source *source) {
    return source && !source->columns;
}

/* Where its voxel 0 is in the world, and the chunks that hold it if it has edges. */
sward_cell sward_source_origin(const sward_source *source);
sward_block sward_source_chunks(const sward_source *source);

typedef enum sward_filling { SWARD_ALL_AIR = 1, SWARD_ALL_SOLID = 2, SWARD_BOTH = 3 } sward_filling;

/* What these voxels may be, at any level. With both, `surface` holds all that may have any. */
sward_filling sward_source_classify(const sward_source *source, sward_block voxels,
                                    sward_block *surface);

/* Whether a chunk is so far from the ground that it is plain air. */
bool sward_source_misses(const sward_source *source, int32_t level, sward_cell chunk);

void sward_source_columns(const sward_source *source, int32_t level, sward_cell chunk,
                          sward_columns *columns);

/* `columns` are those of its stack. False when memory runs out. */
bool sward_source_chunk(const sward_source *source, const sward_columns *columns, int32_t level,
                        sward_cell chunk, sward_chunk *out);

#endif
